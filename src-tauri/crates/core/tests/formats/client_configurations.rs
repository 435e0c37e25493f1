//! MCP clients' configurations, in the forms that the samples do not show.

use std::path::Path;

use serde_json::{Value, json};
use tooldesk_core::{
    export::{self, ExportOutput},
    formats::{Format, mcp_config::Folders, toolset_file},
    import::{self, ImportReading, InputFile},
    model::{Auth, Bundle, Toolset},
    platforms::PlatformId,
    programs,
};

fn read_all(text: &str) -> tooldesk_core::Result<Vec<ImportReading>> {
    import::read(&[InputFile { name: "", text }], None)
}

fn names(text: &str) -> Vec<String> {
    read_all(text).unwrap().iter().filter_map(|it| Some(it.server_name()?.to_owned())).collect()
}

fn only(server: Value) -> ImportReading {
    read_all(&json!({"mcpServers": {"it": server}}).to_string()).unwrap().remove(0)
}

#[test]
fn servers_are_found_wherever_a_client_or_a_readme_has_them() {
    for text in [
        r#"{"servers": {"a": {"command": "x"}}, "inputs": []}"#,
        r#"{"mcp.servers": {"a": {"url": "https://a.test"}}}"#,
        r#"{"context_servers": {"a": {"command": {"path": "x", "args": ["y"]}}}}"#,
        r#"{"mcp": {"a": {"type": "local", "command": ["x", "y"], "environment": {"A": "b"}}}}"#,
        r#"{"customizations": {"vscode": {"mcp": {"servers": {"a": {"command": "x"}}}}}}"#,
        r#"{"a": {"command": "x", "args": []}}"#,
        r#""mcpServers": {"a": {"command": "x"}}"#,
        r#"{"name": "a", "type": "http", "url": "https://a.test"}"#,
        "mcpServers:\n  - name: a\n    command: x\n",
        "Add this:\n```json\n{\"mcpServers\": {\"a\": {\"command\": \"x\"}}}\n```\nOr:\n```json\n{\"servers\": {\"a\": {\"command\": \"x\"}}}\n```\n",
    ] {
        assert_eq!(names(text), ["a"], "{text}");
    }
    assert_eq!(names(r#"{"command": "npx", "args": ["-y", "@acme/shop-mcp@1"]}"#), ["shop-mcp"]);
    assert_eq!(names(r#"{"mcpServers": {"io.acme/shop": {"command": "x"}}}"#), ["io.acme-shop"]);
}

#[test]
fn what_is_no_configuration_or_has_no_server_says_so() {
    for (text, code) in [
        (r#"{"mcpServers": {}}"#, "servers-none"),
        (r#"{"mcpServers": {"a": {}}}"#, "servers-no-address"),
        (r#"{"mcpServers": {"a": {"command": "x", "env": ["A"]}}}"#, "servers-wrong-shape"),
        (r#"{"mcpServers": {"a": {"type": "ws", "url": "wss://a.test"}}}"#, "servers-other-transport"),
        (r#"{"servers": {"production": {"url": "https://a.test"}}}"#, "formats-unrecognised"),
        (r#"{"build": {"command": "make"}}"#, "formats-unrecognised"),
        ("asyncapi: 3.0.0\nservers:\n  a: {url: 'https://a.test/sse'}\n", "known-description"),
    ] {
        assert_eq!(read_all(text).unwrap_err().code(), code, "{text}");
    }
    let many: Value = (0..501).map(|number| (number.to_string(), json!({"command": "x"}))).collect();
    assert_eq!(read_all(&json!({"mcpServers": many}).to_string()).unwrap_err().code(), "servers-too-many");
}

#[test]
fn an_argument_loses_its_credential_and_the_program_gets_it_back() {
    for arguments in [
        &["--api-key", "canary"][..],
        &["--api-key=canary"],
        &["--password", "canary=1 2"],
        &["--env=DB_PASSWORD=canary"],
        &["--header", "Authorization: Bearer canary"],
        &["-H", "X-Api-Key:canary"],
        &["redis://:canary@localhost:6379/0"],
        &["--url=mysql://root:canary#canary@db/shop?ssl=1"],
        &["https://a.test/mcp?token=canary&page=2"],
        &["--config", r#"{"apiKey":"canary","depth":2}"#],
        &["Server=db;User Id=sa;Password=canary-77;Encrypt=false"],
        &["ghp_canaryAb3dEf6hIj9kLm2nOp5qRs8tUv1w"],
        &["-c", "run --token 'canary-1' && echo done"],
        &["--token", "canary-token-12345", "--also", "x/canary-token-12345"],
    ] {
        let imported = only(json!({"command": "server", "args": arguments})).imported;
        let stored = serde_json::to_string(&imported.toolset).unwrap();
        assert!(!stored.contains("canary"), "{stored}");
        let value_of = |name: &str| {
            let variable = imported.toolset.protected().find(|it| it.name == name)?;
            Some(imported.secrets.iter().find(|found| found.kind == variable.kind)?.value.expose())
        };
        let filled = imported.toolset.command[1..].iter().map(|it| programs::with_variables(it, value_of));
        assert_eq!(filled.collect::<Vec<_>>(), arguments);
    }
}

#[test]
fn a_header_that_was_copied_from_a_page_is_still_a_bearer_token() {
    let imported =
        only(json!({"url": "https://a.test", "headers": {"authorization": "Bearer\u{a0}canary-1\n"}})).imported;
    assert_eq!((imported.toolset.auth, imported.secrets[0].value.expose()), (Auth::Bearer, "canary-1"));
}

#[test]
fn a_key_that_was_typed_into_a_command_is_not_exported() {
    let command = ["server", "--api-key", "canary-1", "redis://:canary-2@db"].map(str::to_owned).into();
    let toolset = Toolset { name: "typed".to_owned(), platform: PlatformId::Mcp, command, ..Toolset::default() };
    let export =
        export::export(Bundle { toolset, tools: Vec::new(), trials: Vec::new() }, Format::Tooldesk, false).unwrap();
    let ExportOutput::Text(text) = export.output else { panic!("a toolset file is one text") };
    let command = toolset_file::read(&text).unwrap().toolset.command;
    assert_eq!(command, ["server", "--api-key", "${ARG_API_KEY}", "redis://:${ARG_3}@db"]);
    assert_eq!(crate::codes(&export.findings), ["formats-credential-stripped"]);
}

#[test]
fn ordinary_arguments_stay() {
    let arguments = [
        "-y",
        "@modelcontextprotocol/server-everything@2025.9.25",
        "ghcr.io/github/github-mcp-server",
        "--no-auth",
        "stdio",
        "--token-file",
        "/run/token",
        "--ssh-key",
        "~/.ssh/id",
        "--from",
        "git+https://github.com/acme/server@v1",
        "http://localhost:4873/@acme/server",
        "postgresql://localhost/shop",
        r"C:\Users\Ann\My Documents",
        "--mount",
        "type=bind,src=/a,dst=/b",
    ];
    let toolset = only(json!({"command": r"C:\Program Files\nodejs\npx.cmd", "args": arguments})).imported.toolset;
    assert_eq!(toolset.command[1..], arguments);
    assert_eq!(toolset.fixed, []);
}

#[test]
fn a_project_s_server_starts_in_the_project() {
    let server = json!({"command": "node", "args": ["${workspaceFolder}/a.js", "${userHome}/b"]});
    let placed = |path: &str| {
        let folders = Folders::around(Path::new(path), Some(Path::new("/home/ann")));
        let toolset = only(server.clone()).with_folders(&folders).imported.toolset;
        (toolset.command[1..].join(" "), toolset.folder, toolset.fixed.len())
    };
    for path in ["/shop/.vscode/mcp.json", "/shop/.mcp.json"] {
        assert_eq!(placed(path), ("/shop/a.js /home/ann/b".to_owned(), "/shop".to_owned(), 0));
    }
    for path in ["/home/ann/.cursor/mcp.json", ""] {
        assert_eq!(placed(path), ("${workspaceFolder}/a.js /home/ann/b".to_owned(), String::new(), 1));
    }

    let of = |program| json!({"mcpServers": {"db": {"command": program}}});
    let claude =
        json!({"mcpServers": of("a")["mcpServers"], "projects": {"/work/shop": of("b"), "/empty": {"mcpServers": {}}}});
    let readings = read_all(&claude.to_string()).unwrap().into_iter().map(|it| it.with_folders(&Folders::default()));
    let found: Vec<_> = readings.map(|it| [it.imported.toolset.name, it.imported.toolset.folder]).collect();
    assert_eq!(found, [["db", ""], ["db-shop", "/work/shop"]]);
}
