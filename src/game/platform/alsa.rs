//! With no sound card, ALSA prints a page of errors by itself. That is no fault here, and Bevy has
//! no switch for it.

use std::ffi::{c_char, c_int, c_void};

/// File, line, function, error number, format and arguments.
type Handler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

// SAFETY: this is the declaration in ALSA's `error.h`, and the function only stores the handler.
unsafe extern "C" {
    safe fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
}

/// Call it on the thread that will open the device.
pub fn silence_errors() {
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut c_void,
    ) {
    }
    snd_lib_error_set_local(ignore);
}
