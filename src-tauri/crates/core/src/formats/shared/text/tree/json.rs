use jsonc_parser::{
    ast::{ObjectPropName, Value},
    common::Ranged,
};

use super::{Collection, Entry, Key, Kind, Layout, Node, Quoting};

pub fn root(text: &str) -> Option<Node<'_>> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &super::super::lenient_json()).ok()?;
    Some(node(text, parsed.value?))
}

fn node<'t>(text: &'t str, value: Value<'t>) -> Node<'t> {
    let span = value.start()..value.end();
    let collection = |is_map, entries| Kind::Collection(Collection { is_map, layout: Layout::Flow, entries });
    let kind = match value {
        Value::Object(object) => {
            let entries = object.properties.into_iter().map(|member| {
                let span = member.name.start()..member.name.end();
                let (name, quoting) = match member.name {
                    ObjectPropName::String(name) => (name.value, Quoting::Double),
                    ObjectPropName::Word(name) => (name.value.into(), Quoting::Plain),
                };
                Entry { start: span.start, key: Some(Key { name, span, quoting }), value: node(text, member.value) }
            });
            collection(true, entries.collect())
        }
        Value::Array(array) => {
            let entry = |item: Value<'t>| Entry { start: item.start(), key: None, value: node(text, item) };
            collection(false, array.elements.into_iter().map(entry).collect())
        }
        Value::StringLit(string) => Kind::Scalar(Quoting::Double, string.value),
        _ => Kind::Scalar(Quoting::Plain, text[span.clone()].into()),
    };
    Node { opening: span.start, span, anchor: None, tag: None, is_dependent: false, kind }
}
