use tooldesk_core::{
    Result,
    model::{
        ModelApi::{self, Anthropic, Gemini, Openai},
        ModelId, OpenModel,
    },
    model_entry::{ModelEntry, from_variables, starting_points},
};

const KEY: &str = "sk-Zq81LmPx0aT4vB7nYc2WdK9e";

fn entry(api: ModelApi, url: &str) -> ModelEntry {
    ModelEntry { api, base_url: url.into(), name: "small".into(), ..ModelEntry::default() }
}

fn read(entry: ModelEntry) -> Result<OpenModel> {
    entry.read(ModelId("one".into()))
}

fn key_of(open: &OpenModel) -> Option<&str> {
    open.key.as_ref().map(|key| key.expose())
}

#[test]
fn a_pasted_url_leads_to_the_operation_and_reads_the_same_again() {
    for (api, pasted, base) in [
        (Openai, "http://localhost:11434", "http://localhost:11434/v1"),
        (Openai, " localhost:11434/v1/\n", "http://localhost:11434/v1"),
        (Openai, "http://localhost:11434/api/chat", "http://localhost:11434/v1"),
        (Openai, "192.168.1.5:8080", "http://192.168.1.5:8080/v1"),
        (Openai, "gpu-box:8080", "http://gpu-box:8080/v1"),
        (Openai, "\"https://a.example/api/v1/chat/completions/\"", "https://a.example/api/v1"),
        (Openai, "a.example/v1/models", "https://a.example/v1"),
        (Openai, "https://a.example/v1/responses#top", "https://a.example/v1"),
        (Openai, "https://a.example/chat/completions", "https://a.example"),
        (Openai, "https://a.example/models/chat/completions", "https://a.example/models"),
        (Openai, "https://a.example/v1beta/openai/", "https://a.example/v1beta/openai"),
        (Anthropic, "https://a.example/v1/messages", "https://a.example/v1"),
        (Anthropic, "https://a.example/anthropic", "https://a.example/anthropic/v1"),
        (Gemini, "https://a.example", "https://a.example/v1beta"),
        (Gemini, "https://a.example/v1/models/x:streamGenerateContent?alt=sse", "https://a.example/v1"),
    ] {
        let model = read(entry(api, pasted)).unwrap().model;
        assert_eq!(model.url("/operation").unwrap().as_str(), format!("{base}/operation"), "{pasted}");
        assert_eq!(read(entry(api, &model.base_url)).unwrap().model, model, "{pasted}");
    }
    for point in starting_points() {
        assert_eq!(read(entry(point.api, point.base_url)).unwrap().model.base_url, point.base_url);
    }
}

#[test]
fn a_key_in_the_query_becomes_the_key_and_the_rest_stays() {
    let open =
        read(entry(Openai, &format!("https://a.example/d/chat/completions?api-version=1&api-key={KEY}"))).unwrap();
    assert_eq!(key_of(&open), Some(KEY));
    assert_eq!(
        open.model.url("/chat/completions").unwrap().as_str(),
        "https://a.example/d/chat/completions?api-version=1"
    );

    let url = format!("https://a.example/v1beta/models/flash:generateContent?key={KEY}");
    let open = read(ModelEntry { name: String::new(), ..entry(Gemini, &url) }).unwrap();
    assert_eq!((&*open.model.base_url, &*open.model.label), ("https://a.example/v1beta", "flash"));
    assert_eq!(key_of(&open), Some(KEY));
    assert_eq!(key_of(&read(ModelEntry { key: Some("typed".into()), ..entry(Gemini, &url) }).unwrap()), Some("typed"));
    assert_eq!(key_of(&read(entry(Gemini, "https://a.example?key=$GEMINI_API_KEY")).unwrap()), None);
}

#[test]
fn a_key_loses_what_a_paste_brings_with_it() {
    for pasted in [format!("{KEY}\r\n"), format!(" {KEY}\u{a0}"), format!("Bearer {KEY}\n")] {
        let open = read(ModelEntry { key: Some(pasted.into()), ..entry(Openai, "a.example") }).unwrap();
        assert_eq!(key_of(&open), Some(KEY));
    }
}

#[test]
fn bad_input_names_its_field_and_never_repeats_the_key() {
    let with_key = |key: String| ModelEntry { key: Some(key.into()), ..entry(Openai, "a.example") };
    for (bad, code, field) in [
        (entry(Openai, ""), "model-url-missing", "base_url"),
        (entry(Openai, KEY), "model-url-invalid", "base_url"),
        (entry(Openai, "/v1"), "model-url-invalid", "base_url"),
        (entry(Openai, &format!("ftp://a.example?key={KEY}")), "model-url-invalid", "base_url"),
        (entry(Openai, "https://{{host}}/v1"), "model-url-invalid", "base_url"),
        (entry(Openai, &format!("https://me:{KEY}@a.example")), "url-has-credentials", "base_url"),
        (entry(Openai, "https://a.example/v1/messages"), "model-url-other-api", "base_url"),
        (ModelEntry { name: " ".into(), ..entry(Openai, "a.example") }, "model-name-missing", "name"),
        (ModelEntry { name: KEY.into(), ..with_key(KEY.into()) }, "model-key-misplaced", "name"),
        (with_key(format!("{KEY}\nX-Other: 1")), "model-key-invalid", "key"),
        (with_key(format!("{KEY}…")), "model-key-invalid", "key"),
        (with_key("\n".into()), "secret-empty", "key"),
    ] {
        let error = read(bad).unwrap_err();
        assert_eq!((error.code(), error.field.as_deref()), (code, Some(field)));
        assert!(!error.to_string().contains(KEY), "{code}");
    }
}

#[test]
fn plain_http_is_warned_of_where_it_is_for_other_secrets() {
    let warns = |url| read(entry(Openai, url)).unwrap().model.exposes_key().is_some();
    let urls = ["http://a.example", "https://a.example", "http://localhost:1", "http://10.0.0.2"];
    assert_eq!(urls.map(warns), [true, false, false, false]);
}

#[test]
fn half_a_setting_in_the_environment_is_an_error() {
    let of = |pairs: &[(&str, &str)]| {
        from_variables(|name| {
            pairs.iter().find(|(end, _)| name == format!("TOOLDESK_MODEL{end}")).map(|it| it.1.into())
        })
    };
    let code = |pairs: &[(&str, &str)]| of(pairs).unwrap_err().code().to_owned();
    assert!(of(&[("_URL", ""), ("_KEY", " ")]).unwrap().is_none());
    assert_eq!(code(&[("_KEY", KEY)]), "model-variable-no-url");
    assert_eq!(code(&[("", "small")]), "model-variable-no-url");
    assert_eq!(code(&[("_URL", "a.example")]), "model-variable-no-name");
    assert_eq!(code(&[("_URL", "a.example"), ("", "small"), ("_API", "claude")]), "model-api-unknown");

    let open = of(&[("_URL", "a.example"), ("", "small"), ("_API", "Anthropic"), ("_KEY", "")]).unwrap().unwrap();
    assert_eq!((open.model.api, key_of(&open)), (Anthropic, None));
}
