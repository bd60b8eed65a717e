//! Reading and changing the text of `pack.toml`.

use std::num::NonZeroU32;
use std::path::{Component, Path};

use serde::Deserialize;
use toml::Spanned;

use crate::about::{About, Unlock};
use crate::format::Limit;
use crate::level::{EditError, Theme, Words};
use crate::problem::{Problem, Span};
use crate::toml_text::{Item, TomlText};

/// The optional file that names a pack and orders its levels.
pub const MANIFEST: &str = "pack.toml";

/// The text of a manifest that says nothing.
pub const EMPTY: &str = "format = 1\n";

const FORMAT: u32 = 1;
const LEVELS: &[&str] = &["levels"];

#[derive(Clone, Debug)]
pub struct Manifest {
    pub about: About,
    pub levels: Option<Vec<Listed>>,
    /// Values that are wrong, but do not hide the rest.
    pub problems: Vec<Problem>,
}

/// An entry of `levels`: a file or a folder.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub span: Span,
}

impl Manifest {
    /// Unlike a file that a program wrote, it need not give its format, and a problem marks its place.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<Spanned<u32>>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Keys {
            format: Option<NonZeroU32>,
            id: Option<String>,
            name: Option<Words>,
            author: Option<String>,
            description: Option<Words>,
            theme: Option<Spanned<String>>,
            unlock: Option<Spanned<String>>,
            collect: Option<Spanned<bool>>,
            server: Option<Spanned<String>>,
            levels: Option<Vec<Spanned<String>>>,
        }
        let problem = |error: toml::de::Error| Problem::error(error.span().unwrap_or_default(), error.message());
        let keys = toml::from_str::<Keys>(text).map_err(problem);
        // A newer format may have keys that this one refuses, so it is then read by itself.
        if keys.as_ref().map_or(true, |keys| keys.format.is_some_and(|format| format.get() > FORMAT)) {
            let header: Header = toml::from_str(text).map_err(problem)?;
            if let Some(format) = header.format.filter(|format| *format.get_ref() > FORMAT) {
                return Err(Problem::error(format.span(), "this pack was made by a newer version of Bubbleworks"));
            }
        }
        let keys = keys?;
        let listed = |name: Spanned<String>| Listed { span: name.span().into(), name: name.into_inner() };
        let theme = keys.theme.map(|theme| Theme::read(theme.get_ref(), theme.span().into()));
        let unlock = keys.unlock.map(|unlock| Unlock::read(unlock.get_ref(), unlock.span().into()));
        let mut problems = Vec::new();
        let id = keys.id.filter(|id| !id.trim().is_empty());
        if let Some(collect) = keys.collect.as_ref().filter(|collect| *collect.get_ref() && id.is_none()) {
            let problem = Problem::warning(collect.span(), "attempts are kept only in a pack that has an `id`");
            problems.push(problem.with_fix("give the pack one"));
        }
        if let Some(server) = keys.server.as_ref().filter(|server| host_of(server.get_ref()).is_none()) {
            let cause = "`server` must be a link that starts with `https://` or `http://`, and has only plain letters";
            problems.push(Problem::error(server.span(), cause));
        }
        let about = About {
            id,
            collect: keys.collect.map(Spanned::into_inner),
            server: keys.server.map(Spanned::into_inner).filter(|server| host_of(server).is_some()),
            name: keys.name,
            author: keys.author,
            description: keys.description,
            theme: theme.and_then(|theme| theme.map_err(|problem| problems.push(problem)).ok()),
            unlock: unlock.and_then(|unlock| unlock.map_err(|problem| problems.push(problem)).ok()),
        };
        Ok(Self { about, levels: keys.levels.map(|levels| levels.into_iter().map(listed).collect()), problems })
    }

    fn names(&self) -> Vec<&str> {
        self.levels.iter().flatten().map(|listed| listed.name.as_str()).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.levels.iter().flatten().position(|listed| is_same_file(&listed.name, name))
    }

    /// Where an entry is, in a way that still holds when others come and go.
    pub fn slot_of(&self, name: &str) -> Option<Slot> {
        Some(
            self.position(name)?
                .checked_sub(1)
                .map_or(Slot::First, |before| Slot::After(self.names()[before].to_owned())),
        )
    }
}

