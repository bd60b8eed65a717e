//! The levels that are open: the pack's, with their pictures and win rates, and any others.

use std::path::PathBuf;

use bubble_model::level::Value;
use bubble_model::{Draft, Key, Palette};
use bubble_view::board::thumbnail;
use bubble_view::words::with_quotes;
use egui::{
    Align, Button, Label, Panel, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{charts, menu};
use crate::command::{Command, Purpose};
use crate::desk::Desk;
use crate::style;
use crate::surface::Surface;

const CARD_HEIGHT: f32 = 68.0;

/// The index of the card that is being dragged.
struct Dragged(usize);

pub struct PackPanel<'a> {
    pub desk: &'a mut Desk,
    pub surface: &'a mut Surface,
    /// Of the level in hand, from its live playtest.
    pub win_rate: Option<f64>,
    /// Whether to scroll to the level in hand.
    pub follows: bool,
    pub asked: &'a mut Vec<Command>,
}

impl PackPanel<'_> {
    pub fn ui(mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        self.header(ui);
        self.loose_levels(ui);
        let Some(open) = &self.desk.pack else { return };
        let (levels, current) = (open.pack.levels.clone(), self.desk.position());
        self.desk.document.win_rate = self.win_rate;
        let win_rates = self.desk.win_rates();

        Panel::bottom("curve").resizable(false).frame(egui::Frame::NONE).show(ui, |ui| {
            ui.add_space(6.0);
            let clicked = charts::difficulty(ui, &win_rates, current).and_then(|index| levels.get(index));
            self.asked.extend(clicked.cloned().map(Command::SwitchTo));
        });
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, CARD_HEIGHT, levels.len(), |ui, shown| {
            if let Some(index) = current.filter(|_| self.follows) {
                let down = (index as f32 - shown.start as f32) * (CARD_HEIGHT + ui.spacing().item_spacing.y);
                ui.scroll_to_rect(Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(1.0, CARD_HEIGHT)), None);
            }
            for index in shown {
                let card = self.card(ui, index, &levels[index], win_rates[index], current == Some(index));
                self.interact(ui, &card, index, &levels[index]);
            }
        });
    }

    fn header(&mut self, ui: &mut Ui) {
        let Some(open) = &self.desk.pack else {
            ui.label(style::heading(ui, "No pack is open", 15.0));
            ui.weak("A pack is a folder of levels that are played in order.");
            ui.horizontal(|ui| {
                Command::AskForPackName.button(ui, Button::new("New pack…"), self.asked);
                Command::Choose(Purpose::OpenPack).button(ui, Button::new("Open pack…"), self.asked);
            });
            return;
        };
        let name = Label::new(style::heading(ui, open.pack.name.in_language("en"), 15.0)).truncate();
        ui.add(name).on_hover_text(open.pack.folder.display().to_string());
        for problem in open.pack.problems.iter().take(3) {
            ui.label(RichText::new(with_quotes(&problem.to_string())).small().color(style::of_problem(problem)));
        }
        ui.horizontal(|ui| {
            ui.menu_button("Add level", |ui| menu::new_level(ui, self.asked));
            if self.desk.sister_packs.len() > 1 {
                ui.menu_button("Other packs", |ui| {
                    for pack in &self.desk.sister_packs {
                        Command::Open(pack.folder.clone()).button(
                            ui,
                            Button::new(pack.name.in_language("en")),
                            self.asked,
                        );
                    }
                });
            }
        });
    }

    /// The levels that are in hand or unsaved, and that no card shows.
    fn loose_levels(&mut self, ui: &mut Ui) {
        let loose = self.desk.loose();
        if !loose.is_empty() {
            ui.separator();
            ui.weak("Open levels");
        }
        for document in loose {
            let button = Button::selectable(document.key == self.desk.document.key, document.title()).truncate();
            Command::TakeUp(document.key).button(ui, button, self.asked);
        }
    }

    fn card(&mut self, ui: &mut Ui, index: usize, path: &PathBuf, win_rate: Option<f64>, is_current: bool) -> Response {
        let (draft, is_unsaved) = self.desk.draft_at(path);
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
        draw_thumbnail(ui, self.surface, picture.shrink(2.0), draft);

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

    fn interact(&mut self, ui: &Ui, card: &Response, index: usize, path: &std::path::Path) {
        if card.clicked() || card.secondary_clicked() {
            self.asked.push(Command::SwitchTo(path.to_owned()));
        }
        if card.double_clicked() {
            self.asked.push(Command::AskForLevelName);
        }
        card.context_menu(|ui| {
            for (label, command) in menu::level_actions() {
                command.clone().button(ui, Button::new(label).shortcut_text(command.keys(ui)), self.asked);
            }
        });
        card.dnd_set_drag_payload(Dragged(index));
        if let Some(dragged) = card.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.0 != index) {
            let y = if dragged.0 < index { card.rect.bottom() + 2.0 } else { card.rect.top() - 2.0 };
            ui.painter().hline(card.rect.x_range(), y, (3.0, style::CHART));
            self.asked.extend(
                card.dnd_release_payload::<Dragged>().map(|dragged| Command::Reorder { from: dragged.0, to: index }),
            );
        }
    }
}

pub fn name_of(draft: &Draft) -> String {
    match draft.value(Key::Name) {
        Some(Value::Words(name)) => name.in_language("en").chars().take(200).collect(),
        _ => draft.stem().to_owned(),
    }
}

pub fn draw_thumbnail(ui: &Ui, surface: &mut Surface, rect: Rect, draft: &Draft) {
    if let (Some(painting), Some(Value::Number(colours))) = (draft.painting(), draft.value(Key::Colours)) {
        surface.draw(ui.painter(), rect, |scene| {
            _ = thumbnail::draw(scene, scene.area(), painting, Palette::first(colours))
        });
    }
}
