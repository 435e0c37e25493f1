//! The variables of a Postman collection or a `.http` file, as the toolset's. A file is read with its values filled in,
//! and swept. A name is then put back wherever expanding it gives the very same text, so no credential comes back with it.

use indexmap::IndexMap;
use regex::Captures;
use serde_json::Value;

use crate::{
    formats::{
        Imported, ImportedTool,
        requests::{Unfilled, VARIABLE, name_of},
        stored_json,
    },
    json::JsonText,
    model::{Auth, FixedValue, HttpPlace, Tool, Toolset},
    platforms::http::template::{UrlTemplate, has_scheme},
    variables::{Scope, is_name, lone_name, references, typed},
};

pub(super) type Values = IndexMap<String, JsonText>;

/// The file as it reads with one environment.
struct Reading<'a> {
    imported: &'a Imported,
    /// It has only the variables.
    all: Toolset,
    /// Those that have been seen to give a text which is left after the sweep.
    shown: Values,
}

struct Naming<'a> {
    /// Each variable's name here, by the file's.
    names: IndexMap<String, String>,
    /// The first is the one that becomes the toolset.
    readings: Vec<Reading<'a>>,
    /// Of each name that is a whole value in an example, whether that is other JSON than a text. The first use decides.
    is_json: IndexMap<String, bool>,
}

/// Returns the values that each of the `others`, which are readings with other environments, has for those names.
pub(super) fn keep_names(imported: &mut Imported, others: &[&Imported]) -> Vec<Values> {
    if imported.tools.iter().all(|tool| tool.unfilled.values.is_empty()) {
        return vec![Values::new(); others.len()];
    }
    let filled = imported.clone();
    let mut naming = Naming::new([&filled].into_iter().chain(others.iter().copied()));
    for (index, ImportedTool { entry, unfilled, .. }) in imported.tools.iter_mut().enumerate() {
        let (tool, unfilled) = (&mut entry.tool, std::mem::take(unfilled));
        if unfilled.values.is_empty() {
            continue;
        }
        naming.url(&mut tool.url, &unfilled.url, |it| Some(&tool_of(it, index)?.url));
        for fixed in &mut tool.http.fixed {
            naming.header(fixed, &unfilled, index);
        }
        match &mut tool.http.auth {
            Some(own) => naming.auth(own, &unfilled, |it| tool_of(it, index)?.http.auth.as_ref()),
            None => naming.auth(&mut imported.toolset.auth, &unfilled, |it| Some(&it.toolset.auth)),
        }
        entry.cases.iter_mut().take(1).for_each(|example| naming.example(&mut example.arguments, &unfilled, index));
    }
    let with_type = |(name, text): (String, JsonText)| match (naming.is_json.get(&name), text.parse()) {
        (Some(true), Ok(Value::String(text))) => (name, JsonText::compact(&typed(&text, None))),
        _ => (name, text),
    };
    let mut values = naming.readings.into_iter().map(|it| Values::from_iter(it.shown.into_iter().map(with_type)));
    imported.toolset.variables = values.next().unwrap_or_default();
    values.collect()
}

fn tool_of(imported: &Imported, index: usize) -> Option<&Tool> {
    Some(&imported.tools.get(index)?.entry.tool)
}

/// `base.url` is `base_url`.
fn valid_name(name: &str) -> String {
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    if is_name(&name) { name } else { format!("_{name}") }
}

impl<'a> Naming<'a> {
    fn new(all: impl Iterator<Item = &'a Imported>) -> Self {
        let (mut names, mut readings) = (IndexMap::new(), Vec::new());
        let mut owners = IndexMap::<String, &String>::new();
        for imported in all {
            let mut variables = Values::new();
            for (name, value) in imported.tools.iter().flat_map(|tool| &tool.unfilled.values) {
                let valid = valid_name(name);
                if *owners.entry(valid.clone()).or_insert(name) == name {
                    names.insert(name.clone(), valid.clone());
                    // Where a folder gives it another value, that one stays filled in.
                    variables.entry(valid).or_insert_with(|| JsonText::compact(&value.as_str().into()));
                }
            }
            let all = Toolset { variables, platform: imported.toolset.platform, ..Toolset::default() };
            readings.push(Reading { imported, all, shown: Values::new() });
        }
        Self { names, readings, is_json: IndexMap::new() }
    }

    /// The text with our names, if it has variables and each can be one of ours.
    fn template(&self, written: &str) -> Option<String> {
        let mut is_whole = VARIABLE.is_match(written);
        let named = VARIABLE.replace_all(written, |found: &Captures| {
            let name = self.names.get(name_of(found));
            is_whole &= name.is_some();
            format!("{{{{{}}}}}", name.map_or("", String::as_str))
        });
        is_whole.then(|| named.into_owned())
    }

