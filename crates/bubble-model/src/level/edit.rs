//! Changing a level's text while keeping its comments, order, spacing and line ends.

use std::fmt::Display;

use super::draft::Draft;
use super::key::Key;
use super::painting::{Painting, Pictures};
use super::picture::Row;
use super::value::{Value, Words};
use crate::cell::row_text;
use crate::colour::Colour;
use crate::format::{Limit, TooLarge};
use crate::problem::Span;
use crate::toml_text::{Item, TomlText, common_ends};

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the file must be mended as text first")]
    Unreadable,
    #[error("a row holds something that is not a cell, and this edit would lose it; mend the row first")]
    UnreadableRow,
    #[error("a row has more cells than the board has room for, and this edit would lose them; mend the row first")]
    LongRow,
    #[error("the file could not be read again after this edit: {0}")]
    TooLarge(TooLarge),
    #[error("the file is laid out in a way that this edit would break; make the edit in its text")]
    Garbled,
}

/// Not as a source, which would show the cause twice.
impl From<TooLarge> for EditError {
    fn from(limit: TooLarge) -> Self {
        Self::TooLarge(limit)
    }
}

/// Rows as lines of text, every other one indented if `indent_first_row` is given.
pub fn picture_text(rows: &[Vec<impl Display>], indent_first_row: Option<bool>) -> String {
    let indent = |row: usize| if indent_first_row == Some(row.is_multiple_of(2)) { " " } else { "" };
    rows.iter().enumerate().map(|(row, cells)| format!("{}{}\n", indent(row), row_text(cells))).collect()
}

impl Draft {
    /// The draft with a key set, or with `None` removed.
    pub fn with(&self, key: Key, value: Option<Value>) -> Result<Self, EditError> {
        if value.is_some() && self.has(key) && self.written(key) == value.as_ref() {
            return Ok(self.clone());
        }
        self.edit(|toml| match value {
            Some(value) => set(toml, key, value.into_toml()),
            None => remove(toml, key),
        })
    }

    /// The draft with its board changed to `new`. Only the cells and keys that differ are touched.
    pub fn with_painting(&self, new: &Painting) -> Result<Self, EditError> {
        let old = &self.pictures()?.painting;
        (!self.pictures()?.is_cut || old == new).ok_or(EditError::LongRow)?;
        let restaggered = old.indent_first_row != new.indent_first_row;
        let hanging = new.indent_first_row.map(|_| new.incoming_layout().indent_first_row);

        let mut draft = self.clone();
        if new.rows != old.rows || restaggered {
            draft =
                draft.with_picture(Key::Rows, &draft.pictures()?.rows, &new.rows, new.indent_first_row, restaggered)?;
        }
        if new.incoming != old.incoming || restaggered {
            draft =
                draft.with_picture(Key::Incoming, &draft.pictures()?.incoming, &new.incoming, hanging, restaggered)?;
        }
        if new.jelly != old.jelly {
            draft = draft.with_picture(Key::Jelly, &draft.pictures()?.jelly, &new.jelly, None, false)?;
        }

        // The order matters: the default of `columns` depends on the keys before it.
        let number = |number: usize| Some(Value::Number(number as u32));
        let keys = [
            (Key::RandomRows, number(new.random_rows)),
            (Key::MaxRows, number(new.shape.max_rows)),
            (Key::ShortRows, Some(Value::Switch(new.shape.short_rows))),
            (Key::IndentFirstRow, new.indent_first_row.map(Value::Switch)),
            (Key::Columns, number(new.shape.columns)),
        ];
        for (key, value) in keys.into_iter().filter(|(key, _)| key.belongs_to(new.kind)) {
            let is_contradicted = key == Key::IndentFirstRow && restaggered && draft.has(key);
            if draft.value(key) != value || is_contradicted {
                draft = draft.with(key, value)?;
            }
        }
        Ok(draft)
    }

