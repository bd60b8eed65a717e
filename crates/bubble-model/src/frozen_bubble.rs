//! Importing Frozen Bubble's text level sets, as it and its ports and clones save them.

use crate::cell::{Cell, Piece, Place, Rows};
use crate::colour::Colour::{self, *};
use crate::format::Limit;
use crate::level::{fields, picture_text, plain_form};
use crate::problem::{Problem, Span, quoted};
use crate::shooter::{Field, Shape};

/// Room for over 20,000 levels.
pub const LIMIT: Limit = Limit { mebibytes: 8, of: "a level set" };

/// By digit.
const COLOURS: [Colour; 8] = [Cyan, White, Blue, Green, Yellow, Purple, Red, Orange];
const SHAPE: Shape = Shape { columns: 8, max_rows: 13, short_rows: true };
/// Frozen Bubble itself writes this many rows for every level.
const USUAL_ROWS: usize = 10;
const MAX_LINES: usize = 300_000;
/// Of errors, and of warnings.
const MAX_PROBLEMS: usize = 100;

/// What a set gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// The name and text of a file for each level that can be played. Each is named for its place in the set.
    pub levels: Vec<(String, String)>,
    /// Errors for the levels that are left out by mistake, and warnings for what Frozen Bubble allows and we do not.
    pub problems: Vec<Problem>,
}

impl From<Problem> for Import {
    fn from(problem: Problem) -> Self {
        Self { levels: Vec::new(), problems: vec![problem] }
    }
}

/// A line of the set: its cells, unless it has a mistake in it.
struct Row<'a> {
    text: &'a str,
    cells: Result<Vec<Cell>, Box<Problem>>,
    span: Span,
}

pub fn import(text: &str) -> Import {
    if text.matches(line_end(text)).count() > MAX_LINES {
        return Problem::of_file(format!("it has over {MAX_LINES} lines, the limit for a level set")).into();
    }
    let blocks = match blocks(text) {
        Ok(blocks) => blocks,
        Err(problem) => return problem.into(),
    };
    // Levels of the usual height may follow one another with no blank line.
    let height = |block: &[Row]| if block.len().is_multiple_of(USUAL_ROWS) { USUAL_ROWS } else { block.len() };
    let levels: Vec<&[Row]> = blocks.iter().flat_map(|block| block.chunks(height(block))).collect();
    let padding = match padding(&levels) {
        Ok(padding) => padding,
        Err(problem) => return problem.into(),
    };

    let (mut import, field) = (Import::default(), Field::new(SHAPE));
    for (number, level) in (1..).zip(levels) {
        import.add(number, level, padding, &field);
    }
    let unlisted = import.problems.split_off(import.problems.len().min(MAX_PROBLEMS));
    if !unlisted.is_empty() {
        let rest = Problem::of_file(format!("there are {} more problems", unlisted.len()));
        import.problems.push(if unlisted.iter().any(Problem::is_error) { rest } else { rest.into_warning() });
    }
    if import.levels.is_empty() && !import.problems.iter().any(Problem::is_error) {
        import.problems.push(Problem::of_file("there are no levels in it"));
    }
    import
}

impl Import {
    fn add(&mut self, number: usize, level: &[Row], padding: Option<usize>, field: &Field<2>) {
        let mut rows = Rows::new();
        for (index, row) in level.iter().take(SHAPE.max_rows).enumerate() {
            match checked(row, index, padding) {
                Ok(cells) => rows.push(cells),
                Err(mut problem) => {
                    problem.cause = format!("level {number} is left out: {}", problem.cause);
                    self.problems.push(problem);
                }
            }
        }
        if rows.len() < level.len() {
            return;
        }
        let loose = field.loose_places(SHAPE.layout(false), &rows);
        for place in &loose {
            rows[place.row][place.column] = Cell::EMPTY;
        }
        if Place::each(&rows).all(|(_, cell)| cell.is_empty()) {
            let cause = format!("level {number} is left out: no bubble hangs from its ceiling");
            return self.problems.push(Problem::warning(level[0].span, cause));
        }
        if let Some(first) = loose.first() {
            let cause = format!("level {number} loses bubbles that hang from nothing: {}", loose.len());
            self.problems.push(Problem::warning(level[first.row].span, cause));
        }
        self.levels.push((format!("{number:03}.toml"), level_text(&rows)));
    }
}

fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The rows between one blank line and the next.
fn blocks(text: &str) -> Result<Vec<Vec<Row<'_>>>, Problem> {
    let (mut blocks, mut block, mut start, mut mistakes) = (Vec::new(), Vec::new(), 0, Vec::new());
    for line in text.split_inclusive(line_end(text)) {
        let span = Span { start, end: start + line.len() };
        start = span.end;
        let written = line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default();
        let cells = read_cells(written, span.start).map_err(Box::new);
        mistakes.extend(cells.as_ref().err().cloned());
        if mistakes.len() > MAX_PROBLEMS {
            return Err(mistakes.swap_remove(0).with_fix("with so many such lines, this is not a level set"));
        }
        let is_comment = written.len() < line.len();
        if !cells.as_ref().is_ok_and(Vec::is_empty) {
            block.push(Row { text: written, cells, span });
        } else if !is_comment && !block.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
    }
    blocks.extend((!block.is_empty()).then_some(block));
    Ok(blocks)
}

