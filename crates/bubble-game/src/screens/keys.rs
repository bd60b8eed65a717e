//! Rebinding the keys.

use bubble_model::versus::Player;
use bubble_view::{Action, Input, Panel, Rect, Scene, Sheet, Sound, ink};
use rust_i18n::t;

use super::screen::{Go, Screen};
use crate::controls::{BACK_KEY, Bindings, Gesture};
use crate::ui::{Button, Menu, Page};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Key(Player, Action),
    Reset,
    Back,
}

pub struct Keys {
    /// The binding that the next key goes to.
    waiting: Option<(Player, Action)>,
    menu: Menu,
}

/// Where an action's name goes, and each player's key for it.
fn place(page: Page, index: usize) -> (Rect, [Rect; 2]) {
    let row = index as f32;
    match page.sheet {
        Sheet::Wide => {
            let y = -198.0 + 46.0 * row;
            (page.rect(-186.0, y, 208.0, 30.0), [15.0, 200.0].map(|x| page.rect(x, y, 174.0, 39.0)))
        }
        Sheet::Tall => {
            let y = -256.0 + 58.0 * row;
            (page.rect(-138.0, y, 122.0, 46.0), [-4.0, 136.0].map(|x| page.rect(x, y, 134.0, 54.0)))
        }
        Sheet::Low => {
            let (x, y) = (252.0 * (index / 3) as f32 - 252.0, -102.0 + 96.0 * (index % 3) as f32);
            (page.rect(x, y - 40.0, 220.0, 24.0), [-61.0, 61.0].map(|side| page.rect(x + side, y, 118.0, 54.0)))
        }
    }
}

impl Keys {
    pub fn new() -> Self {
        Self { waiting: None, menu: Menu::focused_on(0) }
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let (page, settings) = (Page::of(world.area), world.settings());
        let key = |player, (row, action)| {
            let is_waiting = self.waiting == Some((player, action));
            let label = if is_waiting {
                t!("keys.press").into()
            } else {
                settings.key_label(settings.keys.key(player, action))
            };
            Button::new(Choice::Key(player, action), place(page, row).1[player as usize]).labelled(label)
        };
        let keys = Bindings::actions().enumerate().flat_map(|row| Player::BOTH.map(|player| key(player, row)));
        let footer = [(Choice::Back, -106.0, "back"), (Choice::Reset, 106.0, "keys.reset")];
        keys.chain(footer.map(|(choice, x, label)| Button::new(choice, page.footer(x, 200.0)).labelled(t!(label))))
            .collect()
    }
}

impl Screen for Keys {
    fn capture_key(&mut self, name: &str, world: &mut World) -> bool {
        let Some((player, action)) = self.waiting.take() else { return false };
        if Bindings::is_free(name) {
            world.saves.change_settings(|settings| settings.keys.bind(player, action, name));
        } else if name != BACK_KEY {
            world.sound(Sound::Refuse);
            world.notify(t!("keys.reserved", key = name));
        }
        true
    }

    fn input(&mut self, Gesture { input, .. }: Gesture, world: &mut World) -> Option<Go> {
        if matches!(input, Input::Pressed(_) | Input::PointerDown(_)) && self.waiting.take().is_some() {
            return None;
        }
        match self.menu.input(input, &self.buttons(world), Choice::Back, world)? {
            Choice::Key(player, action) => self.waiting = Some((player, action)),
            Choice::Reset => world.saves.change_settings(|settings| settings.keys = Bindings::default()),
            Choice::Back => return Some(Go::Back),
        }
        None
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        page.draw_heading(scene, t!("keys.title"));
        let (y, width, height) = page.pick((2.0, 630.0, 544.0), (-4.0, 428.0, 636.0), (-16.0, 772.0, 306.0));
        scene.add(Panel::glass(page.unit), page.rect(0.0, y, width, height));
        for (index, action) in Bindings::actions().enumerate() {
            scene.add(page.text(t!(format!("keys.{action}")), 19.0).on_left(), place(page, index).0);
        }
        if page.sheet != Sheet::Low {
            for (player, key) in Player::BOTH.into_iter().zip(place(page, 0).1) {
                let heading = page.text(t!(format!("versus.{player}")), 17.0).inked(ink::AQUA);
                scene.add(heading, key.strip(-34.0 * page.unit, 26.0 * page.unit));
            }
            let others = page.rect(0.0, y + height / 2.0 - 41.0, width - 24.0, 76.0);
            scene.add(page.text(t!("keys.others"), 15.0).inked(ink::AQUA), others);
        }
        self.menu.draw(scene, &self.buttons(world), page.unit);
    }
}
