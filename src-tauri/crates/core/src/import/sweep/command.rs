//! Credentials in a command's arguments. Each becomes a protected variable, and `${NAME}` stands where it stood.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{Judge, Origin, Site, ValueFate, ValueSpot};
use crate::{
    credentials::{
        CredentialReason, is_credential_name, looks_like_credential, named_in, references_in, stands_for_value,
    },
    formats::{Imported, ImportedSecret},
    model::{FixedValue, HttpPlace},
    wire::address::decoded,
};

struct Arguments<'a, 'r> {
    judge: &'a mut Judge<'r>,
    origin: Origin,
    variables: &'a mut Vec<FixedValue>,
    secrets: &'a mut Vec<ImportedSecret>,
}

/// What an argument gives, without the option's or the header's name before it.
struct Given<'a> {
    place: HttpPlace,
    /// Empty where nothing names it.
    name: &'a str,
    value: &'a str,
}

pub(super) fn sweep(Imported { toolset, secrets, .. }: &mut Imported, origin: Origin, judge: &mut Judge) {
    let mut arguments = Arguments { judge, origin, variables: &mut toolset.fixed, secrets };
    let written = toolset.command.clone();
    for (index, pair) in written.windows(2).enumerate() {
        toolset.command[index + 1] = arguments.sweep(index + 1, &pair[0], &pair[1]);
    }
}

impl Arguments<'_, '_> {
    fn sweep(&mut self, position: usize, before: &str, argument: &str) -> String {
        let Some(given @ Given { value, .. }) = Given::of(before, argument) else { return argument.to_owned() };
        let name = if given.name.is_empty() { position.to_string() } else { given.name.to_owned() };
        let is_client_file = self.origin == Origin::Request;
        let has_references = references_in(value).next().is_some();
        references_in(value).filter(|_| is_client_file).for_each(|(_, variable)| self.declare(variable, &given));

        let reason = given.reason(self.judge).filter(|_| !has_references && !stands_for_value(value));
        let parts = if reason.is_none_or(|it| it == CredentialReason::Holds) {
            credentials_in(value, self.judge)
        } else {
            vec![]
        };
        let is_one_thing = !value.contains(' ') || value.starts_with('<') || is_credential_name(given.place, &name);
        let mut taken = Vec::new();
        for part in parts.iter().map(|range| &value[range.clone()]) {
            taken.extend(self.take(&name, part, Some(CredentialReason::Holds)).map(|variable| (part, variable)));
        }
        if parts.is_empty() && !has_references {
            let variable = match stands_for_value(value) && is_one_thing {
                true if is_client_file && self.judge.leaves_unset(ValueSpot::Argument, &name, value) => {
                    Some(self.add(&name))
                }
                true => None,
                false => self.take(&name, value, reason),
            };
            taken.extend(variable.map(|variable| (value, variable)));
        }
        let mut swept = argument.to_owned();
        for (part, variable) in taken.into_iter().rev() {
            swept.replace_range(range_in(argument, part), &format!("${{{variable}}}"));
        }
        swept
    }

    /// The client would take it from its own variables. Here it is one of the toolset's.
    fn declare(&mut self, name: &str, given: &Given) {
        let Some(known) = self.variables.iter_mut().find(|it| it.is_at(HttpPlace::Env, name)) else {
            if self.judge.leaves_unset(ValueSpot::of(HttpPlace::Env), name, &format!("${{{name}}}")) {
                self.variables.push(FixedValue::new(HttpPlace::Env, name, None));
            }
            return;
        };
        let Some(value) = known.value.clone().filter(|_| is_credential_name(given.place, given.name)) else { return };
        let site = Site {
            spot: ValueSpot::of(HttpPlace::Env),
            name,
            value: &value,
            reason: Some(CredentialReason::Name),
            fate: ValueFate::Secret,
        };
        if self.judge.takes(site) {
            known.value = None;
            self.secrets.push(ImportedSecret { kind: known.secret_kind(), value: value.into() });
        }
    }

    /// Gives the name of the variable that holds the value now, if it is a credential.
    fn take(&mut self, name: &str, value: &str, reason: Option<CredentialReason>) -> Option<String> {
        self.judge
            .takes(Site { spot: ValueSpot::Argument, name, value, reason, fate: ValueFate::Secret })
            .then_some(())?;
        let holds_it = |it: &&FixedValue| {
            self.secrets.iter().any(|found| found.kind == it.secret_kind() && found.value.expose() == value)
        };
        if let Some(known) = self.variables.iter().filter(|it| is_own_name(it)).find(holds_it) {
            return Some(known.name.clone());
        }
        let variable = self.add(name);
        let kind = FixedValue::new(HttpPlace::Env, &variable, None).secret_kind();
        self.secrets.push(ImportedSecret { kind, value: value.into() });
        Some(variable)
    }

