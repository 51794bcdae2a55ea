//! A turret's numbers in words, and what an upgrade changes in them.

use crate::config::{Config, HitDef, ModifierDef, StatusUse, Tag, Targets, TierDef, Weapon};
use crate::game::ui::format::{capitalised, figure};

/// A name and its value.
pub(super) type Row = (String, String);
type Reading = fn(&TierDef) -> Option<String>;

fn metres(distance: f32) -> Option<String> {
    (distance > 0.0).then(|| format!("{} m", figure(distance)))
}

fn count(number: u32, usual: u32) -> Option<String> {
    (number != usual).then(|| number.to_string())
}

fn factor(factor: f32) -> Option<String> {
    (factor != 1.0).then(|| format!("{:.0}%", factor * 100.0))
}

fn hit(tier: &TierDef) -> Option<&HitDef> {
    Some(tier.weapon()?.hit())
}

fn seconds(seconds: f32) -> String {
    format!("{} s", (100.0 * seconds).round() / 100.0)
}

/// Each is left out where it does not apply.
const STATS: &[(&str, Reading)] = &[
    ("Weapon", |tier| match tier.weapon()? {
        Weapon::Projectile(_) => None,
        other => Some(capitalised(other.table())),
    }),
    ("Damage a hit", |tier| Some(figure(hit(tier)?.damage))),
    ("Damage type", |tier| {
        let kind = &hit(tier)?.damage_type;
        (*kind != Tag::physical()).then(|| capitalised(kind.as_str()))
    }),
    ("Ramps up to", |tier| {
        let ramp = tier.beam.as_ref()?.ramp?;
        Some(format!("×{} in {}", figure(ramp.to), seconds(ramp.seconds)))
    }),
    ("Shots a second", |tier| {
        tier.weapon()
            .map(|_| ((100.0 * tier.shots_a_second()).round() / 100.0).to_string())
    }),
    ("Range", |tier| metres(tier.range())),
    ("Burst", |tier| Some(format!("{} shots", tier.burst?.shots))),
    ("Charges for", |tier| {
        (tier.charge > 0.0).then(|| seconds(tier.charge))
    }),
    ("Uses a wave", |tier| {
        Some(tier.trap.as_ref()?.uses?.to_string())
    }),
    ("Income a wave", |tier| count(tier.income, 0)),
    ("Detects within", |tier| metres(tier.detection)),
    ("Aura", |tier| metres(tier.aura.as_ref()?.range)),
    ("Projectiles", |tier| {
        count(tier.projectile.as_ref()?.count, 1)
    }),
    ("Blast", |tier| match tier.weapon()? {
        Weapon::Projectile(shot) => metres(shot.splash),
        Weapon::Trap(trap) => metres(trap.splash),
        Weapon::Beam(_) | Weapon::Pulse(_) => None,
    }),
    ("Proximity fuse", |tier| {
        metres(tier.projectile.as_ref()?.proximity)
    }),
    ("Homes at", |tier| {
        let homing = tier.projectile.as_ref()?.homing;
        (homing > 0.0).then(|| format!("{}°/s", figure(homing)))
    }),
    ("Pierces", |tier| {
        let of_beam = tier.beam.as_ref().map(|beam| beam.pierce);
        count(
            of_beam.or_else(|| Some(tier.projectile.as_ref()?.pierce))?,
            0,
        )
    }),
    ("Bounces", |tier| {
        count(tier.projectile.as_ref()?.bounces, 0)
    }),
    ("Chains", |tier| {
        let of_beam = tier.beam.as_ref().map(|beam| beam.chain);
        count(
            of_beam.or_else(|| Some(tier.projectile.as_ref()?.chain))?,
            0,
        )
    }),
    ("Forks", |tier| count(tier.beam.as_ref()?.forks, 1)),
    ("Each jump keeps", |tier| {
        factor(tier.beam.as_ref()?.falloff)
    }),
    ("Slows", |tier| {
        hit(tier)?
            .slow
            .map(|slow| format!("{:.0}%, {} s", slow.amount * 100.0, figure(slow.seconds)))
    }),
    ("Burns", |tier| {
        hit(tier)?
            .burn
            .map(|burn| format!("{}/s, {} s", figure(burn.damage), figure(burn.seconds)))
    }),
    ("Knockback", |tier| metres(hit(tier)?.knockback)),
    ("Ignores armour", |tier| {
        Some(hit(tier)?.armor_piercing)
            .filter(|&armor| armor > 0.0)
            .map(figure)
    }),
    ("Against shields", |tier| factor(hit(tier)?.shield_damage)),
    ("Against flyers", |tier| {
        factor(hit(tier)?.air_damage).filter(|_| tier.targets != Targets::Ground)
    }),
    ("Aims at", |tier| {
        (tier.targets != Targets::All).then(|| format!("{:?} only", tier.targets))
    }),
    ("Fires over walls", |tier| {
        (tier.projectile.is_some() && !tier.is_direct()).then(|| "Yes".into())
    }),
    ("Turns", |tier| {
        tier.weapon()?
            .is_aimed()
            .then(|| format!("{}°/s", figure(tier.turn_speed)))
    }),
];

fn status_name<'a>(id: &'a str, config: &'a Config) -> &'a str {
    config
        .status_kind(id)
        .map_or(id, |kind| &config.status(kind).name)
}

