//! Everything that the command line prints. Results go to standard output, the rest to standard error.

use std::{
    borrow::Cow,
    fmt,
    io::{self, BufWriter, Write},
    sync::OnceLock,
};

use serde::Serialize;
use serde_json::{Map, Value, json};
use tooldesk_core::{Finding, Message, Problem, Result, Severity, message};
use tooldesk_engine::Words;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
    pub words: Words,
}

/// Text whose control characters cannot act on a terminal. Inside a JSON string the escapes mean the same characters.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |letter: char| {
        letter.is_control() && !matches!(letter, '\n' | '\t')
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        if acts(letter) { shown += &format!("\\u{:04x}", u32::from(letter)) } else { shown.push(letter) }
    }
    Cow::Owned(shown)
}

/// Why standard output took no more. Nothing is written after that, so what it has is a start of the result, with no gap.
static UNWRITTEN: OnceLock<io::Error> = OnceLock::new();

fn print(text: impl fmt::Display) {
    if UNWRITTEN.get().is_none() {
        note_written(write_line(io::stdout(), text));
    }
}

/// For what a library prints by itself.
pub fn note_written(outcome: io::Result<()>) {
    if let Err(error) = outcome {
        UNWRITTEN.get_or_init(|| error);
    }
}

fn write_line(stream: impl Write, text: impl fmt::Display) -> io::Result<()> {
    let mut stream = BufWriter::with_capacity(64 * 1024, stream);
    writeln!(stream, "{}", Printable(text)).and_then(|()| stream.flush())
}

/// Made printable piece by piece, so that a large result is never held whole as text.
struct Printable<T>(T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Write::write_fmt(&mut Printable(formatter), format_args!("{}", self.0))
    }
}

impl fmt::Write for Printable<&mut fmt::Formatter<'_>> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0.write_str(&printable(piece))
    }
}

impl Output {
    pub fn say(self, message: &Message) -> String {
        self.words.say(message)
    }

    /// An error if the result was not written. A reader that has had enough, as `head` does, is none.
    pub fn check_written(self) -> Result<()> {
        let failure = UNWRITTEN.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
        failure.map_or(Ok(()), |cause| Err(message!("cli-output-unwritten", cause = cause).into()))
    }

    /// Comes between printing a value that the user must keep and the change that counts on their having it.
    pub fn check_handed_over(self) -> Result<()> {
        UNWRITTEN.get().map_or(Ok(()), |cause| Err(message!("cli-value-unwritten", cause = cause).into()))
    }

    /// A line of the result, unless the result is JSON.
    pub fn line(self, text: impl AsRef<str>) {
        if !self.json {
            print(text.as_ref());
        }
    }

    /// A file's text as the result, with or without `--json`.
    pub fn document(self, text: &str) {
        print(text.strip_suffix('\n').unwrap_or(text));
    }

    /// Rows in aligned columns.
    pub fn table(self, rows: &[Vec<String>]) {
        let cell = |text: &str| printable(text).replace(['\n', '\t'], " ");
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(|text| cell(text)).collect()).collect();
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (column, text) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(text.chars().count().min(100));
        }
        let line = |row: &Vec<String>| {
            row.iter().zip(&widths).map(|(text, width)| format!("{text:width$}  ")).collect::<String>()
        };
        if !rows.is_empty() {
            self.line(rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n"));
        }
    }

    /// The result for `--json`, with each message and finding in it put into words.
    pub fn result(self, result: &impl Serialize) {
        if self.json {
            print(format_args!("{:#}", self.worded(result)));
        }
    }

    /// The same on one line, for a command that goes on.
    pub fn event(self, event: &impl Serialize) {
        if self.json {
            print(self.worded(event));
        }
    }

    fn worded(self, result: &impl Serialize) -> Value {
        let mut value = serde_json::to_value(result).expect("results have string keys");
        self.word_all(&mut value);
        value
    }

    pub fn note(self, message: &Message) {
        self.aside(&self.say(message));
    }

    /// Progress or a note that is already in words.
    pub fn aside(self, text: &str) {
        // There is nowhere left to report that this failed.
        write_line(io::stderr(), text).ok();
    }

    /// `warning: tool /pointer: text`
    pub fn finding_text(self, finding: &Finding) -> String {
        let severity = match finding.severity {
            Severity::Error => message!("cli-error"),
            Severity::Warning => message!("cli-warning"),
            Severity::Note => message!("cli-note"),
        };
        // A message says which of a tool's fields it means, but not which key inside a setting, or which variable.
        let is_unsaid = |field: &String| field.contains('.') || field.starts_with("TOOLDESK_");
        let key = finding.field.clone().filter(|field| finding.tool.is_none() && is_unsaid(field));
        let place: Vec<_> = [&finding.target, &finding.tool, &key, &finding.pointer]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .cloned()
            .collect();
        let place = if place.is_empty() { String::new() } else { format!("{}: ", place.join(" ")) };
        format!("{}: {place}{}", self.say(&severity), self.say(&finding.message))
    }

    /// Findings beside a result. With `--json` they belong in the result instead.
    pub fn findings(self, findings: &[Finding]) {
        if !self.json {
            findings.iter().for_each(|finding| self.aside(&self.finding_text(finding)));
        }
    }

    pub fn error(self, error: &Problem) {
        let finding = Finding::from(error.clone());
        self.aside(&self.finding_text(&finding));
        self.result(&json!({"ok": false, "error": error, "findings": [finding]}));
    }

    fn word(self, value: &Value) -> Option<Message> {
        let shape = value.as_object().filter(|object| object.len() == 2 && object.contains_key("args"))?;
        serde_json::from_value(Value::Object(shape.clone())).ok()
    }

    fn word_all(self, value: &mut Value) {
        if let Some(message) = self.word(value) {
            *value = self.say(&message).into();
            return;
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.word_all(item)),
            Value::Object(members) => {
                if let Some(message) = members.get("message").and_then(|message| self.word(message)) {
                    let rest = std::mem::take(members).into_iter().filter(|(_, member)| !member.is_null());
                    *members =
                        [("code".to_owned(), message.code.into())].into_iter().chain(rest).collect::<Map<_, _>>();
                }
                members.values_mut().for_each(|member| self.word_all(member));
            }
            _ => {}
        }
    }
}
