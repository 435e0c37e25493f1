//! Which stored tool a request from Postman or curl updates.

use serde_json::{Value, json};
use tooldesk_core::{
    import::{
        ImportChange::{self, *},
        ImportPlan,
    },
    model::Permission,
};

use crate::{import, importing::again};

fn collection(items: &[Value]) -> Value {
    json!({"info": {"name": "shop"}, "item": items})
}

fn post(name: &str, url: &str) -> Value {
    json!({"name": name, "request": {"method": "POST", "url": url}})
}

fn rows(plan: &ImportPlan) -> Vec<(&str, ImportChange)> {
    plan.tools.iter().map(|planned| (&*planned.entry.tool.name, planned.change)).collect()
}

#[test]
fn a_namesake_takes_neither_the_name_nor_the_permission() {
    let [search, wipe] = ["search", "wipe"].map(|path| post("New Request", &format!("https://a.test/{path}")));
    let mut stored = import(collection(std::slice::from_ref(&search)));
    stored.tools[0].tool.permission = Permission::AlwaysAllow;
    let plan = again(&stored, collection(&[wipe, search]));
    assert_eq!(rows(&plan), [("new_request_2", New), ("new_request", Unchanged)]);
    assert_eq!(plan.tools[0].entry.tool.permission, Permission::NeedsApproval);
}

#[test]
fn a_request_keeps_its_name_when_it_gets_a_namesake_or_another_title() {
    let folder = |name: &str| json!({"name": name, "item": [post("List", &format!("https://a.test/{name}"))]});
    let stored = import(collection(&[folder("Users")]));
    let plan = again(&stored, collection(&[folder("Users"), folder("Orders")]));
    assert_eq!((rows(&plan), plan.absent.len()), (vec![("List", Unchanged), ("orders_list", New)], 0));
    assert_eq!(rows(&again(&stored, collection(&[post("All", "https://a.test/Users")]))), [("List", Changed)]);
}

#[test]
fn graphql_requests_are_told_apart_by_their_query() {
    let request = |name: &str, query: &str| {
        let mut item = post(name, "https://a.test/graphql");
        item["request"]["body"] = json!({"mode": "graphql", "graphql": {"query": query}});
        item
    };
    let stored = import(collection(&[request("Run", "{ a }")]));
    let plan = again(&stored, collection(&[request("Run", "mutation { b }"), request("Run", "{ a }")]));
    assert_eq!(rows(&plan), [("Run_2", New), ("Run", Unchanged)]);
    assert_eq!(rows(&again(&stored, collection(&[request("Wipe", "mutation { b }")]))), [("Wipe", New)]);
    assert_eq!(rows(&again(&stored, collection(&[request("Run", "{ a b }")]))), [("Run", Changed)]);
}

#[test]
fn a_collection_or_a_script_that_moved_still_updates() {
    let stored = import(collection(&[post("Find", "http://localhost:3000/find")]));
    for url in ["https://b.test/find", "https://b.test/api/v2/find", "{{unknown}}/find"] {
        assert_eq!(rows(&again(&stored, collection(&[post("Find", url)]))), [("Find", Changed)], "{url}");
    }
    let script = |host: &str| format!("curl {host}/a\ncurl {host}/b");
    assert_eq!(rows(&again(&import(script("a.test")), script("b.test"))), [("get_a", Changed), ("get_b", Changed)]);
}

#[test]
fn a_command_for_another_host_is_another_tool_with_its_own_token() {
    let curl = |host: &str| format!("curl https://{host}/me -H 'Authorization: Bearer token-of-{host}'");
    let mut stored = import(curl("a.test"));
    assert_eq!(rows(&again(&stored, curl("a.test:8443"))), [("get_me_2", New)]);
    assert_eq!(rows(&again(&stored, curl("a.test:443"))), [("get_me", Changed)]);

    let plan = again(&stored, curl("b.test"));
    assert_eq!(rows(&plan), [("get_me_2", New)]);
    assert_eq!((plan.secrets.len(), plan.tools[0].secrets[0].found.value.expose()), (0, "token-of-b.test"));
    stored.tools.push(plan.tools[0].entry.clone());
    assert_eq!(again(&stored, curl("b.test")).tools[0].entry.tool.name, "get_me_2");
}

#[test]
fn a_stored_tool_without_a_url_is_matched_by_name() {
    let stored = import(json!({"name": "Find", "parameters": {}}));
    assert_eq!(rows(&again(&stored, collection(&[post("Find", "https://a.test/x")]))), [("Find", Changed)]);
}

#[test]
fn a_request_is_the_same_once_its_host_and_variables_have_values() {
    let open = collection(&[post("Me", "{{base}}/{{version}}/me")]);
    let whole = collection(&[post("Me", "https://a.test/shop/beta/me")]);
    assert_eq!(rows(&again(&import(&open), &whole)), [("Me", Changed)]);
    assert_eq!(rows(&again(&import(&whole), &open)), [("Me", Changed)]);
    assert_eq!(rows(&again(&import(&open), collection(&[post("Me", "https://a.test/wipe")]))), [("Me_2", New)]);
    let defaulted = "curl ${API:-https://a.test}/items";
    assert_eq!(rows(&again(&import("curl $API/items"), defaulted)), [("get_items", Changed)]);
}
