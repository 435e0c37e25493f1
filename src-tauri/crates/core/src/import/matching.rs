//! Which upstream a file is, and which tool each of its entries is.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

use crate::{
    formats::{Format, Identity, Imported},
    merge::{Held, HeldTool},
    model::{HttpPlace, Link, ToolEntry, Toolset, Upstream},
    parameters::portable_url,
    platforms::{
        ToolField,
        http::template::{UrlTemplate, has_scheme, resolve},
    },
    variables::Scope,
    wire::address::origin_of,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Match<'a> {
    pub tool: Option<&'a HeldTool>,
    pub link: Option<&'a Link>,
}

#[derive(Default)]
pub(super) struct Matching<'a> {
    pub upstream: Option<&'a Upstream>,
    /// The file has most of that upstream's tools, so it is the whole of it and not an excerpt.
    pub is_whole: bool,
    /// One for each of the file's tools.
    pub matches: Vec<Match<'a>>,
}

pub(super) struct Matcher<'a, 'f> {
    pub held: &'a Held,
    pub format: Format,
    pub imported: &'f Imported,
    pub location: &'f str,
    pub is_own_file: bool,
    pub prune: bool,
    pub is_linked: bool,
}

/// A tool as it is compared.
struct View<'a> {
    entry: &'a ToolEntry,
    /// Off for what an upstream said once, and has since dropped.
    is_listed: bool,
    name: &'a str,
    short_names: &'a [String],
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

