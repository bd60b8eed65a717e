//! The line at the bottom: what the pointer is on or what has just happened, and a count of problems.

use bubble_model::Problem;
use egui::{Align, Label, Layout, Ui};

use super::problems;
use crate::style;

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Plain,
    Warning,
}

struct Notice {
    words: String,
    tone: Tone,
    /// From when it was first shown.
    until: Option<f64>,
}

#[derive(Default)]
pub struct StatusBar(Option<Notice>);

impl StatusBar {
    pub fn tell(&mut self, words: impl Into<String>) {
        self.0 = Some(Notice { words: words.into(), tone: Tone::Plain, until: None });
    }

    /// With `None`, any warning goes, since what it warned of may have been put right.
    pub fn warn(&mut self, words: Option<String>) {
        match words {
            Some(words) => self.0 = Some(Notice { words, tone: Tone::Warning, until: None }),
            None => _ = self.0.take_if(|notice| notice.tone == Tone::Warning),
        }
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn show(&mut self, ui: &mut Ui, pointed_at: &str, problems: &[Problem]) {
        let now = ui.input(|input| input.time);
        self.0.take_if(|notice| notice.until.is_some_and(|until| now >= until));
        let text = match &mut self.0 {
            Some(Notice { words, tone, until }) => {
                let seconds = if *tone == Tone::Warning { 10.0 } else { 5.0 };
                ui.request_repaint_after_secs((*until.get_or_insert(now + seconds) - now) as f32);
                let text = style::heading(ui, words.as_str(), 13.0);
                if *tone == Tone::Warning { text.color(style::ORANGE) } else { text }
            }
            None => pointed_at.into(),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(problems::summary(problems));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    }
}
