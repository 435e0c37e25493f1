//! Tries recipes against a capture's headers.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use indexmap::IndexSet;
use regex::Regex;

use super::CapturedRequest;
use crate::{
    model::Secret,
    signing::{Algorithm, Encoding, KeyForm, Recipe, Signable, TimestampForm},
    wire::Header,
};

/// What is signed, the most common first.
const ORDERS: [&[&str]; 22] = [
    &["{body}"],
    &["{timestamp}", "{body}"],
    &["{body}", "{timestamp}"],
    &["{id}", "{timestamp}", "{body}"],
    &["{timestamp}", "{id}", "{body}"],
    &["{id}", "{body}"],
    &["{timestamp}", "{method}", "{path}", "{body}"],
    &["{method}", "{path}", "{timestamp}", "{body}"],
    &["{method}", "{path}", "{body}", "{timestamp}"],
    &["{method}", "{path}", "{body}"],
    &["{timestamp}", "{path}", "{body}"],
    &["{path}", "{body}"],
    &["{body}", "{id}", "{timestamp}"],
    &["{timestamp}", "{id}"],
    &["{url}", "{body}"],
    &["{method}", "{url}", "{body}", "{timestamp}"],
    &["{timestamp}", "{url}", "{body}"],
    &["{url}", "{timestamp}", "{body}"],
    &["{timestamp}", "{method}", "{url}", "{body}"],
    &["{method}", "{url}", "{timestamp}", "{body}"],
    &["{method}", "{url}", "{body}"],
    &["{url}", "{body}", "{timestamp}"],
];
const SEPARATORS: [&str; 8] = [".", "", ":", "\n", "|", ",", ";", " "];
/// More ids or timestamps than this in one request are not tried.
const MOST_CLUES: usize = 4;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// As long as the shortest signature: SHA-1 in base64.
static DIGEST: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z0-9+/_-]{27,}={0,2}"));
static TIMESTAMP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u)\b(?:[0-9]{13}|[0-9]{10}|[0-9]{4}-[0-9-]{5}T[0-9:.]{8,}(?:Z|[+-][0-9:]{4,5})?)\b"));
static NAMED_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i-u)\b(?:id|nonce)="?([0-9a-z_-]+)"#));
static LABELLED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i-u)\b(?:sig|signature|h?mac|sha-?[0-9]+|v[0-9])[=: ]"?[a-z0-9+/_-]{27}|^hmac\b"#));
static UUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$"));
static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\b(v[0-9])[=,:]"));

/// A value that may have been signed, and the header that it came from.
#[derive(Clone, Copy)]
struct Clue<'a> {
    header: &'a Header,
    text: &'a str,
}

struct Guess<'a> {
    signed: String,
    timestamp: Option<Clue<'a>>,
    id: Option<Clue<'a>>,
    url: &'a str,
}

pub struct RecipeMatch {
    pub recipe: Recipe,
    /// The header holds the base64 of the digest's hex text, which no recipe writes.
    pub encoded_twice: bool,
}

pub struct RecipeSearch<'a> {
    capture: &'a CapturedRequest,
    current: Option<&'a Recipe>,
    /// The headers that hold something like a signature.
    carriers: Vec<&'a Header>,
    algorithms: Vec<Algorithm>,
    timestamps: Vec<Clue<'a>>,
    guesses: Vec<Guess<'a>>,
    pub tried: usize,
    /// The body is so large that the rarer guesses were left out.
    pub cut_short: bool,
}

