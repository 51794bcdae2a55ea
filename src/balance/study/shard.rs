//! Splitting a study between machines, and putting it together again.

use std::{
    collections::BTreeSet,
    fmt, fs,
    iter::{Skip, StepBy},
    path::{Path, PathBuf},
    str::FromStr,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::config::{Problem, Source, limits};
use crate::record::output::Kind;

/// Part `index` of `count`, from 1. It takes every `count`th piece of work, so that slow levels are
/// shared out evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u16,
    count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's share of some work.
    pub fn part_of<I: Iterator>(self, items: I) -> StepBy<Skip<I>> {
        items
            .skip(usize::from(self.index) - 1)
            .step_by(self.count.into())
    }

    pub(super) fn size(self, total: u64) -> u64 {
        (total + u64::from(self.count - self.index)) / u64::from(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        let shard = shard.filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or_else(|| {
            format!(
                "expected I/N with I from 1 to N and N at most {}, such as 2/8",
                u16::MAX
            )
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The totals of some matches, with all that their report needs, so that a merge needs no config.
pub trait Study: Serialize + DeserializeOwned {
    /// The command that makes it, which starts the names of its shard files.
    const COMMAND: &str;

    /// Adds the totals of another part, unless that belongs to another study.
    fn combine(&mut self, other: Self) -> bool;

    /// The name of a shard's file, and how an earlier one is known.
    fn shard_output(shard: Shard) -> (String, Kind) {
        let kind = Kind::Text {
            name: "shard",
            start: r#"{"release":"#,
            mark: r#""shard":"#,
        };
        (
            format!("{}-{}-of-{}.json", Self::COMMAND, shard.index, shard.count),
            kind,
        )
    }

    /// The name and text of this shard's file.
    fn to_shard_file(&self, shard: Shard) -> (String, String) {
        let file = ShardFile {
            release: RELEASE.into(),
            shard,
            checksum: checksum(shard, self),
            study: self,
        };
        let text = serde_json::to_string(&file).expect("totals are plain values");
        (Self::shard_output(shard).0, text)
    }

    /// The whole study, from a folder that holds each of its shards once.
    fn merge(folder: &Path) -> Result<Self, Problem> {
        let paths = shard_files(folder, Self::COMMAND)?;
        let Some((first, rest)) = paths.split_first() else {
            return Err(Problem::new(format!(
                "{} holds no shard of `{}`",
                folder.display(),
                Self::COMMAND
            )));
        };
        let (Shard { index, count }, mut whole) = read::<Self>(first)?;
        let mut missing: BTreeSet<u16> = (1..=count).filter(|&other| other != index).collect();
        for path in rest {
            let (shard, part) = read(path)?;
            if shard.count != count || !whole.combine(part) {
                let cause =
                    "are from different runs: every shard needs the same config, options and N";
                return Err(Problem::new(format!(
                    "{} and {} {cause}",
                    first.display(),
                    path.display()
                )));
            }
            if !missing.remove(&shard.index) {
                return Err(Problem::new(format!(
                    "{} is a second copy of shard {shard}",
                    path.display()
                )));
            }
        }
        let listed: Vec<String> = missing
            .iter()
            .take(20)
            .map(|&index| Shard { index, count }.into())
            .collect();
        match missing.len() {
            0 => Ok(whole),
            absent => Err(Problem::new(format!(
                "{} lacks {absent} of {count} shards: {}",
                folder.display(),
                listed.join(", ")
            ))),
        }
    }
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct ShardFile<T> {
    release: String,
    shard: Shard,
    checksum: String,
    study: T,
}

fn checksum(shard: Shard, study: &impl Serialize) -> String {
    format!(
        "{:016x}",
        xxh3_64(&serde_json::to_vec(&(shard, study)).expect("totals are plain values"))
    )
}

fn shard_files(folder: &Path, command: &str) -> Result<Vec<PathBuf>, Problem> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed
        .map_err(|error| Problem::new(format!("cannot read {}: {error}", folder.display())))?;
    let is_shard = |name: &str| name.starts_with(&format!("{command}-")) && name.ends_with(".json");
    paths.retain(|path| {
        path.file_name()
            .is_some_and(|name| is_shard(&name.to_string_lossy()))
    });
    paths.sort();
    Ok(paths)
}

fn read<T: Study>(path: &Path) -> Result<(Shard, T), Problem> {
    let Source { name, text } = Source::read_up_to(path, limits::STORED_BYTES)?;
    let file: ShardFile<T> = serde_json::from_str(&text).map_err(|error| {
        Problem::new(format!(
            "{name} is not a shard of `{}` from release {RELEASE}: {error}",
            T::COMMAND
        ))
    })?;
    if file.release != RELEASE {
        return Err(Problem::new(format!(
            "{name} was written by release {}, and this is {RELEASE}",
            file.release
        )));
    }
    if file.checksum != checksum(file.shard, &file.study) {
        return Err(Problem::new(format!(
            "{name} is damaged: its checksum does not match"
        )));
    }
    Ok((file.shard, file.study))
}
