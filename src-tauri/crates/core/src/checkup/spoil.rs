//! Arguments that are wrong in one way: a required one left out, or one of the wrong type.

use serde_json::{Value, json};

use super::{Arguments, CheckupSubject, ProbeRequest};
use crate::{
    Result, platforms,
    schema::{Refs, Shape, Validator},
};

/// Each costs a validation and a request built.
const MOST_CANDIDATES: usize = 20;
/// Not a number, which a lenient handler could take for somebody's real id.
const WRONG_VALUE: &str = "wrong type";

pub(super) fn bad_arguments(subject: &CheckupSubject) -> Result<Vec<ProbeRequest>> {
    let schema = platforms::input_schema(subject.toolset, subject.tool)?;
    let validator = Validator::new(&schema)?;
    let refs = Refs::new(&schema);
    let properties = Shape::new(&refs, [&schema]).properties();
    let refused = |arguments: &Arguments| !validator.accepts(&Value::Object(arguments.clone()));
    let request = |arguments: &Arguments| CheckupSubject { arguments, ..*subject }.outgoing().ok();
    let given = subject.arguments.keys().map(String::as_str);

    let missing = given.clone().take(MOST_CANDIDATES).find_map(|name| {
        let mut arguments = subject.arguments.clone();
        arguments.shift_remove(name);
        (refused(&arguments) && request(&arguments).is_some())
            .then(|| ProbeRequest::Missing { name: name.into(), arguments })
    });
    let mistyped = given.chain(properties.keys().copied()).take(MOST_CANDIDATES).find_map(|name| {
        let [list, text] = [json!([WRONG_VALUE]), json!(WRONG_VALUE)].map(|value| {
            let mut arguments = subject.arguments.clone();
            arguments.insert(name.to_owned(), value);
            arguments
        });
        // In a query or a header both are the same text, and the endpoint cannot see which was meant.
        let visible = |wrong: &Arguments, twin: &Arguments| match request(wrong) {
            None => false,
            Some(None) => true,
            sent => refused(twin) || sent != request(twin),
        };
        let (wrong, _) =
            [(&list, &text), (&text, &list)].into_iter().find(|(it, twin)| refused(it) && visible(it, twin))?;
        Some(ProbeRequest::Mistyped { name: name.to_owned(), arguments: wrong.clone() })
    });
    Ok(missing.into_iter().chain(mistyped).collect())
}
