//! Opening a level in the real game.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bubble_model::format::Limit;
use bubble_model::level::Value;
use bubble_model::{Draft, Key, Theme};
use bubble_storage::Home;

/// A game that has not failed by now is taken to have opened.
const STARTING: Duration = Duration::from_secs(2);

/// Starts the game on a copy of a level, saved or not, and waits to see that it opens.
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
    let game = Command::new(beside.unwrap_or(name)).arg(&path).stderr(Stdio::piped()).spawn();
    let mut game = game.context("cannot start `bubble-game`, which must be beside the editor or on the PATH")?;
    let (report, failure) = channel();
    std::thread::spawn(move || {
        let lines =
            game.stderr.take().into_iter().flat_map(|errors| BufReader::new(errors).lines().map_while(Result::ok));
        // Libraries print errors too, which stop nothing. The game's own all begin so.
        for error in lines.filter(|line| line.starts_with("error: cannot ")) {
            _ = report.send(error.trim_prefix("error: ").to_owned());
        }
        if let Some(status) = game.wait().ok().filter(|status| !status.success()) {
            _ = report.send(format!("it stopped with {status}"));
        }
    });
    match failure.recv_timeout(STARTING) {
        Ok(error) => bail!("The game did not open: {error}"),
        Err(_) => Ok(()),
    }
}
