//! Edits change what they must and nothing else.

use std::assert_matches;

use bubble_model::level::{EditError, Painting, Value};
use bubble_model::{Cell, Draft, Key, Piece, with_line_ends_of};

const TEXT: &str =
    "# My level\ncolors = 4 # few\n\n[board] # the board\n# a picture\nrows = '''\nr,r,g,g\n\n B  B  Y  Y\n''' # end\n";

fn painted(text: &str, change: impl Fn(&mut Painting)) -> Result<Draft, EditError> {
    let draft = Draft::read("test", text);
    let mut painting = draft.painting().unwrap().clone();
    change(&mut painting);
    let edited = draft.with_painting(&painting)?;
    assert_eq!(edited.painting(), Some(&painting));
    Ok(edited)
}

fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn painting_one_cell_changes_only_that_cell() {
    for text in [TEXT.to_owned(), as_on_windows(TEXT)] {
        let edited = painted(&text, |painting| painting.rows[1][2] = Cell { life: 2, ..Cell::of(Piece::Random) });
        assert_eq!(edited.unwrap().text(), text.replace("B  Y", "B  ?2"));
    }
}

#[test]
fn setting_a_key_keeps_its_spelling_comments_and_line_ends() {
    for text in [TEXT.to_owned(), as_on_windows(TEXT)] {
        let edited = Draft::read("test", &text).with(Key::Colours, Some(Value::Number(6))).unwrap();
        assert_eq!(edited.text(), text.replace("colors = 4", "colors = 6"));
    }
}

#[test]
fn a_new_key_joins_its_table_in_whatever_style_that_has() {
    for (before, after) in [
        ("board.random_rows = 1\n", "board.random_rows = 1\n\n[rules]\nmoves = 7\n"),
        ("rules.swap = false # no\n", "rules.swap = false # no\nrules.moves = 7\n"),
        ("rules = { swap = false } # no\n", "rules = { swap = false, moves = 7 } # no\n"),
    ] {
        assert_eq!(Draft::read("test", before).with(Key::Moves, Some(Value::Number(7))).unwrap().text(), after);
    }
}

#[test]
fn a_new_row_keeps_the_comments_round_the_picture() {
    let edited = painted(TEXT, |painting| painting.rows.push(vec![Cell::of(Piece::Block); 4])).unwrap();
    assert_eq!(edited.text(), TEXT.replace("r,r,g,g\n\n B  B  Y  Y\n", "R R G G\n B B Y Y\n# # # #\n"));

    let array = "[board]\nrows = [\n  \"R R G G\", # top\n  \" B B Y Y\",\n]\n";
    let edited = painted(array, |painting| painting.rows.push(vec![Cell::EMPTY; 4])).unwrap();
    assert_eq!(edited.text(), array.replace("\n]", "\n  \". . . .\",\n]"));
}

#[test]
fn the_first_painted_row_of_a_random_board_can_be_indented() {
    let edited = painted("[board]\nrandom_rows = 3\n", |painting| {
        painting.rows.push(vec![Cell::of(Piece::Random); 9]);
        painting.indent_first_row = Some(true);
    });
    assert!(edited.unwrap().problems().is_empty());
}

#[test]
fn an_edit_that_would_lose_unreadable_cells_is_refused() {
    let edited = painted("board.rows = 'R R X R'", |painting| painting.rows.push(vec![Cell::EMPTY; 4]));
    assert_eq!(edited.unwrap_err(), EditError::UnreadableRow);
}

#[test]
fn text_stays_text() {
    let name = "\"海\"\n''' \\ [board]";
    let edited = Draft::read("test", TEXT).with(Key::Name, Some(Value::text(name))).unwrap();
    assert_eq!(edited.level().unwrap().name.in_language("en"), name);
}

fn with(text: &str, key: Key, value: Option<Value>) -> String {
    Draft::read("test", text).with(key, value).unwrap().text().to_owned()
}

