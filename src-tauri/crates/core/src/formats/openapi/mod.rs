//! OpenAPI: Swagger 2 and 3.0 to 3.2 in, 3.1 out. Each operation is a tool.

mod body;
mod components;
mod dialect;
mod export;
mod export_operation;
mod files;
mod flatten;
mod inputs;
mod joining;
mod names;
mod oauth;
mod operation;
mod paths;
mod security;
mod servers;
mod swagger;
mod unions;

use std::collections::HashMap;

use serde_json::Value;

use self::{components::Components, security::Security, servers::OpenApiServer};
pub use self::{export::write, joining::DocumentFiles};
use super::{FileFormat, Identity, Imported, ImportedTool, ToolPart, requests};
use crate::{
    Result,
    excerpt::excerpt,
    formats::{ExportOutput, Writer},
    limits,
    lint::LintTarget,
    message,
    model::{Bundle, Language},
    platforms::{PlatformId, http::styles::text},
    schema::Refs,
};

/// What a document can hold of a tool.
pub const PARTS: &[ToolPart] = &[
    ToolPart::Title,
    ToolPart::Description,
    ToolPart::Url,
    ToolPart::InputSchema,
    ToolPart::OutputSchema,
    ToolPart::Permission,
    ToolPart::Http,
    ToolPart::Reply,
];

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

/// Marks a document that Tooldesk wrote, whose schemas are taken as they are.
const OWN: &str = "x-tooldesk";
/// On a parameter or a body's property: every call sends it, and it is not an argument.
const FIXED: &str = "x-tooldesk-fixed";
/// On a parameter, a body or a body's property: the argument's name, where that differs.
const ARGUMENT: &str = "x-tooldesk-argument";
/// On a parameter or an encoding: a style that OpenAPI 3.1 does not have there.
const STYLE: &str = "x-tooldesk-style";
/// On an operation: the tool's `reply`.
const REPLY: &str = "x-tooldesk-reply";
/// ChatGPT's mark for an action that asks first.
const CONSEQUENTIAL: &str = "x-openai-isConsequential";

pub(super) struct OpenApi;

impl FileFormat for OpenApi {
    fn name(&self) -> &'static str {
        "openapi"
    }

    fn identity(&self) -> Identity {
        Identity::Operation
    }

    fn parts(&self) -> &'static [ToolPart] {
        PARTS
    }

    fn offers_yaml(&self) -> bool {
        true
    }

    /// It can ask for approval, but cannot forbid.
    fn can_block(&self) -> bool {
        false
    }

    fn recognises_document(&self, document: &Value) -> bool {
        recognises(document)
    }

    fn read_documents(&self, documents: Vec<Value>, language: Language) -> Result<Imported> {
        read(&documents[0], language)
    }

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
        let toolset = bundle.toolset.clone();
        let tools = writer.each(bundle, LintTarget::Mcp.name_rule(), |writer, mut entry| {
            // The document has the model's language only, so a description in any other stands in for a missing one.
            let description = writer.description(&entry.tool).to_owned();
            *entry.tool.description.get_mut(toolset.model_language()) = description;
            Ok(entry)
        });
        let written = write(&Bundle { toolset, tools, trials: Vec::new() })?;
        writer.report(written.findings);
        Ok(writer.document(written.document))
    }
}

const VERSION_KEYS: [&str; 3] = ["openapi", "swagger", "swaggerVersion"];

pub fn recognises(document: &Value) -> bool {
    VERSION_KEYS.iter().any(|key| document[key].is_string() || document[key].is_number())
}

/// What a document's operations share.
struct Api<'a> {
    document: &'a Value,
    refs: &'a Refs<'a>,
    is_swagger: bool,
    language: Language,
    server: OpenApiServer,
    security: Security<'a>,
    tag_parents: HashMap<&'a str, &'a str>,
}

