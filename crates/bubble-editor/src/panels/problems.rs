//! The list of what is wrong with the level.

use bubble_model::level::Painting;
use bubble_model::{Draft, Key, Problem};
use bubble_view::words::with_quotes;
use egui::{Button, RichText, Ui, vec2};

use crate::commands::{Command, ViewCommand};
use crate::style;

pub fn list(ui: &mut Ui, draft: &Draft, problems: &[Problem]) -> Option<Command> {
    let is_blank = |painting: &Painting| painting.starting_rows().iter().flatten().all(|cell| cell.is_empty());
    if problems.len() == 1 && draft.painting().is_some_and(is_blank) && !draft.has(Key::Rows) {
        ui.label("Paint some bubbles to begin, from the top row down.");
        return None;
    }
    let mut asked = None;
    for problem in problems {
        let text = format!("Line {}: {problem}", problem.line_and_column(draft.text()).0);
        let ink = style::of_problem(problem);
        let button = Button::new(RichText::new(with_quotes(&text)).size(12.5))
            .wrap()
            .fill(ink.gamma_multiply(0.16))
            .stroke((1.0, ink));
        let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
        if response.on_hover_text(format!("This {} is shown when you click it.", problem.severity)).clicked() {
            asked = Some(ViewCommand::JumpTo(problem.clone()).into());
        }
    }
    asked
}

/// A few words for the status bar.
pub fn summary(problems: &[Problem]) -> RichText {
    let worst = problems.iter().max_by_key(|problem| problem.is_error());
    match (worst, problems.len()) {
        (None, _) => RichText::new("No problems").color(style::GREEN),
        (Some(worst), 1) => RichText::new("1 problem").color(style::of_problem(worst)),
        (Some(worst), count) => RichText::new(format!("{count} problems")).color(style::of_problem(worst)),
    }
}
