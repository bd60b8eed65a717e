//! A level as a picture file.

use std::sync::Arc;

use bubble_model::{Game, Level, Seed, Theme};
use glam::UVec2;

use crate::backdrop;
use crate::paint::Painter;
use crate::playfield::{Caption, Playfield};
use crate::scene::Scene;

/// The play screen at the start of a game, as a PNG. `None` if it would have no size.
pub fn snapshot(level: Arc<Level>, pack_theme: Option<Theme>, seed: Seed, size: UVec2) -> Option<Vec<u8>> {
    let (mut scene, caption) = (Scene::new(size.as_vec2()), Caption::alone(&level));
    backdrop::draw(&mut scene, level.theme_in(pack_theme), 0.0);
    Playfield::new(&Game::new(level, seed), Some(caption), scene.area()).draw(&mut scene);
    Painter::default().flatten(&scene)?.encode_png().ok()
}
