//! Whole random games, held to the reference model.

use bubble_model::level::picture_text;
use bubble_model::shooter::{Aim, Event, Flight, Move, Pressure, PressureCounts, Shape, Shooter, State};
use bubble_model::{Cell, Colour, Dice, Level, Loss, Piece, Place, Puzzle, Setup, Status, Stream};
use proptest::prelude::*;

use crate::shooter_reference::Reference;
use crate::support::{level, seeded};

/// A valid level of the given shape, with everything else drawn from the seed.
fn random_level(shape: Shape, indent: bool, seed: u32) -> std::sync::Arc<Level> {
    let mut dice = Dice::new(seed, Stream::Bot(9));
    let (depth, with_specials) = (1 + dice.below(shape.max_rows as u32 - 2) as usize, dice.below(2) == 0);
    let mut cell = || match dice.below(30) {
        0..6 => Cell::EMPTY,
        6 => Cell { life: 2 + dice.below(8) as u8, ..Cell::of(Piece::Random) },
        roll @ 7..12 if with_specials => {
            Cell::of([Piece::Block, Piece::Bomb, Piece::Rainbow, Piece::Lightning, Piece::Creature][roll as usize - 7])
        }
        _ => Cell::of(Piece::Random),
    };
    let mut rows: Vec<Vec<Cell>> =
        (0..depth).map(|row| shape.layout(indent).places_in(row).map(|_| cell()).collect()).collect();
    rows[0][0] = Cell::of(Piece::Colour(Colour::White));
    let mut board = Reference::new(shape, indent, rows);
    board.drop_loose();

    let Shape { columns, max_rows, short_rows } = shape;
    let pressure = ["add-row", "lower-ceiling", "none"][dice.below(3) as usize];
    let counts = ["shots", "misses-in-a-row"][dice.below(2) as usize];
    let (colours, after, queue) = (2 + dice.below(3), 1 + dice.below(4), if with_specials { "@ * ! @" } else { "" });
    level(&format!(
        "colours = {colours}\n[board]\ncolumns = {columns}\nmax_rows = {max_rows}\nshort_rows = {short_rows}\n\
         indent_first_row = {indent}\nrows = '''\n{}'''\n[rules]\npressure = '{pressure}'\npressure_after = {after}\n\
         pressure_counts = '{counts}'\ndrop_points = 7\nqueue = '{queue}'",
        picture_text(board.shown(), Some(indent)),
    ))
}

fn shooter<const N: usize>(level: &Level) -> Shooter<N> {
    let Setup::Shooter(setup) = &level.setup else { panic!("not a shooter") };
    Shooter::new(level.rules, setup)
}

fn shapes(most: usize) -> impl Strategy<Value = Shape> {
    (4..=most, 4..=most, any::<bool>()).prop_map(|(columns, max_rows, short_rows)| Shape {
        columns,
        max_rows,
        short_rows,
    })
}

/// The shot, the guide and the bots' look-ups all agree with the reference, for every aim.
fn check_every_aim(puzzle: &Shooter, state: &State, reference: &Reference) {
    let board = &state.seen().board;
    let (layout, rows, sight) = (board.layout(), board.rows(), puzzle.sight(board));
    let mut landings = Vec::new();
    for aim in Aim::all() {
        let (spot, bounces) = reference.landing(aim.degrees());
        let (place, landing) = (Place::new(spot.0, spot.1), sight.landing(aim));
        assert_eq!((layout.place(landing.slot()), landing.bounces), (place, bounces), "{aim:?}");
        assert_eq!(reference.piece(spot), Piece::Empty);
        assert!(spot.0 == 0 || reference.bubbles().any(|other| reference.touch(spot, other)));

        let flight = Flight::new(layout, &rows, aim);
        assert_eq!((layout.nearest(flight.at(flight.length())), flight.bounces().count()), (place, bounces.into()));
        landings.push(landing);
    }
    for slot in layout.places().map(|place| layout.slot(place)) {
        let fewest = landings.iter().filter(|landing| landing.slot() == slot).min_by_key(|landing| landing.bounces);
        assert_eq!(sight.aim_at(slot).map(|window| &landings[window.middle().index()]), fewest);

        assert!(fewest.is_none() || puzzle.field().landing_cells(board).contains(slot));

        let window = sight.window_into(slot, u8::MAX);
        let widest = landings.chunk_by(|a, b| a == b).filter(|run| Some(&run[0]) == fewest).map(<[_]>::len).max();
        assert_eq!(window.map(|window| window.width as usize), widest);
        assert_eq!(window.map(|window| &landings[window.middle().index()]), fewest);
    }
}

/// Bots weigh cells in groups, so every cell of one must have the impact that it has alone, and no hit may be left out.
fn check_groups(puzzle: &Shooter, state: &State) {
    let (field, board, piece) = (puzzle.field(), &state.seen().board, state.seen().launcher.loaded());
    let mut left_out = field.landing_cells(board);
    for (cells, joining) in field.hits(board, left_out, piece) {
        for slot in cells.slots() {
            assert_eq!(field.impact_beside(board, slot, piece, joining), field.impact(board, slot, piece));
        }
        left_out -= cells;
    }
    assert!(left_out.slots().all(|slot| field.impact(board, slot, piece).is_miss()));
}

