//! Reading rows of cells out of TOML strings, keeping each cell's place in the file.

use std::fmt::{self, Display};

use toml::Spanned;
use toml::de::DeValue;

use super::typed::{fields, plain_form};
use super::value::Kind;
use crate::cell::{Cell, Piece, Power};
use crate::problem::{Problem, Span, quoted};

/// One line of a picture.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: String,
    /// Where it is in the file; or where its whole string is, if escapes hide the line there.
    span: Span,
    is_verbatim: bool,
    /// If blanks between its commas or tabs are cells: where the first field starts.
    first_field: Option<usize>,
}

impl Line {
    pub fn indent(&self) -> &str {
        let is_indent = |symbol: char| symbol.is_whitespace() && (symbol != '\t' || self.first_field.is_none());
        let cells = self.text[self.first_field.unwrap_or(0)..].trim_start_matches(is_indent);
        &self.text[..self.text.len() - cells.len()]
    }

    /// The line as it reads when blanks are only spacing.
    pub fn without_blanks(&self) -> Self {
        Self { first_field: None, ..self.clone() }
    }

    /// Where some bytes of the line are in the file, if they stand there as they are.
    pub fn locate(&self, within: Span) -> Option<Span> {
        self.is_verbatim.then_some(Span { start: self.span.start + within.start, end: self.span.start + within.end })
    }

    pub fn span_of(&self, within: impl Into<Span>) -> Span {
        self.locate(within.into()).unwrap_or(self.span)
    }

    /// Where the line is, without its indent.
    pub fn span(&self) -> Span {
        self.span_of(self.indent().len()..self.text.trim_end().len().max(self.indent().len()))
    }

    /// Each character that is part of a cell, in its plain form. A blank that is a cell reads as `.`.
    fn symbols(&self) -> Vec<(Span, char)> {
        let typed = self.text.char_indices().filter(|&(_, symbol)| !is_separator(symbol));
        let mut symbols: Vec<(Span, char)> =
            typed.map(|(start, symbol)| (Span { start, end: start + symbol.len_utf8() }, plain_form(symbol))).collect();
        let fields = self.first_field.and_then(|first| fields(&self.text[first..])).unwrap_or_default();
        let blanks = fields.into_iter().filter(|field| field.is_empty());
        symbols.extend(blanks.filter_map(|blank| Some((self.text.substr_range(blank)?, '.'))));
        symbols.sort_by_key(|(span, _)| span.start);
        symbols
    }

    /// Where words that look like a comment start. To TOML they are part of the string.
    pub fn comment(&self) -> Option<Span> {
        let mut hashes = self.text.match_indices('#').map(|(at, _)| at).take(100);
        let is_spaced = |at: usize| self.text[at + 1..].starts_with(char::is_whitespace);
        let at =
            hashes.find(|&at| is_spaced(at) || self.text[..at].chars().next_back().is_none_or(char::is_whitespace))?;
        let mut words = self.text[at..].split(|symbol: char| !symbol.is_alphabetic());
        let is_prose = |letter: char| !letter.is_uppercase() || Piece::from_symbol(letter).is_none();
        let is_word = |word: &str| word.chars().count() > 1 && word.chars().any(is_prose);
        words.any(is_word).then(|| self.span_of(at..self.text.len()))
    }

    /// The same, if it is spaced just as a comment is: `# row` is also four good cells.
    pub fn spaced_comment(&self) -> Option<Span> {
        let (_, after) = self.text.split_once("# ")?;
        self.comment().filter(|_| after.chars().take_while(char::is_ascii_lowercase).count() > 1)
    }
}

/// The lines of a picture that are not blank.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    pub lines: Vec<Line>,
    /// Those that are only commas or tabs, too.
    all: Vec<Line>,
    pub span: Span,
    /// Whether the first of several lines follows the opening quotes, so that its indent is unclear.
    pub starts_at_quotes: bool,
}

