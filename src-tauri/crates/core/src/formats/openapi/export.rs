//! A toolset as an OpenAPI 3.1 document, or as 3.2 where a tool needs that.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{
    CONSEQUENTIAL, METHODS, OWN, REPLY,
    components::{Components, Needs},
    export_operation, members, security,
};
use crate::{
    Finding, Result,
    formats::{WrittenDocument, function::put_text},
    message,
    model::{BodyKind, Bundle, HttpBinding, Permission, Tool, Toolset},
    platforms::{
        ToolField,
        http::{RequestLayout, template::UrlTemplate},
    },
    schema::Refs,
    wire::address,
};

struct Writer<'a> {
    toolset: &'a Toolset,
    /// The oldest that can describe the tools so far.
    version: &'static str,
    base_url: String,
    paths: IndexMap<String, Map<String, Value>>,
    schemas: BTreeMap<String, Value>,
    /// Each security scheme's name and body, by the body's text.
    schemes: IndexMap<String, (String, Value)>,
    findings: Vec<Finding>,
}

pub fn write(bundle: &Bundle) -> Result<WrittenDocument> {
    let toolset = &bundle.toolset;
    let (paths, schemas, schemes, findings) = Default::default();
    let mut writer =
        Writer { toolset, version: "3.1.0", base_url: base_url(bundle), paths, schemas, schemes, findings };
    if bundle.tools.iter().any(|entry| toolset.wraps_arguments(&entry.tool)) {
        writer.findings.push(message!("openapi-envelope", platform = toolset.platform.profile().label).warning());
    }
    for tool in bundle.tools.iter().map(|entry| &entry.tool) {
        if let Err(error) = writer.add(tool) {
            writer.findings.push(Finding::from(error).for_tool(&tool.name));
        }
    }
    writer.name_schemes();

    let mut document = json!({"openapi": writer.version, "info": {"title": toolset.name, "version": "1.0.0"}, OWN: 1});
    if !writer.base_url.is_empty() {
        let environments = toolset.environments.iter().filter_map(|environment| {
            let own = Some(without_query(&environment.base_url)).filter(|url| !url.is_empty());
            let url = own.unwrap_or_else(|| writer.base_url.clone());
            let url = if environment.origin.is_empty() { url } else { address::with_origin(&url, &environment.origin) };
            (url != writer.base_url || !environment.origin.is_empty())
                .then(|| json!({"url": url, "description": environment.name}))
        });
        document["servers"] = [json!({"url": writer.base_url})].into_iter().chain(environments).collect();
    }
    document["paths"] = writer.paths.into_iter().map(|(path, operations)| (path, path_item(operations))).collect();
    // ChatGPT refuses `components` without `schemas`.
    document["components"] = Value::from_iter([("schemas", Value::from_iter(writer.schemas))]);
    if !writer.schemes.is_empty() {
        document["components"]["securitySchemes"] = writer.schemes.into_values().collect();
    }
    Ok(WrittenDocument { document, findings: writer.findings })
}

fn path_item(operations: Map<String, Value>) -> Value {
    let mut item = json!({});
    for (method, operation) in operations {
        match METHODS.contains(&method.as_str()) || method == "query" {
            true => item[method] = operation,
            false => item["additionalOperations"][method.to_ascii_uppercase()] = operation,
        }
    }
    item
}

/// As much of the tool's binding as its platform sends.
fn sent_binding(toolset: &Toolset, tool: &Tool) -> HttpBinding {
    let (profile, mut binding) = (toolset.platform.profile(), HttpBinding::default());
    if profile.has(ToolField::HttpBinding) {
        return tool.http.clone();
    }
    if profile.has(ToolField::Method) {
        binding.method.clone_from(&tool.http.method);
    }
    if let Some(webhook) = toolset.webhook() {
        binding.body = if webhook.has_body(tool) { BodyKind::Json } else { BodyKind::None };
        binding.fixed.extend(tool.http.fixed.iter().filter(|_| profile.has(ToolField::FixedValues)).cloned());
    }
    binding
}

/// The toolset's own, or else the origin that all its tools share.
fn base_url(Bundle { toolset, tools, .. }: &Bundle) -> String {
    if !toolset.base_url.trim().is_empty() {
        return without_query(&toolset.base_url);
    }
    let mut origins = tools.iter().map(|entry| UrlTemplate::new(&entry.tool.url).origin);
    origins.next().filter(|first| origins.all(|origin| origin == *first)).unwrap_or_default().to_owned()
}

/// A server has no query, so each operation lists that as fixed parameters.
fn without_query(url: &str) -> String {
    let UrlTemplate { origin, path, .. } = UrlTemplate::new(url);
    format!("{origin}{}", path.trim_end_matches('/'))
}

