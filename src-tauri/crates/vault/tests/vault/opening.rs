use std::{fs, path::Path};

use tempfile::TempDir;
use tooldesk_core::Result;
use tooldesk_vault::Vault;

use crate::{Shop, passphrase};

fn refusal(opened: Result<Vault>) -> String {
    opened.err().expect("it must be refused").code().to_owned()
}

#[test]
fn a_migration_follows_an_encrypted_copy_and_a_later_format_is_refused() {
    let home = TempDir::new().unwrap();
    let (home, database) = (home.path(), home.path().join("vault.db"));
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/formats/format-1/vault");
    for name in ["vault.db", "vault.json"] {
        fs::copy(fixture.join(name), home.join(name)).unwrap();
    }
    let open = || Vault::open(home, Some(&"fixture vault".into()));
    let with_key = |sql: &str, key: &str| {
        let db = rusqlite::Connection::open(&database).unwrap();
        db.execute_batch(&format!("PRAGMA key = \"x'{}'\"; {sql}", key.replace('-', ""))).unwrap();
        db.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    let vault = open().unwrap();
    assert_eq!((vault.damage(), vault.lost_secrets()), (Ok(Vec::new()), Ok(Vec::new())));
    let key = vault.recovery_key();
    drop(vault);

    assert_eq!(with_key("", key.expose()), 2);
    with_key("PRAGMA user_version = 3", key.expose());
    let later = fs::read(&database).unwrap();
    assert_eq!(refusal(open()), "vault-newer");
    assert_eq!(fs::read(&database).unwrap(), later);

    let copy = home.join("vault-format-1.db");
    assert!(!fs::read(&copy).unwrap().windows(4).any(|bytes| bytes == b"shop"));
    fs::rename(copy, &database).unwrap();
    assert_eq!(with_key("", key.expose()), 1);
    assert!(open().unwrap().find_toolset("shop").unwrap().is_some());
}

#[test]
fn a_released_vault_whose_json_repeats_a_key_keeps_the_value_that_was_in_use() {
    let home = TempDir::new().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/formats/format-1/vault");
    let lay = || ["vault.db", "vault.json"].map(|name| fs::copy(fixture.join(name), home.path().join(name)).unwrap());
    let open = || Vault::open(home.path(), Some(&"fixture vault".into())).unwrap();
    lay();
    let key = open().recovery_key().expose().replace('-', "");
    lay();
    let repeating = r#"'{"type": "string", "type": "object"}'"#;
    let sql = format!(
        "PRAGMA key = \"x'{key}'\";
         UPDATE tools SET definition = json_set(definition, '$.input_schema', {repeating}),
                          cases = json_array(json_object('name', 'one', 'arguments', {repeating}))"
    );
    rusqlite::Connection::open(home.path().join("vault.db")).unwrap().execute_batch(&sql).unwrap();

    let vault = open();
    let listed = vault.tools(vault.find_toolset("shop").unwrap().unwrap(), "", 0, 1).unwrap();
    let entry = vault.tool(listed.rows[0].id).unwrap().entry;
    for text in [&entry.tool.input_schema, &entry.cases[0].arguments] {
        assert_eq!(text.parse().unwrap().to_string(), r#"{"type":"object"}"#);
    }
}

#[test]
fn the_recovery_key_replaces_a_forgotten_passphrase_and_a_lost_header() {
    let shop = Shop::new();
    let (home, key, new) = (shop.home.path(), shop.vault.recovery_key(), "another".into());
    fs::remove_file(home.join("vault.json")).unwrap();
    assert_eq!(refusal(Vault::open(home, Some(&passphrase()))), "vault-header-damaged");
    assert_eq!(refusal(Vault::recover(home, &"0".repeat(64).into(), Some(&new))), "vault-recovery-key-wrong");
    assert_eq!(refusal(Vault::recover(home, &"1234".into(), Some(&new))), "vault-recovery-key-malformed");

    let as_typed = format!(" {}\n", key.expose().to_lowercase().replace('-', " "));
    Vault::recover(home, &as_typed.into(), Some(&new)).unwrap();
    assert_eq!(refusal(Vault::open(home, Some(&passphrase()))), "vault-passphrase-wrong");
    assert_eq!(refusal(Vault::open(home, None)), "vault-passphrase-needed");
    assert_eq!(Vault::open(home, Some(&new)).unwrap().toolsets().unwrap().len(), 1);
}