#[test]
fn removing_a_key_leaves_its_comments_and_the_header() {
    let text = "#:schema level.schema.json\n# By me.\nid = 'a' # was b\nname = 'A'\n";
    assert_eq!(with(text, Key::Id, None), "#:schema level.schema.json\n# By me.\n# was b\nname = 'A'\n");
    assert_eq!(with("a = 1\n\n[goal] # easy\nclear = true\n", Key::GoalClear, None), "a = 1\n\n# easy\n");
    assert_eq!(with("stars = { moves = [\n  9, # two\n  5,\n] }\n", Key::StarMoves, None), "# two\n");
}

#[test]
fn a_new_key_goes_below_the_header() {
    let name = || Some(Value::text("A"));
    assert_eq!(
        with("#:schema x\n# By me.\n[board]\n", Key::Name, name()),
        "#:schema x\n# By me.\nname = \"A\"\n\n[board]\n"
    );
    assert_eq!(
        with("# By me.\n\n# The board.\n[board]", Key::Name, name()),
        "# By me.\nname = \"A\"\n\n# The board.\n[board]"
    );
    assert_eq!(with("\u{feff}[board]\r\n", Key::Name, name()), "\u{feff}name = \"A\"\r\n\r\n[board]\r\n");
}

#[test]
fn dotted_keys_unknown_keys_and_mixed_line_ends_stay_as_they_are() {
    let text = "rules.moves = 5\r\nmine = 1\nboard.random_rows = 1\r\nrules.swap = false";
    assert_eq!(with(text, Key::Moves, Some(Value::Number(6))), text.replace('5', "6"));
}

#[test]
fn a_value_with_comments_inside_it_keeps_them() {
    let text = "stars.score = [\n  900, # two\n  1400, # three\n]\n[name]\nen = 'A' # short\nzh = 'B'\n";
    assert_eq!(with(text, Key::StarScores, Some(Value::Pair([1, 2]))), text.replace("900", "1").replace("1400", "2"));
    let plain = with(text, Key::Name, Some(Value::text("C")));
    assert!(plain.contains("]\nname = \"C\"\n") && plain.contains("# short") && !plain.contains("zh"), "{plain}");
}

#[test]
fn a_rows_comment_stays_with_it_when_a_row_goes_in_above() {
    let text = "kind = 'match3'\nboard.rows = [\n  'R ? ?', # top\n  'G ? ?', # middle\n  'B ? ?', # bottom\n]\n";
    let edited = painted(text, |painting| painting.rows.insert(1, vec![Cell::of(Piece::Random); 3])).unwrap();
    assert_eq!(edited.text(), text.replace("# top\n", "# top\n  \"? ? ?\",\n"));
}

#[test]
fn an_edit_that_would_lose_the_end_of_a_long_row_is_refused() {
    let edited = painted("board.rows = ['R R G G', ' B B Y Y P']", |painting| painting.rows[0][0] = Cell::EMPTY);
    assert_eq!(edited.unwrap_err(), EditError::LongRow);
}

#[test]
fn an_edit_that_would_take_a_file_past_its_limit_is_refused() {
    let full = format!("{TEXT}{}", "#".repeat((1 << 20) - TEXT.len()));
    assert_matches!(Draft::read("test", &full).with(Key::Moves, Some(Value::Number(7))), Err(EditError::TooLarge(_)));
}

#[test]
fn typing_changes_the_line_ends_of_no_other_line() {
    assert_eq!(with_line_ends_of("\u{feff}a\r\nb\nc\r\nd\n", "a\nb\nx\ny\nd\n"), "\u{feff}a\r\nb\nx\r\ny\r\nd\n");
}

#[test]
fn a_blank_that_is_a_cell_can_be_painted_in_place() {
    let text = "board.rows = ['R,,G,,B', 'Y,P,Y,P,Y']";
    let edited = painted(text, |painting| painting.rows[0][1] = Cell::of(Piece::Block)).unwrap();
    assert_eq!(edited.text(), text.replace("R,,", "R,#,"));
}
