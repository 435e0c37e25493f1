//! One operation as a tool.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Api, CONSEQUENTIAL, FIXED, REPLY,
    components::{Components, Needs},
    follow,
    inputs::Reader,
    list, location_of, members, names_in_brief,
    paths::ListedOperation,
    swagger,
};
use crate::{
    Result,
    formats::{ImportedTool, ToolPart, function::wrong_type, requests, stored_json},
    json::JsonText,
    message,
    model::{Auth, Bilingual, BodyKind, HttpBinding, HttpPlace, Permission, ReplyFields, Tool},
    platforms::http::styles::text,
    schema::{Validator, weight},
};

const MOST_TAGS: usize = 32;

struct Operation<'o, 'a> {
    api: &'o Api<'a>,
    listed: &'o ListedOperation<'a>,
    /// As OpenAPI 3 has it.
    own: &'o Value,
}

pub fn read<'a>(api: &Api<'a>, listed: &ListedOperation<'a>, components: &mut Components<'a>) -> Result<ImportedTool> {
    if !listed.own.is_object() {
        return Err(wrong_type(&format!("{} {}", listed.method, listed.path), "object", listed.own));
    }
    if !api.is_swagger {
        return Operation { api, listed, own: listed.own }.read(components, listed.parameters()?);
    }
    let (own, finding) = swagger::operation(api.refs, api.document, listed)?;
    components.copied_bytes += weight(&own);
    let mut tool = Operation { api, listed, own: &own }.read(components, list(&own["parameters"]).iter())?;
    tool.findings.extend(finding);
    Ok(tool)
}

impl<'o, 'a> Operation<'o, 'a> {
    fn read(
        &self,
        components: &mut Components<'a>,
        parameters: impl Iterator<Item = &'o Value>,
    ) -> Result<ImportedTool> {
        let Self { api: Api { refs, language, .. }, listed, own } = *self;
        let mut binding = HttpBinding { method: listed.method.clone(), body: BodyKind::None, ..HttpBinding::default() };
        let mut findings = self.api.security.apply(own, &mut binding);
        let servers = [&own["servers"], listed.shared("servers")].into_iter().map(list).find(|all| !all.is_empty());
        let path = listed.path.split('#').next().unwrap_or_default().trim_start_matches('/');
        let mut url = format!("{}/{path}", self.api.server.prefix(servers.unwrap_or_default(), &mut findings));

        let (needs, arguments, secrets) = Default::default();
        let mut reader = Reader { refs, components, needs, binding, arguments, secrets, findings };
        let parameters = parameters.map(|parameter| follow(refs, parameter)).collect::<Result<Vec<_>>>()?;
        let (queries, parameters): (Vec<_>, _) =
            parameters.into_iter().partition(|it| location_of(it) == "querystring");
        let body = follow(refs, &own["requestBody"])?;
        reader.parameters(placed(parameters)?, &url, body)?;
        url.extend(queries.last().map(|query| reader.query_string(query)).transpose()?);
        let root = reader.body(body)?;

        let Reader { components, mut needs, mut binding, arguments, secrets, mut findings, .. } = reader;
        binding.auth.get_or_insert(Auth::None);
        let input_schema = self_contained(arguments.finish(root, &mut binding, &url), components, &mut needs)?;
        if !needs.dropped.is_empty() {
            let keywords = Vec::from_iter(needs.dropped).join(", ");
            findings.push(message!("openapi-keywords-dropped", keywords = keywords).warning().in_field("input_schema"));
        }
        findings.extend(needs.outside.map(|to| message!("openapi-schema-outside", reference = to).warning()));
        findings.extend(binding.unsendable().map(|reason| reason.warning()));
        findings.extend((self.own["deprecated"] == true).then(|| message!("openapi-deprecated").note()));
        let callbacks = names_in_brief(members(&own["callbacks"]).map(|(name, _)| name));
        findings.extend(callbacks.map(|names| message!("openapi-callbacks", names = names).note()));

        let words = |key: &str| {
            let words = own.get(key).unwrap_or(listed.shared(key));
            if words.is_object() { String::new() } else { text(words).into_owned() }
        };
        let (summary, description) = (words("summary"), words("description"));
        let asks = self.own[CONSEQUENTIAL] == true || self.own["x-requireConfirmation"] == "ENABLED";
        let tool = Tool {
            description: Bilingual::only(
                *language,
                if description.trim().is_empty() { &summary } else { &description },
            ),
            title: Bilingual::only(*language, summary),
            output_schema: self.output_schema(components)?,
            permission: if asks { Permission::NeedsApproval } else { requests::first_permission(&listed.method) },
            reply: self.reply_fields()?,
            http: binding,
            input_schema,
            url,
            ..Tool::named(listed.name())
        };
        let mut carries = requests::CARRIED.to_vec();
        carries.extend(tool.output_schema.as_ref().map(|_| ToolPart::OutputSchema));
        carries.extend(tool.reply.keep.as_ref().map(|_| ToolPart::Reply));
        Ok(ImportedTool {
            tags: self.tags(),
            scopes: self.api.security.scopes(self.own),
            secrets,
            findings,
            names_arguments: !components.is_foreign,
            ..ImportedTool::new(tool, &carries)
        })
    }

