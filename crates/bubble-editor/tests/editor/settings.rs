use bubble_editor::TABS;
use bubble_model::level::Value;
use bubble_model::{Key as LevelKey, Kind};
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::rig::{MATCH3, Rig, SHOOTER};

#[test]
fn every_key_has_a_control_and_showing_them_changes_nothing() {
    let listed: Vec<_> = TABS.iter().flat_map(|tab| tab.1).chain([&(LevelKey::Name, "Name")]).collect();
    assert!(LevelKey::ALL.iter().all(|key| listed.iter().any(|(listed, _)| listed == key)));
    for (text, kind) in [(SHOOTER, Kind::Shooter), (MATCH3, Kind::Match3)] {
        let mut rig = Rig::new(text);
        for (key, label) in listed.iter().filter(|(key, _)| key.belongs_to(kind)) {
            rig.reveal(label);
            assert!(rig.query_all_by_label(label).next().is_some(), "{key} has no control");
        }
        assert_eq!(rig.text(), text);
    }
}

#[test]
fn a_control_tells_its_meaning_on_hover() {
    let mut rig = Rig::new(SHOOTER);
    rig.get_by_label("Lost at row").hover();
    rig.run_steps(15);
    assert!(rig.shows(LevelKey::MaxRows.spec(Kind::Shooter).meaning));
}

#[test]
fn each_form_of_value_is_written_to_the_file() {
    let mut rig = Rig::new(SHOOTER);
    rig.enter("Name", "Récif");
    rig.enter("Name in Chinese", "珊瑚");
    rig.enter("Comes after", "7");
    rig.enter("Queue", "R * ");
    rig.click("Allow swap");
    rig.click("Aim guide");
    rig.click("short");
    rig.click("Stars by moves");
    rig.enter("Stars by moves: three stars", "5");
    rig.enter("Collect: green", "3");
    let lines = [
        "name = { en = \"Récif\", zh = \"珊瑚\" }",
        "pressure_after = 7",
        "queue = \"R * \"",
        "swap = false",
        "guide = \"short\"",
    ];
    for line in
        lines.into_iter().chain(["stars = { moves = [12, 5] }", "clear = true", "collect = { green = 3 }", "# Mine."])
    {
        assert!(rig.text().contains(line), "no {line} in\n{}", rig.text());
    }
    assert!(rig.shows("No problems"));
}

#[test]
fn a_default_goal_can_be_turned_off_and_endless_stands_alone() {
    let mut rig = Rig::new(MATCH3);
    rig.click("Reach a score");
    assert!(rig.shows("the goal asks for nothing"));
    rig.enter("Collect: red", "9");
    assert!(rig.text().ends_with("[goal]\ncollect = { red = 9 }\n"), "{}", rig.text());
    rig.click("Endless");
    assert!(rig.text().ends_with("[goal]\nendless = true\n"), "{}", rig.text());
}

#[test]
fn typing_a_larger_size_through_a_smaller_one_loses_nothing() {
    let mut rig = Rig::new(SHOOTER);
    rig.fill("Columns", "1");
    assert_eq!(rig.rows()[0], "R R . G");
    rig.type_in("0");
    assert_eq!(rig.rows()[0], "R R . G G . . . . .");
}

#[test]
fn lowering_the_colours_offers_to_remap_those_that_are_painted() {
    let mut rig = Rig::new("board.rows = 'R R G Y2 Y B'");
    rig.enter("Colours", "3");
    assert!(rig.shows("Still painted: yellow"));
    rig.click("Remap them");
    assert_eq!(rig.rows(), ["R R G G2 G B"]);
}

#[test]
fn changing_the_kind_keeps_what_both_kinds_have() {
    let mut rig = Rig::new("name = 'Kept'\nboard.random_rows = 3\nrules.guide = 'none'");
    rig.click("Kind");
    rig.click("match3");
    let level = rig.editor().document().draft().level().unwrap();
    assert_eq!((level.kind(), level.name.in_language("en")), (Kind::Match3, "Kept"));
}

#[test]
fn a_file_that_does_not_parse_opens_as_text_and_is_mended_there() {
    let mut rig = Rig::new("[board\r\nrandom_rows = 3\r\n");
    assert!(rig.shows("Line 1: this is not valid TOML"));
    rig.fill("TOML", "[board]\nrandom_rows = 3\n");
    assert!(rig.shows("No problems"));
    assert_eq!(rig.text(), "[board]\r\nrandom_rows = 3\r\n");
    rig.ctrl(Key::Z);
    assert!(!rig.is_unsaved());
}

#[test]
fn a_click_on_a_problem_selects_its_cells_or_its_text() {
    let mut rig = Rig::new("colours = 19\nboard.rows = ['R R . . . .', ' . . . . G .']");
    rig.get_by_label_contains("hangs from nothing").click();
    rig.settle();
    rig.key(Key::Delete);
    rig.get_by_label_contains("out of range").click();
    rig.settle();
    rig.type_in("5");
    assert_eq!(rig.editor().document().draft().value(LevelKey::Colours), Some(Value::Number(5)));
    assert!(rig.shows("No problems"));
}

#[test]
fn the_light_theme_is_remembered() {
    let mut rig = Rig::new(SHOOTER);
    assert_eq!(rig.ctx.theme(), egui::Theme::Dark);
    rig.menu(&["View", "Light theme"]);
    assert_eq!(rig.restart(None).ctx.theme(), egui::Theme::Light);
}
