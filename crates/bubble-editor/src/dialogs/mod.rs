//! The windows that ask the designer something. One is open at a time, and it answers in commands.

mod browser;
mod chooser;
mod generate;
mod pack_settings;
mod publish;
mod qr_code;
mod question;
mod share;
mod tune;

use egui::{Context, Id, Modal, Ui};

pub use chooser::Chooser;
pub use generate::Generate;
pub use pack_settings::PackSettings;
pub use publish::{Publish, Published};
pub use question::{Naming, Question};
pub use share::Share;
pub use tune::Tune;

use crate::commands::Command;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pressed {
    Accept,
    Cancel,
}

fn accept_or_cancel(ui: &mut Ui, accept: &str, can_accept: bool) -> Option<Pressed> {
    buttons(ui, &[(Pressed::Accept, accept), (Pressed::Cancel, "Cancel")], can_accept)
}

/// A row of buttons on the right, the first picked out. It gives the one that was clicked.
fn buttons<T: Copy>(ui: &mut Ui, choices: &[(T, &str)], is_first_enabled: bool) -> Option<T> {
    ui.add_space(10.0);
    let mut clicked = None;
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 28.0), layout, |ui| {
        ui.spacing_mut().button_padding.x = 16.0;
        for (index, &(choice, label)) in choices.iter().enumerate().rev() {
            let button = egui::Button::new(label).selected(index == 0).min_size(egui::vec2(0.0, 28.0));
            if ui.add_enabled(index > 0 || is_first_enabled, button).clicked() {
                clicked = Some(choice);
            }
        }
    });
    clicked
}
