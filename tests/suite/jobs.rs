//! The scenarios in `scenarios/jobs`, against everything else that the same money could do.

use enfilade::{
    balance::{Scenario, ScenarioFile, Trial},
    config::Cell,
    sim::{Command, Match, Outcome},
};

use crate::{campaign::shipped, kit::root};

/// A scenario, with its file so that a test can play it another way.
struct Job {
    scenario: Scenario,
    file: ScenarioFile,
}

impl Job {
    fn named(name: &str) -> Self {
        let path = root(&format!("scenarios/jobs/{name}.toml"));
        let scenario =
            Scenario::load(&path, &shipped()).unwrap_or_else(|problems| panic!("{problems}"));
        Self {
            scenario,
            file: toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap(),
        }
    }

    fn start(&self) -> Match {
        let config = &self.scenario.config;
        Match::new(
            config.clone(),
            config.level(&self.scenario.level).unwrap(),
            self.scenario.seed,
        )
        .set_up(&self.file.setup)
        .unwrap()
    }

    fn as_written(&self) -> Match {
        finish(
            self.start(),
            self.file.commands.iter().map(|timed| timed.command.clone()),
        )
        .unwrap()
    }

    /// With these builds in place of its own, if the match allows them.
    fn with(&self, kind: &str, cells: &[Cell]) -> Option<Match> {
        finish(
            self.start(),
            cells
                .iter()
                .map(|&cell| Command::Build {
                    kind: kind.into(),
                    cell,
                })
                .chain([Command::NextWave]),
        )
    }

    fn plots(&self) -> Vec<Cell> {
        let game = self.start();
        game.map()
            .cells()
            .filter(|&cell| game.routes_with(cell).is_ok())
            .collect()
    }
}

fn finish(mut game: Match, commands: impl IntoIterator<Item = Command>) -> Option<Match> {
    commands
        .into_iter()
        .try_for_each(|command| game.apply(command))
        .ok()?;
    while !game.is_over() {
        game.step();
    }
    Some(game)
}

fn spent(game: &Match) -> u64 {
    game.stats().turrets.iter().map(|gun| gun.spent).sum()
}

fn damage(game: &Match) -> f64 {
    game.stats().turrets.iter().map(|gun| gun.damage).sum()
}

fn leaked(game: &Match) -> u64 {
    game.stats().enemies.iter().map(|enemy| enemy.leaked).sum()
}

#[test]
fn every_job_scenario_meets_its_expectations() {
    let (trials, _) = Trial::run_all(&[root("scenarios/jobs")], &shipped()).unwrap();
    for trial in trials {
        assert_eq!(trial.result, Ok(Vec::new()), "{}", trial.path.display());
    }
}

#[test]
fn each_turret_lets_fewer_through_at_its_job_than_any_other_for_the_same_money() {
    let shipped = shipped().load().unwrap();
    let mut beaten = Vec::new();
    for turret in &shipped.turrets {
        let job = Job::named(&turret.id);
        let own = job.as_written();
        let plots = job.plots();
        print!("{:10} leaks {:3}; rivals:", turret.id, leaked(&own));
        for rival in shipped.turrets.iter().filter(|rival| rival.id != turret.id) {
            // Rounded up, so that a price that does not divide the money favours the rival.
            let count = spent(&own).div_ceil(rival.base().cost.into()) as usize;
            let best = plots
                .windows(count)
                .filter_map(|cells| job.with(&rival.id, cells))
                .map(|game| leaked(&game))
                .min();
            let best = best.unwrap_or_else(|| {
                panic!(
                    "the {} job has no room or credits for {count} of {}",
                    turret.id, rival.id
                )
            });
            print!(" {} {best}", rival.id);
            if best <= leaked(&own) {
                beaten.push(format!(
                    "{} leaks {} at its job, and {} only {best}",
                    turret.id,
                    leaked(&own),
                    rival.id
                ));
            }
        }
        println!();
    }
    assert!(beaten.is_empty(), "{beaten:#?}");
}

#[test]
fn portals_double_the_damage_of_three_turrets_against_their_best_place_without() {
    let mut job = Job::named("portal_battery");
    let with_portals = job.as_written();
    let kind = &job
        .scenario
        .config
        .turret(with_portals.turrets()[0].kind)
        .id;
    assert_eq!(with_portals.turrets().len(), 3);
    assert!(
        with_portals
            .stats()
            .enemies
            .iter()
            .all(|enemy| enemy.killed == 0),
        "a kill would make one gun depend on another"
    );

    job.file.setup.portals.clear();
    // Nothing dies and no plot is on the route, so the three best places for one turret are the
    // best place for three.
    let mut alone: Vec<f64> = job
        .plots()
        .into_iter()
        .map(|cell| damage(&job.with(kind, &[cell]).unwrap()))
        .collect();
    alone.sort_by(|a, b| b.total_cmp(a));
    let with_portals: f64 = damage(&with_portals);
    let without: f64 = alone[..3].iter().sum();
    println!("{with_portals:.0} with portals, {without:.0} without");
    assert!(
        without > 0.0 && with_portals >= 2.0 * without,
        "{with_portals} with portals, {without} without"
    );
}

#[test]
fn the_same_turrets_win_when_well_placed_and_lose_when_badly_placed() {
    let [well, badly] = ["well_placed", "badly_placed"].map(|name| Job::named(name).as_written());
    let arms = |game: &Match| {
        game.turrets()
            .iter()
            .map(|turret| (turret.kind, turret.tier))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (well.level(), spent(&well), arms(&well)),
        (badly.level(), spent(&badly), arms(&badly))
    );
    assert!(
        badly.turrets().iter().all(|turret| turret.damage > 0.0),
        "even a badly placed turret must reach the road"
    );
    assert_eq!(
        (well.score().outcome, badly.score().outcome),
        (Outcome::Victory, Outcome::Defeat)
    );
}
