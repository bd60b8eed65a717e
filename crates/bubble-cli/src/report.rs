//! One level's playtest, as JSON and as a table.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bubble_bot::{Histogram, Playtest, Review, Tally};
use bubble_model::Level;
use serde::Serialize;

use crate::output::{count, plain};

const BARS: u64 = 40;
const LONGEST_SURVIVORS: usize = 5;

/// It is small, since a large pack has one for each level.
#[derive(Serialize)]
pub struct Report {
    pub file: String,
    pub name: String,
    pub bot: String,
    pub seed: u32,
    pub games: u32,
    pub wins: u32,
    /// These count as neither won nor lost.
    pub cut_off: u32,
    /// The wins with one, two and three stars.
    pub stars: [u32; 3],
    pub moves: u64,
    /// From 0 to 1, as is its 95% interval.
    pub win_rate: f64,
    pub interval: (f64, f64),
    /// The win rates of a hard deal and an easy one.
    pub deals: Option<(f64, f64)>,
    pub target: Option<f64>,
    pub endless: bool,
    pub move_limit: Option<u32>,
    pub moves_needed: Spread,
    pub scores: Spread,
    pub losses: BTreeMap<&'static str, u32>,
    pub shuffles_a_game: f64,
    pub survivors: Vec<Survivor>,
    pub warnings: Vec<String>,
    pub findings: Vec<Finding>,
    /// A PNG, for the page.
    #[serde(skip)]
    pub picture: Option<Vec<u8>>,
}

/// Percentiles over all the games, which are missing where too few games have a value.
#[derive(Serialize)]
pub struct Spread {
    pub p5: Option<u64>,
    pub p25: Option<u64>,
    pub median: Option<u64>,
    pub p75: Option<u64>,
    pub p95: Option<u64>,
    /// The first value of each bar, and its games.
    pub histogram: Vec<(u64, u32)>,
    pub bar_width: u64,
}

#[derive(Serialize)]
pub struct Finding {
    pub code: String,
    pub message: String,
    /// Rows and columns, counting from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<[usize; 2]>,
}

/// A starting cell, and the moves that it lasts on average.
#[derive(Serialize)]
pub struct Survivor {
    pub row: usize,
    pub column: usize,
    pub moves: f64,
}

impl Spread {
    fn new(values: &Histogram, games: u32) -> Self {
        let [p5, p25, median, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| values.quantile(share, games));
        let (histogram, bar_width) = values.bars(BARS);
        Self { p5, p25, median, p75, p95, histogram, bar_width }
    }
}

impl Report {
    pub fn new(
        path: &Path,
        level: &Arc<Level>,
        bot: &str,
        playtest: Playtest,
        tally: &Tally,
        picture: Option<Vec<u8>>,
    ) -> Self {
        let Review { findings, deals } = playtest.review(level, tally, &|_| true);
        let finding = |bubble_bot::Finding { code, message, cells }| Finding {
            code: code.to_string(),
            message,
            cells: cells.iter().map(|cell| [cell.row + 1, cell.column + 1]).collect(),
        };
        let survivors = tally.survival().into_iter().take(LONGEST_SURVIVORS);
        let shuffling =
            || format!("{:.1} shuffles a game: there may be too many colours for this board", tally.shuffles_a_game());
        Self {
            file: path.display().to_string(),
            name: level.name.in_language("en").chars().take(200).collect(),
            bot: bot.to_owned(),
            seed: playtest.seed,
            games: tally.games,
            wins: tally.wins(),
            cut_off: tally.cut_off(),
            stars: tally.stars,
            moves: tally.moves,
            win_rate: tally.win_rate(),
            interval: tally.interval(),
            deals: deals.map(|spread| (spread.hard, spread.easy)),
            target: level.target.map(|percent| f64::from(percent) / 100.0),
            endless: level.rules.goal.is_endless(),
            move_limit: level.rules.moves.map(u32::from),
            moves_needed: Spread::new(&tally.moves_needed, tally.games),
            scores: Spread::new(&tally.scores, tally.games),
            losses: tally.endings().into_iter().map(|(ending, games)| (ending.reason(), games)).collect(),
            shuffles_a_game: tally.shuffles_a_game(),
            survivors: survivors
                .map(|(place, moves)| Survivor { row: place.row + 1, column: place.column + 1, moves })
                .collect(),
            warnings: tally.shuffles_too_often(level).then(shuffling).into_iter().collect(),
            findings: findings.into_iter().map(finding).collect(),
            picture,
        }
    }

    /// Each column of the table, with its heading.
    pub fn facts(&self) -> [(&'static str, String); 11] {
        let shown = |value: Option<u64>| value.map_or("-".to_owned(), |value| value.to_string());
        let (needed, (low, high)) = (&self.moves_needed, self.interval);
        let survivors = self.survivors.iter().take(3).map(|cell| format!("{},{}", cell.row, cell.column));
        let losses = self
            .losses
            .iter()
            .map(|(why, games)| format!("{why} {:.1}%", 100.0 * f64::from(*games) / f64::from(self.games)));
        let has_rate = !self.endless && self.cut_off < self.games;
        let none = if self.endless { "endless" } else { "cut off" };
        let deals = self.deals.map(|(hard, easy)| format!("{:.0}-{:.0}", 100.0 * hard, 100.0 * easy));
        [
            ("won", if has_rate { format!("{:.1}%", 100.0 * self.win_rate) } else { none.to_owned() }),
            ("95% interval", if has_rate { format!("{:.1}-{:.1}", 100.0 * low, 100.0 * high) } else { "-".to_owned() }),
            ("by deal", deals.unwrap_or_else(|| "-".to_owned())),
            ("stars 1/2/3", self.stars.map(|wins| wins.to_string()).join("/")),
            ("limit", shown(self.move_limit.map(u64::from))),
            ("best 5%", shown(needed.p5)),
            ("moves 25/50/75%", [needed.p25, needed.median, needed.p75].map(shown).join("/")),
            ("median score", shown(self.scores.median)),
            ("shuffles", format!("{:.2}", self.shuffles_a_game)),
            ("lasts longest", survivors.collect::<Vec<_>>().join(" ")),
            ("not won", losses.collect::<Vec<_>>().join(", ")),
        ]
    }
}

/// A line for each of some reports, of which there is at least one.
pub fn table(reports: &[Report]) -> String {
    let headings = ["level"].into_iter().chain(reports[0].facts().map(|fact| fact.0)).map(String::from).collect();
    let line = |report: &Report| [plain(&report.file)].into_iter().chain(report.facts().map(|fact| fact.1)).collect();
    let lines: Vec<Vec<String>> = [headings].into_iter().chain(reports.iter().map(line)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();

    let Report { bot, games, seed, .. } = &reports[0];
    let mut text = format!("The {bot} bot, {} a level, seed {seed}\n", count(*games as usize, "game"));
    for line in &lines {
        let is_words = |column: usize| column == 0 || column >= widths.len() - 2;
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if is_words(column) { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        text +=
            &format!("\n{}", line.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end());
    }
    text += "\n\nMoves are those within which that share of the games met the goal; `-` is too few games.";
    text += "\nThe cells that last longest are given as row,column.";
    for report in reports {
        text.extend(report.warnings.iter().map(|warning| format!("\nwarning: {}: {warning}", plain(&report.file))));
        for Finding { code, message, .. } in &report.findings {
            text += &format!("\n{code}: {}: {message}", plain(&report.file));
        }
    }
    text
}
