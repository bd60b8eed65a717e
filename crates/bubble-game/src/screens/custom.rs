//! The levels, recordings and folders in any folder, a page at a time.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bubble_model::{Draft, Recording, Theme, Words};
use bubble_storage::{FileKind, Pack, Storage, names};
use bubble_view::board::thumbnail;
use bubble_view::{Art, Panel, Rect, Scene, ink, words};
use glam::Vec2;
use rust_i18n::t;

use super::faults::Faults;
use super::screen::{Go, Screen};
use crate::controls::Gesture;
use crate::levels::{Entry, PackList, Source, Watch};
use crate::ui::{Button, Menu, Page, Style};
use crate::world::World;

const PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Item(usize),
    Turn(isize),
    Up,
    Home,
    Back,
}

enum Face {
    Folder(Words),
    Recording,
    Level(Box<Draft>, Watch),
}

pub struct Custom {
    pack: Pack,
    /// When the folder last gained or lost a file.
    listed: Option<SystemTime>,
    /// The folders, then the pack's levels, then the recordings.
    items: Vec<PathBuf>,
    /// The first item of the page, and the faces of those on it.
    first: usize,
    faces: Vec<Face>,
    menu: Menu,
}

impl Custom {
    pub fn new(path: &Path, world: &World) -> Self {
        let path = std::path::absolute(path).unwrap_or_default();
        let folder = path.ancestors().find(|folder| world.storage().is_folder(folder)).unwrap_or(&path);
        Self::listing(
            &world.storage().resolve(folder),
            path.file_name().filter(|_| folder != path).map(Path::new),
            world,
        )
    }

    /// Opens at the page that holds the file called `focus`.
    fn listing(folder: &Path, focus: Option<&Path>, world: &World) -> Self {
        let storage = world.storage();
        let (listed, mut pack) = (storage.modified(folder), Pack::open(storage, folder));
        // The saves are TOML too, and must not look like broken levels.
        if folder == storage.resolve(&world.home.folder) {
            pack.levels.retain(|path| storage.draft(path).has_board());
        }
        let (mut folders, mut recordings) = (Vec::new(), Vec::new());
        for entry in storage.list(folder).unwrap_or_default().into_iter().filter(|entry| !names::is_hidden(&entry.path))
        {
            if entry.kind == FileKind::Folder {
                folders.push(entry.path);
            } else if names::has_extension(&entry.path, Recording::EXTENSION) {
                recordings.push(entry.path);
            }
        }
        names::sort_naturally(&mut folders);
        names::sort_naturally(&mut recordings);
        let items: Vec<PathBuf> = [folders, pack.levels.clone(), recordings].concat();
        let index = focus.and_then(|name| items.iter().position(|item| item.ends_with(name))).unwrap_or(0);
        let mut custom =
            Self { pack, listed, items, first: 0, faces: Vec::new(), menu: Menu::focused_on(index % PAGE) };
        custom.show_from(index / PAGE * PAGE, storage);
        custom
    }

    fn show_from(&mut self, first: usize, storage: &dyn Storage) {
        self.first = first;
        self.faces = self.items[first..].iter().take(PAGE).map(|path| face(storage, path)).collect();
    }

    fn buttons(&self, page: Page) -> Vec<Button<Choice>> {
        let (across, pitch) =
            if page.is_portrait { (3, Vec2::new(210.0, 202.0)) } else { (5, Vec2::new(202.0, 252.0)) };
        let cards = (0..self.faces.len()).map(|index| {
            let middle = Vec2::new(across as f32 - 1.0, PAGE.div_ceil(across) as f32 - 1.0) / 2.0;
            let at = (Vec2::new((index % across) as f32, (index / across) as f32) - middle) * pitch;
            Button::new(Choice::Item(self.first + index), page.rect(at.x, at.y + 12.0, pitch.x - 14.0, pitch.y - 14.0))
                .styled(Style::Card)
        });
        let arrows = [(-1, Art::IconLeft), (1, Art::IconRight)].into_iter().filter(|_| self.items.len() > PAGE);
        let arrows = arrows.map(|(step, icon)| {
            Button::new(Choice::Turn(step), page.footer(290.0 * step as f32, 54.0)).with_icon(icon)
        });
        let labelled =
            [(Choice::Up, -172.0, "custom.up"), (Choice::Back, 0.0, "back"), (Choice::Home, 172.0, "custom.home")];
        cards
            .chain(labelled.map(|(choice, x, label)| Button::new(choice, page.footer(x, 162.0)).labelled(t!(label))))
            .chain(arrows)
            .collect()
    }

    fn open(&self, path: &Path, world: &World) -> Go {
        match self
            .pack
            .levels
            .iter()
            .position(|level| level == path)
            .zip(PackList::custom(&world.home, [self.pack.clone()]))
        {
            Some((level, pack_list)) => Go::Play(Source::Level(pack_list, Entry { pack: 0, level })),
            None if world.storage().is_folder(path) => Go::Custom(path.to_owned()),
            None => Go::Open(path.to_owned()),
        }
    }
}

