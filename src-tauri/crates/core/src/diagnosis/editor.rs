use serde::Serialize;
use ts_rs::TS;

use crate::{
    Finding,
    model::Toolset,
    signing::{Preset, Recipe},
};

/// What the recipe editor shows for a toolset.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RecipeEditor {
    /// The one that signs: the toolset's, or else its platform's.
    pub recipe: Option<Recipe>,
    pub preset: Option<Preset>,
    pub presets: Vec<(Preset, Recipe)>,
    /// The platform has a rule and does not publish it, so an edit is a guess at it. Elsewhere the user's recipe is the rule.
    pub is_unpublished: bool,
    pub findings: Vec<Finding>,
}

impl RecipeEditor {
    pub fn of(toolset: &Toolset) -> Self {
        let recipe = toolset.rules().recipe(toolset);
        // Where the platform's rule is unpublished, any preset is only a guess at it.
        let is_guessed = toolset.rules().recipe(&Toolset::default()).is_some_and(|own| own.assumed);
        let is_unpublished = is_guessed && !toolset.chooses_platform_auth();
        let offered = |preset: Preset| {
            let recipe = preset.recipe();
            (preset, Recipe { assumed: recipe.assumed || is_unpublished, ..recipe })
        };
        Self {
            preset: recipe.as_ref().and_then(super::preset_of),
            presets: Preset::ALL.map(offered).into(),
            findings: recipe.iter().flat_map(Recipe::findings).collect(),
            is_unpublished,
            recipe,
        }
    }
}
