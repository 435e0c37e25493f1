use std::path::PathBuf;

use tooldesk_core::{
    codegen::{Handler, Runtime},
    export::ExportOutput,
    model::{Tool, ToolsetId},
};

use crate::{Words, transfer};

commands! { |desk, _|
    handler_code(toolset: ToolsetId, draft: Tool, runtime: Runtime) -> Handler =
        desk.source(toolset)?.handler(&draft, runtime);
    save_handler(path: PathBuf, code: String) -> () = transfer::save(ExportOutput::Text(code), &path, Words::ENGLISH);
}
