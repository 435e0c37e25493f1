//! A template with the values of a call in it.

use jiff::Timestamp;
use serde_json::Value;

use super::{BodyTemplate, Placeholder, Segment, TemplateNode, TimeForm};
use crate::{
    Result, Stamp, limits, message,
    model::{Escapes, IdForm, ProtectedValue},
    platforms::CallInput,
    signing::TimestampForm,
    wire::{RedactedText, SecretSpelling},
};

pub(super) struct Values<'a> {
    pub input: &'a CallInput<'a>,
    /// The `{id}` of each call.
    pub ids: &'a [String],
    pub id_form: IdForm,
    pub now: Timestamp,
    /// The form of a plain `{timestamp}`.
    pub time: TimestampForm,
    pub escapes: Escapes,
}

impl Values<'_> {
    pub fn write(&self, template: &BodyTemplate) -> Result<RedactedText> {
        let body = self.node(&template.0, 0, RedactedText::default())?;
        check_size(body.size()).map(|()| body)
    }

    /// Each call's id as the body has it, with any text around it: that is what a reply's row repeats.
    pub fn sent_ids(&self, template: &BodyTemplate) -> Result<Vec<String>> {
        let Some(slot) = template.slot_of(|it| *it == Placeholder::Id) else { return Ok(self.ids.to_vec()) };
        (0..self.ids.len()).map(|call| self.joined(slot.segments, call)).collect()
    }

    fn node(&self, node: &TemplateNode, call: usize, out: RedactedText) -> Result<RedactedText> {
        check_size(out.size())?;
        let listed = |out: RedactedText, items: &mut dyn Iterator<Item = (&TemplateNode, usize)>| {
            let item = |out: RedactedText, (index, (item, call))| self.node(item, call, out.text(comma(index)));
            Ok(items.enumerate().try_fold(out.text("["), item)?.text("]"))
        };
        match node {
            TemplateNode::Constant(value) => Ok(out.text(self.escapes.write(value))),
            TemplateNode::Filled(segments) => match segments.as_slice() {
                [Segment::Placeholder(alone)] => self.alone(alone, call, out),
                _ => Ok(out.text(self.escapes.write(&self.joined(segments, call)?))),
            },
            TemplateNode::List(items) => listed(out, &mut items.iter().map(|item| (item, call))),
            TemplateNode::EachCall(item) => listed(out, &mut (0..self.ids.len()).map(|call| (&**item, call))),
            TemplateNode::Object(members) => {
                let mut out = out.text("{");
                for (index, (key, member)) in members.iter().filter(|(_, it)| !self.is_left_out(it)).enumerate() {
                    out = self.node(member, call, out.text(comma(index)).text(self.escapes.write(key)).text(":"))?;
                }
                Ok(out.text("}"))
            }
        }
    }

    /// A platform's optional id is sent only when it is set.
    fn is_left_out(&self, member: &TemplateNode) -> bool {
        let TemplateNode::Filled(segments) = member else { return false };
        matches!(segments.as_slice(), [Segment::Placeholder(Placeholder::Ids(key))]
            if self.input.toolset.platform.profile().ids.iter().any(|id| id.key == key) && self.id(key).is_empty())
    }

    fn alone(&self, placeholder: &Placeholder, call: usize, out: RedactedText) -> Result<RedactedText> {
        let instance = self.input.instance;
        Ok(match placeholder {
            Placeholder::Arguments => out.text(self.escapes.write(self.input.calls[call].1)),
            Placeholder::Configuration => {
                let configuration = instance.map(|it| it.configuration.parse_object()).transpose()?;
                out.text(self.escapes.write(&configuration.unwrap_or_default()))
            }
            // Each value stays a reference to its secret.
            Placeholder::PrivateData => {
                let member = |out: RedactedText, (index, ProtectedValue { kind, name, .. })| {
                    let key = self.escapes.write(name);
                    out.text(format!("{}{key}:\"", comma(index))).secret(kind, SecretSpelling::Json).text("\"")
                };
                instance.iter().flat_map(|it| it.protected()).enumerate().fold(out.text("{"), member).text("}")
            }
            _ if placeholder.type_name(self.time, self.id_form) == "number" => out.text(self.text(placeholder, call)),
            _ => out.text(self.escapes.write(&self.text(placeholder, call))),
        })
    }

    fn joined(&self, segments: &[Segment], call: usize) -> Result<String> {
        segments.iter().try_fold(String::new(), |joined, segment| {
            check_size(joined.len())?;
            Ok(match segment {
                Segment::Text(text) => joined + text,
                Segment::Placeholder(placeholder) => joined + &self.text(placeholder, call),
            })
        })
    }

    fn text(&self, placeholder: &Placeholder, call: usize) -> String {
        let (tool, arguments) = self.input.calls[call];
        match placeholder {
            Placeholder::Tool => tool.name.clone(),
            Placeholder::Id => self.ids[call].clone(),
            Placeholder::Timestamp(form) => form.write(self.now, self.time),
            Placeholder::Ids(key) => self.id(key),
            Placeholder::InstanceId => self.input.instance.map_or_else(|| self.plain_instance(), |it| it.id.clone()),
            // The template lets no object stand inside a text.
            Placeholder::Configuration | Placeholder::PrivateData => String::new(),
            Placeholder::Arguments | Placeholder::ArgumentsText => Value::Object(arguments.clone()).to_string(),
        }
    }

    fn id(&self, key: &str) -> String {
        let toolset = self.input.toolset;
        match toolset.platform.profile().ids.iter().find(|id| id.key == key) {
            Some(id) => toolset.id(id).into_owned(),
            None => toolset.ids.get(key).cloned().unwrap_or_default(),
        }
    }

    /// A tool without instances has one all the same, whose id is the same on every call.
    fn plain_instance(&self) -> String {
        let owner = self.input.toolset.platform.profile().ids.first().map(|id| self.id(id.key)).unwrap_or_default();
        Stamp::derived_from(&format!("{owner}/{}", self.input.calls[0].0.name)).uuid_v7()
    }
}

impl TimeForm {
    /// `signed` is the form of the recipe's `{timestamp}`.
    pub fn write(self, now: Timestamp, signed: TimestampForm) -> String {
        match self {
            Self::AsSigned => signed.write(now),
            Self::Fixed(form) | Self::Text(form) => form.write(now),
            Self::Dotnet => format!("{now:.7}").replace('Z', "+00:00"),
        }
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= limits::REQUEST_BYTES {
        return Ok(());
    }
    Err(message!("envelope-too-large", limit = limits::REQUEST_BYTES / limits::MIB).into())
}

fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}