impl Lines {
    /// `None` unless the item is a string or an array of strings.
    pub fn read(file: &str, item: &Spanned<DeValue>) -> Option<Self> {
        let strings = item.get_ref().as_array().map_or(std::slice::from_ref(item), |array| array);
        let mut all = Vec::new();
        for string in strings {
            let (span, value) = (Span::from(string.span()), string.get_ref().as_str()?);
            let raw = &file[span];
            let is_verbatim = raw.starts_with('\'') || !raw.contains('\\');
            let mut searched = if is_multi_line(raw) { 3 } else { 1 };
            for text in value.lines().filter(|line| !line.trim_matches(' ').is_empty()) {
                let start = is_verbatim.then(|| raw[searched..].find(text)).flatten().map(|found| searched + found);
                searched = start.map_or(searched, |start| start + text.len());
                let found = start.map(|start| Span { start: span.start + start, end: span.start + searched });
                let span = found.unwrap_or(span);
                all.push(Line { text: text.to_owned(), is_verbatim: found.is_some(), span, first_field: None });
            }
        }
        let lines: Vec<Line> = all.iter().filter(|line| !line.text.chars().all(is_separator)).cloned().collect();
        let raw = &file[item.span()];
        let after_quotes = raw.get(3..).filter(|_| is_multi_line(raw)).and_then(|rest| rest.lines().next());
        let starts_at_quotes = lines.len() > 1 && after_quotes.is_some_and(|rest| !matches!(rest.trim(), "" | "\\"));
        Some(Self { lines, all, span: item.span().into(), starts_at_quotes })
    }

    /// The picture as a spreadsheet means it, with a cell for each blank. `None` if it has no blanks.
    pub fn with_blanks(&self) -> Option<Self> {
        let leading_tabs = |line: &Line| line.text.len() - line.text.trim_start_matches('\t').len();
        // Tabs that every row starts with are only an indent.
        let indent = self.lines.iter().map(leading_tabs).min()?;
        let fields = |line: &Line| line.text.get(indent..).and_then(fields).unwrap_or_default().len();
        let is_row = |line: &&Line| fields(line) > 2 || !line.text.chars().all(is_separator);
        let with_blanks = |line: &Line| Line { first_field: Some(indent), ..line.clone() };
        let lines: Vec<Line> = self.all.iter().filter(is_row).map(with_blanks).collect();
        let has_blanks = lines.iter().any(|line| line.symbols().iter().any(|(span, _)| span.is_empty()));
        has_blanks.then(|| Self { lines, ..self.clone() })
    }

    pub fn joined(&self) -> String {
        self.lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>().join(" ")
    }
}

fn is_multi_line(raw: &str) -> bool {
    raw.starts_with("'''") || raw.starts_with("\"\"\"")
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(plain_form(symbol), ',' | ';')
}

/// The layers of jelly in a cell, shown as a level file writes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Jelly(pub u8);

impl Display for Jelly {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == 0 { out.write_str(".") } else { self.0.fmt(out) }
    }
}

/// A line read as cells.
#[derive(Clone, Debug)]
pub(super) struct Row<T> {
    pub line: Line,
    pub cells: Vec<T>,
    /// Where each cell is within the line.
    pub spans: Vec<Span>,
    /// The first thing wrong with its cells. What cannot be read is taken as empty.
    pub problem: Option<Problem>,
}

impl<T> Row<T> {
    fn new(line: &Line) -> Self {
        Self { line: line.clone(), cells: Vec::new(), spans: Vec::new(), problem: None }
    }

    pub fn span_of(&self, column: usize) -> Span {
        self.spans.get(column).map_or_else(|| self.line.span(), |&within| self.line.span_of(within))
    }

    /// Drops blanks that only pad the row past its length.
    pub fn trim_blanks(&mut self, length: usize) {
        while self.cells.len() > length && self.spans.pop_if(|span| span.is_empty()).is_some() {
            self.cells.pop();
        }
    }

    fn push(&mut self, cell: T, within: Span) {
        self.cells.push(cell);
        self.spans.push(within);
    }

    fn complain(&mut self, within: Span, complaint: impl FnOnce() -> (String, String)) {
        self.problem.get_or_insert_with(|| {
            let (cause, fix) = complaint();
            Problem::error(self.line.span_of(within), cause).with_fix(fix)
        });
    }
}

impl Row<Jelly> {
    pub fn of_jelly(line: &Line) -> Self {
        let mut row = Self::new(line);
        for (within, symbol) in line.symbols() {
            if !matches!(symbol, '.' | '-' | '0'..='2') {
                let cause = || format!("{} is not a cell of jelly", quoted(&symbol.to_string()));
                row.complain(within, || (cause(), "use `.` for none, or `1` or `2` layers".to_owned()));
            }
            row.push(Jelly(symbol.to_digit(3).unwrap_or(0) as u8), within);
        }
        row
    }
}

