//! The windows that ask the designer something. One is open at a time, and it answers in commands.

mod browser;
mod chooser;
mod generate;
mod pack_settings;
mod question;
mod tune;

use egui::{Context, Id, Modal, Ui};

pub use chooser::Chooser;
pub use generate::Generate;
pub use pack_settings::PackSettings;
pub use question::{Naming, Question};
pub use tune::Tune;

use crate::command::Command;
use crate::style;
use crate::surface::Surface;

/// How a dialog stands after a frame.
pub enum Reply {
    Waiting,
    Closed,
    Asked(Command),
}

pub trait Dialog {
    fn title(&self) -> &str;

    fn ui(&mut self, ui: &mut Ui, surface: &mut Surface) -> Reply;
}

/// Escape closes it. A click outside does not, since that is too easily done by accident.
pub fn show(context: &Context, dialog: &mut dyn Dialog, surface: &mut Surface) -> Reply {
    let is_escaped = !context.any_popup_open() && context.input(|input| input.key_pressed(egui::Key::Escape));
    let modal = Modal::new(Id::unique(dialog.title()))
        .frame(egui::Frame::popup(&context.global_style()).inner_margin(16))
        .show(context, |ui| {
            ui.set_width(440.0);
            ui.label(style::heading(ui, dialog.title(), 17.0));
            ui.add_space(6.0);
            dialog.ui(ui, surface)
        });
    if is_escaped { Reply::Closed } else { modal.inner }
}

/// A row of buttons on the right, the first picked out. It gives the index of the one that was clicked.
fn buttons(ui: &mut Ui, labels: &[&str], is_first_enabled: bool) -> Option<usize> {
    ui.add_space(10.0);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let row = ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 28.0), layout, |ui| {
        let mut clicked = labels.iter().enumerate().rev().filter(|&(index, label)| {
            let button = egui::Button::new(*label).selected(index == 0).min_size(egui::vec2(0.0, 28.0));
            ui.spacing_mut().button_padding.x = 16.0;
            ui.add_enabled(index > 0 || is_first_enabled, button).clicked()
        });
        clicked.by_ref().map(|(index, _)| index).min()
    });
    row.inner
}
