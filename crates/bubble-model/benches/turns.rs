//! The cost of the rules themselves: `cargo bench -p bubble-model`.

use bubble_model::match3::Match3;
use bubble_model::shooter::{Aim, Move, Shooter};
use bubble_model::{Dice, Draft, Puzzle, Setup, Stream};
use divan::{Bencher, black_box};

const CLASSIC: &str = "board.random_rows = 8";
const LARGEST: &str = "board = { columns = 20, max_rows = 20, random_rows = 16 }";

fn main() {
    divan::main();
}

/// The classic field for one block, and the largest for more.
fn shooter<const N: usize>() -> Shooter<N> {
    let draft = Draft::read("bench", if N == 1 { CLASSIC } else { LARGEST });
    let level = draft.level().unwrap();
    let Setup::Shooter(setup) = &level.setup else { unreachable!() };
    Shooter::new(level.rules, setup)
}

#[divan::bench(consts = [1, 4])]
fn all_641_landings<const N: usize>(bencher: Bencher) {
    let puzzle = shooter::<N>();
    let state = puzzle.start(1);
    bencher.bench(|| puzzle.sight(&black_box(&state).seen().board).windows());
}

/// With a random aim, and a share of starting each new game.
#[divan::bench(consts = [1, 4], sample_size = 1000)]
fn one_shooter_turn<const N: usize>(bencher: Bencher) {
    let (puzzle, mut dice) = (shooter::<N>(), Dice::new(1, Stream::Other));
    let mut state = puzzle.start(1);
    bencher.bench_local(|| {
        if state.seen().progress.is_over() {
            state = puzzle.start(dice.bits());
        }
        puzzle.play(&mut state, Move::Shoot(Aim::default().turned(dice.below(641) as i32 - 320)), &mut ())
    });
}

#[divan::bench(sample_size = 1000)]
fn one_match3_turn(bencher: Bencher) {
    let draft = Draft::read("bench", "kind = 'match3'\ncolours = 6\nboard.random_rows = 9\ngoal.endless = true");
    let level = draft.level().unwrap();
    let Setup::Match3(setup) = &level.setup else { unreachable!() };
    let (puzzle, mut dice) = (Match3::<1>::new(level.rules, setup), Dice::new(1, Stream::Other));
    let mut state = puzzle.start(1);
    bencher.bench_local(|| {
        let swaps = state.seen().swaps;
        puzzle.play(&mut state, swaps.nth(puzzle.grid(), dice.below(swaps.count())).unwrap(), &mut ())
    });
}

#[divan::bench]
fn reading_a_level() -> Draft {
    Draft::read("bench", black_box("name = 'Bench'\n[board]\nrows = '''\nR G B Y R G B Y R\n ? ? ? ? ? ? ? ? ?\n'''"))
}
