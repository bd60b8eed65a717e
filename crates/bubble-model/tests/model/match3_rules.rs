//! Each match-3 rule on a small board.

use bubble_model::match3::{Blast, Event, Step};
use bubble_model::{Game, IllegalMove, Loss, Status, Turn, row_text};

use crate::support::{game, play, rows};

fn board(rows: &str, rest: &str) -> Game {
    game(&format!("kind = 'match3'\ncolours = 8\n[board]\nrows = {:?}\n{rest}", rows.split('/').collect::<Vec<_>>()))
}

fn events(game: &mut Game, swap: &str) -> Vec<Event> {
    let Turn::Match3(events) = play(game, swap) else { panic!("not match-3") };
    events
}

fn first_step(events: &[Event]) -> &Step {
    events.iter().find_map(|event| if let Event::Cleared(step) = event { Some(step) } else { None }).unwrap()
}

/// What the first step of a swap leaves in place of something, as `cell@row,column`.
fn changed(mut game: Game, swap: &str) -> Vec<String> {
    let events = events(&mut game, swap);
    first_step(&events)
        .changed
        .iter()
        .map(|(place, cell)| format!("{cell}@{},{}", place.row + 1, place.column + 1))
        .collect()
}

#[test]
fn an_illegal_swap_changes_nothing_and_says_why() {
    let mut game = board("R G R/B R Y/# W% P", "");
    let before = rows(&game);
    for (swap, why) in [
        ("1,1:1,2", IllegalMove::NoRun),
        ("1,1:2,2", IllegalMove::NotNeighbours),
        ("2,1:3,1", IllegalMove::Immovable),
        ("3,3:3,2", IllegalMove::Immovable),
        ("3,3:3,4", IllegalMove::OffTheBoard),
    ] {
        assert_eq!(game.play(game.parse_move(swap).unwrap()), Err(why));
    }
    assert_eq!(game.parse_move("0,1:1,1"), Err(IllegalMove::NotASwap));
    assert_eq!((rows(&game), game.progress().moves), (before, 0));
}

#[test]
fn long_matches_make_specials_where_the_gem_was_moved() {
    assert_eq!(changed(board("R R G R/B Y R Y/W P C O", ""), "2,3:1,3"), ["R|@1,3"]);
    assert_eq!(changed(board("R B W/G R P/R Y C/R B O", ""), "2,2:2,1"), ["R=@2,1"]);
    assert_eq!(changed(board("R G R R/B R Y W/P R C O", ""), "1,1:1,2"), ["R+@1,2"]);
    assert_eq!(changed(board("R R G R R/B Y R Y B/W P C O W", ""), "2,3:1,3"), ["@@1,3"]);
    assert!(changed(board("R R G R/B Y R Y/W P C O", "[rules]\nspecials = false"), "2,3:1,3").is_empty());
}

#[test]
fn every_pair_of_specials_has_its_own_effect_and_each_fires_once() {
    let cleared = |pair: &str| {
        let rows = format!("RGBYPOC/BYPOCGB/POCGBYP/CGB{pair}PO/BYPOCGB/POCGBYP/CGBYPOC");
        let events = events(&mut board(&rows, ""), "4,5:4,4");
        let blasts: Vec<&Blast> = events
            .iter()
            .map_while(|event| match event {
                Event::Swapped(_) => Some(None),
                Event::Fired(blast) => Some(Some(blast)),
                _ => None,
            })
            .flatten()
            .collect();
        assert!(blasts.iter().enumerate().all(|(index, blast)| !blasts[..index].contains(blast)));
        let step = first_step(&events);
        assert!(step.cleared.is_sorted_by(|a, b| a.0 < b.0), "each cell scores once");
        assert_eq!(step.points, 10 * step.cleared.len() as u64);
        step.cleared.len()
    };
    let pairs = ["R=W|", "R=W=", "R|W+", "R+W+", "@R", "@R=", "@R+", "@@"];
    assert_eq!(pairs.map(cleared), [13, 13, 33, 25, 3, 14, 13, 49]);
}

#[test]
fn a_match_cracks_crates_beside_it_and_frees_locked_gems_in_it() {
    assert_eq!(changed(board("R G R%/#3 R #/W P C", ""), "2,2:1,2"), ["R@1,3", "#2@2,1", "_@2,3"]);
}

#[test]
fn gems_fall_past_holes() {
    let events = events(&mut board("W C O/. . ./R G R/B R Y", ""), "4,2:3,2");
    let Some(Event::Refilled(rows)) = events.iter().find(|event| matches!(event, Event::Refilled(_))) else { panic!() };
    assert_eq!(rows[1..].iter().map(|row| row_text(row)).collect::<Vec<_>>(), [". . .", "W C O", "B G Y"]);
}

#[test]
fn cells_that_no_gem_can_reach_stay_empty() {
    let mut game = board("#9 #9 #9/R G R/B R Y", "");
    play(&mut game, "3,2:2,2");
    assert_eq!(rows(&game), ["#8 #8 #8", "_ _ _", "B G Y"]);
    assert_eq!(game.progress().status, Status::Lost(Loss::Stuck));
}

#[test]
fn a_creature_is_rescued_at_the_bottom() {
    let mut game = board("W C O/$ R P/R G R", "[goal]\nrescue = true");
    play(&mut game, "2,2:3,2");
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn jelly_goes_a_layer_at_a_time() {
    let jellied = |jelly| {
        let mut game = board(
            "W C O/B R P/R G R",
            &format!("jelly = ['...', '...', '{jelly}']\n[rules]\nmoves = 1\n[goal]\njelly = true"),
        );
        play(&mut game, "2,2:3,2");
        game.progress().status
    };
    assert_eq!(["111", "121"].map(jellied), [Status::Won, Status::Lost(Loss::OutOfMoves)]);
}

#[test]
fn only_a_move_that_clears_more_than_three_lengthens_a_streak() {
    let streak_after = |rows| {
        let mut game = board(rows, "");
        let steps = events(&mut game, "1,3:2,3").into_iter().filter(|event| matches!(event, Event::Cleared(_)));
        assert_eq!(steps.count(), 1);
        game.progress().streak
    };
    assert_eq!(["R R B G/G Y R P/P O C W", "R R B R/G Y R P/P O C W"].map(streak_after), [0, 1]);
}
