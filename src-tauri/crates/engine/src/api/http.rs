use tooldesk_core::{
    json::JsonText,
    model::HttpBinding,
    platforms::http::{ArgumentPlace, Layout},
};

commands! { |_desk, _job|
    /// Where each parameter goes. There are none while the schema is not JSON.
    http_places(binding: HttpBinding, url: String, schema: JsonText) -> Vec<ArgumentPlace> =
        Ok(Layout::new(&binding, &url).rows(&schema.parse().unwrap_or_default()));
}
