//! JSON Schemas for editors. They are the types' own, adjusted where a file may leave out more than
//! its type does.

use serde_json::{Value as Json, json};

use super::{
    EnemyDef, Folder, GAME_FILE, GameDef, LevelDef, LookDef, Sources, StatusDef, Theme, TierDef,
    TurretDef, decimal, schema_of,
};

/// The name and schema of the file at a path within a config folder.
pub fn schema_for(file: &str) -> (&'static str, Json) {
    let (name, schema) = match Folder::ALL
        .into_iter()
        .find(|folder| file.starts_with(folder.name()))
    {
        Some(Folder::Turrets) => ("turret", turret()),
        Some(Folder::Enemies) => ("enemy", schema_of::<EnemyDef>()),
        Some(Folder::Statuses) => ("status", schema_of::<StatusDef>()),
        Some(Folder::Levels) => ("level", schema_of::<LevelDef>()),
        Some(Folder::Themes) => ("theme", schema_of::<Theme>()),
        Some(Folder::Looks) => ("look", schema_of::<LookDef>()),
        None => ("game", game()),
    };
    (name, for_toml(schema, name))
}

/// Takes out what TOML cannot write, and shows each default as it would be typed.
pub fn for_toml(mut schema: Json, title: &str) -> Json {
    visit(&mut schema, &|node| {
        if let Some(Json::Object(first)) = node.get("anyOf").map(|choices| choices[0].clone()) {
            node.shift_remove("anyOf");
            first
                .into_iter()
                .for_each(|(name, value)| _ = node.entry(name).or_insert(value));
        }
        if let Some(kind) = node.get("type").and_then(|kinds| kinds.get(0)).cloned() {
            node.insert("type".into(), kind);
        }
        node.retain(|name, value| name != "format" && !value.is_null());
        node.get_mut("default").into_iter().for_each(as_typed);
    });
    schema["title"] = format!("Enfilade {title}").into();
    schema
}

fn turret() -> Json {
    let mut schema = schema_of::<TierDef>();
    // The type's default stands for "not stated", and is no tier.
    schema["properties"]["tier"]["default"] = Json::Null;
    let mut upgrade = schema.clone();
    visit(&mut upgrade, &|node| {
        node.retain(|name, _| !["required", "default", "$schema", "title"].contains(&name.as_str()))
    });
    upgrade["required"] = json!(["name", "cost"]);
    let description = "Its upgrades. Each takes the keys of a turret, needs `name` and `cost`, and keeps the rest from the tier that it follows.";
    schema["properties"]["upgrades"] = json!({ "description": description, "type": "array", "maxItems": TurretDef::MOST_UPGRADES, "items": upgrade });
    schema
}

fn game() -> Json {
    fn set_defaults(schema: &mut Json, value: &toml::Value) {
        let Some(table) = value.as_table() else {
            schema["default"] = json!(value);
            return;
        };
        schema
            .as_object_mut()
            .into_iter()
            .for_each(|node| drop(node.shift_remove("required")));
        for (name, value) in table {
            let inner = schema
                .get_mut("properties")
                .and_then(|properties| properties.get_mut(name));
            inner
                .into_iter()
                .for_each(|inner| set_defaults(inner, value));
        }
    }
    let built_in: toml::Table = Sources::built_in().files[GAME_FILE]
        .text
        .parse()
        .expect("the built-in config is valid");
    let mut schema = schema_of::<GameDef>();
    set_defaults(&mut schema, &built_in.into());
    schema
}

/// Calls `change` on a schema and then on each schema inside it.
fn visit(schema: &mut Json, change: &impl Fn(&mut serde_json::Map<String, Json>)) {
    let Some(node) = schema.as_object_mut() else {
        return;
    };
    change(node);
    for (name, inner) in node {
        match (name.as_str(), inner) {
            ("properties", Json::Object(properties)) => properties
                .values_mut()
                .for_each(|inner| visit(inner, change)),
            ("oneOf" | "anyOf", Json::Array(choices)) => {
                choices.iter_mut().for_each(|inner| visit(inner, change))
            }
            ("items" | "additionalProperties", inner) => visit(inner, change),
            _ => {}
        }
    }
}

fn as_typed(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(as_typed),
        Json::Object(fields) => fields.values_mut().for_each(as_typed),
        Json::Number(number) if number.is_f64() => {
            *value = number.as_f64().map(|stored| decimal(stored as f32)).into()
        }
        _ => {}
    }
}
