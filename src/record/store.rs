//! The player's data folder, in which nothing is ever lost to a crash, a full disk or another
//! version.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use super::file::{self, Stored, Unreadable};
use crate::config::{
    Problem,
    disk::{self, Destination, Staged},
};

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// What reading gave. A file that is not there is neither a value nor a problem.
pub struct Opened<T> {
    /// From the file, or from the one before it if that cannot be read.
    pub value: Option<T>,
    /// To be shown to the player.
    pub problem: Option<Problem>,
}

impl Store {
    /// The folder that `ENFILADE_DATA` names, or else the platform's.
    pub fn open() -> Result<Self, Problem> {
        let platform = || {
            Some(
                directories::ProjectDirs::from("", "", "Enfilade")?
                    .data_dir()
                    .to_owned(),
            )
        };
        let folder = env::var_os("ENFILADE_DATA")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from)
            .or_else(platform);
        folder.map(Self::at).ok_or_else(|| {
            Problem::new("there is no home folder to save in: set ENFILADE_DATA to a folder")
        })
    }

    /// Clears away the temporary files that a killed game left in the folder and its subfolders.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        for entry in WalkDir::new(&folder).max_depth(1).into_iter().flatten() {
            disk::clear_leftovers(entry.path());
        }
        Self { folder }
    }

    /// Where the file that a write replaces is kept.
    pub fn previous(path: &Path) -> PathBuf {
        beside(path, "previous")
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }

    pub fn read<T: Stored>(&self, name: impl AsRef<Path>) -> Opened<T> {
        let path = self.path(name);
        match open(&path) {
            Ok(found) => Opened {
                value: found.map(|(value, _)| value),
                problem: None,
            },
            Err(cause) => {
                let value = open(&Self::previous(&path))
                    .ok()
                    .flatten()
                    .map(|(value, _)| value);
                let help = value.as_ref().map(|_| {
                    "it is kept, and the one before it was opened in its place".to_owned()
                });
                Opened {
                    value,
                    problem: Some(Problem {
                        help,
                        ..cause.at(&path)
                    }),
                }
            }
        }
    }

    /// Replaces a file in one step, and keeps the old one as `NAME.previous`. A damaged file is
    /// first moved to `NAME.damaged-N`; one from a newer version stays where that version will look
    /// for it, and the write is refused.
    pub fn write<T: Stored>(&self, name: impl AsRef<Path>, value: &T) -> Result<(), Problem> {
        let path = self.path(name);
        let failed = |error| Problem::unwritable(&path, error);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(failed)?;
        let staged = file::encode(value)
            .and_then(|bytes| Staged::new(&path, &bytes))
            .map_err(failed)?;
        if let Some(old) = make_room::<T>(&path)? {
            let previous = Self::previous(&path);
            make_room::<T>(&previous)?;
            file::write_bytes(&previous, &old)?;
        }
        staged.commit().map_err(failed)
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    path.with_added_extension(ending)
}

fn open<T: Stored>(path: &Path) -> Result<Option<(T, Vec<u8>)>, Unreadable> {
    match file::read_bytes::<T>(path) {
        Err(Unreadable::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.and_then(|bytes| Ok(Some((file::decode(&bytes)?, bytes)))),
    }
}

/// Makes sure that writing to `path` destroys nothing but a good file, and gives that file's bytes.
fn make_room<T: Stored>(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    let Ok(Destination::File(file)) = Destination::of(path) else {
        return Ok(None);
    };
    match open::<T>(path) {
        // An empty file, such as `mktemp` makes, has nothing to keep.
        Err(_)
            if file
                .metadata()
                .is_ok_and(|found| found.is_file() && found.len() == 0) =>
        {
            Ok(None)
        }
        Ok(found) => Ok(found.map(|(_, bytes)| bytes)),
        Err(Unreadable::Damaged { .. }) => {
            let mut names = (1..).map(|n: u64| beside(&file, &format!("damaged-{n}")));
            let aside = names
                .find(|name| !name.exists())
                .expect("a folder holds fewer files than there are numbers");
            fs::rename(&file, &aside)
                .map(|()| None)
                .map_err(|error| Problem::unwritable(&aside, error))
        }
        Err(cause) => Err(Problem::new(format!(
            "{} was not replaced: {cause}",
            path.display()
        ))),
    }
}
