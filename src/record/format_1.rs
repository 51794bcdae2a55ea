//! Brings saves and replays of format 1 up to format 2.

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Replay, replay::thaw};
use crate::{
    config::{Config, Folder, GAME_FILE, Weapon},
    sim::{Payload, Source},
};

/// Slows and fires were rules of their own, and these statuses do just what they did. They are in
/// order of id, so these are also their indices in the state.
const STATUSES: [(&str, &str); 2] = [
    (
        "burn",
        "name = 'Burning'\ndamage = 1.0\ndamage_type = 'fire'\nlook = 'burning'\n",
    ),
    (
        "slow",
        "name = 'Slowed'\nmodifiers = [{ stat = 'speed', multiply = 0.0 }]\nlook = 'chilled'\n",
    ),
];
const BURN: usize = 0;
const SLOW: usize = 1;

/// Why a file could not be brought up to date.
type Damage = String;

pub(super) fn migrate_replay(replay: &mut Json) -> Result<(), Damage> {
    let checksums = field(replay, "pulses")?.take();
    extend(
        replay,
        json!({ "checksums": checksums, "earlier_rules": true }),
    )?;
    let files = field(replay, "files")?;
    for (id, text) in STATUSES {
        set(files, &Folder::Statuses.file(id), json!(text))?;
    }
    migrate_game_file(files)?;
    for entry in list(field(replay, "entries")?)? {
        if let Some(edit) = entry.pointer_mut("/1/edit") {
            migrate_game_file(edit)?;
        }
    }
    Ok(())
}

/// Writes out the new keys, so that no later release's built-in values show through.
fn migrate_game_file(files: &mut Json) -> Result<(), Damage> {
    let Some(Json::String(text)) = files.get_mut(GAME_FILE) else {
        return Ok(());
    };
    let mut game: toml::Table = text
        .parse()
        .map_err(|error| format!("{GAME_FILE}: {error}"))?;
    if let Some(toml::Value::Table(combat)) = game.get_mut("combat") {
        combat.extend(toml::toml! {
            freeze_limit = 0.0
            slow_status = "slow"
            burn_status = "burn"
        });
    }
    if let Some(toml::Value::Table(difficulties)) = game.get_mut("difficulties") {
        for difficulty in difficulties
            .iter_mut()
            .filter_map(|(_, value)| value.as_table_mut())
        {
            difficulty.insert("modifiers".into(), toml::Value::Array(Vec::new()));
        }
    }
    *text = game.to_string();
    Ok(())
}

pub(super) fn migrate_save(save: &mut Json) -> Result<(), Damage> {
    let record = field(save, "record")?;
    migrate_replay(record)?;
    let record = Replay::deserialize(&*record).map_err(|error| error.to_string())?;
    let mut configs = BTreeMap::<usize, Arc<Config>>::new();
    let mut config_after = |edits: usize| match configs.get(&edits) {
        Some(config) => Ok::<_, Damage>(config.clone()),
        None => {
            let config =
                thaw(&record.files_after(edits)).map_err(|problems| problems.to_string())?;
            Ok(configs.entry(edits).or_insert(config).clone())
        }
    };
    migrate_state(
        field(save, "state")?,
        &*config_after(record.edits().count())?,
    )?;
    for mark in list(field(save, "marks")?)? {
        let config = config_after(read(mark, "edits")?)?;
        migrate_state(field(mark, "state")?, &config)?;
    }
    Ok(())
}

fn migrate_state(state: &mut Json, config: &Config) -> Result<(), Damage> {
    let tick = field(state, "clock")?.take();
    let rng = field(state, "chance")?.take();
    extend(
        state,
        json!({ "tick": tick, "rng": rng, "map_changes": 0, "granted": [], "bolts": [] }),
    )?;
    for enemy in list(field(field(state, "enemies")?, "list")?)? {
        migrate_enemy(enemy, config)?;
    }
    for turret in list(field(field(state, "turrets")?, "list")?)? {
        let facing = facing_of(read(turret, "head")?);
        let previous = facing_of(read(turret, "previous_head")?);
        extend(
            turret,
            json!({ "facing": facing, "previous_facing": previous, "built_at": 0, "used": 0 }),
        )?;
        migrate_gun(turret)?;
    }
    migrate_gun(field(state, "hero")?)?;
    let pool = field(state, "pool")?;
    set(pool, "beams", json!(0))?;
    for shot in list(field(pool, "slots")?)? {
        migrate_shot(shot, config)?;
    }
    migrate_stats(field(state, "stats")?)
}

