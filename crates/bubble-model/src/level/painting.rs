//! The pictures of a level put together: their stagger, their width, and rows of the right length.

use super::key::{Form, Key};
use super::picture::{Jelly, Line, Lines, Row};
use super::settings::Settings;
use super::value::Kind;
use crate::cell::{Cell, Piece, Place, Rows};
use crate::problem::{Problem, Span};
use crate::shooter::{Layout, Shape};

const DEFAULT_COLUMNS: usize = 9;

/// The rows of a picture that are read. Only `incoming` can use more than 20.
const MAX_LINES: usize = 1000;

/// The board as a draft paints it, right or wrong. Its rows are cut or padded to their length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Painting {
    pub kind: Kind,
    /// A match-3 board uses only the columns.
    pub shape: Shape,
    /// `None` for a match-3 board, and for a shooter that draws it for each game.
    pub indent_first_row: Option<bool>,
    pub rows: Rows,
    pub random_rows: usize,
    /// As they hang: the last arrives first.
    pub incoming: Rows,
    pub jelly: Vec<Vec<Jelly>>,
}

impl Painting {
    /// The layout of the starting board, or one of the two that it may have.
    pub fn layout(&self) -> Layout {
        self.shape.layout(self.indent_first_row.unwrap_or(false))
    }

    /// The layout once all the incoming rows have arrived, in which they are the first rows.
    pub fn incoming_layout(&self) -> Layout {
        self.layout().with_rows_added(self.incoming.len())
    }

    /// The painted rows and then the random ones.
    pub fn starting_rows(&self) -> Rows {
        let random = |row| vec![Cell::of(Piece::Random); self.layout().row_length(row)];
        self.rows.iter().cloned().chain((self.rows.len()..).take(self.random_rows).map(random)).collect()
    }
}

/// The pictures as they stand in the file.
#[derive(Clone, Debug)]
pub(super) struct Pictures {
    pub painting: Painting,
    pub rows: Vec<Row<Cell>>,
    pub incoming: Vec<Row<Cell>>,
    pub jelly: Vec<Row<Jelly>>,
    /// Whether the painting is exactly what the file says, so that it can be judged as a board.
    pub is_exact: bool,
    /// Whether the file has cells or rows for which the painting has no room.
    pub is_cut: bool,
}

impl Pictures {
    /// Blanks between commas or tabs are only spacing if the pictures can be read that way, and otherwise empty cells.
    pub fn read(settings: &Settings, problems: &mut Vec<Problem>) -> Self {
        let mut found = Vec::new();
        let mut pictures = Self::read_lines(settings, &mut found);
        let depth = pictures.painting.rows.len() + pictures.painting.random_rows;
        let lacks_rows = !pictures.jelly.is_empty() && pictures.jelly.len() != depth;
        if (!pictures.is_exact || lacks_rows)
            && let Some(with_blanks) = settings.with_blanks()
        {
            let mut found_with_blanks = Vec::new();
            let other = Self::read_lines(&with_blanks, &mut found_with_blanks);
            if other.is_exact {
                (pictures, found) = (other, found_with_blanks);
            }
        }
        problems.append(&mut found);
        pictures
    }

    fn read_lines(settings: &Settings, problems: &mut Vec<Problem>) -> Self {
        let kind = settings.kind;
        let of_cells = |line: &Line| Row::of_cells(line, kind);
        let mut lines = |key| lines_of(settings, key, problems);
        let mut rows: Vec<_> = lines(Key::Rows).iter().map(of_cells).collect();
        let mut incoming: Vec<_> = lines(Key::Incoming).iter().map(of_cells).collect();
        let mut jelly: Vec<_> = lines(Key::Jelly).iter().map(Row::of_jelly).collect();

        let indent_first_row = if kind == Kind::Shooter { stagger(settings, problems) } else { None };
        let max_rows = settings.number(Key::MaxRows) as usize;
        let mut layout = Shape { columns: 0, max_rows, short_rows: settings.switch(Key::ShortRows) }
            .layout(indent_first_row.unwrap_or(false));
        let first = (!rows.is_empty()).then_some((&rows, layout));
        let (widest, its_layout) = first.unwrap_or((&incoming, layout.with_rows_added(incoming.len())));
        let bad_width;
        (layout.shape.columns, bad_width) = columns(settings, widest, its_layout);
        let is_width_known =
            bad_width.is_none() && !settings.is_refused(Key::Columns) && !settings.is_refused(Key::ShortRows);
        problems.extend(bad_width);
        let mut fitter = Fitter { kind, is_width_known, problems };

        let hanging = layout.with_rows_added(incoming.len());
        settle_blanks(&mut rows, layout, of_cells);
        settle_blanks(&mut incoming, hanging, of_cells);
        settle_blanks(&mut jelly, layout, Row::of_jelly);
        let painting = Painting {
            kind,
            shape: layout.shape,
            indent_first_row,
            rows: fitter.fit(Key::Rows, &rows, layout, Cell::EMPTY),
            random_rows: settings.number(Key::RandomRows) as usize,
            incoming: fitter.fit(Key::Incoming, &incoming, hanging, Cell::EMPTY),
            jelly: fitter.fit(Key::Jelly, &jelly, layout, Jelly(0)),
        };
        let shape_keys = [Key::Rows, Key::RandomRows, Key::Columns, Key::ShortRows, Key::IndentFirstRow];
        let is_exact =
            !problems.iter().any(Problem::is_error) && !shape_keys.iter().any(|&key| settings.is_refused(key));
        if kind == Kind::Shooter && is_exact {
            problems.extend(broken_stagger(settings, Key::Rows, layout));
            problems.extend(broken_stagger(settings, Key::Incoming, hanging));
        }
        let is_cut = is_cut(&rows, &painting.rows)
            || is_cut(&incoming, &painting.incoming)
            || is_cut(&jelly, &painting.jelly)
            || settings.lines.values().any(|picture| picture.lines.len() > MAX_LINES);
        Self { painting, rows, incoming, jelly, is_exact, is_cut }
    }

