//! What the figures say, in plain words. A claim that one thing beats another is made only when the intervals bear it out.

use serde::Serialize;

use super::{
    LevelInfo, Summary,
    summary::{ResultRow, TurretRow},
};
use crate::balance::study::{figure, percent};

/// A turret stands out when it is worth this many times the others, or they are worth this many times it.
pub(super) const STANDS_OUT: f64 = 1.5;
const POOR_ACCURACY: f64 = 0.5;
const HEAVY_OVERKILL: f64 = 0.25;
/// A wave is a spike when it takes this share of all that a bot loses, and at least the next share of the level's lives.
const SPIKE: (f64, f64) = (0.6, 0.25);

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
        .chain(worst_enemy(summary))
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
    let verdict = if worth.value >= STANDS_OUT && worth.low > 1.0 {
        "strong"
    } else if worth.value <= 1.0 / STANDS_OUT && worth.high < 1.0 && !row.specialist {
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
        result_of("expert").filter(|row| row.win_rate.high < 0.5 && !level.endless)
    {
        concerns.push(format!(
            "{name} may be too hard: the expert wins {}.",
            record(expert)
        ));
    }
    if let Some((novice, expert)) = result_of("novice").zip(result_of("expert"))
        && novice.win_rate.low > expert.win_rate.high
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
            level
                .order
                .is_some_and(|order| Some(order + 1) == later.order)
        })?;
        let (before, after) = summary
            .results_on(earlier)
            .zip(summary.results_on(later))
            .find(|(before, after)| after.win_rate.low > before.win_rate.high)?;
        let [was, is] = [before, after].map(|row| percent(row.win_rate.value));
        Some(format!(
            "{} is easier than {}, which comes before it: {} wins {is} against {was}.",
            later.name, earlier.name, after.bot
        ))
    })
}

fn overview(summary: &Summary, bot: &str) -> Option<String> {
    let rows = || {
        summary.levels.iter().filter_map(|level| {
            Some((level, summary.results_on(level).find(|row| row.bot == bot)?))
        })
    };
    let (wins, matches) = rows().fold((0, 0), |(wins, matches), (_, row)| {
        (wins + row.wins, matches + row.matches)
    });
    let (hardest, worst) = rows().min_by_key(|(_, row)| row.wins)?;
    let mut text = format!(
        "The {bot} bot wins {wins} of {matches} matches ({})",
        percent(wins as f64 / matches as f64)
    );
    if rows().any(|(_, row)| row.wins > worst.wins) {
        text += &format!(
            ", and does worst on {} ({})",
            hardest.name,
            percent(worst.win_rate.value)
        );
    }
    Some(text + ".")
}

/// For each level, a wave that does most of the harm to a bot that builds.
fn spikes<'a>(summary: &'a Summary) -> impl Iterator<Item = String> + 'a {
    summary.levels.iter().filter_map(|level| {
        summary.results_on(level).filter(|row| summary.waves_of(row).any(|wave| wave.invested > Some(0.0))).find_map(|row| {
            let lost: f64 = summary.waves_of(row).map(|wave| wave.lives_lost).sum();
            let worst = summary.waves_of(row).max_by(|a, b| a.lives_lost.total_cmp(&b.lives_lost))?;
            (worst.lives_lost >= (SPIKE.0 * lost).max(SPIKE.1 * f64::from(level.lives))).then(|| {
                let share = percent(worst.lives_lost / lost);
                format!("Wave {} decides {}: it takes {share} of the lives that {} loses there.", worst.wave, level.name, row.bot)
            })
        })
    })
}

fn worst_enemy(summary: &Summary) -> Option<String> {
    let worst = summary
        .enemies
        .iter()
        .filter(|row| row.lives_taken > 0)
        .max_by_key(|row| row.lives_taken)?;
    let all: f64 = summary
        .enemies
        .iter()
        .map(|row| row.lives_taken as f64)
        .sum();
    let [share, through] = [
        worst.lives_taken as f64 / all,
        worst.leaked as f64 / worst.spawned as f64,
    ]
    .map(percent);
    Some(format!(
        "{} takes the most lives: {share} of all that are lost, with {through} of them getting through.",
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
