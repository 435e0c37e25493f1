use std::fs;

use tooldesk_core::{
    ProblemKind,
    formats::toolset_file,
    model::{FixedValue, HttpPlace, Tool},
};
use tooldesk_engine::{
    Desk, Job,
    editing::ToolSave,
    transfer::{ImportInput, ImportOptions, ImportPick},
};
use tooldesk_vault::HasVault;

use crate::{Bench, SHOP};

fn assert_file_is_vault(bench: &Bench) {
    let mut stored = bench.desk.source(bench.id).unwrap().bundle().unwrap();
    stored.tools.iter_mut().for_each(|entry| entry.signed = false);
    assert_eq!(toolset_file::write(&toolset_file::read(&bench.text()).unwrap()), toolset_file::write(&stored));
}

#[tokio::test]
async fn every_kind_of_change_reaches_the_file() {
    let bench = Bench::new(SHOP).await;
    let (desk, find) = (&bench.desk, bench.tool("find").id);
    bench.set_key();
    assert_eq!(bench.text(), SHOP);

    let new = Tool { url: "/new".into(), ..bench.settings().new_tool() };
    let new = ToolSave {
        toolset: bench.id,
        id: None,
        version: None,
        tool: Tool { name: "new".into(), ..new },
        secrets: Vec::new(),
    };
    let steps: [&dyn Fn(); 10] = [
        &|| bench.save("find", |tool| tool.description.en = "Looks for it".into()).unwrap(),
        &|| bench.save("find", |tool| tool.name = "lookup".into()).unwrap(),
        &|| _ = desk.restore_version(find, 1, None).unwrap(),
        &|| _ = desk.save_tool(new.clone()).unwrap(),
        &|| _ = desk.duplicate_tool(find, None).unwrap(),
        &|| desk.set_enabled(&[find], false).unwrap(),
        &|| desk.delete_tools(&[find]).unwrap(),
        &|| _ = desk.undelete_tools(&[find]).unwrap(),
        &|| {
            desk.vault()
                .unwrap()
                .write(|tx| tx.order_tools(&[tx.find_tool(bench.id, "refund")?.unwrap().id, find]))
                .unwrap()
        },
        &|| bench.save_settings(|settings| settings.name = "store".into()),
    ];
    for (number, step) in steps.iter().enumerate() {
        let before = bench.text();
        step();
        assert_ne!(bench.text(), before, "step {number}");
        assert_file_is_vault(&bench);
    }
    assert_eq!(bench.names(), ["refund", "find", "new", "find_copy"]);

    let text = "curl https://api.example.com/v1/health -H 'X-Api-Key: canary-0123456789abcdef'".to_owned();
    let loaded = desk.load(ImportInput::Text { text }, None, &Default::default()).unwrap();
    let options = ImportOptions { into: Some("store".into()), ..ImportOptions::default() };
    desk.import(&Job::unattended(), loaded, &options, ImportPick::default(), false).await.unwrap();
    assert!(bench.text().contains("health") && !bench.text().contains("canary") && !bench.text().contains("uid"));

    // Reading what Tooldesk wrote changes nothing.
    let revision = desk.vault().unwrap().revision(bench.id).unwrap();
    bench.write(&(bench.text() + "# the end\n"));
    assert_eq!((bench.waiting(), desk.vault().unwrap().revision(bench.id).unwrap()), (vec![], revision));
}

