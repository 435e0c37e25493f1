//! The desktop shell. It carries the page's commands to the engine, and does what only a native window can.

#![cfg_attr(all(clippy, not(test)), warn(unused_crate_dependencies))]
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod desktop;
#[cfg(target_os = "macos")]
mod dock;
mod menu;

use std::hash::{DefaultHasher, Hash, Hasher};

use tauri::{Manager, RunEvent, utils::config::FrontendDist};
use tauri_plugin_window_state::StateFlags;
use tooldesk_engine::Desk;

use crate::bridge::{Bridge, PageEvent};

/// With no GPU, as in many virtual machines, WebKitGTK emulates one, which doubles the time and memory of drawing.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "WebKit takes this setting in time only from the environment")]
fn skip_emulated_gpu() {
    const VARIABLE: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if std::env::var_os(VARIABLE).is_none() && !std::path::Path::new("/dev/dri/renderD128").exists() {
        // SAFETY: `main` calls this first, before there is another thread to read the environment.
        unsafe { std::env::set_var(VARIABLE, "1") };
    }
}

fn main() -> tauri::Result<()> {
    #[cfg(target_os = "linux")]
    skip_emulated_gpu();
    let log = tooldesk_engine::start_log("window");
    let mut context = tauri::generate_context!();
    // Each vault has its own single instance, window state and webview storage.
    if let Some(home) =
        tooldesk_engine::own_env::filled("TOOLDESK_HOME").and_then(|home| std::path::absolute(home).ok())
    {
        let mut hasher = DefaultHasher::new();
        home.hash(&mut hasher);
        context.config_mut().identifier += &format!(".home{:x}", hasher.finish());
    }
    // For `scripts/dev`. The page may do anything with the vault, so only a debug build takes it from elsewhere.
    if cfg!(debug_assertions)
        && let Some(url) = tooldesk_engine::own_env::text("TOOLDESK_UI_URL").and_then(|url| url.parse().ok())
    {
        context.config_mut().build.frontend_dist = Some(FrontendDist::Url(url));
    }
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;

    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|app, _, _| desktop::raise(app)))
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .plugin(tauri_plugin_dialog::init())
        .manage(Bridge::new(Desk::from_env()))
        .manage(desktop::Closing::default())
        .setup(|app| {
            if let Err(problem) = log {
                desktop::warn(app.handle(), &problem.message);
            }
            let bridge = app.state::<Bridge>().inner().clone();
            let prompted = bridge.clone();
            tooldesk_engine::on_keyring_prompt(move || prompted.send(PageEvent::KeyringPrompt));
            std::thread::spawn(move || {
                // While the web view starts.
                bridge.desk().open_ahead();
                let report = |definitions| bridge.send(PageEvent::Changed { definitions });
                tauri::async_runtime::block_on(bridge.desk().watch(report));
            });
            #[cfg(target_os = "macos")]
            dock::quit_by_closing(app.handle());
            Ok(desktop::open_window(app.handle())?)
        })
        .on_window_event(desktop::on_window_event)
        .on_menu_event(menu::on_event)
        .invoke_handler(tauri::generate_handler![
            bridge::connect,
            bridge::run,
            bridge::run_together,
            bridge::late_reply,
            bridge::cancel,
            bridge::answer,
            desktop::pick_path,
            desktop::open_url,
            desktop::copy_text,
            desktop::dress,
            desktop::finish_closing,
        ])
        .build(context)?
        .run(|app, event| {
            if let RunEvent::Exit = event {
                tauri::async_runtime::block_on(app.state::<Bridge>().desk().disconnect());
            }
        });
    Ok(())
}
