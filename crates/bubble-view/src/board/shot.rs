//! What a shot would do: the game's aim guide and the editor's preview.

use bubble_model::shooter::{Aim, Event, Flight, Guide, Layout, Move, Shooter};
use bubble_model::{Cell, Piece, Place, PuzzleGame};

use super::piece::ink_of;
use super::shooter_board;
use crate::art::Art;
use crate::geometry::Camera;
use crate::scene::{Panel, Scene};

const DOT_SPACING: f32 = 0.52;
/// Where the barrel ends.
const FIRST_DOT: f32 = 1.55;
const SHORT_GUIDE: f32 = 4.5;

/// A shot tried on a copy of the game, so that it cannot disagree with the real one.
#[derive(Clone, Debug)]
pub struct Shot {
    pub aim: Aim,
    pub piece: Piece,
    pub bounces: u8,
    pub landing: Place,
    pub popped: Vec<Place>,
    pub cracked: Vec<Place>,
    pub dropped: Vec<Place>,
    pub points: u64,
    layout: Layout,
    flight: Flight,
}

impl Shot {
    /// `None` if the game is over.
    pub fn preview(playing: &PuzzleGame<Shooter>, aim: Aim) -> Option<Self> {
        let mut events = playing.preview(Move::Shoot(aim)).ok()?.into_iter();
        let Event::Landed { bounces, place: landing, piece, .. } = events.next()? else { return None };
        let layout = playing.state.seen().board.layout();
        let (flight, [popped, cracked, dropped]) = (Flight::new(layout, &playing.rows(), aim), Default::default());
        let mut shot = Self { aim, piece, bounces, landing, popped, cracked, dropped, points: 0, layout, flight };
        for event in events {
            let (places, bubbles, points) = match event {
                Event::Cracked(bubbles) => (&mut shot.cracked, bubbles, 0),
                Event::Popped { bubbles, points } => (&mut shot.popped, bubbles, points),
                Event::Dropped { bubbles, points } => (&mut shot.dropped, bubbles, points),
                _ => continue,
            };
            places.extend(bubbles.iter().map(|bubble| bubble.0));
            shot.points += points;
        }
        Some(shot)
    }

    /// The glow that goes behind the bubbles that it would hit.
    pub fn draw_halos(&self, scene: &mut Scene, camera: Camera, strength: f32) {
        for &place in self.popped.iter().chain(&self.cracked).filter(|&&place| place != self.landing) {
            scene.add(Art::Halo, camera.square(shooter_board::centre(self.layout, place), 1.42)).fade(strength);
        }
    }

    /// The dots along its path, which march with `time`, and with a full guide its landing.
    pub fn draw_path(&self, scene: &mut Scene, camera: Camera, guide: Guide, time: f32) {
        let whole = self.flight.length() as f32 - 0.35;
        let end = match guide {
            Guide::Full => whole,
            Guide::Short => whole.min(SHORT_GUIDE),
            Guide::None => return,
        };
        let start = FIRST_DOT + (time * 1.6).fract() * DOT_SPACING;
        for distance in (0..).map(|dot| start + dot as f32 * DOT_SPACING).take_while(|&distance| distance < end) {
            let square = camera.square(shooter_board::vector(self.flight.at(distance.into())), 0.2);
            let near_an_end = ((distance - FIRST_DOT).min(end - distance) / DOT_SPACING).min(1.0);
            scene.add(Panel::round(ink_of(self.piece)), square).scale(0.9).fade(near_an_end);
        }
        if guide == Guide::Full {
            let centre = shooter_board::centre(self.layout, self.landing);
            shooter_board::draw_bubble(scene, camera, Cell::of(self.piece), centre).fade(0.42);
            scene.add(Art::Ghost, camera.square(centre, 1.0)).turn(time * 0.6);
        }
    }
}
