//! Environments that are imported with a Postman collection or a `.http` file. The first gives the toolset its values.
//! Several become the toolset's environments, each with its own variables and secrets.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use indexmap::IndexMap;

use super::{ImportPlan, InputFile, PlannedSecret, Rival, credentials, variables};
use crate::{
    Result,
    excerpt::excerpt,
    formats::{Format, Imported, ImportedSecret, http_file, postman, requests::variable_names, text},
    message,
    model::{Auth, Environment, HttpPlace, Language, SecretKind, SecretOwner, SecretSlot, Tool, Toolset, free_id},
    variables::Scope,
    wire::address::{origin_of, with_origin},
};

/// The collection is read once for each.
const MOST_FILES: usize = 20;

/// Takes the environments out of the inputs, if a file that they are for is among them.
pub(super) fn set_apart<'a>(
    inputs: &[InputFile<'a>],
) -> Result<(Vec<InputFile<'a>>, Arc<[postman::PostmanEnvironment]>)> {
    let document_with =
        |input: &InputFile, key| input.text.contains(key).then(|| text::parse(input.text).ok()).flatten();
    let (mut others, mut files, mut of_editor) = (Vec::new(), Vec::<postman::PostmanEnvironment>::new(), Vec::new());
    for input in inputs.iter().filter(|_| inputs.len() > 1) {
        if let Some(is_private) = http_file::environments::is_private(input.name)
            && let Ok(document) = text::parse(input.text)
        {
            of_editor.push((document, is_private));
            continue;
        }
        let Some(mut file) = document_with(input, "values").as_ref().and_then(postman::PostmanEnvironment::read) else {
            others.push(*input);
            continue;
        };
        let name = if file.name.is_empty() { input.name.split('.').next().unwrap_or_default() } else { &file.name };
        file.name = free_id(name, |name| files.iter().take(MOST_FILES).any(|other| other.name == name));
        files.push(file);
    }
    let is_collection = |input: &InputFile| document_with(input, "item").is_some_and(|it| postman::recognises(&it));
    let is_http_file = |input: &InputFile| Format::HttpFile.rules().recognises_text(&text::unwrapped(input.text));
    files.extend(http_file::environments::read(of_editor));
    if files.is_empty() || !others.iter().any(|input| is_http_file(input) || is_collection(input)) {
        return Ok((inputs.to_vec(), Arc::default()));
    }
    if files.len() > MOST_FILES {
        return Err(message!("postman-environments-too-many", limit = MOST_FILES).into());
    }
    // What one file marks as secret is so in all.
    let variables = files.iter().flat_map(|file| &file.variables);
    let secret: HashSet<_> = variables.filter(|it| it.is_secret).map(|it| it.name.clone()).collect();
    files.iter_mut().flat_map(|file| &mut file.variables).for_each(|it| it.is_secret = secret.contains(&it.name));
    Ok((others, files.into()))
}

pub(super) fn has_variables(format: Format) -> bool {
    matches!(format, Format::Postman | Format::HttpFile)
}

/// Whether they fill the variables of a file of this format.
pub(super) fn are_for(format: Format, files: &[postman::PostmanEnvironment]) -> bool {
    has_variables(format) && !files.is_empty()
}

