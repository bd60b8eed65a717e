//! What bots need from a puzzle, and picking the narrowest sets that hold a level.

use std::hash::Hash;

use bubble_model::match3::{self, Match3};
use bubble_model::shooter::{self, Landing, Shooter};
use bubble_model::{Bits, Dice, Game, Level, Move, Place, Position, Puzzle, PuzzleGame, Rules, Setup};

use crate::bot::Bot;
use crate::processor::at_full_speed;
use crate::skill::{Pace, Skill};

/// One turn: perhaps an exchange of bubbles, which is free, and then a move that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan<M> {
    pub prepare: Option<M>,
    pub play: M,
    /// Of a shot, if that is known. It saves finding it again.
    pub landing: Option<Landing>,
}

impl<M> Plan<M> {
    pub fn only(play: M) -> Self {
        Self { prepare: None, play, landing: None }
    }

    pub fn moves(self) -> impl Iterator<Item = M> {
        self.prepare.into_iter().chain([self.play])
    }
}

/// One way to take a turn, for the prover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<M> {
    pub plan: Plan<M>,
    /// Equal for turns that a player would call the same: one bubble into one cell, or a swap of the same two gems.
    pub deed: u32,
    /// How many neighbouring aims would do as well.
    pub aims: u32,
}

/// Numbers that describe a turn, such as whether it was a miss. Each puzzle has its own.
pub(crate) type Habits = [f32; HABITS];
pub(crate) const HABITS: usize = 13;

pub(crate) trait BotPuzzle: Puzzle<Move: Into<Move>, State: Sync> + 'static {
    /// What a player can see. It holds no generator, queue or incoming row, so no bot can peek.
    type Seen: Hash;

    fn seen(state: &Self::State) -> &Self::Seen;

    /// A bot's turn in a game that is not over, given all the time that it wants. With no skill, it is any turn.
    fn choose(&self, seen: &Self::Seen, skill: Option<&Skill>, dice: &mut Dice) -> Plan<Self::Move>;

    /// What [`Self::follow`] does.
    fn take_turn(&self, state: &mut Self::State, plan: Plan<Self::Move>);

    /// Every different turn that could be taken, for the solver.
    fn plans(&self, state: &Self::State) -> Vec<Plan<Self::Move>>;

    /// Unlike the plans, these leave out no turn that could bear on winning. They are in the order of their deeds.
    fn choices(&self, state: &Self::State) -> Vec<Choice<Self::Move>>;

    /// Roughly how much is left to do before the goal is met, for the solver.
    fn distance(&self, state: &Self::State) -> f32;

    /// For fitting a bot to people.
    fn habits(&self, state: &Self::State, plan: Plan<Self::Move>) -> Habits;

    /// The cells of the starting board that have not been dealt with yet.
    fn survivors(&self, seen: &Self::Seen) -> impl Iterator<Item = Place>;

    /// The same, in the time that the level gives.
    #[inline]
    fn choose_in_time(&self, seen: &Self::Seen, skill: Option<&Skill>, dice: &mut Dice) -> Plan<Self::Move> {
        let timed = self.rules().hurry.zip(skill.filter(|skill| skill.thinking_seconds > 0.0));
        let pace = timed.map_or(Pace::Calm, |(seconds, skill)| skill.pace(seconds.get() as f32, dice));
        let skill = match &pace {
            Pace::Calm => skill,
            Pace::Rushed(rushed) => Some(rushed),
            Pace::Late => None,
        };
        at_full_speed(
            #[inline(always)]
            || self.choose(seen, skill, dice),
        )
    }

    #[inline]
    fn follow(&self, state: &mut Self::State, plan: Plan<Self::Move>) {
        at_full_speed(
            #[inline(always)]
            || self.take_turn(state, plan),
        );
    }

    /// Has a bot play until the game is over or has reached `most_moves`. `watch` is shown each turn before it is taken.
    #[inline]
    fn play_on(
        &self,
        state: &mut Self::State,
        bot: Bot,
        dice: &mut Dice,
        most_moves: u32,
        mut watch: impl FnMut(&Self::State, Plan<Self::Move>),
    ) {
        let skill = bot.skill();
        while !self.progress(state).is_over() && self.progress(state).moves < most_moves {
            let plan = self.choose_in_time(Self::seen(state), skill, dice);
            watch(state, plan);
            self.follow(state, plan);
        }
    }
}

/// Work that is written once, for any puzzle of any width.
pub(crate) trait Job {
    type Output;

    /// `prepare` makes the level ready to play under the given rules.
    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Self::Output;
}

pub(crate) fn run<J: Job>(level: &Level, job: J) -> J::Output {
    const SMALL: usize = Bits::<1>::CAPACITY;
    const MEDIUM: usize = Bits::<2>::CAPACITY;
    match &level.setup {
        Setup::Shooter(setup) => match setup.shape.slots() {
            ..=SMALL => job.run(|rules| Shooter::<1>::new(rules, setup)),
            slots if slots <= MEDIUM => job.run(|rules| Shooter::<2>::new(rules, setup)),
            _ => job.run(|rules| Shooter::<{ shooter::WIDEST }>::new(rules, setup)),
        },
        Setup::Match3(setup) => match setup.slots() {
            ..=SMALL => job.run(|rules| Match3::<1>::new(rules, setup)),
            _ => job.run(|rules| Match3::<{ match3::WIDEST }>::new(rules, setup)),
        },
    }
}

/// The moves of a bot's next turn: a hint, or an opponent's play. None if the game is over.
pub fn suggest(game: &Game, bot: Bot, dice: &mut Dice) -> Vec<Move> {
    fn plan<P: BotPuzzle>(playing: &PuzzleGame<P>, bot: Bot, dice: &mut Dice) -> Vec<Move> {
        playing.puzzle.choose_in_time(P::seen(&playing.state), bot.skill(), dice).moves().map(Into::into).collect()
    }
    match game.position() {
        _ if game.progress().is_over() => Vec::new(),
        Position::Shooter(playing) => plan(playing, bot, dice),
        Position::Match3(playing) => plan(playing, bot, dice),
    }
}

/// The cells of a game's starting board that have not been dealt with yet.
pub fn survivors(game: &Game) -> Vec<Place> {
    match game.position() {
        Position::Shooter(playing) => playing.puzzle.survivors(playing.state.seen()).collect(),
        Position::Match3(playing) => playing.puzzle.survivors(playing.state.seen()).collect(),
    }
}

/// The points and pieces that the goal still needs, in pieces.
pub(crate) fn shortfall<P: Puzzle>(puzzle: &P, state: &P::State) -> f32 {
    let (rules, progress) = (puzzle.rules(), puzzle.progress(state));
    let points = rules.goal.score.map_or(0, |score| score.saturating_sub(progress.score));
    let pieces =
        rules.goal.collect.iter().zip(progress.collected).map(|(wanted, got)| wanted.saturating_sub(got) as f32);
    points as f32 / rules.points.max(1) as f32 + 3.0 * pieces.sum::<f32>()
}
