//! Whatever an OpenAPI document says of a request is in a tool or in the report. This reads the raw documents by itself.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use tooldesk_core::{
    Finding,
    formats::{Imported, ImportedTool, text},
    model::{Auth, BodyKind, HttpPlace},
    platforms::http::RequestLayout,
};

use crate::corpora::{Corpus, Sample, test_on_each_corpus};

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const CONSTRAINTS: [&str; 14] = [
    "pattern",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "multipleOf",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
    "const",
    "default",
    "format",
];

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn mentions(findings: &[Finding], name: &str) -> bool {
    let listed = findings.iter().flat_map(|finding| finding.message.args.values());
    listed.flat_map(|names| names.split(", ")).any(|listed| listed == name)
}

struct Audit<'a> {
    document: &'a Value,
    imported: &'a Imported,
    checked: usize,
    missing: Vec<String>,
}

impl<'a> Audit<'a> {
    fn expect(&mut self, is_found: bool, what: String) {
        self.checked += 1;
        self.missing.extend((!is_found).then_some(what));
    }

    fn target(&self, reference: &str) -> &'a Value {
        let (file, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let schemas = || members(&self.document["components"]["schemas"]).map(|(_, schema)| schema);
        let found = match fragment {
            "" => schemas().find(|schema| schema["$id"] == file),
            anchor if !anchor.starts_with('/') => schemas().find(|schema| schema["$anchor"] == anchor),
            pointer => [self.document].into_iter().chain(schemas()).find_map(|root| root.pointer(pointer)),
        };
        found.unwrap_or_else(|| panic!("{reference} leads nowhere"))
    }

