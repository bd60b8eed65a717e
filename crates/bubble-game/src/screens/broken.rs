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
    /// A link has none, and cannot be mended.
    file: Option<File>,
    faults: Faults,
    menu: Menu,
}

struct File {
    path: PathBuf,
    /// If it is a level.
    source: Option<Source>,
    watch: Watch,
}

impl File {
    fn reload(&self) -> Go {
        self.source.clone().map_or_else(|| Go::Open(self.path.clone()), Go::Play)
    }
}

impl Broken {
    pub fn level(source: Source, draft: &Draft) -> Self {
        let path = source.file().unwrap_or(Path::new(draft.stem())).to_owned();
        let (faults, watch) = (Faults::new(&path, draft.text(), draft.problems()), Watch::new(&path, draft.text()));
        Self { file: Some(File { path, source: Some(source), watch }), ..Self::link(faults) }
    }

    /// A recording or a pack.
    pub fn other(storage: &dyn Storage, path: &Path, faults: Faults) -> Self {
        let watch =
            Watch::from_now(storage, &if storage.is_folder(path) { path.join(MANIFEST) } else { path.to_owned() });
        Self { file: Some(File { path: path.to_owned(), source: None, watch }), ..Self::link(faults) }
    }

    pub fn link(faults: Faults) -> Self {
        Self { file: None, faults, menu: Menu::focused_on(0) }
    }

    fn heading(&self) -> String {
        t!(if self.file.is_some() { "broken.title" } else { "broken.link" }).into_owned()
    }

    fn layout(&self, area: Rect) -> Card<Choice> {
        let choices = match self.file {
            Some(_) => vec![(Choice::Reload, t!("broken.reload").into()), (Choice::Leave, t!("pause.levels").into())],
            None => vec![(Choice::Leave, t!("pause.leave").into())],
        };
        Card::new(area, 90.0 + self.faults.height(most_faults(area)), choices)
    }
}

fn most_faults(area: Rect) -> usize {
    Page::of(area).pick(usize::MAX, usize::MAX, 2)
}

impl Screen for Broken {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let choice = self.menu.input(gesture.input, &self.layout(world.area).buttons, Choice::Leave, world)?;
        Some(match (choice, &self.file) {
            (_, None) => Go::Title,
            (Choice::Reload, Some(file)) => file.reload(),
            (Choice::Leave, Some(File { source: Some(source), .. })) => Go::leaving(source),
            (Choice::Leave, Some(file)) => Go::Custom(file.path.clone()),
        })
    }

    fn watch_files(&mut self, world: &mut World) -> Option<Go> {
        let file = self.file.as_mut()?;
        file.watch.has_changed(world.storage()).then(|| file.reload())
    }

    fn use_tool(&mut self, tool: Tool, _: &mut World) -> Option<Go> {
        self.file.as_ref()?.source.as_ref()?.beside(tool.step()?).map(Go::Play)
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (card, unit) = (self.layout(world.area), Page::of(world.area).unit);
        card.draw(scene, &self.heading(), &self.menu, 1.0, |scene| {
            self.faults.draw(scene, card.line(78.0, 0.0), unit, most_faults(world.area))
        });
    }

    fn title(&self) -> Option<String> {
        Some(self.heading())
    }
}
