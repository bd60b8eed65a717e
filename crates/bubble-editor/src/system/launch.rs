//! Opening a level in the real game.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use bubble_model::format::Limit;
use bubble_model::level::Value;
use bubble_model::{Draft, Key, Theme};
use bubble_storage::Home;

/// Starts the game on a copy of a level, saved or not.
pub fn open_in_game(home: &Home, draft: &Draft, pack_theme: Option<Theme>) -> Result<()> {
    let theme = pack_theme.filter(|_| !draft.has(Key::Theme));
    let draft = theme.map_or(Ok(draft.clone()), |theme| draft.with(Key::Theme, Some(Value::Choice(theme.into()))))?;
    let folder = home.folder.join("test-play");
    let path = folder.join(draft.stem()).with_added_extension("toml");
    let cannot = "cannot write a copy for the game";
    home.storage.make_folder(&folder).context(cannot)?;
    home.storage.write_text(&path, draft.text(), Limit::LEVEL).context(cannot)?;

    let name = Path::new("bubble-game").with_extension(std::env::consts::EXE_EXTENSION);
    let beside = std::env::current_exe().ok().map(|editor| editor.with_file_name(&name)).filter(|game| game.exists());
    let game = Command::new(beside.unwrap_or(name)).arg(&path).spawn();
    let mut game = game.context("cannot start `bubble-game`, which must be beside the editor or on the PATH")?;
    std::thread::spawn(move || game.wait());
    Ok(())
}
