//! `schemas/` and `docs/config.md` are made from the config's types. With `UPDATE=1` these tests
//! rewrite them.

use std::{collections::BTreeMap, env, fs};

use enfilade::{
    balance::ScenarioFile,
    config::{Folder, GAME_FILE, editor, schema_of},
};
use serde_json::Value as Json;

use crate::kit::{root, write};

const INTRODUCTION: &str = "# Config reference

<!-- Made from the types in src/config. To remake it: UPDATE=1 cargo test --no-default-features --test suite reference -->

Every key of every file. [designing.md](designing.md) shows how they are used.

- A file under `--config DIR` replaces the built-in file with the same path, or adds to the set. A file's name is its id.
  `game.toml` alone needs only the keys that it changes.
- A key's path, for `--set`, is its file's path and then its place in the file: `turrets.sentry.projectile.speed`,
  `levels.outpost.waves.0.reward`. Keys of `game.toml` have no prefix: `hero.speed`. Entries of a list count from 0.
- Units are metres, seconds and degrees. A whole number is accepted where a decimal is.
- `schemas/` holds the same as JSON Schemas, for editors.
";

fn schemas() -> Vec<(String, &'static str, Json)> {
    let files = Folder::ALL
        .map(|folder| folder.file("ID"))
        .into_iter()
        .chain([GAME_FILE.into()]);
    let mut schemas: Vec<_> = files
        .map(|file| (editor::schema_for(&file), file))
        .map(|((name, schema), file)| (file, name, schema))
        .collect();
    schemas.push((
        "Scenarios".into(),
        "scenario",
        editor::for_toml(schema_of::<ScenarioFile>(), "scenario"),
    ));
    schemas
}

fn assert_current(path: &str, text: &str) {
    if env::var_os("UPDATE").is_some() {
        write(&root(""), path, text);
    }
    assert!(
        fs::read_to_string(root(path)).is_ok_and(|stored| stored == text),
        "{path} is out of date: run this test with UPDATE=1"
    );
}

#[test]
fn the_schemas_are_current() {
    for (_, name, schema) in schemas() {
        assert_current(&format!("schemas/{name}.json"), &format!("{schema:#}\n"));
    }
}

#[test]
fn the_config_reference_is_current_and_describes_every_key() {
    let mut page = Page {
        text: INTRODUCTION.into(),
        written: BTreeMap::new(),
    };
    for (file, _, schema) in schemas() {
        page.text += &format!("\n## {file}\n");
        page.table(&file, "", &schema);
    }
    assert_current("docs/config.md", &page.text);
}

struct Page {
    text: String,
    /// Where each table was described, by its keys, so that one that is used again is described
    /// once.
    written: BTreeMap<Vec<String>, String>,
}

impl Page {
    fn table(&mut self, file: &str, path: &str, schema: &Json) {
        let description = words(schema);
        if !description.is_empty() {
            self.text += &format!("\n{description}\n");
        }
        let keys: Vec<String> = fields(schema)
            .filter(|(name, _)| *name != "upgrades")
            .map(|(name, _)| name.clone())
            .chain(is_tagged(schema).then(|| schema["oneOf"].to_string()))
            .collect();
        if let Some(first) = self.written.get(&keys).filter(|_| !keys.is_empty()) {
            let defaults = fields(schema)
                .filter_map(|(name, field)| Some(format!("`{name} = {}`", default(field)?)));
            let own = (file == GAME_FILE)
                .then(|| format!(" Defaults: {}.", defaults.collect::<Vec<_>>().join(", ")));
            self.text += &format!(
                "\nIt takes the keys of {first}.{}\n",
                own.unwrap_or_default()
            );
            return;
        }
        self.written.insert(
            keys,
            if path.is_empty() {
                format!("`{file}`")
            } else {
                format!("`[{path}]` in `{file}`")
            },
        );
        self.rows(schema);
        for variant in schema["oneOf"].as_array().into_iter().flatten() {
            let (tag, name) = fields(variant)
                .find(|(_, field)| field["const"].is_string())
                .unwrap();
            self.text += &format!("\n**`{tag} = {}`.** {}\n", name["const"], words(variant));
            self.rows(variant);
            let keys = fields(variant)
                .filter(|(name, _)| *name != tag)
                .map(|(name, _)| name.clone());
            self.written
                .entry(keys.collect())
                .or_insert(format!("`{tag} = {}` in `[[{path}]]`", name["const"]));
        }
        for (name, field) in fields(schema) {
            let path = if path.is_empty() {
                name.clone()
            } else {
                format!("{path}.{name}")
            };
            let Some((heading, inner)) = inner_table(&path, field) else {
                continue;
            };
            self.text += &format!("\n### `{heading}`\n");
            let mut inner = inner.clone();
            inner["description"] = field
                .get("description")
                .unwrap_or(&inner["description"])
                .clone();
            self.table(file, &path, &inner);
        }
    }

