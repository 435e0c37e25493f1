//! What a curl command would send.

use indexmap::IndexSet;

use super::{IN_FILE, form, glob};
use crate::{
    Finding, Result,
    formats::requests::NamedValue,
    message,
    model::BodyKind,
    platforms::http::{
        styles::escape,
        template::{UrlTemplate, has_scheme},
    },
    wire::Header,
};

#[derive(Clone, Default)]
pub enum CurlBody {
    #[default]
    None,
    Data(String),
    /// Data from a file or from another program, which is never read.
    DataInFile,
    /// A file as it is.
    File,
    Parts(Vec<NamedValue>),
}

#[derive(Default)]
pub struct CurlCommand {
    pub method: String,
    /// Each gets the same request. There is at least one.
    pub urls: Vec<String>,
    pub headers: Vec<Header>,
    pub body: CurlBody,
    /// The body's type, unless a header gives one. An upload has none, which a server takes for bytes.
    pub default_type: Option<BodyKind>,
    /// `name:password`.
    pub user: Option<String>,
    /// What it does that is not among these.
    pub findings: Vec<Finding>,
}

/// The options so far.
#[derive(Default)]
struct ParsedOptions<'a> {
    command: CurlCommand,
    input: Option<&'a str>,
    /// Each option that was given.
    given: IndexSet<&'a str>,
    urls: Vec<&'a str>,
    scheme: Option<&'a str>,
    query: Vec<String>,
    data: Option<String>,
    /// The options that take data from a file.
    data_files: Vec<&'a str>,
    parts: Vec<NamedValue>,
    upload: Option<&'a str>,
    cookies: Vec<&'a str>,
    /// From other options than `-H`, which wins over them.
    implied_headers: Vec<Header>,
    /// The names of headers that `-H` takes away, in lower case.
    removed: Vec<String>,
    /// Options that name a file, and those that a tool has no place for.
    unread: IndexSet<&'a str>,
    lost: IndexSet<String>,
}

/// The words after `curl`, if this command is one.
pub fn curl_arguments(words: &[String]) -> Option<&[String]> {
    const PREFIXES: &str = "$ % > PS ! { sudo time env exec command call if then else do";
    let is_prefix = |word: &&String| {
        PREFIXES.split(' ').any(|prefix| prefix == *word) || word.contains('=') || word.ends_with(['>', '$'])
    };
    let (program, arguments) = words[words.iter().take_while(is_prefix).count()..].split_first()?;
    is_curl(program).then_some(arguments)
}

/// The same, where another program runs it, as `timeout`, `xargs` and `docker exec` do.
pub fn wrapped_arguments(words: &[String]) -> Option<&[String]> {
    let arguments = &words[words.iter().position(|word| is_curl(word))? + 1..];
    (!matches!(words[0].as_str(), "echo" | "printf") && arguments.iter().any(|it| is_whole(it))).then_some(arguments)
}

fn is_curl(program: &str) -> bool {
    let name = program.rsplit(['/', '\\', '>']).next().unwrap_or_default();
    name.eq_ignore_ascii_case("curl") || name.eq_ignore_ascii_case("curl.exe")
}

fn is_whole(url: &str) -> bool {
    has_scheme(url) || url.starts_with("{{") && url.contains("}}/")
}

impl CurlCommand {
    /// From the options up to a `--next`, and the command's standard input if that is known.
    pub fn parse<'a>(options: &[(&'a str, &'a str)], input: Option<&'a str>) -> Result<Self> {
        let mut parsed = ParsedOptions { input, ..ParsedOptions::default() };
        options.iter().for_each(|(option, value)| parsed.take(option, value));
        parsed.finish()
    }
}

