//! A slider for every number of a turret. They are read from its schema, so a new key needs nothing
//! here.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy_egui::egui::{self, RichText, Slider, SliderClamping, Ui};
use serde_json::Value as Json;
use toml::{Table, Value};

use super::panel::UNSAVED;
use crate::config::{Key, Override, TierDef, Weapon, schema_of, values_of};

pub struct Numbers {
    schema: Json,
    /// Fixed when a slider is first shown, so that its scale does not move under the hand that
    /// drags it.
    ranges: BTreeMap<Key, RangeInclusive<f64>>,
}

/// The state of one pass over the sliders.
struct SliderTable<'a> {
    values: BTreeMap<Key, Value>,
    unsaved: &'a [Override],
    ranges: &'a mut BTreeMap<Key, RangeInclusive<f64>>,
    edit: Option<Override>,
}

impl Default for Numbers {
    fn default() -> Self {
        let mut schema = crate::config::editor::for_toml(schema_of::<TierDef>(), "turret");
        // It is a rank among the upgrades, not a quantity.
        schema["properties"]["tier"] = Json::Null;
        Self {
            schema,
            ranges: BTreeMap::new(),
        }
    }
}

impl Numbers {
    /// Shows the tier at `key`, and gives the edit that was made, if any. `waiting` has been asked
    /// for and is not yet in `tier`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        key: &Key,
        tier: &TierDef,
        unsaved: &[Override],
        waiting: Option<&Override>,
    ) -> Option<Override> {
        let mut values = values_of(key.clone(), tier);
        values.extend(
            waiting
                .into_iter()
                .flat_map(|edit| values_of(edit.key.clone(), &edit.value)),
        );
        let mut table = SliderTable {
            values,
            unsaved,
            ranges: &mut self.ranges,
            edit: None,
        };
        egui::Grid::new("numbers")
            .num_columns(2)
            .min_col_width(112.0)
            .show(ui, |ui| table.table(ui, key, &self.schema));
        table.edit
    }
}

impl SliderTable<'_> {
    fn table(&mut self, ui: &mut Ui, key: &Key, schema: &Json) {
        let fields = || schema["properties"].as_object().into_iter().flatten();
        for (name, field) in fields() {
            let key = key.at(name);
            match field["type"].as_str() {
                Some("number" | "integer") => {
                    let value = self.slider(ui, &key, name, field, field);
                    self.set(&key, value);
                }
                Some("array") => self.list(ui, &key, name, field),
                _ => {}
            }
        }
        let by_name = &schema["additionalProperties"];
        if is_number(by_name) {
            let names = self
                .values
                .keys()
                .filter_map(|other| other.under(key)?.first().cloned());
            for name in Vec::from_iter(names) {
                let value = self.slider(ui, &key.at(&name), &name, schema, by_name);
                self.set(&key.at(&name), value);
            }
        }
        for (name, inner) in fields().filter(|(_, field)| field["type"] == "object") {
            let key = key.at(name);
            let is_there = self.values.keys().any(|other| other.under(&key).is_some());
            // Another weapon, or an entry by name, takes more than numbers: it is written in the file.
            let least = least_table(inner).filter(|_| !Weapon::TABLES.contains(&name.as_str()));
            if !is_there && least.is_none() {
                continue;
            }
            ui.label(RichText::new(name).strong())
                .on_hover_text(description(inner));
            if !is_there && ui.button("Add").clicked() {
                self.set(&key, least);
            }
            ui.end_row();
            if is_there {
                self.table(ui, &key, inner);
            }
        }
    }

    /// A list is edited whole, because a file that lacks it has no entry to change.
    fn list(&mut self, ui: &mut Ui, key: &Key, name: &str, field: &Json) {
        let item = &field["items"];
        let Some(Value::Array(items)) = self.gather(key, field) else {
            return;
        };
        let earlier = self.edit.take();
        for (index, entry) in items.iter().enumerate() {
            let label = format!("{name}[{index}]");
            if is_number(item) {
                let value = self.slider(ui, &key.at(index), &label, field, item);
                self.set(&key.at(index), value);
            } else if item["type"] == "object" {
                let subject = ["status", "stat"]
                    .iter()
                    .find_map(|word| entry.get(word)?.as_str());
                ui.label(RichText::new(label).strong())
                    .on_hover_text(description(field));
                ui.label(subject.unwrap_or_default());
                ui.end_row();
                self.table(ui, &key.at(index), item);
            }
        }
        if let Some(edit) = std::mem::replace(&mut self.edit, earlier) {
            self.values.extend(values_of(edit.key, &edit.value));
            self.set(key, self.gather(key, field));
        }
    }

    /// The value at a key, put together again from its parts.
    fn gather(&self, key: &Key, schema: &Json) -> Option<Value> {
        if schema["type"] == "array" {
            let items =
                (0..).map_while(|index: usize| self.gather(&key.at(index), &schema["items"]));
            return Some(Value::Array(items.collect())).filter(|list| list.get(0).is_some());
        }
        let Some(fields) = schema["properties"].as_object() else {
            return self.values.get(key).cloned();
        };
        let entries = fields
            .iter()
            .filter_map(|(name, field)| Some((name.clone(), self.gather(&key.at(name), field)?)));
        let table: Table = entries.collect();
        (!table.is_empty()).then(|| table.into())
    }

    fn slider(
        &mut self,
        ui: &mut Ui,
        key: &Key,
        label: &str,
        field: &Json,
        limits: &Json,
    ) -> Option<Value> {
        let is_unsaved = self
            .unsaved
            .iter()
            .any(|edit| key.under(&edit.key).is_some());
        ui.label(if is_unsaved {
            RichText::new(label).color(UNSAVED)
        } else {
            RichText::new(label)
        })
        .on_hover_text(description(field));
        let least = limits["minimum"].as_f64().unwrap_or(0.0);
        let most = limits["maximum"].as_f64().unwrap_or(f64::MAX);
        let now = self.values.get(key).and_then(|value| {
            value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64))
        });
        let mut number = now.unwrap_or(least);
        let range = self
            .ranges
            .entry(key.clone())
            .or_insert_with(|| reach(number, least, most))
            .clone();
        // About a thousand steps, each of them a round number. One that is typed may be anything.
        let decimals = (300.0 / (range.end() - range.start()))
            .log10()
            .ceil()
            .max(0.0) as usize;
        let is_whole = limits["type"] == "integer";
        let slider = Slider::new(&mut number, range)
            .clamping(SliderClamping::Never)
            .update_while_editing(false);
        let slider = slider
            .trailing_fill(true)
            .drag_value_speed(0.1_f64.powi(decimals as i32));
        // A number that is left out, such as a shell's speed, is worked out by the rules.
        let slider = slider.custom_formatter(move |number, _| {
            now.map_or("unset".into(), |_| format!("{}", number as f32))
        });
        let changed = ui
            .add(if is_whole { slider.integer() } else { slider })
            .changed();
        ui.end_row();
        let number = crate::config::decimal(number.clamp(least, most) as f32);
        // egui reports a change while a number is being typed, before the value differs.
        (changed && Some(number) != now).then(|| {
            if is_whole {
                Value::Integer(number as i64)
            } else {
                Value::Float(number)
            }
        })
    }

    fn set(&mut self, key: &Key, value: Option<Value>) {
        if let Some(value) = value {
            self.edit = Some(Override::new(&key.to_string(), value));
        }
    }
}

