//! Whatever a level file says, right or wrong.

use std::sync::Arc;

use super::key::Key;
use super::painting::{Painting, Pictures};
use super::settings::Settings;
use super::unreachable::Unreachable;
use super::valid::{Level, Setup};
use super::value::{Kind, Value, Words};
use super::{check_match3, check_rules, check_shooter, read};
use crate::format::Limit;
use crate::problem::{Problem, quoted};

/// No one mends more than this at a time, and a hostile file could hold a million.
const MAX_PROBLEMS: usize = 100;

/// A level file's text, with all that could be read from it and all that is wrong with it.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) stem: String,
    pub(super) text: String,
    /// `None` if the text is not TOML, or is of an unknown kind or format.
    pub(super) contents: Option<(Settings, Pictures)>,
    problems: Vec<Problem>,
    level: Option<Arc<Level>>,
}

impl Draft {
    /// Reads a level's text. `stem` is its file's name without `.toml`.
    pub fn read(stem: &str, text: &str) -> Self {
        if let Err(error) = Limit::LEVEL.check(text.len()) {
            return Self { text: text.to_owned(), ..Self::unreadable(stem, Problem::of_file(error)) };
        }
        let mut problems = Vec::new();
        let contents = read::read(text, &mut problems).map(|settings| {
            let pictures = Pictures::read(&settings, &mut problems);
            (settings, pictures)
        });
        let level =
            contents.as_ref().and_then(|(settings, pictures)| judge(stem, text, settings, pictures, &mut problems));
        let level = level.filter(|_| !problems.iter().any(Problem::is_error)).map(Arc::new);
        if let Some((settings, pictures)) = &contents
            && let Some(Unreachable { cause, cells }) = level.as_ref().and_then(|level| level.unreachable())
        {
            let warning =
                Problem::warning(pictures.span_of(settings, cells[0]), format!("the goal cannot be met: {cause}"));
            problems.push(warning.on_cells(cells));
        }

        problems.sort_by_key(|problem| problem.span.map(|span| span.start));
        if problems.len() > MAX_PROBLEMS {
            let rest = problems.drain(MAX_PROBLEMS..).count();
            problems.push(Problem::of_file(format!("there are {rest} more problems")));
        }
        Self { stem: stem.to_owned(), text: text.to_owned(), contents, problems, level }
    }

    /// For a file whose text could not be had.
    pub fn unreadable(stem: &str, why: Problem) -> Self {
        Self { stem: stem.to_owned(), text: String::new(), contents: None, problems: vec![why], level: None }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// In the order of the file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether it has a problem that `before` had not.
    pub fn is_worse_than(&self, before: &Self) -> bool {
        self.problems.iter().any(|problem| !before.problems.iter().any(|known| known.cause == problem.cause))
    }

    /// The level, if none of the problems is an error.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    /// The board as painted, unless the file could not be read at all.
    pub fn painting(&self) -> Option<&Painting> {
        self.contents.as_ref().map(|(_, pictures)| &pictures.painting)
    }

    /// Whether the file gives a key itself, with a value that was accepted.
    pub fn has(&self, key: Key) -> bool {
        self.contents.as_ref().is_some_and(|(settings, _)| settings.has(key))
    }

    /// Whether it gives a board, right or wrong, and so is meant as a level.
    pub fn has_board(&self) -> bool {
        self.has(Key::Rows) || self.has(Key::RandomRows)
    }

    /// The value in force: the file's, or else the default.
    pub fn value(&self, key: Key) -> Option<Value> {
        let (settings, pictures) = self.contents.as_ref()?;
        match key {
            Key::Columns => Some(Value::Number(pictures.painting.shape.columns as u32)),
            Key::IndentFirstRow => pictures.painting.indent_first_row.map(Value::Switch),
            _ => settings.value(key),
        }
    }

    /// A warning that `other`, a level of the same pack, has the same `id` and so the same progress.
    pub fn shares_id_with(&self, other: &str) -> Problem {
        let span = self.contents.as_ref().map_or_default(|(settings, _)| settings.span(&[Key::Id]));
        let cause = format!("this level has the same `id` as {}, so they share a player's progress", quoted(other));
        Problem::warning(span, cause).with_fix("give one of them another `id`")
    }

    /// Every problem, with its line quoted.
    pub fn report(&self, file: &str, in_colour: bool) -> String {
        let reports = self.problems.iter().map(|problem| problem.report(file, &self.text, in_colour));
        reports.collect::<Vec<_>>().join("\n\n")
    }
}

/// Runs the checks that need more than one value. What it gives is valid only if they all pass.
fn judge(
    stem: &str,
    text: &str,
    settings: &Settings,
    pictures: &Pictures,
    problems: &mut Vec<Problem>,
) -> Option<Level> {
    let rules = check_rules::rules(settings, pictures, problems);
    let setup = match settings.kind {
        Kind::Shooter => Setup::Shooter(check_shooter::setup(settings, pictures, problems)),
        Kind::Match3 => Setup::Match3(check_match3::setup(settings, pictures, problems)?),
    };
    Some(Level {
        name: settings.words(Key::Name).unwrap_or_else(|| Words::Plain(stem.to_owned())),
        author: settings.text(Key::Author),
        hint: settings.words(Key::Hint),
        id: settings.text(Key::Id).unwrap_or_else(|| stem.to_owned()),
        theme: settings.optional_choice(Key::Theme),
        seed: settings.optional_number(Key::Seed),
        target: settings.optional_number(Key::Target),
        rules,
        setup,
        stem: stem.to_owned(),
        text: text.to_owned(),
    })
}