    fn resolved(&self, value: &'a Value) -> &'a Value {
        value["$ref"].as_str().map_or(value, |reference| self.resolved(self.target(reference)))
    }

    fn whole(&mut self) {
        let (document, imported) = (self.document, self.imported);
        for (path, item) in members(&document["paths"]) {
            let item = self.resolved(item);
            let known = members(item).filter(|(key, _)| METHODS.contains(&key.as_str()));
            for (method, operation) in known.chain(members(&item["additionalOperations"])) {
                let is_it = |tool: &&ImportedTool| {
                    let tool = &tool.entry.tool;
                    let has_id = operation.get("operationId").is_none_or(|id| *id == *tool.name);
                    let has_path = tool.url.split('?').next().unwrap().ends_with(path.split('#').next().unwrap());
                    tool.http.method.eq_ignore_ascii_case(method) && has_path && has_id
                };
                let tool = imported.tools.iter().filter(is_it).min_by_key(|tool| tool.entry.tool.url.len());
                let is_skipped = imported.skipped.iter().any(|skipped| operation["operationId"] == *skipped.name);
                self.expect(tool.is_some() || is_skipped, format!("{method} {path}"));
                tool.into_iter().for_each(|tool| self.operation(tool, item, operation));
            }
        }
        for (name, _) in members(&document["webhooks"]) {
            self.expect(mentions(&imported.findings, name), format!("webhook {name}"));
        }
        for (name, scheme) in
            members(&document["components"]["securitySchemes"]).chain(members(&document["securityDefinitions"]))
        {
            let is_used = imported.tools.iter().any(|tool| {
                let http = &tool.entry.tool.http;
                let is_auth = match http.auth.as_ref().unwrap_or(&imported.toolset.auth) {
                    Auth::Oauth2(_) => scheme["type"] == "oauth2",
                    Auth::Basic { .. } => scheme["type"] == "basic" || scheme["scheme"] == "basic",
                    Auth::Bearer => scheme["scheme"] == "bearer",
                    Auth::ApiKeyHeader { name } | Auth::ApiKeyQuery { name } => scheme["name"] == **name,
                    _ => false,
                };
                is_auth
                    || http.fixed.iter().any(|fixed| scheme["name"] == *fixed.name)
                    || mentions(&tool.findings, name)
            });
            self.expect(is_used || mentions(&imported.findings, name), format!("scheme {name}"));
        }
        let origins = imported.toolset.environments.iter().map(|environment| &environment.origin);
        let starts: Vec<_> = origins.chain([&imported.toolset.base_url]).collect();
        for url in items(&document["servers"]).map(server_url) {
            let is_used = starts.iter().any(|start| url.starts_with(*start));
            self.expect(is_used || mentions(&imported.findings, &url), format!("server {url}"));
        }
    }

    fn operation(&mut self, tool: &ImportedTool, item: &'a Value, operation: &'a Value) {
        let (name, url, http) = (&tool.entry.tool.name, &tool.entry.tool.url, &tool.entry.tool.http);
        let (layout, schema) = (RequestLayout::new(http, url), tool.entry.tool.input_schema.parse().unwrap());
        let arguments = members(&schema["properties"]).map(|(argument, _)| (layout.placement(argument), argument));
        let arguments: Vec<_> = arguments.map(|(it, argument)| (it.place, it.wire_name(argument).to_owned())).collect();
        let auth = http.auth.as_ref().unwrap_or(&self.imported.toolset.auth);
        let set: Vec<_> = http.fixed.iter().map(|it| (it.place, it.name.as_str())).chain(auth.carrier()).collect();

        let mut said = BTreeSet::new();
        let own = |parameter: &&Value| {
            items(&operation["parameters"])
                .any(|it| ["name", "in"].iter().all(|key| self.resolved(it)[key] == parameter[key]))
        };
        let shared = items(&item["parameters"]).map(|it| self.resolved(it)).filter(|it| !own(it));
        let parameters: Vec<_> = shared.chain(items(&operation["parameters"]).map(|it| self.resolved(it))).collect();
        for parameter in parameters {
            let (key, location) = (parameter["name"].as_str().unwrap(), parameter["in"].as_str().unwrap());
            let is_here = |place: HttpPlace, name: &str| match location {
                "body" => matches!(place, HttpPlace::Body | HttpPlace::WholeBody),
                "formData" => place == HttpPlace::Body && name == key,
                "querystring" => place == HttpPlace::Query || name == key,
                _ => json!(place) == location && name.eq_ignore_ascii_case(key),
            };
            let is_argument = arguments.iter().any(|(place, name)| is_here(*place, name));
            let is_found = is_argument || set.iter().any(|(place, name)| is_here(*place, name));
            self.expect(is_found || mentions(&tool.findings, key), format!("{name}: {location} {key}"));
            if parameter["allowReserved"] == true {
                self.expect(mentions(&tool.findings, key), format!("{name}: allowReserved of {key}"));
            }
            let media = members(&parameter["content"]).map(|(_, media)| &self.resolved(media)["schema"]);
            for schema in media.chain([parameter.get("schema").unwrap_or(parameter)]).filter(|_| is_argument) {
                self.constructs(schema, &mut HashSet::new(), &mut said);
            }
        }

        let content = &self.resolved(&operation["requestBody"])["content"];
        let fixed_type = http.fixed.iter().find(|it| it.name == "Content-Type").and_then(|it| it.value.as_deref());
        for (media_type, media) in members(content) {
            let is_sent = match http.body {
                _ if fixed_type.is_some() => fixed_type == Some(media_type),
                BodyKind::None => false,
                BodyKind::Json => media_type.contains("json") || media_type == "*/*",
                BodyKind::Form => media_type == "application/x-www-form-urlencoded",
                BodyKind::Multipart => media_type == "multipart/form-data",
                BodyKind::Text => media_type == "text/plain",
                BodyKind::Binary => media_type == "application/octet-stream" || schema.to_string().contains(media_type),
            };
            self.expect(is_sent || mentions(&tool.findings, media_type), format!("{name}: {media_type}"));
            let is_opaque = tool.findings.iter().any(|it| it.message.code == "openapi-body-opaque");
            for key in ["schema", "itemSchema"].into_iter().filter(|_| is_sent && !is_opaque) {
                self.constructs(&self.resolved(media)[key], &mut HashSet::new(), &mut said);
            }
        }
        let mut kept = BTreeSet::new();
        everything_in(&schema, &mut kept);
        kept.extend(arguments.iter().map(|(_, name)| ("properties".to_owned(), json!(name).to_string())));
        for (keyword, value) in said {
            let is_kept = kept.contains(&(keyword.clone(), value.clone()));
            self.expect(is_kept || mentions(&tool.findings, &keyword), format!("{name}: {keyword} {value}"));
        }

        for (callback, _) in members(&operation["callbacks"]) {
            self.expect(mentions(&tool.findings, callback), format!("{name}: callback {callback}"));
        }
        let servers = [operation, item].into_iter().find(|level| level["servers"].get(0).is_some());
        for server in servers.into_iter().flat_map(|level| items(&level["servers"])).map(server_url) {
            self.expect(url.contains(&server) || mentions(&tool.findings, &server), format!("{name}: server {server}"));
        }
    }

    /// Each constraint, choice and member that a schema reaches, but for what only the server writes.
    fn constructs(&self, schema: &'a Value, seen: &mut HashSet<*const Value>, said: &mut BTreeSet<(String, String)>) {
        if !schema.is_object() || !seen.insert(schema) {
            return;
        }
        for keyword in CONSTRAINTS.into_iter().filter(|keyword| !schema[keyword].is_null()) {
            said.insert((keyword.to_owned(), schema[keyword].to_string()));
        }
        said.extend(items(&schema["enum"]).map(|choice| ("enum".to_owned(), choice.to_string().replace('"', ""))));
        for (name, member) in members(&schema["properties"]) {
            if member["readOnly"] != true && self.resolved(member)["readOnly"] != true {
                said.insert(("properties".to_owned(), json!(name).to_string()));
                self.constructs(member, seen, said);
            }
        }
        let listed = ["allOf", "anyOf", "oneOf", "prefixItems"].into_iter().flat_map(|key| items(&schema[key]));
        let single = ["items", "additionalProperties", "not", "if", "then", "else"].map(|key| &schema[key]);
        for inner in listed.chain(single).chain(schema["$ref"].as_str().map(|to| self.target(to))) {
            self.constructs(inner, seen, said);
        }
    }
}

fn everything_in(value: &Value, kept: &mut BTreeSet<(String, String)>) {
    for (key, member) in members(value) {
        // The older dialect has a bound and a flag for what is now one keyword.
        let keyword = key.replace("exclusiveM", "m");
        match key.as_str() {
            "properties" => kept.extend(members(member).map(|(name, _)| (keyword.clone(), json!(name).to_string()))),
            "enum" => kept.extend(items(member).map(|choice| (keyword.clone(), choice.to_string().replace('"', "")))),
            _ if CONSTRAINTS.contains(&keyword.as_str()) => drop(kept.insert((keyword, member.to_string()))),
            _ => {}
        }
        everything_in(member, kept);
    }
    items(value).for_each(|item| everything_in(item, kept));
}

fn server_url(server: &Value) -> String {
    let fill = |url: String, (name, variable): (&String, &Value)| {
        url.replace(&format!("{{{name}}}"), variable["default"].as_str().unwrap())
    };
    members(&server["variables"]).fold(server["url"].as_str().unwrap().trim_end_matches('/').to_owned(), fill)
}

fn audit(document: &Value, imported: &Imported) -> (usize, Vec<String>) {
    let mut audit = Audit { document, imported, checked: 0, missing: Vec::new() };
    audit.whole();
    (audit.checked, audit.missing)
}

fn nothing_vanishes_unreported(corpus: Corpus) {
    for Sample { file, text, count, .. } in corpus.samples(&["openapi"]) {
        let (checked, missing) = audit(&text::parse(&text).unwrap(), &crate::import(&text));
        println!("{file}: {checked} things");
        assert!(missing.is_empty() && checked > count, "{file}: of {checked}, {missing:#?}");
    }
}

test_on_each_corpus!(nothing_vanishes_unreported);

#[test]
fn the_audit_notices_what_is_taken_away() {
    let text = Corpus::Own.samples(&["openapi"]).into_iter().find(|it| it.file.contains("archive")).unwrap().text;
    let mut imported = crate::import(&text);
    imported.findings.clear();
    imported.tools.retain(|tool| tool.entry.tool.name != "purge_records");
    for tool in &mut imported.tools {
        tool.findings.clear();
        tool.entry.tool.input_schema.0 =
            tool.entry.tool.input_schema.0.replace("1900", "0").replace("\"view\"", "\"v\"");
    }
    let (_, missing) = audit(&text::parse(&text).unwrap(), &imported);
    let expected = [
        "PURGE /records",
        "webhook recordAdded",
        "scheme terminal",
        "list_records: cookie view",
        "list_records: header Content-Length",
        "list_records: minimum 1900",
        "load_records: callback loaded",
        "add_scans: path volume",
        "add_scans: allowReserved of folder",
        "count_records: server https://mirror.archive.test/stats",
    ];
    assert!(expected.iter().all(|one| missing.contains(&(*one).to_owned())), "{missing:#?}");
}
