use tooldesk_core::variables::typing::{self, NameSpelling, OpenName};

commands! { |_, _|
    /// Each different `{{name}}` in a text.
    names_in_text(text: String, json: bool) -> Vec<NameSpelling> = Ok(typing::spellings(&text, json));
    /// The name that is being typed, from the text on each side of the cursor.
    open_name(before: String, after: String, json: bool) -> Option<OpenName> = Ok(typing::open_name(&before, &after, json));
}
