//! The `http` platform, and the formats that describe HTTP requests.

mod accounting;
#[path = "../support/corpus.rs"]
mod corpora;
mod credentials;
mod curl;
mod n8n;
mod openapi;
mod openapi_joining;
mod openapi_requests;
mod postman;
mod postman_environments;
mod properties;
mod recorded;
mod requests;
mod variables;

use serde_json::Value;
use tooldesk_core::{
    Result, Stamp,
    call::{CallInput, CallState},
    formats::{Imported, ImportedTool},
    import::{InputFile, read},
    model::{Bundle, Language, Tool, Toolset},
    names,
    schema::Validator,
    variables::Scope,
    wire::{PreparedRequest, Secrets, address},
};

fn prepare(toolset: &Toolset, tool: &Tool, arguments: &Value, secrets: &Secrets) -> Result<PreparedRequest> {
    prepare_in(Scope::new(toolset, None), tool, arguments, secrets)
}

fn prepare_in(scope: Scope, tool: &Tool, arguments: &Value, secrets: &Secrets) -> Result<PreparedRequest> {
    let (toolset, tool) = (&*scope.settings(Some(tool)).checked()?, &*scope.tool(tool).checked()?);
    let url = toolset.rules().endpoint(toolset, tool);
    let url = scope.origin()?.map_or_else(|| url.to_string(), |origin| address::with_origin(&url, &origin));
    let input = CallInput { toolset, url: &url, calls: &[(tool, arguments.as_object().unwrap())], instance: None };
    let stamp = Stamp::derived_from("test");
    CallState::new(&input, &stamp)?.plan.outgoing.prepare(secrets, stamp.now)
}

/// What an imported tool sends for its example, with the credentials that the file had.
fn replay(imported: &Imported, index: usize) -> PreparedRequest {
    replay_at(imported, index, "")
}

fn replay_at(imported: &Imported, index: usize, environment: &str) -> PreparedRequest {
    let scope = Scope::new(&imported.toolset, imported.toolset.environments.iter().find(|it| it.name == environment));
    let own = imported.environment_secrets.iter().filter(|(name, _)| name == environment).map(|(_, found)| found);
    let ImportedTool { entry, secrets, .. } = &imported.tools[index];
    let secrets = imported
        .secrets
        .iter()
        .chain(secrets)
        .chain(own)
        .map(|found| (found.kind.clone(), found.value.clone()))
        .collect();
    let arguments =
        entry.cases.first().map(|case| scope.json(&case.arguments).value).unwrap_or_default().parse().unwrap();
    prepare_in(scope, &entry.tool, &arguments, &secrets).unwrap()
}

/// A text as an import reads it.
fn import(text: &str) -> Imported {
    read(&[InputFile { name: "", text }], Some(Language::En)).unwrap().remove(0).imported
}

fn header<'a>(prepared: &'a PreparedRequest, name: &str) -> Option<&'a str> {
    prepared.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value.as_str())
}

fn body(prepared: &PreparedRequest) -> &str {
    str::from_utf8(&prepared.body).unwrap()
}

fn schema(imported: &Imported, index: usize) -> Value {
    imported.tools[index].entry.tool.input_schema.parse().unwrap()
}

/// With the names that an import gives, and the values of its variables.
fn bundle(imported: &Imported) -> Bundle {
    let mut tools: Vec<_> = imported.tools.iter().map(|tool| tool.entry.clone()).collect();
    let wanted: Vec<_> = imported.tools.iter().map(|tool| tool.entry.tool.name.as_str()).collect();
    for (entry, name) in tools.iter_mut().zip(names::valid_and_distinct(&wanted, imported.toolset.rules().name_rule()))
    {
        entry.tool = Tool { name, ..Scope::anywhere(&imported.toolset).tool(&entry.tool).value.into_owned() };
    }
    Bundle { toolset: imported.toolset.clone(), tools, trials: Vec::new() }
}

fn assert_schemas_compile(imported: &Imported) {
    for index in 0..imported.tools.len() {
        let schema = schema(imported, index);
        if let Err(error) = Validator::new(&schema) {
            panic!("{error} at {:?} in {schema}", error.pointer);
        }
    }
}

fn assert_only_in_secrets(imported: &Imported, value: &str) {
    // Secrets print as `Secret`.
    assert!(!format!("{imported:?}").contains(value), "{value} in {imported:#?}");
}
