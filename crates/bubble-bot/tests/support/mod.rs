//! Levels for the tests.

use std::sync::Arc;

use bubble_model::{Draft, Level};

pub fn level(text: &str) -> Arc<Level> {
    let draft = Draft::read("test", text);
    draft.level().unwrap_or_else(|| panic!("{}", draft.report("test", false))).clone()
}

/// The text of one in `tests/levels`. Bots are apt to misjudge those.
pub fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/levels/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
