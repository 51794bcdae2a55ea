//! The expert: it reads the next wave, mazes, buys whatever relieves the most strain for its price,
//! and uses the hero.

mod assessment;
mod forecast;
mod ground;
mod gunnery;
mod maze;
mod portals;
mod shopping;
mod survey;

use std::sync::Arc;

use assessment::Matchups;
use bevy::math::Vec2;
use forecast::Forecast;
use ground::Ground;
use portals::PortalPlan;
use shopping::{Offer, Shop};

use super::{BotRng, Fighter, Handicap, Navigator, give};
use crate::{
    config::{Config, TurretKind},
    sim::{Command, Match, ticks},
};

#[derive(Default)]
pub(super) struct Expert {
    handicap: Handicap,
    fighter: Fighter,
    navigator: Navigator,
    /// The config that its plans were made under, and the waves that had started and been cleared.
    briefing: Option<(Arc<Config>, u32, u32)>,
    map_changes: usize,
    kinds: Vec<TurretKind>,
    matchups: Matchups,
    ground: Ground,
    portals: PortalPlan,
    /// The wave that the portals were last placed for.
    portals_serve: Option<u32>,
    /// It shops again when it has these credits and this tick has come.
    saving_for: u64,
    shops_at: u32,
    /// Whether to look for a new wall when it next has credits.
    may_maze: bool,
}

impl Expert {
    const MOST_BUYS_AT_ONCE: usize = 8;
    /// It saves up for the best offer, unless one that it can afford is worth this share of it.
    const NEARLY_AS_GOOD: f32 = 0.9;
    /// Offers that it tries before it waits for enemies to get out of the way. Each costs a route
    /// preview.
    const TRIES: usize = 4;
    /// The longest that it keeps the first wave waiting.
    const SECONDS_TO_PREPARE: f64 = 30.0;

    pub fn new(handicap: Handicap) -> Self {
        Self {
            handicap,
            ..Self::default()
        }
    }

    /// Says whether it is ready for the first wave.
    pub fn act(&mut self, game: &mut Match, rng: &mut BotRng) -> bool {
        self.read_waves(game, rng);
        let still_buying = (0..Self::MOST_BUYS_AT_ONCE).all(|_| self.buy(game, rng));
        let on_errand = self.portals.run_errand(game, &mut self.navigator);
        match (self.handicap.no_hero, on_errand) {
            (false, false) => self.fighter.act(game, &mut self.navigator),
            (false, true) => self.fighter.fire(game),
            (true, false) => Navigator::walk(game, Vec2::ZERO),
            (true, true) => {}
        }
        let is_ready = !still_buying && !on_errand;
        if is_ready
            && game.waves().next_at.is_some()
            && !game.hero().is_down()
            && game.early_bonus().is_ok()
        {
            give(game, Command::NextWave);
        }
        is_ready || game.tick() >= ticks(Self::SECONDS_TO_PREPARE)
    }

    /// Makes a new forecast when a wave starts or ends, and starts afresh when the config or the
    /// map changes.
    fn read_waves(&mut self, game: &Match, rng: &mut BotRng) {
        let config = game.config();
        let started = game.waves().started;
        let cleared = game.waves().cleared();
        match self.briefing.as_ref().filter(|briefing| {
            Arc::ptr_eq(&briefing.0, config) && self.map_changes == game.map_changes()
        }) {
            Some(briefing) if (briefing.1, briefing.2) == (started, cleared) => return,
            Some(_) => {}
            None => *self = Self::new(self.handicap.clone()),
        }
        self.map_changes = game.map_changes();
        let is_new_wave = self
            .briefing
            .replace((config.clone(), started, cleared))
            .is_none_or(|before| before.1 != started);
        self.kinds = config.arsenal(game.level());
        self.kinds.retain(|&kind| {
            self.handicap
                .only
                .as_ref()
                .is_none_or(|id| config.turret_kind(id) == Some(kind))
        });
        self.matchups = Matchups::new(
            game,
            Forecast::new(game, std::mem::take(&mut self.matchups.forecast.lanes)),
        );
        self.saving_for = 0;
        self.shops_at = 0;
        self.may_maze |= is_new_wave;
        let at_hand = started - u32::from(game.waves().under_way() > 0);
        if !self.handicap.no_portals && self.portals_serve.replace(at_hand) != Some(at_hand) {
            self.refresh(game, rng);
            let wave = Matchups::new(game, self.matchups.forecast.only(game, at_hand));
            self.portals.choose(
                &Shop::new(game, &self.kinds, &wave, &self.ground),
                &wave.forecast,
                &mut self.ground,
            );
        }
    }

    fn refresh(&mut self, game: &Match, rng: &mut BotRng) {
        self.ground.refresh(
            game,
            &self.matchups.forecast.lanes,
            self.portals.openings(game),
            rng,
        );
    }

    /// Makes one purchase, if there is one to make now.
    fn buy(&mut self, game: &mut Match, rng: &mut BotRng) -> bool {
        if game.score().credits < self.saving_for || game.tick() < self.shops_at {
            return false;
        }
        let offers = self.offers(game, rng);
        let Some(best) = offers.first() else {
            self.saving_for = u64::MAX;
            return false;
        };
        // Credits that are not spent before the first wave or during the last do no good.
        let spend_all =
            game.waves().started == 0 || game.level().wave(game.waves().started).is_none();
        let bar = best.worth
            * if spend_all {
                Self::NEARLY_AS_GOOD / 2.0
            } else {
                Self::NEARLY_AS_GOOD
            };
        let good = offers.iter().take_while(|offer| offer.worth >= bar);
        let mut affordable = good
            .clone()
            .filter(|offer| u64::from(offer.cost) <= game.score().credits)
            .peekable();
        self.saving_for = good
            .map(|offer| offer.cost)
            .min()
            .unwrap_or_default()
            .into();
        if affordable.peek().is_none() {
            return false;
        }
        let Some(offer) = affordable
            .take(Self::TRIES)
            .find(|offer| offer.has_room(game))
        else {
            if game.enemies().is_empty() {
                self.ground.sites.retain(|&cell| cell != best.cell);
                self.ground.wall.retain(|&cell| cell != best.cell);
            }
            self.shops_at = game.tick() + ticks(1.0);
            return false;
        };
        self.may_maze |= self.ground.wall == [offer.cell];
        give(game, offer.command(game))
    }

    /// All that is on offer, after it has begun a wall if one is worth more than any of that.
    fn offers(&mut self, game: &Match, rng: &mut BotRng) -> Vec<Offer> {
        self.refresh(game, rng);
        let shop = Shop::new(game, &self.kinds, &self.matchups, &self.ground);
        let offers = shop.offers(&self.ground);
        if !self.ground.wall.is_empty() || !std::mem::take(&mut self.may_maze) {
            return offers;
        }
        let lanes = &self.matchups.forecast.lanes;
        let field = self.ground.field(game);
        let walls = maze::shortlist(game.map(), &field, lanes, &self.ground.survey, rng);
        let walls = walls.into_iter().map(|wall| {
            (
                shop.worth_of_wall(&wall, &self.matchups, &mut self.ground),
                wall,
            )
        });
        match walls.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((worth, wall)) if worth > offers.first().map_or(0.0, |offer| offer.worth) => {
                self.ground.wall = wall.cells;
                self.ground.sites.clear();
                self.offers(game, rng)
            }
            _ => offers,
        }
    }
}
