//! Marking the cells that hold a game up, and maps of what people did where.

use bubble_model::level::Painting;
use bubble_model::{Palette, Place};

use super::thumbnail::{self, centre};
use crate::geometry::Camera;
use crate::ink::{self, Ink};
use crate::scene::{Panel, Scene};

/// Rings the cells that last longest, more strongly the longer. `survival` has the longest first.
pub fn draw(scene: &mut Scene, camera: Camera, painting: &Painting, survival: &[(Place, f64)]) {
    const HOT: Ink = Ink::rgb(0xff4fd8);
    let worst = &survival[..survival.len().div_ceil(5)];
    for (rank, &(place, _)) in worst.iter().enumerate() {
        let ring = Panel::round(HOT.faded(0.2)).bordered(HOT, camera.scale * 0.12);
        scene
            .add(ring, camera.square(centre(painting, place), 1.04))
            .fade(1.0 - 0.6 * rank as f32 / worst.len() as f32);
    }
}

/// Fills a scene with a dim starting board, and a spot on some cells that is larger and brighter as their heat nears 1.
pub fn draw_map(scene: &mut Scene, painting: &Painting, palette: Palette, heat: &[(Place, f32)]) {
    const WARM: Ink = Ink::rgb(0xff5a1f);
    const HOT: Ink = Ink::rgb(0xfff7b0);
    let (area, depth) = (scene.area(), heat.iter().map(|(place, _)| place.row + 1).max().unwrap_or(0));
    scene.add(ink::NAVY, area);
    let camera = thumbnail::draw_with_room(scene, area.shrunk(4.0, 4.0), painting, palette, depth);
    scene.add(ink::NAVY.faded(0.7), area);
    for &(place, heat) in heat {
        // Each look is an image of its own, so there are only a few.
        let heat = (4.0 * heat).ceil() / 4.0;
        scene.add(Panel::round(WARM.mixed(HOT, heat * heat)), camera.square(centre(painting, place), 0.2 + 0.7 * heat));
    }
}
