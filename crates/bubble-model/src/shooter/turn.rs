//! A shooter game from its start through each turn.

use std::sync::Arc;

use super::WIDEST;
use super::aim::{Aim, Move};
use super::aim_table::{AimTable, Landing};
use super::board::Board;
use super::event::Event;
use super::field::Field;
use super::impact::Impact;
use super::launcher::{Dealer, Launcher};
use super::opening::{opening, to_come};
use super::setup::{Deal, Pressure, PressureCounts, Setup};
use super::sight::Sight;
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Rows};
use crate::colour::Palette;
use crate::dice::{Dice, Seed, Stream};
use crate::goal::Left;
use crate::progress::{Loss, Progress, Status};
use crate::puzzle::{Events, IllegalMove, Puzzle};
use crate::rules::Rules;

/// A shooter level made ready to play, with sets of `N` blocks.
#[derive(Debug)]
pub struct Shooter<const N: usize = WIDEST> {
    rules: Rules,
    setup: Setup,
    field: Field<N>,
    tables: Arc<[AimTable; 2]>,
    /// By the indent of the first row: the painted bubbles, and the slots that draw a colour.
    openings: [(Board<N>, Bits<N>); 2],
    painted_colours: Palette,
    /// The rows down to the lowest bubble at the start.
    depth: usize,
    /// By the number of incoming rows that have arrived: what the others hold.
    to_come: Vec<Left>,
}

/// All that a player can see of a game, and so all that a bot is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seen<const N: usize = WIDEST> {
    pub board: Board<N>,
    pub launcher: Launcher,
    pub progress: Progress,
    /// The misses or shots counted towards the pressure.
    pub pressure: u32,
    /// How many incoming rows have arrived.
    pub arrived: usize,
}

/// A shooter game at rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State<const N: usize = WIDEST> {
    pub(super) seen: Seen<N>,
    dealer: Dealer,
    row_dice: Dice,
}

impl<const N: usize> State<N> {
    #[inline(always)]
    pub fn seen(&self) -> &Seen<N> {
        &self.seen
    }

    /// Replaces the loaded bubble with a colour, bomb, rainbow or lightning, to preview its shot.
    pub fn load(&mut self, piece: Piece) {
        self.seen.launcher.load(piece);
    }
}

impl<const N: usize> Shooter<N> {
    /// `N` blocks must hold the slots of the level's shape.
    pub fn new(rules: Rules, setup: &Setup) -> Self {
        let openings = [false, true].map(|indent| opening(setup, setup.indent_first_row.unwrap_or(indent)));
        let (painted, random) = openings[0];
        let lowest = (painted.occupied() | random).slots().last();
        Self {
            rules,
            setup: setup.clone(),
            field: Field::new(setup.shape),
            tables: AimTable::shared(setup.shape),
            openings,
            painted_colours: setup.painted_colours(),
            depth: lowest.map_or(0, |slot| painted.layout().place(slot).row + 1),
            to_come: to_come(&setup.incoming),
        }
    }

    #[inline(always)]
    pub fn field(&self) -> &Field<N> {
        &self.field
    }

