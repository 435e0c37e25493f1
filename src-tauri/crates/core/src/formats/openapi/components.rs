//! Converts the schemas that references point at, each once, and gathers those that one tool needs.

use std::{
    collections::{HashMap, HashSet},
    ptr,
};

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{
    dialect::{self, Dialect},
    flatten::parts,
    follow, list, resolve,
};
use crate::{
    Result, limits, message,
    schema::{
        self, Refs,
        rewrite::{self, Keywords},
        weight,
    },
};

/// A plain type with no more than this to say is written in place of its reference.
const LONGEST_INLINED: usize = 600;
const UNIONS: [&str; 2] = ["oneOf", "anyOf"];

pub struct Components<'a> {
    refs: &'a Refs<'a>,
    /// What the rewritten references start with.
    home: &'static str,
    name_prefix: String,
    /// The document is another program's, so its schemas are cut down to what a request needs.
    pub is_foreign: bool,
    dialect: Dialect,
    all: Vec<Component<'a>>,
    /// By the source's address, and whether it is the variant without its union.
    known: HashMap<(*const Value, bool), usize>,
    inlined: HashMap<*const Value, bool>,
    names: HashSet<String>,
    pub copied_bytes: usize,
    pub copied_values: usize,
}

struct Component<'a> {
    name: String,
    source: &'a Value,
    without_union: bool,
    converted: Option<Result<Converted>>,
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
    pub fn for_import(refs: &'a Refs<'a>, is_own: bool) -> Self {
        Self { home: "#/$defs/", is_foreign: !is_own, ..Self::for_export(refs, String::new()) }
    }

    pub fn for_export(refs: &'a Refs<'a>, name_prefix: String) -> Self {
        Self {
            refs,
            home: "#/components/schemas/",
            name_prefix,
            is_foreign: false,
            dialect: Dialect::default(),
            all: Vec::new(),
            known: HashMap::new(),
            inlined: HashMap::new(),
            names: HashSet::new(),
            copied_bytes: 0,
            copied_values: 0,
        }
    }

    /// A copy in JSON Schema 2020-12, whose references point at the new home of the components.
    pub fn convert(&mut self, source: &'a Value, needs: &mut Needs) -> Result<Value> {
        self.convert_copy(source, false, needs)
    }

    fn convert_copy(&mut self, source: &'a Value, without_union: bool, needs: &mut Needs) -> Result<Value> {
        let mut schema = if source.is_object() || source.is_boolean() { source.clone() } else { json!({}) };
        if let Some(keywords) = schema.as_object_mut().filter(|_| without_union) {
            keywords.retain(|keyword, _| !UNIONS.contains(&keyword.as_str()));
        }
        self.convert_all(source, schema, needs)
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
        place: &schema::Place,
        keywords: &mut Keywords,
        needs: &mut Needs,
    ) -> Result<()> {
        if self.is_foreign {
            if let Some(reference) = keywords.get("$ref").and_then(Value::as_str).filter(|to| !to.starts_with('#')) {
                needs.outside = Some(reference.to_owned());
                keywords.shift_remove("$ref");
            }
            self.inline_plain_type(keywords, needs)?;
            self.drop_read_only(keywords);
            dialect::tidy(keywords);
        }
        needs.dropped.extend(self.dialect.convert(keywords));
        let Some(Value::String(reference)) = keywords.get_mut("$ref") else { return Ok(()) };
        let target = resolve(self.refs, reference)?;
        if let Some(cycle) = follow(self.refs, target).err().filter(|error| error.code() == "openapi-ref-cycle") {
            return Err(cycle);
        }

        // A subtype that extends the union which lists it would apply itself for ever. It means the union's other keywords.
        let is_owner = |branch: &Value| follow(self.refs, branch).is_ok_and(|branch| ptr::eq(branch, owner));
        let extends = place.keyword == "allOf" && place.pointer.matches('/').count() == 2;
        let without_union = extends && UNIONS.iter().any(|union| list(&target[union]).iter().any(is_owner));
        let index = self.index_of(reference, target, without_union);
        *reference = format!("{}{}", self.home, self.all[index].name);
        needs.components.insert(index);
        needs.has_chain |=
            !["/properties/", "/items", "/additionalProperties"].iter().any(|step| place.pointer.starts_with(step));
        Ok(())
    }

    fn inline_plain_type(&mut self, keywords: &mut Keywords, needs: &mut Needs) -> Result<()> {
        let Some(Value::String(reference)) = keywords.get("$ref") else { return Ok(()) };
        let target = resolve(self.refs, reference)?;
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

    fn index_of(&mut self, reference: &str, source: &'a Value, without_union: bool) -> usize {
        *self.known.entry((ptr::from_ref(source), without_union)).or_insert_with(|| {
            let last = reference.rsplit(['/', '#']).next().filter(|last| !last.is_empty()).unwrap_or("Root");
            let last = deunicode::deunicode(&percent_encoding::percent_decode_str(last).decode_utf8_lossy());
            let spelled = last.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"._-".contains(letter), "_");
            let mut name = format!("{}{spelled}{}", self.name_prefix, if without_union { "Base" } else { "" });
            while name.is_empty() || !self.names.insert(name.clone()) {
                name = format!("{name}_{}", self.all.len());
            }
            self.all.push(Component { name, source, without_union, converted: None });
            self.all.len() - 1
        })
    }

    fn converted(&mut self, index: usize) -> Result<(&str, &Converted)> {
        let Component { source, without_union, .. } = self.all[index];
        let converted = self.all[index].converted.take().unwrap_or_else(|| {
            let mut needs = Needs::default();
            let schema = self.convert_copy(source, without_union, &mut needs)?;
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
    if let Some(Value::Array(parts)) = keywords.get_mut("allOf").filter(|_| !names.is_empty()) {
        parts.iter_mut().filter_map(Value::as_object_mut).for_each(|part| stop_requiring(part, names));
    }
}

fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        _ => 0,
    }
}
