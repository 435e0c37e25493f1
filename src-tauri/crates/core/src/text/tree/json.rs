use jsonc_parser::{
    ast::{ObjectPropName, Value},
    common::Ranged,
};

use super::{Collection, Quoting, SyntaxEntry, SyntaxKey, SyntaxKind, SyntaxLayout, SyntaxNode};

pub fn root(text: &str) -> Option<SyntaxNode<'_>> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &super::super::lenient_json()).ok()?;
    Some(node(text, parsed.value?))
}

fn node<'t>(text: &'t str, value: Value<'t>) -> SyntaxNode<'t> {
    let span = value.start()..value.end();
    let collection =
        |is_map, entries| SyntaxKind::Collection(Collection { is_map, layout: SyntaxLayout::Flow, entries });
    let kind = match value {
        Value::Object(object) => {
            let entries = object.properties.into_iter().map(|member| {
                let span = member.name.start()..member.name.end();
                let (name, quoting) = match member.name {
                    ObjectPropName::String(name) => (name.value, Quoting::Double),
                    ObjectPropName::Word(name) => (name.value.into(), Quoting::Plain),
                };
                SyntaxEntry {
                    start: span.start,
                    key: Some(SyntaxKey { name, span, quoting }),
                    value: node(text, member.value),
                }
            });
            collection(true, entries.collect())
        }
        Value::Array(array) => {
            let entry = |item: Value<'t>| SyntaxEntry { start: item.start(), key: None, value: node(text, item) };
            collection(false, array.elements.into_iter().map(entry).collect())
        }
        Value::StringLit(string) => SyntaxKind::Scalar(Quoting::Double, string.value),
        _ => SyntaxKind::Scalar(Quoting::Plain, text[span.clone()].into()),
    };
    SyntaxNode { opening: span.start, span, anchor: None, tag: None, is_dependent: false, kind }
}
