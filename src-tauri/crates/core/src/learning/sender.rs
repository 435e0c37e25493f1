//! How a request proves who sent it: by a signature, or by a credential.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Evidence, Lesson, LessonItem, LessonStanding, LessonSubject, constants};
use crate::{
    Message, credentials,
    diagnosis::{self, CapturedRequest, SignatureDiagnosis, SignatureVerdict},
    message,
    model::{Auth, FoundSecret, HttpPlace, SecretKind, SecretSlot, SecretSource},
    platforms::http::template::UrlTemplate,
    signing::{KeyForm, Preset, Recipe, TimestampForm},
    wire::HIDDEN,
};

pub fn learn(evidence: &Evidence, lesson: &mut Lesson) -> SignatureDiagnosis {
    let Evidence { capture, toolset, signing, credential, .. } = *evidence;
    let is_free = toolset.chooses_platform_auth();
    let tool = evidence.tool.or_else(|| evidence.tools.iter().copied().find(|tool| !tool.url.is_empty()));
    let own_url = tool.map(|tool| toolset.own_url(tool));
    let tried = signing.or(credential.filter(|_| is_free));
    let mut diagnosis = match tried {
        Some(tried) => {
            diagnosis::diagnose(capture, toolset, own_url.as_deref(), &tried.secret, evidence.previous_signing)
        }
        None => SignatureDiagnosis::without_secret(capture),
    };
    // The signature's header may carry a key beside the signature, and a recipe is stored and exported.
    for header in diagnosis.recipe.iter_mut().flat_map(|recipe| &mut recipe.headers) {
        evidence.masker.for_definitions().mask_in_place(&mut header.value);
    }

    let is_reproduced = diagnosis.adoptable || diagnosis.verdict == SignatureVerdict::Matches;
    let sent = if is_free { credentials_in(evidence) } else { Vec::new() };
    if let Some(recipe) = diagnosis.recipe.as_ref().filter(|_| is_reproduced) {
        lesson.items.push(item_of(recipe).proved(message!("learning-reproduced")));
        lesson.adoption.signing = Some(recipe.clone()).filter(|_| diagnosis.adoptable);
        lesson.adoption.auth = is_free.then_some(Auth::Signature);
        if signing.is_none() {
            refile(tried, SecretKind::Credential, lesson);
        }
        let is_apart = |auth: &&Auth| !recipe.headers.iter().any(|it| it.name.eq_ignore_ascii_case(place_of(auth)));
        let beside = sent.iter().map(|(auth, _)| auth).find(is_apart);
        lesson.findings.extend(beside.map(|auth| message!("learning-also-sends", name = place_of(auth)).note()));
    } else if diagnosis.verdict == SignatureVerdict::Mistake
        || !learn_credential(evidence, sent, &mut diagnosis, lesson)
    {
        learn_unproved_signature(evidence, &diagnosis, lesson);
    }
    diagnosis
}

pub fn item_of(recipe: &Recipe) -> LessonItem {
    let (algorithm, encoding) = (recipe.algorithm.name(), recipe.encoding.name());
    let code = recipe.signed.replace('\n', "\\n");
    let text = message!("learning-recipe", algorithm = algorithm, code = code, encoding = encoding);
    let headers =
        recipe.headers.iter().map(|it| message!("learning-code", code = format!("{}: {}", it.name, it.value)));
    let unit = recipe.headers.iter().any(|it| it.value.contains("{timestamp}")).then(|| match recipe.timestamp {
        TimestampForm::Seconds => message!("learning-in-seconds"),
        TimestampForm::Milliseconds => message!("learning-in-milliseconds"),
        TimestampForm::Iso8601 => message!("learning-in-iso8601"),
    });
    let key = match recipe.key {
        KeyForm::Text => None,
        KeyForm::Base64 => Some(message!("learning-key-decoded", form = "base64")),
        KeyForm::Hex => Some(message!("learning-key-decoded", form = "hex")),
    };
    LessonItem::guessed(LessonSubject::Signature, text).with(headers.chain(unit).chain(key))
}

