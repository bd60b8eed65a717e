//! Simulated players. They share no code or weights with the bots: each tries moves on the rules themselves, and picks
//! by a habit of its own.

use std::sync::Arc;

use bubble_bot::{Bot, Fit, Observed, Playtest};
use bubble_model::shooter::{self, Shooter};
use bubble_model::{Dice, Game, Level, Move, Position, Puzzle, Status, Stream, match3};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    /// Takes the move that clears most and does most for the goal.
    Steady,
    /// Plays one move in five without looking.
    Careless,
    /// Looks at only a few of the moves, and never at the goal or the next bubble.
    ShortSighted,
    /// Misses its aim by up to 3°, and now and then drags the wrong gem.
    Shaky,
    /// Prefers a bank shot, and in match-3 the sides.
    Banker,
    /// Prefers whatever is lowest.
    Bottom,
}

/// What a player can tell of a move before making it.
#[derive(Clone, Copy)]
struct Look {
    swaps_first: bool,
    played: Move,
    cleared: f64,
    for_goal: f64,
    /// The bubbles of its own colour that a miss would touch.
    friends: f64,
    row: f64,
    is_fancy: bool,
}

impl Person {
    pub const ALL: [Self; 6] =
        [Self::Steady, Self::Careless, Self::ShortSighted, Self::Shaky, Self::Banker, Self::Bottom];

    pub fn play(self, level: &Arc<Level>, seed: u32) -> Game {
        let (mut game, mut dice) = (Game::new(level.clone(), seed), Dice::new(seed, Stream::Generator(self as u32)));
        while !game.progress().is_over() && game.progress().moves < 300 {
            let looks = match game.position() {
                Position::Shooter(playing) => shots(&playing.puzzle, &playing.state),
                Position::Match3(playing) => swaps(&playing.puzzle, playing.state.seen()),
            };
            let Look { swaps_first, mut played, .. } = self.choose(looks, &mut dice);
            if swaps_first {
                game.play(shooter::Move::Swap.into()).unwrap();
            }
            if let Move::Shooter(shooter::Move::Shoot(aim)) = &mut played {
                let most = if self == Self::Shaky { 12 } else { 1 };
                *aim = aim.turned((dice.below(most + 1) + dice.below(most + 1)) as i32 - most as i32);
            }
            game.play(played).unwrap();
        }
        game
    }

    fn choose(self, mut looks: Vec<Look>, dice: &mut Dice) -> Look {
        let is_gems = matches!(looks[0].played, Move::Match3(_));
        if self == Self::ShortSighted || dice.below(4) == 0 {
            looks.retain(|look| !look.swaps_first);
        }
        let any = looks[dice.below(looks.len() as u32) as usize];
        match self {
            Self::Careless if dice.below(5) == 0 => return any,
            Self::Shaky if is_gems && dice.below(8) == 0 => return any,
            Self::ShortSighted => looks.retain(|_| dice.below(5) < if is_gems { 2 } else { 3 }),
            _ => {}
        }
        let liking = |look: &Look| {
            let plain = look.cleared + look.friends / 2.0 - look.row / 20.0;
            match self {
                Self::ShortSighted => plain,
                Self::Banker => plain + look.for_goal + if look.is_fancy { 2.5 } else { 0.0 },
                Self::Bottom => plain.min(4.0) + look.row * if is_gems || look.cleared > 0.0 { 1.0 } else { 0.05 },
                _ => plain + 2.0 * look.for_goal,
            }
        };
        let liked = looks.into_iter().map(|look| (liking(&look) + 0.4 * f64::from(dice.fraction()), look));
        liked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(any, |(_, look)| look)
    }

    /// Fits a bot to 40 games, spread over some levels.
    pub fn fitted(self, levels: &[Arc<Level>], seed: u32) -> Fit {
        let games: Vec<Observed> = (0..40)
            .map(|index| Observed::of(&self.play(&levels[index % levels.len()], 1000 * seed + index as u32)))
            .collect();
        Fit::to(&games.iter().collect::<Vec<_>>()).unwrap()
    }

