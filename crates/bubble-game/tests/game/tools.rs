//! The test tools and the viewer.

use bubble_game::Event;
use bubble_model::{Draft, Recording};
use bubble_storage::{Disk, Storage};
use bubble_view::{Art, Image, Input};
use glam::vec2;

use crate::rig::{Rig, SEED};

const LEVEL: &str = "colours = 3\nboard.random_rows = 4";

fn bubbles(rig: &Rig) -> Vec<(Image, [i32; 2])> {
    let on_board = rig
        .app
        .draw()
        .sprites
        .into_iter()
        .filter(|sprite| matches!(sprite.image, Image::Art(Art::Bubble(_))) && sprite.opacity == 1.0);
    on_board.map(|sprite| (sprite.image, sprite.rect.min.round().as_ivec2().into())).collect()
}

#[test]
fn undo_and_restarting_with_the_seed_bring_back_earlier_boards() {
    let mut rig = Rig::playing(LEVEL);
    let mut boards = vec![bubbles(&rig)];
    for _ in 0..2 {
        rig.key("Space");
        rig.wait(3.0);
        boards.push(bubbles(&rig));
    }
    assert_ne!(boards[2], boards[1]);
    rig.key("F6");
    assert_eq!(bubbles(&rig), boards[1]);
    rig.key("F5");
    assert_eq!(bubbles(&rig), boards[0]);
}

#[test]
fn the_overlay_shows_the_seed_cells_pressure_and_frame_time() {
    let mut rig = Rig::playing(LEVEL);
    rig.key("F3");
    ["Seed: 1", "1,1", "11,9", "Pressure: 0 of 5", "Frame:"].into_iter().for_each(|words| rig.expect(words));
}

#[test]
fn what_a_bot_wins_or_a_jump_reaches_is_not_progress() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.skip_lessons();
    rig.key("F7");
    rig.wait_for("Level complete!");
    (0..5).for_each(|_| rig.key("PageDown"));
    rig.expect("SUNLIT SHALLOWS · 6");
    let mut rig = rig.restart();
    rig.choose("Map");
    rig.expect("0 of 72 stars");
}

#[test]
fn starting_again_after_a_tool_gives_a_fresh_board() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.skip_lessons();
    for key in ["Space", "Space", "F6"] {
        rig.key(key);
        rig.wait(3.0);
        rig.skip_lessons();
    }
    assert_eq!(rig.reading("SHOTS"), "1");
    rig.pause();
    rig.choose("Start again");
    assert_eq!(rig.reading("SHOTS"), "0");
}

#[test]
fn a_message_does_not_wait_for_the_one_before() {
    let mut rig = Rig::new();
    rig.choose("Play");
    rig.skip_lessons();
    ["F8", "F5"].into_iter().for_each(|key| rig.key(key));
    ["Recording saved", "will not be saved"].into_iter().for_each(|words| rig.expect(words));
    rig.wait(10.0);
    assert!(!rig.shows("Recording saved") && !rig.shows("will not be saved"));
}

#[test]
fn one_key_saves_a_recording_and_never_over_another() {
    let mut rig = Rig::playing(LEVEL);
    ["F8", "Space", "F8"].into_iter().for_each(|key| rig.key(key));
    for (name, moves) in [("level-1", 0), ("level-1-2", 1)] {
        let recording = Disk.read_recording(&rig.path(&format!("home/levels/recordings/{name}.replay"))).unwrap();
        assert_eq!(recording.replay(|_, _, _| {}).unwrap().history().len(), moves);
    }
}

#[test]
fn the_viewer_plays_pauses_steps_scrubs_and_hands_over() {
    let win = bubble_bot::solve(Draft::read("level", LEVEL).level().unwrap(), SEED).unwrap();
    let (moves, recording) = (win.history().len(), Recording::of(win.clone()).to_toml().unwrap());
    let mut rig = Rig::with_files(&[("win.replay", &recording)], Some("win.replay"));
    let at = |position: usize| format!("{position} / {moves}");
    rig.wait_for(&at(moves));
    rig.wait(4.0);
    assert_eq!(rig.reading("SCORE"), win.progress().score.to_string());

    rig.choose_icon(Art::IconStepBack);
    rig.wait(3.0);
    rig.expect(&at(moves - 1));
    let drag = [
        Input::PointerDown(vec2(700.0, 636.0)),
        Input::PointerMoved(vec2(0.0, 300.0)),
        Input::PointerUp(vec2(0.0, 300.0)),
    ];
    drag.into_iter().for_each(|input| rig.app.handle(Event::Mouse(input)));
    rig.expect(&at(0));
    (0..3).for_each(|_| rig.choose_icon(Art::IconStepForward));
    rig.wait(5.0);
    rig.expect(&at(3));

    rig.choose("Take over");
    let mut game = win.rewound(3);
    for &played in &win.history()[3..] {
        rig.make(&mut game, played);
        rig.wait(3.0);
    }
    rig.wait_for("Level complete!");
}
