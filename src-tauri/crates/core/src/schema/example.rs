//! Arguments made up from a schema.

use serde_json::{Map, Number, Value, json};

use super::{Refs, Shape, Validator, ValueKind, pattern};

const MOST_VALUES: usize = 5_000;
const DEEPEST: usize = 24;
/// Optional parts are filled in down to this depth only, which also ends recursion.
const DEEPEST_OPTIONAL: usize = 3;
const LONGEST_TEXT: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct SchemaExample {
    pub arguments: Value,
    /// The schema accepts the arguments. If not, they need a hand.
    pub complete: bool,
}

/// Tries the most telling arguments first, then plainer ones and other branches, until the schema accepts some.
pub fn example(schema: &Value) -> SchemaExample {
    let refs = Refs::new(schema);
    let root = Shape::new(&refs, [schema]);
    let attempt = |branch, suggestions, optional| {
        let value = Maker { branch, suggestions, optional, left: MOST_VALUES }.value(&root, "", 0, 0);
        if value.is_object() { value } else { json!({}) }
    };
    let styles = [(true, true), (false, true), (true, false), (false, false)];
    let mut attempts = (0..4).flat_map(|branch| styles.map(|style| (branch, style)));
    let accepted = Validator::new(schema).ok().and_then(|validator| {
        attempts.find_map(|(branch, (suggestions, optional))| {
            Some(attempt(branch, suggestions, optional)).filter(|arguments| validator.accepts(arguments))
        })
    });
    SchemaExample { complete: accepted.is_some(), arguments: accepted.unwrap_or_else(|| attempt(0, true, false)) }
}

struct Maker {
    /// Which branch of each union to take.
    branch: usize,
    /// Use the schema's own `examples` and `default`.
    suggestions: bool,
    optional: bool,
    left: usize,
}

fn suggestion<'a>(shape: &Shape<'a>) -> Option<&'a Value> {
    let first_example = shape.get("examples").and_then(|examples| examples.get(0));
    [first_example, shape.get("example"), shape.get("default")].into_iter().flatten().find(|value| !value.is_null())
}

impl Maker {
    /// `nth` tells the items of one array apart.
    fn value(&mut self, shape: &Shape<'_>, name: &str, depth: usize, nth: usize) -> Value {
        if self.left == 0 || depth > DEEPEST {
            return Value::Null;
        }
        self.left -= 1;
        let Some(shape) = self.choose(shape, depth) else { return Value::Null };
        if let Some(value) = suggestion(&shape).filter(|_| self.suggestions && nth == 0) {
            return self.copy(value);
        }
        if let Some(choices) = shape.choices() {
            return self.copy(choices[nth % choices.len()]);
        }
        match shape.kind() {
            ValueKind::Null => Value::Null,
            ValueKind::Boolean => Value::Bool(nth % 2 == 1),
            ValueKind::Integer | ValueKind::Number => number(&shape, nth),
            ValueKind::Array => self.array(&shape, name, depth),
            ValueKind::Object => self.object(&shape, depth, nth),
            ValueKind::Any if depth == 0 => self.object(&shape, depth, nth),
            ValueKind::String | ValueKind::Any => self.copy(&Value::String(text(&shape, name, nth))),
        }
    }

    /// A large value counts as many, so that repeating it through `$ref` cannot fill the memory.
    fn copy(&mut self, value: &Value) -> Value {
        self.left = self.left.saturating_sub(value.to_string().len() / 256);
        value.clone()
    }

