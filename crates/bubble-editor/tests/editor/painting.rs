use bubble_model::{Dice, Stream};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, vec2};

use crate::rig::{MATCH3, Rig, SHOOTER};

const EMPTY: &str = "[board]\ncolumns = 6\n";

#[test]
fn the_brush_paints_what_the_palette_or_a_key_chose_and_right_click_erases() {
    let mut rig = Rig::new(SHOOTER);
    rig.click("Blue");
    rig.stroke(&[(1, 3)]);
    rig.type_in("*");
    rig.stroke(&[(1, 6)]);
    rig.type_in("4");
    rig.type_in("]");
    rig.stroke(&[(2, 2)]);
    rig.right_click((2, 1));
    assert_eq!(rig.rows(), ["R R B G G * .", ". Y2 . G . . ."]);
}

#[test]
fn two_distant_pointer_events_paint_a_connected_line_from_the_pressed_cell() {
    let mut rig = Rig::new(EMPTY);
    let near_its_edge = rig.at((1, 1)).lerp(rig.at((1, 2)), 0.46);
    let far_away = rig.at((5, 6));
    rig.gesture(PointerButton::Primary, &[near_its_edge, far_away]);
    assert!(rig.rows()[0].starts_with('R') && rig.rows()[4].ends_with('R'));
    assert!(rig.editor().document().draft().level().is_some(), "a gap would leave bubbles hanging from nothing");
    rig.ctrl(Key::Z);
    assert_eq!(rig.text(), EMPTY);
}

#[test]
fn a_line_goes_only_from_its_start_to_its_end_and_a_mirror_doubles_it() {
    let mut rig = Rig::new(EMPTY);
    rig.click("Line");
    rig.click("Mirror");
    rig.stroke(&[(1, 1), (4, 1), (1, 2)]);
    assert_eq!(rig.rows(), ["R R . . R R"]);
}

#[test]
fn fill_takes_what_touches_and_replace_takes_all_that_is_alike() {
    let mut rig = Rig::new("board.rows = 'R R G R2 B B'");
    rig.click("Fill");
    rig.click("White");
    rig.stroke(&[(1, 5)]);
    assert_eq!(rig.rows(), ["R R G R2 W W"]);
    rig.key(Key::R);
    rig.stroke(&[(1, 1)]);
    assert_eq!(rig.rows(), ["W W G W2 W W"]);
}

#[test]
fn the_picker_takes_a_piece_with_its_marks_and_the_eraser_erases() {
    let mut rig = Rig::new("board.rows = 'G3 R R B'");
    rig.click("Pick");
    rig.stroke(&[(1, 1)]);
    rig.stroke(&[(1, 4)]);
    rig.click("Erase");
    rig.stroke(&[(1, 1), (1, 2)]);
    assert_eq!(rig.rows(), [". . R G3"]);
}

#[test]
fn a_selection_moves_flips_and_is_erased() {
    let mut rig = Rig::new("board.rows = 'R G B . . .'");
    rig.click("Select");
    rig.stroke(&[(1, 1), (1, 3)]);
    rig.stroke(&[(1, 2), (1, 4)]);
    assert_eq!(rig.rows(), [". . R G B ."]);
    rig.menu(&["Edit", "Flip left to right"]);
    assert_eq!(rig.rows(), [". . B G R ."]);
    rig.key(Key::Delete);
    assert_eq!(rig.rows(), [". . . . . ."]);
}