/// `sweep` takes the credentials out of each reading of the collection.
pub(super) fn read(
    (text, format): (&str, Format),
    files: &[postman::PostmanEnvironment],
    sweep: impl Fn(&mut Imported),
) -> Result<Imported> {
    let collection = (format == Format::Postman).then(|| text::parse(text)).transpose()?;
    let values = files.iter().flat_map(|file| &file.variables).map(|variable| variable.value.expose());
    let used: HashSet<_> = values.chain([text]).flat_map(variable_names).collect();
    let (related, unrelated): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| file.variables.iter().any(|variable| used.contains(&*variable.name)));
    let (globals, environments): (Vec<_>, Vec<_>) = related.into_iter().partition(|file| file.is_global);
    let read_with = |environment: Option<&postman::PostmanEnvironment>| -> Result<Imported> {
        let files: Vec<_> = globals.iter().copied().chain(environment).collect();
        let mut imported = match &collection {
            Some(collection) => postman::read_with(collection, &files, Language::En)?,
            None => http_file::read_with(&text::unwrapped(text), &files, Language::En)?,
        };
        sweep(&mut imported);
        Ok(imported)
    };

    let mut readings =
        environments.iter().map(|file| Ok((file.name.as_str(), read_with(Some(file))?))).collect::<Result<Vec<_>>>()?;
    let first = readings.iter().position(|(_, imported)| main_tool(imported).is_some()).unwrap_or(0);
    let (name, mut imported) = if readings.is_empty() { ("", read_with(None)?) } else { readings.remove(first) };
    let filling = environments.get(first).into_iter().chain(&globals).map(|file| file.name.as_str());
    let findings = [
        listed(filling).map(|names| message!("postman-environment-used", names = names).note()),
        listed(unrelated.iter().map(|file| file.name.as_str()))
            .map(|names| message!("postman-environment-unrelated", names = names).note()),
    ];
    imported.findings.extend(findings.into_iter().flatten());
    add_environments((name, &mut imported), &readings);
    Ok(imported)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(excerpt(&Vec::from_iter(names).join(", "), 300)).filter(|names| !names.is_empty())
}

/// The first of those on the host that most tools call.
fn main_tool(imported: &Imported) -> Option<usize> {
    let mut hosts = IndexMap::new();
    for (index, tool) in imported.tools.iter().enumerate() {
        origin_of(&tool.entry.tool.url).into_iter().for_each(|origin| hosts.entry(origin).or_insert((0, index)).0 += 1);
    }
    hosts.into_values().rev().max_by_key(|(count, _)| *count).map(|(_, index)| index)
}

/// A secret that a tool's calls send.
struct Need {
    tool: usize,
    kind: SecretKind,
    /// An environment's secret of this kind would be used for it.
    is_shared: bool,
}

impl Need {
    fn all(imported: &Imported) -> Vec<Self> {
        let needs = imported.tools.iter().map(|it| &it.entry.tool).enumerate().flat_map(|(index, tool)| {
            let is_shared = *auth_of(imported, tool) == imported.toolset.auth;
            let credential = imported.toolset.secret_kind(Some(tool)).map(|kind| (kind, is_shared));
            let kinds = credential.into_iter().chain(tool.http.protected().map(|value| (value.kind, true)));
            kinds.map(move |(kind, is_shared)| Self { tool: index, kind, is_shared })
        });
        needs.collect()
    }

    fn value_in<'a>(&self, imported: &'a Imported) -> Option<&'a str> {
        let mut secrets = imported.tools[self.tool].secrets.iter().chain(&imported.secrets);
        secrets.find(|found| found.kind == self.kind).map(|found| found.value.expose())
    }
}

fn auth_of<'a>(imported: &'a Imported, tool: &'a Tool) -> &'a Auth {
    tool.http.auth.as_ref().unwrap_or(&imported.toolset.auth)
}

/// Those that an environment can hold: one of each kind, which every tool that would use it agrees on.
fn shared_secrets<'a>(needs: &[Need], imported: &'a Imported) -> IndexMap<SecretKind, &'a str> {
    let mut agreed = IndexMap::new();
    for need in needs.iter().filter(|need| need.is_shared) {
        let value = need.value_in(imported);
        agreed.entry(need.kind.clone()).or_insert(value).take_if(|earlier| Some(*earlier) != value);
    }
    agreed.into_iter().filter_map(|(kind, value)| Some((kind, value?))).collect()
}

/// Another environment, beside the first.
struct Fit {
    environment: Environment,
    /// The tools that would not send what they do in it.
    differing: Option<String>,
    /// It has no value for these, and must not fall back on the first's.
    lacking: Vec<SecretKind>,
}

