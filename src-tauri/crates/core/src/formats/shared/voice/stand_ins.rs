//! An export's `{{secret__NAME}}` inside a URL or a `Cookie` header, read back as the protected value that it stands for.

use percent_encoding::percent_decode_str;

use super::values;
use crate::{
    credentials::{SECRET_VARIABLE, secret_variable},
    model::{FixedValue, HttpPlace, Tool},
    platforms::http::template::UrlTemplate,
};

/// Only a plain request has fixed values in its path.
pub fn protect(tool: &mut Tool, is_request: bool) {
    in_query(tool);
    if is_request {
        in_path(tool);
    }
    tool.http.fixed = std::mem::take(&mut tool.http.fixed).into_iter().flat_map(in_cookies).collect();
}

fn in_query(tool: &mut Tool) {
    let Some((address, query)) = tool.url.split_once('?') else { return };
    let mut rest = Vec::new();
    for member in query.split('&') {
        match member.split_once('=').map(|(name, value)| (percent_decode_str(name).decode_utf8_lossy(), value)) {
            Some((name, value)) if value == secret_variable(&name) => {
                tool.http.fixed.push(FixedValue::new(HttpPlace::Query, name, None));
            }
            _ => rest.push(member),
        }
    }
    tool.url = if rest.is_empty() { address.to_owned() } else { format!("{address}?{}", rest.join("&")) };
}

fn in_path(tool: &mut Tool) {
    let path = UrlTemplate::new(&tool.url).path.to_owned();
    let mut protected = path.clone();
    for variable in values::variables_in(&path) {
        let name = values::variable(variable).and_then(|name| name.strip_prefix(SECRET_VARIABLE));
        if let Some(name) = name.filter(|_| protected.contains(variable)) {
            protected = protected.replace(variable, &format!("{{{name}}}"));
            tool.http.fixed.push(FixedValue::new(HttpPlace::Path, name, None));
        }
    }
    tool.url = tool.url.replacen(&path, &protected, 1);
}

fn in_cookies(fixed: FixedValue) -> Vec<FixedValue> {
    let is_cookies = fixed.is_at(HttpPlace::Header, "Cookie");
    let header = fixed.value.as_deref().filter(|header| is_cookies && header.contains(SECRET_VARIABLE));
    let cookie =
        |pair: &str| pair.trim().split_once('=').map(|(name, it)| values::fixed(HttpPlace::Cookie, name, &it.into()));
    header.and_then(|header| header.split(';').map(cookie).collect()).unwrap_or_else(|| vec![fixed])
}
