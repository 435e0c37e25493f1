//! The question that comes before a call of a tool that needs approval.

use indexmap::IndexSet;
use serde::Serialize;
use tooldesk_core::{
    Result, files,
    json::{self, JsonText},
    message,
    model::{Case, HttpPlace, Run, RunState, Tool, Toolset, Trigger},
};
use ts_rs::TS;

use super::{Caller, Keeping, Options};
use crate::{Job, Question, Words};

const LONGEST_SHOWN_FILE: usize = 100;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Approval {
    /// The names of those that need it.
    pub tools: String,
    /// All that a yes would send: several for a batch, or for a tool's cases.
    pub calls: Vec<PlannedCall>,
}

/// Its secrets are masked, and nothing of it is cut but the content of files.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedCall {
    pub tool: String,
    pub method: String,
    pub url: String,
    /// Those that the tool fixes, each as `Name: value`.
    pub headers: Vec<String>,
    pub arguments: JsonText,
    /// Where the tool's fixed values make it more than the arguments.
    pub body: Option<String>,
}

impl PlannedCall {
    /// The calls of a dry run. A batch goes with the fixed values of its `first` tool.
    fn all_of(run: &Run, toolset: &Toolset, first: &Tool) -> Vec<Self> {
        let all = toolset.fixed_values(Some(first));
        let fixed = || all.iter();
        let is_fixed = |header: &str| {
            fixed().any(|fixed| match fixed.place {
                HttpPlace::Header => header.eq_ignore_ascii_case(&fixed.name),
                place => place == HttpPlace::Cookie && header.eq_ignore_ascii_case("cookie"),
            })
        };
        let fixes_body = fixed().any(|fixed| matches!(fixed.place, HttpPlace::Body | HttpPlace::WholeBody));
        let readable = |arguments: &JsonText| match arguments.parse() {
            Ok(value) if toolset.sends_files(first) => {
                JsonText::compact(&files::left_out_past(&value, LONGEST_SHOWN_FILE))
            }
            _ => arguments.clone(),
        };
        let mut planned = Vec::new();
        for request in run.exchanges.iter().map(|exchange| &exchange.request) {
            let headers = request.headers.iter().filter(|header| is_fixed(&header.name));
            let headers = Vec::from_iter(headers.map(|header| visible(&format!("{}: {}", header.name, header.value))));
            planned.extend(run.calls.iter().map(|call| Self {
                tool: call.tool.clone(),
                method: request.method.clone(),
                url: request.url.to_string(),
                headers: headers.clone(),
                arguments: JsonText(legible(&readable(&call.arguments).0)),
                body: fixes_body.then(|| legible(&request.body.to_string())),
            }));
        }
        planned
    }
}

impl Approval {
    /// `tools` are the names of those that need it, and `previews` the masked runs that a yes would send.
    pub(crate) fn of<'a, 't>(
        tools: impl Iterator<Item = &'t str>,
        previews: impl IntoIterator<Item = &'a Run>,
        toolset: &Toolset,
        first: &Tool,
    ) -> Self {
        let calls = previews.into_iter().flat_map(|run| PlannedCall::all_of(run, toolset, first)).collect();
        Self { tools: Vec::from_iter(tools.collect::<IndexSet<_>>()).join(", "), calls }
    }

    pub(crate) async fn ask(self, job: &Job) -> Result<()> {
        job.agree(Question::Approve { approval: self }).await
    }

    /// For a terminal or an MCP client, which can show only text.
    pub fn text(&self, words: Words) -> String {
        let mut text = words.say(&message!("confirm-approval", tool = self.tools));
        for PlannedCall { tool, method, url, headers, arguments, body } in &self.calls {
            let name = if self.calls.len() > 1 { format!("{tool}: ") } else { String::new() };
            text += &format!("\n\n{name}{method} {url}\n");
            text.extend(headers.iter().map(|header| format!("{header}\n")));
            text += &arguments.0;
            text.extend(body.iter().map(|body| format!("\n{}\n{body}", words.say(&message!("confirm-approval-body")))));
        }
        text
    }
}

pub(crate) struct PlannedCase<'c> {
    pub caller: &'c Caller,
    pub case: Case,
    /// Its captured names stand for values that are yet to come.
    pub awaits_values: bool,
}

impl Caller {
    /// Asks once about all the calls of this tool's cases. One that will not be sent is not shown.
    pub(crate) async fn approve_cases(&self, job: &Job, cases: &[PlannedCase<'_>]) -> Result<()> {
        let mut approval = Approval::of(self.guarded(), [], self.source.toolset(), self.tools[0].tool());
        for PlannedCase { caller, case, awaits_values } in cases {
            let (tool, masker) = (caller.tools[0].tool(), &caller.call_secrets.masker);
            let options =
                Options { validate: case.validate && !awaits_values, dry_run: true, ..Options::new(Trigger::Case) };
            let preview = caller.call(job, std::slice::from_ref(&case.arguments), options, Keeping::Nothing).await;
            match preview.ok().filter(|raw| raw.0.state == RunState::NotSent) {
                Some(raw) => {
                    approval.calls.extend(PlannedCall::all_of(&raw.masked(masker), caller.source.toolset(), tool))
                }
                // With its values it may well be sent.
                None if *awaits_values => approval.calls.push(PlannedCall {
                    tool: tool.name.clone(),
                    method: tool.http.verb(),
                    url: masker.for_definitions().mask(&caller.url).into_owned(),
                    headers: Vec::new(),
                    arguments: JsonText(legible(&masker.mask(&case.arguments.0))),
                    body: None,
                }),
                None => {}
            }
        }
        if approval.calls.is_empty() {
            return Ok(());
        }
        self.call_secrets.oauth.iter().try_for_each(|client| client.check_signed_in())?;
        approval.ask(job).await
    }
}

fn legible(text: &str) -> String {
    // Indenting can make deep JSON a hundred times longer.
    const LONGEST_INDENTED: usize = 32 * 1024;
    let indented = (text.len() <= LONGEST_INDENTED).then(|| json::indented(text)).flatten();
    visible(indented.as_deref().unwrap_or(text))
}

/// The same text, with JSON's escapes for the characters that would hide or reorder what the user reads.
fn visible(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for letter in json.chars() {
        match u32::from(letter) {
            0x7f..=0x9f | 0x200b..=0x200f | 0x2028..=0x202e | 0x2060..=0x2069 | 0xfeff | 0xe0000..=0xe007f => {
                shown.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
            }
            _ => shown.push(letter),
        }
    }
    shown
}