/// Or the word for why it cannot be one of the toolset's. `named` is the `first` with its names kept.
fn fit(
    (first, named): (&Imported, &Imported),
    needs: &[Need],
    (mut environment, other): (Environment, &Imported),
) -> Result<Fit, &'static str> {
    let main = main_tool(first).filter(|_| other.tools.len() == first.tools.len()).ok_or("host")?;
    let origin = origin_of(&other.tools[main].entry.tool.url).ok_or("host")?;
    let url = Scope::new(&named.toolset, Some(&environment)).url(&named.tools[main].entry.tool);
    // Its host may be in no variable of ours, as when that is marked as a secret.
    let moved_to = (origin_of(&url).as_ref() != Some(&origin) || environment.variables.is_empty()).then_some(origin);
    environment.origin = moved_to.clone().unwrap_or_default();
    let scope = Scope::new(&named.toolset, Some(&environment));
    let (settings, own_origin) = (scope.all_settings().value, origin_of(&url));
    let moved = |url: &str| moved_to.as_ref().map_or_else(|| url.to_owned(), |origin| with_origin(url, origin));
    let tools: Vec<_> = named.tools.iter().map(|it| scope.tool(&it.entry.tool).value).collect();
    let pairs = || tools.iter().zip(&other.tools).map(|(one, other)| (&**one, &other.entry.tool));
    let has_path = |(one, other): &(&Tool, &Tool)| moved(&one.url) == other.url;
    if !pairs().any(|pair| has_path(&pair)) {
        return Err("path");
    }
    // Its secret would go to the first's provider, or with the first's user name.
    let auth_in = |tool: &Tool| {
        let mut auth = tool.http.auth.as_ref().unwrap_or(&settings.auth).clone();
        if let Auth::Oauth2(oauth) = &mut auth {
            let urls = [&mut oauth.token_url, &mut oauth.authorize_url].into_iter();
            urls.filter(|url| origin_of(url) == own_origin).for_each(|url| *url = moved(url));
        }
        auth
    };
    if pairs().any(|(one, another)| auth_in(one) != *auth_of(other, another)) {
        return Err("auth");
    }
    let (firsts, own, mut lacking) = (shared_secrets(needs, first), shared_secrets(needs, other), Vec::new());
    for need in needs.iter().filter(|need| !(need.is_shared && own.contains_key(&need.kind))) {
        match need.value_in(other) {
            value if value == need.value_in(first) => {}
            None if need.is_shared && firsts.contains_key(&need.kind) => lacking.push(need.kind.clone()),
            _ => return Err("secrets"),
        }
    }
    let differing = pairs().filter(|pair| !has_path(pair) || fixed_values(pair.0) != fixed_values(pair.1));
    let differing = listed(differing.map(|(tool, _)| tool.name.as_str()));
    Ok(Fit { environment, differing, lacking })
}

fn fixed_values(tool: &Tool) -> HashMap<(HttpPlace, &str), Option<&str>> {
    tool.http.fixed.iter().map(|fixed| ((fixed.place, fixed.name.as_str()), fixed.value.as_deref())).collect()
}

