//! One HTTP Request tool. What the node sets is fixed, and what it leaves to the model is an argument.

use indexmap::IndexSet;
use regex::Captures;
use serde_json::{Map, Value, json};

use super::values::{Gap, Gaps, MARK, NodeParameter};
use crate::{
    Finding, Result,
    credentials::recognise,
    formats::{
        ImportedTool, ToolPart,
        requests::{self, MOST_PARAMETERS, RequestArguments},
        stored_json,
    },
    json::pointer_of,
    message,
    model::{Auth, Bilingual, BodyKind, FixedValue, HttpBinding, HttpPlace, HttpStyle, Language, Placement, Tool},
    platforms::http::{styles::text, template::UrlTemplate},
    schema::rewrite::described,
};

/// Each place, the word in its settings' keys, and the key of its list in the newer node.
const PLACES: [(HttpPlace, &str, &str); 3] = [
    (HttpPlace::Query, "Query", "queryParameters"),
    (HttpPlace::Header, "Headers", "headerParameters"),
    (HttpPlace::Body, "Body", "bodyParameters"),
];

struct Reader<'a> {
    parameters: &'a Value,
    gaps: Gaps<'a>,
    binding: HttpBinding,
    arguments: RequestArguments,
    /// The names of the values that the workflow computes.
    computed: IndexSet<String>,
    findings: Vec<Finding>,
}

