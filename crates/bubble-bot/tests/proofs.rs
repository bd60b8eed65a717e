//! The prover, against brute force; and what rests on it.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bubble_bot::{Bot, Playtest, Proof, Verdict, hint, solve};
use bubble_model::match3::Swap;
use bubble_model::shooter::{self, Aim};
use bubble_model::{Dice, Draft, Game, Level, Move, Place, Position, Status, Stream, Turn};

use crate::support::{level, sample};

/// Every move that the rules might take, with nothing known of which are alike.
fn every_turn(game: &Game) -> Vec<Vec<Move>> {
    if let Position::Shooter(_) = game.position() {
        let shots = || Aim::all().map(|aim| Move::from(shooter::Move::Shoot(aim)));
        return shots()
            .map(|shot| vec![shot])
            .chain(shots().map(|shot| vec![shooter::Move::Swap.into(), shot]))
            .collect();
    }
    let places: Vec<Place> = Place::each(&game.rows()).map(|(place, _)| place).collect();
    let swaps = places.iter().flat_map(|&from| places.iter().map(move |&to| Swap { from, to }));
    swaps.filter(|swap| swap.is_between_neighbours()).map(|swap| vec![swap.into()]).collect()
}

/// Adds every win from here, as what each of its turns did.
fn brute_force(game: &Game, deeds: &[String], wins: &mut BTreeSet<Vec<String>>) {
    let mut outcomes = BTreeMap::new();
    for moves in every_turn(game) {
        let mut after = game.clone();
        let Ok(turns) = moves.iter().map(|&played| after.play(played)).collect::<Result<Vec<_>, _>>() else { continue };
        let (deed, manner) = match (turns.last(), moves.last()) {
            (Some(Turn::Shooter(events)), _) => {
                let shooter::Event::Landed { place, piece, bounces, .. } = events[0] else { panic!() };
                (format!("{piece:?} {place}"), format!("{bounces} {}", moves.len()))
            }
            (_, Some(&Move::Match3(Swap { from, to }))) => {
                (format!("{} {}", from.min(to), from.max(to)), from.to_string())
            }
            _ => panic!(),
        };
        outcomes.entry((deed, manner)).or_insert(after);
    }
    for ((deed, _), after) in outcomes {
        let deeds = [deeds, &[deed]].concat();
        match after.progress().status {
            Status::Won => _ = wins.insert(deeds),
            Status::Playing => brute_force(&after, &deeds, wins),
            Status::Lost(_) => {}
        }
    }
}

fn random_puzzle(seed: u32) -> Option<Arc<Level>> {
    let mut dice = Dice::new(seed, Stream::Other);
    let mut pick =
        |from: &str| from.split(',').nth(dice.below(from.split(',').count() as u32) as usize).unwrap().to_owned();
    let text = if seed.is_multiple_of(2) {
        let rows = [4, 3].map(|length| (0..length).map(|_| pick("?,?,?,?,?,R2,#,@,*")).collect::<Vec<_>>().join(" "));
        let goal = pick("clear = true,score = 90,score = 150,collect = { red = 4 }");
        let rules = pick("swap = false,queue = 'R',bank_bonus = 20,pressure_after = 1");
        format!(
            "colours = 2\nboard = {{ rows = {rows:?}, max_rows = 5, short_rows = true }}\nrules = {{ moves = 2, {rules} }}\ngoal.{goal}"
        )
    } else {
        let rows = [(); 4].map(|()| (0..4).map(|_| pick("?,?,?,?,?,?,?,?,?,R=,G+,B|,@")).collect::<Vec<_>>().join(" "));
        format!(
            "kind = 'match3'\ncolours = 5\nboard.rows = {rows:?}\nrules.moves = 3\ngoal.score = {}",
            pick("150,500,1500")
        )
    };
    Draft::read("puzzle", &text).level().cloned()
}

#[test]
fn proofs_agree_with_brute_force_on_random_puzzles_of_both_kinds() {
    let mut verdicts = BTreeSet::new();
    for (seed, level) in (0..120).filter_map(|seed| Some((seed, random_puzzle(seed)?))) {
        let (proof, mut wins) = (Proof::thorough(&level, seed), BTreeSet::new());
        brute_force(&Game::new(level.clone(), seed), &[], &mut wins);
        let shortest = wins.iter().map(|win| win.len() as u32).min();
        assert_eq!((proof.solutions, proof.shortest), (Some(wins.len() as u64), shortest), "{seed}: {}", level.text());
        assert_eq!(proof.verdict, if wins.is_empty() { Verdict::Impossible } else { Verdict::Solvable });
        assert_eq!(
            proof.win.map(|win| (win.progress().status, win.progress().moves)),
            shortest.map(|moves| (Status::Won, moves))
        );
        verdicts.insert((seed % 2, wins.is_empty()));
    }
    assert_eq!(verdicts.len(), 4, "each kind has had both verdicts");
}

