//! What is shown in place of a file that has errors, until it is mended.

use std::path::{Path, PathBuf};

use bubble_model::Draft;
use bubble_model::manifest::MANIFEST;
use bubble_storage::Storage;
use bubble_view::{Rect, Scene};
use rust_i18n::t;

use super::faults::Faults;
use super::screen::{Go, Screen};
use crate::controls::{Gesture, Tool};
use crate::levels::{Source, Watch};
use crate::ui::{Card, Menu, Page};
use crate::world::World;

#[derive(Clone, Copy)]
enum Choice {
    Reload,
    Leave,
}

pub struct Broken {
    path: PathBuf,
    /// If it is a level.
    source: Option<Source>,
    faults: Faults,
    watch: Watch,
    menu: Menu,
}

impl Broken {
    pub fn level(source: Source, draft: &Draft) -> Self {
        let path = source.file().unwrap_or(Path::new(draft.stem())).to_owned();
        let (faults, watch) = (Faults::new(&path, draft.text(), draft.problems()), Watch::new(&path, draft.text()));
        Self { path, source: Some(source), faults, watch, menu: Menu::focused_on(0) }
    }

    /// A recording or a pack.
    pub fn other(storage: &dyn Storage, path: &Path, faults: Faults) -> Self {
        let watch =
            Watch::from_now(storage, &if storage.is_folder(path) { path.join(MANIFEST) } else { path.to_owned() });
        Self { path: path.to_owned(), source: None, faults, watch, menu: Menu::focused_on(0) }
    }

    fn layout(&self, area: Rect) -> Card<Choice> {
        let choices = vec![(Choice::Reload, t!("broken.reload").into()), (Choice::Leave, t!("pause.levels").into())];
        Card::new(area, 90.0 + self.faults.height(usize::MAX), choices)
    }

    fn reload(&self) -> Go {
        self.source.clone().map_or_else(|| Go::Open(self.path.clone()), Go::Play)
    }
}

impl Screen for Broken {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        Some(match self.menu.input(gesture.input, &self.layout(world.area).buttons, Choice::Leave, world)? {
            Choice::Reload => self.reload(),
            Choice::Leave => Go::Custom(self.path.clone()),
        })
    }

    fn watch_files(&mut self, world: &mut World) -> Option<Go> {
        self.watch.has_changed(world.storage()).then(|| self.reload())
    }

    fn use_tool(&mut self, tool: Tool, _: &mut World) -> Option<Go> {
        self.source.as_ref()?.beside(tool.step()?).map(Go::Play)
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (card, unit) = (self.layout(world.area), Page::of(world.area).unit);
        card.draw(scene, &t!("broken.title"), &self.menu, 1.0, |scene| {
            self.faults.draw(scene, card.line(78.0, 0.0), unit, usize::MAX)
        });
    }

    fn title(&self) -> Option<String> {
        Some(t!("broken.title").into_owned())
    }
}
