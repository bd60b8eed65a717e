//! Tuning a level to a win rate.

use bubble_bot::{Bot, Knob, Playtest, TuneError, Tuned, Tuning, is_near, suggest_stars, with_stars};
use bubble_model::{Draft, Kind};
use egui::{Slider, Ui};

use super::{Dialog, Reply, buttons};
use crate::command::Command;
use crate::style;
use crate::surface::Surface;
use crate::task::Following;

const GAMES: u32 = 1000;

/// The best setting, and the level with it and with stars to suit.
type Found = Result<(Tuned, Draft), TuneError>;

pub struct Tune {
    draft: Draft,
    percent: u32,
    knob: Option<Knob>,
    search: Following<(u32, Option<Knob>), Found>,
}

impl Tune {
    pub fn new(draft: &Draft) -> Self {
        Self { draft: draft.clone(), percent: 60, knob: None, search: Following::default() }
    }
}

impl Dialog for Tune {
    fn title(&self) -> &str {
        "Tune to a win rate"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let was_typing = ui.memory(|memory| memory.focused().is_some());
        ui.spacing_mut().slider_width = 220.0;
        ui.add(Slider::new(&mut self.percent, 1..=100).suffix("%").text("for the casual bot"));
        ui.horizontal(|ui| {
            ui.label("By changing");
            let knobs = [
                ("whatever works", None),
                ("moves", Some(Knob::Moves)),
                ("misses", Some(Knob::Misses)),
                ("colours", Some(Knob::Colours)),
            ];
            let is_shooter = self.draft.level().is_some_and(|level| level.kind() == Kind::Shooter);
            knobs
                .into_iter()
                .filter(|&(_, knob)| is_shooter || knob != Some(Knob::Misses))
                .for_each(|(label, knob)| _ = ui.selectable_value(&mut self.knob, knob, label));
        });
        ui.separator();

        let (draft, win_rate) = (self.draft.clone(), f64::from(self.percent) / 100.0);
        let found = self.search.result(ui, (self.percent, self.knob), move |(_, knob)| {
            let tuned = Tuning { playtest: Playtest { bot: Bot::Casual, games: GAMES, seed: 0 }, win_rate, knob }
                .run(&draft)?;
            let stars = tuned.draft.level().and_then(|level| suggest_stars(level, GAMES / 2, 0));
            let starred = stars.map_or(Ok(tuned.draft.clone()), |stars| with_stars(&tuned.draft, stars))?;
            Ok((tuned, starred))
        });
        let (headline, note) = match found {
            None => ("The bots are playing…".to_owned(), String::new()),
            Some(Err(error)) => ("It cannot be tuned that way".to_owned(), format!("The cause: {error}.")),
            Some(Ok((Tuned { knob, value, confirmed, .. }, _))) => {
                let nearest = if is_near(confirmed.win_rate(), win_rate) {
                    "Stars are set to suit."
                } else {
                    "Nothing comes nearer."
                };
                (
                    match knob {
                        Knob::Moves => format!("Move limit: {value}"),
                        Knob::Misses => format!("Pressure after: {value}"),
                        Knob::Colours => format!("Colours: {value}"),
                    },
                    format!("The bot won {:.0}% of {GAMES} fresh games. {nearest}", 100.0 * confirmed.win_rate()),
                )
            }
        };
        ui.label(style::heading(ui, headline, 15.0));
        ui.label(note);
        let tuned = found.and_then(|found| found.as_ref().ok());
        let is_entered = tuned.is_some() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !was_typing;
        match (buttons(ui, &["Apply", "Cancel"], tuned.is_some()).or(is_entered.then_some(0)), tuned) {
            (Some(0), Some((_, tuned))) => Reply::Asked(Command::rewrite(&self.draft, tuned)),
            (Some(_), _) => Reply::Closed,
            (None, _) => Reply::Waiting,
        }
    }
}
