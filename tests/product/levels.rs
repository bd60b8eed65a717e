//! The levels that ship.

use std::collections::HashSet;
use std::sync::Arc;

use bubble_bot::{Bot, Playtest, solve};
use bubble_model::{Kind, Level, Recording, Status, Words};
use bubble_storage::Shipped;
use bubble_storage::Storage;

/// Each region's folder, and the percentage of games that the casual bot should win across it.
const REGIONS: [(&str, f64); 5] =
    [("1-shallows", 75.0), ("2-reef", 65.0), ("3-kelp", 55.0), ("4-wreck", 45.0), ("5-abyss", 35.0)];
/// How far each level is from its region's percentage: an easier one follows each hard one.
const WAVE: [i8; 24] = [18, 12, 6, 14, 2, -8, 12, 5, -3, -12, 10, 2, -6, -14, 9, 0, -8, -15, 8, -2, -10, 4, -6, -15];
/// The first levels of the game, which anyone should win.
const TEACHING: usize = 5;
/// Two standard errors of the difference between two percentages here, at most.
const NOISE: f64 = 4.5;

fn pack(folder: &str) -> Vec<Arc<Level>> {
    let pack = Shipped::packs().into_iter().find(|pack| pack.folder.ends_with(folder)).unwrap();
    pack.levels.iter().map(|path| Shipped.draft(path).level().unwrap().clone()).collect()
}

fn percent(bot: Bot, level: &Level) -> f64 {
    100.0 * Playtest { bot, games: 1000, seed: 7 }.run(level).win_rate()
}

/// Gives the casual bot's percentage.
fn assert_skill_matters(level: &Level, is_teaching: bool) -> f64 {
    let [random, casual, expert] = [Bot::Random, Bot::Casual, Bot::Expert].map(|bot| percent(bot, level));
    assert!(
        (is_teaching || random < 10.0) && casual >= 15.0 && expert >= 50.0,
        "{}: {random}, {casual}, {expert}",
        level.id
    );
    let novice = percent(Bot::Novice, level);
    assert!(novice < casual + NOISE && casual < expert + NOISE, "{}: {novice}, {casual}, {expert}", level.id);
    assert!(level.rules.stars.is_some(), "{}", level.id);
    casual
}

#[test]
fn every_level_is_free_of_problems_translated_and_has_a_replayed_win() {
    for pack in Shipped::packs() {
        assert_eq!(pack.problems, []);
        for path in &pack.levels {
            let draft = Shipped.draft(path);
            assert!(draft.problems().is_empty(), "{}", draft.report(&path.display().to_string(), false));
            let level = draft.level().unwrap();
            let is_translated = |words: &Words| words.in_language("zh") != words.in_language("en");
            assert!(
                is_translated(&level.name) && level.hint.iter().all(is_translated) && draft.text().starts_with("# "),
                "{}",
                level.id
            );
            if !level.rules.goal.is_endless() {
                let recording = Recording::of(solve(level, 1).unwrap_or_else(|| panic!("no win of {}", level.id)))
                    .to_toml()
                    .unwrap();
                let replayed = Recording::read(&recording).unwrap().replay(|_, _, _| {}).unwrap();
                assert_eq!(replayed.game(None).progress().status, Status::Won);
            }
        }
    }
}

#[test]
fn each_region_has_24_levels_of_which_a_third_are_match_3_and_no_name_is_used_twice() {
    let mut names = HashSet::new();
    for levels in REGIONS.map(|(folder, _)| pack(folder)) {
        assert_eq!((levels.len(), levels.iter().filter(|level| level.kind() == Kind::Match3).count()), (24, 8));
        levels.iter().for_each(|level| assert!(names.insert(level.name.in_language("en").to_owned()), "{}", level.id));
    }
}

#[test]
fn every_campaign_level_keeps_its_win_rate_in_its_band() {
    for (region, (folder, mean)) in REGIONS.into_iter().enumerate() {
        for (index, level) in pack(folder).iter().enumerate() {
            let (is_teaching, target) = (region == 0 && index < TEACHING, mean + f64::from(WAVE[index]));
            let band = match (region, index) {
                _ if is_teaching => 90.0..=100.0,
                // The first match-3 level is a lesson too.
                (0, TEACHING) => 78.0..=92.0,
                _ => target - 7.0..=target + 7.0,
            };
            let casual = assert_skill_matters(level, is_teaching);
            assert!(band.contains(&casual), "{folder}/{}: {casual} is not in {band:?}", level.id);
            assert!(band.contains(&level.target.unwrap().into()), "{}", level.id);
        }
    }
}

#[test]
fn the_ten_classic_levels_grow_harder() {
    let rates: Vec<f64> = pack("classic").iter().map(|level| assert_skill_matters(level, false)).collect();
    assert!(rates.len() == 10 && rates.is_sorted_by(|easier, harder| easier > harder), "{rates:?}");
}
