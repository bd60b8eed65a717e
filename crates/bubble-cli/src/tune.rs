//! `bubble tune`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_bot::{Bot, Knob, Playtest, Tally, TuneError, Tuning, is_near, suggest_stars, with_stars};
use bubble_model::pack::{Disk, Store};
use bubble_model::{Seed, Stars};
use serde_json::json;

use crate::output::{self, count};
use crate::{load, values};

/// Find the setting that brings a level nearest to a win rate, and suggest stars for it.
#[derive(clap::Args)]
pub struct Tune {
    level: PathBuf,
    /// The share of games that the bot should win. Without it, only stars are suggested.
    #[arg(long, value_name = "PERCENT", value_parser = values::percent)]
    win_rate: Option<f64>,
    /// The setting to change. Without it, each is tried in turn until one comes close.
    #[arg(long, requires = "win_rate", value_parser = values::named::<Knob>(), ignore_case = true)]
    by: Option<Knob>,
    #[arg(long, default_value_t, value_parser = values::named::<Bot>(), ignore_case = true)]
    bot: Bot,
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

impl Tune {
    pub fn run(self) -> Result<()> {
        let (original, level) = load::draft(&self.level)?;
        ensure!(!level.rules.goal.is_endless(), TuneError::Endless);
        self.threads.start()?;
        output::show_spinner("trying settings");
        let playtest = Playtest { bot: self.bot, games: self.games, seed: self.seed };
        let tune = |win_rate| Tuning { playtest, win_rate, knob: self.by }.run(&original);
        let tuned = self.win_rate.map(tune).transpose()?;
        let (draft, tally) = match &tuned {
            Some(tuned) => (&tuned.draft, tuned.confirmed.clone()),
            None => (&original, playtest.run(&level)),
        };
        let stars = draft.level().and_then(|level| suggest_stars(level, self.games, self.seed));
        if self.write {
            let is_unchanged = Disk.read(&self.level)? == original.text();
            ensure!(is_unchanged, "the file changed while it was being tuned, so it was not written");
            load::save(&self.level, stars.map_or(Ok(draft.clone()), |stars| with_stars(draft, stars))?.text())?;
        }
        self.print(tuned.map(|tuned| (tuned.knob.key().to_string(), tuned.value)), &tally, stars)
    }

    fn print(&self, setting: Option<(String, u32)>, tally: &Tally, stars: Option<Stars>) -> Result<()> {
        let (rate, (low, high)) = (tally.win_rate(), tally.interval());
        let missed = self.win_rate.filter(|&target| !is_near(rate, target));
        let stars = stars.map(|stars| match stars {
            Stars::Score(pair) => ("score", pair),
            Stars::Moves(pair) => ("moves", pair),
        });
        if self.json {
            let (key, value) = setting.unzip();
            return output::print_json(&json!({
                "key": key, "value": value, "stars": stars.map(|(by, pair)| json!({ by: pair })),
                "bot": self.bot.to_string(), "games": tally.games, "wins": tally.wins(), "win_rate": rate,
                "interval": [low, high], "on_target": missed.is_none(), "written": self.write,
            }));
        }
        let mut lines = Vec::from_iter(setting.map(|(key, value)| format!("{key} = {value}")));
        lines.extend(stars.map(|(by, pair)| format!("stars = {{ {by} = {pair:?} }}")));
        let ([rate, low, high], games) = ([rate, low, high].map(|share| 100.0 * share), tally.games as usize);
        let games = count(games, "fresh game");
        lines.push(format!("\nThe {} bot won {rate:.1}% of {games} (95% interval {low:.1}-{high:.1}).", self.bot));
        lines.extend(missed.map(|target| format!("No setting that was tried comes nearer to {:.0}%.", 100.0 * target)));
        lines.push(if self.write { "Saved." } else { "Add --write to save this." }.to_owned());
        output::print(lines.join("\n"))
    }
}
