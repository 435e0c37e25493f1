//! Real bodies, read by the envelope.

use serde_json::{Value, json};
use tooldesk_core::{
    model::{Envelope, Tool, Toolset},
    platforms::{PlatformId, webhook::DifferenceKind},
};

fn tool(name: &str, url: &str, required: &str) -> Tool {
    let input_schema = json!({"type": "object", "required": [required]}).to_string().as_str().into();
    Tool { url: url.to_owned(), input_schema, ..Tool::named(name) }
}

fn custom(body: &Value) -> Toolset {
    let envelope = Envelope { body: body.to_string().as_str().into(), ..Envelope::default() };
    Toolset { platform: PlatformId::Custom, envelope: Some(envelope), ..Toolset::default() }
}

#[test]
fn each_kind_of_difference_has_its_pointer() {
    let toolset = custom(
        &json!({"op": "tools.{tool}", "id": "c_{id}", "in": "{arguments}", "v": 2, "ours": 1, "at": "{timestamp}"}),
    );
    let find = tool("find", "https://a.example/hook", "q");
    let body = json!({"op": "tools.find", "id": "c_81", "in": {"q": "{tool}"}, "v": 3, "a/b": 1, "at": "5"});
    let found = toolset.calls_in(&[&find], "/elsewhere", &body).unwrap();

    assert_eq!(found.tools, [Some(&find)]);
    let call = &found.matched.calls[0];
    assert_eq!((call.id.as_deref(), call.arguments.as_ref()), (Some("c_81"), body["in"].as_object()));
    let differences: Vec<_> =
        found.matched.differences.iter().map(|it| (it.pointer.as_str(), it.kind.clone())).collect();
    assert_eq!(
        differences,
        [
            ("/v", DifferenceKind::Constant { ours: 2.into(), theirs: 3.into() }),
            ("/ours", DifferenceKind::OnlyOurs),
            ("/at", DifferenceKind::Type { ours: "number", theirs: "string" }),
            ("/a~1b", DifferenceKind::OnlyTheirs),
        ]
    );
}

#[test]
fn vapis_calls_are_found_in_each_form_and_the_form_is_named() {
    let toolset = Toolset { platform: PlatformId::Vapi, ..Toolset::default() };
    let find = tool("find", "https://a.example/hook", "q");
    for (variant, call) in [
        ("nested", json!({"id": "1", "type": "function", "function": {"name": "find", "arguments": {"q": 1}}})),
        ("nested-text", json!({"id": "1", "type": "function", "function": {"name": "find", "arguments": "{\"q\":1}"}})),
        ("flat", json!({"id": "1", "name": "find", "arguments": {"q": 1}})),
    ] {
        let other: Value = serde_json::from_str(&call.to_string().replace("find", "unknown")).unwrap();
        let found = toolset.calls_in(&[&find], "/hook", &json!({"message": {"toolCallList": [call, other]}})).unwrap();
        assert_eq!((found.variant, &found.tools[..]), (variant, &[Some(&find), None][..]));
        assert_eq!(found.matched.calls[0].arguments.as_ref(), json!({"q": 1}).as_object());
    }
    let status = toolset.calls_in(&[&find], "/hook", &json!({"message": {"type": "status-update"}})).unwrap();
    assert_eq!(status.matched.calls, []);
}

#[test]
fn a_body_without_a_name_belongs_to_the_tool_at_its_path_that_takes_it() {
    let toolset = custom(&json!("{arguments}"));
    let tools = [
        tool("a", "https://a.example/one", "x"),
        tool("b", "https://a.example/two?k=1", "y"),
        tool("c", "https://a.example/two", "z"),
    ];
    let owner = |path, body| {
        let found = toolset.calls_in(&Vec::from_iter(&tools), path, &body).unwrap();
        found.tools[0].map(|tool| tool.name.as_str())
    };
    assert_eq!(owner("/one?x=1", json!({})), Some("a"));
    assert_eq!(owner("/two", json!({"z": 1})), Some("c"));
    assert_eq!(owner("/two", json!({"y": 1, "z": 1})), None);
    assert_eq!(owner("/three", json!({"x": 1})), None);
}
