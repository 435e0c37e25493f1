//! From the vault to the file: only what the user has just changed, merged into what the file says.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Finding, Problem, Result,
    export::field_with_secret,
    formats::{Imported, ImportedTool, ToolPart, toolset_file},
    import::{SeenValue, ValueFate, sweep_export},
    merge::{self, Base, MergeAnswers, MergeChoices, MergeSide, Merged},
    message,
    model::{Bundle, ToolEntry, Toolset, ToolsetId, Trial},
    wire::Masker,
};

/// What one transaction did to a linked toolset.
#[derive(Clone, Debug)]
pub struct Edits {
    pub toolset: ToolsetId,
    /// Before and after, if they differ.
    pub settings: Option<[Toolset; 2]>,
    pub tools: Vec<ToolEdit>,
    /// The file ids of all the tools, if any was added or moved.
    pub order: Option<Vec<String>>,
    /// All the trials, if any has changed or its tool has another name.
    pub trials: Option<Vec<Trial>>,
}

/// A side is absent where the tool is not there, or is in Deleted.
#[derive(Clone, Debug)]
pub struct ToolEdit {
    pub before: Option<ToolEntry>,
    pub after: Option<ToolEntry>,
}

/// What the file should read as. Whatever waits for consent stays in it, unless the user has changed that very field.
pub fn with_edits(mut file: Bundle, edits: &Edits, masker: &Masker) -> Result<Bundle> {
    let masker = masker.for_definitions();

    if let Some([before, after]) = &edits.settings {
        let settings = edited_settings(file.toolset.clone(), before, after);
        refuse_secrets(&masker, None, &file.toolset, &settings)?;
        refuse_credentials([(&file.toolset, None), (&settings, None)])?;
        file.toolset = settings;
    }

    let ids = toolset_file::distinct_ids(&file.tools);
    let mut tools: Vec<_> = ids.iter().cloned().zip(file.tools).map(Some).collect();
    let places: HashMap<_, _> = ids.iter().map(String::as_str).zip(0..).collect();
    for ToolEdit { before, after } in &edits.tools {
        let place = before.as_ref().and_then(|before| places.get(before.file_id()).copied());
        let written = place.and_then(|place: usize| tools[place].take()).map(|(_, entry)| entry);
        let Some(after) = after else { continue };
        let entry = match written.clone().zip(before.as_ref()) {
            Some((written, before)) => edited_tool(written, before, after),
            None => after.clone(),
        };
        refuse_secrets(&masker, Some(&entry.tool.name), &written.as_ref().map(texts), &Some(texts(&entry)))?;
        refuse_credentials([(&file.toolset, written.as_ref()), (&file.toolset, Some(&entry))])?;
        let new = Some((after.file_id().to_owned(), entry));
        match place {
            Some(place) => tools[place] = new,
            None => tools.push(new),
        }
    }
    let mut tools: Vec<_> = tools.into_iter().flatten().collect();

    // The vault lacks only the file's tools that wait for consent, so a repeat is one of those.
    let (mut names, mut ids) = (HashSet::new(), HashSet::new());
    if let Some((_, entry)) = tools.iter().find(|(id, entry)| !names.insert(&entry.tool.name) || !ids.insert(id)) {
        return Err(Problem::from(message!("linked-name-waits", name = entry.tool.name)).in_field("name"));
    }
    if let Some(order) = &edits.order {
        let (ranks, mut rank): (HashMap<_, _>, _) = (order.iter().zip(1..).collect(), 0);
        let mut ranked = Vec::with_capacity(tools.len());
        for tool in tools {
            // One that waits stays behind its neighbour.
            rank = ranks.get(&tool.0).copied().unwrap_or(rank);
            ranked.push((rank, tool));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        tools = ranked.into_iter().map(|(_, tool)| tool).collect();
    }
    // No trial waits for consent, so the vault had all of the file's.
    let trials = edits.trials.clone().unwrap_or_else(|| file.trials.clone());
    refuse_secrets(&masker, Some("trials"), &file.trials, &trials)?;
    Ok(Bundle { toolset: file.toolset, tools: tools.into_iter().map(|(_, entry)| entry).collect(), trials })
}

/// The user's edit is "theirs" here, and answers each question.
fn with_edit<T>(merge: impl Fn(MergeAnswers) -> Merged<T>) -> T {
    let first = merge(MergeAnswers { scope: "", choices: &MergeChoices::new() });
    let questions = first.changes.iter().filter(|change| change.is_question());
    let choices: MergeChoices = questions.map(|change| (change.key.clone(), MergeSide::Theirs)).collect();
    if choices.is_empty() { first.value } else { merge(MergeAnswers { scope: "", choices: &choices }).value }
}

fn edited_settings(mut written: Toolset, before: &Toolset, after: &Toolset) -> Toolset {
    merge::align_fixed(&mut written.fixed, &before.fixed, &before.fixed);
    let mut settings = with_edit(|asking| merge::settings(&Base::Said(before), (&written, after), |_| true, asking));
    if before.name != after.name {
        // The ids that a file lacks come from its name, and a rename must not change what calls send.
        settings.ids.clone_from(&after.ids);
    }
    settings
}

/// `signed` stays as the file has it: here it follows this user's secrets.
fn edited_tool(mut written: ToolEntry, before: &ToolEntry, after: &ToolEntry) -> ToolEntry {
    merge::align_uids(&mut written, before, None);
    let entry = match (&written.tool, &written.cases) == (&before.tool, &before.cases) {
        true => after.clone(),
        false => with_edit(|asking| merge::tool(&Base::Said(before), (&written, after), ToolPart::ALL, &[], asking)),
    };
    ToolEntry { file_id: after.file_id().to_owned(), signed: written.signed, ..entry }
}

fn texts(entry: &ToolEntry) -> Value {
    let mut all = json!(entry.tool);
    all["cases"] = json!(entry.cases);
    all
}

/// What the file had already is not the edit's doing, and must not stop every Save.
fn refuse_secrets<T: Serialize>(masker: &Masker, tool: Option<&str>, before: &T, after: &T) -> Result<()> {
    fn each_text(value: &mut Value, act: &mut impl FnMut(&mut String)) {
        match value {
            Value::String(text) => act(text),
            Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, act)),
            Value::Object(members) => members.values_mut().for_each(|member| each_text(member, act)),
            _ => {}
        }
    }
    if field_with_secret(after, masker).is_none() {
        return Ok(());
    }
    let (mut known, mut news) = (HashSet::new(), json!(after));
    each_text(&mut json!(before), &mut |text| _ = known.insert(std::mem::take(text)));
    each_text(&mut news, &mut |text| _ = known.contains(text).then(|| text.clear()));
    let Some(field) = field_with_secret(&news, masker) else { return Ok(()) };
    let place = tool.map_or(field.clone(), |tool| format!("{}: {field}", masker.mask(tool)));
    Err(Problem::from(message!("linked-secret", place = place)).in_field(field))
}

