//! From any platform's tool to a vendor's entry, with a finding for each thing that the vendor would do otherwise.

use std::ops::RangeInclusive;

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{
    Narrowed, Vendor, VoiceFormat, other_keys,
    reading::{listed, read_tool},
    values,
};
use crate::{
    Finding, Result,
    credentials::SECRET_VARIABLE,
    formats::{Entry, ExportOutput, ToolWriter, Writer, function},
    message,
    model::{Auth, Bilingual, Bundle, FixedValue, HttpPlace, Language, Mode, Placement, RetryWindow, Tool},
    platforms::{
        Setting, ToolField,
        http::{RequestLayout, styles},
    },
    schema::{FIELD, rewrite::required_names},
    wire::address,
};

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/// One tool on its way out. Its URL is whole, and its description is the English one.
pub struct Outgoing<'a> {
    vendor: &'static Vendor,
    pub tool: &'a Tool,
    /// Its calls are plain HTTP, with no envelope.
    pub is_request: bool,
    /// Present if it came from this vendor.
    pub other_keys: Option<&'a Value>,
    pub findings: Vec<Finding>,
    /// What the vendor cannot send as the tool does.
    pub unsent: IndexSet<String>,
}

pub struct Argument {
    pub name: String,
    /// Its name in the request.
    pub sent_as: String,
    pub place: HttpPlace,
    pub schema: Value,
    pub required: bool,
}

pub fn write(format: &dyn VoiceFormat, bundle: Bundle, writer: &mut Writer) -> Result<ExportOutput> {
    let (vendor, toolset) = (format.vendor(), &bundle.toolset);
    let is_moved = toolset.platform != vendor.platform() && toolset.webhook().is_some();
    let has_other_request = bundle.tools.iter().any(|it| toolset.wraps_arguments(&it.tool) && !it.tool.url.is_empty());
    if is_moved && has_other_request {
        let from = toolset.platform.profile().label;
        writer.report(vec![message!("voice-other-request", from = from, platform = vendor.label).warning()]);
    }
    let rule = crate::lint::LintTarget::Openai.name_rule();
    let entries = writer.entries(bundle, rule, |writer, tool| write_tool(format, writer, tool))?;
    Ok(Entry::list(entries, |list| list))
}

fn write_tool(format: &dyn VoiceFormat, writer: &mut ToolWriter, mut tool: Tool) -> Result<Value> {
    let (vendor, toolset) = (format.vendor(), writer.toolset);
    let mut others = tool.other_keys.get(vendor.format).map(|keys| keys.parse()).transpose()?;
    tool.url = toolset.own_url(&tool);
    tool.description = Bilingual::only(Language::En, writer.description(&tool));
    write_in_auth(vendor, writer, &mut tool);
    let is_request = toolset.platform.profile().has(ToolField::HttpBinding);
    let mut outgoing = Outgoing::new(vendor, &tool, is_request, others.as_ref());
    let mut entry = format.write_tool(&mut outgoing)?;
    writer.findings.append(&mut outgoing.finish());

    if let Some(others) = &mut others {
        let foreign = other_keys::remove(others, format.foreign_keys(&entry));
        let read = |entry: &Value| {
            let mut flaws = Vec::new();
            let tool = read_tool(format, entry, is_request, &mut flaws).ok()?;
            // The vendor takes a number that only Tooldesk has to round.
            flaws.retain(|flaw| flaw.message.code != "formats-rounded");
            Some((tool, flaws))
        };
        let plain = read(&entry);
        let left_out = other_keys::put_back(&mut entry, others, |tried| plain.is_some() && read(tried) == plain);
        let left_out = listed(&foreign.into_iter().chain(left_out).collect());
        writer.findings.extend(left_out.map(|keys| message!("voice-keys-left-out", keys = keys).warning()));
    }
    let stand_ins = listed(&secret_variables(&entry));
    let unset = stand_ins.map(|names| message!("voice-secret-to-set", platform = vendor.label, names = names));
    writer.findings.extend(unset.map(|message| message.warning()));
    Ok(entry)
}

/// Those that are left once the vendor's own references to secrets are back.
fn secret_variables(entry: &Value) -> IndexSet<String> {
    let text = entry.to_string();
    let names = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    names.filter(|name| name.starts_with(SECRET_VARIABLE)).map(|name| format!("{{{{{name}}}}}")).collect()
}

