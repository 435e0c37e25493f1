//! A received request as the platform would send it now.

use serde_json::Value;

use super::{IncomingCalls, auth_check, layout::range_in};
use crate::{
    Result, Stamp,
    diagnosis::CapturedRequest,
    json,
    model::{Auth, Secret},
    platforms::webhook::Placeholder,
    signing::Signable,
    wire::Header,
};

/// The same bytes with new times and ids, since a handler should refuse an old time and an id that it has seen.
///
/// A signed request is signed anew with `secret`, and only if one of `signers` signed it: anyone can send a request to a
/// tunnel, and theirs must never get the user's signature. Otherwise there is none, and it can only be sent as it is.
pub fn renewed(
    found: &IncomingCalls,
    request: &CapturedRequest,
    signers: &[Secret],
    secret: Option<&Secret>,
    stamp: &Stamp,
) -> Result<Option<CapturedRequest>> {
    let toolset = found.toolset;
    let recipe = toolset.rules().recipe(toolset);
    let time = recipe.as_ref().map(|recipe| recipe.timestamp).unwrap_or_default();
    let id_form = found.envelope.as_ref().map(|envelope| envelope.id_form).unwrap_or_default();
    let mut old_ids = indexmap::IndexSet::new();
    let mut new_id = |old: &str| {
        let stamp = stamp.nth(old_ids.insert_full(old.to_owned()).0);
        if old.bytes().all(|byte| byte.is_ascii_digit()) { crate::model::IdForm::Digits } else { id_form }
            .generate(&stamp)
    };

    let mut body = request.body.clone();
    if let Ok(text) = str::from_utf8(&request.body) {
        let mut text = text.to_owned();
        for value in found.matched.values.iter().take(10 * crate::limits::INCOMING_CALLS) {
            let old = value.value.as_str().map_or_else(|| value.value.to_string(), str::to_owned);
            let new = match (&value.placeholder, &value.value) {
                (Placeholder::Id, Value::String(_) | Value::Number(_)) => new_id(&old),
                (Placeholder::Timestamp(form), _) => form.write(stamp.now, time),
                _ => continue,
            };
            // A time in another form than ours stays, or the body might no longer be JSON.
            let fits =
                value.value.is_string() || value.value.is_number() && new.bytes().all(|byte| byte.is_ascii_digit());
            let Some(raw) = json::text_at(&text, &value.pointer).filter(|_| fits && !old.is_empty()) else { continue };
            // A string may be written with escapes, so it is read before its part is replaced.
            let changed = serde_json::from_str::<String>(raw)
                .map_or(new.clone(), |whole| Value::from(whole.replacen(&old, &new, 1)).to_string());
            text.replace_range(range_in(&text, raw), &changed);
        }
        body = text.into_bytes();
    }

    let mut headers = request.headers.clone();
    if let Some(recipe) = recipe.filter(|_| toolset.rules().auth(toolset, found.first_tool()) == Auth::Signature) {
        let signed_url =
            signers.iter().find_map(|signer| auth_check::signed_url(&recipe, signer, found, request).ok()?);
        let Some((url, secret)) = signed_url.zip(secret) else { return Ok(None) };
        let old_id = request.id_by(&recipe).or_else(|| found.matched.calls.first()?.id.as_deref());
        let (id, timestamp) = (old_id.map(new_id).unwrap_or_default(), time.write(stamp.now));
        let signable = Signable {
            body: &body,
            timestamp: &timestamp,
            id: &id,
            method: &request.method,
            path: &request.path,
            url: &url,
        };
        for Header { name, value } in recipe.fill_headers(&signable, Some(&recipe.sign(secret, &signable)?)) {
            headers
                .iter_mut()
                .filter(|old| old.name.eq_ignore_ascii_case(&name))
                .for_each(|old| old.value.clone_from(&value));
        }
    }
    Ok(Some(CapturedRequest { headers, body, ..request.clone() }))
}
