//! The native menu. Apart from Quit, each item names one of the page's commands.

use std::sync::Mutex;

use tauri::{
    AppHandle, Manager,
    menu::{Menu, MenuEvent, MenuItem, Submenu, SubmenuBuilder},
};
use tooldesk_core::{Message, message, model::Language};
use tooldesk_engine::Words;

use crate::{
    bridge::{Bridge, PageEvent},
    desktop::WINDOW,
};

const QUIT: &str = "quit";

/// A command's id, its label and its shortcut.
type Item = (&'static str, Message, Option<&'static str>);

pub fn show(app: &AppHandle, words: Words) -> tauri::Result<()> {
    static SHOWN: Mutex<Option<Language>> = Mutex::new(None);
    if SHOWN.lock().is_ok_and(|mut shown| shown.replace(words.0) == Some(words.0)) {
        return Ok(());
    }
    let file: &[&[Item]] = &[
        &[
            ("new-tool", message!("menu-new-tool"), Some("CmdOrCtrl+N")),
            ("new-toolset", message!("menu-new-toolset"), Some("CmdOrCtrl+Shift+N")),
            ("open-file", message!("menu-open-file"), Some("CmdOrCtrl+Shift+O")),
            ("save", message!("menu-save"), Some("CmdOrCtrl+S")),
        ],
        &[("view-import", message!("menu-import"), None)],
        &[("view-settings", message!("menu-settings"), Some("CmdOrCtrl+,"))],
        &[(QUIT, message!("menu-quit"), Some("CmdOrCtrl+Q"))],
    ];
    let go: &[&[Item]] = &[
        &[
            ("palette", message!("menu-palette"), Some("CmdOrCtrl+K")),
            ("search", message!("menu-search"), Some("CmdOrCtrl+P")),
        ],
        &[
            ("view-history", message!("menu-history"), None),
            ("view-queue", message!("menu-queue"), None),
            ("view-toolset", message!("menu-toolset"), None),
        ],
    ];
    let help: &[&[Item]] = &[&[("demo", message!("menu-demo"), None), ("shortcuts", message!("menu-shortcuts"), None)]];

    let menu = Menu::new(app)?;
    menu.append(&submenu(app, words, message!("menu-file"), file)?)?;
    // On macOS the editing keys work only through a menu.
    if cfg!(target_os = "macos") {
        let edit = SubmenuBuilder::new(app, words.say(&message!("menu-edit")));
        menu.append(&edit.undo().redo().separator().cut().copy().paste().select_all().build()?)?;
    }
    menu.append(&submenu(app, words, message!("menu-go"), go)?)?;
    menu.append(&submenu(app, words, message!("menu-help"), help)?)?;
    app.set_menu(menu).map(drop)
}

fn submenu(app: &AppHandle, words: Words, title: Message, groups: &[&[Item]]) -> tauri::Result<Submenu<tauri::Wry>> {
    let mut menu = SubmenuBuilder::new(app, words.say(&title));
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            menu = menu.separator();
        }
        for (command, label, shortcut) in *group {
            menu = menu.item(&MenuItem::with_id(app, *command, words.say(label), true, *shortcut)?);
        }
    }
    menu.build()
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    if event.id == QUIT {
        let _ = app.get_webview_window(WINDOW).map(|window| window.close());
    } else {
        app.state::<Bridge>().send(PageEvent::Menu { command: event.id.0 });
    }
}
