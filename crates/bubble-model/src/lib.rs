//! Bubbleworks levels and rules, with no window, disk, thread, clock or source of randomness.
//!
//! TOML text is read into a [`Draft`], which may be wrong. A draft with no errors gives a
//! [`Level`], and a level and a seed start a [`Game`].
//!
//! ```
//! use bubble_model::{Draft, Game, Status};
//!
//! let draft = Draft::read("pair", "[board]\nrows = '. . R R . .'");
//! let level = draft.level().expect("the draft has no errors");
//!
//! let mut game = Game::new(level.clone(), 7);
//! game.play(game.parse_move("0")?)?; // straight up
//! assert_eq!(game.progress().status, Status::Won);
//! assert_eq!(game.progress().score, 30);
//! # Ok::<(), bubble_model::IllegalMove>(())
//! ```

mod about;
pub mod attempt;
mod bits;
mod cell;
mod colour;
mod counters;
mod dice;
pub mod format;
pub mod frozen_bubble;
mod game;
mod game_or_match;
mod goal;
pub mod level;
pub mod manifest;
pub mod match3;
mod problem;
mod progress;
mod puzzle;
mod recording;
mod rules;
pub mod shooter;
mod toml_text;
pub mod versus;

pub use about::{About, Unlock};
pub use bits::Bits;
pub use cell::{Cell, Piece, Place, Power, Rows, row_text};
pub use colour::{Colour, Palette};
pub use dice::{Dice, Seed, Stream};
pub use game::{Game, Move, Position, Turn};
pub use game_or_match::GameOrMatch;
pub use goal::{Goal, Left, Objective, Task};
pub use level::{Draft, Key, Kind, Level, Setup, Theme, Words};
pub use problem::{Problem, Severity, Span, quoted};
pub use progress::{Loss, Progress, Status};
pub use puzzle::{Events, IllegalMove, Puzzle, PuzzleGame};
pub use recording::{RecordError, Recording, ReplayError};
pub use rules::{Rules, Stars};
pub use toml_text::with_line_ends_of;
