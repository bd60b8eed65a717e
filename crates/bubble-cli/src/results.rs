//! `bubble results`

use std::path::PathBuf;

use anyhow::Result;
use bubble_bot::{Bot, Playtest};
use bubble_model::Draft;
use bubble_results::{FEW_TESTERS, Summary, Version, sheet};
use bubble_view::board::heat;
use maud::{Markup, html};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{self, count, plain};
use crate::save::Output;
use crate::{html, load};

const TITLE: &str = "Bubbleworks results";

/// Sum up people's games, for each version of each level.
#[derive(clap::Args)]
pub struct Results {
    /// Results files from the game or the server, recordings, or folders of them.
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// Also write one self-contained page, with heat maps.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write a row for each attempt.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    summary: Summary,
    /// The casual bot's.
    bot_win_rate: Option<f64>,
}

impl Results {
    pub fn run(self) -> Result<()> {
        for (path, output) in [(&self.html, Output::Page(TITLE)), (&self.csv, Output::Sheet)] {
            path.as_deref().map(|path| output.check(path)).transpose()?;
        }
        let (results, outcome) = load::results(&self.results)?;
        let entries: Vec<Entry> = results.versions().par_iter().map(Entry::of).collect();
        if let Some(path) = &self.html {
            let sections: Vec<Markup> = results.versions().par_iter().zip(&entries).map(section).collect();
            Output::Page(TITLE).write(path, html::document(TITLE, html! { @for section in sections { (section) } }))?;
        }
        if let Some(path) = &self.csv {
            Output::Sheet.write(path, [sheet::HEADER.as_bytes(), &sheet::rows(results.games())].concat())?;
        }
        match &entries[..] {
            _ if self.json => output::print_json(&entries),
            [] => output::print("There are no games in that."),
            _ => output::print(entries.iter().map(Entry::text).collect::<Vec<_>>().join("\n\n")),
        }?;
        outcome
    }
}

impl Entry {
    fn of(version: &Version) -> Self {
        let can_be_won = !version.level.rules.goal.is_endless();
        let tally = can_be_won.then(|| Playtest { bot: Bot::Casual, games: 1000, seed: 0 }.run(&version.level));
        Self {
            summary: version.summary(),
            bot_win_rate: tally.filter(|tally| tally.finished() > 0).map(|tally| tally.win_rate()),
        }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let bot = self.bot_win_rate.map(|rate| ("Casual bot", format!("{:.0}%", 100.0 * rate)));
        [("People", people(&self.summary))].into_iter().chain(bot).chain(self.summary.facts()).collect()
    }

    fn text(&self) -> String {
        let Summary { name, version, notes, few_testers, .. } = &self.summary;
        let mut lines = vec![format!("{}, version {version:.8}", plain(name))];
        lines.extend(self.facts().into_iter().map(|(heading, fact)| format!("  {heading:<11} {fact}")));
        lines.extend(notes.iter().map(|note| plain(format!("  {}: {}", note.tester, note.note.replace('\n', " ")))));
        lines.extend(few_testers.then(|| format!("  {}", few())));
        lines.join("\n")
    }
}

pub fn people(Summary { win_rate, interval, wins, attempts, testers, .. }: &Summary) -> String {
    let [rate, low, high] = [win_rate, &interval.0, &interval.1].map(|share| 100.0 * share);
    format!(
        "{rate:.0}% ({low:.0}-{high:.0}): {wins} of {} by {}",
        count(*attempts, "attempt"),
        count(*testers, "tester")
    )
}

fn few() -> String {
    format!("With under {FEW_TESTERS} testers, this says more of them than of the level.")
}

fn section((Version { level, .. }, entry): (&Version, &Entry)) -> Markup {
    let (draft, summary) = (Draft::read(level.stem(), level.text()), &entry.summary);
    let map = |heat: &[_]| {
        let painting = draft.painting().filter(|_| !heat.is_empty())?;
        html::png(|scene| heat::draw_map(scene, painting, level.rules.palette(0), heat))
    };
    html! {
        section {
            h2 { (summary.name) " " small { (format!("version {:.8}", summary.version)) } }
            dl.wide { @for (heading, fact) in entry.facts() { dt { (heading) } dd { (fact) } } }
            (html::captioned("Where they played", map(&summary.shots)))
            (html::captioned("Left when they did not win", map(&summary.left)))
            @if summary.few_testers { p.warning { (few()) } }
            @for note in &summary.notes { blockquote { small { (note.tester) } " " (note.note) } }
        }
    }
}
