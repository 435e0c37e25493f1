//! Members of a value that its schema does not declare. JSON Schema lets them pass, but a parameter that was deleted to
//! keep a model away from it must not reach the API.

use std::{
    collections::{HashMap, HashSet},
    ptr,
};

use jsonschema::{Draft, Registry};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::{
    Refs, Validator,
    validator::{MOST_VIOLATIONS, options, without_unknown_dialect},
    with_nulls_allowed,
};
use crate::{Finding, json::pointer_to, message};

const BASE: &str = "json-schema:///";

/// A subschema that applies to a value.
#[derive(Clone, Copy)]
struct Subschema<'a> {
    schema: &'a Value,
    /// False beside a union's branch that takes anything: then it declares members, but shuts none out.
    closes: bool,
}

struct Search<'a> {
    root: &'a Value,
    refs: Refs<'a>,
    registry: Option<Registry<'a>>,
    conditions: HashMap<*const Value, Option<jsonschema::Validator>>,
    patterns: HashMap<&'a str, Option<Validator>>,
    found: Vec<Finding>,
}

impl Validator {
    /// For arguments that `schema`, which this was compiled from, accepts. An object is closed once a subschema that
    /// applies to it has `properties`, unless one allows more with `additionalProperties` or `unevaluatedProperties`.
    pub fn undeclared(&self, schema: &Value, arguments: &Value) -> Vec<Finding> {
        // As the validator reads it, or a value could pass by a branch that is not seen to be taken here.
        let schema = with_nulls_allowed(schema);
        let root = &*without_unknown_dialect(&schema);
        self.with_stack(arguments, || {
            let draft = Draft::default().detect(root);
            let registry = Registry::new().draft(draft).add(BASE, draft.create_resource_ref(root));
            let mut search = Search {
                root,
                refs: Refs::new(root),
                registry: registry.and_then(|registry| registry.prepare()).ok(),
                conditions: HashMap::new(),
                patterns: HashMap::new(),
                found: Vec::new(),
            };
            search.look_in(arguments, vec![Subschema { schema: root, closes: true }], "");
            search.found
        })
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn has_members(value: &Value) -> bool {
    value.is_object() || value.is_array()
}

impl<'a> Search<'a> {
    fn look_in(&mut self, value: &Value, given: Vec<Subschema<'a>>, pointer: &str) {
        let subschemas = self.applying(given, value, &mut HashMap::new());
        // A value that the schema spells out is declared whole.
        if subschemas.is_empty()
            || subschemas.iter().any(|subschema| ["const", "enum"].iter().any(|it| subschema.schema.get(it).is_some()))
        {
            return;
        }
        match value {
            Value::Object(members) => self.look_in_object(members, &subschemas, pointer),
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate().filter(|(_, item)| has_members(item)) {
                    let of_item = |subschema: &Subschema<'a>| {
                        Some(Subschema { schema: item_schema(subschema.schema, index)?, ..*subschema })
                    };
                    self.look_in(item, subschemas.iter().filter_map(of_item).collect(), &format!("{pointer}/{index}"));
                }
            }
            _ => {}
        }
    }

    fn look_in_object(&mut self, members: &Map<String, Value>, subschemas: &[Subschema<'a>], pointer: &str) {
        let is_closed =
            subschemas.iter().any(|subschema| subschema.closes && subschema.schema.get("properties").is_some());
        let required: HashSet<_> = subschemas
            .iter()
            .flat_map(|subschema| list(&subschema.schema["required"]))
            .filter_map(Value::as_str)
            .collect();
        for (name, member) in members {
            if self.found.len() == MOST_VIOLATIONS {
                return;
            }
            let mut own: Vec<_> =
                subschemas.iter().flat_map(|subschema| self.member_subschemas(*subschema, name)).collect();
            if own.is_empty() {
                let rest = |subschema: &Subschema<'a>| {
                    Some(Subschema { schema: subschema.schema.get("unevaluatedProperties")?, ..*subschema })
                };
                own.extend(subschemas.iter().filter_map(rest));
            }
            if own.is_empty() && is_closed && !required.contains(name.as_str()) {
                let finding = message!("schema-value-unknown", name = name).error();
                self.found.push(finding.at(pointer_to(pointer, name)).in_field("arguments"));
            } else if has_members(member) {
                self.look_in(member, own, &pointer_to(pointer, name));
            }
        }
    }

