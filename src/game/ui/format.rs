//! Numbers and ids as players read them.

use crate::sim::seconds;

/// At most five characters, or six past a thousand million million.
pub fn short(number: f64) -> String {
    if number.round() < 10_000.0 {
        return format!("{number:.0}");
    }
    let units = [(1e3, 'k'), (1e6, 'M'), (1e9, 'G'), (1e12, 'T')];
    match units.into_iter().find(|(size, _)| number / size < 999.5) {
        Some((size, unit)) if number / size < 99.95 => {
            format!("{}{unit}", (number / size * 10.0).round() / 10.0)
        }
        Some((size, unit)) => format!("{:.0}{unit}", number / size),
        None => format!("{number:.1e}"),
    }
}

/// With one decimal while that matters.
pub fn figure(number: f32) -> String {
    if number < 99.95 {
        ((number * 10.0).round() / 10.0).to_string()
    } else {
        short(number.into())
    }
}

pub fn clock(ticks: u32) -> String {
    let seconds = seconds(ticks) as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn capitalised(id: &str) -> String {
    let mut letters = id.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A designer's text, cut to the room that there is for it.
pub fn at_most(words: &str, letters: usize) -> String {
    if words.chars().count() <= letters {
        words.into()
    } else {
        words.chars().take(letters - 1).chain(['…']).collect()
    }
}

/// The same, but cut between words if that leaves any.
pub fn whole_words(words: &str, letters: usize) -> String {
    let ends = words
        .match_indices(' ')
        .map(|(index, _)| index)
        .chain([words.len()]);
    let fitting = ends
        .map(|end| &words[..end])
        .take_while(|start| start.chars().count() <= letters)
        .last();
    fitting.map_or_else(|| at_most(words, letters), String::from)
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        short(count as f64),
        if count == 1 { one } else { many }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_stay_short() {
        let cases = [
            (0.0, "0"),
            (9999.0, "9999"),
            (9999.6, "10k"),
            (12_340.0, "12.3k"),
            (999_499.0, "999k"),
            (999_500.0, "1M"),
        ];
        for (number, words) in cases {
            assert_eq!(short(number), words);
        }
        assert_eq!(short(u64::MAX as f64), "1.8e19");
    }

    #[test]
    fn text_is_cut_between_letters_in_any_script() {
        assert_eq!(at_most("Застава", 5), "Заст…");
        assert_eq!(at_most("Застава", 7), "Застава");
        assert_eq!(
            ["Rail Gun", "Scatter Gun", "Arquebusier"].map(|name| whole_words(name, 8)),
            ["Rail Gun", "Scatter", "Arquebu…"]
        );
        assert_eq!(capitalised("лёгкий"), "Лёгкий");
    }
}
