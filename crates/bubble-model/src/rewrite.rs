//! Changing TOML text while keeping all that was not changed.

use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

/// The text after a change, or `None` if it is not TOML.
pub(crate) fn rewrite(text: &str, change: impl FnOnce(&mut DocumentMut)) -> Option<String> {
    // `toml_edit` writes neither a byte-order mark nor Windows line ends, so both are put back.
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.replace("\r\n", "\n").parse().ok()?;
    change(&mut document);
    let (mark, line_end) = (&text[..text.len() - body.len()], if body.contains("\r\n") { "\r\n" } else { "\n" });
    Some(format!("{mark}{}", document.to_string().replace('\n', line_end)))
}

/// Changes a value, keeping its comments and spacing.
pub(crate) fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Sets an entry, keeping the comments of one that is already there.
pub(crate) fn put(table: &mut dyn TableLike, name: &str, value: Value) {
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => replace(old, value),
        None => _ = table.insert(name, Item::Value(value)),
    }
}

/// Puts new strings in an array. Each keeps the comments and spacing of its position.
pub(crate) fn refill(array: &mut Array, strings: &[&str]) {
    if array.len() != strings.len() {
        end_with_comma(array);
    }
    for (index, &string) in strings.iter().enumerate() {
        if index < array.len() {
            array.replace(index, string);
        } else {
            let last = index.checked_sub(1).and_then(|last| array.get(last));
            let before = last.map_or(Some("\n    "), |last| last.decor().prefix()?.as_str()).unwrap_or(" ");
            let spacing = before.rfind('\n').map_or(" ", |newline| &before[newline..]);
            // A comment after the last comma is about the string before it.
            let trailing = array.trailing().as_str().unwrap_or_default().to_owned();
            let (comment, end) = trailing.split_at(trailing.rfind('\n').filter(|_| spacing != " ").unwrap_or(0));
            array.push_formatted(Value::from(string).decorated(format!("{comment}{spacing}"), ""));
            array.set_trailing(end);
        }
    }
    while array.len() > strings.len() {
        array.remove(array.len() - 1);
    }
}

/// With no comma after it, the last string owns the line end before the bracket, and would take that with it.
fn end_with_comma(array: &mut Array) {
    let Some(last) = array.len().checked_sub(1).and_then(|last| array.get_mut(last)) else { return };
    let end = last.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default().to_owned();
    if end.contains('\n') {
        last.decor_mut().set_suffix("");
        array.set_trailing(end);
        array.set_trailing_comma(true);
    }
}
