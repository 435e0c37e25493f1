use serde::Serialize;
use ts_rs::TS;

use crate::model::ModelApi;

/// It only fills in the form.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct StartingPoint {
    pub label: &'static str,
    pub api: ModelApi,
    pub base_url: &'static str,
    /// Shows how this server spells a model's name.
    pub example_name: &'static str,
}

pub fn starting_points() -> Vec<StartingPoint> {
    let point = |label, api, base_url, example_name| StartingPoint { label, api, base_url, example_name };
    vec![
        point("Ollama", ModelApi::Openai, "http://localhost:11434/v1", "qwen3:8b"),
        point("llama.cpp", ModelApi::Openai, "http://localhost:8080/v1", "default"),
        point("OpenRouter", ModelApi::Openai, "https://openrouter.ai/api/v1", "openai/gpt-4.1-mini"),
        point("OpenAI", ModelApi::Openai, "https://api.openai.com/v1", "gpt-4.1-mini"),
        point("Anthropic", ModelApi::Anthropic, "https://api.anthropic.com/v1", "claude-haiku-4-5"),
        point("Gemini", ModelApi::Gemini, "https://generativelanguage.googleapis.com/v1beta", "gemini-2.5-flash"),
    ]
}
