//! The form's table of parameters: the list, and for an HTTP request where each goes and who sets it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::withheld::Path;
use crate::{
    Result,
    json::JsonText,
    model::{BodyKind, FixedValue, HttpBinding, HttpPlace, HttpStyle, Tool, Toolset},
    platforms::{
        ToolField,
        http::{ArgumentPlace, RequestLayout},
    },
    schema::{
        Refs, Shape, ValueKind,
        list::{self, ParameterList, ParameterRow},
    },
};

/// The fields of a tool that its parameters depend on.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ToolParameters {
    pub input_schema: JsonText,
    pub url: String,
    pub http: HttpBinding,
}

impl From<ToolParameters> for Tool {
    fn from(ToolParameters { input_schema, url, http }: ToolParameters) -> Self {
        Self { input_schema, url, http, ..Self::default() }
    }
}

impl From<Tool> for ToolParameters {
    fn from(Tool { input_schema, url, http, .. }: Tool) -> Self {
        Self { input_schema, url, http }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Setter {
    Model,
    Fixed,
    Protected,
    Nobody,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ParameterTable {
    #[serde(flatten)]
    pub list: ParameterList,
    /// By a row's pointer. Empty where the platform writes the request.
    pub sending: HashMap<String, Sending>,
    /// The toolset's values that the tool sends beside its parameters.
    pub inherited: Vec<FixedValue>,
}

/// How one parameter gets into the request.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Sending {
    /// `None` for a member of another parameter.
    pub placed: Option<ArgumentPlace>,
    /// The places on offer.
    pub places: Vec<HttpPlace>,
    /// Who may set it.
    pub setters: Vec<Setter>,
    /// The index of the tool's own value for it.
    pub own: Option<usize>,
    /// The toolset's value for it.
    pub inherited: Option<FixedValue>,
    /// What would fix it for all tools, if that is possible.
    pub for_toolset: Option<FixedValue>,
    /// It is a file, or a list of them.
    pub is_file: bool,
    /// The body can carry a file, and a list of them.
    pub takes_file: bool,
    pub takes_files: bool,
}

pub fn table(toolset: &Toolset, tool: &Tool) -> Result<ParameterTable> {
    let list = list::list(&tool.input_schema)?;
    let (mut sending, mut inherited) = (HashMap::new(), Vec::new());
    if !toolset.platform.profile().has(ToolField::HttpBinding) {
        return Ok(ParameterTable { list, sending, inherited });
    }
    inherited.extend(toolset.inherited(tool).cloned());
    let (schema, url) = (tool.input_schema.parse()?, toolset.rules().endpoint(toolset, tool));
    let (layout, refs) = (RequestLayout::new(&tool.http, &url), Refs::new(&schema));
    let mut placed: HashMap<_, _> = layout.rows(&schema).into_iter().map(|it| (it.argument.clone(), it)).collect();
    let mut waiting: Vec<(&ParameterRow, Path)> = list.rows.iter().map(|row| (row, vec![row.name.clone()])).collect();
    while let Some((row, path)) = waiting.pop() {
        let Some((place, name)) = layout.slot_of(&path) else { continue };
        let placed = if path.len() == 1 { placed.remove(&row.name) } else { None };
        let own = tool.http.fixed.iter().position(|fixed| fixed.is_at(place, &name));
        let shared = inherited.iter().position(|fixed| fixed.is_at(place, &name)).map(|at| inherited.remove(at));
        let shape = Shape::new(&refs, schema.pointer(&row.pointer));
        let has_file_style = placed.as_ref().is_some_and(|it| it.placement.style == Some(HttpStyle::File));
        let is_file = tool.http.sends_files()
            && matches!(place, HttpPlace::Body | HttpPlace::WholeBody)
            && (has_file_style || shape.alternatives().iter().any(Shape::holds_files));
        let setters = match place {
            HttpPlace::Path => vec![Setter::Model, Setter::Fixed, Setter::Protected],
            _ if is_file || place == HttpPlace::WholeBody && tool.http.sends_files() => {
                vec![Setter::Model, Setter::Nobody]
            }
            _ => vec![Setter::Model, Setter::Fixed, Setter::Protected, Setter::Nobody],
        };
        // A value that is fixed or never sent has no members to set. Nor has a list one place for its items' members.
        if own.is_none() && shared.is_none() && row.kind != Some(ValueKind::Array) {
            let members = row.children.iter().flatten();
            waiting.extend(members.map(|it| (it, path.iter().chain([&it.name]).cloned().collect())));
        }
        let can_move = placed.is_some() && place != HttpPlace::Path && shared.is_none();
        let row_sending = Sending {
            places: if can_move { MOVABLE.to_vec() } else { Vec::new() },
            for_toolset: (place != HttpPlace::WholeBody && setters.contains(&Setter::Fixed)).then(|| {
                let known = toolset.fixed.iter().chain(&tool.http.fixed).find(|fixed| fixed.is_at(place, &name));
                known.cloned().unwrap_or_else(|| first_value(place, name.clone(), &shape))
            }),
            takes_file: placed.is_some() && tool.http.sends_files(),
            takes_files: placed.is_some() && tool.http.body == BodyKind::Multipart,
            inherited: shared,
            placed,
            setters,
            own,
            is_file,
        };
        sending.insert(row.pointer.clone(), row_sending);
    }
    Ok(ParameterTable { list, sending, inherited })
}

/// The URL says what is in the path.
const MOVABLE: [HttpPlace; 5] =
    [HttpPlace::Query, HttpPlace::Header, HttpPlace::Cookie, HttpPlace::Body, HttpPlace::WholeBody];

/// What a parameter is fixed at until the user types a value: one that its schema gives, or else a blank of its type.
pub(super) fn first_value(place: HttpPlace, name: String, shape: &Shape) -> FixedValue {
    let alternatives = shape.alternatives();
    let typed = alternatives.iter().find(|it| it.kind() != ValueKind::Null).unwrap_or(shape);
    let stated = [shape, typed].into_iter().find_map(|it| {
        let choice = it.choices().and_then(|all| all.first().copied());
        [it.get("default"), it.get("examples").and_then(|all| all.get(0)), choice]
            .into_iter()
            .flatten()
            .find(|value| !value.is_null())
    });
    let blank = match typed.kind() {
        ValueKind::Number | ValueKind::Integer => 0.into(),
        ValueKind::Boolean => false.into(),
        ValueKind::Array => serde_json::json!([]),
        ValueKind::Object => serde_json::json!({}),
        _ => "".into(),
    };
    FixedValue::of(place, name, stated.unwrap_or(&blank))
}
