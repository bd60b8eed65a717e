//! The level's TOML, to edit, with its problems marked.

use bubble_model::{Draft, Problem, Span, with_line_ends_of};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Align2, FontId, Id, Key, Margin, ScrollArea, Stroke, TextBuffer, TextEdit, TextFormat, Ui, pos2};

use crate::commands::{Command, EditCommand};
use crate::style;
use crate::workspace::{Document, Edit, GestureId};

const FONT: FontId = FontId::monospace(14.0);
const GUTTER: i8 = 46;

/// What a file may hold that is kept, but not shown.
const HIDDEN: [char; 2] = ['\r', '\u{feff}'];

#[derive(Default)]
pub struct Source {
    pub is_shown: bool,
    /// The bytes of the file to put the cursor at.
    pub jump: Option<Span>,
}

impl Source {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, problems: &[Problem]) -> Vec<Command> {
        let (draft, id) = (document.draft(), Id::unique(("source", document.id())));
        let mut text = draft.text().replace(HIDDEN, "");
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            ui.fonts_mut(|fonts| fonts.layout_job(marked(ui, text.as_str(), draft, problems)))
        };
        let size = ui.available_size();
        let scrolled = ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut text)
                .id(id)
                .code_editor()
                .layouter(&mut layouter)
                .frame(egui::Frame::NONE.inner_margin(Margin { left: GUTTER, ..Margin::same(8) }));
            let mut shown = edit.min_size(size).desired_width(size.x).show(ui);
            for (number, row) in (1..).zip(&shown.galley.rows) {
                let at = shown.galley_pos + pos2(-12.0, row.pos.y).to_vec2();
                if ui.clip_rect().expand(20.0).y_range().contains(at.y) {
                    ui.painter().text(at, Align2::RIGHT_TOP, number, FONT, ui.visuals().weak_text_color());
                }
            }
            if let Some(span) = self.jump.take() {
                let cursor = |at| CCursor::new(shown_before(draft, at).chars().count());
                shown.state.cursor.set_char_range(Some(CCursorRange::two(cursor(span.start), cursor(span.end))));
                shown.state.store(ui, id);
                shown.response.request_focus();
                ui.scroll_to_rect(
                    shown.galley.pos_from_cursor(cursor(span.start)).translate(shown.galley_pos.to_vec2()),
                    Some(Align::Center),
                );
            }
            shown.response.response.accessible_name("TOML").changed()
        });
        if !scrolled.inner {
            return Vec::new();
        }
        let edit = Edit::Text("Type", with_line_ends_of(draft.text(), &text.replace(HIDDEN, "")));
        // Each line that is typed is a step of its own.
        let end = ui.input(|input| input.key_pressed(Key::Enter)).then(|| EditCommand::EndGesture.into());
        [Command::Continue(GestureId(id.value()), edit)].into_iter().chain(end).collect()
    }
}

fn shown_before(draft: &Draft, at: usize) -> String {
    draft.text()[..draft.text().floor_char_boundary(at)].replace(HIDDEN, "")
}

fn marked(ui: &Ui, text: &str, draft: &Draft, problems: &[Problem]) -> LayoutJob {
    let plain = TextFormat::simple(FONT, ui.visuals().strong_text_color());
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let shown = |at| text.floor_char_boundary(shown_before(draft, at).len());
    for (span, problem) in problems.iter().filter_map(|problem| Some((problem.span?, problem))) {
        // A problem that is only a position marks the character there.
        let start = shown(span.start).max(done);
        let end = shown(span.end).max(text.ceil_char_boundary(start + 1));
        let ink = style::of_problem(problem);
        job.append(&text[done..start], 0.0, plain.clone());
        job.append(
            &text[start..end],
            0.0,
            TextFormat { underline: Stroke::new(1.5, ink), background: ink.gamma_multiply(0.25), ..plain.clone() },
        );
        done = end;
    }
    job.append(&text[done..], 0.0, plain);
    job
}
