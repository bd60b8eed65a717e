//! A game on the screen: input becomes intents, and the events of turns become animation.
//!
//! The model is always ahead of the screen. A [`Stage`] for each puzzle keeps its own picture of
//! the board and changes it one event at a time; the rest is shared.

mod aiming;
mod display_options;
mod effects;
mod hud;
mod match3;
mod octopus;
mod picking;
mod shooter;
mod stage;

pub use self::display_options::DisplayOptions;
pub use self::hud::Caption;
use std::collections::VecDeque;

use bubble_model::{Game, Kind, Move, Place, Position, Rows, Turn};
use glam::vec2;

use self::effects::Effects;
use self::hud::{Arrangement, Hud};
use self::match3::Match3Stage;
use self::shooter::ShooterStage;
use self::stage::Stage;
use crate::cue::Cue;
use crate::geometry::{Camera, Rect};
use crate::input::Input;
use crate::scene::Scene;

/// Shows a game in any rectangle, and turns input into the moves that a player means. It makes none itself.
pub struct Playfield {
    pub options: DisplayOptions,
    pub area: Rect,
    /// Without one, there are no panels.
    pub caption: Option<Caption>,
    /// What the hurry timer shows, if it runs.
    pub seconds_left: Option<f32>,
    /// The game as it last was at rest on the screen, and as the turn on show will leave it.
    shown: Game,
    coming: Option<Game>,
    stage: Box<dyn Stage>,
    effects: Effects,
    now: f32,
    /// The moves that the player has asked for.
    intents: VecDeque<Move>,
    /// The points shown so far, and the counter that chases them.
    score: u64,
    counter: f64,
}

impl Playfield {
    pub fn new(game: &Game, caption: Option<Caption>, area: Rect) -> Self {
        let stage: Box<dyn Stage> = match game.position() {
            Position::Shooter(playing) => Box::new(ShooterStage::new(playing)),
            Position::Match3(playing) => Box::new(Match3Stage::new(playing)),
        };
        Self {
            options: DisplayOptions::default(),
            area,
            caption,
            seconds_left: None,
            shown: game.clone(),
            coming: None,
            stage,
            effects: Effects::new(game.level().kind()),
            now: 0.0,
            intents: VecDeque::new(),
            score: game.progress().score,
            counter: game.progress().score as f64,
        }
    }

    /// Shows another game, in the same place and manner.
    pub fn start_again(&mut self, game: &Game) {
        *self = Self { options: self.options, ..Self::new(game, self.caption.take(), self.area) };
    }

    /// After the last turn that it has been given.
    fn latest(&self) -> &Game {
        self.coming.as_ref().unwrap_or(&self.shown)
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
        let anchor = vec2(0.5, if self.latest().level().kind() == Kind::Shooter { 1.0 } else { 0.5 });
        match self.caption {
            Some(_) => Arrangement::new(self.area, self.stage.bounds(), anchor, self.latest()),
            None => Arrangement::bare(self.area, self.stage.bounds(), anchor),
        }
    }

    pub fn input(&mut self, input: Input) {
        let input = input.mapped(|point| self.camera().to_world(point));
        match self.stage.input(input) {
            Some(intent) if !self.stage.is_busy() => self.intents.push_back(intent),
            // Gems move during a cascade, so a swap asked for then would not be the one meant.
            Some(Move::Match3(_)) | None => {}
            Some(intent) => {
                // One click is kept through a flight; an impatient player's others are not.
                self.intents.retain(|kept| kept.is_exchange());
                self.intents.push_back(intent);
            }
        }
    }

    /// The next move that the player has asked for.
    pub fn take_intent(&mut self) -> Option<Move> {
        self.intents.pop_front()
    }

    /// The move for a player who has run out of time.
    pub fn hurried_intent(&self) -> Option<Move> {
        self.stage.hurried_move(&self.shown)
    }

    /// Lets go of held keys and buttons, whose release will not be heard, and of moves not yet taken.
    pub fn release(&mut self) {
        self.stage.release();
        self.intents.clear();
    }

    /// Goes a share of the way to being set for a move that is about to be made for the player.
    pub fn line_up(&mut self, coming: Move, share: f32) {
        self.stage.line_up(coming, share);
    }

    /// Starts to show a turn, which left the game as given.
    pub fn show_turn(&mut self, turn: Turn, game: &Game) {
        self.stage.begin(turn, game, self.now);
        self.coming = Some(game.clone());
    }

    /// Shows that a move was not allowed.
    pub fn show_refusal(&mut self, refused: Move) {
        self.stage.refuse(refused, self.now, &mut self.effects);
    }

    /// Points out a move until the player makes one.
    pub fn show_hint(&mut self, hint: Move) {
        self.stage.show_hint(hint, self.now);
    }

    /// Moves time on by some seconds.
    pub fn update(&mut self, elapsed: f32) {
        self.now += elapsed * self.options.speed;
        self.effects.is_calm = self.options.reduced_motion;
        self.score += self.stage.advance(self.now, elapsed, &mut self.effects);
        self.effects.forget_finished(self.now);
        if let Some(game) = self.coming.take_if(|_| !self.stage.is_busy()) {
            self.score = game.progress().score;
            self.shown = game;
        }
        let behind = self.score as f64 - self.counter;
        self.counter += (f64::from(elapsed) * (8.0 * behind + 60.0)).min(behind);
    }

    /// The sounds that have come due since they were last taken.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.effects.take_cues(self.now)
    }

    /// Whether the player could move now.
    pub fn is_ready(&self) -> bool {
        !self.stage.is_busy() && !self.latest().progress().is_over()
    }

    /// Whether the last move and all its sparks have been seen.
    pub fn is_still(&self) -> bool {
        !self.stage.is_busy() && self.effects.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.latest().progress().is_over() && self.is_still()
    }

    /// Whether the game on the screen is close to being lost.
    pub fn is_in_danger(&self) -> bool {
        let (rules, progress) = (&self.shown.level().rules, self.shown.progress());
        !progress.is_over() && (self.stage.is_crowded() || rules.is_short_of_moves(progress))
    }

    /// The board as it is on the screen.
    pub fn rows(&self) -> Rows {
        self.stage.rows()
    }

    pub fn draw(&self, scene: &mut Scene) {
        let arrangement = self.arrangement();
        let camera = arrangement.camera.shifted(self.effects.shaking(self.now));
        if let Some(caption) = &self.caption {
            let score = self.counter.round() as u64;
            let latest = self.latest().progress();
            Hud { game: &self.shown, caption, score, latest, seconds_left: self.seconds_left }.draw(scene, arrangement);
        }
        self.stage.draw(scene, camera, self.now, self.options);
        self.effects.draw(scene, camera, self.now);
    }
}
