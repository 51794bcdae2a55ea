//! The campaign's balance on normal, with a few seeds. `docs/campaign.md` gives the command for the
//! full sweep.

use std::sync::{Arc, LazyLock};

use enfilade::{
    balance::bots::Bot,
    config::{Config, Level, Sources, limits},
    sim::{self, Match, Outcome, Stats},
};
use rayon::prelude::*;

use crate::kit::root;

pub fn shipped() -> Sources {
    let mut sources = Sources::default();
    sources.add_folder(&root("config")).unwrap();
    sources
}

/// Has a bot play a match to its end, showing each tick to `watch`.
pub fn play_out(game: &mut Match, bot: &str, mut watch: impl FnMut(&Match)) {
    let mut bot = Bot::new(&bot.parse().unwrap(), game.seed());
    while !game.is_over() {
        assert!(
            sim::seconds(game.tick()) < limits::MATCH_SECONDS,
            "{} never ends",
            game.level().id
        );
        bot.act(game);
        game.step();
        watch(game);
    }
}

static CONFIG: LazyLock<Arc<Config>> = LazyLock::new(|| Arc::new(shipped().load().unwrap()));
/// Several tests share these matches.
static EXPERT: LazyLock<Vec<Vec<Played>>> = LazyLock::new(|| sweep("expert", 1));

struct Played {
    won: bool,
    /// The share of the level's lives.
    kept: f64,
    minutes_of_fighting: f64,
    most_alive: usize,
    stats: Stats,
}

fn campaign() -> Vec<&'static Arc<Level>> {
    CONFIG
        .levels_in_order()
        .into_iter()
        .filter(|level| level.def.order.is_some())
        .collect()
}

fn play(level: &Arc<Level>, bot: &str, seed: u64) -> Played {
    let mut game = Match::new(CONFIG.clone(), level, seed);
    let mut fighting = 0;
    let mut most_alive = 0;
    play_out(&mut game, bot, |game| {
        fighting += u32::from(game.waves().under_way() > 0);
        most_alive = most_alive.max(game.enemies().len());
    });
    let won = game.score().outcome == Outcome::Victory;
    let kept = f64::from(game.score().lives) / f64::from(level.def.lives);
    Played {
        won,
        kept,
        minutes_of_fighting: sim::seconds(fighting) / 60.0,
        most_alive,
        stats: game.stats().clone(),
    }
}

/// By level and seed.
fn sweep(bot: &str, seeds: u64) -> Vec<Vec<Played>> {
    campaign()
        .into_par_iter()
        .map(|level| (1..=seeds).map(|seed| play(level, bot, seed)).collect())
        .collect()
}

fn mean(levels: &[Vec<Played>], of: impl Fn(&Played) -> f64) -> f64 {
    levels.iter().flatten().map(of).sum::<f64>() / levels.iter().flatten().count() as f64
}

fn win_rate(levels: &[Vec<Played>]) -> f64 {
    mean(levels, |played| played.won.into())
}

fn levels_won(results: &[Vec<Played>]) -> Vec<&'static str> {
    let won = campaign()
        .into_iter()
        .zip(results)
        .filter(|(_, seeds)| seeds.iter().any(|played| played.won));
    won.map(|(level, _)| level.id.as_str()).collect()
}

#[test]
fn ten_levels_or_more_give_ninety_minutes_of_fighting_and_unlock_every_turret() {
    let orders: Vec<_> = campaign()
        .iter()
        .map(|level| level.def.order.unwrap() as usize)
        .collect();
    assert!(
        orders.len() >= 10 && orders.iter().copied().eq(1..=orders.len()),
        "{orders:?}"
    );
    let minutes = mean(&EXPERT, |played| played.minutes_of_fighting) * orders.len() as f64;
    assert!(minutes >= 90.0, "{minutes} minutes");
    let arsenals: Vec<_> = campaign()
        .iter()
        .map(|level| CONFIG.arsenal(level).len())
        .collect();
    assert_eq!(
        (arsenals[0], arsenals[orders.len() - 1]),
        (1, CONFIG.turrets.len())
    );
}

