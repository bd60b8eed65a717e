//! The levels that are open: the pack's, with their pictures and win rates, and any others.

use std::path::{Path, PathBuf};

use bubble_view::words::with_quotes;
use egui::{
    Align, Button, Label, Panel, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{charts, menu};
use crate::commands::{Command, FileCommand, PackCommand, Purpose, registry};
use crate::editor::Editor;
use crate::style;
use crate::surface::Surface;
use crate::workspace::{Document, Workspace, name_of};

const CARD_HEIGHT: f32 = 68.0;

/// The card that is being dragged.
struct Dragged {
    index: usize,
    level: PathBuf,
}

pub struct PackPanel<'a> {
    editor: &'a Editor,
    workspace: &'a Workspace,
    surface: &'a mut Surface,
    asked: Vec<Command>,
}

impl<'a> PackPanel<'a> {
    /// With `follows`, it scrolls to the active level.
    pub fn show(ui: &mut Ui, editor: &'a Editor, surface: &'a mut Surface, follows: bool) -> Vec<Command> {
        let mut panel = Self { editor, workspace: &editor.workspace, surface, asked: Vec::new() };
        ui.add_space(6.0);
        panel.header(ui);
        panel.loose_levels(ui);
        if editor.workspace.pack().is_some() {
            panel.levels(ui, follows);
        }
        panel.asked
    }

    fn button(&mut self, ui: &mut Ui, button: Button, command: impl Into<Command>) {
        if ui.add(button).clicked() {
            self.asked.push(command.into());
        }
    }

    fn header(&mut self, ui: &mut Ui) {
        let Some(pack) = self.workspace.pack() else {
            ui.label(style::heading(ui, "No pack is open", 15.0));
            ui.weak("A pack is a folder of levels that are played in order.");
            ui.horizontal(|ui| {
                self.button(ui, Button::new("New pack…"), FileCommand::AskForPackName);
                self.button(ui, Button::new("Open pack…"), FileCommand::Choose(Purpose::OpenPack));
            });
            return;
        };
        let name = Label::new(style::heading(ui, pack.name.in_language("en"), 15.0)).truncate();
        ui.add(name).on_hover_text(pack.folder.display().to_string());
        for problem in pack.problems.iter().take(3) {
            ui.label(RichText::new(with_quotes(&problem.to_string())).small().color(style::of_problem(problem)));
        }
        ui.horizontal(|ui| {
            ui.menu_button("Add level", |ui| self.asked.extend(menu::items(ui, self.editor, &registry::new_level())));
            if self.workspace.sister_packs().len() > 1 {
                ui.menu_button("Other packs", |ui| {
                    for pack in self.workspace.sister_packs() {
                        self.button(
                            ui,
                            Button::new(pack.name.in_language("en")),
                            FileCommand::Open(pack.folder.clone()),
                        );
                    }
                });
            }
        });
    }

    /// The open levels that no card shows.
    fn loose_levels(&mut self, ui: &mut Ui) {
        let loose: Vec<&Document> = self.workspace.loose_documents().collect();
        if !loose.is_empty() {
            ui.separator();
            ui.weak("Open levels");
        }
        for document in loose {
            let button = Button::selectable(document.id() == self.workspace.active().id(), document.title()).truncate();
            self.button(ui, button, PackCommand::Activate(document.id()));
        }
    }

