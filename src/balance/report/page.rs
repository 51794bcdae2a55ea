//! The report as one HTML page, with no script and nothing to fetch. Maud escapes every text that
//! is spliced in.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    LevelInfo, Summary, charts,
    findings::STANDS_OUT,
    summary::{CellRow, ResultRow, WaveRow},
};
use crate::balance::study::{figure, percent, statistics::Estimate};

pub fn render(summary: &Summary) -> String {
    let plan = summary.plan;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Enfilade balance report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Enfilade balance report" }
                p.note {
                    "Bot results from " (summary.matches) " matches: each level with each bot on " (plan.seeds) " seeds from "
                    (plan.first_seed) ". Config " code { (summary.config) } ". Intervals are 95%."
                }
                h2 { "Findings" }
                ul.findings { @for remark in &summary.findings { li.concern[remark.concern] { (remark.text) } } }
                (win_rates(summary))
                (turrets(summary))
                (matchups(summary))
                @for (number, level) in summary.levels.iter().enumerate() { (level_section(summary, level, number)) }
            }
        }
    };
    page.into_string()
}

fn cell(value: Option<f64>, show: fn(f64) -> String) -> Markup {
    html! { td { (value.map_or("–".into(), show)) } }
}

/// A dot and its interval on a track. `along` takes a value to its share of the track.
fn whisker(estimate: Estimate, colour: &str, along: impl Fn(f64) -> f64) -> Markup {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high]
        .map(|value| along(value).clamp(0.0, 1.0) * 100.0);
    html! {
        span.track style={ "color:" (colour) } {
            span.interval style=(format!("left:{low:.1}%;width:{:.1}%", high - low)) {}
            span.dot style=(format!("left:{value:.1}%")) {}
        }
    }
}

fn with_interval(estimate: Estimate, show: fn(f64) -> String) -> Markup {
    html! { (show(estimate.value)) " " small { @if estimate.high.is_finite() { (show(estimate.low)) "–" (show(estimate.high)) } } }
}

fn win_rates(summary: &Summary) -> Markup {
    html! {
        h2 { "Win rates" }
        .scroll { table {
            tr {
                th.word { "Level" } th.word { "Bot" } th { "Win rate" } th.word { "0 to 100%" } th { "Lives left" }
                th { "Waves cleared" } th { "Minutes" } th { "Hero's share of damage" }
            }
            @for (number, level) in summary.levels.iter().enumerate() {
                @for (series, row) in summary.results_on(level).enumerate() {
                    tr.first[series == 0] {
                        th.word { @if series == 0 { a href={ "#level-" (number) } { (level.name) } } }
                        td.word { (row.bot) }
                        td { (with_interval(row.win_rate, percent)) }
                        td { (whisker(row.win_rate, &charts::colour(series), |share| share)) }
                        td { (with_interval(row.lives, |lives| format!("{lives:.1}"))) }
                        td { (format!("{:.1}", row.waves_cleared)) }
                        td { (format!("{:.1}", row.seconds / 60.0)) }
                        (cell(row.hero_share, percent))
                    }
                }
            }
        } }
    }
}

fn turrets(summary: &Summary) -> Markup {
    html! {
        h2 { "Turrets" }
        p.note {
            b { "Worth" } " is a turret's damage per credit over that of the other turrets in the same match: 1 is even, and "
            (STANDS_OUT) " times either way against most of them is a finding. It understates a turret that slows, knocks back, "
            "fires only at flyers or deals no damage (†), so no other is measured against those. "
            b { "Nominal" } " is the listed damage of all that it fired and " b { "measured" } " is what enemies lost, each for a "
            "second with a target in range. Misses and armour lower the second; splash and pierce raise it. Upgrades are included."
        }
        .scroll { table {
            tr {
                th.word { "Turret" } th { "Cost" } th { "Share of spending" } th { "Worth" } th.word { "¼ to 4 times" }
                th { "Damage per credit" } th { "Nominal damage/s" } th { "Measured damage/s" } th { "Measured ÷ nominal" }
                th { "Accuracy" } th { "Overkill" }
            }
            @for row in &summary.turrets {
                tr.first {
                    th.word { (row.name) @if row.specialist { " †" } }
                    td { (row.cost) }
                    (cell(row.spending_share, percent))
                    @if let Some(worth) = row.worth {
                        td { (with_interval(worth, |worth| format!("{worth:.2}"))) }
                        td { (whisker(worth, "#0f766e", |worth| 0.5 + worth.log2() / 4.0)) }
                    } @else { td { "–" } td {} }
                    (cell(row.damage_per_credit, figure))
                    (cell(row.nominal_dps, figure))
                    (cell(row.measured_dps, figure))
                    (cell(row.measured_dps.zip(row.nominal_dps.filter(|&dps| dps > 0.0)).map(|(got, listed)| got / listed), percent))
                    (cell(row.accuracy, percent))
                    (cell(row.overkill, percent))
                }
            }
        } }
    }
}

