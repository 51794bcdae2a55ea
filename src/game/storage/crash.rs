//! The last thing that the window does. A quit saves the match; a crash leaves the last autosave
//! alone, since the match may be broken, and adds a replay that ends in the tick that crashed.

use std::panic::{self, AssertUnwindSafe};

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::RenderExtractApp;

use super::{Slot, Storage, replays};
use crate::game::session::Session;

/// Rust's own status after a panic.
const CRASHED: u8 = 101;

/// Runs in place of `Main`, and runs `Main`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Guarded;

pub(super) fn plugin(app: &mut App) {
    let mut schedule = Schedule::new(Guarded);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .add_systems(frame);
    app.add_schedule(schedule).main_mut().update_schedule = Some(Guarded.intern());

    // When the renderer fails, it asks to exit between two frames, and no other frame comes.
    if let Some(renderer) = app.get_sub_app_mut(RenderExtractApp)
        && let Some(mut extract) = renderer.take_extract()
    {
        renderer.set_extract(move |world, own| {
            let was_leaving = is_leaving(world);
            extract(world, own);
            if is_leaving(world) && !was_leaving {
                eprintln!("{}", last_words(world));
            }
        });
    }
}

fn is_leaving(world: &World) -> bool {
    !world.resource::<Messages<AppExit>>().is_empty()
}

fn frame(world: &mut World) {
    if panic::catch_unwind(AssertUnwindSafe(|| world.run_schedule(Main))).is_err() {
        eprintln!("{}", last_words(world));
        // Nothing that the panic passed through is fit to run again, the renderer's extraction
        // included.
        std::process::exit(CRASHED.into());
    }
    if is_leaving(world) {
        world.resource_scope(|world, mut storage: Mut<Storage>| {
            storage.finish_match(&mut world.resource_mut::<Session>());
            storage.writer.iter().for_each(|writer| _ = writer.flush());
            for problem in storage.take_reports().into_iter().filter_map(Result::err) {
                warn!("{problem}");
            }
        });
    }
}

/// Stores the replay, and says what is where.
fn last_words(world: &mut World) -> String {
    let store = world
        .get_resource::<Storage>()
        .and_then(|storage| Some(storage.writer.as_ref()?.flush().clone()));
    let mut words = "Enfilade has crashed.".to_owned();
    let (Some(store), Some(mut session)) = (store, world.get_resource_mut::<Session>()) else {
        return words;
    };
    let autosave = store.path(Slot::Auto.file());
    if autosave.exists() {
        words += &format!(
            "\nThe last autosave is safe, and Continue opens it: {}",
            autosave.display()
        );
    }
    match session
        .run_mut()
        .map(|run| replays::add(&store, &run.replay(), "crash"))
    {
        Some(Ok(file)) => format!(
            "{words}\nThis replay ends in the crash; please attach it to a report: {}",
            file.display()
        ),
        Some(Err(problem)) => format!("{words}\n{problem}"),
        None => format!("{words}\nPlease attach the replay that was playing to a report."),
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command as Process;
    use std::{env, fs};

    use super::*;
    use crate::config::Sources;
    use crate::record::{self, Playback, Replay, Run, Store};
    use crate::sim::Command;

    const FOLDER: &str = "ENFILADE_CRASH_TEST";

    /// The test runs itself again in a process that it can afford to lose.
    #[test]
    fn a_crash_keeps_the_autosave_and_leaves_a_replay_that_reaches_it() {
        if let Some(folder) = env::var_os(FOLDER) {
            return crash_on_tick_90(Store::at(folder));
        }
        let folder = tempfile::tempdir().unwrap();
        let this_test = std::thread::current().name().unwrap().to_owned();
        let mut again = Process::new(env::current_exe().unwrap());
        let output = again
            .args([&this_test, "--exact", "--nocapture"])
            .env(FOLDER, folder.path())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(101), "{said}");

        let autosave = folder.path().join(Slot::Auto.file());
        let replay = fs::read_dir(folder.path().join("replays"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        assert!(
            [&autosave, &replay]
                .iter()
                .all(|file| said.contains(file.to_str().unwrap())),
            "{said}"
        );
        assert_eq!(
            Run::resume(record::read(&autosave).unwrap())
                .unwrap()
                .game()
                .tick(),
            0
        );
        let mut playback = Playback::new(record::read::<Replay>(&replay).unwrap()).unwrap();
        while !playback.is_finished() {
            playback.step();
        }
        assert_eq!(
            (playback.run().game().tick(), playback.departure()),
            (90, None)
        );
    }

    fn crash_on_tick_90(store: Store) {
        let config = std::sync::Arc::new(Sources::built_in().load().unwrap());
        let mut run = Run::new(config.clone(), config.levels_in_order()[0], 1);
        run.apply(Command::NextWave).unwrap();
        let mut storage = Storage::open(store);
        let mut session = Session::new(config, Some(run.into()));
        storage.save(Slot::Auto, &mut session);
        let mut app = App::new();
        app.insert_resource(storage)
            .insert_resource(session)
            .add_plugins(plugin);
        app.add_systems(Update, |mut session: ResMut<Session>| {
            session.run_mut().unwrap().step();
            assert!(session.game().tick() < 90, "the crash");
        });
        (0..90).for_each(|_| app.update());
    }
}
