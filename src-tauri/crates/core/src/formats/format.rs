//! What a format says of itself, and how it is recognised, read and written.

use std::str::FromStr;

use serde_json::Value;

use super::{ExportOutput, Format, Imported, ImportedTool, ToolPart, Writer};
use crate::{
    Problem, Result, message,
    model::{Bundle, Language},
    platforms::PlatformId,
};

/// A format that can be read implements one pair of methods: for a text, for documents, or for an entry of a list.
pub(crate) trait FileFormat: Sync {
    /// Its variant of [`Format`], in kebab case.
    fn name(&self) -> &'static str;

    /// The parts of a tool that an export keeps.
    fn parts(&self) -> &'static [ToolPart] {
        &[]
    }

    fn languages(&self) -> Languages {
        Languages::One
    }

    /// An export may be spelled as YAML instead of JSON.
    fn offers_yaml(&self) -> bool {
        false
    }

    /// It can say that a tool must not be called.
    fn can_block(&self) -> bool {
        self.parts().contains(&ToolPart::Permission)
    }

    fn identity(&self) -> Identity {
        Identity::Name
    }

    /// A file with no tools is still worth importing.
    fn may_be_empty(&self) -> bool {
        false
    }

    /// For a format that is neither JSON nor YAML.
    fn recognises_text(&self, _text: &str) -> bool {
        false
    }

    fn read_text(&self, _text: &str, _language: Language) -> Result<Imported> {
        Err(unreadable())
    }

    fn recognises_document(&self, _document: &Value) -> bool {
        false
    }

    /// Gets exactly one document, unless the format may have one for each tool.
    fn read_documents(&self, _documents: Vec<Value>, _language: Language) -> Result<Imported> {
        Err(unreadable())
    }

    /// The same, for a format whose errors name their lines in the `text`.
    fn read_parsed(&self, _text: &str, documents: Vec<Value>, language: Language) -> Result<Imported> {
        self.read_documents(documents, language)
    }

    fn has_document_per_tool(&self) -> bool {
        false
    }

    /// For a list of function-like tools, whose entries a shared search finds.
    fn recognise_entry(&self, _entry: &Value) -> Option<Clue> {
        None
    }

    fn read_entry(&self, _entry: &Value, _language: Language) -> Result<ImportedTool> {
        Err(unreadable())
    }

    /// The keys of lists whose entries are all its own.
    fn list_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// Its entries have only what every format's have, so they say little about their list.
    fn is_generic(&self) -> bool {
        false
    }

    /// The platform that suits a list of its entries.
    fn platform(&self) -> PlatformId {
        PlatformId::default()
    }

    /// Gets a toolset without credentials, and without the tools that the format could not hide from the model.
    fn write(&self, _bundle: Bundle, _writer: &mut Writer) -> Result<ExportOutput> {
        Err(self.unwritable())
    }

    /// Why a format that is listed as `read_only` cannot be exported to.
    fn unwritable(&self) -> Problem {
        unknown(self.name())
    }
}

/// What a tool is known by when its file is imported again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    /// Its `id`.
    Id,
    Name,
    /// Its name, or else its method and path.
    Operation,
    /// Its method and URL. With `may_move`, on any host.
    Request {
        may_move: bool,
    },
}

/// The languages that a format's texts are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Languages {
    /// It does not say which, so an import asks and an export drops the other.
    One,
    Both,
    /// It holds no text that Tooldesk keeps by language.
    Neither,
}

/// What shows an entry's format, from the weakest to the strongest. Of equals, the format that is listed later wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clue {
    /// Its `type`.
    Type,
    /// How its schema is written.
    SchemaDialect,
    /// Fields that only a tool of this format has.
    OwnFields,
    /// The keys that its schemas and hints are under.
    SchemaKey,
    /// The object around its definition.
    Wrapper,
}

/// Declares [`Format`] from lines of `Variant => implementation`, with `as read_only` on those that cannot be written.
macro_rules! list {
    (@writable) => { true };
    (@writable read_only) => { false };
    ($($(#[$attribute:meta])* $variant:ident => $rules:path $(as $read_only:ident)?,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(rename_all = "kebab-case")]
        pub enum Format {
            $($(#[$attribute])* $variant,)*
        }

        impl Format {
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];

            pub const WRITABLE: [Self; 0 $(+ format::list!(@writable $($read_only)?) as usize)*] =
                format::chosen(&[$((Self::$variant, format::list!(@writable $($read_only)?))),*]);

            pub(crate) fn rules(self) -> &'static dyn FileFormat {
                match self {
                    $(Self::$variant => &$rules,)*
                }
            }
        }
    };
}
pub(super) use list;

/// A filter that can run at compile time.
pub(super) const fn chosen<const COUNT: usize>(formats: &[(Format, bool)]) -> [Format; COUNT] {
    let (mut chosen, mut from, mut to) = ([formats[0].0; COUNT], 0, 0);
    while to < COUNT {
        if let (format, true) = formats[from] {
            chosen[to] = format;
            to += 1;
        }
        from += 1;
    }
    chosen
}

impl Format {
    pub fn name(self) -> &'static str {
        self.rules().name()
    }

    /// The parts of a tool that an export keeps.
    pub fn parts(self) -> &'static [ToolPart] {
        self.rules().parts()
    }

    /// It says which language each text is in, so an import need not ask and an export drops neither.
    pub fn is_bilingual(self) -> bool {
        self.rules().languages() == Languages::Both
    }

    /// An export may be spelled as YAML instead of JSON.
    pub fn offers_yaml(self) -> bool {
        self.rules().offers_yaml()
    }
}

impl FromStr for Format {
    type Err = Problem;

    /// A format to export to.
    fn from_str(name: &str) -> Result<Self> {
        let format = Self::ALL.into_iter().find(|format| format.name() == name).ok_or_else(|| unknown(name))?;
        if Self::WRITABLE.contains(&format) { Ok(format) } else { Err(format.rules().unwritable()) }
    }
}

fn unknown(name: &str) -> Problem {
    message!("formats-unknown", name = name, known = Format::WRITABLE.map(Format::name).join(", ")).into()
}

fn unreadable() -> Problem {
    message!("formats-unrecognised").into()
}
