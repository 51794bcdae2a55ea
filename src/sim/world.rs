//! Everything in a match that changes.

use serde::{Deserialize, Serialize};

use super::{
    Bolt, Hero, Portals, Routes, Score, Sling, Space, Stats, Waves,
    damage::{Claims, DamageQueue},
    enemies::Enemies,
    event::Events,
    modifiers::{self, Grant},
    projectiles::Pool,
    rng::Rng,
    rules::Rules,
    turrets::{Shortlist, Turrets},
};
use crate::config::Map;

/// Lists the state once, so that nothing can be saved and not hashed, or hashed and not restored.
macro_rules! state {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// The whole state of a match. Kinds in it are indices into the config that it was taken
        /// under.
        #[derive(Clone, Serialize, Deserialize)]
        pub struct Snapshot {
            pub(super) seed: u64,
            $($(#[$doc])* pub(super) $name: $type,)*
        }

        pub(super) struct World {
            $($(#[$doc])* pub $name: $type,)*
            // The rest is worked out from the state, or is empty between ticks.
            pub space: Space,
            pub routes: Routes,
            pub events: Events,
            pub damage: DamageQueue,
            pub claims: Claims,
            pub scratch: Scratch,
        }

        impl World {
            fn holding(state: Snapshot, space: Space, routes: Routes) -> Self {
                Self {
                    $($name: state.$name,)*
                    space,
                    routes,
                    events: Events::default(),
                    damage: DamageQueue::default(),
                    claims: Claims::default(),
                    scratch: Scratch::default(),
                }
            }

            pub fn snapshot(&self, seed: u64) -> Snapshot {
                Snapshot { seed, $($name: self.$name.clone(),)* }
            }

            pub fn state(&self) -> impl Serialize {
                ($(&self.$name,)*)
            }
        }
    };
}

state! {
    /// The number of the tick under way; between ticks, the number that have been played.
    tick: u32,
    rng: Rng,
    score: Score,
    waves: Waves,
    /// How many of the level's changes the map has had.
    map_changes: u32,
    /// The modifiers that have come since the match was made.
    granted: Vec<Grant>,
    enemies: Enemies,
    turrets: Turrets,
    pool: Pool,
    bolts: Vec<Bolt>,
    hero: Hero,
    sling: Sling,
    portals: Portals,
    stats: Stats,
}

/// Working room that is kept from tick to tick, so that a tick allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub shortlist: Shortlist,
    /// Enemies that a query found, each as a distance and an index.
    pub found: Vec<(f32, usize)>,
}

impl World {
    /// `rules` must be as they were when the snapshot was taken, or fit it as well.
    pub fn new(state: Snapshot, rules: &mut Rules) -> Self {
        let routes = Routes::new(rules, state.turrets.obstacles(&rules.config));
        let mut world = Self::holding(state, Space::new(&rules.map), routes);
        world.turrets.settle(&rules.map);
        modifiers::refresh(rules, &mut world);
        world
            .waves
            .recount(rules, world.enemies.list.iter().map(|enemy| enemy.wave));
        world.index_enemies();
        world
    }
}

impl Snapshot {
    pub(super) fn at_start(rules: &Rules) -> Self {
        Self {
            seed: rules.seed,
            tick: 0,
            rng: Rng::new(rules.seed),
            score: Score::at_start(rules),
            waves: Waves::default(),
            map_changes: 0,
            granted: Vec::new(),
            enemies: Enemies::default(),
            turrets: Turrets::default(),
            pool: Pool::default(),
            bolts: Vec::new(),
            hero: Hero::new(Map::centre(rules.map.hero), &rules.modifiers.hero),
            sling: Sling::new(&rules.modifiers.sling),
            portals: Portals::default(),
            stats: Stats::new(&rules.config),
        }
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn waves_started(&self) -> u32 {
        self.waves.started
    }

    /// How many enemies are alive in it.
    pub fn crowd(&self) -> usize {
        self.enemies.list.len()
    }
}
