use tooldesk_core::{
    json::JsonText,
    lint::check_input_schema,
    platforms::PlatformId,
    schema::{complete, text::locate},
};

/// What an editor would underline for each error and warning.
fn underlined(text: &str) -> Vec<String> {
    let (json, units) = (JsonText::from(text), text.encode_utf16().collect::<Vec<_>>());
    let mut findings = check_input_schema(PlatformId::Bridgemcp, &json);
    findings.retain(|finding| finding.message.code != "lint-no-parameter-description");
    locate(&json, findings).iter().map(|it| String::from_utf16(&units[it.from..it.to]).unwrap()).collect()
}

#[test]
fn findings_are_placed_in_utf16_units() {
    assert_eq!(underlined(r#"{"title": "я😀", "properties": {"😀": {"type": "text"}}}"#), ["\"text\""]);
    assert_eq!(underlined("\u{feff}{\"title\": \"😀\",\n \"required\": [\"x\"]}"), ["\"x\""]);
    assert_eq!(underlined(r#"{"properties": []}"#), ["\"properties\""]);
}

#[test]
fn syntax_errors_are_placed_too() {
    assert_eq!(underlined("{\"title\": \"😀\",\n \"😀\": “a”}"), ["“"]);
    assert_eq!(underlined("{\"a\": [1\n"), ["1"]);
}

fn offered(before: &str) -> Vec<String> {
    complete(before).options.into_iter().map(|option| option.label).collect()
}

#[test]
fn keywords_are_offered_only_where_a_schema_is() {
    assert_eq!(offered(r#"{"properties": {"a": {"ty"#)[0], "type");
    assert_eq!(offered(r#"{"anyOf": [{"items": {"#)[0], "type");
    assert_eq!(offered(r#"{"properties": {"properties": {"#)[0], "type");
    for before in
        [r#"{"properties": {""#, r#"{"default": {""#, r#"{"enum": [{""#, r#"{"description": "ty"#, r#"{"type": "a" "#]
    {
        assert_eq!(offered(before), Vec::<String>::new(), "{before}");
    }
}

#[test]
fn keywords_suit_the_type_and_are_not_repeated() {
    let keywords = offered(r#"{"type": "integer", ""#);
    assert!(keywords.contains(&"minimum".to_owned()));
    assert!(["type", "minLength", "items"].iter().all(|keyword| !keywords.contains(&(*keyword).to_owned())));
}

#[test]
fn values_are_offered_for_type_and_required() {
    let found = complete(r#"{"type": "str"#);
    assert_eq!((found.typed.as_str(), found.quoted, found.options[0].label.as_str()), ("str", true, "string"));
    assert_eq!((complete("{desc").typed.as_str(), complete("{desc").quoted), ("desc", false));
    assert_eq!(offered(r#"{"properties": {"a": {}, "b": {}}, "required": ["a", ""#), ["b"]);
}

#[test]
fn every_error_and_misspelt_keyword_is_underlined() {
    let text = r#"{"properties": {"a": {"type": "text"}, "b": {"minimum": "1"}, "c": {"descripton": "C", "max_length": 3, "example": 1}}}"#;
    assert_eq!(underlined(text), ["\"text\"", "\"1\"", "\"C\"", "3"]);
}
