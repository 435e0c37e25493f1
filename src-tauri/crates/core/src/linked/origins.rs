//! Holds back the changes of a file that would take a stored secret to a new origin.

use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap, HashSet},
};

use indexmap::IndexSet;

use super::{Consents, Occasion, WaitingChange, WaitingKind, consents::key_of};
use crate::{
    import::{ImportPlan, PlannedTool},
    merge::{Action, Held},
    message,
    model::{Destination, Environment, SecretOwner, SecretSlot, Tool, ToolId, Toolset},
    wire::address::{self, Reach},
};

/// Secrets, each with an origin that it goes to.
type Trips = HashSet<(SecretSlot, String)>;

fn trip_key(trip: &(SecretSlot, String)) -> String {
    key_of("trip", trip)
}

/// One tool, or with neither part the toolset's own requests.
type Caller<'a> = (Option<ToolId>, Option<&'a Tool>);

/// A setting that has a say in where secrets go.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Setting {
    Variable(String),
    Platform,
    /// The base URL, or the command in its place.
    Server,
    Auth,
    Fixed,
    Environment(String),
}

impl Setting {
    /// What others refer to comes first.
    fn changed(old: &Toolset, new: &Toolset) -> Vec<Self> {
        let environments = new.environments.iter().map(|it| Self::Environment(it.id.clone()));
        let variables = new.variables.keys().cloned().map(Self::Variable);
        let all = variables.chain([Self::Platform, Self::Server, Self::Auth, Self::Fixed]).chain(environments);
        all.filter(|setting| as_before([setting], old, new) != *new).collect()
    }

    fn name(&self, settings: &Toolset) -> String {
        match self {
            Self::Variable(name) => format!("variables.{name}"),
            Self::Platform => "platform".to_owned(),
            Self::Server => "base_url".to_owned(),
            Self::Auth => "auth".to_owned(),
            Self::Fixed => "fixed".to_owned(),
            Self::Environment(id) => format!("environments.{}", environment(settings, id).map_or(id, |it| &it.name)),
        }
    }
}

fn environment<'a>(settings: &'a Toolset, id: &str) -> Option<&'a Environment> {
    settings.environments.iter().find(|environment| environment.id == id)
}

/// `new`, with these settings as `old` has them.
fn as_before<'a>(settings: impl IntoIterator<Item = &'a Setting>, old: &Toolset, new: &Toolset) -> Toolset {
    let mut mixed = new.clone();
    for setting in settings {
        match setting {
            Setting::Variable(name) => match old.variables.get(name) {
                Some(value) => drop(mixed.variables.insert(name.clone(), value.clone())),
                None => drop(mixed.variables.shift_remove(name)),
            },
            Setting::Platform => mixed.platform = old.platform,
            Setting::Server => (mixed.base_url, mixed.command) = (old.base_url.clone(), old.command.clone()),
            Setting::Auth => mixed.auth = old.auth.clone(),
            Setting::Fixed => mixed.fixed.clone_from(&old.fixed),
            Setting::Environment(id) => mixed.environments.retain_mut(|it| {
                if it.id != *id {
                    return true;
                }
                let Some(before) = environment(old, id) else { return false };
                *it = Environment { name: it.name.clone(), ..before.clone() };
                true
            }),
        }
    }
    mixed
}

pub(super) struct Guard<'a> {
    held: &'a Held,
    /// Where each stored secret may go.
    allowed: HashMap<SecretSlot, Vec<String>>,
    /// Where they go already, agreed or not: a call asks about those.
    before: OnceCell<Trips>,
    consents: &'a Consents,
    occasion: Occasion<'a>,
    pub waiting: Vec<WaitingChange>,
    pub agreed: Vec<(SecretSlot, String)>,
}

impl<'a> Guard<'a> {
    pub fn new(
        held: &'a Held,
        allowed: HashMap<SecretSlot, Vec<String>>,
        consents: &'a Consents,
        occasion: Occasion<'a>,
    ) -> Self {
        Self { held, allowed, before: OnceCell::new(), consents, occasion, waiting: Vec::new(), agreed: Vec::new() }
    }

    pub fn hold(&mut self, plan: &mut ImportPlan) {
        if self.allowed.is_empty() {
            return;
        }
        let absent: HashSet<_> = plan.absent.iter().map(|(id, _)| *id).collect();
        // What is held back may still need a variable that the file has dropped.
        let mut dropped = self.held.toolset.variables.clone();
        dropped.retain(|name, _| !plan.toolset.variables.contains_key(name));
        plan.toolset.variables.extend(dropped.clone());
        plan.toolset = self.hold_settings(&plan.toolset, &absent);
        let live: HashMap<_, _> = self.held.live().map(|tool| (Some(tool.id), &tool.entry.tool)).collect();
        plan.tools.retain_mut(|planned| self.hold_tool(&plan.toolset, live.get(&planned.step.tool).copied(), planned));
        plan.toolset.variables.retain(|name, _| !self.waiting.is_empty() || !dropped.contains_key(name));
    }

