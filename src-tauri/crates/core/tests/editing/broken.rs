//! Each error names its line, whether the file is run from or imported.

use tooldesk_core::{
    Problem,
    formats::{self, toolset_file},
};

use crate::{HEAD, read};

#[track_caller]
fn is_refused(file: &str, code: &str, line: u32) {
    let imported = formats::read(file).and_then(|(_, imported)| match imported.skipped.first() {
        Some(skipped) => Err(Problem::from(skipped.reason.clone())),
        None => Ok(()),
    });
    for error in [toolset_file::read(file).unwrap_err(), imported.unwrap_err()] {
        assert_eq!((error.code(), error.line()), (code, Some(line)), "{file}");
    }
}

#[test]
fn conflict_markers_are_named() {
    let plain = "<<<<<<< HEAD\n      ours\n=======\n      theirs\n>>>>>>> topic\n";
    let diff3 = plain.replace("=======", "||||||| base\n      base\n=======");
    let indented: String = diff3.lines().map(|line| format!("      {}\n", line.trim())).collect();
    for conflict in [plain, &diff3, &indented, ">>>>>>> topic\n", &plain.replace("<<<<<<<", "<<<<<<<<<<")] {
        for header in ["|\n      Finds", ">\n      Finds", "\"Finds\n      it"] {
            let end = if header.starts_with('"') { "      end\"\n" } else { "" };
            let file = format!("{HEAD}tools:\n  - name: a\n    description: {header}\n{conflict}{end}");
            is_refused(&file, "formats-conflict-markers", 8);
            is_refused(&file.replace('\n', "\r\n"), "formats-conflict-markers", 8);
        }
    }
    is_refused(&format!("<<<<<<< HEAD\n{HEAD}=======\n>>>>>>> topic\n"), "formats-conflict-markers", 1);
    let json = "{\"tooldesk\": 1,\n<<<<<<< HEAD\n\"name\": \"a\"\n=======\n\"name\": \"b\"\n>>>>>>> topic\n}";
    is_refused(json, "formats-conflict-markers", 2);
}

#[test]
fn a_broken_toolset_file_is_still_known_for_one() {
    for file in ["# Ours\ntooldesk: 1\nname: [", "// Ours\n{\"name\": \"a\", \"tooldesk\": 1,", "? tooldesk\n: 1\n"] {
        assert!(toolset_file::is_one(file), "{file}");
    }
    for other in ["", "Made by tooldesk", "[{\"parameters\": {\"tooldesk\": 1}}]"] {
        assert!(!toolset_file::is_one(other), "{other}");
    }
}

#[test]
fn an_underlined_heading_is_no_conflict() {
    let file = format!("{HEAD}tools:\n- name: a\n  description: |\n    Summary\n    =======\n    >>>>>>> quoted\n");
    assert!(read(&file).tools[0].tool.description.en.contains("======="));
}

#[test]
fn an_error_of_meaning_has_its_line() {
    let tools = "tools:\n  - name: a.b\n  # The second\n  - url: /b\n    name: '0'\n";
    for (more, code, line) in [
        ("    colour: red\n", "formats-unknown-key", 9),
        ("    a.b: red\n", "formats-unknown-key", 9),
        ("    execution:\n      mode: instant\n      retry: 2h\n", "formats-bad-value", 11),
        (
            "    cases:\n    - name: x\n    - name: y\n      expect: {\n        contain: z }\n",
            "formats-unknown-key",
            13,
        ),
        ("    cases: 3\n", "formats-wrong-type", 9),
        ("  - url: /c\n", "formats-key-missing", 9),
        ("  -\n", "formats-wrong-type", 9),
        ("environments:\n- name: a\n- name: b\n  host: c\n", "formats-unknown-key", 12),
        ("fixed:\n- name: a\n  place: nowhere\n", "formats-bad-value", 11),
        ("command: node server.js\n", "program-command-is-text", 9),
    ] {
        is_refused(&format!("{HEAD}{tools}{more}"), code, line);
    }
    is_refused("# Ours\ntooldesk: 2\n", "formats-version", 2);
    is_refused("tooldesk: 1\nname: a\nplatform: zapier\n", "platform-unknown", 3);
    is_refused(
        "{\"tooldesk\": 1, \"name\": \"a\", // c\n\"platform\": \"http\",\n\"colour\": 1}",
        "formats-unknown-key",
        3,
    );
    let repeated = toolset_file::read(&format!("{HEAD}{tools}  - name: a.b\n")).unwrap_err();
    assert_eq!((repeated.code(), repeated.line()), ("formats-name-repeated", Some(9)));
}

#[test]
fn a_file_cut_anywhere_reads_or_names_a_line() {
    let yaml = include_str!("shop.yaml");
    let json = format!("{:#}", toolset_file::write(&read(yaml)));
    for (file, may_read) in [(yaml, true), (&json, false)] {
        for (end, _) in file.char_indices().skip(1).step_by(7) {
            match toolset_file::read(&file[..end]) {
                Ok(_) => assert!(may_read),
                Err(error) => assert!(error.line().is_some(), "{error}\n{}", &file[..end]),
            }
        }
    }
    for empty in ["", "\n  \n", "# Nothing yet\n", "\u{feff}"] {
        assert_eq!(toolset_file::read(empty).unwrap_err().code(), "formats-empty");
        assert_eq!(formats::read(empty).unwrap_err().code(), "formats-empty");
    }
}
