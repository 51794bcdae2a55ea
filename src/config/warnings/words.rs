//! Tags and types of damage are made up freely, so a misspelt one shows only by matching nothing.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;

use crate::config::{Config, Finding, Findings, Key, fold, nearest};

impl Config {
    pub(super) fn unmatched_words(&self, values: &BTreeMap<Key, Value>) -> Findings {
        let mut types = BTreeSet::from(["physical".to_owned()]);
        let mut enemy_tags = BTreeSet::new();
        let mut names = BTreeSet::from(["turrets", "hero", "sling"].map(str::to_owned));
        names.extend(self.turrets.iter().map(|turret| fold(&turret.id)));
        names.extend(self.enemies.iter().map(|enemy| fold(&enemy.id)));
        let entries = || {
            values.iter().map(|(key, value)| {
                (
                    key,
                    Vec::from_iter(key.0.iter().map(String::as_str)),
                    value.as_str(),
                )
            })
        };
        for (_, parts, text) in entries() {
            match (&parts[..], text) {
                ([.., "modifiers", _, "damage_type"], _) => {}
                ([.., "damage_type"], Some(word)) => _ = types.insert(fold(word)),
                ([folder, .., "tags", _], Some(word)) => {
                    names.insert(fold(word));
                    enemy_tags.extend((*folder == "enemies").then(|| fold(word)));
                }
                _ => {}
            }
        }

        let mut reported = BTreeSet::new();
        let findings = entries().filter_map(|(key, parts, text)| {
            let (word, known, lack) = match (&parts[..], text) {
                (["enemies", _, .., "resistances", word], None) => {
                    (*word, &types, "nothing deals the damage type")
                }
                ([.., "modifiers", _, "damage_type"], Some(word)) => {
                    (word, &types, "nothing deals the damage type")
                }
                (
                    [
                        ..,
                        "projectile" | "beam" | "pulse" | "trap",
                        "against",
                        word,
                    ],
                    None,
                ) => (*word, &enemy_tags, "no enemy has the tag"),
                ([.., "modifiers", _, "only", _], Some(word)) => {
                    (word, &names, "no turret or enemy has the id or tag")
                }
                _ => return None,
            };
            let folded = fold(word);
            let help = nearest(&folded, known.iter().map(String::as_str))
                .map(|meant| format!("did you mean `{meant}`?"));
            let finding = Finding {
                help,
                ..Finding::warning(key.clone(), format!("{lack} `{word}`"))
            };
            (!known.contains(&folded) && reported.insert((lack, folded))).then_some(finding)
        });
        findings.collect()
    }
}
