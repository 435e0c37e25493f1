use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tooldesk_core::{Result, model::SecretKind};
use tooldesk_vault::{MIGRATIONS, Vault};

use crate::{Shop, passphrase};

/// Stands for a later release's migration. It is slow enough to be interrupted, and renames the toolset last.
const NEXT_MIGRATION: &str = "
    CREATE TABLE filler AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
      SELECT randomblob(1000) FROM n;
    UPDATE toolsets SET name = name || '-migrated'";

fn open_as_next_release(home: &Path, migration: &str) -> Result<Vault> {
    Vault::open_with_migrations(home, Some(&passphrase()), &[MIGRATIONS, &[migration]].concat())
}

fn refusal(opened: Result<Vault>) -> String {
    opened.err().expect("it must be refused").code().to_owned()
}

/// A closed vault with a secret.
fn closed_shop() -> TempDir {
    let shop = Shop::new();
    let slot = shop.slot(SecretKind::Signing);
    shop.vault.write(|tx| tx.set_secret(shop.toolset, &slot, &"value".into(), &[])).unwrap();
    shop.home
}

#[test]
fn a_migration_follows_an_encrypted_copy_and_locks_out_older_releases() {
    let home = closed_shop();
    let (home, database) = (home.path(), home.path().join("vault.db"));
    assert_eq!(refusal(open_as_next_release(home, "DELETE FROM toolsets; NOT SQL")), "vault-failed");
    assert!(open_as_next_release(home, NEXT_MIGRATION).unwrap().find_toolset("shop-migrated").unwrap().is_some());

    let migrated = fs::read(&database).unwrap();
    assert_eq!(refusal(Vault::open(home, Some(&passphrase()))), "vault-newer");
    assert_eq!(fs::read(&database).unwrap(), migrated);

    let copy = home.join(format!("vault-format-{}.db", MIGRATIONS.len()));
    assert!(!fs::read(&copy).unwrap().windows(4).any(|bytes| bytes == b"shop"));
    fs::rename(copy, &database).unwrap();
    assert!(Vault::open(home, Some(&passphrase())).unwrap().find_toolset("shop").unwrap().is_some());
}

/// Runs itself as the process to kill, since no released binary has a second migration yet.
#[test]
fn a_killed_migration_is_done_once_at_the_next_start() {
    const HOME_TO_MIGRATE: &str = "TOOLDESK_TEST_HOME_TO_MIGRATE";
    if let Some(home) = env::var_os(HOME_TO_MIGRATE) {
        open_as_next_release(Path::new(&home), NEXT_MIGRATION).unwrap();
        return;
    }
    let original = closed_shop();
    let kills: u32 = env::var("TOOLDESK_TEST_KILLS").map_or(4, |kills| kills.parse().unwrap());
    let mut duration = Duration::ZERO;
    // The first round is not killed: it measures the time from the copy to the exit, over which the kills are spread.
    for round in 0..=kills {
        let home = TempDir::new().unwrap();
        for name in ["vault.db", "vault.json"] {
            fs::copy(original.path().join(name), home.path().join(name)).unwrap();
        }
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg("a_killed_migration").env(HOME_TO_MIGRATE, home.path()).stdout(Stdio::null());
        let mut child = command.spawn().unwrap();
        let copy = home.path().join(format!("vault-format-{}.db", MIGRATIONS.len()));
        while !copy.exists() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        let started = Instant::now();
        if round > 0 {
            thread::sleep(duration * (round - 1) / kills);
            child.kill().unwrap();
        }
        child.wait().unwrap();
        if round == 0 {
            duration = started.elapsed();
        }

        let vault = open_as_next_release(home.path(), NEXT_MIGRATION).unwrap();
        assert!(vault.find_toolset("shop-migrated").unwrap().is_some(), "round {round}");
        assert_eq!((vault.damage(), vault.lost_secrets()), (Ok(Vec::new()), Ok(Vec::new())), "round {round}");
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
