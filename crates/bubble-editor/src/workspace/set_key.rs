//! Setting a key as a designer means it, which may take other changes to the file.

use bubble_model::level::{EditError, Value};
use bubble_model::{Draft, Key, Kind};

use super::grid::repaint;

/// The draft with a key set, or with `None` back at its default.
pub fn set_key(draft: &Draft, key: Key, value: Option<Value>) -> Result<Draft, EditError> {
    match (key, value) {
        (Key::Kind, value) => {
            set_kind(draft, if value == Some(Value::Choice("match3")) { Kind::Match3 } else { Kind::Shooter })
        }
        (Key::Columns, Some(Value::Number(columns))) => repaint(draft, |grid| grid.set_columns(columns as usize)),
        (Key::RandomRows, Some(Value::Number(rows))) => repaint(draft, |grid| grid.set_random_rows(rows as usize)),
        (Key::Incoming, Some(Value::Number(rows))) => repaint(draft, |grid| grid.set_incoming(rows as usize)),
        (Key::Rows, Some(Value::Number(rows))) => repaint(draft, |grid| grid.set_height(rows as usize)),
        (Key::ShortRows, value) => repaint(draft, |grid| grid.set_short_rows(value == Some(Value::Switch(true)))),
        (Key::IndentFirstRow, Some(Value::Switch(on))) => repaint(draft, |grid| grid.set_indent(Some(on))),
        (Key::StarScores, value @ Some(_)) => draft.with(key, value)?.with(Key::StarMoves, None),
        (Key::StarMoves, value @ Some(_)) => draft.with(key, value)?.with(Key::StarScores, None),
        (_, value) if key.path().0 == "goal" => set_goal(draft, key, value),
        (_, value) => draft.with(key, value),
    }
}

/// One kind's board means nothing to the other, so it starts afresh; the rest is kept.
fn set_kind(draft: &Draft, kind: Kind) -> Result<Draft, EditError> {
    if draft.painting().is_some_and(|painting| painting.kind == kind) {
        return Ok(draft.clone());
    }
    let mut dropped = Key::ALL.iter().filter(|key| key.path().0 == "board" || !key.belongs_to(kind));
    let draft = dropped.try_fold(draft.clone(), |draft, &key| draft.with(key, None))?;
    let draft = draft.with(Key::Kind, (kind == Kind::Match3).then_some(Value::Choice("match3")))?;
    draft.with(Key::RandomRows, Some(Value::Number(if kind == Kind::Match3 { 9 } else { 4 })))
}

/// A `[goal]` table replaces the default goal, so all that was in force is written out with the change.
fn set_goal(draft: &Draft, changed: Key, value: Option<Value>) -> Result<Draft, EditError> {
    let asks = |value: &Value| ![Value::Switch(false), Value::Counts([0; 8])].contains(value);
    let value = value.filter(asks);
    let (mut edited, mut is_empty) = (draft.clone(), true);
    let goals = Key::ALL.iter().copied().filter(|key| key.path().0 == "goal").map(|key| {
        let is_excluded = value.is_some() && (key == Key::GoalEndless || changed == Key::GoalEndless);
        (key, if key == changed { value.clone() } else { draft.value(key).filter(|value| asks(value) && !is_excluded) })
    });
    // Keys are added before others are removed, so that the table and its comments stay.
    let (wanted, unwanted): (Vec<_>, Vec<_>) = goals.partition(|(_, value)| value.is_some());
    for (key, value) in wanted {
        (edited, is_empty) = (edited.with(key, value)?, false);
    }
    if is_empty {
        // With no table at all, the goal that has just been turned off would come back.
        edited = edited.with(Key::GoalEndless, Some(Value::Switch(false)))?;
    }
    let mut unwanted =
        unwanted.into_iter().filter(|(key, _)| draft.has(*key) && !(is_empty && *key == Key::GoalEndless));
    unwanted.try_fold(edited, |draft, (key, _)| draft.with(key, None))
}
