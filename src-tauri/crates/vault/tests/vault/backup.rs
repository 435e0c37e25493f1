use std::{fs, path::PathBuf};

use tooldesk_core::{
    Result,
    model::{RunState, SecretKind, SecretOwner, SecretSlot, Tool, ToolsetId},
};
use tooldesk_vault::{Backup, HistoryQuery, NameClash, NoteScope};

use crate::{Shop, history::run, passphrase};

fn quietly(_: u32) -> Result<()> {
    Ok(())
}

/// A shop with some of everything, and its backup.
fn backed_up(only: fn(&Shop) -> Option<ToolsetId>) -> (Shop, PathBuf) {
    let shop = Shop::new();
    let filled = shop.vault.write(|tx| {
        tx.update_tool(shop.tool, None, &Tool::named("lookup"))?;
        tx.set_note(NoteScope::Tool { id: shop.tool }, "draft", Some("unsaved"))?;
        tx.set_note(NoteScope::Vault, "local.seen", Some("yes"))?;
        tx.set_secret(shop.toolset, &shop.slot(SecretKind::Signing), &"signing-value".into(), &["https://a".into()])
    });
    filled.unwrap();
    shop.record(&"long ".repeat(300_000), RunState::Succeeded);
    shop.vault.save_delivery(shop.toolset, &[shop.tool], &run("", RunState::Queued), Some("{}"), 0).unwrap();
    let path = shop.home.path().join("shop.backup");
    shop.vault.back_up(&path, &passphrase(), only(&shop), &quietly).unwrap();
    (shop, path)
}

#[test]
fn a_backup_brings_everything_back_under_new_ids() {
    let (shop, path) = backed_up(|_| None);
    let vault = &shop.vault;
    let backup = Backup::open(&path, &passphrase(), &quietly).unwrap();
    let restored = vault.restore(backup, NameClash::KeepBoth, &quietly).unwrap()[0];
    assert_eq!(vault.toolset(restored).unwrap().toolset.name, "shop-2");

    let tool = vault.find_tool(restored, "lookup").unwrap().unwrap();
    assert_eq!((tool.version, vault.tool_at_version(tool.id, 1).unwrap().name.as_str()), (2, "find"));
    assert_eq!(vault.note(NoteScope::Tool { id: tool.id }, "draft").unwrap().as_deref(), Some("unsaved"));
    let slot = SecretSlot { owner: SecretOwner::Tool { id: tool.id }, kind: SecretKind::Signing };
    assert_eq!(vault.read_secret(restored, &slot).unwrap().unwrap().expose(), "signing-value");
    assert_eq!(vault.secrets(restored).unwrap()[0].origins, ["https://a"]);
    let runs = vault.history(&HistoryQuery { tool: Some(tool.id), ..HistoryQuery::default() }).unwrap();
    assert_eq!(runs.iter().map(|row| row.state).collect::<Vec<_>>(), [RunState::Cancelled, RunState::Succeeded]);
    assert_eq!(vault.deliveries().unwrap().len(), 1);
    assert_eq!(vault.damage(), Ok(Vec::new()));
}

#[test]
fn a_shared_toolset_has_its_secrets_and_no_past() {
    let (_shop, path) = backed_up(|shop| Some(shop.toolset));
    let contents = Backup::open(&path, &passphrase(), &quietly).unwrap().contents;
    assert_eq!((contents.tools, contents.secrets, contents.records), (1, 1, 3));
}

#[test]
fn any_change_to_the_file_is_refused() {
    let (_shop, path) = backed_up(|shop| Some(shop.toolset));
    let whole = fs::read(&path).unwrap();
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Backup::open(&path, &passphrase(), &quietly).err().map(|error| error.code().to_owned())
    };
    let flipped = |at: usize, bits: u8| {
        let mut bytes = whole.clone();
        bytes[at] ^= bits;
        bytes
    };
    let head = whole.split_inclusive(|byte| *byte == b'\n').take(2).map(<[u8]>::len).sum::<usize>();
    let hex_letter = whole[..head].iter().rposition(u8::is_ascii_lowercase).unwrap();
    let end_chunk = whole.len() - 36;
    for changed in [
        flipped(hex_letter, 0x20),
        flipped(head, 0x80),
        flipped(head + 50, 1),
        flipped(end_chunk + 7, 0x40),
        flipped(whole.len() - 1, 1),
        whole[..end_chunk].to_vec(),
        [&whole[..head], &whole[end_chunk..]].concat(),
        [&whole[..], b"\n"].concat(),
    ] {
        assert_eq!(refusal(&changed).as_deref(), Some("backup-damaged"));
    }
    let greedy = String::from_utf8_lossy(&whole[..head]).replace(":65536", ":4000000000");
    assert_eq!(refusal(greedy.as_bytes()).as_deref(), Some("backup-passphrase-wrong"));
    assert_eq!(refusal(b"Tooldesk backup, format 3\n").as_deref(), Some("vault-newer"));
    assert_eq!(refusal(b"{}").as_deref(), Some("backup-not-a-backup"));
    assert_eq!(refusal(&whole), None);
}
