//! Goals that can be seen to be out of reach without playing, however many moves there are.
//! Nothing is claimed unless it is certain, so a level that passes may still be impossible.

use super::valid::{Level, Setup};
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Place};
use crate::shooter::{self, Field, Pressure, WIDEST};
use crate::{match3, rules::Rules};

/// Part of a goal that can never be met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreachable {
    pub cause: String,
    /// There is at least one.
    pub cells: Vec<Place>,
}

impl Level {
    pub fn unreachable(&self) -> Option<Unreachable> {
        match &self.setup {
            Setup::Shooter(setup) => walled_in(setup, &self.rules),
            Setup::Match3(setup) => stranded_jelly(setup, &self.rules),
        }
    }
}

fn walled_in(setup: &shooter::Setup, rules: &Rules) -> Option<Unreachable> {
    let painted = || Place::each(&setup.painted).filter(|(_, cell)| !cell.is_empty());
    let mut pieces = painted().map(|(_, cell)| cell.piece).chain(setup.queue.iter().copied());
    // A blast goes through stone, and a new row takes the ceiling from what hung there.
    let can_open = pieces.any(|piece| matches!(piece, Piece::Bomb | Piece::Lightning))
        || !matches!(setup.pressure, Pressure::None | Pressure::LowerCeiling);
    let indent = setup.indent_first_row.filter(|_| !can_open && setup.random_rows == 0)?;

    let (field, layout) = (Field::<WIDEST>::new(setup.shape), setup.shape.layout(indent));
    let slots = |is_wanted: fn(Piece) -> bool| -> Bits<WIDEST> {
        painted().filter(|(_, cell)| is_wanted(cell.piece)).map(|(place, _)| layout.slot(place)).collect()
    };
    let (everywhere, mut left) = (field.rows_from(layout, 0), slots(|_| true));
    let walls = slots(|piece| matches!(piece, Piece::Block | Piece::Creature));
    // All that a shot could touch is taken to pop, and all that it held up to fall, until no more does.
    loop {
        let open = field.joined(field.row(layout, layout.losing_row()), everywhere - (walls & left));
        let held = (left - open) - field.loose(layout, left - open);
        if std::mem::replace(&mut left, held) == held {
            break;
        }
    }

    let places = |slots: Bits<WIDEST>| slots.slots().map(|slot| layout.place(slot)).collect::<Vec<_>>();
    let (bubbles, creatures) =
        (places(left & slots(Piece::is_coloured)), places(left & slots(|piece| piece == Piece::Creature)));
    // A board with no colour left is given a new row, which may free a creature.
    let first_bubble = *bubbles.first()?;
    match creatures.first() {
        _ if rules.goal.clear => Some(Unreachable {
            cause: format!("no shot can reach or cut loose the bubble at {first_bubble}"),
            cells: bubbles,
        }),
        Some(first) if rules.goal.rescue => {
            Some(Unreachable { cause: format!("no shot can cut loose the creature at {first}"), cells: creatures })
        }
        _ => None,
    }
}

fn stranded_jelly(setup: &match3::Setup, rules: &Rules) -> Option<Unreachable> {
    let is_special = |cell: &Cell| cell.power.is_some() || matches!(cell.piece, Piece::Rainbow | Piece::Creature);
    if !rules.goal.jelly || setup.specials || setup.rows.iter().flatten().any(is_special) {
        return None;
    }
    let is_cell = |place: Place, (down, across): (isize, isize), step: isize| {
        let row = setup.rows.get(place.row.wrapping_add_signed(down * step));
        row.and_then(|row| row.get(place.column.wrapping_add_signed(across * step)))
            .is_some_and(|cell| !cell.is_empty())
    };
    let is_in_a_line = |place| {
        let has_three_from = |way, first: isize| (first..first + 3).all(|step| is_cell(place, way, step));
        [(0, 1), (1, 0)].into_iter().any(|way| (-2..=0).any(|first| has_three_from(way, first)))
    };
    let is_gem = |place: Place| setup.rows[place.row][place.column].piece != Piece::Block;
    let jellied = Place::each(&setup.jelly).filter(|&(_, layers)| layers > 0).map(|(place, _)| place);
    let cells: Vec<Place> = jellied.filter(|&place| is_gem(place) && !is_in_a_line(place)).collect();
    let cause =
        format!("the jelly at {} is in no line of three cells, and the level has no special gems", cells.first()?);
    Some(Unreachable { cause, cells })
}