    #[inline(always)]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Where shots would land on a board of a game that is not over.
    #[inline(always)]
    pub fn sight(&self, board: &Board<N>) -> Sight<'_, N> {
        let exposed = board.occupied() & self.field.around(self.field.free(board));
        Sight::new(&self.tables[usize::from(board.layout().phase())], exposed, board.occupied(), board.layout().ceiling)
    }

    /// How many more misses or shots bring the pressure on, if any number does.
    #[inline(always)]
    pub fn pressure_in(&self, seen: &Seen<N>) -> Option<u32> {
        let limit = self.setup.pressure_limit(seen.progress.moves)?;
        Some(limit.saturating_sub(seen.pressure).max(1))
    }

    /// The points for what an impact pops and for what it drops.
    #[inline(always)]
    pub fn points(&self, progress: &Progress, impact: &Impact<N>, bounces: u8) -> (u64, u64) {
        let times = |count: u32, points: u32| u64::from(count) * u64::from(points);
        let multiplier = u64::from(self.rules.multiplier(progress));
        let popped = times(impact.popped.count(), self.rules.points) + times(bounces.into(), self.setup.bank_bonus);
        (multiplier * popped, multiplier * times(impact.dropped.count(), self.setup.drop_points))
    }

    /// Plays a shot in a game that is not over, given the landing that this board's [`Sight`] has for it.
    #[inline(always)]
    pub fn shoot(&self, state: &mut State<N>, aim: Aim, landing: Landing, events: &mut impl Events<Event>) {
        let missed = self.strike(&mut state.seen, aim, landing, events).is_miss();
        if missed || !self.award_win(&mut state.seen) {
            self.end_turn(state, missed, events);
        }
    }

    /// The first half of a turn: the shot lands, and counts as a move.
    #[inline(always)]
    pub(super) fn strike(
        &self,
        seen: &mut Seen<N>,
        aim: Aim,
        landing: Landing,
        events: &mut impl Events<Event>,
    ) -> Impact<N> {
        debug_assert_eq!(landing, self.sight(&seen.board).landing(aim));
        let piece = seen.launcher.loaded();
        let place = || seen.board.layout().place(landing.slot());
        events.emit(|| Event::Landed { aim, bounces: landing.bounces, place: place(), piece });
        let impact = self.land(seen, landing.slot(), piece, landing.bounces, events);
        seen.progress.count_move(!impact.is_miss());
        impact
    }

    /// The second half of a turn that has not won: losing, pressure and reloading.
    #[inline(always)]
    pub(super) fn end_turn(&self, state: &mut State<N>, missed: bool, events: &mut impl Events<Event>) {
        let seen = &mut state.seen;
        if self.field.overflows(&seen.board) {
            seen.progress.status = Status::Lost(Loss::Overflow);
        } else if self.rules.moves_left(&seen.progress) == Some(0) {
            seen.progress.status = Status::Lost(Loss::OutOfMoves);
        } else {
            self.press(state, missed, events);
        }
        if !state.seen.progress.is_over() {
            let palette = self.palette(&state.seen.board, &state.seen.progress);
            state.seen.launcher.reload(&mut state.dealer, &self.setup.queue, palette);
        }
    }

    /// Sticks a bubble, pops, drops and scores.
    #[inline(always)]
    pub(super) fn land(
        &self,
        seen: &mut Seen<N>,
        slot: usize,
        piece: Piece,
        bounces: u8,
        events: &mut impl Events<Event>,
    ) -> Impact<N> {
        let Seen { board, progress, .. } = seen;
        let impact = self.field.impact(board, slot, piece);
        for fired in impact.fired.slots() {
            events.emit(|| match fired == slot && piece == Piece::Bomb || board.all(Piece::Bomb).contains(fired) {
                true => Event::BombFired(board.layout().place(fired)),
                false => Event::LightningFired { row: self.field.lightning_row(board, fired) },
            });
        }
        board.put(slot, Cell::of(piece));
        if impact.is_miss() {
            return impact;
        }

        if impact.cracked.any() {
            board.crack(impact.cracked);
            events.emit(|| Event::Cracked(board.cells(impact.cracked)));
        }
        let (for_pops, for_drops) = self.points(progress, &impact, bounces);
        events.emit(|| Event::Popped { bubbles: board.cells(impact.popped), points: for_pops });
        if impact.dropped.any() {
            events.emit(|| Event::Dropped { bubbles: board.cells(impact.dropped), points: for_drops });
        }
        progress.add(for_pops + for_drops);
        for colour in self.rules.goal.counted().colours() {
            progress.collected[colour as usize] += (impact.removed() & board.all(Piece::Colour(colour))).count();
        }
        board.remove(impact.removed());
        impact
    }

    /// Counts the shot towards the pressure, and brings down whatever is due.
    #[inline(always)]
    fn press(&self, state: &mut State<N>, missed: bool, events: &mut impl Events<Event>) {
        let seen = &mut state.seen;
        if seen.board.coloured().is_empty() {
            seen.pressure = 0;
        } else if let Some(limit) = self.setup.pressure_limit(seen.progress.moves - 1) {
            let counts = missed || self.setup.pressure_counts == PressureCounts::Shots;
            seen.pressure = (seen.pressure + 1) * u32::from(counts);
            if seen.pressure >= limit {
                seen.pressure = 0;
                match self.setup.pressure {
                    Pressure::LowerCeiling => self.lower_ceiling(seen, events),
                    _ => self.add_row(state, events),
                }
            }
        }
        while !state.seen.progress.is_over() && self.needs_row(&state.seen) {
            self.add_row(state, events);
        }
    }

    /// Whether the board has nothing to match, or is a tall one that has room to scroll.
    #[inline(always)]
    fn needs_row(&self, seen: &Seen<N>) -> bool {
        let can_scroll = self.setup.pressure == Pressure::Scroll && seen.arrived < self.setup.incoming.len();
        let is_shallow = || !seen.board.occupied().meets(self.field.rows_from(seen.board.layout(), self.depth - 1));
        seen.board.coloured().is_empty() || can_scroll && is_shallow()
    }

    fn lower_ceiling(&self, seen: &mut Seen<N>, events: &mut impl Events<Event>) {
        seen.board.descend(seen.board.layout().with_ceiling_lowered());
        events.emit(|| Event::CeilingLowered);
        if self.field.overflows(&seen.board) {
            seen.progress.status = Status::Lost(Loss::Overflow);
        }
    }

    fn add_row(&self, state: &mut State<N>, events: &mut impl Events<Event>) {
        let State { seen, row_dice, .. } = state;
        let levels = self.rules.palette(seen.progress.moves);
        let palette = match seen.board.coloured().any() {
            true => self.palette(&seen.board, &seen.progress) | (levels - self.rules.palette(0)),
            false => levels,
        };
        let incoming = self.setup.incoming.get(seen.arrived);
        seen.arrived += usize::from(incoming.is_some());

        let layout = seen.board.layout().with_rows_added(1);
        seen.board.descend(layout);
        for place in layout.places_in(0) {
            let mut cell = incoming.map_or(Cell::of(Piece::Random), |row| row[place.column]);
            if cell.piece == Piece::Random {
                cell.piece = Piece::Colour(row_dice.colour(palette));
            }
            seen.board.put(layout.slot(place), cell);
        }
        events.emit(|| Event::RowAdded(seen.board.row(0)));

        let loose = self.field.loose(layout, seen.board.occupied());
        if loose.any() {
            events.emit(|| Event::Slipped(seen.board.cells(loose)));
            seen.board.remove(loose);
        }
        // The last coloured bubble or creature may just have slipped away.
        if !self.award_win(seen) && self.field.overflows(&seen.board) {
            seen.progress.status = Status::Lost(Loss::Overflow);
        }
    }

    /// The colours that the launcher draws.
    #[inline(always)]
    fn palette(&self, board: &Board<N>, progress: &Progress) -> Palette {
        match self.setup.deal {
            Deal::OnBoard => board.palette() | self.rules.goal.wanted(progress),
            Deal::Any => self.rules.palette(progress.moves) | self.painted_colours,
        }
    }

    #[inline(always)]
    pub(super) fn award_win(&self, seen: &mut Seen<N>) -> bool {
        let left = self.left_in(seen);
        self.rules.award_win(&mut seen.progress, left)
    }

    #[inline(always)]
    fn left_in(&self, seen: &Seen<N>) -> Left {
        let to_come = self.to_come[seen.arrived];
        Left {
            bubbles: to_come.bubbles + seen.board.coloured().count(),
            creatures: to_come.creatures + seen.board.all(Piece::Creature).count(),
            ..to_come
        }
    }
}

