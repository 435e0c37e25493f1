//! Pasted text as commands and their words, read as the shell that it was written for would. Nothing is run.
//!
//! A variable has no value here, so `$TOKEN` becomes `{{TOKEN}}`, as Postman writes it.

mod cmd;
mod posix;
mod powershell;

use std::sync::LazyLock;

use regex::Regex;

use crate::{Problem, Result, message};

/// What word processors make of quotes and hyphens.
const TYPOGRAPHIC: [char; 6] = ['“', '”', '‘', '’', '–', '—'];
/// Stands for what a command would print.
const OUTPUT: &str = "{{command}}";

#[derive(Default)]
pub struct Statement {
    pub words: Vec<String>,
    /// Its standard input, where the text has that.
    pub input: Option<String>,
    /// Some of its bytes are not UTF-8. The words have them percent-encoded.
    pub has_raw_bytes: bool,
}

enum Dialect {
    Posix,
    Cmd,
    PowerShell,
}

pub fn statements(text: &str) -> Result<Vec<Statement>> {
    // A text saved on Windows means the same as one that was not.
    let text = text.replace("\r\n", "\n");
    let mut statements = match shell_of(&text) {
        Dialect::Posix => posix::statements(&text)?,
        Dialect::Cmd => cmd::statements(&text)?,
        Dialect::PowerShell => powershell::statements(&text)?,
    };
    statements.retain(|statement| !statement.words.is_empty());
    Ok(statements)
}

/// The first thing that only one shell has decides, outside comments and single quotes.
fn shell_of(text: &str) -> Dialect {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        let posix = r#" \\ *$| \$'| <<|^ *(?:export +)?\w+="#;
        let cmd = r#"\^ *$| \^"|\^\\\^"|"\^\{|\^%\^|"%"[0-9A-F]{2}|[ =:{\[,]""\w[^"\n]*""|(?i:^ *set +"?\w+=|^@echo )|(?:Bearer|:) %\w+%"| --% "#;
        let powershell = r#" ` *$|[{\[,:\\]`"|^ *\$\w+ *= |\$env:"#;
        let passed = r"^ *#.*| '[^']*'";
        Regex::new(&format!("(?m)({posix})|({cmd})|({powershell})|{passed}")).expect("the patterns are valid")
    });
    match MARKS.captures_iter(text).find_map(|found| (1..=3).find(|group| found.get(*group).is_some())) {
        Some(2) => Dialect::Cmd,
        Some(3) => Dialect::PowerShell,
        None if text.contains("curl.exe") && text.contains(" '") => Dialect::PowerShell,
        None if text.contains("curl.exe") || text.contains(r"@C:\") => Dialect::Cmd,
        _ => Dialect::Posix,
    }
}

/// What is left to read of a text.
struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn next(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|letter| !test(letter)).unwrap_or(self.rest.len()));
        taken
    }

    /// Takes the text before `end`, and `end`.
    fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(end)?;
        Some(taken)
    }

    /// Takes `mark` where it continues a line, also with the blanks that a paste leaves after it.
    fn eat_continuation(&mut self, mark: char) -> bool {
        let after = self.rest.strip_prefix(mark).and_then(|rest| rest.trim_start_matches(is_blank).strip_prefix('\n'));
        after.map(|rest| self.rest = rest).is_some()
    }

    /// Blanks, continued lines and a comment.
    fn skip_gap(&mut self, continuation: char) {
        while !self.take_while(is_blank).is_empty() || self.eat_continuation(continuation) {}
        if self.peek() == Some('#') {
            self.take_while(|letter| letter != '\n');
        }
    }

    /// Takes `>`, `2>>`, `&>` or `2>&`. The next word is where the output goes.
    fn eat_redirection(&mut self) -> bool {
        let after = self.rest.strip_prefix(['1', '2', '&', '*']).unwrap_or(self.rest).strip_prefix('>');
        after.map(|rest| self.rest = rest.trim_start_matches(['>', '&'])).is_some()
    }

    /// Unquoted, an ampersand would end the command, but whoever leaves a URL unquoted means the whole of it.
    fn is_at_query_member(&self) -> bool {
        self.rest.strip_prefix('&').is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_alphanumeric()))
    }

    fn refuse_typographic(&self) -> Result<()> {
        let character = self.peek().filter(|next| TYPOGRAPHIC.contains(next));
        character.map_or(Ok(()), |character| Err(message!("curl-typographic", character = character).into()))
    }

    /// For the quote or bracket at the start of `from`, which is an earlier `rest`.
    fn unclosed(&self, from: &str) -> Problem {
        let before = &self.text[..self.text.len() - from.len()];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        message!("curl-unclosed", line = before.matches('\n').count() + 1, column = column).into()
    }
}

/// Web pages put no-break spaces between words.
fn is_blank(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | '\u{a0}')
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn variable(name: &str) -> String {
    format!("{{{{{name}}}}}")
}