#[test]
fn idle_loses_every_level_and_the_hero_alone_every_level_after_the_first() {
    assert_eq!(levels_won(&sweep("idle", 1)), [""; 0]);
    let won = levels_won(&sweep("hero", 1));
    assert!(won.iter().all(|&id| id == campaign()[0].id), "{won:?}");
}

#[test]
fn the_expert_wins_every_level_and_buys_every_turret() {
    for (level, played) in campaign().into_iter().zip(&*EXPERT) {
        assert!(
            played[0].won || play(level, "expert", 2).won,
            "it loses {} twice",
            level.id
        );
    }
    assert!(win_rate(&EXPERT) >= 0.8, "{}", win_rate(&EXPERT));
    for (kind, turret) in CONFIG.turrets.iter().enumerate() {
        assert!(
            mean(&EXPERT, |played| played.stats.turrets[kind].spent as f64) > 0.0,
            "it never buys {}",
            turret.id
        );
    }
}

#[test]
fn the_novice_wins_the_first_two_levels_and_then_less_and_less() {
    let novice = sweep("novice", 3);
    let (early, late) = novice[2..novice.len() - 3].split_at((novice.len() - 5) / 2);
    let [first, early, late, last] =
        [&novice[..2], early, late, &novice[novice.len() - 3..]].map(win_rate);
    assert!(
        first >= 0.8 && first >= early && early > late && late >= last && last <= 0.12,
        "{:?}",
        [first, early, late, last]
    );
}

#[test]
fn held_to_one_kind_of_turret_the_expert_wins_at_most_a_third_of_the_levels() {
    for turret in &CONFIG.turrets {
        let bot = format!("expert:only={}", turret.id);
        // Where the kind is locked it would play as the hero alone.
        let open = campaign()
            .into_par_iter()
            .filter(|level| level.allows(turret));
        let won: Vec<_> = open
            .filter(|level| play(level, &bot, 1).won)
            .map(|level| &level.id)
            .collect();
        assert!(won.len() * 3 <= campaign().len(), "{bot} wins {won:?}");
    }
}

/// Of the last five levels, which leave it the least to spare, those on which a handicap costs the
/// expert half its lives or more.
fn hurt_by(handicap: &str) -> Vec<&'static str> {
    let late: Vec<_> = campaign().into_iter().zip(&*EXPERT).rev().take(5).collect();
    let hurt = late.into_par_iter().filter(|(level, with)| {
        play(level, &format!("expert:{handicap}"), 1).kept <= with[0].kept - 0.5
    });
    hurt.map(|(level, _)| level.id.as_str()).collect()
}

#[test]
fn the_expert_does_clearly_worse_without_its_hero() {
    let hurt = hurt_by("no-hero");
    assert!(hurt.len() >= 2, "{hurt:?}");
}

#[test]
fn the_expert_does_clearly_worse_on_four_levels_without_portals() {
    let hurt = hurt_by("no-portals");
    assert!(hurt.len() >= 4, "{hurt:?}");
}

#[test]
fn one_level_has_thousands_alive_at_once() {
    let most = EXPERT
        .iter()
        .flatten()
        .map(|played| played.most_alive)
        .max()
        .unwrap();
    assert!(most >= 2000, "{most}");
}

#[test]
fn the_endless_level_differs_by_seed_and_in_the_end_beats_the_expert() {
    let level = CONFIG.level("endless").unwrap();
    let [mut game, other] = [1, 2].map(|seed| Match::new(CONFIG.clone(), level, seed));
    assert_ne!(game.map(), other.map());
    play_out(&mut game, "expert", |_| {});
    assert_eq!(game.score().outcome, Outcome::Defeat);
    assert!(
        game.waves().cleared() as usize > level.def.waves.len(),
        "it cleared only {}",
        game.waves().cleared()
    );
}

#[test]
fn the_harder_the_difficulty_the_fewer_lives_the_novice_keeps() {
    let lives = ["easy", "normal", "hard"].map(|difficulty| {
        let mut config = Config::clone(&CONFIG);
        config.game.difficulty = difficulty.into();
        let mut game = Match::new(Arc::new(config), campaign()[1], 1);
        play_out(&mut game, "novice", |_| {});
        game.score().lives
    });
    assert!(
        lives.is_sorted_by(|easier, harder| easier > harder),
        "{lives:?}"
    );
}