fn read_cells(line: &str, start: usize) -> Result<Vec<Cell>, Problem> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;[]{}\"'\u{feff}".contains(plain_form(symbol));
    // With gaps between its cells, a row may write an empty one as `-1`.
    let has_gaps = line.split(is_gap).filter(|word| !word.is_empty()).all(|word| word.len() == 1 || word == "-1");
    let mut cells = Vec::new();
    for (offset, symbol) in line.char_indices() {
        match plain_form(symbol) {
            '1' if has_gaps && line[..offset].ends_with('-') => {}
            digit @ '0'..='7' => cells.push(Cell::of(Piece::Colour(COLOURS[digit as usize - '0' as usize]))),
            '-' | '.' => cells.push(Cell::EMPTY),
            _ if is_gap(symbol) => {}
            _ => {
                let at = start + offset..start + offset + symbol.len_utf8();
                let cause = format!("{} is not a Frozen Bubble cell", quoted(&symbol.to_string()));
                return Err(Problem::error(at, cause).with_fix("cells are `0` to `7`, and `-` for empty"));
            }
        }
    }
    Ok(cells)
}

/// A row of `length` cells as a spreadsheet saves it, with blanks for empty cells and perhaps more to pad it.
fn read_with_blanks(line: &str, length: usize) -> Option<Vec<Cell>> {
    let cell = |field: &str| match read_cells(field, 0).ok()?[..] {
        [] => Some(Cell::EMPTY),
        [cell] => Some(cell),
        _ => None,
    };
    let fields = fields(line)?;
    let cells: Vec<Cell> = fields.iter().map(|field| cell(field)).collect::<Option<_>>()?;
    let (own, padding) = fields.split_at_checked(length)?;
    // Blanks at both ends could be padding at either.
    let is_unclear = !padding.is_empty() && own[0].is_empty() && line.starts_with(char::is_whitespace);
    (padding.iter().all(|field| field.is_empty()) && !is_unclear).then(|| cells[..length].to_vec())
}

/// The column of the empty cell that pads the short rows, in a set that writes all its rows 8 long.
fn padding(levels: &[&[Row]]) -> Result<Option<usize>, Problem> {
    let short = || {
        levels
            .iter()
            .flat_map(|level| level.iter().skip(1).step_by(2))
            .filter_map(|row| Some((row, row.cells.as_ref().ok()?)))
    };
    let is_padding = |column: usize| short().all(|(_, cells)| cells.len() == SHAPE.columns && cells[column].is_empty());
    let painted = short().find(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    match (is_padding(0), is_padding(SHAPE.columns - 1), painted) {
        (true, true, Some((row, _))) => {
            let cause = "the short rows have 8 cells, and the one too many could be their first or their last";
            Err(Problem::error(row.span, cause).with_fix("write every second row with 7 cells"))
        }
        (is_first, is_last, _) => Ok(is_first.then_some(0).or(is_last.then_some(SHAPE.columns - 1))),
    }
}

/// The cells of the row at `index` in its level.
fn checked(row: &Row, index: usize, padding: Option<usize>) -> Result<Vec<Cell>, Problem> {
    let mut cells = row.cells.clone().map_err(|problem| *problem)?;
    let length = SHAPE.layout(false).row_length(index);
    if let Some(column) = padding.filter(|_| length < SHAPE.columns) {
        cells.remove(column);
    }
    if index == SHAPE.max_rows - 1 {
        let cause = format!("it has more than {index} rows");
        return Err(Problem::error(row.span, cause).with_fix("put a blank line between levels"));
    } else if cells.len() == length {
        return Ok(cells);
    }
    read_with_blanks(row.text, length).ok_or_else(|| {
        Problem::error(row.span, format!("its row {} has {} cells, not {length}", index + 1, cells.len()))
            .with_fix("rows are 8 and 7 long in turn, with a blank line between levels")
    })
}

fn level_text(rows: &[Vec<Cell>]) -> String {
    let depth = rows.iter().rposition(|row| row.iter().any(|cell| !cell.is_empty())).map_or(1, |last| last + 1);
    format!(
        "format = 1\n\n[board]\nshort_rows = true\nmax_rows = {}\nrows = '''\n{}'''\n\n\
         [rules]\npressure = \"lower-ceiling\"\npressure_after = 9\npressure_counts = \"shots\"\n",
        SHAPE.max_rows,
        picture_text(&rows[..depth], Some(false)),
    )
}