    fn with_picture<T: Display + PartialEq>(
        &self,
        key: Key,
        old: &[Row<T>],
        new: &[Vec<T>],
        indent_first_row: Option<bool>,
        restaggered: bool,
    ) -> Result<Self, EditError> {
        if let Some(changes) = changed_cells(old, new).filter(|_| !restaggered) {
            let mut text = self.text.clone();
            for (span, cell) in changes.into_iter().rev() {
                text.replace_range(span, &cell);
            }
            return self.read_back(&text);
        }
        if old.iter().any(|row| row.problem.is_some()) {
            return Err(EditError::UnreadableRow);
        }
        let text = picture_text(new, indent_first_row);
        self.edit(|toml| match path(toml, key) {
            _ if new.is_empty() => remove(toml, key),
            path if toml.item_count(&path) > 0 => {
                let kept = common_ends(old, new, |old, new| old.cells == *new);
                let is_line_each = toml.item_count(&path) == old.len();
                refill(toml, &path, &text.lines().collect::<Vec<_>>(), if is_line_each { kept.1 } else { 0 });
            }
            path => toml.set_written(&path, &format!("'''\n{text}'''")),
        })
    }

    fn pictures(&self) -> Result<&Pictures, EditError> {
        self.contents.as_ref().map(|(_, pictures)| pictures).ok_or(EditError::Unreadable)
    }

    fn written(&self, key: Key) -> Option<&Value> {
        Some(&self.contents.as_ref()?.0.values.get(&key)?.0)
    }

    fn edit(&self, change: impl FnOnce(&mut TomlText)) -> Result<Self, EditError> {
        self.pictures()?;
        let mut toml = TomlText::parse(&self.text).ok_or(EditError::Unreadable)?;
        change(&mut toml);
        self.read_back(&toml.into_text())
    }

    /// No edit gives a text that cannot be opened.
    fn read_back(&self, text: &str) -> Result<Self, EditError> {
        Limit::LEVEL.check(text.len())?;
        let draft = Self::read(&self.stem, text);
        draft.contents.is_some().ok_or(EditError::Garbled)?;
        Ok(draft)
    }
}

/// Where each cell that differs is and what it becomes, if the pictures are of one shape.
fn changed_cells<T: Display + PartialEq>(old: &[Row<T>], new: &[Vec<T>]) -> Option<Vec<(Span, String)>> {
    let is_same_shape = old.iter().map(|row| row.cells.len()).eq(new.iter().map(Vec::len));
    let changes = old.iter().zip(new).flat_map(|(row, cells)| {
        let differing = row.cells.iter().zip(cells).zip(&row.spans).filter(|((old, new), _)| old != new);
        differing.map(|((_, new), &within)| Some((row.line.locate(within)?, new.to_string())))
    });
    is_same_shape.then(|| changes.collect()).flatten()
}

/// Rows come and go above the last `kept`, which so keep their comments.
fn refill(toml: &mut TomlText, path: &[&str], lines: &[&str], kept: usize) {
    for count in toml.item_count(path)..lines.len() {
        toml.insert_item(path, count - kept, &Item::new(""));
    }
    for count in (lines.len()..toml.item_count(path)).rev() {
        toml.remove_item(path, count - kept);
    }
    toml.set(path, &lines.to_vec().into());
}

/// A key's table and name, in whichever spelling the file has.
fn path(toml: &TomlText, key: Key) -> Vec<&'static str> {
    let (table, name) = key.path();
    let spelt = |name| if table.is_empty() { vec![name] } else { vec![table, name] };
    key.alias().map(spelt).filter(|path| toml.has(path)).unwrap_or(spelt(name))
}

fn set(toml: &mut TomlText, key: Key, value: toml::Value) {
    match key.path() {
        ("stars", name) if !toml.has(&["stars"]) => {
            toml.set(&["stars"], &toml::Table::from_iter([(name.to_owned(), value)]).into());
        }
        _ => toml.set(&path(toml, key), &value),
    }
}

/// Removes a key, and its table if that says nothing once it is empty.
fn remove(toml: &mut TomlText, key: Key) {
    for _spelling in 0..2 {
        toml.remove(&path(toml, key));
    }
    if let (table @ ("stars" | "goal"), _) = key.path()
        && toml.keys(&[table]).is_empty()
    {
        toml.remove(&[table]);
    }
}

impl Value {
    pub fn into_toml(self) -> toml::Value {
        match self {
            Value::Number(number) => number.into(),
            Value::Switch(on) => on.into(),
            Value::Choice(name) => name.into(),
            Value::Words(Words::Plain(text)) => text.into(),
            Value::Words(Words::ByLanguage(texts)) => texts.into(),
            Value::Pair(pair) => pair.to_vec().into(),
            Value::Counts(counts) => {
                let listed = Colour::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0);
                toml::Table::from_iter(listed.map(|(colour, count)| (colour.to_string(), count.into()))).into()
            }
        }
    }
}
