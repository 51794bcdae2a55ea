//! The report as files, and as text for a terminal.

use serde::Serialize;
use serde_json::Value as Json;

use super::{Summary, page, summary::ResultRow};
use crate::balance::study::{Style, Table, figure, percent};
use crate::record::output::Kind;

impl Summary<'_> {
    pub const PAGE: &'static str = "report.html";

    /// The name of each of [`Self::files`], and how an earlier one is known.
    pub fn outputs() -> [(&'static str, Kind); 8] {
        let name = "balance report";
        [
            (
                Self::PAGE,
                "<!DOCTYPE html>",
                "<title>Enfilade balance report",
            ),
            ("report.json", "{\n  \"format\"", "\"first_seed\""),
            ("results.csv", "level,bot,", "win_rate_low"),
            ("waves.csv", "level,bot,", "lives_lost"),
            ("turrets.csv", "turret,name,", "spending_share"),
            ("enemies.csv", "enemy,name,", "lives_taken"),
            ("matchups.csv", "turret,enemy,", "damage,share"),
            ("cells.csv", "level,bot,", "column,row"),
        ]
        .map(|(file, start, mark)| (file, Kind::Text { name, start, mark }))
    }

    /// Each file's name and text.
    pub fn files(&self) -> [(&'static str, String); 8] {
        [
            (Self::PAGE, page::render(self)),
            ("report.json", self.json()),
            ("results.csv", csv(&self.results, &["win_rate", "lives"])),
            ("waves.csv", csv(&self.waves, &[])),
            ("turrets.csv", csv(&self.turrets, &["worth"])),
            ("enemies.csv", csv(&self.enemies, &[])),
            ("matchups.csv", csv(&self.matchups, &[])),
            ("cells.csv", csv(&self.cells, &[])),
        ]
    }

    pub fn json(&self) -> String {
        format!("{:#}\n", json(self))
    }

    pub fn text(&self) -> String {
        let mut results = Table::new(
            1,
            ["wins (95%), lives left"]
                .into_iter()
                .chain(self.plan.bots.iter().map(String::as_str)),
        );
        let cell = |ResultRow {
                        win_rate, lives, ..
                    }: &ResultRow| {
            let interval = format!("({:.0}-{:.0})", win_rate.low * 100.0, win_rate.high * 100.0);
            format!(
                "{} {interval:>8} {:4.1}",
                percent(win_rate.value),
                lives.value
            )
        };
        for level in self.levels {
            results.push(
                [level.id.clone()]
                    .into_iter()
                    .chain(self.results_on(level).map(cell)),
            );
        }
        let heading = [
            "turret",
            "spending",
            "dps",
            "nominal",
            "damage/credit",
            "worth",
            "accuracy",
            "overkill",
        ];
        let mut turrets = Table::new(1, heading);
        for row in self.turrets.iter().filter(|row| row.built > 0) {
            let figures = [
                row.measured_dps,
                row.nominal_dps,
                row.damage_per_credit,
                row.worth.map(|worth| worth.value),
            ];
            let cells = [row.spending_share.map(percent)]
                .into_iter()
                .chain(figures.map(|value| value.map(figure)));
            let cells = cells.chain([row.accuracy.map(percent), row.overkill.map(percent)]);
            turrets.push(
                [row.turret.to_owned()]
                    .into_iter()
                    .chain(cells.map(|cell| cell.unwrap_or("-".into()))),
            );
        }
        let findings = self.findings.iter().map(|remark| {
            format!(
                "{} {}\n",
                if remark.concern { '!' } else { '-' },
                Style::Plain.text(&remark.text)
            )
        });
        let turrets = self
            .turrets
            .iter()
            .any(|row| row.built > 0)
            .then(|| turrets.render(Style::Plain));
        [results.render(Style::Plain)]
            .into_iter()
            .chain(turrets)
            .chain([findings.collect()])
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// With decimals cut to six places, which is past any meaning and short of the noise of floats.
fn json(value: &impl Serialize) -> Json {
    fn round(value: &mut Json) {
        match value {
            Json::Array(items) => items.iter_mut().for_each(round),
            Json::Object(fields) => fields.values_mut().for_each(round),
            Json::Number(number) if number.is_f64() => {
                *value = number
                    .as_f64()
                    .map(|exact| (exact * 1e6).round() / 1e6)
                    .into()
            }
            _ => {}
        }
    }
    let mut value = serde_json::to_value(value).expect("a summary is plain values");
    round(&mut value);
    value
}

/// `estimates` names the fields that hold an estimate, each of which is spread over three columns.
fn csv(rows: &[impl Serialize], estimates: &[&str]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (number, row) in rows.iter().map(json).enumerate() {
        let mut columns = Vec::new();
        for (name, value) in row.as_object().into_iter().flatten() {
            if estimates.contains(&name.as_str()) {
                let parts = [("value", ""), ("low", "_low"), ("high", "_high")];
                columns.extend(
                    parts.map(|(part, ending)| (format!("{name}{ending}"), cell(&value[part]))),
                );
            } else {
                columns.push((name.clone(), cell(value)));
            }
        }
        let (names, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        for record in (number == 0).then_some(names).into_iter().chain([cells]) {
            writer
                .write_record(record)
                .expect("every row has the same columns");
        }
    }
    String::from_utf8(writer.into_inner().expect("memory can be written to"))
        .expect("text was written")
}

fn cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        // A spreadsheet would run this as a formula, and takes a leading apostrophe to mean text.
        Json::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        Json::String(text) => text.clone(),
        number => number.to_string(),
    }
}