#[test]
fn a_fine_puzzle_is_told_from_an_impossible_one() {
    let [fine, impossible] =
        ["puzzle", "puzzle-impossible"].map(|name| Proof::quick(&level(&sample(name)), 0, &|| true));
    assert_eq!((fine.verdict, fine.shortest, fine.solutions), (Verdict::Solvable, Some(3), Some(1)));
    assert_eq!(
        (impossible.verdict, impossible.solutions, impossible.tolerance()),
        (Verdict::Impossible, Some(0), None)
    );
}

#[test]
fn the_win_that_is_given_is_the_easiest_to_aim_and_has_the_tolerance_that_is_said() {
    let level = level("board.rows = '. . R R . .'\nrules.moves = 1");
    let wins_with = |aim| {
        let mut game = Game::new(level.clone(), 0);
        let Ok(Turn::Shooter(events)) = game.play(shooter::Move::Shoot(aim).into()) else { panic!() };
        let shooter::Event::Landed { place, bounces, .. } = events[0] else { panic!() };
        (game.progress().status == Status::Won).then_some((place, bounces))
    };
    let landings: Vec<_> = Aim::all().map(wins_with).collect();
    let widest = landings.chunk_by(|a, b| a == b).filter(|run| run[0].is_some()).map(<[_]>::len).max().unwrap();
    assert_eq!(Proof::thorough(&level, 0).tolerance(), Some(widest as f64 / 4.0));
}

#[test]
fn nothing_is_claimed_beyond_what_was_searched() {
    let level = level("colours = 5\nboard.random_rows = 6\nrules.moves = 6");
    let (stopped, quick) = (Proof::quick(&level, 1, &|| false), Proof::quick(&level, 1, &|| true));
    assert_eq!((stopped.verdict, stopped.searched), (Verdict::Unknown, 0));
    assert!(quick.verdict == Verdict::Unknown && quick.solutions.is_none() && (2..6).contains(&quick.searched));
}

#[test]
fn following_the_hint_solves_a_puzzle() {
    let mut game = Game::new(level(&sample("puzzle")), 0);
    while let Some(&played) = hint(&game).first() {
        game.play(played).unwrap();
    }
    assert_eq!(game.progress().status, Status::Won);
}

#[test]
fn the_solver_wins_a_deal_that_only_the_weaker_bots_do() {
    assert!(solve(&level(&sample("solver-misses")), 14).is_some());
}

#[test]
fn a_goal_that_is_walled_in_is_warned_of_at_its_cells() {
    for (name, cells) in [("deadend", 1), ("deadjelly", 1), ("sealed-by-stones", 4)] {
        let draft = Draft::read(name, &sample(name));
        let [warning] = draft.problems() else { panic!("{name} has {:?}", draft.problems()) };
        assert!(warning.cause.starts_with("the goal cannot be met") && warning.cells.len() == cells, "{warning:?}");
        assert_eq!(Proof::thorough(draft.level().unwrap(), 0).verdict, Verdict::Impossible);
    }
}

#[test]
fn no_bot_wins_a_random_level_whose_goal_is_said_to_be_out_of_reach() {
    let mut warned = 0;
    for seed in 0..3000 {
        let mut dice = Dice::new(seed, Stream::Other);
        let mut row = |length| {
            (0..length).map(|_| ["R", "#", "#", "$", "."][dice.below(5) as usize]).collect::<Vec<_>>().join(" ")
        };
        let (rows, goal) = ([row(5), row(4), row(5)], ["clear", "rescue"][seed as usize % 2]);
        let text =
            format!("board = {{ rows = {rows:?}, short_rows = true }}\nrules.pressure = 'none'\ngoal.{goal} = true");
        if let Some(level) = Draft::read("test", &text).level().filter(|level| level.unreachable().is_some()) {
            warned += 1;
            assert_eq!(Playtest { bot: Bot::Random, games: 10, seed }.run(level).wins(), 0, "{text}");
        }
    }
    assert!(warned > 100, "{warned}");
}
