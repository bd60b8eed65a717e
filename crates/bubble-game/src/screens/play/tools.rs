//! The test tools, and following a level's file as it is saved.

use bubble_bot::Bot;
use bubble_model::Game;
use bubble_model::versus::Player;
use bubble_session::Driver;
use bubble_view::{Panel, Rect, Scene, ink};
use glam::vec2;
use rust_i18n::t;

use super::{Phase, PlayScreen};
use crate::controls::Tool;
use crate::screens::faults::Faults;
use crate::screens::screen::Go;
use crate::ui::Page;
use crate::world::World;

/// The seconds that the bot takes to line up a move.
const BOT_PACE: f32 = 0.45;

impl PlayScreen {
    pub(super) fn apply(&mut self, tool: Tool, world: &mut World) -> Option<Go> {
        match tool {
            Tool::Overlay => world.shows_overlay.toggle(),
            Tool::Record => world.save_recording(self.game().clone().into()),
            Tool::Previous | Tool::Next => return self.source.beside(tool.step()?).map(Go::Play),
            Tool::SameSeed => self.practise(self.game().rewound(0), Driver::PERSON, world),
            Tool::Undo => {
                let last = self.game().history().iter().rposition(|played| !played.is_exchange())?;
                self.practise(self.game().rewound(last), Driver::PERSON, world);
            }
            Tool::Bot => {
                let was_person = self.session.driver(Player::Left).is_person();
                let driver =
                    if was_person { Driver::bot(Bot::Expert, BOT_PACE, self.game().seed()) } else { Driver::PERSON };
                self.practise(self.game().clone(), driver, world);
            }
        }
        None
    }

    /// Carries on with another game, which does not count.
    fn practise(&mut self, game: Game, driver: Driver, world: &mut World) {
        if self.save_key.is_some() {
            world.notify(t!("notice.practice"));
        }
        *self = Self {
            watch: self.watch.take(),
            faults: self.faults.take(),
            ..Self::practising(self.source.clone(), game, driver, world)
        };
    }

    /// The seed is kept, unless the file gives one, so that only what was edited changes.
    pub(super) fn reload_if_saved(&mut self, world: &mut World) {
        let (true, Some(file)) =
            (self.watch.as_mut().is_some_and(|watch| watch.has_changed(world.storage())), self.source.file())
        else {
            return;
        };
        match self.source.level() {
            Err(draft) => {
                self.faults = Some(Faults::new(file, draft.text(), draft.problems()));
                if self.phase == Phase::Paused {
                    self.enter(Phase::Playing);
                }
            }
            Ok(level) if level == *self.game().level() => self.faults = None,
            Ok(level) => {
                let seed = level.seed_for(world.seed, self.game().seed());
                *self = Self::practising(self.source.clone(), Game::new(level, seed), Driver::PERSON, world);
                world.notify(t!("notice.reloaded"));
            }
        }
    }

    pub(super) fn draw_faults(&self, scene: &mut Scene, world: &World) {
        let (unit, Some(faults)) = (Page::of(world.area).unit, &self.faults) else { return };
        let size = vec2(Page::of(world.area).pick(620.0, 424.0, 620.0), faults.height(1) + 16.0) * unit;
        let panel = Rect::centred(world.area.at(0.5, 1.0) - vec2(0.0, size.y / 2.0 + 130.0 * unit), size);
        scene.add(Panel::glass(unit).opaque().bordered(ink::DANGER, 3.0 * unit), panel);
        faults.draw(scene, panel.shrunk(24.0 * unit, 6.0 * unit), unit, 1);
    }
}
