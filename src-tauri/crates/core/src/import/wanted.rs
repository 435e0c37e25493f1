//! The tools that a user names in a terminal.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{ImportPlan, PlannedTool};
use crate::{
    Result, message,
    platforms::{ToolField, http::template::UrlTemplate},
    variables::Scope,
};

const MOST_NEAR: usize = 5;

/// A tool is taken if either list has it.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Each is a tool's name here or in the file, or its `METHOD /path`, or a server's name.
    pub names: Vec<String>,
    pub tags: Vec<String>,
}

impl Wanted {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.tags.is_empty()
    }

    /// For each plan, the keys of the wanted tools. A name or a tag that none has is an error.
    pub fn keys(&self, plans: &[&ImportPlan]) -> Result<Vec<Vec<String>>> {
        let shared: Vec<_> = plans.iter().map(|plan| shared_segments(plan)).collect();
        let all = plans.iter().enumerate().flat_map(|(index, plan)| plan.tools.iter().map(move |tool| (index, tool)));
        let all: Vec<_> =
            all.map(|(index, tool)| (index, tool, spellings(plans[index], tool, shared[index]))).collect();
        let mut wanted = HashSet::new();
        for name in &self.names {
            let servers =
                plans.iter().enumerate().filter_map(|(index, plan)| Some((index, &plan.server.as_ref()?.key)));
            let by_toolset = || servers.clone().find(|(index, _)| plans[*index].toolset.name == name.trim());
            if let Some(server) = servers.clone().find(|(_, key)| *key == name.trim()).or_else(by_toolset) {
                wanted.insert(server);
                continue;
            }
            let spelled = name.trim().split_once(' ').filter(|(_, path)| path.trim().starts_with('/'));
            let spelled = spelled.map_or(name.trim().to_owned(), |(method, path)| route(method, path.trim()));
            // A tool's key wins over a name that the user has since given to another.
            let by_key: Vec<_> = all.iter().filter(|(_, tool, _)| tool.key == spelled).collect();
            let by_any = || all.iter().filter(|(.., spellings)| spellings.contains(&spelled)).collect();
            let found = if by_key.is_empty() { by_any() } else { by_key };
            if found.is_empty() {
                if let Some(skipped) = plans.iter().flat_map(|plan| &plan.skipped).find(|it| it.name == *name) {
                    return Err(skipped.reason.clone().into());
                }
                let shown = all.iter().flat_map(|(index, tool, _)| labels(plans[*index], tool));
                let shown = shown.chain(servers.map(|(_, key)| key.clone())).collect();
                return Err(match near(name, &shown) {
                    near if near.is_empty() => message!("formats-no-such-entry", name = name),
                    near => message!("source-no-such-entry-near", name = name, near = near),
                }
                .into());
            }
            wanted.extend(found.into_iter().map(|(index, tool, _)| (*index, &tool.key)));
        }
        for tag in &self.tags {
            let lowercase = tag.trim().to_lowercase();
            let mut found =
                all.iter().filter(|(_, tool, _)| tool.tags.iter().any(|it| it.to_lowercase() == lowercase)).peekable();
            if found.peek().is_none() {
                let tags: IndexSet<_> = all.iter().flat_map(|(_, tool, _)| tool.tags.clone()).collect();
                let first = || Vec::from_iter(tags.iter().take(MOST_NEAR).map(String::as_str)).join(", ");
                return Err(match near(tag, &tags) {
                    _ if tags.is_empty() => message!("source-no-tags"),
                    near if near.is_empty() => message!("source-no-such-tag", tag = tag, near = first()),
                    near => message!("source-no-such-tag", tag = tag, near = near),
                }
                .into());
            }
            wanted.extend(found.map(|(index, tool, _)| (*index, &tool.key)));
        }
        let mut keys = vec![Vec::new(); plans.len()];
        wanted.into_iter().for_each(|(index, key)| keys[index].push(key.clone()));
        Ok(keys)
    }
}

fn has_requests(plan: &ImportPlan) -> bool {
    plan.toolset.platform.profile().has(ToolField::HttpBinding)
}

fn endpoint_path(plan: &ImportPlan, planned: &PlannedTool) -> String {
    UrlTemplate::new(&Scope::anywhere(&plan.toolset).url(&planned.entry.tool)).path.to_owned()
}

/// How many segments all of the plan's paths start with. Any of them may be the server's.
fn shared_segments(plan: &ImportPlan) -> usize {
    let paths: Vec<_> = plan.tools.iter().map(|planned| endpoint_path(plan, planned)).collect();
    let shared =
        |path: &String| path.split('/').zip(paths[0].split('/')).take_while(|(one, other)| one == other).count();
    paths.iter().map(shared).min().unwrap_or_default()
}

/// A path is known with the server's own part of it, and without.
fn spellings(plan: &ImportPlan, planned: &PlannedTool, shared: usize) -> Vec<String> {
    let (tool, whole) = (&planned.entry.tool, endpoint_path(plan, planned));
    let shortened = whole.match_indices('/').take(shared).map(|(start, _)| &whole[start..]);
    let paths = shortened.chain([UrlTemplate::new(&tool.url).path]).filter(|_| has_requests(plan));
    let names = [tool.name.as_str(), planned.entry.file_id()].into_iter().chain(planned.given_name.as_deref());
    names.map(str::to_owned).chain(paths.map(|path| route(&tool.http.method, path))).collect()
}

fn labels(plan: &ImportPlan, planned: &PlannedTool) -> impl Iterator<Item = String> {
    let tool = &planned.entry.tool;
    let route = has_requests(plan).then(|| format!("{} {}", tool.http.verb(), UrlTemplate::new(&tool.url).path));
    [tool.name.clone(), planned.key.clone()].into_iter().chain(route)
}

/// Without its arguments' names, which an import may have respelled.
fn route(method: &str, path: &str) -> String {
    let literals: Vec<_> = path.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest)).collect();
    format!("{} {}", method.trim().to_ascii_uppercase(), literals.join("{}").trim_end_matches('/'))
}

fn near(word: &str, known: &IndexSet<String>) -> String {
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    similar::get_close_matches(word, &known, MOST_NEAR, 0.6).join(", ")
}
