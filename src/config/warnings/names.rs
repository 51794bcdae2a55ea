//! The warning for two definitions with one name, which is what a copied file leaves.

use std::collections::BTreeMap;

use toml::Value;

use crate::config::{Config, Finding, Findings, Folder, Key, Sources, fold};

impl Config {
    pub(super) fn repeated_names(&self, values: &BTreeMap<Key, Value>) -> Findings {
        let built_in = Sources::built_in();
        let mut findings = Findings::new();
        for folder in Folder::ALL {
            let named = values.iter().filter_map(|(key, value)| match &key.0[..] {
                [first, id, last] if first == folder.name() && last == "name" => {
                    Some((key, id, value.as_str()?))
                }
                _ => None,
            });
            // The original is taken to be the built-in one, or else the one with the shortest id.
            let mut named: Vec<_> = named.collect();
            named.sort_by_key(|(_, id, _)| (built_in.id(folder, id).is_none(), id.len()));
            let mut originals = BTreeMap::new();
            for (key, id, name) in named {
                let original = *originals.entry(fold(name)).or_insert(id);
                if original != id {
                    let message = format!("`{id}` has the same name as `{original}`: {name}");
                    let help = format!(
                        "give it a name of its own, or call the file `{original}.toml` to replace that one"
                    );
                    findings.push(Finding::warning(key.clone(), message).help(help));
                }
            }
        }
        findings
    }
}
