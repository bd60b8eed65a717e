//! Whole random match-3 games, held to the reference model.

use std::collections::BTreeSet;
use std::sync::Arc;

use bubble_model::match3::{Event, Fall, Match3, Swap};
use bubble_model::{Cell, Dice, Draft, Level, Loss, Piece, Place, Puzzle, Rows, Setup, Status, Stream};
use proptest::prelude::*;

use crate::match3_reference::Reference;
use crate::support::{level, seeded};

fn match3<const N: usize>(level: &Level) -> Match3<N> {
    let Setup::Match3(setup) = &level.setup else { panic!("not match-3") };
    Match3::new(level.rules, setup)
}

/// A level with one cell in `rarity` something other than a plain gem, unless it cannot start.
fn random_level(width: usize, height: usize, colours: u32, rarity: u32, seed: u32) -> Option<Arc<Level>> {
    const ODD: [&str; 13] = [".", ".", ".", "#", "#", "#3", "?%", "?=%", "?=", "?|", "?+", "@", "$"];
    let mut dice = Dice::new(seed, Stream::Bot(9));
    let (mut rows, mut jelly) = (String::new(), String::new());
    for _ in 0..height {
        for _ in 0..width {
            let cell = ODD.get(dice.below(rarity * ODD.len() as u32) as usize).unwrap_or(&"?");
            rows += cell;
            jelly += if *cell == "." { "." } else { [".", "1", "2"][dice.below(3) as usize] };
        }
        rows += "\n";
        jelly += "\n";
    }
    let text = format!(
        "kind = 'match3'\ncolours = {colours}\n[board]\nrows = '''\n{rows}'''\njelly = '''\n{jelly}'''\n\
         [rules]\nspecials = {}\n[goal]\nendless = true",
        dice.below(4) > 0,
    );
    Draft::read("random", &text).level().cloned()
}

/// The pieces of a board, whatever their places.
fn pieces(rows: &Rows) -> Vec<String> {
    let mut pieces: Vec<String> = rows.iter().flatten().map(Cell::to_string).collect();
    pieces.sort();
    pieces
}

/// Follows one move through the reference, taking only what is left to chance from its events.
fn follow(reference: &mut Reference, swap: Swap, make_specials: bool, events: &[Event]) -> u64 {
    reference.exchange(swap.from, swap.to);
    let (mut swapped, mut score, mut number) = (Some([swap.from, swap.to]), 0, 0);
    let mut entered: Vec<Fall> = Vec::new();
    for event in events {
        match event {
            Event::Cleared(step) => {
                let rewards = if make_specials { reference.rewards() } else { Vec::new() };
                let cleared = reference.clear(swapped.take()).expect("a step clears something");
                assert!(step.cleared.iter().map(|cleared| cleared.0).eq(cleared.iter().copied()));
                for reward in rewards {
                    let &(site, cell) = step.changed.iter().find(|(place, _)| reward.sites.contains(place)).unwrap();
                    assert_eq!(cell, reward.cell);
                    reference.set(site, cell);
                }
                number += 1;
                score += number * 10 * cleared.len() as u64;
            }
            Event::Fell(falls) => entered.extend(falls.iter().filter(|fall| fall.from.is_none())),
            Event::Refilled(rows) => {
                reference.settle(|column| {
                    entered.remove(entered.iter().position(|fall| fall.to.column == column).unwrap()).cell
                });
                assert_eq!((&reference.rows, entered.len()), (rows, 0));
            }
            Event::Shuffled(rows) => {
                assert!(number == 100 || reference.legal_swaps().is_empty());
                for (place, cell) in Place::each(&reference.rows) {
                    let stays = cell.locked || !matches!(cell.piece, Piece::Colour(_) | Piece::Rainbow);
                    assert!(!stays || rows[place.row][place.column] == cell);
                }
                reference.rows = rows.clone();
            }
            Event::Swapped(_) | Event::Fired(_) => {}
        }
    }
    score
}

