//! The computer's side of a match.

use bubble_model::versus::Opponent;

use crate::bot::Bot;

/// A bot and its pace. A stronger one aims better, thinks faster, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Computer {
    pub bot: Bot,
    /// The seconds that it takes to line up a shot.
    pub thinking: f32,
}

impl Computer {
    /// `None` for a second person.
    pub fn of(opponent: Opponent) -> Option<Self> {
        let (bot, thinking) = match opponent {
            Opponent::Shrimp => (Bot::Novice, 3.6),
            Opponent::Crab => (Bot::Novice, 2.2),
            Opponent::Turtle => (Bot::Casual, 1.8),
            Opponent::Shark => (Bot::Expert, 1.4),
            Opponent::Kraken => (Bot::Expert, 0.6),
            Opponent::Person => return None,
        };
        Some(Self { bot, thinking })
    }
}
