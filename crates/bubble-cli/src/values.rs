//! Kinds of argument that several commands take.

use std::str::FromStr;

use bubble_model::Kind;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

/// One of a type's names, which `--help` then lists.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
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
