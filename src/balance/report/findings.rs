//! What the figures say, in plain words. A claim that one thing beats another is made only when the
//! intervals bear it out.

use serde::Serialize;

use super::{
    LevelInfo, Summary,
    summary::{ResultRow, TurretRow},
};
use crate::balance::study::{figure, percent};

/// A turret stands out when it is worth this many times the others, or they are worth this many
/// times it.
pub(super) const STANDS_OUT: f64 = 1.5;
const POOR_ACCURACY: f64 = 0.5;
const HEAVY_OVERKILL: f64 = 0.25;
/// A wave is a spike when it takes this share of all the lives that a bot loses,
const SPIKE_SHARE_OF_LOSSES: f64 = 0.6;
/// and at least this share of the level's lives.
const SPIKE_SHARE_OF_LIVES: f64 = 0.25;

#[derive(Serialize)]
pub(super) struct Remark {
    /// Whether it probably calls for a change.
    pub concern: bool,
    pub text: String,
}

pub(super) fn of(summary: &Summary) -> Vec<Remark> {
    let turrets = summary.turrets.iter().filter_map(strength);
    let levels = summary
        .levels
        .iter()
        .flat_map(|level| level_concerns(summary, level));
    let concerns = turrets
        .chain(levels)
        .chain(dips(summary))
        .map(|text| Remark {
            concern: true,
            text,
        });
    let overviews = summary
        .plan
        .bots
        .iter()
        .filter_map(|bot| overview(summary, bot));
    let notes = overviews
        .chain(spikes(summary))
        .chain(
            summary
                .plan
                .bots
                .iter()
                .filter_map(|bot| worst_enemy(summary, bot)),
        )
        .chain(waste(summary))
        .chain(unbuilt(summary));
    concerns
        .chain(notes.map(|text| Remark {
            concern: false,
            text,
        }))
        .collect()
}

fn strength(row: &TurretRow) -> Option<String> {
    let worth = row.worth?;
    // One outlier among the others moves the total, and would make a sound turret look wrong.
    let against_most = |holds: fn(f64) -> bool| {
        let count = row
            .worth_against
            .iter()
            .filter(|&&worth| holds(worth))
            .count();
        holds(worth.value) && 2 * count > row.worth_against.len()
    };
    let verdict = if worth.low > 1.0 && against_most(|worth| worth >= STANDS_OUT) {
        "strong"
    } else if worth.high < 1.0 && against_most(|worth| worth <= 1.0 / STANDS_OUT) && !row.specialist
    {
        "weak"
    } else {
        return None;
    };
    let [value, low, high] = [worth.value, worth.low, worth.high].map(figure);
    let evidence = format!(
        "for each credit it does {value} times the damage of the turrets beside it ({low} to {high})"
    );
    Some(format!("{} looks too {verdict}: {evidence}.", row.name))
}

fn level_concerns(summary: &Summary, level: &LevelInfo) -> Vec<String> {
    let name = &level.name;
    let mut concerns = Vec::new();
    let result_of = |bot: &str| summary.results_on(level).find(|row| row.bot == bot);
    let record = |row: &ResultRow| format!("{} of {}", row.wins, row.matches);
    if let Some(row) = result_of("idle")
        .into_iter()
        .chain(result_of("hero"))
        .find(|row| row.wins > 0)
    {
        concerns.push(format!(
            "{name} can be won with no turret: the {} bot wins {}.",
            row.bot,
            record(row)
        ));
    }
    if let Some(expert) =
        result_of("expert").filter(|row| row.best_win_rate() < 0.5 && !level.endless)
    {
        concerns.push(format!(
            "{name} may be too hard: the expert wins {}.",
            record(expert)
        ));
    }
    if let Some((novice, expert)) = result_of("novice").zip(result_of("expert"))
        && novice.win_rate.low > expert.best_win_rate()
    {
        concerns.push(format!(
            "{name} does not reward skill: the novice wins {} and the expert {}.",
            record(novice),
            record(expert)
        ));
    }
    for row in summary.results_on(level).filter(|row| row.unfinished > 0) {
        let stopped = row.unfinished;
        let limit = summary.plan.seconds;
        concerns.push(format!(
            "On {name}, {stopped} of {} matches of {} were stopped at the limit of {limit} s.",
            row.matches, row.bot
        ));
    }
    concerns
}

/// Campaign levels that are clearly easier than the one before.
fn dips<'a>(summary: &'a Summary) -> impl Iterator<Item = String> + 'a {
    summary.levels.iter().filter_map(|later| {
        let earlier = summary.levels.iter().find(|level| {
            !level.endless
                && level
                    .order
                    .is_some_and(|order| Some(order + 1) == later.order)
        })?;
        let (before, after) = summary
            .results_on(earlier)
            .zip(summary.results_on(later))
            .find(|(before, after)| after.win_rate.low > before.best_win_rate())?;
        let [was, is] = [before, after].map(|row| percent(row.win_rate.value));
        Some(format!(
            "{} is easier than {}, which comes before it: {} wins {is} against {was}.",
            later.name, earlier.name, after.bot
        ))
    })
}

