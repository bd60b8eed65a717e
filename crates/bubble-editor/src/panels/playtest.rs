//! The level's problems, and what the bots make of it as it stands.

use bubble_bot::Tally;
use bubble_model::{Kind, Level, Problem};
use egui::{Button, Frame, Panel, ScrollArea, Ui, vec2};

use super::{charts, problems};
use crate::bots::Findings;
use crate::canvas::Overlay;
use crate::commands::{Command, LevelCommand, ViewCommand};
use crate::editor::Editor;
use crate::style;

pub fn show(ui: &mut Ui, editor: &Editor, problems: &[Problem]) -> Vec<Command> {
    let (draft, mut asked) = (editor.document().draft(), Vec::new());
    let height = if has_room_for_chart(ui) { 256.0 } else { 160.0 };
    Panel::bottom("playtest").resizable(false).exact_size(height).frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(6.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(style::heading(ui, if draft.level().is_some() { "Playtest" } else { "Problems" }, 14.0));
            asked.extend(problems::list(ui, draft, problems));
            if let (Some(level), Some(findings)) = (draft.level(), editor.live_playtest.findings(draft.level())) {
                figures(ui, level, &findings);
                asked.extend(buttons(ui, editor, level, &findings));
            }
        });
    });
    asked
}

fn figures(ui: &mut Ui, level: &Level, findings: &Findings) {
    let (casual, is_endless) = (&findings.casual, level.rules.goal.is_endless());
    let figure = |tally: &Tally| match tally.scores.quantile(0.5, tally.games) {
        None => "…".to_owned(),
        Some(score) if is_endless => score.to_string(),
        Some(_) => format!("{:.0}%", 100.0 * tally.win_rate()),
    };
    ui.horizontal(|ui| {
        let headline = ui.label(style::heading(ui, figure(casual), 30.0));
        headline.on_hover_text(format!(
            "From {} games. Bots are a guide to difficulty, not a measure of people.",
            casual.games
        ));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let (low, high) = casual.interval();
            ui.label(match casual.games {
                0 => "the bots are playing".to_owned(),
                _ if is_endless => "casual bot's median score".to_owned(),
                _ => format!("won by the casual bot (±{:.0})", 50.0 * (high - low)),
            });
            ui.weak(format!("novice {} · expert {}", figure(&findings.novice), figure(&findings.expert)));
        });
    });

    let (title, values) = match level.kind() {
        _ if is_endless => ("Scores", &casual.scores),
        Kind::Shooter => ("Shots needed to win", &casual.moves_needed),
        Kind::Match3 => ("Moves needed to win", &casual.moves_needed),
    };
    let limit = level.rules.moves.map(|limit| u64::from(limit.get())).filter(|_| !is_endless);
    if has_room_for_chart(ui) {
        charts::histogram(ui, title, values, limit);
    }
    let loss = casual
        .endings()
        .first()
        .map(|(ending, games)| format!("Most losses: {} ({games} of {})", ending.reason(), casual.games));
    match casual.shuffles_too_often(level) {
        true => ui.colored_label(
            style::ORANGE,
            format!("{:.1} shuffles a game: try fewer colours", casual.shuffles_a_game()),
        ),
        false => ui.weak(loss.unwrap_or_default()),
    };
}

fn buttons(ui: &mut Ui, editor: &Editor, level: &Level, findings: &Findings) -> Option<Command> {
    let can_be_won = !level.rules.goal.is_endless();
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 24.0);
    let rows: [[(&str, bool, Command); 2]; 2] = [
        [
            ("Watch a win", findings.a_win().is_some(), LevelCommand::WatchWin.into()),
            ("Tune…", can_be_won, LevelCommand::Tune.into()),
        ],
        [
            ("Suggest stars", can_be_won, LevelCommand::SuggestStars.into()),
            ("Trouble spots", true, ViewCommand::Toggle(Overlay::TroubleSpots).into()),
        ],
    ];
    let mut asked = None;
    for row in rows {
        ui.horizontal(|ui| {
            for (label, is_enabled, command) in row {
                let button = Button::new(label).selected(editor.is_on(&command));
                if ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, button)).inner.clicked() {
                    asked = Some(command);
                }
            }
        });
    }
    asked
}

/// In a low window the buttons need the room.
fn has_room_for_chart(ui: &Ui) -> bool {
    ui.content_rect().height() > 640.0
}
