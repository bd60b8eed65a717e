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
mod title;
mod versus;
mod viewer;

use std::path::Path;

use bubble_model::pack::{Disk, Pack};
use bubble_model::{Played, Recording, file};
pub use screen::{Go, Screen};

use self::broken::Broken;
use self::faults::Faults;
use self::play::Play;
use self::settings::{Form, Setting};
use self::versus::Versus;
use self::viewer::Viewer;
use crate::levels::{Entry, Shelf, Source};
use crate::world::World;

pub fn open(go: Go, world: &mut World) -> Box<dyn Screen> {
    match go {
        Go::Title | Go::Back | Go::Quit => Box::new(title::Title::new(world)),
        Go::Map(entry) => Box::new(map::Map::new(entry, world)),
        Go::Custom(path) => Box::new(custom::Custom::new(&path, world)),
        Go::Endless(kind) => Box::new(endless::Endless::new(kind, world)),
        Go::VersusSetup => Box::new(Form::new(Setting::OF_VERSUS)),
        Go::Settings => Box::new(Form::new(Setting::OF_THE_GAME)),
        Go::Keys => Box::new(keys::Keys::new()),
        Go::Versus => Box::new(Versus::new(world)),
        Go::Play(source) => match source.level() {
            Ok(level) => Box::new(Play::new(source, level, world)),
            Err(draft) => Box::new(Broken::level(source, &draft)),
        },
        Go::Open(path) => open_path(&path, world),
        Go::Watch(played) => Box::new(Viewer::new(played, world)),
        Go::TakeOver(Played::Alone(game)) => {
            Box::new(Play::practising(Source::Recorded(game.level().clone()), game, world))
        }
        Go::TakeOver(Played::Versus(contest)) => Box::new(Versus::practising(*contest, world)),
    }
}

fn open_path(path: &Path, world: &mut World) -> Box<dyn Screen> {
    if file::has_extension(path, Recording::EXTENSION) {
        return match Recording::load(path) {
            Ok(played) => Box::new(Viewer::new(played, world)),
            Err(error) => Box::new(Broken::other(path, Faults::plain(path, &error.to_string()))),
        };
    }
    let packs = Pack::open_all(&Disk, path);
    let faults = packs.iter().find_map(Faults::of_pack);
    match (Shelf::on_disk(packs), faults) {
        (Some(shelf), faults) => {
            faults.into_iter().for_each(|faults| world.notify(faults.summary()));
            open(Go::Play(Source::Level(shelf, Entry::default())), world)
        }
        (None, Some(faults)) => Box::new(Broken::other(path, faults)),
        (None, None) => open(Go::Custom(path.to_owned()), world),
    }
}
