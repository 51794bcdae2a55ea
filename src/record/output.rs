//! The files that commands write. Each replaces only an earlier output of its own kind.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use flate2::{Crc, read::GzDecoder};
use serde_json::Value as Json;

use super::{Stored, Unreadable, write_bytes};
use crate::config::{
    Problem,
    disk::{Destination, Staged},
    fold,
};

/// What an output is, and so how an earlier one is known from a stranger's file.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A save or a replay, of this format or an older one.
    Stored {
        name: &'static str,
        format: u32,
    },
    Trace,
    Picture,
    /// Text that starts with `start`, and has `mark` soon after.
    Text {
        name: &'static str,
        start: &'static str,
        mark: &'static str,
    },
}

/// The PNG chunk that tells the game's pictures from anyone else's, less its length and checksum.
const PICTURE_MARK: &[u8] = b"tEXtSoftware\0Enfilade";

impl Kind {
    /// Bytes at the start of a file that are enough to tell its kind.
    const HEAD: u64 = 4096;

    pub fn stored<T: Stored>() -> Self {
        Self::Stored {
            name: T::KIND,
            format: T::FORMAT,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Stored { name, .. } | Self::Text { name, .. } => name,
            Self::Trace => "trace",
            Self::Picture => "screenshot",
        }
    }

    fn check(self, head: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(head);
        let is_own = match self {
            Self::Stored { name, format } => match stored_format(head, name) {
                Some(found) if found > format => {
                    let known = format;
                    return Err(io::Error::other(Unreadable::Newer { found, known }));
                }
                found => found.is_some(),
            },
            Self::Trace => {
                let line = text.lines().next().unwrap_or_default();
                let line: Json = serde_json::from_str(line).unwrap_or_default();
                line["tick"].is_u64() && line["event"].is_string()
            }
            Self::Picture => head
                .windows(PICTURE_MARK.len())
                .any(|bytes| bytes == PICTURE_MARK),
            Self::Text { start, mark, .. } => text.starts_with(start) && text.contains(mark),
        };
        // An empty file, such as `mktemp` makes, has nothing to lose.
        if is_own || head.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it is not an earlier {} from Enfilade, so it is kept: choose another name, or remove it",
            self.name()
        )))
    }
}

/// The format that the start of a packed file states, if it is of this kind.
fn stored_format(head: &[u8], kind: &str) -> Option<u32> {
    let mut start = Vec::new();
    // The head stops in mid-stream, which is an error that comes after the bytes that are wanted.
    _ = GzDecoder::new(head).take(64).read_to_end(&mut start);
    let start = String::from_utf8_lossy(&start);
    let rest = start.strip_prefix(&format!(r#"{{"enfilade":"{kind}","format":"#))?;
    rest.split(',').next()?.parse().ok()
}

/// Refuses outputs that would replace anything but their own kind, or each other, or that cannot
/// be written. A command calls it with all of its outputs before it starts work.
pub fn check(outputs: impl IntoIterator<Item = (PathBuf, Kind)>) -> Result<(), Problem> {
    let mut taken = BTreeMap::new();
    for (path, kind) in outputs {
        let refused = |error| Problem::unwritable(&path, error);
        let Destination::File(file) = Destination::of(&path).map_err(refused)? else {
            continue;
        };
        // Folded, because many file systems take two such spellings for one name.
        if let Some(other) = taken.insert(fold(&file.to_string_lossy()), kind) {
            let cause = format!(
                "it is named for both the {} and the {}",
                other.name(),
                kind.name()
            );
            return Err(Problem::unwritable(&path, cause));
        }
        check_file(&file, kind).map_err(refused)?;
    }
    Ok(())
}

fn check_file(path: &Path, kind: Kind) -> io::Result<()> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return try_writing(path),
        file => file?,
    };
    let mut head = Vec::new();
    (&file).take(Kind::HEAD).read_to_end(&mut head)?;
    kind.check(&head)?;
    if file.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    try_writing(path)
}

fn try_writing(path: &Path) -> io::Result<()> {
    Staged::new(path, &[]).map(drop)
}

/// Replaces several files, and none of them unless all could be written out.
pub fn write_all(files: impl IntoIterator<Item = (PathBuf, String)>) -> Result<(), Problem> {
    let mut staged = Vec::new();
    for (path, text) in files {
        let file = Staged::new(&path, text.as_bytes());
        staged.push((
            file.map_err(|error| Problem::unwritable(&path, error))?,
            path,
        ));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.commit()
            .map_err(|error| Problem::unwritable(&path, error))
    })
}

/// The file for one of `count` pictures. More than one make a clip, whose files are numbered.
pub fn picture_path(path: &Path, index: u32, count: u32) -> PathBuf {
    if count == 1 {
        path.to_owned()
    } else {
        path.with_extension(format!("{index:04}.png"))
    }
}

/// Writes a PNG file, with the mark by which a later picture may replace it.
pub fn write_picture(path: &Path, png: &[u8]) -> Result<(), Problem> {
    /// The signature and the header chunk, which must come first.
    const HEADER: usize = 33;
    const CHUNK_NAME: usize = 4;
    let (header, rest) = png.split_at(HEADER);
    let length = ((PICTURE_MARK.len() - CHUNK_NAME) as u32).to_be_bytes();
    let mut checksum = Crc::new();
    checksum.update(PICTURE_MARK);
    let checksum = checksum.sum().to_be_bytes();
    write_bytes(
        path,
        &[header, &length, PICTURE_MARK, &checksum, rest].concat(),
    )
}
