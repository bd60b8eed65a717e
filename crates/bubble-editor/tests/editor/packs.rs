use bubble_storage::{Disk, Pack, names};
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::rig::{MATCH3, Rig, SHOOTER};

fn pack() -> Rig {
    Rig::with_files(&[("pack/a.toml", SHOOTER), ("pack/b.toml", MATCH3), ("pack/c.toml", "not a level")], Some("pack"))
}

fn order(rig: &Rig, folder: &str) -> String {
    Pack::open(&Disk, &rig.path(folder)).levels.iter().map(|path| names::stem(path)).collect::<Vec<_>>().join(" ")
}

#[test]
fn cards_show_win_rates_and_keep_each_levels_edits() {
    let mut rig = pack();
    rig.wait_until(|rig| !rig.editor().is_busy());
    assert!(
        rig.query_all_by_label_contains("bot wins").count() == 2
            && rig.shows("has errors")
            && rig.shows("Difficulty across")
    );
    rig.stroke(&[(1, 3)]);
    rig.click("Level 2 b");
    assert!(rig.text() == MATCH3 && rig.shows("Level 1 a •"));
    rig.menu(&["File", "Save all"]);
    assert!(rig.read("pack/a.toml").contains("R R R") && rig.text() == MATCH3);
}

#[test]
fn levels_are_added_duplicated_dragged_and_deleted_and_each_change_undoes() {
    let mut rig = pack();
    rig.menu(&["Add level", "Classic shooter"]);
    rig.key(Key::PageDown);
    rig.ctrl(Key::D);
    assert_eq!(order(&rig, "pack"), "a level b b-copy c");

    let [from, to] = ["Level 5 c", "Level 1 a"].map(|card| rig.get_by_label(card).rect().center());
    rig.point_at(from);
    rig.drag_at(from);
    rig.point_at(from.lerp(to, 0.5));
    rig.point_at(to);
    rig.drop_at(to);
    rig.settle();
    assert_eq!(order(&rig, "pack"), "c a level b b-copy");

    rig.click("Level 2 a");
    rig.menu(&["Pack", "Delete level"]);
    for before in ["c level b b-copy", "c a level b b-copy", "a level b b-copy c", "a level b c"] {
        assert_eq!(order(&rig, "pack"), before);
        rig.ctrl(Key::Z);
    }
    assert_eq!((order(&rig, "pack").as_str(), rig.read("pack/a.toml").as_str()), ("a b c", SHOOTER));
}

#[test]
fn a_rename_keeps_the_id_and_a_name_cannot_leave_the_folder() {
    let mut rig = pack();
    rig.key(Key::F2);
    rig.enter("New name", "../Deep End");
    assert_eq!(order(&rig, "pack"), "deep-end b c");
    let level = rig.editor().document().draft().level().unwrap();
    assert_eq!((level.id.as_str(), level.name.in_language("en")), ("a", "../Deep End"));

    rig.ctrl(Key::Z);
    assert_eq!((order(&rig, "pack").as_str(), rig.read("pack/a.toml").as_str()), ("a b c", SHOOTER));
    rig.ctrl(Key::Y);
    assert!(rig.read("pack/deep-end.toml").contains("Deep End") && !rig.is_unsaved());
}

#[test]
fn one_click_puts_a_pack_where_the_game_lists_it() {
    let mut rig = pack();
    rig.menu(&["Pack", "Add to the game"]);
    rig.wait_until(|rig| rig.shows("The game lists this pack"));
    assert_eq!(order(&rig, "home/levels/pack"), "a b c");
}

#[test]
fn a_new_pack_an_imported_set_and_a_shipped_pack_are_made_in_the_users_folder() {
    let mut rig = Rig::with_files(&[("set.txt", "0 0 1 1 2 2 3 3\n\n4 4 - - - - 5 5\n")], None);
    rig.click("New pack…");
    rig.enter("New name", "Rock \"Pools\"");
    assert!(rig.shows("Rock \"Pools\"") && order(&rig, "home/levels/rock-pools") == "level");

    rig.menu(&["File", "Import a Frozen Bubble set…"]);
    let set = rig.path("set.txt");
    rig.enter("File name", set.to_str().unwrap());
    rig.wait_until(|rig| rig.shows("The set is now a pack"));
    assert_eq!((order(&rig, "home/levels/set").as_str(), rig.rows()[0].as_str()), ("001 002", "C C W W B B G G"));

    rig.menu(&["File", "Open a copy of", "Classic", "The whole pack"]);
    rig.wait_until(|rig| rig.editor().document().path().unwrap().ends_with("classic-copy/01-first-dive.toml"));
}

#[test]
fn a_new_level_never_takes_the_id_of_a_renamed_one() {
    let renamed = format!("id = 'level'\n{SHOOTER}");
    let mut rig = Rig::with_files(&[("pack/first.toml", &renamed)], Some("pack"));
    rig.ctrl(Key::N);
    assert!(rig.editor().document().path().unwrap().ends_with("level-2.toml"));
}

#[test]
fn pack_settings_change_the_name_and_region_and_keep_comments() {
    let mut rig = Rig::with_files(
        &[("pack/pack.toml", "# Mine.\nname = 'Old' # short\n"), ("pack/a.toml", SHOOTER)],
        Some("pack"),
    );
    rig.menu(&["Pack", "Pack settings"]);
    rig.fill("In Chinese", "新");
    rig.click("kelp");
    rig.click("Save");
    assert_eq!(rig.read("pack/pack.toml"), "# Mine.\nname = { en = \"Old\", zh = \"新\" } # short\ntheme = \"kelp\"\n");
    rig.menu(&["Edit", "Undo"]);
    assert_eq!(rig.read("pack/pack.toml"), "# Mine.\nname = 'Old' # short\n");
}

#[test]
fn escape_closes_a_menu() {
    let mut rig = Rig::new(SHOOTER);
    rig.menu(&["File"]);
    assert!(rig.shows("Save as"));
    rig.key(Key::Escape);
    assert!(!rig.shows("Save as"));
}
