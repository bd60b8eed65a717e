//! Playing with fingers.

use bubble_view::{Art, Rect, Touch};
use glam::{Vec2, vec2};

use crate::rig::{Device, Rig};

const TARGET: Vec2 = vec2(250.0, 400.0);

fn phone(level: Option<&str>) -> Rig {
    let mut rig = level.map_or_else(Rig::new, Rig::playing);
    rig.device = Device::Finger;
    rig.resize(vec2(360.0, 640.0));
    rig
}

fn shooter() -> Rig {
    phone(Some("board.rows = 'R G B Y R G B Y'\nrules = { queue = 'R G', pressure = 'none' }"))
}

fn launcher(rig: &Rig) -> Vec2 {
    rig.arts(Art::LauncherRing)[0].centre()
}

/// Moves a finger that is down, or comes down at the first point, and leaves it at the last.
fn drag(rig: &mut Rig, points: &[Vec2]) {
    rig.touch(0, Touch::Began, points[0]);
    for &point in points {
        rig.touch(0, Touch::Moved, point);
        rig.wait(0.2);
    }
}

fn shots_after(rig: &mut Rig, touch: Touch, at: Vec2) -> String {
    rig.touch(0, touch, at);
    rig.wait(2.0);
    rig.reading("SHOTS")
}

#[test]
fn a_drag_aims_above_the_finger_and_only_lifting_fires() {
    let mut rig = shooter();
    drag(&mut rig, &[vec2(100.0, 450.0), TARGET]);
    let barrel = rig.app.draw().sprites.into_iter().find(|sprite| sprite.image == Art::LauncherBarrel.into()).unwrap();
    let to_finger = TARGET - launcher(&rig);
    let guide_at_finger = launcher(&rig).y - to_finger.x / barrel.rotation.tan();
    assert!(TARGET.y - guide_at_finger > 44.0, "the guide passes at {guide_at_finger}");
    assert_eq!(rig.reading("SHOTS"), "0");
    assert_eq!(shots_after(&mut rig, Touch::Lifted, TARGET), "1");
}

#[test]
fn sliding_back_to_the_launcher_hides_the_guide_and_cancels() {
    let mut rig = shooter();
    let back = launcher(&rig);
    drag(&mut rig, &[TARGET, back]);
    assert!(rig.arts(Art::Ghost).is_empty());
    assert_eq!(shots_after(&mut rig, Touch::Lifted, back), "0");
}

#[test]
fn a_touch_that_the_system_takes_over_fires_nothing() {
    let mut rig = shooter();
    drag(&mut rig, &[TARGET]);
    assert_eq!(shots_after(&mut rig, Touch::Cancelled, TARGET), "0");
}

#[test]
fn a_second_finger_neither_aims_nor_fires() {
    let mut rig = shooter();
    drag(&mut rig, &[TARGET]);
    let landing = rig.arts(Art::Ghost);
    rig.touch(1, Touch::Began, vec2(40.0, 400.0));
    rig.touch(1, Touch::Lifted, vec2(40.0, 400.0));
    rig.wait(2.0);
    assert_eq!((rig.arts(Art::Ghost), rig.reading("SHOTS")), (landing, "0".to_owned()));
}

#[test]
fn a_tap_on_the_launcher_swaps() {
    let mut rig = shooter();
    let (pivot, green) = (launcher(&rig), Art::Bubble(bubble_model::Colour::Green));
    let is_green_loaded = |rig: &Rig| rig.arts(green).iter().any(|bubble| bubble.contains(pivot));
    assert!(!is_green_loaded(&rig));
    rig.point_at(pivot);
    rig.wait(1.0);
    assert!(is_green_loaded(&rig) && rig.reading("SHOTS") == "0");
}

#[test]
fn a_swipe_swaps_gems() {
    let mut rig =
        phone(Some("kind = 'match3'\ncolours = 4\nboard.rows = ['G R B Y', 'R G R B', 'B Y G Y', 'Y B Y G']"));
    let red = rig.arts(Art::Gem(bubble_model::Colour::Red));
    let top = red.iter().min_by(|a, b| a.min.y.total_cmp(&b.min.y)).copied().unwrap();
    drag(&mut rig, &[top.centre(), top.at(0.5, 1.2)]);
    assert_eq!(rig.reading("MOVES LEFT"), "19");
}

#[test]
fn two_people_each_aim_on_their_own_side_at_once() {
    let mut rig = Rig::with_files(&[("home/settings.toml", "format = 2\nopponent = 'person'")], None);
    ["Versus", "Start"].into_iter().for_each(|label| rig.choose(label));
    let fingers = [(7, vec2(600.0, 400.0)), (8, vec2(680.0, 400.0))];
    fingers.into_iter().for_each(|(finger, at)| rig.touch(finger, Touch::Began, at));
    rig.wait(0.3);
    let barrels = rig.app.draw().sprites.into_iter().filter(|sprite| sprite.image == Art::LauncherBarrel.into());
    assert!(barrels.map(|barrel| barrel.rotation.signum()).eq([1.0, -1.0]));
}

#[test]
fn tips_name_the_device_in_use() {
    for (device, words) in
        [(Device::Finger, "lift to fire"), (Device::Pad, "with the stick"), (Device::Keys, "press Space")]
    {
        let mut rig = phone(None);
        rig.device = device;
        rig.choose("Play");
        rig.expect(words);
    }
}

#[test]
fn on_the_map_a_first_tap_describes_a_level() {
    let mut rig = phone(None);
    ["Map", "2"].into_iter().for_each(|label| rig.choose(label));
    rig.expect("Sea Grapes");
    rig.choose("1");
    assert!(rig.shows("Bunting") && !rig.shows("Got it"));
    rig.choose("Play");
    rig.expect("Got it");
}

#[test]
fn a_dense_screen_shows_the_same_picture_larger_and_takes_taps_in_its_own_pixels() {
    let mut rig = phone(None);
    let in_points: Vec<Rect> = rig.arts(Art::IconMap);
    rig.app.resize(vec2(1080.0, 1920.0), 3.0);
    assert_eq!(rig.arts(Art::IconMap)[0].size, in_points[0].size * 3.0);
    rig.choose("Map");
    rig.expect("0 of 72 stars");
}
