use tooldesk_core::{
    model::{Destination, ToolId, Toolset, ToolsetId},
    signing::{Recipe, doctor::RecipeEditor},
};

use crate::signatures::Examination;

commands! { |desk, _job|
    recipe_editor(toolset: Toolset) -> RecipeEditor = Ok(RecipeEditor::of(&toolset));
    /// `request` is raw HTTP or a curl command. Nothing of it is stored.
    examine_signature(toolset: ToolsetId, tool: Option<ToolId>, destination: Destination, request: String) -> Examination =
        desk.examine_signature(toolset, tool, &destination, &request);
    adopt_recipe(toolset: ToolsetId, recipe: Recipe) -> () = desk.adopt_recipe(toolset, recipe);
}
