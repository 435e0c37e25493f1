//! The native menu. Apart from Quit and the system's own, each item names one of the page's commands.

use std::sync::Mutex;

use tauri::{
    AppHandle, Manager, Wry,
    menu::{HELP_SUBMENU_ID, Menu, MenuEvent, MenuItem, Submenu, SubmenuBuilder, WINDOW_SUBMENU_ID},
};
use tooldesk_core::{Message, message, model::Language};
use tooldesk_engine::Words;

use crate::{
    bridge::{Bridge, PageEvent},
    desktop,
};

const QUIT: &str = "quit";

/// A command's id, its label and its shortcut.
type Item = (&'static str, Message, Option<&'static str>);
type Builder<'app> = SubmenuBuilder<'app, Wry, AppHandle>;

pub fn show(app: &AppHandle, words: Words) -> tauri::Result<()> {
    static SHOWN: Mutex<Option<Language>> = Mutex::new(None);
    if SHOWN.lock().is_ok_and(|mut shown| shown.replace(words.0) == Some(words.0)) {
        return Ok(());
    }
    let titled = |title| SubmenuBuilder::new(app, words.say(&title));
    let filled = |menu, groups: &[&[Item]]| with_items(app, words, menu, groups)?.build();

    let settings = ("view-settings", message!("menu-settings"), Some("CmdOrCtrl+,"));
    let file: &[&[Item]] = &[
        &[
            ("new-tool", message!("menu-new-tool"), Some("CmdOrCtrl+N")),
            ("new-toolset", message!("menu-new-toolset"), Some("CmdOrCtrl+Shift+N")),
            ("open-file", message!("menu-open-file"), Some("CmdOrCtrl+Shift+O")),
            ("save", message!("menu-save"), Some("CmdOrCtrl+S")),
        ],
        &[("view-import", message!("menu-import"), None)],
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

    let go = filled(titled(message!("menu-go")), go)?;
    let help = filled(SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, words.say(&message!("menu-help"))), help)?;

    let menu = if cfg!(target_os = "macos") {
        let (application, file) =
            (application_menu(app, words, settings)?, filled(titled(message!("menu-file")), file)?);
        Menu::with_items(app, &[&application, &file, &edit_menu(app, words)?, &go, &window_menu(app, words)?, &help])
    } else {
        let quit = (QUIT, message!("menu-quit"), Some("CmdOrCtrl+Q"));
        let file = filled(titled(message!("menu-file")), &[file, &[&[settings], &[quit]]].concat())?;
        Menu::with_items(app, &[&file, &go, &help])
    };
    app.set_menu(menu?).map(drop)
}

/// macOS shows the first menu under the application's name, whatever its title.
fn application_menu(app: &AppHandle, words: Words, settings: Item) -> tauri::Result<Submenu<Wry>> {
    let menu = SubmenuBuilder::new(app, "Tooldesk").about_with_text(words.say(&message!("menu-about")), None);
    let menu = with_items(app, words, menu.separator(), &[&[settings]])?
        .separator()
        .services_with_text(words.say(&message!("menu-services")))
        .separator()
        .hide_with_text(words.say(&message!("menu-hide")))
        .hide_others_with_text(words.say(&message!("menu-hide-others")))
        .show_all_with_text(words.say(&message!("menu-show-all")))
        .separator();
    with_items(app, words, menu, &[&[(QUIT, message!("menu-quit-tooldesk"), Some("CmdOrCtrl+Q"))]])?.build()
}

/// On macOS the editing keys work only through a menu.
fn edit_menu(app: &AppHandle, words: Words) -> tauri::Result<Submenu<Wry>> {
    SubmenuBuilder::new(app, words.say(&message!("menu-edit")))
        .undo_with_text(words.say(&message!("menu-undo")))
        .redo_with_text(words.say(&message!("menu-redo")))
        .separator()
        .cut_with_text(words.say(&message!("menu-cut")))
        .copy_with_text(words.say(&message!("menu-copy")))
        .paste_with_text(words.say(&message!("menu-paste")))
        .select_all_with_text(words.say(&message!("menu-select-all")))
        .build()
}

/// By its id, macOS adds the list of windows and its own items for tiling.
fn window_menu(app: &AppHandle, words: Words) -> tauri::Result<Submenu<Wry>> {
    SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, words.say(&message!("menu-window")))
        .minimize_with_text(words.say(&message!("menu-minimize")))
        .maximize_with_text(words.say(&message!("menu-zoom")))
        .fullscreen_with_text(words.say(&message!("menu-full-screen")))
        .separator()
        .close_window_with_text(words.say(&message!("menu-close-window")))
        .build()
}

fn with_items<'app>(
    app: &AppHandle,
    words: Words,
    mut menu: Builder<'app>,
    groups: &[&[Item]],
) -> tauri::Result<Builder<'app>> {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            menu = menu.separator();
        }
        for (command, label, shortcut) in *group {
            menu = menu.item(&MenuItem::with_id(app, *command, words.say(label), true, *shortcut)?);
        }
    }
    Ok(menu)
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    if event.id == QUIT {
        desktop::close(app);
    } else {
        app.state::<Bridge>().send(PageEvent::Menu { command: event.id.0 });
    }
}
