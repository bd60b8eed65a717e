//! What a player has been asked, and has answered.

use bubble_model::attempt::{Attempt, Id};
use bubble_storage::SaveFile;
use serde::{Deserialize, Serialize};

/// A pack's request for attempts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// Its id.
    pub pack: String,
    pub name: String,
    pub author: Option<String>,
    /// The pack's link. With none, attempts stay on the device.
    pub server: Option<String>,
}

/// An answer holds for one pack and one server, and so does the tester's id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enrolment {
    pack: String,
    server: Option<String>,
    pub tester: Id,
    pub agrees: bool,
    pub nickname: String,
    /// How many times the player has answered, so that the latest answer in any window holds.
    answers: u32,
    /// How many have been begun.
    pub attempts: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Enrolments {
    packs: Vec<Enrolment>,
}

impl SaveFile for Enrolments {
    const FILE: &str = "testing.toml";
    const FORMAT: u32 = 1;
}

impl Enrolment {
    pub(super) fn new(Invitation { pack, server, .. }: &Invitation, tester: Id) -> Self {
        let (pack, server) = (pack.clone(), server.clone());
        Self { pack, server, tester, agrees: false, nickname: String::new(), answers: 0, attempts: 0 }
    }

    pub(super) fn is_for(&self, invitation: &Invitation) -> bool {
        self.pack == invitation.pack && self.server == invitation.server
    }

    pub(super) fn answer(&mut self, agrees: bool, nickname: &str) {
        self.agrees = agrees;
        self.nickname = nickname.to_owned();
        self.answers += 1;
    }

    /// An attempt as a line, under the nickname that the tester has now.
    pub(super) fn signed(&self, attempt: &Attempt) -> String {
        let mut attempt = attempt.clone();
        attempt.nickname.clone_from(&self.nickname);
        attempt.to_line()
    }
}

impl Enrolments {
    pub fn iter(&self) -> impl Iterator<Item = &Enrolment> {
        self.packs.iter()
    }

    pub(super) fn of(&self, tester: Id) -> Option<&Enrolment> {
        self.iter().find(|enrolment| enrolment.tester == tester)
    }

    /// Where a tester has agreed that attempts may go. Two windows may each have enrolled, and then both must have agreed.
    pub(super) fn server_of(&self, tester: Id) -> Option<&str> {
        let own = self.of(tester)?;
        let mut alike = self.iter().filter(|other| other.pack == own.pack && other.server == own.server);
        own.server.as_deref().filter(|_| alike.all(|enrolment| enrolment.agrees))
    }

    pub fn merge(&mut self, other: Enrolment) {
        let Some(known) = self.packs.iter_mut().find(|known| known.tester == other.tester) else {
            return self.packs.push(other);
        };
        let attempts = known.attempts.max(other.attempts);
        if other.answers > known.answers || other.answers == known.answers && !other.agrees {
            *known = other;
        }
        known.attempts = attempts;
    }
}
