//! The two bubbles that wait to be fired.

use crate::cell::Piece;
use crate::colour::Palette;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Waiting {
    piece: Piece,
    /// The designer chose it, so it is never drawn again.
    from_queue: bool,
}

/// The loaded bubble and the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Launcher([Waiting; 2]);

/// Where the launcher's bubbles come from. Players cannot see into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    dice: Dice,
    dealt: usize,
}

impl Dealer {
    pub fn new(dice: Dice) -> Self {
        Self { dice, dealt: 0 }
    }

    #[inline(always)]
    fn deal(&mut self, queue: &[Piece], palette: Palette) -> Waiting {
        let queued = queue.get(self.dealt).copied();
        self.dealt += 1;
        let piece = match queued {
            Some(Piece::Random) | None => Piece::Colour(self.dice.colour(palette)),
            Some(piece) => piece,
        };
        Waiting { piece, from_queue: queued.is_some() }
    }
}

impl Launcher {
    pub(super) fn new(dealer: &mut Dealer, queue: &[Piece], palette: Palette) -> Self {
        Self([dealer.deal(queue, palette), dealer.deal(queue, palette)])
    }

    #[inline(always)]
    pub fn loaded(&self) -> Piece {
        self.0[0].piece
    }

    #[inline(always)]
    pub fn next(&self) -> Piece {
        self.0[1].piece
    }

    #[inline(always)]
    pub(super) fn swap(&mut self) {
        self.0.swap(0, 1);
    }

    pub(super) fn load(&mut self, piece: Piece) {
        self.0[0] = Waiting { piece, from_queue: true };
    }

    /// Loads the next bubble, drawn again if its colour has left the palette, and deals another.
    #[inline(always)]
    pub(super) fn reload(&mut self, dealer: &mut Dealer, queue: &[Piece], palette: Palette) {
        let mut loaded = self.0[1];
        if !loaded.from_queue && loaded.piece.colour().is_some_and(|colour| !palette.contains(colour)) {
            loaded.piece = Piece::Colour(dealer.dice.colour(palette));
        }
        self.0 = [loaded, dealer.deal(queue, palette)];
    }
}
