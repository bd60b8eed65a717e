//! What wins a level, for both puzzles.

use crate::colour::{Colour, Palette};
use crate::progress::Progress;

/// Everything listed must be met at once. A goal that lists nothing is endless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    pub clear: bool,
    pub score: Option<u64>,
    /// How many of each colour to pop or drop.
    pub collect: [u32; 8],
    pub rescue: bool,
    pub jelly: bool,
}

/// How much is left of what goals ask to be removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Left {
    /// Coloured bubbles, on the board or still to come.
    pub bubbles: u32,
    pub incoming_rows: u32,
    pub creatures: u32,
    /// Layers of jelly.
    pub jelly: u32,
}

/// One part of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Clear,
    Score,
    Collect(Colour),
    Rescue,
    Jelly,
}

/// One part of a goal and how far it has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub objective: Objective,
    pub left: u64,
    /// What was left at the start. Added rows can take `left` past it.
    pub total: u64,
    pub is_met: bool,
}

impl Goal {
    #[inline(always)]
    pub fn is_endless(&self) -> bool {
        *self == Self::default()
    }

    /// The colours that the goal counts.
    #[inline(always)]
    pub fn counted(&self) -> Palette {
        self.wanted(&Progress::default())
    }

    /// The colours of which more must be collected.
    #[inline(always)]
    pub fn wanted(&self, progress: &Progress) -> Palette {
        Palette::such_that(|colour| progress.collected[colour as usize] < self.collect[colour as usize])
    }

    #[inline(always)]
    pub fn is_met(&self, progress: &Progress, left: Left) -> bool {
        (!self.clear || left.bubbles + left.incoming_rows == 0)
            && self.score.is_none_or(|score| progress.score >= score)
            && (!self.rescue || left.creatures == 0)
            && (!self.jelly || left.jelly == 0)
            && self.wanted(progress).is_empty()
            && !self.is_endless()
    }

    /// Each part of the goal, in a game that began with `at_start` and now has `left`.
    pub fn tasks(&self, progress: &Progress, left: Left, at_start: Left) -> Vec<Task> {
        let task = |objective, left: u64, total| Task { objective, left, total, is_met: left == 0 };
        let remove = |objective, left: u32, total: u32| task(objective, left.into(), total.into());
        let clear = Task {
            is_met: left.bubbles + left.incoming_rows == 0,
            ..remove(Objective::Clear, left.bubbles, at_start.bubbles)
        };
        let collect = self.counted().colours().map(|colour| {
            let (total, done) = (self.collect[colour as usize], progress.collected[colour as usize]);
            remove(Objective::Collect(colour), total.saturating_sub(done), total)
        });
        let others = [
            self.rescue.then(|| remove(Objective::Rescue, left.creatures, at_start.creatures)),
            self.jelly.then(|| remove(Objective::Jelly, left.jelly, at_start.jelly)),
            self.clear.then_some(clear),
            self.score.map(|score| task(Objective::Score, score.saturating_sub(progress.score), score)),
        ];
        collect.chain(others.into_iter().flatten()).collect()
    }
}
