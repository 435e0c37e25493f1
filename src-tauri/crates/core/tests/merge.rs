//! The three-way merge, by itself.

use proptest::{
    collection::btree_map,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use tooldesk_core::{
    formats::{ToolPart, toolset_file},
    json::JsonText,
    merge::{self, Base, FieldChangeKind, FieldChangeKind::*, MergeAnswers, MergeChoices, MergeSide, Merged},
    model::{Bilingual, Environment, Permission, ToolEntry, Toolset},
};

/// A tool from its keys in a toolset file.
fn tool(mut keys: Value) -> ToolEntry {
    keys["name"] = keys.get("name").cloned().unwrap_or("a".into());
    let file = json!({"tooldesk": 1, "name": "shop", "platform": "http", "tools": [keys]});
    toolset_file::read(&file.to_string()).unwrap().tools.remove(0)
}

fn with_schema(schema: Value) -> ToolEntry {
    tool(json!({"input_schema": schema}))
}

fn merge_with(
    base: &Base<ToolEntry>,
    mine: &ToolEntry,
    theirs: &ToolEntry,
    choices: &MergeChoices,
) -> Merged<ToolEntry> {
    merge::tool(base, (mine, theirs), ToolPart::ALL, &[], MergeAnswers { scope: "a", choices })
}

fn merged(base: &ToolEntry, mine: &ToolEntry, theirs: &ToolEntry) -> Merged<ToolEntry> {
    merge_with(&Base::Said(base), mine, theirs, &MergeChoices::new())
}

fn kinds<T>(merged: &Merged<T>) -> Vec<(String, FieldChangeKind)> {
    merged.changes.iter().map(|change| (change.place(), change.kind)).collect()
}

fn at(place: &str, kind: FieldChangeKind) -> (String, FieldChangeKind) {
    (place.to_owned(), kind)
}

fn schema_of(merged: &Merged<ToolEntry>) -> Value {
    merged.value.tool.input_schema.parse().unwrap()
}

#[test]
fn each_language_and_each_field_is_merged_apart() {
    let text = |en: &str, ru: &str, url: &str| tool(json!({"description": {"en": en, "ru": ru}, "url": url}));
    let result = merged(&text("Old", "Старое", "/a"), &text("Old", "Новое", "/a"), &text("New", "Старое", "/b"));
    assert_eq!(result.value, text("New", "Новое", "/b"));
    assert_eq!(kinds(&result), [at("description.en", Changed), at("description.ru", Kept), at("url", Changed)]);
}

#[test]
fn a_conflict_keeps_mine_and_comes_again_until_it_is_answered() {
    let [base, mine, theirs] = ["Base", "Mine", "Theirs"].map(|text| tool(json!({"description": text})));
    let open = merged(&base, &mine, &theirs);
    let change = &open.changes[0];
    assert_eq!(
        (change.kind, change.mine.as_deref(), change.theirs.as_deref()),
        (Conflict, Some("Mine"), Some("Theirs"))
    );
    assert_eq!((&open.value, merged(&open.base, &mine, &theirs).changes), (&mine, open.changes.clone()));

    for (side, expected) in [(MergeSide::Mine, &mine), (MergeSide::Theirs, &theirs)] {
        let answered = merge_with(&Base::Said(&base), &mine, &theirs, &[(change.key.clone(), side)].into());
        assert_eq!((&answered.value, &answered.base), (expected, &theirs));
    }
}

#[test]
fn an_answer_does_not_apply_to_another_value() {
    let [base, mine, theirs, later] =
        ["Base", "Mine", "Theirs", "Later"].map(|text| tool(json!({"description": text})));
    let choices = [(merged(&base, &mine, &theirs).changes[0].key.clone(), MergeSide::Theirs)].into();
    assert_eq!(merge_with(&Base::Said(&base), &mine, &later, &choices).value, mine);
}

#[test]
fn nothing_is_loosened_unasked_and_tightening_needs_no_answer() {
    let strict =
        json!({"permission": "blocked", "destructive": true, "operation": "write", "app": {"visible_to_model": false}});
    let (strict, loose) = (tool(strict), tool(json!({"operation": "read"})));
    for base in [Base::Said(&strict), Base::Overlaid(&strict), Base::Overruling(None), Base::Mirror, Base::Doubted] {
        let held = merge_with(&base, &strict, &loose, &MergeChoices::new());
        assert_eq!((&held.value, held.changes.len()), (&strict, 4), "{base:?}");
        assert!(held.changes.iter().all(|change| change.kind == Loosens));
        let agreed = held.changes.iter().map(|change| (change.key.clone(), MergeSide::Theirs)).collect();
        assert_eq!(merge_with(&base, &strict, &loose, &agreed).value, loose);
    }
    assert_eq!(merged(&loose, &loose, &strict).value, strict);
    assert_eq!(kinds(&merged(&loose, &strict, &loose)).iter().filter(|(_, kind)| *kind != Kept).count(), 0);

    let [asks, allows, blocks] =
        ["needs_approval", "always_allow", "blocked"].map(|it| tool(json!({"permission": it})));
    assert_eq!(merged(&asks, &allows, &blocks).value.tool.permission, Permission::Blocked);
}

#[test]
fn parameters_are_merged_one_by_one() {
    let schema = |properties: Value, required: Value| {
        with_schema(json!({"type": "object", "properties": properties, "required": required}))
    };
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let base = schema(json!({"id": text, "tenant": text, "old": text}), json!(["id", "old"]));
    let mine = schema(json!({"id": {"type": "string", "description": "Mine"}, "old": text}), json!(["id", "old"]));
    let theirs = json!({"id": {"type": "string", "maxLength": 9}, "tenant": text, "count": number});
    let result = merged(&base, &mine, &schema(theirs, json!(["id", "tenant", "count"])));
    let id = json!({"type": "string", "description": "Mine", "maxLength": 9});
    assert_eq!(
        schema_of(&result),
        json!({"type": "object", "properties": {"id": id, "count": number}, "required": ["id", "count"]})
    );
    assert!(kinds(&result).contains(&at("input_schema.count", Added)));
    assert!(kinds(&result).contains(&at("input_schema.id.description", Kept)));
}

#[test]
fn keywords_for_different_types_do_not_mix() {
    let of = |id: Value| with_schema(json!({"properties": {"id": id}}));
    let mine = of(json!({"type": "string", "pattern": "^A"}));
    let result = merged(&of(json!({"type": "string"})), &mine, &of(json!({"type": "integer"})));
    assert_eq!((kinds(&result), result.value), (vec![at("input_schema.id", Conflict)], mine));
}

#[test]
fn a_definition_stays_while_either_side_refers_to_it() {
    let (to, definitions) = (json!({"$ref": "#/$defs/Address"}), json!({"Address": {"type": "object"}}));
    let base = with_schema(json!({"properties": {"id": {}, "home": to}, "$defs": definitions}));
    let theirs = with_schema(json!({"properties": {"id": {}, "home": to, "work": to}, "$defs": definitions}));
    let result = merged(&base, &with_schema(json!({"properties": {"id": {}}})), &theirs);
    assert_eq!(schema_of(&result), json!({"properties": {"id": {}, "work": to}, "$defs": definitions}));
}

#[test]
fn spelling_is_no_change_and_digits_and_my_order_survive() {
    let spelled = |text: &str| {
        let mut entry = tool(json!({}));
        entry.tool.input_schema = JsonText::from(text);
        entry
    };
    let base = spelled(r#"{"properties":{"a":{"maximum":1.10},"b":{}}}"#);
    let mine = spelled(r#"{ "properties": {"b": {}, "a": {"maximum": 1.10}} }"#);
    let same = merged(&base, &mine, &spelled("{\n\"properties\": {\"a\": {\"maximum\": 1.10}, \"b\": {}}\n}"));
    assert_eq!((same.changes.len(), &same.value), (0, &mine));

    let result =
        merged(&base, &mine, &spelled(r#"{"properties":{"a":{"maximum":1.10},"b":{"minimum":9223372036854775809}}}"#));
    assert_eq!(
        schema_of(&result).to_string(),
        r#"{"properties":{"b":{"minimum":9223372036854775809},"a":{"maximum":1.10}}}"#
    );
    assert_eq!(
        merged(&base, &spelled("{\"prop"), &base).value,
        spelled("{\"prop"),
        "a draft's schema may be unfinished"
    );
}

#[test]
fn list_items_are_known_by_id_and_shown_by_name() {
    let base = tool(json!({"instances": [{"id": "main", "private_keys": ["token"]}], "cases": [{"name": "old"}]}));
    let (mut mine, mut theirs) = (base.clone(), base.clone());
    mine.tool.instances[0].id = "shop".to_owned();
    theirs.tool.instances[0].configuration = r#"{"n": 1}"#.into();
    theirs.cases.clear();
    let result = merged(&base, &mine, &theirs);
    let instance = &result.value.tool.instances[0];
    assert_eq!((&*instance.uid, &*instance.id, instance.configuration.as_str()), ("main", "shop", r#"{"n": 1}"#));
    let expected =
        [at("instances.shop.id", Kept), at("instances.shop.configuration", Changed), at("cases.old", Removed)];
    assert_eq!(kinds(&result), expected);
}

#[test]
fn only_a_mirror_removes_what_they_never_spoke_of() {
    let protected = json!([{"place": "header", "name": "X-Key"}]);
    let own = json!({"description": {"en": "Mine", "ru": "Моё"}, "cases": [{"name": "mine"}], "http": {"auth": {"type": "bearer"}, "fixed": protected}});
    let (mine, theirs) = (tool(own), tool(json!({"description": "Theirs"})));
    let mut expected = mine.clone();
    expected.tool.description = Bilingual::new("Theirs", "Моё");
    for base in [Base::Overlaid(&mine), Base::Overruling(Some(&theirs))] {
        assert_eq!(merge_with(&base, &mine, &theirs, &MergeChoices::new()).value, expected);
    }
    assert_eq!(merge_with(&Base::Mirror, &mine, &theirs, &MergeChoices::new()).value, theirs);
    assert_eq!(merge_with(&Base::Doubted, &mine, &theirs, &MergeChoices::new()).value, mine);
}

#[test]
fn a_part_that_is_not_carried_is_not_touched() {
    let (mine, theirs) =
        (tool(json!({"url": "/mine", "enabled": false})), tool(json!({"name": "b", "url": "/theirs"})));
    let asking = MergeAnswers { scope: "", choices: &MergeChoices::new() };
    let result = merge::tool(&Base::Mirror, (&mine, &theirs), &[ToolPart::Url], &[], asking);
    assert_eq!(result.value, tool(json!({"url": "/theirs", "enabled": false})));
}

#[test]
fn a_draft_of_the_settings_takes_in_a_newer_save() {
    let with = |environments: &[(&str, &str)]| {
        let environments = environments.iter().map(|(name, origin)| Environment::new(*name, *origin)).collect();
        Toolset { environments, ..Toolset::default() }
    };
    let (base, saved) = (with(&[("local", "http://a")]), with(&[("local", "http://b"), ("stage", "http://c")]));
    let (mut draft, mut expected) = (base.clone(), saved.clone());
    [&mut draft, &mut expected].into_iter().for_each(|toolset| toolset.environments[0].name = "dev".to_owned());
    assert_eq!(merge::settings_draft(&base, &draft, &saved, &MergeChoices::new()).value, expected);
}

fn any_tool() -> impl Strategy<Value = ToolEntry> {
    let property = (prop::sample::select(&["string", "integer"][..]), "[xy]?", any::<bool>());
    let parts = (btree_map("[a-c]", property, 0..3), btree_map("[a-c]", "[xy]", 0..3), "[xy]?", "[xy]?");
    parts.prop_map(|(properties, named, en, ru)| {
        let required: Vec<_> = properties.iter().filter(|(_, it)| it.2).map(|(name, _)| name).collect();
        let schemas = properties.iter().map(|(name, it)| (name, json!({"type": it.0, "description": it.1})));
        let schema = json!({"type": "object", "properties": Value::from_iter(schemas), "required": required});
        let cases = named.iter().map(|(name, it)| json!({"name": name, "arguments": {"n": it}}));
        let fixed = named.iter().map(|(name, it)| json!({"place": "query", "name": name, "value": it}));
        let http = json!({"fixed": Value::from_iter(fixed)});
        tool(json!({"description": {"en": en, "ru": ru}, "input_schema": schema, "cases": Value::from_iter(cases), "http": http}))
    })
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_side_alone_wins_and_merging_again_changes_nothing(base in any_tool(), mine in any_tool(), theirs in any_tool()) {
        prop_assert_eq!(&merged(&base, &mine, &base).value, &mine);
        prop_assert_eq!(&merged(&base, &base, &theirs).value, &theirs);
        prop_assert_eq!(&merge_with(&Base::Mirror, &mine, &theirs, &MergeChoices::new()).value, &theirs);

        let once = merged(&base, &mine, &theirs);
        let schema = schema_of(&once);
        for name in schema["required"].as_array().unwrap() {
            prop_assert!(schema["properties"].get(name.as_str().unwrap()).is_some(), "{}", schema);
        }
        let twice = merged(&once.base, &once.value, &theirs);
        prop_assert!(!twice.takes_any(), "{:?}", twice.changes);
    }
}
