//! Figures and tables, for a terminal or for Markdown.

/// About three significant digits, and never an exponent.
pub fn figure(value: f64) -> String {
    let decimals = match value.abs() {
        size if size >= 100.0 || size == 0.0 => 0,
        size if size >= 10.0 => 1,
        size if size >= 0.1 => 2,
        size => (1.0 - size.log10().floor()).min(9.0) as usize,
    };
    format!("{value:.decimals$}")
}

/// A share as a whole percentage. Only none is 0%, and only all is 100%.
pub fn percent(share: f64) -> String {
    /// What rounding can leave of a difference that is really zero.
    const SLACK: f64 = 1e-6;
    match share {
        SLACK..0.01 => "<1%".into(),
        _ if share > 0.99 && share < 1.0 - SLACK => ">99%".into(),
        _ => format!("{:.0}%", share * 100.0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Markdown,
}

impl Style {
    /// Any text, on one line, such that neither a terminal nor a Markdown renderer acts on it.
    pub fn text(self, text: &str) -> String {
        let mut safe = String::new();
        for character in text.chars() {
            match character {
                _ if character.is_control() => safe.push(' '),
                '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '@'
                | '$'
                    if self == Self::Markdown =>
                {
                    safe.extend(['\\', character]);
                }
                _ => safe.push(character),
            }
        }
        safe
    }
}

pub struct Table {
    /// The heading first.
    rows: Vec<Vec<String>>,
    /// How many columns, from the left, hold words. The rest hold figures, and are set to the
    /// right.
    labels: usize,
}

impl Table {
    pub fn new(labels: usize, heading: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            rows: vec![heading.into_iter().map(Into::into).collect()],
            labels,
        }
    }

    /// Adds a row with as many cells as the heading.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn render(&self, style: Style) -> String {
        let mut rows: Vec<Vec<String>> = self
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| style.text(cell)).collect())
            .collect();
        let columns = 0..rows[0].len();
        if style == Style::Markdown {
            rows.insert(
                1,
                columns
                    .map(|column| if column < self.labels { "---" } else { "---:" }.into())
                    .collect(),
            );
            return rows
                .iter()
                .map(|row| format!("| {} |\n", row.join(" | ")))
                .collect();
        }
        let widths: Vec<usize> = columns
            .map(|column| {
                rows.iter()
                    .map(|row| row[column].chars().count())
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).enumerate();
            let cells = cells.map(|(column, (cell, &width))| {
                if column < self.labels {
                    format!("{cell:width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
            cells.collect::<Vec<_>>().join("   ").trim_end().to_owned() + "\n"
        };
        rows.iter().map(line).collect()
    }
}
