use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Bilingual, SecretKind, SecretState, Tool},
};
use tooldesk_vault::NoteScope;

use crate::Shop;

#[test]
fn a_save_keeps_the_previous_version_and_a_stale_one_is_refused() {
    let shop = Shop::new();
    let other = shop.open_again();
    let seen = shop.vault.data_version().unwrap();
    assert_eq!(other.write(|tx| tx.update_tool(shop.tool, Some(1), &Tool::named("theirs"))), Ok(2));
    assert_ne!(shop.vault.data_version().unwrap(), seen);

    let stale = shop.vault.write(|tx| tx.update_tool(shop.tool, Some(1), &Tool::named("mine")));
    assert_eq!(stale.unwrap_err().kind, ProblemKind::Conflict);
    assert_eq!(shop.vault.tool(shop.tool).unwrap().entry.tool.name, "theirs");
    assert_eq!(shop.vault.tool_versions(shop.tool).unwrap().len(), 1);
    assert_eq!(shop.vault.tool_at_version(shop.tool, 1).unwrap().name, "find");
}

#[test]
fn tools_are_searched_in_any_case_and_paged_in_creation_order() {
    let Shop { vault, toolset, home: _home, .. } = Shop::new();
    let titled = |name| Tool { title: Bilingual::new("100% sure", "Найти Заказ"), ..Tool::named(name) }.into();
    vault
        .write(|tx| {
            ["z", "b", "a"].map(|name| tx.create_tool(toolset, &titled(name))).into_iter().collect::<Result<Vec<_>>>()
        })
        .unwrap();

    let page = vault.tools(toolset, "ЗАКАЗ", 1, 5).unwrap();
    assert_eq!((page.total, page.rows.iter().map(|row| row.name.as_str()).collect()), (3, vec!["b", "a"]));
    assert_eq!(vault.tools(toolset, "%", 0, 5).unwrap().total, 3);
    assert_eq!(vault.toolsets().unwrap()[0].tools, 4);
    assert_eq!(vault.all_tools(toolset).unwrap()[1].entry.tool.name, "z");
    let taken = vault.write(|tx| tx.create_tool(toolset, &titled("a"))).unwrap_err();
    assert_eq!((taken.code(), taken.field.as_deref()), ("name-taken", Some("name")));
}

#[test]
fn a_failed_write_changes_nothing_and_a_moved_secret_still_opens() {
    let shop = Shop::new();
    let (current, previous) = (shop.slot(SecretKind::Signing), shop.slot(SecretKind::PreviousSigning));
    shop.vault.write(|tx| tx.set_secret(shop.toolset, &current, &"first".into(), &[])).unwrap();
    let failed: Result<()> = shop.vault.write(|tx| {
        tx.set_secret(shop.toolset, &current, &"second".into(), &[])?;
        Err(message!("vault-tool-gone").into())
    });
    assert!(failed.is_err());
    assert_eq!(shop.vault.secret_state(shop.toolset, &current), Ok(SecretState::Sealed));

    for _ in 0..2 {
        shop.vault.allow_origin(shop.toolset, &current, "https://a.example").unwrap();
    }
    shop.vault.write(|tx| tx.move_secret(shop.toolset, &current, &previous)).unwrap();
    assert_eq!(shop.secret(SecretKind::Signing), None);
    assert_eq!(shop.secret(SecretKind::PreviousSigning).as_deref(), Some("first"));
    assert_eq!(shop.vault.secrets_for(shop.toolset, Some(shop.tool)).unwrap()[0].origins, ["https://a.example"]);
    assert!(shop.vault.secrets_for(shop.toolset, None).unwrap().is_empty());
}

#[test]
fn a_deleted_tool_takes_its_secrets_and_notes_and_its_id_is_not_reused() {
    let shop = Shop::new();
    let scope = NoteScope::Tool { id: shop.tool };
    shop.vault.set_note(scope, "draft", Some("text")).unwrap();
    assert_eq!(shop.vault.tools_with_note(shop.toolset, "draft").unwrap(), [shop.tool]);
    let next = shop.vault.write(|tx| {
        tx.set_secret(shop.toolset, &shop.slot(SecretKind::Signing), &"value".into(), &[])?;
        tx.delete_tool(shop.tool, 0)?;
        tx.destroy_tool(shop.tool)?;
        tx.create_tool(shop.toolset, &Tool::named("find").into())
    });
    assert!(next.unwrap() > shop.tool);
    shop.vault.set_note(scope, "draft", Some("late")).unwrap();
    assert_eq!(shop.vault.note(scope, "draft"), Ok(None));
    assert!(shop.vault.secrets(shop.toolset).unwrap().is_empty());
}
