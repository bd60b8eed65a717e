//! Writing attempts. All that arrive while the disk is being waited for share the next wait.

use std::sync::mpsc::{Sender, channel};

use bubble_model::attempt::Attempt;
use tokio::sync::oneshot;

use crate::database::Database;
use crate::refusal::{Refusal, Result};

struct Waiting {
    code: String,
    attempt: Attempt,
    answer: oneshot::Sender<Result<()>>,
}

pub struct Intake(Sender<Waiting>);

impl Intake {
    pub fn start(database: Database) -> Self {
        let (sender, queue) = channel::<Waiting>();
        std::thread::spawn(move || {
            for first in &queue {
                let batch: Vec<Waiting> = [first].into_iter().chain(queue.try_iter()).collect();
                let outcomes = database.store(batch.iter().map(|waiting| (waiting.code.as_str(), &waiting.attempt)));
                let outcomes = outcomes.unwrap_or_else(|refusal| vec![Err(refusal); batch.len()]);
                for (waiting, outcome) in batch.into_iter().zip(outcomes) {
                    _ = waiting.answer.send(outcome);
                }
            }
        });
        Self(sender)
    }

    /// It returns once the attempt is on the disk.
    pub async fn store(&self, code: String, attempt: Attempt) -> Result<()> {
        let (answer, answered) = oneshot::channel();
        self.0.send(Waiting { code, attempt, answer }).map_err(Refusal::fault)?;
        answered.await.map_err(Refusal::fault)?
    }
}