/// A key in a header or the query becomes a protected value. The rest is set up at the vendor.
fn write_in_auth(vendor: &Vendor, writer: &mut ToolWriter, tool: &mut Tool) {
    let auth = writer.toolset.rules().auth(writer.toolset, Some(tool));
    let is_home = writer.toolset.platform == vendor.platform() && writer.toolset.webhook().is_some();
    if is_home {
        let is_chosen = auth != Auth::None && vendor.platform().profile().settings.contains(&Setting::Auth);
        writer.findings.extend(is_chosen.then(|| message!("voice-auth-there", platform = vendor.label).note()));
    } else if let Some((place, name)) = auth.carrier().filter(|_| !tool.url.is_empty()) {
        tool.http.fixed.retain(|fixed| !fixed.is_at(place, name));
        tool.http.fixed.push(FixedValue::new(place, name, None));
    } else if auth == Auth::Signature && !writer.toolset.wraps_arguments(tool) {
        writer.findings.push(message!("voice-signature-lost", platform = vendor.label).warning());
    }
}

impl<'a> Outgoing<'a> {
    pub(super) fn new(vendor: &'static Vendor, tool: &'a Tool, is_request: bool, others: Option<&'a Value>) -> Self {
        Self { vendor, tool, is_request, other_keys: others, findings: Vec::new(), unsent: IndexSet::new() }
    }

    fn finish(mut self) -> Vec<Finding> {
        let (platform, tool) = (self.vendor.label, self.tool);
        let unsent = listed(&self.unsent).map(|it| message!("voice-unsent", platform = platform, names = it));
        self.findings.extend(unsent.map(|message| message.warning()));
        if tool.execution.mode == Mode::WaitResult || tool.execution.retry != RetryWindow::None {
            self.setting_lost("execution");
        }
        self.findings
    }

    pub fn setting_lost(&mut self, field: &str) {
        let lost = message!("voice-setting-lost", platform = self.vendor.label, setting = field);
        self.findings.push(lost.note().in_field(field));
    }

