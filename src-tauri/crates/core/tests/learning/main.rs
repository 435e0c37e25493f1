mod lessons;
mod platform;
mod properties;

use serde_json::{Value, json};
use tooldesk_core::{
    diagnosis::{CapturedRequest, SignatureDiagnosis},
    json::JsonText,
    learning::{self, ChosenPlaces, Evidence, Lesson},
    model::{Auth, FoundSecret, PlatformId, SecretKind, SecretOwner, SecretSource, Tool, Toolset},
    signing::Preset,
    wire::Masker,
};

fn fresh(platform: PlatformId) -> Toolset {
    let toolset = Toolset::new("support", platform);
    match platform {
        PlatformId::Custom => Toolset { auth: Auth::Signature, signing: Some(Preset::HmacBody.recipe()), ..toolset },
        _ => toolset,
    }
}

fn tool(name: &str, properties: Value) -> Tool {
    let input_schema = JsonText::compact(&json!({"type": "object", "properties": properties}));
    Tool { name: name.into(), url: format!("https://bot.example.com/hooks/{name}"), input_schema, ..Tool::default() }
}

/// A toolset with its tools, and the signing secret that it has, if any.
struct Learner {
    toolset: Toolset,
    tools: Vec<Tool>,
    secret: Option<String>,
    choices: ChosenPlaces,
}

impl Learner {
    fn learn(&self, capture: &CapturedRequest, reply: Option<&str>) -> (SignatureDiagnosis, Lesson) {
        let (toolset, tools) = (&self.toolset, Vec::from_iter(&self.tools));
        let source = SecretSource::Stored { owner: SecretOwner::Toolset };
        let found = self.secret.as_deref().map(|secret| FoundSecret { secret: secret.into(), source });
        let is_sent = toolset.secret_kind(None) == Some(SecretKind::Credential);
        let evidence = Evidence {
            capture,
            reply,
            toolset,
            tools: &tools,
            tool: learning::called_tool(toolset, &tools, capture, &self.choices),
            signing: found.as_ref().filter(|_| !is_sent),
            previous_signing: None,
            credential: found.as_ref().filter(|_| is_sent),
            masker: &Masker::new(found.iter().map(|found| (&SecretKind::Signing, &found.secret))),
        };
        learning::learn(&evidence, &self.choices)
    }

    fn adopt(&mut self, lesson: &Lesson) {
        self.toolset = lesson.adoption.applied_to(self.toolset.clone());
    }
}
