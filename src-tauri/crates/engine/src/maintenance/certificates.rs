//! The user's own certificate authorities. The note is PEM text, in which a `# name` line starts each file's part.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Serialize;
use tooldesk_core::{Result, json, message};
use tooldesk_vault::NoteScope;
use ts_rs::TS;

use crate::{
    Desk, read_user_file,
    sender::{CA_NOTE, parse_certificates},
};

const NAME_MARK: &str = "\n# ";

#[derive(Clone, Debug, Serialize, TS)]
pub struct CertificateFile {
    pub name: String,
    pub certificates: usize,
}

impl Desk {
    pub fn certificate_files(&self) -> Result<Vec<CertificateFile>> {
        let files = self.certificate_parts()?.into_iter();
        files.map(|(name, pem)| Ok(CertificateFile { name, certificates: parse_certificates(&pem)?.len() })).collect()
    }

    /// Keeps only the file's certificates: a private key that it may also hold is left behind.
    pub fn add_certificates(&self, path: &Path) -> Result<()> {
        let certificates = parse_certificates(&json::decode(&read_user_file(path)?))?;
        let blocks = certificates.iter().map(|certificate| {
            format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", BASE64_STANDARD.encode(certificate))
        });
        let added = (path.display().to_string().replace(char::is_control, " "), blocks.collect());
        let mut parts = self.certificate_parts()?;
        if !parts.contains(&added) {
            parts.push(added);
        }
        self.store_certificate_parts(&parts)
    }

    pub fn remove_certificates(&self, name: &str) -> Result<()> {
        let (gone, kept): (Vec<_>, Vec<_>) = self.certificate_parts()?.into_iter().partition(|part| part.0 == name);
        if gone.is_empty() {
            return Err(message!("vault-ca-unknown", name = name).into());
        }
        self.store_certificate_parts(&kept)
    }

    /// Each file's name and PEM text.
    fn certificate_parts(&self) -> Result<Vec<(String, String)>> {
        let note = self.vault()?.note(NoteScope::Vault, CA_NOTE)?.unwrap_or_default();
        let parts = note.split(NAME_MARK).filter_map(|part| part.split_once('\n'));
        Ok(parts.map(|(name, pem)| (name.to_owned(), pem.to_owned())).collect())
    }

    fn store_certificate_parts(&self, parts: &[(String, String)]) -> Result<()> {
        let note: String = parts.iter().map(|(name, pem)| format!("{NAME_MARK}{name}\n{pem}")).collect();
        self.vault()?.set_note(NoteScope::Vault, CA_NOTE, (!note.is_empty()).then_some(&note))
    }
}
