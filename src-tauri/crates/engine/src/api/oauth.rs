use std::time::Duration;

use serde::{Deserialize, Serialize};
use tooldesk_core::{
    Problem, ProblemKind, Result,
    model::{Destination, TokenStep, ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{
    Desk, OpenTool, Source,
    oauth::{SIGN_IN_SECONDS, SignInOptions, TokenStatus},
};

commands! { |desk, job|
    token_status(of: TokenOwner) -> TokenStatus = {
        let (source, tool) = of.open(desk)?;
        desk.token_status(&source, tool.as_ref(), of.destination)
    };
    /// Opens the browser where the grant needs it. The note `oauth-waiting` has the URL.
    sign_in(of: TokenOwner, scopes: Option<Vec<String>>) -> SignInReport = {
        let ((source, tool), mut steps) = (of.open(desk)?, Vec::new());
        let options = SignInOptions { patience: Duration::from_secs(SIGN_IN_SECONDS), scopes: scopes.unwrap_or_default() };
        match desk.sign_in(job, (&source, tool.as_ref()), of.destination, options, &mut steps).await {
            Ok(token) => Ok(SignInReport { token: Some(token), problem: None, steps }),
            Err(error) if error.kind == ProblemKind::Cancelled => Err(error),
            Err(error) => Ok(SignInReport { token: None, problem: Some(error), steps }),
        }
    };
    sign_out(of: TokenOwner) -> bool = {
        let (source, tool) = of.open(desk)?;
        desk.sign_out(job, (&source, tool.as_ref()), of.destination, &mut Vec::new()).await
    };
}

/// A sign-in that failed has steps too, which show where.
#[derive(Serialize, TS)]
struct SignInReport {
    token: Option<TokenStatus>,
    problem: Option<Problem>,
    steps: Vec<TokenStep>,
}

/// The saved settings of a tool, or else of the toolset, at one destination.
#[derive(Deserialize, TS)]
struct TokenOwner {
    toolset: ToolsetId,
    tool: Option<ToolId>,
    destination: Destination,
}

impl TokenOwner {
    fn open(&self, desk: &Desk) -> Result<(Source, Option<OpenTool>)> {
        let tool = self.tool.map(|id| desk.vault()?.tool(id)).transpose()?;
        Ok((desk.source(self.toolset)?, tool.map(OpenTool::from)))
    }
}
