//! The levels, recordings and folders in any folder, a page at a time.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bubble_model::{Draft, Recording, Theme, Words};
use bubble_storage::{FileKind, Pack, Storage, archive, names};
use bubble_view::board::thumbnail;
use bubble_view::{Art, Panel, Rect, Scene, Sheet, ink, words};
use glam::{Vec2, vec2};
use rust_i18n::t;

use super::faults::Faults;
use super::screen::{Go, Screen};
use crate::controls::Gesture;
use crate::host::Request;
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
    Open,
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
    /// The folders and zips, then the pack's levels, then the recordings.
    items: Vec<PathBuf>,
    /// The first item of the page, and the faces of those on it.
    first: usize,
    faces: Vec<Face>,
    menu: Menu,
}

impl Custom {
    pub fn new(path: &Path, world: &World) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_listed = |folder: &&Path| !folder.ancestors().any(archive::is_zip) && world.storage().is_folder(folder);
        let folder = path.ancestors().find(is_listed).unwrap_or(&path);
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
            if entry.kind == FileKind::Folder || archive::is_zip(&entry.path) {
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

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let page = Page::of(world.area);
        let (across, pitch, y, gap) = page.pick(
            (5, vec2(202.0, 252.0), 12.0, 14.0),
            (2, vec2(216.0, 108.0), -16.0, 8.0),
            (5, vec2(154.0, 150.0), 2.0, 8.0),
        );
        let middle = vec2(across as f32 - 1.0, PAGE.div_ceil(across) as f32 - 1.0) / 2.0;
        let cards = (0..self.faces.len()).map(|index| {
            let at = (vec2((index % across) as f32, (index / across) as f32) - middle) * pitch;
            let rect = page.rect(at.x, at.y + y, pitch.x - gap, pitch.y - gap);
            Button::new(Choice::Item(self.first + index), rect).styled(Style::Card)
        });

        // An upright phone has the first two on a row of their own.
        let is_tall = page.sheet == Sheet::Tall;
        let width = page.pick(162.0, 146.0, 154.0);
        let place = |index: usize| match index {
            0 | 1 if is_tall => page.rect(216.0 * index as f32 - 108.0, page.bottom - 96.0, 208.0, 54.0),
            _ if is_tall => page.footer((width + 6.0) * (index as f32 - 2.5), width),
            _ => page.footer((width + 8.0) * (index as f32 - 1.5), width),
        };
        let labelled = [
            (Choice::Up, "custom.up"),
            (Choice::Home, "custom.home"),
            (Choice::Back, "back"),
            (Choice::Open, "custom.open"),
        ];
        let labelled = labelled
            .into_iter()
            .enumerate()
            .map(|(index, (choice, label))| Button::new(choice, place(index)).labelled(t!(label)));
        // A browser has nothing to show above the levels.
        let is_at_top = world.is_in_browser() && self.pack.folder == world.home.levels();
        let labelled = labelled.filter(|button| !(is_at_top && matches!(button.choice, Choice::Up | Choice::Home)));
        let arrows = [(-1, Art::IconLeft), (1, Art::IconRight)].into_iter().filter(|_| self.items.len() > PAGE);
        let arrows = arrows.map(|(step, icon)| {
            Button::new(Choice::Turn(step), page.footer(page.pick(375.0, 185.0, 356.0) * step as f32, 54.0))
                .with_icon(icon)
        });
        cards.chain(labelled).chain(arrows).collect()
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
            None if world.storage().is_folder(path) && !has_own_map(world.storage(), path) => {
                Go::Custom(path.to_owned())
            }
            None => Go::Open(path.to_owned()),
        }
    }
}

fn has_own_map(storage: &dyn Storage, folder: &Path) -> bool {
    archive::is_zip(folder) || Pack::open(storage, folder).about.id.is_some()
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
    let inside = card.shrunk(page.pick(14.0, 8.0, 8.0) * page.unit, page.pick(14.0, 8.0, 8.0) * page.unit);
    let (picture, label) = if page.sheet == Sheet::Tall {
        (inside.slice(0.0, 70.0 * page.unit), inside.beyond(74.0 * page.unit))
    } else {
        (inside.strip(0.0, inside.size.y - 50.0 * page.unit), inside.below(inside.size.y - 46.0 * page.unit))
    };
    let side = picture.size.min_element().min(84.0 * page.unit);
    let mut icon = |art| _ = scene.add(art, Rect::centred(picture.centre(), Vec2::splat(side)));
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
                let beneath = if page.sheet == Sheet::Tall { label } else { picture };
                let remark = page.text(t!("custom.broken"), 15.0).inked(ink::GOLD).outlined(ink::NAVY);
                scene.add(remark, beneath.below(beneath.size.y - 20.0 * page.unit));
            }
        },
    }
    if name == file {
        scene.add(page.text(name, 18.0), label);
    } else {
        scene.add(page.text(name, 18.0), label.strip(0.0, label.size.y - 19.0 * page.unit));
        scene.add(page.text(file, 15.0).inked(ink::AQUA), label.below(label.size.y - 19.0 * page.unit));
    }
}

impl Screen for Custom {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        match self.menu.input(gesture.input, &self.buttons(world), Choice::Back, world)? {
            Choice::Back => return Some(Go::Title),
            Choice::Open => world.requests.push(Request::ChooseFile),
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
                self.menu.focused = self.buttons(world).iter().position(|button| button.choice == Choice::Turn(step));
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
        let (buttons, pages) = (self.buttons(world), self.items.len().div_ceil(PAGE));
        let is_named =
            self.pack.manifest().is_some() || self.pack.folder != world.storage().resolve(&world.home.levels());
        page.draw_heading(scene, if is_named { words::localised(&self.pack.name).into() } else { t!("title.custom") });
        let place = match (Faults::of_pack(&self.pack), pages) {
            (Some(faults), _) => faults.summary(),
            (None, 0 | 1) if world.is_in_browser() => String::new(),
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
            let width = page.pick(600.0, 424.0, 600.0);
            let advice = t!(if world.is_in_browser() { "custom.empty_in_browser" } else { "custom.empty" });
            scene.add(Panel::glass(page.unit), page.rect(0.0, 0.0, width, 280.0));
            scene.add(Art::IconFolder, page.rect(0.0, -72.0, 84.0, 84.0));
            scene.add(page.text(advice, 21.0), page.rect(0.0, 46.0, width - 70.0, 140.0));
        }
    }

    fn theme(&self) -> Option<Theme> {
        self.pack.about.theme
    }
}
