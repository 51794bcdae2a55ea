//! The folder of replays. A file's name holds all that the list shows, so listing opens none of
//! them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::config::Problem;
use crate::game::platform::files;
use crate::record::{self, Replay, Store};

const FOLDER: &str = "replays";

#[derive(Clone, Debug, PartialEq)]
pub struct ReplayFile {
    pub name: String,
    /// As it was when the folder was listed.
    pub age: Duration,
}

impl ReplayFile {
    /// The level and how the match ended, unless the file was named by hand.
    pub fn parts(&self) -> Option<(&str, &str)> {
        serial(&self.name)?;
        self.name.split_once('-')?.1.rsplit_once('-')
    }
}

fn serial(name: &str) -> Option<u32> {
    name.split_once('-')?.0.parse().ok()
}

pub(super) fn path(store: &Store, name: &str) -> PathBuf {
    store.path(Path::new(FOLDER).join(format!("{name}.replay")))
}

/// Newest first.
pub(super) fn list(store: &Store) -> Vec<ReplayFile> {
    let replays = files::list(&store.path(FOLDER))
        .into_iter()
        .filter_map(|file| {
            let name = file.name.strip_suffix(".replay")?.to_owned();
            Some(ReplayFile {
                name,
                age: file.age,
            })
        });
    let mut replays: Vec<_> = replays.collect();
    replays.sort_by(|a, b| a.age.cmp(&b.age).then(b.name.cmp(&a.name)));
    replays
}

/// Adds a replay under a name that no other has, and says where.
pub(super) fn add(store: &Store, replay: &Replay, ending: &str) -> Result<PathBuf, Problem> {
    let next = list(store)
        .iter()
        .filter_map(|listed| serial(&listed.name))
        .max()
        .map_or(1, |last| u64::from(last) + 1);
    // A save from a stranger names the level, and must not choose where this goes.
    let level: String = replay
        .level
        .chars()
        .take(40)
        .map(|letter| {
            if letter.is_alphanumeric() || letter == '-' {
                letter
            } else {
                '_'
            }
        })
        .collect();
    let file = path(store, &format!("{next:04}-{level}-{ending}"));
    files::create_folder(&store.path(FOLDER)).map_err(|error| Problem::unwritable(&file, error))?;
    record::write(&file, replay).map(|()| file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;
    use crate::record::Run;

    #[test]
    fn each_replay_gets_its_own_file_inside_the_folder_whatever_its_level_is_called() {
        let folder = tempfile::tempdir().unwrap();
        let config = Sources::built_in().load().unwrap();
        let store = Store::at(folder.path());
        let level = config.levels_in_order()[0].clone();
        let replay = Replay {
            level: "../../две-реки".into(),
            ..Run::new(config.into(), &level, 1).replay()
        };
        let files = [(); 2].map(|()| add(&store, &replay, "victory").unwrap());
        assert_eq!(
            files,
            ["0001", "0002"].map(|serial| folder
                .path()
                .join(format!("replays/{serial}-______две-реки-victory.replay")))
        );
        assert_eq!(list(&store)[0].parts(), Some(("______две-реки", "victory")));
    }
}
