//! What is being played.

use std::path::Path;
use std::sync::Arc;

use bubble_model::{Draft, Kind, Level, Theme};
use bubble_view::{Caption, words};
use rust_i18n::t;

use super::pack_list::{Entry, PackList, sent_key};

/// What an unfinished match is kept under.
pub const VERSUS: &str = "versus";

pub fn versus_level() -> Arc<Level> {
    let draft = Draft::read(VERSUS, include_str!("../../../../assets/modes/versus.toml"));
    draft.level().expect("the versus level has no errors").clone()
}

#[derive(Clone)]
pub enum Source {
    Level(PackList, Entry),
    Endless(Kind),
    /// The level that a recording holds.
    Recorded(Arc<Level>),
    /// The level that a link holds.
    Linked(Arc<Level>),
}

impl Source {
    pub fn level(&self) -> Result<Arc<Level>, Box<Draft>> {
        let draft = match self {
            Self::Level(pack_list, entry) => pack_list.draft(*entry),
            Self::Endless(Kind::Shooter) => {
                Draft::read("endless-bubbles", include_str!("../../../../assets/modes/endless-bubbles.toml"))
            }
            Self::Endless(Kind::Match3) => {
                Draft::read("endless-gems", include_str!("../../../../assets/modes/endless-gems.toml"))
            }
            Self::Recorded(level) | Self::Linked(level) => return Ok(level.clone()),
        };
        draft.level().cloned().ok_or(draft.into())
    }

    /// What progress is kept under, if any is.
    pub fn save_key(&self) -> Option<String> {
        match self {
            Self::Level(pack_list, entry) => pack_list.save_key(*entry),
            Self::Endless(kind) => Some(format!("endless/{}", <&str>::from(kind))),
            Self::Linked(level) => Some(sent_key(level, "")),
            Self::Recorded(_) => None,
        }
    }

    pub fn keeps_progress(&self) -> bool {
        match self {
            Self::Level(pack_list, entry) => pack_list.keeps_progress(*entry),
            Self::Endless(_) | Self::Linked(_) => true,
            Self::Recorded(_) => false,
        }
    }

    /// The level's file, if it is one that can change.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Level(pack_list, entry) if !pack_list.is_shipped() => Some(pack_list.path(*entry)),
            _ => None,
        }
    }

    pub fn beside(&self, step: isize) -> Option<Self> {
        let Self::Level(pack_list, entry) = self else { return None };
        Some(Self::Level(pack_list.clone(), pack_list.beside(*entry, step)?))
    }

    pub fn theme(&self, level: &Level) -> Theme {
        let of_pack =
            if let Self::Level(pack_list, entry) = self { pack_list.packs[entry.pack].about.theme } else { None };
        level.theme_in(of_pack)
    }

    pub fn caption(&self, level: &Level) -> Caption {
        let heading = match self {
            Self::Level(pack_list, entry) if pack_list.packs[entry.pack].levels.len() > 1 => {
                t!("play.level", pack = words::localised(&pack_list.packs[entry.pack].name), number = entry.level + 1)
            }
            Self::Level(..) | Self::Linked(_) => return Caption::alone(level),
            Self::Endless(_) => t!("title.endless"),
            Self::Recorded(_) => t!("play.recording"),
        };
        Caption { heading: heading.into_owned(), ..Caption::alone(level) }
    }
}
