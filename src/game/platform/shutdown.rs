//! Runs one hook however the process ends, short of being killed.
//!
//! | way out | caught by |
//! | --- | --- |
//! | Ctrl-C, SIGTERM, SIGHUP | the signal handler |
//! | Cmd+Q on macOS, a dropped X connection | `atexit`: AppKit and Xlib call `exit` between frames
//! | | closing a Windows console | the console handler: the process ends when that returns | | a
//! lost GPU device | the render error handler, in `engine` | | a panic | the panic hook, in
//! `panics` |

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

/// The status after a signal, as a shell gives for Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// The hook may be waiting for the very thread that calls it, so the caller waits no longer than
/// this.
const PATIENCE: Duration = Duration::from_secs(20);

static HOOK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// The hook may run on any thread, and more than once.
pub fn set_hook(hook: impl Fn() + Send + Sync + 'static) {
    if HOOK.set(Box::new(hook)).is_ok() {
        system::install();
    }
}

/// Whether the process has been told to end. No more of the match may be played once it has.
pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::SeqCst)
}

pub fn run_hook() {
    let Some(hook) = HOOK.get() else { return };
    // The calling thread may be panicking, or have had its thread-locals destroyed by `exit`.
    let (done, waiting) = channel();
    _ = thread::Builder::new().spawn(move || {
        hook();
        _ = done.send(());
    });
    _ = waiting.recv_timeout(PATIENCE);
}

fn request() {
    IS_REQUESTED.store(true, Ordering::SeqCst);
    run_hook();
}

/// Signals are handled one at a time, so a second one, which ends even a stuck game, cannot cut the
/// first one's save short.
fn handle_signals() {
    let installed = ctrlc::set_handler(|| {
        if is_requested() {
            std::process::exit(INTERRUPTED.into());
        }
        request();
    });
    if let Err(error) = installed {
        bevy::log::warn!("Ctrl-C will not save the match: {error}");
    }
}

#[cfg(unix)]
mod system {
    use libc::{SIG_IGN, SIGHUP, SIGINT};

    extern "C" fn at_exit() {
        super::request();
    }

    pub fn install() {
        // SAFETY: ignoring a signal runs no code.
        let ignore = |signal| unsafe { libc::signal(signal, SIG_IGN) };
        // `nohup` and background jobs start with these ignored, and they stay so.
        let mut ignored = vec![SIGHUP, SIGINT];
        ignored.retain(|&signal| ignore(signal) == SIG_IGN);
        super::handle_signals();
        for signal in ignored {
            ignore(signal);
        }
        // SAFETY: `at_exit` takes no arguments and does not unwind.
        unsafe { libc::atexit(at_exit) };
    }
}

#[cfg(windows)]
mod system {
    /// This event and those after it (logging off, shutting down) end the process.
    const CTRL_CLOSE_EVENT: u32 = 2;

    // SAFETY: this is the declaration in `consoleapi.h`, and the function only stores the handler.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    extern "system" fn on_console_event(event: u32) -> i32 {
        let is_closing = event >= CTRL_CLOSE_EVENT;
        if is_closing {
            super::request();
        }
        is_closing.into()
    }

    /// The handler added last is asked first. That of `ctrlc` would return before the save is made.
    pub fn install() {
        super::handle_signals();
        SetConsoleCtrlHandler(on_console_event, 1);
    }
}
