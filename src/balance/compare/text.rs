//! A verdict as text, for a terminal or a pull request.

use super::{Verdict, verdict::Change};
use crate::balance::study::{Measure, Style, Table, figure};

/// Longer lists are cut, so that the whole fits in a pull request's comment. The JSON has everything.
const MOST_EDITS: usize = 20;
const MOST_CHANGES: usize = 100;
const MOST_NOISE: usize = 5;

impl Verdict<'_> {
    pub fn text(&self, style: Style) -> String {
        let (mut real, mut noise): (Vec<&Change>, Vec<&Change>) = self
            .changes
            .iter()
            .filter(|change| change.moved > 0)
            .partition(|change| change.beyond_noise);
        real.sort_by_key(|change| !change.past_bound);
        noise.sort_by(|a, b| a.p.total_cmp(&b.p));
        let heading = if style == Style::Markdown { "### " } else { "" };
        let plan = self.plan;
        let method = format!(
            "Bot results from {} pairs of matches on {} seeds from {}. Levels: {}. Bots: {}. Intervals are 95% for each measure \
             alone; p-values are corrected for the number of measures.",
            self.pairs,
            plan.seeds,
            plan.first_seed,
            plan.levels.join(", "),
            plan.bots.join(", ")
        );
        let parts = [
            Some(format!(
                "{heading}{}\n",
                self.headline(real.len(), noise.len())
            )),
            Some(self.edits(style)),
            changes("More than noise", &real, MOST_CHANGES, style),
            changes("Could be noise", &noise, MOST_NOISE, style),
            Some(style.text(&method) + "\n"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn headline(&self, real: usize, noise: usize) -> String {
        let all = self.changes.len();
        let past = self
            .changes
            .iter()
            .filter(|change| change.past_bound)
            .count();
        let points = self
            .bounds
            .win_points
            .map(|points| format!("{points} points of win rate"));
        let bounds: Vec<_> = points
            .into_iter()
            .chain(self.bounds.percent.map(|percent| format!("{percent}%")))
            .collect();
        match (real, noise) {
            (0, 0) => {
                format!("No change: all {all} measures are the same in every pair of matches.")
            }
            (0, _) => format!("No change beyond noise in {all} measures."),
            _ if bounds.is_empty() => {
                format!("{real} of {all} measures changed by more than noise.")
            }
            _ => {
                format!(
                    "{real} of {all} measures changed by more than noise, {past} past the bound of {}.",
                    bounds.join(" or ")
                )
            }
        }
    }

    fn edits(&self, style: Style) -> String {
        if self.edits.is_empty() {
            return "The two configs have the same values.\n".into();
        }
        let mut table = Table::new(1, ["Edited", "before", "after"]);
        for edit in self.edits.iter().take(MOST_EDITS) {
            let [before, after] =
                [&edit.before, &edit.after].map(|value| value.clone().unwrap_or("none".into()));
            table.push([edit.key.clone(), before, after]);
        }
        table.render(style) + &rest(self.edits.len(), MOST_EDITS)
    }
}

fn rest(count: usize, shown: usize) -> String {
    if count > shown {
        format!("\nAnd {} more.\n", count - shown)
    } else {
        String::new()
    }
}

fn changes(title: &str, changes: &[&Change], most: usize, style: Style) -> Option<String> {
    let mut table = Table::new(
        2,
        [
            title, "measure", "before", "after", "change", "interval", "p", "",
        ],
    );
    for row in changes.iter().take(most) {
        let amount = |change: f64| match row.measure {
            _ if change.is_infinite() => "?".into(),
            Measure::WinRate => format!("{:+.0} points", row.size(change)),
            _ if row.before > 0.0 => format!("{:+.1}%", row.size(change)),
            _ => format!("{}{}", if change < 0.0 { "" } else { "+" }, figure(change)),
        };
        table.push([
            row.subject.clone(),
            row.measure.label().into(),
            row.measure.show(row.before),
            row.measure.show(row.after),
            amount(row.change.value),
            format!("{} to {}", amount(row.change.low), amount(row.change.high)),
            if row.p < 0.001 {
                "under 0.001".into()
            } else {
                format!("{:.3}", row.p)
            },
            if row.past_bound { "past the bound" } else { "" }.into(),
        ]);
    }
    (!changes.is_empty()).then(|| table.render(style) + &rest(changes.len(), most))
}
