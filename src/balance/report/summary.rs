//! From totals to the figures that every form of the report shows. Each list of rows is also one
//! CSV file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    LevelInfo, Sweep, TurretInfo,
    findings::{self, Remark},
    tally::{EnemyTally, Heat, Tally, TurretTally},
};
use crate::{
    balance::study::{
        Accumulate, PlanSummary,
        statistics::{Estimate, wilson},
    },
    sim::seconds,
};

#[derive(Serialize)]
pub struct Summary<'a> {
    format: u32,
    /// Changes with any value in the config.
    pub(super) config: &'a str,
    pub(super) plan: &'a PlanSummary,
    pub(super) matches: u64,
    pub(super) findings: Vec<Remark>,
    pub(super) results: Vec<ResultRow<'a>>,
    pub(super) waves: Vec<WaveRow<'a>>,
    pub(super) turrets: Vec<TurretRow<'a>>,
    pub(super) enemies: Vec<EnemyRow<'a>>,
    pub(super) matchups: Vec<MatchupRow<'a>>,
    pub(super) cells: Vec<CellRow<'a>>,
    #[serde(skip)]
    pub(super) levels: &'a [LevelInfo],
    /// What each bot faced. A bot that builds nothing would swamp the others in one total.
    #[serde(skip)]
    pub(super) enemies_by_bot: BTreeMap<&'a str, Vec<EnemyRow<'a>>>,
}

/// One bot on one level. Figures that are not counts or shares are means for a match.
#[derive(Serialize)]
pub(super) struct ResultRow<'a> {
    pub level: &'a str,
    pub bot: &'a str,
    pub matches: u64,
    pub wins: u64,
    pub unfinished: u64,
    pub win_rate: Estimate,
    pub lives: Estimate,
    pub waves_cleared: f64,
    pub seconds: f64,
    pub hero_share: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct WaveRow<'a> {
    pub level: &'a str,
    pub bot: &'a str,
    pub wave: u32,
    pub started: u64,
    pub cleared: u64,
    /// A match that was lost counts as no lives, and one that was stopped before this does not
    /// count.
    pub lives: Option<f64>,
    pub lives_lost: f64,
    /// Over the matches that cleared it.
    pub credits: Option<f64>,
    pub invested: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct TurretRow<'a> {
    pub turret: &'a str,
    pub name: &'a str,
    pub cost: u32,
    pub built: u64,
    pub kills: u64,
    pub spending_share: Option<f64>,
    pub nominal_dps: Option<f64>,
    pub measured_dps: Option<f64>,
    pub damage_per_credit: Option<f64>,
    pub accuracy: Option<f64>,
    pub overkill: Option<f64>,
    pub worth: Option<Estimate>,
    #[serde(skip)]
    pub specialist: bool,
    /// Its worth against each of its peers alone.
    #[serde(skip)]
    pub worth_against: Vec<f64>,
}

#[derive(Serialize)]
pub(super) struct EnemyRow<'a> {
    pub enemy: &'a str,
    pub name: &'a str,
    pub spawned: u64,
    pub killed: u64,
    pub leaked: u64,
    pub lives_taken: u64,
    /// Of those that were killed or leaked. The rest were on their way when the match ended.
    pub leak_rate: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct MatchupRow<'a> {
    pub turret: &'a str,
    pub enemy: &'a str,
    pub damage: f64,
    /// Of all the damage that the enemy took.
    pub share: Option<f64>,
}

/// What happened in one cell, for a mean match.
#[derive(Serialize)]
pub(super) struct CellRow<'a> {
    pub level: &'a str,
    pub bot: &'a str,
    pub column: usize,
    pub row: usize,
    pub kills: f64,
    pub leaks: f64,
    pub turrets: f64,
}

fn quotient(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}

impl Sweep {
    pub fn summary(&self) -> Summary<'_> {
        let setup = &self.setup;
        let mut all = Tally::default();
        self.tallies
            .values()
            .for_each(|tally| all.add(tally.clone()));
        let mut summary = Summary {
            format: 1,
            config: &setup.config,
            plan: &setup.plan,
            matches: all.matches,
            findings: Vec::new(),
            results: Vec::new(),
            waves: Vec::new(),
            turrets: setup
                .turrets
                .iter()
                .filter(|info| info.offered)
                .map(|info| TurretRow::new(info, &all))
                .collect(),
            enemies: Vec::new(),
            matchups: Vec::new(),
            cells: Vec::new(),
            levels: &setup.levels,
            enemies_by_bot: self.enemies_by_bot(),
        };
        let pairings = setup
            .levels
            .iter()
            .flat_map(|level| setup.plan.bots.iter().map(move |bot| (level, bot)));
        for ((level, bot), tally) in pairings.zip(self.tallies.values()) {
            summary.add_pairing(level, bot, tally);
        }
        for (enemy, name) in &setup.enemies {
            let Some(tally) = all.enemies.get(enemy) else {
                continue;
            };
            summary.enemies.push(EnemyRow::new(enemy, name, tally));
            summary
                .matchups
                .extend(summary.turrets.iter().map(|&TurretRow { turret, .. }| {
                    let damage = all
                        .turrets
                        .get(turret)
                        .and_then(|gun| gun.damage_to.get(enemy))
                        .map_or(0.0, |total| total.get());
                    MatchupRow {
                        turret,
                        enemy,
                        damage,
                        share: quotient(damage, tally.damage_taken.get()),
                    }
                }));
        }
        summary.findings = findings::of(&summary);
        summary
    }

    fn enemies_by_bot(&self) -> BTreeMap<&str, Vec<EnemyRow<'_>>> {
        let bots = &self.setup.plan.bots;
        let mut totals: BTreeMap<&str, BTreeMap<String, EnemyTally>> = BTreeMap::new();
        for (pairing, tally) in &self.tallies {
            let bot = &bots[pairing % bots.len()];
            totals.entry(bot).or_default().add(tally.enemies.clone());
        }
        let rows = |enemies: BTreeMap<String, EnemyTally>| {
            let names = self.setup.enemies.iter();
            names
                .filter_map(|(id, name)| Some(EnemyRow::new(id, name, enemies.get(id)?)))
                .collect()
        };
        totals
            .into_iter()
            .map(|(bot, enemies)| (bot, rows(enemies)))
            .collect()
    }
}

