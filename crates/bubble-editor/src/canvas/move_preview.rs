//! Moves tried on a copy of a level.

use std::sync::Arc;

use bubble_model::{Game, Level, Piece, Position, Seed, Status};
use bubble_view::{Camera, Scene};
use glam::Vec2;

use super::{shots, swaps};

pub struct MovePreview {
    level: Arc<Level>,
    seed: Seed,
    earlier: Vec<Position>,
    position: Position,
}

impl MovePreview {
    pub fn new(level: &Arc<Level>, seed: Seed) -> Self {
        let position = Game::new(level.clone(), seed).position().clone();
        Self { level: level.clone(), seed, earlier: Vec::new(), position }
    }

    pub fn is_of(&self, level: &Arc<Level>, seed: Seed) -> bool {
        Arc::ptr_eq(&self.level, level) && self.seed == seed
    }

    /// Makes the move that the pointer is on, if there is one. A shooter fires `piece`.
    pub fn make(&mut self, at: Vec2, piece: Piece) {
        let after = match &self.position {
            Position::Shooter(playing) => shots::fire(playing, at, piece).map(|after| Position::Shooter(after.into())),
            Position::Match3(playing) => swaps::make(playing, at).map(|after| Position::Match3(after.into())),
        };
        self.earlier.extend(after.map(|after| std::mem::replace(&mut self.position, after)));
    }

    pub fn take_back(&mut self) {
        if let Some(position) = self.earlier.pop() {
            self.position = position;
        }
    }

    /// Draws the board and the move that the pointer is on, and says what that would do.
    pub fn draw(&self, scene: &mut Scene, camera: Camera, at: Option<Vec2>, piece: Piece, shows_reach: bool) -> String {
        let (told, progress) = match &self.position {
            Position::Shooter(playing) => {
                (shots::draw(scene, camera, playing, at, piece, shows_reach), playing.progress())
            }
            Position::Match3(playing) => (swaps::draw(scene, camera, playing, at), playing.progress()),
        };
        let told = match progress.status {
            Status::Playing => told,
            Status::Won => "Won".to_owned(),
            Status::Lost(loss) => format!("Lost: {}", loss.reason()),
        };
        match progress.moves {
            0 => told,
            moves => format!("{told} · after move {moves}, score {} · right-click takes it back", progress.score),
        }
    }
}
