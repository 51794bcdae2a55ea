//! The novice: a random turret that it can afford, on a random cell beside the route. Its hero
//! fights as any bot's does.

use super::{BotRng, Fighter, Navigator, draw, give};
use crate::{
    config::{Cell, TurretKind},
    sim::{Command, Match, Mobility, ticks},
};

#[derive(Default)]
pub(super) struct Novice {
    fighter: Fighter,
    navigator: Navigator,
    /// The tick of its next look at the build bar.
    shops_at: u32,
}

impl Novice {
    /// It lets credits pile up for this long, or it would only ever afford the cheapest turret.
    const SECONDS_BETWEEN_SHOPPING: f64 = 20.0;
    const MOST_AT_ONCE: usize = 50;
    /// Cells that it tries for one turret. Each costs a route preview.
    const TRIES: usize = 8;

    pub fn act(&mut self, game: &mut Match, rng: &mut BotRng) {
        self.fighter.act(game, &mut self.navigator);
        if game.tick() < self.shops_at {
            return;
        }
        self.shops_at = game.tick() + ticks(Self::SECONDS_BETWEEN_SHOPPING);
        let mut sites = beside_route(game);
        for _ in 0..Self::MOST_AT_ONCE {
            let bought = if sites.is_empty() {
                upgrade(game, rng)
            } else {
                build(game, &mut sites, rng)
            };
            if !bought {
                break;
            }
        }
    }
}

/// The free cells that touch a route on foot and are not on one.
fn beside_route(game: &Match) -> Vec<Cell> {
    let map = game.map();
    let field = game.routes().field(Mobility::Ground);
    let row_by_row = |cell: &Cell| (cell.y, cell.x);
    let mut route: Vec<Cell> = map
        .gates
        .values()
        .flatten()
        .flat_map(|&gate| field.path(gate))
        .collect();
    let next_wave = game.level().wave(game.waves().started);
    for group in next_wave.iter().flat_map(|wave| &wave.groups) {
        let gate = map.gates.get(&(group.gate as u8));
        if let (Some(leg), Some(cells)) = (game.level().first_leg(group), gate) {
            route.extend(game.routes().path(field, cells[0], Some(leg)));
        }
    }
    route.sort_unstable_by_key(row_by_row);
    route.dedup();
    // Two cells out, because a route along one side of a wide road has buildable ground only past
    // the other side.
    let around = |cell: &Cell| {
        let cell = *cell;
        (-2..=2).flat_map(move |row| (-2..=2).map(move |column| cell + Cell::new(column, row)))
    };
    let is_free = |cell: &Cell| game.is_free(*cell);
    let mut sites: Vec<Cell> = route.iter().flat_map(around).filter(is_free).collect();
    sites.sort_unstable_by_key(row_by_row);
    sites.dedup();
    sites.retain(|cell| {
        route
            .binary_search_by_key(&row_by_row(cell), row_by_row)
            .is_err()
    });
    sites
}

fn build(game: &mut Match, sites: &mut Vec<Cell>, rng: &mut BotRng) -> bool {
    let config = game.config().clone();
    let mut kinds: Vec<TurretKind> = config.arsenal(game.level());
    kinds.retain(|&kind| u64::from(game.tier(kind, 0).cost) <= game.score().credits);
    let Some(kind) = draw(&mut kinds, rng) else {
        return false;
    };
    let before = game.routes().field(Mobility::Ground);
    let keeps_routes = |cell: &Cell| {
        let mut gates = game.map().gates.values().flatten();
        game.preview_build(kind, *cell)
            .is_ok_and(|after| gates.all(|&gate| after.distance(gate) == before.distance(gate)))
    };
    let site = std::iter::from_fn(|| draw(sites, rng))
        .take(Novice::TRIES)
        .find(keeps_routes);
    site.is_some_and(|cell| {
        give(
            game,
            Command::Build {
                kind: config.turret(kind).id.clone(),
                cell,
            },
        )
    })
}

/// With no room left beside the route, a random upgrade that it can afford.
fn upgrade(game: &mut Match, rng: &mut BotRng) -> bool {
    let mut offers = Vec::new();
    for turret in game.turrets() {
        let affordable = game.upgrades(turret).filter(|&(_, tier)| {
            u64::from(game.tier(turret.kind, tier).cost) <= game.score().credits
        });
        offers.extend(affordable.map(|(choice, _)| Command::Upgrade {
            cell: turret.cell,
            choice,
        }));
    }
    draw(&mut offers, rng).is_some_and(|command| give(game, command))
}
