//! Something wrong in a file, and how it is shown.

use std::fmt::{self, Display};
use std::range::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::cell::Place;

/// A stretch of a file, in bytes.
pub type Span = Range<usize>;

/// An error stops a level being played; a warning is a likely mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// It is shown as its cause and its fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub cause: String,
    pub fix: Option<String>,
    /// The bytes of the file that it is about; none if it is about the whole file.
    pub span: Option<Span>,
    /// The cells of the starting board that it is about.
    pub cells: Vec<Place>,
    /// For a file that has no text to hold a span: the line that could not be decoded.
    bad_line: Option<usize>,
}

impl Problem {
    /// An error that has no place in the file, such as that it cannot be read.
    pub fn of_file(cause: impl ToString) -> Self {
        Self {
            severity: Severity::Error,
            cause: cause.to_string(),
            fix: None,
            span: None,
            cells: Vec::new(),
            bad_line: None,
        }
    }

    pub fn error(span: impl Into<Span>, cause: impl ToString) -> Self {
        Self { span: Some(span.into()), ..Self::of_file(cause) }
    }

    pub fn warning(span: impl Into<Span>, cause: impl ToString) -> Self {
        Self::error(span, cause).into_warning()
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// For a file that has no text to hold a span.
    pub fn at_line(self, line: usize) -> Self {
        Self { bad_line: Some(line), ..self }
    }

    pub fn with_fix(self, fix: impl ToString) -> Self {
        Self { fix: Some(fix.to_string()), ..self }
    }

    pub fn on_cells(self, cells: Vec<Place>) -> Self {
        Self { cells, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The line and the character in it where the problem starts, both from 1.
    pub fn line_and_column(&self, text: &str) -> (usize, usize) {
        let start = self.span.map_or(0, |span| text.floor_char_boundary(span.start));
        let before = text[..start].trim_start_matches('\u{feff}');
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (self.bad_line.unwrap_or(before.matches('\n').count() + 1), before[line_start..].chars().count() + 1)
    }

    /// The problem as a compiler would print it, quoting its line.
    pub fn report(&self, file: &str, text: &str, in_colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let group = match self.span {
            Some(span) => {
                let quoted = text.trim_start_matches('\u{feff}');
                let within = |at: usize| text.floor_char_boundary(at).saturating_sub(text.len() - quoted.len());
                let start = within(span.start);
                let line_end = quoted[start..].find(['\r', '\n']).map_or(quoted.len(), |end| start + end);
                let mark = AnnotationKind::Primary.span(start..within(span.end).clamp(start, line_end));
                level.primary_title(&self.cause).element(Snippet::source(quoted).path(file).annotation(mark))
            }
            None => Group::with_title(level.primary_title(format!("{file}: {}", self.cause))),
        };
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(self.fix.iter().map(|fix| Level::HELP.message(fix)))])
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.cause)?;
        self.fix.iter().try_for_each(|fix| write!(out, "; {fix}"))
    }
}

/// Users' text as a message may quote it: short, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).flat_map(|letter| match letter {
        '"' | '\'' | '\\' => vec![letter],
        _ => letter.escape_debug().collect(),
    });
    format!("`{}{}`", shown.collect::<String>(), if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate));
    scored.filter(|(likeness, _)| *likeness > 0.84).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
