use tooldesk_core::{
    linked::WaitingKind::{Command, Origin, Permission as Loosens},
    model::Permission,
};
use tooldesk_vault::HasVault;

use crate::{Bench, SHOP};

fn permission(bench: &Bench, name: &str) -> Permission {
    bench.tool(name).entry.tool.permission
}

#[tokio::test]
async fn a_loosening_waits_through_other_saves() {
    let bench = Bench::new(SHOP).await;
    bench.write(&SHOP.replace("needs_approval", "always_allow").replace("Refunds an order", "Pays back"));
    assert_eq!((bench.waiting(), permission(&bench, "refund")), (vec![Loosens], Permission::NeedsApproval));
    assert_eq!(bench.tool("refund").entry.tool.description.en, "Pays back");

    bench.save("refund", |tool| tool.description.en = "Mine".into()).unwrap();
    bench.save("find", |tool| tool.enabled = false).unwrap();
    assert!(!bench.text().contains("needs_approval") && bench.text().contains("Mine"));
    assert_eq!((bench.waiting(), permission(&bench, "refund")), (vec![Loosens], Permission::NeedsApproval));

    bench.save("refund", |tool| tool.permission = Permission::Blocked).unwrap();
    assert!(bench.waiting().is_empty() && bench.text().contains("blocked"));

    // The consent is to what was shown.
    bench.replace("blocked", "needs_approval");
    let shown = bench.file().waiting.remove(0).key;
    bench.replace("needs_approval", "always_allow");
    assert_eq!(bench.desk.accept_file_changes(bench.id, &[shown]).unwrap().waiting.len(), 1);
    assert_eq!(permission(&bench, "refund"), Permission::Blocked);
    bench.accept_all();
    assert_eq!(permission(&bench, "refund"), Permission::AlwaysAllow);
}

#[tokio::test]
async fn going_back_to_a_branch_asks_nothing_but_an_edit_does() {
    let bench = Bench::new(SHOP).await;
    bench.branch(|text| text.replace("needs_approval", "blocked"));
    for _ in 0..2 {
        bench.checkout("other");
        assert_eq!(permission(&bench, "refund"), Permission::Blocked);
        assert_eq!(bench.checkout("main").waiting, []);
    }
    bench.checkout("other");
    bench.write(SHOP);
    assert_eq!(bench.waiting(), [Loosens]);
    bench.git("checkout -q .");
    bench.checkout("main");

    // The user's own restriction is not undone by an earlier state of the file.
    bench.save("refund", |tool| tool.permission = Permission::Blocked).unwrap();
    bench.git("checkout -q .");
    assert_eq!(bench.waiting(), [Loosens]);
}

#[tokio::test]
async fn no_way_of_moving_a_secret_applies_unasked() {
    let shop = SHOP
        .replace("tools:\n", "variables: {host: api.example.com}\ntools:\n")
        .replace("//api.example.com", "//{{host}}");
    let bench = Bench::new(&shop).await;
    bench.set_key();
    let origins = || {
        let bundle = bench.desk.source(bench.id).unwrap().bundle().unwrap();
        format!(
            "{:?}",
            tooldesk_core::variables::origins(&bundle.toolset, bundle.tools.iter().map(|entry| &entry.tool))
        )
    };
    let moves = [
        ("{{host}}", "HOST"),
        ("host: api.example.com", "host: HOST"),
        ("url: /orders", "url: https://HOST/orders"),
        ("staging.example.com", "HOST"),
        ("origin: 'https://staging.example.com'", "base_url: 'https://HOST/v2'"),
        ("origin: 'https://staging.example.com'", "variables: {host: HOST}"),
        ("tools:\n", "tools:\n  - {name: added, url: 'https://HOST/'}\n"),
    ];
    for (number, (from, to)) in moves.into_iter().enumerate() {
        let host = format!("moved-{number}.example.com");
        let moved = shop.replace(from, &to.replace("HOST", &host)).replace("Refunds an order", "Pays back");
        bench.write(&moved);
        assert_eq!(bench.waiting(), [Origin], "{to}");
        assert_eq!(bench.tool("refund").entry.tool.description.en, "Pays back");

        bench.save("find", |tool| tool.enabled = false).unwrap();
        bench.save_settings(|settings| settings.reserved_names = vec!["taken".into()]);
        assert!(bench.waiting() == [Origin] && bench.text().contains(&host) && !origins().contains(&host), "{to}");

        bench.accept_all();
        assert!(origins().contains(&host), "{to}");
        bench.write(&shop);
        // No call has used the key on staging, so only going back there is new to it.
        if !bench.waiting().is_empty() {
            assert_eq!(from, "staging.example.com");
            bench.accept_all();
        }
        bench.write(&moved);
        assert_eq!(bench.waiting(), [], "{to}");
        bench.write(&shop);
        bench.file();
    }
}

