//! The file system, for what [`crate::record::Store`] does not cover.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

pub struct FileInfo {
    pub name: String,
    /// Since it was last written.
    pub age: Duration,
}

/// A folder that cannot be read is taken to be empty.
pub fn list(folder: &Path) -> Vec<FileInfo> {
    let now = SystemTime::now();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter_map(|entry| {
        let written = entry.metadata().ok()?.modified().ok()?;
        Some(FileInfo {
            name: entry.file_name().into_string().ok()?,
            age: now.duration_since(written).unwrap_or_default(),
        })
    });
    files.collect()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}
