//! One file for each screen, and which of them a [`Go`] leads to.

mod arena;
mod broken;
mod custom;
mod endless;
mod faults;
mod keys;
mod map;
mod overlay;
mod play;
mod screen;
mod settings;
mod testing;
mod title;
mod typing;
mod versus;
mod viewer;

use std::path::Path;

use bubble_model::{GameOrMatch, Recording};
use bubble_session::Driver;
use bubble_storage::{Pack, link, names};
use rust_i18n::t;
pub use screen::{CardKind, Go, Screen};

use self::broken::Broken;
use self::faults::Faults;
use self::map::Map;
use self::play::PlayScreen;
use self::settings::{Form, Setting};
use self::versus::Versus;
use self::viewer::Viewer;
use crate::levels::{Campaign, Entry, PackList, Source};
use crate::world::World;

pub fn open(go: Go, world: &mut World) -> Box<dyn Screen> {
    match go {
        Go::Title | Go::Back | Go::Quit => Box::new(title::Title::new(world)),
        Go::Map(pack_list, entry) => Box::new(Map::new(Campaign::of(pack_list), entry)),
        Go::Custom(path) => Box::new(custom::Custom::new(&path, world)),
        Go::Endless(kind) => Box::new(endless::Endless::new(kind, world)),
        Go::VersusSetup => Box::new(Form::new(Setting::OF_VERSUS)),
        Go::Settings => Box::new(Form::new(Setting::OF_THE_GAME)),
        Go::Keys => Box::new(keys::Keys::new()),
        Go::Versus => Box::new(Versus::new(world)),
        Go::Testing(source) => match world.invitation(&source) {
            Some(invitation) => Box::new(testing::TestingScreen::new(source, invitation, world)),
            None => open(Go::leaving(&source), world),
        },
        Go::Type(prompt) => Box::new(typing::Typing::new(prompt)),
        Go::Play(source)
            if world.invitation(&source).is_some_and(|asked| world.testing.enrolment(&asked).is_none()) =>
        {
            open(Go::Testing(source), world)
        }
        Go::Play(source) => match source.level() {
            Ok(level) => Box::new(PlayScreen::new(source, level, world)),
            Err(draft) => Box::new(Broken::level(source, &draft)),
        },
        Go::Open(path) if link::is_link(&path.to_string_lossy()) && !world.storage().exists(&path) => {
            open_link(&path.to_string_lossy(), world)
        }
        Go::Open(path) => open_path(&path, world),
        Go::Watch(played) => Box::new(Viewer::new(played, world)),
        Go::TakeOver(GameOrMatch::Alone(game)) => {
            Box::new(PlayScreen::practising(Source::Recorded(game.level().clone()), game, Driver::PERSON, world))
        }
        Go::TakeOver(GameOrMatch::Versus(contest)) => Box::new(Versus::practising(*contest, world)),
    }
}

fn open_link(text: &str, world: &mut World) -> Box<dyn Screen> {
    let faults = match link::read(text) {
        Ok(draft) => match draft.level() {
            Some(level) => return open(Go::Play(Source::Linked(level.clone())), world),
            None => Faults::new(Path::new(draft.stem()), draft.text(), draft.problems()),
        },
        Err(link::LinkError::CutOff) => Faults::plain(Path::new(""), &t!("broken.cut_off")),
        Err(error) => Faults::plain(Path::new(""), &error.to_string()),
    };
    Box::new(Broken::link(faults))
}

fn open_path(path: &Path, world: &mut World) -> Box<dyn Screen> {
    if names::has_extension(path, Recording::EXTENSION) {
        return match world.storage().replay(path) {
            Ok(played) => Box::new(Viewer::new(played, world)),
            Err(error) => Box::new(Broken::other(world.storage(), path, Faults::plain(path, &error.to_string()))),
        };
    }
    let packs = Pack::open_all(world.storage(), path);
    let faults = packs.iter().find_map(Faults::of_pack);
    match (PackList::custom(&world.home, packs), faults) {
        (Some(pack_list), faults) => {
            if let Some(faults) = faults {
                world.notify(faults.summary());
            }
            if pack_list.keeps_progress(Entry::default()) && pack_list.entries().nth(1).is_some() {
                Box::new(Map::introducing(Campaign::of(pack_list), world))
            } else {
                open(Go::Play(Source::Level(pack_list, Entry::default())), world)
            }
        }
        (None, Some(faults)) => Box::new(Broken::other(world.storage(), path, faults)),
        (None, None) => open(Go::Custom(path.to_owned()), world),
    }
}
