//! Two players, side by side, on the same shooter level.

use std::sync::Arc;

use crate::dice::Seed;
use crate::game::{Game, Move, Turn};
use crate::level::Level;
use crate::progress::Status;
use crate::puzzle::IllegalMove;
use crate::shooter::VersusSide;

/// The rounds that win a match.
pub const ROUNDS_TO_WIN: u32 = 2;

/// The ticks in a second.
pub const TICK_RATE: u32 = 60;

/// One side of a match. Arrays are indexed by `player as usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Who plays on the right: a second person, or the computer at one of its strengths, the weakest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Opponent {
    Shrimp,
    Crab,
    Turtle,
    Shark,
    Kraken,
    Person,
}

impl Opponent {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// When a move of a match was made, and by whom. The rules go only by the order of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    pub tick: u32,
    pub player: Player,
}

/// The best of three rounds. The same level, seed and moves always give the same match.
#[derive(Clone, Debug)]
pub struct Match {
    /// It plays no part in the rules. A recording need not say.
    pub opponent: Option<Opponent>,
    seed: Seed,
    chains: bool,
    /// Of the round that is being played, or has just ended.
    games: [Game; 2],
    /// Who won each round so far.
    rounds: Vec<Player>,
    history: Vec<(Stamp, Move)>,
}

impl Match {
    /// With `chains`, dropped bubbles rise again to make matches.
    pub fn new(level: Arc<Level>, seed: Seed, chains: bool) -> Self {
        Self {
            opponent: None,
            seed,
            chains,
            games: boards(level, seed, chains),
            rounds: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn against(self, opponent: Option<Opponent>) -> Self {
        Self { opponent, ..self }
    }

    /// The match as it was after its first `moves`.
    pub fn rewound(&self, moves: usize) -> Self {
        let mut again = Self::new(self.games[0].level().clone(), self.seed, self.chains).against(self.opponent);
        for &(stamp, played) in self.history.iter().take(moves) {
            again.play(stamp, played).expect("a match's own moves are legal");
        }
        again
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn has_chains(&self) -> bool {
        self.chains
    }

    pub fn history(&self) -> &[(Stamp, Move)] {
        &self.history
    }

    pub fn game(&self, player: Player) -> &Game {
        &self.games[player as usize]
    }

    /// The bubbles that will land on a player's board after that player's next shot.
    pub fn announced(&self, player: Player) -> u32 {
        self.game(player).versus_side.as_ref().map_or(0, |versus_side| versus_side.announced)
    }

    pub fn rounds_won(&self, player: Player) -> u32 {
        self.rounds.iter().filter(|&&winner| winner == player).count() as u32
    }

    /// Who won the round on the boards, once it is over.
    pub fn round_winner(&self) -> Option<Player> {
        self.rounds.last().copied().filter(|_| self.games.iter().any(|game| game.progress().is_over()))
    }

    pub fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.rounds_won(player) == ROUNDS_TO_WIN)
    }

    /// Sets up new boards if a round is over and the match is not. The next move does this too.
    pub fn start_next_round(&mut self) {
        if self.round_winner().is_some() && self.winner().is_none() {
            let seed = self.seed.wrapping_add(self.rounds.len() as Seed);
            self.games = boards(self.games[0].level().clone(), seed, self.chains);
        }
    }

    /// Plays a move on one board, and sends any attack that it makes to the other.
    pub fn play(&mut self, stamp: Stamp, played: Move) -> Result<Turn, IllegalMove> {
        if self.winner().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.start_next_round();
        let (own, other) = (stamp.player as usize, stamp.player.other() as usize);
        let turn = self.games[own].play(played)?;
        let sent = self.games[own].versus_side.as_ref().map_or(0, |versus_side| versus_side.sent);
        if let Some(versus_side) = &mut self.games[other].versus_side {
            versus_side.announced += sent;
        }
        match self.games[own].progress().status {
            Status::Won => self.rounds.push(stamp.player),
            Status::Lost(_) => self.rounds.push(stamp.player.other()),
            Status::Playing => {}
        }
        self.history.push((stamp, played));
        Ok(turn)
    }
}

/// Both players start with the same bubbles.
fn boards(level: Arc<Level>, seed: Seed, chains: bool) -> [Game; 2] {
    let mut game = Game::new(level, seed);
    game.versus_side = Some(VersusSide::new(seed, chains));
    [game.clone(), game]
}
