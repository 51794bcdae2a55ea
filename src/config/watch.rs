//! Noticing that a config folder has changed.

use std::path::PathBuf;

use super::{Problems, Sources};

/// The files of one folder alone, or why they cannot be read.
pub type Listing = Result<Sources, Problems>;

/// It reads the folder as a load does, so it passes over the same backups and locks, and works
/// however an editor saves and on any file system.
pub struct Watch {
    folder: PathBuf,
    last: Option<Listing>,
    is_reported: bool,
}

impl Watch {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            last: None,
            is_reported: false,
        }
    }

    /// The folder as it is, once for each change. A change counts when two looks in a row agree, so
    /// that a file that an editor has moved away or half written is not taken for the real thing.
    pub fn look(&mut self) -> Option<Listing> {
        let mut files = Sources::default();
        let listing = files.add_folder(&self.folder).map(|()| files);
        if self.last.as_ref() != Some(&listing) {
            self.last = Some(listing);
            self.is_reported = false;
            return None;
        }
        (!std::mem::replace(&mut self.is_reported, true)).then_some(listing)
    }
}
