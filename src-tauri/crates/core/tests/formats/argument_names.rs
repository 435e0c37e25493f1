//! An import names arguments as every vendor wants, and the request keeps the API's own names.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::Format,
    import::{ImportChange, ImportPlan, ImportTarget},
    lint::{LintStanding, LintTarget, LintVerdict},
    merge::{Action, Held},
    model::{Bundle, Tool, Upstream},
    names::{PORTABLE_ARGUMENT, PORTABLE_TOOL, portable_arguments},
    parameters::{self, Aliases},
    platforms::{PlatformId, http::RequestLayout},
    schema::list,
};

use crate::{bundle_of, codes, export, import, importing::again, new_toolset, read, text_of, untraced};

const ODD_KEYS: &str = include_str!("odd-keys.json");
const CURL: &str = "curl -g 'https://a.test/v1/apps/:app-id?page[size]=5' -d 'card[number]=1' -d '2fa=yes'";

fn postman() -> String {
    let request = json!({"method": "GET", "url": "https://a.test/apps/:app-id?app_id=1&expand[]=owner"});
    json!({"info": {"name": "shop"}, "item": [{"name": "Get", "request": request}]}).to_string()
}

/// Each argument as `name=its name in the request`.
fn names(tool: &Tool) -> Vec<String> {
    let (schema, layout) = (tool.input_schema.parse().unwrap(), RequestLayout::new(&tool.http, &tool.url));
    let names = schema["properties"].as_object().unwrap().keys();
    names.map(|name| format!("{name}={}", layout.placement(name).wire_name(name))).collect()
}

fn plan(text: &str, target: ImportTarget) -> ImportPlan {
    tooldesk_core::import::plan(read(text).unwrap(), &target).unwrap()
}

/// An import that leaves the source's own names, as earlier versions made it.
fn as_it_was(text: &str) -> ImportPlan {
    plan(text, ImportTarget { keeps_names: true, ..new_toolset() })
}

/// The toolset after this import, with what its source said.
fn traced(plan: ImportPlan) -> Held {
    let (upstream, links): (_, Vec<_>) =
        (plan.upstream.clone(), plan.tools.iter().map(|it| it.step.link.clone()).collect());
    let mut held = untraced(&bundle_of(plan));
    let links = links.into_iter().flatten().zip(&held.tools);
    let links = links.map(|(link, tool)| tooldesk_core::model::Link { tool: Some(tool.id), ..link }).collect();
    held.upstreams = vec![Upstream { links, ..upstream }];
    held
}

fn with_parameter(name: &str) -> String {
    let mut document: Value = serde_json::from_str(ODD_KEYS).unwrap();
    let parameters = document["paths"]["/apps"]["get"]["parameters"].as_array_mut().unwrap();
    parameters.push(json!({"name": name, "in": "query", "schema": {"type": "string"}}));
    document.to_string()
}

#[test]
fn the_portable_names_suit_every_target() {
    let longest =
        |rule: tooldesk_core::names::Rule| format!("_aZ9{}", rule.letters.punctuation.repeat(64))[..64].to_owned();
    let schema = json!({"type": "object", "properties": {longest(PORTABLE_ARGUMENT): {"type": "string"}}});
    for target in LintTarget::ALL {
        assert_eq!(target.name_problem(&longest(PORTABLE_TOOL)), None);
        assert!(!codes(&tooldesk_core::lint::check_schema(target, &schema)).contains(&"lint-argument-name"));
    }
    let made = portable_arguments(["Sent", "Sent<", "Sent>=", "$top", "2fa", "город", "*", "X-Id"]);
    assert_eq!(Vec::from_iter(made.values()), ["Sent_lt", "Sent_gte", "top", "_2fa", "gorod", "argument", "X_Id"]);
}

#[test]
fn each_kind_of_request_gets_them_and_keeps_its_own_on_the_wire() {
    let first = plan(ODD_KEYS, new_toolset());
    assert_eq!(codes(&first.tools[0].findings), ["lint-imported-names"]);
    let tool = &first.tools[0].entry.tool;
    assert_eq!(names(tool), ["filter_id=filter[id]", "top=$top"]);
    for target in [LintTarget::Anthropic, LintTarget::Gemini] {
        assert_eq!(LintVerdict::of_target(target, tool).standing, LintStanding::AsItIs);
    }

    let curl = import(CURL).tools.remove(0);
    assert_eq!(names(&curl.tool), ["app_id=app_id", "page_size=page[size]", "card_number=card[number]", "_2fa=2fa"]);
    assert!(curl.tool.url.ends_with("/apps/{app_id}"));
    assert_eq!(curl.cases[0].arguments.parse().unwrap()["_2fa"], "yes");

    let tool = import(postman()).tools.remove(0).tool;
    let (in_path, others) =
        (RequestLayout::new(&tool.http, &tool.url).template.names().next().unwrap(), &names(&tool)[1..]);
    assert!(in_path.starts_with("app_id_") && others == ["app_id=app_id", "expand=expand[]"], "{:?}", names(&tool));
}