fn matchups(summary: &Summary) -> Markup {
    html! {
        h2 { "Turrets against enemies" }
        p.note { "Each turret's share of the damage that an enemy took, over all the bots. The hero did the rest. "
            b { "Got through" } " leaves out those that were still on their way when a match ended." }
        .scroll { table {
            tr {
                th.word { "Enemy" } @for row in &summary.turrets { th { (row.name) } }
                th { "Spawned" } th { "Got through" } th { "Lives taken" }
            }
            @for enemy in &summary.enemies {
                tr.first {
                    th.word { (enemy.name) }
                    @for row in summary.matchups.iter().filter(|row| row.enemy == enemy.enemy) {
                        @let share = row.share.filter(|&share| share > 0.0);
                        td style=(format!("background:rgba(20,184,166,{:.2})", share.unwrap_or(0.0))) { (share.map_or("–".into(), percent)) }
                    }
                    td { (enemy.spawned) }
                    (cell(enemy.leak_rate, percent))
                    td { (enemy.lives_taken) }
                }
            }
        } }
    }
}

fn level_section(summary: &Summary, level: &LevelInfo, number: usize) -> Markup {
    let chart = |title: &str, start: Option<f64>, value: fn(&WaveRow) -> Option<f64>| {
        let line = |result: &ResultRow| {
            let points = summary
                .waves_of(result)
                .filter_map(|row| Some((row.wave, value(row)?)));
            start
                .map(|start| (0, start))
                .into_iter()
                .chain(points)
                .collect()
        };
        let lines: Vec<_> = summary.results_on(level).map(line).collect();
        html! { figure { figcaption { (title) } (charts::by_wave(&lines)) } }
    };
    let heat = |bot: &str, title: &str, fill: &str, value: fn(&CellRow) -> f64| {
        let cells = summary
            .cells
            .iter()
            .filter(|cell| cell.level == level.id && cell.bot == bot);
        charts::heat_map(
            level,
            number,
            title,
            fill,
            &cells
                .map(|cell| (cell.column, cell.row, value(cell)))
                .collect::<Vec<_>>(),
        )
    };
    let swatch =
        |series: usize| html! { span.swatch style={ "background:" (charts::colour(series)) } {} };
    html! {
        h2 id={ "level-" (number) } { (level.name) " " small { (level.id) } }
        p.note { @for (series, bot) in summary.plan.bots.iter().enumerate() { span.key { (swatch(series)) (bot) } } }
        .figures {
            (chart("Lives after each wave", Some(level.lives.into()), |row| row.lives))
            (chart("Credits in hand", None, |row| row.credits))
            (chart("Credits standing as turrets", None, |row| row.invested))
        }
        (charts::ground(level, number))
        p.note {
            "On the maps, gates are magenta, the core is teal, walls are dark and barriers are grey."
            @if level.endless { " Each seed scatters its own obstacles, which are not shown." }
        }
        @for (series, bot) in summary.plan.bots.iter().enumerate() {
            h3 { (swatch(series)) (bot) }
            .figures {
                (heat(bot, "Kills", "#ea580c", |cell| cell.kills))
                (heat(bot, "Routes of leaks", "#6d28d9", |cell| cell.leaks))
                (heat(bot, "Turrets at the end", "#0f766e", |cell| cell.turrets))
            }
        }
    }
}
