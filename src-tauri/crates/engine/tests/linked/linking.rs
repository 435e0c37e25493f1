use std::{fs, sync::Arc};

use tooldesk_core::{
    ProblemKind,
    model::{SecretKind, SecretOwner},
};
use tooldesk_engine::Job;
use tooldesk_vault::{HasVault, NameClash};

use crate::{Agreeing, Bench, SHOP};

#[tokio::test]
async fn adopting_a_toolset_asks_before_it_replaces_anything() {
    let bench = Bench::new(SHOP).await;
    let (desk, nobody) = (&bench.desk, Job::unattended());
    bench.set_key();
    desk.unlink(bench.id).unwrap();
    assert_eq!(desk.link(&nobody, &bench.path, None).await.unwrap().toolset, bench.id);

    desk.unlink(bench.id).unwrap();
    bench.save("find", |tool| tool.description.en = "Mine".into()).unwrap();
    desk.duplicate_tool(bench.tool("refund").id, None).unwrap();
    assert_eq!(desk.link(&nobody, &bench.path, None).await.unwrap_err().kind, ProblemKind::Cancelled);
    assert!(desk.linked_files().unwrap().is_empty() && bench.names().len() == 3);

    let user = Arc::new(Agreeing::default());
    desk.link(&Job::new(user.clone()), &bench.path, None).await.unwrap();
    let asked = user.0.lock().unwrap().remove(0).args;
    assert_eq!([&asked["changed"], &asked["removed"], &asked["settings"]], ["find", "refund_copy", "—"]);
    assert_eq!((bench.text().as_str(), bench.names().len()), (SHOP, 2));
    assert!(bench.secret(SecretOwner::Toolset, SecretKind::Credential).is_some());
}

#[tokio::test]
async fn a_toolset_is_written_to_a_new_file_and_follows_a_moved_folder() {
    let mut bench = Bench::new(SHOP).await;
    let (nobody, find) = (Job::unattended(), bench.tool("find").id);
    bench.set_key();
    let json = bench.path.with_file_name("shop.json");
    assert_eq!(bench.desk.link(&nobody, &json, Some("shop")).await.unwrap_err().kind, ProblemKind::Cancelled);
    bench.desk.link(&Job::new(Arc::new(Agreeing::default())), &json, Some("shop")).await.unwrap();
    bench.save("find", |tool| tool.enabled = false).unwrap();
    assert!(bench.text() == SHOP && fs::read_to_string(&json).unwrap().contains(r#""enabled": false"#));

    fs::rename(bench.root.path().join("repo"), bench.root.path().join("moved")).unwrap();
    assert_eq!(bench.file().problem.unwrap().code, "linked-missing");
    bench.path = bench.root.path().join("moved/shop.json");
    bench.desk.link(&nobody, &bench.path, None).await.unwrap();
    assert_eq!((bench.file().problem, bench.tool("find").id), (None, find));

    bench.desk.vault().unwrap().delete_toolset(bench.id).unwrap();
    assert!(bench.text().contains("find") && bench.desk.linked_files().unwrap().is_empty());
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_has_one_toolset_under_any_name() {
    let bench = Bench::new(SHOP).await;
    let (desk, nobody, alias) = (&bench.desk, Job::unattended(), bench.root.path().join("alias.yaml"));
    std::os::unix::fs::symlink(&bench.path, &alias).unwrap();
    assert_eq!(desk.link(&nobody, &alias, None).await.unwrap().toolset, bench.id);
    assert_eq!(desk.link(&nobody, &alias, Some("second")).await.unwrap_err().code(), "linked-taken");

    desk.unlink(bench.id).unwrap();
    desk.link(&nobody, &alias, None).await.unwrap();
    bench.save("find", |tool| tool.description.en = "Mine".into()).unwrap();
    assert!(alias.is_symlink() && bench.text().contains("Mine"));

    // A second clone of the repository keeps the name that it was given.
    let clone = bench.root.path().join("clone.yaml");
    fs::write(&clone, SHOP).unwrap();
    let second = desk.link(&nobody, &clone, Some("second")).await.unwrap().toolset;
    desk.set_enabled(&[desk.source(second).unwrap().tool("find").unwrap().id.unwrap()], false).unwrap();
    assert!(fs::read_to_string(&clone).unwrap().contains("name: shop"));
    assert_eq!(desk.source(second).unwrap().toolset().name, "second");
}

#[tokio::test]
async fn a_restore_reads_the_file_and_never_writes_it() {
    let mut bench = Bench::new(SHOP).await;
    let (desk, job, passphrase) = (bench.desk.clone(), Job::unattended(), "the backup's passphrase".into());
    bench.set_key();
    let backup = bench.root.path().join("all.tooldesk-backup");
    desk.back_up(&job, &backup, &passphrase, None).unwrap();
    bench.replace("Finds an order", "Newer");
    let newer = bench.text();
    let restore = |clash| {
        desk.restore(&job, desk.open_backup(&job, &backup, &passphrase).unwrap(), clash).unwrap().toolsets[0].id
    };

    assert!(desk.linked_file(restore(NameClash::KeepBoth)).unwrap().is_none());
    bench.id = restore(NameClash::Replace);
    assert_eq!(bench.tool("find").entry.tool.description.en, "Newer");
    desk.vault().unwrap().delete_toolset(bench.id).unwrap();
    bench.id = restore(NameClash::Replace);
    assert_eq!((bench.tool("find").entry.tool.description.en, bench.text()), ("Newer".into(), newer));
    assert!(bench.secret(SecretOwner::Toolset, SecretKind::Credential).is_some());
}
