//! The calls of one operation, which differ in their ids and values.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{entry::HarEntry, noise::Noise};
use crate::{
    Result,
    credentials::{is_among, is_credential_name, recognise, words},
    formats::{
        ImportedTool,
        requests::{
            ExampleBody, ExampleRequest, MOST_PARAMETERS, NamedValue, Variables, name_for, schema_of,
            too_many_parameters,
        },
        stored_json,
    },
    json,
    model::{BodyKind, FixedValue, HttpPlace, Language, free_id},
    platforms::http::template::UrlTemplate,
    wire::address::decoded,
};

/// Deeper in a path, a segment is left as it is.
const MOST_IDS: usize = 16;

pub struct HarOperation {
    /// The latest call that succeeded, whose credentials are the freshest, or else the latest.
    example: ExampleRequest,
    has_succeeded: bool,
    /// GraphQL's `operationName`.
    graphql_name: Option<String>,
    /// What any of its calls had: the query's names, and the body's members with their schemas.
    query: IndexSet<String>,
    members: IndexMap<String, Value>,
}

impl HarOperation {
    pub fn new(HarEntry { request, response, .. }: HarEntry, noise: &mut Noise) -> Self {
        let (mut headers, query) = (noise.headers(&request), &*request.query());
        let stated = request.header("content-type").map(str::to_owned);
        let data = request.post_data.unwrap_or_default();
        let media_type = stated.unwrap_or_else(|| {
            headers.extend((!data.mime_type.is_empty()).then(|| NamedValue::new("Content-Type", &data.mime_type)));
            data.mime_type.clone()
        });
        let body = data.into_body(&media_type, request.body_size > 0.0);
        let UrlTemplate { origin, path, .. } = UrlTemplate::new(&request.url);
        let (path, ids) = with_ids(path);
        let url = [origin, &path, if query.is_empty() { "" } else { "?" }, query].concat();
        let mut operation = Self {
            query: NamedValue::all_in(query).into_iter().filter(|it| !it.value.is_empty()).map(|it| it.name).collect(),
            example: ExampleRequest { path: ids, headers, body, ..ExampleRequest::new(&request.method, &url) },
            has_succeeded: (200.0..400.0).contains(&response.status),
            graphql_name: None,
            members: IndexMap::new(),
        };
        operation.read_body(&media_type);
        operation
    }

    /// GraphQL and JSON-RPC have many operations at one URL.
    fn read_body(&mut self, media_type: &str) {
        let text_members =
            |fields: &[NamedValue]| fields.iter().map(|it| (it.name.clone(), json!({"type": "string"}))).collect();
        let members = match &self.example.body {
            ExampleBody::Raw(raw) if let Ok(Value::Object(members)) = json::JsonText(raw.clone()).parse() => members,
            ExampleBody::Raw(raw) if media_type.contains("urlencoded") => {
                return self.members = text_members(&NamedValue::all_in(raw));
            }
            ExampleBody::Form(fields) => return self.members = text_members(fields),
            _ => return,
        };
        let text = |key: &str| members.get(key).and_then(Value::as_str);
        let is_graphql = |query: &&str| {
            let is_own = |key: &String| is_among("query variables operationName", key);
            query.trim_end().ends_with('}') && !query.starts_with("{\"") && members.keys().all(is_own)
        };
        if let Some(query) = text("query").filter(is_graphql) {
            let mut named = query.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
            let first_name = named.find(|word| !is_among("query mutation", word));
            text("operationName").or(first_name).unwrap_or_default().clone_into(&mut self.example.title);
            self.graphql_name = text("operationName").map(str::to_owned);
            let variables = members.get("variables").map(Value::to_string).unwrap_or_default();
            self.example.body = ExampleBody::GraphQl { query: query.to_owned(), variables };
            return;
        }
        let title = text("operationName").or(text("method").filter(|_| members.contains_key("jsonrpc")));
        title.unwrap_or_default().clone_into(&mut self.example.title);
        self.members = members.iter().map(|(name, value)| (name.clone(), schema_of(value))).collect();
    }

    /// A bare key, as in `?acl`, often names another operation. A number there only defeats a cache.
    pub fn key(&self) -> [String; 5] {
        let ExampleRequest { method, url, title, body, .. } = &self.example;
        let UrlTemplate { origin, path, query } = UrlTemplate::new(url);
        let bare = query.split('&').filter(|it| !it.contains('=') && it.contains(char::is_alphabetic)).collect();
        let graphql = if let ExampleBody::GraphQl { query, .. } = body { query.as_str() } else { "" };
        [method.clone(), [origin, path].concat(), bare, title.clone(), graphql.to_owned()]
    }

