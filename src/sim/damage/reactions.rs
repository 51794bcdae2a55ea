//! Giving an enemy a status, and what happens when it meets one that is there already.

use super::{Dose, burn};
use crate::{
    config::{Config, Reaction, StatusKind, Survivor},
    sim::{Body, Enemy, Event, Layers, Source, rules::Rules, world::World},
};

/// A reaction that two statuses have, and which of them lists it.
struct Meeting<'a> {
    reaction: &'a Reaction,
    this: StatusKind,
    other: StatusKind,
}

pub(super) fn give(index: usize, source: Source, dose: Dose, rules: &Rules, world: &mut World) {
    let enemy = &mut world.enemies.list[index];
    if !can_take(dose, enemy, rules) {
        return;
    }
    let meeting = first_meeting(dose.status, enemy, &rules.config);
    enemy.apply_status(dose, source, world.tick, rules);
    let Some(Meeting {
        reaction,
        this,
        other,
    }) = meeting
    else {
        return;
    };

    let kept = match reaction.keeps {
        Survivor::Neither => None,
        Survivor::This => Some(this),
        Survivor::Other => Some(other),
    };
    enemy.remove_statuses(
        |status| (status == this || status == other) && Some(status) != kept,
        rules,
    );
    let area = Body {
        centre: enemy.position,
        radius: reaction.splash,
    };
    world.events.push(Event::Reaction {
        status: this,
        with: other,
        position: area.centre,
        radius: area.radius,
    });

    let mut caught = std::mem::take(&mut world.scratch.found);
    caught.clear();
    caught.push((0.0, index));
    if reaction.splash > 0.0 {
        world.space.scan(area, Layers::ENEMY, |near, _| {
            caught.extend((near != index).then_some((0.0, near)))
        });
    }
    for &(_, index) in &caught {
        burn(index, reaction.damage.into(), this, source, rules, world);
        let enemy = &mut world.enemies.list[index];
        for dose in reaction
            .statuses
            .iter()
            .filter_map(|entry| Dose::of(entry, &rules.config))
        {
            if can_take(dose, enemy, rules) {
                enemy.apply_status(dose, source, world.tick, rules);
            }
        }
    }
    world.scratch.found = caught;
}

fn can_take(dose: Dose, enemy: &Enemy, rules: &Rules) -> bool {
    let is_immune = rules.modifiers.enemy(enemy).immune.contains(&dose.status);
    enemy.health > 0.0 && !dose.is_empty() && !is_immune
}

/// The new status's own reactions come before those that others have with it.
fn first_meeting<'a>(new: StatusKind, enemy: &Enemy, config: &'a Config) -> Option<Meeting<'a>> {
    let between = |this: StatusKind, other: StatusKind| {
        let mut reactions = config.status(this).reactions.iter();
        let reaction =
            reactions.find(|reaction| config.status_kind(&reaction.with) == Some(other))?;
        Some(Meeting {
            reaction,
            this,
            other,
        })
    };
    let present = || {
        enemy
            .applications()
            .iter()
            .map(|application| application.status)
    };
    present()
        .find_map(|old| between(new, old))
        .or_else(|| present().find_map(|old| between(old, new)))
}
