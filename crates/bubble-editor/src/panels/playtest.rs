//! The level's problems, and what the bots make of it as it stands.

use bubble_bot::{Code, Finding, Tally, Verdict};
use bubble_model::{Kind, Level, Problem};
use egui::{Button, Frame, Panel, RichText, ScrollArea, Ui, vec2};

use super::{charts, problems};
use crate::bots::Results;
use crate::canvas::Overlay;
use crate::commands::{Command, LevelCommand, ViewCommand};
use crate::editor::Editor;
use crate::style;

pub fn show(ui: &mut Ui, editor: &Editor, problems: &[Problem]) -> Vec<Command> {
    let (draft, mut asked) = (editor.document().draft(), Vec::new());
    let height = if has_room_for_chart(ui) { 330.0 } else { 190.0 };
    Panel::bottom("playtest").resizable(false).exact_size(height).frame(Frame::NONE).show(ui, |ui| {
        ui.add_space(6.0);
        let tested = draft.level().zip(editor.live_playtest.results(draft.level()));
        if let Some((level, results)) = &tested {
            // However much there is to say, these stay in view.
            let foot = Panel::bottom("playtest buttons").show_separator_line(false).resizable(false).exact_size(61.0);
            foot.frame(Frame::NONE).show(ui, |ui| {
                ui.add_space(4.0);
                asked.extend(buttons(ui, editor, level, results));
            });
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(style::heading(ui, if draft.level().is_some() { "Playtest" } else { "Problems" }, 14.0));
            asked.extend(problems::list(ui, draft, problems));
            if let Some((level, results)) = &tested {
                headline(ui, level, results);
                asked.extend(findings(ui, &results.review.findings));
                details(ui, level, results);
            }
        });
    });
    asked
}

fn headline(ui: &mut Ui, level: &Level, results: &Results) {
    let (casual, is_endless) = (&results.casual, level.rules.goal.is_endless());
    let figure = |tally: &Tally| match tally.scores.quantile(0.5, tally.games) {
        None => "…".to_owned(),
        Some(score) if is_endless => score.to_string(),
        Some(_) if tally.finished() == 0 => "?".to_owned(),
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
                _ if casual.finished() == 0 => "no game came to an end".to_owned(),
                _ => format!("won by the casual bot (±{:.0})", 50.0 * (high - low)),
            });
            ui.weak(format!("novice {} · expert {}", figure(&results.novice), figure(&results.expert)));
        });
    });
    if let Some(testers) = &results.testers {
        ui.label(format!("Your testers, as a bot: {}", figure(testers)));
    }
    let change = results.before.as_ref().and_then(|before| casual.change_from(before)).filter(|_| !is_endless);
    if let Some((change, margin)) = change {
        ui.label(
            format!("{:+.0} ±{:.0} since the last edit", (100.0 * change).round() + 0.0, 100.0 * margin)
                .replace('-', "−"),
        );
    }
    let Some(proof) = results.proof.as_ref().filter(|_| !is_endless) else { return };
    if proof.verdict == Verdict::Unknown {
        if casual.win_rate() == 0.0 {
            ui.colored_label(style::ORANGE, "The solver found no win, nor a proof that there is none.");
        }
    } else {
        let ink = if proof.verdict == Verdict::Solvable { style::GREEN } else { style::RED };
        let seed = if level.is_fixed() || level.unreachable().is_some() { "" } else { " with seed 0" };
        ui.colored_label(ink, format!("Proven{seed}: {}", proof.summary()));
    }
}

/// A click on one marks its cells. An unreachable goal is among the problems already.
fn findings(ui: &mut Ui, findings: &[Finding]) -> Option<Command> {
    let mut asked = None;
    for Finding { message, cells, .. } in findings.iter().filter(|finding| finding.code != Code::Unreachable) {
        let button = Button::new(RichText::new(message).size(12.5)).wrap().fill(style::ORANGE.gamma_multiply(0.16));
        if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() && !cells.is_empty() {
            asked = Some(ViewCommand::JumpTo(Problem::of_file(message).on_cells(cells.clone())).into());
        }
    }
    asked
}

fn details(ui: &mut Ui, level: &Level, results: &Results) {
    let (casual, is_endless) = (&results.casual, level.rules.goal.is_endless());
    let mut facts = Vec::from_iter(level.target.map(|target| format!("target {target}%")));
    facts.extend(
        results.review.deals.map(|deals| format!("{:.0}% to {:.0}% by deal", 100.0 * deals.hard, 100.0 * deals.easy)),
    );
    if !facts.is_empty() {
        ui.weak(facts.join(" · "));
    }
    if level.rules.stars.is_some() && casual.wins() > 0 {
        let [one, two, three] = casual.stars;
        ui.weak(format!("Wins with 1, 2 and 3 stars: {one}, {two}, {three}"));
    }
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
        .map(|(ending, games)| format!("{games} of {} games: {}", casual.games, ending.reason()));
    match casual.shuffles_too_often(level) {
        true => ui.colored_label(
            style::ORANGE,
            format!("{:.1} shuffles a game: try fewer colours", casual.shuffles_a_game()),
        ),
        false => ui.weak(loss.unwrap_or_default()),
    };
}

fn buttons(ui: &mut Ui, editor: &Editor, level: &Level, results: &Results) -> Option<Command> {
    let can_be_won = !level.rules.goal.is_endless();
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 24.0);
    let rows: [[(&str, bool, Command); 2]; 2] = [
        [
            ("Watch a win", results.a_win().is_some(), LevelCommand::WatchWin.into()),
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
