use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use crate::rig::{MATCH3, Rig, SHOOTER};

fn edited() -> Rig {
    let mut rig = Rig::new(SHOOTER);
    rig.stroke(&[(1, 3)]);
    rig
}

/// Asks the window to close, answers the question if there is one, and says whether it closed.
fn close(rig: &mut Rig, answer: &str) -> bool {
    use egui_kittest::kittest::Queryable;
    rig.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    rig.step();
    assert!(rig.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose));
    rig.settle();
    rig.get_by_label(answer).click();
    rig.step();
    rig.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
}

#[test]
fn saving_changes_nothing_but_what_was_edited_in_crlf_files_too() {
    let text = "\u{feff}# Top\r\ncolors=5 # five\r\n[board]\r\nrows = '''\r\nr,r,g,g\r\n b,b,.,.\r\n''' # end\r\n";
    let mut rig = Rig::new(text);
    rig.ctrl(Key::S);
    assert_eq!(rig.read("level.toml"), text);
    rig.stroke(&[(2, 3)]);
    rig.ctrl(Key::S);
    assert_eq!(rig.read("level.toml"), text.replace("b,.,.", "b,R,."));
}

#[test]
fn save_takes_the_field_that_is_being_typed_in() {
    let mut rig = Rig::new(SHOOTER);
    rig.fill("Move limit", "17");
    rig.ctrl(Key::S);
    assert!(rig.read("level.toml").contains("moves = 17"));
    rig.fill("Name", "Half");
    rig.input_mut().events.push(egui::Event::Text("way".to_owned()));
    rig.ctrl(Key::S);
    assert!(rig.restart(Some("level.toml")).text().contains("name = \"Halfway\""));
}

#[test]
fn a_failed_save_keeps_the_old_bytes_and_the_unsaved_mark() {
    let mut rig = edited();
    let mut permissions = rig.path("level.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(rig.path("level.toml"), permissions).unwrap();
    rig.ctrl(Key::S);
    assert!(rig.shows("cannot save") && rig.is_unsaved() && rig.shows("level.toml •"));
    assert_eq!(rig.read("level.toml"), SHOOTER);
}

#[test]
fn a_draft_with_problems_can_be_saved() {
    let mut rig = Rig::new(SHOOTER);
    rig.stroke(&[(6, 6)]);
    rig.ctrl(Key::S);
    assert!(!rig.is_unsaved() && rig.shows("with errors"));
}

#[test]
fn save_as_adds_the_extension_and_asks_before_overwriting() {
    let mut rig = Rig::with_files(&[("level.toml", SHOOTER), ("taken.toml", MATCH3)], Some("level.toml"));
    rig.menu(&["File", "Save as…"]);
    rig.enter("File name", "a");
    assert_eq!(rig.read("a.toml"), SHOOTER);
    for (answer, text) in [("Cancel", MATCH3), ("Replace", SHOOTER)] {
        rig.menu(&["File", "Save as…"]);
        rig.enter("File name", "taken");
        rig.click(answer);
        assert_eq!(rig.read("taken.toml"), text);
    }
}

#[test]
fn a_clean_level_follows_its_file_but_not_while_that_is_half_written() {
    let mut rig = Rig::new(SHOOTER);
    fs::write(rig.path("level.toml"), &MATCH3[..40]).unwrap();
    rig.wait_until(|rig| rig.shows("Another program has changed"));
    assert_eq!(rig.text(), SHOOTER);
    fs::write(rig.path("level.toml"), MATCH3).unwrap();
    rig.wait_until(|rig| rig.text() == MATCH3);
    assert!(!rig.is_unsaved() && !rig.shows("Another program"));
}

#[test]
fn an_edited_level_asks_before_it_is_replaced_or_overwrites() {
    for (answer, is_mine_kept) in [("Overwrite it", true), ("Load the file", false)] {
        let mut rig = edited();
        let mine = rig.text();
        fs::write(rig.path("level.toml"), MATCH3).unwrap();
        rig.ctrl(Key::S);
        assert_eq!((rig.text(), rig.read("level.toml")), (mine.clone(), MATCH3.to_owned()));
        rig.click(answer);
        let kept = if is_mine_kept { &mine } else { MATCH3 };
        assert!(rig.text() == kept && rig.read("level.toml") == kept && !rig.is_unsaved());
    }
}

#[test]
fn our_own_save_is_not_taken_for_another_programs() {
    let mut rig = Rig::with_files(&[("pack/a.toml", SHOOTER)], Some("pack"));
    rig.stroke(&[(1, 3)]);
    rig.ctrl(Key::S);
    rig.stroke(&[(1, 6)]);
    // Once this later change has been noticed, so has the save.
    fs::write(rig.path("pack/b.toml"), MATCH3).unwrap();
    rig.wait_until(|rig| rig.shows("Level 2 b"));
    assert!(rig.rows()[0] == "R R R G G R ." && !rig.shows("Another program"));
}

#[test]
fn save_discard_and_cancel_mean_what_they_say() {
    for (answer, closes, saves) in [("Save", true, true), ("Discard", true, false), ("Cancel", false, false)] {
        let mut rig = edited();
        let mine = rig.text();
        assert_eq!(close(&mut rig, answer), closes, "{answer}");
        assert_eq!((rig.text(), rig.read("level.toml") == mine), (mine, saves), "{answer}");
        rig.run_steps(10);
        assert_eq!(rig.restart(None).shows("Recover unsaved work?"), !closes, "{answer}");
    }
}

#[test]
fn cancelling_the_name_of_a_new_level_cancels_the_quit() {
    let mut rig = Rig::with_files(&[], None);
    rig.stroke(&[(1, 1)]);
    assert!(!close(&mut rig, "Save"));
    rig.settle();
    rig.click("Cancel");
    assert!(rig.is_unsaved() && !rig.shows("Save the level as"));
}

#[test]
fn work_is_offered_back_after_a_kill_but_not_taken_from_a_running_editor() {
    let mut rig = edited();
    let mine = rig.text();
    rig.run_steps(10);
    assert!(!rig.beside().shows("Recover"));
    let mut rig = rig.restart(None);
    rig.click("Later");
    let mut rig = rig.restart(None);
    rig.click("Recover");
    assert!(rig.text() == mine && rig.is_unsaved());
    rig.ctrl(Key::S);
    assert_eq!(rig.read("level.toml"), mine);
    assert!(!rig.restart(None).shows("Recover"));
}

#[test]
fn a_file_opens_from_the_browser_the_recent_list_or_a_drop() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let mut rig = Rig::with_files(&[("level.toml", SHOOTER), ("more/珊瑚 gems.toml", MATCH3)], Some("level.toml"));
    rig.ctrl(Key::O);
    ["more/", "珊瑚 gems.toml", "Open"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(rig.text(), MATCH3);

    let mut rig = rig.restart(None);
    let (recent, dropped) = (rig.path("level.toml").canonicalize().unwrap(), rig.path("more/珊瑚 gems.toml"));
    rig.menu(&["File", "Open recent", recent.to_str().unwrap()]);
    assert_eq!(rig.text(), SHOOTER);
    rig.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(dropped)));
    rig.settle();
    assert_eq!(rig.text(), MATCH3);
}

