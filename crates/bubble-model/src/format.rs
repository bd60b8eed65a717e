//! What all stored files have in common: a size limit, and a format number.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The largest that a kind of file may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub mebibytes: usize,
    pub of: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is over {} MiB, the limit for {}", .0.mebibytes, .0.of)]
pub struct TooLarge(Limit);

impl Limit {
    pub const LEVEL: Self = Self { mebibytes: 1, of: "a level or pack file" };

    pub fn bytes(self) -> usize {
        self.mebibytes << 20
    }

    pub fn check(self, bytes: usize) -> Result<(), TooLarge> {
        (bytes <= self.bytes()).ok_or(TooLarge(self))
    }
}

/// Why the text of a file that a program wrote was not understood.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("it was made by a newer version of Bubbleworks (format {0})")]
    Newer(u32),
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
}

/// Reads TOML whose `format` key is no higher than `newest`.
pub fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, FormatError> {
    parse_migrating(text, newest, |_, _| {})
}

/// The same, but the keys of an older file go through `migrate` for each format from its own on.
pub fn parse_migrating<T: DeserializeOwned>(
    text: &str,
    newest: u32,
    migrate: impl Fn(&mut toml::Table, u32),
) -> Result<T, FormatError> {
    #[derive(Deserialize)]
    struct Header {
        format: NonZeroU32,
    }
    let malformed = |error: toml::de::Error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        FormatError::Malformed {
            line: text[..start].split('\n').count(),
            cause: error.message().chars().take(200).collect(),
        }
    };
    match toml::from_str::<Header>(text).map_err(malformed)?.format.get() {
        format if format > newest => Err(FormatError::Newer(format)),
        format if format == newest => toml::from_str(text).map_err(malformed),
        older => {
            let mut keys = toml::from_str(text).map_err(malformed)?;
            for format in older..newest {
                migrate(&mut keys, format);
            }
            keys.try_into().map_err(malformed)
        }
    }
}
