//! The computer's side of a match.

use crate::bot::Bot;

/// A bot and its pace. A stronger one aims better, thinks faster, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opponent {
    pub bot: Bot,
    /// The seconds that it takes to line up a shot.
    pub thinking: f32,
}

impl Opponent {
    /// The weakest first.
    pub const ALL: [Self; 5] = [
        Self { bot: Bot::Novice, thinking: 3.6 },
        Self { bot: Bot::Novice, thinking: 2.2 },
        Self { bot: Bot::Casual, thinking: 1.8 },
        Self { bot: Bot::Expert, thinking: 1.4 },
        Self { bot: Bot::Expert, thinking: 0.6 },
    ];
}
