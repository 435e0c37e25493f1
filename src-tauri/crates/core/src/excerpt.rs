/// The start of a text, for a report to quote. A word that is cut keeps only its first letters, since part of a secret
/// would pass the mask.
pub fn excerpt(text: &str, chars: usize) -> String {
    const KEPT_OF_CUT_WORD: usize = 4;
    let Some((end, _)) = text.char_indices().nth(chars) else { return text.to_owned() };
    let is_of_word = |letter: char| letter.is_ascii_graphic() && !"\"',;{}[]<>".contains(letter);
    let word = text[..end].trim_end_matches(is_of_word).len();
    format!("{}…", &text[..end.min(word + KEPT_OF_CUT_WORD)])
}
