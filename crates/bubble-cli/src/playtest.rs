//! `bubble playtest`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use bubble_model::Seed;
use bubble_storage::Pack;
use rayon::prelude::*;

use crate::load::files;
use crate::output::{self, Reported, count};
use crate::report::{self, Report};
use crate::save::Output;
use crate::{html, values};

/// Have a bot play some levels many times, and say how hard it found them.
#[derive(clap::Args)]
pub struct Playtest {
    /// Level files, or folders or zips of them.
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// `random`, `greedy`, `novice`, `casual`, `expert`, or a bot's `.toml` file.
    #[arg(long, default_value = "casual", value_parser = values::bot)]
    bot: values::NamedBot,
    /// For each level.
    #[arg(long, default_value_t = 1000, value_parser = values::games())]
    games: u32,
    /// Decides every game. A level's own seed still fixes its draws.
    #[arg(long, default_value_t = 0)]
    seed: Seed,
    #[command(flatten)]
    threads: values::Threads,
    /// Exit with status 1 if the bot wins less than this of any level that can be won.
    #[arg(long, value_name = "PERCENT", value_parser = values::percent)]
    min_win_rate: Option<f64>,
    /// Also write one self-contained page, with pictures and charts.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the results as JSON.
    #[arg(long)]
    json: bool,
}

impl Playtest {
    pub fn run(self) -> Result<()> {
        if let Some(page) = &self.html {
            Output::Page(html::TITLE).check(page)?;
        }
        let packs: Vec<Pack> = self.paths.iter().flat_map(|path| Pack::open_all(files(), path)).collect();
        let has_failed = AtomicBool::new(false);
        for pack in packs.iter().filter(|pack| pack.problems.iter().any(|problem| problem.is_error())) {
            output::print_pack_problems(pack);
            has_failed.store(true, Relaxed);
        }
        let paths: Vec<&PathBuf> = packs.iter().flat_map(|pack| &pack.levels).collect();
        ensure!(!paths.is_empty() || has_failed.load(Relaxed), "there are no levels to play");

        let count_games = output::show_bar(paths.len() as u64 * u64::from(self.games), "games");
        self.threads.start()?;
        let test =
            |path: &&PathBuf| self.test(path, &count_games).inspect_err(|_| has_failed.store(true, Relaxed)).ok();
        let reports: Vec<Report> = paths.par_iter().with_max_len(1).filter_map(test).collect();

        match self.json {
            true => output::print_json(&reports)?,
            false if reports.is_empty() => {}
            false => output::print(report::table(&reports))?,
        }
        if let Some(page) = &self.html {
            Output::Page(html::TITLE).write(page, html::page(&reports))?;
        }
        self.judge(&reports)?;
        if has_failed.into_inner() { Err(Reported.into()) } else { Ok(()) }
    }

    fn test(&self, path: &Path, count_games: &(impl Fn(u64) + Sync)) -> Result<Report, Reported> {
        let draft = files().draft(path);
        let Some(level) = draft.level() else {
            output::print_problems(path, draft.text(), draft.problems());
            return Err(Reported);
        };
        let playtest = bubble_bot::Playtest { bot: self.bot.bot, games: self.games, seed: self.seed };
        let tally = playtest.run_part(level, 0..self.games, &|games| {
            count_games(games.into());
            true
        });
        let picture = self.html.as_ref().and_then(|_| html::picture(&draft, &tally.survival()));
        Ok(Report::new(path, level, &self.bot.name, playtest, &tally, picture))
    }

    fn judge(&self, reports: &[Report]) -> Result<()> {
        let Some(least) = self.min_win_rate else { return Ok(()) };
        let low = reports
            .iter()
            .filter(|report| !report.endless && report.cut_off < report.games && report.win_rate + 1e-12 < least);
        let lines: Vec<String> =
            low.map(|report| format!("  {}: {:.1}%", report.file, 100.0 * report.win_rate)).collect();
        if !lines.is_empty() {
            bail!("{} below a win rate of {:.1}%:\n{}", count(lines.len(), "level"), 100.0 * least, lines.join("\n"));
        }
        Ok(())
    }
}
