//! Short names for operations whose ids a framework made up.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use indexmap::IndexSet;
use regex::Regex;

use super::paths::ListedOperation;

/// These say too little by themselves.
const BARE_VERBS: [&str; 17] = [
    "get", "list", "read", "index", "create", "add", "save", "post", "put", "update", "patch", "delete", "remove",
    "findall", "findone", "findbyid", "getall",
];
const LONGEST_ID: usize = 512;

static SPRINGFOX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+)Using(?:GET|PUT|POST|DELETE|OPTIONS|HEAD|PATCH)(?:_\d+)?$"));
static NESTJS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Z][A-Za-z0-9]*)Controller_(.+)$"));
static DJANGO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((?:api_|v[0-9]+_)+)(.+_(?:list|create|retrieve|read|update|destroy|delete))$"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// For each operation, the names that a new tool would rather have than its id, the best first.
pub fn short_names(operations: &[ListedOperation]) -> Vec<Vec<String>> {
    let stems: Vec<_> = operations.iter().map(stem).collect();
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for (operation, stem) in operations.iter().zip(&stems) {
        stem.iter().for_each(|stem| namesakes.entry(stem).or_default().push(operation));
    }
    // The plainest path keeps the bare name, so the order of the document does not matter.
    let summary = |group: Vec<&ListedOperation>| {
        let first = group.iter().map(|it| rank(it)).min();
        let shared = group.iter().map(|it| words(it.path)).reduce(|all, own| &all & &own).filter(|_| group.len() > 1);
        (first, shared)
    };
    let groups: HashMap<_, _> = namesakes.into_iter().map(|(stem, group)| (stem, summary(group))).collect();
    let given: HashSet<_> = operations.iter().map(ListedOperation::name).collect();

    let candidates = |(operation, stem): (&ListedOperation, &Option<String>)| {
        let Some(stem) = stem else { return Vec::new() };
        let (first, shared) = &groups[stem];
        let plain = stem.to_lowercase().replace('_', "");
        let is_bare = BARE_VERBS.contains(&plain.as_str());
        let tells_apart = |word: &String| match shared {
            Some(shared) if !is_bare || is_prefix(word) => !shared.contains(word),
            _ => !is_prefix(word),
        };
        let mut added = words(operation.path);
        added.retain(|word| tells_apart(word) && !plain.contains(word.trim_end_matches('s')));
        let placed = added.iter().fold(stem.clone(), |name, word| format!("{name}_{word}"));
        let is_first = *first == Some(rank(operation));
        let mut names = IndexSet::new();
        names.extend((is_first && !is_bare).then(|| stem.clone()));
        names.extend((is_first || !added.is_empty()).then(|| placed.clone()));
        names.insert(format!("{placed}_{}", operation.method.to_lowercase()));
        names.into_iter().filter(|name| !given.contains(name)).collect()
    };
    operations.iter().zip(&stems).map(candidates).collect()
}

fn rank(operation: &ListedOperation) -> (usize, String, bool, String) {
    (words(operation.path).len(), operation.path.to_owned(), operation.method != "GET", operation.method.clone())
}

/// What the programmer called the operation, if its id is generated.
fn stem(operation: &ListedOperation) -> Option<String> {
    let id = operation.own["operationId"].as_str()?.trim();
    if id.len().max(operation.path.len()) > LONGEST_ID {
        return None;
    }
    let of_springfox = || Some(SPRINGFOX.captures(id)?[1].to_owned());
    of_fastapi(id, operation.path)
        .or_else(of_springfox)
        .or_else(|| of_nestjs(id))
        .or_else(|| of_django(id, operation.path))
}

/// The function's name, the path and a method: the first, where one function serves several.
fn of_fastapi(id: &str, path: &str) -> Option<String> {
    let (rest, _) = id.rsplit_once('_').filter(|(_, method)| super::METHODS.contains(method))?;
    let name = rest.strip_suffix(&path.replace(|letter: char| !letter.is_alphanumeric(), "_"))?.trim_matches('_');
    (!name.is_empty()).then(|| name.to_owned())
}

fn of_nestjs(id: &str) -> Option<String> {
    let (_, [class, method]) = NESTJS.captures(id)?.extract();
    let is_said = class == "App" || method.to_lowercase().contains(class.to_lowercase().trim_end_matches('s'));
    Some(if is_said { method.to_owned() } else { format!("{}{}_{method}", class[..1].to_lowercase(), &class[1..]) })
}

/// The path and an action. What every path starts with says nothing.
fn of_django(id: &str, path: &str) -> Option<String> {
    let (_, [prefix, rest]) = DJANGO.captures(id)?.extract();
    path.trim_start_matches('/').replace('/', "_").starts_with(prefix).then(|| rest.to_owned())
}

/// Those of a path outside its parameters.
fn words(path: &str) -> IndexSet<String> {
    let fixed = path.split('/').filter(|segment| !segment.contains('{'));
    let words = fixed.flat_map(|segment| segment.split(|letter: char| !letter.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_prefix(word: &str) -> bool {
    word == "api" || word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok())
}
