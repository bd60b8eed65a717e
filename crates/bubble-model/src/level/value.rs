//! The values that keys hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::problem::{Problem, Span, closest, quoted};

/// Which puzzle a level is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[default]
    Shooter,
    Match3,
}

impl Kind {
    /// As a sentence names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shooter => "shooter",
            Self::Match3 => "match-3",
        }
    }
}

/// A region of the sea, from the shallowest down.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    Shallows,
    Reef,
    Kelp,
    Wreck,
    Abyss,
}

impl Theme {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    pub(crate) fn read(text: &str, span: Span) -> Result<Self, Problem> {
        let name = choose("theme", text, <Self as VariantNames>::VARIANTS, span)?;
        Ok(name.parse().unwrap_or_default())
    }
}

/// Text for players, perhaps in several languages.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "this must be text, or a table of text by language")]
pub enum Words {
    Plain(String),
    ByLanguage(BTreeMap<String, String>),
}

impl Words {
    /// Plain if there is only English.
    pub fn of(by_language: BTreeMap<String, String>) -> Self {
        match by_language.get("en") {
            Some(text) if by_language.len() == 1 => Self::Plain(text.clone()),
            _ => Self::ByLanguage(by_language),
        }
    }

    /// Plain text counts as English.
    pub fn by_language(&self) -> BTreeMap<String, String> {
        match self {
            Self::Plain(text) => BTreeMap::from([("en".to_owned(), text.clone())]),
            Self::ByLanguage(texts) => texts.clone(),
        }
    }

    /// The text for a language such as `zh-CN`; failing that English, or whatever there is.
    pub fn in_language(&self, language: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::ByLanguage(texts) => {
                let family = language.split(['-', '_']).next().unwrap_or(language);
                let find = |wanted: &str| texts.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(wanted));
                let found = [language, family, "en"].into_iter().find_map(find);
                found.or(texts.first_key_value()).map_or("", |(_, text)| text)
            }
        }
    }
}

/// The value of any key that is not a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u32),
    Switch(bool),
    /// One of the names that the key allows, as the docs spell it.
    Choice(&'static str),
    Words(Words),
    Pair([u32; 2]),
    /// By colour.
    Counts([u32; 8]),
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Words(Words::Plain(text.into()))
    }
}

/// Finds a named value in any letter case, with or without its hyphens.
pub(crate) fn choose(key: &str, text: &str, names: &[&'static str], span: Span) -> Result<&'static str, Problem> {
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let typed = letters(text);
    names.iter().copied().find(|name| letters(name) == typed).ok_or_else(|| {
        let fix = match closest(text, names.iter().copied()) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => format!("use one of \"{}\"", names.join("\", \"")),
        };
        Problem::error(span, format!("{} is not a value of `{key}`", quoted(text))).with_fix(fix)
    })
}
