//! Matching ids and words, in which letter case and Unicode composition do not matter.
//!
//! An id keeps the spelling that it was defined with, and every lookup tries that spelling first.
//! So the usual lookup is cheap, and a stored config whose ids differ only by case keeps them
//! apart.

use std::{
    collections::{BTreeMap, btree_map},
    ops::{Deref, Index},
};

use caseless::Caseless;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The form that every spelling of an id shares.
pub fn fold(id: &str) -> String {
    if id.is_ascii() {
        return id.to_ascii_lowercase();
    }
    id.nfd().default_case_fold().nfc().collect()
}

/// Whether two texts are spellings of one id.
pub fn same_id(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    caseless::canonical_caseless_match_str(a, b)
}

/// The spelling that `id` has among `known`.
pub fn spelling<'a, S>(id: &str, known: impl IntoIterator<Item = &'a S>) -> Option<&'a S>
where
    S: AsRef<str> + ?Sized + 'a,
{
    let matches = known
        .into_iter()
        .filter(|other| same_id(other.as_ref(), id));
    matches.min_by_key(|other| other.as_ref() != id)
}

/// The index of the item with this id, in a list that is sorted by id.
pub fn index_of<T>(items: &[T], id: &str, id_of: impl Fn(&T) -> &str) -> Option<usize> {
    let exact = items.binary_search_by(|item| id_of(item).cmp(id));
    exact
        .ok()
        .or_else(|| items.iter().position(|item| same_id(id_of(item), id)))
}

/// A map whose keys are ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct IdMap<T>(BTreeMap<String, T>);

impl<T> IdMap<T> {
    pub fn get_key_value(&self, id: &str) -> Option<(&String, &T)> {
        let exact = self.0.get_key_value(id);
        exact.or_else(|| self.0.iter().find(|(other, _)| same_id(other, id)))
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.get_key_value(id).map(|(_, value)| value)
    }

    pub fn contains_key(&self, id: &str) -> bool {
        self.get(id).is_some()
    }

    /// The entry for an id, under the spelling that it already has here.
    pub fn entry(&mut self, id: &str) -> btree_map::Entry<'_, String, T> {
        let key = self.get_key_value(id).map_or(id, |(key, _)| key).to_owned();
        self.0.entry(key)
    }
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> FromIterator<(String, T)> for IdMap<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T, const N: usize> From<[(String, T); N]> for IdMap<T> {
    fn from(entries: [(String, T); N]) -> Self {
        Self(entries.into())
    }
}

impl<T> From<BTreeMap<String, T>> for IdMap<T> {
    fn from(map: BTreeMap<String, T>) -> Self {
        Self(map)
    }
}

impl<T> Deref for IdMap<T> {
    type Target = BTreeMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, S: AsRef<str> + ?Sized> Index<&S> for IdMap<T> {
    type Output = T;

    fn index(&self, id: &S) -> &T {
        self.get(id.as_ref()).expect("the id has been checked")
    }
}

impl<'a, T> IntoIterator for &'a IdMap<T> {
    type Item = (&'a String, &'a T);
    type IntoIter = btree_map::Iter<'a, String, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
