//! The file that `TOOLDESK_LOG` names. It gets core's `event!`s, and the place of a panic.

use std::{env::consts, fs::File, io::Write, panic, path::Path, process};

use log::{LevelFilter, Log, Metadata, Record};
use tooldesk_core::{Result, event, log::TARGET, message};

use crate::own_env;

struct LogFile(File);

impl Log for LogFile {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target() == TARGET
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            // One write, so that the lines of threads and processes do not mix. A full disk stops no work.
            let line = format!("{:.3} {} {}\n", jiff::Timestamp::now(), process::id(), record.args());
            (&self.0).write_all(line.as_bytes()).ok();
        }
    }

    fn flush(&self) {}
}

/// Starts the log if the variable asks for one. Call it once.
pub fn start_log(program: &'static str) -> Result<()> {
    own_env::filled("TOOLDESK_LOG").map_or(Ok(()), |path| start_at(path.as_ref(), program))
}

fn start_at(path: &Path, program: &'static str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    let file = file.map_err(|cause| message!("log-unwritable", path = path.display(), cause = cause))?;
    log::set_logger(Box::leak(Box::new(LogFile(file)))).expect("there is one log");
    log::set_max_level(LevelFilter::Info);
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // Its message may quote anything.
        panic.location().inspect(|place| log::error!(target: TARGET, "panic at={place}"));
        usual_report(panic);
    }));
    event!("start", program = program, version = env!("CARGO_PKG_VERSION"), system = consts::OS, arch = consts::ARCH);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_library_nor_a_panic_nor_a_stored_code_puts_text_in_the_log() {
        let file = tempfile::NamedTempFile::new().unwrap();
        start_at(file.path(), "test").unwrap();
        log::error!(target: "hyper::proto", "Authorization: canary");
        log::error!("canary");
        let stored: tooldesk_core::Message = serde_json::from_str(r#"{"code": "canary", "args": {}}"#).unwrap();
        event!("sample", absent = None::<u16>, status = Some(200), code = stored.logged_code());
        let line = line!() + 1;
        panic::catch_unwind(|| panic!("canary")).unwrap_err();

        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(text.contains(" sample status=200 code=stored\n"), "{text}");
        assert!(text.contains(&format!(" panic at={}:{line}:", file!())), "{text}");
        assert!(!text.contains("canary"), "{text}");
    }
}
