//! OpenAPI: 3.0 and 3.1 in, 3.1 out. Each operation is a tool.

mod components;
mod dialect;
mod export;
mod export_operation;
mod flatten;
mod inputs;
mod operation;
mod security;

use serde_json::Value;

pub use self::export::write;
use self::{components::Components, operation::Operation};
use super::{FileFormat, Identity, Imported, ImportedTool, Part, requests};
use crate::{
    Result,
    export::{Output, Writer},
    limits,
    lint::Target,
    message,
    model::{Bundle, Environment, Language},
    platforms::{
        PlatformId,
        http::{
            styles::text,
            template::{Template, has_scheme},
        },
    },
    schema::Refs,
    wire::address,
};

/// What a document can hold of a tool.
pub const PARTS: &[Part] =
    &[Part::Title, Part::Description, Part::Url, Part::InputSchema, Part::OutputSchema, Part::Permission, Part::Http];

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

/// Marks a document that Tooldesk wrote, whose schemas are taken as they are.
const OWN: &str = "x-tooldesk";
/// On a parameter or a body's property: every call sends it, and it is not an argument.
const FIXED: &str = "x-tooldesk-fixed";
/// On a parameter, a body or a body's property: the argument's name, where that differs.
const ARGUMENT: &str = "x-tooldesk-argument";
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

    fn parts(&self) -> &'static [Part] {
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

    fn write(&self, bundle: Bundle, writer: &mut Writer) -> Result<Output> {
        let toolset = bundle.toolset.clone();
        let tools = writer.each(bundle, Target::Mcp.name_rule(), |writer, mut entry| {
            // The document has the model's language only, so a description in any other stands in for a missing one.
            let description = writer.description(&entry.tool).to_owned();
            *entry.tool.description.get_mut(toolset.model_language()) = description;
            Ok(entry)
        });
        let written = write(&Bundle { toolset, tools })?;
        writer.report(written.findings);
        Ok(writer.document(written.document))
    }
}

pub fn recognises(document: &Value) -> bool {
    ["openapi", "swagger"].iter().any(|key| document[key].is_string() || document[key].is_number())
}

pub fn read(document: &Value, language: Language) -> Result<Imported> {
    let version = text(document.get("openapi").unwrap_or(&document["swagger"]));
    match version.split('.').next() {
        Some("3") => {}
        Some("1" | "2") => return Err(message!("openapi-swagger", version = version).into()),
        _ => return Err(message!("openapi-version", version = version).into()),
    }
    let mut imported = Imported::for_platform(PlatformId::Http);
    imported.toolset.name = text(&document["info"]["title"]).trim().to_owned();
    imported.toolset.signing = security::recipe(document);
    let server = read_servers(document, &mut imported);

    let refs = Refs::new(document);
    let mut components = Components::for_import(&refs, document.get(OWN).is_some());
    let mut schema_bytes = 0;
    for (path, item) in members(&document["paths"]).filter(|(path, _)| !path.starts_with("x-")) {
        let item = match follow(&refs, item) {
            Ok(item) => item,
            Err(error) => {
                imported.add(path, Err(error));
                continue;
            }
        };
        for (method, own) in
            members(item).filter(|(key, _)| METHODS.iter().any(|method| key.eq_ignore_ascii_case(method)))
        {
            let operation = Operation { document, refs: &refs, path, item, own, method: method.to_ascii_uppercase() };
            let tool = operation.read(&mut components, &server, language);
            schema_bytes += cost(&tool);
            imported.add(operation.name(), tool);
        }
        limits::check_tool_count(imported.entry_count())?;
        // Each tool gets its own copy of the components that it uses. Together they may be as large as any import.
        if schema_bytes.max(components.copied_bytes) > limits::IMPORT_BYTES || components.copied_values > limits::VALUES
        {
            let (limit, values) = (limits::IMPORT_BYTES / limits::MIB, limits::VALUES);
            return Err(message!("openapi-too-large", limit = limit, values = values).into());
        }
    }
    let webhooks = members(&document["webhooks"]).count();
    imported.findings.extend((webhooks > 0).then(|| message!("openapi-webhooks", count = webhooks).note()));
    requests::share(&mut imported);
    Ok(imported)
}

/// What one operation copied out of the document, which many may share through references.
fn cost(read: &Result<ImportedTool>) -> usize {
    match read.as_ref().map(|imported| &imported.entry.tool) {
        Ok(tool) => {
            let texts = [&tool.title, &tool.description].map(|text| text.en.len() + text.ru.len());
            tool.input_schema.0.len() + tool.url.len() + tool.name.len() + texts.iter().sum::<usize>()
        }
        Err(error) if error.code() == "json-too-large" => limits::JSON_BYTES,
        Err(_) => 0,
    }
}

/// The first server is the base URL, and others with its path are environments. Returns what tools' URLs start with.
fn read_servers(document: &Value, imported: &mut Imported) -> String {
    let mut servers = list(&document["servers"]).iter().map(|server| (server_url(server), server));
    let first = servers.next().map(|(url, _)| url).unwrap_or_default();
    if !has_scheme(&first) {
        imported.findings.push(message!("openapi-no-server").warning().in_field("base_url"));
        return first;
    }
    let environments = &mut imported.toolset.environments;
    for (url, server) in servers.take(20).filter(|(url, _)| Template::new(url).path == Template::new(&first).path) {
        let (scheme, host) = Template::new(&url).origin.split_once("://").unwrap_or_default();
        let Some(origin) = address::origin_of(&format!("{scheme}://{}", host.rsplit('@').next().unwrap_or(host)))
        else {
            continue;
        };
        let described =
            server["description"].as_str().map(str::trim).filter(|name| (1..=40).contains(&name.chars().count()));
        let name = described.unwrap_or(origin.split_once("://").map_or("", |(_, host)| host)).to_owned();
        if environments.iter().all(|known| known.name != name) {
            environments.push(Environment::new(name, origin));
        }
    }
    imported.toolset.base_url = first;
    String::new()
}

/// With each variable's default, and without a final slash.
fn server_url(server: &Value) -> String {
    let filled = text(&server["url"]).trim().split_inclusive('}').fold(String::new(), |url, piece| {
        let variable = piece.strip_suffix('}').and_then(|open| open.rsplit_once('{'));
        match variable.and_then(|(before, name)| Some((before, server["variables"][name].get("default")?))) {
            Some((before, default)) if url.len() < 4096 => url + before + &text(default),
            _ => url + piece,
        }
    });
    let url = filled.strip_prefix("//").map_or_else(|| filled.clone(), |rest| format!("https://{rest}"));
    let Template { origin, path, .. } = Template::new(&url);
    format!("{origin}{}", path.trim_end_matches('/'))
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

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
