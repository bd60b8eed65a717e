//! States and turns as `--json` prints them. Rows and columns count from 1.

use bubble_model::level::Jelly;
use bubble_model::{Game, Objective, Place, Position, Rows, Status, row_text};
use serde_json::{Value, json};

use crate::summary::Summary;

pub fn state(game: &Game) -> Value {
    let progress = game.progress();
    let goals = game
        .tasks()
        .into_iter()
        .map(|task| json!({ "goal": goal_name(task.objective), "left": task.left, "met": task.is_met }));
    let mut state = json!({
        "status": progress.status.to_string(),
        "score": progress.score,
        "moves": progress.moves,
        "moves_left": game.level().rules.moves_left(progress),
        "goals": goals.collect::<Value>(),
        "rows": rows(&game.rows()),
    });
    match progress.status {
        Status::Won => state["stars"] = game.level().rules.stars_for(progress).into(),
        Status::Lost(loss) => state["reason"] = loss.reason().into(),
        Status::Playing => {}
    }
    match game.position() {
        Position::Shooter(playing) => {
            let seen = playing.state.seen();
            state["indent_first_row"] = seen.board.layout().indent_first_row.into();
            state["ceiling"] = seen.board.layout().ceiling.into();
            state["loaded"] = json!(seen.launcher.loaded().symbol());
            state["next"] = json!(seen.launcher.next().symbol());
            state["pressure_in"] = playing.puzzle.pressure_in(seen).into();
        }
        Position::Match3(_) => {
            state["jelly"] = jelly(game).map(|jelly| jelly.iter().map(|row| row_text(row)).collect::<Value>()).into()
        }
    }
    state
}

pub fn turn(summary: &Summary, game: &Game) -> Value {
    let mut value = match summary {
        &Summary::Shot { landed, bounces, popped, dropped } => {
            json!({ "landed": place(landed), "bounces": bounces, "popped": popped, "dropped": dropped })
        }
        Summary::Cascade { steps, is_shuffled } => {
            let steps = steps.iter().map(|step| {
                let cleared: Value = step.cleared.iter().copied().map(place).collect();
                json!({ "cleared": cleared, "points": step.points, "rows": rows(step.rows) })
            });
            json!({ "steps": steps.collect::<Value>(), "shuffled": is_shuffled })
        }
    };
    value["move"] = game.history().last().map(ToString::to_string).into();
    value["state"] = state(game);
    value
}

/// The jelly that is left, if any is.
pub fn jelly(game: &Game) -> Option<Vec<Vec<Jelly>>> {
    let Position::Match3(playing) = game.position() else { return None };
    let board = &playing.state.seen().board;
    let rows = board.jelly_rows(playing.puzzle.grid()).into_iter();
    board.jellied().any().then(|| rows.map(|row| row.into_iter().map(Jelly).collect()).collect())
}

pub fn goal_name(objective: Objective) -> String {
    match objective {
        Objective::Collect(colour) => format!("collect {colour}"),
        Objective::Clear => "clear".to_owned(),
        Objective::Score => "score".to_owned(),
        Objective::Rescue => "rescue".to_owned(),
        Objective::Jelly => "jelly".to_owned(),
    }
}

fn rows(rows: &Rows) -> Value {
    rows.iter().map(|row| row_text(row)).collect()
}

fn place(place: Place) -> Value {
    json!([place.row + 1, place.column + 1])
}
