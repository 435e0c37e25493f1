//! Edits of the table. Whatever moves or renames a parameter takes its fixed value along.

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{
    Edited, Setter,
    request::{self, trail},
    table::first_value,
    withheld::{Path, follow_moved_parameters, follow_parameters, standing_in},
};
use crate::{
    Problem, Result,
    formats::requests::file_schema,
    message,
    model::{BodyKind, FixedValue, HttpPlace, HttpStyle, Placement, Tool, Toolset, free_id},
    names,
    platforms::{ToolField, http::RequestLayout},
    schema::{
        self, Refs, Shape, ValueKind,
        list::{self, ParameterChange, ParameterRow},
        text,
    },
};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableEdit {
    List(list::ParameterEdit),
    /// `path` is the row's index at each level.
    Sending {
        path: Vec<usize>,
        change: SendingChange,
    },
    /// Makes a parameter of the fixed value that has this index.
    Offer(usize),
    Method(String),
    Body(BodyKind),
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SendingChange {
    SetBy(Setter),
    Place(HttpPlace),
    WireName(String),
    Style(HttpStyle),
    Explode(bool),
    ContentType(String),
    File { several: bool },
}

/// `saved` is the tool as it is stored.
pub fn edit_table(toolset: &Toolset, tool: &Tool, saved: &Tool, edit: &TableEdit) -> Result<Edited> {
    let mut edited = tool.clone();
    match edit {
        TableEdit::List(edit) => return edit_list(toolset, tool, saved, edit),
        TableEdit::Sending { path, change } => change_sending(&mut edited, saved, path, change)?,
        TableEdit::Offer(index) => offer(&mut edited, *index)?,
        TableEdit::Method(method) => edited.http.method.clone_from(method),
        TableEdit::Body(body) => edited.http.body = *body,
    }
    follow_moved_parameters(tool, &mut edited);
    Ok(Edited { tool: edited, notice: None })
}

fn gone() -> Problem {
    message!("schema-row-gone").into()
}

/// The row, and the names that lead to it.
fn row_at(tool: &Tool, indexes: &[usize]) -> Result<(ParameterRow, Path)> {
    let rows = list::list(&tool.input_schema)?.rows;
    let trail: Vec<_> = trail(&rows, indexes).collect();
    let row = trail.last().filter(|_| trail.len() == indexes.len()).ok_or_else(gone)?;
    Ok(((*row).clone(), trail.iter().map(|row| row.name.clone()).collect()))
}

fn edit_list(toolset: &Toolset, tool: &Tool, saved: &Tool, edit: &list::ParameterEdit) -> Result<Edited> {
    let mut edited = request::edit(toolset.platform, tool, saved, edit)?;
    let touches_request =
        matches!(edit.change, ParameterChange::Name(_) | ParameterChange::Remove | ParameterChange::Kind(_));
    if !touches_request || !toolset.platform.profile().has(ToolField::HttpBinding) {
        return Ok(edited);
    }
    let ((row, path), new) = (row_at(tool, &edit.path)?, &mut edited.tool);
    let mut standing = standing_in(tool);
    match &edit.change {
        ParameterChange::Name(name) => follow_parameters(tool, new, |mut other| {
            if other.starts_with(&path) {
                other[path.len() - 1].clone_from(name);
            }
            other
        }),
        ParameterChange::Kind(kind) => {
            standing.retain(|(_, other)| *other == path);
            standing.iter().for_each(|(index, _)| new.http.fixed[*index].json = *kind != ValueKind::String);
            if let ([argument], true) = (&path[..], tool.http.sends_files()) {
                unmake_file(new, &row, argument)?;
            }
        }
        _ => {
            for (index, _) in standing.iter().rev().filter(|(_, other)| other.starts_with(&path)) {
                new.http.fixed.remove(*index);
            }
        }
    }
    Ok(edited)
}

fn change_sending(tool: &mut Tool, saved: &Tool, indexes: &[usize], change: &SendingChange) -> Result<()> {
    let (row, path) = row_at(tool, indexes)?;
    let mut placement = RequestLayout::new(&tool.http, &tool.url).placement(&path[0]);
    let unless_empty = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    match change {
        SendingChange::SetBy(setter) => return set_by(tool, saved, &row, &path, *setter),
        _ if path.len() > 1 => return Err(gone()),
        SendingChange::Place(place) => placement = Placement { name: placement.name, ..(*place).into() },
        SendingChange::WireName(name) => placement.name = unless_empty(name),
        SendingChange::Style(style) => (placement.style, placement.explode) = (Some(*style), None),
        SendingChange::Explode(explode) => placement.explode = Some(*explode),
        SendingChange::ContentType(media_type) => placement.content_type = unless_empty(media_type),
        SendingChange::File { several } => {
            make_file(tool, &row, *several)?;
            set_by(tool, saved, &row, &path, Setter::Model)?;
            placement = match tool.http.body {
                BodyKind::Binary => HttpPlace::WholeBody.into(),
                _ => Placement { place: HttpPlace::Body, style: Some(HttpStyle::File), explode: None, ..placement },
            };
        }
    }
    place(tool, &path[0], placement);
    Ok(())
}

/// Only what is not the default is listed, so that an edit that is undone leaves no change.
fn place(tool: &mut Tool, argument: &str, placement: Placement) {
    let index = tool.http.arguments.shift_remove_full(argument).map(|(index, ..)| index);
    if placement != RequestLayout::new(&tool.http, &tool.url).default_place(argument).into() {
        let listed = &mut tool.http.arguments;
        listed.shift_insert(index.unwrap_or(listed.len()), argument.to_owned(), placement);
    }
}

fn set_by(tool: &mut Tool, saved: &Tool, row: &ParameterRow, path: &[String], setter: Setter) -> Result<()> {
    let (place, name) = RequestLayout::new(&tool.http, &tool.url).slot_of(path).ok_or_else(gone)?;
    let is_here = |fixed: &FixedValue| fixed.is_at(place, &name);
    if setter == Setter::Model {
        tool.http.fixed.retain(|fixed| !is_here(fixed));
        return Ok(());
    }
    let schema = tool.input_schema.parse()?;
    let first = first_value(place, name.clone(), &Shape::new(&Refs::new(&schema), schema.pointer(&row.pointer)));
    let all = &mut tool.http.fixed;
    let index = all.iter().position(is_here).unwrap_or_else(|| {
        // The saved value comes back with its id, and so with its secret.
        let earlier = saved.http.fixed.iter().find(|fixed| is_here(fixed)).cloned();
        let uid = free_id(&name, |uid| all.iter().chain(&saved.http.fixed).any(|other| other.uid == uid));
        all.push(earlier.unwrap_or(FixedValue { uid, ..first.clone() }));
        all.len() - 1
    });
    let fixed = &mut all[index];
    // No file keeps the blank of a value that is never sent.
    let value = fixed.value.take().filter(|value| !(fixed.omit && value.is_empty()));
    (fixed.value, fixed.json) = match (setter, value) {
        (Setter::Protected, _) => (None, if fixed.omit { first.json } else { fixed.json }),
        (Setter::Nobody, _) => (Some(String::new()), false),
        (_, None) => (first.value, first.json),
        (_, value) => (value, fixed.json),
    };
    fixed.omit = setter == Setter::Nobody;
    Ok(())
}

fn offer(tool: &mut Tool, index: usize) -> Result<()> {
    let fixed = tool.http.fixed.get(index).ok_or_else(gone)?.clone();
    if fixed.is_nested() || fixed.name.is_empty() {
        return Err(message!("fixed-cannot-offer").into());
    }
    tool.http.fixed.remove(index);
    let mut argument = fixed.name.clone();
    tool.input_schema = text::edit(&tool.input_schema, |root| {
        let keywords = root.as_object_mut().ok_or_else(gone)?;
        keywords.entry("type").or_insert("object".into());
        let properties = keywords.entry("properties").or_insert(json!({})).as_object_mut().ok_or_else(gone)?;
        if fixed.place != HttpPlace::Path {
            let portable = names::portable_arguments([argument.as_str()]).swap_remove(&argument);
            argument = free_id(portable.as_ref().unwrap_or(&argument), |name| properties.contains_key(name));
        }
        let value = fixed.typed().unwrap_or_else(|| "".into());
        let mut property = schema::infer(&value);
        if value != "" {
            property["examples"] = json!([value]);
        }
        properties.insert(argument.clone(), property);
        if !fixed.omit {
            schema::rewrite::push_required(keywords, &argument);
        }
        Ok(())
    })?;
    let name = (argument != fixed.name && fixed.place != HttpPlace::WholeBody).then_some(fixed.name);
    place(tool, &argument, Placement { name, ..fixed.place.into() });
    Ok(())
}

/// What tells a model how to write a file.
fn how_to_write() -> String {
    file_schema("")["description"].as_str().unwrap_or_default().to_owned()
}

fn own_description(row: &ParameterRow) -> String {
    row.description.replace(&how_to_write(), "").trim().to_owned()
}

fn change_property(tool: &mut Tool, row: &ParameterRow, change: impl FnOnce(&mut Value)) -> Result<()> {
    tool.input_schema =
        text::edit(&tool.input_schema, |root| root.pointer_mut(&row.pointer).map(change).ok_or_else(gone))?;
    Ok(())
}

fn make_file(tool: &mut Tool, row: &ParameterRow, several: bool) -> Result<()> {
    let description = own_description(row);
    change_property(tool, row, |property| {
        *property = match several {
            true if description.is_empty() => json!({"type": "array", "items": file_schema("")}),
            true => json!({"type": "array", "description": description, "items": file_schema("")}),
            false => file_schema(&description),
        };
    })
}

/// After a change of type, takes away what made it a file.
fn unmake_file(tool: &mut Tool, row: &ParameterRow, argument: &str) -> Result<()> {
    let mut placement = RequestLayout::new(&tool.http, &tool.url).placement(argument);
    if placement.style.take_if(|style| *style == HttpStyle::File).is_some() {
        place(tool, argument, placement);
    }
    change_property(tool, row, |property| {
        schema::walk_mut(property, |_, keywords| {
            keywords.retain(|keyword, value| match (keyword.as_str(), value) {
                ("format", value) => value != "binary",
                ("contentMediaType", value) => value != "application/octet-stream",
                ("description", Value::String(text)) if text.contains(&how_to_write()) => {
                    *text = text.replace(&how_to_write(), "").trim().to_owned();
                    !text.is_empty()
                }
                _ => true,
            });
        });
    })
}
