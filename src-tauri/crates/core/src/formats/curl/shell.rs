//! Pasted text as commands and their words, read as a POSIX shell or Windows' cmd would. Nothing is run.
//!
//! A variable has no value here, so `$TOKEN` becomes `{{TOKEN}}`, as Postman writes it.

use winnow::{
    ModalResult, Parser,
    ascii::{line_ending, space0, till_line_ending},
    combinator::{alt, cut_err, delimited, dispatch, empty, not, opt, preceded, repeat, separated, terminated},
    token::{any, one_of, take_till, take_while},
};

use crate::{Result, message};

type Bytes = Vec<u8>;

/// What word processors make of quotes and hyphens.
const TYPOGRAPHIC: [char; 6] = ['“', '”', '‘', '’', '–', '—'];

pub fn commands(text: &str) -> Result<Vec<Vec<String>>> {
    let commands = if is_for_cmd(text) { cmd_commands(text) } else { posix_commands(text)? };
    Ok(commands.into_iter().filter(|words| !words.is_empty()).collect())
}

fn is_for_cmd(text: &str) -> bool {
    let first = text.lines().find(|line| line.contains("curl")).unwrap_or_default();
    first.trim_end().ends_with('^') || first.split('\'').next().is_some_and(|start| start.contains(" ^\""))
}

fn posix_commands(text: &str) -> Result<Vec<Vec<String>>> {
    // A text saved on Windows means the same as one that was not.
    let text = text.replace("\r\n", "\n");
    let command = preceded(gap, repeat::<_, _, Vec<_>, _, _>(0.., terminated(word, gap)));
    separated(0.., command, one_of(['\n', ';', '|', '&'])).parse(&text).map_err(|error| {
        let (before, rest) = text.split_at(error.offset());
        if let Some(character) = rest.chars().next().filter(|next| TYPOGRAPHIC.contains(next)) {
            return message!("curl-typographic", character = character).into();
        }
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        message!("curl-unclosed", line = before.matches('\n').count() + 1, column = column).into()
    })
}

/// Blanks, continued lines (PowerShell's too) and a comment. Web pages put no-break spaces between words.
fn gap(input: &mut &str) -> ModalResult<()> {
    let continued = (one_of(['\\', '`']), space0, line_ending).void();
    let blanks = repeat(0.., alt((one_of([' ', '\t', '\r', '\u{a0}']).void(), continued)));
    terminated(blanks, opt(('#', till_line_ending))).parse_next(input)
}

fn word(input: &mut &str) -> ModalResult<String> {
    let plain = take_till(1.., [' ', '\t', '\r', '\n', '\u{a0}', ';', '|', '&', '\'', '"', '\\', '$']);
    let part = alt((
        plain.map(Bytes::from),
        delimited('\'', take_till(0.., '\''), '\'').map(Bytes::from),
        delimited('"', joined(double_quoted_part), '"'),
        preceded("$'", cut_err(terminated(joined(ansi_c_part), '\''))),
        "\\\n".value(Bytes::new()),
        preceded('\\', opt(any).take()).map(Bytes::from),
        // Unquoted, this would end the command, but whoever leaves a URL unquoted means the whole of it.
        ('&', one_of(|letter: char| letter.is_ascii_alphanumeric())).take().map(Bytes::from),
        expansion,
    ));
    let parts = preceded(not(one_of(TYPOGRAPHIC)), repeat(1.., part)).map(|parts: Vec<Bytes>| parts.concat());
    parts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).parse_next(input)
}

fn joined<'a>(part: fn(&mut &'a str) -> ModalResult<Bytes>) -> impl FnMut(&mut &'a str) -> ModalResult<Bytes> {
    move |input| repeat(0.., part).map(|parts: Vec<Bytes>| parts.concat()).parse_next(input)
}

