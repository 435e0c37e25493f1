//! Changes to a tool's cases. A case is found by its id.

use tooldesk_core::{
    Problem, ProblemKind, Result,
    files::{self, DataUrl},
    json::JsonText,
    limits, message,
    model::{Case, ToolId},
    platforms,
    schema::{self, Validator},
    wire::HIDDEN,
};

use crate::Desk;

fn position(cases: &[Case], uid: &str) -> Result<usize> {
    cases.iter().position(|known| known.uid == uid).ok_or_else(changed)
}

fn changed() -> Problem {
    message!("proof-case-changed").because(ProblemKind::Conflict)
}

impl Desk {
    /// A case with these arguments, or an example's. It validates unless the schema refuses them.
    pub fn new_case(&self, tool: ToolId, arguments: Option<JsonText>) -> Result<Case> {
        let stored = self.vault()?.tool(tool)?;
        let schema = platforms::input_schema(self.source(stored.toolset)?.toolset(), &stored.entry.tool);
        let Some(arguments) = arguments else {
            let example = schema.map(|schema| JsonText::pretty(&schema::example(&schema).arguments));
            return Ok(Case { arguments: example.unwrap_or_default(), ..Case::default() });
        };
        let arguments = arguments.parse()?;
        let validate = schema.and_then(|schema| Validator::new(&schema)).is_ok_and(|it| it.accepts(&arguments));
        Ok(Case { arguments: JsonText::pretty(&arguments), validate, ..Case::default() })
    }

    /// `replaces` is the case as it was opened, so that a change made elsewhere since is not overwritten.
    pub fn save_case(&self, tool: ToolId, replaces: Option<&Case>, mut case: Case) -> Result<()> {
        let in_name = |message| Problem::from(message).in_field("name");
        case.name = case.name.trim().to_owned();
        if case.name.is_empty() {
            return Err(in_name(message!("proof-case-unnamed")));
        }
        case.check()?;
        if let Some(file) = files::each(&case.arguments.parse()?).into_iter().find(DataUrl::is_left_out) {
            return Err(
                message!("file-not-in-case", name = file.label(), limit = limits::KEPT_FILE_BYTES / 1024).into()
            );
        }
        self.refuse_secrets(tool, &case)?;
        self.refuse_taken_captures(tool, replaces, &case)?;
        self.change_cases(tool, |cases| {
            let index = replaces.map(|old| position(cases, &old.uid)).transpose()?;
            if index.map(|index| &cases[index]) != replaces {
                return Err(changed());
            }
            case.uid = replaces.map_or_else(|| self.stamp().uuid_v7(), |old| old.uid.clone());
            let keeps_name = replaces.is_some_and(|old| old.name == case.name);
            if !keeps_name && cases.iter().any(|other| other.name == case.name) {
                return Err(in_name(message!("proof-case-name-taken", name = case.name)));
            }
            match index {
                Some(index) => cases[index] = case,
                None => cases.push(case),
            }
            Ok(())
        })
    }

    pub fn delete_case(&self, tool: ToolId, uid: &str) -> Result<()> {
        self.change_cases(tool, |cases| position(cases, uid).map(|index| drop(cases.remove(index))))
    }

    /// Cases run in their order.
    pub fn move_case(&self, tool: ToolId, uid: &str, to: usize) -> Result<()> {
        self.change_cases(tool, |cases| {
            let moved = cases.remove(position(cases, uid)?);
            cases.insert(to.min(cases.len()), moved);
            Ok(())
        })
    }

    fn change_cases(&self, tool: ToolId, change: impl FnOnce(&mut Vec<Case>) -> Result<()>) -> Result<()> {
        self.vault()?.write(|tx| {
            let mut cases = tx.tool(tool)?.entry.cases;
            change(&mut cases)?;
            tx.set_cases(tool, &cases)
        })
    }

    /// A name has one case that captures it.
    fn refuse_taken_captures(&self, tool: ToolId, replaces: Option<&Case>, case: &Case) -> Result<()> {
        let is_new = |name: &String| {
            case.capture.contains_key(name) && !replaces.is_some_and(|old| old.capture.contains_key(name))
        };
        let captures = self.source(self.vault()?.tool(tool)?.toolset)?.captures()?;
        let Some(other) = captures.iter().find(|other| is_new(&other.name)) else { return Ok(()) };
        let taken =
            message!("proof-capture-taken", name = other.name, case = format!("{}: {}", other.tool, other.case));
        Err(Problem::from(taken).in_field("capture"))
    }

    /// Cases go into toolset files, which hold no secrets.
    fn refuse_secrets(&self, tool: ToolId, case: &Case) -> Result<()> {
        let masker = self.source(self.vault()?.tool(tool)?.toolset)?.masker()?.for_definitions();
        let whole = serde_json::to_string(case).expect("a case has string keys");
        if case.arguments.0.contains(HIDDEN) || masker.finds_secret(&whole) {
            return Err(message!("proof-case-secret").into());
        }
        Ok(())
    }
}
