//! How a game of either puzzle is going.

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    /// A bubble came to rest in the last row.
    Overflow,
    OutOfMoves,
    /// The gems have no move, and no shuffle gives them one.
    Stuck,
}

impl Loss {
    /// As reports for designers and testers put it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Overflow => "reached the last row",
            Self::OutOfMoves => "out of moves",
            Self::Stuck => "no move possible",
        }
    }
}

/// Shown as `playing`, `won` or `lost`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    #[default]
    Playing,
    Won,
    Lost(Loss),
}

/// The running totals of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    pub status: Status,
    pub score: u64,
    /// Shots fired or gems swapped.
    pub moves: u32,
    /// Good moves in a row, up to the last one.
    pub streak: u32,
    /// By colour. Only the colours that the goal asks for are counted.
    pub collected: [u32; 8],
    /// Times that a match-3 board was shuffled.
    pub shuffles: u32,
}

impl Progress {
    #[inline]
    pub fn is_over(&self) -> bool {
        self.status != Status::Playing
    }

    #[inline]
    pub(crate) fn add(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Counts a move, which lengthens the streak or ends it.
    #[inline]
    pub(crate) fn count_move(&mut self, good: bool) {
        self.moves += 1;
        self.streak = (self.streak + 1) * u32::from(good);
    }
}