    /// Takes the template if it `fits` the first reading, and then the values of each reading that it fits.
    fn takes(&mut self, template: &str, fits: impl Fn(Scope, &'a Imported) -> bool) -> bool {
        for (index, Reading { imported, all, shown }) in self.readings.iter_mut().enumerate() {
            if fits(Scope::new(all, None), imported) {
                let values = references(template).filter_map(|it| all.variables.get_key_value(it.name));
                shown.extend(values.map(|(name, value)| (name.clone(), value.clone())));
            } else if index == 0 {
                return false;
            }
        }
        true
    }

    /// From its start on, each part of the path as it is `written`, or else as it is.
    fn url(&mut self, url: &mut String, written: &str, own: impl Fn(&'a Imported) -> Option<&'a String>) {
        let written = written.split(['?', '#']).next().unwrap_or_default();
        let start = if has_scheme(written) { UrlTemplate::new(written).origin } else { "" };
        let (start, path) =
            written.split_at(written[start.len()..].find('/').map_or(written.len(), |at| start.len() + at));
        let first = Scope::new(&self.readings[0].all, None);
        let rest_after = |template: &str| {
            let expanded = first.url_template(template);
            let rest = url.strip_prefix(expanded.trim_end_matches('/'))?;
            (rest.is_empty() || rest.starts_with(['/', '?'])).then_some(rest)
        };
        let named = self.template(start).into_iter().flat_map(|start| [format!("http://{start}"), start]);
        let as_written = named.filter(|it| it.matches("://").count() < 2).find(|it| rest_after(it).is_some());
        let mut template = as_written.unwrap_or_else(|| UrlTemplate::new(url).origin.to_owned());
        for segment in path.split('/').skip(1) {
            let Some(rest) = rest_after(&template).and_then(|rest| rest.strip_prefix('/')) else { break };
            let named = self.template(segment);
            // A value with slashes is several segments.
            let count = named.as_ref().map_or(1, |it| first.text(it).value.split('/').count());
            let as_it_is = Vec::from_iter(rest.split('?').take(1).flat_map(|it| it.split('/')).take(count)).join("/");
            let as_written = named.map(|segment| format!("{template}/{segment}"));
            match as_written.filter(|it| rest_after(it).is_some()) {
                Some(longer) => template = longer,
                None if as_it_is.is_empty() => break,
                None => template = format!("{template}/{as_it_is}"),
            }
        }
        let Some(template) = rest_after(&template).map(|rest| format!("{template}{rest}")) else { return };
        let fits = |scope: Scope, it: &'a Imported| own(it) == Some(&scope.url_template(&template));
        if references(&template).next().is_some() && self.takes(&template, fits) {
            *url = template;
        }
    }

    fn header(&mut self, fixed: &mut FixedValue, unfilled: &Unfilled, index: usize) {
        let written = unfilled.headers.get(&fixed.name).filter(|_| fixed.place == HttpPlace::Header);
        let Some(template) = written.and_then(|written| self.template(written)) else { return };
        let mut named = Tool::default();
        named.http.fixed.push(FixedValue { value: Some(template.clone()), ..fixed.clone() });
        let fits = |scope: Scope, it: &Imported| {
            let expanded = &scope.tool(&named).value.http.fixed[0];
            tool_of(it, index).is_some_and(|tool| tool.http.fixed.contains(expanded))
        };
        if self.takes(&template, fits) {
            fixed.value = Some(template);
        }
    }

    fn auth(&mut self, auth: &mut Auth, unfilled: &Unfilled, own: impl Fn(&'a Imported) -> Option<&'a Auth>) {
        let Auth::Oauth2(oauth) = auth else { return };
        let own = |it| if let Some(Auth::Oauth2(oauth)) = own(it) { Some(oauth) } else { None };
        for written in &unfilled.texts {
            let expanded = self.template(written).map(|it| Scope::new(&self.readings[0].all, None).url_template(&it));
            if expanded.as_ref() == Some(&oauth.token_url) {
                self.url(&mut oauth.token_url, written, |it| Some(&own(it)?.token_url));
            } else if expanded.as_ref() == Some(&oauth.authorize_url) {
                self.url(&mut oauth.authorize_url, written, |it| Some(&own(it)?.authorize_url));
            }
        }
    }

    /// An example is its values, so it has a name only where environments differ in it.
    fn example(&mut self, arguments: &mut JsonText, unfilled: &Unfilled, index: usize) {
        let of = |it: &Reading| it.imported.tools.get(index)?.entry.cases.first()?.arguments.parse().ok();
        let examples: Vec<_> = self.readings.iter().map(|it| of(it).unwrap_or_default()).collect();
        if examples.iter().all(|example| *example == examples[0]) {
            return;
        }
        let lone = unfilled.values.keys().filter_map(|name| Some(format!("{{{{{}}}}}", self.names.get(name)?)));
        let templates: Vec<_> = unfilled.texts.iter().filter_map(|text| self.template(text)).chain(lone).collect();
        let named = self.value(&Vec::from_iter(&examples), &templates);
        stored_json(&named).into_iter().for_each(|named| *arguments = named);
    }

    /// `all` has one place's value in each reading.
    fn value(&mut self, all: &[&Value], templates: &[String]) -> Value {
        let mut within =
            |member: &dyn Fn(&Value) -> &Value| self.value(&Vec::from_iter(all.iter().map(|it| member(it))), templates);
        match all[0] {
            same if all.iter().all(|other| *other == same) => same.clone(),
            Value::Object(members) => members.keys().map(|key| (key.clone(), within(&|it| &it[key]))).collect(),
            Value::Array(items) => (0..items.len()).map(|index| within(&|it| &it[index])).collect(),
            first => {
                let is_json = !first.is_string();
                let gives = |template: &&String| {
                    let has_type = |name: &str| self.is_json.get(name).is_none_or(|known| *known == is_json);
                    let value_in = |it: &Reading| typed(&Scope::new(&it.all, None).text(template).value, Some(first));
                    lone_name(template).map_or(!is_json, has_type)
                        && self.readings.iter().zip(all).all(|(it, value)| **value == value_in(it))
                };
                let found = templates.iter().find(gives);
                self.is_json.extend(found.and_then(|it| lone_name(it)).map(|name| (name.to_owned(), is_json)));
                found.filter(|it| self.takes(it, |_, _| true)).map_or_else(|| first.clone(), |it| it.as_str().into())
            }
        }
    }
}
