//! Quit in the macOS Dock. It ends the process without asking its windows, and Tauri has no event for it.

#![expect(unsafe_code, reason = "only a method of the application's delegate can hold a quit back")]

use std::{mem, sync::OnceLock};

use objc2::{
    class, ffi, msg_send,
    runtime::{AnyObject, Imp, Sel},
    sel,
};
use tauri::AppHandle;

use crate::desktop;

const TERMINATE_CANCEL: usize = 0;
const TERMINATE_NOW: usize = 1;
/// `kAEQuitReason`, which a quit has only at logout, restart or shutdown.
const QUIT_REASON: u32 = u32::from_be_bytes(*b"why?");

static APP: OnceLock<AppHandle> = OnceLock::new();

type ShouldTerminate = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> usize;

/// Call it on the main thread, once the application has started.
pub fn quit_by_closing(app: &AppHandle) {
    APP.get_or_init(|| app.clone());
    // SAFETY: a started application has tao's delegate, and the type string describes `ShouldTerminate`.
    unsafe {
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        let delegate: *mut AnyObject = msg_send![application, delegate];
        ffi::class_addMethod(
            ffi::object_getClass(delegate).cast_mut(),
            sel!(applicationShouldTerminate:),
            mem::transmute::<ShouldTerminate, Imp>(should_terminate),
            c"Q@:@".as_ptr(),
        );
    }
}

extern "C-unwind" fn should_terminate(_: *mut AnyObject, _: Sel, _: *mut AnyObject) -> usize {
    match APP.get() {
        // Cancelling would stop the whole logout.
        Some(app) if !is_logging_out() => {
            desktop::close(app);
            TERMINATE_CANCEL
        }
        _ => TERMINATE_NOW,
    }
}

fn is_logging_out() -> bool {
    // SAFETY: each method returns an object or nil, and nil gets no message.
    unsafe {
        let manager: *mut AnyObject = msg_send![class!(NSAppleEventManager), sharedAppleEventManager];
        let event: *mut AnyObject = msg_send![manager, currentAppleEvent];
        if event.is_null() {
            return false;
        }
        // Apple's header calls it a parameter, and its guide an attribute.
        let attribute: *mut AnyObject = msg_send![event, attributeDescriptorForKeyword: QUIT_REASON];
        let parameter: *mut AnyObject = msg_send![event, paramDescriptorForKeyword: QUIT_REASON];
        !attribute.is_null() || !parameter.is_null()
    }
}
