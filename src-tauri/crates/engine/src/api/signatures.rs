use tooldesk_core::{
    diagnosis::RecipeEditor,
    learning::{Adoption, ChosenPlaces},
    model::{Destination, ToolId, Toolset, ToolsetId},
};

use crate::signatures::SignatureExamination;

commands! { |desk, _job|
    recipe_editor(toolset: Toolset) -> RecipeEditor = Ok(RecipeEditor::of(&toolset));
    /// `request` is raw HTTP or a curl command. Nothing of it is stored.
    examine_signature(
        toolset: ToolsetId,
        tool: Option<ToolId>,
        destination: Destination,
        request: String,
        reply: Option<String>,
        choices: ChosenPlaces,
    ) -> SignatureExamination = desk.examine_signature(toolset, tool, &destination, &request, reply.as_deref(), &choices);
    adopt_lesson(toolset: ToolsetId, adoption: Adoption) -> () = desk.adopt_lesson(toolset, &adoption);
}