fn migrate_enemy(enemy: &mut Json, config: &Config) -> Result<(), Damage> {
    let def = config.enemies.get(read::<usize>(enemy, "kind")?);
    let def = def.ok_or("an enemy is of no known kind")?;
    for name in ["health", "max_health", "shield"] {
        let widened = f64::from(read::<f32>(enemy, name)?);
        set(enemy, name, json!(widened))?;
    }
    let mut statuses = Vec::new();
    if let Some(fire) = enemy.get("burning").filter(|fire| fire.is_object()) {
        statuses.push(json!({ "status": BURN, "strength": fire["damage"], "until": fire["until"], "source": fire["source"] }));
    }
    let slow: f32 = read(enemy, "slow")?;
    if slow > 0.0 {
        // It was stored with the enemy's resistance already taken off.
        let strength = (slow / (1.0 - def.slow_resistance)).min(1.0);
        statuses.push(json!({ "status": SLOW, "strength": strength, "until": enemy["slow_until"], "source": Source::Hero }));
    }
    let condition = json!({
        "statuses": statuses,
        "memory": [["hunt", enemy["hunted"]]],
        "hurt_at": enemy["hit_at"],
        "chase": enemy["heading"],
        "knocked": enemy["knocked"],
        "hops": enemy["hops"],
    });
    let lag = enemy.get("lag").cloned().unwrap_or(json!(0.0));
    extend(enemy, json!({ "condition": condition, "lag": lag }))
}

/// The way that a head looks, as `(x, z)`, from the quaternion of its yaw.
fn facing_of([_, y, _, w]: [f32; 4]) -> [f32; 2] {
    [-2.0 * y * w, y * y - w * w]
}

fn migrate_gun(holder: &mut Json) -> Result<(), Damage> {
    if let Some(Json::Object(target)) = holder.get_mut("target") {
        target.entry("committed").or_insert(json!(false));
    }
    extend(field(holder, "gun")?, json!({ "burst": 0, "charged": 0 }))
}

/// A shot looked its numbers up in the config, and now carries them.
fn migrate_shot(shot: &mut Json, config: &Config) -> Result<(), Damage> {
    let source: Source = read(shot, "source")?;
    let def = source
        .projectile(config)
        .ok_or("a shot is from no known gun")?;
    let mut payload = Payload::of_weapon(source, Weapon::Projectile(def), config);
    payload.pierce = payload.pierce.saturating_sub(read(shot, "pierced")?);
    payload.chain = payload.chain.saturating_sub(read(shot, "chained")?);
    payload.bounces = payload.bounces.saturating_sub(read(shot, "bounced")?);
    payload.through_portal = read::<u32>(shot, "hops")? > 0;
    let ballistics = json!({
        "lifetime": def.lifetime,
        "radius": def.radius,
        "restitution": def.restitution,
        "chain_range": def.chain_range,
        "homing": 0.0,
        "proximity": 0.0,
        "is_raised": false,
    });
    if let Some(claim) = shot.get_mut("claim").filter(|claim| claim.is_object()) {
        let blow = json!({ "damage": claim["damage"], "shield_damage": 1.0, "armor": 0.0 });
        set(claim, "blow", blow)?;
    }
    extend(
        shot,
        json!({ "payload": payload, "ballistics": ballistics }),
    )
}

fn migrate_stats(stats: &mut Json) -> Result<(), Damage> {
    let new_totals = || json!({ "portal_damage": 0.0, "earned": 0 });
    for gun in list(field(stats, "turrets")?)? {
        extend(gun, new_totals())?;
    }
    for name in ["hero", "sling"] {
        extend(field(stats, name)?, new_totals())?;
    }
    for enemy in list(field(stats, "enemies")?)? {
        set(enemy, "regrew", json!(0))?;
    }
    Ok(())
}

fn field<'a>(object: &'a mut Json, name: &str) -> Result<&'a mut Json, Damage> {
    object
        .get_mut(name)
        .ok_or_else(|| format!("missing field `{name}`"))
}

fn read<T: serde::de::DeserializeOwned>(object: &mut Json, name: &str) -> Result<T, Damage> {
    T::deserialize(&*field(object, name)?).map_err(|error| format!("`{name}`: {error}"))
}

fn list(value: &mut Json) -> Result<&mut Vec<Json>, Damage> {
    value
        .as_array_mut()
        .ok_or_else(|| "a list is missing".into())
}

fn set(object: &mut Json, name: &str, value: Json) -> Result<(), Damage> {
    extend(object, json!({ name: value }))
}

fn extend(object: &mut Json, more: Json) -> Result<(), Damage> {
    match (object, more) {
        (Json::Object(fields), Json::Object(more)) => {
            fields.extend(more);
            Ok(())
        }
        _ => Err("a table is missing".into()),
    }
}
