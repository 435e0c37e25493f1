//! Whether a request was signed with the toolset's secret, or has its key.

use super::IncomingCalls;
use crate::{
    Message, Result,
    diagnosis::CapturedRequest,
    message,
    model::{Auth, AuthCheck, HttpPlace, Secret, SecretKind, Toolset},
    signing::{Recipe, Signable},
    wire::{Header, RedactedRequest, Secrets},
};

const SIGNATURE: &str = "{signature}";

pub(super) fn check(
    found: &IncomingCalls,
    request: &CapturedRequest,
    auth: &Auth,
    secrets: &Result<Secrets>,
) -> (AuthCheck, Message) {
    let toolset = found.toolset;
    let recipe = toolset.rules().recipe(toolset).filter(|_| *auth == Auth::Signature);
    let (what, kind) =
        if recipe.is_some() { ("signature", SecretKind::Signing) } else { ("key", SecretKind::Credential) };
    let is_present = match (&recipe, auth) {
        (Some(recipe), _) => carriers(recipe).all(|ours| request.parts_by(ours).is_some()),
        (None, Auth::None | Auth::Signature) => return (AuthCheck::NotAsked, message!("incoming-proof-not-asked")),
        (None, _) => sent_key(request, auth).is_some(),
    };
    if !is_present {
        return (AuthCheck::Absent, message!("incoming-proof-absent", what = what));
    }
    if let Auth::Oauth2(_) = auth {
        return (AuthCheck::NoSecret, message!("oauth-incoming-unverified"));
    }
    let proves = |kind: &SecretKind| -> Result<Option<bool>> {
        let secret = secrets.as_ref().map_err(Clone::clone)?.get(kind);
        let proves = |secret| match &recipe {
            Some(recipe) => signed_url(recipe, secret, found, request).map(|url| url.is_some()),
            None => has_key(request, auth, secret),
        };
        secret.map(proves).transpose()
    };
    match proves(&kind) {
        Err(error) => (AuthCheck::SecretUnusable, error.message),
        Ok(None) => (AuthCheck::NoSecret, message!("incoming-proof-no-secret", what = what)),
        Ok(Some(true)) => (AuthCheck::Verified, message!("incoming-proof-verified", what = what)),
        _ if proves(&SecretKind::PreviousSigning) == Ok(Some(true)) => {
            (AuthCheck::Previous, message!("incoming-proof-previous"))
        }
        _ if recipe.is_some_and(|recipe| recipe.assumed) => {
            (AuthCheck::Wrong, message!("incoming-proof-wrong-assumed"))
        }
        _ => (AuthCheck::Wrong, message!("incoming-proof-wrong", what = what)),
    }
}

/// Those in which the toolset's calls prove who sent them.
pub(super) fn header_names(toolset: &Toolset, auth: &Auth) -> Vec<String> {
    let recipe = toolset.rules().recipe(toolset).filter(|_| *auth == Auth::Signature);
    let of_key = RedactedRequest::new("", "").authenticated(auth).headers.into_iter().map(|header| header.name);
    recipe.into_iter().flat_map(|recipe| recipe.headers).map(|header| header.name).chain(of_key).collect()
}

fn carriers(recipe: &Recipe) -> impl Iterator<Item = &Header> {
    recipe.headers.iter().filter(|header| header.value.contains(SIGNATURE))
}

/// If the secret signed the request, the URL that it did that for. A tunnel hides which one the platform called.
pub(super) fn signed_url(
    recipe: &Recipe,
    secret: &Secret,
    found: &IncomingCalls,
    request: &CapturedRequest,
) -> Result<Option<String>> {
    let of_body = found.matched.calls.first().and_then(|call| call.id.as_deref());
    let timestamp = request.timestamp_by(recipe).unwrap_or_default();
    let (id, method, path) = (request.id_by(recipe).or(of_body).unwrap_or_default(), &request.method, &request.path);
    let own = found.first_tool().map(|tool| found.toolset.own_url(tool));
    let urls = request.possible_urls(own.as_deref()).into_iter().chain([String::new()]);
    let bodies = [Some(&request.body[..]), request.end_is_uncertain.then(|| request.body.trim_ascii_end())];

    for url in urls.take(if recipe.signed.contains("{url}") { usize::MAX } else { 1 }) {
        for body in bodies.into_iter().flatten() {
            let signature = recipe.sign(secret, &Signable { body, timestamp, id, method, path, url: &url })?;
            let has_it =
                |ours: &Header| request.header(&ours.name).is_some_and(|theirs| theirs.value.contains(&signature));
            if carriers(recipe).next().is_some() && carriers(recipe).all(has_it) {
                return Ok(Some(url));
            }
        }
    }
    Ok(None)
}

fn sent_key(request: &CapturedRequest, auth: &Auth) -> Option<String> {
    if let Some((HttpPlace::Query, name)) = auth.carrier() {
        return request.query().find(|(key, _)| key == name).map(|(_, value)| value.into_owned());
    }
    let ours = RedactedRequest::new("", "").authenticated(auth).headers.pop()?;
    request.header(&ours.name).map(|header| header.value.clone())
}

fn has_key(request: &CapturedRequest, auth: &Auth, secret: &Secret) -> Result<bool> {
    let secrets = Secrets::from([(SecretKind::Credential, secret.clone())]);
    let ours = match RedactedRequest::new("", "").authenticated(auth).headers.pop() {
        Some(header) => header.value.reveal(&secrets)?,
        None => secret.expose().to_owned(),
    };
    // The case of an Authorization header's scheme means nothing.
    let plain = |value: &str| match value.trim().split_once(' ') {
        Some((scheme, rest)) if matches!(auth, Auth::Bearer | Auth::Basic { .. }) => {
            scheme.to_ascii_lowercase() + " " + rest
        }
        _ => value.trim().to_owned(),
    };
    Ok(sent_key(request, auth).is_some_and(|theirs| plain(&theirs) == plain(&ours)))
}
