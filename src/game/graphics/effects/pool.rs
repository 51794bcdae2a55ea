//! Chooses which of a frame's bursts the fixed pools of emitters serve.

use bevy::prelude::*;

use super::recipes::Burst;
use super::spray::Spray;
use crate::config::Shape;

/// What the pools can take in one frame, and how the player wants it.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Sprays of light, then of solids.
    pub sprays: [usize; 2],
    /// The share of each spray's particles that are drawn.
    pub density: f32,
    /// The most that a colour channel may be.
    pub brightest: f32,
    /// Whether the brief, bright forms are drawn.
    pub flashes: bool,
}

impl Budget {
    fn fit(&self, spray: Spray) -> Option<Spray> {
        let count = (spray.count as f32 * self.density).ceil() as u32;
        let colour = spray
            .colour
            .map(|colour| colour * (self.brightest / colour.to_vec3().max_element()).min(1.0));
        (self.flashes || !matches!(spray.shape, Shape::Star | Shape::Flare | Shape::Bolt))
            .then_some(Spray {
                count,
                colour,
                ..spray
            })
    }
}

/// The sprays of light and of solids for the bursts nearest `focus`. The rest are dropped: a late
/// effect would mislead.
pub fn serve(bursts: &mut [Burst], focus: Vec3, budget: Budget) -> [Vec<Spray>; 2] {
    // The margin lets importance count at the focus too.
    let remoteness = |burst: &Burst| (burst.at.distance(focus) + 5.0) / burst.effect.importance();
    let order = |a: &Burst, b: &Burst| remoteness(a).total_cmp(&remoteness(b));
    let most = bursts.len().min(budget.sprays.iter().sum());
    if most < bursts.len() {
        bursts.select_nth_unstable_by(most, order);
    }
    bursts[..most].sort_unstable_by(order);

    let mut served = [Vec::new(), Vec::new()];
    for spray in bursts[..most]
        .iter()
        .flat_map(Burst::sprays)
        .filter_map(|spray| budget.fit(spray))
    {
        let pool = usize::from(spray.shape.is_solid());
        if served[pool].len() < budget.sprays[pool] {
            served[pool].push(spray);
        }
    }
    served
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, LazyLock};

    use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};

    use super::super::recipes::{Effect, FIRE};
    use super::*;
    use crate::config::{Config, EffectDef, Look, Sources};

    const AMPLE: Budget = Budget {
        sprays: [64, 64],
        density: 1.0,
        brightest: 9.0,
        flashes: true,
    };

    fn part(pick: fn(&Look) -> &Arc<EffectDef>) -> Effect {
        static CONFIG: LazyLock<Config> = LazyLock::new(|| Sources::built_in().load().unwrap());
        Effect::Look(pick(CONFIG.plain_look()).clone())
    }

    fn explosion() -> Effect {
        part(|look| &look.blast)
    }

    fn burst(effect: Effect, x: f32) -> Burst {
        Burst::new(effect, Vec3::X * x, FIRE)
    }

    fn all(effect: Effect, budget: Budget) -> Vec<Spray> {
        serve(&mut [burst(effect, 0.0)], Vec3::ZERO, budget).concat()
    }

    proptest! {
        #[test]
        fn a_full_pool_serves_the_nearest(mut places in prop::collection::vec(-99f32..99.0, 0..300), room in 0usize..40) {
            let mut bursts: Vec<_> = places.iter().map(|&x| burst(part(|look| &look.muzzle), x)).collect();
            let [served, _] = serve(&mut bursts, Vec3::ZERO, Budget { sprays: [room, 8], ..AMPLE });
            places.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
            prop_assert_eq!(served.len(), room.min(places.len()));
            prop_assert!(served.iter().zip(places).all(|(spray, x)| (spray.origin.x.abs() - x.abs()).abs() < 1e-3));
        }
    }

    #[test]
    fn a_far_explosion_is_not_crowded_out_by_near_sparks() {
        let mut bursts = vec![burst(part(|look| &look.impact), 2.0); 500];
        bursts.push(burst(explosion(), 20.0));
        let [light, _] = serve(
            &mut bursts,
            Vec3::ZERO,
            Budget {
                sprays: [16, 16],
                ..AMPLE
            },
        );
        assert!(light.iter().any(|spray| spray.origin.x == 20.0));
    }

    #[test]
    fn reduced_flashing_leaves_an_explosion_that_neither_flashes_nor_blooms() {
        let glaring = |spray: &Spray| {
            spray.shape == Shape::Star || spray.colour[0].to_vec3().max_element() > 1.0
        };
        assert!(all(explosion(), AMPLE).iter().any(glaring));
        let calm = all(
            explosion(),
            Budget {
                brightest: 0.9,
                flashes: false,
                ..AMPLE
            },
        );
        assert!(!calm.is_empty() && !calm.iter().any(glaring));
    }

    #[test]
    fn a_low_density_thins_sprays_but_empties_none() {
        let thin = all(
            explosion(),
            Budget {
                density: 0.01,
                ..AMPLE
            },
        );
        assert_eq!(thin.len(), all(explosion(), AMPLE).len());
        assert!(thin.iter().all(|spray| spray.count == 1));
    }
}
