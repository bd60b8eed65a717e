//! `bubble tune`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bubble_bot::{Bot, Knob, Playtest, Tuned, Tuning, suggest_stars, with_stars};
use bubble_model::pack::{Disk, Store};
use bubble_model::{Seed, Stars, file};
use serde_json::json;

use crate::{load, output, values};

/// Find the setting that brings a level nearest to a win rate, and suggest stars for it.
#[derive(clap::Args)]
pub struct Tune {
    level: PathBuf,
    /// The share of games that the bot should win.
    #[arg(long, value_name = "PERCENT", value_parser = values::percent)]
    win_rate: f64,
    /// The setting to change. Without it, each is tried in turn until one comes close.
    #[arg(long, value_parser = values::named::<Knob>(), ignore_case = true)]
    by: Option<Knob>,
    #[arg(long, default_value_t, value_parser = values::named::<Bot>(), ignore_case = true)]
    bot: Bot,
    /// For each setting that is tried, and again to confirm the best.
    #[arg(long, default_value_t = 2000, value_parser = values::games())]
    games: u32,
    /// Decides every game.
    #[arg(long, default_value_t = 0)]
    seed: Seed,
    /// Save the setting and the stars in the level's file, keeping its comments.
    #[arg(long)]
    write: bool,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub fn run(self) -> Result<()> {
        let (original, _) = load::draft(&self.level)?;
        let playtest = Playtest { bot: self.bot, games: self.games, seed: self.seed };
        let Tuned { knob, value, draft, confirmed } =
            Tuning { playtest, win_rate: self.win_rate, knob: self.by }.run(&original)?;
        let stars = draft.level().and_then(|level| suggest_stars(level, self.games, self.seed));
        if self.write {
            ensure!(
                Disk.read(&self.level)? == original.text(),
                "the file changed while it was being tuned, so it was not written"
            );
            let draft = stars.map_or(Ok(draft.clone()), |stars| with_stars(&draft, stars))?;
            file::save(&self.level, draft.text()).with_context(|| format!("cannot write {}", self.level.display()))?;
        }

        let (key, rate, (low, high)) = (knob.key().to_string(), confirmed.win_rate(), confirmed.interval());
        let stars = stars.map(|stars| match stars {
            Stars::Score(pair) => ("score", pair),
            Stars::Moves(pair) => ("moves", pair),
        });
        if self.json {
            return output::print_json(&json!({
                "key": key, "value": value, "bot": self.bot.to_string(), "games": confirmed.games, "wins": confirmed.wins(),
                "win_rate": rate, "interval": [low, high], "stars": stars.map(|(by, pair)| json!({ by: pair })), "written": self.write,
            }));
        }
        let mut lines = vec![format!("{key} = {value}")];
        lines.extend(stars.map(|(by, pair)| format!("stars = {{ {by} = {pair:?} }}")));
        let [rate, low, high, target] = [rate, low, high, self.win_rate].map(|share| 100.0 * share);
        lines.push(format!(
            "\nThe {} bot won {rate:.1}% of {} fresh games (95% interval {low:.1}-{high:.1}).",
            self.bot, confirmed.games
        ));
        lines.extend(
            ((rate - target).abs() > 5.0).then(|| format!("No setting that was tried comes nearer to {target:.0}%.")),
        );
        lines.push(if self.write { "Saved." } else { "Add --write to save this." }.to_owned());
        output::print(lines.join("\n"))
    }
}
