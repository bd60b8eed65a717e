//! The values that a file gives, each with its place in the file, and the defaults of the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::key::Key;
use super::picture::Lines;
use super::value::{Kind, Value, Words};
use crate::problem::Span;

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub kind: Kind,
    pub values: BTreeMap<Key, (Value, Span)>,
    /// The pictures, and the queue: text whose every character needs a place.
    pub lines: BTreeMap<Key, Lines>,
    /// Keys whose value was refused. Checks that need one keep quiet rather than blame a default.
    pub refused: BTreeSet<Key>,
    /// Where the `goal` table is, if the file has one.
    pub goal: Option<Span>,
}

impl Settings {
    pub fn has(&self, key: Key) -> bool {
        self.values.contains_key(&key) || self.lines.contains_key(&key)
    }

    /// With the blanks in its pictures read as cells. `None` if there are none.
    pub fn with_blanks(&self) -> Option<Self> {
        let pictures = self.lines.iter().filter(|&(&key, _)| key != Key::Queue);
        let changed: Vec<_> = pictures.filter_map(|(&key, lines)| Some((key, lines.with_blanks()?))).collect();
        (!changed.is_empty())
            .then(|| Self { lines: self.lines.clone().into_iter().chain(changed).collect(), ..self.clone() })
    }

    pub fn is_refused(&self, key: Key) -> bool {
        self.refused.contains(&key)
    }

    /// Where the first of these keys that the file gives is; else the start of the file.
    pub fn span(&self, keys: &[Key]) -> Span {
        let find = |key| self.values.get(key).map(|(_, span)| span).or(self.lines.get(key).map(|lines| &lines.span));
        keys.iter().find_map(find).copied().unwrap_or_default()
    }

    /// The file's value, or else the default.
    pub fn value(&self, key: Key) -> Option<Value> {
        self.values.get(&key).map(|(value, _)| value.clone()).or_else(|| self.default_of(key))
    }

    fn default_of(&self, key: Key) -> Option<Value> {
        let is_match3 = self.kind == Kind::Match3;
        match key {
            Key::Moves => Some(Value::Number(if is_match3 && !self.switch(Key::GoalEndless) { 20 } else { 0 })),
            Key::Deal => Some(Value::Choice(if self.switch(Key::GoalEndless) { "any" } else { "on-board" })),
            Key::GoalClear => Some(Value::Switch(self.goal.is_none() && !is_match3)),
            Key::GoalScore => (self.goal.is_none() && is_match3).then_some(Value::Number(1000)),
            _ => key.spec(self.kind).default,
        }
    }

    pub fn optional_number(&self, key: Key) -> Option<u32> {
        if let Some(Value::Number(number)) = self.value(key) { Some(number) } else { None }
    }

    pub fn number(&self, key: Key) -> u32 {
        self.optional_number(key).unwrap_or(0)
    }

    pub fn switch(&self, key: Key) -> bool {
        self.value(key) == Some(Value::Switch(true))
    }

    pub fn optional_choice<T: FromStr>(&self, key: Key) -> Option<T> {
        if let Some(Value::Choice(name)) = self.value(key) { name.parse().ok() } else { None }
    }

    pub fn choice<T: FromStr>(&self, key: Key) -> T {
        self.optional_choice(key).expect("the key has a default, and its names are those of the type")
    }

    pub fn words(&self, key: Key) -> Option<Words> {
        if let Some(Value::Words(words)) = self.value(key) { Some(words) } else { None }
    }

    pub fn text(&self, key: Key) -> Option<String> {
        self.words(key).map(|words| words.in_language("en").to_owned())
    }
}