pub fn read(document: &Value, language: Language) -> Result<Imported> {
    let version = VERSION_KEYS.iter().find_map(|key| document.get(key)).map(text).unwrap_or_default();
    let (is_swagger, is_old) = match version.trim().split('.').collect::<Vec<_>>()[..] {
        ["2", ..] => (true, true),
        ["3"] | ["3", "0", ..] => (false, true),
        ["3", ..] => (false, false),
        _ => return Err(message!("openapi-version", version = version).into()),
    };
    let document = &*joining::with_plain_references(document)?;
    let refs = &Refs::new(document);
    let mut imported = Imported::for_platform(PlatformId::Http);
    imported.toolset.name = text(&document["info"]["title"]).trim().to_owned();
    imported.toolset.signing = security::recipe(document);
    imported.findings = joining::findings(document);

    let upgraded = is_swagger.then(|| swagger::servers(document, &document["schemes"]));
    let server = OpenApiServer::read(document.get("servers").or(upgraded.as_ref()).unwrap_or_default(), &mut imported);
    let operations = paths::operations(refs, document, &mut imported)?;
    let security = Security::read((refs, document), &operations, &server, &mut imported.findings);
    let tag_parents =
        list(&document["tags"]).iter().filter_map(|tag| tag["name"].as_str().zip(tag["parent"].as_str())).collect();
    let api = Api { document, refs, is_swagger, language, server, security, tag_parents };

    let mut components = Components::for_import(refs, document, is_old);
    let mut schema_bytes = 0;
    for (listed, short_names) in operations.iter().zip(names::short_names(&operations)) {
        let short_names = if components.is_foreign { short_names } else { Vec::new() };
        let tool = operation::read(&api, listed, &mut components).map(|tool| ImportedTool { short_names, ..tool });
        schema_bytes += cost(&tool);
        imported.add(listed.name(), tool);
        limits::check_tool_count(imported.entry_count())?;
        // Each tool gets its own copy of the components that it uses. Together they may be as large as any import.
        if schema_bytes.max(components.copied_bytes) > limits::IMPORT_BYTES || components.copied_values > limits::VALUES
        {
            let (limit, values) = (limits::IMPORT_BYTES / limits::MIB, limits::VALUES);
            return Err(message!("openapi-too-large", limit = limit, values = values).into());
        }
    }
    let webhooks = members(&document["webhooks"]).chain(members(&document["x-webhooks"])).map(|(name, _)| name);
    imported.findings.extend(names_in_brief(webhooks).map(|names| message!("openapi-webhooks", names = names).note()));
    requests::share(&mut imported);
    Ok(imported)
}

/// What one operation copied out of the document, which many may share through references.
fn cost(read: &Result<ImportedTool>) -> usize {
    match read {
        Ok(ImportedTool { entry, tags, findings, .. }) => {
            let tool = &entry.tool;
            let texts = [&tool.title.en, &tool.title.ru, &tool.description.en, &tool.description.ru, &tool.url];
            let binding = serde_json::to_vec(&tool.http).map_or(0, |json| json.len());
            tool.input_schema.0.len()
                + tool.name.len()
                + binding
                + texts
                    .into_iter()
                    .chain(tags)
                    .chain(findings.iter().flat_map(|it| it.message.args.values()))
                    .map(String::len)
                    .sum::<usize>()
        }
        Err(error) if error.code() == "json-too-large" => limits::JSON_BYTES,
        Err(_) => 0,
    }
}

/// For a report, which names the first few. `None` if there are none.
fn names_in_brief(names: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    const MOST: usize = 12;
    let mut names = names.fuse();
    let mut shown: Vec<_> = names.by_ref().take(MOST).map(|name| excerpt(name.as_ref(), 120)).collect();
    shown.extend(names.next().map(|_| format!("… +{}", 1 + names.count())));
    (!shown.is_empty()).then(|| shown.join(", "))
}

/// What a reference, or a chain of them, points at.
fn follow<'a>(refs: &Refs<'a>, mut value: &'a Value) -> Result<&'a Value> {
    const LONGEST_CHAIN: usize = 32;
    for _ in 0..LONGEST_CHAIN {
        match value["$ref"].as_str() {
            Some(reference) => value = resolve(refs, reference)?,
            None => return Ok(value),
        }
    }
    Err(message!("openapi-ref-cycle", reference = text(&value["$ref"])).into())
}

fn resolve<'a>(refs: &Refs<'a>, reference: &str) -> Result<&'a Value> {
    refs.resolve(reference).ok_or_else(|| match reference.starts_with('#') {
        true => message!("openapi-ref-missing", reference = reference).into(),
        false => message!("openapi-ref-outside", reference = reference).into(),
    })
}

/// A parameter's `in`, however it is spelled.
fn location_of(parameter: &Value) -> String {
    text(&parameter["in"]).trim().to_ascii_lowercase()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
