//! `bubble compare`

use std::path::{Path, PathBuf};

use anyhow::Result;
use bubble_bot::{Bot, Playtest, Tally};
use bubble_model::{Draft, Key, Level, Place, Rows};
use bubble_results::{Results, Summary, Version};
use bubble_storage::Pack;
use maud::{Markup, html};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{self, Reported, count, plain};
use crate::save::Output;
use crate::{html, load, results};

const TITLE: &str = "Bubbleworks comparison";

/// Show what changed in each level between two versions of a pack, and its effect.
#[derive(clap::Args)]
pub struct Compare {
    /// A pack's folder or zip, or one level.
    old: PathBuf,
    new: PathBuf,
    /// People's games of either version.
    #[arg(long, num_args = 1..)]
    results: Vec<PathBuf>,
    /// Also write one self-contained page, with pictures.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the comparison as JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Status {
    Added,
    Removed,
    Changed,
    Unchanged,
}

#[derive(Serialize)]
struct Comparison<'a> {
    name: String,
    status: Status,
    changes: Vec<String>,
    old: Option<Side<'a>>,
    new: Option<Side<'a>>,
    /// In the casual bot's win rate on the same seeds, and the half-width of its 95% interval.
    bot_change: Option<(f64, f64)>,
}

#[derive(Serialize)]
struct Side<'a> {
    version: String,
    /// The casual bot's. It does not play a level that is unchanged.
    bot_win_rate: Option<f64>,
    people: Option<Summary>,
    #[serde(skip)]
    draft: &'a Draft,
    #[serde(skip)]
    tally: Option<Tally>,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        self.html.as_deref().map(|path| Output::Page(TITLE).check(path)).transpose()?;
        let (old, new) = (drafts(&self.old)?, drafts(&self.new)?);
        let (results, outcome) = load::results(&self.results)?;
        output::show_spinner("playing");
        let compare = |(old, new)| Comparison::of(old, new, &results);
        let comparisons: Vec<Comparison> = paired(&old, &new).into_par_iter().map(compare).collect();
        let (same, changed): (Vec<_>, Vec<_>) = comparisons.iter().partition(|each| each.status == Status::Unchanged);
        let ending = format!("{} unchanged", count(same.len(), "level"));
        if let Some(path) = &self.html {
            let body = html! {
                p { "From " b { (self.old.display()) } " to " b { (self.new.display()) } }
                @for comparison in &changed { (comparison.section()) }
                h2 { (ending) }
                @for comparison in &same { p { (comparison.name) @for (_, fact) in comparison.facts() { " " small { (fact) } } } }
            };
            Output::Page(TITLE).write(path, html::document(TITLE, body))?;
        }
        if self.json {
            output::print_json(&comparisons)?;
        } else {
            output::print(changed.iter().map(|each| each.text()).chain([ending]).collect::<Vec<_>>().join("\n\n"))?;
        }
        outcome
    }
}

/// The levels at a path, which must have no errors.
fn drafts(path: &Path) -> Result<Vec<Draft>> {
    let packs = Pack::open_all(load::files(), path);
    if let Some(broken) = packs.iter().find(|pack| pack.problems.iter().any(|problem| problem.is_error())) {
        output::print_pack_problems(broken);
        return Err(Reported.into());
    }
    packs.iter().flat_map(|pack| &pack.levels).map(|level| Ok(load::draft(level)?.0)).collect()
}

fn level(draft: &Draft) -> &Level {
    draft.level().expect("it has no errors")
}

/// By id; failing that by name, since a file may have been renamed. Two levels alone are each other's.
fn paired<'a>(old: &'a [Draft], new: &'a [Draft]) -> Vec<(Option<&'a Draft>, Option<&'a Draft>)> {
    let mut unpaired: Vec<&Draft> = old.iter().collect();
    let mut pairs: Vec<_> = new.iter().map(|new| (None, Some(new))).collect();
    let is_alone = old.len() == 1 && new.len() == 1;
    for by_id in [true, false] {
        let is_same =
            |old: &Level, new: &Level| if by_id { old.id == new.id } else { old.name == new.name || is_alone };
        for ((partner, _), new) in pairs.iter_mut().zip(new).filter(|((partner, _), _)| partner.is_none()) {
            *partner =
                unpaired.iter().position(|old| is_same(level(old), level(new))).map(|index| unpaired.remove(index));
        }
    }
    pairs.extend(unpaired.into_iter().map(|old| (Some(old), None)));
    pairs
}

