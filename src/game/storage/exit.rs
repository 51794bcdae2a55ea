//! Saves the match on every way out.
//!
//! Most ways out give the game no further frame, and some come on another thread or after Bevy has
//! emptied its world. So between frames the session and the storage are parked outside the world,
//! where the shutdown hook can reach them.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::files::{Slot, Storage};
use super::replays;
use crate::game::platform::{files, panics, shutdown};
use crate::game::session::Session;

/// Rust's own status after a panic.
const CRASHED: i32 = 101;

/// Runs in place of `Main`, and runs `Main`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Guarded;

struct Parked {
    session: Session,
    storage: Storage,
}

#[derive(Default)]
struct State {
    is_in_frame: bool,
    parked: Option<Parked>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    frame_ended: Condvar,
}

pub(super) fn plugin(app: &mut App) {
    let shared = Arc::new(Shared::default());
    let for_hook = shared.clone();
    shutdown::set_hook(move || for_hook.save());
    let mut schedule = Schedule::new(Guarded);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(move |world: &mut World| shared.run_frame(world));
    app.add_schedule(schedule).main_mut().update_schedule = Some(Guarded.intern());
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_frame(&self, world: &mut World) {
        let mut state = self.lock();
        if shutdown::is_requested() {
            drop(state);
            self.save();
            world.write_message(AppExit::from_code(shutdown::INTERRUPTED));
            return;
        }
        state.is_in_frame = true;
        if let Some(Parked { session, storage }) = state.parked.take() {
            world.insert_resource(session);
            world.insert_resource(storage);
        }
        drop(state);

        let outcome = panics::catch(|_| false, || world.run_schedule(Main));
        let mut parked = Parked::take_from(world);
        if outcome.is_err() {
            let report = parked.take().map(Parked::save_after_crash);
            say(&format!(
                "Enfilade has crashed.{}",
                report.unwrap_or_default()
            ));
        }
        *self.lock() = State {
            is_in_frame: false,
            parked,
        };
        self.frame_ended.notify_all();

        if outcome.is_err() {
            // Nothing that the panic passed through is fit to run again.
            std::process::exit(CRASHED);
        }
        if !world.resource::<Messages<AppExit>>().is_empty() {
            self.save();
        }
    }

    /// Waits for the frame to end, and returns when the files are written.
    fn save(&self) {
        let state = self
            .frame_ended
            .wait_while(self.lock(), |state| state.is_in_frame);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let Some(Parked { session, storage }) = &mut state.parked else {
            return;
        };
        storage.finish_match(session);
        storage.flush();
        say_problems(storage);
    }
}

impl Parked {
    fn take_from(world: &mut World) -> Option<Self> {
        Some(Self {
            session: world.remove_resource()?,
            storage: world.remove_resource()?,
        })
    }

    /// Stores what is safe to store, and says where it is.
    fn save_after_crash(mut self) -> String {
        // A match that broke in mid-tick would replace a good autosave with a bad one.
        if self.session.is_intact() {
            self.storage.autosave(&mut self.session);
        }
        let Some(store) = self.storage.flush().cloned() else {
            return String::new();
        };
        say_problems(&mut self.storage);
        let mut report = String::new();
        let autosave = store.path(Slot::Auto.file());
        if files::exists(&autosave) {
            report += &format!(
                "\nThe last autosave is safe, and Continue opens it: {}",
                autosave.display()
            );
        }
        let replay = self
            .session
            .recording()
            .map(|replay| replays::add(&store, &replay, "crash"));
        report
            + &match replay {
                Some(Ok(file)) => format!(
                    "\nThis replay ends in the crash; please attach it to a report: {}",
                    file.display()
                ),
                Some(Err(problem)) => format!("\n{problem}"),
                None => "\nPlease attach the replay that was playing to a report.".into(),
            }
    }
}

fn say_problems(storage: &mut Storage) {
    for problem in storage.take_reports().into_iter().filter_map(Result::err) {
        say(&problem.to_string());
    }
}

/// Unlike `eprintln!`, it does not panic when the terminal has gone.
fn say(words: &str) {
    _ = writeln!(io::stderr(), "{words}");
}

#[cfg(test)]
mod tests {
    use std::process::{Command as Process, Output};
    use std::{env, fs, thread};

    use bevy::render::renderer::RenderDevice;

    use super::*;
    use crate::config::Sources;
    use crate::game::platform::assets::AssetFiles;
    use crate::game::platform::engine::{self, Purpose, Surface};
    use crate::game::session::Play;
    use crate::record::{self, Playback, Replay, Run, Store};
    use crate::sim::Command;

    const FOLDER: &str = "ENFILADE_EXIT_TEST";

