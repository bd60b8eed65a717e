//! A match-3 game from its start through each turn.

use super::WIDEST;
use super::board::Board;
use super::clear::Clearing;
use super::event::{Event, Step};
use super::grid::Grid;
use super::runs::Swaps;
use super::setup::{Setup, lay_out};
use super::swap::Swap;
use crate::bits::Bits;
use crate::cell::{Rows, row_text};
use crate::colour::Colour;
use crate::dice::{Dice, Seed, Stream};
use crate::goal::Left;
use crate::progress::{Loss, Progress, Status};
use crate::puzzle::{Events, IllegalMove, Puzzle};
use crate::rules::Rules;

/// A cascade this long is cut off by a shuffle.
const MAX_STEPS: u32 = 100;

/// A match-3 level made ready to play, with sets of `N` blocks.
#[derive(Debug)]
pub struct Match3<const N: usize = WIDEST> {
    rules: Rules,
    grid: Grid<N>,
    specials: bool,
    shuffles: bool,
    /// A playable start, and the gems of it that each game colours afresh.
    opening: (Board<N>, Bits<N>),
}

/// All that a player can see of a game, and so all that a bot is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seen<const N: usize = WIDEST> {
    pub board: Board<N>,
    pub swaps: Swaps<N>,
    pub progress: Progress,
    /// The cells in which nothing has been cleared yet.
    pub untouched: Bits<N>,
}

/// A match-3 game at rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<const N: usize = WIDEST> {
    seen: Seen<N>,
    refill_dice: Dice,
}

impl<const N: usize> State<N> {
    #[inline(always)]
    pub fn seen(&self) -> &Seen<N> {
        &self.seen
    }
}

impl<const N: usize> Match3<N> {
    /// `N` blocks must hold the level's slots.
    pub fn new(rules: Rules, setup: &Setup) -> Self {
        let grid = Grid::new(&setup.rows);
        let (proof, random) = (lay_out(&grid, &setup.proof, &setup.jelly).0, lay_out(&grid, &setup.rows, &[]).1);
        Self { rules, grid, specials: setup.specials, shuffles: setup.shuffle, opening: (proof, random) }
    }

    #[inline(always)]
    pub fn grid(&self) -> &Grid<N> {
        &self.grid
    }

    /// What a player can work out about a legal swap: up to `rounds` rounds of its cascade, with
    /// no new gems. Each round is passed to `see` with the board before it. It gives the board before the last round,
    /// or at rest if it came to rest sooner.
    #[inline(always)]
    pub fn foresee(
        &self,
        board: &Board<N>,
        swap: Swap,
        rounds: u32,
        mut see: impl FnMut(&Board<N>, &Clearing<N>),
    ) -> Board<N> {
        let (mut board, pair) = (*board, [swap.from, swap.to].map(|place| self.grid.slot(place)));
        board.exchange(pair[0], pair[1]);
        let mut swapped = Some(pair);
        for round in 1..=rounds {
            let Some(clearing) = self.grid.clearing(&mut board, swapped.take(), self.specials, &mut ()) else { break };
            see(&board, &clearing);
            if round < rounds {
                clearing.apply(&mut board);
                self.grid.settle(&mut board, None::<fn() -> Colour>, &mut ());
            }
        }
        board
    }

    /// The two slots of a swap, if it is legal.
    #[inline(always)]
    fn check(&self, seen: &Seen<N>, swap: Swap) -> Result<[usize; 2], IllegalMove> {
        if seen.progress.is_over() {
            return Err(IllegalMove::GameOver);
        } else if !self.grid.contains(swap.from) || !self.grid.contains(swap.to) {
            return Err(IllegalMove::OffTheBoard);
        } else if !swap.is_between_neighbours() {
            return Err(IllegalMove::NotNeighbours);
        }
        let pair = [swap.from, swap.to].map(|place| self.grid.slot(place));
        if seen.swaps.contains(pair[0], pair[1]) {
            Ok(pair)
        } else if pair.iter().all(|&slot| seen.board.mobile().contains(slot)) {
            Err(IllegalMove::NoRun)
        } else {
            Err(IllegalMove::Immovable)
        }
    }

