//! Finds the recipe, or the mistake, behind a captured signature.

mod editor;
mod mistakes;
mod search;
mod signed_parts;

pub use editor::RecipeEditor;
pub use search::is_named_as_signature;
use search::{RecipeMatch, RecipeSearch};
use serde::Serialize;
use ts_rs::TS;

pub use crate::formats::CapturedRequest;
use crate::{
    Finding, Message,
    limits::MIB,
    message,
    model::{Secret, Toolset},
    platforms::Setting,
    signing::{Preset, Recipe},
    wire::Header,
};

/// How many bytes the search for a recipe may hash, and then the search for a mistake.
const BUDGET: usize = 128 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SignatureVerdict {
    /// The toolset's own recipe reproduces the signature.
    Matches,
    /// Another recipe does.
    Found,
    Mistake,
    NoMatch,
    NoSignature,
    /// There is a signature, and no secret to try.
    NoSecret,
    /// There is none, and the request carries the stored secret itself.
    Credential,
}

/// It holds nothing of the request but its method, its sizes and the signature's headers as templates.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SignatureDiagnosis {
    pub verdict: SignatureVerdict,
    pub message: Message,
    /// The recipe behind the signature; after a mistake, the one that the signer followed otherwise.
    pub recipe: Option<Recipe>,
    pub preset: Option<Preset>,
    /// The recipe reproduces the request as it is, and would change or confirm the toolset's.
    pub adoptable: bool,
    pub findings: Vec<Finding>,
    pub method: String,
    pub header_count: usize,
    pub body_bytes: usize,
}

/// `tool_url` is where the toolset sends the tool that the request calls.
pub fn diagnose(
    capture: &CapturedRequest,
    toolset: &Toolset,
    tool_url: Option<&str>,
    secret: &Secret,
    previous: Option<&Secret>,
) -> SignatureDiagnosis {
    let (current, urls) = (toolset.rules().recipe(toolset), capture.possible_urls(tool_url));
    let mut search = RecipeSearch::new(capture, current.as_ref(), &urls);
    let mut diagnosis = SignatureDiagnosis::unsigned(capture);
    let Some(header) = search.likeliest_header().map(str::to_owned) else { return diagnosis };

    let body = if capture.end_is_uncertain { mistakes::without_line_end(&capture.body) } else { &capture.body };
    let has_spare_end = body.len() < capture.body.len();
    let exact = (search.run(body, secret, BUDGET))
        .inspect(|_| diagnosis.findings.extend(has_spare_end.then(|| message!("signature-end-ignored").note())))
        .or_else(|| has_spare_end.then(|| search.run(&capture.body, secret, BUDGET)).flatten());
    if let Some(hit) = exact {
        diagnosis.judge(hit, toolset, current.as_ref());
    } else if let Some((hit, mistake)) = find_mistake(&mut search, body, secret, previous) {
        (diagnosis.verdict, diagnosis.message, diagnosis.recipe) =
            (SignatureVerdict::Mistake, mistake, Some(hit.recipe));
    } else {
        diagnosis.verdict = SignatureVerdict::NoMatch;
        diagnosis.message = message!("signature-no-match", header = header, count = search.tried);
        diagnosis.findings.extend(search.cut_short.then(|| message!("signature-cut-short").warning()));
    }
    if let Some(recipe) = &diagnosis.recipe {
        diagnosis.preset = preset_of(recipe);
        diagnosis.findings.extend(recipe.findings());
    }
    diagnosis
}

fn find_mistake(
    search: &mut RecipeSearch,
    body: &[u8],
    secret: &Secret,
    previous: Option<&Secret>,
) -> Option<(RecipeMatch, Message)> {
    let mut secrets = mistakes::secrets(secret);
    secrets.extend(previous.map(|previous| (previous.clone(), message!("signature-previous-secret"))));
    let bodies = mistakes::bodies(body);
    let budget = 2 * BUDGET / (secrets.len() + bodies.len());
    let with_other_secret = secrets.iter().map(|(other, mistake)| (body, other, mistake));
    let with_other_body = bodies.iter().map(|(other, mistake)| (other.as_slice(), secret, mistake));
    (with_other_secret.chain(with_other_body))
        .find_map(|(body, secret, mistake)| Some((search.run(body, secret, budget)?, mistake.clone())))
}