fn check_game(shape: Shape, indent: bool, seed: u32) {
    let level = random_level(shape, indent, seed);
    let puzzle: Shooter = shooter(&level);
    let (setup, mut state, mut dice) = (puzzle.setup(), puzzle.start(seed), Dice::new(seed, Stream::Bot(8)));
    let mut reference = Reference::new(shape, indent, puzzle.rows(&state));
    let (mut score, mut count, mut is_new_layout) = (0, 0, true);

    for turn in 0..40 {
        if is_new_layout && turn < 9 || turn == 20 {
            check_every_aim(&puzzle, &state, &reference);
        }
        check_groups(&puzzle, &state);
        let (aim, piece) = (Aim::default().turned(dice.below(641) as i32 - 320), state.seen().launcher.loaded());
        let mut events = Vec::new();
        puzzle.play(&mut state, Move::Shoot(aim), &mut events).unwrap();

        let (popped, dropped) = reference.land(reference.landing(aim.degrees()).0, piece);
        score += 10 * popped as u64 + 7 * dropped as u64;
        let (mut status, colours) = (Status::Playing, reference.colours());
        is_new_layout = false;
        if colours.is_empty() {
            status = Status::Won;
        } else if !reference.overflows() && setup.pressure != Pressure::None {
            count = if popped == 0 || setup.pressure_counts == PressureCounts::Shots { count + 1 } else { 0 };
            is_new_layout = count == setup.pressure_after;
        }
        match events.last() {
            Some(Event::RowAdded(row)) => {
                assert!(is_new_layout && setup.pressure == Pressure::AddRow);
                assert!(row.iter().all(|cell| colours.contains(&cell.piece)));
                reference.add_row(row.clone());
            }
            _ if is_new_layout => reference.lower_ceiling(),
            _ => {}
        }
        count *= u32::from(!is_new_layout);
        if status == Status::Playing && reference.overflows() {
            status = Status::Lost(Loss::Overflow);
        }

        let seen = state.seen();
        assert_eq!(seen.board.rows(), reference.shown());
        assert_eq!(
            (seen.board.layout().indent_first_row, seen.board.layout().ceiling),
            (reference.indent, reference.ceiling)
        );
        assert_eq!((seen.progress.status, seen.progress.score, seen.progress.moves), (status, score, turn + 1));
        if status != Status::Playing {
            let ended = state.clone();
            assert!(puzzle.play(&mut state, Move::Shoot(aim), &mut ()).is_err());
            return assert_eq!(state, ended, "a game reaches its result once");
        }
        for waiting in [seen.launcher.loaded(), seen.launcher.next()] {
            assert!(!waiting.is_coloured() || reference.colours().contains(&waiting));
        }
    }
}

#[test]
fn the_smallest_and_largest_fields_follow_the_reference() {
    for (seed, (columns, max_rows)) in (0..).zip([(4, 4), (4, 20), (20, 4), (20, 20), (9, 11)]) {
        for (short_rows, indent) in [(false, false), (false, true), (true, false), (true, true)] {
            check_game(Shape { columns, max_rows, short_rows }, indent, 2 * seed + u32::from(indent));
        }
    }
}

#[test]
fn a_turn_allocates_nothing() {
    let puzzle: Shooter = shooter(&level("[board]\nrandom_rows = 4\n[rules]\nqueue = '* @ !'\npressure_after = 2"));
    let mut turns = 0;
    let allocations = allocation_counter::measure(|| {
        for seed in 0..20 {
            let mut state = puzzle.start(seed);
            while puzzle.play(&mut state, Move::Shoot(Aim::nearest(f64::from(turns * 37 % 140 - 70))), &mut ()).is_ok()
            {
                turns += 1;
            }
        }
    });
    assert!(turns > 100);
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_games_follow_the_reference(shape in shapes(20), indent: bool, seed: u32) {
        check_game(shape, indent, seed);
    }

    #[test]
    fn the_width_of_the_sets_does_not_change_the_game(shape in shapes(10), indent: bool, seed: u32) {
        let level = random_level(shape, indent, seed);
        let (narrow, wide): (Shooter<2>, Shooter) = (shooter(&level), shooter(&level));
        let (mut a, mut b) = (narrow.start(seed), wide.start(seed));
        for aim in Aim::all().step_by(23) {
            let (mut heard_a, mut heard_b) = (Vec::new(), Vec::new());
            prop_assert_eq!(narrow.play(&mut a, Move::Shoot(aim), &mut heard_a), wide.play(&mut b, Move::Shoot(aim), &mut heard_b));
            prop_assert_eq!((heard_a, narrow.details(&a)), (heard_b, wide.details(&b)));
        }
    }
}
