//! What `play` and `replay` print.

use anyhow::Result;
use bubble_model::level::picture_text;
use bubble_model::versus::{Player, Stamp};
use bubble_model::{Game, GameOrMatch, Position, Status, Turn};
use serde_json::{Value, json};

use crate::json;
use crate::output::{self, count, plain};
use crate::summary::Summary;

/// A game's moves as they are played.
pub enum Transcript {
    Json { start: Value, turns: Vec<Value> },
    Text(Vec<String>),
}

impl Transcript {
    pub fn new(game: &Game, as_json: bool) -> Self {
        match as_json {
            true => Self::Json { start: json::state(game), turns: Vec::new() },
            false => Self::Text(vec![format!("{}, seed {}", plain(game.level().name.in_language("en")), game.seed())]),
        }
    }

    /// Notes the move that has just been played.
    pub fn add(&mut self, game: &Game, turn: &Turn, stamp: Option<Stamp>) {
        match (self, Summary::of(turn)) {
            (Self::Json { .. }, None) => {}
            (Self::Json { turns, .. }, Some(summary)) => {
                let mut turn = json::turn(&summary, game);
                if let Some(Stamp { tick, player }) = stamp {
                    turn["tick"] = json!(tick);
                    turn["player"] = json!(player);
                }
                turns.push(turn);
            }
            (Self::Text(lines), summary) => {
                let player = stamp.map(|stamp| format!("{:<5} ", stamp.player)).unwrap_or_default();
                lines.push(player + &summary.map_or("     swap".to_owned(), |summary| line(&summary, game)));
            }
        }
    }

    pub fn print(self, played: &GameOrMatch) -> Result<()> {
        match (self, played) {
            (Self::Json { start, turns }, _) => {
                let mut value = json!({ "seed": played.seed(), "start": start, "turns": turns });
                if let GameOrMatch::Versus(contest) = played {
                    value["winner"] = json!(contest.winner());
                }
                output::print_json(&value)
            }
            (Self::Text(lines), GameOrMatch::Alone(game)) => {
                output::print(format!("{}\n\n{}", lines.join("\n"), board(game)))
            }
            (Self::Text(lines), GameOrMatch::Versus(contest)) => {
                let [left, right] = Player::BOTH.map(|player| contest.rounds_won(player));
                output::print(format!("{}\n\nrounds won: left {left}, right {right}", lines.join("\n")))
            }
        }
    }
}

fn line(summary: &Summary, game: &Game) -> String {
    let what = match summary {
        Summary::Cascade { steps, is_shuffled } => {
            let cleared = steps.iter().map(|step| step.cleared.len()).sum();
            let shuffled = if *is_shuffled { ", then a shuffle" } else { "" };
            format!("clears {} in {}{shuffled}", count(cleared, "gem"), count(steps.len(), "step"))
        }
        Summary::Shot { landed, popped, dropped, .. } => {
            format!("lands at {},{}, pops {popped}, drops {dropped}", landed.row + 1, landed.column + 1)
        }
    };
    let played = game.history().last().map(ToString::to_string).unwrap_or_default();
    format!("{:>3}. {played:<7} {what}; score {}", game.progress().moves, game.progress().score)
}

fn board(game: &Game) -> String {
    let (progress, rules) = (game.progress(), &game.level().rules);
    let mut text = match game.position() {
        Position::Shooter(playing) => {
            picture_text(&game.rows(), Some(playing.state.seen().board.layout().indent_first_row))
        }
        Position::Match3(_) => picture_text(&game.rows(), None),
    };
    if let Some(jelly) = json::jelly(game) {
        text += &format!("\njelly:\n{}", picture_text(&jelly, None));
    }
    let mut facts =
        vec![format!("score {}", progress.score), format!("{} made", count(progress.moves as usize, "move"))];
    let status = match progress.status {
        Status::Won => format!("won with {}", count(rules.stars_for(progress), "star")),
        Status::Lost(loss) => format!("lost ({})", loss.reason()),
        Status::Playing => {
            facts.extend(rules.moves_left(progress).map(|left| format!("{left} left")));
            if let Position::Shooter(playing) = game.position() {
                let launcher = playing.state.seen().launcher;
                facts.push(format!("loaded {}, next {}", launcher.loaded().symbol(), launcher.next().symbol()));
            }
            "playing".to_owned()
        }
    };
    let unmet = game.tasks().into_iter().filter(|task| !task.is_met);
    let goals: String =
        unmet.map(|task| format!("\ngoal: {}, {} to go", json::goal_name(task.objective), task.left)).collect();
    format!("{text}\n{status}: {}{goals}", facts.join(", ")).trim_start_matches('\n').to_owned()
}
