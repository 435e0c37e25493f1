use std::{fs, thread};

use tooldesk_core::{
    json::JsonText,
    model::{Run, RunState, Tool, Toolset},
};
use tooldesk_vault::HistoryQuery;

use crate::{Shop, history::run};

const MIB: i64 = 1024 * 1024;

/// Text with few repeats, whose search index is larger than itself.
fn varied(seed: u64, length: usize) -> String {
    let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    std::iter::successors(Some(seed), next)
        .take(length)
        .map(|state| char::from(b'a' + (state >> 40) as u8 % 26))
        .collect()
}

impl Shop {
    fn fill(&self, runs: std::ops::Range<u64>) {
        for number in runs {
            let run = Run { started_at: number as i64, ..run(&varied(number, 4000), RunState::Succeeded) };
            self.vault.record_runs(self.toolset, &[(&run, &[self.tool])]).unwrap();
        }
    }

    fn on_disk(&self) -> i64 {
        ["vault.db", "vault.db-wal"]
            .iter()
            .map(|name| fs::metadata(self.home.path().join(name)).unwrap().len() as i64)
            .sum()
    }

    fn starts(&self, search: &str) -> Vec<i64> {
        let query = HistoryQuery { search: search.into(), limit: u32::MAX, ..HistoryQuery::default() };
        self.vault.history(&query).unwrap().iter().map(|row| row.started_at).collect()
    }

    /// The newest runs, with no gap, and each still found by its text.
    #[track_caller]
    fn assert_keeps_newest(&self, newest: i64) {
        let kept = self.starts("");
        assert_eq!(kept, Vec::from_iter((newest + 1 - kept.len() as i64..=newest).rev()));
        let oldest = kept[kept.len() - 1];
        assert_eq!(self.starts(&varied(oldest as u64, 30)), [oldest]);
    }
}

#[test]
fn the_limit_is_about_the_disk() {
    let shop = Shop::new();
    shop.vault.clear_history(None).unwrap();
    let empty = shop.on_disk();
    shop.fill(0..600);
    assert!(shop.vault.history_size().unwrap().bytes > 6 * MIB);

    shop.vault.set_history_limit(Some(2 * MIB)).unwrap();
    let assert_about_the_limit = || {
        let (size, on_disk) = (shop.vault.history_size().unwrap(), shop.on_disk() - empty);
        assert!((MIB * 3 / 2..MIB * 9 / 4).contains(&size.bytes) && size.runs > 30, "{size:?}");
        // The log also holds the last transaction, which may have merged much of the index.
        assert!(on_disk < 4 * MIB, "{on_disk}");
    };
    assert_about_the_limit();
    shop.assert_keeps_newest(599);
    for start in (600..1200).step_by(50) {
        shop.fill(start..start + 50);
        assert_about_the_limit();
    }
    shop.assert_keeps_newest(1199);

    shop.vault.clear_history(None).unwrap();
    assert!(shop.on_disk() - empty < MIB / 16);
}

#[test]
fn tools_do_not_count_against_the_limit() {
    let shop = Shop::new();
    shop.vault.set_history_limit(Some(MIB)).unwrap();
    shop.fill(0..10);
    let input_schema = JsonText(format!(r#"{{"description":"{}"}}"#, "x".repeat(3_000_000)));
    shop.vault.write(|tx| tx.create_tool(shop.toolset, &Tool { input_schema, ..Tool::named("large") }.into())).unwrap();
    shop.fill(10..20);
    assert_eq!(shop.starts("").len(), 20);
}

#[test]
fn deleting_a_toolset_frees_the_disk_and_spares_calls_made_meanwhile() {
    let shop = Shop::new();
    let other =
        shop.vault.write(|tx| tx.create_toolset(&Toolset { name: "other".into(), ..Toolset::default() })).unwrap();
    shop.fill(0..300);
    let second_process = shop.open_again();
    let made = thread::scope(|scope| {
        let deleting = scope.spawn(|| shop.vault.delete_toolset(shop.toolset).unwrap());
        let record = || second_process.record_runs(other, &[(&run("meanwhile", RunState::Succeeded), &[])]).unwrap();
        let during = std::iter::repeat_with(record).take(200).take_while(|_| !deleting.is_finished()).count();
        (during + 1).min(200)
    });
    assert_eq!([shop.starts("").len(), shop.starts("meanwhile").len()], [made; 2]);
    assert!(shop.vault.history_size().unwrap().bytes < MIB);
}