fn face(storage: &dyn Storage, path: &Path) -> Face {
    if storage.is_folder(path) {
        Face::Folder(Pack::open(storage, path).name)
    } else if names::has_extension(path, Recording::EXTENSION) {
        Face::Recording
    } else {
        let draft = storage.draft(path);
        let watch = Watch::new(path, draft.text());
        Face::Level(draft.into(), watch)
    }
}

fn draw_face(scene: &mut Scene, page: Page, card: Rect, path: &Path, face: &Face) {
    let inside = card.shrunk(14.0 * page.unit, 14.0 * page.unit);
    let (picture, label) =
        (inside.strip(0.0, inside.size.y - 50.0 * page.unit), inside.below(inside.size.y - 46.0 * page.unit));
    let mut icon = |art| _ = scene.add(art, Rect::centred(picture.centre(), Vec2::splat(84.0 * page.unit)));
    let file = path.file_name().unwrap_or_default().display().to_string();
    let mut name = file.clone();
    match face {
        Face::Folder(pack) => {
            icon(Art::IconFolder);
            words::localised(pack).clone_into(&mut name);
        }
        Face::Recording => icon(Art::IconPlay),
        Face::Level(draft, _) => match draft.level().zip(draft.painting()) {
            Some((level, painting)) => {
                thumbnail::draw(scene, picture, painting, level.rules.palette(0));
                words::localised(&level.name).clone_into(&mut name);
            }
            None => {
                icon(Art::IconWarning);
                scene.add(
                    page.text(t!("custom.broken"), 15.0).inked(ink::GOLD),
                    picture.below(picture.size.y - 20.0 * page.unit),
                );
            }
        },
    }
    if name == file {
        scene.add(page.text(name, 18.0), label);
    } else {
        scene.add(page.text(name, 18.0), label.strip(0.0, 28.0 * page.unit));
        scene.add(page.text(file, 14.0).inked(ink::AQUA), label.below(28.0 * page.unit));
    }
}

impl Screen for Custom {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let page = Page::of(world.area);
        match self.menu.input(gesture.input, &self.buttons(page), Choice::Back, world)? {
            Choice::Back => return Some(Go::Title),
            Choice::Home => return Some(Go::Custom(world.levels_folder())),
            Choice::Item(index) => return Some(self.open(&self.items[index], world)),
            Choice::Up => {
                *self = Self::listing(self.pack.folder.parent()?, self.pack.folder.file_name().map(Path::new), world)
            }
            Choice::Turn(step) => {
                let pages = self.items.len().div_ceil(PAGE) as isize;
                self.show_from(
                    ((self.first / PAGE) as isize + step).rem_euclid(pages) as usize * PAGE,
                    world.storage(),
                );
                self.menu.focused = self.buttons(page).iter().position(|button| button.choice == Choice::Turn(step));
            }
        }
        None
    }

    fn watch_files(&mut self, world: &mut World) -> Option<Go> {
        if world.storage().modified(&self.pack.folder) != self.listed {
            let focus =
                self.items.get(self.first + self.menu.focused.filter(|&index| index < self.faces.len()).unwrap_or(0));
            *self = Self::listing(&self.pack.folder, focus.map(PathBuf::as_path), world);
        }
        for (path, shown) in self.items[self.first..].iter().zip(&mut self.faces) {
            if let Face::Level(_, watch) = shown
                && watch.has_changed(world.storage())
            {
                *shown = face(world.storage(), path);
            }
        }
        None
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        let (buttons, pages) = (self.buttons(page), self.items.len().div_ceil(PAGE));
        let is_named =
            self.pack.manifest().is_some() || self.pack.folder != world.storage().resolve(&world.home.levels());
        page.draw_heading(scene, if is_named { words::localised(&self.pack.name).into() } else { t!("title.custom") });
        let place = match (Faults::of_pack(&self.pack), pages) {
            (Some(faults), _) => faults.summary(),
            (None, 0 | 1) => self.pack.folder.display().to_string(),
            (None, _) => {
                t!("custom.page", folder = self.pack.folder.display(), page = self.first / PAGE + 1, pages = pages)
                    .into()
            }
        };
        page.draw_subheading(scene, place);
        self.menu.draw(scene, &buttons, page.unit);
        for ((path, face), button) in self.items[self.first..].iter().zip(&self.faces).zip(&buttons) {
            draw_face(scene, page, button.rect, path, face);
        }
        if self.items.is_empty() {
            scene.add(Panel::glass(page.unit), page.rect(0.0, 0.0, 600.0, 280.0));
            scene.add(Art::IconFolder, page.rect(0.0, -72.0, 84.0, 84.0));
            scene.add(page.text(t!("custom.empty"), 21.0), page.rect(0.0, 46.0, 530.0, 140.0));
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.pack.theme
    }
}
