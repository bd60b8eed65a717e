//! Where the keys, tables, array items and comments of a TOML file are.

use std::iter::Peekable;
use std::range::Range;
use std::vec::IntoIter;

use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

use crate::problem::Span;

/// As deep as the reader goes.
const MAX_DEPTH: u32 = 80;

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// In the order of the file.
    pub entries: Vec<Entry>,
    pub headers: Vec<Header>,
    pub comments: Vec<Span>,
}

/// A `key = value`.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// From the top of the file.
    pub path: Vec<String>,
    /// How much of the path is given by the table round the entry, rather than by its own dotted key.
    pub depth: usize,
    pub start: usize,
    pub value: Element,
    /// Whether it is between the braces of an inline table.
    pub is_inline: bool,
    /// The items of an array.
    pub items: Vec<Element>,
}

/// A value, and the comma after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub span: Span,
    pub comma: Option<usize>,
}

/// A `[table]`.
#[derive(Clone, Debug)]
pub(super) struct Header {
    pub path: Vec<String>,
    pub span: Span,
}

impl Element {
    /// After its comma, if it has one.
    pub fn end(self) -> usize {
        self.comma.map_or(self.span.end, |comma| comma + 1)
    }
}

impl Outline {
    pub fn of(text: &str) -> Option<Self> {
        let source = Source::new(text);
        let mut events: Vec<Event> = Vec::new();
        let mut error: Option<ParseError> = None;
        parse_document(&source.lex().into_vec(), &mut RecursionGuard::new(&mut events, MAX_DEPTH), &mut error);
        if error.is_some() {
            return None;
        }
        let comments = events.iter().filter(|event| event.kind() == EventKind::Comment).map(span).collect();
        events.retain(|event| {
            !matches!(event.kind(), EventKind::Whitespace | EventKind::Newline | EventKind::Comment | EventKind::KeySep)
        });
        let outline = Self { comments, ..Self::default() };
        Reader { source, events: events.into_iter().peekable(), outline }.document()
    }

    /// Where the outermost entry that holds a byte starts.
    pub fn statement_start(&self, at: usize) -> Option<usize> {
        self.entries.iter().find(|entry| (entry.start..entry.value.span.end).contains(&at)).map(|entry| entry.start)
    }
}

fn span(event: &Event) -> Span {
    Range { start: event.span().start(), end: event.span().end() }
}

struct Reader<'a> {
    source: Source<'a>,
    events: Peekable<IntoIter<Event>>,
    outline: Outline,
}

impl Reader<'_> {
    fn document(mut self) -> Option<Outline> {
        let mut table = Vec::new();
        while self.events.peek().is_some() {
            if let Some(open) = self.take(EventKind::StdTableOpen).or_else(|| self.take(EventKind::ArrayTableOpen)) {
                table = self.key()?;
                let span = Range { start: open.start, end: span(&self.events.next()?).end };
                self.outline.headers.push(Header { path: table.clone(), span });
            } else {
                self.entry(&table, false)?;
            }
        }
        self.outline.entries.sort_by_key(|entry| entry.start);
        Some(self.outline)
    }

    fn take(&mut self, kind: EventKind) -> Option<Span> {
        self.events.next_if(|event| event.kind() == kind).as_ref().map(span)
    }

    fn key(&mut self) -> Option<Vec<String>> {
        let mut parts = Vec::new();
        while let Some(event) = self.events.next_if(|event| event.kind() == EventKind::SimpleKey) {
            self.source.get(event)?.decode_key(parts.push_mut(String::new()), &mut ());
        }
        Some(parts)
    }

    fn entry(&mut self, table: &[String], is_inline: bool) -> Option<()> {
        let start = span(self.events.peek()?).start;
        let path = [table, &self.key()?].concat();
        self.take(EventKind::KeyValSep)?;
        let (value, items) = self.value(&path)?;
        self.outline.entries.push(Entry { path, depth: table.len(), start, value, is_inline, items });
        Some(())
    }

    /// A value, and its items if it is an array.
    fn value(&mut self, path: &[String]) -> Option<(Element, Vec<Element>)> {
        let first = self.events.next()?;
        let mut items = Vec::new();
        let last = loop {
            match first.kind() {
                EventKind::InlineTableOpen => match self.take(EventKind::InlineTableClose) {
                    Some(close) => break close,
                    None => self.entry(path, true)?,
                },
                EventKind::ArrayOpen => match self.take(EventKind::ArrayClose) {
                    Some(close) => break close,
                    None => items.push(self.value(&[path, &[items.len().to_string()]].concat())?.0),
                },
                _ => break span(&first),
            }
        };
        let comma = self.take(EventKind::ValueSep).map(|comma| comma.start);
        Some((Element { span: Range { start: span(&first).start, end: last.end }, comma }, items))
    }
}
