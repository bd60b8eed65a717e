//! How Bubbleworks looks, with no window.
//!
//! Everything is drawn into a [`Scene`], a list of sprites. An [`Atlas`] turns that into textured
//! quads for the game and the editor, and [`Painter::flatten`] turns it into a picture.
//!
//! The [`board`] module draws boards at rest, and a [`Playfield`] animates a game's turns.

mod art;
pub mod backdrop;
pub mod board;
pub mod contrast;
mod cue;
pub mod ease;
mod geometry;
pub mod ink;
mod input;
mod paint;
mod playfield;
mod scene;
mod sheet;
mod snapshot;
pub mod words;

pub use art::Art;
pub use cue::{Cue, Sound};
pub use geometry::{Camera, Rect};
pub use ink::Ink;
pub use input::{Action, Input, Touch};
pub use paint::{Atlas, ImageKey, PageId, Painter, Pixmap, Quad, Raster, Rasteriser, Readiness, Textures, can_write};
pub use playfield::{Caption, DisplayOptions, Playfield};
pub use scene::{Align, Image, Panel, Scene, Sprite, Text};
pub use sheet::Sheet;
pub use snapshot::snapshot;

rust_i18n::i18n!("../../assets/locales", fallback = "en");
