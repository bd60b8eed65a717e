//! Judging the goal and the stars, for both puzzles.

use std::num::NonZeroU32;

use super::key::Key;
use super::painting::{Painting, Pictures};
use super::picture::read_cells;
use super::settings::Settings;
use super::value::{Kind, Value};
use crate::cell::{Cell, Piece};
use crate::colour::Colour;
use crate::goal::Goal;
use crate::problem::Problem;
use crate::rules::{Rules, Stars};
use crate::shooter::Deal;

pub(super) fn rules(settings: &Settings, pictures: &Pictures, problems: &mut Vec<Problem>) -> Rules {
    let unless_zero = |key| NonZeroU32::new(settings.number(key));
    let goal = Goal {
        clear: settings.switch(Key::GoalClear),
        score: settings.optional_number(Key::GoalScore).map(u64::from),
        collect: if let Some(Value::Counts(counts)) = settings.value(Key::GoalCollect) { counts } else { [0; 8] },
        rescue: settings.switch(Key::GoalRescue),
        jelly: settings.switch(Key::GoalJelly),
    };
    let rules = Rules {
        colours: settings.number(Key::Colours),
        add_colour_every: unless_zero(Key::AddColourEvery),
        moves: unless_zero(Key::Moves),
        move_bonus: settings.number(Key::MoveBonus),
        points: settings.number(Key::Points),
        streak: settings.number(Key::Streak),
        hurry: unless_zero(Key::Hurry),
        goal,
        stars: stars(settings, problems),
    };
    problems.extend(check_endless(settings, &goal));
    if pictures.is_exact {
        check_reach(settings, &pictures.painting, &rules, problems);
    }
    rules
}

fn check_endless(settings: &Settings, goal: &Goal) -> Option<Problem> {
    match (settings.switch(Key::GoalEndless), goal.is_endless()) {
        (true, false) => {
            let problem =
                Problem::error(settings.span(&[Key::GoalEndless]), "`endless` stands alone, since it is never won");
            Some(problem.with_fix("remove it, or the other goals"))
        }
        (false, true) if !settings.refused.iter().any(|key| key.path().0 == "goal") => {
            let problem = Problem::error(settings.goal?, "the goal asks for nothing");
            Some(problem.with_fix("list something to do, or set `endless = true`"))
        }
        _ => None,
    }
}

/// Refuses a goal that asks for what the level can never give.
fn check_reach(settings: &Settings, painting: &Painting, rules: &Rules, problems: &mut Vec<Problem>) {
    let mut refuse = |key, cause: &str, fix: &str| {
        let problem = Problem::error(settings.span(&[key, Key::Points]), format!("the goal cannot be met: {cause}"));
        problems.push(problem.with_fix(fix));
    };
    let painted =
        |piece| painting.rows.iter().chain(&painting.incoming).flatten().filter(|cell| cell.piece == piece).count();
    let goal = &rules.goal;

    if goal.rescue && painted(Piece::Creature) == 0 && !settings.is_refused(Key::Incoming) {
        refuse(Key::GoalRescue, "there is no creature to rescue", "paint one as `$`");
    }
    if goal.jelly && painting.jelly.iter().flatten().all(|jelly| jelly.0 == 0) && !settings.is_refused(Key::Jelly) {
        refuse(Key::GoalJelly, "there is no jelly", "paint some in `board.jelly`");
    }
    let shooter_points = || settings.number(Key::DropPoints) + settings.number(Key::BankBonus);
    if goal.score.is_some() && rules.points == 0 && (settings.kind == Kind::Match3 || shooter_points() == 0) {
        refuse(Key::GoalScore, "nothing scores any points", "raise `rules.points`");
    }

    let drawn = rules.palette(rules.moves.map_or(u32::from(u16::MAX) << 8, |limit| limit.get() - 1));
    let queue = settings.text(Key::Queue).and_then(|queue| read_cells(&queue, Kind::Shooter)).unwrap_or_default();
    let supply = |colour: Colour| {
        let painted = painted(Piece::Colour(colour));
        let count = painted + queue.iter().filter(|cell| cell.piece == Piece::Colour(colour)).count();
        let is_dealt = settings.kind == Kind::Shooter
            && if settings.choice::<Deal>(Key::Deal) == Deal::Any { painted > 0 } else { count > 0 };
        if is_dealt { usize::MAX } else { count }
    };
    let is_special = |cell: &Cell| cell.power.is_some() || cell.piece == Piece::Rainbow;
    let can_blast = settings.switch(Key::Specials) || painting.rows.iter().flatten().any(is_special);
    for colour in (goal.counted() - drawn).colours().filter(|_| !settings.is_refused(Key::Colours)) {
        let cause = match supply(colour) {
            0 => format!("{colour} never appears"),
            count if count < goal.collect[colour as usize] as usize => format!("the level has only {count} {colour}"),
            ..3 if !can_blast => format!("there is too little {colour} to match, and no special gem to clear it"),
            _ => continue,
        };
        refuse(Key::GoalCollect, &cause, &format!("paint enough of it, or raise `colours` to {}", colour as usize + 1));
    }
}

fn stars(settings: &Settings, problems: &mut Vec<Problem>) -> Option<Stars> {
    let pair = |key| if let Some(Value::Pair(pair)) = settings.value(key) { Some(pair) } else { None };
    let (span, limit) = (settings.span(&[Key::StarScores, Key::StarMoves]), settings.number(Key::Moves));
    let (stars, problem) = match (pair(Key::StarScores), pair(Key::StarMoves)) {
        (None, None) => return None,
        (Some(_), Some(_)) => (None, Some(Problem::error(span, "`stars` takes `score` or `moves`, not both"))),
        (Some([second, third]), None) | (None, Some([third, second])) if second > third => (
            None,
            Some(Problem::error(span, "the third star is easier than the second").with_fix("swap the two numbers")),
        ),
        _ if settings.switch(Key::GoalEndless) => {
            (None, Some(Problem::warning(span, "an endless level is never won, so it earns no stars")))
        }
        (Some(scores), None) if settings.optional_number(Key::GoalScore).is_some_and(|goal| goal >= scores[1]) => {
            let warning =
                Problem::warning(span, "every win earns three stars, as the goal's score is as high as theirs");
            (Some(Stars::Score(scores)), Some(warning.with_fix("raise the stars' scores")))
        }
        (Some(scores), None) => {
            let is_farmable = limit == 0 && !settings.is_refused(Key::Moves);
            let warning = Problem::warning(span, "score stars with no move limit reward wasted shots");
            (
                Some(Stars::Score(scores)),
                is_farmable.then(|| warning.with_fix("set `rules.moves`, or use `moves` stars")),
            )
        }
        (None, Some(moves)) => {
            let warning = Problem::warning(span, format!("every win earns three stars, as the move limit is {limit}"));
            (Some(Stars::Moves(moves)), (1..=moves[1]).contains(&limit).then_some(warning))
        }
    };
    problems.extend(problem);
    stars
}
