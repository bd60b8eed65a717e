//! What every screen does.

use std::rc::Rc;

use bubble_model::{Game, Theme};
use bubble_view::{Input, Rect, Scene};

use crate::library::{Entry, Library};

/// What is being played.
#[derive(Clone)]
pub enum Source {
    Level(Entry),
    /// A finished game, whose moves are played again.
    Recording(Rc<Game>),
}

/// Where a screen leads.
pub enum Go {
    Title,
    /// The page of levels that holds this one.
    Levels(Entry),
    Play(Source),
    Quit,
}

pub trait Screen {
    fn input(&mut self, input: Input, area: Rect, library: &Library) -> Option<Go>;

    fn update(&mut self, _elapsed: f32, _area: Rect) {}

    /// Draws over the backdrop.
    fn draw(&self, scene: &mut Scene);

    fn theme(&self) -> Theme;

    /// The player's attention has gone elsewhere.
    fn interrupt(&mut self) {}

    fn title(&self) -> Option<String> {
        None
    }

    fn is_resting(&self) -> bool {
        false
    }
}