#[test]
fn a_shape_copied_as_text_keeps_which_cells_touch_on_a_row_of_the_other_indent() {
    let mut rig = Rig::new("board.rows = ['R G . . . .', ' B . . . . .']");
    rig.ctrl(Key::A);
    rig.input_mut().events.push(Event::Copy);
    rig.step();
    let [OutputCommand::CopyText(copied)] = &rig.output().platform_output.commands.clone()[..] else { panic!() };
    assert_eq!(copied, "R G\n B .\n");

    for row in [3, 4] {
        let mut other = Rig::new(EMPTY);
        other.event(Event::Paste(copied.clone()));
        other.settle();
        other.stroke(&[(row, 3)]);
        let rows = other.rows();
        let find = |cell| rows.iter().zip(1..).find_map(|(text, row)| Some((row, text.find(cell)? / 2 + 1))).unwrap();
        let [red, green, blue] = ['R', 'G', 'B'].map(|cell| other.at(find(cell)));
        let touching = other.at((1, 1)).distance(other.at((1, 2)));
        assert!(
            [red.distance(green), green.distance(blue), blue.distance(red)]
                .iter()
                .all(|apart| (apart - touching).abs() < 1.0)
        );
    }
}

#[test]
fn rows_are_inserted_and_deleted_where_their_number_was_clicked() {
    let mut rig = Rig::new(MATCH3);
    let number = rig.at((2, 1)) - (rig.at((2, 2)) - rig.at((2, 1)));
    rig.gesture(PointerButton::Primary, &[number]);
    rig.menu(&["Edit", "Insert a row above"]);
    assert_eq!(rig.rows(), ["R G R B", "? ? ? ?", "B R Y G", "Y B G Y", "G Y B R"]);
    rig.menu(&["Edit", "Delete rows"]);
    assert_eq!(rig.text(), MATCH3);
}

#[test]
fn a_match3_board_takes_holes_crates_marks_and_jelly() {
    let mut rig = Rig::new(MATCH3);
    for (swatches, cell) in [
        (&["Hole"][..], (1, 1)),
        (&["Crate"], (1, 2)),
        (&["Double jelly"], (2, 2)),
        (&["White", "Wrapped", "Locked"], (1, 3)),
    ] {
        swatches.iter().for_each(|swatch| rig.click(swatch));
        rig.stroke(&[cell]);
    }
    assert_eq!(rig.rows()[0], ". # W+% B");
    assert!(rig.text().contains("jelly = '''\n. . . .\n. 2 . .\n"));
}

#[test]
fn incoming_rows_are_painted_above_the_ceiling() {
    let mut rig = Rig::new(SHOOTER);
    rig.enter("Incoming rows", "2");
    rig.click("Creature");
    rig.stroke(&[(2, 1)]);
    assert!(rig.text().contains("incoming = '''\n? ? ? ? ? ? ?\n $ ? ? ? ? ? ?\n'''"), "{}", rig.text());
}

#[test]
fn random_cells_are_shown_for_a_seed_rerolled_and_fixed() {
    let mut rig = Rig::new("board.rows = ['? ? # ?2 ? ? ? ?', ' ? ? ? ? ? ? ? ?']");
    rig.click("Show random");
    let mut fixed = || {
        assert!(!rig.is_unsaved());
        rig.click("Fix");
        let rows = rig.rows();
        rig.ctrl(Key::Z);
        rig.click("Reroll");
        rows
    };
    let (first, second) = (fixed(), fixed());
    assert!(first != second && !first.concat().contains('?') && first[0].contains('#') && first[0].contains('2'));
    rig.enter("Preview seed", "0");
    rig.click("Fix");
    assert_eq!(rig.rows(), first);
}

#[test]
fn after_zooming_and_panning_a_click_still_paints_the_cell_under_it() {
    let mut rig = Rig::new(SHOOTER);
    let before = rig.at((1, 4)).distance(rig.at((1, 5)));
    let fixed = rig.at((2, 3));
    rig.point_at(fixed);
    rig.event(Event::Zoom(1.5));
    rig.settle();
    assert!(rig.at((1, 4)).distance(rig.at((1, 5))) > 1.4 * before && rig.at((2, 3)).distance(fixed) < 10.0);
    let scroll = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, 60.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    rig.event(scroll);
    rig.run_steps(10);
    assert!(rig.at((2, 3)).y > fixed.y + 40.0);
    rig.stroke(&[(2, 3)]);
    assert_eq!(rig.rows()[1], "R . R G . . .");
    rig.ctrl(Key::Num0);
    assert_eq!(rig.at((2, 3)), fixed);
}