fn check_game(level: &Level, seed: u32, moves: usize) {
    let (puzzle, Setup::Match3(setup)): (Match3, _) = (match3(level), &level.setup) else { panic!() };
    let (mut state, mut dice, mut score) = (puzzle.start(seed), Dice::new(seed, Stream::Bot(8)), 0);
    let jelly = |state: &bubble_model::match3::State| state.seen().board.jelly_rows(puzzle.grid());
    let mut reference = Reference { rows: puzzle.rows(&state), jelly: jelly(&state) };
    for (place, cell) in Place::each(&setup.rows).filter(|(_, cell)| cell.piece != Piece::Random) {
        assert_eq!(reference.at(place), cell, "painted cells never move");
    }
    for _ in 0..moves {
        let swaps = puzzle.moves(&state);
        let pairs: BTreeSet<_> = swaps.iter().map(|swap| [swap.from.min(swap.to), swap.from.max(swap.to)]).collect();
        assert_eq!(reference.runs(), Vec::<Vec<Place>>::new());
        assert_eq!(pairs, reference.legal_swaps());
        assert_eq!(state.seen().swaps.count() as usize, pairs.len());
        assert!(
            pairs.iter().flatten().all(|&place| reference.at(place).is_mobile()),
            "the screen lets them be picked up"
        );

        let Swap { from, to } = swaps[dice.below(swaps.len() as u32) as usize];
        let swap = if dice.below(2) == 0 { Swap { from, to } } else { Swap { from: to, to: from } };
        let mut events = Vec::new();
        puzzle.play(&mut state, swap, &mut events).unwrap();
        score += follow(&mut reference, swap, setup.specials, &events);
        assert_eq!(reference, Reference { rows: puzzle.rows(&state), jelly: jelly(&state) });
        assert_eq!(state.seen().progress.score, score);
        if state.seen().progress.is_over() {
            return assert_eq!(state.seen().progress.status, Status::Lost(Loss::Stuck));
        }
    }
}

fn plain(columns: usize, rows: usize, colours: u32) -> Arc<Level> {
    level(&format!(
        "kind = 'match3'\ncolours = {colours}\nboard = {{ columns = {columns}, random_rows = {rows} }}\ngoal.endless = true"
    ))
}

#[test]
fn ten_thousand_seeds_start_and_come_to_rest_with_no_run_and_a_legal_move() {
    let puzzles: [Match3; 4] =
        [plain(9, 9, 7), plain(3, 3, 8), plain(5, 4, 3), plain(6, 6, 6)].map(|level| match3(&level));
    for (seed, puzzle) in (0..10_000).zip(puzzles.iter().cycle()) {
        let mut state = puzzle.start(seed);
        for _ in 0..2 {
            let (swap, reference) =
                (puzzle.moves(&state)[0], Reference { rows: puzzle.rows(&state), jelly: Vec::new() });
            assert!(reference.runs().is_empty() && reference.is_legal(swap.from, swap.to), "seed {seed}");
            puzzle.play(&mut state, swap, &mut ()).unwrap();
        }
    }
}

#[test]
fn extreme_boards_come_to_rest() {
    let specials =
        |cells: &str| level(&format!("kind = 'match3'\ngoal.endless = true\nboard.rows = {:?}", vec![cells; 12]));
    for level in [plain(3, 3, 8), plain(12, 12, 3), specials(&"?=?|?+@".repeat(3)), specials(&"@".repeat(12))] {
        (0..3).for_each(|seed| check_game(&level, seed, 4));
    }
}

#[test]
fn a_cascade_is_cut_off_by_a_shuffle_after_a_hundred_steps() {
    let puzzle: Match3 = match3(&plain(12, 12, 3));
    let steps = (0..30).map(|seed| {
        let (mut state, mut events) = (puzzle.start(seed), Vec::new());
        let swap = puzzle.moves(&state)[0];
        puzzle.play(&mut state, swap, &mut events).unwrap();
        let steps = events.iter().filter(|event| matches!(event, Event::Cleared(_))).count();
        (steps, matches!(events.last(), Some(Event::Shuffled(_))))
    });
    assert_eq!(steps.max(), Some((100, true)));
}

#[test]
fn a_shuffle_keeps_the_gems_whenever_three_are_alike() {
    let (puzzle, mut kept, mut redrawn): (Match3, _, _) = (match3(&plain(3, 3, 8)), 0, 0);
    for seed in 0..300 {
        let (mut state, mut events) = (puzzle.start(seed), Vec::new());
        let swap = puzzle.moves(&state)[0];
        puzzle.play(&mut state, swap, &mut events).unwrap();
        let [.., Event::Refilled(before), Event::Shuffled(after)] = &events[..] else { continue };
        if pieces(before).chunk_by(|a, b| a == b).any(|alike| alike.len() >= 3) {
            assert_eq!(pieces(before), pieces(after));
            kept += 1;
        } else {
            redrawn += 1;
        }
    }
    assert!(kept > 20 && redrawn > 20);
}

#[test]
fn a_turn_allocates_nothing() {
    let puzzle: Match3<2> = match3(&plain(6, 6, 6));
    let mut state = puzzle.start(1);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..2000 {
            let swap = state.seen().swaps.nth(puzzle.grid(), 0).unwrap();
            puzzle.play(&mut state, swap, &mut ()).unwrap();
        }
    });
    assert!(state.seen().progress.shuffles > 0);
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn random_games_follow_the_reference(width in 3..=12usize, height in 3..=12usize, colours in 4..=8u32, rarity in 2..12u32, seed: u32) {
        let level = random_level(width, height, colours, rarity, seed);
        prop_assume!(level.is_some());
        check_game(&level.unwrap(), seed, 12);
    }
}
