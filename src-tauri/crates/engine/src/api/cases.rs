use serde::Deserialize;
use tooldesk_core::{
    Result,
    cases::CasesReport,
    json::JsonText,
    model::{Case, Destination, Run, ToolId, ToolsetId},
};
use ts_rs::TS;

use crate::{
    Desk,
    cases::{CaseResults, Only, PickedValue, ProposedCase, Suite},
    editing::OpenForm,
    trend::Trend,
};

commands! { |desk, job|
    /// Those of the first case that needs no capture, with the variables' values.
    first_arguments(tool: ToolId, destination: Destination) -> JsonText = desk.first_arguments(tool, &destination);
    /// A case to start editing from. Without arguments it has an example's.
    new_case(tool: ToolId, arguments: Option<JsonText>) -> Case = desk.new_case(tool, arguments);
    /// A new case that makes the run's first call and expects what it got.
    case_of_run(tool: ToolId, run: Run) -> Case = desk.case_of_run(tool, run);
    /// The run's case, or a new one, with an expectation or a capture of the value. It saves nothing.
    add_to_case(tool: ToolId, run: Run, picked: PickedValue) -> ProposedCase = desk.add_to_case(tool, run, picked);
    save_case(tool: ToolId, replaces: Option<Case>, case: Case) -> () = desk.save_case(tool, replaces.as_ref(), case);
    delete_case(tool: ToolId, uid: String) -> () = desk.delete_case(tool, &uid);
    move_case(tool: ToolId, uid: String, to: usize) -> () = desk.move_case(tool, &uid, to);
    /// With a form, that tool's cases; otherwise the whole toolset's.
    run_cases(request: CasesRequest) -> CasesReport = desk.run_and_keep_cases(job, suite(desk, request)?).await;
    /// The same cases with their latest results, as far as those still hold for this form and destination.
    case_results(toolset: ToolsetId, form: Option<OpenForm>, destination: Destination) -> CaseResults = {
        let request = CasesRequest { toolset, form, only: None, destination, jobs: 1, fast_forward: false };
        desk.case_results(suite(desk, request)?)
    };
    trend(tool: ToolId) -> Trend = desk.trend(tool);
}

#[derive(Deserialize, TS)]
struct CasesRequest {
    toolset: ToolsetId,
    form: Option<OpenForm>,
    /// One case's `uid`.
    only: Option<String>,
    destination: Destination,
    jobs: usize,
    fast_forward: bool,
}

fn suite(desk: &Desk, request: CasesRequest) -> Result<Suite> {
    let CasesRequest { toolset, form, only, destination, jobs, fast_forward } = request;
    let source = desk.source(toolset)?;
    let (tools, unsaved) = match form {
        Some(form) => form.target(desk, Destination::Own).map(|target| (target.tools, target.unsaved))?,
        None => (source.tools()?, Default::default()),
    };
    Ok(Suite { source, tools, only: only.map(Only::Uid), destination, unsaved, jobs, fast_forward })
}