    fn levels(&mut self, ui: &mut Ui, follows: bool) {
        let (levels, current) = (self.workspace.levels(), self.workspace.position());
        let win_rates = self.editor.pack_playtest.win_rates(self.workspace);
        if !self.editor.shows_history {
            Panel::bottom("curve").resizable(false).frame(egui::Frame::NONE).show(ui, |ui| {
                ui.add_space(6.0);
                let targets = self.editor.pack_playtest.targets(self.workspace);
                let clicked = charts::difficulty(ui, &win_rates, &targets, current).and_then(|index| levels.get(index));
                self.asked.extend(clicked.map(|level| PackCommand::ActivatePath(level.clone()).into()));
            });
        }
        ScrollArea::vertical().id_salt("cards").auto_shrink(false).show_rows(
            ui,
            CARD_HEIGHT,
            levels.len(),
            |ui, shown| {
                if let Some(index) = current.filter(|_| follows) {
                    let down = (index as f32 - shown.start as f32) * (CARD_HEIGHT + ui.spacing().item_spacing.y);
                    ui.scroll_to_rect(
                        Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(1.0, CARD_HEIGHT)),
                        None,
                    );
                }
                for index in shown {
                    let card = self.card(ui, index, &levels[index], win_rates[index], current == Some(index));
                    self.interact(ui, &card, index, &levels[index], current == Some(index));
                }
            },
        );
    }

    fn card(&mut self, ui: &mut Ui, index: usize, path: &Path, win_rate: Option<f64>, is_current: bool) -> Response {
        let draft = &self.workspace.draft_at(path);
        let is_unsaved = self.workspace.document_at(path).is_some_and(Document::is_unsaved);
        let title = format!("{} {}{}", index + 1, name_of(draft), if is_unsaved { " •" } else { "" });
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CARD_HEIGHT));
        let response = ui.interact(rect, ui.scope_id().with(path), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_current, format!("Level {title}")));
        let fill = match (is_current, response.hovered() || response.has_focus()) {
            (true, _) => style::BLUE.gamma_multiply(0.35),
            (_, true) => ui.visuals().widgets.hovered.weak_bg_fill,
            _ => ui.visuals().faint_bg_color,
        };
        let (picture, words) = rect.shrink(4.0).split_left_right_at_x(rect.left() + CARD_HEIGHT - 4.0);
        ui.painter().rect_filled(rect, 6.0, fill);
        ui.painter().rect_filled(picture, 4.0, style::SEA);
        self.surface.draw_thumbnail(ui.painter(), picture.shrink(2.0), draft);

        let ui = &mut ui.new_child(
            UiBuilder::new().max_rect(words.shrink2(vec2(7.0, 2.0))).layout(egui::Layout::top_down(Align::Min)),
        );
        ui.add(Label::new(title).truncate().show_tooltip_when_elided(false));
        let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 6.0));
        ui.painter().rect_filled(bar, 3.0, ui.visuals().extreme_bg_color);
        if let Some(rate) = win_rate {
            ui.painter().rect_filled(bar.split_left_right_at_fraction(rate as f32).0, 3.0, style::of_win_rate(rate));
        }
        let note = match (draft.level(), win_rate) {
            (None, _) => RichText::new("has errors").color(style::RED),
            (Some(level), _) if level.rules.goal.is_endless() => RichText::new("endless"),
            (_, Some(rate)) => RichText::new(format!("bot wins {:.0}%", 100.0 * rate)),
            _ => RichText::new("…"),
        };
        ui.label(note.small());
        response
    }

    fn interact(&mut self, ui: &Ui, card: &Response, index: usize, path: &Path, is_current: bool) {
        if card.clicked() || card.secondary_clicked() {
            self.asked.push(PackCommand::ActivatePath(path.to_owned()).into());
        }
        // These act on the active level, and a level that cannot be opened never becomes that.
        if card.double_clicked() && is_current {
            self.asked.push(PackCommand::AskForName.into());
        }
        card.context_menu(|ui| {
            ui.add_enabled_ui(is_current, |ui| {
                self.asked.extend(menu::items(ui, self.editor, &registry::listed_level()))
            });
        });
        card.dnd_set_drag_payload(Dragged { index, level: path.to_owned() });
        if let Some(dragged) = card.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.index != index) {
            let y = if dragged.index < index { card.rect.bottom() + 2.0 } else { card.rect.top() - 2.0 };
            ui.painter().hline(card.rect.x_range(), y, (3.0, style::CHART));
            if card.dnd_release_payload::<Dragged>().is_some() {
                self.asked.push(PackCommand::Reorder { level: dragged.level.clone(), to: index }.into());
            }
        }
    }
}
