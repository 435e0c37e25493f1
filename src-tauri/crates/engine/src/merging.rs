//! What an import and a sync share: asking about a merge, and writing its steps.

use std::collections::HashMap;

use tooldesk_core::{
    Result,
    import::SECRET_FIELD,
    merge::{Action, FieldChange, FieldChangeKind, Held, MergeChoices, MergeSide, ToolStep},
    message,
    model::{ToolsetId, Upstream},
};
use tooldesk_vault::{NoteScope, RETIRED_NOTE, Writer};

use crate::{Answer, Job, Question};

/// Each tool's or toolset's name, with its open questions.
pub(crate) type Questions = Vec<(String, Vec<FieldChange>)>;

pub(crate) fn questions<'a>(subjects: impl Iterator<Item = (&'a String, &'a Vec<FieldChange>)>) -> Questions {
    let open =
        |changes: &[FieldChange]| changes.iter().filter(|change| change.is_pending()).cloned().collect::<Vec<_>>();
    subjects.map(|(name, changes)| (name.clone(), open(changes))).filter(|(_, open)| !open.is_empty()).collect()
}

/// Asks about each conflict, and once for each tool that would be loosened. What gets no answer stays open.
pub(crate) async fn ask(job: &Job, questions: Questions, choices: &mut MergeChoices) -> Result<()> {
    for (name, changes) in questions {
        let (loosening, conflicts): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|it| it.kind == FieldChangeKind::Loosens);
        let shown = |value: &Option<String>| value.clone().unwrap_or_else(|| "—".to_owned());
        let mut asked = Vec::new();
        for change in conflicts {
            let (place, mine, theirs) = (change.place(), shown(&change.mine), shown(&change.theirs));
            let message = match change.field == SECRET_FIELD {
                true => message!("import-secret-choose", toolset = name, name = change.item, theirs = theirs),
                false => message!("merge-choose", name = name, place = place, mine = mine, theirs = theirs),
            };
            asked.push((Question::Choose { message }, vec![change]));
        }
        if !loosening.is_empty() {
            let each =
                loosening.iter().map(|it| format!("{}: {} → {}", it.place(), shown(&it.mine), shown(&it.theirs)));
            let message = message!("merge-confirm-loosen", tool = name, change = each.collect::<Vec<_>>().join(", "));
            asked.push((Question::Confirm { message }, loosening));
        }
        for (question, changes) in asked {
            let side = match job.ask(question).await? {
                Answer::Accept { .. } => MergeSide::Theirs,
                Answer::Decline => MergeSide::Mine,
                Answer::Cancel => continue,
            };
            choices.extend(changes.into_iter().map(|change| (change.key, side)));
        }
    }
    Ok(())
}

/// `held` must have been read in this transaction. Each step that makes a tool gets its id.
pub(crate) fn take_steps(
    tx: &mut Writer,
    (job, now): (&Job, i64),
    (toolset, held): (ToolsetId, &Held),
    mut upstream: Upstream,
    mut steps: Vec<&mut ToolStep>,
) -> Result<()> {
    let tools: HashMap<_, _> = held.tools.iter().map(|tool| (Some(tool.id), tool)).collect();
    // Names are let go of first, since another tool may take them.
    for (step, old) in steps.iter().filter_map(|step| Some((step, tools.get(&step.tool)?))) {
        match &step.action {
            Action::Delete => tx.delete_tool(old.id, now)?,
            Action::Save(new)
                if old.deleted || (&new.tool.name, &new.file_id) != (&old.entry.tool.name, &old.entry.file_id) =>
            {
                tx.release_name(old.id)?;
            }
            _ => {}
        }
    }
    let total = steps.len();
    for (done, step) in steps.iter_mut().enumerate() {
        job.check()?;
        if done % 500 == 499 {
            job.progress(done, total);
        }
        if let Action::Save(entry) | Action::Retire(entry) = &step.action {
            let Some(old) = tools.get(&step.tool) else {
                step.tool = Some(tx.create_tool(toolset, entry)?);
                continue;
            };
            tx.update_tool(old.id, None, &entry.tool)?;
            tx.set_file_id(old.id, entry.file_id())?;
            if (&entry.cases, entry.signed) != (&old.entry.cases, old.entry.signed) {
                tx.set_cases(old.id, &entry.cases)?;
                tx.set_signed(old.id, entry.signed)?;
            }
            if upstream.kind == Upstream::CATALOGUE {
                let retired = matches!(step.action, Action::Retire(_)).then_some("true");
                tx.set_note(NoteScope::Tool { id: old.id }, RETIRED_NOTE, retired)?;
            }
        }
    }
    for step in steps {
        step.link.iter_mut().for_each(|link| link.tool = step.tool);
        upstream.links.extend(step.link.take());
    }
    let before = held.upstreams.iter().find(|before| before.id == upstream.id).map(|before| before.links.as_slice());
    if upstream.links.is_empty() && upstream.settings.is_none() && before.is_none() {
        return Ok(());
    }
    tx.save_upstream(toolset, &upstream, before.unwrap_or_default())
}
