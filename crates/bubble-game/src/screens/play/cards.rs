//! The buttons and cards of each phase of play.

use bubble_model::Status;
use bubble_model::attempt::{Attempt, Rating};
use bubble_view::{Art, Scene, ease};
use rust_i18n::t;

use super::{Phase, PlayScreen, result};
use crate::controls::{Device, Tool};
use crate::levels::Source;
use crate::saves::HighScore;
use crate::ui::{Button, Card, Page, Style, corner_buttons};
use crate::world::World;

/// The height of the row of ratings and its caption, in design pixels.
const RATINGS: f32 = 92.0;

#[derive(Clone, Copy)]
pub enum Choice {
    Pause,
    Hint,
    Resume,
    Retry,
    Next,
    Watch,
    Rate(Rating),
    Note,
    Testing,
    Settings,
    Tools,
    Tool(Tool),
    Leave,
}

impl PlayScreen {
    /// `None` while the game is being played.
    fn layout(&self, world: &World) -> Option<Card<Choice>> {
        use Choice::{Leave, Next, Resume, Retry, Settings, Tools, Watch};
        let leave = (Leave, if matches!(self.source, Source::Level(..)) { "pause.levels" } else { "pause.leave" });
        let rated = self.rated(world);
        let (body, mut choices) = match self.phase {
            Phase::Playing | Phase::Ending(_) => return None,
            Phase::Teaching(_) => (330.0, vec![(Resume, "lesson.got_it")]),
            Phase::Tools => (96.0, vec![(Resume, "pause.resume")]),
            Phase::Paused => (
                96.0,
                vec![
                    (Resume, "pause.resume"),
                    (Retry, "pause.retry"),
                    leave,
                    (Settings, "settings.title"),
                    (Tools, "tools.title"),
                ],
            ),
            Phase::Ended(_) => {
                let has_next = self.game().progress().status == Status::Won && self.source.beside(1).is_some();
                let next = has_next.then_some((Next, "result.next"));
                (
                    result::HEIGHT + if rated.is_some() { RATINGS } else { 0.0 },
                    next.into_iter().chain([(Retry, "result.retry"), (Watch, "result.watch"), leave]).collect(),
                )
            }
        };
        if self.log.is_some() && matches!(self.phase, Phase::Paused | Phase::Ended(_)) {
            choices.push((Choice::Testing, "testing.my_results"));
        }
        let tools = Tool::KEYS.into_iter().filter(|_| self.phase == Phase::Tools);
        let tools = tools.map(|(tool, key)| {
            let name = t!(format!("tools.{tool}")).into_owned();
            // A browser keeps some of these keys for itself.
            let has_keys = world.device != Device::Finger && !world.is_in_browser();
            (Choice::Tool(tool), if has_keys { format!("{name} · {key}") } else { name })
        });
        let choices = choices.into_iter().map(|(choice, label)| (choice, t!(label).into())).chain(tools).collect();
        let mut card = Card::new(world.area, body, choices);
        if let Some(attempt) = rated {
            let ratings = Rating::ALL
                .map(|rating| (Choice::Rate(rating), format!("rating.{rating}"), attempt.rating == Some(rating)));
            let note = (Choice::Note, "testing.note".to_owned(), !attempt.note.is_empty());
            let row = card.line(result::HEIGHT + 20.0, 54.0);
            for (index, (choice, label, is_given)) in ratings.into_iter().chain([note]).enumerate() {
                let button = Button::new(choice, row.column(index, 4, 4.0 * Page::of(world.area).unit));
                card.buttons.push(button.labelled(t!(label)).styled(if is_given { Style::Main } else { Style::Card }));
            }
        }
        Some(card)
    }

    /// The attempt that the result card offers to rate.
    fn rated(&self, world: &World) -> Option<&Attempt> {
        self.log.as_ref().filter(|_| matches!(self.phase, Phase::Ended(_)))?.attempt(world)
    }

    pub(super) fn buttons(&self, world: &World) -> Vec<Button<Choice>> {
        let corner = || corner_buttons(world.area, &[(Choice::Pause, Art::IconPause), (Choice::Hint, Art::IconHint)]);
        self.layout(world).map_or_else(corner, |card| card.buttons)
    }

    /// What the back key does.
    pub(super) fn back(&self) -> Choice {
        match self.phase {
            Phase::Playing | Phase::Tools => Choice::Pause,
            Phase::Paused | Phase::Teaching(_) => Choice::Resume,
            Phase::Ending(_) | Phase::Ended(_) => Choice::Leave,
        }
    }

    pub(super) fn draw_cards(&self, scene: &mut Scene, world: &World) {
        let page = Page::of(world.area);
        let Some(card) = self.layout(world) else { return self.menu.draw(scene, &self.buttons(world), page.unit) };
        match self.phase {
            Phase::Ended(age) => {
                let table = self.save_key.as_ref().map_or(&[][..], |key| world.saves.progress().high_scores(key));
                let rank = table.iter().position(|&high| high == HighScore::of(self.game()));
                let age = if world.settings().reduced_motion { f32::MAX } else { age };
                let is_practice = self.save_key.is_none() && self.source.keeps_progress();
                let body = |scene: &mut Scene| {
                    result::draw(scene, &card, page, self.game(), rank, is_practice, age);
                    if self.rated(world).is_some() {
                        scene.add(page.text(t!("testing.how"), 18.0), card.line(result::HEIGHT - 12.0, 28.0));
                    }
                };
                card.draw(scene, &result::heading(self.game()), &self.menu, ease::progress(age, 0.0, 0.25), body);
            }
            Phase::Teaching(lesson) => {
                card.draw(scene, &lesson.name(), &self.menu, 1.0, |scene| lesson.draw(scene, &card, world))
            }
            Phase::Tools => card.draw(scene, &t!("tools.title"), &self.menu, 1.0, |_| {}),
            Phase::Paused | Phase::Playing | Phase::Ending(_) => {
                card.draw(scene, &t!("pause.title"), &self.menu, 1.0, |_| {})
            }
        }
    }
}
