//! Where a model's requests go.

use url::Url;

use super::pasted_url::base_path;
use crate::{Finding, Result, message, model::Model, wire::address};

impl Model {
    /// The URL of one of its API's operations, such as `/messages`.
    pub fn url(&self, operation: &str) -> Result<Url> {
        let mut url = address::parse_url(&self.base_url)?;
        let path = format!("{}{operation}", base_path(url.path()));
        url.set_path(&path);
        Ok(url)
    }

    /// The only one that its key goes to.
    pub fn origin(&self) -> String {
        address::origin_of(&self.base_url).unwrap_or_default()
    }

    pub fn is_on_this_machine(&self) -> bool {
        address::parse_url(&self.base_url).is_ok_and(|url| address::Reach::of_url(&url).is_this_machine())
    }

    /// The warning for a key that others could read on its way.
    pub fn exposes_key(&self) -> Option<Finding> {
        let is_exposed = address::parse_url(&self.base_url).is_ok_and(|url| address::is_exposed(&url));
        is_exposed.then(|| message!("model-not-https").warning().in_field("base_url"))
    }
}