    fn rows(&mut self, schema: &Json) {
        let plain = fields(schema)
            .filter(|(name, field)| inner_table(name, field).is_none() && field["const"].is_null());
        for (n, (name, field)) in plain.enumerate() {
            if n == 0 {
                self.text += "\n| key | value | default | meaning |\n| --- | --- | --- | --- |\n";
            }
            let is_required = schema["required"]
                .as_array()
                .is_some_and(|required| required.contains(&name.as_str().into()));
            let default = default(field).map_or(
                if is_required { "required" } else { "none" }.into(),
                |value| format!("`{value}`"),
            );
            let choices = field["oneOf"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|choice| choice["const"].is_string());
            let meaning: String = choices
                .map(|choice| {
                    format!(
                        " `{}`: {}",
                        choice["const"].as_str().unwrap(),
                        words(choice)
                    )
                })
                .collect();
            let meaning = words(field) + &meaning;
            assert!(
                !meaning.is_empty() || field["enum"].is_array(),
                "the key `{name}` needs a doc comment"
            );
            self.text += &format!(
                "| `{name}` | {} | {default} | {} |\n",
                kind(field),
                meaning.trim()
            );
        }
    }
}

fn fields(schema: &Json) -> impl Iterator<Item = (&String, &Json)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn words(schema: &Json) -> String {
    schema["description"]
        .as_str()
        .unwrap_or_default()
        .replace('\n', " ")
}

fn default(field: &Json) -> Option<String> {
    Some(
        toml::Value::try_from(field.get("default").filter(|value| !value.is_object())?)
            .unwrap()
            .to_string(),
    )
}

/// The heading and schema of the table, or of each of the tables, that a key holds.
fn inner_table<'a>(path: &str, field: &'a Json) -> Option<(String, &'a Json)> {
    let any = &field["additionalProperties"];
    let shapes = [
        (format!("[{path}]"), field),
        (format!("[[{path}]]"), &field["items"]),
        (format!("[{path}.NAME]"), any),
    ];
    shapes
        .into_iter()
        .find(|(_, schema)| schema["properties"].is_object() || is_tagged(schema))
}

/// Whether it is one of several kinds of table.
fn is_tagged(schema: &Json) -> bool {
    schema["oneOf"][0]["properties"].is_object()
}

fn kind(field: &Json) -> String {
    let range = match (field["minimum"].as_f64(), field["maximum"].as_f64()) {
        (Some(least), Some(most)) if most < 1e9 => format!(", {least} to {most}"),
        (Some(least), Some(most)) => format!(", {least} to {most:e}"),
        (Some(least), None) => format!(", from {least}"),
        _ => String::new(),
    };
    match (field["type"].as_str(), field["enum"].as_array()) {
        (_, Some(words)) => words
            .iter()
            .map(|word| format!("`{word}`"))
            .collect::<Vec<_>>()
            .join(" or "),
        (Some("number"), _) => format!("number{range}"),
        (Some("integer"), _) => format!("whole number{range}"),
        (Some("boolean"), _) => "`true` or `false`".into(),
        (Some("array"), _) => format!(
            "list of {}: {}",
            field["maxItems"]
                .as_u64()
                .map_or("any length".into(), |most| most.to_string()),
            kind(&field["items"])
        ),
        (Some("object"), _) if field["additionalProperties"].is_object() => {
            format!("table of: {}", kind(&field["additionalProperties"]))
        }
        (Some("object"), _) => "table".into(),
        _ if field["oneOf"].is_array() => "one of these words".into(),
        _ => "text".into(),
    }
}
