//! What is kept between runs, and what happens when it cannot be.

use std::fs;

use bubble_model::{Draft, Game, Recording};
use bubble_storage::{Disk, Storage};
use bubble_view::{Art, words};

use crate::rig::{Rig, SEED, shipped};

fn win_the_first_level(rig: &mut Rig) -> u64 {
    rig.choose("Play");
    rig.win(&shipped(0, 0))
}

#[test]
fn a_win_is_kept_and_opens_the_next_two_levels() {
    let mut rig = Rig::new();
    rig.choose("Map");
    rig.choose("2");
    assert_eq!((rig.arts(Art::NodeOpen).len(), rig.shows("SCORE")), (1, false));
    rig.choose("Back");
    let score = win_the_first_level(&mut rig);

    let mut rig = rig.restart();
    rig.choose("Map");
    assert_eq!([Art::NodeWon, Art::NodeOpen].map(|node| rig.arts(node).len()), [1, 2]);
    rig.key("ArrowLeft");
    rig.expect(&format!("Best score: {}", words::number(score)));
}

#[test]
fn stopping_in_the_middle_of_any_move_keeps_that_move() {
    let win = bubble_bot::solve(&shipped(0, 0), SEED).unwrap();
    let (mut rig, mut game) = (Rig::new(), Game::new(shipped(0, 0), SEED));
    rig.choose("Play");
    for &played in win.history() {
        rig.make(&mut game, played);
        rig = rig.restart();
        if !game.progress().is_over() {
            rig.choose("Continue");
            assert_eq!(rig.reading("SCORE"), words::number(game.progress().score));
        }
    }
    rig.choose("Map");
    rig.expect("3 of 72 stars");
}

#[test]
fn starting_again_forgets_the_unfinished_game() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.skip_lessons();
    rig.key("Space");
    rig.pause();
    rig.choose("Start again");
    assert_eq!(rig.reading("SHOTS"), "0");
    assert!(!rig.restart().shows("Continue"));
}

#[test]
fn each_lesson_is_given_once() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.expect("Match three");
    rig.skip_lessons();
    let mut rig = rig.restart();
    rig.choose("Play");
    assert!(rig.shows("SCORE") && !rig.shows("Got it"));
}

#[test]
fn a_damaged_save_is_kept_aside_and_the_game_goes_on() {
    let mut rig = Rig::with_files(&[("home/progress.toml", "format = 1\nlevels = [[[")], None);
    rig.expect("progress.damaged");
    win_the_first_level(&mut rig);
    let mut rig = rig.restart();
    assert_eq!(fs::read_to_string(rig.path("home/progress.damaged")).unwrap(), "format = 1\nlevels = [[[");
    rig.choose("Map");
    rig.expect("3 of 72 stars");
}

