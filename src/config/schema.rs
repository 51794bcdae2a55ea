//! Holds TOML to the JSON Schema of a type, so that every mistake in a file is listed at once.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use toml::{Table, Value};

use super::{Finding, Findings, Key, document::typing_slip, fold, limits, same_id, spelling};

/// The JSON Schema of a type, with nothing behind a reference.
pub fn schema_of<T: JsonSchema>() -> Json {
    SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .into_generator()
        .into_root_schema_for::<T>()
        .into()
}

impl super::Document<'_> {
    /// Checks `value`, which stands at `key`, and reads it. Bad optional values are passed over, so
    /// that a value may come back beside findings and the checks that need it can run too.
    pub fn read<T: DeserializeOwned>(
        mut value: Value,
        schema: &Json,
        key: &Key,
        findings: &mut Findings,
    ) -> Option<T> {
        let before = findings.len();
        Checker {
            key: key.clone(),
            most: before + limits::PROBLEMS_IN_FILE,
            findings,
        }
        .check(&mut value, schema);
        let explained = findings.len() > before;
        let read = serde_path_to_error::deserialize(value).inspect_err(|error| {
            if !explained {
                let inside = Key::parse(&error.path().to_string());
                findings.push(Finding::error(
                    Key([key.0.clone(), inside.0].concat()),
                    error.inner().message(),
                ));
            }
        });
        read.ok()
    }
}

struct Checker<'a> {
    key: Key,
    findings: &'a mut Findings,
    most: usize,
}

