//! Short ways to make levels and look at games.

use std::sync::Arc;

use bubble_model::{Draft, Game, Level, Turn, row_text};
use proptest::test_runner::{Config, RngSeed};

pub fn level(text: &str) -> Arc<Level> {
    let draft = Draft::read("test", text);
    draft.level().unwrap_or_else(|| panic!("{}", draft.report("test.toml", false))).clone()
}

pub fn game(text: &str) -> Game {
    Game::new(level(text), 1)
}

/// Plays moves as the command line writes them, and gives the last turn.
pub fn play(game: &mut Game, moves: &str) -> Turn {
    let turns = moves.split_whitespace().map(|text| game.play(game.parse_move(text).unwrap()).unwrap());
    turns.collect::<Vec<_>>().pop().unwrap()
}

pub fn rows(game: &Game) -> Vec<String> {
    game.rows().iter().map(|row| row_text(row)).collect()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}
