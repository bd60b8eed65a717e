//! Recordings replay, and notice when they do not.

use std::assert_matches;

use bubble_model::format::FormatError;
use bubble_model::{Game, RecordError, Recording, ReplayError};

use crate::support::{game, play};

fn played() -> Game {
    let mut game = game("# it's \"mine\"\r\n[board]\r\nrows = '''\r\n? ? ? ? ? ?\r\n'''");
    play(&mut game, "swap -12.25 30 0");
    game
}

fn replay(text: &str) -> Result<Game, ReplayError> {
    Ok(Recording::read(text)?.replay(|_, _, _| {})?.game(None).clone())
}

#[test]
fn a_recording_replays_to_the_same_game() {
    let (game, again) = (played(), replay(&Recording::of(played()).to_toml().unwrap()).unwrap());
    assert_eq!((again.level(), again.history(), again.rows()), (game.level(), game.history(), game.rows()));
}

#[test]
fn a_replay_names_the_first_move_that_differs() {
    let text = Recording::of(played()).to_toml().unwrap();
    assert_matches!(replay(&text.replace("\"30\"", "\"20\"")), Err(ReplayError::Differs { number: 3, .. }));
    assert_matches!(replay(&text.replace("\"30\"", "\"99\"")), Err(ReplayError::Illegal { number: 3, .. }));
    assert_matches!(replay(&text.replace("playing", "won")), Err(ReplayError::OtherResult { .. }));
    assert_matches!(replay(&text.replace("format = 1", "format = 2")), Err(ReplayError::Format(FormatError::Newer(2))));
}

/// These pin the generator, the order of its draws and the digest. Never record them again.
#[test]
fn recordings_in_format_1_still_replay() {
    for text in [include_str!("../stored/shooter-1.replay"), include_str!("../stored/match3-1.replay")] {
        assert!(replay(text).unwrap().history().len() >= 10);
    }
    let contest = Recording::read(include_str!("../stored/versus-1.replay")).unwrap().replay(|_, _, _| {}).unwrap();
    assert!(contest.is_over());
}

#[test]
fn swaps_that_undo_each_other_are_left_out_of_a_game_that_is_otherwise_too_long() {
    let mut game = played();
    play(&mut game, &"swap ".repeat(Recording::MAX_MOVES + 1));
    let again = replay(&Recording::of(game.clone()).to_toml().unwrap()).unwrap();
    assert_eq!((again.history().len(), again.progress()), (5, game.progress()));
}

#[test]
fn a_game_with_too_many_turns_is_refused_and_one_with_the_most_is_not() {
    let mut game = game("kind = 'match3'\ncolours = 6\nboard = { columns = 4, random_rows = 4 }\ngoal.endless = true");
    for _ in 0..Recording::MAX_MOVES {
        game.play(game.moves()[0]).unwrap();
    }
    assert!(Recording::read(&Recording::of(game.clone()).to_toml().unwrap()).is_ok());
    game.play(game.moves()[0]).unwrap();
    assert_eq!(Recording::of(game).to_toml(), Err(RecordError::TooLong));
}
