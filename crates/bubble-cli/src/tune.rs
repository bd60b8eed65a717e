//! `bubble tune`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bubble_bot::{Knob, Playtest, Tally, TuneError, Tuning, is_near, with_suggested_stars};
use bubble_model::{Key, Seed, Stars};
use bubble_storage::{Pack, archive};
use clap::error::ErrorKind;
use serde_json::{Value, json};

use crate::output::{self, Reported, count, plain};
use crate::{load, save, values};

/// In a pack, a level that is this near its target is not tuned.
const CLOSE_ENOUGH: f64 = 0.03;

/// Find the setting that brings a level nearest to a win rate, and suggest stars for it.
#[derive(clap::Args)]
pub struct Tune {
    /// A level; or a pack, whose levels are each brought to their own `target`.
    level: PathBuf,
    /// The share of games that the bot should win. Without it or a `target` in the level, only stars are suggested.
    #[arg(long, value_name = "PERCENT", value_parser = values::percent)]
    win_rate: Option<f64>,
    /// The setting to change. Without it, each is tried in turn until one comes close.
    #[arg(long, value_parser = values::named::<Knob>(), ignore_case = true)]
    by: Option<Knob>,
    /// `random`, `greedy`, `novice`, `casual`, `expert`, or a bot's `.toml` file.
    #[arg(long, default_value = "casual", value_parser = values::bot)]
    bot: values::NamedBot,
    /// For each setting that is tried, and again to confirm the best.
    #[arg(long, default_value_t = 2000, value_parser = values::games())]
    games: u32,
    /// Decides every game.
    #[arg(long, default_value_t = 0)]
    seed: Seed,
    #[command(flatten)]
    threads: values::Threads,
    /// Save the setting and the stars in the level's file, keeping its comments.
    #[arg(long)]
    write: bool,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

/// What the bots found.
struct Advice {
    target: Option<f64>,
    setting: Option<(Key, u32)>,
    stars: Option<Stars>,
    old_stars: Option<Stars>,
    tally: Tally,
    /// The level's text with the setting and the stars, unless that is the text that it has.
    text: Option<String>,
}

impl Tune {
    pub fn run(self) -> Result<()> {
        let is_zipped = self.level.ancestors().any(|path| archive::is_zip(path) && path.is_file());
        ensure!(!(self.write && is_zipped), "a level in a zip cannot be written; unpack it, or open it in the editor");
        self.threads.start()?;
        let is_pack = load::files().is_folder(&self.level) || Pack::is_manifest(load::files(), &self.level);
        if is_pack && self.win_rate.is_none() {
            return self.tune_pack();
        }
        output::show_spinner("trying settings");
        let advice = self.tune(&self.level)?;
        if self.json { output::print_json(&self.json_of(&advice)) } else { self.print(&advice) }
    }

    /// A level that is near its target already is left as it is, stars and all.
    fn tune_pack(&self) -> Result<()> {
        let packs = Pack::open_all(load::files(), &self.level);
        packs.iter().for_each(output::print_pack_problems);
        let mut has_failed = packs.iter().flat_map(|pack| &pack.problems).any(|problem| problem.is_error());
        let paths: Vec<&PathBuf> = packs.iter().flat_map(|pack| &pack.levels).collect();
        let count_levels = output::show_bar(paths.len() as u64, "levels");
        let (mut lines, mut objects) = (Vec::new(), Vec::new());
        for path in paths {
            match self.tune_to_target(path).with_context(|| path.display().to_string()) {
                Ok(Some(advice)) => {
                    lines.push(format!("{}: {}", plain(path.display()), line(&advice)));
                    let mut object = self.json_of(&advice);
                    object["file"] = path.display().to_string().into();
                    objects.push(object);
                }
                Ok(None) => lines.push(format!("{}: no target", plain(path.display()))),
                Err(error) => {
                    _ = output::failure(&error);
                    has_failed = true;
                }
            }
            count_levels(1);
        }
        if objects.is_empty() && !has_failed {
            bail!(
                "no level in {} has a `target`; give each one, or tune a level with --win-rate",
                self.level.display()
            );
        }
        lines.push(self.ending(objects.iter().any(|object| object["changed"] == true)).to_owned());
        if self.json { output::print_json(&objects) } else { output::print(lines.join("\n")) }?;
        if has_failed { Err(Reported.into()) } else { Ok(()) }
    }

    fn tune_to_target(&self, path: &Path) -> Result<Option<Advice>> {
        let level = load::level(path)?;
        let Some(target) = level.target.map(|percent| f64::from(percent) / 100.0) else { return Ok(None) };
        let tally = Playtest { bot: self.bot.bot, games: self.games, seed: self.seed }.run(&level);
        if (tally.win_rate() - target).abs() > CLOSE_ENOUGH || tally.finished() == 0 {
            return self.tune(path).map(Some);
        }
        Ok(Some(Advice { target: Some(target), setting: None, stars: None, old_stars: None, tally, text: None }))
    }

