//! Carrying commands out.

use anyhow::{Context as _, Result, ensure};
use bubble_bot::{suggest_stars, with_stars};
use bubble_model::{Draft, Game, Kind};
use egui::Context;

use crate::canvas::{BoardCommand, Overlay, Tool};
use crate::command::Command;
use crate::dialogs::{Generate, Naming, PackSettings, Question, Tune};
use crate::editor::Editor;
use crate::files::open_in_game;
use crate::panels::pack::name_of;
use crate::style;

const HELP: &str = "\
Left button: use the tool. Right button: erase. Alt+click: pick a piece up.
Wheel, middle button or Space+drag: pan. Ctrl+wheel: zoom.
Click a row's number to select the row.

1 to 8: the colours.
? random     # stone or crate     * bomb     @ rainbow
! lightning     $ creature     . empty
[ and ]: less and more life.
Match-3: J and K are jelly, and =  |  +  % switch marks on and off.

Every tool and menu item shows its key. In test play, the arrows aim or move, Space fires or picks, and X swaps.";

impl Editor {
    /// Does a command, and tells the designer if it fails.
    pub(crate) fn run(&mut self, context: &Context, command: Command) {
        context.request_repaint();
        let outcome = self.try_to(context, command);
        self.report(outcome);
    }

    fn try_to(&mut self, context: &Context, command: Command) -> Result<()> {
        let draft = self.desk.document.draft();
        let level = draft.level().cloned().context("The level has errors, which must be mended first.");
        match command {
            Command::New(text) => self.start_level(&text)?,
            Command::Generate => {
                self.ask(Generate::new(draft.painting().map_or(Kind::Shooter, |painting| painting.kind)))
            }
            Command::AskForPackName => self.ask(Naming::pack()),
            Command::NewPack(name) => self.start_pack(context, &name)?,
            Command::Choose(purpose) => self.choose(context, purpose),
            Command::Chosen(purpose, path) => self.confirm(context, purpose, &path)?,
            Command::Use(purpose, path) => self.use_file(context, purpose, &path)?,
            Command::Open(path) => self.open(context, path)?,
            Command::Load(path) => self.load(context, &path)?,
            Command::Imported(folder) => {
                self.notify(context, format!("The set is now a pack in {}", folder.display()));
                self.open(context, folder)?;
            }
            Command::CopyShippedLevel(path) => self.copy_shipped_level(&path)?,
            Command::CopyShippedPack(folder) => self.copy_shipped_pack(context, &folder)?,
            Command::Save => _ = self.save(context, None)?,
            Command::SaveAll(then) => self.save_all(context, then)?,
            Command::SettleConflict { take_file, then } => {
                self.desk.document.settle_conflict(take_file);
                then.into_iter().for_each(|then| self.run(context, *then));
            }
            Command::Recover(is_wanted) => {
                self.recover(is_wanted)?;
                self.desk.refresh(context);
            }
            Command::Install => self.install(context)?,
            Command::Quit => self.leave(context, Command::Exit),
            Command::Exit => self.exit(context)?,

            Command::Undo | Command::Redo => {
                // A field that kept the keyboard would put its own text back.
                if !self.source.is_shown {
                    context.memory_mut(|memory| memory.stop_text_input());
                }
                self.notice = None;
                self.desk.step(command == Command::Redo)?;
            }
            Command::Board(command) => {
                if let Err(advice) = self.canvas.run(context, command, &mut self.desk.document) {
                    self.notify(context, advice.to_string());
                }
            }
            Command::Tool(tool) => self.take_tool(context, tool),
            Command::Toggle(overlay) if self.canvas.overlays.remove(&overlay) => {}
            Command::Toggle(overlay) => {
                self.canvas.overlays.insert(overlay);
                match (overlay, self.canvas.toolbox.tool) {
                    (Overlay::Reachable, _) => self.take_tool(context, Tool::Preview),
                    (_, tool) => self.take_tool(context, if tool == Tool::Preview { Tool::Brush } else { tool }),
                }
            }
            Command::Mirror => self.canvas.toolbox.is_mirrored ^= true,
            Command::Source => {
                self.canvas.stop();
                self.source.is_shown ^= true;
            }
            Command::LightTheme => {
                let is_light = !self.preferences.light_theme;
                self.preferences.change(&self.options.home, |preferences| preferences.light_theme = is_light);
                style::set_theme(context, self.preferences.light_theme);
            }
            Command::JumpTo(problem) if problem.cells.is_empty() || self.source.is_shown => {
                (self.source.is_shown, self.source.jump) = (true, problem.span);
            }
            Command::JumpTo(problem) => self.canvas.show_cells(&problem.cells, draft),
            Command::Help => self.ask(Question::new("Mouse and keys", HELP).or("OK")),
            Command::Notify(notice) => self.notify(context, notice),

            Command::PlayHere if self.canvas.is_playing() => self.run(context, Command::Board(BoardCommand::Cancel)),
            Command::PlayHere | Command::PlayInGame if level.is_err() => {
                let error =
                    draft.problems().iter().find(|problem| problem.is_error() && !problem.cells.is_empty()).cloned();
                error.into_iter().for_each(|error| self.run(context, Command::JumpTo(error)));
                self.notify(context, "Mend the problems on the right before playing.");
            }
            Command::PlayHere | Command::PlayAgain => {
                let (level, shown) = (level?, self.canvas.shown_seed());
                self.play(
                    context,
                    Game::new(level.clone(), level.seed.unwrap_or_else(|| level.seed_for_attempt(shown))),
                    None,
                );
            }
            Command::PlayInGame => {
                open_in_game(&self.options.home, draft, self.desk.pack_theme())?;
                self.notify(context, "Opened in the game.");
            }
            Command::WatchWin => {
                let level = level?;
                let win = self.live.findings(Some(&level)).and_then(|findings| findings.a_win());
                let (playtest, index) = win.context("No bot has won this level yet.")?;
                let won = playtest.game(&level, index);
                self.play(context, Game::new(level, won.seed()), Some(won));
            }
            Command::Tune => level.map(|_| Tune::new(draft)).map(|tune| self.ask(tune))?,
            Command::SuggestStars => {
                let (level, draft) = (level?, draft.clone());
                self.start_errand(context, "The bots are playing for stars…", move || {
                    let stars = suggest_stars(&level, 1000, 0)
                        .context("No bot wins this level, so there are no stars to suggest.")?;
                    Ok(Command::rewrite(&draft, &with_stars(&draft, stars)?))
                });
            }
            Command::Rewrite(before, after) => self.rewrite(context, &before, &after)?,

            Command::PackSettings => {
                let settings = self.desk.pack.as_ref().map(|open| PackSettings::new(&open.pack));
                self.ask(settings.context("No pack is open.")?);
            }
            Command::DescribePack(name, theme) => {
                self.desk.pack.as_mut().context("No pack is open.")?.describe(name, theme)?
            }
            Command::SwitchTo(path) => self.desk.switch_to(&path)?,
            Command::TakeUp(key) => _ = self.desk.take_up(|document| document.key == key),
            Command::Step(by) => self.desk.step_through(by)?,
            Command::Duplicate => self.desk.duplicate()?,
            Command::AskForLevelName if self.desk.position().is_none() => {
                self.notify(context, "This level is not in a pack.")
            }
            Command::AskForLevelName => self.ask(Naming::level(name_of(draft))),
            Command::Rename(name) => self.desk.rename(&name)?,
            Command::Reorder { from, to } => self.desk.pack.iter_mut().try_for_each(|pack| pack.reorder(from, to))?,
            Command::Delete => {
                self.desk.delete()?;
                self.notify(context, "Deleted. Undo brings it back.");
            }
        }
        Ok(())
    }