    /// Clears, drops and refills until the board is at rest or the cascade is cut off.
    #[inline(always)]
    fn cascade(&self, state: &mut State<N>, pair: [usize; 2], events: &mut impl Events<Event>) {
        let State { seen: Seen { board, progress, untouched, .. }, refill_dice } = state;
        let palette = self.rules.palette(progress.moves);
        let per_gem = u64::from(self.rules.points) * u64::from(self.rules.multiplier(progress));
        let (mut swapped, mut total) = (Some(pair), 0);
        for number in 1..=MAX_STEPS {
            let Some(clearing) = self.grid.clearing(board, swapped.take(), self.specials, events) else { break };
            let count = clearing.cleared().count();
            let points = u64::from(number * count) * per_gem;
            progress.add(points);
            total += count;
            for colour in self.rules.goal.counted().colours() {
                progress.collected[colour as usize] += (clearing.gems & board.of_colour(colour)).count();
            }
            events.emit(|| Event::Cleared(self.describe(board, &clearing, number, points)));
            *untouched -= clearing.cleared();
            clearing.apply(board);
            self.grid.settle(board, Some(|| refill_dice.colour(palette)), events);
            events.emit(|| Event::Refilled(board.rows(&self.grid)));
            if number == MAX_STEPS && self.grid.runs(board).cells().any() {
                self.shuffle(board, progress, refill_dice, events);
            }
        }
        progress.count_move(total > 3);
    }

    fn describe(&self, before: &Board<N>, clearing: &Clearing<N>, number: u32, points: u64) -> Step {
        let mut after = *before;
        clearing.apply(&mut after);
        let cells = |board: &Board<N>, slots| {
            let places = self.grid.places(slots).into_iter();
            places.map(|place| (place, board.cell(&self.grid, self.grid.slot(place)))).collect()
        };
        Step {
            number,
            cleared: cells(before, clearing.cleared()),
            changed: cells(&after, clearing.made() | clearing.unlocked | clearing.crates),
            jelly: self.grid.places(clearing.jelly),
            points,
        }
    }

    #[cold]
    fn shuffle(&self, board: &mut Board<N>, progress: &mut Progress, dice: &mut Dice, events: &mut impl Events<Event>) {
        if self.grid.shuffle(board, self.rules.palette(progress.moves), dice) {
            progress.shuffles += 1;
            events.emit(|| Event::Shuffled(board.rows(&self.grid)));
        } else {
            progress.status = Status::Lost(Loss::Stuck);
        }
    }
}

impl<const N: usize> Puzzle for Match3<N> {
    type State = State<N>;
    type Move = Swap;
    type Event = Event;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn start_on_board_of(&self, board_seed: Seed, seed: Seed) -> State<N> {
        let (mut board, random) = self.opening;
        self.grid.colour(&mut board, random, self.rules.palette(0), &mut Dice::new(board_seed, Stream::Board));
        let (swaps, untouched) = (self.grid.swaps(&board), self.grid.cells);
        let seen = Seen { board, swaps, progress: Progress::default(), untouched };
        State { seen, refill_dice: Dice::new(seed, Stream::Deal) }
    }

    #[inline(always)]
    fn play(&self, state: &mut State<N>, swap: Swap, events: &mut impl Events<Event>) -> Result<(), IllegalMove> {
        let pair = self.check(&state.seen, swap)?;
        state.seen.board.exchange(pair[0], pair[1]);
        events.emit(|| Event::Swapped(swap));
        self.cascade(state, pair, events);

        let left = self.left(state);
        let Seen { board, swaps, progress, .. } = &mut state.seen;
        if !self.rules.award_win(progress, left) && self.rules.moves_left(progress) == Some(0) {
            progress.status = Status::Lost(Loss::OutOfMoves);
        }
        *swaps = self.grid.swaps(board);
        if swaps.is_empty() && !progress.is_over() {
            if self.shuffles {
                self.shuffle(board, progress, &mut state.refill_dice, events);
                *swaps = self.grid.swaps(board);
            } else {
                progress.status = Status::Lost(Loss::Stuck);
            }
        }
        Ok(())
    }

    fn moves(&self, state: &State<N>) -> Vec<Swap> {
        state.seen.swaps.iter(&self.grid).filter(|_| !state.seen.progress.is_over()).collect()
    }

    #[inline(always)]
    fn progress<'a>(&self, state: &'a State<N>) -> &'a Progress {
        &state.seen.progress
    }

    #[inline(always)]
    fn left(&self, state: &State<N>) -> Left {
        let board = &state.seen.board;
        Left { creatures: board.creatures().count(), jelly: board.jelly.total(), ..Left::default() }
    }

    fn rows(&self, state: &State<N>) -> Rows {
        state.seen.board.rows(&self.grid)
    }

    fn details(&self, state: &State<N>) -> String {
        row_text(&state.seen.board.jelly_rows(&self.grid).concat())
    }
}