    /// Its URL may hold a credential, so one that is skipped is not called by that.
    pub fn name(&self) -> String {
        let is_word = |segment: &&str| segment.len() < 16 && segment.chars().all(char::is_alphabetic);
        let words: Vec<_> = UrlTemplate::new(&self.example.url).path.split('/').filter(is_word).collect();
        name_for(&self.example.method, &words.join("/"))
    }

    pub fn has_credentials(&self) -> bool {
        self.example.headers.iter().any(|header| is_credential_name(HttpPlace::Header, &header.name))
            || self.query.iter().any(|name| is_credential_name(HttpPlace::Query, name))
    }

    pub fn join(&mut self, later: Self) {
        self.query.extend(later.query);
        self.members.extend(later.members);
        if later.has_succeeded || !self.has_succeeded {
            (self.example, self.has_succeeded) = (later.example, later.has_succeeded);
        }
    }

    /// What only other calls had becomes arguments with no example.
    pub fn into_tool(mut self, variables: &Variables, language: Language) -> Result<ImportedTool> {
        if self.query.len() > MOST_PARAMETERS {
            return Err(too_many_parameters());
        }
        let own: HashSet<_> =
            NamedValue::all_in(UrlTemplate::new(&self.example.url).query).into_iter().map(|it| it.name).collect();
        let others = self.query.into_iter().filter(|name| !own.contains(name));
        self.example.query = others.map(|name| NamedValue { disabled: true, ..NamedValue::new(name, "") }).collect();
        let mut imported = self.example.into_tool(variables, language)?;
        let tool = &mut imported.entry.tool;
        tool.http
            .fixed
            .extend(self.graphql_name.map(|name| FixedValue::new(HttpPlace::Body, "operationName", Some(name))));
        let is_whole = tool.http.arguments.values().any(|placement| placement.place == HttpPlace::WholeBody);
        if matches!(tool.http.body, BodyKind::Json | BodyKind::Form) && tool.http.expects_body() && !is_whole {
            let mut schema = tool.input_schema.parse()?;
            let is_new =
                |name: &String| schema["properties"].get(name).is_none() && !is_credential_name(HttpPlace::Body, name);
            let others: Vec<_> = self.members.into_iter().filter(|(name, _)| is_new(name)).collect();
            others.into_iter().for_each(|(name, member)| schema["properties"][name] = member);
            tool.input_schema = stored_json(&schema)?;
        }
        Ok(imported)
    }
}

/// The path with `:order_id` for the `42` of `/orders/42`, and those values.
fn with_ids(path: &str) -> (String, Vec<NamedValue>) {
    let segments: Vec<_> = path.split('/').collect();
    // The search for credentials knows one by the segment before it, so both stay as they are.
    let is_credential = |at: usize| {
        segments.get(at).is_some_and(|it| recognise(HttpPlace::Path, segments[at - 1], &decoded(it)).is_some())
    };
    let mut ids: Vec<NamedValue> = Vec::new();
    let written = segments.iter().enumerate().map(|(at, segment)| {
        let before = if at == 0 { "" } else { segments[at - 1] };
        // A number at the start, or after `api`, is a version.
        let is_version = segment.len() <= 2 && ["", "api", "rest"].contains(&before);
        if at == 0
            || ids.len() == MOST_IDS
            || !is_id(segment)
            || is_version
            || is_credential(at)
            || is_credential(at + 1)
        {
            return (*segment).to_owned();
        }
        let kind = if before.contains(|letter: char| letter.is_ascii_digit()) {
            String::new()
        } else {
            words(before).join("_")
        };
        let kind = kind
            .strip_suffix("ies")
            .map_or_else(|| kind.strip_suffix('s').unwrap_or(&kind).to_owned(), |stem| format!("{stem}y"));
        let name = free_id(format!("{kind}_id").trim_start_matches('_'), |name| ids.iter().any(|id| id.name == name));
        format!(":{}", ids.push_mut(NamedValue::new(name, *segment)).name)
    });
    (written.collect::<Vec<_>>().join("/"), ids)
}

/// A number, a UUID, a hash, or a code such as `A-1042` or `cus_9s6XKzkNRiz8i3`.
fn is_id(segment: &str) -> bool {
    let digits = segment.bytes().filter(u8::is_ascii_digit).count();
    let is_plain = segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let is_date = segment.len() == 10 && digits == 8 && segment.starts_with("20");
    let is_version =
        segment.starts_with('v') && segment[1..].starts_with(|it: char| it.is_ascii_digit()) && segment.len() < 12;
    let is_word = is_among("sha256 sha512 base64 x509 oauth2 i18n l10n", segment);
    is_plain && !is_date && !is_version && !is_word && (digits >= 3 || digits > 0 && digits == segment.len())
}