/// An endless level cannot be won, so it is no part of a bot's record.
fn overview(summary: &Summary, bot: &str) -> Option<String> {
    let winnable = summary.levels.iter().filter(|level| !level.endless);
    let rows: Vec<(&LevelInfo, &ResultRow)> = winnable
        .filter_map(|level| Some((level, summary.results_on(level).find(|row| row.bot == bot)?)))
        .collect();
    let total = |count: fn(&ResultRow) -> u64| rows.iter().map(|(_, row)| count(row)).sum::<u64>();
    let wins = total(|row| row.wins);
    let matches = total(|row| row.matches);
    let stopped = total(|row| row.unfinished);
    let (hardest, worst) = rows.iter().min_by_key(|(_, row)| row.wins)?;
    let share = percent(wins as f64 / matches as f64);
    let mut text = format!("The {bot} bot wins {wins} of {matches} matches ({share})");
    if stopped > 0 {
        text += &format!(", with {stopped} stopped at the time limit");
    } else if rows.iter().any(|(_, row)| row.wins > worst.wins) {
        let worst_rows = rows.iter().filter(|(_, row)| row.wins == worst.wins);
        let share = percent(worst.win_rate.value);
        text += &match worst_rows.count() {
            1 => format!(", and does worst on {} ({share})", hardest.name),
            tied => format!(", and does worst on {tied} levels alike ({share})"),
        };
    }
    Some(text + ".")
}

/// For each level, a wave that does most of the harm to a bot that builds.
fn spikes<'a>(summary: &'a Summary) -> impl Iterator<Item = String> + 'a {
    summary.levels.iter().filter_map(|level| {
        summary
            .results_on(level)
            .find_map(|row| spike(summary, level, row))
    })
}

fn spike(summary: &Summary, level: &LevelInfo, row: &ResultRow) -> Option<String> {
    let waves = || summary.waves_of(row);
    let builds = waves().any(|wave| wave.invested > Some(0.0));
    // A wave stands out only among others, and only in matches that were played to their end.
    if !builds || waves().count() < 2 || row.unfinished > 0 {
        return None;
    }
    let lost: f64 = waves().map(|wave| wave.lives_lost).sum();
    let worst = waves().max_by(|a, b| a.lives_lost.total_cmp(&b.lives_lost))?;
    let threshold =
        (SPIKE_SHARE_OF_LOSSES * lost).max(SPIKE_SHARE_OF_LIVES * f64::from(level.lives));
    let share = percent(worst.lives_lost / lost);
    (worst.lives_lost >= threshold).then(|| {
        format!(
            "Wave {} decides {}: it takes {share} of the lives that {} loses there.",
            worst.wave, level.name, row.bot
        )
    })
}

fn worst_enemy(summary: &Summary, bot: &str) -> Option<String> {
    let rows = summary.enemies_by_bot.get(bot)?;
    let takers = || rows.iter().filter(|row| row.lives_taken > 0);
    let worst = takers().max_by_key(|row| row.lives_taken)?;
    let all: f64 = takers().map(|row| row.lives_taken as f64).sum();
    let share = percent(worst.lives_taken as f64 / all);
    let through = percent(worst.leak_rate?);
    Some(format!(
        "{} takes the most lives from {bot}: {share} of all that are lost, with {through} of them getting through.",
        worst.name
    ))
}

fn waste<'a>(summary: &'a Summary) -> impl Iterator<Item = String> + 'a {
    summary.turrets.iter().flat_map(|row| {
        let misses = row.accuracy.filter(|&share| share < POOR_ACCURACY);
        let overkill = row.overkill.filter(|&share| share > HEAVY_OVERKILL);
        let misses = misses.map(|share| {
            format!(
                "{} hurts nothing with {} of its projectiles.",
                row.name,
                percent(1.0 - share)
            )
        });
        misses.into_iter().chain(overkill.map(|share| {
            format!(
                "{} wastes {} of its damage as overkill.",
                row.name,
                percent(share)
            )
        }))
    })
}

fn unbuilt(summary: &Summary) -> Option<String> {
    let names: Vec<&str> = summary
        .turrets
        .iter()
        .filter(|row| row.built == 0)
        .map(|row| row.name)
        .collect();
    (!names.is_empty() && names.len() < summary.turrets.len())
        .then(|| format!("No bot built {}.", names.join(", ")))
}
