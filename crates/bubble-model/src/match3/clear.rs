//! One round of clearing: runs, the specials they make, and the specials they set off.

use super::board::Board;
use super::event::{Blast, Event};
use super::grid::Grid;
use super::runs::Runs;
use crate::bits::Bits;
use crate::cell::Power;
use crate::colour::Colour;
use crate::puzzle::Events;

/// What one round does to a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clearing<const N: usize> {
    /// The gems and colour bombs that go.
    pub gems: Bits<N>,
    pub rescued: Bits<N>,
    /// The gems that lose their lock, and stay.
    pub unlocked: Bits<N>,
    /// The crates that lose a life.
    pub crates: Bits<N>,
    /// The cells that lose a layer of jelly.
    pub jelly: Bits<N>,
    /// Where new specials appear, by [`Power`].
    pub powers: [Bits<N>; 3],
    pub colour_bombs: Bits<N>,
}

impl<const N: usize> Clearing<N> {
    /// Everything that goes and scores.
    #[inline(always)]
    pub fn cleared(&self) -> Bits<N> {
        self.gems | self.rescued
    }

    #[inline(always)]
    pub fn made(&self) -> Bits<N> {
        self.powers.iter().fold(self.colour_bombs, |made, &slots| made | slots)
    }

    #[inline(always)]
    pub(super) fn apply(&self, board: &mut Board<N>) {
        board.remove(self.cleared() - self.made());
        if (self.made() | self.unlocked | self.crates | self.jelly).is_empty() {
            return;
        }
        for power in Power::ALL {
            board.empower(self.powers[power as usize], power);
        }
        board.make_colour_bombs(self.colour_bombs);
        board.locked -= self.unlocked;
        board.crate_life.count_down(self.crates);
        board.jelly.count_down(self.jelly);
    }
}

/// The blasts of one round, as they set each other off.
struct Chain<'a, const N: usize, E> {
    grid: &'a Grid<N>,
    board: &'a mut Board<N>,
    events: &'a mut E,
    /// Every slot that a run or a blast has reached.
    hit: Bits<N>,
    spent: Bits<N>,
}

impl<const N: usize> Grid<N> {
    /// Works out the next round, or `None` for a board at rest.
    ///
    /// `swapped` is the pair that the player just exchanged, if this is the first round; the piece
    /// that they moved is in the second. A colour bomb in it may give other gems a power.
    #[inline(always)]
    pub(super) fn clearing(
        &self,
        board: &mut Board<N>,
        swapped: Option<[usize; 2]>,
        make_specials: bool,
        events: &mut impl Events<Event>,
    ) -> Option<Clearing<N>> {
        let runs = self.runs(board);
        let (matched, rescued) = (runs.cells(), board.creatures() & self.exits);
        if swapped.is_none() && (matched | rescued).is_empty() {
            return None;
        }
        let moved: Bits<N> = swapped.into_iter().flatten().collect();
        let mut hit = matched;
        if board.specials().meets(matched | moved) {
            let mut chain = Chain { grid: self, board, events, hit, spent: Bits::EMPTY };
            if let Some([other, centre]) = swapped {
                chain.combine(centre, other);
            }
            hit = chain.run();
        }

        let (locked, crates) = (board.locked, board.crates());
        let mut clearing = Clearing {
            gems: (hit & (board.gems() | board.colour_bombs())) - locked,
            rescued,
            unlocked: hit & locked,
            crates: crates & (hit | self.around(matched)),
            jelly: (hit & board.jellied()) - locked - crates,
            ..Clearing::default()
        };
        let crossings = runs.across.cells() & runs.upright.cells();
        let long = crossings | runs.across.of_length(4) | runs.upright.of_length(4);
        if make_specials && long.any() {
            reward(&mut clearing, runs, long, [moved, crossings]);
        }
        Some(clearing)
    }
}

