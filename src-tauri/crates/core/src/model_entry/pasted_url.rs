//! A model's URL as people paste it: from an SDK's example, a curl command or a server's log.

use url::{Url, form_urlencoded};

use crate::{
    Result,
    credentials::is_credential_name,
    message,
    model::{HttpPlace, ModelApi, Secret},
    wire::address::{self, Reach},
};

/// How each API's operations end. One of no API in particular is the list of models.
const OPERATIONS: [(&str, Option<ModelApi>); 5] = [
    ("/chat/completions", Some(ModelApi::Openai)),
    ("/completions", Some(ModelApi::Openai)),
    ("/responses", Some(ModelApi::Openai)),
    ("/messages", Some(ModelApi::Anthropic)),
    ("/models", None),
];
/// Ollama's own API, beside which it has OpenAI's.
const OF_OLLAMA: [&str; 2] = ["/api/chat", "/api/generate"];

pub struct PastedUrl {
    pub base: String,
    /// It was in the query.
    pub key: Option<Secret>,
    /// Gemini has it in the path.
    pub model: Option<String>,
}

impl PastedUrl {
    pub fn read(text: &str, api: ModelApi) -> Result<Self> {
        let mut url = parse(text.trim().trim_matches(['"', '\'']))?;
        if Reach::of_url(&url) == Reach::Refused {
            return Err(message!("address-refused", host = url.host_str().unwrap_or_default()).into());
        }
        let key = take_key(&mut url);
        let whole = url.path().trim_end_matches('/').to_owned();
        let whole = if OF_OLLAMA.contains(&whole.as_str()) && api == ModelApi::Openai { "" } else { &whole };
        let Split { base, operation_of, model } = Split::of(whole);
        if let Some(other) = operation_of.filter(|other| *other != api) {
            return Err(message!("model-url-other-api", api = other.label(), chosen = api.label()).into());
        }
        url.set_path(&match missing_version(base, api) {
            None => base.to_owned(),
            // This server has no version in its paths. The operation stays, or the next reading would add one.
            Some(_) if operation_of.is_some() => whole.to_owned(),
            Some(version) => format!("{base}/{version}"),
        });
        Ok(Self { base: url.into(), key, model: model.map(address::decoded) })
    }
}

/// What comes before an operation's own path.
pub fn base_path(path: &str) -> &str {
    Split::of(path.trim_end_matches('/')).base
}

struct Split<'a> {
    base: &'a str,
    operation_of: Option<ModelApi>,
    model: Option<&'a str>,
}

impl<'a> Split<'a> {
    fn of(path: &'a str) -> Self {
        if let Some((base, rest)) = path.rsplit_once("/models/")
            && let Some((model, "generateContent" | "streamGenerateContent")) = rest.rsplit_once(':')
        {
            return Self { base, operation_of: Some(ModelApi::Gemini), model: Some(model) };
        }
        // Azure has `/models` for a base.
        let is_listing = |base: &str| base.rsplit('/').next().is_some_and(is_version);
        let found = OPERATIONS.iter().find_map(|(end, api)| {
            Some((path.strip_suffix(end).filter(|base| api.is_some() || is_listing(base))?, *api))
        });
        let (base, operation_of) = found.unwrap_or((path, None));
        Self { base, operation_of, model: None }
    }
}

fn is_version(segment: &str) -> bool {
    segment.strip_prefix('v').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
}

/// OpenAI's SDKs take a base URL with its version, and the others' one without.
fn missing_version(base: &str, api: ModelApi) -> Option<&'static str> {
    let has_none = !base.split('/').any(is_version);
    match api {
        ModelApi::Openai => base.is_empty().then_some("v1"),
        ModelApi::Anthropic => has_none.then_some("v1"),
        ModelApi::Gemini => has_none.then_some("v1beta"),
    }
}

fn parse(text: &str) -> Result<Url> {
    let read = |text: &str| match address::parse_url(text) {
        Err(error) if error.code() == "url-has-credentials" => Err(error),
        // The usual message repeats the text.
        url => url.ok().filter(|_| !text.contains("{{")).ok_or_else(|| message!("model-url-invalid").into()),
    };
    if text.is_empty() {
        return Err(message!("model-url-missing").into());
    }
    if text.contains("://") {
        return read(text);
    }
    let plain = read(&format!("http://{text}"))?;
    match Reach::of_url(&plain) {
        _ if text.starts_with('/') || text.starts_with("http:") || text.starts_with("https:") => read(""),
        Reach::Public if plain.domain().is_none_or(|name| name.contains('.')) => read(&format!("https://{text}")),
        // One word with no port is more likely a key or a model's name than a host.
        Reach::Public if plain.port().is_none() => read(""),
        _ => Ok(plain),
    }
}

/// Leaves the rest of the query as it was written, less Gemini's switch for streaming.
fn take_key(url: &mut Url) -> Option<Secret> {
    let (query, mut key) = (url.query()?.to_owned(), None);
    let kept = query.split('&').filter(|pair| match form_urlencoded::parse(pair.as_bytes()).next() {
        Some((name, _)) if is_credential_name(HttpPlace::Query, &name) => {
            let value = address::decoded(pair.split_once('=').unwrap_or_default().1);
            // An example has a shell's variable there.
            if !value.is_empty() && !value.starts_with('$') {
                key.get_or_insert(Secret::from(value));
            }
            false
        }
        Some((name, value)) => (&*name, &*value) != ("alt", "sse"),
        None => false,
    });
    let kept = Vec::from_iter(kept).join("&");
    url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    key
}
