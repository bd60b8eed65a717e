//! Changing TOML text in place. An edit splices the bytes that it is about and no others, and it
//! never removes a comment. `toml_edit` is not used because it regroups dotted keys, changes line
//! ends, and drops a key's comments with the key.

mod array;
mod outline;
mod table;

use std::range::Range;

pub(crate) use array::Item;
use outline::Outline;

use crate::problem::Span;

/// The text of a TOML file, and where everything in it is.
pub(crate) struct TomlText {
    text: String,
    outline: Outline,
}

impl TomlText {
    /// `None` if the text is not TOML.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { outline: Outline::of(text)?, text: text.to_owned() })
    }

    /// Whoever has made an edit reads this back before using it.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Replaces some bytes. A comment among them is put on a line of its own, above.
    fn replace(&mut self, span: Span, new: &str) {
        let start = self.outline.statement_start(span.start).map_or(span.start, |at| self.line_start(at));
        let indent = self.indent_at(start);
        let comments = self.outline.comments.iter().filter(|comment| span.contains(&comment.start));
        let kept: String = comments.map(|&comment| format!("{indent}{}\n", &self.text[comment])).collect();
        let kept = self.with_line_ends(&kept) + &self.text[start..span.start];
        self.splice(Range { start, end: span.end }, &(kept + &self.with_line_ends(new)));
    }

    fn insert(&mut self, at: usize, new: &str) {
        self.splice(Range { start: at, end: at }, &self.with_line_ends(new));
    }

    /// Puts whole lines at the start of a line, or after a last line that has no end.
    fn insert_lines(&mut self, at: usize, lines: &str) {
        let gap = if self.line_start(at) == at { "" } else { "\n" };
        self.insert(at, &format!("{gap}{lines}"));
    }

    /// Removes some bytes, and their line if they were all that it held.
    fn cut(&mut self, span: Span) {
        let rest = &self.text[span.end..];
        let end = span.end + rest.len() - rest.trim_start_matches(BLANK).len();
        if self.is_first_on_line(span.start) && self.text[end..self.line_end(end)].trim().is_empty() {
            self.replace(Range { start: self.line_start(span.start), end: self.line_end(end) }, "");
        } else {
            self.replace(Range { start: span.start, end }, "");
        }
    }

    fn splice(&mut self, span: Span, new: &str) {
        self.text.replace_range(span, new);
        self.outline = Outline::of(&self.text).unwrap_or_default();
    }

    fn with_line_ends(&self, text: &str) -> String {
        if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() }
    }

    /// The first line starts after any byte-order mark.
    fn line_start(&self, at: usize) -> usize {
        let mark = self.text.len() - self.text.trim_prefix('\u{feff}').len();
        self.text[..at].rfind('\n').map_or(mark, |newline| newline + 1)
    }

    /// Where the next line starts.
    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline + 1)
    }

    fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(BLANK).len()]
    }

    fn is_first_on_line(&self, at: usize) -> bool {
        self.line_start(at) + self.indent_at(at).len() == at
    }
}

const BLANK: [char; 2] = [' ', '\t'];

/// `edited`, whose lines end in `\n`, with the byte-order mark and line ends of the text that it was made from.
pub fn with_line_ends_of(original: &str, edited: &str) -> String {
    let body = original.trim_prefix('\u{feff}');
    let old: Vec<&str> = body.split_inclusive('\n').collect();
    let new: Vec<&str> = edited.split_inclusive('\n').collect();
    let (head, tail) = common_ends(&old, &new, |old, new| old.replace('\r', "") == *new);
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let changed = new[head..new.len() - tail].concat().replace('\n', line_end);
    [&original[..original.len() - body.len()], &old[..head].concat(), &changed, &old[old.len() - tail..].concat()]
        .concat()
}

/// How many things two lists start with alike, and how many of the rest they end with.
pub(crate) fn common_ends<A, B>(old: &[A], new: &[B], is_same: impl Fn(&A, &B) -> bool) -> (usize, usize) {
    let head = old.iter().zip(new).take_while(|(old, new)| is_same(old, new)).count();
    let rest = old[head..].iter().rev().zip(new[head..].iter().rev());
    (head, rest.take_while(|(old, new)| is_same(old, new)).count())
}
