//! Loading levels, packs and recordings, right or wrong.

use bubble_game::Event;
use bubble_view::Art;

use crate::rig::{PAIR, Rig};

fn named(name: &str) -> String {
    PAIR.replace("Pair", name)
}

#[test]
fn a_pack_plays_in_order_and_touches_no_progress() {
    let (first, second) = (named("First"), named("Second"));
    let mut rig = Rig::with_files(&[("包 1/10.toml", &second), ("包 1/9.toml", &first)], Some("包 1"));
    rig.expect("First");
    rig.key("Space");
    rig.wait(4.0);
    rig.choose("Next level");
    rig.expect("Second");
    assert!(!rig.restart().path("home/progress.toml").exists());
}

#[test]
fn whatever_is_dropped_opens_or_says_what_is_wrong() {
    let files = [
        ("a.toml", PAIR),
        ("b.replay", "format = 1"),
        ("c/pack.toml", "levels = ['../a.toml']"),
        ("d.png", "\u{1}PNG"),
        ("e/notes.txt", ""),
    ];
    let mut rig = Rig::with_files(&files, None);
    for (name, words) in [
        ("a.toml", "Pair"),
        ("b.replay", "missing field"),
        ("c", "outside the pack"),
        ("d.png", "Line 1"),
        ("e", "no level files"),
        ("gone.toml", "cannot read"),
    ] {
        rig.app.handle(Event::Dropped(rig.path(name)));
        rig.expect(words);
    }
}

#[test]
fn a_saved_file_reloads_within_half_a_second_even_behind_another_window() {
    let mut rig = Rig::playing(PAIR);
    rig.app.handle(Event::Focus(false));
    rig.write("level.toml", &named("Changed"));
    rig.wait(0.3);
    assert!(rig.shows("Changed") && !rig.shows("Paused"));
}

#[test]
fn a_bad_save_shows_its_line_cause_and_fix_while_the_game_carries_on() {
    let mut rig = Rig::playing("board.random_rows = 3");
    rig.write("level.toml", "board.random_rows = 3\ncolour = 5");
    rig.wait(0.3);
    ["Line 2: unknown key `colour`; did you mean `colours`?", "colour = 5"]
        .into_iter()
        .for_each(|words| rig.expect(words));
    rig.key("Space");
    rig.write("level.toml", "board.random_rows = 3");
    rig.wait(0.3);
    assert_eq!((rig.shows("Line 2"), rig.reading("SHOTS")), (false, "1".to_owned()));
}

#[test]
fn mending_a_file_that_would_not_open_starts_it() {
    let mut rig = Rig::playing("[board]\nrows = 'R R X R'");
    rig.expect("Line 2");
    rig.write("level.toml", PAIR);
    rig.wait(0.3);
    rig.expect("SCORE");
}

#[test]
fn the_custom_screen_pages_browses_and_follows_the_folder() {
    let mut rig = Rig::with_files(&[("elsewhere/far.toml", &named("Far"))], None);
    rig.choose("Custom");
    rig.expect("no levels here yet");
    (1..=12).for_each(|number| rig.write(&format!("home/levels/{number}.toml"), &named(&format!("Level {number}"))));
    rig.wait_for("1 of 2");
    rig.choose_icon(Art::IconRight);
    rig.expect("Level 12");
    rig.write("home/levels/12.toml", &named("Renamed"));
    rig.wait_for("Renamed");
    ["Up a folder", "Up a folder", "elsewhere", "Far"].into_iter().for_each(|label| rig.choose(label));
    rig.expect("SCORE");
}

#[test]
fn the_saves_are_not_listed_as_broken_levels() {
    let mut rig = Rig::with_files(&[("home/progress.toml", "format = 1")], None);
    ["Custom", "Up a folder"].into_iter().for_each(|label| rig.choose(label));
    assert!(rig.shows("levels") && !rig.shows("progress.toml"));
}
