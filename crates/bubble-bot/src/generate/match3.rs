//! Drawing a match-3 board: a mirrored outline, with jelly, crates or creatures on it.

use bubble_model::level::{Jelly, picture_text};
use bubble_model::{Cell, Dice, Palette, Piece};

use super::recipe::Recipe;

/// The `kind`, `[board]` and `[goal]` of a level.
pub(super) fn draw(recipe: Recipe, dice: &mut Dice) -> String {
    let Recipe { rows: height, columns: width, .. } = recipe;
    let room = (height.min(width) as u32).saturating_sub(3) / 2;
    let [top_cut, bottom_cut] = [(); 2].map(|()| dice.below(room.min(3) + 1) as usize);
    let has_eye = room >= 2 && dice.below(3) == 0;

    // Everything depends only on the distances to the nearer side and to the middle, so it is mirrored.
    let from_side = |column: usize| column.min(width - 1 - column);
    let from_middle =
        |row: usize, column: usize| ((2 * row).abs_diff(height - 1) + (2 * column).abs_diff(width - 1)) / 2;
    let is_hole = |row: usize, column: usize| {
        row + from_side(column) < top_cut
            || height - 1 - row + from_side(column) < bottom_cut
            || has_eye && from_middle(row, column) <= 1
    };
    let picture = |cell: &dyn Fn(usize, usize) -> Cell| {
        let cell = |row, column| if is_hole(row, column) { Cell::EMPTY } else { cell(row, column) };
        let rows: Vec<Vec<Cell>> =
            (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect();
        format!("rows = '''\n{}'''\n", picture_text(&rows, None))
    };
    let (gem, crate_of) = (Cell::of(Piece::Random), |life| Cell { life, ..Cell::of(Piece::Block) });

    let (board, goal) = match dice.below(if room >= 1 { 3 } else { 1 }) {
        0 => {
            let (reach, has_locks) = (room as usize + dice.below(2) as usize, room >= 2 && dice.below(2) == 0);
            let layers = |row, column| match from_middle(row, column) {
                _ if is_hole(row, column) => 0,
                distance => u8::from(distance <= reach.max(1)) + u8::from(distance < reach),
            };
            let jelly: Vec<Vec<Jelly>> =
                (0..height).map(|row| (0..width).map(|column| Jelly(layers(row, column))).collect()).collect();
            let rows = picture(&|row, column| Cell {
                locked: has_locks && row.abs_diff(height / 2) == 1 && from_side(column) == 1,
                ..gem
            });
            (format!("{rows}jelly = '''\n{}'''\n", picture_text(&jelly, None)), "jelly = true".to_owned())
        }
        1 => {
            let (lane, pack_list) = (top_cut.max(1 + dice.below(room) as usize).min((width - 1) / 2), height * 2 / 3);
            let rows = picture(&|row, column| match from_side(column) == lane {
                true if row == 0 => Cell::of(Piece::Creature),
                true if row == pack_list => crate_of(2),
                false if row == pack_list && from_side(column).abs_diff(lane) == 1 && room >= 2 => crate_of(1),
                _ => gem,
            });
            (rows, "rescue = true".to_owned())
        }
        _ => {
            let heap = 1 + dice.below(room) as usize;
            let rows =
                picture(&|row, column| match (heap + bottom_cut).checked_sub(height - 1 - row + from_side(column)) {
                    Some(depth) => crate_of(1 + depth.min(2) as u8),
                    None => gem,
                });
            let (palette, first) = (Palette::first(recipe.colours), dice.below(recipe.colours));
            let [a, b] = [first, (first + 1) % recipe.colours].map(|index| palette.nth(index));
            let count = (width * height * 3 / recipe.colours as usize).next_multiple_of(5);
            (rows, format!("collect = {{ {a} = {count}, {b} = {count} }}"))
        }
    };
    format!("kind = \"match3\"\n\n[board]\n{board}\n[goal]\n{goal}\n")
}
