//! Playing the active level, and taking the bots' advice on it.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use bubble_bot::with_suggested_stars;
use bubble_model::{Draft, Game, Level};
use egui::Context;

use super::ViewCommand;
use crate::canvas::{Overlay, TestPlay};
use crate::dialogs::Tune;
use crate::editor::Editor;
use crate::system::open_in_game;
use crate::workspace::Edit;

#[derive(Clone, Debug, PartialEq)]
pub enum LevelCommand {
    PlayHere,
    PlayAgain,
    PlayInGame,
    WatchWin,
    Tune,
    SuggestStars,
    /// Takes a text that the bots have worked out, if the level still has the one that they began with.
    TakeAdvice {
        step: &'static str,
        before: String,
        after: String,
    },
    Reroll,
    FixColours,
}

impl LevelCommand {
    pub fn advice(step: &'static str, before: &Draft, after: &Draft) -> Self {
        Self::TakeAdvice { step, before: before.text().to_owned(), after: after.text().to_owned() }
    }
}

impl Editor {
    pub(super) fn run_level(&mut self, context: &Context, command: LevelCommand) -> Result<()> {
        let draft = self.workspace.active().draft().clone();
        match (command, draft.level().cloned()) {
            (LevelCommand::TakeAdvice { step, before, after }, _) => self.take_advice(step, &before, after)?,
            (LevelCommand::PlayHere, _) if self.canvas.is_playing() => self.canvas.stop_playing(),
            (_, None) => {
                if let Some(error) =
                    draft.problems().iter().find(|problem| problem.is_error() && !problem.cells.is_empty())
                {
                    self.run(context, ViewCommand::JumpTo(error.clone()));
                }
                self.status_bar.tell("Mend the problems on the right before playing.");
            }
            (LevelCommand::PlayHere | LevelCommand::PlayAgain, Some(level)) => {
                let seed = level.seed_for(None, self.canvas.shown_seed().unwrap_or_else(rand::random));
                self.play(context, Game::new(level, seed), "");
            }
            (LevelCommand::PlayInGame, _) => {
                let (home, theme) = (self.options.home.clone(), self.workspace.pack_theme());
                self.start_job(context, "Starting the game…", move || {
                    open_in_game(&home, &draft, theme)?;
                    Ok(ViewCommand::Tell("Opened in the game.".to_owned()).into())
                });
            }
            (LevelCommand::WatchWin, Some(level)) => self.watch_win(context, level)?,
            (LevelCommand::Tune, _) => self.ask(Tune::new(draft, self.people.bot())),
            (LevelCommand::SuggestStars, _) => {
                self.start_job(context, "The bots are playing for stars…", move || {
                    let starred = with_suggested_stars(&draft, 1000, 0)?;
                    let starred =
                        starred.context("The bots have no stars to suggest: they never win, or every win is alike.")?;
                    Ok(LevelCommand::advice("Suggest stars", &draft, &starred).into())
                })
            }
            (LevelCommand::Reroll, Some(level)) if level.seed.is_some() => {
                self.status_bar.tell("This level has its own seed, which fixes its colours.");
            }
            (LevelCommand::Reroll, _) => {
                self.canvas.seed = self.canvas.seed.wrapping_add(1);
                self.canvas.overlays.insert(Overlay::RandomColours);
            }
            (LevelCommand::FixColours, _) => {
                self.canvas.overlays.insert(Overlay::RandomColours);
                let board = self.canvas.random_colours(&draft).to_vec();
                self.make(&Edit::FixColours(board))?;
            }
        }
        Ok(())
    }

    fn watch_win(&mut self, context: &Context, level: Arc<Level>) -> Result<()> {
        let win = self.live_playtest.results(Some(&level)).and_then(|results| results.a_win());
        let (playtest, index) = win.context("No bot has won this level yet.")?;
        self.play(context, playtest.game(&level, index), "a bot win");
        Ok(())
    }

    /// A game that has moves is only watched, and `watched` says whose it is.
    pub(super) fn play(&mut self, context: &Context, game: Game, watched: &str) {
        // Space fires, so it must not also press whichever button had the keyboard.
        context.memory_mut(|memory| memory.stop_text_input());
        let level = self.document().draft().level().cloned();
        self.canvas.play(TestPlay::new(game, level, self.workspace.pack_theme(), watched));
        self.source.is_shown = false;
    }

    fn take_advice(&mut self, step: &'static str, before: &str, after: String) -> Result<()> {
        ensure!(
            self.workspace.active().text() == before,
            "The level changed while the bots were playing it. Ask again."
        );
        let is_new_setting = |line: &&str| line.contains('=') && !before.lines().any(|old| old == *line);
        let settings = after.lines().filter(is_new_setting).collect::<Vec<_>>().join(" and ");
        self.make(&Edit::Text(step, after))?;
        self.status_bar.tell(if settings.is_empty() {
            "Nothing needed to change.".to_owned()
        } else {
            format!("Set {settings}")
        });
        Ok(())
    }
}
