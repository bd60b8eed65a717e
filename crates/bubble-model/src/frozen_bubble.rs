//! Importing Frozen Bubble's text level sets, as it and its ports and clones save them.

use crate::cell::{Cell, Piece};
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
/// Frozen Bubble itself writes this many rows for every level.
const USUAL_ROWS: usize = 10;
const MAX_LINES: usize = 300_000;
const MAX_PROBLEMS: usize = 100;

/// A line of the set: its cells, unless it has a mistake in it.
struct Row {
    cells: Result<Vec<Cell>, Box<Problem>>,
    span: Span,
}

/// The name and text of a level file for each level of a set, or what is wrong with the set.
pub fn import(text: &str) -> Result<Vec<(String, String)>, Vec<Problem>> {
    if text.matches(line_end(text)).count() > MAX_LINES {
        return Err(vec![Problem::of_file(format!("it has over {MAX_LINES} lines, the limit for a level set"))]);
    }
    let blocks = blocks(text);
    // Levels of the usual height may follow one another with no blank line.
    let height = |block: &[Row]| if block.len().is_multiple_of(USUAL_ROWS) { USUAL_ROWS } else { block.len() };
    let levels: Vec<&[Row]> = blocks.iter().flat_map(|block| block.chunks(height(block))).collect();
    let padding = padding(&levels).map_err(|problem| vec![problem])?;

    let (mut files, mut problems) = (Vec::new(), Vec::new());
    for (number, level) in (1..).zip(levels) {
        let rows = level.iter().take(MAX_ROWS).enumerate().map(|(index, row)| checked(row, index, padding));
        let rows: Vec<Vec<Cell>> = rows.filter_map(|row| row.map_err(|problem| problems.push(problem)).ok()).collect();
        if problems.is_empty() {
            files.push((format!("{number:03}.toml"), level_text(&rows)));
        } else if problems.len() >= MAX_PROBLEMS {
            break;
        }
    }
    if files.is_empty() && problems.is_empty() {
        problems.push(Problem::of_file("there are no levels in it"));
    }
    if problems.is_empty() { Ok(files) } else { Err(problems) }
}

fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The rows between one blank line and the next.
fn blocks(text: &str) -> Vec<Vec<Row>> {
    let (mut blocks, mut block, mut start, mut mistakes) = (Vec::new(), Vec::new(), 0, 0);
    for line in text.split_inclusive(line_end(text)) {
        let span = start..start + line.len();
        start = span.end;
        let written = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default();
        let cells = read_cells(written, span.start).map_err(Box::new);
        mistakes += usize::from(cells.is_err());
        let is_comment = written.len() < line.len();
        if !cells.as_ref().is_ok_and(Vec::is_empty) {
            block.push(Row { cells, span });
        } else if !is_comment && !block.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
        if mistakes > MAX_PROBLEMS {
            break;
        }
    }
    blocks.extend((!block.is_empty()).then_some(block));
    blocks
}

fn read_cells(line: &str, start: usize) -> Result<Vec<Cell>, Problem> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;[]{}\"'\u{feff}".contains(symbol);
    // With gaps between its cells, a row may write an empty one as `-1`.
    let has_gaps = line.split(is_gap).filter(|word| !word.is_empty()).all(|word| word.len() == 1 || word == "-1");
    let mut cells = Vec::new();
    for (offset, symbol) in line.char_indices() {
        match symbol {
            '1' if has_gaps && line[..offset].ends_with('-') => {}
            '0'..='7' => cells.push(Cell::of(Piece::Colour(COLOURS[symbol as usize - '0' as usize]))),
            '-' | '.' => cells.push(Cell::EMPTY),
            _ if is_gap(symbol) => {}
            _ => {
                let at = start + offset..start + offset + symbol.len_utf8();
                let cause = format!("{} is not a Frozen Bubble cell", quoted(&symbol.to_string()));
                return Err(Problem::error(&at, cause).with_fix("cells are `0` to `7`, and `-` for empty"));
            }
        }
    }
    Ok(cells)
}

/// The column of the empty cell that pads the short rows, in a set that writes all its rows 8 long.
fn padding(levels: &[&[Row]]) -> Result<Option<usize>, Problem> {
    let short = || levels.iter().flat_map(|level| level.iter().skip(1).step_by(2));
    let is_padding = |column: usize| {
        short().all(|row| row.cells.as_ref().is_ok_and(|cells| cells.len() == COLUMNS && cells[column].is_empty()))
    };
    let painted = short().find(|row| row.cells.as_ref().is_ok_and(|cells| cells.iter().any(|cell| !cell.is_empty())));
    match (is_padding(0), is_padding(COLUMNS - 1), painted) {
        (true, true, Some(row)) => {
            let cause = "the short rows have 8 cells, and the one too many could be their first or their last";
            Err(Problem::error(&row.span, cause).with_fix("write every second row with 7 cells"))
        }
        (is_first, is_last, _) => Ok(is_first.then_some(0).or(is_last.then_some(COLUMNS - 1))),
    }
}

/// The cells of the row at `index` in its level.
fn checked(row: &Row, index: usize, padding: Option<usize>) -> Result<Vec<Cell>, Problem> {
    let (mut cells, length) = (row.cells.clone().map_err(|problem| *problem)?, COLUMNS - index % 2);
    if let Some(column) = padding.filter(|_| length < COLUMNS) {
        cells.remove(column);
    }
    if index == MAX_ROWS - 1 {
        let cause = format!("this level has more than {index} rows");
        Err(Problem::error(&row.span, cause).with_fix("put a blank line between levels"))
    } else if cells.len() != length {
        let cause = format!("row {} of this level has {} cells, not {length}", index + 1, cells.len());
        Err(Problem::error(&row.span, cause)
            .with_fix("rows are 8 and 7 long in turn, with a blank line between levels"))
    } else {
        Ok(cells)
    }
}

fn level_text(rows: &[Vec<Cell>]) -> String {
    let depth = rows.iter().rposition(|row| row.iter().any(|cell| !cell.is_empty())).map_or(1, |last| last + 1);
    format!(
        "format = 1\n\n[board]\nshort_rows = true\nmax_rows = {MAX_ROWS}\nrows = '''\n{}'''\n\n\
         [rules]\npressure = \"lower-ceiling\"\npressure_after = 9\npressure_counts = \"shots\"\n",
        picture_text(&rows[..depth], Some(false)),
    )
}
