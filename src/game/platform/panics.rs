//! Catching panics, for libraries that answer bad input or a missing device with one, and for
//! saving before a crash.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::shutdown;

/// Says, from its message, whether a panic is one that the caller will explain by itself.
type IsExpected = fn(&str) -> bool;

thread_local! {
    /// Set while this thread is inside [`catch`].
    static CATCHER: Cell<Option<IsExpected>> = const { Cell::new(None) };
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned
        .or(payload.downcast_ref::<&str>().copied())
        .unwrap_or_default()
}

/// Runs `work`, and returns the message of its panic, if any. The panic is printed unless it is
/// expected.
///
/// From the first call on, a panic that nothing catches, on any thread, runs the shutdown hook:
/// unwinding through a failed graphics driver may well abort.
pub fn catch<T>(is_expected: IsExpected, work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CATCHER.get() {
            Some(is_expected) if is_expected(message(panic.payload())) => {}
            Some(_) => print(panic),
            None => {
                print(panic);
                shutdown::run_hook();
            }
        }));
    });
    let outer = CATCHER.replace(Some(is_expected));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHER.set(outer);
    result.map_err(|payload| message(&*payload).to_owned())
}
