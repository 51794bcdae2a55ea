//! Printing results and notes, and the outcome that becomes the exit status.

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::config::Problem;

/// How a command with good input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// An expectation or a verification failed.
    Failed,
}

impl Verdict {
    pub fn fine_if(passed: bool) -> Self {
        if passed { Self::Fine } else { Self::Failed }
    }
}

/// A line on standard output. A reader that has gone is no error, so the command finishes its files
/// and keeps its status.
pub fn print(text: impl Display) -> Result<(), Problem> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Problem> {
    print(serde_json::to_string_pretty(value).expect("a report is plain data"))
}

/// A line on standard error.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Words as they must be typed into a POSIX shell.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = words.into_iter().map(|word| {
        quoter
            .quote(word.as_ref())
            .expect("only a NUL is refused")
            .into_owned()
    });
    quoted.collect::<Vec<_>>().join(" ")
}
