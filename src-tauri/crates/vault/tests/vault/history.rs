use tooldesk_core::{
    ProblemKind,
    json::JsonText,
    model::{Call, CallResult, Run, RunId, RunState},
};
use tooldesk_vault::HistoryQuery;

use crate::Shop;

const LARGE: usize = 400_000;
const ROOM_FOR_TWO: i64 = 1_100_000;

pub fn run(model_text: &str, state: RunState) -> Run {
    let result = Some(CallResult::success(model_text));
    let call = Call { id: "call-1".into(), tool: "find".into(), arguments: JsonText("{\"n\":1.10}".into()), result };
    Run { state, calls: vec![call], ..Run::default() }
}

impl Shop {
    pub fn record(&self, model_text: &str, state: RunState) -> RunId {
        self.vault.record_runs(self.toolset, &[(&run(model_text, state), &[self.tool, self.tool])]).unwrap()[0]
    }

    fn found(&self, query: HistoryQuery) -> Vec<RunId> {
        self.vault.history(&query).unwrap().iter().map(|row| row.id).collect()
    }
}

#[test]
fn history_is_filtered_and_searched_as_plain_text() {
    let shop = Shop::new();
    let first = shop.record("Клиент \"Gold\" OR *", RunState::Succeeded);
    let second = shop.record("nobody", RunState::Failed);
    for (toolset, tool) in [(None, None), (Some(shop.toolset), None), (Some(shop.toolset), Some(shop.tool))] {
        let searching = |text: &str| HistoryQuery { toolset, tool, search: text.into(), ..HistoryQuery::default() };
        for text in ["КЛИЕНТ", "кЛ", "\"gold\" or *", "*"] {
            assert_eq!(shop.found(searching(text)), [first], "{text}");
        }
        for text in ["", "1.10", "n"] {
            assert_eq!(shop.found(searching(text)), [second, first]);
            assert_eq!(shop.found(HistoryQuery { failed_only: true, ..searching(text) }), [second]);
            assert_eq!(shop.found(HistoryQuery { before: Some(second), ..searching(text) }), [first]);
        }
    }
    assert_eq!(shop.vault.run(first).unwrap().tools, [shop.tool, shop.tool]);
}

#[test]
fn the_limit_drops_the_oldest_runs_and_clearing_spares_queued_ones() {
    let shop = Shop::new();
    let queued =
        shop.vault.save_delivery(shop.toolset, &[shop.tool], &run("", RunState::Queued), Some("{}"), 0).unwrap();
    shop.vault.set_history_limit(Some(ROOM_FOR_TWO)).unwrap();
    let ids = [(); 4].map(|()| shop.record(&"x".repeat(LARGE), RunState::Succeeded));
    assert_eq!(shop.found(HistoryQuery::default()), [ids[3], ids[2], queued]);

    shop.vault.clear_history(None).unwrap();
    assert_eq!(shop.found(HistoryQuery::default()), [queued]);
    assert_eq!(shop.found(HistoryQuery { search: "xxx".into(), ..HistoryQuery::default() }), []);
    assert!(shop.vault.history_size().unwrap().bytes < 50_000);
}

#[test]
fn a_delivery_has_one_claimant_and_ends_with_its_tool() {
    let shop = Shop::new();
    let id = shop.vault.save_delivery(shop.toolset, &[shop.tool], &run("", RunState::Queued), Some("1"), 0).unwrap();
    let later = Run { next_attempt_at: Some(5), ..shop.vault.delivery(id).unwrap().unwrap().run };
    assert_eq!(shop.vault.save_delivery(shop.toolset, &[shop.tool], &later, Some("2"), 0), Ok(id));
    assert_eq!(shop.vault.deliveries().unwrap()[0].due_at, Some(5));

    let claim = shop.vault.claim_delivery(id).unwrap();
    assert!(claim.is_some() && shop.vault.claim_delivery(id).unwrap().is_none());
    drop(claim);
    assert!(shop.vault.claim_delivery(id).unwrap().is_some());

    shop.vault.write(|tx| tx.delete_tool(shop.tool, 0)).unwrap();
    assert_eq!(shop.vault.run(id).unwrap().run.state, RunState::Cancelled);
    let late = shop.vault.save_delivery(shop.toolset, &[shop.tool], &later, Some("3"), 0);
    assert_eq!(late.unwrap_err().kind, ProblemKind::Conflict);
    shop.vault.write(|tx| tx.delete_toolset(shop.toolset)).unwrap();
    assert_eq!(shop.vault.history_size().unwrap().runs, 0);
}

