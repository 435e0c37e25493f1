//! Exactly what each kind of change does to the text.

use tooldesk_core::{formats::toolset_file, model::ToolEntry};

use crate::{HEAD, becomes, both_ways, read, saved};

#[test]
fn a_string_keeps_its_quotes_and_its_comment() {
    for quote in ["", "'", "\""] {
        let file = |text| format!("tools:\n- name: a\n  description:   {quote}{text}{quote}   # why\n");
        both_ways(&file("old"), &file("new words"));
    }
    becomes("base_url: https://a.example # why\n", "base_url: '{{root}}/v1' # why\n");
    becomes("folder:\nbase_url: ~ # later\n", "folder: here\nbase_url: https://a.example # later\n");
    becomes("folder: !!str 12\n", "folder: here\n");
    becomes(
        "tools:\n- name: a\n  description: one # why\n",
        "tools:\n- name: a\n  description: |- # why\n    one\n    two\n",
    );
}

#[test]
fn a_text_of_several_lines_changes_only_in_the_line_that_differs() {
    let file = |header, word| {
        let lines = format!("Finds an order by\n        its {word} and gives\n        the status.");
        format!("tools:\n  - name: a\n    description:{header}\n        {lines}\n\n    url: /a\n")
    };
    for header in [" |", " |- # why", " >", " >-", ""] {
        both_ways(&file(header, "number"), &file(header, "printed code"));
    }
}

#[test]
fn a_comment_is_never_taken_into_a_new_text() {
    let file = |text| format!("tools:\n- name: a\n  description: {text}\n      # deep\n");
    becomes(&file("one"), &file("\"one\\ntwo\""));
}

#[test]
fn other_spellings_and_defaults_stay() {
    let file = |description, timeout| {
        format!(
            "$schema: ./s.json\nids: {{shop: 12}}\ntools:\n- url: /a\n  name: a\n  id: a\n  enabled: true\n  app: null\n  \
             description: {{en: {description}}}\n  input_schema: '{{\"title\": \"{description}\"}}'\n  \
             execution: {{mode: instant{timeout}}}\n  http: {{method: POST}}\n"
        )
    };
    both_ways(&file("old", ""), &file("new", ", timeout_s: 5"));
    let oauth = |scopes| format!("auth: {{type: oauth2, scopes: {scopes}}}\n");
    both_ways(&oauth("read write"), &oauth("read"));
    becomes("auth: {type: oauth2, client_id: ''}\n", "auth: {type: bearer}\n");
    both_ways("tools:\n- name: a\n", "tools:\n- name: a\n  http:\n    method: GET\n");
}

#[test]
fn a_default_that_gains_a_meaning_is_put_right() {
    becomes("tools:\n- {name: a, id: a, url: /a}\n- {name: b}\n", "tools:\n- {name: b}\n");
    let file = format!("{HEAD}tools:\n- name: a\n  description: Finds\n  execution: {{timeout_s: 30}}\n");
    let mut wanted = read(&file);
    wanted.toolset.language = tooldesk_core::model::Language::Ru;
    wanted.toolset.platform = tooldesk_core::platforms::PlatformId::Vapi;
    let expected = file.replace("http", "vapi\nlanguage: ru").replace(" Finds", "\n    en: Finds");
    assert_eq!(saved(&file, &wanted), expected);
}

const FIRST: &str = "  # About the first\n  - name: first # beside\n    url: /1\n    # below\n";
const SECOND: &str = "  # About the second\n  - name: second\n    url: /2\n";
const THIRD: &str = "  - name: third\n    url: /3\n";

fn tools(parts: &[&str]) -> String {
    format!("tools:\n{}\n# The end\n", parts.join("\n"))
}

#[test]
fn a_tool_moves_and_goes_with_its_comments() {
    let all = tools(&[FIRST, SECOND, THIRD]);
    both_ways(&all, &tools(&[THIRD, FIRST, SECOND]));
    both_ways(&all, &tools(&[SECOND, FIRST, THIRD]));
    both_ways(&all, &tools(&[FIRST, SECOND]));
    both_ways(&tools(&[THIRD, FIRST, SECOND]), &tools(&[FIRST, SECOND]));
    becomes(&all, &tools(&[SECOND, THIRD]));
    becomes(&all, &tools(&[FIRST, "  - name: other\n    url: /2\n", THIRD]));
    becomes(&tools(&[FIRST, "  # A section\n", SECOND, THIRD]), &tools(&[FIRST, "  # A section\n", THIRD]));
    becomes(&all, "tools: []\n\n# The end\n");
    becomes("tools: [] # none yet\n", "tools: # none yet\n  - name: third\n    url: /3\n");
}

#[test]
fn a_rename_keeps_the_comments() {
    both_ways(
        &tools(&[FIRST, SECOND]),
        &tools(&[FIRST, &SECOND.replace("name: second", "name: next\n    id: second")]),
    );
    let file = |case, key| {
        format!(
            "tools:\n- name: a\n  input_schema:\n    properties:\n      # The key\n      {key}:\n        type: string # so\n  \
             cases:\n  # The case\n  - name: {case}\n    arguments: {{{key}: x}}\n  - name: last\n"
        )
    };
    both_ways(&file("old", "id"), &file("new", "order"));
}