fn add_environments((first, imported): (&str, &mut Imported), others: &[(&str, Imported)]) {
    let filled = if others.is_empty() { Imported::default() } else { imported.clone() };
    let mut values = variables::keep_names(imported, &Vec::from_iter(others.iter().map(|(_, other)| other)));
    let own = &imported.toolset.variables;
    // What all agree on is the toolset's alone.
    let differs = |name: &&String| values.iter().any(|other| other.get(*name).is_some_and(|it| *it != own[*name]));
    let differing: HashSet<_> = own.keys().filter(differs).collect();
    values.insert(0, own.clone());
    values.iter_mut().for_each(|values| values.retain(|name, _| differing.contains(name)));
    let (needs, mut findings, mut left_out) = (Need::all(&filled), Vec::new(), Vec::new());
    let (mut environments, mut secrets, mut withheld) = (Vec::new(), Vec::new(), HashSet::new());
    let readings = [(first, &filled)].into_iter().chain(others.iter().map(|(name, other)| (*name, other)));
    for ((name, other), variables) in readings.zip(values) {
        match fit((&filled, imported), &needs, (Environment { variables, ..Environment::new(name, "") }, other)) {
            Ok(Fit { environment, differing, lacking }) => {
                environments.push(environment);
                let found = |(kind, value): (_, &str)| (name.to_owned(), ImportedSecret { kind, value: value.into() });
                secrets.extend(shared_secrets(&needs, other).into_iter().map(found));
                withheld.extend(lacking);
                let differs =
                    |tools: String| message!("postman-environment-differs", name = name, tools = tools).warning();
                findings.extend(differing.map(differs));
            }
            Err(reason) if name != first => {
                let why = message!("postman-environment-left-out", name = name, reason = reason, first = first);
                left_out.push(why.warning());
            }
            Err(_) => {}
        }
    }
    imported.findings.extend(left_out);
    if environments.len() < 2 {
        return;
    }
    let names = listed(environments.iter().map(|environment| environment.name.as_str())).unwrap_or_default();
    imported.findings.push(message!("postman-environments", names = names, first = first).note());
    imported.findings.extend(findings);
    imported
        .findings
        .extend((!withheld.is_empty()).then(|| message!("postman-environment-choose", first = first).warning()));
    imported.secrets.retain(|found| !withheld.contains(&found.kind));
    for need in needs.iter().filter(|need| need.is_shared && withheld.contains(&need.kind)) {
        imported.tools[need.tool].secrets.retain(|found| found.kind != need.kind);
    }
    (imported.toolset.environments, imported.environment_secrets) = (environments, secrets);
}

/// A second collection's secrets for the environments that both have.
pub(super) fn join_secrets(imported: &mut Imported, other: &mut Imported) {
    for (name, found) in std::mem::take(&mut other.environment_secrets) {
        let is_common =
            |own: &Environment| own.name == name && other.toolset.environments.iter().any(|it| it.is_like(own));
        let is_free =
            imported.environment_secrets.iter().all(|(own, secret)| *own != name || secret.kind != found.kind);
        if is_free && imported.toolset.environments.iter().any(is_common) {
            imported.environment_secrets.push((name, found));
        }
    }
}

impl ImportPlan {
    /// Each is for the host that the file gives its environment, whatever that is called or points at here.
    pub(super) fn with_environment_secrets(
        mut self,
        (file, secrets): (&Toolset, Vec<(String, ImportedSecret)>),
        set: &HashSet<SecretSlot>,
    ) -> Self {
        for (name, found) in secrets {
            let theirs = file.environments.iter().find(|it| it.name == name);
            let stored = self.toolset.environments.iter();
            let mine = stored.clone().find(|it| it.id == name).or_else(|| stored.clone().find(|it| it.name == name));
            let (Some(theirs), Some(Environment { id, name, .. })) = (theirs, mine) else {
                continue;
            };
            let slot = SecretSlot { owner: SecretOwner::Environment { id: id.clone() }, kind: found.kind.clone() };
            let mut tools = self.tools.iter().map(|planned| &planned.entry.tool);
            let user = tools.find(|tool| tool.http.auth.is_none() && credentials::uses(file, tool, &found.kind));
            let origins = file.secret_origins(&found.kind, user, Some(theirs));
            if set.contains(&slot) {
                let (name, origin, place) = (name.clone(), origins.into_iter().next(), Some(slot));
                self.rivals.push(Rival { found, name, origin, place, tool: None, shares: false, owns_settings: true });
            } else {
                self.replacements.insert(slot, PlannedSecret { found, origins });
            }
        }
        self
    }
}
