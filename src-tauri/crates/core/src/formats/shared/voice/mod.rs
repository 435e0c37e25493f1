//! What the formats of Vapi, Retell and ElevenLabs share: HTTP tools inside an agent, with many keys of the vendor's own.

mod narrow;
mod other_keys;
mod reading;
mod search;
mod stand_ins;
pub mod values;
mod writing;

pub use narrow::{Narrowed, VoiceDialect};
use serde_json::Value;
pub use writing::{Argument, Outgoing};

use crate::{
    Finding, Result,
    formats::{ExportOutput, FileFormat, Imported, ToolPart, Writer},
    model::{Bundle, Language, Tool, Toolset},
    platforms::PlatformId,
};

pub struct Vendor {
    pub format: &'static str,
    pub label: &'static str,
    pub parts: &'static [ToolPart],
    /// The types of tool that call a server of the user's, each with the platform that calls it so. The first is the usual.
    pub types: &'static [(&'static str, PlatformId)],
    /// The keys of lists of tools.
    pub lists: &'static [&'static str],
    /// The keys of ids that stand for tools, or for what holds tools, stored at the vendor.
    pub references: &'static [&'static str],
    /// What the vendor's server adds to a tool, and refuses in a call that creates one.
    pub server_keys: &'static [&'static str],
    pub usual_timeout_s: u32,
}

impl Vendor {
    fn platform(&self) -> PlatformId {
        self.types[0].1
    }
}

pub trait VoiceFormat: Sync {
    fn vendor(&self) -> &'static Vendor;

    /// By a mark that no other format has.
    fn is_tool(&self, value: &Value) -> bool;

    /// An agent, or what holds an agent's tools, by such a mark.
    fn is_agent(&self, value: &Value) -> bool;

    /// Takes the toolset's name and ids from a document.
    fn settings(&self, document: &Value, toolset: &mut Toolset);

    /// Respells an entry as the vendor's API takes it today, with what it inherits from its agent.
    fn prepare(&self, _entry: &mut Value, _agent: &Value, _findings: &mut Vec<Finding>) {}

    /// `flaws` are what the vendor would refuse, though it can be read.
    fn read_tool(&self, entry: &Value, flaws: &mut Vec<Finding>) -> Result<Tool>;

    /// Says which of the entry's other keys shape a real call, since no test call has them.
    fn remarks(&self, _entry: &Value) -> Vec<Finding> {
        Vec::new()
    }

    /// Writes no key that could be left out: the other keys bring back those that a file had.
    fn write_tool(&self, outgoing: &mut Outgoing) -> Result<Value>;

    /// The keys that do not belong in an entry like this one.
    fn foreign_keys(&self, _entry: &Value) -> &'static [&'static str] {
        &[]
    }
}

impl<T: VoiceFormat> FileFormat for T {
    fn name(&self) -> &'static str {
        self.vendor().format
    }

    fn parts(&self) -> &'static [ToolPart] {
        self.vendor().parts
    }

    fn recognises_document(&self, document: &Value) -> bool {
        search::has_marks(self, document)
    }

    fn read_documents(&self, documents: Vec<Value>, _language: Language) -> Result<Imported> {
        reading::read(self, &documents)
    }

    fn has_document_per_tool(&self) -> bool {
        true
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        writing::write(self, bundle, writer)
    }
}
