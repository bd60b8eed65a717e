//! Writing what a command makes. A slip of the hand must not cost a file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_model::format::Limit;
use bubble_model::{Game, Recording};
use bubble_storage::{Disk, Storage, names};

use crate::html;

/// The sorts of file that commands write, besides levels.
#[derive(Clone, Copy, strum::Display)]
pub enum Output {
    #[strum(to_string = "a PNG picture")]
    Picture,
    #[strum(to_string = "a playtest page")]
    Page,
    #[strum(to_string = "a recording")]
    Recording,
}

impl Output {
    /// Refuses a path that would be taken for a level, or that holds anything but an earlier output of this sort.
    pub fn check(self, path: &Path) -> Result<()> {
        let is_level = [path, &Disk.resolve(path)].iter().any(|path| names::has_extension(path, "toml"));
        ensure!(
            !is_level,
            "{} is a level or pack file, or would be taken for one; choose another name",
            path.display()
        );
        if !Disk.exists(path) {
            return Ok(());
        }
        let start = Disk.read(path, 1024).with_context(|| format!("cannot write {}", path.display()))?;
        let is_earlier_output = match self {
            Self::Picture => start.starts_with(b"\x89PNG"),
            Self::Page => String::from_utf8_lossy(&start).contains(&format!("<title>{}</title>", html::TITLE)),
            Self::Recording => Disk.read_recording(path).is_ok(),
        };
        ensure!(
            start.is_empty() || is_earlier_output,
            "{} is there already and is not {self}; remove it, or choose another name",
            path.display()
        );
        Ok(())
    }

    pub fn write(self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        self.check(path)?;
        Disk.write(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn level(path: &Path, text: &str) -> Result<()> {
    Disk.write_text(path, text, Limit::LEVEL).with_context(|| format!("cannot write {}", path.display()))
}

pub fn recording(game: &Game, path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let text = Recording::of(game.clone()).to_toml().with_context(|| format!("cannot write {}", path.display()))?;
    Output::Recording.write(path, text)
}
