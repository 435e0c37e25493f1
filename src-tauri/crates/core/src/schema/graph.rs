//! Which subschemas apply which. A few lines of `$ref` can describe endless or exponential work, and this is how the
//! validator knows before it starts.

use std::{collections::HashMap, ptr};

use jsonschema::{Draft, Registry};
use serde_json::Value;

use super::walk::{Applies, SchemaPlace, children};
use crate::{Finding, message};

/// How many subschemas may apply to one value through each other.
const LONGEST_CHAIN: usize = 200;
const BASE: &str = "json-schema:///";

#[derive(Default)]
struct Node {
    /// Where it is, or where the `$ref` that first led to it is.
    pointer: String,
    same_value: Vec<usize>,
    named_members: HashMap<String, usize>,
    any_member: Vec<usize>,
    /// How many violations it can report by itself.
    weight: usize,
}

/// The subschemas that validation can reach, the root first.
pub(super) struct Graph {
    nodes: Vec<Node>,
    pub longest_chain: usize,
}

impl Graph {
    pub fn new(schema: &Value, draft: Draft) -> Result<Self, Finding> {
        let nodes = nodes(schema, draft)?;
        let mut lengths = vec![Length::Unknown; nodes.len()];
        let mut longest_chain = 0;
        for start in 0..nodes.len() {
            longest_chain = longest_chain.max(chain_length(&nodes, start, 0, &mut lengths)?);
        }
        Ok(Self { nodes, longest_chain })
    }

    /// Whether listing every violation of `value`, through every branch, takes at most `steps`.
    pub fn can_explain(&self, value: &Value, mut steps: usize) -> bool {
        let mut waiting = vec![(0, value)];
        while let Some((index, value)) = waiting.pop() {
            let (node, before) = (&self.nodes[index], waiting.len());
            waiting.extend(node.same_value.iter().map(|next| (*next, value)));
            let members = value.as_object().into_iter().flatten().map(|(name, member)| (Some(name), member));
            let items = value.as_array().into_iter().flatten().map(|item| (None, item));
            for (name, member) in members.chain(items) {
                let named = name.and_then(|name| node.named_members.get(name));
                waiting.extend(named.into_iter().chain(&node.any_member).map(|next| (*next, member)));
                if waiting.len() - before > steps {
                    return false;
                }
            }
            let Some(left) = steps.checked_sub(node.weight + waiting.len() - before) else { return false };
            steps = left;
        }
        true
    }
}

/// The pointer of a subschema that contains itself, through any number of references.
pub fn recursion(schema: &Value) -> Option<String> {
    let nodes = super::rewrite::has_references(schema).then(|| nodes(schema, Draft::default()).ok())??;
    let (mut is_entered, mut is_left) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    let mut waiting = vec![(0, false)];
    while let Some((index, is_leaving)) = waiting.pop() {
        let node = &nodes[index];
        if is_leaving {
            is_left[index] = true;
        } else if !std::mem::replace(&mut is_entered[index], true) {
            let mut next: Vec<_> =
                node.same_value.iter().chain(node.named_members.values()).chain(&node.any_member).collect();
            next.sort_unstable();
            waiting.push((index, true));
            waiting.extend(next.into_iter().rev().map(|next| (*next, false)));
        } else if !is_left[index] {
            return Some(node.pointer.clone());
        }
    }
    None
}

/// References are followed by the validator's own resolver, so that `$id` scopes mean here what they mean there.
fn nodes(schema: &Value, draft: Draft) -> Result<Vec<Node>, Finding> {
    let unresolved = |error: jsonschema::ReferencingError| super::violations::broken_reference(&error, schema);
    let resource = draft.create_resource_ref(schema);
    let registry = Registry::new().draft(draft).add(BASE, resource).and_then(|it| it.prepare()).map_err(unresolved)?;
    let base = registry.resolver(jsonschema::uri::from_str(BASE).map_err(unresolved)?);

    let mut nodes = vec![Node::default()];
    let mut known = HashMap::from([(ptr::from_ref(schema), 0)]);
    let mut waiting = vec![(0, SchemaPlace::default(), schema, base.in_subresource(resource).map_err(unresolved)?)];
    while let Some((index, place, schema, resolver)) = waiting.pop() {
        let Value::Object(keywords) = schema else { continue };
        nodes[index].weight = keywords.get("required").and_then(Value::as_array).map_or(0, Vec::len);
        let mut edges = Vec::new();
        for child in children(&place, keywords).into_iter().filter(|child| child.applies != Applies::Nothing) {
            let scope = resolver.in_subresource(draft.create_resource_ref(child.schema)).map_err(unresolved)?;
            edges.push((child.applies, child.place, child.schema, scope));
        }
        for keyword in ["$ref", "$dynamicRef", "$recursiveRef"] {
            let Some(Value::String(reference)) = keywords.get(keyword) else { continue };
            let missing =
                |_| message!("schema-ref-missing", reference = reference).error().at(place.pointer_to(keyword));
            let (target, scope, _) = resolver.lookup(reference).map_err(missing)?.into_inner();
            let pointer = reference.strip_prefix('#').filter(|pointer| pointer.starts_with('/'));
            let pointer = pointer.map_or_else(|| place.pointer.clone(), str::to_owned);
            edges.push((Applies::SameValue, SchemaPlace { pointer, ..SchemaPlace::default() }, target, scope));
        }
        for (applies, place, target, scope) in edges {
            let name = place.name.clone().unwrap_or_default();
            let next = *known.entry(ptr::from_ref(target)).or_insert_with(|| {
                nodes.push(Node { pointer: place.pointer.clone(), ..Node::default() });
                waiting.push((nodes.len() - 1, place, target, scope));
                nodes.len() - 1
            });
            match applies {
                Applies::NamedMember => drop(nodes[index].named_members.insert(name, next)),
                Applies::AnyMember => nodes[index].any_member.push(next),
                Applies::SameValue | Applies::Nothing => nodes[index].same_value.push(next),
            }
        }
    }
    Ok(nodes)
}

#[derive(Clone, Copy)]
enum Length {
    Unknown,
    BeingMeasured,
    Known(usize),
}

fn chain_length(nodes: &[Node], index: usize, above: usize, lengths: &mut [Length]) -> Result<usize, Finding> {
    let too_long = || message!("schema-ref-chain", limit = LONGEST_CHAIN).error().at(&nodes[index].pointer);
    let length = match lengths[index] {
        Length::Known(length) => length,
        Length::BeingMeasured => return Err(message!("schema-ref-cycle").error().at(&nodes[index].pointer)),
        Length::Unknown if above > LONGEST_CHAIN => return Err(too_long()),
        Length::Unknown => {
            lengths[index] = Length::BeingMeasured;
            let mut below = 0;
            for next in &nodes[index].same_value {
                below = below.max(chain_length(nodes, *next, above + 1, lengths)?);
            }
            lengths[index] = Length::Known(below + 1);
            below + 1
        }
    };
    if length > LONGEST_CHAIN { Err(too_long()) } else { Ok(length) }
}
