//! Setting and removing keys.

use std::range::Range;

use toml::Value;

use super::outline::{Entry, Header};
use super::{BLANK, TomlText};

fn is_within(path: &[String], table: &[&str]) -> bool {
    path.get(..table.len()).is_some_and(|start| start == table)
}

impl TomlText {
    /// Whether a key is there, as a value or as a table.
    pub fn has(&self, path: &[&str]) -> bool {
        self.paths().any(|found| is_within(found, path))
    }

    /// The names of the keys in a table.
    pub fn keys(&self, table: &[&str]) -> Vec<String> {
        self.paths().filter(|path| is_within(path, table)).filter_map(|path| path.get(table.len())).cloned().collect()
    }

    /// A table that is there already is changed key by key, so that each keeps its style and its comments.
    pub fn set(&mut self, path: &[&str], value: &Value) {
        let old_keys = self.keys(path);
        match value {
            Value::Table(table) if !old_keys.is_empty() && self.items(path).is_empty() => {
                for (name, value) in table {
                    self.set(&[path, &[name]].concat(), value);
                }
                for name in old_keys.iter().filter(|&name| !table.contains_key(name)) {
                    self.remove(&[path, &[name]].concat());
                }
            }
            Value::Array(items) if !items.is_empty() && items.len() == self.items(path).len() => {
                for (index, item) in items.iter().enumerate() {
                    self.set_item(path, index, item);
                }
            }
            _ if self.entry(path).is_some_and(|entry| self.says(entry.value.span, value)) => {}
            _ => self.set_written(path, &value.to_string()),
        }
    }

    /// Sets a key to a value as TOML writes it.
    pub fn set_written(&mut self, path: &[&str], value: &str) {
        if let Some(entry) = self.entry(path) {
            return self.replace(entry.value.span, value);
        }
        self.remove(path);
        let table = &path[..path.len() - 1];
        if self.entry(table).is_some_and(|entry| !self.text[entry.value.span].starts_with('{')) {
            self.remove(table);
        }
        self.add(path, value);
    }

    /// Removes a key, or a table and all that is in it. Their comments stay.
    pub fn remove(&mut self, path: &[&str]) {
        while let Some(entry) = self.outline.entries.iter().find(|entry| is_within(&entry.path, path)).cloned() {
            self.remove_entry(&entry);
        }
        while let Some(header) = self.outline.headers.iter().find(|header| is_within(&header.path, path)) {
            let start = self.line_start(header.span.start);
            let is_last = self.text[header.span.end..].trim().is_empty();
            let follows_blank_line = start > self.line_start(0) && self.is_blank_line(start - 1);
            let start = if is_last && follows_blank_line { self.line_start(start - 1) } else { header.span.start };
            self.cut(Range { start, end: header.span.end });
        }
    }

    pub(super) fn entry(&self, path: &[&str]) -> Option<&Entry> {
        self.outline.entries.iter().find(|entry| entry.path == path)
    }

    /// Whether a value is written there already, in any spelling.
    pub(super) fn says(&self, written: Range<usize>, value: &Value) -> bool {
        self.text[written].parse::<Value>().is_ok_and(|old| old == *value)
    }

    fn paths(&self) -> impl Iterator<Item = &[String]> {
        let entries = self.outline.entries.iter().map(|entry| &entry.path[..]);
        entries.chain(self.outline.headers.iter().map(|header| &header.path[..]))
    }

    fn is_blank_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..self.line_end(at)].trim().is_empty()
    }

    fn remove_entry(&mut self, entry: &Entry) {
        // The last entry on a line of an inline table goes with the comma before it.
        let before = self.text[..entry.start].trim_end_matches(BLANK);
        match before.strip_suffix(',').filter(|_| entry.is_inline && entry.value.comma.is_none()) {
            Some(before) => self.replace(Range { start: before.len(), end: entry.value.span.end }, ""),
            None => self.cut(Range { start: entry.start, end: entry.value.end() }),
        }
    }

    /// A new key follows the last one of its table, in the same style.
    fn add(&mut self, path: &[&str], value: &str) {
        let table = &path[..path.len() - 1];
        let written = |depth: usize| format!("{} = {value}", dotted(&path[depth..]));
        let is_sibling = |entry: &&Entry| {
            is_within(&entry.path, table) && entry.path.len() > table.len() && entry.depth <= table.len()
        };
        if let Some(sibling) = self.outline.entries.iter().rfind(is_sibling) {
            let end = sibling.value.span.end;
            if sibling.is_inline {
                self.insert(end, &format!(", {}", written(sibling.depth)));
            } else {
                let line = format!("{}{}\n", self.indent_at(sibling.start), written(sibling.depth));
                self.insert_lines(self.line_end(end), &line);
            }
        } else if let Some(Header { span, .. }) = self.outline.headers.iter().find(|header| header.path == table) {
            self.insert_lines(self.line_end(span.end), &(written(table.len()) + "\n"));
        } else if let Some(empty) = self.entry(table) {
            self.replace(empty.value.span, &format!("{{ {} }}", written(table.len())));
        } else if table.is_empty() {
            let at = self.end_of_header_comments();
            let gap = if self.is_blank_line(at) { "" } else { "\n" };
            self.insert_lines(at, &format!("{}\n{gap}", written(0)));
        } else {
            let gap = if self.text.trim().is_empty() { "" } else { "\n" };
            self.insert_lines(self.text.len(), &format!("{gap}[{}]\n{}\n", dotted(table), written(table.len())));
        }
    }

    /// The comments that open a file may say who wrote it or give its schema, so no key goes above them.
    fn end_of_header_comments(&self) -> usize {
        let mut end = self.line_start(0);
        let start = self.text.len() - self.text[end..].trim_start().len();
        let mut next = start;
        while self.text[next..].trim_start_matches(BLANK).starts_with('#') {
            end = self.line_end(next);
            next = end;
        }
        end
    }
}

fn dotted(path: &[&str]) -> String {
    let is_bare = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let key =
        |&name: &&str| if is_bare(name) && !name.is_empty() { name.to_owned() } else { Value::from(name).to_string() };
    path.iter().map(key).collect::<Vec<_>>().join(".")
}
