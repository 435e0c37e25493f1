//! Generated operation ids become short names, in new tools only.

use serde_json::{Value, json};
use tooldesk_core::{
    import::{self, ImportChange, ImportPlan, ImportTarget},
    merge::Held,
    model::ToolId,
};

use crate::{bundle_of, names_in, new_toolset, read, untraced};

/// Each is a method, a path and an id.
fn plan(operations: &[&str], held: Option<&Held>) -> ImportPlan {
    let mut paths = json!({});
    for operation in operations {
        let [method, path, id] = Vec::from_iter(operation.split(' '))[..] else { panic!("{operation}") };
        paths[path][method] = json!({ "operationId": id });
    }
    let document: Value = json!({"openapi": "3.1.0", "servers": [{"url": "https://a.test"}], "paths": paths});
    import::plan(read(&document.to_string()).unwrap(), &ImportTarget { held, ..new_toolset() }).unwrap()
}

fn names(operations: &[&str], held: Option<&Held>) -> String {
    names_in(&bundle_of(plan(operations, held))).join(" ")
}

/// With the links that the vault would keep.
fn stored(plan: ImportPlan) -> Held {
    let links = (1..).zip(&plan.tools).map(|(id, planned)| {
        let mut link = planned.step.link.clone().unwrap();
        (link.id, link.tool) = (Some(id), Some(ToolId(id)));
        link
    });
    let mut upstream = plan.upstream.clone();
    upstream.links = links.collect();
    Held { upstreams: vec![upstream], ..untraced(&bundle_of(plan)) }
}

const ORDER: &str = "get /v1/orders/{order_id} get_order_v1_orders__order_id__get";

#[test]
fn each_frameworks_ids_are_shortened_and_others_are_kept() {
    for (operation, name) in [
        (ORDER, "get_order"),
        ("get / read_root__get", "read_root"),
        ("post /line-items/ create_line_items__post", "create_line_items"),
        ("post /ping ping_ping_get", "ping"),
        ("get /users UsersController_findAll", "users_findAll"),
        ("post /users UsersController_createUser", "createUser"),
        ("get /pets/{id} getPetByIdUsingGET_12", "getPetById"),
        ("patch /api/v1/orders/{id}/ api_v1_orders_partial_update", "orders_partial_update"),
        ("get /keys api_keys_list", "api_keys_list"),
        ("get /orders orders_get", "orders_get"),
        ("get /orders/{id} order_details_get", "order_details_get"),
        ("get /orders listOrders_1", "listOrders_1"),
    ] {
        assert_eq!(names(&[operation], None), name);
    }
    assert!(ORDER.ends_with(&plan(&[ORDER], None).findings[0].message.args["old"]));
}

#[test]
fn namesakes_are_told_apart_by_their_paths_in_any_order() {
    let mut operations = [
        ORDER,
        "get /v2/orders/{id} get_order_v2_orders__id__get",
        "get /pets listUsingGET",
        "get /owners listUsingGET_1",
        "get /items items_items_get",
        "post /items items_items_post",
        "get /health health",
        "get /db/health health_db_health_get",
    ];
    let expected = "get_order get_order_v2 list_pets list_owners items items_post health health_db";
    assert_eq!(names(&operations, None), expected);
    operations.reverse();
    assert_eq!(names(&operations, None), Vec::from_iter(expected.split(' ').rev()).join(" "));
}

#[test]
fn an_added_operation_renames_nothing() {
    let second = "get /v2/orders/{id} get_order_v2_orders__id__get";
    let held = stored(plan(&[second], None));
    assert_eq!(names(&[ORDER, second], Some(&held)), "get_order_v1 get_order");

    // Springfox gives the bare id to the newcomer.
    let held = stored(plan(&["get /pets listUsingGET"], None));
    let again = plan(&["get /owners listUsingGET", "get /pets listUsingGET_1"], Some(&held));
    assert_eq!(Vec::from_iter(again.tools.iter().map(|it| it.change)), [ImportChange::New, ImportChange::Unchanged]);
    assert_eq!(names_in(&bundle_of(again)), ["list_owners", "list_pets"]);
}

#[test]
fn a_tool_without_a_link_keeps_its_long_name_or_its_short_one() {
    let mut bundle = bundle_of(plan(&[ORDER], None));
    for name in ["get_order", "get_order_v1_orders__order_id__get"] {
        name.clone_into(&mut bundle.tools[0].tool.name);
        let again = plan(&[ORDER], Some(&untraced(&bundle)));
        assert_eq!((again.tools[0].change, again.tools[0].entry.tool.name.as_str()), (ImportChange::Unchanged, name));
    }
}
