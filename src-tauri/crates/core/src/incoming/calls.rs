//! Which tools a request calls, and with what.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use crate::{
    diagnosis::CapturedRequest,
    json,
    model::{Envelope, HttpPlace, Tool, Toolset},
    platforms::{
        Connector, ToolField,
        http::{RequestLayout, template},
        webhook::{BodyTemplate, CallsIn, Matched, MatchedCall},
    },
    schema::{Refs, Shape, ValueKind},
};

/// A request, read as calls of a toolset.
pub struct IncomingCalls<'a> {
    pub toolset: &'a Toolset,
    /// For each call, its tool, if the toolset has it.
    pub tools: Vec<Option<&'a Tool>>,
    pub(super) matched: Matched,
    pub(super) body: Option<Value>,
    /// What read the body, and the name of that form of it.
    pub(super) envelope: Option<Envelope>,
    pub(super) variant: &'static str,
}

impl<'a> IncomingCalls<'a> {
    pub fn new(toolset: &'a Toolset, tools: &[&'a Tool], request: &CapturedRequest) -> Self {
        let body = json::parse_reply(&json::decode(&request.body)).ok();
        let mut found =
            Self { toolset, tools: Vec::new(), matched: Matched::default(), body, envelope: None, variant: "" };
        if let Some(calls) = found.body.as_ref().and_then(|body| in_envelope(toolset, tools, &request.path, body)) {
            let CallsIn { variant, envelope, matched, tools } = calls;
            found = Self { variant, envelope: Some(envelope), matched, tools, ..found };
        }
        if let Some((tool, arguments)) = found.tools.is_empty().then(|| found.by_route(tools, request)).flatten() {
            let call = MatchedCall { arguments: Some(arguments), ..MatchedCall::default() };
            (found.tools, found.matched) = (vec![Some(tool)], Matched { calls: vec![call], ..Matched::default() });
        }
        found
    }

    pub fn first_tool(&self) -> Option<&'a Tool> {
        self.tools.iter().flatten().next().copied()
    }

    /// Among the tools whose arguments are in no envelope. As in a router, a fixed path wins over one with arguments.
    fn by_route(&self, tools: &[&'a Tool], request: &CapturedRequest) -> Option<(&'a Tool, Map<String, Value>)> {
        let toolset = self.toolset;
        let has_no_envelope = |tool: &Tool| match toolset.webhook() {
            Some(webhook) => !webhook.has_body(tool),
            None => toolset.platform.profile().has(ToolField::HttpBinding),
        };
        let routed = tools.iter().copied().filter(|tool| has_no_envelope(tool) && tool.http.verb() == request.method);
        let (tool, url) = (routed.map(|tool| (tool, toolset.rules().endpoint(toolset, tool))))
            .filter(|(_, url)| template::UrlTemplate::new(url).has_path(&request.path))
            .min_by_key(|(_, url)| url.matches('{').count())?;
        let (mut schema, layout) =
            (tool.input_schema.parse().unwrap_or_default(), RequestLayout::new(&tool.http, &url));
        toolset.withhold(tool, &mut schema);
        let refs = Refs::new(&schema);
        let declared = Shape::new(&refs, [&schema]).properties().into_iter();
        let sent =
            |(name, shape): (&str, Shape)| Some((name.to_owned(), self.argument(&layout, name, &shape, request)?));
        Some((tool, declared.filter_map(sent).collect()))
    }

    fn argument(
        &self,
        layout: &RequestLayout,
        argument: &str,
        shape: &Shape,
        request: &CapturedRequest,
    ) -> Option<Value> {
        let placement = layout.placement(argument);
        let name = placement.wire_name(argument);
        let named = |pairs: url::form_urlencoded::Parse| {
            pairs.filter(|(key, _)| key == name).map(|(_, value)| value.into_owned()).collect()
        };
        let texts: Vec<String> = match (placement.place, &self.body) {
            (HttpPlace::WholeBody, None) => return Some(json::decode(&request.body).into()),
            (HttpPlace::WholeBody, Some(body)) => return Some(body.clone()),
            (HttpPlace::Body, Some(body)) => return body.get(name).or_else(|| body.pointer(name)).cloned(),
            (HttpPlace::Body, None) => named(url::form_urlencoded::parse(&request.body)),
            (HttpPlace::Query, _) => named(request.query()),
            (HttpPlace::Header, _) => vec![request.header(name)?.value.clone()],
            (HttpPlace::Cookie, _) => {
                let cookies = request.header("cookie")?.value.split(';').filter_map(|it| it.trim().split_once('='));
                cookies.filter(|(key, _)| *key == name).map(|(_, value)| decoded(value).into_owned()).collect()
            }
            (HttpPlace::Env, _) => return None,
            (HttpPlace::Path, _) => vec![in_path(layout.template.path, &request.path, argument)?],
        };
        Some(match (shape.kind(), texts.as_slice()) {
            (_, []) => return None,
            (ValueKind::Array, [joined]) => joined.split(',').map(|text| typed(text, &shape.item(0))).collect(),
            (ValueKind::Array, each) => each.iter().map(|text| typed(text, &shape.item(0))).collect(),
            (_, [text, ..]) => typed(text, shape),
        })
    }
}

fn in_envelope<'a>(toolset: &Toolset, tools: &[&'a Tool], path: &str, body: &Value) -> Option<CallsIn<'a>> {
    let Some(Connector { envelope, .. }) = toolset.rules().connector() else {
        return toolset.calls_in(tools, path, body);
    };
    let matched = BodyTemplate::of(&envelope).ok()?.match_body(body, Default::default(), envelope.id_form);
    let tools = matched.calls.iter().map(|call| toolset.tool_called(tools, call)).collect();
    Some(CallsIn { variant: "", envelope, matched, tools })
}

fn in_path(template: &str, target: &str, argument: &str) -> Option<String> {
    let mut segments = template.split('/').zip(template::UrlTemplate::new(target).path.split('/'));
    segments.find_map(|(ours, theirs)| {
        let (before, after) = ours.split_once(&format!("{{{argument}}}"))?;
        Some(decoded(theirs.strip_prefix(before)?.strip_suffix(after)?).into_owned())
    })
}

fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// Outside a JSON body every value is text, and only the schema says what it stands for.
fn typed(text: &str, shape: &Shape) -> Value {
    let is_text = matches!(shape.kind(), ValueKind::String | ValueKind::Any);
    serde_json::from_str(text).ok().filter(|_| !is_text).unwrap_or_else(|| text.into())
}