impl<'a> RecipeSearch<'a> {
    pub fn new(capture: &'a CapturedRequest, current: Option<&'a Recipe>, urls: &'a IndexSet<String>) -> Self {
        let could_hold = |header: &Header, algorithm: Algorithm| {
            let bytes = algorithm.digest(&[], &[]).len();
            let lengths = [bytes * 2, (bytes * 4).div_ceil(3), (bytes * 8).div_ceil(3)];
            // A label may be joined on, as in `sha256_…`.
            let fits = |run: &str| lengths.iter().any(|length| (*length..length + 9).contains(&run.len()));
            header.value.len() < 2048 && DIGEST.find_iter(&header.value).any(|run| fits(run.as_str()))
        };
        let mut carriers: Vec<_> = (capture.headers.iter())
            .filter(|header| Algorithm::ALL.iter().any(|algorithm| could_hold(header, *algorithm)))
            .collect();
        carriers.sort_by_key(|header| !is_named_as_signature(header));
        carriers.truncate(2 * MOST_CLUES);
        let algorithms = (Algorithm::ALL.into_iter())
            .filter(|algorithm| carriers.iter().any(|header| could_hold(header, *algorithm)))
            .collect();

        let timestamps =
            clues(capture, &["time", "sig"], |header| TIMESTAMP.find(&header.value).map(|hit| hit.as_str()));
        let mut ids = clues(capture, &["webhook", "event", "message", "nonce"], |header| {
            let known = current.is_some_and(|recipe| has_template(recipe, &header.name, "{id}"));
            let named = NAMED_ID.captures(&header.value).and_then(|hit| hit.get(1)).map(|id| id.as_str());
            let whole = known || mentions(header, &["-id", "_id", "nonce", "delivery"]);
            named.or(whole.then_some(header.value.trim())).filter(|id| !id.is_empty())
        });
        // Under any other name, an id is known by its form, or by the body's repeating it.
        let unnamed = clues(capture, &[], |header| {
            let text = header.value.trim();
            let is_repeated = || memchr::memmem::find(&capture.body, format!("\"{text}\"").as_bytes()).is_some();
            let is_new = ids.iter().chain(&timestamps).all(|known| known.header != header);
            (is_new && text.len() >= 6 && (UUID.is_match(text) || is_repeated())).then_some(text)
        });
        ids.extend(unnamed);
        // The toolset's recipe may have a label around its id.
        let own =
            current.and_then(|recipe| capture.part_by(recipe, "{id}")).map(|(header, text)| Clue { header, text });
        ids.splice(..0, own.filter(|own| ids.iter().all(|known| known.text != own.text)));
        let guesses = guesses(templates(current, &carriers), &timestamps, &ids, urls);
        Self { capture, current, carriers, algorithms, timestamps, guesses, tried: 0, cut_short: false }
    }

    /// The header that most looks like the signature's.
    pub fn likeliest_header(&self) -> Option<&str> {
        self.carriers.first().map(|header| header.name.as_str())
    }

    /// Hashes about `budget` bytes at most.
    pub fn run(&mut self, body: &[u8], secret: &Secret, budget: usize) -> Option<RecipeMatch> {
        let keys: Vec<_> = KeyForm::ALL.into_iter().filter(|form| form.bytes(secret).is_ok()).collect();
        let affordable = (budget / ((body.len() + 256) * keys.len() * self.algorithms.len().max(1))).max(2);
        self.cut_short |= affordable < self.guesses.len();
        for guess in self.guesses.iter().take(affordable) {
            let text = |clue: Option<Clue<'a>>| clue.map_or("", |clue| clue.text);
            let (method, path) = (&self.capture.method, &self.capture.path);
            let signable =
                Signable { body, timestamp: text(guess.timestamp), id: text(guess.id), method, path, url: guess.url };
            for (&key, &algorithm) in keys.iter().flat_map(|key| self.algorithms.iter().map(move |one| (key, one))) {
                self.tried += 1;
                let recipe = Recipe {
                    headers: Vec::new(),
                    signed: guess.signed.clone(),
                    algorithm,
                    encoding: Encoding::Hex,
                    key,
                    timestamp: TimestampForm::Seconds,
                    assumed: false,
                };
                let in_hex = recipe.sign(secret, &signable).ok()?;
                let digest = hex::decode(&in_hex).ok()?;
                let spellings = Encoding::ALL.map(|encoding| (encoding, encoding.encode(&digest), false));
                let twice = (Encoding::Base64, BASE64_STANDARD.encode(&in_hex), true);
                for (encoding, signature, encoded_twice) in spellings.into_iter().chain([twice]) {
                    if let Some(carrier) = self.carriers.iter().find(|header| header.value.contains(&signature)) {
                        let recipe = self.complete(Recipe { encoding, ..recipe }, guess, carrier, &signature);
                        return Some(RecipeMatch { recipe, encoded_twice });
                    }
                }
            }
        }
        None
    }

