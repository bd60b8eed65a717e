//! A level that can be played.

use super::value::{Kind, Theme, Words};
use crate::dice::Seed;
use crate::rules::Rules;
use crate::{match3, shooter};

/// The board and the rules of one puzzle or the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setup {
    Shooter(shooter::Setup),
    Match3(match3::Setup),
}

/// A level with no errors. The only way to get one is from a [`Draft`](super::Draft).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: Words,
    pub author: Option<String>,
    pub hint: Option<Words>,
    pub id: String,
    pub theme: Option<Theme>,
    pub seed: Option<Seed>,
    pub rules: Rules,
    pub setup: Setup,
    /// The file that it was read from, which a recording keeps.
    pub(crate) stem: String,
    pub(crate) text: String,
}

impl Level {
    pub fn kind(&self) -> Kind {
        match self.setup {
            Setup::Shooter(_) => Kind::Shooter,
            Setup::Match3(_) => Kind::Match3,
        }
    }

    /// The text of the file that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The seed for an attempt: the one `chosen`, else the level's own, else a new one.
    pub fn seed_for_attempt(&self, chosen: Option<Seed>) -> Seed {
        chosen.or(self.seed).unwrap_or_else(rand::random)
    }
}
