//! The envelope round everything stored: JSON that names its kind and format, gzipped where it is
//! large.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

use crate::config::{Problem, Problems, disk, limits};

/// Something that users keep in a file, which every later release must open.
pub trait Stored: Serialize + DeserializeOwned {
    /// What the file says it is, such as `save`.
    const KIND: &'static str;
    /// Goes up when an older release could not open the file whole.
    const FORMAT: u32;
    /// Whether it is gzipped.
    const PACKED: bool = false;

    /// Changes the content of a file of an older format into that of the next, or says how it is
    /// damaged.
    fn migrate(_content: &mut Json, format: u32) -> Result<(), String> {
        Err(format!("there has never been a format {format}"))
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    enfilade: String,
    format: u32,
    content: T,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is damaged, or is not an Enfilade {kind}: {cause}")]
    Damaged { kind: &'static str, cause: String },
    #[error(
        "it is from a newer version of Enfilade: its format is {found}, and this version reads up to {known}"
    )]
    Newer { found: u32, known: u32 },
}

impl Unreadable {
    pub fn at(&self, path: &Path) -> Problem {
        Problem::new(format!("cannot open {}: {self}", path.display()))
    }
}

/// The value in a file.
pub fn read<T: Stored>(path: &Path) -> Result<T, Problems> {
    Ok(read_bytes::<T>(path)
        .and_then(|bytes| decode(&bytes))
        .map_err(|cause| cause.at(path))?)
}

/// Replaces a file in one step.
pub fn write<T: Stored>(path: &Path, value: &T) -> Result<(), Problem> {
    write_bytes(
        path,
        &encode(value).map_err(|error| Problem::unwritable(path, error))?,
    )
}

/// Replaces a file in one step: if this fails or is killed, the old file stands.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    disk::replace(path, bytes).map_err(|error| Problem::unwritable(path, error))
}

fn too_large() -> String {
    format!(
        "it is larger than the limit of {} MB",
        limits::STORED_BYTES >> 20
    )
}

fn damaged<T: Stored>(cause: impl ToString) -> Unreadable {
    Unreadable::Damaged {
        kind: T::KIND,
        cause: cause.to_string(),
    }
}

pub(super) fn read_bytes<T: Stored>(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let file = fs::File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limits::STORED_BYTES {
        return Err(damaged::<T>(too_large()));
    }
    file.take(limits::STORED_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn encode<T: Stored>(value: &T) -> io::Result<Vec<u8>> {
    let envelope = Envelope {
        enfilade: T::KIND.into(),
        format: T::FORMAT,
        content: value,
    };
    if !T::PACKED {
        return Ok(serde_json::to_vec_pretty(&envelope)?);
    }
    let text = serde_json::to_vec(&envelope)?;
    if text.len() as u64 > limits::STORED_BYTES {
        return Err(io::Error::other(too_large()));
    }
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(&text)?;
    packer.finish()
}

pub(super) fn decode<T: Stored>(bytes: &[u8]) -> Result<T, Unreadable> {
    let mut unpacked = Vec::new();
    if T::PACKED {
        // Measured before it is kept, so that a small file that unpacks without end costs no
        // memory.
        let unpacker = || GzDecoder::new(bytes).take(limits::STORED_BYTES + 1);
        if io::copy(&mut unpacker(), &mut io::sink()).map_err(damaged::<T>)? > limits::STORED_BYTES
        {
            return Err(damaged::<T>(too_large()));
        }
        unpacker().read_to_end(&mut unpacked)?;
    }
    let text = if T::PACKED {
        &unpacked
    } else {
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
    };
    let label: Envelope<serde::de::IgnoredAny> =
        serde_json::from_slice(text).map_err(damaged::<T>)?;
    if label.enfilade != T::KIND {
        return Err(damaged::<T>(format!("it holds a {:.20}", label.enfilade)));
    }
    if label.format > T::FORMAT {
        return Err(Unreadable::Newer {
            found: label.format,
            known: T::FORMAT,
        });
    }
    if label.format == T::FORMAT {
        return Ok(serde_json::from_slice::<Envelope<T>>(text)
            .map_err(damaged::<T>)?
            .content);
    }
    let mut old: Envelope<Json> = serde_json::from_slice(text).map_err(damaged::<T>)?;
    for format in label.format..T::FORMAT {
        T::migrate(&mut old.content, format).map_err(damaged::<T>)?;
    }
    serde_json::from_value(old.content).map_err(damaged::<T>)
}