impl Row<Cell> {
    pub fn of_cells(line: &Line, kind: Kind) -> Self {
        let mut row = Self::new(line);
        for (within, symbol) in line.symbols() {
            let follows_cell = row.spans.last().is_some_and(|span| span.end == within.start);
            let is_mark = symbol.is_ascii_digit() || "=|+%".contains(symbol);
            if let (true, Some(cell), Some(span)) =
                (is_mark && follows_cell, row.cells.last_mut(), row.spans.last_mut())
            {
                span.end = within.end;
                if let Err(complaint) = add_mark(cell, symbol, kind) {
                    row.complain(within, || complaint);
                }
                continue;
            }
            let piece = Piece::from_symbol(symbol).filter(|&piece| Cell::of(piece).suits(kind));
            if piece.is_none() {
                row.complain(within, || not_a_cell(symbol, is_mark, kind));
            }
            row.push(Cell::of(piece.unwrap_or(Piece::Empty)), within);
        }
        row
    }
}

/// The cells in a line of text, if they are all right for the kind of level.
pub fn read_cells(text: &str, kind: Kind) -> Option<Vec<Cell>> {
    let row = Row::of_cells(
        &Line { text: text.to_owned(), span: Span::default(), is_verbatim: false, first_field: None },
        kind,
    );
    row.problem.is_none().then_some(row.cells)
}

impl Cell {
    /// Whether it can be painted in a kind of level.
    pub fn suits(self, kind: Kind) -> bool {
        let has_gem_marks = self.power.is_some() || self.locked;
        match (kind, self.piece) {
            (_, Piece::Vacant) | (Kind::Match3, Piece::Bomb | Piece::Lightning) => false,
            (Kind::Shooter, piece) => !has_gem_marks && (self.life == 1 || piece.is_coloured()),
            (Kind::Match3, piece) => {
                (self.life == 1 || piece == Piece::Block) && (!has_gem_marks || piece.is_coloured())
            }
        }
    }
}

fn add_mark(cell: &mut Cell, mark: char, kind: Kind) -> Result<(), (String, String)> {
    let power = Power::ALL.into_iter().find(|power| power.mark() == mark);
    let marked = match mark.to_digit(10) {
        Some(life @ 2..) if cell.life == 1 => Cell { life: life as u8, ..*cell },
        Some(_) => {
            return Err((format!("`{cell}{mark}` has a life out of range"), "life is one digit, from 2 to 9".into()));
        }
        None if power.is_some() && cell.power.is_none() => Cell { power, ..*cell },
        None if power.is_none() && !cell.locked => Cell { locked: true, ..*cell },
        None => return Err((format!("`{cell}{mark}` has too many marks"), "a gem takes one of `=|+`, and `%`".into())),
    };
    if marked.suits(kind) {
        *cell = marked;
        return Ok(());
    }
    let fix = match kind {
        Kind::Shooter => "only colours and `?` take a mark there, their life; `=|+%` need `kind = \"match3\"`",
        Kind::Match3 => "only crates have life there, and only colours and `?` take `=|+%`",
    };
    Err((format!("`{marked}` is not a cell of a {} level", kind.name()), fix.to_owned()))
}

fn not_a_cell(symbol: char, is_mark: bool, kind: Kind) -> (String, String) {
    let shown = quoted(&symbol.to_string());
    let specials = if kind == Kind::Shooter { "# * @ ! $" } else { "# @ $" };
    let cells = format!("cells are the colours `R G B Y P O C W`, `?`, `.` and `{specials}`");
    match symbol {
        _ if Piece::from_symbol(symbol).is_some() => {
            (format!("{shown} is not a cell of a {} level", kind.name()), cells)
        }
        '0' => (format!("{shown} is not a cell"), "orange is the letter `O`, and an empty cell is `.`".to_owned()),
        _ if is_mark => {
            (format!("{shown} is a mark with no cell"), format!("put it straight after its cell: `R{symbol}`"))
        }
        _ => (format!("{shown} is not a cell"), cells),
    }
}
