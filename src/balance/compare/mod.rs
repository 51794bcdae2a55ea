//! `enfilade compare`: two configs on the same seeds, and whether what differs is more than noise.

mod text;
mod verdict;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
pub use verdict::{Bounds, Verdict};

use super::study::{
    Accumulate, Measure, Paired, Plan, PlanSummary, Shard, Study, accumulate_fields,
};
use crate::{config::Config, sim::Match};

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    setup: Setup,
    totals: Totals,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Setup {
    plan: PlanSummary,
    configs: [String; 2],
    edits: Vec<Edit>,
    /// Names by id.
    turrets: BTreeMap<String, String>,
}

/// A key whose value differs.
#[derive(PartialEq, Serialize, Deserialize)]
struct Edit {
    key: String,
    before: Option<String>,
    after: Option<String>,
}

type Measures = BTreeMap<Measure, Paired>;

#[derive(Default, Serialize, Deserialize)]
struct Totals {
    /// Pairs of matches.
    pairs: u64,
    /// By index in the plan's pairings.
    pairings: BTreeMap<usize, Measures>,
    /// By the bot's index in the plan, over every level. Bots answer a change differently, and pooled could cancel out.
    turrets: BTreeMap<usize, Measures>,
}
accumulate_fields!(Totals: pairs, pairings, turrets);

impl Comparison {
    /// Plays one shard of a plan that has been checked against both configs. `progress` is called after each pair of matches.
    pub fn make(
        before: &Arc<Config>,
        after: &Arc<Config>,
        plan: &Plan,
        shard: Shard,
        progress: impl Fn() + Sync,
    ) -> Self {
        let totals = plan.sum(shard, |planned| {
            let games = [before, after].map(|config| planned.play(config, |_| {}));
            progress();
            let pairings = BTreeMap::from([(planned.pairing, pair(Measure::OF_MATCH, &games))]);
            // Worth is left out: it moves for every turret when one of them changes.
            let of_turrets = Measure::of_turrets(after).filter(|measure| !measure.is_relative());
            Totals {
                pairs: 1,
                pairings,
                turrets: BTreeMap::from([(
                    planned.pairing % plan.bots.len(),
                    pair(of_turrets, &games),
                )]),
            }
        });
        let setup = Setup {
            plan: plan.summary(),
            configs: [before, after].map(|config| config.fingerprint()),
            edits: edits(before, after),
            turrets: after
                .turrets
                .iter()
                .map(|turret| (turret.id.clone(), turret.base().name.clone()))
                .collect(),
        };
        Self { setup, totals }
    }
}

impl Study for Comparison {
    const COMMAND: &str = "compare";

    fn combine(&mut self, other: Self) -> bool {
        self.totals.add(other.totals);
        self.setup == other.setup
    }
}

/// The measures that both matches have.
fn pair(measures: impl IntoIterator<Item = Measure>, [before, after]: &[Match; 2]) -> Measures {
    let paired = |measure: Measure| {
        let value = |game| {
            measure
                .sample(game)
                .map(|(numerator, denominator)| numerator / denominator)
        };
        let paired = Paired::of(value(before)?, value(after)?);
        Some((measure, paired))
    };
    measures.into_iter().filter_map(paired).collect()
}

fn edits(before: &Config, after: &Config) -> Vec<Edit> {
    let before = before.values();
    let after = after.values();
    let keys: BTreeSet<_> = before
        .keys()
        .chain(after.keys())
        .filter(|key| before.get(key) != after.get(key))
        .collect();
    let show = |value: &toml::Value| match value.as_str() {
        Some(text) if text.contains('\n') => format!("{} lines", text.lines().count()),
        _ => value.to_string(),
    };
    let edit = |key| Edit {
        before: before.get(key).map(show),
        after: after.get(key).map(show),
        key: format!("{key}"),
    };
    keys.into_iter().map(edit).collect()
}