fn changes(old: &Draft, new: &Draft) -> Vec<String> {
    let shown = |draft: &Draft, key| draft.value(key).map_or("none".to_owned(), |value| value.into_toml().to_string());
    let is_changed = |&key: &Key| (old.has(key) || new.has(key)) && old.value(key) != new.value(key);
    let keys = Key::ALL.iter().copied().filter(is_changed);
    let mut changes: Vec<String> =
        keys.map(|key| format!("{key}: {} → {}", shown(old, key), shown(new, key))).collect();
    if let (Some(old), Some(new)) = (old.painting(), new.painting()) {
        let cells = |what: &str, cells: usize| (cells > 0).then(|| format!("{what}: {} changed", count(cells, "cell")));
        let pieces = |rows: &Rows| {
            rows.iter()
                .map(|row| row.iter().map(|&cell| Some(cell).filter(|cell| !cell.is_empty())).collect())
                .collect::<Vec<Vec<_>>>()
        };
        changes.extend(cells("board", differing(&pieces(&old.starting_rows()), &pieces(&new.starting_rows()))));
        changes.extend(cells("incoming rows", differing(&pieces(&old.incoming), &pieces(&new.incoming))));
        changes.extend(cells("jelly", differing(&old.jelly, &new.jelly)));
    }
    changes
}

/// What lies outside a picture counts as empty.
fn differing<T: Copy + Default + PartialEq>(old: &[Vec<T>], new: &[Vec<T>]) -> usize {
    let at = |rows: &[Vec<T>], place: Place| rows.get(place.row).and_then(|row| row.get(place.column).copied());
    let only_new = Place::each(new).filter(|&(place, cell)| at(old, place).is_none() && cell != T::default());
    Place::each(old).filter(|&(place, cell)| at(new, place).unwrap_or_default() != cell).count() + only_new.count()
}

impl<'a> Comparison<'a> {
    fn of(old: Option<&'a Draft>, new: Option<&'a Draft>, results: &Results) -> Self {
        let changes = old.zip(new).map_or_default(|(old, new)| changes(old, new));
        let status = match (old, new) {
            (None, _) => Status::Added,
            (_, None) => Status::Removed,
            _ if changes.is_empty() => Status::Unchanged,
            _ => Status::Changed,
        };
        let name = new.or(old).map_or_default(|draft| level(draft).name.in_language("en").to_owned());
        let side = |draft: &'a Draft| {
            let level = level(draft);
            let is_played = status != Status::Unchanged && !level.rules.goal.is_endless();
            let tally = is_played.then(|| Playtest { bot: Bot::Casual, games: 1000, seed: 0 }.run(level));
            let bot_win_rate = tally.as_ref().filter(|tally| tally.finished() > 0).map(Tally::win_rate);
            Side {
                version: level.fingerprint(),
                bot_win_rate,
                people: results.of(level).map(Version::summary),
                draft,
                tally,
            }
        };
        let (old, new) = (old.map(side), new.map(side));
        let bot_change =
            old.as_ref().zip(new.as_ref()).and_then(|(old, new)| new.tally.as_ref()?.change_from(old.tally.as_ref()?));
        Self { name, status, changes, old, new, bot_change }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts: Vec<_> = self.changes.iter().map(|change| ("Change", change.clone())).collect();
        let sides = || self.old.iter().chain(&self.new);
        let rates: Vec<String> =
            sides().filter_map(|side| side.bot_win_rate).map(|rate| format!("{:.0}%", 100.0 * rate)).collect();
        let change = self
            .bot_change
            .map(|(change, margin)| format!(" ({:+.0} ±{:.0})", (100.0 * change).round() + 0.0, 100.0 * margin));
        facts.extend((!rates.is_empty()).then(|| ("Casual bot", rates.join(" → ") + &change.unwrap_or_default())));
        let people = |side: &Option<Side>| side.as_ref()?.people.as_ref().map(results::people);
        if self.old.as_ref().map(|side| &side.version) == self.new.as_ref().map(|side| &side.version) {
            facts.extend(people(&self.new).map(|people| ("People", people)));
        } else {
            facts.extend(people(&self.old).map(|people| ("People, old", people)));
            facts.extend(people(&self.new).map(|people| ("People, new", people)));
        }
        facts
    }

    fn text(&self) -> String {
        let facts = self.facts().into_iter().map(|(heading, fact)| format!("\n  {heading:<11} {}", plain(fact)));
        format!("{}: {}{}", plain(&self.name), self.status, facts.collect::<String>())
    }

    fn section(&self) -> Markup {
        let picture = |side: &Option<Side>| html::picture(side.as_ref()?.draft, &[]);
        html! {
            section {
                h2 { (self.name) " " small { (self.status) } }
                (html::captioned("Old", picture(&self.old)))
                (html::captioned("New", picture(&self.new)))
                dl.wide { @for (heading, fact) in self.facts() { dt { (heading) } dd { (fact) } } }
            }
        }
    }
}
