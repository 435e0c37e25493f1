//! Converts the schemas that references point at, each once, and gathers those that one tool needs.

use std::{
    collections::{HashMap, HashSet},
    ptr,
};

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{
    dialect::{self, SchemaConverter},
    flatten::parts,
    follow,
    joining::forwarded,
    list, resolve,
    unions::{self, SHARED_OBJECT, Subtypes, UNIONS},
};
use crate::{
    Result,
    json::count_values,
    limits, message,
    schema::{
        self, Refs,
        rewrite::{self, Keywords},
        weight,
    },
};

/// A plain type with no more than this to say is written in place of its reference.
const LONGEST_INLINED: usize = 600;

pub struct Components<'a> {
    refs: &'a Refs<'a>,
    /// What the rewritten references start with.
    home: &'static str,
    name_prefix: String,
    /// The document is another program's, so its schemas are cut down to what a request needs.
    pub is_foreign: bool,
    /// Before OpenAPI 3.1, what stands beside a reference has no effect.
    ignores_siblings: bool,
    pub subtypes: Subtypes,
    dialect: SchemaConverter,
    all: Vec<Component<'a>>,
    known: HashMap<(*const Value, Variant), usize>,
    inlined: HashMap<*const Value, bool>,
    names: HashSet<String>,
    pub copied_bytes: usize,
    pub copied_values: usize,
}

struct Component<'a> {
    name: String,
    source: &'a Value,
    /// The first that led to it.
    reference: String,
    variant: Variant,
    converted: Option<Result<Converted>>,
}

/// What a reference means by a schema, which depends on where the reference stands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Variant {
    without_union: bool,
    /// It takes members that other schemas describe.
    opened: bool,
    or_subtypes: bool,
}

struct Converted {
    schema: Value,
    needs: Needs,
    bytes: usize,
    values: usize,
}

/// What some converted schemas rely on.
#[derive(Default)]
pub struct Needs {
    components: IndexSet<usize>,
    /// The keywords that could not be kept.
    pub dropped: IndexSet<String>,
    /// A reference to another file, in whose place any value is taken.
    pub outside: Option<String>,
    /// A component refers to another for the same value, so only the validator can tell whether that ends.
    pub has_chain: bool,
    inlined_bytes: usize,
}

impl<'a> Components<'a> {
    pub fn for_import(refs: &'a Refs<'a>, document: &'a Value, ignores_siblings: bool) -> Self {
        let (is_foreign, subtypes) = (document.get(super::OWN).is_none(), Subtypes::new(refs, document));
        Self { home: "#/$defs/", is_foreign, ignores_siblings, subtypes, ..Self::for_export(refs, String::new()) }
    }

    pub fn for_export(refs: &'a Refs<'a>, name_prefix: String) -> Self {
        Self {
            refs,
            home: "#/components/schemas/",
            name_prefix,
            is_foreign: false,
            ignores_siblings: false,
            subtypes: Subtypes::default(),
            dialect: SchemaConverter::default(),
            all: Vec::new(),
            known: HashMap::new(),
            inlined: HashMap::new(),
            names: HashSet::new(),
            copied_bytes: 0,
            copied_values: 0,
        }
    }

    /// A copy in JSON Schema 2020-12, whose references point at the new home of the components.
    pub fn convert(&mut self, source: &Value, needs: &mut Needs) -> Result<Value> {
        self.convert_all(source, copy_of(source), needs)
    }

    fn variant_of(&self, Component { source, reference, variant, .. }: &Component) -> Value {
        let mut schema = copy_of(source);
        if variant.or_subtypes && !self.subtypes.are_unlisted(source) {
            let branches = self.subtypes.of(source).iter().cloned().chain([json!({ "$ref": reference })]);
            schema = json!({"anyOf": Value::from_iter(branches), "discriminator": source["discriminator"]});
        }
        if let Some(keywords) = schema.as_object_mut() {
            keywords.retain(|keyword, _| !variant.without_union || !UNIONS.contains(&keyword.as_str()));
            keywords.extend(variant.opened.then(|| (SHARED_OBJECT.to_owned(), true.into())));
            if variant.or_subtypes && self.subtypes.are_unlisted(source) {
                keywords.insert("additionalProperties".to_owned(), true.into());
            }
        }
        schema
    }