impl<'a> Summary<'a> {
    fn add_pairing(&mut self, info: &'a LevelInfo, bot: &'a str, tally: &Tally) {
        let Some(lives) = tally.lives.estimate() else {
            return;
        };
        let level = info.id.as_str();
        let mean = |total: u64| total as f64 / tally.matches as f64;
        let all_damage = tally
            .enemies
            .values()
            .map(|enemy| enemy.damage_taken.get())
            .sum();
        self.results.push(ResultRow {
            level,
            bot,
            matches: tally.matches,
            wins: tally.wins,
            unfinished: tally.unfinished,
            win_rate: wilson(tally.wins, tally.matches),
            lives: Estimate {
                high: lives.high.min(info.lives.into()),
                ..lives
            },
            waves_cleared: tally.waves.values().map(|wave| mean(wave.cleared)).sum(),
            seconds: mean(tally.ticks) * seconds(1),
            hero_share: quotient(tally.hero_damage.get(), all_damage),
        });
        self.waves
            .extend(tally.waves.iter().map(|(&wave, totals)| WaveRow {
                level,
                bot,
                wave,
                started: totals.started,
                cleared: totals.cleared,
                lives: quotient(
                    totals.lives as f64,
                    (tally.matches - tally.unfinished + totals.cleared_then_stopped) as f64,
                ),
                lives_lost: mean(totals.lives_lost),
                credits: quotient(totals.credits as f64, totals.cleared as f64),
                invested: quotient(totals.invested as f64, totals.cleared as f64),
            }));
        let heats = [&tally.kills, &tally.leaks, &tally.sites];
        let width = info.size().0;
        let used: BTreeSet<usize> = heats.into_iter().flat_map(Heat::keys).copied().collect();
        self.cells.extend(used.into_iter().map(|index| {
            let [kills, leaks, turrets] =
                heats.map(|heat| mean(heat.get(&index).copied().unwrap_or(0)));
            CellRow {
                level,
                bot,
                column: index % width,
                row: index / width,
                kills,
                leaks,
                turrets,
            }
        }));
    }

    pub(super) fn results_on(&self, level: &LevelInfo) -> impl Iterator<Item = &ResultRow<'a>> {
        self.results.iter().filter(move |row| row.level == level.id)
    }

    pub(super) fn waves_of(&self, result: &ResultRow) -> impl Iterator<Item = &WaveRow<'a>> {
        self.waves
            .iter()
            .filter(move |row| (row.level, row.bot) == (result.level, result.bot))
    }
}

impl LevelInfo {
    /// Columns and rows.
    pub(super) fn size(&self) -> (usize, usize) {
        (
            self.map.first().map_or(1, |row| row.len().max(1)),
            self.map.len(),
        )
    }
}

impl ResultRow<'_> {
    /// The highest win rate that the matches allow, had every one that was stopped been won.
    pub fn best_win_rate(&self) -> f64 {
        wilson(self.wins + self.unfinished, self.matches).high
    }
}

impl<'a> EnemyRow<'a> {
    fn new(enemy: &'a str, name: &'a str, tally: &EnemyTally) -> Self {
        Self {
            enemy,
            name,
            spawned: tally.spawned,
            killed: tally.killed,
            leaked: tally.leaked,
            lives_taken: tally.lives_taken,
            leak_rate: quotient(tally.leaked as f64, (tally.leaked + tally.killed) as f64),
        }
    }
}

impl<'a> TurretRow<'a> {
    fn new(info: &'a TurretInfo, all: &Tally) -> Self {
        let unbuilt = TurretTally::default();
        let gun = all.turrets.get(&info.id).unwrap_or(&unbuilt);
        let damage = gun.damage.get();
        let engaged = gun.engaged_ticks as f64 * seconds(1);
        // Zeros would read as failure in a turret whose job is not damage.
        let of_damage =
            |numerator, denominator| quotient(numerator, denominator).filter(|_| info.deals_damage);
        let against = gun
            .worth_against
            .values()
            .filter_map(|worth| worth.estimate());
        Self {
            turret: &info.id,
            name: &info.name,
            cost: info.cost,
            built: gun.built,
            kills: gun.kills,
            spending_share: quotient(
                gun.spent as f64,
                all.turrets.values().map(|gun| gun.spent as f64).sum(),
            ),
            nominal_dps: of_damage(gun.nominal.get(), engaged),
            measured_dps: of_damage(damage, engaged),
            damage_per_credit: of_damage(damage, gun.spent as f64),
            accuracy: of_damage(gun.landed as f64, gun.projectiles as f64),
            overkill: of_damage(gun.overkill.get(), damage + gun.overkill.get()),
            worth: gun.worth.estimate(),
            specialist: info.specialist,
            worth_against: against.map(|worth| worth.value).collect(),
        }
    }
}
