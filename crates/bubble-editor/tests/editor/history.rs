//! Undoing across levels, and commands that come in the middle of a gesture.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton};

use crate::rig::{MATCH3, Rig, SHOOTER};

fn pack() -> Rig {
    Rig::with_files(&[("pack/a.toml", SHOOTER), ("pack/b.toml", SHOOTER)], Some("pack"))
}

fn press(rig: &mut Rig, cell: (usize, usize), pressed: bool) {
    let pos = rig.at(cell);
    rig.point_at(pos);
    rig.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
    rig.settle();
}

#[test]
fn undo_takes_back_the_latest_change_wherever_it_was_and_shows_it() {
    let mut rig = pack();
    rig.ctrl(Key::D);
    rig.stroke(&[(1, 3)]);
    rig.key(Key::PageUp);
    rig.ctrl(Key::Z);
    assert!(rig.editor().document().path().unwrap().ends_with("a-copy.toml") && rig.text() == SHOOTER);
    assert_eq!(rig.read("pack/a-copy.toml"), SHOOTER);
    rig.ctrl(Key::Y);
    rig.ctrl(Key::Q);
    assert!(rig.shows("Save your changes?"));
}

#[test]
fn the_edit_menu_says_what_will_be_undone_and_redone() {
    let mut rig = pack();
    rig.stroke(&[(1, 3)]);
    rig.ctrl(Key::D);
    rig.ctrl(Key::Z);
    rig.menu(&["Edit"]);
    assert!(rig.shows("Undo: Paint in a") && rig.shows("Redo: Duplicate a"));
}

#[test]
fn the_history_panel_lists_the_steps_and_goes_to_any_of_them() {
    let mut rig = pack();
    rig.stroke(&[(1, 3)]);
    rig.enter("Move limit", "9");
    rig.ctrl(Key::D);
    rig.click("History");
    rig.click("As it was opened");
    assert!(rig.text() == SHOOTER && !rig.path("pack/a-copy.toml").exists());
    rig.click("Set rules.moves in a");
    assert!(rig.rows()[0].starts_with("R R R") && rig.text().contains("moves = 9") && rig.shows("Duplicate a"));
}

#[test]
fn any_command_ends_a_stroke() {
    let commands: [&dyn Fn(&mut Rig); 4] = [
        &|rig| (0..2).for_each(|_| rig.key(Key::F5)),
        &|rig| (0..2).for_each(|_| rig.ctrl(Key::U)),
        &|rig| rig.ctrl(Key::Z),
        &|rig| rig.key(Key::PageDown),
    ];
    for (index, command) in commands.into_iter().enumerate() {
        let mut rig = pack();
        press(&mut rig, (1, 3), true);
        assert!(rig.is_unsaved());
        command(&mut rig);
        let text = rig.text();
        press(&mut rig, (1, 6), false);
        let elsewhere = rig.at((2, 2));
        rig.point_at(elsewhere);
        assert_eq!(rig.text(), text, "command {index}");
    }
}

#[test]
fn flipping_a_full_board_twice_restores_it() {
    let full =
        "[board]\nrows = '''\nR R G G B B Y Y R\n R G G B B Y Y R R\nG G B B Y Y R R G\n . . . . . . . . .\n'''\n";
    for key in [Key::X, Key::Y] {
        let mut rig = Rig::new(full);
        rig.ctrl(Key::A);
        rig.key(key);
        assert!(rig.text() != full && rig.text().matches('.').count() == 9, "{}", rig.text());
        rig.key(key);
        assert_eq!(rig.text(), full);
    }
}

#[test]
fn pieces_that_a_smaller_board_loses_are_announced() {
    let mut rig = Rig::new(SHOOTER);
    rig.enter("Columns", "4");
    assert!(rig.shows("no longer fit on the board: 1."));
}

#[test]
fn aiming_shows_the_board_of_a_tall_level_that_was_scrolled_up() {
    let mut rig = Rig::new(SHOOTER);
    rig.enter("Incoming rows", "60");
    let (top_row, middle) = (rig.at((61, 1)), rig.at((63, 4)));
    rig.gesture(PointerButton::Middle, &[middle]);
    rig.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, 1500.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    rig.run_steps(10);
    assert!(rig.at((61, 1)).y > 900.0);
    rig.key(Key::A);
    assert_eq!(rig.at((61, 1)), top_row);
}

#[test]
fn a_level_reloads_while_another_file_in_its_folder_never_rests() {
    let mut rig = Rig::new(SHOOTER);
    fs::write(rig.path("level.toml"), MATCH3).unwrap();
    rig.wait_until(|rig| {
        fs::write(rig.path("busy.toml"), "").unwrap();
        rig.text() == MATCH3
    });
}

#[cfg(unix)]
#[test]
fn a_change_that_was_not_reported_is_found_on_gaining_the_focus() {
    let mut rig = Rig::with_files(&[("elsewhere/a.toml", SHOOTER), ("pack/b.toml", SHOOTER)], None);
    std::os::unix::fs::symlink(rig.path("elsewhere/a.toml"), rig.path("pack/a.toml")).unwrap();
    rig = rig.restart(Some("pack"));
    fs::write(rig.path("elsewhere/a.toml"), MATCH3).unwrap();
    rig.event(Event::WindowFocused(true));
    rig.settle();
    assert_eq!(rig.text(), MATCH3);
}

#[test]
fn a_file_that_cannot_be_loaded_is_not_offered_for_loading() {
    let mut rig = Rig::new(SHOOTER);
    fs::write(rig.path("level.toml"), b"name = '\xb5\xc6'").unwrap();
    rig.ctrl(Key::S);
    assert!(rig.shows("is not UTF-8") && !rig.shows("Load the file"));
    rig.click("Cancel");
    assert!(rig.text() == SHOOTER && fs::read(rig.path("level.toml")).unwrap() == b"name = '\xb5\xc6'");
}
