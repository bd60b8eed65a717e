//! What a screen must be, to be used on a phone.

use bubble_view::{Image, Painter, Scene, Text, ink};
use glam::{Vec2, vec2};

pub const PHONES: [Vec2; 2] = [vec2(360.0, 640.0), vec2(640.0, 360.0)];

#[track_caller]
pub fn assert_fits_a_phone(scene: &Scene) {
    let mut painter = Painter::default();
    for sprite in &scene.sprites {
        let is_on_screen =
            sprite.rect.min.cmpge(Vec2::NEG_ONE).all() && sprite.rect.max().cmple(scene.size + 1.0).all();
        match &sprite.image {
            // The life on a shell is part of its picture.
            Image::Text(text) if text.words.len() == 1 && text.outline.is_some() => {}
            Image::Text(text) => {
                let is_legible = is_on_screen && text.least_size >= Text::LEGIBLE && !painter.is_cut_short(sprite);
                assert!(is_legible, "{:?} of size {} is in {:?} of {}", text.words, text.size, sprite.rect, scene.size);
            }
            Image::Panel(button) if button.border == ink::AQUA.faded(0.55) => {
                assert!(is_on_screen && sprite.rect.size.min_element() >= 44.0, "a button is {:?}", sprite.rect);
            }
            _ => {}
        }
    }
}
