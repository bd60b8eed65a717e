//! What a pack says of itself.

use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::level::{Theme, Value, Words, choose};
use crate::problem::{Problem, Span};

/// The keys of a manifest, less its list of levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    /// What players' progress is kept under, from one version to the next.
    pub id: Option<String>,
    pub name: Option<Words>,
    pub author: Option<String>,
    pub description: Option<Words>,
    pub theme: Option<Theme>,
    pub unlock: Option<Unlock>,
    /// Whether it asks to keep testers' attempts.
    pub collect: Option<bool>,
    /// Its link on the server that the desktop game sends those to.
    pub server: Option<String>,
}

/// Which of a pack's levels can be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Unlock {
    #[default]
    All,
    InOrder,
}

impl Unlock {
    pub(crate) fn read(text: &str, span: Span) -> Result<Self, Problem> {
        Ok(choose("unlock", text, Self::VARIANTS, span)?.parse().unwrap_or_default())
    }
}

impl About {
    /// For a chapter. It is part of the pack that holds it, but may have a region and a way of unlocking of its own.
    pub fn within(self, outer: &Self) -> Self {
        let outer = outer.clone();
        Self {
            id: outer.id.or(self.id),
            name: outer.name.or(self.name),
            author: outer.author.or(self.author),
            description: outer.description.or(self.description),
            theme: self.theme.or(outer.theme),
            unlock: self.unlock.or(outer.unlock),
            collect: outer.collect.or(self.collect),
            server: outer.server.or(self.server),
        }
    }

    /// Each key, and its value if it has one.
    pub(crate) fn keys(&self) -> [(&'static str, Option<Value>); 8] {
        [
            ("id", self.id.clone().map(Value::text)),
            ("name", self.name.clone().map(Value::Words)),
            ("author", self.author.clone().map(Value::text)),
            ("description", self.description.clone().map(Value::Words)),
            ("theme", self.theme.map(|theme| Value::Choice(theme.into()))),
            ("unlock", self.unlock.map(|unlock| Value::Choice(unlock.into()))),
            ("collect", self.collect.map(Value::Switch)),
            ("server", self.server.clone().map(Value::text)),
        ]
    }
}
