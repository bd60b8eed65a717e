//! One bubble or gem.

use bubble_model::{Cell, Kind, Piece, Power};

use crate::art::Art;
use crate::geometry::Rect;
use crate::ink::{self, Ink};
use crate::scene::{Group, Scene, Text};

/// Life is drawn as a thicker shell or crate up to this, and beyond it as a number too.
const STURDIEST: u8 = 3;

/// Draws a cell's piece and marks in a square.
pub fn draw_piece(scene: &mut Scene, kind: Kind, cell: Cell, square: Rect) -> Group<'_> {
    let is_shooter = kind == Kind::Shooter;
    let base = match (cell.piece, is_shooter) {
        (Piece::Empty | Piece::Vacant, _) => None,
        (Piece::Colour(colour), true) => Some(Art::Bubble(colour)),
        (Piece::Colour(colour), false) => Some(Art::Gem(colour)),
        (Piece::Random, true) => Some(Art::BubbleRandom),
        (Piece::Random, false) => Some(Art::GemRandom),
        (Piece::Block, true) => Some(Art::Stone),
        (Piece::Block, false) => Some(Art::Crate(cell.life.min(STURDIEST))),
        (Piece::Rainbow, true) => Some(Art::Rainbow),
        (Piece::Rainbow, false) => Some(Art::ColourBomb),
        (Piece::Creature, true) => Some(Art::CreatureBubble),
        (Piece::Creature, false) => Some(Art::Creature),
        (Piece::Bomb, _) => Some(Art::Bomb),
        (Piece::Lightning, _) => Some(Art::Lightning),
    };
    let shell = (is_shooter && cell.life > 1).then(|| Art::Shell((cell.life - 1).min(STURDIEST)));
    let power = cell.power.map(|power| match power {
        Power::Row => Art::StripeRow,
        Power::Column => Art::StripeColumn,
        Power::Wrapped => Art::Wrapped,
    });
    scene.group(|scene| {
        for art in [base, shell, power, cell.locked.then_some(Art::Lock)].into_iter().flatten() {
            scene.add(art, square);
        }
        if cell.life > if is_shooter { 1 } else { STURDIEST } {
            let life = Text::new(cell.life.to_string(), square.size.y * 0.32).outlined(ink::NAVY);
            scene.add(life, Rect::centred(square.at(0.76, 0.76), square.size / 2.0));
        }
    })
}

/// A light tint of a piece's colour, for its guide and its sparks.
pub(crate) fn ink_of(piece: Piece) -> Ink {
    piece.colour().map_or(ink::WHITE, |colour| Ink::of(colour).mixed(ink::WHITE, 0.45))
}