    fn hold_settings(&mut self, new: &Toolset, absent: &HashSet<ToolId>) -> Toolset {
        let (held, old) = (self.held, &self.held.toolset);
        let staying = held.live().filter(|tool| !absent.contains(&tool.id));
        let callers: Vec<_> =
            staying.map(|tool| (Some(tool.id), Some(&tool.entry.tool))).chain([(None, None)]).collect();
        let changed = Setting::changed(old, new);
        if changed.is_empty() || self.new_trips(new, &callers, true).is_empty() {
            return new.clone();
        }
        // Each is tried on top of those that were taken, since two harmless ones can be harmful together.
        let mut held_back: IndexSet<_> = changed.iter().collect();
        for setting in &changed {
            let others = held_back.iter().copied().filter(|other| *other != setting);
            let trips = self.new_trips(&as_before(others, old, new), &callers, true);
            if trips.is_empty() || self.is_accepted(None, &setting.name(new), trips) {
                held_back.shift_remove(setting);
            }
        }
        as_before(held_back, old, new)
    }

    /// Says whether the tool stays in the plan. One that is not in the toolset now waits whole.
    fn hold_tool(&mut self, settings: &Toolset, old: Option<&Tool>, planned: &mut PlannedTool) -> bool {
        let Action::Save(entry) = &mut planned.step.action else { return true };
        let (id, tool) = (planned.step.tool, &mut entry.tool);
        let trips = self.new_trips(settings, &[(id, Some(tool))], old.is_some());
        if trips.is_empty() || self.is_accepted(Some(&tool.name), &tool.name, trips) {
            return true;
        }
        let Some(old) = old else { return false };
        let steps_back: [fn(&mut Tool, &Tool); 3] = [
            |tool, old| tool.url.clone_from(&old.url),
            |tool, old| tool.http.auth.clone_from(&old.http.auth),
            |tool, old| (tool.http, tool.instances) = (old.http.clone(), old.instances.clone()),
        ];
        for step_back in steps_back {
            step_back(tool, old);
            if self.new_trips(settings, &[(id, Some(tool))], true).is_empty() {
                break;
            }
        }
        true
    }

    /// If not, the change is listed as waiting.
    fn is_accepted(&mut self, tool: Option<&str>, subject: &str, trips: Trips) -> bool {
        // The leave for tokens ends with their origin.
        let origins: BTreeSet<_> = trips.iter().filter_map(|(_, origin)| origin.rsplit(' ').next()).collect();
        let key = key_of("origin", &(tool, subject, &origins));
        if self.occasion.accepted.contains(&key) {
            for (slot, origin) in trips {
                self.allowed.entry(slot.clone()).or_default().push(origin.clone());
                self.agreed.push((slot, origin));
            }
            return true;
        }
        let origin = Vec::from_iter(origins).join(", ");
        let message = match tool {
            Some(tool) => message!("linked-waits-tool-origin", tool = tool, origin = origin),
            None => message!("linked-waits-origin", setting = subject, origin = origin),
        };
        self.waiting.push(WaitingChange { key, kind: WaitingKind::Origin, tool: tool.map(str::to_owned), message });
        false
    }

    fn new_trips(&self, settings: &Toolset, callers: &[Caller], in_environments: bool) -> Trips {
        let mut trips = self.unagreed_trips(settings, callers, in_environments);
        trips.retain(|trip| !self.before().contains(trip) && !self.consents.cover(self.occasion, &trip_key(trip)));
        trips
    }

    fn before(&self) -> &Trips {
        self.before.get_or_init(|| {
            let callers = self.held.live().map(|tool| (Some(tool.id), Some(&tool.entry.tool)));
            self.unagreed_trips(&self.held.toolset, &Vec::from_iter(callers.chain([(None, None)])), true)
        })
    }

    /// With these, the definitions as they were can come back unasked. A call still asks before it sends the secret.
    pub fn way_back(&self) -> impl Iterator<Item = String> {
        (!self.allowed.is_empty()).then(|| self.before()).into_iter().flatten().map(trip_key)
    }

    fn unagreed_trips(&self, settings: &Toolset, callers: &[Caller], in_environments: bool) -> Trips {
        let mut trips = Trips::new();
        // The consent to a program covers the secrets that it gets.
        if settings.has_program() {
            return trips;
        }
        // Nothing goes to a new environment until the user chooses it, and then the call asks.
        let is_known = |it: &&Environment| {
            let owner = SecretOwner::Environment { id: it.id.clone() };
            environment(&self.held.toolset, &it.id).is_some() || self.allowed.keys().any(|slot| slot.owner == owner)
        };
        let environments = settings.environments.iter().filter(|_| in_environments).filter(is_known);
        for at in environments.map(Some).chain([None]) {
            let destination = at.map_or(Destination::Own, Destination::from);
            for (id, tool) in callers.iter().copied() {
                let of_instances = tool.iter().flat_map(|tool| &tool.instances).flat_map(|it| it.protected());
                let protected = settings.protected_values(tool, None).into_iter().chain(of_instances);
                for kind in protected.map(|value| value.kind).chain(settings.secret_kind(tool)) {
                    let owners = settings.secret_owners((id, tool), &kind, &destination).into_iter();
                    let mut slots = owners.map(|owner| SecretSlot { owner, kind: kind.clone() });
                    let Some((slot, allowed)) = slots.find_map(|slot| self.allowed.get_key_value(&slot)) else {
                        continue;
                    };
                    let origins = settings.secret_origins(&kind, tool, at).into_iter();
                    let needs_leave = |origin: &String| {
                        let is_here =
                            || address::parse_url(origin).is_ok_and(|url| Reach::of_url(&url).is_this_machine());
                        !allowed.contains(origin) && (kind.is_sent() || !is_here())
                    };
                    trips.extend(origins.filter(needs_leave).map(|origin| (slot.clone(), origin)));
                }
            }
        }
        trips
    }
}
