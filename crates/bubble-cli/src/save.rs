//! Writing what a command makes. A slip of the hand must not cost a file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_bot::Skill;
use bubble_model::format::Limit;
use bubble_model::{Game, Recording};
use bubble_results::sheet;
use bubble_storage::{Disk, Storage, names};

/// The sorts of file that commands write, besides levels.
#[derive(Clone, Copy, strum::Display)]
pub enum Output {
    #[strum(to_string = "a PNG picture")]
    Picture,
    /// With its title.
    #[strum(to_string = "a {0} page")]
    Page(&'static str),
    #[strum(to_string = "a sheet of results")]
    Sheet,
    #[strum(to_string = "a fitted bot")]
    Bot,
    #[strum(to_string = "a recording")]
    Recording,
}

impl Output {
    /// Refuses a path that would be taken for a level, or that holds anything but an earlier output of this sort.
    pub fn check(self, path: &Path) -> Result<()> {
        let is_level = [path, &Disk.resolve(path)].iter().any(|path| names::has_extension(path, "toml"));
        ensure!(
            !is_level || matches!(self, Self::Bot),
            "{} is a level or pack file, or would be taken for one; choose another name",
            path.display()
        );
        if !Disk.exists(path) {
            return Ok(());
        }
        let start = Disk.read(path, 1024).with_context(|| format!("cannot write {}", path.display()))?;
        let is_earlier_output = match self {
            Self::Picture => start.starts_with(b"\x89PNG"),
            Self::Page(title) => String::from_utf8_lossy(&start).contains(&format!("<title>{title}</title>")),
            Self::Sheet => start.starts_with(sheet::HEADER.as_bytes()),
            Self::Bot => start.starts_with(Skill::HEADING.trim_end().as_bytes()),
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