    /// `schema` is a copy of `source`, or of parts of it.
    pub fn convert_all(&mut self, source: &Value, mut schema: Value, needs: &mut Needs) -> Result<Value> {
        self.copied_bytes += weight(&schema);
        self.copied_values += count_values(&schema);
        let mut outcome = Ok(());
        schema::walk_mut(&mut schema, |place, keywords| {
            if outcome.is_ok() {
                outcome = self.convert_one(source, place, keywords, needs);
            }
        });
        outcome.map(|()| schema)
    }

    fn convert_one(
        &mut self,
        owner: &Value,
        place: &schema::SchemaPlace,
        keywords: &mut Keywords,
        needs: &mut Needs,
    ) -> Result<()> {
        let mut opened = false;
        if self.is_foreign {
            if self.ignores_siblings && keywords.get("$ref").is_some_and(Value::is_string) {
                needs.dropped.extend(dialect::drop_siblings(keywords));
            }
            if let Some(reference) = keywords.get("$ref").and_then(Value::as_str).filter(|to| !to.starts_with('#')) {
                needs.outside = Some(reference.to_owned());
                keywords.shift_remove("$ref");
            }
            self.inline_plain_type(keywords, needs)?;
            self.drop_read_only(keywords);
            opened = unions::open_shared_object(self.refs, keywords);
            unions::loosen_union(self.refs, keywords);
            needs.dropped.extend(dialect::tidy(keywords));
        }
        needs.dropped.extend(self.dialect.convert(keywords));
        let Some(Value::String(reference)) = keywords.get_mut("$ref") else { return Ok(()) };
        let target = self.target(reference)?;
        if let Some(cycle) = follow(self.refs, target).err().filter(|error| error.code() == "openapi-ref-cycle") {
            return Err(cycle);
        }

        // A subtype that extends the union which lists it would apply itself for ever. It means the union's other keywords.
        let is_owner = |branch: &Value| follow(self.refs, branch).is_ok_and(|branch| ptr::eq(branch, owner));
        let extends = place.keyword == "allOf" && place.pointer.matches('/').count() == 2;
        let without_union = extends && UNIONS.iter().any(|union| list(&target[union]).iter().any(is_owner));
        let is_member =
            ["/properties/", "/items", "/additionalProperties"].iter().any(|it| place.pointer.starts_with(it));
        let has_subtypes = !self.subtypes.of(target).is_empty() || self.subtypes.are_unlisted(target);
        let or_subtypes = self.is_foreign && is_member && has_subtypes;
        let index = self.index_of(reference, target, Variant { without_union, opened, or_subtypes });
        *reference = format!("{}{}", self.home, self.all[index].name);
        needs.components.insert(index);
        needs.has_chain |= !is_member;
        Ok(())
    }

