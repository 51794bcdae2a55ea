//! Doubts about turrets and the hero's gun.

use super::{Doubt, doubts};
use crate::config::{
    EnemyDef, HitDef, ProjectileDef, ProjectileKind, RecoilDef, Targeting, Targets, TierDef,
    TurretDef, Weapon,
};

/// Whether some tier could do anything to an enemy as it first is.
pub(super) fn can_hit(turret: &TurretDef, enemy: &EnemyDef) -> bool {
    let form = enemy.form(0);
    turret.tiers.iter().any(|tier| {
        let Some(weapon) = tier.weapon() else {
            return false;
        };
        let gap = (form.height() - tier.muzzle_height).abs() - form.radius;
        let reaches = match weapon {
            Weapon::Trap(_) => !form.flies(),
            _ => gap < tier.reach(),
        };
        let hit = weapon.hit();
        let touches =
            (!form.flies() || hit.air_damage > 0.0) && hit.factor_against(&form.tags) > 0.0;
        let is_resisted = form.susceptibility(hit.damage_type.key()) == 0.0 && !hit.has_effects();
        tier.targets.allows(form.flies()) && reaches && touches && !is_resisted
    })
}

pub(super) fn of_tier(turret: &TurretDef, index: usize) -> Vec<Doubt> {
    let tier = &turret.tiers[index];
    let numbers = |tier: &TierDef| TierDef {
        name: String::new(),
        description: String::new(),
        cost: 0,
        tier: 0,
        from: None,
        parent: None,
        unlock: 0,
        model: None,
        icon: None,
        sound: None,
        ..tier.clone()
    };
    let parent = tier.parent.map(|parent| &turret.tiers[parent]);
    let is_same = parent.is_some_and(|parent| numbers(parent) == numbers(tier));
    let is_unlocked_early = parent.is_some_and(|parent| tier.unlock < parent.unlock);
    let is_empty_aura = tier
        .aura
        .as_ref()
        .is_some_and(|aura| aura.modifiers.is_empty() && aura.statuses.is_empty());
    let is_idle =
        tier.weapon().is_none() && tier.aura.is_none() && tier.detection == 0.0 && tier.income == 0;
    let mut found = Vec::from_iter(doubts([
        (is_same, "cost", "this upgrade changes no number".into()),
        (
            is_unlocked_early,
            "unlock",
            "it is unlocked before the tier that it follows".into(),
        ),
        (
            is_empty_aura,
            "aura",
            "this aura has no `modifiers` and no `statuses`".into(),
        ),
        (
            is_idle,
            "name",
            "it has no weapon, aura, detection or income, so it only stands in the way".into(),
        ),
    ]));
    found.extend(unused_keys(tier, parent));
    let Some(weapon) = tier.weapon() else {
        return found;
    };
    let TierDef {
        scan_range,
        fire_range,
        ..
    } = tier;
    let is_harmless =
        tier.targets == Targets::Air && (weapon.hit().air_damage == 0.0 || tier.is_trap());
    found.extend(doubts([
        (
            weapon.is_aimed() && scan_range < fire_range,
            "scan_range",
            format!("it sees only {scan_range} m of its `fire_range` of {fire_range} m"),
        ),
        (
            weapon.is_aimed() && tier.turn_speed == 0.0,
            "turn_speed",
            "its head cannot turn, so it fires only the way that it was built".into(),
        ),
        (
            is_harmless,
            "targets",
            "it aims only at flyers, and its `air_damage` is 0 or it is a trap".into(),
        ),
    ]));
    match weapon {
        Weapon::Projectile(shot) => found.extend(of_gun(shot, &tier.recoil, tier.fire_range)),
        _ => found.extend(of_hit(weapon.hit(), weapon.table())),
    }
    found
}

/// Keys that are set, not inherited, and mean nothing to its kind of weapon.
fn unused_keys(tier: &TierDef, parent: Option<&TierDef>) -> impl Iterator<Item = Doubt> {
    let weapon = tier.weapon();
    let is_unaimed = !weapon.is_some_and(Weapon::is_aimed);
    let has_no_range = matches!(weapon, None | Some(Weapon::Trap(_)));
    type IsSet = fn(&TierDef) -> bool;
    let keys: [(bool, &str, IsSet); 9] = [
        (is_unaimed, "scan_range", |tier| tier.scan_range > 0.0),
        (is_unaimed, "turn_speed", |tier| tier.turn_speed > 0.0),
        (is_unaimed, "targeting", |tier| {
            tier.targeting != Targeting::default()
        }),
        (is_unaimed, "trigger", |tier| tier.trigger.is_some()),
        (has_no_range, "fire_range", |tier| tier.fire_range > 0.0),
        (weapon.is_none(), "fire_interval", |tier| {
            tier.fire_interval != 1.0
        }),
        (weapon.is_none(), "charge", |tier| tier.charge > 0.0),
        (weapon.is_none(), "burst", |tier| tier.burst.is_some()),
        (weapon.is_none(), "skips", |tier| !tier.skips.is_empty()),
    ];
    let subject = weapon.map_or("a turret with no weapon".into(), |weapon| {
        format!("a {}", weapon.table())
    });
    doubts(keys.map(|(is_unused, key, is_set)| {
        let holds = is_unused && is_set(tier) && !parent.is_some_and(is_set);
        (holds, key, format!("`{key}` means nothing to {subject}"))
    }))
}

fn of_hit(hit: &HitDef, table: &str) -> Option<Doubt> {
    let is_inert = hit.damage == 0.0 && !hit.has_effects();
    is_inert.then(|| {
        (
            format!("{table}.damage"),
            "its shots do no damage and have no effect".into(),
        )
    })
}

pub(super) fn of_gun(
    shot: &ProjectileDef,
    recoil: &RecoilDef,
    fire_range: f32,
) -> impl Iterator<Item = Doubt> + use<> {
    let is_linear = shot.kind == ProjectileKind::Linear;
    let reach = shot.reach();
    let drifts = recoil.return_speed == 0.0 && recoil.kick != [0.0; 3];
    let goes_on = shot.pierce > 0 || shot.chain > 0;
    doubts([
        (
            reach < fire_range,
            "projectile.lifetime",
            format!(
                "its shots expire after {reach:.1} m, short of its `fire_range` of {fire_range} m"
            ),
        ),
        (
            shot.pierce > 0 && !is_linear,
            "projectile.pierce",
            "only a linear shot pierces".into(),
        ),
        (
            shot.chain > 0 && !is_linear,
            "projectile.chain",
            "only a linear shot chains".into(),
        ),
        (
            shot.homing > 0.0 && !is_linear,
            "projectile.homing",
            "only a linear shot homes".into(),
        ),
        (
            shot.proximity > 0.0 && goes_on,
            "projectile.proximity",
            "its fuse ends it before it can pierce or chain".into(),
        ),
        (
            shot.bounces > 0 && shot.kind == ProjectileKind::Boomerang,
            "projectile.bounces",
            "a boomerang does not bounce".into(),
        ),
        (
            drifts,
            "recoil.return_speed",
            "its recoil never dies away, so its aim drifts for good".into(),
        ),
    ])
    .chain(of_hit(&shot.hit, "projectile"))
}