    fn tune(&self, path: &Path) -> Result<Advice> {
        let (original, level) = load::draft(path)?;
        ensure!(!level.rules.goal.is_endless(), TuneError::Endless);
        let target = self.win_rate.or(level.target.map(|percent| f64::from(percent) / 100.0));
        if self.by.is_some() && target.is_none() {
            clap::Error::raw(ErrorKind::MissingRequiredArgument, "--by needs --win-rate, or a `target` in the level\n")
                .exit();
        }
        let playtest = Playtest { bot: self.bot.bot, games: self.games, seed: self.seed };
        let (setting, tally, draft, has_stars) = match target {
            Some(win_rate) => {
                let tuned = Tuning { playtest, win_rate, knob: self.by, sets_stars: true }.run(&original)?;
                (Some((tuned.knob.key(), tuned.value)), tuned.confirmed, tuned.draft, tuned.has_suggested_stars)
            }
            None => match with_suggested_stars(&original, self.games, self.seed)? {
                Some(starred) => (None, playtest.run(&level), starred, true),
                None => (None, playtest.run(&level), original.clone(), false),
            },
        };
        let stars = draft.level().and_then(|level| level.rules.stars).filter(|_| has_stars);
        let text = (draft.text() != original.text()).then(|| draft.text().to_owned());
        if let Some(text) = text.as_ref().filter(|_| self.write) {
            let is_unchanged = load::files().read_level(path)? == original.text();
            ensure!(is_unchanged, "the file changed while it was being tuned, so it was not written");
            save::level(path, text)?;
        }
        Ok(Advice { target, setting, stars, old_stars: level.rules.stars, tally, text })
    }

    fn ending(&self, has_changes: bool) -> &str {
        match (has_changes, self.write) {
            (false, _) => "There is nothing to change.",
            (true, true) => "Saved.",
            (true, false) => "Add --write to save this.",
        }
    }

    fn json_of(&self, advice @ Advice { target, setting, stars, tally, text, .. }: &Advice) -> Value {
        let (key, value) = setting.unzip();
        let stars = stars.map(|stars| match stars {
            Stars::Score(pair) => json!({ "score": pair }),
            Stars::Moves(pair) => json!({ "moves": pair }),
        });
        json!({
            "key": key.map(|key| key.to_string()), "value": value, "stars": stars,
            "bot": self.bot.name, "target": target, "games": tally.games, "wins": tally.wins(), "win_rate": tally.win_rate(),
            "interval": tally.interval(), "on_target": advice.missed().is_none(),
            "changed": text.is_some(), "written": self.write && text.is_some(),
        })
    }

    fn print(&self, advice @ Advice { setting, stars, old_stars, tally, text, .. }: &Advice) -> Result<()> {
        let mut lines = Vec::new();
        if text.is_some() {
            lines.extend(setting.map(|(key, value)| format!("{key} = {value}")));
            lines.extend(stars.map(|stars| format!("stars = {stars}")));
            lines.push(String::new());
        }
        let (low, high) = tally.interval();
        let [rate, low, high] = [tally.win_rate(), low, high].map(|share| 100.0 * share);
        let games = count(tally.games as usize, "fresh game");
        lines.push(format!("The {} bot won {rate:.1}% of {games} (95% interval {low:.1}-{high:.1}).", self.bot.name));
        if let Some(target) = advice.missed() {
            lines.push(format!(
                "No setting that was tried comes nearer to {:.0}% without adding a problem.",
                100.0 * target
            ));
        }
        if let Some(old) = old_stars.filter(|&old| stars.is_some_and(|new| new != old)) {
            lines.push(format!("These stars replace the level's own, {old}."));
        }
        output::print(format!("{}\n{}", lines.join("\n"), self.ending(text.is_some())))
    }
}

impl Advice {
    /// The target, if it is not met.
    fn missed(&self) -> Option<f64> {
        self.target.filter(|&target| !is_near(self.tally.win_rate(), target))
    }
}

fn line(advice: &Advice) -> String {
    let setting = advice.setting.filter(|_| advice.text.is_some()).map(|(key, value)| format!(" with {key} = {value}"));
    let (rate, target) = (100.0 * advice.tally.win_rate(), 100.0 * advice.target.unwrap_or_default());
    let miss = if advice.missed().is_some() { ", which no setting comes nearer to" } else { "" };
    format!("{rate:.0}%{}, for a target of {target:.0}%{miss}", setting.unwrap_or_default())
}
