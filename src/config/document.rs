//! One TOML file: parsing it, changing it by key, and finding a key's place in its text.

use std::{collections::BTreeMap, fmt, ops::Range, sync::Arc};

use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};

use super::{Finding, Findings, Key, Problem, Source, fold, limits, spelling};

/// A parsed file that can say where a key is.
pub struct Document<'a> {
    source: &'a Source,
    tree: Option<Spanned<DeValue<'a>>>,
}

impl<'a> Document<'a> {
    /// The values in a file, or its first syntax error.
    pub fn parse(source: &Source) -> Result<Table, Problem> {
        source.text.parse().map_err(|error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            let mut problem = Finding::error(Key::default(), error.message()).placed(source, span);
            problem.help = problem
                .place
                .as_ref()
                .and_then(|place| typing_slip(&place.text))
                .map(str::to_owned);
            if problem.message.contains("recursion") {
                problem.message = "lists, tables or keys nest past the limit of 80 deep".into();
            }
            problem
        })
    }

    /// Parses again, with positions: only files with something wrong pay for them.
    pub fn new(source: &'a Source) -> Self {
        let tree = DeTable::parse(&source.text)
            .ok()
            .map(|table| Spanned::new(0..0, DeValue::Table(table.into_inner())));
        Self { source, tree }
    }

    /// Places findings whose keys count from the top of this file.
    pub fn place_all(&self, findings: Findings) -> impl Iterator<Item = Problem> {
        findings
            .into_iter()
            .take(limits::PROBLEMS_IN_FILE)
            .map(|finding| self.place(&finding.key.0.clone(), finding))
    }

    /// Whether the file has a value at `path`.
    pub(super) fn states(&self, path: &[String]) -> bool {
        self.find(path).0.is_some()
    }

    /// The value at `path`, and the bytes of as much of that path as the file has.
    fn find(&self, path: &[String]) -> (Option<&Spanned<DeValue<'a>>>, Range<usize>) {
        let mut span = if path.is_empty() {
            0..self.source.text.len()
        } else {
            0..0
        };
        let mut node = self.tree.as_ref();
        for part in path {
            let entry = match node.map(Spanned::get_ref) {
                Some(DeValue::Table(table)) => {
                    let spelt = spelling(part, table.keys().map(Spanned::get_ref));
                    table
                        .iter()
                        .find(|(name, _)| Some(name.get_ref()) == spelt)
                        .map(|(name, value)| (name.span(), value))
                }
                Some(DeValue::Array(list)) => part
                    .parse()
                    .ok()
                    .and_then(|n: usize| list.get(n))
                    .map(|item| (item.span(), item)),
                _ => None,
            };
            node = entry.as_ref().map(|entry| entry.1);
            span = entry.map_or(span, |(name, value)| {
                name.start..name.end.max(value.span().end)
            });
        }
        (node, span)
    }

    /// Places a finding at `path`, or at as much of that path as the file has.
    pub fn place(&self, path: &[String], finding: Finding) -> Problem {
        let (node, span) = self.find(path);
        let inside = node
            .zip(finding.within)
            .and_then(|(text, within)| self.inside_text(text.span(), within));
        finding.placed(self.source, inside.unwrap_or(span))
    }

    /// The character at a row and column of a quoted text, not counting blank lines before it or
    /// indentation.
    fn inside_text(
        &self,
        span: Range<usize>,
        (row, column): (usize, usize),
    ) -> Option<Range<usize>> {
        let quoted = self.source.text.get(span.clone())?;
        let body = quoted.trim_start_matches(['"', '\'']).trim_start();
        let skipped: usize = body.split_inclusive('\n').take(row).map(str::len).sum();
        let rest = body[skipped..].trim_start_matches([' ', '\t']);
        let offset = rest
            .lines()
            .next()?
            .char_indices()
            .map(|(offset, _)| offset)
            .take(column + 1)
            .last()
            .unwrap_or(0);
        let start = span.end - rest.len() + offset;
        Some(start..start + self.source.text[start..].chars().next()?.len_utf8())
    }
}

/// The likely cause of a line that does not parse, where a word processor or another language's
/// habits explain it.
pub(super) fn typing_slip(line: &str) -> Option<&'static str> {
    let has_decimal_comma = |text: &str| {
        text.as_bytes()
            .windows(3)
            .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
    };
    if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        Some("this line has curly quotes: use straight ones, as in \"text\"")
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        Some("this line has a non-breaking or wide space: use an ordinary one")
    } else if line.contains(['−', '–']) {
        Some("this line has a dash for a minus sign: use `-`")
    } else if line
        .split('=')
        .any(|value| value.split('[').next().is_some_and(has_decimal_comma))
    {
        Some(
            "a number takes a decimal point, not a decimal comma, and no thousands separator: 1.5, 1500",
        )
    } else if with_whole_decimals(line) != line {
        Some("a decimal point needs a digit on each side: 0.5, 5.0")
    } else {
        None
    }
}

/// The text with `.5` written as `0.5` and `5.` as `5.0`, outside quotes.
fn with_whole_decimals(text: &str) -> String {
    let mut quote = None;
    let mut whole = String::new();
    for word in text.split_inclusive([' ', ',', '=', '[', ']', '{', '}', '"', '\'']) {
        let number = word.trim_end_matches([' ', ',', ']', '}']);
        match number.split_once('.') {
            Some((before, after)) if quote.is_none() && number.parse::<f64>().is_ok() => {
                let zero = |has_digit: bool| if has_digit { "" } else { "0" };
                let leading = zero(before.ends_with(|c: char| c.is_ascii_digit()));
                let trailing = zero(after.starts_with(|c: char| c.is_ascii_digit()));
                whole += &format!("{before}{leading}.{trailing}{}", &word[before.len() + 1..]);
            }
            _ => whole += word,
        }
        let mark = word.chars().next_back().filter(|c| ['"', '\''].contains(c));
        quote = if quote == mark { None } else { quote.or(mark) };
    }
    whole
}

