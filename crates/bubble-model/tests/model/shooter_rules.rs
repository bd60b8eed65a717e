//! Each shooter rule on a small board. On five columns with short rows, `0` flies up the middle.

use bubble_model::shooter::{Event, Move, Seen};
use bubble_model::{Colour, Game, IllegalMove, Loss, Piece, Place, Position, Puzzle, Status, Turn};

use crate::support::{game, level, play, rows};

fn narrow(picture: &str, rules: &str) -> Game {
    game(&format!("[board]\nshort_rows = true\nmax_rows = 8\nrows = '''\n{picture}'''\n[rules]\n{rules}"))
}

fn seen(game: &Game) -> Seen {
    let Position::Shooter(playing) = game.position() else { panic!("not a shooter") };
    *playing.state.seen()
}

#[test]
fn three_pop_and_what_hung_from_them_drops() {
    let mut game = narrow("B R . R B\n G . . .", "queue = 'R'\ndrop_points = 25");
    play(&mut game, "0");
    assert_eq!(rows(&game), ["B . . . B", "G . . ."]);
    let mut game = narrow("B . . R R\n . . . G", "queue = 'R'\ndrop_points = 25");
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().score), (vec!["B . . . .".to_owned()], 55));
}

#[test]
fn a_tie_goes_to_the_left() {
    let mut game = narrow(". . B . .", "queue = 'R'");
    play(&mut game, "0");
    assert_eq!(rows(&game), [". . B . .", ". R . ."]);
}

#[test]
fn a_bubble_with_life_survives_a_match() {
    let mut game = narrow(". R3 . R .", "queue = 'R'");
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().score), (vec![". R2 . . .".to_owned()], 20));
}

#[test]
fn a_row_comes_after_misses_in_a_row_and_old_bubbles_keep_their_x() {
    let mut game = narrow("B R . R B", "queue = 'G R G Y'\npressure_after = 2");
    play(&mut game, "-20 0 20");
    assert_eq!(seen(&game).pressure, 1, "the pop in between started the count again");
    let before = seen(&game).board;
    play(&mut game, "0");
    let after = seen(&game).board;
    assert!(after.layout().indent_first_row);
    for (place, cell) in before.cells(before.occupied()) {
        let moved = bubble_model::Place::new(place.row + 1, place.column);
        assert_eq!(after.cell(after.layout().slot(moved)), cell);
        assert_eq!(after.layout().centre(moved).x, before.layout().centre(place).x);
    }
}

#[test]
fn the_ceiling_lowers_until_the_last_row_loses() {
    let rules = "pressure = 'lower-ceiling'\npressure_after = 1\nqueue = 'G Y'";
    let mut game = game(&format!("[board]\nmax_rows = 4\nrows = 'B . . . . . . . R'\n[rules]\n{rules}"));
    play(&mut game, "0");
    assert_eq!((seen(&game).board.layout().ceiling, game.progress().status), (1, Status::Playing));
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Lost(Loss::Overflow));
}

#[test]
fn popping_the_last_red_leaves_no_red_waiting_unless_it_was_queued() {
    for seed in 0..50 {
        let mut game = Game::new(level("[board]\nshort_rows = true\nrows = 'B R . R B'\n[rules]\nqueue = 'R'"), seed);
        play(&mut game, "0");
        let launcher = seen(&game).launcher;
        assert_eq!([launcher.loaded(), launcher.next()], [Piece::Colour(Colour::Blue); 2]);
    }
    let mut game = narrow("B R . R B", "queue = 'R R'");
    play(&mut game, "0");
    assert_eq!(seen(&game).launcher.loaded(), Piece::Colour(Colour::Red));
}

#[test]
fn a_swap_is_no_turn_and_can_be_forbidden() {
    let mut game = narrow("B R . R B", "queue = 'B R'");
    play(&mut game, "swap 0");
    assert_eq!((game.progress().moves, game.progress().score), (1, 30));
    let mut game = narrow("B R . R B", "swap = false");
    assert_eq!(game.play(game.parse_move("SWAP").unwrap()), Err(IllegalMove::SwapForbidden));
}

#[test]
fn aims_are_quarter_degrees_within_eighty() {
    let game = narrow("B R . R B", "");
    for good in ["-80", "80", "-12.25", "0.5"] {
        assert_eq!(game.parse_move(good).unwrap().to_string(), good);
    }
    for bad in ["80.25", "0.1", "NaN", "inf", "", "1,1:1,2"] {
        assert_eq!(game.parse_move(bad), Err(IllegalMove::NotAShot));
    }
}

#[test]
fn stones_never_match_and_need_not_be_cleared() {
    let mut game = narrow("# R . R #", "queue = 'R'");
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().status), (vec!["# . . . #".to_owned()], Status::Won));
}

#[test]
fn a_bomb_takes_two_rings_whatever_their_life_but_spares_creatures() {
    let mut game = game("[board]\nshort_rows = true\nrows = 'B B # R9 . $ G B B'\n[rules]\nqueue = '*'");
    play(&mut game, "0");
    assert_eq!(rows(&game), ["B B . . . $ . B B"]);
}

