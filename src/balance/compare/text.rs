//! A verdict as text, for a terminal or a pull request.

use super::{
    Verdict,
    gate::Status,
    verdict::{Change, CheckRow, Measurement},
};
use crate::balance::study::{Style, Table, figure};

/// Longer lists are cut, so that the whole fits in a pull request's comment. The JSON has all.
const MAX_EDITS: usize = 20;
const MAX_ROWS: usize = 100;
const MAX_NOISE: usize = 5;

impl Verdict<'_> {
    pub fn text(&self, style: Style) -> String {
        let moved = self
            .changes
            .iter()
            .filter(|change| change.measurement.moved > 0);
        let (mut real, mut noise): (Vec<&Change>, Vec<&Change>) =
            moved.partition(|change| change.beyond_noise);
        real.sort_by_key(|change| !change.past_bound);
        noise.sort_by(|a, b| a.p.total_cmp(&b.p));
        let mut sentences = vec![self.headline(real.len(), noise.len())];
        if !self.passed {
            // The gate has seen more seeds than the test for noise, and has the last word.
            sentences = vec![self.failure()];
            noise.clear();
        } else if self.bounds.can_fail() {
            sentences.push(format!(
                "Passed: a change past the bound of {} is ruled out.",
                self.bound()
            ));
        }
        sentences.extend(self.scope_notes());
        let heading = if style == Style::Markdown { "### " } else { "" };
        let separator = if style == Style::Markdown {
            "\n\n"
        } else {
            "\n"
        };
        let sentences: Vec<String> = sentences.iter().map(|text| style.text(text)).collect();
        let parts = [
            Some(format!("{heading}{}\n", sentences.join(separator))),
            self.checks_table("Past the bound", Status::PastBound, style),
            self.checks_table("Cannot tell", Status::Undecided, style),
            Some(self.edits_table(style)),
            self.unpaired_table(style),
            changes_table("More than noise", &real, MAX_ROWS, style),
            changes_table("Could be noise", &noise, MAX_NOISE, style),
            (self.pairs > 0).then(|| style.text(&self.method()) + "\n"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn headline(&self, real: usize, noise: usize) -> String {
        let all = self.changes.len();
        let seeds = self.plan.seeds;
        let is_whole = self.scope.one_sided.is_empty();
        match (real, noise) {
            _ if all == 0 && !is_whole => "No level could be played on both sides.".into(),
            _ if all == 0 && self.scope.left_out.is_empty() => {
                "No change: no edit can alter a bot's match, so none was played.".into()
            }
            _ if all == 0 => "No change: no edit can alter the matches that were asked for.".into(),
            (0, 0) if is_whole => {
                format!("No change: all {all} measures are the same on the first {seeds} seeds.")
            }
            (0, _) if is_whole => {
                format!("No change beyond noise in {all} measures.")
            }
            _ => format!(
                "{real} of {all} measures changed by more than noise on the first {seeds} seeds."
            ),
        }
    }

    fn bound(&self) -> String {
        let points = self
            .bounds
            .win_points
            .map(|points| format!("{points} points"));
        let percent = self.bounds.percent.map(|percent| format!("{percent}%"));
        points
            .into_iter()
            .chain(percent)
            .collect::<Vec<_>>()
            .join(" or ")
    }

    fn failure(&self) -> String {
        let bound = self.bound();
        let all = self.checks.len();
        let past = self.checks_with(Status::PastBound).len();
        let undecided = self.checks_with(Status::Undecided).len();
        if !self.scope.one_sided.is_empty() {
            "Failed: something is on one side only, so no bound can hold for it.".into()
        } else if past > 0 {
            format!("Failed: the change is past the bound of {bound} in {past} of {all} checks.")
        } else if undecided > 0 {
            format!(
                "Failed: cannot tell. In {undecided} of {all} checks, {} seeds are too few to rule \
                 out a change past {bound}. Raise --max-seeds or the bound.",
                self.max_seeds
            )
        } else {
            "Failed: cannot tell, as an edited turret was never built.".into()
        }
    }

    fn scope_notes(&self) -> Vec<String> {
        let scope = self.scope;
        let lists = [
            list("Levels played", &scope.levels),
            list("Difficulties played", &scope.difficulties),
            list("Edited turrets", &scope.turrets),
            list("Edited, but built by no bot", &self.unbuilt),
            list(
                "Touched, but left out by --level or --difficulty",
                &scope.left_out,
            ),
        ];
        let one_sided = scope.one_sided.iter().take(MAX_ROWS).cloned();
        one_sided.chain(lists.into_iter().flatten()).collect()
    }

    fn method(&self) -> String {
        let plan = self.plan;
        let mut method = format!(
            "Bot results from {} pairs of matches, on seeds from {}. Bots: {}. The test for noise \
             takes the first {} seeds: its intervals are 95% for each measure alone, and its \
             p-values are corrected for the number of measures.",
            self.pairs,
            plan.first_seed,
            plan.bots.join(", "),
            plan.seeds
        );
        if !self.checks.is_empty() {
            method +=
                " Each check of a bound takes as many as it needs, with a 95% confidence sequence.";
        }
        method
    }

    fn checks_with(&self, status: Status) -> Vec<&CheckRow> {
        self.checks
            .iter()
            .filter(|row| row.status == status)
            .collect()
    }

    fn checks_table(&self, title: &str, status: Status, style: Style) -> Option<String> {
        let rows = self.checks_with(status).into_iter().map(|row| {
            let measurement = &row.measurement;
            let bound = measurement.amount(row.margin).replace('+', "±");
            measurement
                .cells()
                .chain([bound, measurement.pairs.to_string()])
        });
        let heading = Measurement::heading(title).chain(["bound", "pairs"]);
        render(Table::new(2, heading), rows, MAX_ROWS, style)
    }

    fn edits_table(&self, style: Style) -> String {
        let rows = self.edits.iter().map(|edit| {
            let [before, after] =
                [&edit.before, &edit.after].map(|value| value.clone().unwrap_or("none".into()));
            [edit.key.clone(), before, after]
        });
        let table = Table::new(1, ["Edited", "before", "after"]);
        render(table, rows, MAX_EDITS, style)
            .unwrap_or("The two configs have the same values.\n".into())
    }

    fn unpaired_table(&self, style: Style) -> Option<String> {
        let rows = self.unpaired.iter().map(|row| {
            let show =
                |value: Option<f64>| value.map_or("none".into(), |value| row.measure.show(value));
            [
                row.subject.clone(),
                row.measure.label().into(),
                show(row.before),
                show(row.after),
            ]
        });
        let table = Table::new(2, ["On one side only", "measure", "before", "after"]);
        render(table, rows, MAX_ROWS, style)
    }
}

impl Measurement {
    fn heading(title: &str) -> impl Iterator<Item = &str> {
        [title, "measure", "before", "after", "change", "interval"].into_iter()
    }

    fn cells(&self) -> impl Iterator<Item = String> + use<> {
        // No measure can fall below nothing.
        let low = self.change.low.max(-self.before);
        [
            self.subject.clone(),
            self.measure.label().into(),
            self.measure.show(self.before),
            self.measure.show(self.after),
            self.amount(self.change.value),
            format!("{} to {}", self.amount(low), self.amount(self.change.high)),
        ]
        .into_iter()
    }

    /// A change in points of a rate, or else in percent of the value before, if it had one.
    fn amount(&self, change: f64) -> String {
        if change.is_infinite() {
            "?".into()
        } else if self.measure.is_rate() {
            format!("{:+.0} points", 100.0 * change)
        } else if self.before > 0.0 {
            format!("{:+.1}%", 100.0 * change / self.before)
        } else {
            format!(
                "{}{}",
                if change < 0.0 { "-" } else { "+" },
                figure(change.abs())
            )
        }
    }
}

fn list(title: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().into()).collect();
    (!names.is_empty()).then(|| format!("{title}: {}.", names.join(", ")))
}

fn changes_table(title: &str, changes: &[&Change], limit: usize, style: Style) -> Option<String> {
    let rows = changes.iter().map(|change| {
        let p = if change.p < 0.001 {
            "under 0.001".into()
        } else {
            format!("{:.3}", change.p)
        };
        change.measurement.cells().chain([p])
    });
    let heading = Measurement::heading(title).chain(["p"]);
    render(Table::new(2, heading), rows, limit, style)
}

/// A table of the first rows, and how many were left out; none if there are no rows.
fn render(
    mut table: Table,
    rows: impl ExactSizeIterator<Item = impl IntoIterator<Item = String>>,
    limit: usize,
    style: Style,
) -> Option<String> {
    let count = rows.len();
    rows.take(limit).for_each(|row| table.push(row));
    let mut text = table.render(style);
    if count > limit {
        text += &format!("\nAnd {} more.\n", count - limit);
    }
    (count > 0).then_some(text)
}