impl Checker<'_> {
    fn report(&mut self, finding: impl FnOnce(Key) -> Finding) -> bool {
        if self.findings.len() < self.most {
            self.findings.push(finding(self.key.clone()));
        }
        false
    }

    /// Reports that the value in hand is not what it must be.
    fn must(&mut self, wanted: &str, value: &Value) -> bool {
        let name = self
            .key
            .0
            .iter()
            .rfind(|part| part.parse::<usize>().is_err())
            .cloned()
            .unwrap_or_default();
        let (found, slip) = match value {
            Value::Table(_) => ("a table".into(), None),
            Value::Array(list) => (format!("a list of {}", list.len()), None),
            Value::String(text) => (format!("the text \"{text:.40}\""), typing_slip(text)),
            other => (other.to_string(), None),
        };
        let message = format!("`{name}` must be {wanted}, not {found}");
        self.report(|key| Finding {
            help: slip.map(str::to_owned),
            ..Finding::error(key, message)
        })
    }

    fn within(&mut self, part: String, check: impl FnOnce(&mut Self) -> bool) -> bool {
        self.key.0.push(part);
        let usable = check(self);
        self.key.0.pop();
        usable
    }

    /// Whether the value can be kept.
    fn check(&mut self, value: &mut Value, schema: &Json) -> bool {
        // TOML has no null, so an optional value is its first alternative.
        let schema = schema["anyOf"].get(0).unwrap_or(schema);
        let words = words(schema);
        if !words.is_empty() {
            let Some(word) = value.as_str() else {
                return self.must(&format!("one of {}", words.join(", ")), value);
            };
            let Some(spelt) = spelling(word, words.iter().copied()) else {
                return self.report(|key| Finding::unknown(key, "value", word, words));
            };
            *value = spelt.into();
            return true;
        }
        let tagged = schema["oneOf"].is_array().then_some("object");
        match (
            schema["type"]
                .get(0)
                .unwrap_or(&schema["type"])
                .as_str()
                .or(tagged),
            value,
        ) {
            (Some("object"), Value::Table(table)) => self.table(table, schema),
            (Some("object"), value) => self.must("a table", value),
            (Some("array"), value) => self.list(value, schema),
            (Some(kind @ ("number" | "integer")), value) => {
                self.number(value, schema, kind == "integer")
            }
            (Some("string"), value) => value.is_str() || self.must("text in quotes", value),
            (Some("boolean"), value) => self.boolean(value),
            _ => true,
        }
    }

    /// `--set x=True` arrives as text.
    fn boolean(&mut self, value: &mut Value) -> bool {
        if let Some(truth) = value.as_str().and_then(|word| fold(word).parse().ok()) {
            *value = Value::Boolean(truth);
        }
        value.is_bool() || self.must("true or false", value)
    }

    fn number(&mut self, value: &mut Value, schema: &Json, whole: bool) -> bool {
        let number = value
            .as_float()
            .or(value.as_integer().map(|integer| integer as f64));
        let Some(number) =
            number.filter(|number| !number.is_nan() && (!whole || number.fract() == 0.0))
        else {
            return self.must(if whole { "a whole number" } else { "a number" }, value);
        };
        let widest = match schema["format"].as_str() {
            Some("uint64") => f64::INFINITY,
            Some("uint32" | "int32") => f64::from(i32::MAX),
            _ => limits::NUMBER,
        };
        let least = schema["minimum"].as_f64().unwrap_or(-widest);
        let most = schema["maximum"].as_f64().unwrap_or(widest);
        // Compared as stored, so that a value at its limit is still there after a round trip
        // through a save.
        let fits = if whole {
            (least..=most).contains(&number)
        } else {
            (least as f32..=most as f32).contains(&(number as f32))
        };
        if !fits {
            return self.must(
                &if number < least {
                    format!("at least {least}")
                } else {
                    format!("at most {most}")
                },
                value,
            );
        }
        if whole && value.is_float() {
            *value = Value::Integer(number as i64);
        }
        true
    }

    fn list(&mut self, value: &mut Value, schema: &Json) -> bool {
        let least = schema["minItems"].as_u64().unwrap_or(0);
        let most = schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        match value {
            Value::Array(list) if (least..=most).contains(&(list.len() as u64)) => {
                let items = list.iter_mut().enumerate();
                items
                    .map(|(n, item)| {
                        self.within(n.to_string(), |this| this.check(item, &schema["items"]))
                    })
                    .filter(|ok| !ok)
                    .count()
                    == 0
            }
            _ if least == most => self.must(&format!("a list of {least}"), value),
            Value::Array(list) if (list.len() as u64) < least => {
                self.must(&format!("a list of at least {least}"), value)
            }
            Value::Array(_) => self.must(&format!("a list of at most {most}"), value),
            _ => self.must("a list", value),
        }
    }

    fn table(&mut self, table: &mut Table, schema: &Json) -> bool {
        let Some(variant) = self.variant(table, schema) else {
            return false;
        };
        let parts = [schema, variant];
        let known = || {
            parts
                .iter()
                .filter_map(|part| part["properties"].as_object())
                .flatten()
        };
        let mut misspelt = Vec::new();
        let required = parts
            .iter()
            .filter_map(|part| part["required"].as_array())
            .flatten()
            .filter_map(Json::as_str);
        let missing: Vec<_> = required.filter(|name| !table.contains_key(*name)).collect();
        table.retain(|name, value| {
            let any = Some(&schema["additionalProperties"])
                .filter(|any| any.is_object() || any.as_bool() == Some(true));
            self.within(name.to_owned(), |this| {
                match parts
                    .iter()
                    .find_map(|part| part["properties"].get(name))
                    .or(any)
                {
                    Some(schema) => this.check(value, schema),
                    None => this.report(|key| {
                        let names = || known().map(|(name, _)| name.as_str());
                        misspelt.extend(super::nearest(name, names()));
                        Finding::unknown(key, "key", name, names())
                    }),
                }
            })
        });
        for name in missing.into_iter().filter(|name| !misspelt.contains(name)) {
            self.report(|key| Finding::error(key.at(name), format!("the key `{name}` is missing")));
        }
        true
    }

    /// For a tagged enum, the schema of the variant that the table names.
    fn variant<'s>(&mut self, table: &mut Table, schema: &'s Json) -> Option<&'s Json> {
        let Some(variants) = schema["oneOf"].as_array() else {
            return Some(&Json::Null);
        };
        let (tag, _) = variants.first()?["properties"]
            .as_object()?
            .iter()
            .find(|(_, property)| property["const"].is_string())?;
        let name_of = |variant: &'s Json| variant["properties"][tag]["const"].as_str();
        let named = table.get(tag).and_then(Value::as_str);
        let found = variants.iter().find(|variant| {
            name_of(variant)
                .zip(named)
                .is_some_and(|(name, named)| same_id(name, named))
        });
        if let Some(name) = found.and_then(name_of) {
            table.insert(tag.clone(), name.into());
        } else {
            self.report(|key| match named {
                Some(name) => Finding::unknown(
                    key.at(tag),
                    "value",
                    name,
                    variants.iter().filter_map(name_of),
                ),
                None => Finding::error(
                    key.at(tag),
                    format!("the key `{tag}` is missing, or is not text"),
                ),
            });
        }
        found
    }
}

/// The words that an enum allows; none for any other type.
fn words(schema: &Json) -> Vec<&str> {
    let choices = schema["oneOf"]
        .as_array()
        .map_or(std::slice::from_ref(schema), Vec::as_slice);
    let listed = choices.iter().flat_map(|choice| {
        choice["enum"]
            .as_array()
            .into_iter()
            .flatten()
            .chain([&choice["const"]])
    });
    listed.filter_map(Json::as_str).collect()
}
