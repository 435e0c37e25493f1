//! Finds the recipe, or the mistake, behind a captured signature.
