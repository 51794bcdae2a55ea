//! Beams. A beam is a straight shot that covers its whole range at once, and may then jump on.

use bevy::math::Vec3;

use crate::{
    config::BeamDef,
    sim::{
        Cast, Event, Payload,
        projectiles::{Discharge, Shot, fly_at_once, nearest_new_enemy},
        rules::Rules,
        world::World,
    },
};

pub(in crate::sim) fn fire_beam(
    def: &BeamDef,
    range: f32,
    discharge: &Discharge,
    rules: &Rules,
    world: &mut World,
) {
    world.note_fired(discharge, 1);
    world.note_shot(discharge, discharge.muzzle);
    // Its hit lands at the end of the tick, and the guns that fire before then should know of it.
    if let Some(aim) = discharge.target {
        world.claim(&aim, &discharge.payload, rules);
    }
    let mut shot = Shot::beam(discharge, range, world.pool.next_beam_id());
    let last_hit = fly_at_once(&mut shot, rules, world);
    let mut tips = Vec::from_iter(last_hit.filter(|_| shot.payload.chain > 0));
    for _ in 0..shot.payload.chain {
        shot.payload.damage *= def.falloff;
        let mut next = Vec::new();
        for tip in tips {
            let from = world.enemies.list[tip].position;
            for _ in 0..def.forks {
                let Some(index) = nearest_new_enemy(&shot, from, def.chain_range, rules, world)
                else {
                    break;
                };
                shot.note_struck(world.enemies.list[index].id);
                jump(from, index, shot.id, &shot.payload, world);
                next.push(index);
            }
        }
        tips = next;
    }
}

fn jump(from: Vec3, index: usize, shot: u64, payload: &Payload, world: &mut World) {
    let to = world.enemies.list[index].position;
    world.events.push(Event::Streak {
        source: payload.source,
        shot,
        from,
        to,
    });
    world
        .damage
        .hit(index, payload, Cast::between(from, to).direction);
}
