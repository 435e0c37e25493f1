//! Gathers a request's parameters into one input schema.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use crate::{
    model::{HttpBinding, HttpPlace, Placement},
    platforms::http::RequestLayout,
};

/// The schema of one file's content, for a binary body or a multipart member of the style `file`.
pub fn file_schema(description: &str) -> Value {
    const CONTENT: &str =
        "The file's content, never a path: plain text, or data:TYPE;name=FILENAME;base64,CONTENT for any file.";
    json!({"type": "string", "format": "binary", "description": format!("{description} {CONTENT}").trim()})
}

#[derive(Default)]
pub struct RequestArguments {
    properties: Map<String, Value>,
    required: IndexSet<String>,
    placements: IndexMap<String, Placement>,
}

impl RequestArguments {
    pub fn has(&self, name: &str) -> bool {
        self.properties.contains_key(name)
    }

    /// Returns the argument's name, which is `name` unless another place already has that.
    pub fn add(&mut self, name: &str, mut placement: Placement, schema: Value, required: bool) -> String {
        let prefix = match placement.place {
            HttpPlace::Path => "path",
            HttpPlace::Query => "query",
            HttpPlace::Header => "header",
            HttpPlace::Cookie => "cookie",
            HttpPlace::Env => "env",
            HttpPlace::Body => "body",
            HttpPlace::WholeBody => "request",
        };
        let mut argument = if self.has(name) { format!("{prefix}_{name}") } else { name.to_owned() };
        while self.has(&argument) {
            argument = format!("{argument}_{}", self.properties.len());
        }
        if argument != name && placement.place != HttpPlace::WholeBody {
            placement.name.get_or_insert_with(|| name.to_owned());
        }
        self.properties.insert(argument.clone(), schema);
        self.required.extend(required.then(|| argument.clone()));
        self.placements.insert(argument.clone(), placement);
        argument
    }

    /// The input schema, which keeps the other keywords of `root`. The binding lists only what is not its default.
    pub fn finish(self, root: Map<String, Value>, binding: &mut HttpBinding, url: &str) -> Value {
        binding.arguments = self.placements;
        let layout = RequestLayout::new(binding, url);
        let listed =
            binding.arguments.iter().filter(|(name, placement)| **placement != layout.default_place(name).into());
        binding.arguments = listed.map(|(name, placement)| (name.clone(), placement.clone())).collect();

        let mut schema = Map::from_iter([("type".to_owned(), json!("object"))]);
        schema.insert("properties".to_owned(), self.properties.into());
        if !self.required.is_empty() {
            schema.insert("required".to_owned(), self.required.into_iter().collect());
        }
        for (keyword, value) in root.into_iter().filter(|(keyword, _)| keyword != "required") {
            schema.entry(keyword).or_insert(value);
        }
        schema.into()
    }
}
