//! Reading and changing the text of `pack.toml`.

use std::num::NonZeroU32;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use crate::level::{Theme, Value, Words};
use crate::problem::Problem;
use crate::rewrite::{put, refill, rewrite};

/// The optional file that names a pack and orders its levels.
pub const MANIFEST: &str = "pack.toml";

const FORMAT: u32 = 1;
const NEW: &str = "format = 1\n";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "format")]
    _format: Option<NonZeroU32>,
    pub name: Option<Words>,
    pub theme: Option<Spanned<String>>,
    pub levels: Option<Vec<Spanned<String>>>,
}

impl Manifest {
    /// Unlike a file that a program wrote, it need not give its format, and a problem marks its place.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<Spanned<u32>>,
        }
        let problem = |error: toml::de::Error| Problem::error(&error.span().unwrap_or(0..0), error.message());
        match toml::from_str::<Header>(text).map_err(problem)?.format {
            Some(format) if *format.get_ref() > FORMAT => {
                Err(Problem::error(&format.span(), "this pack was made by a newer version of Bubbleworks"))
            }
            _ => toml::from_str(text).map_err(problem),
        }
    }
}

pub(super) fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == MANIFEST)
}

pub(super) fn with_levels(text: Option<&str>, names: &[String]) -> Option<String> {
    rewrite(text.unwrap_or(NEW), |document| {
        if !document.get("levels").is_some_and(|levels| levels.is_array()) {
            document["levels"] = "[\n]".parse().expect("it is an empty array");
        }
        if let Some(array) = document["levels"].as_array_mut() {
            refill(array, &names.iter().map(String::as_str).collect::<Vec<_>>());
        }
    })
}

pub(super) fn with_description(text: Option<&str>, name: Words, theme: Option<Theme>) -> Option<String> {
    rewrite(text.unwrap_or(NEW), |document| {
        put(document.as_table_mut(), "name", Value::Words(name).into_toml());
        match theme {
            Some(theme) => put(document.as_table_mut(), "theme", <&str>::from(theme).into()),
            None => _ = document.remove("theme"),
        }
    })
}
