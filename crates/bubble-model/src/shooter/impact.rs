//! What a shot does when it lands: matches, blasts and drops.

use super::board::Board;
use super::field::Field;
use crate::bits::Bits;
use crate::cell::Piece;
use crate::colour::Colour;

/// The bubbles that a landing affects, the shot among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Impact<const N: usize> {
    pub popped: Bits<N>,
    /// Matched, but with life to spare.
    pub cracked: Bits<N>,
    pub dropped: Bits<N>,
    /// The bombs and lightning that went off.
    pub fired: Bits<N>,
}

impl<const N: usize> Impact<N> {
    /// A shot that matches or sets something off always pops itself or a special.
    #[inline(always)]
    pub fn is_miss(&self) -> bool {
        self.popped.is_empty()
    }

    #[inline(always)]
    pub fn removed(&self) -> Bits<N> {
        self.popped | self.dropped
    }
}

/// Groups of landing cells, each with the cluster that a shot there joins, if it joins just one.
#[derive(Clone, Debug)]
pub struct Hits<'a, const N: usize> {
    field: &'a Field<N>,
    alike: Bits<N>,
    /// Part of each cluster that is still to come.
    clusters: Bits<N>,
    /// The cells that touch no explosive.
    unlit: Bits<N>,
    /// The cells that are in no group so far.
    singly: Bits<N>,
}

impl<const N: usize> Iterator for Hits<'_, N> {
    type Item = (Bits<N>, Bits<N>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.clusters.any() {
            // All the cells that touch one cluster and nothing else do the same thing.
            let cluster = self.field.joined(self.clusters.lowest(), self.alike);
            let group = (self.unlit & self.field.around(cluster)) - self.field.around(self.alike - cluster);
            self.clusters -= cluster;
            self.singly -= group;
            return Some((group, cluster));
        }
        let cell = self.singly.lowest();
        self.singly -= cell;
        cell.any().then_some((cell, Bits::EMPTY))
    }
}

/// A board with a shot that has just stuck to it.
struct Struck<'a, const N: usize> {
    field: &'a Field<N>,
    board: &'a Board<N>,
    shot: Bits<N>,
    piece: Piece,
}

/// The bubbles that match a coloured piece, given where `all` of each piece are.
#[inline(always)]
fn matching<const N: usize>(all: impl Fn(Piece) -> Bits<N>, coloured: Piece) -> Bits<N> {
    all(coloured) | all(Piece::Rainbow)
}

/// The bubbles that go off at a touch.
#[inline(always)]
fn explosives<const N: usize>(all: impl Fn(Piece) -> Bits<N>) -> Bits<N> {
    all(Piece::Bomb) | all(Piece::Lightning)
}

impl<const N: usize> Field<N> {
    /// What `piece` would do by landing in `slot`.
    #[inline(always)]
    pub fn impact(&self, board: &Board<N>, slot: usize, piece: Piece) -> Impact<N> {
        self.impact_beside(board, slot, piece, Bits::EMPTY)
    }

    /// The same, but quicker, given the cluster that [`Field::hits`] gave for the slot.
    #[inline(always)]
    pub fn impact_beside(&self, board: &Board<N>, slot: usize, piece: Piece, cluster: Bits<N>) -> Impact<N> {
        let struck = Struck { field: self, board, shot: Bits::single(slot), piece };
        let mut matched = match piece {
            Piece::Colour(_) if cluster.any() => struck.shot | cluster,
            Piece::Colour(colour) => struck.match_of(struck.shot, colour),
            Piece::Rainbow => struck.matches_of(struck.shot),
            _ => Bits::EMPTY,
        };
        let (mut fired, mut blasted) = (Bits::EMPTY, Bits::EMPTY);
        if struck.explosives().any() {
            (matched, fired, blasted) = struck.chain_reaction(matched);
        }
        if (matched | blasted).is_empty() {
            return Impact::default();
        }
        let popped = (matched - board.tough()) | blasted;
        let dropped = self.loose(board.layout(), struck.occupied() - popped);
        Impact { popped, cracked: matched - popped, dropped, fired }
    }

    /// Sorts the `cells` where `piece` might land into groups that each have one impact, and leaves out
    /// those where it is sure to miss.
    #[inline(always)]
    pub fn hits(&self, board: &Board<N>, cells: Bits<N>, piece: Piece) -> Hits<'_, N> {
        let alike = matching(|piece| board.all(piece), piece).only_if(piece.is_coloured());
        let (beside_one, beside_two) = self.touching(alike);
        let explosives = explosives(|piece| board.all(piece));
        let lit = if explosives.any() { self.around(explosives) } else { Bits::EMPTY };
        let singly = if piece.is_coloured() { cells & (beside_two | lit) } else { cells };
        Hits { field: self, alike, clusters: alike & beside_one & self.around(cells), unlit: cells - lit, singly }
    }

    /// The row that lightning in `slot` clears: its own, or the one above if it is alone there.
    pub(crate) fn lightning_row(&self, board: &Board<N>, slot: usize) -> usize {
        let row = board.layout().place(slot).row;
        let is_shot_alone = !board.occupied().meets(self.row(board.layout(), row));
        row.saturating_sub(is_shot_alone.into())
    }
}

impl<const N: usize> Struck<'_, N> {
    #[inline(always)]
    fn all(&self, piece: Piece) -> Bits<N> {
        self.board.all(piece) | self.shot.only_if(piece == self.piece)
    }

    #[inline(always)]
    fn occupied(&self) -> Bits<N> {
        self.board.occupied() | self.shot
    }

    #[inline(always)]
    fn explosives(&self) -> Bits<N> {
        explosives(|piece| self.all(piece))
    }

    /// The group of a colour, rainbows included, that holds `bubble`, if it has three or more.
    #[inline(always)]
    fn match_of(&self, bubble: Bits<N>, colour: Colour) -> Bits<N> {
        let group = self.field.joined(bubble, matching(|piece| self.all(piece), Piece::Colour(colour)));
        group.only_if(group.count() >= 3)
    }

    /// A rainbow tries every colour.
    fn matches_of(&self, rainbow: Bits<N>) -> Bits<N> {
        Colour::ALL.into_iter().fold(Bits::EMPTY, |all, colour| all | self.match_of(rainbow, colour))
    }

    /// Sets off each special once, and gives what is matched, what fired and what the blasts took.
    fn chain_reaction(&self, mut matched: Bits<N>) -> (Bits<N>, Bits<N>, Bits<N>) {
        let (mut fired, mut blasted) = (Bits::EMPTY, Bits::EMPTY);
        loop {
            let touched = self.field.around(self.shot | matched) | blasted;
            let lit = (touched & self.explosives()) - fired;
            if lit.is_empty() {
                return (matched, fired, blasted);
            }
            let reach = lit.slots().fold(lit, |reach, slot| reach | self.blast(slot));
            let caught = (reach & self.occupied()) - self.all(Piece::Creature) - blasted;
            for rainbow in (caught & self.all(Piece::Rainbow)).slots() {
                matched |= self.matches_of(Bits::single(rainbow));
            }
            (fired, blasted) = (fired | lit, blasted | caught);
        }
    }

    fn blast(&self, slot: usize) -> Bits<N> {
        let (field, layout) = (self.field, self.board.layout());
        if self.all(Piece::Bomb).contains(slot) {
            // Keeping the first ring inside the field stops the second from wrapping round a wall.
            field.around(field.around(Bits::single(slot)) & field.rows_from(layout, 0))
        } else {
            field.row(layout, field.lightning_row(self.board, slot))
        }
    }
}