/// The first key that is in one table twice, spelt in two ways.
pub(super) fn repeated_key(table: &Table, key: &Key) -> Option<Finding> {
    fn inside(value: &Value, key: &Key, part: impl ToString) -> Option<Finding> {
        match value {
            Value::Table(table) => repeated_key(table, &key.at(part)),
            Value::Array(list) => {
                let key = key.at(part);
                (0..)
                    .zip(list)
                    .find_map(|(index, item)| inside(item, &key, index))
            }
            _ => None,
        }
    }
    let mut seen = BTreeMap::new();
    table
        .iter()
        .find_map(|(name, value)| match seen.insert(fold(name), name) {
            Some(twin) => Some(
                Finding::error(
                    key.at(name),
                    format!("`{name}` and `{twin}` are the same key"),
                )
                .help("letter case and Unicode composition do not tell keys apart"),
            ),
            None => inside(value, key, name),
        })
}

/// A new value for one key, from `--set` or a scenario's `[set]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub key: Key,
    pub value: Value,
    /// The text that asked for it, and the path in that text.
    pub(super) origin: Arc<Source>,
    pub(super) path: Key,
}

impl Override {
    pub fn new(key: &str, value: Value) -> Self {
        let origin = Arc::new(Source {
            name: "--set".into(),
            text: format!("{key}={value}"),
        });
        Self {
            key: Key::parse(key),
            value,
            origin,
            path: Key::default(),
        }
    }

    /// Reads `KEY=VALUE`. A value that is not TOML is text, so a word needs no quotes.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (key, value) = text
            .split_once('=')
            .ok_or("expected KEY=VALUE, such as hero.speed=8")?;
        let value = value.trim();
        let read = value
            .parse()
            .or_else(|_| with_whole_decimals(value).parse());
        Ok(Self::new(key.trim(), read.unwrap_or_else(|_| value.into())))
    }

    /// One override for each value in `table`, which stands at `path` in `origin`.
    pub fn from_table(table: &Table, origin: &Arc<Source>, path: &Key) -> Vec<Self> {
        let mut overrides = Vec::new();
        for (name, value) in table {
            let inner = match value {
                Value::Table(inner) => Self::from_table(inner, origin, &path.at(name)),
                _ => vec![Self {
                    key: Key::default(),
                    value: value.clone(),
                    origin: origin.clone(),
                    path: path.at(name),
                }],
            };
            overrides.extend(inner.into_iter().map(|set| Self {
                key: Key([Key::parse(name).0, set.key.0].concat()),
                ..set
            }));
        }
        overrides
    }

    /// Whether a finding is about the value that this set, or about an unknown table that it made
    /// on the way there.
    pub(super) fn explains(&self, finding: &Finding) -> bool {
        // As text, because an id with dots in it is several parts of one key and one part of the
        // other.
        let found = fold(&finding.key.to_string()) + ".";
        let set = fold(&self.key.to_string()) + ".";
        found.starts_with(&set)
            || (set.starts_with(&found) && finding.message.starts_with("unknown"))
    }
}

/// As `--set` takes it.
impl fmt::Display for Override {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.value)
    }
}

/// Puts `value` at `path`, making the tables on the way.
pub(super) fn set(node: &mut Value, path: &[String], value: &Value) -> Result<(), String> {
    const DEEPEST: usize = 16;
    let Some((part, rest)) = path.split_first() else {
        merge(node, value);
        return Ok(());
    };
    match node {
        _ if path.len() > DEEPEST => Err(format!("a key has at most {DEEPEST} parts")),
        Value::Table(table) => {
            let name = spelling(part, table.keys()).map_or_else(|| fold(part), String::clone);
            set(
                table.entry(name).or_insert_with(|| Table::new().into()),
                rest,
                value,
            )
        }
        Value::Array(list) => {
            let length = list.len();
            let item = part.parse().ok().and_then(|n: usize| list.get_mut(n));
            set(
                item.ok_or_else(|| {
                    format!("there is no entry `{part}`: this list has {length}, counted from 0")
                })?,
                rest,
                value,
            )
        }
        other => Err(format!("there is no `{part}` inside the value {other}")),
    }
}

/// Lays `top` over `base`: tables are merged key by key, and anything else is replaced.
pub(super) fn merge(base: &mut Value, top: &Value) {
    match (base, top) {
        (Value::Table(base), Value::Table(top)) => {
            // Keys that `top` itself tells apart stay apart, as a stored config needs.
            let unmatched = base.keys().filter(|name| !top.contains_key(*name));
            let spellings: BTreeMap<_, _> =
                unmatched.map(|name| (fold(name), name.clone())).collect();
            for (name, value) in top {
                let respelt = spellings
                    .get(&fold(name))
                    .filter(|_| !base.contains_key(name));
                let entry = base.entry(respelt.unwrap_or(name));
                merge(entry.or_insert(Value::Boolean(false)), value);
            }
        }
        (base, top) => *base = top.clone(),
    }
}
