//! Bots that play Bubbleworks levels, and what is built on them: playtests, a solver, a prover, a
//! tuner, a generator, and fitting a bot to people's games.
//!
//! ```
//! use bubble_bot::{Bot, Playtest};
//! use bubble_model::Draft;
//!
//! let draft = Draft::read("easy", "colours = 3\nboard.random_rows = 3");
//! let tally = Playtest { bot: Bot::Expert, games: 100, seed: 1 }.run(draft.level().unwrap());
//! assert!(tally.win_rate() > 0.9);
//! ```

mod bot;
mod bot_puzzle;
mod computer;
mod deals;
mod fit;
mod generate;
mod histogram;
mod match3;
mod playtest;
mod processor;
mod prove;
mod review;
mod shooter;
mod skill;
mod solve;
mod stars;
mod tally;
mod tune;

pub use bot::Bot;
pub use bot_puzzle::{suggest, survivors};
pub use computer::Computer;
pub use deals::DealSpread;
pub use fit::{Fit, HeldOut, NoMoves, Observed};
pub use generate::{GenerateError, Generated, Limits, Recipe};
pub use histogram::Histogram;
pub use playtest::{MAX_MOVES, Playtest};
pub use prove::{PUZZLE_MOVES, Proof, Verdict, hint};
pub use review::{Code, Finding, Review};
pub use skill::{Skill, SkillError};
pub use solve::solve;
pub use stars::{suggest_stars, with_suggested_stars};
pub use tally::{Ending, Tally, wilson_interval};
pub use tune::{Knob, TuneError, Tuned, Tuning, is_near};