impl SignatureDiagnosis {
    pub fn without_secret(capture: &CapturedRequest) -> Self {
        // With nothing to try, only its name tells a signature from a proxy's request id.
        let is_signed = capture.headers.iter().any(is_named_as_signature);
        let unsigned = Self::unsigned(capture);
        if is_signed {
            Self { verdict: SignatureVerdict::NoSecret, message: message!("signature-secret-missing"), ..unsigned }
        } else {
            unsigned
        }
    }

    fn unsigned(capture: &CapturedRequest) -> Self {
        Self {
            verdict: SignatureVerdict::NoSignature,
            message: message!("signature-absent"),
            recipe: None,
            preset: None,
            adoptable: false,
            findings: capture.findings.clone(),
            method: capture.method.clone(),
            header_count: capture.headers.len(),
            body_bytes: capture.body.len(),
        }
    }

    fn judge(
        &mut self,
        RecipeMatch { recipe, encoded_twice }: RecipeMatch,
        toolset: &Toolset,
        current: Option<&Recipe>,
    ) {
        let profile = toolset.platform.profile();
        let is_editable = profile.settings.contains(&Setting::Signing);
        let own = current.filter(|own| signs_alike(own, &recipe));
        // A slip is one against a published or confirmed recipe. Against a guess, the request is right, and so it
        // is where the user describes whatever their platform does.
        let presets = Preset::ALL.map(Preset::recipe);
        let slip =
            current.into_iter().chain(&presets).filter(|known| !known.assumed).find_map(|known| slip(known, &recipe));
        let slip = slip.filter(|_| !toolset.chooses_platform_auth());

        (self.verdict, self.message) = match (own, slip) {
            _ if encoded_twice => (SignatureVerdict::Mistake, message!("signature-encoded-twice")),
            (Some(own), _) if own.assumed => (SignatureVerdict::Matches, message!("signature-matches-assumed")),
            (Some(_), _) => (SignatureVerdict::Matches, message!("signature-matches")),
            (None, Some(slip)) => (SignatureVerdict::Mistake, slip),
            (None, None) if is_editable => (SignatureVerdict::Found, message!("signature-found")),
            (None, None) => (SignatureVerdict::Mistake, message!("signature-other-recipe", platform = profile.label)),
        };
        self.adoptable = is_editable && !encoded_twice && own.is_none_or(|own| own.assumed);
        self.recipe = Some(own.map_or(recipe, |own| Recipe { assumed: false, ..own.clone() }));
    }
}

fn preset_of(recipe: &Recipe) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| signs_alike(&preset.recipe(), recipe))
}

/// Whether a verifier that follows one recipe accepts the other's requests.
fn signs_alike(one: &Recipe, other: &Recipe) -> bool {
    let essence = |recipe: &Recipe| {
        let parts = ["{signature}", "{timestamp}", "{id}"].into_iter();
        let verified: Vec<_> = parts.filter(|part| *part == "{signature}" || recipe.signed.contains(part)).collect();
        let mut headers: Vec<_> = (recipe.headers.iter())
            .filter(|header| verified.iter().any(|part| header.value.contains(part)))
            .map(|Header { name, value }| (name.to_ascii_lowercase(), value.clone()))
            .collect();
        headers.sort();
        let timestamp = verified.contains(&"{timestamp}").then_some(recipe.timestamp);
        (headers, recipe.signed.clone(), recipe.algorithm, recipe.encoding, recipe.key, timestamp)
    };
    essence(one) == essence(other)
}

/// The one setting in which the signer strayed from a known recipe.
fn slip(known: &Recipe, found: &Recipe) -> Option<Message> {
    if known.encoding != found.encoding && signs_alike(known, &Recipe { encoding: known.encoding, ..found.clone() }) {
        let (found, expected) = (found.encoding.name(), known.encoding.name());
        return Some(message!("signature-wrong-encoding", found = found, expected = expected));
    }
    let strays = known.key != found.key && signs_alike(known, &Recipe { key: known.key, ..found.clone() });
    strays.then(|| message!("signature-wrong-key-form"))
}