/// The values that an export would take for credentials, each with the name of its tool.
fn credentials<'a>(settings: &Toolset, tools: impl Iterator<Item = &'a ToolEntry>) -> Vec<(Option<String>, SeenValue)> {
    let tools = tools.map(|entry| ImportedTool::new(entry.clone(), &[])).collect();
    let mut swept = Imported { toolset: settings.clone(), tools, ..Imported::default() };
    sweep_export(&mut swept);
    let of_tools = swept.tools.into_iter().map(|it| (Some(it.entry.tool.name), it.seen));
    let all = [(None, swept.seen)].into_iter().chain(of_tools);
    let all = all.flat_map(|(tool, seen)| seen.into_iter().map(move |seen| (tool.clone(), seen)));
    all.filter(|(_, seen)| matches!(seen.fate, ValueFate::Secret | ValueFate::Stays)).collect()
}

fn refuse_credentials(sides: [(&Toolset, Option<&ToolEntry>); 2]) -> Result<()> {
    let [before, after] = sides;
    let found = credentials(after.0, after.1.into_iter());
    let known = if found.is_empty() { Vec::new() } else { credentials(before.0, before.1.into_iter()) };
    let is_new =
        |seen: &SeenValue| known.iter().all(|(_, known)| (&known.key, &known.shown) != (&seen.key, &seen.shown));
    match found.iter().find(|(_, seen)| is_new(seen)) {
        Some((tool, seen)) => Err(message!("linked-credential", place = place(tool, seen), key = seen.key).into()),
        None => Ok(()),
    }
}

fn place(tool: &Option<String>, seen: &SeenValue) -> String {
    tool.as_ref().map_or(seen.name.clone(), |tool| format!("{tool}: {}", seen.name))
}

/// Says where a file has credentials written out. They stay there, as with `--file`.
pub fn credential_findings(file: &Bundle) -> Vec<Finding> {
    const MOST: usize = 10;
    let all = credentials(&file.toolset, file.tools.iter());
    all.iter()
        .take(MOST)
        .map(|(tool, seen)| message!("linked-has-credential", place = place(tool, seen)).warning())
        .collect()
}