    /// The prefix keeps it apart from the variables that the program itself reads.
    fn add(&mut self, name: &str) -> String {
        let stem = format!("ARG_{}", name.replace(|it: char| !it.is_ascii_alphanumeric(), "_").to_ascii_uppercase());
        let mut names = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
        let free = names.find(|name| self.variables.iter().all(|it| it.name != *name)).unwrap_or_default();
        self.variables.push(FixedValue::new(HttpPlace::Env, &free, None));
        free
    }
}

/// Whether `${NAME}` can refer to it.
fn is_own_name(variable: &FixedValue) -> bool {
    variable.place == HttpPlace::Env
        && references_in(&format!("${{{}}}", variable.name)).any(|it| it.1 == variable.name)
}

impl<'a> Given<'a> {
    /// `None` for an option that gives nothing itself.
    fn of(before: &'a str, argument: &'a str) -> Option<Self> {
        static ASSIGNED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^-{0,2}([A-Za-z_][A-Za-z0-9_.-]*)=([^=].*)$").expect("the pattern is valid"));
        static HEADER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^([A-Za-z][A-Za-z0-9_-]*): *(?:Bearer |Basic |Token )?([^/].*)$")
                .expect("the pattern is valid")
        });
        let option = before.strip_prefix('-').map(|it| it.trim_start_matches('-'));
        let option = option.filter(|it| it.len() > 1 && !it.contains('=') && !it.starts_with("no-"));
        let mut given = Self { place: HttpPlace::Env, name: option.unwrap_or_default(), value: argument };
        if argument.starts_with("--") || argument.starts_with('-') && argument.len() <= 2 {
            given.name = "";
        }
        let mut is_in_header = before == "-H";
        while !is_credential_name(given.place, given.name) && given.place == HttpPlace::Env {
            is_in_header |= given.name.starts_with("header");
            let header = HEADER.captures(given.value).filter(|_| is_in_header);
            let place = if header.is_some() { HttpPlace::Header } else { HttpPlace::Env };
            // A script that starts with an assignment is more than that variable's value.
            let assigned = || ASSIGNED.captures(given.value).filter(|_| before != "-c" && before != "/c");
            let Some((_, [name, value])) = header.or_else(assigned).map(|it| it.extract()) else { break };
            given = Self { place, name, value };
        }
        (!given.value.is_empty() && (!given.name.is_empty() || !given.value.starts_with('-'))).then_some(given)
    }

    fn reason(&self, judge: &Judge) -> Option<CredentialReason> {
        // Such an option names the file that has the key.
        let is_path =
            ["~/", "./", "../"].iter().any(|it| self.value.starts_with(it)) || self.value.get(1..3) == Some(":\\");
        judge.reason(self.place, self.name, self.value).filter(|_| !is_path)
    }
}

fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Where a URL, a JSON text or a script has credentials. The ranges are in order, and apart.
fn credentials_in(text: &str, judge: &Judge) -> Vec<Range<usize>> {
    let mut parts = Vec::from_iter(named_in(text));
    let words: Vec<_> = text.split_whitespace().map(|word| word.trim_matches(['"', '\''])).collect();
    for (index, word) in words.iter().enumerate() {
        parts.extend(word.split_once("://").into_iter().flat_map(|(_, rest)| credentials_in_url(rest, judge)));
        let before = index.checked_sub(1).map_or("", |before| words[before]);
        let given = Given::of(before, word).filter(|_| words.len() > 1);
        let given =
            given.filter(|it| before == "Bearer" || it.reason(judge).is_some_and(|it| it != CredentialReason::Holds));
        parts.extend(given.map(|it| it.value));
    }
    let parts = parts.into_iter().filter(|part| !part.is_empty() && !stands_for_value(part));
    let mut ranges: Vec<_> = parts.map(|part| range_in(text, part)).chain(judge.keys_in(text)).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    ranges
}

/// Of what follows `://`. People leave `@` and `#` in a password unescaped.
fn credentials_in_url<'a>(rest: &'a str, judge: &Judge) -> Vec<&'a str> {
    let is_user = |(user, _): &(&str, &str)| !user.split(':').next().unwrap_or_default().contains(['/', '?']);
    let has_port =
        |user: &str| user.split([':', '/']).nth(1).is_some_and(|it| user.contains('/') && it.parse::<u16>().is_ok());
    let (user, address) = rest.rsplit_once('@').filter(|it| is_user(it) && !has_port(it.0)).unwrap_or(("", rest));
    let password = user.split_once(':').map(|(_, password)| password);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let segments: Vec<_> = path.split('/').collect();
    let in_path = segments.windows(2).map(|pair| (HttpPlace::Path, pair[0], pair[1]));
    let in_query =
        query.split('&').filter_map(|it| it.split_once('=')).map(|(name, value)| (HttpPlace::Query, name, value));
    let keys =
        in_path.chain(in_query).filter(|(place, name, value)| judge.reason(*place, name, &decoded(value)).is_some());
    password.or(looks_like_credential(user).then_some(user)).into_iter().chain(keys.map(|(.., value)| value)).collect()
}
