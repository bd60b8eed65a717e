//! The playfield itself: one game, its stage, its effects and its panels.

use std::collections::VecDeque;

use bubble_model::{Game, IllegalMove, Kind, Move, Place, Position, Rows, Turn};
use glam::{Vec2, vec2};

use super::comfort::Comfort;
use super::effects::Effects;
use super::hud::{Arrangement, Caption, Hud};
use super::match3::Match3Stage;
use super::shooter::ShooterStage;
use super::stage::Stage;
use crate::cue::Cue;
use crate::geometry::{Camera, Rect};
use crate::input::Input;
use crate::scene::Scene;

/// A game that takes plain input and elapsed time, and draws itself into any rectangle.
pub struct Playfield {
    pub comfort: Comfort,
    /// The seconds that a performed move is lined up for before it is played.
    pub pace: f32,
    game: Game,
    /// The game as it last was at rest on the screen.
    shown: Game,
    /// Without one, there are no panels.
    caption: Option<Caption>,
    stage: Box<dyn Stage>,
    effects: Effects,
    area: Rect,
    now: f32,
    /// The player's moves, which are played as soon as the screen is ready.
    asked: VecDeque<Move>,
    /// Moves that play by themselves, one after another.
    performance: VecDeque<Move>,
    /// How long the player has been free to move.
    thinking: f32,
    /// The points shown so far, and the counter that chases them.
    score: u64,
    counter: f64,
}

impl Playfield {
    /// With no caption, it shows the board alone.
    pub fn new(game: Game, caption: Option<Caption>, area: Rect) -> Self {
        let stage: Box<dyn Stage> = match game.position() {
            Position::Shooter(playing) => Box::new(ShooterStage::new(playing)),
            Position::Match3(playing) => Box::new(Match3Stage::new(playing)),
        };
        Self {
            comfort: Comfort::default(),
            pace: 0.45,
            shown: game.clone(),
            caption,
            stage,
            effects: Effects::new(game.level().kind()),
            area,
            now: 0.0,
            asked: VecDeque::new(),
            performance: VecDeque::new(),
            thinking: 0.0,
            score: game.progress().score,
            counter: game.progress().score as f64,
            game,
        }
    }