pub fn read(node: &Value, has_placeholders: bool, language: Language) -> Result<ImportedTool> {
    let parameters = &node["parameters"];
    let method = parameters["method"].as_str().unwrap_or("GET").trim();
    if method.starts_with('=') {
        return Err(message!("n8n-computed-setting", setting = "method").into());
    }
    let mut reader = Reader {
        parameters,
        gaps: Gaps::new(parameters, has_placeholders),
        binding: HttpBinding { method: method.to_ascii_uppercase(), body: BodyKind::None, ..HttpBinding::default() },
        arguments: RequestArguments::default(),
        computed: IndexSet::new(),
        findings: Vec::new(),
    };
    reader.authentication();
    let url = reader.url()?;
    for (place, word, list_key) in PLACES.into_iter().filter(|(_, word, _)| parameters[format!("send{word}")] == true) {
        reader.place(place, word, list_key)?;
    }
    reader.check_count(0)?;
    let Reader { mut binding, arguments, computed, mut findings, gaps, .. } = reader;
    if let Some(key) = gaps.reworked {
        return Err(message!("n8n-computed-setting", setting = key).into());
    }
    if !computed.is_empty() {
        findings.push(message!("n8n-computed", names = Vec::from_iter(computed).join(", ")).warning());
    }
    let options = parameters["options"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    let of_reply = (parameters["optimizeResponse"] == true).then_some("optimizeResponse");
    let options: Vec<_> =
        options.chain(of_reply).chain((node["retryOnFail"] == true).then_some("retryOnFail")).collect();
    findings.extend((!options.is_empty()).then(|| message!("n8n-options", names = options.join(", ")).note()));

    let name = text(&node["name"]);
    let description = text(parameters.get("toolDescription").unwrap_or(&parameters["description"]));
    let tool = Tool {
        title: Bilingual::only(language, &*name),
        description: Bilingual::only(language, description.trim_start_matches('=')),
        input_schema: stored_json(&arguments.finish(Map::new(), &mut binding, &url))?,
        permission: requests::first_permission(&binding.method),
        enabled: node["disabled"] != true,
        http: binding,
        name: if name.trim().is_empty() { requests::name_for(method, &url) } else { name.into_owned() },
        url,
        ..Tool::default()
    };
    Ok(ImportedTool { findings, ..ImportedTool::new(tool, &[requests::CARRIED, &[ToolPart::Enabled]].concat()) })
}

impl Reader<'_> {
    /// n8n keeps a credential apart from the workflow, with its header's name and its user name.
    fn authentication(&mut self) {
        let kind = match self.parameters["authentication"].as_str() {
            Some("genericCredentialType") => text(&self.parameters["genericAuthType"]),
            Some("predefinedCredentialType") => text(&self.parameters["nodeCredentialType"]),
            _ => return self.binding.auth = Some(Auth::None),
        };
        self.binding.auth = Some(match &*kind {
            "httpBasicAuth" => Auth::Basic { username: String::new() },
            "httpHeaderAuth" => Auth::ApiKeyHeader { name: "Authorization".to_owned() },
            "httpQueryAuth" => Auth::ApiKeyQuery { name: "api_key".to_owned() },
            _ => Auth::Bearer,
        });
        self.findings.push(message!("n8n-credential", kind = kind).warning());
    }

    fn url(&mut self) -> Result<String> {
        let marked = self.gaps.setting("url");
        let UrlTemplate { origin, path, query } = UrlTemplate::new(&marked);
        // An expression at the start stands for a base URL.
        let base = MARK.find(path).filter(|found| origin.is_empty() && found.start() == 0).map_or("", |it| it.as_str());
        let (mut origin, path) = ([origin, base].concat(), &path[base.len()..]);
        if self.gaps.has_model(&origin) {
            return Err(message!("n8n-host-by-model").into());
        }
        if marked.trim().is_empty() || marked.trim() == base {
            return Err(message!("n8n-computed-setting", setting = "url").into());
        }
        if MARK.is_match(&origin) {
            self.findings.push(message!("n8n-host-unknown").warning().in_field("base_url"));
            origin.clear();
        }
        self.check_count(query.split('&').count())?;
        let mut url = origin + &self.template(path);
        let mut joint = "?";
        for member in query.split('&').filter(|member| !member.is_empty()) {
            match url::form_urlencoded::parse(member.as_bytes()).next() {
                Some((name, value)) if self.gaps.alone(&value).is_some() || self.gaps.has_workflow(&value) => {
                    self.member(HttpPlace::Query, &name, &Value::from(value))?;
                }
                _ => url.extend([std::mem::replace(&mut joint, "&"), &self.template(member)]),
            }
        }
        Ok(url)
    }

    fn template(&mut self, marked: &str) -> String {
        let name = |found: &Captures| {
            let made_up = format!("value{}", &found[1]);
            let name = match self.gaps.get(found).clone() {
                Gap::Model(NodeParameter { name, schema, .. }) => {
                    let name = if name.is_empty() { made_up } else { name.replace(['/', '?', '#', '{', '}'], "_") };
                    if !self.arguments.has(&name) {
                        self.arguments.add(&name, HttpPlace::Path.into(), schema, true);
                    }
                    name
                }
                Gap::Workflow => {
                    self.compute(HttpPlace::Path, &made_up);
                    made_up
                }
            };
            format!("{{{name}}}")
        };
        MARK.replace_all(marked, name).into_owned()
    }

    fn check_count(&self, members: usize) -> Result<()> {
        if members > MOST_PARAMETERS || self.gaps.are_too_many() {
            Err(requests::too_many_parameters())
        } else {
            Ok(())
        }
    }

    fn place(&mut self, place: HttpPlace, word: &str, list_key: &str) -> Result<()> {
        let parameters = self.parameters;
        if place == HttpPlace::Body {
            self.binding.body = match parameters["contentType"].as_str() {
                None | Some("json") => BodyKind::Json,
                Some("form-urlencoded") => BodyKind::Form,
                Some("multipart-form-data") => BodyKind::Multipart,
                Some("raw") => {
                    let media_type = parameters["rawContentType"].as_str().unwrap_or("text/plain").to_owned();
                    self.binding.fixed.push(FixedValue::new(HttpPlace::Header, "Content-Type", Some(media_type)));
                    BodyKind::Text
                }
                Some(_) => {
                    self.arguments.add("body", HttpPlace::WholeBody.into(), requests::file_schema(""), true);
                    self.binding.body = BodyKind::Binary;
                    return Ok(());
                }
            };
        }
        let setting = format!("json{word}");
        let members = match parameters[format!("specify{word}")].as_str() {
            way if place == HttpPlace::Body && (way == Some("string") || self.binding.body == BodyKind::Text) => {
                let body = self.gaps.setting("body");
                return self.member(HttpPlace::WholeBody, "body", &body.into());
            }
            Some("model") if place == HttpPlace::Body => {
                self.arguments.add("body", HttpPlace::WholeBody.into(), json!({"type": "object"}), true);
                return Ok(());
            }
            Some("model") => return Err(message!("n8n-computed-setting", setting = format!("specify{word}")).into()),
            Some("json") => {
                match requests::outside_strings(&self.gaps.setting(&setting), &MARK, |it| format!("\"{}\"", &it[0]))
                    .parse::<Value>()
                {
                    Ok(Value::Object(members)) => members.into_iter().collect(),
                    // n8n parses the text that the model gives.
                    Ok(Value::String(mark))
                        if place == HttpPlace::Body
                            && let Some(body) = self.gaps.alone(&mark).filter(|it| it.schema["type"] == "string") =>
                    {
                        let mut schema = body.schema.clone();
                        schema["type"] = "object".into();
                        self.arguments.add("body", HttpPlace::WholeBody.into(), schema, true);
                        return Ok(());
                    }
                    Ok(whole) if place == HttpPlace::Body && !self.gaps.has_workflow(&text(&whole)) => {
                        return self.member(HttpPlace::WholeBody, "body", &whole);
                    }
                    _ => return Err(message!("n8n-computed-setting", setting = setting).into()),
                }
            }
            _ => {
                let lists = [&parameters[list_key]["parameters"], &parameters[format!("parameters{word}")]["values"]];
                let [newer, older] = lists.map(|list| list.as_array().into_iter().flatten());
                let rows = newer.map(|row| (row, "fieldValue")).chain(older.map(|row| (row, "modelRequired")));
                rows.filter_map(|(row, provider)| self.row(row, provider)).collect::<Vec<_>>()
            }
        };
        self.check_count(members.len())?;
        members.iter().try_for_each(|(name, value)| self.member(place, name, value))
    }

    /// Its name and marked value. `provider` says who sets it, unless the row does.
    fn row(&mut self, row: &Value, provider: &str) -> Option<(String, Value)> {
        let name = Some(self.gaps.marked(&row["name"])).filter(|name| !name.is_empty())?;
        if row["parameterType"] == "formBinaryData" {
            let placement = Placement { style: Some(HttpStyle::File), ..HttpPlace::Body.into() };
            self.arguments.add(&name, placement, requests::file_schema(""), true);
            return None;
        }
        let value = match row["valueProvider"].as_str().unwrap_or(provider) {
            "fieldValue" if row["value"].is_number() || row["value"].is_boolean() => row["value"].clone(),
            "fieldValue" => self.gaps.marked(&row["value"]).into(),
            provider => {
                let parameter =
                    NodeParameter { is_required: provider == "modelRequired", ..self.gaps.placeholder(&name) };
                self.gaps.mark(Gap::Model(parameter)).into()
            }
        };
        Some((name, value))
    }

    fn member(&mut self, place: HttpPlace, name: &str, value: &Value) -> Result<()> {
        if MARK.is_match(name) {
            return Err(message!("n8n-computed-setting", setting = self.gaps.shown(name)).into());
        }
        let marked = text(value);
        match value {
            Value::Object(_) | Value::Array(_)
                if place == HttpPlace::Body
                    && MARK.is_match(&marked)
                    && (value.is_object() || !self.gaps.has_workflow(&marked)) =>
            {
                if let Some(left) = self.left_to_model(&[name], value) {
                    let schema = self.schema(name, &left);
                    self.arguments.add(name, place.into(), schema, true);
                }
            }
            _ if self.gaps.has_workflow(&marked) => self.compute(place, name),
            _ if self.gaps.has_model(&marked) => {
                let (schema, alone) = (self.schema(name, value), self.gaps.alone(&marked));
                let own = alone.map(|it| it.name.as_str()).filter(|own| !own.is_empty() && *own != name);
                let placement = Placement {
                    name: own.filter(|_| place != HttpPlace::WholeBody).map(|_| name.to_owned()),
                    ..place.into()
                };
                self.arguments.add(own.unwrap_or(name), placement, schema, alone.is_none_or(|it| it.is_required));
            }
            _ => {
                let json = place == HttpPlace::Body && self.binding.body == BodyKind::Json && !value.is_string();
                self.binding.fixed.push(FixedValue { json, ..FixedValue::new(place, name, Some(marked.into_owned())) });
            }
        }
        Ok(())
    }

    /// The workflow may set one member, such as a tenant or a password, beside those of the model.
    fn left_to_model(&mut self, path: &[&str], value: &Value) -> Option<Value> {
        let is_computed = self.gaps.has_workflow(&text(value));
        match value {
            Value::Object(members) => {
                let inner =
                    |(key, it): (&String, _)| Some((key.clone(), self.left_to_model(&[path, &[key]].concat(), it)?));
                let left: Map<_, _> = members.iter().filter_map(inner).collect();
                return (members.is_empty() || !left.is_empty()).then(|| left.into());
            }
            Value::Array(items) if !is_computed => {
                let inner = |(index, item): (usize, &Value)| match item {
                    Value::Object(_) => {
                        self.left_to_model(&[path, &[&index.to_string()]].concat(), item).unwrap_or_else(|| json!({}))
                    }
                    _ => item.clone(),
                };
                return Some(items.iter().enumerate().map(inner).collect());
            }
            _ if is_computed => self.compute(HttpPlace::Body, &pointer_of(path)),
            Value::String(own)
                if !MARK.is_match(own) && recognise(HttpPlace::Body, path[path.len() - 1], own).is_some() =>
            {
                self.binding.fixed.push(FixedValue::new(HttpPlace::Body, pointer_of(path), Some(own.clone())));
            }
            _ => return Some(value.clone()),
        }
        None
    }

    /// The model never saw such a value, so the user sets it.
    fn compute(&mut self, place: HttpPlace, name: &str) {
        self.binding.fixed.push(FixedValue::new(place, name, None));
        self.computed.insert(name.to_owned());
    }

    fn schema(&mut self, name: &str, value: &Value) -> Value {
        match value {
            _ if !MARK.is_match(&text(value)) => json!({"const": value}),
            Value::Object(members) => {
                let properties: Map<_, _> =
                    members.iter().map(|(key, it)| (key.clone(), self.schema(key, it))).collect();
                json!({"type": "object", "properties": properties, "required": Vec::from_iter(members.keys())})
            }
            Value::Array(items) => {
                let mut each: Vec<_> = items.iter().map(|item| self.schema(name, item)).collect();
                each.dedup();
                json!({"type": "array", "items": if each.len() == 1 { each.remove(0) } else { json!({"anyOf": each}) }})
            }
            _ if let Some(parameter) = self.gaps.alone(&text(value)) => parameter.schema.clone(),
            _ => {
                self.findings.push(message!("http-import-variable-in-text", name = name).warning());
                let form = format!("format: {}", self.gaps.shown(&text(value)));
                json!({"type": "string", "description": described("", &[form])})
            }
        }
    }
}
