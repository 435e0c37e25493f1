//! Which stored tool each request of a Postman collection or a curl command is. Their names are made up from labels and
//! paths, so they say less than the method and the URL do.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use crate::{
    formats::{Format, Imported},
    model::{Bundle, Language, Place, Tool},
    names,
    platforms::{
        NameRule,
        http::template::{Template, resolve},
    },
};

struct Request<'a> {
    name: &'a str,
    title: &'a str,
    /// The method and the whole URL.
    target: (String, String),
    /// The method and what stays of the path when an API moves.
    route: (String, String),
    /// With its port: two local services differ in nothing else.
    host: Option<(String, Option<u16>)>,
    /// Such as a GraphQL query, which tells apart the requests to one URL.
    fixed_body: Vec<&'a str>,
}

/// The name of each of the file's tools: the stored one's if it is that request, and otherwise one that is free.
pub(super) fn names(format: Format, imported: &Imported, bundle: &Bundle, rule: NameRule) -> Vec<String> {
    let (language, base_url) = (imported.toolset.language, &bundle.toolset.base_url);
    let stored: Vec<_> = bundle.tools.iter().map(|entry| Request::new(&entry.tool, language, base_url)).collect();
    let file: Vec<_> = imported.tools.iter().map(|it| Request::new(&it.entry.tool, language, base_url)).collect();

    // A collection or a whole script may move to another host. One more pasted command is another API's.
    let routes: HashSet<_> = stored.iter().map(|it| &it.route).collect();
    let may_move = format != Format::Curl || file.len() > 1 && file.iter().all(|it| routes.contains(&it.route));
    let host = |it: &Request| it.host.clone().filter(|_| !may_move);
    let (in_file, in_stored) = (target_counts(&file), target_counts(&stored));
    let is_unique = |it: &Request| in_file.get(&it.target) == Some(&1) && in_stored.get(&it.target) == Some(&1);
    let without_url: HashSet<_> =
        stored.iter().chain(&file).filter(|it| it.target.1.is_empty()).map(|it| it.name).collect();

    let mut pairs = Pairs { file: &file, stored: &stored, found: vec![None; file.len()] };
    pairs.add(|it| without_url.contains(it.name).then_some(it.name));
    pairs.add(|it| Some((&it.target, it.title, &it.fixed_body)).filter(|_| !it.target.1.is_empty()));
    pairs.add(|it| Some((&it.target, it.name)));
    pairs.add(|it| is_unique(it).then_some((&it.target, &it.fixed_body)));
    pairs.add(|it| Some((&it.route, host(it), it.title)).filter(|_| !it.title.is_empty()));
    pairs.add(|it| Some((&it.route, host(it), it.name)));

    let new = file.iter().zip(&pairs.found).filter(|(_, found)| found.is_none()).map(|(request, _)| request);
    let all: Vec<_> = stored.iter().chain(new).map(|it| it.name.to_owned()).collect();
    let mut free = names::number_repeats(&all, rule).into_iter().skip(stored.len());
    pairs.found.iter().filter_map(|found| found.map(|at| stored[at].name.to_owned()).or_else(|| free.next())).collect()
}

impl<'a> Request<'a> {
    fn new(tool: &'a Tool, language: Language, base_url: &str) -> Self {
        let url = resolve(base_url, &tool.url).into_owned();
        let is_prefix = |segment: &&str| {
            *segment == "api" || segment.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit())
        };
        let route: Vec<_> = Template::new(&url).path.split('/').skip_while(is_prefix).collect();
        let in_body = tool.http.fixed.iter().filter(|fixed| fixed.place == Place::Body);
        Self {
            name: &tool.name,
            title: tool.title.preferring(language),
            route: (tool.http.verb(), route.join("/")),
            host: url::Url::parse(&url).ok().and_then(|url| Some((url.host_str()?.to_owned(), url.port()))),
            target: (tool.http.verb(), url),
            fixed_body: in_body.filter_map(|fixed| fixed.value.as_deref()).collect(),
        }
    }
}

fn target_counts<'a>(requests: &'a [Request]) -> HashMap<&'a (String, String), usize> {
    let mut counts = HashMap::new();
    for request in requests {
        *counts.entry(&request.target).or_default() += 1;
    }
    counts
}

struct Pairs<'a> {
    file: &'a [Request<'a>],
    stored: &'a [Request<'a>],
    /// For each of the file's requests, the index of the stored one.
    found: Vec<Option<usize>>,
}

impl<'a> Pairs<'a> {
    /// Pairs, in order, the requests that are still single and have the same key.
    fn add<K: Hash + Eq>(&mut self, key: impl Fn(&'a Request<'a>) -> Option<K>) {
        let taken: HashSet<_> = self.found.iter().flatten().copied().collect();
        let mut single = HashMap::<K, Vec<usize>>::new();
        for (index, request) in self.stored.iter().enumerate().rev().filter(|(index, _)| !taken.contains(index)) {
            if let Some(key) = key(request) {
                single.entry(key).or_default().push(index);
            }
        }
        for (request, found) in self.file.iter().zip(&mut self.found).filter(|(_, found)| found.is_none()) {
            *found = key(request).and_then(|key| single.get_mut(&key)?.pop());
        }
    }
}