fn status_row(prefix: &str, dose: &StatusUse, config: &Config) -> Row {
    let strength = factor(dose.strength).map(|share| format!("{share}, "));
    (
        format!("{prefix}{}", status_name(&dose.status, config)),
        format!("{}{}", strength.unwrap_or_default(), seconds(dose.seconds)),
    )
}

fn aura_row(modifier: &ModifierDef, config: &Config) -> Option<Row> {
    let (name, value) = match &modifier.gives {
        Some(dose) => status_row("hits give ", dose, config),
        None => {
            let added = (modifier.add != 0.0).then(|| format!("{:+}", modifier.add));
            let scaled = (modifier.multiply != 1.0)
                .then(|| format!("{:+.0}%", (modifier.multiply - 1.0) * 100.0));
            let stat = toml::Value::try_from(modifier.stat?).ok()?;
            let amounts = Vec::from_iter(added.into_iter().chain(scaled));
            (stat.as_str()?.replace('_', " "), amounts.join(", "))
        }
    };
    let only = Vec::from_iter(modifier.only.iter().map(Tag::as_str));
    let whom = if only.is_empty() {
        "Turrets".into()
    } else {
        capitalised(&only.join(", "))
    };
    Some((format!("{whom}: {name}"), value))
}

pub(super) fn of(tier: &TierDef, config: &Config) -> Vec<Row> {
    let fixed = STATS
        .iter()
        .filter_map(|&(name, read)| Some((name.into(), read(tier)?)));
    let mut rows: Vec<Row> = fixed.collect();
    if let Some(hit) = hit(tier) {
        rows.extend(hit.statuses.iter().map(|dose| status_row("", dose, config)));
        let against = hit.against.iter();
        rows.extend(
            against.filter_map(|(tag, &times)| Some((format!("Against {tag}"), factor(times)?))),
        );
    }
    if !tier.skips.is_empty() {
        let names = Vec::from_iter(tier.skips.iter().map(|id| status_name(id, config)));
        rows.push(("Passes over".into(), names.join(", ")));
    }
    if let Some(aura) = &tier.aura {
        rows.extend(
            aura.modifiers
                .iter()
                .filter_map(|modifier| aura_row(modifier, config)),
        );
        rows.extend(
            aura.statuses
                .iter()
                .map(|dose| status_row("Enemies: ", dose, config)),
        );
    }
    rows
}

/// The name of each stat that differs, with its value before and after.
pub(super) fn changes(
    from: &TierDef,
    to: &TierDef,
    config: &Config,
) -> Vec<(String, String, String)> {
    let [mut before, after] = [from, to].map(|tier| of(tier, config));
    let mut changes = Vec::new();
    for (name, new) in after {
        let index = before.iter().position(|(other, _)| *other == name);
        let old = index.map_or("–".into(), |index| before.remove(index).1);
        changes.extend((old != new).then_some((name, old, new)));
    }
    changes.extend(
        before
            .into_iter()
            .map(|(name, old)| (name, old, "–".into())),
    );
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;

    #[test]
    fn every_kind_of_weapon_and_support_is_put_into_words() {
        let config = Sources::built_in().load().unwrap();
        let words = |keys: &str| {
            let tier = toml::from_str(&format!("name = 'Mine'\ncost = 1\n{keys}")).unwrap();
            let rows = of(&tier, &config).into_iter();
            Vec::from_iter(rows.map(|(name, value)| format!("{name} = {value}"))).join("; ")
        };
        assert_eq!(
            words(
                "fire_range = 8\nturn_speed = 90\nfire_interval = 0.5\n[beam]\ndamage = 3\ndamage_type = 'magic'\nchain = 2\nforks = 2\nramp = { to = 4, seconds = 3 }"
            ),
            "Weapon = Beam; Damage a hit = 3; Damage type = Magic; Ramps up to = ×4 in 3 s; Shots a second = 2; Range = 8 m; Chains = 2; Forks = 2; Turns = 90°/s"
        );
        assert_eq!(
            words(
                "[trap]\ndamage = 9\nuses = 5\nstatuses = [{ status = 'slow', seconds = 2, strength = 0.5 }]"
            ),
            "Weapon = Trap; Damage a hit = 9; Shots a second = 1; Uses a wave = 5; Slowed = 50%, 2 s"
        );
        assert_eq!(
            words(
                "income = 20\ndetection = 7\n[aura]\nrange = 5\nmodifiers = [{ stat = 'fire_rate', multiply = 1.25 }]"
            ),
            "Income a wave = 20; Detects within = 7 m; Aura = 5 m; Turrets: fire rate = +25%"
        );
    }

    #[test]
    fn every_shipped_upgrade_shows_a_change_and_only_changes() {
        let config = Sources::built_in().load().unwrap();
        for turret in &config.turrets {
            for (index, from) in turret.tiers.iter().enumerate() {
                assert_eq!(changes(from, from, &config), []);
                for to in turret.upgrades(index) {
                    assert_ne!(
                        changes(from, &turret.tiers[to], &config),
                        [],
                        "{} shows nothing for its price",
                        turret.tiers[to].name
                    );
                }
            }
        }
        let from = config.turrets[0].base();
        let to = TierDef {
            fire_range: 3.0,
            ..from.clone()
        };
        assert_eq!(
            changes(from, &to, &config),
            [("Range".into(), format!("{} m", from.range()), "3 m".into())]
        );
    }
}
