//! Publishing a pack, and what is done with the games that come back.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use bubble_bot::Fit;
use bubble_results::Results;
use bubble_storage::export::Export;
use bubble_storage::{Home, names};
use egui::Context;

use crate::dialogs::{Publish, Published, Question};
use crate::editor::Editor;
use crate::people::{self, Remote};

#[derive(Clone, Debug, PartialEq)]
pub enum PeopleCommand {
    /// Shows the panel, or hides it.
    Toggle,
    /// Asks which server, once all is saved.
    AskToPublish,
    PublishTo(Remote),
    PublishHere,
    StopServer,
    /// The pack has this link.
    Published(String),
    /// Results files or recordings.
    Add(Vec<PathBuf>),
    Fit,
    /// Games have been added or a bot fitted, as a heading and some words say.
    Done(&'static str, String),
    ShowVersion(Option<String>),
    /// One of the games of one of the versions.
    Watch {
        version: usize,
        game: usize,
    },
}

impl Editor {
    pub(super) fn run_people(&mut self, context: &Context, command: PeopleCommand) -> Result<()> {
        let home = self.options.home.clone();
        match command {
            PeopleCommand::Toggle => self.people.is_shown.toggle(),
            PeopleCommand::AskToPublish if self.workspace.unsaved().next().is_some() => self.ask_to_save_first(command),
            PeopleCommand::AskToPublish => {
                self.shared_path()?;
                let token = Remote::remembered(&home, &self.preferences.server).map_or_default(|remote| remote.token);
                self.ask(Publish::new(self.preferences.server.clone(), token, self.people.server.is_some()));
            }
            PeopleCommand::PublishTo(remote) => {
                remote.remember_token(&home)?;
                self.preferences.change(&home, |preferences| preferences.server.clone_from(&remote.address));
                self.people.server = None;
                self.publish(context, remote)?;
            }
            PeopleCommand::PublishHere => match self.people.remote.clone().filter(|_| self.people.server.is_some()) {
                Some(running) => self.publish(context, running)?,
                None => {
                    let (server, remote) = Remote::start_here(&home)?;
                    self.people.server = Some(server);
                    self.publish(context, remote)?;
                }
            },
            PeopleCommand::StopServer => {
                self.people.server = None;
                self.people.remote = Remote::remembered(&home, &self.preferences.server);
                self.status_bar.tell("The server has stopped. Its games are kept for when it starts again.");
            }
            PeopleCommand::Published(link) => {
                self.people.is_shown = true;
                self.ask(Published::new(link, self.people.server.is_some()));
            }
            PeopleCommand::Add(paths) => {
                let pack = self.shared_path()?;
                self.start_job(context, "Replaying the games…", move || {
                    Ok(PeopleCommand::Done("Results added", add(&home, &pack, &paths)?).into())
                });
            }
            PeopleCommand::Fit => {
                let results = self.people.gathered().context("There are no games yet.")?.results.clone();
                let pack = self.shared_path()?;
                self.start_job(context, "Fitting a bot to your testers…", move || {
                    Ok(PeopleCommand::Done("Your testers", fit(&home, &pack, &results)?).into())
                });
            }
            PeopleCommand::Done(heading, words) => {
                self.people.is_shown = true;
                self.people.read_again();
                self.ask(Question::new(heading, words).or("OK"));
            }
            PeopleCommand::ShowVersion(version) => self.people.version = version,
            PeopleCommand::Watch { version, game } => {
                let results = self.people.gathered().map_or_default(|gathered| gathered.results.clone());
                let game = results.versions().get(version).and_then(|version| version.games.get(game));
                let game = game.context("That game has gone.")?;
                self.play(context, game.game(), &game.who());
            }
        }
        Ok(())
    }

    fn publish(&mut self, context: &Context, remote: Remote) -> Result<()> {
        let (storage, pack) = (self.workspace.shared_storage(), self.shared_path()?);
        self.people.remote = Some(remote.clone());
        self.start_job(context, "Publishing…", move || {
            let link = remote.publish(&Export::of(storage.as_ref(), &pack)?).context("The pack was not published")?;
            Ok(PeopleCommand::Published(link).into())
        });
        Ok(())
    }
}

/// Keeps a copy of each file that holds games, and says what came of it.
fn add(home: &Home, pack: &Path, paths: &[PathBuf]) -> Result<String> {
    let (storage, folder) = (home.storage.as_ref(), people::folder(home, pack));
    let (mut games, mut failures) = (0, Vec::new());
    for path in paths {
        let mut results = Results::default();
        failures.extend(results.read(storage, path));
        if results.versions().is_empty() {
            continue;
        }
        games += results.games().count();
        let read = |path: &Path| storage.read(path, bubble_results::LIMIT.bytes());
        let (bytes, ending) = (read(path)?, format!(".{}", path.extension().unwrap_or_default().display()));
        storage.make_folder(&folder)?;
        if !storage.list(&folder)?.iter().any(|kept| read(&kept.path).is_ok_and(|kept| kept == bytes)) {
            storage.write(&names::unused(storage, &folder, &names::slug(&names::stem(path)), &ending), &bytes)?;
        }
    }
    let left_out = failures.first().map(|first| format!("Left out: {}, such as {first}", failures.len()));
    match left_out {
        Some(left_out) if games == 0 => bail!("No game could be read. {left_out}"),
        _ => {
            Ok(format!("Games read: {games}. Any that were here already count once.\n{}", left_out.unwrap_or_default()))
        }
    }
}

fn fit(home: &Home, pack: &Path, results: &Results) -> Result<String> {
    let (fit, folder) = (Fit::to(&results.observed())?, people::folder(home, pack));
    let file = folder.join(people::BOT_FILE);
    home.storage.make_folder(&folder)?;
    home.storage.write(&file, fit.skill.to_toml().as_bytes())?;
    let ending = format!("It now plays beside the other bots, and Tune can use it. Its file is {}", file.display());
    Ok([fit.summary(), fit.warnings, vec![ending]].concat().join("\n\n"))
}
