//! The one door to a match, for the window, bots, replays and tests alike.

use std::sync::Arc;

use bevy::ecs::{prelude::*, system::SystemState};

use super::{
    Charge, Command, Enemy, Event, Hero, Outcome, Panel, Portals, Refusal, Routes, Score, Shot,
    Sling, Snapshot, Space, Stats, Turret, Waves,
    damage::Harms,
    enemies::Enemies,
    event::Events,
    orders::Orders,
    projectiles::{Claims, Pool},
    rules::{Clock, Rules},
    tick,
    turrets::Turrets,
};
use crate::config::{Cell, Config, Level, Map, TierDef};

/// A Bevy `World` of its own with one schedule, made from a config, a level and a seed.
pub struct Match {
    pub(super) world: World,
    schedule: Schedule,
    orders: SystemState<Orders<'static>>,
    commands: Vec<(u32, Command)>,
    wave_starts: Vec<Snapshot>,
}

impl Match {
    pub fn new(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        let rules = Rules::new(config, level, seed);
        Self::assemble(Snapshot::at_start(&rules), rules)
    }

    /// A match in a state that fits its rules. All that is not in a snapshot is worked out again here.
    pub(super) fn assemble(mut state: Snapshot, rules: Rules) -> Self {
        let mut world = World::new();
        state
            .enemies
            .list
            .iter_mut()
            .for_each(|enemy| enemy.conform(rules.config.enemy(enemy.kind)));
        state
            .waves
            .recount(&rules, state.enemies.list.iter().map(|enemy| enemy.wave));
        state.turrets.map_cells();
        let mut space = Space::new(rules.map());
        space.set_enemies(state.enemies.list.iter().map(Enemy::body));
        world.insert_resource(space);
        world.insert_resource(Routes::new(
            rules.map(),
            state.turrets.list.iter().map(|turret| turret.cell),
        ));
        world.insert_resource(rules);
        world.init_resource::<Events>();
        world.init_resource::<Harms>();
        world.init_resource::<Claims>();
        state.install(&mut world);
        Self {
            orders: SystemState::new(&mut world),
            world,
            schedule: tick::schedule(),
            commands: Vec::new(),
            wave_starts: Vec::new(),
        }
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        self.world.resource_mut::<Events>().open_tick();
        if self.is_over() {
            self.world.resource_mut::<Events>().close_tick();
        } else {
            if self.waves().is_due(self.rules(), self.tick()) {
                self.wave_starts.push(self.snapshot());
            }
            self.schedule.run(&mut self.world);
            self.world.clear_trackers();
        }
    }

    /// Carries a command out at once, so that it works while the game is paused.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        // No file can hold a number that is not one, so such a command is kept as another that is refused just the same.
        let unknown = || Command::Build {
            kind: String::new(),
            cell: Cell::NEG_ONE,
        };
        self.commands.push((
            self.tick(),
            if command.is_sane() {
                command.clone()
            } else {
                unknown()
            },
        ));
        let before_wave = (command == Command::NextWave).then(|| self.snapshot());
        let result = self.orders().carry_out(&command);
        match result {
            Ok(()) => self.wave_starts.extend(before_wave),
            Err(refusal) => {
                self.world.resource_mut::<Stats>().refused += 1;
                self.world
                    .resource_mut::<Events>()
                    .push(Event::Refused(refusal));
            }
        }
        result
    }

    pub(super) fn orders(&mut self) -> Orders<'_> {
        self.orders
            .get_mut(&mut self.world)
            .expect("a match holds every resource from the start")
    }

    /// Takes the events so far. Those that nobody takes are forgotten a tick later.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.world.resource_mut::<Events>().into_inner().drain()
    }

    /// Takes the commands given so far, refused ones too, each with the tick that it came before.
    pub fn drain_commands(&mut self) -> impl Iterator<Item = (u32, Command)> {
        self.commands.drain(..)
    }

    /// Takes the state from the moment before each wave so far started.
    pub fn drain_wave_starts(&mut self) -> impl Iterator<Item = Snapshot> {
        self.wave_starts.drain(..)
    }

    pub(super) fn rules(&self) -> &Rules {
        self.world.resource()
    }

    pub fn config(&self) -> &Arc<Config> {
        &self.rules().config
    }

    /// With the map as the seed made it.
    pub fn level(&self) -> &Arc<Level> {
        &self.rules().level
    }

    pub fn map(&self) -> &Map {
        self.rules().map()
    }

    pub fn seed(&self) -> u64 {
        self.rules().seed
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.world.resource::<Clock>().0
    }

    pub fn score(&self) -> &Score {
        self.world.resource()
    }

    pub fn is_over(&self) -> bool {
        self.score().outcome != Outcome::Running
    }

    /// From 1 to 3 after a victory, and otherwise 0.
    pub fn stars(&self) -> u8 {
        self.score().stars(self.rules())
    }

    pub fn stats(&self) -> &Stats {
        self.world.resource()
    }

    pub fn waves(&self) -> &Waves {
        self.world.resource()
    }

    /// Oldest first.
    pub fn enemies(&self) -> &[Enemy] {
        &self.world.resource::<Enemies>().list
    }

    pub fn enemy(&self, id: u32) -> Option<&Enemy> {
        self.enemies()
            .binary_search_by_key(&id, |enemy| enemy.id)
            .ok()
            .map(|place| &self.enemies()[place])
    }

    /// Oldest first.
    pub fn turrets(&self) -> &[Turret] {
        &self.world.resource::<Turrets>().list
    }

    pub fn turret_at(&self, cell: Cell) -> Option<&Turret> {
        self.world
            .resource::<Turrets>()
            .index_at(cell)
            .map(|place| &self.turrets()[place])
    }

    /// The numbers that a turret has now.
    pub fn tier_of(&self, turret: &Turret) -> &TierDef {
        self.rules().tier(turret.kind, turret.tier)
    }

    /// The projectiles in flight.
    pub fn shots(&self) -> &[Shot] {
        self.world.resource::<Pool>().live()
    }

    pub fn hero(&self) -> &Hero {
        self.world.resource()
    }

    pub fn sling(&self) -> &Sling {
        self.world.resource()
    }

    /// The sling's charges in flight.
    pub fn charges(&self) -> &[Charge] {
        &self.sling().flying
    }

    pub fn portals(&self) -> &Portals {
        self.world.resource()
    }

    /// Every face that takes portals.
    pub fn panels(&self) -> &[Panel] {
        &self.rules().panels
    }

    pub fn routes(&self) -> &Routes {
        self.world.resource()
    }

    pub fn space(&self) -> &Space {
        self.world.resource()
    }
}
