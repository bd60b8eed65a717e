//! The test tools and their keys, which cannot be rebound.

/// What a tester can do during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Tool {
    Overlay,
    SameSeed,
    Undo,
    Bot,
    Record,
    Previous,
    Next,
}

impl Tool {
    pub const KEYS: [(Self, &str); 7] = [
        (Self::Overlay, "F3"),
        (Self::SameSeed, "F5"),
        (Self::Undo, "F6"),
        (Self::Bot, "F7"),
        (Self::Record, "F8"),
        (Self::Previous, "PageUp"),
        (Self::Next, "PageDown"),
    ];

    /// How many levels on it jumps, if it does.
    pub fn step(self) -> Option<isize> {
        match self {
            Self::Previous => Some(-1),
            Self::Next => Some(1),
            _ => None,
        }
    }

    pub fn of_key(name: &str) -> Option<Self> {
        Self::KEYS.iter().find(|(_, key)| *key == name).map(|&(tool, _)| tool)
    }
}
