//! A Tauri window with one line of text: what the benchmark compares Tooldesk's start with.

fn main() -> tauri::Result<()> {
    tauri::Builder::default().run(tauri::generate_context!("empty-window/tauri.conf.json"))
}