    struct Kept {
        output: Output,
        /// The ticks that the autosave and the one replay have reached.
        autosave: u32,
        replay: u32,
    }

    /// Runs the calling test again in a process that it can afford to lose. There, a match is
    /// autosaved at tick 0 and played for 90 ticks, and then `end` is called.
    fn kept_after(end: impl FnOnce(App)) -> Kept {
        kept_in(App::new, end)
    }

    fn kept_in(new_app: fn() -> App, end: impl FnOnce(App)) -> Kept {
        if let Some(folder) = env::var_os(FOLDER) {
            end(played(new_app(), Store::at(folder)));
            std::process::abort();
        }
        let folder = tempfile::tempdir().unwrap();
        let this_test = thread::current().name().unwrap().to_owned();
        let mut again = Process::new(env::current_exe().unwrap());
        again
            .args([&this_test, "--exact", "--nocapture"])
            .env(FOLDER, folder.path());
        let output = again.current_dir(folder.path()).output().unwrap();

        let save = record::read(&folder.path().join(Slot::Auto.file())).unwrap();
        let replays: Vec<_> = fs::read_dir(folder.path().join("replays"))
            .unwrap()
            .collect();
        let [Ok(replay)] = &replays[..] else {
            panic!("{replays:?}")
        };
        let mut playback = Playback::new(record::read::<Replay>(&replay.path()).unwrap()).unwrap();
        while !playback.is_finished() {
            playback.step();
        }
        assert_eq!(playback.departure(), None);
        Kept {
            output,
            autosave: Run::resume(save).unwrap().game().tick(),
            replay: playback.run().game().tick(),
        }
    }

    fn played(mut app: App, store: Store) -> App {
        let config = Arc::new(Sources::built_in().load().unwrap());
        let mut run = Run::new(config.clone(), config.levels_in_order()[0], 1);
        run.apply(Command::NextWave).unwrap();
        let mut storage = Storage::open(store);
        let mut session = Session::new(config, Some(run.into()));
        storage.autosave(&mut session);
        session.skip(90);

        app.insert_resource(storage)
            .insert_resource(session)
            .add_plugins(plugin);
        app.finish();
        app.cleanup();
        app.update();
        app
    }

    #[test]
    fn a_crash_in_a_tick_leaves_the_autosave_alone_and_a_replay_that_reaches_the_crash() {
        let kept = kept_after(|mut app| {
            app.add_systems(Update, |mut session: ResMut<Session>| {
                session.change::<()>(|_: &mut Play| panic!("the crash"))
            });
            app.update();
        });
        assert_eq!((kept.autosave, kept.replay), (0, 90));
        assert_eq!(kept.output.status.code(), Some(CRASHED));
        let said = String::from_utf8_lossy(&kept.output.stderr);
        assert!(
            said.contains("autosave.save") && said.contains("-crash.replay"),
            "{said}"
        );
    }

    #[test]
    fn a_crash_elsewhere_in_a_frame_keeps_the_match() {
        let kept = kept_after(|mut app| {
            app.add_systems(Update, || -> () { panic!("the crash") });
            app.update();
        });
        assert_eq!((kept.autosave, kept.replay), (90, 90));
    }

    #[test]
    fn a_panic_on_another_thread_keeps_the_match_though_the_process_then_aborts() {
        let kept = kept_after(|_app| _ = thread::spawn(|| panic!("the renderer")).join());
        assert_eq!((kept.autosave, kept.replay), (90, 90));
    }

    #[test]
    fn losing_the_gpu_device_keeps_the_match() {
        let with_renderer = || {
            let surface = Surface {
                offscreen: true,
                ..default()
            };
            engine::app(surface, Purpose::Play, AssetFiles::new(None)).unwrap()
        };
        let kept = kept_in(with_renderer, |mut app| {
            let device = app.world().resource::<RenderDevice>();
            device.wgpu_device().destroy();
            _ = device.poll(wgpu::PollType::wait_indefinitely());
            while app.should_exit().is_none() {
                app.update();
            }
        });
        assert_eq!((kept.autosave, kept.replay), (90, 90));
        assert!(String::from_utf8_lossy(&kept.output.stderr).contains("DeviceLost"));
    }

    /// This is what Bevy and AppKit do on Cmd+Q.
    #[cfg(unix)]
    #[test]
    fn emptying_the_world_and_calling_exit_keeps_the_match() {
        let kept = kept_after(|mut app| {
            app.world_mut().clear_all();
            std::process::exit(0);
        });
        assert_eq!((kept.autosave, kept.replay), (90, 90));
        assert!(kept.output.status.success());
    }
}
