//! Which cases a run has, and which waits for which. The work is linear in the cases and their names.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::Queue;
use crate::{
    Problem, message,
    model::{Case, ToolEntry},
    variables::{Scope, VariableSetBy, names_in_request},
};

/// So many cases are named in one message.
const MOST_NAMED: usize = 10;

/// A tool's place in the list, and its case's.
type Place = (usize, usize);

pub struct CasePlan {
    /// The chosen cases and those that they need, in the order of the list.
    pub steps: Vec<CaseStep>,
    /// Cycles, and needed names that several cases capture. With any, the plan cannot be run.
    pub problems: Vec<Problem>,
}

pub struct CaseStep {
    pub tool: usize,
    pub case: usize,
    /// It was not chosen, and another case needs it.
    pub pulled_in: bool,
    pub needs: Vec<Need>,
    /// Its tool's URL, fixed values or ids have a captured name.
    pub shapes_request: bool,
}

pub struct Need {
    pub name: String,
    /// The step that captures it.
    pub step: usize,
}

impl CasePlan {
    /// `is_chosen` gets a tool's place in `tools`, and one of its cases.
    pub fn new(scope: Scope, tools: &[&ToolEntry], is_chosen: impl Fn(usize, &Case) -> bool) -> Self {
        let mut search = Search { scope, tools, capturers: HashMap::new(), of_requests: HashMap::new() };
        let mut waiting = Vec::new();
        for (tool, entry) in tools.iter().enumerate() {
            for (index, case) in entry.cases.iter().enumerate() {
                case.capture.keys().for_each(|name| search.capturers.entry(name).or_default().push((tool, index)));
                waiting.extend(is_chosen(tool, case).then_some((tool, index)));
            }
        }
        let (mut found, mut doubled) = (HashMap::new(), IndexSet::new());
        while let Some(place) = waiting.pop() {
            found.entry(place).or_insert_with(|| {
                let (names, shapes_request) = search.needs(place);
                doubled.extend(names.iter().copied().filter(|name| search.capturers[name].len() > 1));
                waiting.extend(names.iter().map(|name| search.capturers[name][0]));
                (names, shapes_request)
            });
        }
        let listed = tools.iter().enumerate().flat_map(|(tool, it)| (0..it.cases.len()).map(move |case| (tool, case)));
        let places: IndexSet<_> = listed.filter(|place| found.contains_key(place)).collect();
        let need = |name: &&str| Need {
            name: (*name).to_owned(),
            step: places.get_index_of(&search.capturers[name][0]).expect("what is needed was taken in"),
        };
        let steps = Vec::from_iter(places.iter().map(|&(tool, case)| {
            let (names, shapes_request) = &found[&(tool, case)];
            let pulled_in = !is_chosen(tool, &tools[tool].cases[case]);
            CaseStep { tool, case, pulled_in, needs: names.iter().map(need).collect(), shapes_request: *shapes_request }
        }));
        let doubled = doubled.iter().map(|name| {
            let cases = search.named(search.capturers[name].iter().copied(), ", ");
            message!("proof-capture-doubled", name = name, cases = cases).into()
        });
        Self { problems: doubled.chain(search.cycles(&steps)).collect(), steps }
    }
}

struct Search<'a> {
    scope: Scope<'a>,
    tools: &'a [&'a ToolEntry],
    capturers: HashMap<&'a str, Vec<Place>>,
    /// The captured names in each tool's request.
    of_requests: HashMap<usize, Vec<&'a str>>,
}

impl<'a> Search<'a> {
    /// The names that this case waits for, and whether its tool's request has a captured one.
    fn needs(&mut self, (tool, index): Place) -> (IndexSet<&'a str>, bool) {
        if self.capturers.is_empty() {
            return (IndexSet::new(), false);
        }
        let (case, scope) = (&self.tools[tool].cases[index], self.scope);
        let captured = |name: &str| {
            let is_given = || scope.get(name).is_some_and(|it| it.set_by == VariableSetBy::Option);
            self.capturers.get_key_value(name).map(|(name, _)| *name).filter(|_| !is_given())
        };
        let of_request = self.of_requests.entry(tool).or_insert_with(|| {
            names_in_request(scope, &self.tools[tool].tool).iter().filter_map(|name| captured(name)).collect()
        });
        let is_own = |name: &str| case.capture.contains_key(name);
        let notes = case.expanded(scope).notes;
        // A case may start from a variable and capture its next value. The one that signs in goes without its token.
        let own = notes.names().into_iter().filter_map(captured).filter(|it| !is_own(it) || scope.get(it).is_none());
        (own.chain(of_request.iter().copied().filter(|name| !is_own(name))).collect(), !of_request.is_empty())
    }

    fn named(&self, places: impl Iterator<Item = Place>, between: &str) -> String {
        let name = |(at, (tool, case)): (usize, Place)| match self.tools[tool] {
            _ if at == MOST_NAMED => "…".to_owned(),
            entry => format!("{}: {}", entry.tool.name, entry.cases[case].shown_name(case)),
        };
        Vec::from_iter(places.take(MOST_NAMED + 1).enumerate().map(name)).join(between)
    }

    /// Whatever never gets its turn leads into a cycle.
    fn cycles(&self, steps: &[CaseStep]) -> Vec<Problem> {
        let (mut queue, mut is_stuck) = (Queue::new(steps), vec![true; steps.len()]);
        while let Some(step) = queue.start() {
            is_stuck[step] = false;
            queue.pass(step);
        }
        let (mut cycles, mut seen) = (Vec::new(), HashSet::new());
        for mut step in (0..steps.len()).filter(|step| is_stuck[*step]) {
            let mut way = Vec::new();
            while seen.insert(step) {
                let need = steps[step].needs.iter().find(|need| is_stuck[need.step]).expect("it waits for one");
                way.push((step, need.name.as_str()));
                step = need.step;
            }
            let Some(start) = way.iter().position(|(met, _)| *met == step) else { continue };
            let round =
                way[start..].iter().chain([&way[start]]).map(|(step, _)| (steps[*step].tool, steps[*step].case));
            let names = Vec::from_iter(way[start..].iter().take(MOST_NAMED).map(|(_, name)| *name)).join(", ");
            cycles.push(Problem::from(match way.len() - start {
                1 => message!("proof-capture-own", case = self.named(round.take(1), ""), name = names),
                _ => message!("proof-capture-cycle", cases = self.named(round, " → "), names = names),
            }));
        }
        cycles
    }
}