impl Writer<'_> {
    fn add(&mut self, tool: &Tool) -> Result<()> {
        let toolset = self.toolset;
        let binding = &sent_binding(toolset, tool);
        let method = binding.verb().to_ascii_lowercase();
        binding.unsendable().map_or(Ok(()), Err)?;
        let mut url = toolset.rules().endpoint(toolset, tool).into_owned();
        if url.trim().is_empty() {
            url = format!("{}/{}", self.base_url, tool.name);
            self.findings.push(message!("openapi-no-url", path = url).warning().in_field("url").for_tool(&tool.name));
        }
        let layout = RequestLayout::new(binding, &url);
        if !METHODS.contains(&method.as_str()) || export_operation::whole_query(&layout).is_some() {
            self.version = "3.2.0";
            self.findings.push(message!("openapi-needs-3-2").warning().for_tool(&tool.name));
        }

        let mut operation = Map::new();
        let (title, description) = (tool.title.preferring(toolset.model_language()), toolset.model_description(tool));
        put_text(&mut operation, "operationId", &tool.name);
        put_text(&mut operation, "summary", title);
        put_text(
            &mut operation,
            "description",
            if description == title || description.trim().is_empty() { "" } else { description },
        );

        let address = format!("{}{}", layout.template.origin, layout.template.path);
        let under_base = address.strip_prefix(&self.base_url).filter(|path| path.is_empty() || path.starts_with('/'));
        let mut path = format!("/{}", under_base.unwrap_or(layout.template.path).trim_start_matches('/'));
        if under_base.is_none() {
            operation.insert("servers".to_owned(), json!([{"url": layout.template.origin}]));
        }
        let input = export_operation::with_files(&layout, tool.input_schema.parse_object()?.into());
        let input = self.with_components(tool, input, "")?;
        operation.extend(export_operation::request(&layout, input));

        let mut reply = json!({"description": "The result"});
        if let Some(output) = &tool.output_schema {
            let schema = self.with_components(tool, output.parse_object()?.into(), "output.")?;
            reply["content"] = json!({"application/json": {"schema": schema}});
        }
        operation.insert("responses".to_owned(), json!({"200": reply}));
        let auth = toolset.rules().auth(toolset, Some(tool));
        if let Some((name, scheme)) = security::scheme_of(&auth, toolset.rules().recipe(toolset).as_ref()) {
            operation.insert("security".to_owned(), scheme.to_string().into());
            self.schemes.entry(scheme.to_string()).or_insert((name.to_owned(), scheme));
        }
        if tool.reply.keep.is_some() {
            operation.insert(REPLY.to_owned(), json!(tool.reply));
        }
        // Other methods ask first without being told.
        if method == "get" && tool.permission != Permission::AlwaysAllow {
            operation.insert(CONSEQUENTIAL.to_owned(), true.into());
        }
        // OpenAPI has one operation for a path and a method. A fragment tells more apart, and is never sent.
        if self.paths.get(&path).is_some_and(|item| item.contains_key(&method)) {
            path = format!("{path}#{}", tool.name);
            self.findings.push(message!("openapi-path-shared", path = path).note().for_tool(&tool.name));
        }
        self.paths.entry(path).or_default().insert(method, operation.into());
        Ok(())
    }

    /// Moves a schema's definitions to the components. Where a name means something else there, they get the tool's.
    fn with_components(&mut self, tool: &Tool, schema: Value, role: &str) -> Result<Value> {
        let refs = Refs::new(&schema);
        let convert = |name_prefix: String| -> Result<_> {
            let (mut components, mut needs) = (Components::for_export(&refs, name_prefix), Needs::default());
            let converted = components.convert(&schema, &mut needs)?;
            Ok((converted, components.gather(&mut needs)?, needs.dropped))
        };
        let (mut converted, mut definitions, dropped) = convert(String::new())?;
        if definitions.iter().any(|(name, ours)| self.schemas.get(name).is_some_and(|theirs| theirs != ours)) {
            (converted, definitions, _) = convert(format!("{}.{role}", tool.name))?;
        }
        if !dropped.is_empty() {
            let lost = message!("openapi-keywords-dropped", keywords = Vec::from_iter(dropped).join(", "));
            self.findings.push(lost.warning().for_tool(&tool.name));
        }
        self.schemas.extend(definitions);
        Ok(converted)
    }

    /// Names go by the schemes' sorted text, so that the order of the tools changes none.
    fn name_schemes(&mut self) {
        self.schemes.sort_keys();
        let mut counts = BTreeMap::new();
        for (name, _) in self.schemes.values_mut() {
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 {
                *name = format!("{name}{count}");
            }
        }
        for security in
            self.paths.values_mut().flat_map(Map::values_mut).filter_map(|operation| operation.get_mut("security"))
        {
            if let Some((name, scheme)) = security.as_str().and_then(|text| self.schemes.get(text)) {
                let scopes = members(&scheme["flows"]).flat_map(|(_, flow)| members(&flow["scopes"]));
                *security = json!([{ name: Vec::from_iter(scopes.map(|(scope, _)| scope)) }]);
            }
        }
    }
}
