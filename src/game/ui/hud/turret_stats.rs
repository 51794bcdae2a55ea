//! A turret's numbers in words, and what an upgrade changes in them.

use crate::config::{HitDef, Targets, TierDef};
use crate::game::ui::format::figure;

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

/// Each is left out where it does not apply.
const STATS: [(&str, Reading); 17] = [
    ("Damage a hit", |tier| Some(figure(hit(tier)?.damage))),
    ("Shots a second", |tier| {
        tier.weapon()
            .map(|_| ((100.0 * tier.shots_a_second()).round() / 100.0).to_string())
    }),
    ("Range", |tier| metres(tier.range())),
    ("Projectiles", |tier| {
        count(tier.projectile.as_ref()?.count, 1)
    }),
    ("Blast", |tier| metres(tier.projectile.as_ref()?.splash)),
    ("Pierces", |tier| count(tier.projectile.as_ref()?.pierce, 0)),
    ("Bounces", |tier| {
        count(tier.projectile.as_ref()?.bounces, 0)
    }),
    ("Chains", |tier| count(tier.projectile.as_ref()?.chain, 0)),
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

pub(super) fn of(tier: &TierDef) -> Vec<(&'static str, String)> {
    STATS
        .iter()
        .filter_map(|&(name, read)| Some((name, read(tier)?)))
        .collect()
}

/// The name of each stat that differs, with its value before and after.
pub(super) fn changes(from: &TierDef, to: &TierDef) -> Vec<(&'static str, String, String)> {
    let shown = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let pairs = STATS
        .iter()
        .map(|&(name, read)| (name, shown(read(from)), shown(read(to))));
    pairs.filter(|(_, before, after)| before != after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;

    #[test]
    fn every_shipped_upgrade_shows_a_change_and_only_changes() {
        let config = Sources::built_in().load().unwrap();
        for turret in &config.turrets {
            for (index, from) in turret.tiers.iter().enumerate() {
                assert_eq!(changes(from, from), []);
                for to in turret.upgrades(index) {
                    assert_ne!(
                        changes(from, &turret.tiers[to]),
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
            changes(from, &to),
            [("Range", format!("{} m", from.range()), "3 m".into())]
        );
    }
}
