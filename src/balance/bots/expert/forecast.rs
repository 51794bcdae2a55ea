//! What the expert expects to face: the next wave, the one under way, and those that it remembers.

use crate::{
    config::{EnemyKind, Group, Wave},
    sim::{Match, Mobility},
};

/// A gate, and a way of getting from it to the core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub gate: u8,
    pub mobility: Mobility,
    /// The first leg of its route, if it goes by waypoints.
    pub leg: Option<u8>,
}

/// Enemies of one kind that come together.
#[derive(Clone, Debug)]
pub struct Pack {
    pub kind: EnemyKind,
    /// An index into [`Forecast::lanes`].
    pub lane: usize,
    pub count: f32,
    pub toughness: f32,
    /// Metres a second.
    pub speed: f32,
    /// From the first to the last.
    pub seconds: f32,
    /// Enemies on each metre of the route, those of other packs that walk with it included.
    pub crowding: f32,
}

/// The packs that one wave sends down one lane, which share the guns there.
#[derive(Clone, Debug)]
pub struct Front {
    pub packs: std::ops::Range<usize>,
    pub weight: f32,
}

#[derive(Default)]
pub struct Forecast {
    pub lanes: Vec<Lane>,
    pub packs: Vec<Pack>,
    pub fronts: Vec<Front>,
}

impl Forecast {
    const REMEMBERED_WAVES: u32 = 3;
    const REMEMBERED_WEIGHT: f32 = 0.3;
    /// Only a wave's heaviest groups are weighed, so that a wave of a thousand groups costs no
    /// more.
    const MOST_GROUPS: usize = 12;

    /// Lanes keep their indices from the forecast before, so that a survey of them stays good.
    pub fn new(game: &Match, lanes: Vec<Lane>) -> Self {
        let level = game.level();
        let waves = game.waves();
        let mut forecast = Self {
            lanes,
            ..Self::default()
        };
        let newest = if level.wave(waves.started).is_some() {
            waves.started
        } else {
            waves.started.saturating_sub(1)
        };
        let is_last = level.wave(newest + 1).is_none();
        for number in newest.saturating_sub(Self::REMEMBERED_WAVES)..=newest {
            let is_past = number < waves.cleared();
            let Some(wave) = level.wave(number).filter(|_| !(is_past && is_last)) else {
                continue;
            };
            // What came once will come again, and as tough as the next wave.
            let (weight, like) = if is_past {
                (Self::REMEMBERED_WEIGHT, newest)
            } else {
                (1.0, number)
            };
            forecast.add(game, wave, like, weight);
        }
        forecast
    }

    /// One wave alone, on the same lanes.
    pub fn only(&self, game: &Match, number: u32) -> Self {
        let mut forecast = Self {
            lanes: self.lanes.clone(),
            ..Self::default()
        };
        game.level()
            .wave(number)
            .into_iter()
            .for_each(|wave| forecast.add(game, wave, number, 1.0));
        forecast
    }

    pub fn uses(&self, lane: usize) -> bool {
        self.packs.iter().any(|pack| pack.lane == lane)
    }

    /// Adds a wave, as tough as the one with the number `like`.
    fn add(&mut self, game: &Match, wave: &Wave, like: u32, weight: f32) {
        let config = game.config();

        let known = wave.groups.iter().filter(|group| group.count > 0);
        let mut groups: Vec<_> = known
            .filter_map(|group| Some((config.enemy_kind(&group.enemy)?, group)))
            .collect();
        let bulk =
            |&(kind, group): &(EnemyKind, &Group)| config.enemy(kind).health * group.count as f32;
        groups.sort_by(|a, b| bulk(b).total_cmp(&bulk(a)));
        groups.truncate(Self::MOST_GROUPS);

        let mut packs = Vec::new();
        for &(kind, group) in &groups {
            let def = config.enemy(kind);
            let seconds = group.interval * (group.count - 1) as f32;
            let walks_along = |&&(other_kind, other): &&(EnemyKind, &Group)| {
                let ends = other.start + other.interval * other.count as f32;
                other.gate == group.gate
                    && config.enemy(other_kind).flies() == def.flies()
                    && (other.start..=ends).contains(&(group.start + seconds / 2.0))
            };
            let crowding: f32 = groups
                .iter()
                .filter(walks_along)
                .map(|&(kind, other)| crowding(other, config.enemy(kind).speed))
                .sum();
            let offspring = def.offspring().filter_map(|(_, young)| {
                Some((config.enemy_kind(&young.enemy)?, young.count as f32))
            });
            for (kind, each) in [(kind, 1.0)].into_iter().chain(offspring) {
                let lane = self.lane(Lane {
                    gate: group.gate as u8,
                    mobility: Mobility::of(config.enemy(kind).form(0)),
                    leg: game.level().first_leg(group),
                });
                let count = group.count as f32 * each;
                let speed = config.enemy(kind).speed.max(0.1);
                packs.push(Pack {
                    kind,
                    lane,
                    count,
                    toughness: game.toughness(kind, like),
                    speed,
                    seconds,
                    crowding: crowding * each.sqrt(),
                });
            }
        }
        packs.sort_by_key(|pack| pack.lane);
        for front in packs.chunk_by(|a, b| a.lane == b.lane) {
            self.fronts.push(Front {
                packs: self.packs.len()..self.packs.len() + front.len(),
                weight,
            });
            self.packs.extend_from_slice(front);
        }
    }

    fn lane(&mut self, lane: Lane) -> usize {
        self.lanes
            .iter()
            .position(|known| *known == lane)
            .unwrap_or_else(|| {
                self.lanes.push(lane);
                self.lanes.len() - 1
            })
    }
}

/// A group's enemies on each metre of route. Even a burst spreads over a few metres.
fn crowding(group: &Group, speed: f32) -> f32 {
    const SPREAD: f32 = 4.0;
    let others = (group.count - 1) as f32;
    others / (others * group.interval * speed + SPREAD)
}