    /// Where a cell of the starting board is in the file.
    pub fn span_of(&self, settings: &Settings, place: Place) -> Span {
        self.rows.get(place.row).map_or_else(|| settings.span(&[Key::RandomRows]), |row| row.span_of(place.column))
    }
}

fn lines_of<'a>(settings: &'a Settings, key: Key, problems: &mut Vec<Problem>) -> &'a [Line] {
    let lines = settings.lines.get(&key).map_or(&[][..], |picture| &picture.lines);
    if let Some(extra) = lines.get(MAX_LINES) {
        problems.push(Problem::error(extra.span(), format!("`{key}` has more than {MAX_LINES} rows")));
    }
    &lines[..lines.len().min(MAX_LINES)]
}

fn is_cut<T>(rows: &[Row<T>], fitted: &[Vec<T>]) -> bool {
    rows.iter().zip(fitted).any(|(row, fitted)| row.cells.len() > fitted.len())
}

/// A row that is too long with its blanks does without them if it then fits, and else without those at its end.
fn settle_blanks<T>(rows: &mut [Row<T>], layout: Layout, read: impl Fn(&Line) -> Row<T>) {
    for (index, row) in rows.iter_mut().enumerate() {
        let length = layout.row_length(index);
        if row.cells.len() > length {
            match read(&row.line.without_blanks()) {
                plain if plain.cells.len() == length => *row = plain,
                _ => row.trim_blanks(length),
            }
        }
    }
}

/// Whether `upper` starts further right than `lower`. `None` if they are level or cannot be compared.
fn is_further_right(upper: &Line, lower: &Line) -> Option<bool> {
    let (upper, lower) = (upper.indent(), lower.indent());
    (upper.starts_with(lower) != lower.starts_with(upper)).then_some(upper.len() > lower.len())
}

/// Whether the first row is indented, from the key or else from the picture.
fn stagger(settings: &Settings, problems: &mut Vec<Problem>) -> Option<bool> {
    let key = settings.has(Key::IndentFirstRow).then(|| settings.switch(Key::IndentFirstRow));
    let picture = |key| settings.lines.get(&key).filter(|picture: &&Lines| !picture.lines.is_empty());
    let (rows, incoming) = (picture(Key::Rows), picture(Key::Incoming));

    // The last incoming line is indented when row 1 is not, so the one before it is like row 1.
    let first_two = rows.and_then(|rows| Some((rows.lines.first_chunk()?, rows.starts_at_quotes)));
    let last_two =
        incoming.and_then(|rows| Some((rows.lines.last_chunk()?, rows.starts_at_quotes && rows.lines.len() == 2)));
    let Some(([upper, lower], starts_at_quotes)) = first_two.or(last_two) else {
        return key.or(rows.or(incoming).map(|_| false));
    };
    let seen = is_further_right(upper, lower).filter(|_| !starts_at_quotes);
    let unclear = |why, fix| {
        let problem = Problem::error(upper.span(), format!("it is ambiguous which rows are indented: {why}"));
        problem.with_fix(format!("{fix}, or set `indent_first_row`"))
    };
    match (key, seen) {
        (Some(key), Some(seen)) if key != seen => {
            let cause = format!("`indent_first_row = {key}` contradicts the way the picture is indented");
            problems.push(Problem::error(settings.span(&[Key::IndentFirstRow]), cause).with_fix("remove the key"));
        }
        (None, _) if settings.is_refused(Key::IndentFirstRow) => {}
        (None, _) if starts_at_quotes => {
            problems.push(unclear("the picture starts on the line of its opening quotes", "start it on the next line"));
        }
        (None, None) if upper.indent() != lower.indent() => {
            problems.push(unclear("these rows mix tab and space indents", "indent with spaces only"));
        }
        _ => {}
    }
    Some(seen.or(key).unwrap_or(false))
}

