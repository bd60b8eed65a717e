//! A game or a match, for code that treats the two alike.

use crate::dice::Seed;
use crate::game::{Game, Move, Turn};
use crate::puzzle::IllegalMove;
use crate::recording::Recording;
use crate::versus::{Match, Player, Stamp};

/// With its moves so far.
#[derive(Clone, Debug)]
pub enum GameOrMatch {
    Alone(Game),
    Versus(Box<Match>),
}

impl From<Game> for GameOrMatch {
    fn from(game: Game) -> Self {
        Self::Alone(game)
    }
}

impl From<Match> for GameOrMatch {
    fn from(contest: Match) -> Self {
        Self::Versus(contest.into())
    }
}

impl GameOrMatch {
    /// A game that is played alone is the left player's.
    pub fn players(&self) -> &'static [Player] {
        if self.contest().is_some() { &Player::BOTH } else { &[Player::Left] }
    }

    pub fn contest(&self) -> Option<&Match> {
        if let Self::Versus(contest) = self { Some(contest) } else { None }
    }

    pub fn game_of(&self, player: Player) -> &Game {
        match self {
            Self::Alone(game) => game,
            Self::Versus(contest) => contest.game(player),
        }
    }

    /// The board on which a move with this stamp is played.
    pub fn game(&self, stamp: Option<Stamp>) -> &Game {
        self.game_of(stamp.map_or(Player::Left, |stamp| stamp.player))
    }

    /// The length of the history.
    pub fn move_count(&self) -> usize {
        self.contest().map_or_else(|| self.game(None).history().len(), |contest| contest.history().len())
    }

    pub fn seed(&self) -> Seed {
        match self {
            Self::Alone(game) => game.seed(),
            Self::Versus(contest) => contest.seed(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Alone(game) => game.progress().is_over(),
            Self::Versus(contest) => contest.winner().is_some(),
        }
    }

    /// Every move so far. Only those of a match have stamps.
    pub fn history(&self) -> Vec<(Option<Stamp>, Move)> {
        match self {
            Self::Alone(game) => game.history().iter().map(|&played| (None, played)).collect(),
            Self::Versus(contest) => contest.history().iter().map(|&(stamp, played)| (Some(stamp), played)).collect(),
        }
    }

    /// As it was after its first `moves`.
    pub fn rewound(&self, moves: usize) -> Self {
        match self {
            Self::Alone(game) => game.rewound(moves).into(),
            Self::Versus(contest) => contest.rewound(moves).into(),
        }
    }

    /// Whether a recording has room for all its moves.
    pub fn can_be_recorded(&self) -> bool {
        self.moves_to_record().len() <= Recording::MAX_MOVES
    }

    /// Where there would be too many, two swaps in a row are left out, since the second undoes the first.
    pub(crate) fn moves_to_record(&self) -> Vec<(Option<Stamp>, Move)> {
        let history = self.history();
        if history.len() <= Recording::MAX_MOVES {
            return history;
        }
        let mut kept: Vec<(Option<Stamp>, Move)> = Vec::new();
        for (stamp, played) in history {
            let player = |stamp: Option<Stamp>| stamp.map(|stamp| stamp.player);
            let undoes =
                |last: &mut (_, Move)| played.is_exchange() && last.1 == played && player(last.0) == player(stamp);
            if kept.pop_if(undoes).is_none() {
                kept.push((stamp, played));
            }
        }
        kept
    }

    /// Only a match needs the stamp.
    pub fn play(&mut self, stamp: Option<Stamp>, played: Move) -> Result<Turn, IllegalMove> {
        match self {
            Self::Alone(game) => game.play(played),
            Self::Versus(contest) => contest.play(stamp.ok_or(IllegalMove::NoPlayer)?, played),
        }
    }
}
