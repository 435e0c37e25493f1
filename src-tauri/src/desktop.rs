//! The native window, its dialogs and its closing.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use serde::Deserialize;
use tauri::{
    AppHandle, DragDropEvent, Manager, State, Theme, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Window,
    WindowEvent, async_runtime,
};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tooldesk_core::{Message, Result, message, model::Language, wire::address};
use tooldesk_engine::Words;

use crate::{
    bridge::{Bridge, PageEvent},
    menu,
};

pub const WINDOW: &str = "main";

pub fn open_window(app: &AppHandle) -> tauri::Result<()> {
    let words = Words::of_user();
    menu::show(app, words)?;
    let desk = app.state::<Bridge>().desk().clone();
    WebviewWindowBuilder::new(app, WINDOW, WebviewUrl::default())
        .title("Tooldesk")
        .inner_size(1440.0, 900.0)
        .min_inner_size(960.0, 600.0)
        .prevent_overflow()
        // On Windows, F5 or Ctrl+R would reload the page, and lose the secrets that are typed and not saved.
        .browser_accelerator_keys(false)
        .initialization_script(format!("window.systemLanguage = '{}'", words.0.code()))
        .on_navigation(move |url| is_own_page_or_app_frame(url) || desk.app_may_frame(url.as_str()))
        .build()
        .map(drop)
}

/// WebKit asks about frames too, and an MCP App's frame is served from loopback.
fn is_own_page_or_app_frame(url: &Url) -> bool {
    let own = matches!(url.scheme(), "tauri" | "about") || url.host_str() == Some("tauri.localhost");
    own || url.host_str() == Some("127.0.0.1") || cfg!(debug_assertions) && url.host_str() == Some("localhost")
}

/// For what happens before there is a page to show it.
pub fn warn(app: &AppHandle, message: &Message) {
    app.dialog().message(Words::of_user().say(message)).title("Tooldesk").kind(MessageDialogKind::Warning).show(drop);
}

pub fn raise(app: &AppHandle) {
    let _ = app.get_webview_window(WINDOW).map(|window| window.unminimize().and_then(|()| window.set_focus()));
}

/// The way to quit that lets the page store its drafts and warn first. The window comes forward to show a warning.
pub fn close(app: &AppHandle) {
    raise(app);
    let _ = app.get_webview_window(WINDOW).map(|window| window.close());
}

/// Whether the page has been asked to close, and has not answered yet.
#[derive(Default)]
pub struct Closing(AtomicBool);

pub fn on_window_event(window: &Window, event: &WindowEvent) {
    let bridge = window.state::<Bridge>().inner().clone();
    match event {
        // The page stores its drafts and warns of queued deliveries. A second request closes whatever it does.
        WindowEvent::CloseRequested { api, .. } if !window.state::<Closing>().0.swap(true, Ordering::SeqCst) => {
            api.prevent_close();
            async_runtime::spawn_blocking(move || {
                bridge.send(PageEvent::Closing { pending: bridge.desk().pending_deliveries() });
            });
        }
        WindowEvent::DragDrop(DragDropEvent::Enter { paths, .. }) => {
            bridge.send(PageEvent::Dragging { over: !paths.is_empty() });
        }
        WindowEvent::DragDrop(DragDropEvent::Leave) => bridge.send(PageEvent::Dragging { over: false }),
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) if !paths.is_empty() => {
            bridge.send(PageEvent::Dragging { over: false });
            bridge.send(PageEvent::Dropped { paths: paths.clone() });
        }
        _ => {}
    }
}

#[tauri::command]
pub fn finish_closing(window: WebviewWindow, closing: State<Closing>, quit: bool) -> tauri::Result<()> {
    closing.0.store(quit, Ordering::SeqCst);
    if quit { window.close() } else { Ok(()) }
}

#[tauri::command]
pub async fn dress(window: WebviewWindow, language: Language, theme: Option<Theme>) -> tauri::Result<()> {
    window.set_theme(theme)?;
    menu::show(window.app_handle(), Words(language))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathKind {
    Open,
    Save,
    Folder,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FileChoice {
    title: Option<String>,
    name: Option<String>,
    filters: Vec<Filter>,
}

#[derive(Deserialize)]
struct Filter {
    name: String,
    extensions: Vec<String>,
}

#[tauri::command]
pub async fn pick_path(window: WebviewWindow, kind: PathKind, choice: FileChoice) -> Option<PathBuf> {
    let mut dialog = window.dialog().file().set_parent(&window);
    if let Some(title) = choice.title {
        dialog = dialog.set_title(title);
    }
    if let Some(name) = choice.name {
        dialog = dialog.set_file_name(name);
    }
    for Filter { name, extensions } in choice.filters {
        dialog = dialog.add_filter(name, &extensions.iter().map(String::as_str).collect::<Vec<_>>());
    }
    let picked = async_runtime::spawn_blocking(move || match kind {
        PathKind::Open => dialog.blocking_pick_file(),
        PathKind::Save => dialog.blocking_save_file(),
        PathKind::Folder => dialog.blocking_pick_folder(),
    });
    picked.await.ok()??.into_path().ok()
}

/// Tauri runs a command that is not async on the main thread, as GTK needs.
#[cfg(target_os = "linux")]
#[tauri::command]
pub fn copy_text(text: String) {
    gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).set_text(&text);
}

/// The page's own clipboard refuses a copy that waited for its text.
#[cfg(not(target_os = "linux"))]
#[tauri::command]
pub fn copy_text(text: String) -> Result<()> {
    arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.set_text(text))
        .map_err(|cause| message!("shell-copy-failed", cause = cause).into())
}

/// Only http and https: any other scheme could start a program.
#[tauri::command]
pub async fn open_url(url: String) -> Result<()> {
    tauri_plugin_opener::open_url(address::parse_url(&url)?, None::<&str>)
        .map_err(|cause| message!("shell-browser-failed", cause = cause).into())
}
