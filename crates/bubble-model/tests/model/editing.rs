//! Edits change what they must and nothing else.

use bubble_model::level::{EditError, Painting, Value};
use bubble_model::{Cell, Draft, Key, Piece};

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
