use serde_json::{Value, json};
use tooldesk_core::{
    bulk::*,
    formats::Format,
    import::{ImportChange, ImportPlan, ImportTarget},
    json::JsonText,
    model::*,
    platforms::PlatformId,
};

use crate::{codes, export, import, new_toolset, read, text_of, untraced};

pub fn again(stored: &Bundle, text: impl ToString) -> ImportPlan {
    plan_into(ImportTarget { held: Some(&untraced(stored)), ..new_toolset() }, text)
}

pub fn plan_into(target: ImportTarget, text: impl ToString) -> ImportPlan {
    tooldesk_core::import::plan(read(&text.to_string()).unwrap(), &target).unwrap()
}

fn function(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "parameters": {"type": "object", "properties": {}}})
}

fn api(server: &str, path: &str, method: &str) -> Value {
    json!({
        "openapi": "3.1.0", "info": {"title": "api"}, "servers": [{"url": server}], "security": [{"key": []}],
        "paths": {path: {method: {"operationId": &path[1..]}}},
        "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    })
}

#[test]
fn importing_again_updates_and_keeps_what_the_file_cannot_know() {
    let mut stored = import(json!([function("same", "Same"), function("edited", "Old"), function("gone", "Gone")]));
    stored.tools[0].tool.input_schema = JsonText::from(r#"{ "type":"object","properties":{} }"#);
    let edited = &mut stored.tools[1];
    (edited.tool.description.ru, edited.tool.url) = ("Перевод".to_owned(), "https://example.com/e".to_owned());
    (edited.tool.enabled, edited.cases) = (false, vec![Case::default()]);

    let plan = again(&stored, json!([function("same", "Same"), function("edited", "New"), function("added", "Added")]));
    let changes: Vec<_> = plan.tools.iter().map(|planned| planned.change).collect();
    assert_eq!(
        (changes, plan.absent),
        (vec![ImportChange::Unchanged, ImportChange::Changed, ImportChange::New], vec![(ToolId(3), "gone".to_owned())])
    );
    let mut expected = stored.tools[1].clone();
    expected.tool.description.en = "New".to_owned();
    assert_eq!(plan.tools[1].entry, expected);
}

#[test]
fn a_toolset_file_updates_its_own_cases_and_leaves_the_others() {
    let file = |cases: Value| json!({"tooldesk": 1, "name": "shop", "platform": "mcp", "tools": [{"name": "a", "cases": cases}]});
    let stored = import(file(json!([{"name": "mine"}, {"name": "shared", "arguments": {"n": 1}}])));
    let plan = again(&stored, file(json!([{"name": "shared", "arguments": {"n": 2}}, {"name": "new"}])));
    let cases = &plan.tools[0].entry.cases;
    assert_eq!(cases.iter().map(|case| &*case.name).collect::<Vec<_>>(), ["mine", "shared", "new"]);
    assert_eq!(cases[1].arguments.parse().unwrap(), json!({"n": 2}));
}

#[test]
fn a_malformed_entry_does_not_get_its_tool_pruned() {
    let stored = import(json!([function("a", ""), function("b/c", "")]));
    let plan = again(&stored, json!([function("a", ""), {"name": "b/c", "parameters": 1}]));
    assert_eq!((plan.skipped.len(), plan.absent.len()), (1, 0));
}

#[test]
fn an_import_tightens_but_never_loosens() {
    let file = |tool: Value| json!({"tooldesk": 1, "name": "shop", "platform": "agentblit", "tools": [tool]});
    let strict = json!({"name": "a", "permission": "blocked", "destructive": true, "operation": "write", "app": {"visible_to_model": false}});
    let loose = json!({"name": "a", "permission": "always_allow", "operation": "read"});
    let plan = again(&import(file(strict.clone())), file(loose.clone()));
    assert_eq!(
        (plan.tools[0].change, codes(&plan.tools[0].findings)),
        (ImportChange::Unchanged, vec!["sync-held-back"; 4])
    );
    assert_eq!(again(&import(file(loose)), file(strict.clone())).tools[0].entry, import(file(strict)).tools[0]);
}

#[test]
fn a_method_suggests_a_permission_only_when_it_is_new() {
    let mut stored = import(api("https://a.example", "/pay", "post"));
    assert_eq!(stored.tools[0].tool.permission, Permission::NeedsApproval);
    stored.tools[0].tool.permission = Permission::AlwaysAllow;
    assert_eq!(again(&stored, api("https://a.example", "/pay", "post")).tools[0].change, ImportChange::Unchanged);
    let plan = again(&stored, api("https://a.example", "/pay", "delete"));
    assert_eq!(plan.tools[0].entry.tool.permission, Permission::NeedsApproval);
}

#[test]
fn a_second_api_does_not_redirect_the_first_ones_tools() {
    let stored = import(api("https://a.example/v1", "/one", "get"));
    let plan = again(&stored, api("https://b.example", "/two", "get"));
    assert_eq!((&plan.toolset, &*plan.tools[0].entry.tool.url), (&stored.toolset, "https://b.example/two"));

    let moved = again(&stored, api("https://b.example", "/one", "get"));
    assert_eq!((&*moved.toolset.base_url, moved.tools[0].change), ("https://b.example", ImportChange::Unchanged));
}

#[test]
fn another_platform_gets_whole_urls_and_a_warning() {
    let target = ImportTarget { platform: Some(PlatformId::Senler), ..new_toolset() };
    let plan = plan_into(target, api("https://a.example/v1", "/one", "get"));
    assert_eq!(plan.tools[0].entry.tool.url, "https://a.example/v1/one");
    assert_eq!(codes(&plan.findings), ["formats-binding-unused"]);
}

#[test]
fn a_found_credential_is_for_its_own_origin_and_tools_and_replaces_no_secret() {
    let curl = |url: &str| format!("curl {url} -H 'Authorization: Bearer token-of-{}'", url.len());
    let first = plan_into(new_toolset(), curl("https://a.example/one"));
    assert_eq!(first.secrets[0].origins, ["https://a.example"]);

    let mut held = untraced(&crate::bundle_of(first));
    held.secrets.insert(SecretSlot { owner: SecretOwner::Toolset, kind: SecretKind::Credential });
    let target = ImportTarget { held: Some(&held), ..new_toolset() };
    let second = plan_into(target, curl("https://b.example:8443/two"));
    assert_eq!(
        (second.secrets.len(), &second.tools[0].secrets[0].origins),
        (0, &vec!["https://b.example:8443".to_owned()])
    );

    let repeated = plan_into(target, curl("https://a.example/one"));
    assert_eq!((repeated.secret_count(), repeated.rivals.len()), (0, 1));
}

#[test]
fn credentials_written_into_a_toolset_file_become_secrets() {
    let fixed = json!([{"place": "header", "name": "X-Api-Key", "value": "canary-1"}, {"place": "header", "name": "Accept", "value": "*/*"}]);
    let tool = json!({"name": "a", "url": "https://ann:canary%2D2@example.com/{id}?v=2&api_key=canary-3", "http": {"fixed": fixed}});
    let plan = plan_into(new_toolset(), json!({"tooldesk": 1, "name": "shop", "platform": "http", "tools": [tool]}));
    let planned = &plan.tools[0];
    let mut values: Vec<_> = planned.secrets.iter().map(|secret| secret.found.value.expose()).collect();
    values.sort_unstable();
    assert_eq!(values, ["canary-1", "canary-2", "canary-3"]);
    assert_eq!(planned.entry.tool.url, "https://example.com/{id}?v=2");
    assert!(!format!("{:?}", planned.entry).contains("canary"));
}

#[test]
fn one_change_finishes_a_function_for_senler() {
    let parameters = json!({"type": "object", "properties": {"ids": {"type": "array", "items": {"type": "integer"}}}});
    let target = ImportTarget { platform: Some(PlatformId::Senler), ..new_toolset() };
    let Bundle { toolset, mut tools, .. } = crate::bundle_of(plan_into(
        target,
        json!({"name": "findOrdersByID", "description": "Finds", "parameters": parameters}),
    ));
    let tool = &mut tools[0].tool;

    let row = TextRow::new(&toolset, ToolId(1), tool.clone());
    assert_eq!(row.missing, ["title.ru", "title.en", "description.ru"]);
    assert_eq!(row.suggested_title, "Find orders by ID");
    (tool.title, tool.description.ru) = (Bilingual::new("Find", "Найти"), "Ищет".to_owned());

    assert!(needs_json_in_string(tool));
    let url = Some("https://example.com/tools/{name}".to_owned());
    let change = BulkChange {
        url,
        mode: Some(Mode::Background),
        retry: Some(RetryWindow::OneDay),
        json_in_string: Some(true),
        ..Default::default()
    };
    change.apply(&toolset, tool).unwrap();
    assert_eq!((&*tool.url, tool.execution.timeout_s), ("https://example.com/tools/findOrdersByID", 30));
    assert!(!tooldesk_core::lint::check_tool(&toolset, tool).iter().any(|finding| finding.is_error()));

    let typo = BulkChange { url: Some("example.com/{name}".to_owned()), ..Default::default() };
    assert_eq!(typo.apply(&toolset, tool).unwrap_err().code(), "url-invalid");
}

#[test]
fn a_loosened_permission_does_not_follow_a_name_to_another_path() {
    let mut stored = import(api("https://a.example", "/pay", "post"));
    stored.tools[0].tool.permission = Permission::AlwaysAllow;
    let mut moved = api("https://a.example", "/wipe", "post");
    moved["paths"]["/wipe"]["post"]["operationId"] = "pay".into();
    assert_eq!(again(&stored, moved).tools[0].entry.tool.permission, Permission::NeedsApproval);
}

fn detailed() -> Bundle {
    let schema = json!({"type": "object", "properties": {"n": {"type": "integer", "enum": [1, 2]}}});
    let tool =
        json!({"name": "w", "description": {"en": "Weather"}, "input_schema": schema, "execution": {"timeout_s": 60}});
    import(json!({"tooldesk": 1, "name": "shop", "platform": "senler", "tools": [tool]}))
}

#[test]
fn an_entry_with_only_a_translation_changes_nothing_else() {
    let stored = detailed();
    let mut expected = stored.tools[0].clone();
    expected.tool.description.ru = "Погода".to_owned();
    let senler = json!({"name": "w", "display_description": {"ru": "Погода"}});
    for entry in [json!({"name": "w", "description": "Погода"}), senler] {
        assert_eq!(again(&stored, json!({"tools": [entry]})).tools[0].entry, expected);
    }
    let emptied = again(&stored, json!({"name": "w", "parameters": {}}));
    assert_eq!(emptied.tools[0].entry.tool.input_schema, JsonText::default());
}

#[test]
fn parameters_under_an_unknown_key_are_reported() {
    for key in ["args_schema", "schema", "takes"] {
        let plan = again(&detailed(), json!([{"name": "w", "description": "Weather", key: {"properties": {"a": {}}}}]));
        let planned = &plan.tools[0];
        assert_eq!(
            (planned.change, codes(&planned.findings)),
            (ImportChange::Unchanged, vec!["formats-parameters-unread"])
        );
        assert_eq!(planned.findings[0].message.args["key"], key);
    }
}

#[test]
fn senlers_list_replaces_the_schema_only_when_it_was_edited() {
    let stored = detailed();
    let exported = text_of(&export(&stored, Format::Senler));
    let schema = |text: &str| again(&stored, text).tools.remove(0).entry.tool.input_schema;
    assert_eq!(schema(&exported), stored.tools[0].tool.input_schema);
    assert_eq!(schema(&exported.replace("number", "string")).parse().unwrap()["properties"]["n"]["type"], "string");
}
