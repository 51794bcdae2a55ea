//! The one way into a match, for the window, bots, replays and tests alike.

use std::sync::Arc;

use super::{
    Bolt, Charge, Command, Enemy, Event, Hero, Outcome, Panel, Portals, Refusal, Routes, Score,
    Shot, Sling, Snapshot, Space, Stats, Turret, Waves, execute::execute, rules::Rules, tick,
    world::World,
};
use crate::config::{
    Cell, Config, Form, HeroDef, Level, Map, ModifierDef, SlingDef, TierDef, TurretKind,
};

/// A match, made from a config, a level and a seed.
pub struct Match {
    pub(super) rules: Rules,
    pub(super) world: World,
    commands: Vec<(u32, Command)>,
    wave_starts: Vec<Snapshot>,
}

impl Match {
    pub fn new(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        let rules = Rules::new(config, level, seed);
        Self::assemble(Snapshot::at_start(&rules), rules)
    }

    /// A match in a state that fits its rules.
    pub(super) fn assemble(state: Snapshot, mut rules: Rules) -> Self {
        Self {
            world: World::new(state, &mut rules),
            rules,
            commands: Vec::new(),
            wave_starts: Vec::new(),
        }
    }

    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        self.world.events.open_tick();
        if !self.is_over() {
            if self.waves().is_due(&self.rules, self.tick()) {
                self.wave_starts.push(self.snapshot());
            }
            tick::run(&mut self.rules, &mut self.world);
        }
        self.world.events.close_tick();
    }

    /// Carries a command out at once, so that it works while the game is paused.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        // No file can hold a NaN, so such a command is recorded as another that is refused too.
        let recorded = match command.is_sane() {
            true => command.clone(),
            false => Command::Build {
                kind: String::new(),
                cell: Cell::NEG_ONE,
            },
        };
        self.commands.push((self.tick(), recorded));
        let starts_wave = command == Command::NextWave && self.early_bonus().is_ok();
        let before_wave = starts_wave.then(|| self.snapshot());
        let result = execute(&command, &mut self.rules, &mut self.world);
        match result {
            Ok(()) => self.wave_starts.extend(before_wave),
            Err(refusal) => {
                self.world.stats.refused += 1;
                self.world.events.push(Event::Refused(refusal));
            }
        }
        result
    }

    /// Takes the events so far. Those that nobody takes are forgotten a tick later.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.world.events.drain()
    }

    /// Takes the commands given so far, refused ones too, each with the tick that it came before.
    pub fn drain_commands(&mut self) -> impl Iterator<Item = (u32, Command)> {
        self.commands.drain(..)
    }

    /// Takes the state from the moment before each wave so far started.
    pub fn drain_wave_starts(&mut self) -> impl Iterator<Item = Snapshot> {
        self.wave_starts.drain(..)
    }

    /// As it was written. The numbers that modifiers change are in [`Self::tier`],
    /// [`Self::tier_of`], [`Self::hero_def`] and [`Self::sling_def`].
    pub fn config(&self) -> &Arc<Config> {
        &self.rules.config
    }

    /// With the map as the seed made it, before any change.
    pub fn level(&self) -> &Arc<Level> {
        &self.rules.level
    }

    /// As it is now.
    pub fn map(&self) -> &Map {
        &self.rules.map
    }

    /// How many of the level's changes the map has had.
    pub fn map_changes(&self) -> usize {
        self.world.map_changes as usize
    }

    pub fn seed(&self) -> u64 {
        self.rules.seed
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.world.tick
    }

    pub fn score(&self) -> &Score {
        &self.world.score
    }

    pub fn is_over(&self) -> bool {
        self.score().outcome != Outcome::Running
    }

    /// From 1 to 3 after a victory, and otherwise 0.
    pub fn stars(&self) -> u8 {
        self.score().stars(&self.rules)
    }

    pub fn stats(&self) -> &Stats {
        &self.world.stats
    }

    pub fn waves(&self) -> &Waves {
        &self.world.waves
    }

    /// Those that hold over the whole field: the difficulty's, the level's and any granted since.
    pub fn modifiers(&self) -> &[ModifierDef] {
        self.rules.modifiers.list()
    }

    /// Oldest first.
    pub fn enemies(&self) -> &[Enemy] {
        &self.world.enemies.list
    }

    pub fn enemy(&self, id: u32) -> Option<&Enemy> {
        let index = self.enemies().binary_search_by_key(&id, |enemy| enemy.id);
        Some(&self.enemies()[index.ok()?])
    }

    /// What an enemy is in its present phase.
    pub fn form_of(&self, enemy: &Enemy) -> &Form {
        enemy.form(self.config())
    }

    /// Oldest first.
    pub fn turrets(&self) -> &[Turret] {
        &self.world.turrets.list
    }

    pub fn turret_at(&self, cell: Cell) -> Option<&Turret> {
        Some(&self.turrets()[self.world.turrets.index_at(cell)?])
    }

    /// Whether a cell can be built on and has no turret.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.map().is_buildable(cell) && self.turret_at(cell).is_none()
    }

    /// The numbers that a tier has in this match, outside any aura. Its `cost` is its price.
    pub fn tier(&self, kind: TurretKind, tier: usize) -> &TierDef {
        &self.rules.modifiers.tier(kind, tier as u8).def
    }

    /// The same for each tier of a kind, in order.
    pub fn tiers(&self, kind: TurretKind) -> impl Iterator<Item = &TierDef> {
        (0..self.config().turret(kind).tiers.len()).map(move |tier| self.tier(kind, tier))
    }

    /// The numbers that a turret has now, auras included.
    pub fn tier_of(&self, turret: &Turret) -> &TierDef {
        &self.rules.modifiers.of(turret).def
    }

    /// Whether an aura changes a turret's numbers.
    pub fn is_boosted(&self, turret: &Turret) -> bool {
        let plain = self.tier(turret.kind, turret.tier.into());
        let now = self.tier_of(turret);
        !std::ptr::eq(now, plain) && now != plain
    }

    /// The projectiles in flight.
    pub fn shots(&self) -> &[Shot] {
        self.world.pool.live()
    }

    /// The enemies' shots in flight.
    pub fn bolts(&self) -> &[Bolt] {
        &self.world.bolts
    }

    pub fn hero(&self) -> &Hero {
        &self.world.hero
    }

    /// The numbers that the hero has now.
    pub fn hero_def(&self) -> &HeroDef {
        &self.rules.modifiers.hero
    }

    pub fn sling(&self) -> &Sling {
        &self.world.sling
    }

    /// The numbers that the sling has now.
    pub fn sling_def(&self) -> &SlingDef {
        &self.rules.modifiers.sling
    }

    /// The sling's charges in flight.
    pub fn charges(&self) -> &[Charge] {
        &self.sling().flying
    }

    pub fn portals(&self) -> &Portals {
        &self.world.portals
    }

    /// Every face that takes portals.
    pub fn panels(&self) -> &[Panel] {
        &self.rules.panels
    }

    pub fn routes(&self) -> &Routes {
        &self.world.routes
    }

    pub fn space(&self) -> &Space {
        &self.world.space
    }
}
