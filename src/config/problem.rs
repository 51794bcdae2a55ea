//! What is wrong with a file: first as a key and a cause, then placed in the text.

use std::{fmt, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_normalization::UnicodeNormalization;

use super::{Key, Source};

/// Something wrong with the value at a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub key: Key,
    pub message: String,
    pub help: Option<String>,
    /// Legal, but unlikely to be what was meant.
    pub warning: bool,
    /// The row and column inside a text of many lines, such as a map.
    pub within: Option<(usize, usize)>,
}

pub type Findings = Vec<Finding>;

impl Finding {
    /// In characters. A message may quote a name, and a name may be a whole file long.
    const LONGEST_MESSAGE: usize = 1000;

    pub fn error(key: Key, message: impl Into<String>) -> Self {
        Self {
            key,
            message: message.into(),
            help: None,
            warning: false,
            within: None,
        }
    }

    pub fn warning(key: Key, message: impl Into<String>) -> Self {
        Self {
            warning: true,
            ..Self::error(key, message)
        }
    }

    /// An unknown key, id or word, with the nearest valid one.
    pub fn unknown<'a>(
        key: Key,
        what: &str,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let help = nearest(name, valid).map(|nearest| format!("did you mean `{nearest:.200}`?"));
        Self {
            help,
            ..Self::error(key, format!("unknown {what} `{name}`"))
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// As a problem that is in no file.
    pub fn unplaced(self) -> Problem {
        let message = match self.message.char_indices().nth(Self::LONGEST_MESSAGE) {
            Some((end, _)) => format!("{}…", &self.message[..end]),
            None => self.message,
        };
        Problem {
            message,
            help: self.help,
            warning: self.warning,
            place: None,
        }
    }

    /// As a problem at these bytes of a file.
    pub(super) fn placed(self, source: &Source, span: Range<usize>) -> Problem {
        Problem {
            place: Some(Box::new(Place::new(source, span))),
            ..self.unplaced()
        }
    }
}

/// The valid name that is most like `name`.
pub fn nearest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const COMPARED: usize = 64;
    // Full-width letters, as an input method types them, count as the plain ones.
    let name: String = name.to_lowercase().nfkc().take(COMPARED).collect();
    let likeness = |other: &str| {
        strsim::normalized_damerau_levenshtein(&name, other) + strsim::jaro_winkler(&name, other)
    };
    valid
        .into_iter()
        .map(|other| (likeness(&other.to_lowercase()), other))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
    marked: Range<usize>,
}

impl Place {
    fn new(source: &Source, span: Range<usize>) -> Self {
        const QUOTED_BYTES: usize = 4096;
        let text = &source.text;
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |end| start + end);
        let from = text.floor_char_boundary(line_start.max(start.saturating_sub(QUOTED_BYTES)));
        let to = text.floor_char_boundary(line_end.min(start + QUOTED_BYTES));
        Self {
            file: source.name.clone(),
            line: text[..start].matches('\n').count() + 1,
            text: text[from..to].to_owned(),
            marked: start - from..text.floor_char_boundary(span.end.clamp(start, to)) - from,
        }
    }
}

/// A finding with the line that caused it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
    pub warning: bool,
    pub place: Option<Box<Place>>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Finding::error(Key::default(), message).unplaced()
    }

    pub fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot write {}: {cause}", path.display()))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let snippet = self.place.as_ref().map(|place| {
            let marked = AnnotationKind::Primary.span(place.marked.clone());
            Snippet::source(&place.text)
                .line_start(place.line)
                .path(&place.file)
                .annotation(marked)
        });
        let help = self.help.as_ref().map(|help| Level::HELP.message(help));
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(help);
        formatter.write_str(&Renderer::plain().render(&[report]))
    }
}

/// Everything that is wrong with some input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Names the save or replay whose contents these are about.
    pub fn within(mut self, path: &Path) -> Self {
        self.0.iter_mut().for_each(|problem| {
            problem.message = format!("in {}: {}", path.display(), problem.message)
        });
        self
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            &self
                .0
                .iter()
                .map(Problem::to_string)
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
    }
}

impl std::error::Error for Problems {}
