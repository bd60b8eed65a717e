//! Files that nothing was tuned to: random boards with a sprinkling of every piece.

use std::fs;
use std::path::PathBuf;

use bubble_bot::{Bot, Playtest};
use bubble_model::level::picture_text;
use bubble_model::{Dice, Draft, Recording, Stream};
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Size {
    /// The columns and rows of a shooter, and the side of a match-3 board.
    pub shooter: (usize, usize),
    pub gems: usize,
    /// In the pack.
    pub levels: usize,
}

/// The largest boards are as large as the format allows.
pub const SIZES: [Size; 3] = [
    Size { shooter: (6, 3), gems: 5, levels: 10 },
    Size { shooter: (10, 7), gems: 8, levels: 100 },
    Size { shooter: (20, 16), gems: 12, levels: 1000 },
];

/// A folder with `shooter.toml`, `gems.toml`, `game.replay`, `set` and `pack`.
pub struct Inputs {
    pub size: Size,
    folder: TempDir,
}

fn rows(columns: usize, rows: usize, specials: &[&'static str], dice: &mut Dice) -> Vec<Vec<&'static str>> {
    let mut cell = || specials.get(dice.below(40) as usize).copied().unwrap_or("?");
    (0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect()
}

fn shooter(Size { shooter: (columns, depth), .. }: Size, dice: &mut Dice) -> String {
    let picture = picture_text(&rows(columns, depth, &["*", "@", "!", "?2", "?2"], dice), Some(false));
    format!(
        "colours = 5\n[board]\nmax_rows = {}\nrows = '''\n{picture}'''\n[rules]\nmoves = {}\n",
        depth + 4,
        columns * depth / 3 + 12
    )
}

fn gems(Size { gems: side, .. }: Size, dice: &mut Dice) -> String {
    let picture = picture_text(&rows(side, side, &["#", "?=", "?+", "?%"], dice), None);
    format!("kind = 'match3'\ncolours = 5\n[board]\nrows = '''\n{picture}'''\n[goal]\nscore = {}\n", 120 * side * side)
}

impl Inputs {
    pub fn new(size: Size) -> Self {
        let (inputs, mut dice) = (Self { size, folder: TempDir::new().unwrap() }, Dice::new(2027, Stream::Other));
        let write = |name: &str, text: &str| fs::write(inputs.path(name), text).unwrap();
        let level = shooter(size, &mut dice);
        let game = Playtest { bot: Bot::Casual, games: 1, seed: 1 }.game(Draft::read("", &level).level().unwrap(), 0);
        write("shooter.toml", &level);
        write("gems.toml", &gems(size, &mut dice));
        write("game.replay", &Recording::of(game).to_toml().unwrap());
        write("set", &("0 1 2 3 4 5 6 7\n 7 6 5 4 3 2 1\n".repeat(3) + "\n").repeat(size.levels));
        fs::create_dir(inputs.path("pack")).unwrap();
        for index in 0..size.levels {
            write(&format!("pack/{index}.toml"), &if index % 3 == 2 { gems } else { shooter }(SIZES[1], &mut dice));
        }
        inputs
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
