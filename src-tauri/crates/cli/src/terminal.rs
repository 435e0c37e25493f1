//! The user at a terminal. With none, nothing prompts.

use std::{
    io::{IsTerminal, Write},
    sync::{Mutex, PoisonError},
};

use tooldesk_core::{
    Finding, Message, Result,
    call::Elicitation,
    json::JsonText,
    message,
    model::{RunState, Secret, ServerLineKind},
    schema::Validator,
};
use tooldesk_engine::{Answer, BoxFuture, Notice, Question, User, programs::ShownProgram};

use crate::{
    output::{Output, printable},
    runs,
};

pub struct Terminal {
    out: Output,
    yes: bool,
    allow_run: bool,
    /// `--answer`, for a tool's questions.
    prepared_answer: Mutex<Option<Answer>>,
}

impl Terminal {
    pub fn new(out: Output, yes: bool, allow_run: bool) -> Self {
        Self { out, yes, allow_run, prepared_answer: Mutex::default() }
    }

    /// `--yes` was given.
    pub fn agrees(&self) -> bool {
        self.yes
    }

    /// `--allow-run` was given.
    pub fn allows_run(&self) -> bool {
        self.allow_run
    }

    pub fn is_interactive(&self) -> bool {
        std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
    }

    /// Reads a value without echoing it.
    pub fn prompt_secret(&self, prompt: &Message) -> Result<Secret> {
        let typed = rpassword::prompt_password(format!("{} ", self.out.say(prompt)));
        Ok(typed.map_err(|cause| message!("cli-no-input", cause = cause))?.into())
    }

    pub fn answer_with(&self, answer: Answer) {
        *self.prepared_answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
    }

    async fn prompt(&self, prompt: &Message) -> Option<String> {
        write!(std::io::stderr(), "{} ", printable(&self.out.say(prompt))).ok()?;
        let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await;
        Some(line.ok()??.ok()?.trim().to_owned())
    }

    async fn confirm(&self, question: &str) -> Answer {
        if self.yes {
            return Answer::Accept { content: None };
        }
        self.yes_or_no(question, &message!("cli-needs-yes")).await
    }

    async fn allow(&self, program: &ShownProgram) -> Answer {
        if self.allow_run {
            self.out.note(&message!("program-allowed-by-option"));
            self.out.aside(&program.facts(self.out.words));
            return Answer::Accept { content: None };
        }
        self.yes_or_no(&program.text(self.out.words), &message!("program-needs-option")).await
    }

    /// `other_way` says how to agree without a terminal.
    pub async fn yes_or_no(&self, question: &str, other_way: &Message) -> Answer {
        self.out.aside(question);
        if !self.is_interactive() {
            self.out.note(other_way);
            return Answer::Cancel;
        }
        match self.prompt(&message!("cli-yes-or-no")).await.map(|line| line.to_lowercase()).as_deref() {
            Some("y" | "yes" | "д" | "да") => Answer::Accept { content: None },
            _ => Answer::Decline,
        }
    }

    async fn choose(&self, question: &Message) -> Answer {
        if self.yes || !self.is_interactive() {
            return Answer::Cancel;
        }
        self.out.note(question);
        match self.prompt(&message!("cli-mine-or-theirs")).await.map(|line| line.to_lowercase()).as_deref() {
            Some("t") => Answer::Accept { content: None },
            Some("m") => Answer::Decline,
            _ => Answer::Cancel,
        }
    }

    async fn elicit(&self, Elicitation { tool, message, schema }: Elicitation) -> Answer {
        let question = message!("cli-tool-asks", tool = tool, question = message);
        if let Some(answer) = self.prepared_answer.lock().unwrap_or_else(PoisonError::into_inner).clone() {
            self.out.note(&question);
            let answer = answer.with_defaults(schema.as_ref());
            // It is sent all the same: a wrong answer may be the test.
            problems_of(&answer, schema.as_ref()).iter().for_each(|it| self.out.aside(&self.out.finding_text(it)));
            return answer;
        }
        let Some(schema) = schema else { return self.confirm(&self.out.say(&question)).await };
        self.out.note(&question);
        self.out.aside(schema.as_str());
        if !self.is_interactive() {
            self.out.note(&message!("cli-needs-answer"));
            return Answer::Cancel;
        }
        while let Some(line) = self.prompt(&message!("cli-answer-prompt")).await {
            if line.is_empty() {
                return Answer::Decline;
            }
            let answer = Answer::Accept { content: Some(JsonText(line)) }.with_defaults(Some(&schema));
            let problems = problems_of(&answer, Some(&schema));
            if problems.is_empty() {
                return answer;
            }
            problems.iter().for_each(|problem| self.out.aside(&self.out.finding_text(problem)));
        }
        Answer::Cancel
    }
}

/// What a question's form has against an answer.
fn problems_of(answer: &Answer, form: Option<&JsonText>) -> Vec<Finding> {
    let (Answer::Accept { content: Some(content) }, Some(form)) = (answer, form) else { return Vec::new() };
    let validator = form.parse().and_then(|form| Validator::new(&form));
    match content.parse_object() {
        Ok(object) => validator.map(|known| known.violations(&object.into())).unwrap_or_default(),
        Err(error) => vec![error.into()],
    }
}

impl User for Terminal {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer> {
        Box::pin(async move {
            match question {
                Question::Confirm { message } => self.confirm(&self.out.say(&message)).await,
                Question::Approve { approval } => self.confirm(&approval.text(self.out.words)).await,
                Question::Start { program } => self.allow(&program).await,
                Question::Choose { message } => self.choose(&message).await,
                Question::Elicit { elicitation } => self.elicit(elicitation).await,
            }
        })
    }

    fn is_at_this_computer(&self) -> bool {
        true
    }

    fn notify(&self, notice: Notice) {
        match notice {
            Notice::Note { message } => self.out.note(&message),
            Notice::Run { run } if run.findings.first().is_some_and(|it| it.message.code == "queue-postponed") => {
                run.findings.iter().take(2).for_each(|finding| self.out.aside(&self.out.finding_text(finding)));
            }
            Notice::Run { run } if run.state == RunState::Queued => self.out.aside(&runs::attempt_line(self.out, &run)),
            Notice::Server { lines } => {
                let said = lines.iter().filter(|line| line.kind != ServerLineKind::Message);
                said.for_each(|line| self.out.aside(&runs::server_line(line)));
            }
            Notice::Run { .. } | Notice::Progress { .. } => {}
        }
    }
}
