//! Kinds of argument that several commands take.

use std::path::Path;
use std::str::FromStr;

use bubble_bot::{Bot, Skill};
use bubble_model::Kind;
use bubble_model::format::Limit;
use bubble_storage::names;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::load;
use crate::output::plain;

/// One of a type's names, which `--help` then lists.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// A bot, and what to call it.
#[derive(Clone)]
pub struct NamedBot {
    pub bot: Bot,
    pub name: String,
}

/// A shipped bot's name, or the path of a skill file.
pub fn bot(text: &str) -> Result<NamedBot, String> {
    const LIMIT: Limit = Limit { mebibytes: 1, of: "a bot" };
    let path = Path::new(text);
    if let Ok(bot) = text.parse::<Bot>() {
        return Ok(NamedBot { bot, name: bot.to_string() });
    } else if !names::has_extension(path, "toml") {
        let names: Vec<String> = Bot::ALL.iter().map(Bot::to_string).collect();
        return Err(format!("it must be {}, or a `.toml` file", names.join(", ")));
    }
    let skill = Skill::read(&load::files().read_text(path, LIMIT).map_err(plain)?).map_err(plain)?;
    Ok(NamedBot { bot: Bot::Custom(skill), name: plain(names::stem(path)) })
}

/// A kind of level, spelt in either of the ways that a level file may.
pub fn kind() -> impl TypedValueParser<Value = Kind> {
    let names = [PossibleValue::new("shooter"), PossibleValue::new("match3").alias("match-3")];
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().replace('-', "").parse::<Kind>())
}

/// A percentage, with or without its sign, as a share from 0 to 1.
pub fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.map(|number: f64| number / 100.0).ok_or("it must be a percentage from 0 to 100")
}

pub fn games() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=1_000_000_000)
}

/// How many threads the bots play on.
#[derive(clap::Args)]
pub struct Threads {
    /// Without it, one for each core.
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build_global()?)
    }
}