impl<'a> Matcher<'a, '_> {
    pub fn find(&self) -> Matching<'a> {
        let file = self.file_views();
        let tools: HashMap<_, _> = self.held.tools.iter().map(|tool| (tool.id, tool)).collect();
        let (upstream, is_whole, links) = self.upstream(&file).unwrap_or((None, false, vec![None; file.len()]));
        let linked = |link: Option<&'a Link>| Match { link, tool: link.and_then(|it| tools.get(&it.tool?).copied()) };
        let mut matches: Vec<_> = links.into_iter().map(linked).collect();
        if self.is_linked {
            self.match_linked(&file, &mut matches);
        } else if self.format.rules().identity() == Identity::Id {
            self.match_by_id(&file, upstream, &mut matches);
        } else {
            // Another API's operation may well have the same name, and is still another tool.
            let is_api = self.format.rules().identity() == Identity::Operation;
            let other_apis = self.held.upstreams.iter().filter(|it| is_api && it.kind == self.format.name());
            let links = upstream.into_iter().chain(other_apis).flat_map(|it| &it.links);
            let linked: HashSet<_> = links.filter_map(|link| link.tool).collect();
            let unlinked = self.held.live().filter(|tool| !linked.contains(&tool.id));
            self.match_rest(&file, unlinked, &mut matches, |pairs| match self.format.rules().identity() {
                Identity::Request { may_move } => pairs.add_requests(may_move),
                _ => {
                    pairs.add(|it| Some(it.name));
                    pairs.add(|it| Some(it.entry.file_id()));
                    pairs.add_short_names();
                }
            });
        }
        Matching { upstream, is_whole, matches }
    }

    /// A tool stays the same one when a segment of its path becomes a secret, or stops being one.
    fn file_views(&self) -> Vec<View<'_>> {
        let Imported { toolset, tools, .. } = self.imported;
        let mut file = self.views(tools.iter().map(|it| &it.entry), Some(toolset));
        file.iter_mut().zip(tools).for_each(|(view, tool)| view.short_names = &tool.short_names);
        if tools.iter().all(|it| it.other_urls.is_empty()) {
            return file;
        }
        let mut known = self.views(self.held.tools.iter().map(|tool| &tool.entry), None);
        for upstream in &self.held.upstreams {
            known.extend(self.views(upstream.links.iter().map(|link| &link.said), upstream.settings.as_ref()));
        }
        let known = target_counts(&known);
        for (view, tool) in file.iter_mut().zip(tools).filter(|(view, _)| !known.contains_key(&view.target)) {
            let mut others = tool.other_urls.iter().map(|url| self.view(&tool.entry, url.expose(), Some(toolset)));
            if let Some(other) = others.find(|other| known.contains_key(&other.target)) {
                *view = View { short_names: view.short_names, ..other };
            }
        }
        file
    }

    /// Of the upstreams of this format, the one that has most of the file's tools, with each tool's link.
    #[expect(clippy::type_complexity, reason = "it is taken apart at once")]
    fn upstream(&self, file: &[View]) -> Option<(Option<&'a Upstream>, bool, Vec<Option<&'a Link>>)> {
        let identity = self.format.rules().identity();
        let of_kind = self.held.upstreams.iter().filter(|upstream| upstream.kind == self.format.name());
        let candidates = of_kind.filter_map(|upstream| {
            let mut said = self.views(upstream.links.iter().map(|link| &link.said), upstream.settings.as_ref());
            said.iter_mut().zip(&upstream.links).for_each(|(view, link)| view.is_listed = link.listed);
            let mut pairs = Pairs::new(file, &said);
            match identity {
                Identity::Id => {
                    pairs.add(|it| Some((it.entry.file_id(), it.is_listed)));
                    pairs.add(|it| Some(it.entry.file_id()));
                }
                Identity::Name => pairs.add(|it| Some(it.name)),
                Identity::Operation => pairs.add_operations(),
                Identity::Request { may_move } => pairs.add_requests(may_move),
            }
            let (count, listed) = (pairs.found.iter().flatten().count(), said.iter().filter(|it| it.is_listed).count());
            let settings = upstream.settings.as_ref();
            let is_at_same_url =
                |(it, found): (&View, &Option<usize>)| found.is_some_and(|at| said[at].target == it.target);
            let same_server = settings.is_some_and(|it| it.base_url == self.imported.toolset.base_url)
                || file.iter().zip(&pairs.found).any(is_at_same_url);
            // Unrelated APIs share names such as `health`, so one that has moved must be mostly what it was.
            let has_title = settings.is_some_and(|it| it.name == self.imported.toolset.name);
            let has_moved = count * 2 > listed && (has_title || count * 2 > file.len());
            let is_it = match identity {
                Identity::Id if self.is_own_file => settings.is_some(),
                Identity::Id if settings.is_some() => false,
                Identity::Id | Identity::Name => count > 0,
                Identity::Operation | Identity::Request { .. } => count > 0 && (same_server || has_moved),
            };
            let is_whole = count * 2 >= listed || upstream.is_at(self.location);
            let links = pairs.found.iter().map(|found| found.map(|index| &upstream.links[index])).collect();
            is_it.then_some((count, (Some(upstream), is_whole, links)))
        });
        candidates.rev().max_by_key(|(count, _)| *count).map(|(_, found)| found)
    }

    /// A toolset file's `id` comes first. A tool that was renamed by hand has none, and is known by the rest of it.
    fn match_by_id(&self, file: &[View], upstream: Option<&Upstream>, matches: &mut [Match<'a>]) {
        // A link is out of date where the file knows its tool by the id that it has now.
        let ids: HashSet<_> = file.iter().map(|it| it.entry.file_id()).collect();
        for (found, view) in matches.iter_mut().zip(file) {
            let now = found.tool.filter(|tool| !tool.deleted).map(|tool| tool.entry.file_id());
            if now.is_some_and(|now| now != view.entry.file_id() && ids.contains(now)) {
                *found = Match::default();
            }
        }
        let is_gone = |found: &&mut Match| found.tool.is_none_or(|tool| tool.deleted);
        let set_aside: Vec<_> = (matches.iter_mut().enumerate())
            .filter_map(|(index, found)| is_gone(&found).then(|| (index, std::mem::take(found))))
            .collect();
        self.match_rest(file, self.held.live(), matches, |pairs| {
            pairs.add(|it| Some(it.entry.file_id()));
            pairs.add(|it| Some(it.name));
        });
        for (index, found) in set_aside.into_iter().filter(|(_, found)| found.link.is_some_and(|link| link.listed)) {
            if matches[index].tool.is_none() {
                matches[index] = found;
            }
        }
        let links: HashMap<_, _> = upstream.iter().flat_map(|it| &it.links).map(|link| (link.tool, link)).collect();
        let was_in_file = |tool: &&HeldTool| self.prune || links.get(&Some(tool.id)).is_some_and(|link| link.listed);
        self.match_rest(file, self.held.live().filter(was_in_file), matches, |pairs| self.add_renamed(pairs));
        // A name that comes back on a tool that calls something else is another tool.
        self.match_rest(file, self.held.tools.iter().filter(|tool| tool.deleted), matches, |pairs| {
            pairs.add(|it| Some((it.entry.file_id(), &it.target)));
        });
    }

    fn add_renamed(&self, pairs: &mut Pairs) {
        // Where tools share one webhook, its URL says nothing of which is which.
        let url_tells =
            self.held.live().nth(1).is_some() || self.held.toolset.platform.profile().has(ToolField::HttpBinding);
        pairs.add_renamed(self.prune, url_tells, &self.views(self.held.live().map(|tool| &tool.entry), None));
    }

    /// Tools come and go with git's branches, so one in Deleted is as good as any, unless its origin is another.
    fn match_linked(&self, file: &[View], matches: &mut [Match<'a>]) {
        self.match_rest(file, self.held.tools.iter(), matches, |pairs| {
            pairs.add(|it| Some((it.entry.file_id(), origin_of(&it.entry.tool.url))));
            pairs.add(|it| Some((it.entry.file_id(), origin_of(&it.target.1)?)));
        });
        self.match_rest(file, self.held.live(), matches, |pairs| {
            pairs.add(|it| Some(it.entry.file_id()));
            pairs.add(|it| Some(it.name));
            self.add_renamed(pairs);
        });
    }

    /// Pairs the file's tools that have no match yet with the `tools` that have none.
    fn match_rest(
        &self,
        file: &[View],
        tools: impl Iterator<Item = &'a HeldTool>,
        matches: &mut [Match<'a>],
        add: impl for<'v> FnOnce(&mut Pairs<'v>),
    ) {
        let is_single = |found: &Match| found.tool.is_none() && found.link.is_none();
        if !matches.iter().any(is_single) {
            return;
        }
        let taken: HashSet<_> = matches.iter().filter_map(|found| Some(found.tool?.id)).collect();
        let tools: Vec<_> = tools.filter(|tool| !taken.contains(&tool.id)).collect();
        let views = self.views(tools.iter().map(|tool| &tool.entry), None);
        let mut pairs = Pairs { wanted: matches.iter().map(is_single).collect(), ..Pairs::new(file, &views) };
        add(&mut pairs);
        for (found, index) in matches.iter_mut().zip(pairs.found) {
            found.tool = index.map(|index| tools[index]).or(found.tool);
        }
    }

    fn views<'v>(&self, entries: impl Iterator<Item = &'v ToolEntry>, settings: Option<&Toolset>) -> Vec<View<'v>> {
        entries.map(|entry| self.view(entry, &portable_url(&entry.tool), settings)).collect()
    }

    fn view<'v>(&self, entry: &'v ToolEntry, url: &str, settings: Option<&Toolset>) -> View<'v> {
        let base_url = settings.map(|it| &it.base_url).filter(|url| !url.is_empty());
        let scope = Scope::anywhere(settings.unwrap_or(&self.held.toolset));
        let [base_url, url] = [base_url.unwrap_or(&self.held.toolset.base_url), url].map(|it| scope.url_template(it));
        let url = if url.is_empty() { "".into() } else { resolve(&base_url, &url) };
        View::new(entry, self.format, &self.imported.toolset, url.into_owned())
    }
}

