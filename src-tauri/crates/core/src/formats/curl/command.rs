//! What a curl command would send.

use crate::{
    Result, message,
    platforms::http::{styles::escape, template::has_scheme},
    wire::Header,
};

/// The short options that take a value, with the long names of those that shape the request.
const SHORT_OPTIONS: [(char, &str); 9] = [
    ('X', "request"),
    ('H', "header"),
    ('d', "data"),
    ('F', "form"),
    ('u', "user"),
    ('b', "cookie"),
    ('A', "user-agent"),
    ('e', "referer"),
    ('T', "upload-file"),
];
const OTHER_SHORT_OPTIONS: &str = "cCDEKmoPQrtUwxyYz";

/// The long options that take a value. Any other is a switch.
const LONG_OPTIONS: &str = "request header data data-ascii data-raw data-binary data-urlencode json form form-string \
    user oauth2-bearer cookie user-agent referer upload-file url url-query aws-sigv4 \
    abstract-unix-socket alt-svc cacert capath cert cert-type ciphers config connect-timeout connect-to continue-at \
    cookie-jar crlfile curves dns-servers doh-url dump-header etag-compare etag-save expect100-timeout hsts interface \
    keepalive-time key key-type libcurl limit-rate local-port max-filesize max-redirs max-time netrc-file noproxy \
    output output-dir parallel-max pass pinnedpubkey preproxy proto proto-default proto-redir proxy proxy-cacert \
    proxy-cert proxy-header proxy-key proxy-user range rate request-target resolve retry retry-delay retry-max-time \
    socks4 socks4a socks5 socks5-hostname speed-limit speed-time stderr time-cond tls-max tls13-ciphers trace \
    trace-ascii unix-socket variable write-out";

#[derive(Default)]
pub struct Command {
    pub method: String,
    pub url: String,
    pub headers: Vec<Header>,
    pub data: Option<String>,
    /// Its data is in a file, which is never read.
    pub data_in_file: bool,
    pub uploads: bool,
    /// The `name=value` parts of a multipart body.
    pub form: Vec<String>,
    /// `name:password`.
    pub user: Option<String>,
    /// A way of authenticating that Tooldesk does not have.
    pub other_auth: Option<String>,
}

/// The words after `curl`, if this command is one.
pub fn curl_arguments(words: &[String]) -> Option<&[String]> {
    let is_prefix = |word: &&String| matches!(word.as_str(), "$" | "%" | ">" | "sudo" | "time") || word.contains('=');
    let (program, arguments) = words[words.iter().take_while(is_prefix).count()..].split_first()?;
    let program = program.rsplit(['/', '\\', '>']).next()?.to_ascii_lowercase();
    matches!(program.as_str(), "curl" | "curl.exe").then_some(arguments)
}

impl Command {
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let mut command = Self::default();
        let (mut query, mut data_in_query, mut head, mut json) = (Vec::new(), false, false, false);
        for (option, value) in options(arguments)? {
            match option {
                "url" if command.url.is_empty() || !has_scheme(&command.url) && has_scheme(value) => {
                    command.url = value.to_owned();
                }
                "request" => command.method = value.to_ascii_uppercase(),
                "header" => command.headers.extend(header(value)),
                "user-agent" => command.headers.push(Header::new("User-Agent", value)),
                "referer" => command.headers.push(Header::new("Referer", value)),
                "cookie" if value.contains('=') => command.headers.push(Header::new("Cookie", value)),
                "oauth2-bearer" => command.headers.push(Header::new("Authorization", format!("Bearer {value}"))),
                "user" => command.user = Some(value.to_owned()),
                "digest" | "ntlm" | "negotiate" | "aws-sigv4" => command.other_auth = Some(option.to_owned()),
                "data" | "data-ascii" | "data-binary" | "json" if value.starts_with('@') => command.data_in_file = true,
                "data" | "data-ascii" | "data-binary" | "data-raw" => command.add_data("&", value),
                "json" => command.add_data("", value),
                "data-urlencode" => command.add_data("&", &url_encoded(value)),
                "url-query" => query.push(url_encoded(value)),
                "form" | "form-string" => command.form.push(value.to_owned()),
                "upload-file" => command.uploads = true,
                "get" => data_in_query = true,
                "head" => head = true,
                _ => {}
            }
            json |= option == "json";
        }
        if command.url.trim().is_empty() {
            return Err(message!("curl-no-url").into());
        }
        if !has_scheme(&command.url) && !command.url.starts_with("{{") {
            command.url.insert_str(0, "http://");
        }
        query.extend(command.data.take_if(|_| data_in_query));
        if !query.is_empty() {
            let start = if command.url.contains('?') { '&' } else { '?' };
            command.url = format!("{}{start}{}", command.url, query.join("&"));
        }
        for name in ["Content-Type", "Accept"].into_iter().filter(|_| json) {
            if !command.headers.iter().any(|header| header.name.eq_ignore_ascii_case(name)) {
                command.headers.push(Header::new(name, "application/json"));
            }
        }
        if command.method.is_empty() {
            let posts = command.data.is_some() || command.data_in_file || !command.form.is_empty();
            let implied = [(head, "HEAD"), (command.uploads, "PUT"), (posts, "POST")];
            command.method =
                implied.iter().find(|(applies, _)| *applies).map_or("GET", |(_, method)| method).to_owned();
        }
        Ok(command)
    }

    fn add_data(&mut self, separator: &str, more: &str) {
        match &mut self.data {
            Some(data) => data.extend([separator, more]),
            None => self.data = Some(more.to_owned()),
        }
    }
}

/// Each option by its long name, with its value. A bare word is a `url`.
fn options(arguments: &[String]) -> Result<Vec<(&str, &str)>> {
    let mut options = Vec::new();
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let mut value_of = |option: &str| words.next().ok_or_else(|| message!("curl-no-value", option = option));
        if let Some(long) = word.strip_prefix("--") {
            let takes_value = LONG_OPTIONS.split(' ').any(|known| known == long);
            options.push(if takes_value {
                (long, value_of(word)?)
            } else {
                long.split_once('=').unwrap_or((long, ""))
            });
        } else if let Some(letters) = word.strip_prefix('-') {
            for (index, letter) in letters.char_indices() {
                let long = SHORT_OPTIONS.iter().find(|(short, _)| *short == letter).map(|(_, long)| *long);
                if long.is_some() || OTHER_SHORT_OPTIONS.contains(letter) {
                    let attached = &letters[index + 1..];
                    let value = if attached.is_empty() { value_of(&format!("-{letter}"))? } else { attached };
                    options.extend(long.map(|long| (long, value)));
                    break;
                }
                options
                    .extend([('G', "get"), ('I', "head")].iter().filter(|one| one.0 == letter).map(|one| (one.1, "")));
            }
        } else if !word.trim().is_empty() {
            options.push(("url", word));
        }
    }
    Ok(options)
}

/// `Name:` alone tells curl to leave a header out, and `Name;` to send it empty.
fn header(line: &str) -> Option<Header> {
    match line.split_once(':') {
        Some((name, value)) => (!value.trim().is_empty()).then(|| Header::new(name.trim(), value.trim())),
        None => line.strip_suffix(';').map(|name| Header::new(name.trim(), "")),
    }
}

fn url_encoded(part: &str) -> String {
    match part.split_once('=') {
        Some(("", content)) => escape(content),
        Some((name, content)) => format!("{name}={}", escape(content)),
        None => escape(part),
    }
}
