//! Judging a match-3 board.

use super::key::Key;
use super::painting::Pictures;
use super::settings::Settings;
use crate::cell::{Piece, Place, Rows};
use crate::colour::Palette;
use crate::match3::{BadStart, ROWS, Setup};
use crate::problem::Problem;

pub(super) fn setup(settings: &Settings, pictures: &Pictures, problems: &mut Vec<Problem>) -> Option<Setup> {
    if !pictures.is_exact {
        return None;
    }
    let (rows, board) = (pictures.painting.starting_rows(), settings.span(&[Key::Rows, Key::RandomRows]));
    if !ROWS.contains(&rows.len()) {
        let cause =
            format!("the board has {} rows; a match-3 board has {} to {}", rows.len(), ROWS.start(), ROWS.end());
        problems.push(Problem::error(board, cause).with_fix("change `rows` or `random_rows` in `[board]`"));
        return None;
    }
    let jelly = jelly(settings, pictures, &rows, problems);
    for (place, _) in Place::each(&rows).filter(|(_, cell)| cell.piece == Piece::Creature) {
        if rows[place.row + 1..].iter().all(|row| row[place.column].is_empty()) {
            let cause = format!("the creature at {place} is already at the bottom");
            problems.push(Problem::error(pictures.span_of(settings, place), cause).on_cells(vec![place]));
        }
    }

    let palette = Palette::first(settings.number(Key::Colours));
    let problem = match Setup::new(rows, jelly, settings.switch(Key::Specials), settings.switch(Key::Shuffle), palette)
    {
        Ok(setup) => return Some(setup),
        Err(BadStart::Runs(cells)) => {
            let cause = format!("the board starts with a run of three at {}", cells[0]);
            Problem::error(pictures.span_of(settings, cells[0]), cause).with_fix("change a colour").on_cells(cells)
        }
        Err(BadStart::Unplayable) => {
            let cause = "the board has nothing to match: no start has a legal move and no run of three";
            Problem::error(board, cause).with_fix("paint some cells as `?`, or open the board up")
        }
    };
    problems.push(problem);
    None
}

fn jelly(settings: &Settings, pictures: &Pictures, rows: &Rows, problems: &mut Vec<Problem>) -> Vec<Vec<u8>> {
    let jelly = &pictures.painting.jelly;
    if !jelly.is_empty() && jelly.len() != rows.len() {
        let cause = format!("`board.jelly` has {} rows, and the board has {}", jelly.len(), rows.len());
        problems.push(
            Problem::error(settings.span(&[Key::Jelly]), cause).with_fix("give it a row for each of the board's"),
        );
        return Vec::new();
    }
    for (place, _) in
        Place::each(jelly).filter(|(place, jelly)| jelly.0 > 0 && rows[place.row][place.column].is_empty())
    {
        let span = pictures.jelly[place.row].span_of(place.column);
        problems.push(Problem::error(span, format!("the jelly at {place} is in a hole")).on_cells(vec![place]));
    }
    jelly.iter().map(|row| row.iter().map(|jelly| jelly.0).collect()).collect()
}