impl<'a> View<'a> {
    fn new(entry: &'a ToolEntry, format: Format, file: &Toolset, url: String) -> Self {
        let tool = &entry.tool;
        let is_prefix = |segment: &&str| {
            *segment == "api" || segment.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit())
        };
        // Parsing is most of the cost, and only requests are compared by the parts of their URLs.
        let parsed = if matches!(format.rules().identity(), Identity::Id | Identity::Name) { "" } else { url.as_str() };
        let route: Vec<_> = UrlTemplate::new(parsed).path.split('/').skip_while(is_prefix).collect();
        let in_body = tool.http.fixed.iter().filter(|fixed| fixed.place == HttpPlace::Body);
        Self {
            entry,
            is_listed: true,
            name: &tool.name,
            short_names: &[],
            title: tool.title.preferring(file.language),
            route: (tool.http.verb(), route.join("/")),
            host: url::Url::parse(parsed).ok().and_then(|url| Some((url.host_str()?.to_owned(), url.port()))),
            target: (tool.http.verb(), url),
            fixed_body: in_body.filter_map(|fixed| fixed.value.as_deref()).collect(),
        }
    }
}

struct Pairs<'a> {
    file: &'a [View<'a>],
    known: &'a [View<'a>],
    /// Which of the file's tools to look for.
    wanted: Vec<bool>,
    /// For each of the file's tools, the index of the known one.
    found: Vec<Option<usize>>,
}

