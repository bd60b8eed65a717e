//! Testers' games of the open pack: from files that were dropped in, and from a server as they arrive.

mod remote;

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use anyhow::{Context as _, Result};
use bubble_bot::{Bot, Skill};
use bubble_model::{About, Draft};
use bubble_results::{Results, Summary, Version};
use bubble_server::Server;
use bubble_storage::{Home, export, names};

pub use self::remote::Remote;
use crate::task::{Reporter, Task};

const POLL_EVERY: Duration = Duration::from_secs(2);
/// Of the fitted bot, among a pack's results.
pub const BOT_FILE: &str = "testers.toml";

#[derive(Default)]
pub struct People {
    pub is_shown: bool,
    /// The version that the designer has chosen to see, if not the level as it stands.
    pub version: Option<String>,
    pub remote: Option<Remote>,
    /// One that the editor runs.
    pub server: Option<Server>,
    gathering: Option<(Source, Task<Gathered>)>,
}

#[derive(Clone, PartialEq)]
struct Source {
    pack: PathBuf,
    /// A change to it may change the pack's id.
    about: Option<About>,
    /// Games are read, and the server is asked, only while they are on show.
    is_shown: bool,
    remote: Option<Remote>,
}

#[derive(Default)]
pub struct Gathered {
    pub results: Arc<Results>,
    /// For each version of the results, in their order.
    pub summaries: Vec<(Summary, Draft)>,
    /// "Your testers", once it has been fitted.
    pub bot: Option<Bot>,
    /// How it stands with the server, and what could not be read.
    pub status: String,
    pub trouble: Option<String>,
}

/// Where the dropped files and the fitted bot of a pack, or of a level alone, are kept.
pub fn folder(home: &Home, pack: &Path) -> PathBuf {
    home.folder.join("results").join(names::slug(&export::id_of(home.storage.as_ref(), pack)))
}

impl People {
    /// Starts afresh if the pack or the server is another.
    pub fn follow(&mut self, context: &egui::Context, home: &Home, pack: Option<&Path>, about: Option<&About>) {
        let (is_shown, remote) = (self.is_shown, self.remote.clone());
        let source = pack.map(|pack| Source { pack: pack.to_owned(), about: about.cloned(), is_shown, remote });
        if source.as_ref() == self.gathering.as_ref().map(|(source, _)| source) {
            return;
        }
        // The bot is not let go of while the same pack is read again.
        let is_same_pack = self.gathering.as_ref().is_some_and(|(old, _)| Some(old.pack.as_path()) == pack);
        let gathered = Gathered { bot: self.bot().filter(|_| is_same_pack), ..Gathered::default() };
        self.gathering = source.map(|source| {
            let (home, own) = (home.clone(), source.clone());
            (source, Task::starting_with(context, gathered, move |reporter| gather(&home, &own, reporter)))
        });
    }

    pub fn read_again(&mut self) {
        self.gathering = None;
    }

    /// `None` for a level that has never been saved.
    pub fn gathered(&self) -> Option<MutexGuard<'_, Gathered>> {
        Some(self.gathering.as_ref()?.1.value())
    }

    pub fn bot(&self) -> Option<Bot> {
        self.gathered()?.bot
    }
}

fn gather(home: &Home, source: &Source, reporter: &Reporter<Gathered>) {
    let (storage, folder) = (home.storage.as_ref(), folder(home, &source.pack));
    let skill = storage.read_level(&folder.join(BOT_FILE)).ok().and_then(|text| Skill::read(&text).ok());
    reporter.report(|shown| shown.bot = skill.map(Bot::Custom));
    if !source.is_shown {
        return;
    }
    let mut results = Results::default();
    let failures = if storage.exists(&folder) { results.read(storage, &folder) } else { Vec::new() };
    reporter.report(|shown| shown.trouble = failures.first().map(|failure| format!("Left out: {failure}")));
    show(&results, reporter);

    let Some(remote) = &source.remote else { return };
    let (id, mut marks) = (export::id_of(storage, &source.pack), (None, 0));
    while reporter.is_wanted() {
        let status = poll(remote, &id, &mut marks, &mut results, reporter);
        let status = status.unwrap_or_else(|error| format!("No news: {error:#}. It will be asked again."));
        reporter.report(|shown| shown.status = status);
        std::thread::sleep(POLL_EVERY);
    }
}

/// `marks` holds the pack's code, and how far its attempts have been read.
fn poll(
    remote: &Remote,
    id: &str,
    marks: &mut (Option<String>, u64),
    results: &mut Results,
    reporter: &Reporter<Gathered>,
) -> Result<String> {
    let code = remote.find(id)?;
    if code != marks.0 {
        *marks = (code, 0);
    }
    let Some(code) = &marks.0 else { return Ok(format!("This pack is not published on {}.", remote.address)) };
    let (lines, latest) = remote.attempts(code, marks.1).context("its games cannot be read")?;
    marks.1 = latest;
    if !lines.is_empty() {
        if let Some((_, cause)) = results.add_lines(&lines).first() {
            reporter.report(|shown| shown.trouble = Some(format!("An attempt is left out: {cause}")));
        }
        show(results, reporter);
    }
    Ok(format!("Games arrive from {}.", remote.address))
}

fn show(results: &Results, reporter: &Reporter<Gathered>) {
    let summed_up = |version: &Version| (version.summary(), Draft::read(version.level.stem(), version.level.text()));
    let (summaries, results) = (results.versions().iter().map(summed_up).collect(), Arc::new(results.clone()));
    reporter.report(|shown| {
        shown.results = results;
        shown.summaries = summaries;
    });
}