impl<'a> ParsedOptions<'a> {
    fn take(&mut self, option: &'a str, value: &'a str) {
        self.given.insert(option);
        let mut imply = |name, value: &str| self.implied_headers.push(Header::new(name, value));
        match option {
            "url" | "header" if value.starts_with('@') => drop(self.unread.insert(option)),
            "url" => self.urls.push(value),
            "proto-default" => self.scheme = Some(value),
            "request" => self.command.method = value.to_ascii_uppercase(),
            "header" => self.header(value),
            "user-agent" if value.is_empty() => self.header("User-Agent:"),
            "user-agent" => imply("User-Agent", value),
            "referer" => imply("Referer", value.trim_end_matches(";auto")),
            "range" => imply("Range", &format!("bytes={value}")),
            "oauth2-bearer" => imply("Authorization", &format!("Bearer {value}")),
            "cookie" if value.contains('=') => self.cookies.push(value),
            "cookie" if value.is_empty() => {}
            "cookie" | "config" | "netrc" | "netrc-optional" | "netrc-file" | "etag-compare" => {
                self.unread.insert(option);
            }
            "user" => self.command.user = Some(value.to_owned()),
            "data-raw" => self.add_data(option, value),
            "data" | "data-ascii" | "data-binary" | "json" => match (value.strip_prefix('@'), self.input) {
                (None, _) => self.add_data(option, value),
                (Some("-"), Some(input)) if matches!(option, "data-binary" | "json") => self.add_data(option, input),
                (Some("-"), Some(input)) => self.add_data(option, &input.replace(['\r', '\n'], "")),
                (Some(_), _) => self.data_files.push(option),
            },
            "data-urlencode" => match self.url_encoded(value) {
                Some(encoded) => self.add_data(option, &encoded),
                None => self.data_files.push(option),
            },
            "url-query" => match value.strip_prefix('+').map(str::to_owned).or_else(|| self.url_encoded(value)) {
                Some(encoded) => self.query.push(encoded),
                None => drop(self.unread.insert(option)),
            },
            "form" => {
                let form::CurlFormField { field, lost } = form::part(value);
                self.parts.push(field);
                self.lost.extend(lost.map(|setting| format!("--form …{setting}")));
            }
            "form-string" => self.parts.extend(value.split_once('=').map(|(name, text)| NamedValue::new(name, text))),
            "upload-file" => self.upload = Some(value),
            "digest" | "ntlm" | "negotiate" | "aws-sigv4" => {
                self.command.findings.push(message!("http-import-auth-unknown", kind = option).warning());
            }
            "get" | "head" | "globoff" | "variable" | "insecure" | "location" | "location-trusted" => {}
            _ => drop(self.lost.insert(format!("--{option}"))),
        }
    }

    /// `Name:` alone tells curl to leave a header out, and `Name;` to send it empty.
    fn header(&mut self, line: &str) {
        match (line.split_once(':'), line.strip_suffix(';')) {
            (Some((name, value)), _) if value.trim().is_empty() => self.removed.push(name.trim().to_ascii_lowercase()),
            (Some((name, value)), _) => self.command.headers.push(Header::new(name.trim(), value.trim())),
            (None, Some(name)) => self.command.headers.push(Header::new(name.trim(), "")),
            (None, None) => self.lost.extend(line.contains("{{").then(|| "--header".to_owned())),
        }
    }

    fn add_data(&mut self, option: &str, more: &str) {
        match &mut self.data {
            Some(data) => data.extend([if option == "json" { "" } else { "&" }, more]),
            None => self.data = Some(more.to_owned()),
        }
    }

    /// `None` for a file's content under no name.
    fn url_encoded(&self, part: &str) -> Option<String> {
        let (name, content) = match (part.split_once('='), part.split_once('@'), self.input) {
            (Some(pair), ..) => pair,
            (None, Some((name, "-")), Some(input)) => (name, input),
            (None, Some((name, _)), _) => return (!name.is_empty()).then(|| format!("{name}={IN_FILE}")),
            (None, None, _) => ("", part),
        };
        Some(if name.is_empty() { escape(content) } else { format!("{name}={}", escape(content)) })
    }

    fn finish(mut self) -> Result<CurlCommand> {
        let has = |option: &str| self.given.contains(option);
        let is_in_query = has("get");
        self.query.extend(self.data.take_if(|_| is_in_query));
        if is_in_query || self.data.is_some() || self.data_files.len() > 1 {
            self.unread.extend(self.data_files.drain(..));
        }
        let body = match (self.data.take(), self.data_files.first()) {
            _ if self.upload.is_some() => CurlBody::File,
            _ if !self.parts.is_empty() => CurlBody::Parts(std::mem::take(&mut self.parts)),
            (Some(data), _) => CurlBody::Data(data),
            (None, Some(&"data-binary")) => CurlBody::File,
            (None, Some(_)) => CurlBody::DataInFile,
            (None, None) if !is_in_query && self.given.iter().any(|it| it.starts_with("data") || *it == "json") => {
                CurlBody::DataInFile
            }
            (None, None) => CurlBody::None,
        };
        let has_body = !matches!(body, CurlBody::None);
        if self.command.method.is_empty() {
            let implied = [(has("head"), "HEAD"), (self.upload.is_some(), "PUT"), (has_body, "POST")];
            implied.iter().find(|(applies, _)| *applies).map_or("GET", |it| it.1).clone_into(&mut self.command.method);
        }
        self.command.default_type = match body {
            CurlBody::None | CurlBody::Parts(_) => None,
            _ => Some(if self.upload.is_some() { BodyKind::Binary } else { BodyKind::Form }),
        };
        self.command.urls = self.urls()?;
        self.finish_headers(has_body);
        self.report();
        Ok(CurlCommand { body, ..self.command })
    }

