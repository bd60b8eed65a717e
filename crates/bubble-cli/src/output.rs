//! Results go to standard output, and problems to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use bubble_model::Problem;
use bubble_storage::Pack;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

/// A failure that has already been described in full.
#[derive(Debug, thiserror::Error)]
#[error("already reported")]
pub struct Reported;

/// The line that shows a command at work. It is drawn only on a terminal, and makes way for all else.
static PROGRESS: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

fn show_progress(template: &str) -> &'static ProgressBar {
    PROGRESS.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    PROGRESS.set_draw_target(ProgressDrawTarget::stderr());
    &PROGRESS
}

/// For work whose length is not known.
pub fn show_spinner(doing: &str) {
    show_progress(&format!("{{spinner}} {doing}")).enable_steady_tick(Duration::from_millis(80));
}

/// Gives a function that counts some more of the things as done.
pub fn show_bar(total: u64, things: &str) -> impl Fn(u64) + Sync + use<> {
    let bar = show_progress(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{eta}} left"));
    bar.set_length(total);
    let is_seen = !bar.is_hidden();
    move |done| {
        if is_seen {
            bar.inc(done);
        }
    }
}

pub fn end_progress() {
    PROGRESS.finish_and_clear();
}

pub fn print(text: impl Display) -> Result<()> {
    end_progress();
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
        PROGRESS.suspend(|| anstream::eprintln!("{}\n", problem.report(&plain(path.display()), text, true)));
    }
}

pub fn print_pack_problems(pack: &Pack) {
    print_problems(pack.path(), pack.manifest().unwrap_or_default(), &pack.problems);
}

pub fn warn(warning: impl Display) {
    PROGRESS.suspend(|| anstream::eprintln!("warning: {warning}"));
}

pub fn failure(error: &anyhow::Error) -> ExitCode {
    if !error.is::<Reported>() {
        let lines: Vec<String> = format!("{error:#}").lines().map(plain).collect();
        PROGRESS.suspend(|| anstream::eprintln!("error: {}", lines.join("\n")));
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