    fn member_subschemas(&mut self, subschema: Subschema<'a>, name: &str) -> Vec<Subschema<'a>> {
        let by_pattern = entries(&subschema.schema["patternProperties"]).filter(|(pattern, _)| {
            let compiled =
                self.patterns.entry(pattern).or_insert_with(|| Validator::new(&json!({"pattern": pattern})).ok());
            compiled.as_ref().is_some_and(|compiled| compiled.accepts(&name.into()))
        });
        let mut schemas: Vec<_> =
            by_pattern.map(|(_, schema)| schema).chain(subschema.schema["properties"].get(name)).collect();
        if schemas.is_empty() {
            schemas.extend(subschema.schema.get("additionalProperties"));
        }
        schemas.into_iter().map(|schema| Subschema { schema, ..subschema }).collect()
    }

    /// `waiting` and all that they apply to the same value, of unions and conditions only the branches that it takes.
    /// `branches` remembers each union's branch, so that a web of references is read once.
    fn applying(
        &mut self,
        mut waiting: Vec<Subschema<'a>>,
        value: &Value,
        branches: &mut HashMap<*const Value, Vec<Subschema<'a>>>,
    ) -> Vec<Subschema<'a>> {
        let (mut subschemas, mut seen) = (Vec::new(), HashSet::new());
        while let Some(subschema @ Subschema { schema, closes }) = waiting.pop() {
            if !schema.is_object() || !seen.insert((ptr::from_ref(schema), closes)) {
                continue;
            }
            subschemas.push(subschema);
            let references = ["$ref", "$dynamicRef", "$recursiveRef"].map(|keyword| schema[keyword].as_str());
            let mut more: Vec<_> = references.into_iter().filter_map(|it| self.refs.resolve(it?)).collect();
            more.extend(list(&schema["allOf"]));
            if let Some(condition) = schema.get("if") {
                more.extend(schema.get(if self.holds(condition, value) { "then" } else { "else" }));
            }
            let dependent = entries(&schema["dependentSchemas"]).chain(entries(&schema["dependencies"]));
            more.extend(dependent.filter(|(name, _)| value.get(name).is_some()).map(|(_, schema)| schema));

            for union in [list(&schema["anyOf"]), list(&schema["oneOf"])] {
                let taken: Vec<_> = union.iter().filter(|branch| self.holds(branch, value)).collect();
                let takes_anything = taken.len() > 1 && taken.iter().any(|it| self.is_free_form(it, value, branches));
                waiting.extend(taken.into_iter().map(|schema| Subschema { schema, closes: closes && !takes_anything }));
            }
            waiting.extend(more.into_iter().map(|schema| Subschema { schema, closes }));
        }
        subschemas
    }

    fn is_free_form(
        &mut self,
        branch: &'a Value,
        value: &Value,
        branches: &mut HashMap<*const Value, Vec<Subschema<'a>>>,
    ) -> bool {
        const DESCRIBING: [&str; 4] = ["properties", "additionalProperties", "items", "prefixItems"];
        if !branches.contains_key(&ptr::from_ref(branch)) {
            let subschemas = self.applying(vec![Subschema { schema: branch, closes: true }], value, branches);
            branches.insert(branch, subschemas);
        }
        let describes =
            |subschema: &Subschema| DESCRIBING.iter().any(|it| subschema.schema.get(it).is_some_and(has_members));
        !branches[&ptr::from_ref(branch)].iter().any(|subschema| subschema.closes && describes(subschema))
    }

    /// The subschema is compiled in its place in the whole, so that its references mean what they mean there.
    fn holds(&mut self, subschema: &'a Value, value: &Value) -> bool {
        let compiled = self.conditions.entry(subschema).or_insert_with(|| {
            let keys = path_to(self.root, subschema)?;
            let encoded = keys
                .iter()
                .rev()
                .map(|key| format!("/{}", utf8_percent_encode(&pointer_to("", key)[1..], NON_ALPHANUMERIC)));
            let reference = json!({"$id": "urn:branch", "$ref": format!("{BASE}#{}", encoded.collect::<String>())});
            options().with_registry(self.registry.as_ref()?).build(&reference).ok()
        });
        compiled.as_ref().is_none_or(|compiled| compiled.is_valid(value))
    }
}

fn item_schema(schema: &Value, index: usize) -> Option<&Value> {
    let (tuple, rest) =
        if schema["items"].is_array() { ("items", "additionalItems") } else { ("prefixItems", "items") };
    schema[tuple].get(index).or(schema.get(rest)).or(schema.get("unevaluatedItems"))
}

/// The keys that lead from `holder` to this very value, the last first.
fn path_to(holder: &Value, wanted: &Value) -> Option<Vec<String>> {
    let under = |key: &dyn ToString, held| {
        let mut keys = path_to(held, wanted)?;
        keys.push(key.to_string());
        Some(keys)
    };
    match holder {
        _ if ptr::eq(holder, wanted) => Some(Vec::new()),
        Value::Object(members) => members.iter().find_map(|(key, member)| under(key, member)),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| under(&index, item)),
        _ => None,
    }
}
