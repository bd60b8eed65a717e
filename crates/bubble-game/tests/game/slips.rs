//! Input that was meant for something else.

use bubble_game::Event;
use bubble_view::{Art, Input};
use glam::{Vec2, vec2};

use crate::rig::{PAIR, Rig};

const LEVEL: &str = "board.random_rows = 3";

fn centre_of(rig: &Rig, label: &str) -> Vec2 {
    rig.app.draw().texts().find(|(words, _)| *words == label).unwrap().1.centre()
}

#[test]
fn a_player_who_is_still_clicking_does_not_skip_the_result() {
    let mut rig = Rig::playing(PAIR);
    rig.key("Space");
    rig.wait(6.0);
    let again = centre_of(&rig, "Play again");
    rig.choose("Play again");
    rig.key("Space");
    for _ in 0..40 {
        rig.click(again);
        rig.wait(0.2);
    }
    rig.expect("Level complete!");
    rig.wait(0.4);
    rig.choose("Play again");
    assert!(!rig.shows("Level complete!"));
}

#[test]
fn a_double_click_on_resume_spends_no_shot() {
    let mut rig = Rig::playing(LEVEL);
    rig.pause();
    let resume = centre_of(&rig, "Resume");
    for _ in 0..2 {
        rig.click(resume);
        rig.wait(0.15);
    }
    rig.wait(2.0);
    assert_eq!((rig.reading("SHOTS").as_str(), rig.shows("Paused")), ("0", false));
    rig.click(resume);
    rig.wait(2.0);
    assert_eq!(rig.reading("SHOTS"), "1");
}

#[test]
fn alt_and_enter_is_fullscreen_and_fires_nothing() {
    let mut rig = Rig::playing(LEVEL);
    rig.hold("AltLeft", true);
    ["Enter", "Space"].into_iter().for_each(|key| rig.key(key));
    rig.hold("AltLeft", false);
    rig.wait(2.0);
    assert_eq!((rig.app.is_fullscreen(), rig.reading("SHOTS").as_str()), (true, "0"));
}

#[test]
fn a_key_that_is_held_from_play_does_not_move_about_the_pause_card() {
    let mut rig = Rig::playing(LEVEL);
    rig.hold("ArrowRight", true);
    rig.key("Escape");
    rig.key("ArrowDown");
    rig.app.handle(Event::Key { name: "ArrowRight".to_owned(), is_down: true, is_repeat: true });
    rig.key("Enter");
    rig.expect("SHOTS");
}

#[test]
fn only_a_pointer_that_has_moved_takes_the_focus() {
    for (moved, shown) in [(0.0, "SCORE"), (1.0, "Music")] {
        let mut rig = Rig::new();
        let settings = centre_of(&rig, "Settings");
        rig.wait(5.0);
        for at in [settings, settings + vec2(moved, 0.0)] {
            rig.app.handle(Event::Mouse(Input::PointerMoved(at)));
        }
        rig.key("Enter");
        rig.expect(shown);
    }
}

fn gems_after_a_wait(settings: &str) -> (Vec<bubble_view::Scene>, usize) {
    let files = [("level.toml", "kind = 'match3'\nboard.random_rows = 6"), ("home/settings.toml", settings)];
    let mut rig = Rig::with_files(&files, Some("level.toml"));
    let sprites = rig.app.draw().sprites.len();
    rig.wait(8.0);
    let frames: Vec<_> = (0..5).map(|_| (rig.wait(0.15), rig.app.draw()).1).collect();
    assert!(!rig.arts(Art::IconHint).is_empty());
    let added = frames[0].sprites.len() - sprites;
    (frames, added)
}

#[test]
fn with_reduced_motion_the_unasked_hint_is_still() {
    let (frames, markers) = gems_after_a_wait("format = 2\nreduced_motion = true");
    assert!(markers > 0 && frames.iter().all(|frame| *frame == frames[0]));
}

#[test]
fn the_unasked_hint_can_be_turned_off() {
    assert_eq!(gems_after_a_wait("format = 2\nreduced_motion = true\nidle_hints = false").1, 0);
}
