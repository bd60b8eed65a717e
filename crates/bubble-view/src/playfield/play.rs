//! The playfield itself: one game, its stage, its effects and its panels.

use std::collections::VecDeque;

use bubble_model::{Game, Kind, Move, Position, Rows};
use glam::Vec2;

use super::effects::Effects;
use super::hud::{Arrangement, Caption, Hud};
use super::match3::Match3Stage;
use super::shooter::ShooterStage;
use super::stage::Stage;
use crate::geometry::{Camera, Rect};
use crate::input::Input;
use crate::scene::Scene;

/// The seconds that a performed move is lined up for before it is played.
const PERFORMING_PAUSE: f32 = 0.45;

/// A game that takes plain input and elapsed time, and draws itself into any rectangle.
pub struct Playfield {
    game: Game,
    /// The game as it last was at rest on the screen.
    shown: Game,
    caption: Caption,
    stage: Box<dyn Stage>,
    effects: Effects,
    area: Rect,
    now: f32,
    /// A shot asked for while the last one was still on show.
    waiting: Option<Move>,
    /// Moves that play by themselves, one after another.
    performance: VecDeque<Move>,
    /// How long the player has been free to move.
    thinking: f32,
    /// The points shown so far, and the counter that chases them.
    score: u64,
    counter: f64,
}

impl Playfield {
    pub fn new(game: Game, caption: Caption, area: Rect) -> Self {
        let stage: Box<dyn Stage> = match game.position() {
            Position::Shooter(playing) => Box::new(ShooterStage::new(playing)),
            Position::Match3(playing) => Box::new(Match3Stage::new(playing)),
        };
        let (shown, effects, score) = (game.clone(), Effects::new(game.level().kind()), game.progress().score);
        Self {
            game,
            shown,
            caption,
            stage,
            effects,
            area,
            now: 0.0,
            waiting: None,
            performance: VecDeque::new(),
            thinking: 0.0,
            score,
            counter: score as f64,
        }
    }

    /// The game after the last move, which the screen may still be showing.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    /// How the board's units map to the screen.
    pub fn camera(&self) -> Camera {
        self.arrangement().camera
    }

    fn arrangement(&self) -> Arrangement {
        // The shooter's tank stands on the floor.
        let anchor = if self.game.level().kind() == Kind::Shooter { 1.0 } else { 0.5 };
        Arrangement::new(self.area, self.stage.bounds(), anchor)
    }

    pub fn input(&mut self, input: Input) {
        let on_board = |point: Vec2| self.camera().to_world(point);
        let input = match input {
            Input::PointerMoved(point) => Input::PointerMoved(on_board(point)),
            Input::PointerDown(point) => Input::PointerDown(on_board(point)),
            Input::PointerUp(point) => Input::PointerUp(on_board(point)),
            key => key,
        };
        if let Some(asked) = self.stage.input(input) {
            self.play(asked);
        }
    }

    /// Lets go of held keys and buttons, whose release will not be heard.
    pub fn release(&mut self) {
        self.stage.release();
    }

    /// Plays a move now, or as soon as the one on show is over.
    pub fn play(&mut self, asked: Move) {
        if self.stage.is_busy() {
            // Gems move during a cascade, so a swap asked for then would not be the one meant.
            self.waiting = Some(asked).filter(|asked| matches!(asked, Move::Shooter(_)));
            return;
        }
        match self.game.play(asked) {
            Ok(turn) => self.stage.begin(turn, &self.game, self.now),
            Err(_) if self.game.progress().is_over() => {}
            Err(_) => self.stage.refuse(asked, self.now),
        }
        if self.game.progress().moves > self.shown.progress().moves {
            self.thinking = 0.0;
        }
    }

    /// Plays some moves one by one, at a pace that can be followed.
    pub fn perform(&mut self, moves: &[Move]) {
        self.performance.extend(moves);
    }

    pub fn is_performing(&self) -> bool {
        !self.performance.is_empty()
    }

    /// Points out a move until the player makes one.
    pub fn show_hint(&mut self, hint: Move) {
        self.stage.show_hint(hint, self.now);
    }

    /// Moves time on by some seconds.
    pub fn update(&mut self, elapsed: f32) {
        self.now += elapsed;
        let was_busy = self.stage.is_busy();
        self.score += self.stage.advance(self.now, elapsed, &mut self.effects);
        self.effects.forget_finished(self.now);
        if was_busy && !self.stage.is_busy() {
            (self.shown, self.score) = (self.game.clone(), self.game.progress().score);
        } else if self.is_ready() {
            self.thinking += elapsed;
        }
        let behind = self.score as f64 - self.counter;
        self.counter += (f64::from(elapsed) * (8.0 * behind + 60.0)).min(behind);

        if let Some(&next) = self.performance.front().filter(|_| self.is_ready()) {
            self.stage.line_up(next, elapsed / (PERFORMING_PAUSE - self.thinking).max(elapsed));
            if self.thinking >= PERFORMING_PAUSE {
                self.performance.pop_front();
                self.play(next);
                self.thinking = 0.0;
            }
        } else if self.is_ready() {
            let is_late = self.seconds_left() == Some(0.0);
            let hurried = is_late.then(|| self.stage.hurried_move(&self.game)).flatten();
            self.waiting.take().or(hurried).into_iter().for_each(|asked| self.play(asked));
        }
    }

    /// Whether the player could move now.
    pub fn is_ready(&self) -> bool {
        !self.stage.is_busy() && !self.game.progress().is_over()
    }

    /// Whether the game is over, and its last move and all the sparks have been seen.
    pub fn is_finished(&self) -> bool {
        self.game.progress().is_over() && !self.stage.is_busy() && self.effects.is_empty()
    }

    /// The seconds for which the player has been free to move.
    pub fn thinking(&self) -> f32 {
        self.thinking
    }

    fn seconds_left(&self) -> Option<f32> {
        self.game.level().rules.hurry.map(|limit| (limit.get() as f32 - self.thinking).max(0.0))
    }

    /// The board as it is on the screen.
    pub fn rows(&self) -> Rows {
        self.stage.rows()
    }

    pub fn draw(&self, scene: &mut Scene) {
        let arrangement = self.arrangement();
        let camera = arrangement.camera.shifted(self.effects.shaking(self.now));
        let (game, caption, moves) = (&self.shown, &self.caption, self.game.progress().moves);
        Hud { game, caption, score: self.counter.round() as u64, moves, seconds_left: self.seconds_left() }
            .draw(scene, arrangement);
        self.stage.draw(scene, camera, self.now);
        self.effects.draw(scene, camera, self.now);
    }
}
