//! The game's screens. They take plain input and elapsed time and draw a scene, so they run
//! without a window; the program in `main.rs` gives them one.

mod app;
mod library;
mod menu;
mod screens;

pub use app::App;

rust_i18n::i18n!("../../assets/locales", fallback = "en");
