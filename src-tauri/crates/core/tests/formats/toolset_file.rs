use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};
use tooldesk_core::{
    export,
    formats::{Format, toolset_file},
    import,
    json::JsonText,
    model::*,
    platforms::PlatformId,
    schema::Validator,
    signing::Preset,
};

use crate::{
    fuzz::{any_json, any_text},
    read, seeded, text_of,
};

fn file_with(tool: Value) -> String {
    json!({"tooldesk": 1, "name": "shop", "platform": "senler", "base_url": null, "tools": [tool]}).to_string()
}

fn published_schema() -> Validator {
    Validator::new(&serde_json::from_str(include_str!("../../../../../docs/toolset.schema.json")).unwrap()).unwrap()
}

#[test]
fn a_plain_text_is_in_the_language_that_the_model_reads() {
    let bundle = toolset_file::read(&file_with(json!({"name": "find", "description": "Ищет"}))).unwrap();
    assert_eq!(bundle.tools[0].tool, Tool { description: Bilingual::new("", "Ищет"), ..Tool::named("find") });
}

#[test]
fn defaults_are_left_out() {
    let tool =
        json!({"name": "find", "enabled": true, "input_schema": {}, "execution": {"mode": "instant", "retry": "5m"}});
    let written = toolset_file::write(&toolset_file::read(&file_with(tool)).unwrap());
    let tools = json!([{"name": "find", "execution": {"retry": "5m"}}]);
    assert_eq!(written, json!({"tooldesk": 1, "name": "shop", "platform": "senler", "tools": tools}));
}

#[test]
fn a_mistake_is_named_with_its_place_and_the_published_schema_agrees() {
    for (tool, code, place) in [
        (
            json!({"name": "a", "cases": [{"expect": {"contain": "x"}}]}),
            "formats-unknown-key",
            "tools[a].cases[0].expect.contain",
        ),
        (json!({"name": "a", "secret": "hunter2"}), "formats-unknown-key", "tools[a].secret"),
        (json!({"name": "a", "command": "node server.js"}), "formats-unknown-key", "tools[a].command"),
        (json!({"name": "a", "title": {"de": "x"}}), "formats-unknown-key", "tools[a].title.de"),
        (json!({"name": "a", "execution": {"retry": "2h"}}), "formats-bad-value", "tools[a].execution.retry"),
        (
            json!({"name": "a", "cases": [{"expect": {"ok": "yes"}}]}),
            "formats-bad-value",
            "tools[a].cases[0].expect.ok",
        ),
        (json!({"name": "a", "cases": {}}), "formats-wrong-type", "tools[a].cases"),
        (json!({"url": "https://example.com"}), "formats-key-missing", "tools[0].name"),
    ] {
        let file = file_with(tool);
        let error = toolset_file::read(&file).unwrap_err();
        assert_eq!((error.code(), &*error.message.args["place"]), (code, place));
        assert!(!published_schema().accepts(&serde_json::from_str(&file).unwrap()), "{file}");
    }
}

#[test]
fn a_file_to_run_from_is_refused_whole_but_an_import_skips_the_bad_tool() {
    let file = "tooldesk: 1\nname: shop\nplatform: mcp\ntools:\n  - name: good\n  - {name: bad, enabled: 3}\n";
    assert_eq!(toolset_file::read(file).unwrap_err().code(), "formats-bad-value");
    let imported = read(file).unwrap().imported;
    assert_eq!((imported.tools.len(), &*imported.skipped[0].name), (1, "bad"));

    for (file, code) in [
        ("{\"tooldesk\": 2, \"anything\": 1}", "formats-version"),
        ("[{\"name\": \"a\"}]", "formats-not-toolset-file"),
        ("tooldesk: 1\nname: a\nplatform: zapier", "platform-unknown"),
        ("tooldesk: 1\nname: a\nplatform: mcp\ntools: [{name: x}, {name: x}]", "formats-name-repeated"),
    ] {
        assert_eq!(toolset_file::read(file).unwrap_err().code(), code);
    }
}