    fn target(&self, reference: &str) -> Result<&'a Value> {
        let target = resolve(self.refs, reference)?;
        forwarded(target).map_or(Ok(target), |reference| resolve(self.refs, reference))
    }

    fn inline_plain_type(&mut self, keywords: &mut Keywords, needs: &mut Needs) -> Result<()> {
        let Some(Value::String(reference)) = keywords.get("$ref") else { return Ok(()) };
        let target = self.target(reference)?;
        let is_plain = *self.inlined.entry(ptr::from_ref(target)).or_insert_with(|| {
            let is_scalar = matches!(target["type"].as_str(), Some("string" | "integer" | "number" | "boolean"));
            is_scalar && !rewrite::has_references(target) && target.to_string().len() <= LONGEST_INLINED
        });
        if let Some(plain) = target.as_object().filter(|_| is_plain && needs.inlined_bytes < limits::JSON_BYTES) {
            needs.inlined_bytes += LONGEST_INLINED;
            keywords.shift_remove("$ref");
            *keywords = plain.clone().into_iter().chain(std::mem::take(keywords)).collect();
        }
        Ok(())
    }

    /// The server sets these, so a request leaves them out. One part of an `allOf` may require what another describes.
    fn drop_read_only(&self, keywords: &mut Keywords) {
        let is_read_only = |property: &Value| {
            let marked = |part: &Value| part["readOnly"] == true;
            marked(property) || parts(self.refs, vec![property]).is_some_and(|all| all.into_iter().any(marked))
        };
        let mut dropped = HashSet::new();
        if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
            properties.retain(|name, property| !is_read_only(property) || !dropped.insert(name.clone()));
        }
        let listed = keywords.get("allOf").map(list).unwrap_or_default();
        let target = keywords.get("$ref").and_then(Value::as_str).and_then(|reference| self.refs.resolve(reference));
        let inherited = parts(self.refs, listed.iter().chain(target).collect()).unwrap_or_default();
        let lists = keywords.get("required").into_iter().chain(listed.iter().map(|part| &part["required"]));
        for name in lists.flat_map(list).filter_map(Value::as_str) {
            if inherited.iter().filter_map(|part| part["properties"].get(name)).any(is_read_only) {
                dropped.insert(name.to_owned());
            }
        }
        stop_requiring(keywords, &dropped);
    }

    fn index_of(&mut self, reference: &str, source: &'a Value, variant: Variant) -> usize {
        *self.known.entry((ptr::from_ref(source), variant)).or_insert_with(|| {
            let last = reference.rsplit(['/', '#']).next().filter(|last| !last.is_empty()).unwrap_or("Root");
            let last = deunicode::deunicode(&percent_encoding::percent_decode_str(last).decode_utf8_lossy());
            let spelled = last.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"._-".contains(letter), "_");
            let suffix = match variant {
                Variant { or_subtypes: true, .. } => "OrSubtype",
                Variant { without_union: false, opened: false, .. } => "",
                _ => "Base",
            };
            let mut name = format!("{}{spelled}{suffix}", self.name_prefix);
            while name.is_empty() || !self.names.insert(name.clone()) {
                name = format!("{name}_{}", self.all.len());
            }
            self.all.push(Component { name, source, reference: reference.to_owned(), variant, converted: None });
            self.all.len() - 1
        })
    }

    fn converted(&mut self, index: usize) -> Result<(&str, &Converted)> {
        let converted = self.all[index].converted.take().unwrap_or_else(|| {
            let mut needs = Needs::default();
            let schema = self.convert_all(self.all[index].source, self.variant_of(&self.all[index]), &mut needs)?;
            Ok(Converted { bytes: weight(&schema), values: count_values(&schema), schema, needs })
        });
        let component = &mut self.all[index];
        Ok((&component.name, component.converted.insert(converted).as_ref().map_err(Clone::clone)?))
    }

    /// Every component that `needs` reaches, by name. What those rely on is added to it.
    pub fn gather(&mut self, needs: &mut Needs) -> Result<Map<String, Value>> {
        let (mut gathered, mut bytes) = (Map::new(), 0);
        while let Some(&index) = needs.components.get_index(gathered.len()) {
            let (name, converted) = self.converted(index)?;
            bytes += converted.bytes;
            if bytes > limits::JSON_BYTES {
                return Err(message!("json-too-large", limit = limits::JSON_BYTES / limits::MIB).into());
            }
            gathered.insert(name.to_owned(), converted.schema.clone());
            needs.components.extend(&converted.needs.components);
            needs.dropped.extend(converted.needs.dropped.iter().cloned());
            needs.has_chain |= converted.needs.has_chain;
            needs.outside = needs.outside.take().or_else(|| converted.needs.outside.clone());
            let values = converted.values;
            self.copied_bytes += converted.bytes;
            self.copied_values += values;
        }
        Ok(gathered)
    }
}

fn stop_requiring(keywords: &mut Keywords, names: &HashSet<String>) {
    if let Some(Value::Array(required)) = keywords.get_mut("required") {
        required.retain(|name| name.as_str().is_none_or(|name| !names.contains(name)));
    }
    for keyword in ["allOf", "oneOf", "anyOf"].into_iter().filter(|_| !names.is_empty()) {
        let parts = keywords.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten();
        parts.filter_map(Value::as_object_mut).for_each(|part| stop_requiring(part, names));
    }
}

fn copy_of(source: &Value) -> Value {
    if source.is_object() || source.is_boolean() { source.clone() } else { json!({}) }
}
