//! Games, sorted by the version of their level.

use std::collections::HashMap;
use std::sync::Arc;

use bubble_bot::Observed;
use bubble_model::Level;
use bubble_model::attempt::Id;

use crate::replayed::Replayed;

/// A level as it once was, and the games that were played on just that.
#[derive(Clone, Debug)]
pub struct Version {
    pub level: Arc<Level>,
    /// The level's fingerprint.
    pub name: String,
    /// In the order they were first seen.
    pub games: Vec<Arc<Replayed>>,
    places: HashMap<(Option<Id>, String), usize>,
}

/// An attempt counts once, at its latest revision, however many times it is added.
#[derive(Clone, Debug, Default)]
pub struct Results {
    versions: Vec<Version>,
    places: HashMap<String, usize>,
}

impl Results {
    pub fn add(&mut self, mut game: Replayed) {
        let (level, name) = (game.observed.level.clone(), game.observed.level.fingerprint());
        let place = *self.places.entry(name.clone()).or_insert(self.versions.len());
        if place == self.versions.len() {
            self.versions.push(Version { level, name, games: Vec::new(), places: HashMap::new() });
        }
        let version = &mut self.versions[place];
        // One copy of the level serves all its games.
        game.observed.level = version.level.clone();
        let place = *version.places.entry((game.tester, game.id.clone())).or_insert(version.games.len());
        match version.games.get_mut(place) {
            Some(known) if known.revision >= game.revision => {}
            Some(known) => *known = game.into(),
            None => version.games.push(game.into()),
        }
    }

    /// In the order they were first seen.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// The games of a level exactly as it is, if there are any.
    pub fn of(&self, level: &Level) -> Option<&Version> {
        Some(&self.versions[*self.places.get(&level.fingerprint())?])
    }

    pub fn games(&self) -> impl Iterator<Item = &Replayed> {
        self.versions.iter().flat_map(|version| &version.games).map(Arc::as_ref)
    }

    /// What a bot is fitted to.
    pub fn observed(&self) -> Vec<&Observed> {
        self.games().map(|game| &game.observed).collect()
    }
}
