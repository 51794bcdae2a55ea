//! Words that a designer makes up: the tags of enemies and turrets, and types of damage.

use std::{cmp::Ordering, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::fold;

/// A word in which letter case does not matter. Comparing two costs as much as comparing numbers.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub struct Tag {
    text: String,
    key: TagKey,
}

/// Stands for a tag in the state of a match, whichever config it is played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TagKey(u64);

impl TagKey {
    pub fn of(text: &str) -> Self {
        // Short enough for any JSON reader to hold exactly.
        Self(xxh3_64(fold(text).as_bytes()) >> 12)
    }
}

impl Tag {
    /// The type of any damage that names none.
    pub fn physical() -> Self {
        "physical".to_owned().into()
    }

    pub fn key(&self) -> TagKey {
        self.key
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl From<String> for Tag {
    fn from(text: String) -> Self {
        let key = TagKey::of(&text);
        Self { text, key }
    }
}

impl From<Tag> for String {
    fn from(tag: Tag) -> Self {
        tag.text
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Tag {}

impl PartialOrd for Tag {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Tag {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}
