//! Importing Frozen Bubble's text level sets.

use crate::cell::{Cell, Piece, Rows};
use crate::colour::Colour::{self, *};
use crate::file::Limit;
use crate::level::picture_text;
use crate::problem::{Problem, Span, quoted};

/// Room for over 20,000 levels.
pub const LIMIT: Limit = Limit { mebibytes: 8, of: "a level set" };

/// By digit.
const COLOURS: [Colour; 8] = [Cyan, White, Blue, Green, Yellow, Purple, Red, Orange];
const COLUMNS: usize = 8;
const MAX_ROWS: usize = 13;
const MAX_PROBLEMS: usize = 100;

/// The name and text of a level file for each level of a set, or what is wrong with the set.
pub fn import(text: &str) -> Result<Vec<(String, String)>, Vec<Problem>> {
    let (mut levels, mut problems, mut rows) = (Vec::new(), Vec::new(), Rows::new());
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let span = start..start + line.len();
        start = span.end;
        match line.trim_start_matches('\u{feff}').trim() {
            comment if comment.starts_with('#') => {}
            "" => levels.extend(level_text(&std::mem::take(&mut rows))),
            _ => match read_row(line, &span, rows.len()) {
                Ok(row) => rows.push(row),
                Err(problem) => {
                    problems.push(problem);
                    rows.push(Vec::new());
                }
            },
        }
        if problems.len() == MAX_PROBLEMS {
            break;
        }
    }
    levels.extend(level_text(&rows));
    if levels.is_empty() && problems.is_empty() {
        problems.push(Problem::of_file("there are no levels in it"));
    }
    let names = (1..).map(|number| format!("{number:03}.toml"));
    if problems.is_empty() { Ok(names.zip(levels).collect()) } else { Err(problems) }
}

fn read_row(line: &str, span: &Span, row: usize) -> Result<Vec<Cell>, Problem> {
    let mut cells = Vec::new();
    for (offset, symbol) in line.char_indices().take_while(|&(_, symbol)| symbol != '#') {
        match symbol {
            '0'..='7' => cells.push(Cell::of(Piece::Colour(COLOURS[symbol as usize - '0' as usize]))),
            '-' => cells.push(Cell::EMPTY),
            ',' | ';' | '\u{feff}' => {}
            _ if symbol.is_whitespace() => {}
            _ => {
                let at = span.start + offset..span.start + offset + symbol.len_utf8();
                let cause = format!("{} is not a Frozen Bubble cell", quoted(&symbol.to_string()));
                return Err(Problem::error(&at, cause).with_fix("cells are `0` to `7`, and `-` for empty"));
            }
        }
    }
    let length = COLUMNS - row % 2;
    if row == MAX_ROWS - 1 {
        let cause = format!("this level has more than {row} rows");
        Err(Problem::error(span, cause).with_fix("put a blank line between levels"))
    } else if cells.len() != length && row < MAX_ROWS {
        let cause = format!("row {} of this level has {} cells, not {length}", row + 1, cells.len());
        Err(Problem::error(span, cause).with_fix("rows are 8 and 7 long in turn, with a blank line between levels"))
    } else {
        Ok(cells)
    }
}

fn level_text(rows: &Rows) -> Option<String> {
    rows.first()?;
    let depth = rows.iter().rposition(|row| row.iter().any(|cell| !cell.is_empty())).map_or(1, |last| last + 1);
    Some(format!(
        "format = 1\n\n[board]\nshort_rows = true\nmax_rows = {MAX_ROWS}\nrows = '''\n{}'''\n\n\
         [rules]\npressure = \"lower-ceiling\"\npressure_after = 9\npressure_counts = \"shots\"\n",
        picture_text(&rows[..depth], Some(false)),
    ))
}