    fn take_tool(&mut self, context: &Context, tool: Tool) {
        context.memory_mut(|memory| memory.stop_text_input());
        self.canvas.stop();
        (self.canvas.toolbox.tool, self.source.is_shown) = (tool, false);
    }

    /// With a game that was `won`, its moves are watched.
    fn play(&mut self, context: &Context, game: Game, won: Option<Game>) {
        // Space fires, so it must not also press whichever button had the keyboard.
        context.memory_mut(|memory| memory.stop_text_input());
        self.canvas.play(game, won.as_ref().map_or(&[], Game::history), self.desk.pack_theme());
        self.source.is_shown = false;
    }

    /// Takes what the bots have worked out, unless the level has changed since they began.
    fn rewrite(&mut self, context: &Context, before: &str, after: &str) -> Result<()> {
        ensure!(
            self.desk.document.draft().text() == before,
            "The level changed while the bots were playing it. Ask again."
        );
        self.desk.document.change(|draft| Ok(Draft::read(draft.stem(), after)))?;
        let changed: Vec<&str> =
            after.lines().filter(|line| line.contains('=') && !before.lines().any(|old| old == *line)).collect();
        self.notify(
            context,
            if changed.is_empty() {
                "Nothing needed to change.".to_owned()
            } else {
                format!("Set {}", changed.join(" and "))
            },
        );
        Ok(())
    }
}
