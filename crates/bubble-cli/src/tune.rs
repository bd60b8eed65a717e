//! `bubble tune`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_bot::{Bot, Knob, Playtest, Tally, TuneError, Tuning, is_near, with_suggested_stars};
use bubble_model::{Key, Seed, Stars};
use bubble_storage::archive;
use serde_json::json;

use crate::output::{self, count};
use crate::{load, save, values};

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

/// What the bots found.
struct Advice {
    setting: Option<(Key, u32)>,
    stars: Option<Stars>,
    tally: Tally,
    /// The level's text with the setting and the stars, unless that is the text that it has.
    text: Option<String>,
}

impl Tune {
    pub fn run(self) -> Result<()> {
        let (original, level) = load::draft(&self.level)?;
        ensure!(!level.rules.goal.is_endless(), TuneError::Endless);
        let is_zipped = self.level.ancestors().any(|path| archive::is_zip(path) && path.is_file());
        ensure!(!(self.write && is_zipped), "a level in a zip cannot be written; unpack it, or open it in the editor");
        self.threads.start()?;
        output::show_spinner("trying settings");
        let playtest = Playtest { bot: self.bot, games: self.games, seed: self.seed };
        let (setting, tally, draft, has_stars) = match self.win_rate {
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
            let is_unchanged = load::files().read_level(&self.level)? == original.text();
            ensure!(is_unchanged, "the file changed while it was being tuned, so it was not written");
            save::level(&self.level, text)?;
        }
        let advice = Advice { setting, stars, tally, text };
        if self.json { self.print_json(&advice) } else { self.print(&advice, level.rules.stars) }
    }

    /// The target, if it is not met.
    fn missed(&self, tally: &Tally) -> Option<f64> {
        self.win_rate.filter(|&target| !is_near(tally.win_rate(), target))
    }

    fn print_json(&self, Advice { setting, stars, tally, text }: &Advice) -> Result<()> {
        let (key, value) = setting.unzip();
        let stars = stars.map(|stars| match stars {
            Stars::Score(pair) => json!({ "score": pair }),
            Stars::Moves(pair) => json!({ "moves": pair }),
        });
        output::print_json(&json!({
            "key": key.map(|key| key.to_string()), "value": value, "stars": stars,
            "bot": self.bot.to_string(), "games": tally.games, "wins": tally.wins(), "win_rate": tally.win_rate(),
            "interval": tally.interval(), "on_target": self.missed(tally).is_none(),
            "changed": text.is_some(), "written": self.write && text.is_some(),
        }))
    }

    fn print(&self, Advice { setting, stars, tally, text }: &Advice, old_stars: Option<Stars>) -> Result<()> {
        let mut lines = Vec::new();
        if text.is_some() {
            lines.extend(setting.map(|(key, value)| format!("{key} = {value}")));
            lines.extend(stars.map(|stars| format!("stars = {stars}")));
            lines.push(String::new());
        }
        let (low, high) = tally.interval();
        let [rate, low, high] = [tally.win_rate(), low, high].map(|share| 100.0 * share);
        let games = count(tally.games as usize, "fresh game");
        lines.push(format!("The {} bot won {rate:.1}% of {games} (95% interval {low:.1}-{high:.1}).", self.bot));
        if let Some(target) = self.missed(tally) {
            lines.push(format!(
                "No setting that was tried comes nearer to {:.0}% without adding a problem.",
                100.0 * target
            ));
        }
        if let Some(old) = old_stars.filter(|&old| stars.is_some_and(|new| new != old)) {
            lines.push(format!("These stars replace the level's own, {old}."));
        }
        let ending = match (text, self.write) {
            (None, _) => "There is nothing to change.",
            (Some(_), true) => "Saved.",
            (Some(_), false) => "Add --write to save this.",
        };
        output::print(format!("{}\n{ending}", lines.join("\n")))
    }
}