#[test]
fn any_sequence_of_edits_undoes_and_redoes_exactly_a_gesture_at_a_time() {
    let (mut rig, mut dice) = (Rig::new(SHOOTER), Dice::new(5, Stream::Other));
    let mut texts = vec![rig.text()];
    for _ in 0..30 {
        let mut cell = || (1 + dice.below(4) as usize, 1 + dice.below(4) as usize);
        let cells = [cell(), cell(), cell()];
        match dice.below(6) {
            0 => rig.enter("Columns", &(4 + dice.below(9)).to_string()),
            1 => rig.enter("Name", &format!("Level {}", dice.below(99))),
            2 => rig.click("Short rows"),
            3 => rig.right_click(cells[0]),
            _ => {
                rig.type_in(&(1 + dice.below(8)).to_string());
                rig.stroke(&cells);
            }
        }
        texts.push(rig.text());
    }
    texts.dedup();
    assert!(texts.len() > 20);
    for text in texts.iter().rev().skip(1) {
        rig.ctrl(Key::Z);
        assert_eq!(&rig.text(), text);
    }
    assert!(!rig.is_unsaved());
    for text in &texts[1..] {
        rig.ctrl(Key::Y);
        assert_eq!(&rig.text(), text);
    }
}

#[test]
fn a_mirror_has_one_axis_for_rows_of_both_indents() {
    let mut rig = Rig::new(EMPTY);
    rig.click("Mirror");
    rig.stroke(&[(1, 1), (2, 1)]);
    assert_eq!(rig.rows(), ["R . . . . R", "R . . . R ."]);
}

#[test]
fn a_shape_below_an_inserted_row_keeps_which_cells_touch() {
    let mut rig = Rig::new("[board]\nrows = '''\nB B B B B B\n . R R . . .\n. . R . . .\n'''\n");
    rig.key(Key::S);
    rig.stroke(&[(2, 2)]);
    rig.ctrl(Key::I);
    assert_eq!(rig.rows(), ["B B B B B B", "? ? ? ? ? ?", ". . R R . .", ". . R . . ."]);
}

#[test]
fn a_piece_that_an_inserted_row_squeezes_out_is_not_lost_in_silence() {
    let mut rig = Rig::new("[board]\nshort_rows = true\nrows = '''\nB B B B B\n B B B B\nR . . . R\n'''\n");
    rig.key(Key::S);
    rig.stroke(&[(3, 1)]);
    rig.ctrl(Key::I);
    assert!(rig.shows("no longer fit at the right wall: 1."));
    rig.ctrl(Key::Z);
    assert!(rig.rows()[2] == "R . . . R" && !rig.shows("no longer fit"));
}

#[test]
fn a_full_stop_erases_in_a_shooter() {
    let mut rig = Rig::new(SHOOTER);
    rig.type_in(".");
    rig.stroke(&[(2, 1)]);
    assert_eq!(rig.rows()[1], ". . . G . . .");
}

#[test]
fn the_palettes_keys_work_on_russian_and_french_keyboards() {
    let painted = |place: Key, typed: &str| {
        let mut rig = Rig::new(crate::rig::MATCH3);
        let key = egui::Event::Key {
            key: place,
            physical_key: Some(place),
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        };
        rig.input_mut().events.extend([key, egui::Event::Text(typed.to_owned())]);
        rig.settle();
        rig.stroke(&[(1, 1)]);
        rig.text()
    };
    assert!(painted(Key::J, "о").contains("jelly"));
    assert!(painted(Key::Num3, "\"").contains("B G R B"));
}

#[test]
fn the_key_that_a_mac_calls_delete_erases_the_selection() {
    let mut rig = Rig::new(SHOOTER);
    rig.ctrl(Key::A);
    rig.key(Key::Backspace);
    assert!(!rig.rows().concat().contains(['R', 'G']));
}