#[test]
fn history_is_in_order_of_time_and_the_limit_drops_what_is_oldest() {
    let shop = Shop::new();
    let at = |started_at| {
        let run = Run { started_at, ..run(&"x".repeat(LARGE), RunState::Failed) };
        shop.vault.record_runs(shop.toolset, &[(&run, &[shop.tool])]).unwrap()[0]
    };
    let [newest, oldest, middle] = [3000, 1000, 2000].map(at);
    for query in [
        HistoryQuery::default(),
        HistoryQuery { tool: Some(shop.tool), ..HistoryQuery::default() },
        HistoryQuery { failed_only: true, ..HistoryQuery::default() },
        HistoryQuery { search: "xxx".into(), ..HistoryQuery::default() },
    ] {
        assert_eq!(shop.found(query.clone()), [newest, middle, oldest]);
        assert_eq!(shop.found(HistoryQuery { before: Some(middle), ..query }), [oldest]);
    }
    shop.vault.set_history_limit(Some(ROOM_FOR_TWO)).unwrap();
    assert_eq!(shop.found(HistoryQuery::default()), [newest, middle]);
}

#[test]
fn calls_that_are_not_filed_yet_are_in_history_and_backups_after_a_restart() {
    let shop = Shop::new();
    // Enough for some to be filed, and for the last to be left.
    let ids = Vec::from_iter((0..40).map(|number| {
        let id = shop.vault.record_sending(shop.toolset, &[shop.tool], &run("", RunState::Unknown)).unwrap();
        let ended = Run { id: Some(id), ..run(&format!("order {number}."), RunState::Succeeded) };
        assert_eq!(shop.vault.record_runs(shop.toolset, &[(&ended, &[shop.tool])]).unwrap(), [id]);
        id
    }));
    let shop = Shop { vault: shop.open_again(), ..shop };

    let path = shop.home.path().with_extension("backup");
    assert_eq!(shop.vault.back_up(&path, &crate::passphrase(), None, &|_| Ok(())).unwrap().runs, 40);
    std::fs::remove_file(path).unwrap();
    let rows = shop.vault.history(&HistoryQuery::default()).unwrap();
    assert!(rows.iter().map(|row| row.id).eq(ids.iter().copied().rev()));
    assert!(rows.iter().all(|row| row.state == RunState::Succeeded));
    for number in [0, 39] {
        let search = format!("order {number}.");
        assert_eq!(shop.found(HistoryQuery { search, ..HistoryQuery::default() }), [ids[number]]);
    }
}

#[test]
fn a_call_that_history_showed_on_its_way_is_there_once_with_its_result() {
    let shop = Shop::new();
    let start = run("first attempt", RunState::Unknown);
    let id = shop.vault.record_sending(shop.toolset, &[shop.tool], &start).unwrap();
    assert_eq!(shop.vault.run(id).unwrap().run.state, RunState::Unknown);
    shop.vault.record_sending(shop.toolset, &[shop.tool], &Run { id: Some(id), ..start }).unwrap();
    let ended = Run { id: Some(id), ..run("second attempt", RunState::Failed) };
    shop.vault.record_runs(shop.toolset, &[(&ended, &[shop.tool])]).unwrap();

    let searching = |text: &str| HistoryQuery { search: text.into(), ..HistoryQuery::default() };
    assert_eq!(shop.found(HistoryQuery { failed_only: true, ..searching("attempt") }), [id]);
    assert_eq!(shop.found(searching("first")), []);
}
