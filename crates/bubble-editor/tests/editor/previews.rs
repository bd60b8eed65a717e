use egui::{Key, PointerButton};

use crate::rig::{MATCH3, Rig};

/// A shot straight up lands in row 2, column 4, between the two reds.
const HANGING: &str = "board.short_rows = true\nboard.rows = ['G G . R R . B B', ' . . Y . . . .']";

#[test]
fn a_shot_is_previewed_chained_and_taken_back_without_touching_the_level() {
    let mut rig = Rig::new(HANGING);
    rig.click("Aim");
    let above = rig.at((2, 4));
    rig.point_at(above);
    assert!(rig.shows("Aim 0.00° · 0 bounces · lands at row 2, column 4 · pops 3, drops 1 · +40 points"));
    rig.click("Blue");
    rig.point_at(above);
    assert!(rig.shows("pops 0, drops 0"));
    rig.click("Bomb");
    rig.click("Reachable");
    rig.gesture(PointerButton::Primary, &[above]);
    assert!(rig.shows("lands at row 1") && rig.shows("after move 1"));
    rig.gesture(PointerButton::Secondary, &[above]);
    assert!(rig.shows("lands at row 2") && !rig.shows("after move 1"));
    assert!(!rig.is_unsaved());
}

#[test]
fn a_swap_is_previewed_and_an_illegal_one_says_why() {
    let mut rig = Rig::new(MATCH3);
    rig.click("Swap");
    let towards = |rig: &Rig, from, to| rig.at(from).lerp(rig.at(to), 0.3);
    rig.point_at(towards(&rig, (2, 2), (1, 2)));
    assert!(rig.shows("Swap 2,2:1,2 · clears"));
    rig.point_at(towards(&rig, (1, 1), (2, 1)));
    assert!(rig.shows("the swap makes no run of three"));
}

#[test]
fn one_key_plays_the_unsaved_level_and_returns_to_the_same_place() {
    let mut rig = Rig::new("board.columns = 6");
    rig.stroke(&[(1, 3), (1, 4)]);
    let (text, place) = (rig.text(), rig.at((1, 1)));
    rig.key(Key::F5);
    rig.key(Key::Space);
    rig.wait_until(|rig| rig.shows("Won: 30 points"));
    rig.click("Back to editing");
    assert_eq!((rig.text(), rig.at((1, 1))), (text, place));
    rig.stroke(&[(1, 1)]);
    assert_eq!(rig.rows(), ["R . R R . ."]);
}
