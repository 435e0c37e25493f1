//! Which secrets a tool's calls use, and whose they are.

use super::Field;
use crate::model::{
    Auth, Destination, Instance, ProtectedValue, SecretKind, SecretOwner, SecretSlot, Tool, ToolId, Toolset,
};

impl Toolset {
    /// The protected values that a call of this tool sends.
    pub fn protected_values<'a>(&self, tool: &'a Tool, instance: Option<&'a Instance>) -> Vec<ProtectedValue<'a>> {
        let fixed =
            self.platform.profile().has(Field::HttpBinding).then(|| tool.http.protected()).into_iter().flatten();
        fixed.chain(instance.into_iter().flat_map(Instance::protected)).collect()
    }

    /// Whether the tool replaces the toolset's authentication. Then only its own secret is ever used for it.
    pub fn has_own_auth(&self, tool: &Tool) -> bool {
        self.platform.profile().has(Field::HttpBinding) && tool.http.auth.is_some()
    }

    /// The authentication that `TOOLDESK_SECRET` is for: the toolset's, or else one that its tools leave no doubt about.
    pub fn general_auth<'a>(&self, tools: impl Iterator<Item = &'a Tool>) -> Auth {
        let own = self.rules().auth(self, None);
        let mut of_tools: Vec<_> =
            tools.map(|tool| self.rules().auth(self, Some(tool))).filter(|it| *it != Auth::None).collect();
        of_tools.dedup();
        match of_tools.as_slice() {
            _ if own != Auth::None => own,
            [only] => only.clone(),
            several if several.contains(&Auth::Signature) => Auth::Signature,
            _ => Auth::None,
        }
    }

    /// The owners whose secret of this kind a call may use. The first that has one wins.
    pub fn secret_owners(
        &self,
        (id, tool): (Option<ToolId>, Option<&Tool>),
        kind: &SecretKind,
        destination: &Destination,
    ) -> Vec<SecretOwner> {
        let own = id.map(|id| SecretOwner::Tool { id });
        if !matches!(kind, SecretKind::Protected { .. }) && tool.is_some_and(|tool| self.has_own_auth(tool)) {
            return Vec::from_iter(own);
        }
        let environment = match destination {
            Destination::Environment { id, .. } => Some(SecretOwner::Environment { id: id.clone() }),
            _ => None,
        };
        environment.into_iter().chain(own).chain([SecretOwner::Toolset]).collect()
    }

    /// Whether the secret that the tool's calls to its own URL use is set.
    pub fn has_secret(&self, id: ToolId, tool: &Tool, is_set: impl Fn(&SecretSlot) -> bool) -> bool {
        self.secret_kind(Some(tool)).is_some_and(|kind| {
            let owners = self.secret_owners((Some(id), Some(tool)), &kind, &Destination::Own);
            owners.into_iter().any(|owner| is_set(&SecretSlot { owner, kind: kind.clone() }))
        })
    }

    /// The kind of secret that calls of this tool use, if any.
    pub fn secret_kind(&self, tool: Option<&Tool>) -> Option<SecretKind> {
        match self.rules().auth(self, tool) {
            Auth::None => None,
            Auth::Signature => Some(SecretKind::Signing),
            _ => Some(SecretKind::Credential),
        }
    }
}
