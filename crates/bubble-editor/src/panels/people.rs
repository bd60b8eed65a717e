//! How testers fared in the active level.

use bubble_model::{Draft, Place};
use bubble_results::{Ending, FEW_TESTERS, Summary, Version};
use bubble_view::board::heat;
use egui::{Atom, Button, ComboBox, Grid, Label, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::commands::{Command, FileCommand, PeopleCommand, Purpose};
use crate::editor::Editor;
use crate::people::Gathered;
use crate::style;
use crate::surface::Surface;

/// Of the attempts in the list. The latest come first.
const ROW_HEIGHT: f32 = 22.0;
const MOST_NOTES: usize = 100;

pub fn show(ui: &mut Ui, editor: &Editor, surface: &mut Surface) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.label(style::heading(ui, "People", 14.0));
    let Some(gathered) = editor.people.gathered() else {
        ui.label("Save the level first.");
        return asked;
    };
    ui.horizontal(|ui| {
        for (label, is_enabled, command) in [
            ("Publish…", true, PeopleCommand::AskToPublish.into()),
            ("Add results…", true, FileCommand::Choose(Purpose::AddResults).into()),
            ("Fit a bot", !gathered.summaries.is_empty(), PeopleCommand::Fit.into()),
        ] {
            if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                asked.push(command);
            }
        }
    });
    ScrollArea::vertical().id_salt("people").auto_shrink(false).show(ui, |ui| {
        if !gathered.status.is_empty() {
            ui.label(RichText::new(&gathered.status).small().weak());
        }
        if let Some(trouble) = &gathered.trouble {
            ui.colored_label(style::ORANGE, trouble);
        }
        match chosen_version(ui, editor, &gathered, &mut asked) {
            Some(index) => {
                let (summary, draft) = &gathered.summaries[index];
                // The bots play only the level as it stands.
                figures(ui, summary, editor.live_playtest.win_rate().filter(|_| editor.people.version.is_none()));
                maps(ui, surface, summary, draft);
                notes(ui, summary);
                asked.extend(attempts(ui, index, &gathered.results.versions()[index]));
            }
            None if gathered.summaries.is_empty() => {
                ui.label(
                    "No games have come back yet. Send testers a link from Share, or drop their results files here.",
                );
            }
            None => _ = ui.label("Nobody has played the level as it now stands."),
        }
    });
    asked
}

/// Offers the versions of the level that have games, and gives the place of the one to show.
fn chosen_version(ui: &mut Ui, editor: &Editor, gathered: &Gathered, asked: &mut Vec<Command>) -> Option<usize> {
    let level = editor.document().draft().level()?;
    let (current, summaries) = (level.fingerprint(), gathered.summaries.iter().map(|(summary, _)| summary));
    let own: Vec<(usize, &Summary)> = summaries.enumerate().filter(|(_, summary)| summary.id == level.id).collect();
    let chosen = editor.people.version.as_ref().unwrap_or(&current);
    if own.iter().any(|(_, summary)| summary.version != current) {
        let label = |version: &str| {
            let attempts =
                own.iter().find(|(_, summary)| summary.version == version).map_or(0, |(_, summary)| summary.attempts);
            let name = if version == current { "As it stands".to_owned() } else { format!("Version {version:.8}") };
            format!("{name} ({attempts})")
        };
        let others = own.iter().map(|(_, summary)| &summary.version).filter(|&version| *version != current);
        ComboBox::from_label("Version").selected_text(label(chosen)).show_ui(ui, |ui| {
            for version in [None].into_iter().chain(others.rev().map(Some)) {
                let name = version.unwrap_or(&current);
                if ui.selectable_label(name == chosen, label(name)).clicked() {
                    asked.push(PeopleCommand::ShowVersion(version.cloned()).into());
                }
            }
        });
    }
    own.into_iter().find(|(_, summary)| summary.version == *chosen).map(|(index, _)| index)
}

fn figures(ui: &mut Ui, summary: &Summary, bot_rate: Option<f64>) {
    let [rate, low, high] = [summary.win_rate, summary.interval.0, summary.interval.1].map(|share| 100.0 * share);
    ui.horizontal(|ui| {
        let figure = style::heading(ui, format!("{rate:.0}%"), 30.0);
        ui.label(if summary.few_testers { figure.color(ui.visuals().weak_text_color()) } else { figure });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(format!("won by people ({low:.0}% to {high:.0}%)"));
            let bot = bot_rate.map_or_default(|rate| format!(" · casual bot {:.0}%", 100.0 * rate));
            ui.weak(format!("{} of {}{bot}", summary.wins, summary.attempts));
        });
    });
    if summary.few_testers {
        let testers =
            if summary.testers == 1 { "one tester".to_owned() } else { format!("{} testers", summary.testers) };
        ui.colored_label(
            style::ORANGE,
            format!("Only {testers}. Under {FEW_TESTERS}, this says more of them than of the level."),
        );
    }
    Grid::new("people's figures").spacing([8.0, 2.0]).max_col_width(200.0).show(ui, |ui| {
        for (heading, fact) in [("Testers", summary.testers.to_string())].into_iter().chain(summary.facts()) {
            ui.weak(heading);
            ui.add(Label::new(fact).wrap());
            ui.end_row();
        }
    });
}

fn maps(ui: &mut Ui, surface: &mut Surface, summary: &Summary, draft: &Draft) {
    let Some((painting, level)) = draft.painting().zip(draft.level()) else { return };
    let maps: [(&str, &[(Place, f32)]); 2] =
        [("Where they played", &summary.shots), ("Left when not won", &summary.left)];
    ui.columns(2, |columns| {
        for (ui, (title, heat)) in columns.iter_mut().zip(maps).filter(|(_, (_, heat))| !heat.is_empty()) {
            ui.label(RichText::new(title).small().weak());
            let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 126.0), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, title));
            surface
                .draw(&painter, response.rect, |scene| heat::draw_map(scene, painting, level.rules.palette(0), heat));
        }
    });
}

fn notes(ui: &mut Ui, summary: &Summary) {
    for note in summary.notes.iter().rev().take(MOST_NOTES) {
        ui.add(Label::new(format!("{}: “{}”", note.tester, note.note)).wrap());
    }
}

/// A click on one plays it back.
fn attempts(ui: &mut Ui, version: usize, Version { games, .. }: &Version) -> Option<Command> {
    let mut asked = None;
    ui.label(RichText::new("Click an attempt to watch it").small().weak());
    ui.spacing_mut().item_spacing.y = 0.0;
    let list =
        ScrollArea::vertical().id_salt("attempts").min_scrolled_height(8.0 * ROW_HEIGHT).max_height(8.0 * ROW_HEIGHT);
    list.show_rows(ui, ROW_HEIGHT, games.len(), |ui, shown| {
        for index in shown.map(|row| games.len() - 1 - row) {
            let game = &games[index];
            let ink = if game.ending() == Ending::Won { style::GREEN } else { ui.visuals().text_color() };
            let label = RichText::new(format!("{} at move {} · {}", game.ending(), game.progress.moves, game.who()));
            let row = Button::selectable(false, (label.size(12.5).color(ink), Atom::grow())).truncate();
            if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                asked = Some(PeopleCommand::Watch { version, game: index }.into());
            }
        }
    });
    asked
}
