//! Changing the items of an array. A comment beside an item, or just above it, goes where the item goes.

use std::range::Range;

use toml::Value;

use super::outline::Element;
use super::{BLANK, TomlText};

/// An item that is on its way into an array.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// The comments on the lines above it.
    above: Vec<String>,
    value: String,
    /// The comment after it, with the spaces before that; or nothing.
    beside: String,
}

impl Item {
    pub fn new(value: impl Into<Value>) -> Self {
        Self { above: Vec::new(), value: value.into().to_string(), beside: String::new() }
    }

    fn has_comments(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty()
    }

    /// As lines of their own.
    fn lines(&self, indent: &str) -> String {
        let above: String = self.above.iter().map(|comment| format!("{indent}{comment}\n")).collect();
        format!("{above}{indent}{},{}\n", self.value, self.beside)
    }
}

impl TomlText {
    /// Empty unless the key is an array.
    pub(super) fn items(&self, path: &[&str]) -> &[Element] {
        self.entry(path).map_or(&[], |entry| &entry.items)
    }

    pub fn item_count(&self, path: &[&str]) -> usize {
        self.items(path).len()
    }

    pub fn set_item(&mut self, path: &[&str], index: usize, value: &Value) {
        if let Some(item) = self.items(path).get(index).filter(|item| !self.says(item.span, value)) {
            self.replace(item.span, &value.to_string());
        }
    }

    /// Takes an item out, with its comments.
    pub fn take_item(&mut self, path: &[&str], index: usize) -> Option<Item> {
        let (item, place) = self.find_item(path, index)?;
        self.splice(place, "");
        Some(item)
    }

    /// One that has comments is commented out instead, so that they still say what they were about.
    pub fn remove_item(&mut self, path: &[&str], index: usize) {
        let Some((item, place)) = self.find_item(path, index) else { return };
        let start = self.items(path)[index].span.start;
        match (item.has_comments(), self.is_first_on_line(start) && !item.value.contains('\n')) {
            (false, _) => self.splice(place, ""),
            (true, true) => self.insert(start, "# "),
            (true, false) => self.replace(place, if self.text[place].ends_with('\n') { "" } else { " " }),
        }
    }

    /// On a line of its own if its neighbours are.
    pub fn insert_item(&mut self, path: &[&str], index: usize, item: &Item) {
        let Some(array) = self.entry(path).cloned() else { return };
        let previous = index.checked_sub(1).and_then(|previous| array.items.get(previous));
        if let Some(previous) = previous.filter(|previous| previous.comma.is_none()) {
            if !item.has_comments() && !self.ends_line(previous.end()) {
                return self.insert(previous.end(), &format!(", {}", item.value));
            }
            self.insert(previous.end(), ",");
            return self.insert_item(path, index, item);
        }
        let at = previous.map_or(array.value.span.start + 1, |previous| previous.end());
        let mut neighbours = previous.into_iter().chain(array.items.get(index));
        let indent = match neighbours.find(|neighbour| self.is_first_on_line(neighbour.span.start)) {
            Some(neighbour) => self.indent_at(neighbour.span.start),
            None => "    ",
        };
        if self.ends_line(at) {
            self.insert(self.line_end(at), &item.lines(indent));
        } else if item.has_comments() {
            self.insert(at, &format!("\n{}{indent}", item.lines(indent)));
        } else if previous.is_some() {
            self.insert(at, &format!(" {},", item.value));
        } else if let Some(next) = array.items.first() {
            self.insert(next.span.start, &format!("{}, ", item.value));
        } else {
            self.insert(at, &item.value);
        }
    }

    /// An item with its comments, and the bytes that they take up.
    fn find_item(&mut self, path: &[&str], index: usize) -> Option<(Item, Range<usize>)> {
        let Element { span, comma } = *self.items(path).get(index)?;
        // A comma on a later line is brought up to its item, so that the two can be taken together.
        if let Some(comma) = comma.filter(|&comma| comma >= self.line_end(span.end)) {
            let between = format!(",{}", &self.text[span.end..comma]);
            self.splice(Range { start: span.end, end: comma + 1 }, &between);
        }
        let element = *self.items(path).get(index)?;
        let mut item = Item { above: Vec::new(), value: self.text[element.span].to_owned(), beside: String::new() };
        let (mut start, end) = (element.span.start, element.end());
        if self.ends_line(end) {
            self.text[end..self.line_end(end)].trim_end().clone_into(&mut item.beside);
        }
        let place = match (self.is_first_on_line(start), self.ends_line(end)) {
            (true, true) => {
                start = self.line_start(start);
                while let Some(comment) = self.comment_above(start) {
                    item.above.insert(0, self.text[comment].to_owned());
                    start = self.line_start(comment.start);
                }
                start..self.line_end(end)
            }
            (false, true) => self.text[..start].trim_end_matches(BLANK).len()..end + item.beside.len(),
            // The last item of a line goes with the comma before it.
            (false, false) if element.comma.is_none() && index > 0 => self.items(path)[index - 1].comma?..end,
            (_, false) => start..self.text.len() - self.text[end..].trim_start_matches(BLANK).len(),
        };
        Some((item, place.into()))
    }

    /// Whether nothing but a comment follows on the line.
    fn ends_line(&self, at: usize) -> bool {
        self.text[at..].trim_start_matches(BLANK).starts_with(['#', '\r', '\n'])
    }

    /// The comment that is all of the line before the one that starts at `line`.
    fn comment_above(&self, line: usize) -> Option<Range<usize>> {
        let comments = &self.outline.comments;
        let comment = *comments[..comments.partition_point(|comment| comment.start < line)].last()?;
        (self.line_end(comment.start) == line && self.is_first_on_line(comment.start)).then_some(comment)
    }
}
