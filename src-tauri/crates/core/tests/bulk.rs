//! A change to many tools works on each, or is refused.

use serde_json::{Value, json};
use tooldesk_core::{
    bulk::BulkChange,
    model::{Mode, RetryWindow, Tool, Toolset},
    platforms::PlatformId::{self, *},
};

/// The changed tool, or the field that is refused.
fn apply(platform: PlatformId, change: Value) -> Result<Tool, String> {
    let mut tool = Tool { url: "https://a.test/x".to_owned(), ..Tool::named("find") };
    let change: BulkChange = serde_json::from_value(change).unwrap();
    change.apply(&Toolset::new("shop", platform), &mut tool).map(|()| tool).map_err(|error| error.field.unwrap())
}

#[test]
fn a_mode_that_retries_gets_a_window() {
    let execution = apply(Senler, json!({"mode": "wait_result"})).unwrap().execution;
    assert_eq!((execution.mode, execution.retry), (Mode::WaitResult, RetryWindow::FiveMinutes));
    let chosen = apply(Senler, json!({"mode": "background", "retry": "1d"})).unwrap();
    assert_eq!(chosen.execution.retry, RetryWindow::OneDay);
}

#[test]
fn a_change_that_would_do_nothing_or_spoil_the_tool_is_refused() {
    for (platform, change, field) in [
        (Senler, json!({"retry": "3h"}), "execution.retry"),
        (Senler, json!({"timeout_s": 45}), "execution.timeout_s"),
        (Bridgemcp, json!({"timeout_s": 10}), "execution.timeout_s"),
        (Bridgemcp, json!({"url": "https://a.test/{nmae}"}), "url"),
        (Http, json!({"url": "https://a.test/{nmae}"}), "url"),
        (Http, json!({"mode": "wait_result"}), "execution.mode"),
        (Mcp, json!({"url": "https://a.test"}), "url"),
    ] {
        assert_eq!(apply(platform, change.clone()), Err(field.to_owned()), "{change}");
    }
    assert_eq!(apply(Http, json!({"url": "https://b.test/{name}"})).unwrap().url, "https://b.test/find");
}
