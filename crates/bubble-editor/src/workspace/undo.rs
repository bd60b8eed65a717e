//! Making steps, undoing them and redoing them.

use anyhow::{Context, Result};

use super::Workspace;
use super::change::Change;
use super::history::{Direction, Step};

/// Why a change can never be made: it would discard what another program has done since.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Overtaken(pub(super) String);

impl Workspace {
    /// The names of the steps that Undo would take back, oldest first.
    pub fn undo_steps(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.history.past().chain(self.gesture_name())
    }

    /// The names of the steps that Redo would make, nearest first.
    pub fn redo_steps(&self) -> impl Iterator<Item = &str> {
        self.history.future().take_while(|_| self.gesture_name().is_none())
    }

    /// Takes back the latest step, wherever it was, and shows that level.
    ///
    /// If a file cannot be written, the step can be tried again. If it is [`Overtaken`], it leaves
    /// the history, so that the steps before it can be reached.
    pub fn undo(&mut self) -> Result<()> {
        self.cross(Direction::Undo, Direction::Redo, "undone")
    }

    pub fn redo(&mut self) -> Result<()> {
        self.cross(Direction::Redo, Direction::Undo, "redone")
    }

    fn cross(&mut self, direction: Direction, opposite: Direction, verb: &str) -> Result<()> {
        self.end_gesture();
        let Some(mut step) = self.history.pop(direction) else { return Ok(()) };
        self.look_at_file(step.showed);
        let (reverse, outcome) = self.apply_all(&step.changes);
        step.changes.drain(..reverse.len());
        if !reverse.is_empty() {
            self.history.push(opposite, step.reversed(reverse));
            self.activate(step.shows);
        }
        self.settle(&step);
        match outcome {
            Err(error) if error.is::<Overtaken>() => {
                Err(error).context(format!("“{}” cannot be {verb}, and has left the history", step.name))
            }
            Err(error) => {
                let context = format!("“{}” was not {verb}", step.name);
                self.history.push(direction, step);
                Err(error).context(context)
            }
            Ok(()) => Ok(()),
        }
    }

    /// Makes a new step. `show` activates the level that follows it.
    pub(super) fn perform(&mut self, name: String, changes: Vec<Change>, show: impl FnOnce(&mut Self)) -> Result<()> {
        self.end_gesture();
        let showed = self.active;
        let (reverse, outcome) = self.apply_all(&changes);
        if outcome.is_ok() {
            show(self);
        }
        let step = Step { name, changes: reverse, shows: showed, showed: self.active };
        self.settle(&step);
        if !step.changes.is_empty() {
            self.history.record(step);
        }
        outcome
    }

    /// Makes all of some changes or none, and gives those that take them back.
    ///
    /// A disk that fails may not let the first few be taken back either. Those then stand, and go
    /// into the history as a step of their own.
    fn apply_all(&mut self, changes: &[Change]) -> (Vec<Change>, Result<()>) {
        let mut reverse = Vec::new();
        let outcome = changes.iter().try_for_each(|change| self.apply(change).map(|inverse| reverse.push(inverse)));
        if outcome.is_err() {
            while reverse.last().is_some_and(|inverse| self.apply(inverse).is_ok()) {
                reverse.pop();
            }
        }
        if changes.iter().any(Change::is_to_pack) {
            self.read_pack_again();
        }
        reverse.reverse();
        (reverse, outcome)
    }

    /// Sees that the active level is still there, and how a step's levels now stand to their files.
    fn settle(&mut self, step: &Step) {
        if !self.documents().any(|document| document.id() == self.active) {
            self.activate_near(0);
        }
        self.look_at_file(step.shows);
        self.look_at_file(step.showed);
    }
}
