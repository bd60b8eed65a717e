//! States and turns as `--json` prints them. Rows and columns count from 1.

use bubble_model::level::Jelly;
use bubble_model::{Game, Objective, Place, Position, Rows, Status, Turn, match3, row_text, shooter};
use serde_json::{Value, json};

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

/// `None` for a shooter's `swap`, which is no turn.
pub fn turn(turn: &Turn, game: &Game) -> Option<Value> {
    let mut value = match turn {
        Turn::Shooter(events) => shooter_turn(events)?,
        Turn::Match3(events) => match3_turn(events),
    };
    value["move"] = game.history().last().map(ToString::to_string).into();
    value["state"] = state(game);
    Some(value)
}

fn shooter_turn(events: &[shooter::Event]) -> Option<Value> {
    let &shooter::Event::Landed { place: landed, bounces, .. } = events.first()? else { return None };
    let mut turn = json!({ "landed": place(landed), "bounces": bounces, "popped": 0, "dropped": 0 });
    for event in events {
        match event {
            shooter::Event::Popped { bubbles, .. } => turn["popped"] = bubbles.len().into(),
            shooter::Event::Dropped { bubbles, .. } => turn["dropped"] = bubbles.len().into(),
            _ => {}
        }
    }
    Some(turn)
}

fn match3_turn(events: &[match3::Event]) -> Value {
    let clearings =
        events.iter().filter_map(|event| if let match3::Event::Cleared(step) = event { Some(step) } else { None });
    let refills =
        events.iter().filter_map(|event| if let match3::Event::Refilled(rows) = event { Some(rows) } else { None });
    let steps = clearings.zip(refills).map(|(step, refilled)| {
        let cleared: Value = step.cleared.iter().map(|cleared| place(cleared.0)).collect();
        json!({ "cleared": cleared, "points": step.points, "rows": rows(refilled) })
    });
    json!({ "steps": steps.collect::<Value>(), "shuffled": events.iter().any(|event| matches!(event, match3::Event::Shuffled(_))) })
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
        other => format!("{other:?}").to_lowercase(),
    }
}

fn rows(rows: &Rows) -> Value {
    rows.iter().map(|row| row_text(row)).collect()
}

fn place(place: Place) -> Value {
    json!([place.row + 1, place.column + 1])
}
