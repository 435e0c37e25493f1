//! Any other platform that posts JSON to a webhook: the user writes the envelope.

use std::sync::LazyLock;

use super::{
    webhook::{BuiltIn, Webhook},
    *,
};
use crate::model::Envelope;

pub struct Custom;

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| BuiltIn { envelope: Envelope::default(), signing: None });

static PROFILE: Profile = Profile {
    id: PlatformId::Custom,
    label: "Custom",
    fields: &[
        ToolField::Description,
        ToolField::Url,
        ToolField::FixedValues,
        ToolField::Timeout,
        ToolField::Permission,
    ],
    settings: &[Setting::Envelope, Setting::Auth, Setting::Oauth, Setting::Signing],
    starts_signed: true,
    ..Profile::PLAIN
};

impl Platform for Custom {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn transport(&self) -> Transport {
        Transport::Http(&Self)
    }
}

impl Webhook for Custom {
    fn built_in(&self) -> &'static BuiltIn {
        &BUILT_IN
    }

    fn envelope<'a>(&self, toolset: &'a Toolset, _tool: Option<&Tool>) -> Cow<'a, Envelope> {
        Cow::Borrowed(toolset.envelope.as_ref().unwrap_or(&BUILT_IN.envelope))
    }
}