#[test]
fn a_save_that_is_read_only_or_from_a_newer_version_is_left_as_it_is() {
    for (text, cause) in [("format = 2\nmore = true", "newer version"), ("format = 1", "read-only")] {
        let mut rig = Rig::with_files(&[("home/progress.toml", text)], None);
        let path = rig.path("home/progress.toml");
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(cause == "read-only");
        fs::set_permissions(&path, permissions).unwrap();
        rig.choose("Play");
        rig.skip_lessons();
        rig.wait_for(cause);
        rig.win(&shipped(0, 0));
        rig.choose("Choose a level");
        rig.expect("3 of 72 stars");
        let _kept = rig.restart();
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn the_game_plays_when_its_folder_cannot_be_made() {
    let mut rig = Rig::with_files(&[("home", "a file is in the way")], None);
    rig.wait_for("Cannot save");
    win_the_first_level(&mut rig);
}

#[test]
fn two_copies_keep_each_others_results_and_settings() {
    let mut first = Rig::new();
    let mut second = first.beside();
    for (rig, setting) in [(&mut first, "Music"), (&mut second, "Game speed")] {
        ["Settings", setting, "Back"].into_iter().for_each(|label| rig.choose(label));
    }
    win_the_first_level(&mut first);
    second.choose("Map");
    (0..2).for_each(|_| second.choose_icon(Art::IconLeft));
    second.choose("1");
    second.win(&shipped(5, 0));
    drop(second);

    let mut rig = first.restart();
    let progress = fs::read_to_string(rig.path("home/progress.toml")).unwrap();
    assert!(progress.contains("1-shallows/01") && progress.contains("classic/01"), "{progress}");
    rig.choose("Settings");
    assert_eq!([rig.reading("Music"), rig.reading("Game speed")], ["80%", "150%"]);
}

/// Never change these samples: every later version must open them.
#[test]
fn saves_in_format_1_still_open() {
    let files = [
        ("home/progress.toml", include_str!("../stored/progress-1.toml")),
        ("home/settings.toml", include_str!("../stored/settings-1.toml")),
    ];
    let mut rig = Rig::with_files(&files, None);
    rig.choose("Map");
    rig.expect("5 of 72 stars");
    ["Back", "Endless"].into_iter().for_each(|label| rig.choose(label));
    rig.expect("1.   4,210");
    ["Back", "Settings"].into_iter().for_each(|label| rig.choose(label));
    assert_eq!([rig.reading("Music"), rig.reading("Aim guide"), rig.reading("Timers")], ["30%", "Short", "Off"]);
    rig.choose("Keys");
    rig.expect("Q");
}

#[test]
fn a_win_that_cannot_be_written_deletes_nothing_and_is_tried_again() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.skip_lessons();
    rig.app.finish_saving();
    let (path, unfinished) = (rig.path("home/progress.toml"), rig.path("home/unfinished/1-shallows-01-bunting.replay"));
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    rig.win(&shipped(0, 0));
    rig.app.finish_saving();
    assert!(unfinished.exists() && !fs::read_to_string(&path).unwrap().contains("stars"));

    fs::set_permissions(&path, writable).unwrap();
    let mut rig = rig.restart();
    rig.choose("Map");
    rig.expect("3 of 72 stars");
    assert!(!unfinished.exists());
}

#[test]
fn a_win_after_an_undo_says_that_it_does_not_count() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.win(&shipped(0, 0));
    assert!(!rig.shows("does not count"));
    ["F6", "F5"].into_iter().for_each(|key| rig.key(key));
    rig.wait(0.2);
    rig.win(&shipped(0, 0));
    rig.expect("does not count");
}

#[test]
fn a_game_that_outgrows_a_recording_keeps_its_score_and_its_last_readable_save() {
    let text = "kind = 'match3'\ncolours = 6\nboard = { columns = 4, random_rows = 4 }\ngoal.endless = true";
    let mut game = Game::new(Draft::read("long", text).level().unwrap().clone(), SEED);
    for _ in 0..Recording::MAX_MOVES {
        game.play(game.moves()[0]).unwrap();
    }
    let files = [
        ("home/unfinished/endless-match3.replay", &*Recording::of(game.clone()).to_toml().unwrap()),
        ("home/progress.toml", "format = 1\nlast_played = 'endless/match3'"),
    ];
    let mut rig = Rig::with_files(&files, None);
    rig.choose("Continue");
    for _ in 0..2 {
        let next = game.moves()[0];
        rig.make(&mut game, next);
        rig.expect("too long");
        rig.wait(2.5);
    }
    rig.key("F8");
    rig.wait_for("over 20000 moves");

    let mut rig = rig.restart();
    rig.choose("Endless");
    rig.expect(&format!("1.   {}", words::number(game.progress().score)));
    assert_eq!(rig.texts().iter().filter(|text| text.starts_with("Moves:")).count(), 1);
    assert!(Disk.replay(&rig.path("home/unfinished/endless-match3.replay")).is_ok());
}

#[test]
fn settings_in_format_1_keep_their_keys_and_opponent_when_they_are_next_saved() {
    let mut rig = Rig::with_files(&[("home/settings.toml", include_str!("../stored/settings-1.toml"))], None);
    ["Settings", "Music"].into_iter().for_each(|label| rig.choose(label));
    let mut rig = rig.restart();
    let text = fs::read_to_string(rig.path("home/settings.toml")).unwrap();
    assert!(text.starts_with("format = 2") && text.contains(r#"swap = ["Q", "ControlRight"]"#), "{text}");
    rig.choose("Versus");
    rig.expect("Second player");
}

#[test]
fn settings_that_lack_an_action_or_have_an_unknown_one_are_not_damaged() {
    let text = "format = 2\n[keys]\nconfirm = ['F', 'Enter']\ndance = ['J', 'K']";
    let mut rig = Rig::with_files(&[("home/settings.toml", text)], None);
    ["Settings", "Music", "Keys"].into_iter().for_each(|label| rig.choose(label));
    assert_eq!([rig.texts().contains(&"F".to_owned()), rig.shows("Left Shift")], [true, true]);
    let rig = rig.restart();
    assert!(fs::read_to_string(rig.path("home/settings.toml")).is_ok_and(|text| text.contains("dance")));
}