#[test]
fn a_picture_is_exported() {
    let mut rig = Rig::new(SHOOTER);
    rig.menu(&["File", "Export a PNG…"]);
    rig.click("Save");
    rig.wait_until(|rig| rig.shows("Exported"));
    assert!(fs::read(rig.path("level.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_file_that_another_program_has_made_unreadable_is_not_overwritten_unasked() {
    let mut rig = Rig::new(SHOOTER);
    rig.stroke(&[(1, 3)]);
    std::fs::write(rig.path("level.toml"), b"\xff\xfeUTF-16").unwrap();
    rig.ctrl(Key::S);
    assert!(rig.shows("The file has changed") && std::fs::read(rig.path("level.toml")).unwrap().starts_with(b"\xff"));
    rig.click("Overwrite it");
    assert_eq!(rig.read("level.toml"), rig.text());
}

/// Never change these samples: every later version must open them.
#[test]
fn preferences_and_unsaved_work_in_format_1_still_open() {
    let files = [
        ("home/editor.toml", include_str!("../stored/editor-1.toml")),
        ("home/unsaved/a.toml", include_str!("../stored/unsaved-1.toml")),
    ];
    let mut rig = Rig::with_files(&files, None);
    rig.click("Recover");
    rig.menu(&["File", "Open recent"]);
    assert!(rig.rows() == ["Y Y . G G"] && rig.shows("kept/level.toml") && rig.ctx.theme() == egui::Theme::Light);
}

#[test]
fn recovered_work_that_is_discarded_is_not_offered_again() {
    let mut rig = Rig::new(SHOOTER);
    rig.stroke(&[(1, 3)]);
    let mut rig = rig.restart(None);
    assert!(rig.shows("Recover unsaved work?"));
    rig.click("Discard");
    assert!(!rig.restart(None).shows("Recover unsaved work?"));
}