#[tokio::test]
async fn made_up_ids_stay_out_of_the_file_until_a_rename_would_change_them() {
    let bench = Bench::new("tooldesk: 1\nname: shop\nplatform: bridgemcp\ntools: []\n").await;
    let ids = bench.settings().ids;
    bench.save_settings(|settings| settings.reserved_names = vec!["taken".into()]);
    assert!(!ids.is_empty() && !bench.text().contains("ids"));
    bench.save_settings(|settings| settings.name = "store".into());
    bench.replace("taken", "other");
    assert_eq!(bench.settings().ids, ids);
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_reported_and_never_written() {
    let bench = Bench::new(SHOP).await;
    let conflict =
        SHOP.replace("    url: /orders\n", "<<<<<<< HEAD\n    url: /a\n=======\n    url: /b\n>>>>>>> other\n");
    for text in [&conflict, "", &SHOP[..SHOP.find("GET").unwrap()], &SHOP.replace("permission", "permision")] {
        bench.write(text);
        assert_eq!(bench.file().problem.unwrap().code, "linked-unusable");
        assert_eq!(bench.save("find", |tool| tool.enabled = false).unwrap_err().code(), "linked-not-saved");
        assert_eq!((bench.text().as_str(), bench.names().len(), bench.tool("find").version), (text, 2, 1));
    }
    fs::remove_file(&bench.path).unwrap();
    assert_eq!(bench.save("find", |tool| tool.enabled = false).unwrap_err().code(), "linked-not-saved");
    // Secrets are not the file's.
    bench.set_key();
    assert!(!bench.path.exists());

    bench.write(SHOP);
    let mut permissions = fs::metadata(&bench.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&bench.path, permissions).unwrap();
    assert_eq!(bench.file().problem, None);
    assert_eq!(bench.save("find", |tool| tool.enabled = false).unwrap_err().code(), "linked-read-only");
    assert!(bench.text() == SHOP && bench.tool("find").entry.tool.enabled);
}

#[tokio::test]
async fn an_edit_that_tooldesk_has_not_seen_is_not_overwritten() {
    let bench = Bench::new(SHOP).await;
    let find = bench.tool("find").id;
    bench.replace("Finds an order", "A colleague's words");
    assert_eq!(bench.desk.set_enabled(&[find], false).unwrap_err().kind, ProblemKind::Conflict);
    assert!(bench.tool("find").entry.tool.enabled);
    bench.desk.set_enabled(&[find], false).unwrap();
    assert_eq!(bench.tool("find").entry.tool.description.en, "A colleague's words");
    assert_file_is_vault(&bench);
}

#[tokio::test]
async fn two_processes_save_at_once() {
    let bench = Bench::new(SHOP).await;
    let other = Desk::new(Some(bench.root.path().join("vault")), Some("a test passphrase".into()));
    other.vault().unwrap();
    let find = bench.tool("find").id;
    std::thread::scope(|scope| {
        for desk in [&bench.desk, &other] {
            scope.spawn(move || {
                for _ in 0..10 {
                    desk.open_vault().unwrap();
                    desk.duplicate_tool(find, None).unwrap();
                }
            });
        }
    });
    assert_eq!(bench.names().len(), 22);
    assert_file_is_vault(&bench);
}

#[tokio::test]
async fn no_secret_goes_into_the_file() {
    let bench = Bench::new(SHOP).await;
    bench.set_key();
    let pasted = bench.save("find", |tool| tool.description.en = "Use canary-of-the-toolset".into());
    assert_eq!(pasted.unwrap_err().code(), "linked-secret");
    let header = FixedValue::new(HttpPlace::Header, "X-Api-Key", Some("canary-0123456789abcdef".into()));
    assert_eq!(bench.save("find", |tool| tool.http.fixed.push(header)).unwrap_err().code(), "linked-credential");
    assert_eq!(bench.text(), SHOP);

    // What someone wrote there by hand is used as it stands, and holds up no other edit.
    bench.replace(
        "{method: GET}",
        "{method: GET, fixed: [{place: header, name: X-Api-Key, value: canary-of-the-toolset}]}",
    );
    bench.save("find", |tool| tool.description.en = "Looks for it".into()).unwrap();
    assert_file_is_vault(&bench);
}

#[tokio::test]
async fn yaml_that_is_cut_in_a_line_is_half_written_though_it_reads() {
    let bench = Bench::new(SHOP).await;
    for rest in [".com/v1", "nd\n", "order\n    url: /orders", "funds\n"] {
        let text = &SHOP[..SHOP.find(rest).unwrap()];
        bench.write(text);
        let problem = bench.file().problem.expect(text);
        assert_eq!(problem.code, "linked-cut-short");
        assert_eq!(problem.args["line"], text.lines().count().to_string());
        assert_eq!(bench.save("find", |tool| tool.enabled = false).unwrap_err().code(), "linked-not-saved");
        assert_eq!((bench.text().as_str(), bench.names().len(), bench.tool("find").version), (text, 2, 1));
    }
    // An editor need not end the last line.
    for text in [SHOP, &SHOP.replace("needs_approval", "blocked"), &SHOP[..SHOP.find("  - name: refund").unwrap()]] {
        bench.write(SHOP);
        bench.file();
        bench.write(text.trim_end());
        assert_eq!(bench.file().problem, None);
    }
    assert_eq!(bench.names(), ["find"]);
}
