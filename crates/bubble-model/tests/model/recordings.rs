//! Recordings replay, and notice when they do not.

use bubble_model::file::FormatError;
use bubble_model::{Game, Recording, ReplayError};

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
    let (game, again) = (played(), replay(&Recording::of(played()).to_toml()).unwrap());
    assert_eq!((again.level(), again.history(), again.rows()), (game.level(), game.history(), game.rows()));
}

#[test]
fn a_replay_names_the_first_move_that_differs() {
    let text = Recording::of(played()).to_toml();
    assert!(matches!(replay(&text.replace("\"30\"", "\"20\"")), Err(ReplayError::Differs { number: 3, .. })));
    assert!(matches!(replay(&text.replace("\"30\"", "\"99\"")), Err(ReplayError::Illegal { number: 3, .. })));
    assert!(matches!(replay(&text.replace("playing", "won")), Err(ReplayError::OtherResult { .. })));
    assert!(matches!(
        replay(&text.replace("format = 1", "format = 2")),
        Err(ReplayError::Format(FormatError::Newer(2)))
    ));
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
