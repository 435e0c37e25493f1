//! Formats that toolsets are read from and written to. Each is a module that implements [`FileFormat`].

mod captured_request;
mod format;
mod imported;
mod shared;
mod writing;

pub mod agentblit;
mod anthropic;
mod anthropic_strict;
mod bedrock;
mod bridgemcp_console;
mod capture;
pub mod curl;
pub mod drupal;
mod elevenlabs;
mod gemini;
mod har;
pub(crate) mod http_file;
pub mod mcp;
pub mod mcp_config;
mod n8n;
mod openai;
mod openai_responses;
mod openai_strict;
pub mod openapi;
pub mod postman;
mod retell;
mod senler;
mod senler_console;
pub mod toolset_file;
mod vapi;

pub use captured_request::CapturedRequest;
pub(crate) use format::{Clue, FileFormat, Identity, Languages};
pub use imported::*;
pub(crate) use shared::requests;
pub use shared::{
    known::{BACKUP_TITLE, decode},
    recognition::read,
};
pub use writing::*;

use crate::function;
pub use crate::{json::stored_json, model::ToolPart, text};

// Exports are offered in this order.
format::list! {
    #[default]
    Tooldesk => toolset_file::ToolsetFile,
    Openai => openai::Openai,
    OpenaiResponses => openai_responses::OpenaiResponses,
    OpenaiStrict => openai_strict::OpenaiStrict,
    Anthropic => anthropic::Anthropic,
    AnthropicStrict => anthropic_strict::AnthropicStrict,
    Gemini => gemini::Gemini,
    Mcp => mcp::Mcp,
    McpConfig => mcp_config::McpConfig as read_only,
    Bedrock => bedrock::Bedrock as read_only,
    N8n => n8n::N8n as read_only,
    Vapi => vapi::Vapi,
    Retell => retell::Retell,
    Elevenlabs => elevenlabs::ElevenLabs,
    Agentblit => agentblit::AgentBlit,
    Senler => senler::Senler,
    Drupal => drupal::Drupal,
    Openapi => openapi::OpenApi,
    Postman => postman::Postman as read_only,
    Har => har::Har as read_only,
    // A `.http` file may start as a capture does, or with a curl command.
    Capture => capture::RawCapture as read_only,
    HttpFile => http_file::HttpFile as read_only,
    Curl => curl::Curl as read_only,
    BridgemcpConsole => bridgemcp_console::BridgeMcpConsole,
    SenlerConsole => senler_console::SenlerConsole,
}