fn double_quoted_part(input: &mut &str) -> ModalResult<Bytes> {
    alt((
        take_till(1.., ['"', '\\', '$']).map(Bytes::from),
        "\\\n".value(Bytes::new()),
        preceded('\\', one_of(['"', '\\', '$', '`']).take()).map(Bytes::from),
        "\\".map(Bytes::from),
        expansion,
    ))
    .parse_next(input)
}

fn expansion(input: &mut &str) -> ModalResult<Bytes> {
    let name = || take_while(1.., ('a'..='z', 'A'..='Z', '0'..='9', '_'));
    let braced = delimited('{', name(), (take_till(0.., ['}', '$']), '}'));
    let variable = alt((braced, name(), substitution.value("command")));
    let expanded = preceded('$', opt(variable)).parse_next(input)?;
    Ok(expanded.map_or_else(|| "$".into(), |name| format!("{{{{{name}}}}}").into()))
}

/// `(…)` after a dollar sign. Counting brackets needs no recursion.
fn substitution(input: &mut &str) -> ModalResult<()> {
    '('.parse_next(input)?;
    let mut depth = 1_usize;
    while depth > 0 {
        match cut_err(any).parse_next(input)? {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

fn ansi_c_part(input: &mut &str) -> ModalResult<Bytes> {
    let number = |most: usize, radix: u32| {
        take_while(1..=most, move |digit: char| digit.is_digit(radix))
            .try_map(move |digits| u32::from_str_radix(digits, radix))
    };
    let byte = |code: u32| vec![code.to_le_bytes()[0]];
    let character = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().into_bytes();
    let named = dispatch! {any;
        'a' => empty.value(vec![7]),
        'b' => empty.value(vec![8]),
        'e' | 'E' => empty.value(vec![27]),
        'f' => empty.value(vec![12]),
        'n' => empty.value(vec![b'\n']),
        'r' => empty.value(vec![b'\r']),
        't' => empty.value(vec![b'\t']),
        'v' => empty.value(vec![11]),
        itself @ ('\\' | '\'' | '"' | '?') => empty.value(itself.to_string().into_bytes()),
        other => empty.value(format!("\\{other}").into_bytes()),
    };
    let escape = alt((
        preceded('x', number(2, 16)).map(byte),
        preceded('u', number(4, 16)).map(character),
        preceded('U', number(8, 16)).map(character),
        number(3, 8).map(byte),
        named,
    ));
    alt((take_till(1.., ['\'', '\\']).map(Bytes::from), preceded('\\', escape))).parse_next(input)
}

/// cmd takes out the carets and cuts lines; then the program splits each line itself.
fn cmd_commands(text: &str) -> Vec<Vec<String>> {
    let text = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let (mut commands, mut line, mut quoted) = (Vec::new(), String::new(), false);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '^' if letters.next_if_eq(&'\n').is_some() => line.extend(letters.next_if_eq(&'\n')),
            '^' if !quoted => line.extend(letters.next()),
            '\n' if !quoted => commands.push(windows_words(&std::mem::take(&mut line))),
            _ => {
                quoted ^= letter == '"';
                line.push(letter);
            }
        }
    }
    commands.push(windows_words(&line));
    commands
}

/// The C runtime's rules, and single quotes for commands that were only half translated from a POSIX shell.
fn windows_words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quoted) = (Vec::new(), None::<String>, false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            _ if letter.is_whitespace() && !quoted => words.extend(word.take()),
            '\'' if word.is_none() => word = Some(letters.by_ref().take_while(|next| *next != '\'').collect()),
            '"' if quoted && letters.next_if_eq(&'"').is_some() => word.get_or_insert_default().push('"'),
            '"' => {
                quoted = !quoted;
                word.get_or_insert_default();
            }
            '\\' => {
                let count = 1 + std::iter::from_fn(|| letters.next_if_eq(&'\\')).count();
                let before_quote = letters.peek() == Some(&'"');
                let word = word.get_or_insert_default();
                word.push_str(&"\\".repeat(if before_quote { count / 2 } else { count }));
                word.extend(letters.next_if(|_| before_quote && count % 2 == 1));
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    words
}
