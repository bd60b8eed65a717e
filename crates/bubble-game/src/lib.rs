//! The game, less its window. An [`App`] takes plain [`Event`]s and elapsed time, and gives a scene
//! to draw and sounds to play; the program in `main.rs` connects those to ggez and a speaker,
//! and `bubble-web` to a page.
//! It has no disk, thread or source of randomness of its own: [`Options`] hands it each of them.
//!
//! `screens` holds what is shown, built from the widgets in `ui`. They share a `World`: the
//! `levels` that can be played, the `saves`, and what is kept for a designer while `testing` a pack.

mod app;
mod controls;
mod host;
mod levels;
mod mix;
mod saves;
mod screens;
mod testing;
mod ui;
mod world;

pub use app::App;
pub use controls::{Event, Gamepads};
pub use host::{Host, Options, Prompt, Request};
pub use mix::Mix;
pub use world::FrameTime;

rust_i18n::i18n!("../../assets/locales", fallback = "en");
