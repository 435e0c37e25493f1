//! One concrete request as a tool. Its values become arguments and a saved case; its authentication gives a secret.

mod multipart;
mod open;
mod payload;
mod template;

use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use super::{
    CARRIED, ExampleBody, MOST_PARAMETERS, RequestArguments, Variables, authorization, body,
    dynamic::{Dynamic, Open},
    first_permission, name_for, too_many_parameters,
    variables::VARIABLE,
};
use crate::{
    Finding, Result,
    credentials::{is_credential_name, is_placeholder},
    excerpt::excerpt,
    formats::{ImportedSecret, ImportedTool, stored_json},
    message,
    model::{
        Auth, Bilingual, BodyKind, Case, FixedValue, HttpBinding, HttpPlace, Language, Placement, SecretKind, Tool,
        ToolEntry,
    },
    platforms::http::is_client_header,
    schema::rewrite::described,
    wire::address::origin_of,
};

/// A header, a query parameter or a form's field.
#[derive(Clone, Default)]
pub struct NamedValue {
    pub name: String,
    pub value: String,
    pub description: String,
    /// Listed, but not sent.
    pub disabled: bool,
    /// In a multipart body, it is a file. Its `value` is not used.
    pub is_file: bool,
    /// Of its part in a multipart body.
    pub content_type: Option<String>,
}

impl NamedValue {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), ..Self::default() }
    }

    pub fn all_in(query: &str) -> Vec<Self> {
        url::form_urlencoded::parse(query.as_bytes()).map(|(name, value)| Self::new(name, value)).collect()
    }
}

/// Whether a member of a query or a form is sent again as it was, once it has been read as a name and a text.
fn is_plain_pair(member: &str) -> bool {
    member.find('=').is_some_and(|at| at > 0) && percent_decode_str(member).decode_utf8().is_ok()
}

fn is_other_host(host: &str, url: &str) -> bool {
    let scheme = url.split_once("://").map(|(scheme, _)| scheme);
    scheme.is_some_and(|scheme| origin_of(&format!("{scheme}://{host}")) != origin_of(url))
}

pub struct ExampleRequest {
    /// Empty where the request has none.
    pub title: String,
    pub description: String,
    pub method: String,
    pub url: String,
    /// What is known of the URL's `:name` segments and of query parameters, which may be missing from it.
    pub path: Vec<NamedValue>,
    pub query: Vec<NamedValue>,
    pub headers: Vec<NamedValue>,
    pub body: ExampleBody,
    /// With its credential.
    pub auth: Option<(Auth, String)>,
    pub findings: Vec<Finding>,
}

struct Learner<'a> {
    variables: &'a Variables,
    binding: HttpBinding,
    arguments: RequestArguments,
    values: Map<String, Value>,
    /// The arguments that the file gives no value.
    open: Vec<(String, Open)>,
    secrets: Vec<ImportedSecret>,
    findings: Vec<Finding>,
}

impl ExampleRequest {
    pub fn new(method: &str, url: &str) -> Self {
        Self {
            title: String::new(),
            description: String::new(),
            method: method.to_owned(),
            url: url.to_owned(),
            path: Vec::new(),
            query: Vec::new(),
            headers: Vec::new(),
            body: ExampleBody::None,
            auth: None,
            findings: Vec::new(),
        }
    }

    pub fn into_tool(self, variables: &Variables, language: Language) -> Result<ImportedTool> {
        if self.headers.len() + self.path.len() > MOST_PARAMETERS {
            return Err(too_many_parameters());
        }
        let mut learner = Learner {
            variables,
            binding: HttpBinding { method: self.method.clone(), body: BodyKind::None, ..HttpBinding::default() },
            arguments: RequestArguments::default(),
            values: Map::new(),
            open: Vec::new(),
            secrets: Vec::new(),
            findings: self.findings,
        };
        if let Some((auth, credential)) = self.auth {
            learner.authenticate(auth, &credential);
        }
        let (mut url, query) = learner.url(&self.url, &self.path);
        let media_type = learner.headers(&self.headers, &url);
        learner.query(query, self.query);
        learner.body(self.body, media_type)?;
        learner.report_open(&mut url);

        let Learner { mut binding, arguments, values, secrets, findings, .. } = learner;
        binding.auth.get_or_insert(Auth::None);
        let schema = arguments.finish(Map::new(), &mut binding, &url);
        let title = self.title.trim();
        let description = if self.description.trim().is_empty() { title } else { &self.description };
        let tool = Tool {
            name: if title.is_empty() { name_for(&self.method, &url) } else { title.to_string() },
            title: Bilingual::only(language, title),
            description: Bilingual::only(language, description),
            input_schema: stored_json(&schema)?,
            permission: first_permission(&self.method),
            http: binding,
            url,
            ..Tool::default()
        };
        let case = Case {
            uid: "example".to_owned(),
            name: "example".to_owned(),
            arguments: stored_json(&Value::Object(values.clone()))?,
            ..Case::default()
        };
        let cases = if values.is_empty() { Vec::new() } else { vec![case] };
        let unfilled = variables.take_unfilled(&self.url, &self.headers);
        Ok(ImportedTool {
            secrets,
            findings,
            unfilled,
            ..ImportedTool::new(ToolEntry { cases, ..tool.into() }, CARRIED)
        })
    }
}