/// Warns of the first row that is not indented as its turn says, in a picture that shows indents.
fn broken_stagger(settings: &Settings, key: Key, layout: Layout) -> Option<Problem> {
    let picture = settings.lines.get(&key)?;
    let pairs = || picture.lines.array_windows().enumerate().skip(picture.starts_at_quotes.into());
    pairs().find(|(_, [upper, lower])| is_further_right(upper, lower).is_some())?;
    let (row, [_, line]) =
        pairs().find(|(row, [upper, lower])| is_further_right(upper, lower) != Some(layout.is_indented(*row)))?;
    let played = if layout.is_indented(row + 1) { "indented" } else { "not indented" };
    let cause = format!("row {} of `{key}` breaks the stagger: in the game it is {played}", row + 2);
    Some(Problem::warning(line.span(), cause).with_fix("indent every other row"))
}

/// The width that the key or the picture gives, or the nearest allowed and why it is not that.
fn columns(settings: &Settings, rows: &[Row<Cell>], layout: Layout) -> (usize, Option<Problem>) {
    let (None, Some(first), Form::Number(range)) =
        (settings.optional_number(Key::Columns), rows.first(), Key::Columns.spec(settings.kind).form)
    else {
        return (settings.optional_number(Key::Columns).map_or(DEFAULT_COLUMNS, |columns| columns as usize), None);
    };
    let (least, most) = (*range.start() as usize, *range.end() as usize);
    let width = |row: usize| rows[row].cells.len() + usize::from(layout.shape.short_rows && layout.is_indented(row));
    let possible = || (0..rows.len()).filter(|&row| (least..=most).contains(&width(row)));
    // A row with a mistake in it would make all the others seem to have the wrong length.
    let sound = possible().find(|&row| rows[row].problem.is_none() && rows[row].line.comment().is_none());
    match sound.or(possible().next()) {
        Some(row) => (width(row), None),
        None => {
            let cause =
                format!("this row gives {} columns; a {} board has {least} to {most}", width(0), settings.kind.name());
            let mut problem = Problem::error(first.line.span(), cause);
            if settings.kind == Kind::Shooter && width(0) + 1 == least {
                problem = problem.with_fix("add a column; or for a match-3 level, set `kind = \"match3\"`");
            }
            (width(0).clamp(least, most), Some(problem))
        }
    }
}

struct Fitter<'a> {
    kind: Kind,
    /// If not, the length of a row is not held against it.
    is_width_known: bool,
    problems: &'a mut Vec<Problem>,
}

impl Fitter<'_> {
    /// Reports each row that cannot be read or has the wrong length, and makes it fit.
    fn fit<T: Copy>(&mut self, key: Key, rows: &[Row<T>], layout: Layout, blank: T) -> Vec<Vec<T>> {
        let fits =
            |layout: Layout| rows.iter().enumerate().all(|(index, row)| row.cells.len() == layout.row_length(index));
        let other_layout = |columns| Layout {
            shape: Shape { columns, short_rows: !layout.shape.short_rows, ..layout.shape },
            ..layout
        };
        let columns = layout.shape.columns;
        let wants_other_layout = self.kind == Kind::Shooter
            && rows.len() > 1
            && (columns - 1..=columns + 1).any(|columns| fits(other_layout(columns)));

        let mut fitted = Vec::with_capacity(rows.len());
        for (index, row) in rows.iter().enumerate() {
            let (found, length) = (row.cells.len(), layout.row_length(index));
            let wrong_length = (found != length && self.is_width_known).then(|| {
                let cause = format!("row {} of `{key}` has {found} cells, not {length}", index + 1);
                Problem::error(row.line.span(), cause).with_fix(match layout.shape.short_rows {
                    false if wants_other_layout => {
                        "if every indented row is meant to be one short, set `short_rows = true`"
                    }
                    true if wants_other_layout => "if all rows are meant to be the same length, remove `short_rows`",
                    _ if found < length => "fill it out with `.` for empty cells",
                    _ => "remove the extra cells",
                })
            });
            let comment = |span| {
                Problem::error(span, "`#` is a cell here, not a comment")
                    .with_fix("move the comment outside the quotes")
            };
            self.problems.extend(match row.problem.clone().or(wrong_length) {
                Some(problem) => Some(row.line.comment().map_or(problem, comment)),
                None => row.line.spaced_comment().map(|span| {
                    comment(span).with_fix("move the comment outside the quotes; or if these are cells, space them out")
                }),
            });
            fitted.push(row.cells.iter().copied().chain(std::iter::repeat(blank)).take(length).collect());
        }
        fitted
    }
}