    pub fn win_rates(self, levels: &[Arc<Level>], games: u32) -> Vec<f64> {
        let wins = |level| {
            (0..games).into_par_iter().filter(|&seed| self.play(level, !seed).progress().status == Status::Won).count()
        };
        levels.iter().map(|level| wins(level) as f64 / f64::from(games)).collect()
    }
}

/// The mean gap between a bot's win rates and some others, in points.
pub fn error(bot: Bot, levels: &[Arc<Level>], rates: &[f64]) -> f64 {
    let gap = |(level, rate): (&Arc<Level>, &f64)| {
        (Playtest { bot, games: 1000, seed: 0 }.run(level).win_rate() - rate).abs()
    };
    100.0 * levels.iter().zip(rates).map(gap).sum::<f64>() / levels.len() as f64
}

fn shots(puzzle: &Shooter, state: &shooter::State) -> Vec<Look> {
    let (seen, field, goal) = (state.seen(), puzzle.field(), puzzle.rules().goal);
    let mut windows = puzzle.sight(&seen.board).windows();
    windows.retain(|window| window.landing.bounces == 0 || window.landing.bounces == 1 && window.width >= 3);
    let mut looks = Vec::new();
    for (swaps_first, piece) in [(false, seen.launcher.loaded()), (true, seen.launcher.next())] {
        for window in windows.iter().filter(|_| !swaps_first || puzzle.setup().swap) {
            let slot = window.landing.slot();
            let removed = field.impact(&seen.board, slot, piece).removed();
            let wanted = goal.wanted(&seen.progress).colours().map(bubble_model::Piece::Colour);
            let prizes =
                wanted.chain([bubble_model::Piece::Creature; 4]).map(|piece| (removed & seen.board.all(piece)).count());
            looks.push(Look {
                swaps_first,
                played: shooter::Move::Shoot(window.middle()).into(),
                cleared: removed.count().into(),
                for_goal: prizes.sum::<u32>().into(),
                friends: (field.around(bubble_model::Bits::single(slot)) & seen.board.all(piece)).count().min(2).into(),
                row: seen.board.layout().place(slot).row as f64,
                is_fancy: window.landing.bounces > 0 && removed.any(),
            });
        }
    }
    looks
}

fn swaps(puzzle: &match3::Match3, seen: &match3::Seen) -> Vec<Look> {
    let look = |swap: match3::Swap| {
        let (mut cleared, mut for_goal) = (0, 0);
        puzzle.foresee(&seen.board, swap, 1, |board, clearing| {
            let wanted = puzzle.rules().goal.wanted(&seen.progress).colours();
            cleared = clearing.gems.count() + 2 * clearing.made().count();
            for_goal = wanted.map(|colour| (clearing.gems & board.of_colour(colour)).count()).sum::<u32>()
                + (clearing.jelly | clearing.crates | clearing.unlocked).count()
                + (clearing.gems & puzzle.grid().beneath(board.creatures())).count();
        });
        Look {
            swaps_first: false,
            played: swap.into(),
            cleared: cleared.into(),
            for_goal: for_goal.into(),
            friends: 0.0,
            row: swap.from.row as f64,
            is_fancy: swap.from.column < 2 || swap.from.column + 2 >= puzzle.grid().columns(),
        }
    };
    seen.swaps.iter(puzzle.grid()).map(look).collect()
}

/// The campaign's levels in order, less those that teach.
pub fn campaign() -> Vec<Arc<Level>> {
    let sorted = |folder: &std::path::Path| {
        let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.file_name().unwrap().to_str().unwrap().starts_with(char::is_numeric));
        paths.sort();
        paths
    };
    let files = sorted(concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels").as_ref())
        .into_iter()
        .flat_map(|region| sorted(&region));
    let read =
        |path| bubble_model::Draft::read("level", &std::fs::read_to_string(path).unwrap()).level().unwrap().clone();
    files.skip(6).map(read).collect()
}
