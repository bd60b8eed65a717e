//! The game in a browser: the same `App` as on the desktop, drawn with WebGL 2.
//!
//! The page's own scripts are in `site`. They report input to a [`game::Game`] and play its sounds, and run a
//! [`rasterising::Studio`] in each of two web workers. `scripts/web` builds it all.

#![cfg(target_family = "wasm")]

mod game;
mod rasterising;
mod renderer;
mod sound;
mod storage;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