    fn choose<'a>(&self, shape: &Shape<'a>, depth: usize) -> Option<Shape<'a>> {
        let mut alternatives = shape.alternatives();
        if depth > DEEPEST_OPTIONAL {
            // The way out of a recursive union is its simplest branch.
            let size = |shape: &Shape<'_>| match shape.kind() {
                ValueKind::Object => 1 + shape.required().len(),
                ValueKind::Array => 1 + 100 * shape.count("minItems").unwrap_or(0).min(1),
                _ => 0,
            };
            alternatives.sort_by_key(size);
            return alternatives.into_iter().next();
        }
        if alternatives.iter().any(|shape| shape.kind() != ValueKind::Null) {
            alternatives.retain(|shape| shape.kind() != ValueKind::Null);
        }
        alternatives.get(self.branch.checked_rem(alternatives.len())?).cloned()
    }

    fn array(&mut self, shape: &Shape<'_>, name: &str, depth: usize) -> Value {
        let wanted = if self.optional && depth <= DEEPEST_OPTIONAL { shape.tuple().len().max(1) } else { 0 };
        let length = wanted.min(shape.count("maxItems").unwrap_or(wanted)).max(shape.count("minItems").unwrap_or(0));
        let mut items = Vec::new();
        while items.len() < length && self.left > 0 && depth < DEEPEST {
            items.push(self.value(&shape.item(items.len()), name, depth + 1, items.len()));
        }
        Value::Array(items)
    }

    /// The required members and those with a suggested value. Made-up optional ones would only trouble a real handler,
    /// so they are added only where the object would be empty without them.
    fn object(&mut self, shape: &Shape<'_>, depth: usize, nth: usize) -> Value {
        let (mut properties, required) = (shape.properties(), shape.required());
        for name in &required {
            properties.entry(name).or_insert_with(|| shape.other_member());
        }
        let optional = self.optional && depth <= DEEPEST_OPTIONAL;
        let at_least = shape.count("minProperties").unwrap_or(0).max(usize::from(optional));
        let mut spare = at_least.saturating_sub(required.len());
        let mut members = Map::new();
        for (name, member) in properties.iter().filter(|(_, member)| !member.forbidden) {
            let is_required = required.contains(name);
            if self.left > 0 && (is_required || spare > 0 || optional && suggestion(member).is_some()) {
                spare = spare.saturating_sub(usize::from(!is_required));
                members.insert((*name).to_owned(), self.value(member, name, depth + 1, nth));
            }
        }
        for index in members.len()..shape.count("minProperties").unwrap_or(0).min(self.left) {
            members.insert(format!("key{}", index + 1), self.value(&shape.other_member(), "", depth + 1, 0));
        }
        Value::Object(members)
    }
}

fn number(shape: &Shape<'_>, nth: usize) -> Value {
    let bound = |keyword| shape.get(keyword).and_then(Value::as_f64);
    let (minimum, above) = (bound("minimum"), bound("exclusiveMinimum"));
    let (maximum, below) = (bound("maximum"), bound("exclusiveMaximum"));
    let fits = |value: &f64| {
        minimum.is_none_or(|limit| *value >= limit)
            && above.is_none_or(|limit| *value > limit)
            && maximum.is_none_or(|limit| *value <= limit)
            && below.is_none_or(|limit| *value < limit)
    };
    let step = bound("multipleOf").filter(|step| *step > 0.0).unwrap_or(1.0);
    let (low, high) = (minimum.or(above).unwrap_or(0.0), maximum.or(below).unwrap_or(0.0));
    let (lowest, highest) = ((low / step).ceil() + nth as f64, (high / step).floor() - nth as f64);
    let multiples = [(1.0 / step).ceil() + nth as f64, lowest, lowest + 1.0, highest, highest - 1.0];
    let found = multiples.into_iter().map(|multiple| multiple * step).find(fits).unwrap_or(f64::midpoint(low, high));
    // A bound is copied, since a float may not hold all its digits.
    let exact = ["minimum", "maximum"].into_iter().find(|keyword| bound(keyword) == Some(found));
    let written = || format!("{found:.12}").trim_end_matches('0').trim_end_matches('.').parse::<Number>().ok();
    exact.and_then(|keyword| shape.get(keyword).cloned()).or_else(|| written().map(Value::Number)).unwrap_or_default()
}

fn text(shape: &Shape<'_>, name: &str, nth: usize) -> String {
    let shortest = shape.count("minLength").unwrap_or(0).min(LONGEST_TEXT);
    let pattern = shape.text("pattern");
    if !pattern.is_empty() {
        // Look-ahead mostly asks for one character of each sort.
        return pattern::matching(pattern, shortest).unwrap_or_else(|| format!("{:x<shortest$}", "Example-123!"));
    }
    let name = name.to_ascii_lowercase();
    let by_format = |format: &str| match format {
        "date-time" => Some("2030-01-15T09:30:00Z"),
        "date" => Some("2030-01-15"),
        "time" => Some("09:30:00Z"),
        "duration" => Some("PT1H"),
        "email" | "idn-email" => Some("user@example.com"),
        "uri" | "url" | "iri" | "uri-reference" => Some("https://example.com/"),
        "hostname" => Some("example.com"),
        "ipv4" => Some("192.0.2.1"),
        "ipv6" => Some("2001:db8::1"),
        "uuid" => Some("3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"),
        "byte" | "base64" => Some("ZXhhbXBsZQ=="),
        _ => None,
    };
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    let plain = if last_word == "id" { "123" } else { "example" };
    let mut text = by_format(shape.text("format")).or_else(|| by_format(last_word)).unwrap_or(plain).to_owned();
    if nth > 0 && text == plain {
        text.insert_str(0, &nth.to_string());
    }
    text.extend(std::iter::repeat_n('x', shortest.saturating_sub(text.len())));
    text.truncate(shape.count("maxLength").unwrap_or(usize::MAX));
    text
}
