//! The tools, the palette and the play buttons.

use bubble_model::{Draft, Kind};
use egui::{Align, Button, Color32, DragValue, Event, Layout, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::canvas::{BoardCommand, Canvas, Overlay, Swatch, Tool, Toolbox, draw_paint};
use crate::command::Command;
use crate::style;
use crate::surface::Surface;

pub struct Toolbar<'a> {
    pub draft: &'a Draft,
    pub canvas: &'a mut Canvas,
    pub surface: &'a mut Surface,
    pub shows_source: bool,
    /// Whether typed characters choose from the palette.
    pub takes_keys: bool,
    pub asked: &'a mut Vec<Command>,
}

impl Toolbar<'_> {
    pub fn ui(mut self, ui: &mut Ui) {
        let kind = self.draft.painting().map_or(Kind::Shooter, |painting| painting.kind);
        ui.horizontal(|ui| {
            for tool in Tool::ALL {
                let is_in_hand = self.canvas.toolbox.tool == tool && !self.shows_source;
                self.button(ui, Button::new(tool.name(kind)).selected(is_in_hand), tool.meaning(), Command::Tool(tool));
            }
            ui.separator();
            let mirror = Button::new("Mirror").selected(self.canvas.toolbox.is_mirrored);
            self.button(ui, mirror, "Paint both sides at once.", Command::Mirror);
            self.button(
                ui,
                Button::new("Source").selected(self.shows_source),
                "Edit the level's TOML.",
                Command::Source,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.play_buttons(ui));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            self.palette(ui, kind);
            ui.separator();
            self.random_colours(ui, kind);
        });
        ui.add_space(2.0);
    }

    fn button(&mut self, ui: &mut Ui, button: Button, meaning: &str, command: Command) {
        let keys = Some(command.keys(ui)).filter(|keys| !keys.is_empty()).map(|keys| format!(" ({keys})"));
        let response = command.button(ui, button.min_size(vec2(0.0, 24.0)), self.asked);
        response.on_hover_text(meaning.to_owned() + &keys.unwrap_or_default());
    }

    fn play_buttons(&mut self, ui: &mut Ui) {
        self.button(ui, Button::new("Play in game"), "Open the level, saved or not, in the game.", Command::PlayInGame);
        let (label, fill) = if self.canvas.is_playing() { ("Stop", style::RED) } else { ("Play here", style::GREEN) };
        let button = Button::new(RichText::new(label).color(Color32::WHITE)).fill(fill);
        self.button(ui, button, "Play the level as it stands, and come back.", Command::PlayHere);
    }

    fn palette(&mut self, ui: &mut Ui, kind: Kind) {
        let toolbox: &mut Toolbox = &mut self.canvas.toolbox;
        for swatch in Swatch::all(kind) {
            let (rect, response) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::click());
            let is_typed =
                |event: &Event| matches!(event, Event::Text(text) if text.to_lowercase().starts_with(swatch.key));
            if response.clicked() || self.takes_keys && ui.input(|input| input.events.iter().any(is_typed)) {
                toolbox.choose(&swatch);
                ui.request_repaint();
            }
            let is_chosen = toolbox.has_chosen(&swatch, kind);
            response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, &swatch.name));
            let fill = match (is_chosen, response.hovered() || response.has_focus()) {
                (true, _) if ui.visuals().dark_mode => Color32::WHITE,
                (true, _) => style::ORANGE,
                (_, true) => style::CHART,
                _ => Color32::TRANSPARENT,
            };
            ui.painter().rect(rect.expand(1.0), 7.0, style::SEA, (2.0, fill), egui::StrokeKind::Inside);
            self.surface
                .draw(ui.painter(), rect.shrink(2.0), |scene| draw_paint(scene, kind, swatch.sample(), scene.area()));
            response.on_hover_text(format!("{} ({})\n{}", swatch.name, swatch.key.to_uppercase(), swatch.meaning));
        }
        ui.spacing_mut().interact_size.y = 22.0;
        let is_typed = |ui: &Ui, key: &str| {
            self.takes_keys && ui.input(|input| input.events.contains(&Event::Text(key.to_owned())))
        };
        // A shooter's palette has no empty cell, since that is what the eraser leaves.
        self.asked.extend((kind == Kind::Shooter && is_typed(ui, ".")).then_some(Command::Tool(Tool::Erase)));
        let life = ui.add(DragValue::new(&mut toolbox.cell.life).range(1..=9).speed(0.05).prefix("Life "));
        let whose = if kind == Kind::Shooter { "a painted bubble" } else { "a painted crate" };
        life.accessible_name("Life").on_hover_text(format!("How many matches {whose} takes. ([ and ])"));
        for (key, step) in [("[", -1), ("]", 1)] {
            if is_typed(ui, key) {
                toolbox.cell.life = toolbox.cell.life.saturating_add_signed(step).clamp(1, 9);
            }
        }
    }

    fn random_colours(&mut self, ui: &mut Ui, kind: Kind) {
        let is_previewing = self.canvas.toolbox.tool == Tool::Preview;
        let mut overlay = |ui: &mut Ui, label, meaning, overlay| {
            let button = Button::new(label).selected(self.canvas.overlays.contains(&overlay));
            self.button(ui, button, meaning, Command::Toggle(overlay));
        };
        if !is_previewing {
            overlay(
                ui,
                "Show random",
                "Show each random cell in the colour that a seed gives it.",
                Overlay::RandomColours,
            );
        } else if kind == Kind::Shooter {
            overlay(ui, "Reachable", "Mark every cell that some aim lands in.", Overlay::Reachable);
        }
        if is_previewing || self.canvas.overlays.contains(&Overlay::RandomColours) {
            let own = self.draft.level().and_then(|level| level.seed);
            let mut seed = own.unwrap_or(self.canvas.seed);
            if ui
                .add_enabled(own.is_none(), DragValue::new(&mut seed).speed(0.1).prefix("Seed "))
                .accessible_name("Preview seed")
                .changed()
            {
                self.canvas.seed = seed;
            }
            self.button(ui, Button::new("Reroll"), "Show the next seed.", Command::Board(BoardCommand::Reroll));
            self.button(
                ui,
                Button::new("Fix"),
                "Paint the random cells as they are shown.",
                Command::Board(BoardCommand::FixColours),
            );
        }
    }
}
