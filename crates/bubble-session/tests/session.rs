//! Sessions with each kind of driver, and no window.

use std::sync::Arc;

use bubble_bot::Bot;
use bubble_model::versus::{Match, Player};
use bubble_model::{Draft, Game, GameOrMatch, Level};
use bubble_session::{Driver, Session};
use bubble_view::{Action, Input};

const FRAME: f32 = 1.0 / 30.0;
const SHOOTER: &str = "colours = 3\nboard.random_rows = 4";
const HURRIED: &str = "colours = 3\nboard.random_rows = 4\nrules.hurry = 2";
const FIRE: Input = Input::Pressed(Action::Confirm);

fn level(text: &str) -> Arc<Level> {
    Draft::read("test", text).level().unwrap().clone()
}

fn alone(text: &str, driver: Driver) -> Session {
    Session::alone(Game::new(level(text), 1), driver, None)
}

fn wait(session: &mut Session, seconds: f32) {
    (0..(seconds / FRAME) as u32).for_each(|_| session.update(FRAME));
}

fn to_the_end(mut session: Session) -> GameOrMatch {
    wait(&mut session, 900.0);
    assert!(session.played().is_over());
    session.played().clone()
}

fn match_of_bots() -> GameOrMatch {
    let drivers = [Driver::bot(Bot::Expert, 0.3, 1), Driver::bot(Bot::Novice, 0.7, 2)];
    to_the_end(Session::versus(Match::new(level(SHOOTER), 1, true), drivers))
}

fn moves(played: &GameOrMatch) -> Vec<(Option<Player>, String)> {
    played.history().into_iter().map(|(stamp, made)| (stamp.map(|stamp| stamp.player), made.to_string())).collect()
}

#[test]
fn a_person_moves_only_when_input_asks() {
    let mut session = alone(SHOOTER, Driver::PERSON);
    wait(&mut session, 5.0);
    assert_eq!(session.played().move_count(), 0);
    session.input(Player::Left, FIRE);
    wait(&mut session, 5.0);
    assert_eq!(moves(session.played()), [(None, "0".to_owned())]);
    assert_eq!(session.playfield().rows(), session.game().rows());
}

#[test]
fn the_hurry_clock_moves_for_a_person_and_starts_again() {
    let mut session = alone(HURRIED, Driver::PERSON);
    wait(&mut session, 1.9);
    assert_eq!(session.played().move_count(), 0);
    wait(&mut session, 2.0);
    assert_eq!(session.played().move_count(), 1);
}

#[test]
fn the_hurry_clock_can_be_turned_off() {
    let mut session = alone(HURRIED, Driver::PERSON);
    session.has_timers = false;
    wait(&mut session, 10.0);
    assert_eq!((session.played().move_count(), session.playfield().seconds_left), (0, None));
}

#[test]
fn a_bots_seat_takes_no_input_and_is_not_hurried() {
    let mut session = alone(HURRIED, Driver::bot(Bot::Casual, 60.0, 1));
    session.input(Player::Left, FIRE);
    wait(&mut session, 10.0);
    assert_eq!(session.played().move_count(), 0);
}

#[test]
fn a_match_goes_on_through_its_rounds_with_stamps_in_order() {
    let played = match_of_bots();
    let contest = played.contest().unwrap();
    assert_eq!(contest.winner(), Some(Player::Left));
    assert!(contest.history().is_sorted_by_key(|(stamp, _)| stamp.tick) && contest.history()[0].0.tick > 0);
}

#[test]
fn a_replay_from_any_move_makes_the_recorded_moves() {
    for recorded in [to_the_end(alone(SHOOTER, Driver::bot(Bot::Expert, 0.3, 1))), match_of_bots()] {
        for from in [0, 3, recorded.move_count() - 1] {
            assert_eq!(moves(&to_the_end(Session::replay(&recorded, from))), moves(&recorded));
        }
    }
}

#[test]
fn a_replay_waits_where_it_is_told_to() {
    let mut session = Session::replay(&match_of_bots(), 0);
    session.replay_until = 5;
    wait(&mut session, 60.0);
    assert_eq!((session.played().move_count(), session.moves_begun()), (5, 5));
}
