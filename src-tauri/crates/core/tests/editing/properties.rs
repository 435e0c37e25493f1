//! Random edits to commented files in many styles.

use std::{
    collections::HashSet,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tooldesk_core::{formats::toolset_file, json::pointer_to};

use crate::{
    author::{Author, Dice},
    read, saved, value_of,
};

const TEXTS: &[&str] = &[
    "plain words",
    "Новый текст",
    "it's \"quoted\"",
    "a: b #c",
    "x, [y] {z}?",
    "123",
    "no",
    "- dash",
    " padded ",
    "tab\there \\",
    "two\nlines",
    "# one\n\n  two\n",
    "kept\n\n",
    "<<<<<<< a\n=======\n>>>>>>> b",
    "Creates an order for a known customer and reserves its lines in the nearest warehouse that has them all, or fails",
];

fn pointers(value: &Value, parent: &str, all: &mut Vec<String>) {
    let keys = value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    for (key, inner) in keys.chain(items) {
        all.push(pointer_to(parent, &key));
        pointers(inner, &pointer_to(parent, &key), all);
    }
}

fn any_value(dice: &mut Dice) -> Value {
    let text = dice.pick(TEXTS);
    dice.pick(&[
        json!(text),
        json!(7),
        json!({}),
        json!([text, [1]]),
        json!({"type": "string", text: {"enum": [text]}}),
    ])
}

/// What an edit is allowed to touch.
#[derive(Default)]
struct Reach {
    /// Entries whose lines may change.
    changed: Vec<String>,
    /// Entries whose comments may go.
    removed: Vec<String>,
    /// Collections whose entries are not the same ones, or in the same order.
    rearranged: Vec<String>,
}

/// One edit to the entry at `pointer`.
fn edit(dice: &mut Dice, file: &mut Value, pointer: &str, reach: &mut Reach) -> Option<()> {
    let (parent, token) = pointer.rsplit_once('/')?;
    let (key, is_tool) = (token.replace("~1", "/"), parent == "/tools" || parent == "/environments");
    match (dice.below(6), file.pointer_mut(parent)?) {
        (0, Value::Object(members)) if members.len() > 1 && key != "name" && key != "id" => {
            members.shift_remove(&key);
            reach.removed.push(pointer.to_owned());
        }
        (0, Value::Array(items)) if items.len() > 1 => {
            items.remove(key.parse().ok()?);
            reach.removed.push(pointer.to_owned());
        }
        (1, Value::Object(members)) => {
            let known =
                ["description", "agent_description", "capture", "variables", "schema", "output_schema", "extra"];
            let new = Some(dice.pick(&known)).filter(|new| !members.contains_key(*new))?;
            let value = if new == "capture" { json!({"made": "/made"}) } else { any_value(dice) };
            members.shift_insert(dice.below(members.len() + 1), new.to_owned(), value);
            reach.rearranged.push(parent.to_owned());
            return Some(());
        }
        (1, Value::Array(items)) => {
            let mut item = items[key.parse::<usize>().ok()?].clone();
            if let Some(members) = item.as_object_mut() {
                members.shift_remove("id");
                members.insert("name".to_owned(), "added".into());
            } else {
                item = "added".into();
            }
            items.insert(dice.below(items.len() + 1), item);
            reach.rearranged.push(parent.to_owned());
            return Some(());
        }
        (2 | 3, Value::Array(items)) if items.len() > 2 || items.len() == 2 && dice.one_in(2) => {
            let item = items.remove(key.parse().ok()?);
            items.insert(dice.below(items.len() + 1), item);
            reach.changed.push(parent.to_owned());
        }
        (_, Value::Array(items)) if is_tool => {
            let item = &mut items[key.parse::<usize>().ok()?];
            item["id"] = item.get("id").unwrap_or(&item["name"]).clone();
            item["name"] = "renamed".into();
            reach.changed.push(format!("{pointer}/name"));
            reach.rearranged.push(pointer.to_owned());
            return Some(());
        }
        _ if key == "id" || key == "name" && parent.matches('/').count() == 2 => return None,
        _ => {
            let value = file.pointer_mut(pointer)?;
            *value = match value {
                Value::String(_) if !dice.one_in(4) => dice.pick(TEXTS).into(),
                Value::Number(_) => json!(50 + dice.below(50)),
                // Its key may go, as a default.
                Value::Bool(flag) if key != "enabled" => {
                    reach.removed.push(pointer.to_owned());
                    reach.rearranged.push(parent.to_owned());
                    json!(!*flag)
                }
                Value::Bool(flag) => json!(!*flag),
                _ if pointer.contains("/input_schema/") || pointer.contains("/arguments/") => {
                    reach.removed.push(format!("{pointer}/"));
                    any_value(dice)
                }
                _ => return None,
            };
            reach.changed.push(pointer.to_owned());
            return Some(());
        }
    }
    reach.changed.push(pointer.to_owned());
    reach.rearranged.push(parent.to_owned());
    Some(())
}

/// Edits in separate places, so that each pointer is also one into the file as it was.
fn edited(dice: &mut Dice, file: &Value) -> (Value, Reach) {
    let (mut all, mut file, mut reach, mut places) = (Vec::new(), file.clone(), Reach::default(), Vec::<String>::new());
    pointers(&file, "", &mut all);
    for _ in 0..1 + dice.below(8) {
        let pointer = dice.pick(&all);
        let place = format!("{}/", pointer.rsplit_once('/').unwrap().0);
        let (mut tried, mut more) = (file.clone(), Reach::default());
        if !places.iter().any(|other| other.starts_with(&place) || place.starts_with(other))
            && edit(dice, &mut tried, &pointer, &mut more).is_some()
            && toolset_file::read(&tried.to_string()).is_ok()
        {
            file = tried;
            places.push(place);
            reach.changed.extend(more.changed);
            reach.removed.extend(more.removed);
            reach.rearranged.extend(more.rearranged);
        }
    }
    (file, reach)
}

fn check_untouched(author: &Author, reach: &Reach, after: &str) {
    let before: Vec<_> = author.text.split('\n').collect();
    let mut free: HashSet<_> = reach.changed.iter().flat_map(|pointer| author.lines[pointer].clone()).collect();
    // A neighbour may gain or lose a comma, a bracket or the dash of its item.
    let mut neighbours = HashSet::new();
    for parent in &reach.rearranged {
        let is_entry = |pointer: &str| pointer.rsplit_once('/').is_some_and(|(start, _)| start == parent);
        for (_, lines) in author.lines.iter().filter(|(pointer, _)| is_entry(pointer)) {
            neighbours.extend(lines.clone());
            free.extend((lines.start.saturating_sub(3)..lines.start).filter(|line| before[*line].trim().is_empty()));
            let is_shared = |other: &&std::ops::Range<usize>| other.end == lines.end && other.start <= lines.start;
            let outer = author.lines.get(parent).filter(is_shared);
            free.extend(outer.map(|outer| outer.end - 1).filter(|line| before[*line].contains(['{', '['])));
        }
    }
    let bare = |line: &str| line.trim_start_matches([' ', '-']).replace(',', "");
    let mut rest = after.split('\n');
    for (index, line) in before.iter().enumerate().filter(|(index, line)| !free.contains(index) && !line.is_empty()) {
        let is_it = |other: &str| match () {
            _ if index + 1 == before.len() => other.trim_end() == *line,
            _ if neighbours.contains(&index) => bare(other) == bare(line),
            _ => other == *line,
        };
        assert!(rest.any(is_it), "line {} has changed: {line}\n{}\n=====\n{after}", index + 1, author.text);
    }
    for (owner, comment) in &author.comments {
        let may_go = reach.removed.iter().any(|gone| format!("{owner}/").starts_with(gone.trim_end_matches('/')));
        let count = after.matches(comment).count();
        assert!(count == 1 || may_go && count == 0, "{count} of {comment}\n{}\n=====\n{after}", author.text);
    }
}

/// The `yaml` package of npm must read each text as we do.
fn check_with_another_parser(texts: &[String]) {
    const SCRIPT: &str = r#"
        const { deepStrictEqual } = require("node:assert");
        for (const [text, ours] of JSON.parse(require("node:fs").readFileSync(0, "utf8"))) {
          try { deepStrictEqual(require("yaml").parse(text, { merge: true, maxAliasCount: -1 }), ours); }
          catch (error) { console.error(text); throw error; }
        }"#;
    let pairs: Value = texts.iter().map(|text| json!([text, value_of(text)])).collect();
    let mut node =
        Command::new("node").args(["-e", SCRIPT]).stdin(Stdio::piped()).spawn().expect("Node.js is installed");
    node.stdin.take().unwrap().write_all(pairs.to_string().as_bytes()).unwrap();
    assert!(node.wait().unwrap().success());
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PROPTEST_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn shop() -> Value {
    value_of(include_str!("shop.yaml"))
}

fn random_edits(is_json: bool) -> Vec<String> {
    let shop = shop();
    let one = |seed| {
        let dice = &mut Dice(seed);
        let (wanted, reach) = edited(dice, &shop);
        let author = Author::write(dice, &shop, is_json, false);
        assert_eq!(value_of(&author.text), shop, "{}", author.text);
        let after = saved(&author.text, &read(&wanted.to_string()));
        check_untouched(&author, &reach, &after);
        assert!(!author.text.contains('\r') || !after.replace("\r\n", "").contains('\n'), "{after}");
        // JSON that was strict stays so.
        assert!(serde_json::from_str::<Value>(&after).is_ok() || serde_json::from_str::<Value>(&author.text).is_err());
        after
    };
    seeds(120).map(one).collect()
}

#[test]
fn edits_to_yaml_read_back_and_leave_the_other_lines() {
    check_with_another_parser(&random_edits(false));
}

#[test]
fn edits_to_json_read_back_and_leave_the_other_lines() {
    random_edits(true);
}

#[test]
fn edits_among_anchors_and_merge_keys_change_no_other_place() {
    let shop = shop();
    let one = |seed| {
        let dice = &mut Dice(seed);
        let author = Author::write(dice, &shop, false, true);
        let mut text = author.text;
        let mut wanted = shop.clone();
        for _ in 0..2 {
            wanted = edited(dice, &wanted).0;
            text = saved(&text, &read(&wanted.to_string()));
        }
        text
    };
    check_with_another_parser(&seeds(60).map(one).collect::<Vec<_>>());
}

#[test]
fn changing_one_description_is_a_diff_of_one_line() {
    let (shop, mut wanted) = (shop(), read(include_str!("shop.yaml")));
    wanted.tools[2].tool.description.en = "Cancels an unpaid order".to_owned();
    for seed in seeds(40) {
        let text = Author::write(&mut Dice(seed), &shop, seed % 2 == 0, false).text;
        let expected = text.replace("Cancels an order", "Cancels an unpaid order");
        assert_eq!(saved(&text, &wanted).trim_end(), expected.trim_end());
    }
}
