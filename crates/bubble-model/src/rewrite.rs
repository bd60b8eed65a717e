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
    for (index, &string) in strings.iter().enumerate() {
        if index < array.len() {
            array.replace(index, string);
        } else {
            let last = index.checked_sub(1).and_then(|last| array.get(last));
            let before = last.map_or(Some("\n    "), |last| last.decor().prefix()?.as_str()).unwrap_or(" ");
            let spacing = before.rfind('\n').map_or(" ", |newline| &before[newline..]).to_owned();
            array.push_formatted(Value::from(string).decorated(spacing, ""));
        }
    }
    while array.len() > strings.len() {
        array.remove(strings.len());
    }
}
