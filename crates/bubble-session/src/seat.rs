//! One board of a session: its driver, its playfield and its hurry clock.

use bubble_model::{Game, IllegalMove, Move, Turn};
use bubble_view::{Playfield, Rect};

use crate::driver::{Driver, Moment, Plan};

pub(crate) struct Seat {
    pub driver: Driver,
    pub playfield: Playfield,
    /// What a bot or a recording is lining up.
    pub plan: Plan,
    /// The seconds for which the seat has been free to move.
    pub thinking: f32,
}

impl Seat {
    pub fn new(driver: Driver, game: &Game) -> Self {
        Self { driver, playfield: Playfield::new(game, None, Rect::default()), plan: Plan::default(), thinking: 0.0 }
    }

    /// Before the level's hurry timer moves for a person.
    pub fn seconds_left(&self, game: &Game) -> Option<f32> {
        let limit = game.level().rules.hurry.filter(|_| self.driver.is_person())?;
        Some((limit.get() as f32 - self.thinking).max(0.0))
    }

    /// The move to make now, if there is one.
    pub fn due_move(&mut self, game: &Game, now: Moment, elapsed: f32, has_timers: bool) -> Option<Move> {
        if !self.playfield.is_ready() {
            return None;
        }
        if self.plan.moves.is_empty()
            && let Some(plan) = self.driver.plan(game, now, self.playfield.options.speed)
        {
            self.plan = plan;
            self.thinking = 0.0;
        }
        self.thinking += elapsed;
        if !self.driver.is_person() {
            return self.line_up(elapsed);
        }
        let is_late = has_timers && self.seconds_left(game) == Some(0.0);
        match self.playfield.take_intent() {
            None if is_late => self.playfield.hurried_intent(),
            intent => intent,
        }
    }

    /// Turns towards the next move of the plan, and gives it once it has had its time.
    fn line_up(&mut self, elapsed: f32) -> Option<Move> {
        let &next = self.plan.moves.front()?;
        let pace = if next.is_exchange() { self.plan.pace / 3.0 } else { self.plan.pace };
        self.playfield.line_up(next, elapsed / (pace - self.thinking).max(elapsed).max(1e-6));
        self.plan.moves.pop_front_if(|_| self.thinking >= pace)
    }

    /// Shows what came of a move, which left the game as it now is.
    pub fn show(&mut self, played: Move, outcome: Result<Turn, IllegalMove>, game: &Game) {
        let Ok(turn) = outcome else { return self.playfield.show_refusal(played) };
        self.playfield.show_turn(turn, game);
        if !played.is_exchange() {
            self.thinking = 0.0;
        }
    }

    pub fn release(&mut self) {
        self.playfield.release();
        self.plan.moves.clear();
    }
}