    /// The game after the last move, which the screen may still be showing.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    pub fn set_caption(&mut self, caption: Caption) {
        self.caption = Some(caption);
    }

    /// How the board's units map to the screen.
    pub fn camera(&self) -> Camera {
        self.arrangement().camera
    }

    /// Where the board and its frame are on the screen.
    pub fn board_area(&self) -> Rect {
        self.camera().rect(self.stage.bounds())
    }

    /// Every cell, and its square on the screen.
    pub fn cells(&self) -> Vec<(Place, Rect)> {
        let camera = self.camera();
        self.stage.centres().into_iter().map(|(place, centre)| (place, camera.square(centre, 1.0))).collect()
    }

    fn arrangement(&self) -> Arrangement {
        // The shooter's tank stands on the floor.
        let anchor = vec2(0.5, if self.game.level().kind() == Kind::Shooter { 1.0 } else { 0.5 });
        match self.caption {
            Some(_) => Arrangement::new(self.area, self.stage.bounds(), anchor, self.game.level()),
            None => Arrangement::bare(self.area, self.stage.bounds(), anchor),
        }
    }

    pub fn input(&mut self, input: Input) {
        let on_board = |point: Vec2| self.camera().to_world(point);
        let input = match input {
            Input::PointerMoved(point) => Input::PointerMoved(on_board(point)),
            Input::PointerDown(point) => Input::PointerDown(on_board(point)),
            Input::PointerUp(point) => Input::PointerUp(on_board(point)),
            key => key,
        };
        match self.stage.input(input) {
            Some(asked) if !self.stage.is_busy() => self.asked.push_back(asked),
            // Gems move during a cascade, so a swap asked for then would not be the one meant.
            Some(Move::Match3(_)) | None => {}
            Some(asked) => {
                // One click is kept through a flight; an impatient player's others are not.
                self.asked.retain(|kept| kept.is_exchange());
                self.asked.push_back(asked);
            }
        }
    }

    /// Lets go of held keys and buttons, whose release will not be heard, and of moves not yet made.
    pub fn release(&mut self) {
        self.stage.release();
        self.asked.clear();
        self.performance.clear();
    }

    /// Plays some moves one by one, at a pace that can be followed.
    pub fn perform(&mut self, moves: &[Move]) {
        if self.performance.is_empty() {
            self.thinking = 0.0;
        }
        self.performance.extend(moves);
    }

    /// Whether the screen is ready for a move and has none to make.
    pub fn is_idle(&self) -> bool {
        self.is_ready() && self.performance.is_empty() && self.asked.is_empty()
    }

    /// Points out a move until the player makes one.
    pub fn show_hint(&mut self, hint: Move) {
        self.stage.show_hint(hint, self.now);
    }

    /// Moves time on by some seconds.
    pub fn update(&mut self, elapsed: f32) {
        self.update_refereed(elapsed, Game::play);
    }

    /// As `update`, but moves are played by `referee`, which must bring the game up to date.
    pub fn update_refereed(
        &mut self,
        elapsed: f32,
        referee: impl FnOnce(&mut Game, Move) -> Result<Turn, IllegalMove>,
    ) {
        if let Some(due) = self.is_ready().then(|| self.due_move(elapsed)).flatten() {
            match referee(&mut self.game, due) {
                Ok(turn) => self.stage.begin(turn, &self.game, self.now),
                Err(_) => self.stage.refuse(due, self.now, &mut self.effects),
            }
        }
        if self.game.progress().moves > self.shown.progress().moves {
            self.thinking = 0.0;
        }

        self.now += elapsed * self.comfort.speed;
        self.effects.is_calm = self.comfort.reduced_motion;
        let was_busy = self.stage.is_busy();
        self.score += self.stage.advance(self.now, elapsed, &mut self.effects);
        self.effects.forget_finished(self.now);
        if was_busy && !self.stage.is_busy() {
            (self.shown, self.score) = (self.game.clone(), self.game.progress().score);
        }
        let behind = self.score as f64 - self.counter;
        self.counter += (f64::from(elapsed) * (8.0 * behind + 60.0)).min(behind);
    }

    /// The move to make now, on a screen that is ready for one.
    fn due_move(&mut self, elapsed: f32) -> Option<Move> {
        self.thinking += elapsed;
        let Some(&next) = self.performance.front() else {
            let is_late = self.seconds_left() == Some(0.0);
            return self.asked.pop_front().or_else(|| is_late.then(|| self.stage.hurried_move(&self.game)).flatten());
        };
        let pace = if next.is_exchange() { self.pace / 3.0 } else { self.pace };
        self.stage.line_up(next, elapsed / (pace - self.thinking).max(elapsed).max(1e-6));
        self.performance.pop_front_if(|_| self.thinking >= pace)
    }

    /// The sounds that have come due since they were last taken.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.effects.take_cues(self.now)
    }

    /// Whether the player could move now.
    pub fn is_ready(&self) -> bool {
        !self.stage.is_busy() && !self.game.progress().is_over()
    }

    /// Whether the last move and all its sparks have been seen.
    pub fn is_still(&self) -> bool {
        !self.stage.is_busy() && self.effects.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.game.progress().is_over() && self.is_still()
    }

    /// Whether the game on the screen is close to being lost.
    pub fn is_in_danger(&self) -> bool {
        let (rules, progress) = (&self.shown.level().rules, self.shown.progress());
        !progress.is_over() && (self.stage.is_crowded() || rules.moves_left(progress).is_some_and(|left| left <= 3))
    }

    /// The seconds for which the player has been free to move.
    pub fn thinking(&self) -> f32 {
        self.thinking
    }

    fn seconds_left(&self) -> Option<f32> {
        let limit = self.game.level().rules.hurry.filter(|_| self.comfort.timers)?;
        Some((limit.get() as f32 - self.thinking).max(0.0))
    }

    /// The board as it is on the screen.
    pub fn rows(&self) -> Rows {
        self.stage.rows()
    }

    pub fn draw(&self, scene: &mut Scene) {
        let arrangement = self.arrangement();
        let camera = arrangement.camera.shifted(self.effects.shaking(self.now));
        if let Some(caption) = &self.caption {
            let (game, score, moves) = (&self.shown, self.counter.round() as u64, self.game.progress().moves);
            Hud { game, caption, score, moves, seconds_left: self.seconds_left() }.draw(scene, arrangement);
        }
        self.stage.draw(scene, camera, self.now, self.comfort);
        self.effects.draw(scene, camera, self.now);
    }
}
