//! Results go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use bubble_model::Problem;
use serde::Serialize;

/// A failure that has already been described in full.
#[derive(Debug, thiserror::Error)]
#[error("already reported")]
pub struct Reported;

pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        // A reader such as `head` has all it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

pub fn print_problems(path: &Path, text: &str, problems: &[Problem]) {
    for problem in problems {
        anstream::eprintln!("{}\n", problem.report(&plain(path.display()), text, true));
    }
}

pub fn failure(error: &anyhow::Error) -> ExitCode {
    if !error.is::<Reported>() {
        let lines: Vec<String> = format!("{error:#}").lines().map(plain).collect();
        anstream::eprintln!("error: {}", lines.join("\n"));
    }
    ExitCode::FAILURE
}

/// Users' text with nothing in it that a terminal would obey.
pub fn plain(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// A number and its noun: `1 level`, `2 levels`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