/// Makes one special for each group of runs that holds a slot of `long`.
fn reward<const N: usize>(
    clearing: &mut Clearing<N>,
    runs: Runs<N>,
    mut long: Bits<N>,
    [moved, crossings]: [Bits<N>; 2],
) {
    let Runs { across, upright } = runs;
    while long.any() {
        let group = long.lowest().flood(|found| across.spread(found) | upright.spread(found));
        long -= group;
        let made = if group.meets(across.of_length(5) | upright.of_length(5)) {
            &mut clearing.colour_bombs
        } else if group.meets(crossings) {
            &mut clearing.powers[Power::Wrapped as usize]
        } else if group.meets(across.of_length(4)) {
            &mut clearing.powers[Power::Column as usize]
        } else {
            &mut clearing.powers[Power::Row as usize]
        };
        let free = group & clearing.gems;
        let mut sites = [moved, crossings, free - free.lowest(), free].into_iter().map(|sites| sites & free);
        *made |= sites.find(|sites| sites.any()).unwrap_or_default().lowest();
    }
}

impl<const N: usize, E: Events<Event>> Chain<'_, N, E> {
    /// The effect of swapping two specials, or a colour bomb and a gem. Other pairs have none.
    fn combine(&mut self, centre: usize, other: usize) {
        use Power::Wrapped;
        let (grid, pair) = (self.grid, Bits::single(centre) | Bits::single(other));
        let bombs = self.board.colour_bombs() & pair;
        match (bombs.first(), (self.board.gems() & pair).first()) {
            (Some(_), None) if bombs == pair => {
                self.seek(centre, grid.cells);
                self.spent = self.board.colour_bombs();
            }
            (Some(bomb), Some(gem)) => return self.spread(bomb, gem),
            _ => match (self.board.power_at(centre), self.board.power_at(other)) {
                (Some(Wrapped), Some(Wrapped)) => self.square(centre, 2),
                (Some(Wrapped), Some(_)) | (Some(_), Some(Wrapped)) => {
                    grid.heightened(Bits::single(centre)).slots().for_each(|slot| self.row(slot));
                    grid.widened(Bits::single(centre)).slots().for_each(|slot| self.column(slot));
                }
                (Some(_), Some(_)) => {
                    self.row(centre);
                    self.column(centre);
                }
                _ => return,
            },
        }
        self.spent |= pair;
    }

    /// A colour bomb takes every gem like this one, first handing the plain ones its power.
    fn spread(&mut self, bomb: usize, gem: usize) {
        let alike = self.board.of_colour(self.board.colour_at(gem));
        let plain = alike - self.board.specials() - self.board.locked;
        if let Some(power) = self.board.power_at(gem) {
            let powers = if power == Power::Wrapped { [power; 2] } else { [Power::Row, Power::Column] };
            for (slot, &power) in plain.slots().zip(powers.iter().cycle()) {
                self.board.empower(Bits::single(slot), power);
            }
        }
        self.seek(bomb, alike);
        self.spent |= Bits::single(bomb);
    }

    /// Fires each special that has been hit, once, and gives all that was hit in the end.
    fn run(mut self) -> Bits<N> {
        while let Some(slot) = ((self.hit & self.board.specials()) - self.board.locked - self.spent).first() {
            self.spent |= Bits::single(slot);
            match self.board.power_at(slot) {
                Some(Power::Row) => self.row(slot),
                Some(Power::Column) => self.column(slot),
                Some(Power::Wrapped) => self.square(slot, 1),
                None => {
                    // Reversed, so that a tie goes to the earliest colour.
                    let standing = Colour::ALL.into_iter().rev().map(|colour| self.board.of_colour(colour) - self.hit);
                    self.seek(slot, standing.max_by_key(|gems| gems.count()).unwrap_or_default());
                }
            }
        }
        self.hit
    }

    fn row(&mut self, slot: usize) {
        self.hit |= self.grid.row_of(slot);
        self.events.emit(|| Event::Fired(Blast::Row(self.grid.place(slot))));
    }

    fn column(&mut self, slot: usize) {
        self.hit |= self.grid.column_of(slot);
        self.events.emit(|| Event::Fired(Blast::Column(self.grid.place(slot))));
    }

    fn square(&mut self, slot: usize, reach: usize) {
        self.hit |= (0..reach).fold(Bits::single(slot), |area, _| self.grid.widened(self.grid.heightened(area)));
        self.events.emit(|| Event::Fired(Blast::Square { centre: self.grid.place(slot), reach }));
    }

    fn seek(&mut self, bomb: usize, targets: Bits<N>) {
        self.hit |= targets | Bits::single(bomb);
        let grid = self.grid;
        self.events.emit(|| Event::Fired(Blast::Seek { from: grid.place(bomb), targets: grid.places(targets) }));
    }
}
