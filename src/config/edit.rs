//! Writing values back into a designer's files, with their comments and layout kept.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use super::{
    Override, Problem, Source, Sources,
    disk::{self, NewFiles},
    spelling,
};

/// One file, before and after some overrides are written into it.
pub struct Rewrite {
    /// Its path within a config folder.
    pub file: String,
    pub before: Source,
    pub after: String,
}

impl Sources {
    /// These sources with more overrides.
    pub fn with(&self, overrides: impl IntoIterator<Item = Override>) -> Self {
        let mut sources = self.clone();
        sources.overrides.extend(overrides);
        sources
    }

    /// What writing these overrides would make of each file that they touch.
    pub fn rewrites(&self, edits: &[Override]) -> Result<Vec<Rewrite>, Problem> {
        let mut rewrites: Vec<Rewrite> = Vec::new();
        for edit in edits {
            let (file, path) = self
                .file_of(&edit.key)
                .map_err(|finding| finding.unplaced())?;
            let rewrite = match rewrites.iter().position(|rewrite| rewrite.file == file) {
                Some(index) => &mut rewrites[index],
                None => {
                    let before = self.files[&file].clone();
                    rewrites.push_mut(Rewrite {
                        file,
                        after: before.text.clone(),
                        before,
                    })
                }
            };
            rewrite.after = with_value(&rewrite.after, path, &edit.value).ok_or_else(|| {
                Problem::new(format!(
                    "{} has no place for `{}`",
                    rewrite.before.name, edit.key
                ))
            })?;
        }
        Ok(rewrites)
    }
}

impl Rewrite {
    /// Writes the file, unless it is no longer what was read. A built-in file becomes a new one in
    /// `folder`.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let is_built_in = Sources::built_in().files.get(&self.file) == Some(&self.before);
        let path = if is_built_in {
            folder.join(&self.file)
        } else {
            PathBuf::from(&self.before.name)
        };
        let untouched = if is_built_in {
            !path.exists()
        } else {
            Source::read(&path)? == self.before
        };
        if !untouched {
            return Err(Problem::new(format!(
                "{} has been changed outside the game, so it was not overwritten",
                path.display()
            )));
        }
        let written = if is_built_in {
            let mut copy = NewFiles::default();
            copy.create(&path, &self.after).map(|()| copy.keep())
        } else {
            disk::replace(&path, self.after.as_bytes())
        };
        written.map_err(|error| Problem::unwritable(&path, error))?;
        Ok(path)
    }

    /// The line that was changed or added by each edit, in the form of a diff.
    pub fn diff(&self) -> String {
        let mut old = self.before.text.lines().peekable();
        let mut diff = String::new();
        let mut added = self
            .after
            .lines()
            .count()
            .saturating_sub(self.before.text.lines().count());
        let name_of = |line: &str| line.split('=').next().map(str::to_owned);
        for (number, line) in (1..).zip(self.after.lines()) {
            if old.next_if_eq(&line).is_some() {
                continue;
            }
            diff += &format!("{}:{number}\n", self.before.name);
            match old.next_if(|was| added == 0 || name_of(was) == name_of(line)) {
                Some(was) => diff += &format!("- {was}\n"),
                None => added = added.saturating_sub(1),
            }
            diff += &format!("+ {line}\n");
        }
        diff
    }
}

fn with_value(text: &str, path: &[String], value: &toml::Value) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    set(
        document.as_item_mut(),
        path,
        value.to_string().parse().ok()?,
    )?;
    // The editor writes Unix line ends and no byte-order mark, whatever it read.
    let mark = if text.starts_with('\u{feff}') {
        "\u{feff}"
    } else {
        ""
    };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some(
        mark.to_owned()
            + &document
                .to_string()
                .replace("\r\n", "\n")
                .replace('\n', line_end),
    )
}

fn set(node: &mut Item, path: &[String], value: Value) -> Option<()> {
    let Some((part, rest)) = path.split_first() else {
        overwrite(node.as_value_mut()?, value);
        return Some(());
    };
    if node.is_array() || node.is_array_of_tables() {
        return set(node.get_mut(part.parse::<usize>().ok()?)?, rest, value);
    }
    let inline = node.is_inline_table();
    let table = node.as_table_like_mut()?;
    let names = table.iter().map(|(name, _)| name);
    let part = &spelling(part, names).unwrap_or(part).to_owned();
    if !table.contains_key(part) {
        // A table that the file lacks is written as a dotted key, which is valid at any depth and
        // adds one line.
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        let inner = if inline {
            Item::Value(InlineTable::new().into())
        } else {
            Item::Table(dotted)
        };
        table.insert(
            part,
            if rest.is_empty() {
                Item::Value(value.clone())
            } else {
                inner
            },
        );
    }
    set(table.get_mut(part)?, rest, value)
}

/// Replaces a value, and keeps the spaces and comments round it.
fn overwrite(old: &mut Value, mut new: Value) {
    match (old, &mut new) {
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter_mut()
                .zip(new.iter())
                .for_each(|(old, new)| overwrite(old, new.clone()));
        }
        (old, _) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}