impl<const N: usize> Puzzle for Shooter<N> {
    type State = State<N>;
    type Move = Move;
    type Event = Event;

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn start_on_board_of(&self, board_seed: Seed, seed: Seed) -> State<N> {
        let [mut board_dice, row_dice] = [Stream::Board, Stream::NewRows].map(|stream| Dice::new(board_seed, stream));
        let launcher_dice = Dice::new(seed, Stream::Deal);
        let (mut board, random) = self.openings[board_dice.below(2) as usize];
        for slot in random.slots() {
            board.put(slot, Cell::of(Piece::Colour(board_dice.colour(self.rules.palette(0)))));
        }
        board.begin();
        let (progress, mut dealer) = (Progress::default(), Dealer::new(launcher_dice));
        let launcher = Launcher::new(&mut dealer, &self.setup.queue, self.palette(&board, &progress));
        State { seen: Seen { board, launcher, progress, pressure: 0, arrived: 0 }, dealer, row_dice }
    }

    #[inline(always)]
    fn play(&self, state: &mut State<N>, played: Move, events: &mut impl Events<Event>) -> Result<(), IllegalMove> {
        match played {
            _ if state.seen.progress.is_over() => return Err(IllegalMove::GameOver),
            Move::Swap if !self.setup.swap => return Err(IllegalMove::SwapForbidden),
            Move::Swap => {
                state.seen.launcher.swap();
                events.emit(|| Event::Swapped);
            }
            Move::Shoot(aim) => self.shoot(state, aim, self.sight(&state.seen.board).landing(aim), events),
        }
        Ok(())
    }

    fn moves(&self, state: &State<N>) -> Vec<Move> {
        let Seen { board, progress, launcher, .. } = &state.seen;
        if progress.is_over() {
            return Vec::new();
        }
        let sight = self.sight(board);
        let windows = self.field.landing_cells(board).slots().filter_map(|slot| sight.window_into(slot, u8::MAX));
        let swap = (self.setup.swap && launcher.loaded() != launcher.next()).then_some(Move::Swap);
        windows.map(|window| Move::Shoot(window.middle())).chain(swap).collect()
    }

    #[inline(always)]
    fn progress<'a>(&self, state: &'a State<N>) -> &'a Progress {
        &state.seen.progress
    }

    #[inline(always)]
    fn left(&self, state: &State<N>) -> Left {
        self.left_in(&state.seen)
    }

    fn rows(&self, state: &State<N>) -> Rows {
        state.seen.board.rows()
    }

    fn details(&self, state: &State<N>) -> String {
        let Seen { board, launcher, pressure, .. } = &state.seen;
        let (layout, loaded, next) = (board.layout(), launcher.loaded().symbol(), launcher.next().symbol());
        format!("{} {} {loaded} {next} {pressure}", layout.indent_first_row, layout.ceiling)
    }
}