    /// Turns the captured headers into the recipe's templates.
    fn complete(&self, recipe: Recipe, guess: &Guess, carrier: &Header, signature: &str) -> Recipe {
        // A timestamp or an id that is sent without being signed still belongs to the recipe.
        let is_expected = |header: &Header, part| self.current.is_some_and(|own| has_template(own, &header.name, part));
        let travels_with = |clue: &&Clue| clue.header == carrier || is_expected(clue.header, "{timestamp}");
        let timestamp = guess.timestamp.or_else(|| self.timestamps.iter().find(travels_with).copied());
        let headers = self.capture.headers.iter().filter_map(|header| {
            let mut value =
                if header == carrier { only_signature(&header.value, signature) } else { header.value.clone() };
            for (clue, part) in [(timestamp, "{timestamp}"), (guess.id, "{id}")] {
                if let Some(clue) = clue.filter(|clue| clue.header == header || header == carrier && part != "{id}") {
                    value = value.replacen(clue.text, part, 1);
                }
            }
            if value == header.value && is_expected(header, "{id}") {
                value = "{id}".to_owned();
            }
            // Proxies and HTTP/2 change a name's case.
            let known = self
                .current
                .iter()
                .flat_map(|own| &own.headers)
                .find(|own| own.name.eq_ignore_ascii_case(&header.name));
            (value != header.value).then(|| Header::new(&known.unwrap_or(header).name, value))
        });
        let timestamp = timestamp.map(|clue| TimestampForm::of(clue.text)).unwrap_or_default();
        Recipe { headers: headers.collect(), timestamp, ..recipe }
    }
}

/// By the header's own name, or by a label in its value, as in `Authorization: HMAC …`.
pub fn is_named_as_signature(header: &Header) -> bool {
    mentions(header, &["sig", "hmac"]) || LABELLED.is_match(&header.value) && !mentions(header, &["cookie"])
}

fn mentions(header: &Header, words: &[&str]) -> bool {
    let name = header.name.to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

fn has_template(recipe: &Recipe, name: &str, template: &str) -> bool {
    recipe.headers.iter().any(|header| header.name.eq_ignore_ascii_case(name) && header.value == template)
}

/// What `find` sees in the headers, those whose names have a `likely` word first.
fn clues<'a>(
    capture: &'a CapturedRequest,
    likely: &[&str],
    find: impl Fn(&'a Header) -> Option<&'a str>,
) -> Vec<Clue<'a>> {
    let found = capture.headers.iter().filter_map(|header| Some(Clue { header, text: find(header)? }));
    let mut clues: Vec<_> = found.filter(|clue| clue.text.len() < 256).collect();
    clues.sort_by_key(|clue| !mentions(clue.header, likely));
    clues.truncate(MOST_CLUES);
    clues
}

fn templates(current: Option<&Recipe>, carriers: &[&Header]) -> IndexSet<String> {
    // Some sign the version that labels their signature, as in `v0:{timestamp}:{body}`.
    let version = carriers.iter().find_map(|header| VERSION.captures(&header.value)?.get(1));
    let mut templates: IndexSet<_> = current.map(|recipe| recipe.signed.clone()).into_iter().collect();
    for order in ORDERS {
        for separator in SEPARATORS {
            let plain = order.join(separator);
            let labelled = version.map(|version| format!("{}{separator}{plain}", version.as_str()));
            templates.extend([plain].into_iter().chain(labelled));
        }
    }
    templates
}

fn guesses<'a>(
    templates: IndexSet<String>,
    timestamps: &[Clue<'a>],
    ids: &[Clue<'a>],
    urls: &'a IndexSet<String>,
) -> Vec<Guess<'a>> {
    let mut guesses = Vec::new();
    for signed in templates {
        let choices = |part: &str, clues: &[Clue<'a>]| -> Vec<_> {
            if signed.contains(part) { clues.iter().copied().map(Some).collect() } else { vec![None] }
        };
        let urls = if signed.contains("{url}") { urls.iter().map(String::as_str).collect() } else { vec![""] };
        for timestamp in choices("{timestamp}", timestamps) {
            for id in choices("{id}", ids) {
                guesses.extend(urls.iter().map(|url| Guess { signed: signed.clone(), timestamp, id, url }));
            }
        }
    }
    guesses
}

/// The header's template. During a rotation it lists other signatures too, which are dropped.
fn only_signature(value: &str, signature: &str) -> String {
    [" ", ",", ";"].into_iter().fold(value.replacen(signature, "{signature}", 1), |template, separator| {
        let is_kept = |part: &&str| part.contains("{signature}") || !DIGEST.is_match(part) || NAMED_ID.is_match(part);
        template.split(separator).filter(is_kept).collect::<Vec<_>>().join(separator)
    })
}
