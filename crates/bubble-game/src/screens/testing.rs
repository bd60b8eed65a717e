//! Asking a player to test a pack: what would be sent, and to whom. It is also where they stop.

use bubble_model::attempt::Attempt;
use bubble_model::manifest::host_of;
use bubble_view::{Scene, ink};
use rust_i18n::t;

use super::screen::{CardKind, Go, Screen};
use crate::controls::Gesture;
use crate::host::Prompt;
use crate::levels::Source;
use crate::testing::Invitation;
use crate::ui::{Card, Menu, Page};
use crate::world::World;

/// Of a name that the pack gives, in characters.
const LONGEST_NAME: usize = 30;

#[derive(Clone, Copy)]
enum Choice {
    Answer(bool),
    Nickname,
    Save,
    Back,
}

pub struct TestingScreen {
    /// The level that follows a first answer.
    source: Source,
    invitation: Invitation,
    nickname: String,
    menu: Menu,
}

impl TestingScreen {
    pub fn new(source: Source, invitation: Invitation, world: &World) -> Self {
        let nickname = world.testing.enrolment(&invitation).map_or_default(|enrolment| enrolment.nickname.clone());
        Self { source, invitation, nickname, menu: Menu::focused_on(0) }
    }

    /// `None` until the player has answered.
    fn agrees(&self, world: &World) -> Option<bool> {
        Some(world.testing.enrolment(&self.invitation)?.agrees)
    }

    fn unsent(&self, world: &World) -> usize {
        world.testing.enrolment(&self.invitation).map_or(0, |enrolment| world.testing.unsent(enrolment.tester))
    }

    fn layout(&self, world: &World) -> Card<Choice> {
        let (back, nickname) = ((Choice::Back, "back"), (Choice::Nickname, "testing.nickname"));
        let (agree, decline) = (Choice::Answer(true), Choice::Answer(false));
        let mut choices = match self.agrees(world) {
            None => vec![(agree, "testing.agree"), (decline, "testing.decline"), nickname],
            Some(true) => vec![back, (decline, "testing.stop"), nickname],
            Some(false) => vec![back, (agree, "testing.agree"), nickname],
        };
        choices.extend((self.unsent(world) > 0).then_some((Choice::Save, "testing.save")));
        Card::new(world.area, 384.0, choices.into_iter().map(|(choice, label)| (choice, t!(label).into())).collect())
    }

    fn status(&self, world: &World) -> String {
        let (count, has_server) = (self.unsent(world), self.invitation.server.is_some());
        let status = match self.agrees(world) {
            None => None,
            Some(false) => Some(t!("testing.stopped")),
            Some(true) if !has_server => Some(t!("testing.kept", count = count)),
            Some(true) if count == 0 => Some(t!("testing.sent")),
            Some(true) => Some(t!("testing.waiting", count = count)),
        };
        let name = (!self.nickname.is_empty()).then(|| t!("testing.named", nickname = self.nickname));
        status.into_iter().chain(name).collect::<Vec<_>>().join("\n")
    }
}

fn shortened(name: &str) -> String {
    let start: String = name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect();
    if name.chars().count() > LONGEST_NAME { start + "…" } else { start }
}

impl Screen for TestingScreen {
    fn input(&mut self, gesture: Gesture, world: &mut World) -> Option<Go> {
        let is_first = self.agrees(world).is_none();
        match self.menu.input(gesture.input, &self.layout(world).buttons, Choice::Back, world)? {
            Choice::Answer(agrees) => {
                world.testing.answer(&world.saves, &self.invitation, agrees, &self.nickname);
                is_first.then(|| Go::Play(self.source.clone()))
            }
            Choice::Nickname => {
                Some(Go::Type(Prompt::new(t!("testing.your_nickname"), &self.nickname, Attempt::MAX_NICKNAME)))
            }
            Choice::Save => {
                world.save_results(&self.invitation);
                None
            }
            Choice::Back => Some(if is_first { Go::leaving(&self.source) } else { Go::Back }),
        }
    }

    fn update(&mut self, _: f32, world: &mut World) {
        if let Some(text) = world.entered.take() {
            self.nickname = text.replace(char::is_control, " ").trim().chars().take(Attempt::MAX_NICKNAME).collect();
            if let Some(agrees) = self.agrees(world) {
                world.testing.answer(&world.saves, &self.invitation, agrees, &self.nickname);
            }
        }
    }

    fn draw(&self, scene: &mut Scene, world: &World) {
        let (page, card, Invitation { name, author, server, .. }) =
            (Page::of(world.area), self.layout(world), &self.invitation);
        let title = t!(if self.agrees(world) == Some(true) { "testing.my_results" } else { "testing.title" });
        card.draw(scene, &title, &self.menu, 1.0, |scene| {
            let pack = match author {
                Some(author) => format!("{} · {}", shortened(name), t!("map.author", author = shortened(author))),
                None => shortened(name),
            };
            let whither = match server.as_deref().and_then(host_of) {
                Some(host) => t!("testing.to_server", host = host),
                None => t!("testing.to_file"),
            };
            scene.add(page.text(pack, 17.0).inked(ink::AQUA), card.line(72.0, 46.0));
            scene.add(page.text(t!("testing.what"), 18.0), card.line(118.0, 130.0));
            scene.add(page.text(whither, 18.0).inked(ink::GOLD), card.line(248.0, 78.0));
            scene.add(page.text(self.status(world), 17.0).inked(ink::AQUA), card.line(328.0, 48.0));
        });
    }

    fn title(&self) -> Option<String> {
        Some(self.invitation.name.clone())
    }

    fn card(&self) -> Option<CardKind> {
        Some(CardKind::Lesson)
    }
}
