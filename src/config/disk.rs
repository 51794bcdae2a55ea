//! Writing files so that a failure or a kill leaves the old contents or the new, and never half.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Ends the name of every temporary file, so that one is never mistaken for a user's.
const TEMPORARY: &str = ".enfilade-tmp";

/// Where the bytes that are written to a path end up.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// A plain file or a folder, which need not exist yet, with every link to it followed.
    File(PathBuf),
    /// A pipe, a device or an open descriptor, which is written to and never replaced.
    Stream(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        const MOST_LINKS: usize = 40;
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder, not a file"));
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let real_folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            if let Some((folder, name)) = real_folder.zip(path.file_name()) {
                path = folder.join(name);
            }
            // `/dev/stdout` leads here, and on to whatever file the shell has opened.
            let is_descriptor = path.starts_with("/proc") || path.starts_with("/dev/fd");
            let kind = path.symlink_metadata().map(|found| found.file_type());
            match kind {
                _ if is_descriptor => return Ok(Self::Stream(path)),
                Ok(kind) if kind.is_symlink() => path = path.with_file_name(path.read_link()?),
                Ok(kind) if !kind.is_file() && !kind.is_dir() => return Ok(Self::Stream(path)),
                _ => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links lead round in a circle"))
    }
}

/// Opens a path for output that is written as it comes.
pub fn create(path: &Path) -> io::Result<File> {
    match Destination::of(path)? {
        Destination::File(path) => File::create(path),
        // Opened afresh, a redirected standard output would be overwritten by what is printed next.
        #[cfg(unix)]
        Destination::Stream(path) if path.ends_with("fd/1") => {
            use std::os::fd::AsFd;
            Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
        }
        Destination::Stream(path) => File::options().append(true).open(path),
    }
}

/// Replaces a file in one step, through any links. A stream is written to.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::new(path, bytes)?.commit()
}

/// New contents that are ready to replace a file. Dropping it leaves the file as it was.
pub enum Staged {
    File(NamedTempFile, PathBuf),
    Stream(PathBuf, Vec<u8>),
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = match Destination::of(path)? {
            Destination::File(path) => path,
            Destination::Stream(path) => return Ok(Self::Stream(path, bytes.to_vec())),
        };
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        clear_leftovers(folder);
        let temporary = locked_file_in(folder)?;
        let mut file = temporary.as_file();
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(Self::File(temporary, path))
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::File(temporary, path) => {
                temporary.persist(&path)?;
                // This makes the new name outlast a power cut, on systems that can open a folder.
                _ = File::open(path.with_file_name("")).and_then(|folder| folder.sync_all());
                Ok(())
            }
            // As on standard output, a reader that has gone is no error.
            Self::Stream(path, bytes) => match create(&path)?.write_all(&bytes) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            },
        }
    }
}

/// A temporary file that is locked for as long as this process holds it.
fn locked_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let mut builder = tempfile::Builder::new();
        let temporary = builder
            .prefix(".")
            .suffix(TEMPORARY)
            .make_in(folder, |path| File::create_new(path))?;
        // Where files cannot be locked, `clear_leftovers` cannot lock one either, and leaves it.
        _ = temporary.as_file().lock();
        // Another process may have cleared it away in the moment before it was locked.
        if temporary.path().exists() {
            return Ok(temporary);
        }
    }
}

/// Removes the temporary files that killed processes left in a folder. One that is still being
/// written is locked, and stays.
pub fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().ends_with(TEMPORARY)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Files that are made all together or not at all: dropping this removes them and their folders.
#[derive(Default)]
pub struct NewFiles {
    /// Each folder before what is in it.
    made: Vec<PathBuf>,
}

impl NewFiles {
    /// Makes a file and its folders, and fails if the file exists.
    pub fn create(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.made.push(folder.to_owned());
        }
        let Staged::File(temporary, path) = Staged::new(path, text.as_bytes())? else {
            return Err(io::ErrorKind::AlreadyExists.into());
        };
        temporary.persist_noclobber(&path)?;
        self.made.push(path);
        Ok(())
    }

    pub fn keep(mut self) {
        self.made.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