fn learn_unproved_signature(evidence: &Evidence, diagnosis: &SignatureDiagnosis, lesson: &mut Lesson) {
    let Evidence { capture, toolset, .. } = *evidence;
    let (doubt, advice) = match diagnosis.verdict {
        SignatureVerdict::NoSignature => {
            let item = LessonItem::guessed(LessonSubject::Signature, message!("learning-nowhere"));
            lesson.items.push(item.in_doubt(message!("learning-unsigned")));
            return lesson
                .findings
                .extend(toolset.chooses_platform_auth().then(|| message!("learning-auth-stays").note()));
        }
        SignatureVerdict::NoSecret => (message!("learning-needs-secret"), message!("learning-store-secret")),
        _ if memchr::memmem::find(&capture.body, HIDDEN.as_bytes()).is_some() => {
            (message!("learning-not-reproduced"), message!("learning-body-masked"))
        }
        _ => (message!("learning-not-reproduced"), diagnosis.message.clone()),
    };
    lesson.advice = Some(advice);
    // Headers that have a known recipe's form are a reason to guess it, and they do show the timestamp's form.
    let own = toolset.rules().recipe(toolset);
    let mut known = own.iter().cloned().chain(Preset::ALL.into_iter().rev().map(Preset::recipe));
    let by_headers = known.find(|recipe| capture.has_headers_of(recipe)).map(|recipe| Recipe {
        timestamp: capture.timestamp_by(&recipe).map_or(recipe.timestamp, TimestampForm::of),
        ..recipe
    });
    let shown = diagnosis.recipe.as_ref().or(by_headers.as_ref());
    let unknown = || LessonItem::guessed(LessonSubject::Signature, message!("learning-recipe-unknown"));
    lesson.items.push(shown.map_or_else(unknown, item_of).in_doubt(doubt));
    if toolset.chooses_platform_auth() {
        let guess =
            shown.filter(|guess| Some(*guess) != own.as_ref() && diagnosis.verdict == SignatureVerdict::NoSecret);
        lesson.adoption.signing = guess.map(|guess| Recipe { assumed: true, ..guess.clone() });
        lesson.adoption.auth =
            shown.filter(|_| diagnosis.verdict == SignatureVerdict::NoSecret).map(|_| Auth::Signature);
    }
}

/// Says whether the request has one in place of a signature.
fn learn_credential(
    evidence: &Evidence,
    sent: Vec<(Auth, String)>,
    diagnosis: &mut SignatureDiagnosis,
    lesson: &mut Lesson,
) -> bool {
    let Evidence { signing, credential, capture, .. } = *evidence;
    let carrying = |found: Option<&FoundSecret>| sent.iter().find(|(_, value)| is_secret(found, value));
    let proved = carrying(credential).or_else(|| carrying(signing));
    let is_signed = capture.headers.iter().any(diagnosis::is_named_as_signature);
    let Some((auth, value)) = proved.or(sent.first().filter(|_| !is_signed)) else { return false };

    let item = LessonItem::guessed(LessonSubject::Credential, in_words(auth));
    // The platform got that token by OAuth, so it is nobody's secret.
    if evidence.toolset.oauth(None).is_some() && evidence.toolset.auth.carrier() == auth.carrier() {
        (diagnosis.verdict, diagnosis.message) = (SignatureVerdict::NoSignature, message!("oauth-incoming-unverified"));
        lesson.items.push(item.in_doubt(message!("oauth-incoming-unverified")));
        return true;
    }
    lesson.adoption.auth = Some(auth.clone());
    (diagnosis.verdict, diagnosis.message) = (SignatureVerdict::NoSignature, message!("signature-credential-instead"));
    let item = match (proved, credential) {
        (Some(_), Some(_)) if is_secret(credential, value) => item.proved(message!("learning-your-secret")),
        (Some(_), None) => {
            refile(signing, SecretKind::Signing, lesson);
            item.proved(message!("learning-your-secret"))
        }
        (None, Some(_)) if value.contains(HIDDEN) => LessonItem { reason: message!("learning-hidden"), ..item },
        (_, stored) => {
            lesson.advice = Some(message!("learning-store-credential"));
            item.in_doubt(stored.map_or(message!("learning-needs-secret"), |_| message!("learning-not-your-secret")))
        }
    };
    if item.standing == LessonStanding::Proved {
        (diagnosis.verdict, diagnosis.message) =
            (SignatureVerdict::Credential, message!("signature-credential-matches"));
    }
    lesson.items.push(item);
    true
}

