//! Goals, limits, streaks and stars, which both puzzles share.

use bubble_model::{Colour, Game, Loss, Objective, Piece, Status};

use crate::support::{game, play};

/// Each straight shot pops three: red, then green.
fn two_pops(top: &str, rest: &str) -> Game {
    game(&format!(
        "{top}\n[board]\nshort_rows = true\nrows = '''\nB G G # B\n $ R R .\n'''\n[rules]\nqueue = 'R G'\n{rest}"
    ))
}

#[test]
fn every_listed_goal_must_be_met() {
    let mut game = two_pops("", "[goal]\nscore = 30\ncollect = { Green = 3 }");
    play(&mut game, "0");
    let tasks: Vec<_> = game.tasks().iter().map(|task| (task.objective, task.left, task.is_met)).collect();
    assert_eq!(tasks, [(Objective::Collect(Colour::Green), 3, false), (Objective::Score, 0, true)]);
    assert_eq!(game.progress().status, Status::Playing);
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn a_win_on_the_last_move_counts_and_unused_moves_earn_a_bonus() {
    let ended = |limit| {
        let mut game = two_pops("", &format!("moves = {limit}\n[goal]\nscore = 30"));
        play(&mut game, "0");
        (game.progress().status, game.progress().score)
    };
    assert_eq!([1, 4].map(ended), [(Status::Won, 30), (Status::Won, 180)]);
    let mut game = two_pops("", "moves = 1");
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Lost(Loss::OutOfMoves));
}

#[test]
fn dropping_the_last_creature_rescues_it() {
    let mut game = game(
        "[board]\nshort_rows = true\nrows = '''\nB . . R R\n . . . $\n'''\n[rules]\nqueue = 'R'\n[goal]\nrescue = true",
    );
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn a_streak_multiplies_points_up_to_its_limit() {
    let score = |streak| {
        let mut game = two_pops("", &format!("streak = {streak}"));
        play(&mut game, "0 0");
        game.progress().score
    };
    assert_eq!([1, 2, 5].map(score), [60, 90, 90]);
}

#[test]
fn stars_are_for_score_or_for_moves() {
    let stars = |stars| {
        let mut game = two_pops(stars, "moves = 9\nmove_bonus = 0\n[goal]\nscore = 60");
        play(&mut game, "0 0");
        game.level().rules.stars_for(game.progress())
    };
    let cases =
        ["", "stars.moves = [2, 1]", "stars.moves = [3, 2]", "stars.score = [61, 70]", "stars.score = [60, 70]"];
    assert_eq!(cases.map(stars), [3, 2, 3, 1, 2]);
}

#[test]
fn an_endless_game_is_never_won_and_gains_colours_as_it_ramps_up() {
    let mut game =
        game("kind = 'match3'\ncolours = 4\nboard.random_rows = 8\nrules.add_colour_every = 30\ngoal.endless = true");
    let mut has_purple = Vec::new();
    for _ in 0..60 {
        game.play(game.moves()[0]).unwrap();
        has_purple.push(game.rows().iter().flatten().any(|cell| cell.piece == Piece::Colour(Colour::Purple)));
    }
    assert!(!has_purple[..30].contains(&true) && has_purple[30..].contains(&true));
    assert_eq!(game.progress().status, Status::Playing);
}

#[test]
fn a_board_with_bubbles_on_it_is_not_shown_as_cleared() {
    assert!(!two_pops("", "").tasks()[0].is_met);
}

#[test]
fn the_last_three_moves_are_warned_of() {
    let is_short = |rules| {
        let game = two_pops("", rules);
        game.level().rules.is_short_of_moves(game.progress())
    };
    assert_eq!(["", "moves = 4", "moves = 3"].map(is_short), [false, false, true]);
}