#[test]
fn new_content_follows_its_neighbours() {
    let tool = |name| {
        format!(
            "-   name: \"{name}\"\n    title: {{ en: \"One\", ru: \"Один\" }}\n    input_schema:\n        required:\n        \
             -   \"id\"\n"
        )
    };
    both_ways(&format!("tools:\n{}", tool("a")), &format!("tools:\n{}{}", tool("a"), tool("b")));
    let schema =
        |more| format!("tools:\n- name: a\n  input_schema:\n    properties:\n      id: {{type: string}}\n{more}");
    both_ways(&schema(""), &schema("      count: {type: integer, minimum: 1.50}\n"));
    both_ways(
        "environments:\n  - {name: a}\n",
        "environments:\n  - {name: a}\n  - {name: b, variables: {c: 'x, y'}}\n",
    );
}

#[test]
fn json_keeps_its_layout_and_its_comments() {
    let file = |tools: &str| {
        format!("// Ours\n{{\n\t\"tooldesk\": 1, \"name\": \"s\", \"platform\": \"http\",\n\t\"tools\": [{tools}]\n}}")
    };
    let tool = |name| format!("\n\t\t{{\n\t\t\t\"name\": \"{name}\"\n\t\t}}");
    let (a, b) = (tool("a"), tool("b"));
    both_ways(&file(""), &file(&format!("{a}\n\t")));
    both_ways(&file(&format!("{a} // first\n\t")), &file(&format!("{a}, // first{b}\n\t")));
    both_ways(&file(&format!("\n\t\t/* a */{a},{b},\n\t")), &file(&format!("{b},\n\t\t/* a */{a},\n\t")));
    let tight = |more| format!(r#"{{"tooldesk":1,"name":"\u044f","platform":"http","tools":[{{"name":"a"}}{more}]}}"#);
    both_ways(&tight(""), &tight(r#",{"name":"b","title":"\u042f"}"#));
    both_ways("{tooldesk: 1, name: s, platform: http}", "{tooldesk: 1, name: s, platform: http, folder: here}");
}

#[test]
fn the_encoding_stays() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let file = |folder| format!("# Магазин 🛒\n{HEAD}folder: {folder}\n");
    for encode in encodings {
        assert_eq!(toolset_file::edit(&encode(&file("старая")), &read(&file("новая"))), Ok(encode(&file("новая"))));
    }
}

#[test]
fn what_cannot_be_saved_faithfully_is_refused() {
    let wanted = read(&format!("{HEAD}folder: new\n"));
    let refusal =
        |file: &[u8], wanted| toolset_file::edit(file, wanted).map_err(|it| (it.code().to_owned(), it.line()));
    let not_utf8 = [HEAD.as_bytes(), b"# \xcc\xe0\n"].concat();
    assert_eq!(refusal(&not_utf8, &wanted), Err(("formats-edit-encoding".into(), Some(4))));
    assert_eq!(
        refusal(format!("```yaml\n{HEAD}```\n").as_bytes(), &wanted),
        Err(("formats-edit-wrapped".into(), None))
    );
    assert_eq!(
        refusal(format!("{HEAD}colour: red\n").as_bytes(), &wanted),
        Err(("formats-unknown-key".into(), Some(4)))
    );
    let mut nameless = wanted.clone();
    nameless.tools.push(ToolEntry::default());
    assert_eq!(refusal(HEAD.as_bytes(), &nameless), Err(("formats-key-missing".into(), None)));
}

#[test]
fn the_most_tools_can_be_turned_round() {
    let file = |numbers: &mut dyn Iterator<Item = usize>| {
        let tools: String = numbers.map(|number| format!("# {number}\n- name: t{number}\n")).collect();
        format!("{HEAD}tools:\n{tools}")
    };
    let expected = file(&mut (0..10_000).rev());
    assert!(toolset_file::edit(file(&mut (0..10_000)).as_bytes(), &read(&expected)).unwrap() == expected.as_bytes());
}

#[test]
fn unusual_yaml_is_edited_too() {
    let schema = |text: &str| format!("tools:\n- name: a\n  input_schema:{text}\n");
    both_ways(&schema("\n    ? title\n    : old"), &schema("\n    ? title\n    : new"));
    becomes(&schema(" {title: Hello, world}"), &schema(" {title: Hello, world: x}"));
    becomes(&schema(" {enum: [a: b, c]}"), &schema(" {enum: [{a: d}, c]}"));
    both_ways(&schema("\n    enum:\n    - - a\n      - b"), &schema("\n    enum:\n    - - b"));
    both_ways(&schema(" !!map\n    title:\n      old # why"), &schema(" !!map\n    title:\n      new # why"));
    both_ways(&schema("\n    title: |+\n      kept\n\n    a: 1"), &schema("\n    title: |+\n      kept\n\n    a: 2"));
    both_ways(&schema(" { a: 1\n    , b: 2\n    }"), &schema(" { a: 1\n    , b: 3\n    }"));
    both_ways(&format!("---\n{HEAD}...\n# After\n"), &format!("---\n{HEAD}folder: here\n...\n# After\n"));
    both_ways(
        "  tooldesk: 1\n  name: s\n  platform: http\n",
        "  tooldesk: 1\n  name: s\n  platform: http\n  folder: a\n",
    );
    let kept = |more| format!("{HEAD}tools:\n- name: a\n  description: |+\n    kept\n  url: /a\n\n{more}");
    saved(&kept("- name: b\n"), &read(&format!("{HEAD}tools:\n- {{name: a, description: \"kept\\n\"}}\n- name: b\n")));
}
