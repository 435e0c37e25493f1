use serde_json::{Value, json};
use tooldesk_core::{
    json::JsonText,
    schema::form::{self, ArgumentChange, ArgumentControl, ArgumentEdit, ArgumentField, ArgumentState, Picks},
};

use crate::object;

struct Form {
    schema: Value,
    text: JsonText,
    picks: Picks,
}

impl Form {
    fn new(schema: Value) -> Self {
        let text = form::seed(&schema, None, &JsonText::default(), &Picks::new()).unwrap();
        Self { schema, text, picks: Picks::new() }
    }

    /// The arguments after the change, on one line.
    fn change(&mut self, pointer: &str, change: ArgumentChange) -> String {
        let edit = ArgumentEdit { pointer: pointer.to_owned(), change };
        self.text = form::edit(&self.schema, &self.text, &self.picks, &edit).unwrap();
        self.text.parse().unwrap().to_string()
    }

    fn typed(&mut self, pointer: &str, text: &str) -> String {
        self.change(pointer, ArgumentChange::Typed(text.to_owned()))
    }

    fn pick(&mut self, pointer: &str, variant: usize) -> String {
        self.picks.insert(pointer.to_owned(), variant);
        self.change(pointer, ArgumentChange::Variant)
    }

    fn first(&self) -> ArgumentField {
        form::fields(&self.schema, &self.text.parse().unwrap(), &self.picks).children.remove(0)
    }
}