impl Learner<'_> {
    fn authenticate(&mut self, auth: Auth, credential: &str) {
        let value = self.variables.fill(credential).text;
        if auth != Auth::None && !is_placeholder(&value) {
            let kind = if let Auth::Oauth2(oauth) = &auth { oauth.secret_kind() } else { SecretKind::Credential };
            self.secrets.push(ImportedSecret { kind, value: value.into() });
        }
        self.binding.auth = Some(auth);
    }

    fn has_auth(&self) -> bool {
        self.binding.auth.as_ref().is_some_and(|auth| *auth != Auth::None)
    }

    fn is_carrier(&self, place: HttpPlace, name: &str) -> bool {
        let carrier = self.binding.auth.as_ref().and_then(Auth::carrier);
        carrier.is_some_and(|(there, own)| FixedValue::new(there, own, None).is_at(place, name))
    }

    fn fix(&mut self, place: HttpPlace, name: &str, value: impl Into<String>) {
        self.binding.fixed.push(FixedValue::new(place, name, Some(value.into())));
    }

    /// Returns the content type, which is the body's business.
    fn headers(&mut self, headers: &[NamedValue], url: &str) -> Option<String> {
        let (mut media_type, mut browsers_own, mut cached) = (None, Vec::new(), Vec::new());
        let is_read = matches!(self.binding.method.as_str(), "GET" | "HEAD");
        for header in headers.iter().filter(|header| !header.disabled && !header.name.trim().is_empty()) {
            let (name, filled) = (header.name.trim(), self.variables.fill(&header.value));
            let lower = name.to_ascii_lowercase();
            let is_secret =
                filled.is_secret || is_credential_name(HttpPlace::Header, name) || filled.text.starts_with("Bearer ");
            match lower.as_str() {
                "content-type" => media_type = Some(filled.text),
                "host" if is_other_host(&filled.text, url) => {
                    self.findings.push(message!("http-import-host-header").warning());
                }
                _ if is_client_header(name) || lower == "accept-encoding" => {}
                _ if lower.starts_with("sec-") => browsers_own.push(name),
                // A browser's cache adds these, and with them every reply would be an empty 304.
                "if-none-match" | "if-modified-since" if is_read && filled.is_known() => cached.push(name),
                "authorization" if !self.has_auth() => {
                    let (auth, credential) = authorization::read(&filled.text);
                    self.authenticate(auth, &credential);
                }
                _ if self.is_carrier(HttpPlace::Header, name) => {}
                _ if filled.is_known() || is_secret => {
                    // Filled one by one, the cookies that secret variables went into are marked.
                    let cookies =
                        header.value.split(';').filter(|_| lower == "cookie").filter_map(|it| it.split_once('='));
                    cookies.for_each(|(_, value)| drop(self.variables.fill(value.trim())));
                    self.fix(HttpPlace::Header, name, filled.text);
                }
                _ => self.argument(HttpPlace::Header, header, filled.text.into()),
            }
        }
        if !browsers_own.is_empty() {
            let names = excerpt(&browsers_own.join(", "), 400);
            self.findings.push(message!("http-import-browser-headers", names = names).note());
        }
        if !cached.is_empty() {
            self.findings.push(message!("http-import-cache-headers", names = cached.join(", ")).warning());
        }
        media_type
    }

    fn query(&mut self, in_url: Option<Vec<NamedValue>>, listed: Vec<NamedValue>) {
        let descriptions: IndexMap<_, _> =
            listed.iter().map(|field| (field.name.clone(), field.description.clone())).collect();
        let is_all_listed = in_url.is_none();
        let mut fields = in_url.unwrap_or_default();
        fields.extend(listed.into_iter().filter(|field| is_all_listed || field.disabled));
        for field in &mut fields {
            field.description = descriptions.get(&field.name).cloned().unwrap_or_default();
        }
        self.fields(HttpPlace::Query, fields);
    }

    /// A name that is sent several times is a list.
    fn fields(&mut self, place: HttpPlace, fields: Vec<NamedValue>) {
        let mut by_name: IndexMap<String, Vec<NamedValue>> = IndexMap::new();
        for field in fields.into_iter().filter(|field| !field.name.is_empty()) {
            by_name.entry(self.variables.fill(&field.name).text).or_default().push(field);
        }
        for (name, mut same) in by_name {
            same.sort_by_key(|field| field.disabled);
            if same.iter().any(|field| field.is_file) {
                self.files(&name, &same);
                continue;
            }
            let sent: Vec<_> = same.iter().filter(|field| !field.disabled).map(|field| field.value.as_str()).collect();
            let value = if sent.len() > 1 { sent.into() } else { same[0].value.as_str().into() };
            self.member(place, &NamedValue { name, ..same.swap_remove(0) }, value);
        }
    }

    /// A query parameter or a member of the body. A key in the query is no argument, even if the file lacks its value.
    fn member(&mut self, place: HttpPlace, field: &NamedValue, value: Value) {
        let name = &field.name;
        let filled = value.as_str().map(|text| self.variables.fill(text));
        let secret = filled.filter(|filled| filled.is_secret || is_credential_name(place, name));
        match secret {
            Some(_) if field.disabled => {}
            _ if self.is_carrier(place, name) => {}
            Some(secret) if place == HttpPlace::Query && is_placeholder(&secret.text) => {
                self.fix(place, name, secret.text)
            }
            _ if place == HttpPlace::Query || field.disabled => self.argument(place, field, value),
            _ => self.less_open_credentials(&[name], value).into_iter().for_each(|it| self.argument(place, field, it)),
        }
    }

    fn argument(&mut self, place: HttpPlace, field: &NamedValue, value: Value) {
        let form = value.as_str().filter(|_| !field.disabled).and_then(|text| self.form_of(&field.name, text));
        let value = self.filled(value);
        let open = if field.disabled { Open::default() } else { Open::of(&value) };
        let mut schema = body::schema_of(&value);
        let form = form.or_else(|| schema["description"].as_str().map(str::to_owned));
        let description = described(&field.description, form.as_slice());
        if !description.is_empty() {
            schema["description"] = description.into();
        }
        let example = if field.disabled { None } else { open::example(&field.name, value) };
        // A model would copy a dynamic variable's sample.
        if let Some(example) = example.as_ref().filter(|example| !example.is_null() && !open.is_any()) {
            schema["examples"] = json!([example]);
        }
        let placement = Placement { content_type: field.content_type.clone(), ..place.into() };
        // A query's variables are often filters that Postman's users leave empty.
        let is_needed = open.dynamic || open.unknown && place != HttpPlace::Query;
        let is_required = is_needed || matches!(place, HttpPlace::Path | HttpPlace::WholeBody);
        let name = self.arguments.add(&field.name, placement, schema, is_required);
        self.open.push((name.clone(), Open { unknown: open.unknown && place != HttpPlace::Path, ..open }));
        self.values.extend(example.map(|example| (name, example)));
    }

    /// An argument is a whole value, so the model is told of any text that stands around an open variable.
    fn form_of(&mut self, name: &str, text: &str) -> Option<String> {
        let filled = self.variables.fill(text);
        let has_more = VARIABLE.find(&filled.text)?.len() < filled.text.trim().len();
        if !has_more || is_credential_name(HttpPlace::Body, name) {
            return None;
        }
        let form = Dynamic::replace(if filled.is_secret { text } else { &filled.text }, |dynamic| {
            format!("<{}>", dynamic.meaning)
        });
        self.findings
            .extend(VARIABLE.is_match(&form).then(|| message!("http-import-variable-in-text", name = name).warning()));
        Some(format!("format: {form}"))
    }
}
