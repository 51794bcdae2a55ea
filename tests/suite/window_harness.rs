//! The real game on an X server of its own, driven by real key presses and clicks and watched
//! through `ENFILADE_PROBE`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::math::{Mat4, Vec2, Vec3};
use serde_json::Value;
use tempfile::TempDir;

/// A wait gives up after this long. It is generous because it costs nothing when the test passes.
const PATIENCE: Duration = Duration::from_secs(180);

/// A software renderer uses every core, so two windows at once would only slow each other.
static ONE_WINDOW: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn signal(process: u32, name: &str) {
    let sent = Command::new("kill")
        .args([format!("-{name}"), process.to_string()])
        .status();
    assert!(sent.unwrap().success());
}

/// An X server, and a scratch folder that stands in for the player's data folder.
pub struct Desktop {
    server: Process,
    display: String,
    scratch: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        let turn = ONE_WINDOW.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("window tests need Xvfb, which scripts/test installs");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            server,
            display: format!(":{}", number.trim()),
            scratch: TempDir::new().unwrap(),
            _turn: turn,
        }
    }

    /// Ends the X server, as when the desktop crashes.
    pub fn crash(&self) {
        signal(self.server.0.id(), "TERM");
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// The game's command, set to use this display and this data folder.
    pub fn enfilade(&self) -> Command {
        self.enfilade_with_signals(&[])
    }

    /// The same, with options for `env` such as `--ignore-signal=HUP`.
    pub fn enfilade_with_signals(&self, options: &[&str]) -> Command {
        // Tests that run as a background job would pass on an ignored Ctrl-C, which a player's
        // terminal does not.
        let mut command = Command::new("env");
        command
            .arg("--default-signal=INT,HUP")
            .args(options)
            .arg(env!("CARGO_BIN_EXE_enfilade"));
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("ENFILADE_DATA", self.folder())
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Opens the game with these arguments and waits until it draws.
    pub fn open(&self, arguments: &[&str]) -> Game<'_> {
        let log = fs::File::create(self.folder().join("game.log")).unwrap();
        self.launch(self.enfilade().args(arguments).stderr(log))
    }

    /// Runs a command that opens the game, and waits until it draws.
    pub fn launch(&self, command: &mut Command) -> Game<'_> {
        let probe = self.folder().join("probe.json");
        _ = fs::remove_file(&probe);
        let process = command
            .env("ENFILADE_PROBE", probe)
            .spawn()
            .map(Process)
            .unwrap();
        let mut game = Game {
            desktop: self,
            process,
        };
        game.wait_for("the first frames", |state| state["ready"] == true);
        // With no window manager, nothing else gives the window the keyboard.
        game.window(&["windowfocus", "--sync"], &[]);
        game.wait_for("the keyboard's focus", |state| state["focused"] == true);
        game
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output();
        let output = output.expect("window tests need xdotool, which scripts/test installs");
        assert!(
            output.status.success(),
            "xdotool {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().into()
    }
}

pub struct Game<'a> {
    desktop: &'a Desktop,
    process: Process,
}

pub const LEFT: &str = "1";
pub const RIGHT: &str = "3";

impl Game<'_> {
    /// The process id.
    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// What the game has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.desktop.folder().join("game.log")).unwrap_or_default()
    }

    /// Sends a signal such as `TERM`.
    pub fn signal(&self, name: &str) {
        signal(self.id(), name);
    }

    /// The first state that satisfies `condition`. `src/game/harness/probe.rs` lists what a state
    /// holds.
    pub fn wait_for(&mut self, what: &str, condition: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let bytes = fs::read(self.desktop.folder().join("probe.json")).unwrap_or_default();
            let state: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            if !state.is_null() && condition(&state) {
                return state;
            }
            let exit = self.process.0.try_wait().unwrap();
            assert!(
                exit.is_none() && start.elapsed() < PATIENCE,
                "waiting for {what} (exit: {exit:?})\n{state}\n{}",
                self.log()
            );
            thread::sleep(Duration::from_millis(15));
        }
    }

    /// The state once the game has seen all input sent so far.
    pub fn settle(&mut self) -> Value {
        let frame = self.wait_for("any state", |_| true)["frame"]
            .as_u64()
            .unwrap();
        self.wait_for("three more frames", |state| {
            state["frame"].as_u64().unwrap() >= frame + 3
        })
    }

    /// Waits for the game to quit, and says whether it did so cleanly.
    pub fn exits(mut self) -> bool {
        let start = Instant::now();
        loop {
            if let Some(status) = self.process.0.try_wait().unwrap() {
                return status.success();
            }
            assert!(
                start.elapsed() < PATIENCE,
                "the game did not quit\n{}",
                self.log()
            );
            thread::sleep(Duration::from_millis(15));
        }
    }

    /// Runs an xdotool command such as `["keydown", "w"]`, and waits until the game has seen it.
    pub fn input(&mut self, arguments: &[&str]) -> Value {
        self.desktop.xdotool(arguments);
        self.settle()
    }

    /// Runs an xdotool command on the game's window, whose id goes between the two lists.
    pub fn window(&mut self, command: &[&str], arguments: &[&str]) {
        let id = self.desktop.xdotool(&["search", "--name", "^Enfilade$"]);
        self.desktop.xdotool(&[command, &[&id], arguments].concat());
    }

    pub fn press(&mut self, key: &str) -> Value {
        self.input(&["key", key])
    }

    pub fn point_at_pixel(&mut self, pixel: Vec2) -> Value {
        self.input(&[
            "mousemove",
            &pixel.x.round().to_string(),
            &pixel.y.round().to_string(),
        ])
    }

    /// Moves the mouse to where a point in the world is drawn, once the camera has come to rest.
    pub fn point_at(&mut self, point: Vec3) -> Value {
        let state = self.wait_for("the camera to rest", |state| {
            state["camera"]["resting"] == true
        });
        let clip_from_world: Mat4 =
            serde_json::from_value(state["camera"]["clip_from_world"].clone()).unwrap();
        let size: Vec2 = serde_json::from_value(state["size"].clone()).unwrap();
        let clip = clip_from_world.project_point3(point).truncate();
        assert!(clip.abs().max_element() < 1.0, "{point} is off screen");
        self.point_at_pixel((clip * Vec2::new(0.5, -0.5) + 0.5) * size)
    }

    pub fn click(&mut self, button: &str) -> Value {
        self.input(&["mousedown", button]);
        self.input(&["mouseup", button])
    }

    /// Clicks the middle of the interface node with this `Name`, once it shows.
    pub fn click_on(&mut self, name: &str) -> Value {
        let state = self.wait_for(name, |state| state["nodes"].get(name).is_some());
        self.point_at_pixel(serde_json::from_value(state["nodes"][name].clone()).unwrap());
        self.click(LEFT)
    }

    /// Waits until some text on screen contains `words`.
    pub fn wait_for_text(&mut self, words: &str) -> Value {
        self.wait_for(words, |state| {
            state["texts"]
                .as_array()
                .unwrap()
                .iter()
                .any(|text| text.as_str().unwrap().contains(words))
        })
    }
}
