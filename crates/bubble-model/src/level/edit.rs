//! Changing a level's text while keeping its comments, order, spacing and line ends.

use std::fmt::Display;

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

use super::draft::Draft;
use super::key::Key;
use super::painting::Painting;
use super::picture::Row;
use super::value::{Value, Words};
use crate::cell::row_text;
use crate::colour::Colour;
use crate::problem::Span;
use crate::rewrite::{put, refill, replace, rewrite};

/// Why an edit was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the file must be mended as text first")]
    Unreadable,
    #[error("a row holds something that is not a cell, and this edit would lose it; mend the row first")]
    UnreadableRow,
}

/// Rows as lines of text, every other one indented if `indent_first_row` is given.
pub fn picture_text(rows: &[Vec<impl Display>], indent_first_row: Option<bool>) -> String {
    let indent = |row: usize| if indent_first_row == Some(row.is_multiple_of(2)) { " " } else { "" };
    rows.iter().enumerate().map(|(row, cells)| format!("{}{}\n", indent(row), row_text(cells))).collect()
}

impl Draft {
    /// The draft with a key set, or with `None` removed.
    pub fn with(&self, key: Key, value: Option<Value>) -> Result<Self, EditError> {
        self.edit(|document| match value {
            Some(value) => set(document, key, value.into_toml()),
            None => remove(document, key),
        })
    }

    /// The draft with its board changed to `new`. Only the cells and keys that differ are touched.
    pub fn with_painting(&self, new: &Painting) -> Result<Self, EditError> {
        let old = self.painting().ok_or(EditError::Unreadable)?;
        let restaggered = old.indent_first_row != new.indent_first_row;
        let hanging =
            |painting: &Painting| painting.indent_first_row.map(|_| painting.incoming_layout().indent_first_row);

        let mut draft = self.clone();
        if new.rows != old.rows || restaggered {
            let rows = &self.contents.as_ref().ok_or(EditError::Unreadable)?.1.rows;
            draft = draft.with_picture(Key::Rows, rows, &new.rows, new.indent_first_row, restaggered)?;
        }
        if new.incoming != old.incoming || restaggered {
            let rows = draft.contents.as_ref().ok_or(EditError::Unreadable)?.1.incoming.clone();
            draft = draft.with_picture(Key::Incoming, &rows, &new.incoming, hanging(new), restaggered)?;
        }
        if new.jelly != old.jelly {
            let rows = draft.contents.as_ref().ok_or(EditError::Unreadable)?.1.jelly.clone();
            draft = draft.with_picture(Key::Jelly, &rows, &new.jelly, None, false)?;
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
            changes.into_iter().rev().for_each(|(span, cell)| text.replace_range(span, &cell));
            return Ok(Self::read(&self.stem, &text));
        }
        if old.iter().any(|row| row.problem.is_some()) {
            return Err(EditError::UnreadableRow);
        }
        let text = picture_text(new, indent_first_row);
        self.edit(|document| match find(document, key).and_then(Item::as_array_mut) {
            _ if new.is_empty() => remove(document, key),
            Some(array) => refill(array, &text.lines().collect::<Vec<_>>()),
            None => set(document, key, format!("'''\n{text}'''").parse().expect("no cell is a quote")),
        })
    }

    fn edit(&self, change: impl FnOnce(&mut DocumentMut)) -> Result<Self, EditError> {
        Ok(Self::read(&self.stem, &rewrite(&self.text, change).ok_or(EditError::Unreadable)?))
    }
}

/// Where each cell that differs is and what it becomes, if the pictures are of one shape.
fn changed_cells<T: Display + PartialEq>(old: &[Row<T>], new: &[Vec<T>]) -> Option<Vec<(Span, String)>> {
    let is_same_shape = old.iter().map(|row| row.cells.len()).eq(new.iter().map(Vec::len));
    let changes = old.iter().zip(new).flat_map(|(row, cells)| {
        let differing = row.cells.iter().zip(cells).zip(&row.spans).filter(|((old, new), _)| old != new);
        differing.map(|((_, new), within)| Some((row.line.locate(within)?, new.to_string())))
    });
    is_same_shape.then(|| changes.collect()).flatten()
}

fn table_of(document: &mut DocumentMut, key: Key) -> Option<&mut dyn TableLike> {
    match key.path().0 {
        "" => Some(document.as_table_mut()),
        table => document.get_mut(table)?.as_table_like_mut(),
    }
}

fn find(document: &mut DocumentMut, key: Key) -> Option<&mut Item> {
    table_of(document, key)?.iter_mut().find(|(name, _)| key.is_called(name.get())).map(|(_, item)| item)
}

fn set(document: &mut DocumentMut, key: Key, value: toml_edit::Value) {
    match find(document, key) {
        Some(Item::Value(old)) => return replace(old, value),
        Some(Item::Table(old)) if value.is_inline_table() => {
            let new = value.as_inline_table().into_iter().flatten();
            old.retain(|name, _| value.as_inline_table().is_some_and(|new| new.contains_key(name)));
            return new.for_each(|(name, value)| put(old, name, value.clone()));
        }
        _ => remove(document, key),
    }
    let (table, name) = key.path();
    if table_of(document, key).is_none() {
        let empty = if table == "stars" { toml_edit::value(InlineTable::new()) } else { Item::Table(Table::new()) };
        document.insert(table, empty);
    }
    if let Some(table) = table_of(document, key) {
        put(table, name, value);
    }
    if let Some(inline) = document.get_mut(table).and_then(Item::as_inline_table_mut) {
        tidy(inline);
    }
}

/// Respaces an inline table, unless it runs over several lines and so may hold comments.
fn tidy(inline: &mut InlineTable) {
    if !inline.to_string().trim().contains('\n') {
        inline.fmt();
    }
}

/// Removes a key with its own comments, and its table if that says nothing once it is empty.
fn remove(document: &mut DocumentMut, key: Key) {
    let Some(table) = table_of(document, key) else { return };
    for name in [key.path().1].into_iter().chain(key.alias()) {
        table.remove(name);
    }
    if table.is_empty() && matches!(key.path().0, "stars" | "goal") {
        document.remove(key.path().0);
    }
}

impl Value {
    pub(crate) fn into_toml(self) -> toml_edit::Value {
        match self {
            Value::Number(number) => i64::from(number).into(),
            Value::Switch(on) => on.into(),
            Value::Choice(name) => name.into(),
            Value::Words(Words::Plain(text)) => text.into(),
            Value::Words(Words::ByLanguage(texts)) => texts.into_iter().collect(),
            Value::Pair(pair) => pair.map(i64::from).into_iter().collect(),
            Value::Counts(counts) => {
                let listed = Colour::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0);
                listed.map(|(colour, count)| (colour.to_string(), i64::from(count))).collect()
            }
        }
    }
}
