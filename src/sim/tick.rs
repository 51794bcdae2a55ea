//! The whole tick. Commands are not part of it: they are carried out at once, between ticks.

use super::{
    bolts, damage, enemies, hero, projectiles, rules::Rules, score, sling, terrain, turrets, waves,
    world::World,
};

pub(super) fn run(rules: &mut Rules, world: &mut World) {
    waves::start_if_due(rules, world);
    terrain::change_if_due(rules, world);
    waves::send(rules, world);

    enemies::walk(rules, world);
    hero::walk(rules, world);
    world.index_enemies();

    // From here until the dead are removed no enemy comes or goes, so indices into the list hold
    // good.
    enemies::run_statuses(rules, world);
    enemies::use_abilities(rules, world);
    enemies::steer(world);
    turrets::give_support(rules, world);

    // Weapons only queue their hits, so that all the shots of one tick meet the same enemies.
    damage::tally_claims(rules, world);
    turrets::aim(rules, world);
    turrets::fire(rules, world);
    hero::fire(rules, world);
    projectiles::fly(rules, world);
    sling::fly(rules, world);
    bolts::fly(rules, world);
    damage::apply(rules, world);

    enemies::remove_dead(rules, world);
    waves::clear(rules, world);
    score::settle_outcome(rules, world);
    world.tick += 1;
}