    fn reply_fields(&self) -> Result<ReplyFields> {
        let fields = self.own.get(REPLY).map_or(Ok(ReplyFields::default()), ReplyFields::deserialize);
        fields.map_err(|cause| message!("formats-bad-value", place = REPLY, cause = cause).into())
    }

    /// Its own, and then those that they are under.
    fn tags(&self) -> Vec<String> {
        let mut tags: IndexSet<_> = list(&self.own["tags"]).iter().filter_map(Value::as_str).take(MOST_TAGS).collect();
        for index in 0..MOST_TAGS {
            tags.extend(tags.get_index(index).and_then(|tag| self.api.tag_parents.get(tag)).copied());
        }
        tags.into_iter().map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect()
    }

    /// Replies are described at great length and the model reads them as they come, so only Tooldesk's own are kept.
    fn output_schema(&self, components: &mut Components<'a>) -> Result<Option<JsonText>> {
        let source = &self.own["responses"]["200"]["content"]["application/json"]["schema"];
        if components.is_foreign || !source.is_object() {
            return Ok(None);
        }
        let mut needs = Needs::default();
        self_contained(components.convert(source, &mut needs)?, components, &mut needs).map(Some)
    }
}

/// The operation's own parameter replaces the path's of the same name and place.
fn placed(listed: Vec<&Value>) -> Result<Vec<(HttpPlace, &Value)>> {
    let mut parameters = IndexMap::new();
    for parameter in listed {
        let name = text(&parameter["name"]);
        let place = HttpPlace::deserialize(Value::from(location_of(parameter))).ok();
        let is_valid = |place: &HttpPlace| {
            matches!(place, HttpPlace::Path | HttpPlace::Query | HttpPlace::Header | HttpPlace::Cookie)
        };
        let Some(place) = place.filter(|place| is_valid(place) && !name.is_empty()) else {
            return Err(message!("openapi-parameter-invalid", name = name).into());
        };
        let key = if place == HttpPlace::Header { name.to_ascii_lowercase() } else { name.into_owned() };
        // A tool may send one fixed name several times.
        let repeat = (parameter[FIXED] == true).then_some(parameters.len());
        parameters.insert((place, key, repeat), (place, parameter));
    }
    Ok(parameters.into_values().collect())
}

fn self_contained(mut schema: Value, components: &mut Components, needs: &mut Needs) -> Result<JsonText> {
    // A reference from an argument cannot come back to it. Only those between components can.
    needs.has_chain = false;
    let definitions = components.gather(needs)?;
    if !definitions.is_empty() {
        schema["$defs"] = definitions.into();
    }
    let stored = stored_json(&schema)?;
    if needs.has_chain {
        Validator::new(&schema)?;
    }
    Ok(stored)
}