#[test]
fn importing_again_changes_nothing_whichever_version_imported_first() {
    for text in [ODD_KEYS, CURL, &postman()] {
        for first in [as_it_was(text), plan(text, new_toolset())] {
            let stored = bundle_of(first.clone());
            let held = traced(first);
            for second in [again(&stored, text), plan(text, ImportTarget { held: Some(&held), ..new_toolset() })] {
                let planned = &second.tools[0];
                assert_eq!((planned.change, &planned.entry), (ImportChange::Unchanged, &stored.tools[0]), "{text}");
                assert!(matches!(planned.step.action, Action::Leave) && planned.findings.is_empty());
            }
        }
    }
}

#[test]
fn a_new_argument_gets_a_portable_name_and_never_takes_a_stored_one() {
    let after = |first: ImportPlan, added: &str| {
        let held = traced(first);
        names(&plan(&with_parameter(added), ImportTarget { held: Some(&held), ..new_toolset() }).tools[0].entry.tool)
    };
    assert_eq!(after(as_it_was(ODD_KEYS), "$skip"), ["filter[id]=filter[id]", "$top=$top", "skip=$skip"]);
    let portable = || plan(ODD_KEYS, new_toolset());
    assert_eq!(after(portable(), "top"), ["filter_id=filter[id]", "top=$top", "top_2=top"]);
    assert_eq!(after(portable(), "filter.id")[0], "filter_id=filter[id]");
}

#[test]
fn the_users_own_name_for_an_argument_is_not_doubled() {
    for first in [as_it_was(ODD_KEYS), plan(ODD_KEYS, new_toolset())] {
        let mut held = traced(first);
        let (tool, rename) = (&mut held.tools[0].entry.tool, list::ParameterChange::Name("app".to_owned()));
        *tool = parameters::edit(PlatformId::Http, tool, tool, &list::ParameterEdit { path: vec![0], change: rename })
            .unwrap()
            .tool;
        let (expected, stored) = (
            names(tool),
            Bundle { toolset: held.toolset.clone(), tools: vec![held.tools[0].entry.clone()], trials: Vec::new() },
        );
        for second in [again(&stored, ODD_KEYS), plan(ODD_KEYS, ImportTarget { held: Some(&held), ..new_toolset() })] {
            assert_eq!(names(&second.tools[0].entry.tool), expected);
        }
    }
}

#[test]
fn names_stay_where_no_request_could_map_them_back_and_in_tooldesks_own_files() {
    let webhook = plan(ODD_KEYS, ImportTarget { platform: Some(PlatformId::Bridgemcp), ..new_toolset() });
    assert_eq!(names(&webhook.tools[0].entry.tool), ["filter[id]=filter[id]", "$top=$top"]);
    let stored = bundle_of(as_it_was(ODD_KEYS));
    for format in [Format::Tooldesk, Format::Openapi] {
        assert_eq!(names(&import(text_of(&export(&stored, format))).tools[0].tool), names(&stored.tools[0].tool));
    }
}

#[test]
fn aliases_lead_back_to_the_stored_names() {
    let tool = as_it_was(ODD_KEYS).tools.remove(0).entry.tool;
    let aliases = Aliases::of(&tool, &mut Default::default());
    let listed = aliases.in_schema(tool.input_schema.parse().unwrap());
    assert_eq!(Vec::from_iter(listed["properties"].as_object().unwrap().keys()), ["filter_id", "top"]);
    assert_eq!(
        aliases.resolve(&r#"{"top":1.10,"filter[id]":"a"}"#.into()).parse().unwrap().to_string(),
        r#"{"$top":1.10,"filter[id]":"a"}"#
    );
    assert_eq!([aliases.in_pointer("/$top/0"), aliases.in_pointer("/$topmost")], ["/top/0", "/$topmost"]);
}
