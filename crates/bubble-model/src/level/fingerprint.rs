//! Telling whether two versions of a level play alike.

use std::hash::Hasher;

use fnv::FnvHasher;
use toml::{Table, Value};

use super::key::Key;
use super::valid::Level;

/// The keys that do not change how a level plays.
const DESCRIPTIVE: [Key; 7] = [Key::Format, Key::Name, Key::Author, Key::Hint, Key::Id, Key::Theme, Key::Target];

impl Level {
    /// A digest of its id and all that bears on play. Comments, line ends and the order of keys do not count.
    /// Players' progress is kept under it, so it must be the same in every version.
    pub fn fingerprint(&self) -> String {
        let mut keys = self.keys();
        keys.retain(|name, _| !DESCRIPTIVE.iter().any(|key| key.to_string() == name));
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{}\n{}", self.id, canonical(&keys.into())).as_bytes());
        format!("{:016x}", hasher.finish())
    }

    /// The text of a file that says the same, with none of the designer's comments.
    pub fn text_without_comments(&self) -> String {
        self.keys().to_string()
    }

    fn keys(&self) -> Table {
        self.text.parse().expect("a level was read from TOML")
    }
}

/// Written here, since the way that `toml` writes a value may change.
fn canonical(value: &Value) -> String {
    let mut parts: Vec<String> = match value {
        Value::Table(table) => table.iter().map(|(key, value)| format!("{key}={}", canonical(value))).collect(),
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::String(text) => text.lines().map(|line| line.trim_end().to_owned()).collect(),
        other => return other.to_string(),
    };
    if value.is_table() {
        parts.sort();
    }
    format!("({})", parts.join(";"))
}
