use tooldesk_core::model::{SecretKind, Tool};
use tooldesk_vault::{DRAFT_NOTE, NoteScope};

use crate::Shop;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

fn names(shop: &Shop) -> Vec<String> {
    shop.vault.tools(shop.toolset, "", 0, 10).unwrap().rows.into_iter().map(|row| row.name).collect()
}

#[test]
fn a_deleted_tool_comes_back_whole_to_its_place_under_a_free_name() {
    let shop = Shop::new();
    let (scope, slot) = (NoteScope::Tool { id: shop.tool }, shop.slot(SecretKind::Signing));
    let used = shop.vault.write(|tx| {
        tx.set_secret(shop.toolset, &slot, &"value".into(), &[])?;
        tx.update_tool(shop.tool, None, &Tool { enabled: false, ..Tool::named("find") })?;
        tx.set_note(scope, DRAFT_NOTE, Some("{}"))?;
        tx.delete_tool(shop.tool, 0)?;
        tx.create_tool(shop.toolset, &Tool::named("find").into())
    });
    let namesake = used.unwrap();
    assert_eq!(shop.vault.tool(shop.tool).unwrap_err().code(), "vault-tool-gone");
    assert_eq!(shop.vault.deleted_tools(None).unwrap()[0].secrets, 1);

    for _ in 0..2 {
        shop.vault.write(|tx| tx.undelete_tool(shop.tool)).unwrap();
    }
    assert_eq!(names(&shop), ["find_2", "find"]);
    let file_ids = [shop.tool, namesake].map(|id| shop.vault.tool(id).unwrap().entry.file_id);
    assert_eq!(file_ids, ["find_2", "find"]);
    assert_eq!(shop.secret(SecretKind::Signing).as_deref(), Some("value"));
    assert!(shop.vault.note(scope, DRAFT_NOTE).unwrap().is_some());
    assert!(shop.vault.tool_at_version(shop.tool, 1).unwrap().enabled);
}

#[test]
fn a_tool_is_destroyed_after_thirty_days_in_deleted_and_never_outside_it() {
    let shop = Shop::new();
    let slot = shop.slot(SecretKind::Signing);
    shop.vault.write(|tx| tx.set_secret(shop.toolset, &slot, &"value".into(), &[])).unwrap();
    shop.vault.write(|tx| tx.destroy_tool(shop.tool)).unwrap();
    assert_eq!(names(&shop), ["find"]);

    shop.vault.write(|tx| tx.delete_tool(shop.tool, DAY_MS)).unwrap();
    shop.vault.expire_deleted(31 * DAY_MS - 1).unwrap();
    assert_eq!(shop.vault.deleted_tools(Some(shop.toolset)).unwrap().len(), 1);
    shop.vault.expire_deleted(31 * DAY_MS).unwrap();
    assert_eq!((shop.vault.deleted_tools(None).unwrap().len(), shop.secret(SecretKind::Signing)), (0, None));
    assert_eq!(shop.vault.write(|tx| tx.undelete_tool(shop.tool)).unwrap_err().code(), "vault-tool-destroyed");
}
