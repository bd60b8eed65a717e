//! What every screen does.

use std::path::PathBuf;

use bubble_model::versus::Player;
use bubble_model::{GameOrMatch, Kind, Theme};
use bubble_view::Scene;
use glam::Vec2;

use crate::controls::{Gesture, Tool};
use crate::host::Prompt;
use crate::levels::{Entry, PackList, Source};
use crate::world::World;

/// Where a screen leads.
pub enum Go {
    Title,
    /// The map that holds a level.
    Map(PackList, Entry),
    /// The list of a folder, or of the folder that holds a file.
    Custom(PathBuf),
    Endless(Kind),
    VersusSetup,
    /// A level, from where it was left if it is unfinished.
    Play(Source),
    /// A match, from where it was left if it is unfinished.
    Versus,
    /// A level, pack or recording in the storage, or a link.
    Open(PathBuf),
    /// Playing on from part of a recording.
    TakeOver(GameOrMatch),
    Watch(GameOrMatch),
    Settings,
    Keys,
    /// What a pack asks of its testers.
    Testing(Source),
    /// Some text, which is then left in the world as entered.
    Type(Prompt),
    /// To the screen that any of the last five was opened from.
    Back,
    Quit,
}

impl Go {
    /// Where a level is chosen from.
    pub fn leaving(source: &Source) -> Self {
        match source {
            Source::Level(pack_list, entry) if source.keeps_progress() => Self::Map(pack_list.clone(), *entry),
            Source::Level(pack_list, entry) => Self::Custom(pack_list.path(*entry).to_owned()),
            Source::Endless(kind) => Self::Endless(*kind),
            Source::Recorded(_) | Source::Linked(_) => Self::Title,
        }
    }
}

/// What may be up over a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Lesson,
    Pause,
    Tools,
    Result,
    Typing,
}

impl CardKind {
    pub fn stops_time(self) -> bool {
        matches!(self, Self::Pause | Self::Tools)
    }
}

pub trait Screen {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go>;

    /// Draws over the backdrop.
    fn draw(&self, scene: &mut Scene, world: &World);

    fn update(&mut self, _elapsed: f32, _world: &mut World) {}

    /// Called ten times a second, even when time stands still.
    fn watch_files(&mut self, _world: &mut World) -> Option<Go> {
        None
    }

    fn use_tool(&mut self, _tool: Tool, _world: &mut World) -> Option<Go> {
        None
    }

    /// Offered each key before it is given its meaning. Says whether it took the key.
    fn capture_key(&mut self, _name: &str, _world: &mut World) -> bool {
        false
    }

    fn take_typing(&mut self, _text: &str) {}

    /// Whether a level is being played just now.
    fn is_in_play(&self) -> bool {
        false
    }

    /// Whose side a finger is on, if two people share the screen.
    fn player_at(&self, _at: Vec2, _world: &World) -> Option<Player> {
        None
    }

    /// The player's attention has gone elsewhere.
    fn interrupt(&mut self) {}

    /// `None` keeps that of the screen before.
    fn theme(&self) -> Option<Theme> {
        None
    }

    fn title(&self) -> Option<String> {
        None
    }

    fn card(&self) -> Option<CardKind> {
        None
    }

    /// Whether the music should tighten.
    fn is_tense(&self) -> bool {
        false
    }
}
