//! `--junit`, for saved cases and for trials.

use std::path::PathBuf;

use tooldesk_core::{Result, export};
use tooldesk_engine::transfer;

use crate::output::Output;

#[derive(clap::Args)]
pub struct JunitArg {
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl JunitArg {
    pub fn save(&self, out: Output, xml: impl FnOnce() -> String) -> Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        // Should this fail, so does the write, which says why.
        path.parent().map(std::fs::create_dir_all);
        transfer::save(export::ExportOutput::Text(xml()), path, out.words)
    }

    /// What stands if the run never ends. A pipe takes only the last report, and an error is left to that one too.
    pub fn save_interim(&self, out: Output, xml: impl FnOnce() -> String) {
        if self.can_be_replaced() {
            self.save(out, xml).ok();
        }
    }

    /// Before a run that costs money. It also takes away the last run's report.
    pub fn check_writable(&self, out: Output) -> Result<()> {
        if self.can_be_replaced() { self.save(out, String::new) } else { Ok(()) }
    }

    fn can_be_replaced(&self) -> bool {
        self.junit.as_ref().is_some_and(|path| path.metadata().map_or(true, |found| found.is_file() || found.is_dir()))
    }
}
