//! Judging a shooter's board and its own rules.

use std::num::NonZeroU32;

use super::key::Key;
use super::painting::Pictures;
use super::picture::Row;
use super::settings::Settings;
use super::value::Kind;
use crate::bits::Bits;
use crate::cell::{Cell, Piece, Place};
use crate::problem::Problem;
use crate::shooter::{Field, Pressure, Setup, WIDEST};

pub(super) fn setup(settings: &Settings, pictures: &Pictures, problems: &mut Vec<Problem>) -> Setup {
    let painting = &pictures.painting;
    let setup = Setup {
        shape: painting.shape,
        indent_first_row: painting.indent_first_row,
        painted: painting.rows.clone(),
        random_rows: painting.random_rows,
        incoming: painting.incoming.iter().rev().cloned().collect(),
        queue: queue(settings, problems),
        pressure: settings.choice(Key::Pressure),
        pressure_after: settings.number(Key::PressureAfter),
        pressure_counts: settings.choice(Key::PressureCounts),
        quicken_every: NonZeroU32::new(settings.number(Key::QuickenEvery)),
        deal: settings.choice(Key::Deal),
        swap: settings.switch(Key::Swap),
        guide: settings.choice(Key::Guide),
        drop_points: settings.number(Key::DropPoints),
        bank_bonus: settings.number(Key::BankBonus),
    };
    if pictures.is_exact && !settings.is_refused(Key::MaxRows) {
        check_board(settings, pictures, problems);
    }
    if !settings.is_refused(Key::Pressure) && !settings.is_refused(Key::Incoming) {
        problems.extend(check_pressure(settings, &setup));
    }
    setup
}

fn queue(settings: &Settings, problems: &mut Vec<Problem>) -> Vec<Piece> {
    let mut queue = Vec::new();
    for line in settings.lines.get(&Key::Queue).iter().flat_map(|queue| &queue.lines) {
        let row = Row::of_cells(line, Kind::Shooter);
        let cannot_be_fired = |cell: &Cell| cell.life > 1 || !cell.piece.can_be_fired();
        let problem = row.problem.clone().or_else(|| {
            let index = row.cells.iter().position(cannot_be_fired)?;
            Some(Problem::error(row.span_of(index), format!("`{}` cannot be fired", row.cells[index])))
        });
        problems.extend(
            problem.map(|problem| problem.with_fix("`queue` holds colours, `?`, `*`, `@` and `!`, without marks")),
        );
        queue.extend(row.cells.iter().map(|cell| cell.piece));
    }
    queue
}

fn check_board(settings: &Settings, pictures: &Pictures, problems: &mut Vec<Problem>) {
    let (layout, rows) = (pictures.painting.layout(), pictures.painting.starting_rows());
    let bubbles = Place::each(&rows).filter(|(_, cell)| !cell.is_empty()).map(|(place, _)| place);
    let (inside, too_low): (Vec<Place>, Vec<Place>) = bubbles.partition(|place| place.row + 1 < layout.rows());

    if !rows.iter().flatten().any(|cell| cell.piece.is_coloured()) {
        let problem = Problem::error(settings.span(&[Key::Rows, Key::RandomRows]), "the board has nothing to match");
        problems.push(problem.with_fix("give `[board]` some coloured `rows`, or `random_rows`"));
    }
    if let Some(&first) = too_low.first() {
        let cause = format!("the level starts with a bubble in row {}, and row {} loses", first.row + 1, layout.rows());
        let problem = Problem::error(pictures.span_of(settings, first), cause);
        problems.push(problem.with_fix("use fewer rows, or raise `max_rows`").on_cells(too_low));
    }

    let field = Field::<WIDEST>::new(layout.shape);
    let mut loose = field.loose(layout, inside.into_iter().map(|place| layout.slot(place)).collect());
    while let Some(first) = loose.first() {
        let group = field.joined(Bits::single(first), loose);
        loose -= group;
        let place = layout.place(first);
        let cause = match group.count() - 1 {
            0 => format!("the bubble at {place} hangs from nothing"),
            others => format!("the bubble at {place} hangs from nothing, with {others} more"),
        };
        let problem =
            Problem::error(pictures.span_of(settings, place), cause).with_fix("join it to the top row, or remove it");
        problems.push(problem.on_cells(group.slots().map(|slot| layout.place(slot)).collect()));
    }
}

fn check_pressure(settings: &Settings, setup: &Setup) -> Option<Problem> {
    match (setup.pressure, setup.incoming.is_empty()) {
        (Pressure::LowerCeiling | Pressure::None, false) => {
            let problem =
                Problem::error(settings.span(&[Key::Pressure]), "this `pressure` brings no `incoming` rows down");
            Some(problem.with_fix("use \"add-row\" or \"scroll\""))
        }
        (Pressure::Scroll, true) => {
            Some(Problem::warning(settings.span(&[Key::Pressure]), "there are no `incoming` rows to scroll down"))
        }
        _ => None,
    }
}
