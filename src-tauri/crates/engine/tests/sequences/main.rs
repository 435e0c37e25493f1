//! Random sequences of what users do, in a real vault and over real sockets, against a simple model.
//!
//! `TOOLDESK_TEST_SEQUENCES` and `TOOLDESK_TEST_SEED` make a longer run, or another.

mod model;
mod servers;
mod world;

use std::cell::Cell;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::world::World;

/// A number that picks a tool stands for the nth of those that the step can apply to.
#[derive(Clone, Copy, Debug)]
enum Step {
    Create(&'static str),
    Change(usize, Change),
    Undelete(usize),
    RenameStaging,
    /// The API's document gains the operation, or gives it another path.
    MoveOperation(usize),
    DropOperation(usize),
    /// The connector starts or stops listing a tool.
    ToggleListing(usize),
    Import {
        prune: bool,
    },
    Sync,
    BackUpAndRestore,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Rename(&'static str),
    Url,
    OwnKey {
        with_auth: bool,
    },
    /// Adds a protected header, or renames the one that it has.
    Header,
    DropHeader,
    Duplicate,
    Delete,
    RestoreVersion(usize),
}

impl Change {
    fn suits_a_connector(self) -> bool {
        matches!(self, Self::Rename(_) | Self::OwnKey { with_auth: false } | Self::Delete | Self::RestoreVersion(_))
    }
}

fn step() -> impl Strategy<Value = Step> {
    // Few names, and some of them the sources' own, so that they collide.
    let name = || select(&["a", "b", "c", "op0", "op1"][..]);
    let change = prop_oneof![
        3 => name().prop_map(Change::Rename),
        1 => Just(Change::Url),
        2 => any::<bool>().prop_map(|with_auth| Change::OwnKey { with_auth }),
        3 => Just(Change::Header),
        1 => Just(Change::DropHeader),
        1 => Just(Change::Duplicate),
        2 => Just(Change::Delete),
        3 => (0..9usize).prop_map(Change::RestoreVersion),
    ];
    prop_oneof![
        2 => name().prop_map(Step::Create),
        20 => (0..60usize, change).prop_map(|(tool, change)| Step::Change(tool, change)),
        3 => (0..9usize).prop_map(Step::Undelete),
        1 => Just(Step::RenameStaging),
        3 => (0..5usize).prop_map(Step::MoveOperation),
        2 => (1..5usize).prop_map(Step::DropOperation),
        4 => (0..4usize).prop_map(Step::ToggleListing),
        4 => prop::bool::weighted(0.3).prop_map(|prune| Step::Import { prune }),
        4 => Just(Step::Sync),
        1 => Just(Step::BackUpAndRestore),
    ]
}

#[test]
fn no_sequence_loses_a_secret_or_misdirects_a_call() {
    let number = |name: &str, usual: u32| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (cases, seed) = (number("TOOLDESK_TEST_SEQUENCES", 6), number("TOOLDESK_TEST_SEED", 1));
    let rng_seed = RngSeed::Fixed(seed.into());
    let config = Config { cases, rng_seed, failure_persistence: None, max_shrink_time: 60_000, ..Config::default() };
    let (steps_taken, calls_checked) = (Cell::new(0), Cell::new(0));
    let outcome = TestRunner::new(config).run(&vec(step(), 1..60), |steps| {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mut world = World::new().await;
            for step in &steps {
                world.take(step).await;
            }
            steps_taken.set(steps_taken.get() + steps.len());
            calls_checked.set(calls_checked.get() + world.calls);
        });
        Ok(())
    });
    outcome.unwrap();
    println!("{cases} sequences, {} steps, {} calls", steps_taken.get(), calls_checked.get());
}

/// Too rare for a short random run to meet.
#[tokio::test]
async fn a_version_from_before_a_rename_on_both_sides_calls_the_new_name() {
    let (mut world, connectors_op0) = (World::new().await, |change| Step::Change(3, change));
    let steps = [
        connectors_op0(Change::Rename("a")),
        connectors_op0(Change::Rename("op2")),
        Step::ToggleListing(0),
        Step::ToggleListing(2),
        Step::Sync,
        connectors_op0(Change::RestoreVersion(1)),
        Step::Sync,
    ];
    for step in &steps {
        world.take(step).await;
    }
}
