use tauri_build::{AppManifest, Attributes};

/// Listing the commands puts them under `capabilities/`, so that only the app's own page may call them.
const COMMANDS: &[&str] = &[
    "connect",
    "run",
    "run_together",
    "late_reply",
    "cancel",
    "answer",
    "pick_path",
    "open_url",
    "copy_text",
    "dress",
    "finish_closing",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The binary embeds the built UI.
    println!("cargo::rerun-if-changed=../ui/dist");
    std::fs::create_dir_all("../ui/dist")?;
    Ok(tauri_build::try_build(Attributes::new().app_manifest(AppManifest::new().commands(COMMANDS)))?)
}
