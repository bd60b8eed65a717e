//! Typing a few words on a desktop.

use bubble_view::{Panel, Scene, ink, words};

use super::screen::{CardKind, Go, Screen};
use crate::controls::Gesture;
use crate::host::Prompt;
use crate::ui::{Card, Menu, Page};
use crate::world::World;

/// Only the end of a long text is shown, in this many letters' widths.
const SHOWN: usize = 200;

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    Cancel,
}

pub struct Typing {
    prompt: Prompt,
    menu: Menu,
}

impl Typing {
    pub fn new(prompt: Prompt) -> Self {
        Self { prompt, menu: Menu::focused_on(0) }
    }

    fn layout(&self, world: &World) -> Card<Choice> {
        let Prompt { accept, cancel, .. } = self.prompt.clone();
        Card::new(world.area, 290.0, vec![(Choice::Accept, accept), (Choice::Cancel, cancel)])
    }
}

impl Screen for Typing {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        if let Choice::Accept = self.menu.input(gesture.input, &self.layout(world).buttons, Choice::Cancel, world)? {
            world.entered = Some(self.prompt.text.clone());
        }
        Some(Go::Back)
    }

    fn capture_key(&mut self, name: &str, _: &mut World) -> bool {
        !["Enter", "Escape", "ArrowUp", "ArrowDown"].contains(&name)
    }

    fn take_typing(&mut self, typed: &str) {
        let Prompt { text, most, .. } = &mut self.prompt;
        for letter in typed.chars() {
            if letter == '\u{8}' {
                text.pop();
            } else if !letter.is_control() && text.chars().count() < *most {
                text.push(letter);
            }
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (page, card, text) = (Page::of(world.area), self.layout(world), &self.prompt.text);
        card.draw(scene, &self.prompt.heading, &self.menu, 1.0, |scene| {
            let field = card.line(88.0, 170.0);
            scene.add(Panel::new(ink::NAVY, 12.0 * page.unit).bordered(ink::AQUA, 2.0 * page.unit), field);
            let mut starts = text.char_indices().map(|(start, _)| &text[start..]);
            let shown = starts.find(|end| words::width(end) <= SHOWN).unwrap_or_default();
            scene.add(page.text(format!("{shown}_"), 19.0).on_left(), field.shrunk(14.0 * page.unit, 8.0 * page.unit));
            let count = format!("{} / {}", text.chars().count(), self.prompt.most);
            scene.add(page.text(count, 15.0).inked(ink::AQUA), card.line(262.0, 22.0));
        });
    }

    fn card(&self) -> Option<CardKind> {
        Some(CardKind::Typing)
    }
}
