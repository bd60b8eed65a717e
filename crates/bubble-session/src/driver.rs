//! Who makes a seat's moves.

use std::collections::VecDeque;

use bubble_bot::{Bot, suggest};
use bubble_model::versus::TICK_RATE;
use bubble_model::{Dice, Game, Move, Seed, Stream};

/// The seconds that a recorded move is lined up for: when played alone, and ahead of its tick in a match.
const PACE_ALONE: f32 = 0.45;
const PACE_IN_MATCH: f32 = 0.2;

/// A person, a bot or a recording.
#[derive(Clone, Debug)]
pub struct Driver(Source);

#[derive(Clone, Debug)]
enum Source {
    Person,
    Bot { bot: Bot, dice: Dice, pace: f32 },
    Recording(VecDeque<RecordedMove>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordedMove {
    /// How many moves came before it, on all the boards.
    pub number: usize,
    /// Only the moves of a match have one.
    pub tick: Option<u32>,
    pub played: Move,
}

/// Where the whole session stands, which tells a recording whether its next move is due.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub tick: u32,
    pub moves_made: usize,
    pub replay_until: usize,
}

/// Moves that a driver has settled on, and the seconds that it takes to line them up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub moves: VecDeque<Move>,
    pub pace: f32,
}

impl Driver {
    pub const PERSON: Self = Self(Source::Person);

    /// `pace` is the seconds that it takes to line up a move.
    pub fn bot(bot: Bot, pace: f32, seed: Seed) -> Self {
        Self(Source::Bot { bot, dice: Dice::new(seed, Stream::Bot(0)), pace })
    }

    pub(crate) fn recording(moves: VecDeque<RecordedMove>) -> Self {
        Self(Source::Recording(moves))
    }

    /// Whether its moves come from input.
    pub fn is_person(&self) -> bool {
        matches!(self.0, Source::Person)
    }

    /// The next turn, if it is due. A player who slows the animation by `speed` slows a bot too.
    pub(crate) fn plan(&mut self, game: &Game, now: Moment, speed: f32) -> Option<Plan> {
        match &mut self.0 {
            Source::Person => None,
            Source::Bot { bot, dice, pace } => {
                Some(Plan { moves: suggest(game, *bot, dice).into(), pace: *pace / speed })
            }
            Source::Recording(moves) => {
                let next = moves.pop_front_if(|next| next.is_due(now))?;
                Some(Plan {
                    moves: [next.played].into(),
                    pace: if next.tick.is_some() { PACE_IN_MATCH } else { PACE_ALONE },
                })
            }
        }
    }
}

impl RecordedMove {
    fn is_due(&self, now: Moment) -> bool {
        let lead = (PACE_IN_MATCH * TICK_RATE as f32) as u32;
        // Someone who steps through a match is not made to wait for the clock.
        let is_stepped_to = self.number + 1 == now.replay_until;
        let is_time = is_stepped_to || self.tick.is_none_or(|tick| now.tick.saturating_add(lead) >= tick);
        self.number == now.moves_made && self.number < now.replay_until && is_time
    }
}
