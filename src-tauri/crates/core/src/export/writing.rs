//! From a toolset to a format, with a report of what had to change.

use std::{num::NonZero, thread};

use serde_json::Value;

use super::{Export, Output, losses, secrets, tool_writer::ToolWriter};
use crate::{
    Finding, Result,
    formats::{
        Format, Part, openapi,
        text::{YamlStyle, to_yaml},
        toolset_file,
    },
    lint::Target,
    message,
    model::{Bundle, ToolEntry, Toolset},
    names,
    platforms::{NameRule, PlatformId},
};

/// With fewer tools, another thread saves less than it costs.
const TOOLS_PER_THREAD: usize = 32;
/// As much as a main thread has, for schemas of the greatest depth.
const STACK_BYTES: usize = 8 * crate::limits::MIB;

/// Takes a copy of the toolset, so what it rewrites is never stored. `yaml` applies where the format offers it.
pub fn export(mut bundle: Bundle, format: Format, yaml: bool) -> Result<Export> {
    let mut findings = secrets::strip_credentials(&mut bundle, format.parts().contains(&Part::Url));
    findings.extend(losses::leave_out_hidden(&mut bundle, format));
    findings.extend(losses::uncarried(&bundle, format));
    let mut run = Run { format, yaml: yaml && format.offers_yaml(), written: bundle.tools.len(), findings };
    let output = run.output(bundle)?;
    Ok(Export { output, tools: run.written, findings: run.findings })
}

struct Run {
    format: Format,
    yaml: bool,
    written: usize,
    findings: Vec<Finding>,
}

impl Run {
    fn output(&mut self, bundle: Bundle) -> Result<Output> {
        use PlatformId::{Agentblit, Bridgemcp, Drupal, Senler};
        let names_of = |platform: PlatformId| platform.rules().name_rule();
        let under = |key: &str, entries: Vec<Value>| Value::from_iter([(key, entries)]);
        let document = match self.format {
            Format::Tooldesk => toolset_file::write(&bundle),
            Format::Openai | Format::OpenaiResponses => self.functions(bundle, Target::Openai).into(),
            Format::OpenaiStrict => self.functions(bundle, Target::OpenaiStrict).into(),
            Format::Anthropic => self.functions(bundle, Target::Anthropic).into(),
            Format::Gemini => vec![under("functionDeclarations", self.functions(bundle, Target::Gemini))].into(),
            Format::Mcp => under("tools", self.functions(bundle, Target::Mcp)),
            Format::Agentblit => {
                under("tools", self.each(bundle, names_of(Agentblit), |it, entry| it.agentblit(&entry.tool)))
            }
            Format::Senler => under("tools", self.each(bundle, names_of(Senler), |it, entry| it.senler(entry))),
            Format::Openapi => self.openapi(bundle)?,
            Format::Drupal => {
                return Ok(Output::Files(self.each(bundle, names_of(Drupal), |it, entry| it.drupal(&entry.tool))));
            }
            Format::SenlerConsole => {
                return Ok(Output::Sheets(self.each(bundle, names_of(Senler), |it, entry| it.senler_sheet(entry))));
            }
            Format::BridgemcpConsole => {
                return Ok(Output::Sheets(
                    self.each(bundle, names_of(Bridgemcp), |it, entry| Ok(it.bridgemcp_sheet(entry))),
                ));
            }
            Format::Postman | Format::Curl => return Err(Format::unwritable(self.format.name())),
        };
        if self.yaml {
            return Ok(Output::Text(to_yaml(&document, YamlStyle::Plain)));
        }
        Ok(Output::Text(serde_json::to_string_pretty(&document).expect("JSON values have string keys") + "\n"))
    }

    fn functions(&mut self, bundle: Bundle, target: Target) -> Vec<Value> {
        self.each(bundle, target.name_rule(), |writer, entry| writer.function(target, &entry.tool))
    }

    fn openapi(&mut self, bundle: Bundle) -> Result<Value> {
        let toolset = bundle.toolset.clone();
        let tools = self.each(bundle, Target::Mcp.name_rule(), |writer, entry| Ok(writer.described(entry)));
        let written = openapi::write(&Bundle { toolset, tools })?;
        self.written = self.written.saturating_sub(written.findings.iter().filter(|it| it.is_error()).count());
        self.findings.extend(written.findings);
        Ok(written.document)
    }

    /// Writes each tool under a name that `rule` takes. One that cannot be written at all is reported and left out.
    fn each<T: Send>(
        &mut self,
        Bundle { toolset, tools }: Bundle,
        rule: NameRule,
        write: impl Fn(&mut ToolWriter, ToolEntry) -> Result<T> + Sync,
    ) -> Vec<T> {
        let wanted: Vec<_> = tools.iter().map(|entry| well_started(&entry.tool.name, self.format)).collect();
        let names = names::valid_and_distinct(&wanted.iter().map(String::as_str).collect::<Vec<_>>(), rule);
        let format = self.format;
        let outcomes = in_parallel(tools.into_iter().zip(names).collect(), |(entry, name)| {
            write_one(&toolset, format, entry, name, &write)
        });
        let (written, findings): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        self.findings.extend(findings.into_iter().flatten());
        let written: Vec<_> = written.into_iter().flatten().collect();
        self.written = written.len();
        written
    }
}

fn write_one<T>(
    toolset: &Toolset,
    format: Format,
    mut entry: ToolEntry,
    name: String,
    write: impl Fn(&mut ToolWriter, ToolEntry) -> Result<T>,
) -> (Option<T>, Vec<Finding>) {
    let stored_name = std::mem::replace(&mut entry.tool.name, name);
    let renamed =
        (stored_name != entry.tool.name).then(|| message!("formats-renamed", name = entry.tool.name).warning());
    let mut writer = ToolWriter { toolset, format, findings: Vec::from_iter(renamed) };
    let written = write(&mut writer, entry)
        .map_err(|error| writer.findings.extend([error.into(), message!("formats-left-out-broken").error()]));
    (written.ok(), writer.findings.into_iter().map(|finding| finding.for_tool(&stored_name)).collect())
}

/// Gemini alone has a rule for a name's first character.
fn well_started(name: &str, format: Format) -> String {
    let first = name.get(..1).filter(|_| format == Format::Gemini);
    let is_refused = first.is_some_and(|first| Target::Gemini.name_problem(first).is_some());
    format!("{}{name}", if is_refused { "_" } else { "" })
}

/// Keeps the order. Rewriting and compiling each schema is most of a large export's time.
fn in_parallel<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    if items.len() < 2 * TOOLS_PER_THREAD {
        return items.into_iter().map(work).collect();
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len() / TOOLS_PER_THREAD);
    let waiting = std::sync::Mutex::new(items.into_iter().enumerate());
    let next = || waiting.lock().expect("taking an item does not panic").next();
    let drain = || std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut done = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, drain).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut done = drain();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
