//! Tuning a level to a win rate.

use std::sync::Arc;

use bubble_bot::{Bot, Knob, Playtest, TuneError, Tuned, Tuning, is_near};
use bubble_model::{Draft, Kind, Stars};
use egui::{Slider, Ui};

use super::{Dialog, Pressed, Reply, accept_or_cancel};
use crate::commands::LevelCommand;
use crate::style;
use crate::surface::Surface;
use crate::task::Following;

const PLAYTEST: Playtest = Playtest { bot: Bot::Casual, games: 1000, seed: 0 };

pub struct Tune {
    draft: Arc<Draft>,
    tuning: Tuning,
    /// The bot that was fitted to the pack's testers.
    testers: Option<Bot>,
    search: Following<Tuning, Result<Tuned, TuneError>>,
}

impl Tune {
    /// Stars that the level has are the designer's, and stay unless the box is ticked.
    pub fn new(draft: Arc<Draft>, testers: Option<Bot>) -> Self {
        let win_rate = draft.level().and_then(|level| level.target).map_or(0.6, |percent| f64::from(percent) / 100.0);
        let tuning = Tuning { playtest: PLAYTEST, win_rate, knob: None, sets_stars: stars_of(&draft).is_none() };
        Self { draft, tuning, testers, search: Following::default() }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let mut percent = (100.0 * self.tuning.win_rate).round() as u32;
        let whom = if self.tuning.playtest.bot == Bot::Casual { "for the casual bot" } else { "for your testers' bot" };
        ui.spacing_mut().slider_width = 220.0;
        ui.add(Slider::new(&mut percent, 1..=100).suffix("%").text(whom));
        if let Some(testers) = self.testers {
            ui.horizontal(|ui| {
                ui.label("Played by");
                ui.selectable_value(&mut self.tuning.playtest.bot, Bot::Casual, "Casual");
                ui.selectable_value(&mut self.tuning.playtest.bot, testers, "Your testers");
            });
        }
        self.tuning.win_rate = f64::from(percent) / 100.0;
        ui.horizontal(|ui| {
            ui.label("By changing");
            ui.selectable_value(&mut self.tuning.knob, None, "whatever works");
            let is_shooter = self.draft.level().is_some_and(|level| level.kind() == Kind::Shooter);
            for knob in [Knob::Moves, Knob::Misses, Knob::Colours] {
                if is_shooter || knob != Knob::Misses {
                    ui.selectable_value(&mut self.tuning.knob, Some(knob), knob.to_string());
                }
            }
        });
        let label = if stars_of(&self.draft).is_some() { "Replace the stars too" } else { "Set the stars too" };
        ui.checkbox(&mut self.tuning.sets_stars, label);
    }
}

impl Dialog for Tune {
    fn title(&self) -> &str {
        "Tune to a win rate"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let was_typing = ui.memory(|memory| memory.focused().is_some());
        self.settings(ui);
        ui.separator();

        let draft = self.draft.clone();
        let found = self.search.result(ui, self.tuning, move |tuning| tuning.run(&draft));
        let (headline, note) = match found {
            None => ("The bots are playing…".to_owned(), "\n".to_owned()),
            Some(Err(error)) => ("It cannot be tuned that way".to_owned(), format!("The cause: {error}.")),
            Some(Ok(tuned)) => (headline(tuned), note(tuned, self.tuning.win_rate, stars_of(&self.draft))),
        };
        ui.label(style::heading(ui, headline, 15.0));
        ui.label(note);

        let changed =
            found.and_then(|found| found.as_ref().ok()).filter(|tuned| tuned.draft.text() != self.draft.text());
        let is_entered = changed.is_some() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !was_typing;
        match (accept_or_cancel(ui, "Apply", changed.is_some()).or(is_entered.then_some(Pressed::Accept)), changed) {
            (Some(Pressed::Accept), Some(tuned)) => {
                Reply::Asked(LevelCommand::advice("Tune", &self.draft, &tuned.draft).into())
            }
            (Some(_), _) => Reply::Closed,
            (None, _) => Reply::Waiting,
        }
    }
}

fn stars_of(draft: &Draft) -> Option<Stars> {
    draft.level()?.rules.stars
}

fn headline(&Tuned { knob, value, is_new, .. }: &Tuned) -> String {
    match knob {
        _ if !is_new => "No setting does better than the level's own".to_owned(),
        Knob::Moves => format!("Move limit: {value}"),
        Knob::Misses => format!("Pressure after: {value}"),
        Knob::Colours => format!("Colours: {value}"),
    }
}

fn note(tuned: &Tuned, target: f64, old_stars: Option<Stars>) -> String {
    let rate = tuned.confirmed.win_rate();
    let nearest = if is_near(rate, target) { "" } else { " Nothing comes nearer without adding a problem." };
    let words = |stars| match stars {
        Stars::Score([second, third]) => format!("{second} and {third} points"),
        Stars::Moves([second, third]) => format!("{second} and {third} moves"),
    };
    let stars = match (old_stars, stars_of(&tuned.draft)) {
        (Some(old), Some(new)) if old == new => format!("The stars stay at {}.", words(old)),
        (Some(old), Some(new)) => format!("The stars change from {} to {}.", words(old), words(new)),
        (None, Some(new)) => format!("The stars are set to {}.", words(new)),
        (_, None) => String::new(),
    };
    format!("The bot won {:.0}% of {} fresh games.{nearest}\n{stars}", 100.0 * rate, tuned.confirmed.games)
}
