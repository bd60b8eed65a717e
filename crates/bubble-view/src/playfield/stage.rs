//! What the playfield needs from each puzzle.

use std::collections::VecDeque;

use bubble_model::{Game, Move, Place, Rows, Turn};
use glam::Vec2;

use super::display_options::DisplayOptions;
use super::effects::Effects;
use crate::geometry::{Camera, Rect};
use crate::input::Input;
use crate::scene::Scene;

/// One puzzle's controls and animation. Times are in seconds, and points in the board's units.
pub(super) trait Stage {
    /// All that it draws.
    fn bounds(&self) -> Rect;

    /// The move that an input asks for, if any.
    fn input(&mut self, input: Input) -> Option<Move>;

    /// Lets go of any keys and buttons that are held.
    fn release(&mut self);

    /// The move that is made for a player who runs out of time.
    fn hurried_move(&self, game: &Game) -> Option<Move>;

    fn show_hint(&mut self, hint: Move, now: f32);

    /// Goes a share of the way to being set for a move that is about to be played for the player.
    fn line_up(&mut self, coming: Move, share: f32);

    /// Starts to show a move that has been played, which left the game as it now is.
    fn begin(&mut self, turn: Turn, game: &Game, now: f32);

    /// Shows that a move was not allowed.
    fn refuse(&mut self, refused: Move, now: f32, effects: &mut Effects);

    /// Moves time on by `elapsed` to `now`, and gives the points of the events that it showed.
    fn advance(&mut self, now: f32, elapsed: f32, effects: &mut Effects) -> u64;

    /// Whether it is still showing a move. Effects may go on after that.
    fn is_busy(&self) -> bool;

    /// The board as it is on the screen.
    fn rows(&self) -> Rows;

    /// Every cell of the board, empty or not, and its centre.
    fn centres(&self) -> Vec<(Place, Vec2)>;

    /// Whether the board has nearly filled up.
    fn is_crowded(&self) -> bool {
        false
    }

    fn draw(&self, scene: &mut Scene, camera: Camera, now: f32, options: DisplayOptions);
}

/// Steps to show, each when the one before has had its time.
#[derive(Debug)]
pub(super) struct Script<T> {
    steps: VecDeque<T>,
    /// When the step on show is over; `None` once the last one is.
    free_at: Option<f32>,
}

impl<T> Script<T> {
    pub fn new() -> Self {
        Self { steps: VecDeque::new(), free_at: None }
    }

    pub fn start(&mut self, steps: impl IntoIterator<Item = T>, now: f32) {
        self.steps.extend(steps);
        self.free_at.get_or_insert(now);
    }

    /// The next step that is due, and when it was due, so that a slow frame loses nothing.
    pub fn due(&mut self, now: f32) -> Option<(T, f32)> {
        let at = self.free_at.filter(|&at| at <= now)?;
        let step = self.steps.pop_front();
        self.free_at = step.as_ref().map(|_| at);
        Some((step?, at))
    }

    /// Gives the step just taken this long.
    pub fn wait(&mut self, duration: f32) {
        self.free_at = self.free_at.map(|at| at + duration);
    }

    pub fn is_running(&self) -> bool {
        self.free_at.is_some()
    }
}
