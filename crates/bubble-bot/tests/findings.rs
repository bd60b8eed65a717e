//! What a playtest says of its own figure.

mod support;

use bubble_bot::{Bot, Code, Playtest, Recipe, Review, Tally};
use bubble_model::Kind;

use crate::support::{level, sample};

fn reviewed(bot: Bot, games: u32, text: &str) -> (Tally, Review) {
    let (level, playtest) = (level(text), Playtest { bot, games, seed: 0 });
    let tally = playtest.run(&level);
    (tally.clone(), playtest.review(&level, &tally, &|_| true))
}

fn codes(text: &str) -> Vec<Code> {
    reviewed(Bot::Casual, 1000, text).1.findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn each_misleading_level_gets_its_own_finding_and_no_other() {
    for (name, expected) in [
        ("bank", None),
        ("obvious", None),
        ("puzzle", Some(Code::NeedsPlanning)),
        ("puzzle-wide", Some(Code::NeedsPlanning)),
        ("puzzle-impossible", Some(Code::Impossible)),
        ("luck", Some(Code::Luck)),
        ("tower", Some(Code::Deal)),
        ("timer", Some(Code::Timer)),
        ("deadend", Some(Code::Unreachable)),
        ("deadjelly", Some(Code::Unreachable)),
        ("sealed-by-stones", Some(Code::Unreachable)),
        ("stale-stars", Some(Code::StarsTooHard)),
        ("stars-below-goal", Some(Code::StarsTooEasy)),
    ] {
        assert_eq!(codes(&sample(name)), Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn a_level_that_its_random_cells_decide_is_found_out() {
    assert!(
        codes("colours = 2\nboard.rows = '. ? ? . .'\nrules = { moves = 1, queue = 'R', swap = false }")
            .contains(&Code::Deal)
    );
}

#[test]
fn a_long_chase_after_the_last_few_bubbles_is_found_out() {
    let rows = "['R R R R R R R R R R R R . G . B', 'R R R R R R R R R R R R . . . .']";
    assert!(
        codes(&format!("board.rows = {rows}\nrules = {{ pressure = 'none', queue = 'R' }}"))
            .contains(&Code::SlowEnding)
    );
}

#[test]
fn games_that_are_cut_off_are_not_losses() {
    let (tally, review) = reviewed(Bot::Casual, 8, &sample("long"));
    assert_eq!((tally.finished(), tally.interval(), review.findings[0].code), (0, (0.0, 1.0), Code::CutOff));
}

#[test]
fn one_game_repeated_is_one_sample() {
    let width = |bot| {
        let (low, high) = reviewed(bot, 200, &sample("fixed-seed")).0.interval();
        high - low
    };
    assert!(width(Bot::Greedy) > 0.75 && width(Bot::Casual) < 0.15);
}

#[test]
fn the_spread_between_deals_is_given_unless_there_is_only_one() {
    let [tower, fixed] = ["tower", "fixed-seed"].map(|name| reviewed(Bot::Casual, 400, &sample(name)).1.deals);
    assert!(tower.is_some_and(|deals| deals.easy > deals.hard + 0.2) && fixed.is_none(), "{tower:?}");
}

#[test]
fn a_change_on_the_same_seeds_is_known_more_closely_than_either_rate() {
    let with = |moves| {
        Playtest { bot: Bot::Casual, games: 1000, seed: 0 }
            .run(&level(&format!("board.random_rows = 4\nrules.moves = {moves}")))
    };
    let (before, after) = (with(24), with(23));
    let (change, margin) = after.change_from(&before).unwrap();
    assert!((change - (after.win_rate() - before.win_rate())).abs() < 1e-9 && change < -margin);
    assert!(margin < (after.interval().1 - after.interval().0) / 2.0);
    assert_eq!(after.change_from(&after), Some((0.0, 0.0)));
}

#[test]
fn generated_levels_seldom_have_a_finding() {
    let recipes = (0..8).flat_map(|seed| [Kind::Shooter, Kind::Match3].map(|kind| Recipe::new(kind, seed)));
    let found: Vec<Code> = recipes.flat_map(|recipe| codes(recipe.generate().unwrap().draft.text())).collect();
    assert!(found.len() <= 2, "{found:?}");
}
