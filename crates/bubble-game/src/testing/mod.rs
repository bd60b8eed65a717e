//! Testing a pack for its designer: whether the player has agreed, and the attempts that are kept and sent.

mod enrolment;
mod outbox;

use bubble_model::attempt::{Attempt, Id};
use bubble_model::{Dice, Game};
use bubble_storage::{Home, SaveFile};

pub use self::enrolment::{Enrolment, Enrolments, Invitation};
use self::outbox::Outbox;
use crate::host::Request;
use crate::saves::Saves;

pub struct Testing {
    enrolments: Enrolments,
    outbox: Outbox,
    ids: Dice,
}

impl Testing {
    pub fn open(home: &Home, saves: &Saves, ids: Dice) -> Self {
        let enrolments = Enrolments::load(home).map_err(|error| saves.report(error)).unwrap_or_default();
        let mut outbox = Outbox::default();
        for enrolment in enrolments.iter() {
            outbox.load(home, saves, enrolment.tester);
        }
        Self { enrolments, outbox, ids }
    }

    /// `None` until the player has answered.
    pub fn enrolment(&self, invitation: &Invitation) -> Option<&Enrolment> {
        self.enrolments.iter().find(|enrolment| enrolment.is_for(invitation))
    }

    pub fn answer(&mut self, saves: &Saves, invitation: &Invitation, agrees: bool, nickname: &str) {
        let mut known: Vec<Enrolment> =
            self.enrolments.iter().filter(|known| known.is_for(invitation)).cloned().collect();
        if known.is_empty() {
            known.push(Enrolment::new(invitation, Id::draw(&mut self.ids)));
        }
        for mut enrolment in known {
            enrolment.answer(agrees, nickname);
            self.enrol(saves, enrolment);
        }
    }

    fn enrol(&mut self, saves: &Saves, enrolment: Enrolment) {
        self.enrolments.merge(enrolment);
        saves.keep_enrolments(self.enrolments.clone());
    }

    /// The attempt that a game carries on, or else a new one. `None` unless the player has agreed.
    pub fn attempt_at(&mut self, saves: &Saves, invitation: &Invitation, game: &Game) -> Option<Attempt> {
        let mut enrolment = self.enrolment(invitation).filter(|enrolment| enrolment.agrees)?.clone();
        let tester = enrolment.tester;
        if let Some(open) = self.outbox.of(tester).find(|kept| kept.is_open && kept.recording.is_start_of(game)) {
            return Some(open.clone());
        }
        enrolment.attempts += 1;
        let attempt = Attempt::new(invitation.pack.clone(), tester, Id::draw(&mut self.ids), enrolment.attempts, game);
        self.enrol(saves, enrolment);
        Some(attempt)
    }

    /// Keeps an attempt as it now is, unless the player has stopped.
    pub fn keep(&mut self, saves: &Saves, attempt: &mut Attempt) {
        if self.enrolments.of(attempt.tester).is_some_and(|enrolment| enrolment.agrees) {
            attempt.revision += 1;
            self.outbox.keep(saves, attempt.clone());
        }
    }

    /// The attempts of a tester that no server has.
    pub fn unsent(&self, tester: Id) -> usize {
        self.outbox.unsent(tester)
    }

    /// The text of a results file, with any attempts that another window has kept.
    pub fn results(&mut self, home: &Home, saves: &Saves, enrolment: &Enrolment) -> String {
        self.outbox.load(home, saves, enrolment.tester);
        self.outbox.of(enrolment.tester).map(|attempt| enrolment.signed(attempt)).collect()
    }

    /// Moves time on, and gives the next thing to send. A game that is not over waits while one is being played.
    pub fn update(&mut self, elapsed: f32, home: &Home, is_in_play: bool) -> Option<Request> {
        self.outbox.next(elapsed, is_in_play, |tester| self.enrolments.server_of(tester).is_some())?;
        // The player may have stopped in another window.
        for stored in Enrolments::load(home).unwrap_or_default().iter() {
            self.enrolments.merge(stored.clone());
        }
        let attempt = self.outbox.next(0.0, is_in_play, |tester| self.enrolments.server_of(tester).is_some())?;
        let (enrolment, server) = self.enrolments.of(attempt.tester).zip(self.enrolments.server_of(attempt.tester))?;
        let url = format!("{}/attempts", server.trim_end_matches('/'));
        let (request, id) = (Request::Send { url, body: enrolment.signed(attempt) }, attempt.id);
        self.outbox.note_sending(id);
        Some(request)
    }

    /// Takes the status with which the server answered, if it did.
    pub fn note_answer(&mut self, saves: &Saves, status: Option<u16>) {
        self.outbox.note_answer(saves, status);
    }
}
