//! The outcomes that the checkup and saved cases share.

use serde::Serialize;
use ts_rs::TS;

/// How a probe or a case came out, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Skip,
    Pass,
    Warn,
    Fail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Tally {
    pub passed: usize,
    pub warned: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl FromIterator<Grade> for Tally {
    fn from_iter<Grades: IntoIterator<Item = Grade>>(grades: Grades) -> Self {
        let mut tally = Self::default();
        for grade in grades {
            *match grade {
                Grade::Pass => &mut tally.passed,
                Grade::Warn => &mut tally.warned,
                Grade::Fail => &mut tally.failed,
                Grade::Skip => &mut tally.skipped,
            } += 1;
        }
        tally
    }
}
