//! Aiming, and rebinding keys.

use bubble_game::Event;
use bubble_view::{Art, Input};
use gilrs::Axis;
use glam::vec2;

use crate::rig::{PAIR, Rig};

const LEVEL: &str = "board.random_rows = 3";

/// In degrees.
fn aim(rig: &Rig) -> f32 {
    rig.app
        .draw()
        .sprites
        .iter()
        .find(|sprite| sprite.image == Art::LauncherBarrel.into())
        .unwrap()
        .rotation
        .to_degrees()
}

#[test]
fn the_device_that_was_used_last_aims() {
    let mut rig = Rig::playing(LEVEL);
    rig.app.handle(Event::Mouse(Input::PointerMoved(vec2(900.0, 300.0))));
    let by_mouse = aim(&rig);
    rig.hold("ArrowLeft", true);
    rig.wait(1.0);
    rig.hold("ArrowLeft", false);
    rig.wait(1.0);
    assert!(by_mouse > 30.0 && aim(&rig) < 0.0);
    rig.app.handle(Event::Mouse(Input::PointerMoved(vec2(900.0, 300.0))));
    assert_eq!(aim(&rig), by_mouse);
}

#[test]
fn the_fine_key_and_a_light_push_aim_slowly() {
    let turned = |events: &[Event]| {
        let mut rig = Rig::playing(LEVEL);
        events.iter().for_each(|event| rig.app.handle(event.clone()));
        rig.wait(0.8);
        aim(&rig)
    };
    let key = |name: &str| Event::Key { name: name.to_owned(), is_down: true, is_repeat: false };
    let stick = |value| Event::Stick { pad: 0, axis: Axis::LeftStickX, value };
    assert!(turned(&[key("D")]) > 40.0 && turned(&[stick(0.6), stick(1.0)]) > 40.0);
    assert!((1.0..5.0).contains(&turned(&[key("ShiftLeft"), key("D")])) && (1.0..5.0).contains(&turned(&[stick(0.6)])));
    assert!(turned(&[stick(1.0), stick(0.1)]) < 0.5);
}

#[test]
fn one_click_made_during_a_flight_is_kept() {
    let mut rig = Rig::playing(LEVEL);
    for _ in 0..3 {
        rig.click(vec2(600.0, 200.0));
        rig.wait(0.05);
    }
    rig.wait(3.0);
    assert_eq!(rig.reading("SHOTS"), "2");
}

#[test]
fn a_rebound_key_works_after_a_restart_and_no_action_is_left_without_one() {
    let mut rig = Rig::with_files(&[("home/levels/pair.toml", PAIR)], None);
    ["Settings", "Keys", "Space"].into_iter().for_each(|label| rig.choose(label));
    rig.key("F5");
    rig.expect("F5 has a fixed use");
    rig.choose("Space");
    rig.key("X");

    let mut rig = rig.restart();
    ["Custom", "Pair"].into_iter().for_each(|label| rig.choose(label));
    rig.key("Space");
    assert_eq!(rig.reading("SHOTS"), "0", "Space now swaps");
    rig.key("X");
    rig.wait_for("Level complete!");
}

#[test]
fn a_hint_is_shown_on_request() {
    let mut rig = Rig::playing(PAIR);
    let before = rig.arts(Art::IconHint).len();
    rig.key("H");
    assert_eq!(rig.arts(Art::IconHint).len(), before + 1);
}

fn press(rig: &mut Rig, code: &str, meaning: &str) {
    Event::of_key(code, meaning, true, false).into_iter().for_each(|event| rig.app.handle(event));
    rig.wait(0.5);
}

#[test]
fn keys_that_type_go_by_their_place_in_any_layout() {
    for typed in ["a", "q", "ф"] {
        let mut rig = Rig::playing(LEVEL);
        press(&mut rig, "KeyA", typed);
        assert!(aim(&rig) < -10.0, "{typed}");
    }
}

#[test]
fn a_key_that_has_been_made_escape_pauses() {
    let mut rig = Rig::playing(LEVEL);
    press(&mut rig, "CapsLock", "Escape");
    rig.expect("Paused");
}

#[test]
fn a_key_is_shown_by_what_is_printed_on_it() {
    let mut rig = Rig::new();
    press(&mut rig, "KeyW", "z");
    let mut rig = rig.restart();
    ["Settings", "Keys"].into_iter().for_each(|label| rig.choose(label));
    assert!(rig.texts().contains(&"Z".to_owned()) && !rig.texts().contains(&"W".to_owned()));
}

#[test]
fn the_setting_follows_a_system_that_leaves_fullscreen() {
    let mut rig = Rig::new();
    rig.key("F11");
    rig.app.handle(Event::Fullscreen(false));
    assert!(!rig.restart().app.is_fullscreen());
}
