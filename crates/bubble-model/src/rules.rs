//! The rules that both puzzles share: colours, limits, scoring and stars.

use std::fmt::{self, Display};
use std::num::NonZeroU32;

use crate::colour::Palette;
use crate::goal::{Goal, Left};
use crate::progress::{Progress, Status};

/// What the second and third star take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stars {
    /// Scores to reach.
    Score([u32; 2]),
    /// Moves to win within.
    Moves([u32; 2]),
}

/// As a level file gives them: `{ moves = [12, 8] }`.
impl Display for Stars {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Score([second, third]) => write!(out, "{{ score = [{second}, {third}] }}"),
            Self::Moves([second, third]) => write!(out, "{{ moves = [{second}, {third}] }}"),
        }
    }
}

/// The settings of a level that mean the same in both puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub colours: u32,
    pub add_colour_every: Option<NonZeroU32>,
    pub moves: Option<NonZeroU32>,
    pub move_bonus: u32,
    pub points: u32,
    /// The highest streak multiplier; 1 is none.
    pub streak: u32,
    /// Seconds after which a move is made for the player. The screen keeps this time.
    pub hurry: Option<NonZeroU32>,
    pub goal: Goal,
    pub stars: Option<Stars>,
}

impl Rules {
    /// The colours of random draws once `moves` have been made.
    #[inline(always)]
    pub fn palette(&self, moves: u32) -> Palette {
        Palette::first(self.colours + self.add_colour_every.map_or(0, |every| moves / every))
    }

    /// What the next move's points will be multiplied by.
    #[inline(always)]
    pub fn multiplier(&self, progress: &Progress) -> u32 {
        (progress.streak + 1).min(self.streak)
    }

    #[inline(always)]
    pub fn moves_left(&self, progress: &Progress) -> Option<u32> {
        self.moves.map(|limit| limit.get().saturating_sub(progress.moves))
    }

    /// Whether so few moves are left that a player should be warned.
    pub fn is_short_of_moves(&self, progress: &Progress) -> bool {
        self.moves_left(progress).is_some_and(|left| left <= 3)
    }

    /// The points that a win now adds for unused moves.
    #[inline(always)]
    pub fn bonus(&self, progress: &Progress) -> u64 {
        u64::from(self.moves_left(progress).unwrap_or(0)) * u64::from(self.move_bonus)
    }

    /// The stars that a win with these totals earns, from 1 to 3.
    pub fn stars_for(&self, progress: &Progress) -> usize {
        let earned = self.stars.map_or([true; 2], |stars| stars.earned(progress.score, progress.moves));
        1 + earned.into_iter().filter(|&star| star).count()
    }

    /// Ends the game as a win if the goal is met, and says whether it did.
    #[inline(always)]
    pub(crate) fn award_win(&self, progress: &mut Progress, left: Left) -> bool {
        let won = self.goal.is_met(progress, left);
        if won {
            progress.status = Status::Won;
            progress.add(self.bonus(progress));
        }
        won
    }
}

impl Stars {
    /// Whether a win with these totals earns the second star, and the third.
    pub fn earned(self, score: u64, moves: u32) -> [bool; 2] {
        match self {
            Self::Score(scores) => scores.map(|needed| score >= needed.into()),
            Self::Moves(limits) => limits.map(|limit| moves <= limit),
        }
    }
}