fn is_number(schema: &Json) -> bool {
    matches!(schema["type"].as_str(), Some("number" | "integer"))
}

/// A table with each key that it needs at its least, if those are all numbers.
fn least_table(schema: &Json) -> Option<Value> {
    let least = |name: &Json| {
        let name = name.as_str()?;
        let field = &schema["properties"][name];
        let least = Value::Float(field["minimum"].as_f64().unwrap_or(0.0));
        is_number(field).then(|| (name.to_owned(), least))
    };
    let table: Option<Table> = schema["required"].as_array()?.iter().map(least).collect();
    table.map(Value::Table)
}

fn description(field: &Json) -> String {
    field["description"]
        .as_str()
        .unwrap_or_default()
        .replace('\n', " ")
        .replace('`', "")
}

/// The part of a key's whole range that is worth dragging over: up to three times its value.
fn reach(value: f64, least: f64, most: f64) -> RangeInclusive<f64> {
    const FROM_NOTHING: f64 = 30.0;
    let top = if value.abs() > least.max(0.0) {
        3.0 * value.abs()
    } else {
        FROM_NOTHING
    };
    least.max(-top)..=most.min(top)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys that get a slider.
    fn sliders(keys: &str) -> Vec<String> {
        let tier: TierDef = toml::from_str(&format!("name = 'Mine'\ncost = 1\n{keys}")).unwrap();
        let mut numbers = Numbers::default();
        egui::__run_test_ui(|ui| _ = numbers.show(ui, &Key::default(), &tier, &[], None));
        numbers.ranges.keys().map(Key::to_string).collect()
    }

    #[test]
    fn each_weapon_has_sliders_for_its_own_numbers_and_none_for_words() {
        for (keys, expected) in [
            (
                "projectile = { kind = 'linear', damage = 1 }",
                "projectile.speed",
            ),
            (
                "beam = { damage = 1, ramp = { to = 2, seconds = 1 } }",
                "beam.ramp.to",
            ),
            (
                "pulse = { damage = 1, against = { machine = 2 } }",
                "pulse.against.machine",
            ),
            (
                "trap = { damage = 1, statuses = [{ status = 'slow', seconds = 1 }] }",
                "trap.statuses.0.seconds",
            ),
            (
                "aura = { range = 1, modifiers = [{ stat = 'damage' }] }",
                "aura.modifiers.0.multiply",
            ),
        ] {
            let shown = sliders(&format!("tags = ['gun']\n{keys}"));
            assert!(
                shown.contains(&expected.to_owned()),
                "{expected}: {shown:?}"
            );
            let strangers = Weapon::TABLES
                .into_iter()
                .filter(|name| !expected.starts_with(name));
            for name in strangers.chain(["tags"]) {
                assert!(!shown.iter().any(|key| key.starts_with(name)), "{shown:?}");
            }
        }
    }
}
