//! How many tools each vendor takes in one request.

use super::{LintTarget, anthropic::MOST_STRICT_TOOLS};
use crate::{
    Basis, Finding, message,
    model::{Tool, Toolset},
};

impl LintTarget {
    /// None is known for Anthropic outside strict mode, and MCP has none.
    fn most_tools(self) -> Option<(usize, Basis)> {
        match self {
            Self::Openai | Self::OpenaiStrict => Some((128, Basis::Reported)),
            Self::AnthropicStrict => Some((MOST_STRICT_TOOLS, Basis::Reported)),
            Self::Gemini => Some((512, Basis::Sdk)),
            Self::Anthropic | Self::Mcp => None,
        }
    }

    /// A warning, since an agent may give a request only some of the tools. Those that the model does not see do not count.
    pub fn tool_count_finding(self, toolset: &Toolset, tools: &[&Tool]) -> Option<Finding> {
        let (limit, basis) = self.most_tools()?;
        let count = tools.iter().filter(|tool| toolset.left_out(tool).is_none()).count();
        let message =
            message!("lint-tool-count", vendor = self.label(), count = count, limit = limit, basis = basis.name());
        (count > limit).then(|| Finding { target: Some(self.name().to_owned()), ..message.warning().per(basis) })
    }
}
