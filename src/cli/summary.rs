//! A match's report, for people.

use crate::sim::{Match, Outcome, seconds};

pub fn summary(game: &Match) -> String {
    let report = game.report();
    let level = &game.level().def;
    let ending = match report.outcome {
        Outcome::Victory => format!("victory, {} of 3 stars,", game.stars()),
        Outcome::Defeat => "defeat".into(),
        Outcome::Running => "still running".into(),
    };
    let time = seconds(report.ticks).round() as u32;
    let of_waves = if level.endless.is_some() {
        String::new()
    } else {
        format!(" of {}", level.waves.len())
    };
    let mut lines = vec![
        format!(
            "{} (seed {}): {ending} after {}:{:02}",
            level.name,
            report.seed,
            time / 60,
            time % 60
        ),
        format!(
            "{}{of_waves} waves cleared, {} of {} lives, {} credits",
            report.waves_cleared, report.lives, level.lives, report.credits
        ),
    ];
    let width = report
        .turrets
        .keys()
        .chain(report.enemies.keys())
        .map(|id| id.chars().count())
        .fold(6, usize::max);
    let row = |name: &str, cells: [&dyn std::fmt::Display; 4]| {
        format!(
            "{name:width$} {:>9} {:>9} {:>9} {:>9}",
            cells[0], cells[1], cells[2], cells[3]
        )
    };
    let stats = game.stats();
    let turrets = game
        .config()
        .turrets
        .iter()
        .zip(&stats.turrets)
        .filter(|(_, gun)| gun.built > 0)
        .map(|(def, gun)| (def.id.as_str(), gun));
    let guns: Vec<_> = turrets
        .chain(
            [("hero", &stats.hero), ("sling", &stats.sling)]
                .into_iter()
                .filter(|(_, gun)| gun.shots > 0),
        )
        .collect();
    if !guns.is_empty() {
        lines.extend([
            String::new(),
            row("gun", [&"shots", &"hits", &"kills", &"damage"]),
        ]);
        lines
            .extend(guns.iter().map(|(id, gun)| {
                row(id, [&gun.shots, &gun.hits, &gun.kills, &gun.damage.round()])
            }));
    }
    if !report.enemies.is_empty() {
        lines.extend([
            String::new(),
            row("enemy", [&"spawned", &"killed", &"leaked", &"damage"]),
        ]);
        lines.extend(report.enemies.iter().map(|(id, kind)| {
            row(
                id,
                [
                    &kind.spawned,
                    &kind.killed,
                    &kind.leaked,
                    &kind.damage_taken.round(),
                ],
            )
        }));
    }
    if report.refused > 0 {
        lines.extend([
            String::new(),
            format!(
                "Commands refused: {}. --trace gives the reasons.",
                report.refused
            ),
        ]);
    }
    lines.join("\n")
}
