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

/// A level with no errors. The only way to get one is from a [`Draft`](super::Draft), which shares it
/// and so lets no one change it: it always matches its text.
#[derive(Debug, PartialEq, Eq)]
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

    /// The seed of a game: the one that the user has `chosen`, else the level's own, else `fallback`.
    pub fn seed_for(&self, chosen: Option<Seed>, fallback: Seed) -> Seed {
        chosen.or(self.seed).unwrap_or(fallback)
    }

    /// The region that it is shown in: its own, else its pack's, else the first.
    pub fn theme_in(&self, pack_theme: Option<Theme>) -> Theme {
        self.theme.or(pack_theme).unwrap_or_default()
    }
}