#[test]
fn lightning_that_lands_alone_clears_the_row_above() {
    let mut game = narrow("B B B B B\n R G Y R", "queue = '!'");
    play(&mut game, "0");
    assert_eq!(rows(&game), ["B B B B B"]);
}

#[test]
fn a_rainbow_pops_every_colour_that_it_completes() {
    let mut game = narrow("R R . G G", "queue = '@'");
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn specials_set_each_other_off() {
    let mut game = game(
        "[board]\nshort_rows = true\nrows = '''\nY Y Y Y Y Y Y Y Y\n G B B B B B B G\n. . . . * ! . . .'''\n[rules]\nqueue = 'R'",
    );
    let Turn::Shooter(events) = play(&mut game, "0") else { panic!() };
    let fired = events.iter().filter(|event| matches!(event, Event::BombFired(_) | Event::LightningFired { .. }));
    assert_eq!(fired.count(), 2);
    assert_eq!(rows(&game), ["Y Y Y . . . Y Y Y", "G B . . . . B G"]);
}

#[test]
fn incoming_rows_arrive_last_line_first_and_clear_waits_for_them() {
    let board = "[board]\nshort_rows = true\nincoming = '''\nG G G G G\n B B B B\n'''\nrows = '. R . R .'";
    let mut game = game(&format!("{board}\n[rules]\nqueue = 'R B G'"));
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().status), (vec!["B B B B".to_owned()], Status::Playing));
    play(&mut game, "0");
    assert_eq!(rows(&game), ["G G G G G"]);
    play(&mut game, "0");
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn a_tall_level_scrolls_back_to_its_depth_and_gaps_drop_bubbles_unscored() {
    let board =
        "[board]\nshort_rows = true\nincoming = '''\nG G G G G\n B . . .\n'''\nrows = '''\nY Y # # #\n . R R .\n'''";
    let mut game = game(&format!("{board}\n[rules]\nqueue = 'R'\npressure = 'scroll'"));
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().score), (vec!["B . . .".to_owned(), "Y Y # # #".to_owned()], 30));

    let board = board.replace("Y Y # # #", "Y . Y # #");
    let mut game = crate::support::game(&format!("{board}\n[rules]\nqueue = 'R'\npressure = 'scroll'"));
    play(&mut game, "0");
    assert_eq!((rows(&game), game.progress().score), (vec!["B . . .".to_owned(), "Y . . . .".to_owned()], 30));
}

#[test]
fn an_emptied_board_gets_a_row_while_the_goal_is_unmet() {
    let mut game = narrow(". R . R .", "queue = 'R'\npressure = 'none'\n[goal]\nscore = 500");
    play(&mut game, "0");
    assert_eq!((game.rows().len(), game.rows()[0].len(), game.progress().status), (1, 4, Status::Playing));
}

#[test]
fn a_bank_shot_earns_its_bonus_for_each_bounce() {
    let mut game = narrow("R R R R R", "queue = 'R'\nbank_bonus = 100");
    play(&mut game, "30");
    assert_eq!(game.progress().score, 160);
}

#[test]
fn pressure_quickens_as_shots_are_made() {
    let mut game = narrow("# . . . W", "queue = 'R G B Y P'\npressure_after = 3\nquicken_every = 3");
    play(&mut game, "-10 0 10");
    assert_eq!(seen(&game).pressure, 0);
    play(&mut game, "-30");
    assert_eq!(seen(&game).pressure, 1);
    play(&mut game, "30");
    assert_eq!(seen(&game).pressure, 0);
}

#[test]
fn a_board_with_no_picture_is_staggered_either_way() {
    let level = level("[board]\nrandom_rows = 8");
    let indented = (0..40).filter(|&seed| seen(&Game::new(level.clone(), seed)).board.layout().indent_first_row);
    assert!((10..30).contains(&indented.count()));
}

#[test]
fn the_shot_that_quickens_the_pressure_is_still_counted_at_the_old_pace() {
    let mut game = narrow("# . . . W", "queue = 'R G B'\npressure_after = 3\nquicken_every = 2");
    play(&mut game, "-10 10");
    assert_eq!(seen(&game).pressure, 2);
}

#[test]
fn a_swap_is_among_the_moves_only_if_it_would_change_the_bubble() {
    let offers_swap = |rules: &str| {
        let game = narrow("R G . . .", rules);
        let Position::Shooter(playing) = game.position() else { panic!() };
        playing.puzzle.moves(&playing.state).contains(&Move::Swap)
    };
    assert_eq!(
        ["queue = 'R G'", "queue = 'R R'", "queue = 'R G'\nswap = false"].map(offers_swap),
        [true, false, false]
    );
}

#[test]
fn survivors_are_the_first_bubbles_that_are_left_in_their_first_places() {
    let mut game = narrow("B R R . G", "queue = 'R G'\npressure_counts = 'shots'\npressure_after = 1");
    play(&mut game, "0");
    assert_eq!(rows(&game).len(), 2, "a row has come in above them");
    assert!(seen(&game).board.survivors().eq([Place::new(0, 0), Place::new(0, 4)]));
}
