//! Rebinding the keys.

use bubble_model::versus::Player;
use bubble_view::{Action, Input, Panel, Scene, Sound, ink};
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

/// A key as a player knows it.
pub fn key_name(name: &str) -> String {
    // Words that have no translation come back as they went in.
    t!(format!("key.{name}")).trim_start_matches("key.").to_owned()
}

fn row_y(row: usize) -> f32 {
    -198.0 + 46.0 * row as f32
}

fn column_x(player: Player) -> f32 {
    15.0 + 185.0 * player as usize as f32
}

impl Keys {
    pub fn new() -> Self {
        Self { waiting: None, menu: Menu::focused_on(0) }
    }

    fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let page = Page::of(world.area);
        let key = |player, (row, action)| {
            let is_waiting = self.waiting == Some((player, action));
            let label =
                if is_waiting { t!("keys.press").into() } else { key_name(world.settings().keys.key(player, action)) };
            Button::new(Choice::Key(player, action), page.rect(column_x(player), row_y(row), 174.0, 39.0))
                .labelled(label)
        };
        let keys = Bindings::actions().enumerate().flat_map(|row| Player::BOTH.map(|player| key(player, row)));
        let footer = [(Choice::Back, -110.0, "back"), (Choice::Reset, 110.0, "keys.reset")];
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
        scene.add(Panel::glass(page.unit), page.rect(0.0, 2.0, 630.0, 544.0));
        for player in Player::BOTH {
            scene.add(
                page.text(t!(format!("versus.{player}")), 17.0).inked(ink::AQUA),
                page.rect(column_x(player), -240.0, 174.0, 26.0),
            );
        }
        for (index, action) in Bindings::actions().enumerate() {
            let name = t!(format!("keys.{action}")).into_owned();
            scene.add(page.text(name, 19.0).on_left(), page.rect(-186.0, row_y(index), 208.0, 30.0));
        }
        scene.add(page.text(t!("keys.others"), 15.0).inked(ink::AQUA), page.rect(0.0, 232.0, 580.0, 64.0));
        self.menu.draw(scene, &self.buttons(world), page.unit);
    }
}
