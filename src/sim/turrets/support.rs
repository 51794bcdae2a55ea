//! What turrets do with no weapon: auras and detection. A stun stops both.

use crate::sim::{Body, Layers, modifiers, rules::Rules, world::World};

pub(in crate::sim) fn give_support(rules: &mut Rules, world: &mut World) {
    let turrets = &world.turrets;
    let has_changed = |&(index, was_stunned): &(usize, bool)| {
        turrets.list[index].is_stunned(world.tick) != was_stunned
    };
    if turrets.supporters.iter().any(has_changed) {
        modifiers::refresh_turrets(rules, world);
    }

    let World {
        turrets,
        enemies,
        space,
        damage,
        ..
    } = world;
    for &(index, _) in turrets
        .supporters
        .iter()
        .filter(|(_, is_stunned)| !is_stunned)
    {
        let turret = &turrets.list[index];
        let profile = rules.modifiers.of(turret);
        let centre = turret.pivot(&profile.def);
        if enemies.any_cloaked && profile.def.detection > 0.0 {
            let reach = Body {
                centre,
                radius: profile.def.detection,
            };
            space.scan(reach, Layers::ENEMY, |index, _| {
                enemies.list[index].is_cloaked = false
            });
        }
        if let Some(aura) = profile
            .def
            .aura
            .as_ref()
            .filter(|_| !profile.aura.is_empty())
        {
            space.scan(
                Body {
                    centre,
                    radius: aura.range,
                },
                Layers::ENEMY,
                |index, _| {
                    if profile.def.targets.allows(enemies.list[index].flies()) {
                        for &dose in &profile.aura {
                            damage.dose(index, turret.source(), dose);
                        }
                    }
                },
            );
        }
    }
}