fn is_secret(found: Option<&FoundSecret>, value: &str) -> bool {
    found.is_some_and(|found| found.secret.expose() == value)
}

fn refile(found: Option<&FoundSecret>, kind: SecretKind, lesson: &mut Lesson) {
    let Some(FoundSecret { source: SecretSource::Stored { owner }, .. }) = found else { return };
    let told =
        if kind.is_sent() { message!("learning-secret-will-sign") } else { message!("learning-secret-will-be-sent") };
    lesson.findings.push(told.note());
    lesson.adoption.misfiled_secret = Some(SecretSlot { owner: owner.clone(), kind });
}

/// Each auth that the request may have been sent with, and the secret that it would then have.
fn credentials_in(evidence: &Evidence) -> Vec<(Auth, String)> {
    let CapturedRequest { headers, path, .. } = evidence.capture;
    let could_be = |place, name: &str, value: &str| {
        let is_stored = is_secret(evidence.signing, value) || is_secret(evidence.credential, value);
        let is_named = credentials::is_credential_name(place, name) && !name.to_ascii_lowercase().contains("cookie");
        (is_stored || is_named || value == HIDDEN) && constants::is_plain_key(name, evidence.masker)
    };
    let of_headers = headers.iter().filter(|it| could_be(HttpPlace::Header, &it.name, it.value.trim())).map(|header| {
        let (name, value) = (header.name.clone(), header.value.trim());
        let by_scheme = value.split_once(' ').filter(|_| name.eq_ignore_ascii_case("authorization"));
        let known = by_scheme.and_then(|(scheme, token)| match scheme.to_ascii_lowercase().as_str() {
            "bearer" => Some((Auth::Bearer, token.trim().to_owned())),
            "basic" => {
                let pair = String::from_utf8(BASE64_STANDARD.decode(token.trim()).ok()?).ok()?;
                let (username, password) = pair.split_once(':')?;
                let is_plain = constants::is_plain_key(&username.replace('@', ""), evidence.masker);
                (is_plain && !password.is_empty()).then(|| (Auth::Basic { username: username.into() }, password.into()))
            }
            _ => None,
        });
        known.unwrap_or_else(|| (Auth::ApiKeyHeader { name }, value.to_owned()))
    });
    let pairs = url::form_urlencoded::parse(UrlTemplate::new(path).query.as_bytes()).take(100);
    let of_query = pairs.filter(|(name, value)| could_be(HttpPlace::Query, name, value));
    of_headers.chain(of_query.map(|(name, value)| (Auth::ApiKeyQuery { name: name.into() }, value.into()))).collect()
}

fn place_of(auth: &Auth) -> &str {
    if let Auth::ApiKeyHeader { name } | Auth::ApiKeyQuery { name } = auth { name } else { "Authorization" }
}

fn in_words(auth: &Auth) -> Message {
    match auth {
        Auth::Bearer => message!("learning-bearer"),
        Auth::Basic { username } => message!("learning-basic", code = username),
        Auth::ApiKeyQuery { name } => message!("learning-in-query", code = name),
        other => message!("learning-in-own-header", code = place_of(other)),
    }
}