#[test]
fn digits_survive_and_members_keep_the_order_of_the_form() {
    let mut form = Form::new(object(json!({"id": {"type": "integer"}, "price": {"type": "number"}})));
    form.typed("/price", "1.10");
    assert_eq!(form.typed("/id", "9007199254740993"), r#"{"id":9007199254740993,"price":1.10}"#);
    assert_eq!(form.first().text, "9007199254740993");
}

#[test]
fn optional_fields_that_are_emptied_are_left_out() {
    let tags = json!({"type": "array", "items": {"type": "string"}});
    let mut form = Form::new(object(json!({"tags": tags, "n": {"type": "integer"}, "s": {"type": "string"}})));
    for (pointer, filled) in [("/tags/0", r#"{"tags":["5"]}"#), ("/n", r#"{"n":5}"#), ("/s", r#"{"s":"5"}"#)] {
        assert_eq!(form.typed(pointer, "5"), filled);
        assert_eq!(form.typed(pointer, ""), "{}");
    }
}

#[test]
fn emptying_a_middle_item_does_not_move_the_rest() {
    let mut form = Form::new(object(json!({"a": {"type": "array", "items": {"type": "string"}}})));
    form.typed("/a/0", "x");
    form.typed("/a/1", "y");
    assert_eq!(form.typed("/a/0", ""), r#"{"a":["","y"]}"#);
    assert_eq!(form.change("/a/0", ArgumentChange::NotSent), r#"{"a":["y"]}"#);
}

#[test]
fn required_blanks_are_sent() {
    let mut schema = object(json!({"s": {"type": "string"}, "n": {"type": "integer"}, "b": {"type": "boolean"}}));
    schema["required"] = json!(["s", "n", "b"]);
    let mut form = Form::new(schema);
    assert_eq!(form.typed("/n", "0"), r#"{"s":"","n":0,"b":false}"#);
    form.typed("/s", "x");
    assert_eq!(form.typed("/s", ""), r#"{"s":"","n":0,"b":false}"#);
}

#[test]
fn a_renamed_parameter_leaves_no_blank_behind_but_typed_values_stay() {
    let with = |one: &str, other: &str| json!({"properties": {one: {"type": "string"}, other: {"type": "string"}}, "required": [one, other]});
    let seeded = form::seed(&with("c", "d"), Some(&with("a", "b")), &r#"{"a":"","b":"typed"}"#.into(), &Picks::new());
    assert_eq!(seeded.unwrap().parse().unwrap(), json!({"c": "", "d": "", "b": "typed"}));
}

#[test]
fn not_sent_null_and_empty_are_three_things() {
    let mut form = Form::new(object(json!({"a": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null}})));
    let field = form.first();
    assert_eq!(
        (field.control, field.nullable, field.state, field.variants.len()),
        (ArgumentControl::Text, true, ArgumentState::NotSent, 0)
    );
    assert_eq!(form.typed("/a", "42"), r#"{"a":"42"}"#);
    assert_eq!(form.change("/a", ArgumentChange::Json("null".into())), r#"{"a":null}"#);
    assert_eq!(form.change("/a", ArgumentChange::Empty), r#"{"a":""}"#);
    assert_eq!(form.change("/a", ArgumentChange::NotSent), "{}");
}

#[test]
fn an_integer_enum_behind_a_reference_is_a_choice() {
    let schema =
        json!({"properties": {"a": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"type": "integer", "enum": [1, 5]}}});
    let choices = Form::new(schema).first().choices;
    assert_eq!(choices.iter().map(|choice| choice.json.as_str()).collect::<Vec<_>>(), ["1", "5"]);
}

#[test]
fn a_half_typed_number_is_never_replaced_by_an_earlier_one() {
    let mut form = Form::new(object(json!({"a": {"type": ["string", "number"]}})));
    form.pick("/a", 1);
    assert_eq!(form.typed("/a", "1"), r#"{"a":1}"#);
    assert_eq!(form.typed("/a", "1."), r#"{"a":"1."}"#);
    assert_eq!(form.typed("/a", "1.50"), r#"{"a":1.50}"#);
}

#[test]
fn a_union_follows_its_value_and_keeps_shared_members() {
    let branch = |tag: &str, own: &str| {
        let properties = json!({"kind": {"const": tag}, "amount": {"type": "number"}, own: {"type": "string"}});
        json!({"type": "object", "properties": properties, "required": ["kind", own]})
    };
    let mut form = Form::new(object(json!({"pay": {"oneOf": [branch("card", "number"), branch("bank", "iban")]}})));
    assert_eq!(form.first().variants, ["card", "bank"]);
    form.change("/pay", ArgumentChange::Empty);
    assert_eq!(form.typed("/pay/amount", "5"), r#"{"pay":{"kind":"card","amount":5,"number":""}}"#);
    assert_eq!(form.pick("/pay", 1), r#"{"pay":{"kind":"bank","amount":5,"iban":""}}"#);
    form.picks.clear();
    assert_eq!(form.first().variant, 1);
}

#[test]
fn a_union_at_the_root_can_be_switched() {
    let branch = |name: &str| json!({"properties": {name: {"type": "string"}}, "required": [name]});
    let mut form = Form::new(json!({"type": "object", "oneOf": [branch("id"), branch("name")]}));
    assert_eq!(form.pick("", 1), r#"{"name":""}"#);
}

#[test]
fn recursion_opens_one_level_at_a_time() {
    let mut form = Form::new(object(json!({"child": {"$ref": "#"}, "name": {"type": "string"}})));
    assert!(form.first().children.is_empty());
    form.change("/child", ArgumentChange::Empty);
    form.change("/child/child", ArgumentChange::Empty);
    assert_eq!(form.typed("/child/child/name", "x"), r#"{"child":{"child":{"name":"x"}}}"#);
}

#[test]
fn what_the_schema_does_not_describe_is_still_shown() {
    let root =
        form::fields(&object(json!({"a": {"type": "string"}})), &json!({"a": [1], "extra": {"b": 2}}), &Picks::new());
    let shown: Vec<_> = root.children.iter().map(|field| (field.control, field.text.as_str())).collect();
    assert_eq!(shown, [(ArgumentControl::Json, "[1]"), (ArgumentControl::Json, r#"{"b":2}"#)]);
}
