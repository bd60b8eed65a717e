//! The tools, the palette and the play buttons.

use bubble_model::{Cell, Kind};
use egui::{Align, Button, Color32, DragValue, Layout, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::canvas::{Overlay, Swatch, Tool, draw_paint};
use crate::commands::{Command, LevelCommand, PeopleCommand, ShareCommand, ViewCommand, registry};
use crate::editor::Editor;
use crate::style;
use crate::surface::Surface;

pub struct Toolbar<'a> {
    editor: &'a Editor,
    surface: &'a mut Surface,
    asked: Vec<Command>,
}

impl<'a> Toolbar<'a> {
    pub fn show(ui: &mut Ui, editor: &'a Editor, surface: &'a mut Surface) -> Vec<Command> {
        let mut bar = Self { editor, surface, asked: Vec::new() };
        let kind = editor.document().draft().painting().map_or(Kind::Shooter, |painting| painting.kind);
        ui.horizontal(|ui| {
            for tool in Tool::ALL {
                bar.button(ui, Button::new(tool.name(kind)), tool.meaning(), ViewCommand::Tool(tool));
            }
            ui.separator();
            bar.button(ui, Button::new("Mirror"), "Paint both sides at once.", ViewCommand::Mirror);
            bar.button(ui, Button::new("Source"), "Edit the level's TOML.", ViewCommand::Source);
            bar.button(ui, Button::new("History"), "List the steps that can be undone.", ViewCommand::History);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| bar.play_buttons(ui));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            bar.palette(ui, kind);
            ui.separator();
            bar.random_colours(ui, kind);
        });
        ui.add_space(2.0);
        bar.asked
    }

    fn button(&mut self, ui: &mut Ui, button: Button, meaning: &str, command: impl Into<Command>) {
        let command = command.into();
        let response = ui.add(button.selected(self.editor.is_on(&command)).min_size(vec2(0.0, 24.0)));
        let response = response.on_hover_ui(|ui| {
            ui.label(registry::keys_of(ui, &command).map_or(meaning.to_owned(), |keys| format!("{meaning} ({keys})")));
        });
        if response.clicked() {
            self.asked.push(command);
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui) {
        let people = Button::new("People").selected(self.editor.people.is_shown);
        self.button(ui, people, "See how testers fared.", PeopleCommand::Toggle);
        self.button(
            ui,
            Button::new("Share"),
            "Publish the pack or send it as a file, or send the level as a link.",
            ShareCommand::Show,
        );
        self.button(
            ui,
            Button::new("Play in game"),
            "Open the level, saved or not, in the game.",
            LevelCommand::PlayInGame,
        );
        let (label, fill) =
            if self.editor.canvas.is_playing() { ("Stop", style::RED) } else { ("Play here", style::GREEN) };
        let button = Button::new(RichText::new(label).color(Color32::WHITE)).fill(fill);
        self.button(ui, button, "Play the level as it stands, and come back.", LevelCommand::PlayHere);
    }

    fn palette(&mut self, ui: &mut Ui, kind: Kind) {
        let toolbox = &self.editor.canvas.toolbox;
        for swatch in Swatch::all(kind) {
            let (rect, response) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::click());
            if response.clicked() {
                self.asked.push(ViewCommand::Swatch(swatch.clone()).into());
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
        let mut life = toolbox.cell.life;
        let field = ui.add(DragValue::new(&mut life).range(1..=Cell::MOST_LIFE).speed(0.05).prefix("Life "));
        let whose = if kind == Kind::Shooter { "a painted bubble" } else { "a painted crate" };
        if field.accessible_name("Life").on_hover_text(format!("How many matches {whose} takes. ([ and ])")).changed() {
            self.asked.push(ViewCommand::AddLife(life as i8 - toolbox.cell.life as i8).into());
        }
    }

    fn random_colours(&mut self, ui: &mut Ui, kind: Kind) {
        let canvas = &self.editor.canvas;
        if canvas.toolbox.tool != Tool::Preview {
            let meaning = "Show each random cell in the colour that a seed gives it.";
            self.button(ui, Button::new("Show random"), meaning, ViewCommand::Toggle(Overlay::RandomColours));
        } else if kind == Kind::Shooter {
            let meaning = "Mark every cell that some aim lands in.";
            self.button(ui, Button::new("Reachable"), meaning, ViewCommand::Toggle(Overlay::Reachable));
        }
        if let Some(shown) = canvas.shown_seed() {
            let own = self.editor.document().draft().level().and_then(|level| level.seed);
            let mut seed = own.unwrap_or(shown);
            let field = ui.add_enabled(own.is_none(), DragValue::new(&mut seed).speed(0.1).prefix("Seed "));
            if field.accessible_name("Preview seed").changed() {
                self.asked.push(ViewCommand::Seed(seed).into());
            }
            self.button(ui, Button::new("Reroll"), "Show the next seed.", LevelCommand::Reroll);
            self.button(ui, Button::new("Fix"), "Paint the random cells as they are shown.", LevelCommand::FixColours);
        }
    }
}
