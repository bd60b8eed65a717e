//! A level that can be played.

use super::value::{Kind, Theme, Words};
use crate::cell::Piece;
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
    /// The percentage of games that the designer means the casual bot to win.
    pub target: Option<u32>,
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

    /// The name of the file that it was read from, less its extension.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// The text of the file that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The seed of a game: the one that the user has `chosen`, else the level's own, else `fallback`.
    pub fn seed_for(&self, chosen: Option<Seed>, fallback: Seed) -> Seed {
        chosen.or(self.seed).unwrap_or(fallback)
    }

    /// Whether the same moves always give the same game: it has a seed, or leaves nothing to chance.
    pub fn is_fixed(&self) -> bool {
        let Setup::Shooter(setup) = &self.setup else { return self.seed.is_some() };
        // With `swap`, the last shot may be the bubble after its own.
        let fired = self.rules.moves.map_or(usize::MAX, |limit| limit.get() as usize + usize::from(setup.swap));
        let mut pieces = setup.painted.iter().flatten().map(|cell| cell.piece).chain(setup.queue.iter().copied());
        let is_drawn = setup.random_rows > 0
            || setup.indent_first_row.is_none()
            || setup.queue.len() < fired
            || pieces.any(|piece| piece == Piece::Random)
            || setup.pressure == shooter::Pressure::Scroll
            || setup.pressure == shooter::Pressure::AddRow && (setup.pressure_after as usize) < fired;
        self.seed.is_some() || !is_drawn
    }

    /// The region that it is shown in: its own, else its pack's, else the first.
    pub fn theme_in(&self, pack_theme: Option<Theme>) -> Theme {
        self.theme.or(pack_theme).unwrap_or_default()
    }
}
