//! Tooldesk's own `TOOLDESK_…` names: those of the process's environment, and under them those of a dotenv file.
//!
//! The file's values never enter the environment, so no program that Tooldesk starts inherits them.

use std::{collections::HashMap, env, ffi::OsString, path::Path, sync::OnceLock};

use adotenv::{DiagnosticCode, Dialect, Multiline, Quote};
use tooldesk_core::{Result, json, message, model::Secret};

use crate::read_user_file;

const PREFIX: &str = "TOOLDESK_";

static OF_FILE: OnceLock<HashMap<String, Secret>> = OnceLock::new();

/// Call it once, before any name is read.
pub fn add_file(path: &Path) -> Result<()> {
    let mut values = HashMap::new();
    // A value of several lines is the same whichever way Git checked the file out.
    let text = json::decode(&read_user_file(path)?).replace("\r\n", "\n");
    read(&text, Dialect::PORTABLE, path, 1, &mut values)?;
    assert!(OF_FILE.set(values).is_ok(), "there is one dotenv file");
    Ok(())
}

/// Empty where the name is set to nothing.
pub fn get(name: &str) -> Option<OsString> {
    env::var_os(name).or_else(|| Some(OF_FILE.get()?.get(name)?.expose().into()))
}

/// `None` also where it is empty.
pub fn filled(name: &str) -> Option<OsString> {
    get(name).filter(|value| !value.is_empty())
}

pub fn text(name: &str) -> Option<String> {
    filled(name)?.into_string().ok()
}

/// The values of the chosen names, with those of the file that the environment overrides.
pub(crate) fn values(is_chosen: impl Fn(&str) -> bool) -> Vec<Secret> {
    let real = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(&is_chosen));
    let real = real.filter_map(|(_, value)| value.into_string().ok().map(Secret::from));
    let of_file = OF_FILE.get().into_iter().flatten().filter(|(name, _)| is_chosen(name));
    real.chain(of_file.map(|(_, value)| value.clone())).collect()
}

fn is_own(line: &str) -> bool {
    let line = line.trim_start();
    line.strip_prefix("export").unwrap_or(line).trim_start().starts_with(PREFIX)
}

/// Readers disagree on these, and taken as text they would be a wrong secret or a vault in a folder named `~`.
fn expects_expansion(value: &str) -> bool {
    value.split_once("${").is_some_and(|(_, rest)| rest.contains('}'))
        || value.starts_with("~/")
        || value.starts_with("$HOME/")
}

/// No message has any of the file's text, which may be a secret.
fn read(
    text: &str,
    dialect: Dialect,
    path: &Path,
    mut line: usize,
    values: &mut HashMap<String, Secret>,
) -> Result<()> {
    for item in adotenv::parse_with(text, dialect).0.items() {
        match (item.entry().map(|entry| (entry.key(), entry.value(), entry.quote())), item.invalid_code()) {
            (Some((name, Some(value), quote)), _) if name.starts_with(PREFIX) => {
                if quote != Quote::Single && expects_expansion(value) {
                    return Err(message!("env-file-expansion", path = path.display(), line = line).into());
                }
                if value.contains(char::REPLACEMENT_CHARACTER) {
                    return Err(message!("env-file-encoding", path = path.display(), line = line).into());
                }
                values.insert(name.to_owned(), value.into());
            }
            (_, Some(DiagnosticCode::UnterminatedQuote | DiagnosticCode::TrailingText)) if is_own(item.raw()) => {
                return Err(message!("env-file-quotes", path = path.display(), line = line).into());
            }
            (_, Some(_)) if is_own(item.raw()) => {
                return Err(message!("env-file-line", path = path.display(), line = line).into());
            }
            // Another program's stray quote has taken the lines after it for its value.
            (_, Some(_)) if let Some((_, rest)) = item.raw().split_once('\n') => {
                read(rest, dialect.with_multiline(Multiline::NONE), path, line + 1, values)?;
            }
            _ => {}
        }
        line += item.raw().matches('\n').count();
    }
    Ok(())
}
