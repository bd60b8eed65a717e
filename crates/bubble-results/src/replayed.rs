//! One game that a person played, checked move by move.

use std::sync::Arc;

use bubble_bot::{Observed, survivors};
use bubble_model::attempt::{Attempt, AttemptError, Id, Rating};
use bubble_model::{Game, GameOrMatch, Move, Place, Position, Progress, Recording, ReplayError, Status, Turn, shooter};

/// Why a game is not counted.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Attempt(#[from] AttemptError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("it is a versus match, not a try at a level")]
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
    Abandoned,
}

#[derive(Clone, Debug)]
pub struct Replayed {
    pub observed: Observed,
    /// As the replay ended.
    pub progress: Progress,
    /// A plain recording has none, nor a number, revision, rating or note.
    pub tester: Option<Id>,
    pub nickname: String,
    /// The attempt's, or the path of a recording.
    pub id: String,
    pub number: u32,
    pub revision: u32,
    pub rating: Option<Rating>,
    pub note: String,
    /// Where on the screen each shot landed, or each swap was made.
    pub(crate) shots: Vec<Place>,
    /// The cells of the starting board that were never dealt with.
    pub(crate) left: Vec<Place>,
}

impl Replayed {
    /// It gives up once `go_on` refuses.
    pub fn of_attempt(attempt: &Attempt, go_on: impl Fn() -> bool) -> Result<Self, Refusal> {
        let plain = Self::of_recording(&attempt.recording, attempt.id.to_string(), go_on)?;
        Ok(Self {
            observed: Observed { thinking: attempt.thinking.clone(), hints: attempt.hints.clone(), ..plain.observed },
            tester: Some(attempt.tester),
            nickname: attempt.nickname.clone(),
            number: attempt.number,
            revision: attempt.revision,
            rating: attempt.rating,
            note: attempt.note.clone(),
            ..plain
        })
    }

    pub fn of_line(line: &[u8]) -> Result<Self, Refusal> {
        Self::of_attempt(&Attempt::read(line)?, || true)
    }

    pub fn of_recording(recording: &Recording, id: String, go_on: impl Fn() -> bool) -> Result<Self, Refusal> {
        let (mut shots, mut ceiling) = (Vec::new(), 0);
        let played = recording.replay_while(|game, turn, _| {
            if let (Turn::Shooter(events), Position::Shooter(playing)) = (turn, game.position()) {
                if let Some(&shooter::Event::Landed { place, .. }) = events.first() {
                    shots.push(Place { row: place.row + ceiling, ..place });
                }
                ceiling = playing.state.seen().board.layout().ceiling;
            } else if let Some(Move::Match3(swap)) = game.history().last() {
                shots.extend([swap.from, swap.to]);
            }
            go_on()
        })?;
        let GameOrMatch::Alone(game) = played else { return Err(Refusal::Match) };
        Ok(Self {
            observed: Observed::of(&game),
            progress: *game.progress(),
            tester: None,
            nickname: String::new(),
            id,
            number: 0,
            revision: 0,
            rating: None,
            note: String::new(),
            shots,
            left: survivors(&game),
        })
    }

    pub fn ending(&self) -> Ending {
        match self.progress.status {
            Status::Won => Ending::Won,
            Status::Lost(_) => Ending::Lost,
            Status::Playing => Ending::Abandoned,
        }
    }

    /// The nickname, or failing that the start of the tester's id.
    pub fn who(&self) -> String {
        match self.tester {
            _ if !self.nickname.trim().is_empty() => self.nickname.replace(char::is_control, " "),
            Some(tester) => format!("tester {:.4}", tester.to_string()),
            None => "a recording".to_owned(),
        }
    }

    /// To be watched.
    pub fn game(&self) -> Game {
        let mut game = Game::new(Arc::clone(&self.observed.level), self.observed.seed);
        for &played in &self.observed.moves {
            game.play(played).expect("it has been replayed once");
        }
        game
    }
}
