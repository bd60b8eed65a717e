//! Matches: attacks, chain reactions, rounds and their recordings.

use std::assert_matches;

use bubble_model::shooter::{self, Aim, Event};
use bubble_model::versus::{Match, Player, Stamp};
use bubble_model::{Dice, GameOrMatch, IllegalMove, Recording, ReplayError, Stream, Turn};

use crate::support::{level, rows};

/// A red shot straight up pops five and drops two green bubbles.
const BOARD: &str =
    "rules.queue = 'R Y Y Y'\nrules.pressure = 'none'\nboard.rows = ['G G . R R R R . B', ' . . G . . . G . .']";

fn shoot(contest: &mut Match, player: Player, degrees: f64) -> Vec<Event> {
    let stamp = Stamp { tick: 10 * contest.history().len() as u32, player };
    let Turn::Shooter(events) = contest.play(stamp, shooter::Move::Shoot(Aim::nearest(degrees)).into()).unwrap() else {
        panic!()
    };
    events
}

fn bubbles(contest: &Match, player: Player) -> usize {
    contest.game(player).rows().concat().iter().filter(|cell| !cell.is_empty()).count()
}

#[test]
fn an_attack_is_announced_and_lands_at_the_receivers_next_shot() {
    let mut contest = Match::new(level(BOARD), 1, false);
    shoot(&mut contest, Player::Left, 0.0);
    assert_eq!((contest.announced(Player::Right), bubbles(&contest, Player::Right)), (4, 9));

    contest.play(Stamp { tick: 5, player: Player::Right }, shooter::Move::Swap.into()).unwrap();
    assert_eq!(contest.announced(Player::Right), 4, "a swap is no shot");
    shoot(&mut contest, Player::Right, 0.0);
    assert_eq!((contest.announced(Player::Right), bubbles(&contest, Player::Right)), (0, 9 + 1 + 4));
    assert_eq!(contest.announced(Player::Left), 0, "a miss sends nothing");
}

#[test]
fn with_chain_reactions_a_dropped_bubble_rises_to_make_a_match() {
    let mut contest = Match::new(level(BOARD), 1, true);
    let events = shoot(&mut contest, Player::Left, 0.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Rose { .. })).count(), 1);
    assert_eq!(rows(contest.game(Player::Left)), [". . . . . . . . B"]);
    assert_eq!(contest.announced(Player::Right), 6);
}

#[test]
fn two_rounds_win_the_match() {
    let mut contest = Match::new(level("board.rows = '. . R R . .'"), 1, false);
    for (player, winner) in [(Player::Right, None), (Player::Left, None), (Player::Right, Some(Player::Right))] {
        shoot(&mut contest, player, 0.0);
        assert_eq!((contest.round_winner(), contest.winner()), (Some(player), winner));
        contest.start_next_round();
        Recording::of(contest.clone()).replay(|_, _, _| {}).expect("a match can be recorded between rounds");
    }
    let late = contest.play(Stamp { tick: 99, player: Player::Left }, shooter::Move::Swap.into());
    assert_eq!(late, Err(IllegalMove::GameOver));
}

#[test]
fn any_match_ends_and_its_recording_replays() {
    for seed in 0..30 {
        let (mut contest, mut dice) = (
            Match::new(level("colours = 3\nboard.random_rows = 4"), seed, seed % 2 == 0),
            Dice::new(seed, Stream::Bot(9)),
        );
        while contest.winner().is_none() {
            shoot(&mut contest, Player::BOTH[dice.below(2) as usize], f64::from(dice.below(160)) - 80.0);
        }
        let text = Recording::of(contest.clone()).to_toml().unwrap();
        let GameOrMatch::Versus(again) = Recording::read(&text).unwrap().replay(|_, _, _| {}).unwrap() else {
            panic!()
        };
        assert_eq!((again.history(), again.winner()), (contest.history(), contest.winner()));

        let unstamped = Recording::read(&text.replacen("tick = 0\n", "", 1)).unwrap().replay(|_, _, _| {});
        assert_matches!(unstamped, Err(ReplayError::Illegal { number: 1, cause: IllegalMove::NoPlayer, .. }));
    }
}
