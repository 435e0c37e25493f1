//! Asking a model, with no socket: requests, replies, errors and refusals of the three APIs.

mod errors;
mod replies;
mod requests;

use std::{fs, path::PathBuf};

use jiff::Timestamp;
use serde_json::Value;
use tooldesk_core::{
    chat::{Asked, Inquiry, ModelChoice, ModelFault, ModelPrompt, Next, Offer},
    formats::toolset_file,
    model::{Bundle, Exchange, Language, Model, ModelApi, ModelId, OpenModel, Outcome, Timings},
    wire::{Header, Masker, Reply},
};

const KEY: &str = "sk-test-4f9Xq2LmZ8rT";
const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

fn sample(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/chat/samples").join(name)
}

fn shop() -> Bundle {
    toolset_file::read(&fs::read_to_string(sample("toolset.yaml")).unwrap()).unwrap()
}

fn offer(api: ModelApi, Bundle { toolset, tools, .. }: &Bundle, language: Option<Language>) -> Offer {
    Offer::new(api, toolset, tools.iter().map(|entry| (None, entry.clone().into())), language, &Masker::default())
        .unwrap()
}

fn reply(status: u16, body: impl ToString) -> Reply {
    let headers = vec![Header::new("content-type", "application/json")];
    Reply { status, headers, body: body.to_string().into_bytes(), ..Reply::default() }
}

struct Bench {
    model: OpenModel,
    offer: Offer,
}

impl Bench {
    fn new(api: ModelApi) -> Self {
        let (id, base_url) = (ModelId("1".into()), "https://models.example.com/v1".into());
        let model = Model { id, label: "Test".into(), api, base_url, name: "test-model".into() };
        Self { model: OpenModel { model, key: Some(KEY.into()) }, offer: offer(api, &shop(), None) }
    }

    fn inquiry(&self) -> Inquiry<'_> {
        let prompt = ModelPrompt { text: "Where is my order?".into(), system: "You work for a shop.".into() };
        Inquiry::new(&self.model, &self.offer, &prompt).unwrap()
    }

    fn asked(&self, reply: Reply) -> Asked {
        let mut inquiry = self.inquiry();
        loop {
            if let Next::Done(asked) = step(&mut inquiry, &reply) {
                return *asked;
            }
        }
    }

    fn choice(&self, body: impl ToString) -> ModelChoice {
        match self.asked(reply(200, body)) {
            Asked::Chose { choice } => choice,
            Asked::Failed { fault } => panic!("{}", fault.error),
        }
    }

    fn fault(&self, status: u16, body: impl ToString) -> ModelFault {
        match self.asked(reply(status, body)) {
            Asked::Failed { fault } => fault,
            Asked::Chose { choice } => panic!("{choice:?}"),
        }
    }
}

fn step(inquiry: &mut Inquiry, reply: &Reply) -> Next {
    let exchange = Exchange {
        started_at: 0,
        request: inquiry.request(NOW).unwrap().shown,
        signature: None,
        outcome: Outcome::Replied { reply: reply.shown() },
        timings: Timings { first_byte_ms: 12.5, ..Timings::default() },
    };
    inquiry.next(&Ok(reply.clone()), exchange, NOW)
}

fn body_of(inquiry: &Inquiry) -> Value {
    serde_json::from_slice(&inquiry.request(NOW).unwrap().body).unwrap()
}
