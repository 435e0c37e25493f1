//! The fixed values that a call has: its tool's, and those of the toolset's that the tool has a place for.

use std::borrow::Cow;

use super::{
    ToolField, Transport,
    http::{RequestLayout, template::UrlTemplate},
    mcp,
};
use crate::{
    Finding, message,
    model::{BodyKind, FixedValue, HttpBinding, HttpPlace, Tool, Toolset},
    schema::{Refs, Shape, ValueKind},
};

impl Toolset {
    /// What each call sends. Without a tool it is a request of the toolset's own, as for a catalogue.
    pub fn fixed_values(&self, tool: Option<&Tool>) -> Vec<FixedValue> {
        let blank = Tool::default();
        let binding = self.binding(tool.filter(|_| !self.has_program()).unwrap_or(&blank));
        let is_sent = self.platform.profile().has(ToolField::FixedValues);
        binding.fixed.iter().filter(|fixed| is_sent && !fixed.omit).cloned().collect()
    }

    /// The tool's binding, with the toolset's values before its own.
    pub fn binding<'a>(&self, tool: &'a Tool) -> Cow<'a, HttpBinding> {
        let mut binding = Cow::Borrowed(&tool.http);
        let inherited: Vec<_> = self.inherited(tool).cloned().collect();
        if !inherited.is_empty() {
            binding.to_mut().fixed.splice(..0, inherited);
        }
        binding
    }

    /// The tool's own value of the same place and name wins.
    pub fn inherited<'a>(&'a self, tool: &'a Tool) -> impl Iterator<Item = &'a FixedValue> {
        self.fixed.iter().filter(|shared| {
            !tool.http.fixed.iter().any(|own| own.is_at(shared.place, &shared.name)) && self.has_place(tool, shared)
        })
    }

    fn has_place(&self, tool: &Tool, shared: &FixedValue) -> bool {
        let profile = self.platform.profile();
        match shared.place {
            place if self.has_program() => place == HttpPlace::Env,
            HttpPlace::Header | HttpPlace::Query | HttpPlace::Cookie => profile.has(ToolField::FixedValues),
            HttpPlace::Path if self.is_in_server_url(shared) => true,
            _ if !profile.has(ToolField::HttpBinding) => false,
            HttpPlace::Path => {
                let url = self.rules().endpoint(self, tool);
                RequestLayout::new(&tool.http, &url).default_place(&shared.name) == HttpPlace::Path
            }
            HttpPlace::Body => has_body_members(tool) && (tool.http.body == BodyKind::Json || !shared.is_nested()),
            HttpPlace::WholeBody | HttpPlace::Env => false,
        }
    }

    /// Some MCP servers take their key in the path, where `{name}` then stands for it.
    pub(super) fn is_in_server_url(&self, fixed: &FixedValue) -> bool {
        matches!(self.rules().transport(), Transport::Mcp)
            && UrlTemplate::new(&self.base_url).path.contains(&format!("{{{}}}", fixed.name))
    }

    /// What is wrong with the toolset's own fixed values.
    pub fn fixed_findings(&self) -> Vec<Finding> {
        let (profile, is_mcp) = (self.platform.profile(), matches!(self.rules().transport(), Transport::Mcp));
        let finding = |fixed: &FixedValue| match fixed.place {
            _ if self.has_program() => self.variable_finding(fixed),
            HttpPlace::Env => Some(message!("program-variable-idle", name = fixed.name).warning()),
            HttpPlace::WholeBody => Some(message!("fixed-shared-whole-body", name = fixed.name).error()),
            HttpPlace::Path if self.is_in_server_url(fixed) => fixed.problem().map(|it| it.error()),
            HttpPlace::Path | HttpPlace::Body if !profile.has(ToolField::HttpBinding) => {
                Some(message!("http-fixed-not-beside-body", name = fixed.name).warning())
            }
            _ if is_mcp => mcp::fixed_problems(std::slice::from_ref(fixed)).next().map(|it| it.error()),
            _ => fixed.problem().map(|it| it.error()),
        };
        let used = self.fixed.iter().filter(|_| profile.has(ToolField::FixedValues));
        used.filter_map(finding).map(|finding| finding.in_field("fixed")).collect()
    }
}

/// Its calls have a body, which is an object.
fn has_body_members(tool: &Tool) -> bool {
    let http = &tool.http;
    let is_fixed = |place| http.fixed.iter().any(|fixed| fixed.place == place);
    let placed = |place| http.arguments.iter().find(|(_, placement)| placement.place == place);
    if !matches!(http.body, BodyKind::Json | BodyKind::Form | BodyKind::Multipart) || is_fixed(HttpPlace::WholeBody) {
        return false;
    }
    let Some((whole, _)) = placed(HttpPlace::WholeBody) else {
        return http.expects_body() || is_fixed(HttpPlace::Body) || placed(HttpPlace::Body).is_some();
    };
    let schema = tool.input_schema.parse().unwrap_or_default();
    let refs = Refs::new(&schema);
    Shape::new(&refs, [&schema])
        .member(whole)
        .iter()
        .all(|shape| matches!(shape.kind(), ValueKind::Object | ValueKind::Null))
}