    /// For a vendor that needs one.
    pub fn url(&mut self) -> &'a str {
        let url = self.tool.url.as_str();
        if address::parse_url(url).is_err() && values::variables_in(url).next().is_none() {
            self.findings.push(message!("voice-no-url", platform = self.vendor.label).error().in_field("url"));
        }
        url
    }

    pub fn method(&mut self) -> String {
        let method = self.tool.http.verb();
        if !METHODS.contains(&method.as_str()) {
            let unknown = message!("voice-method", platform = self.vendor.label, method = method);
            self.findings.push(unknown.error().in_field("http.method"));
        }
        method
    }

    pub fn within(&mut self, field: &str, value: u32, range: RangeInclusive<u32>) -> u32 {
        let (least, most) = range.into_inner();
        let nearest = value.clamp(least, most);
        if nearest != value {
            let platform = self.vendor.label;
            let moved = message!("voice-range", platform = platform, field = field, value = nearest);
            self.findings.push(moved.warning().in_field(field));
        }
        nearest
    }

    /// Nothing, where it is the vendor's default.
    pub fn timeout_s(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        let timeout_s = self.within("execution.timeout_s", self.tool.execution.timeout_s, range);
        (timeout_s != self.vendor.usual_timeout_s).then_some(timeout_s)
    }

    pub fn narrowed(&mut self, narrow: impl Fn(&Value) -> Narrowed) -> Result<Value> {
        let Narrowed { schema, lost } = narrow(&function::input_schema(self.tool)?);
        if let Some(keywords) = listed(&lost.into_iter().collect()) {
            let lost = message!("voice-schema-narrowed", platform = self.vendor.label, keywords = keywords);
            self.findings.push(lost.warning().in_field(FIELD));
        }
        Ok(schema)
    }

    /// The same, but a schema that came from this vendor goes back as it is. Null for a blank one.
    pub fn parameters(&mut self, narrow: impl Fn(&Value) -> Narrowed) -> Result<Value> {
        if self.tool.input_schema.parse_object().is_ok_and(|schema| schema.is_empty()) {
            return Ok(Value::Null);
        }
        if self.other_keys.is_none() {
            return self.narrowed(narrow);
        }
        let schema = function::input_schema(self.tool)?;
        if let Some(keywords) = listed(&narrow(&schema).lost.into_iter().collect()) {
            let kept = message!("voice-schema-as-it-is", platform = self.vendor.label, keywords = keywords);
            self.findings.push(kept.note().in_field(FIELD));
        }
        Ok(schema)
    }

    /// Each property of `schema` with its place. The members of a whole body are arguments of their own.
    pub fn arguments(&mut self, schema: &Value) -> Vec<Argument> {
        let layout = RequestLayout::new(&self.tool.http, &self.tool.url);
        let mut arguments = Vec::new();
        for argument in properties(schema, |name| layout.placement(name), &mut self.unsent) {
            match argument.place {
                HttpPlace::WholeBody if argument.schema["properties"].is_object() => {
                    arguments.extend(properties(&argument.schema, |_| HttpPlace::Body.into(), &mut self.unsent));
                }
                HttpPlace::WholeBody | HttpPlace::Cookie => _ = self.unsent.insert(argument.name),
                _ => arguments.push(argument),
            }
        }
        arguments
    }

    pub fn fixed(&self, place: HttpPlace) -> impl Iterator<Item = &'a FixedValue> + use<'a> {
        self.tool.http.fixed.iter().filter(move |fixed| fixed.place == place)
    }

    /// The fixed values of a place, by name. The cookies are one of the headers.
    pub fn fixed_members(&mut self, place: HttpPlace) -> Map<String, Value> {
        let mut members = Map::new();
        for fixed in self.fixed(place) {
            if members.insert(fixed.name.clone(), values::written(fixed)).is_some() {
                self.unsent.insert(fixed.name.clone());
            }
        }
        let pair = |fixed: &FixedValue| format!("{}={}", fixed.name, styles::text(&values::written(fixed)));
        let mut cookies: Vec<_> = self.fixed(HttpPlace::Cookie).map(pair).collect();
        if place == HttpPlace::Header && !cookies.is_empty() {
            cookies.extend(members.get("Cookie").map(|header| styles::text(header).into_owned()));
            members.insert("Cookie".to_owned(), cookies.join("; ").into());
        }
        members
    }

    /// The URL with the fixed values of its path written in.
    pub fn with_fixed_path(&self, url: &str) -> String {
        let fill = |url: String, fixed: &FixedValue| url.replace(&format!("{{{}}}", fixed.name), &in_url(fixed));
        self.fixed(HttpPlace::Path).fold(url.to_owned(), fill)
    }

    /// The URL with the fixed values of its path and the `chosen` of its query written in, and then `more`.
    pub fn with_query(&self, url: &str, chosen: impl Fn(&&FixedValue) -> bool, more: Vec<String>) -> String {
        let pair = |fixed: &FixedValue| format!("{}={}", styles::escape(&fixed.name), in_url(fixed));
        let add = |url: String, pair: String| format!("{url}{}{pair}", if url.contains('?') { '&' } else { '?' });
        self.fixed(HttpPlace::Query).filter(chosen).map(pair).chain(more).fold(self.with_fixed_path(url), add)
    }

    /// Notes the fixed values of places that the vendor has nowhere.
    pub fn cannot_fix(&mut self, places: &[HttpPlace]) {
        for place in places {
            self.unsent
                .extend(self.fixed(*place).map(|it| if it.name.is_empty() { "body" } else { &it.name }.to_owned()));
        }
    }
}

/// A variable is left for the vendor to fill.
fn in_url(fixed: &FixedValue) -> String {
    let text = styles::text(&values::written(fixed)).into_owned();
    if values::variable(&text).is_some() { text } else { styles::escape(&text) }
}

fn properties(schema: &Value, placement: impl Fn(&str) -> Placement, unsent: &mut IndexSet<String>) -> Vec<Argument> {
    let required = schema.as_object().map(required_names).unwrap_or_default();
    let argument = |(name, schema): (&String, &Value)| {
        let placement = placement(name);
        let is_composite = schema["type"] == "array" || schema["type"] == "object";
        if is_composite && !matches!(placement.place, HttpPlace::Body | HttpPlace::WholeBody) {
            unsent.insert(name.clone());
        }
        let sent_as = if placement.place == HttpPlace::Path { name } else { placement.wire_name(name) }.to_owned();
        let required = required.contains(name.as_str());
        Argument { name: name.clone(), sent_as, place: placement.place, schema: schema.clone(), required }
    };
    schema["properties"].as_object().into_iter().flatten().map(argument).collect()
}

impl Argument {
    /// An object schema of those that go to `places`, or null if there are none.
    pub fn schema_of(all: &[Self], places: &[HttpPlace]) -> Value {
        let placed = all.iter().filter(|argument| places.contains(&argument.place));
        let properties: Map<_, _> = placed.clone().map(|it| (it.sent_as.clone(), it.schema.clone())).collect();
        let required: Value = placed.filter(|it| it.required).map(|it| it.sent_as.as_str()).collect();
        match properties.is_empty() {
            true => Value::Null,
            false => {
                values::object([("type", "object".into()), ("properties", properties.into()), ("required", required)])
            }
        }
    }
}