impl<'a> Pairs<'a> {
    fn new(file: &'a [View<'a>], known: &'a [View<'a>]) -> Self {
        Self { file, known, wanted: vec![true; file.len()], found: vec![None; file.len()] }
    }

    /// Pairs, in order, the tools that are still single and have the same key.
    fn add<K: Hash + Eq>(&mut self, key: impl Fn(&'a View<'a>) -> Option<K>) {
        self.pair(key, false);
    }

    /// The same, where no other single tool on either side has that key.
    fn add_unique<K: Hash + Eq>(&mut self, key: impl Fn(&'a View<'a>) -> Option<K>) {
        self.pair(key, true);
    }

    fn pair<K: Hash + Eq>(&mut self, key: impl Fn(&'a View<'a>) -> Option<K>, only_unique: bool) {
        let taken: HashSet<_> = self.found.iter().flatten().copied().collect();
        let is_wanted = |index: &usize| self.wanted[*index] && self.found[*index].is_none();
        let mut groups = HashMap::<K, (Vec<usize>, Vec<usize>)>::new();
        for index in (0..self.known.len()).filter(|index| !taken.contains(index)) {
            key(&self.known[index]).into_iter().for_each(|key| groups.entry(key).or_default().1.push(index));
        }
        for index in (0..self.file.len()).filter(|_| taken.len() < self.known.len()).filter(is_wanted) {
            key(&self.file[index]).and_then(|key| groups.get_mut(&key)).into_iter().for_each(|it| it.0.push(index));
        }
        for (file, known) in groups.into_values().filter(|(file, known)| !only_unique || file.len() * known.len() == 1)
        {
            file.into_iter().zip(known).for_each(|(file, known)| self.found[file] = Some(known));
        }
    }

    /// Tools that differ in little but their names. `all` is every stored tool. Only a mirror goes by the URL alone.
    fn add_renamed(&mut self, is_mirror: bool, url_tells: bool, all: &[View]) {
        let described = |it: &View| it.entry.tool.description.en.clone() + &it.entry.tool.description.ru;
        let schema = |it: &View| it.entry.tool.input_schema.parse().ok().map(|schema| schema.to_string());
        let has_url = |it: &View| !it.target.1.is_empty();
        self.add_unique(|it| Some((&it.target, described(it), schema(it))).filter(|key| !key.1.is_empty()));
        self.add_unique(|it| Some((&it.target, described(it))).filter(|key| has_url(it) && !key.1.is_empty()));
        let [in_file, in_all] = [target_counts(self.file), target_counts(all)];
        let is_alone =
            |it: &View| has_url(it) && [&in_file, &in_all].iter().all(|counts| counts.get(&it.target) == Some(&1));
        let likeness = |it: &View| (!url_tells).then(|| (described(it), schema(it)));
        self.add_unique(|it| (is_mirror && is_alone(it)).then(|| (&it.target, likeness(it))));
    }

    /// An operation may get another id, or another path.
    fn add_operations(&mut self) {
        self.add(|it| Some((it.name, &it.route)));
        // Generators number the ids that they repeat, and a new operation shifts the numbers.
        let unnumbered = |it: &View<'a>| it.name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_');
        self.add_unique(|it| Some((unnumbered(it), &it.route)));
        self.add(|it| Some(it.name));
        self.add_unique(|it| Some(&it.route));
    }

    /// A tool that came by way of a toolset file has no link, and has the name that an import gave it.
    fn add_short_names(&mut self) {
        for choice in 0..self.file.iter().map(|it| it.short_names.len()).max().unwrap_or(0) {
            self.add(|it| Some((it.short_names.get(choice).map_or(it.entry.file_id(), String::as_str), &it.route)));
        }
    }

    /// Requests' names are made up from labels and paths, so they say less than the method and the URL do.
    fn add_requests(&mut self, may_move: bool) {
        let (file, known) = (self.file, self.known);
        // A whole script may move to another host too. One more pasted command is another API's.
        let routes: HashSet<_> = known.iter().map(|it| &it.route).collect();
        let may_move = may_move || file.len() > 1 && file.iter().all(|it| routes.contains(&it.route));
        let host = |it: &View| it.host.clone().filter(|_| !may_move);
        let [in_file, in_known] = [file, known].map(target_counts);
        let is_unique = |it: &View| in_file.get(&it.target) == Some(&1) && in_known.get(&it.target) == Some(&1);
        let without_url: HashSet<_> =
            known.iter().chain(file).filter(|it| it.target.1.is_empty()).map(|it| it.name).collect();
        self.add(|it| without_url.contains(it.name).then_some(it.name));
        self.add(|it| Some((&it.target, it.title, &it.fixed_body)).filter(|_| !it.target.1.is_empty()));
        self.add(|it| Some((&it.target, it.name)));
        self.add(|it| is_unique(it).then_some((&it.target, &it.fixed_body)));
        self.add(|it| Some((&it.route, host(it), it.title)).filter(|_| !it.title.is_empty()));
        self.add(|it| Some((&it.route, host(it), it.name)));
        // An environment gives the host, and with it parts of the path.
        let by_name: HashMap<_, _> = known.iter().map(|it| (it.name, it)).collect();
        let fills = |whole: &View, open: &View| {
            let mut segments = whole.route.1.split('/');
            let mut written = open.route.1.split('/').filter(|it| !it.contains('{'));
            let is_open = !has_scheme(&open.entry.tool.url) && host(open).is_none();
            let url = &whole.entry.tool.url;
            is_open
                && (has_scheme(url) || url.starts_with("{{") && host(whole).is_some())
                && written.all(|own| segments.any(|it| it == own))
        };
        let is_filled =
            |it: &&View| by_name.get(it.name).is_some_and(|own| fills(it, own) || may_move && fills(own, it));
        let filled: HashSet<_> = file.iter().filter(is_filled).map(|it| it.name).collect();
        self.add_unique(|it| filled.contains(it.name).then_some((&it.route.0, it.name)));
    }
}

fn target_counts<'a>(views: &'a [View]) -> HashMap<&'a (String, String), usize> {
    let mut counts = HashMap::new();
    views.iter().for_each(|it| *counts.entry(&it.target).or_default() += 1);
    counts
}
