//! Playing a level many times.

use std::ops::Range;
use std::sync::Arc;

use bubble_model::{Dice, Game, Level, Loss, Rules, Seed, Status, Stream};
use rayon::prelude::*;

use crate::bot::Bot;
use crate::bot_puzzle::{self, BotPuzzle, Job, suggest};
use crate::skill::Skill;
use crate::tally::{Ending, Tally};

/// A game that reaches this many moves is cut off, and counts as neither won nor lost.
pub const MAX_MOVES: u32 = 1000;

/// Following every cell costs more than playing, so only the first games are followed.
const TRACED_GAMES: u32 = 64;

/// The games that a thread plays between looks at whether to go on.
const BATCH: u32 = 16;

/// What the games of each group of [`GROUP`] have in common.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shared {
    Nothing,
    Board,
    Deal,
}

pub(crate) const GROUP: u32 = 16;

/// A bot playing some games. The seed decides each of them, on any number of threads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playtest {
    pub bot: Bot,
    pub games: u32,
    pub seed: Seed,
}

impl Playtest {
    /// Plays on all the threads of the current `rayon` pool.
    pub fn run(self, level: &Level) -> Tally {
        self.run_part(level, 0..self.games, &|_| true)
    }

    /// Plays the games with some indices. `go_on` is told how many each batch is about to play, and
    /// may refuse.
    pub fn run_part(self, level: &Level, games: Range<u32>, go_on: &(dyn Fn(u32) -> bool + Sync)) -> Tally {
        let is_one_game = level.is_fixed() && self.bot.skill().is_some_and(Skill::is_unvarying);
        let mut tally = self.run_sharing(level, games, go_on, Shared::Nothing);
        tally.is_one_game = is_one_game;
        tally
    }

    pub(crate) fn run_sharing(
        self,
        level: &Level,
        games: Range<u32>,
        go_on: &(dyn Fn(u32) -> bool + Sync),
        shared: Shared,
    ) -> Tally {
        bot_puzzle::run(level, Part { playtest: self, level, games, go_on, shared })
    }

    /// One of the games, played in full so that it can be watched or recorded.
    pub fn game(self, level: &Arc<Level>, index: u32) -> Game {
        let (seed, mut dice) = self.chance(level, index);
        let mut game = Game::new(level.clone(), seed);
        while !game.progress().is_over() && game.progress().moves < MAX_MOVES {
            for played in suggest(&game, self.bot, &mut dice) {
                game.play(played).expect("bots make only legal moves");
            }
        }
        game
    }

    /// The seed of a game, and the dice of the bot that plays it.
    fn chance(self, level: &Level, index: u32) -> (Seed, Dice) {
        let mut dice = Dice::new(self.seed, Stream::Bot(index));
        (level.seed_for(None, dice.bits()), dice)
    }
}

struct Part<'a> {
    playtest: Playtest,
    level: &'a Level,
    games: Range<u32>,
    go_on: &'a (dyn Fn(u32) -> bool + Sync),
    shared: Shared,
}

impl Job for Part<'_> {
    type Output = Tally;

    fn run<P: BotPuzzle>(self, prepare: impl Fn(Rules) -> P) -> Tally {
        let rules = self.level.rules;
        let puzzle = prepare(rules);
        let unlimited =
            (rules.moves.is_some() && !rules.goal.is_endless()).then(|| prepare(Rules { moves: None, ..rules }));
        let play_batch = |mut tally, first: u32| {
            let batch = first..first.saturating_add(BATCH).min(self.games.end);
            if (self.go_on)(batch.len() as u32) {
                batch.for_each(|index| self.play(&puzzle, unlimited.as_ref(), index, &mut tally));
            }
            tally
        };
        let batches = self.games.clone().into_par_iter().step_by(BATCH as usize);
        batches.fold(Tally::default, play_batch).reduce(Tally::default, Tally::merged)
    }
}

impl Part<'_> {
    fn play<P: BotPuzzle>(&self, puzzle: &P, unlimited: Option<&P>, index: u32, tally: &mut Tally) {
        let (bot, (seed, mut dice)) = (self.playtest.bot, self.playtest.chance(self.level, index));
        let of_group = || self.playtest.chance(self.level, index - index % GROUP).0;
        let (board_seed, seed) = match self.shared {
            Shared::Nothing => (seed, seed),
            Shared::Board => (of_group(), seed),
            Shared::Deal => (of_group(), of_group()),
        };
        let limit = puzzle.rules().moves.map_or(u32::MAX, u32::from);
        let (mut state, mut last_turn) = (puzzle.start_on_board_of(board_seed, seed), None);
        let (at_start, mut endgame_moves) = (puzzle.left(&state), 0);
        puzzle.play_on(&mut state, bot, &mut dice, MAX_MOVES, |state, plan| {
            if index < TRACED_GAMES {
                let tasks = puzzle.rules().goal.tasks(puzzle.progress(state), puzzle.left(state), at_start);
                endgame_moves += u32::from(tasks.iter().all(|task| 10 * task.left <= task.total));
                tally.count_survivors(puzzle.survivors(P::seen(state)));
            }
            if puzzle.progress(state).moves + 1 == limit {
                last_turn = Some((state.clone(), plan));
            }
        });

        let mut progress = *puzzle.progress(&state);
        tally.games += 1;
        tally.traced_games += u32::from(index < TRACED_GAMES);
        tally.shuffles += u64::from(progress.shuffles);
        tally.scores.add(progress.score, 1);
        match progress.status {
            Status::Won => {
                tally.count_win(index, progress.score, puzzle.rules().stars_for(&progress));
                if index < TRACED_GAMES {
                    tally.endgames.add((100 * endgame_moves / progress.moves).into(), 1);
                }
            }
            Status::Lost(loss) => tally.count_ending(Ending::Lost(loss)),
            Status::Playing => tally.count_ending(Ending::Unfinished),
        }

        // To learn how many moves it needed, the last turn is taken again with no limit.
        if let (Status::Lost(Loss::OutOfMoves), Some(puzzle), Some((mut state, plan))) =
            (progress.status, unlimited, last_turn)
        {
            puzzle.follow(&mut state, plan);
            puzzle.play_on(&mut state, bot, &mut dice, (3 * limit + 20).min(MAX_MOVES), |_, _| {});
            progress = *puzzle.progress(&state);
        }
        tally.moves += u64::from(progress.moves);
        if progress.status == Status::Won {
            tally.moves_needed.add(progress.moves.into(), 1);
        }
    }
}