/// The host of a link, with its port. A player is shown this, so a link that could be made to seem another's has none.
pub fn host_of(link: &str) -> Option<&str> {
    let (scheme, rest) = link.split_once("://")?;
    let host = rest.split('/').next()?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".-_:[]".contains(letter);
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    let is_whole = (1..=100).contains(&host.len()) && link.chars().all(|letter| letter.is_ascii_graphic());
    (is_web && is_whole && host.chars().all(is_plain)).then_some(host)
}

fn is_same_file(name: &str, other: &str) -> bool {
    let parts = |name| Path::new(name).components().filter(|&part| part != Component::CurDir);
    parts(name).eq(parts(other))
}

/// A place in `levels`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    First,
    /// Or last, if that entry has gone.
    After(String),
    Last,
}

/// A change that can be made to any manifest. One that no longer applies changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ManifestEdit {
    /// Gives `levels` these entries, if there is no such list.
    StartList(Vec<String>),
    /// Lists an entry at a place, or moves it there with its comments.
    Place {
        name: String,
        slot: Slot,
    },
    Remove {
        name: String,
    },
    Rename {
        from: String,
        to: String,
    },
    /// Sets the keys that differ between the two, if they are still as they were.
    Describe {
        from: Box<About>,
        to: Box<About>,
    },
}

impl ManifestEdit {
    pub fn describe(from: About, to: About) -> Self {
        Self::Describe { from: from.into(), to: to.into() }
    }

    /// The text after the change, which has been read back.
    pub fn apply(&self, text: &str) -> Result<String, EditError> {
        let before = Manifest::parse(text).map_err(|_| EditError::Unreadable)?;
        let mut toml = TomlText::parse(text).ok_or(EditError::Unreadable)?;
        let mut expected = before.names();
        match self {
            Self::StartList(names) if before.levels.is_none() => {
                let lines: String =
                    names.iter().map(|name| format!("    {},\n", toml::Value::from(name.as_str()))).collect();
                toml.set_written(LEVELS, &format!("[\n{lines}]"));
                expected.extend(names.iter().map(String::as_str));
            }
            Self::Place { name, slot } if before.levels.is_some() => {
                let old = before.position(name);
                let written = old.map_or(name.as_str(), |old| expected.remove(old));
                let index = match slot {
                    Slot::First => Some(0),
                    Slot::After(other) => expected.iter().position(|name| is_same_file(name, other)).map(|at| at + 1),
                    Slot::Last => None,
                };
                let index = index.unwrap_or(expected.len());
                expected.insert(index, written);
                if old != Some(index) {
                    let item = old.and_then(|old| toml.take_item(LEVELS, old)).unwrap_or_else(|| Item::new(written));
                    toml.insert_item(LEVELS, index, &item);
                }
            }
            Self::Remove { name } => {
                while let Some(index) = expected.iter().position(|listed| is_same_file(listed, name)) {
                    expected.remove(index);
                    toml.remove_item(LEVELS, index);
                }
            }
            Self::Rename { from, to } => {
                for (index, listed) in expected.iter_mut().enumerate().filter(|(_, listed)| is_same_file(listed, from))
                {
                    *listed = to;
                    toml.set_item(LEVELS, index, &to.as_str().into());
                }
            }
            Self::Describe { from, to } => {
                for ((key, now), ((_, from), (_, to))) in
                    before.about.keys().into_iter().zip(from.keys().into_iter().zip(to.keys()))
                {
                    match to {
                        _ if from == to || from != now => {}
                        Some(value) => toml.set(&[key], &value.into_toml()),
                        None => toml.remove(&[key]),
                    }
                }
            }
            Self::StartList(_) | Self::Place { .. } => {}
        }
        let text = toml.into_text();
        Limit::LEVEL.check(text.len())?;
        Manifest::parse(&text).is_ok_and(|after| after.names() == expected).ok_or(EditError::Garbled)?;
        Ok(text)
    }

    /// The edit that takes this one back, once it has been made to `before`. A list that has been started stays.
    pub fn inverse(&self, before: &Manifest) -> Option<Self> {
        Some(match self.clone() {
            Self::StartList(_) => return None,
            Self::Place { name, .. } | Self::Remove { name } => match before.slot_of(&name) {
                Some(slot) => Self::Place { name, slot },
                None => Self::Remove { name },
            },
            Self::Rename { from, to } => Self::Rename { from: to, to: from },
            Self::Describe { from, to } => Self::Describe { from: to, to: from },
        })
    }
}
