//! A health check of this installation. It sends nothing, and creates no vault.

use std::{path::Path, sync::Arc};

use serde::Serialize;
use tooldesk_core::{Message, Problem, Result, json, message};
use tooldesk_vault::{Protection, Vault};
use ts_rs::TS;
use url::Url;

use super::WayIn;
use crate::{
    Desk, own_env, read_user_file,
    sender::{CA_VARIABLE, Proxies, parse_certificates},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HealthTopic {
    Keyring,
    Vault,
    Integrity,
    Files,
    Secrets,
    Orphans,
    Recovery,
    LinkedFiles,
    Proxy,
    Certificates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HealthResult {
    Pass,
    Warn,
    Fail,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HealthCheck {
    pub id: HealthTopic,
    pub result: HealthResult,
    pub message: Message,
}

type Judgement = (HealthResult, Message);

fn pass(message: Message) -> Vec<Judgement> {
    vec![(HealthResult::Pass, message)]
}

fn warn(message: Message) -> Vec<Judgement> {
    vec![(HealthResult::Warn, message)]
}

fn fail(error: impl Into<Problem>) -> Vec<Judgement> {
    vec![(HealthResult::Fail, error.into().message)]
}

impl Desk {
    /// With `fix`, it also deletes orphaned keyring items.
    pub fn check_health(&self, fix: bool) -> Vec<HealthCheck> {
        let mut topics = vec![(HealthTopic::Keyring, self.check_keyring()), (HealthTopic::Vault, self.check_opening())];
        if let Some(vault) = self.opener.opened() {
            topics.extend([
                (HealthTopic::Integrity, check_integrity(&vault)),
                (HealthTopic::Files, check_files(&vault)),
                (HealthTopic::Secrets, self.check_secrets()),
                (HealthTopic::Orphans, check_orphans(&vault, fix)),
                (HealthTopic::Recovery, self.check_recovery()),
                (HealthTopic::LinkedFiles, self.check_linked_files(&vault)),
            ]);
        }
        topics
            .extend([(HealthTopic::Proxy, Ok(check_proxy())), (HealthTopic::Certificates, self.check_certificates())]);
        let checks = topics.into_iter().flat_map(|(id, verdicts)| {
            verdicts.unwrap_or_else(fail).into_iter().map(move |(result, message)| HealthCheck { id, result, message })
        });
        checks.collect()
    }

    fn check_keyring(&self) -> Result<Vec<Judgement>> {
        let Err(problem) = Vault::probe_keyring() else { return Ok(pass(message!("health-keyring-answers"))) };
        let protection = self.has_vault().then(|| self.vault()?.protection());
        Ok(match protection {
            None => warn(message!("health-keyring-none")),
            Some(Ok(Protection::Passphrase)) => pass(message!("health-keyring-unused")),
            Some(Err(closed)) if self.way_in(&closed) == WayIn::Passphrase => pass(message!("health-keyring-unused")),
            Some(_) => fail(problem),
        })
    }

    fn check_opening(&self) -> Result<Vec<Judgement>> {
        if !self.has_vault() {
            return Ok(pass(message!("health-vault-none", path = self.opener.home()?.display())));
        }
        let vault = self.vault()?;
        let mut verdicts = pass(message!("health-vault-opens", path = vault.home().display()));
        verdicts.extend(vault.keep_key()?.then(|| (HealthResult::Warn, message!("health-key-put-back"))));
        Ok(verdicts)
    }

    fn check_secrets(&self) -> Result<Vec<Judgement>> {
        let lost: Vec<_> = self.lost_secrets()?.into_iter().map(|lost| (HealthResult::Fail, lost.message)).collect();
        Ok(if lost.is_empty() { pass(message!("health-secrets-readable")) } else { lost })
    }

    fn check_recovery(&self) -> Result<Vec<Judgement>> {
        let saved = self.vault_status()?.recovery_key_saved;
        Ok(if saved { pass(message!("health-recovery-saved")) } else { warn(message!("health-recovery-unsaved")) })
    }

    fn check_linked_files(&self, vault: &Vault) -> Result<Vec<Judgement>> {
        let mut verdicts = Vec::new();
        for file in self.linked_files()? {
            let toolset = vault.toolset(file.toolset)?.toolset.name;
            verdicts.extend(match file.problem {
                Some(problem) => fail(problem),
                None if file.waiting.is_empty() => {
                    pass(message!("linked-up-to-date", toolset = toolset, path = file.path))
                }
                None => warn(message!("linked-how-to-agree", count = file.waiting.len(), path = file.path)),
            });
        }
        Ok(verdicts)
    }

    fn check_certificates(&self) -> Result<Vec<Judgement>> {
        #[expect(deprecated, reason = "it is the provider that the sender uses")]
        let system = rustls_platform_verifier::Verifier::new(Arc::new(rustls::crypto::ring::default_provider()));
        let mut verdicts = match system {
            Ok(_) => pass(message!("health-roots-system")),
            Err(cause) => warn(message!("health-roots-none", cause = cause)),
        };
        if let Some(path) = own_env::filled(CA_VARIABLE) {
            let path = Path::new(&path);
            verdicts.extend(match read_user_file(path).and_then(|pem| parse_certificates(&json::decode(&pem))) {
                Ok(found) => pass(message!("health-roots-added", name = path.display(), count = found.len())),
                Err(_) => fail(message!("health-roots-variable", variable = CA_VARIABLE, path = path.display())),
            });
        }
        if self.opener.opened().is_some() {
            for file in self.certificate_files()? {
                verdicts.extend(pass(message!("health-roots-added", name = file.name, count = file.certificates)));
            }
        }
        Ok(verdicts)
    }
}

fn check_integrity(vault: &Vault) -> Result<Vec<Judgement>> {
    Ok(match vault.damage()?.first() {
        Some(cause) => fail(message!("health-damaged", cause = cause)),
        None => pass(message!("health-intact")),
    })
}

fn check_files(vault: &Vault) -> Result<Vec<Judgement>> {
    let open = vault.files_open_to_others()?;
    if open.is_empty() {
        return Ok(pass(message!("health-files-private")));
    }
    Ok(open.iter().flat_map(|path| warn(message!("health-file-open", path = path.display()))).collect())
}

fn check_orphans(vault: &Vault, fix: bool) -> Result<Vec<Judgement>> {
    Ok(match vault.orphaned_items(fix)? {
        0 => pass(message!("health-orphans-none")),
        count if fix => pass(message!("health-orphans-deleted", count = count)),
        count => warn(message!("health-orphans", count = count)),
    })
}

fn check_proxy() -> Vec<Judgement> {
    let proxies = Proxies::read();
    let verdicts = ["https", "http"].into_iter().flat_map(|scheme| {
        let anywhere = Url::parse(&format!("{scheme}://anywhere.invalid")).expect("it is a URL");
        match (Proxies::unusable_variable(&anywhere), proxies.of(&anywhere)) {
            (Some(variable), _) => fail(message!("health-proxy-invalid", variable = variable)),
            (None, Some(proxy)) => pass(message!("health-proxy", scheme = scheme, proxy = proxy)),
            (None, None) => Vec::new(),
        }
    });
    let mut verdicts: Vec<_> = verdicts.collect();
    verdicts.dedup();
    if verdicts.is_empty() { pass(message!("health-proxy-none")) } else { verdicts }
}
