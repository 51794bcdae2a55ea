//! Which turrets can fairly be ranked by their damage for a credit, and how.

use crate::{
    config::{Targets, TierDef, TurretDef},
    sim::{GunStats, Match},
};

/// Whether any of its tiers deals damage itself.
pub fn deals_damage(turret: &TurretDef) -> bool {
    let hurts = |tier: &TierDef| {
        tier.nominal_dps() > 0.0
            || tier
                .weapon()
                .is_some_and(|weapon| weapon.hit().burn.is_some())
    };
    turret.tiers.iter().any(hurts)
}

/// Whether part of its price buys something other than damage to any enemy. Damage for a credit
/// understates such a turret, so it is never called weak, and no other is measured against it.
pub fn is_specialist(turret: &TurretDef) -> bool {
    let specialises = |tier: &TierDef| tier.gives_support() || tier.targets == Targets::Air;
    !deals_damage(turret) || turret.tiers.iter().any(specialises)
}

/// The other turrets in a match that the turret `id` is measured against.
pub fn peers<'a>(game: &'a Match, id: &str) -> impl Iterator<Item = (&'a TurretDef, &'a GunStats)> {
    let turrets = game.config().turrets.iter().zip(&game.stats().turrets);
    turrets.filter(move |(turret, gun)| turret.id != id && gun.spent > 0 && !is_specialist(turret))
}

/// A turret's damage for a credit over that of some others, as a numerator and a denominator.
pub fn sample<'a>(
    gun: &GunStats,
    others: impl IntoIterator<Item = &'a GunStats>,
) -> Option<(f64, f64)> {
    let spent = gun.spent as f64;
    let mut their_damage = 0.0;
    let mut their_spent = 0.0;
    for other in others {
        their_damage += other.damage;
        their_spent += other.spent as f64;
    }
    // The weights of Mantel and Haenszel, which pool ratios of rates over unlike matches.
    let all = spent + their_spent;
    (spent > 0.0 && their_spent > 0.0)
        .then(|| (gun.damage * their_spent / all, their_damage * spent / all))
}
