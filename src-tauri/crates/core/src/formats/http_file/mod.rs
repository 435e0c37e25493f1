//! `.http` and `.rest` files, of VS Code's REST Client and of JetBrains' HTTP Client.

mod body;
pub mod environments;
mod request;

use std::sync::LazyLock;

use indexmap::IndexSet;
use regex::Regex;

use self::request::{RequestBlock, request_line};
use super::{
    FileFormat, Identity, Imported, curl,
    postman::PostmanEnvironment,
    requests::{self, Variables},
};
use crate::{Result, excerpt::excerpt, limits, message, model::Language, platforms::PlatformId};

pub(super) struct HttpFile;

impl FileFormat for HttpFile {
    fn name(&self) -> &'static str {
        "http-file"
    }

    fn identity(&self) -> Identity {
        Identity::Request { may_move: true }
    }

    fn recognises_text(&self, text: &str) -> bool {
        let mut lines = text.lines().map(str::trim);
        let Some(first) = lines.find(|line| !line.is_empty() && comment(line).is_none()) else { return false };
        match request_line(first) {
            Some((Some(method), _)) if method == method.to_ascii_uppercase() => true,
            // A URL alone, or after a word in lower case, is a request only among the format's own marks.
            Some(_) => has_own_syntax(text),
            None if curl::recognises(first) => {
                lines.any(|line| matches!(request_line(line), Some((Some(_), _)))) && text.contains("###")
            }
            None => definition(first).is_some() || first.starts_with("< {%"),
        }
    }

    fn read_text(&self, text: &str, language: Language) -> Result<Imported> {
        read_with(text, &[], language)
    }
}

/// Of the `environments` a later one wins, and the file wins over all.
pub fn read_with(text: &str, environments: &[&PostmanEnvironment], language: Language) -> Result<Imported> {
    // A variable that is to be percent-encoded is encoded for its place anyway.
    let text = text.replace("{{%", "{{");
    let blocks = blocks(&text);
    let mut imported = Imported::for_platform(PlatformId::Http);
    let mut variables = Variables::default();
    for variable in environments.iter().flat_map(|environment| &environment.variables) {
        variables.set(&variable.name, variable.value.expose(), variable.is_secret);
    }
    // A variable holds for the whole file, until it is defined again.
    for (name, value) in blocks.iter().flat_map(|block| &block.definitions).rev() {
        variables.set(name, value, false);
    }
    for block in &blocks {
        for (name, value) in &block.definitions {
            variables.set(name, value, false);
        }
        let Some(first) = block.lines.first() else { continue };
        if curl::recognises(first) {
            curl::add_tools(&block.lines.join("\n"), &mut variables, language, &mut imported)?;
        } else {
            let name = block.name.or(block.title).map_or_else(|| format!("line {}", block.line), str::to_owned);
            imported.add(name, block.tool(&variables, language));
        }
        variables.check()?;
        limits::check_tool_count(imported.entry_count())?;
    }
    let directives: IndexSet<_> = blocks.iter().flat_map(|block| block.directives.iter().copied()).collect();
    if !directives.is_empty() {
        let names = excerpt(&Vec::from_iter(directives).join(", "), 300);
        imported.findings.push(message!("http-file-directives", names = names).note());
    }
    if let count @ 1.. = blocks.iter().map(|block| block.scripts).sum::<usize>() {
        imported.findings.push(message!("http-file-scripts", count = count).note());
    }
    requests::finish(imported, &variables)
}

/// Whether the text has anything that a raw request would not.
pub(super) fn has_own_syntax(text: &str) -> bool {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(?:###|@[\w.-]+ *=|(?:#|//) *@name|[<>] \{%|<@? \.*/)|^[\w-]+:? [^\n]*\{\{")
            .expect("the pattern is valid")
    });
    OWN.is_match(text)
}

fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    line.strip_prefix('#').or_else(|| line.strip_prefix("//")).map(str::trim)
}

/// `@name = value`
fn definition(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('@')?.split_once('=')?;
    Some((name.trim(), value.trim())).filter(|(name, _)| !name.is_empty() && !name.contains(' '))
}

/// What stands between the lines of `###`.
fn blocks(text: &str) -> Vec<RequestBlock<'_>> {
    let (mut blocks, mut block, mut is_in_script) = (Vec::new(), RequestBlock::default(), false);
    for (index, line) in text.lines().enumerate() {
        let trimmed = line.trim();
        let after_arrow = trimmed.strip_prefix(['<', '>']).map(str::trim_start);
        let is_before_request = block.lines.is_empty();
        if trimmed.starts_with("###") {
            let title = Some(trimmed.trim_matches(['#', '-', '=', ' '])).filter(|title| !title.is_empty());
            blocks.push(std::mem::replace(&mut block, RequestBlock { title, ..RequestBlock::default() }));
            is_in_script = false;
        } else if is_in_script || after_arrow.is_some_and(|rest| rest.starts_with("{%")) {
            block.scripts += usize::from(!is_in_script);
            is_in_script = !trimmed.ends_with("%}");
        } else if (is_before_request || line.starts_with('>')) && after_arrow.is_some_and(|it| it.ends_with(".js")) {
            block.scripts += 1;
        } else if [">> ", ">>! ", "<> "].iter().any(|start| line.starts_with(start)) {
            // Where a reply is saved, or was.
        } else if let Some(comment) = comment(line) {
            block.comment(comment);
        } else if let Some(definition) = definition(line).filter(|_| is_before_request || line.starts_with('@')) {
            block.definitions.push(definition);
        } else if !is_before_request || !trimmed.is_empty() {
            block.line = if is_before_request { index + 1 } else { block.line };
            block.lines.push(line);
        }
    }
    blocks.push(block);
    blocks
}