#[test]
fn a_schema_has_its_own_limits_on_depth_and_size() {
    let nested = |depth: usize| (1..depth).fold(json!({}), |inner, _| json!({"not": inner}));
    let sized = |bytes: usize| json!({"title": "x".repeat(bytes - r#"{"title":""}"#.len())});
    let outcome = |schema: Value| {
        let bundle = toolset_file::read(&file_with(json!({"name": "a", "input_schema": schema})));
        bundle.and_then(|bundle| bundle.tools[0].tool.input_schema.parse()).err().map(|error| error.code().to_owned())
    };
    let limit = tooldesk_core::limits::JSON_BYTES;
    assert_eq!([outcome(nested(100)), outcome(sized(limit))], [None, None]);
    assert_eq!(outcome(nested(101)).unwrap(), "json-too-deep");
    assert_eq!(outcome(sized(limit + 1)).unwrap(), "json-too-large");
}

fn object_text() -> impl Strategy<Value = JsonText> {
    vec((any_text(), any_json()), 0..3).prop_map(|members| JsonText::pretty(&members.into_iter().collect()))
}

fn text() -> impl Strategy<Value = Bilingual> {
    (option::of(any_text()), option::of(any_text()))
        .prop_map(|(en, ru)| Bilingual::new(en.unwrap_or_default(), ru.unwrap_or_default()))
}

fn auth() -> impl Strategy<Value = Auth> {
    (any_text(), 0..6usize).prop_map(|(name, which)| {
        let (username, header) = (name.clone(), name.clone());
        [
            Auth::None,
            Auth::Bearer,
            Auth::Signature,
            Auth::Basic { username },
            Auth::ApiKeyHeader { name: header },
            Auth::ApiKeyQuery { name },
        ][which]
            .clone()
    })
}

prop_compose! {
    fn case()(
        (name, instance, contains) in (any_text(), option::of(any_text()), option::of(any_text())),
        (arguments, values) in (object_text(), vec((any_text(), any_json()), 0..3)),
        (schema, captures) in (option::of(object_text()), vec((any_text(), any_text()), 0..3)),
        (validate, ok, status, max_ms) in any::<(bool, bool, Option<u16>, Option<u32>)>(),
    ) -> Case {
        let json = values.into_iter().map(|(pointer, value)| (pointer, JsonText::compact(&value))).collect();
        let expect = Expect { ok, status, contains, json, schema, max_ms };
        Case { uid: name.clone(), name, arguments, validate, instance, expect, capture: captures.into_iter().collect() }
    }
}

prop_compose! {
    fn binding()(
        (method, auth) in (select(&["GET", "POST", "PATCH"][..]), option::of(auth())),
        body in select(&[BodyKind::None, BodyKind::Json, BodyKind::Form, BodyKind::Multipart][..]),
        placed in vec((any_text(), option::of(any_text()), option::of(Just(HttpStyle::DeepObject)), any::<Option<bool>>()), 0..2),
        fixed in vec(option::of(any_text()), 0..2),
    ) -> HttpBinding {
        let place = |(key, name, style, explode)| (key, Placement { name, style, explode, ..HttpPlace::Query.into() });
        let fixed = fixed.into_iter().map(|value| FixedValue::new(HttpPlace::Header, "X-Shop", value));
        HttpBinding { method: method.to_owned(), body, optional_body: false, arguments: placed.into_iter().map(place).collect(), fixed: fixed.collect(), auth }
    }
}

prop_compose! {
    /// Every field is written out, so that one added to the model must be added here.
    fn entry()(
        (title, description, response_description, agent_description) in (text(), text(), text(), any_text()),
        (url, resource_uri, tool_id) in ("(https://example\\.com/[a-z{}]{0,6})?", any_text(), any_text()),
        (input_schema, output_schema, other_keys) in (object_text(), option::of(object_text()), option::of(object_text())),
        [enabled, destructive, configurable, allow_multiple, synced, signed, visible_to_model, visible_to_app] in any::<[bool; 8]>(),
        [read_only, destroys, idempotent, open_world] in any::<[Option<bool>; 4]>(),
        permission in select(&[Permission::AlwaysAllow, Permission::NeedsApproval, Permission::Blocked][..]),
        (mode, timeout_s, retry) in (select(&[Mode::Instant, Mode::Background][..]), select(&[20, 29, 30, 120][..]), select(&[RetryWindow::None, RetryWindow::OneDay][..])),
        operation in option::of(select(&[Operation::Read, Operation::Trigger][..])),
        instances in vec((any_text(), object_text(), vec(any_text(), 0..2)), 0..2),
        (http, mut cases, file_id) in (binding(), vec(case(), 0..2), "(once_[a-z]{8})?"),
        ((count, delay_s, backoff, except_statuses), [arguments_at_root, strict], kept) in (
            (0..3u32, 0..3u32, select(&[Backoff::Fixed, Backoff::Exponential][..]), vec(400..403u16, 0..2)),
            any::<[bool; 2]>(),
            vec((select(&["vapi", "retell"][..]), object_text()), 0..3),
        ),
    ) -> ToolEntry {
        let instances = instances.into_iter().map(|(id, configuration, private_keys)| Instance { uid: id.clone(), id, configuration, private_keys });
        let tool = Tool {
            retries: RetryPlan { count, delay_s, backoff, except_statuses }, arguments_at_root, strict,
            other_keys: kept.into_iter().map(|(format, keys)| (format.to_owned(), keys)).collect(),
            name: String::new(), title, description, response_description, agent_description, url, input_schema, output_schema,
            enabled, permission, operation, destructive, configurable, allow_multiple, http, synced,
            listed_name: tool_id.clone(),
            reply: ReplyFields { keep: read_only.map(|any| Vec::from_iter(any.then(|| resource_uri.clone()))) },
            execution: Execution { mode, timeout_s, retry },
            hints: Hints { read_only, destructive: destroys, idempotent, open_world },
            instances: instances.collect(),
            app: AppLink { resource_uri, visible_to_model, visible_to_app },
            drupal: DrupalConfig { tool_id, other_keys },
        };
        tell_cases_apart(&mut cases);
        ToolEntry { tool, file_id, cases, signed }
    }
}

fn body() -> impl Strategy<Value = JsonText> {
    let reordered = JsonText::pretty(&json!({"call_id": "{id}", "tool": "{tool}", "arguments": "{arguments}"}));
    let odd = ["{arguments}", "\"{arguments}\"", "{\"unfinished\": ", "null"].map(JsonText::from);
    prop_oneof![object_text(), select([&odd[..], &[reordered, Envelope::default().body]].concat())]
}

prop_compose! {
    fn envelope()(
        (body, result, error, failed) in (body(), any_text(), any_text(), any_text()),
        (rows, success, max_characters) in (option::of((any_text(), any_text())), vec(200..203u16, 0..2), any::<Option<u32>>()),
        (waits_s, statuses) in (vec(0..9u32, 0..3), vec(select(&[Statuses::One(429), Statuses::Class(5)][..]), 0..2)),
        escapes in select(&[Escapes::Minimal, Escapes::Dotnet][..]),
        (content_type, id_form) in (select(&["application/json", "text/plain", ""][..]), select(&[IdForm::Uuid, IdForm::Digits][..])),
    ) -> Envelope {
        Envelope {
            body, result, error, failed, success, max_characters, escapes, id_form,
            rows: rows.map(|(list, id)| EnvelopeRows { list, id }),
            retry: EnvelopeRetry { waits_s, except: statuses.iter().rev().skip(1).copied().collect(), statuses },
            content_type: content_type.to_owned(),
        }
    }
}

prop_compose! {
    fn bundle()(
        (platform, language) in (select(PlatformId::ALL), select(&Language::ALL[..])),
        (name, base_url, dashboard_url) in (any_text(), "(https://example\\.com)?", "(https://example\\.com/keys)?"),
        (ids, reserved_names, environments) in (vec((any_text(), any_text()), 0..3), vec(any_text(), 0..2), vec((any_text(), any::<bool>()), 0..2)),
        (preset, auth) in (option::of(select(&Preset::ALL[..])), auth()),
        (envelope, variant) in (option::of(envelope()), select(&["", "flat"][..])),
        (command, folder) in (vec(any_text(), 0..3), any_text()),
        (mut tools, prompts) in (vec(entry(), 0..3), vec((any_text(), any_text()), 0..3)),
    ) -> Bundle {
        tools.iter_mut().enumerate().for_each(|(index, entry)| entry.tool.name = format!("tool_{index}"));
        let environments = environments.into_iter().enumerate().map(|(index, (name, is_renamed))| {
            let mut environment = Environment::new(format!("{name}{index}"), "http://localhost:1");
            environment.variables.insert("label".to_owned(), JsonText::compact(&name.as_str().into()));
            if index == 0 && is_renamed {
                environment.base_url = std::mem::take(&mut environment.origin) + "/v2";
            }
            if is_renamed { Environment { name: format!("{name}e"), ..environment } } else { environment }
        });
        let toolset = Toolset {
            envelope, envelope_variant: variant.to_owned(),
            name: format!("{name}s"), platform, language, base_url, dashboard_url, auth, reserved_names,
            command, folder,
            ids: ids.into_iter().collect(),
            signing: preset.map(Preset::recipe),
            fixed: preset.iter().map(|_| FixedValue::of(HttpPlace::Body, "price", &serde_json::json!(1.5))).collect(),
            environments: environments.collect(),
            variables: preset.iter().flat_map(|_| [("count", "12345678901234567890.10"), ("none", "null"), ("digits", "\"007\"")])
                .map(|(name, value)| (name.to_owned(), value.into())).collect(),
            credentials: preset.map(|_| ("query:sig".to_owned(), CredentialRuling::Ordinary)).into_iter().collect(),
        };
        let mut uids = TrialUids::default();
        let trials = prompts.into_iter().enumerate().map(|(index, (prompt, system))| {
            let tool = tools.get(index).map(|entry| ExpectedTool { id: None, name: entry.tool.name.clone() });
            let arguments = tool.as_ref().map(|_| r#"{"z":1.10,"a":"007"}"#.into());
            let (prompt, share) = (format!("{prompt}?"), [1.0, 0.8][index % 2]);
            Trial { uid: uids.next(&prompt, |_| false), prompt, system, expect: TrialExpect { tool, arguments }, share }
        }).collect();
        Bundle { toolset, tools, trials }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_format_is_lossless(bundle in bundle(), yaml: bool) {
        let export = export::export(bundle.clone(), Format::Tooldesk, yaml).unwrap();
        prop_assert_eq!(&export.findings, &[]);
        let text = text_of(&export);
        prop_assert_eq!(&toolset_file::read(&text).unwrap(), &bundle, "{}", text);

        let target = import::ImportTarget { name: &bundle.toolset.name, ..crate::new_toolset() };
        let imported = crate::bundle_of(import::plan(read(&text).unwrap(), &target).unwrap());
        prop_assert_eq!(text_of(&export::export(imported, Format::Tooldesk, yaml).unwrap()), text);
    }
}

#[test]
fn the_published_schema_takes_every_export() {
    let schema = published_schema();
    proptest!(seeded(100), |(bundle in bundle())| prop_assert_eq!(schema.violations(&toolset_file::write(&bundle)), []));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_toolset_can_be_saved_over_any_other(before in bundle(), after in bundle(), yaml: bool) {
        let file = text_of(&export::export(before, Format::Tooldesk, yaml).unwrap());
        let edited = toolset_file::edit(file.as_bytes(), &after);
        prop_assert!(edited.is_ok(), "{:?}\n{}", edited, file);
        prop_assert_eq!(toolset_file::read(str::from_utf8(&edited.unwrap()).unwrap()).unwrap(), after);
    }
}