    fn urls(&mut self) -> Result<Vec<String>> {
        // Beside a real URL, a word that is none is a slip of quoting, or the value of an option that curl has gained.
        let mut given: Vec<_> = self.urls.iter().copied().filter(|url| is_whole(url)).collect();
        given.extend(self.urls.first().filter(|url| given.is_empty() && !url.trim().is_empty()));
        if given.is_empty() {
            return Err(message!("curl-no-url").into());
        }
        if let count @ 1.. = self.urls.len() - given.len() {
            self.command.findings.push(message!("curl-words-left-out", count = count).warning());
        }
        let (mut urls, mut has_pattern) = (Vec::new(), false);
        for url in given {
            let (expanded, is_left) =
                if self.given.contains("globoff") { (vec![url.to_owned()], false) } else { glob::expand(url) };
            urls.extend(expanded.iter().map(|url| self.completed(url)));
            has_pattern |= is_left;
            crate::limits::check_tool_count(urls.len())?;
        }
        self.command.findings.extend(has_pattern.then(|| message!("curl-pattern-kept").warning()));
        Ok(urls)
    }

    /// With its scheme, an uploaded file's name and the query that other options add.
    fn completed(&self, url: &str) -> String {
        let is_bare = !has_scheme(url) && !url.starts_with("{{");
        let url = if is_bare { format!("{}://{url}", self.scheme.unwrap_or("http")) } else { url.to_owned() };
        let UrlTemplate { origin, path, query } = UrlTemplate::new(&url);
        let file = self.upload.filter(|file| !matches!(*file, "-" | ".") && (path.is_empty() || path.ends_with('/')));
        let file = file.and_then(|file| file.rsplit(['/', '\\']).next());
        let file = file.map(|name| if name.contains("{{") { name.to_owned() } else { escape(name) });
        let path = file.map_or_else(|| path.to_owned(), |name| format!("{}/{name}", path.trim_end_matches('/')));
        let members = [query].into_iter().chain(self.query.iter().map(String::as_str)).filter(|it| !it.is_empty());
        let query = members.collect::<Vec<_>>().join("&");
        [origin, &path, if query.is_empty() { "" } else { "?" }, &query].concat()
    }

    fn finish_headers(&mut self, has_body: bool) {
        let CurlCommand { headers, user, .. } = &mut self.command;
        let has = |headers: &[Header], name: &str| headers.iter().any(|it| it.name.eq_ignore_ascii_case(name));
        if has(headers, "authorization")
            || ["digest", "ntlm", "negotiate", "aws-sigv4"].iter().any(|it| self.given.contains(it))
        {
            *user = None;
        }
        let mut implied = std::mem::take(&mut self.implied_headers);
        implied.extend((!self.cookies.is_empty()).then(|| Header::new("Cookie", self.cookies.join("; "))));
        let of_json = ["Content-Type", "Accept"].into_iter().filter(|_| self.given.contains("json"));
        implied.extend(of_json.map(|name| Header::new(name, "application/json")));
        // Of one option that is given twice, the last counts.
        let mut added = Vec::new();
        for header in implied.into_iter().rev() {
            let is_replaced = has(headers, &header.name) || self.removed.contains(&header.name.to_ascii_lowercase());
            if !header.value.is_empty() && !is_replaced && !has(&added, &header.name) {
                added.insert(0, header);
            }
        }
        headers.extend(added);
        let is_always_sent = |name: &&String| *name == "user-agent" || has_body && *name == "content-type";
        self.lost.extend(self.removed.iter().filter(is_always_sent).map(|name| format!("--header {name}:")));
    }

    fn report(&mut self) {
        let findings = &mut self.command.findings;
        findings
            .extend(self.unread.iter().map(|it| message!("curl-file-not-read", option = format!("--{it}")).warning()));
        if !self.lost.is_empty() {
            let options = crate::excerpt::excerpt(&Vec::from_iter(self.lost.drain(..)).join(", "), 200);
            findings.push(message!("curl-option-not-carried", options = options).warning());
        }
        let follows = self.given.contains("location") || self.given.contains("location-trusted");
        findings.extend(follows.then(|| message!("curl-redirects").note()));
        let skips_check = self.given.contains("insecure") && self.command.urls[0].starts_with("https:");
        findings.extend(skips_check.then(|| message!("curl-insecure").note()));
    }
}