#[tokio::test]
async fn with_no_secret_a_url_just_changes() {
    let bench = Bench::new(SHOP).await;
    bench.replace("api.example.com", "other.example.com");
    assert_eq!((bench.waiting(), bench.settings().base_url), (vec![], "https://other.example.com/v1".into()));
}

#[tokio::test]
async fn a_command_waits_once_for_each_branch() {
    let bench = Bench::new("tooldesk: 1\nname: shop\nplatform: mcp\nbase_url: https://api.example.com/mcp\n").await;
    bench.replace("base_url: https://api.example.com/mcp", "command: [node, one.js]");
    assert_eq!((bench.waiting(), bench.settings().has_program()), (vec![Command], false));
    assert_eq!(bench.settings().base_url, "https://api.example.com/mcp");
    bench.accept_all();

    bench.branch(|text| text + "fixed: [{place: env, name: MODE, value: test}]\n");
    bench.checkout("other");
    assert_eq!((bench.waiting(), bench.settings().fixed), (vec![Command], vec![]));
    bench.accept_all();
    assert_eq!([bench.checkout("main").waiting, bench.checkout("other").waiting], [[], []]);
    assert_eq!((bench.settings().command.len(), bench.settings().fixed.len()), (2, 1));
}

#[tokio::test]
async fn an_origin_that_was_in_force_on_a_branch_comes_back_without_being_agreed_to() {
    let bench = Bench::new(SHOP).await;
    bench.set_key();
    bench.branch(|text| text.replace("staging.example.com", "api.example.com"));
    assert_eq!([bench.checkout("other").waiting, bench.checkout("main").waiting], [[], []]);
    assert_eq!(bench.settings().environments[0].origin, "https://staging.example.com");
    assert_eq!(bench.desk.vault().unwrap().secrets(bench.id).unwrap()[0].origins, ["https://api.example.com"]);
}

#[tokio::test]
async fn a_tool_that_takes_a_name_is_held_to_its_restrictions() {
    let head = &SHOP[..SHOP.find("  - name: refund").unwrap()];
    let again = format!("{head}  - {{name: refund, id: again, url: /refunds}}\n");
    let swapped = head.replace("name: find", "name: refund\n    id: find");
    for texts in [[head, again.as_str()], [SHOP, swapped.as_str()]] {
        let bench = Bench::new(SHOP).await;
        for text in texts {
            bench.write(text);
            bench.file();
        }
        assert_eq!((bench.waiting(), permission(&bench, "refund")), (vec![Loosens], Permission::NeedsApproval));
        bench.accept_all();
        assert_eq!(permission(&bench, "refund"), Permission::AlwaysAllow);
    }
}

#[tokio::test]
async fn what_the_user_saved_on_a_new_branch_is_not_asked_about() {
    let bench = Bench::new(SHOP).await;
    bench.branch(|text| text + "# Another\n");
    bench.git("checkout -qb feature");
    bench.save("refund", |tool| tool.permission = Permission::AlwaysAllow).unwrap();
    bench.save("find", |tool| tool.description.en = "Mine".into()).unwrap();
    for line in ["stash -q", "stash pop -q", "commit -qam three"] {
        bench.git(line);
        assert_eq!(bench.waiting(), [], "{line}");
    }
    bench.replace("Mine", "By hand");
    bench.git("commit -qam four");
    for branch in ["main", "other", "feature"] {
        assert_eq!(bench.checkout(branch).waiting, [], "{branch}");
    }
    assert_eq!(permission(&bench, "refund"), Permission::AlwaysAllow);
}

#[tokio::test]
async fn a_branch_keeps_the_consents_that_it_was_left_with_and_gains_none() {
    let bench = Bench::new(SHOP).await;
    bench.branch(|text| text + "# Another\n");
    bench.checkout("other");
    bench.replace("needs_approval", "always_allow");
    bench.accept_all();
    bench.replace("always_allow", "blocked");
    bench.file();
    bench.git("commit -qam three");
    assert_eq!(bench.checkout("main").waiting, []);

    bench.checkout("other");
    bench.replace("blocked", "always_allow");
    bench.accept_all();
    bench.git("checkout -q .");
    bench.file();
    bench.git("checkout -q main");
    bench.replace("needs_approval", "always_allow");
    assert_eq!(bench.waiting(), [Loosens]);
}

#[tokio::test]
async fn a_change_that_is_only_taken_allows_no_origin() {
    let bench = Bench::new(SHOP).await;
    bench.set_key();
    bench.replace("/refunds", "https://moved.example.com/refunds");
    let keys = [bench.file().waiting.remove(0).key];
    assert_eq!(bench.desk.take_file_changes(bench.id, &keys, false).unwrap().waiting, []);
    assert_eq!(bench.tool("refund").entry.tool.url, "https://moved.example.com/refunds");
    assert_eq!(bench.desk.vault().unwrap().secrets(bench.id).unwrap()[0].origins, ["https://api.example.com"]);
}
