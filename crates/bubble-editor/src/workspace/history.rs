//! The steps that can be undone, and those that can be redone.

use std::collections::VecDeque;

use super::change::Change;
use super::document::DocumentId;

/// The most text that is kept for undoing: tens of thousands of steps of a usual level.
const MOST_BYTES: usize = 64 << 20;

/// One thing that the designer did, as the changes that cross to the other side of it.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub name: String,
    pub changes: Vec<Change>,
    /// The level to show once those are made, and the one to show once they are taken back.
    pub shows: DocumentId,
    pub showed: DocumentId,
}

impl Step {
    /// The same step from its other side.
    pub fn reversed(&self, changes: Vec<Change>) -> Self {
        Self { name: self.name.clone(), changes, shows: self.showed, showed: self.shows }
    }

    fn bytes(&self) -> usize {
        self.changes.iter().map(Change::bytes).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// The latest last.
    past: VecDeque<Step>,
    past_bytes: usize,
    /// The nearest last.
    future: Vec<Step>,
}

impl History {
    /// Adds a step that is new, after which nothing can be redone.
    pub fn record(&mut self, step: Step) {
        self.future.clear();
        self.push(Direction::Undo, step);
    }

    pub fn push(&mut self, direction: Direction, step: Step) {
        if direction == Direction::Redo {
            return self.future.push(step);
        }
        self.past_bytes += step.bytes();
        self.past.push_back(step);
        while let Some(oldest) = self.past.pop_front_if(|_| self.past_bytes > MOST_BYTES) {
            self.past_bytes -= oldest.bytes();
        }
    }

    pub fn pop(&mut self, direction: Direction) -> Option<Step> {
        match direction {
            Direction::Undo => self.past.pop_back().inspect(|step| self.past_bytes -= step.bytes()),
            Direction::Redo => self.future.pop(),
        }
    }

    /// The names of the steps that have been made, oldest first.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.past.iter().map(|step| step.name.as_str())
    }

    /// The names of those that have been undone, in the order that they were made.
    pub fn future(&self) -> impl Iterator<Item = &str> {
        self.future.iter().rev().map(|step| step.name.as_str())
    }
}
