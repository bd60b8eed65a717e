//! Writing down a tester's attempt as it is played.

use bubble_model::attempt::Attempt;
use bubble_model::{Game, Recording};

use crate::testing::Invitation;
use crate::world::World;

pub struct AttemptLog {
    invitation: Invitation,
    /// There is none before the first move, or while the player has not agreed.
    attempt: Option<Attempt>,
    /// Those that have been shown since the last move.
    hints: Vec<u32>,
}

impl AttemptLog {
    pub fn new(invitation: Invitation) -> Self {
        Self { invitation, attempt: None, hints: Vec::new() }
    }

    /// `None` unless it is being kept.
    pub fn attempt(&self, world: &World) -> Option<&Attempt> {
        let agrees = world.testing.enrolment(&self.invitation).is_some_and(|enrolment| enrolment.agrees);
        self.attempt.as_ref().filter(|_| agrees)
    }

    pub fn note_hint(&mut self, game: &Game) {
        self.hints = vec![game.progress().moves];
    }

    /// For a move that counts, which took some seconds' thought.
    pub fn note_move(&mut self, game: &Game, thinking: f32, world: &mut World) {
        let hints = std::mem::take(&mut self.hints);
        self.follow(game, world, |attempt| {
            attempt.thinking.resize(game.progress().moves as usize - 1, 0);
            attempt.thinking.push((1000.0 * thinking).ceil() as u32);
            attempt.hints.extend(hints);
        });
    }

    /// For a game that will not be carried on.
    pub fn give_up(&mut self, game: &Game, world: &mut World) {
        if game.progress().moves > 0 && !game.progress().is_over() {
            self.follow(game, world, |attempt| attempt.is_open = false);
        }
    }

    /// Past the limit, an attempt stays as it was then.
    fn follow(&mut self, game: &Game, world: &mut World, change: impl FnOnce(&mut Attempt)) {
        if game.history().len() > Attempt::MAX_MOVES {
            return;
        }
        if self.attempt.is_none() {
            self.attempt = world.testing.attempt_at(&world.saves, &self.invitation, game);
        }
        self.change(world, |attempt| {
            attempt.recording = Recording::of(game.clone());
            attempt.is_open = !game.progress().is_over();
            change(attempt);
        });
    }

    pub fn change(&mut self, world: &mut World, change: impl FnOnce(&mut Attempt)) {
        if let Some(attempt) = &mut self.attempt {
            change(attempt);
            world.testing.keep(&world.saves, attempt);
        }
    }
}
