//! Giving each turret the profile of its tier and of the auras that it stands in.

use std::collections::BTreeMap;

use super::TurretProfile;
use crate::{
    config::{Map, TurretKind},
    sim::{rules::Rules, world::World},
};

/// By kind of turret, the tier whose aura counts.
type Auras = BTreeMap<TurretKind, u8>;

/// Call it when a turret comes, goes or changes, and when one with an aura is stunned or recovers.
pub(in crate::sim) fn refresh_turrets(rules: &mut Rules, world: &mut World) {
    let Rules {
        config, modifiers, ..
    } = rules;
    let tier_of = |kind: TurretKind, tier: u8| &config.turret(kind).tiers[usize::from(tier)];

    let mut auras_by_turret = BTreeMap::<usize, Auras>::new();
    for giver in &world.turrets.list {
        let def = tier_of(giver.kind, giver.tier);
        let aura = def.aura.as_ref().filter(|aura| !aura.modifiers.is_empty());
        let Some(aura) = aura.filter(|_| !giver.is_stunned(world.tick)) else {
            continue;
        };
        let centre = Map::centre(giver.cell);
        for index in world.turrets.within(centre, aura.range) {
            if world.turrets.list[index].id != giver.id {
                let auras = auras_by_turret.entry(index).or_default();
                let best = auras.entry(giver.kind).or_insert(giver.tier);
                if def.tier > tier_of(giver.kind, *best).tier {
                    *best = giver.tier;
                }
            }
        }
    }

    modifiers
        .turrets
        .truncate(modifiers.tier_starts[config.turrets.len()]);
    let mut shared = BTreeMap::new();
    for (index, turret) in world.turrets.list.iter_mut().enumerate() {
        let Some(auras) = auras_by_turret.get(&index) else {
            turret.profile = modifiers.tier_index(turret.kind, turret.tier);
            continue;
        };
        turret.profile = *shared
            .entry((turret.kind, turret.tier, auras))
            .or_insert_with(|| {
                let defs = auras
                    .iter()
                    .filter_map(|(&kind, &tier)| tier_of(kind, tier).aura.as_ref());
                let all = modifiers
                    .list
                    .iter()
                    .chain(defs.flat_map(|aura| &aura.modifiers));
                let profile = TurretProfile::new(turret.kind, turret.tier, all, config);
                modifiers.turrets.push(profile);
                modifiers.turrets.len() - 1
            });
    }
    world.turrets.note_roles(modifiers, world.tick);
}
