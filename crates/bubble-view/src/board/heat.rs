//! Marking the cells that hold a game up.

use bubble_model::Place;
use bubble_model::level::Painting;

use super::thumbnail::centre;
use crate::geometry::Camera;
use crate::ink::Ink;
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
