//! Trying boards until one suits a recipe.

use bubble_model::{Dice, Draft, Game, Kind, Stream};

use super::recipe::{GenerateError, Recipe};
use super::{match3, shooter};
use crate::bot::Bot;
use crate::playtest::Playtest;
use crate::solve::solve;
use crate::stars::{suggest_stars, with_stars};
use crate::tally::Tally;
use crate::tune::{Knob, Tuning};

/// Boards that are drawn before settling for the nearest.
const ATTEMPTS: u32 = 16;
const CLOSE_ENOUGH: f64 = 0.04;
const GAMES: u32 = 600;

/// A level with fewer moves is over before it starts, and one with more outstays its welcome.
const SHORTEST: u32 = 14;
const LONGEST: u32 = 70;

/// A level, with the games that measured it and one that wins it.
#[derive(Clone, Debug)]
pub struct Generated {
    pub draft: Draft,
    pub tally: Tally,
    pub win: Game,
}

impl Recipe {
    pub fn generate(self) -> Result<Generated, GenerateError> {
        self.check()?;
        let fault = |made: &Generated| {
            let moves = made.win.level().rules.moves.map_or(0, u32::from);
            (made.tally.win_rate() - self.win_rate).abs()
                + f64::from(moves.saturating_sub(LONGEST)) / 2000.0
                + f64::from(SHORTEST.saturating_sub(moves)) / 200.0
                + if made.win.seed() == self.seed { 0.0 } else { 2.0 * CLOSE_ENOUGH }
        };
        let mut best: Option<Generated> = None;
        for made in (0..ATTEMPTS).filter_map(|attempt| self.attempt(attempt)) {
            best = best.filter(|best| fault(best) <= fault(&made)).or(Some(made));
            if best.as_ref().is_some_and(|best| fault(best) <= CLOSE_ENOUGH) {
                break;
            }
        }
        best.ok_or(GenerateError::NotFound)
    }

    fn attempt(self, attempt: u32) -> Option<Generated> {
        let mut dice = Dice::new(self.seed, Stream::Generator(attempt));
        let body =
            if self.kind == Kind::Shooter { shooter::draw(self, &mut dice) } else { match3::draw(self, &mut dice) };
        let text = format!("format = 1\nname = \"{}\"\ncolours = {}\n{body}", name(&mut dice), self.colours);
        let playtest = Playtest { bot: Bot::Casual, games: GAMES, seed: self.seed };
        let tuning = Tuning { playtest, win_rate: self.win_rate, knob: Some(Knob::Moves), sets_stars: false };
        let tuned = tuning.nearest(&Draft::read("generated", &text), |_, _| true).ok()??;
        let draft = match suggest_stars(tuned.draft.level()?, GAMES / 2, self.seed) {
            Some(stars) => with_stars(&tuned.draft, stars).ok()?,
            None => tuned.draft,
        };
        // With very few moves only some deals can be won, and the recipe's need not be one.
        let level = draft.level()?;
        let win = solve(level, self.seed).or_else(|| Some(playtest.game(level, tuned.confirmed.first_win?)))?;
        Some(Generated { draft, tally: tuned.confirmed, win })
    }
}

fn name(dice: &mut Dice) -> String {
    const FIRST: [&str; 10] =
        ["Coral", "Pearl", "Sunken", "Drifting", "Tidal", "Hidden", "Brass", "Moonlit", "Salty", "Twin"];
    const SECOND: [&str; 10] =
        ["Lanterns", "Arches", "Garden", "Crown", "Grotto", "Chimes", "Harbour", "Veil", "Gate", "Trove"];
    format!("{} {}", FIRST[dice.below(10) as usize], SECOND[dice.below(10) as usize])
}
