use bubble_bot::{Bot, Playtest};
use egui::Key;

use crate::rig::Rig;

const LIMITED: &str = "# Mine.\ncolours = 3\n[board]\ncolumns = 6\nrandom_rows = 3\n[rules]\nmoves = 9\n";

fn win_rate(rig: &Rig) -> f64 {
    Playtest { bot: Bot::Casual, games: 1000, seed: 0 }.run(rig.editor().document().draft().level().unwrap()).win_rate()
}

fn wait_for_bots(rig: &mut Rig) {
    rig.wait_until(|rig| !rig.editor().is_busy());
}

#[test]
fn the_win_rate_is_that_of_the_level_as_it_now_is() {
    let mut rig = Rig::new(LIMITED);
    wait_for_bots(&mut rig);
    let before = format!("{:.0}%", 100.0 * win_rate(&rig));
    assert!(rig.shows(&before) && rig.shows("Shots needed to win"));

    rig.enter("Move limit", "1");
    assert!(!rig.shows(&before), "the last level's result is still on show");
    wait_for_bots(&mut rig);
    assert!(rig.shows("expert 0%"));
    rig.stroke(&[(8, 1)]);
    assert!(!rig.shows("expert"), "a level with errors has no result");
}

#[test]
fn nothing_is_repainted_once_the_bots_are_done() {
    let mut rig = Rig::new(LIMITED);
    rig.click("Trouble spots");
    wait_for_bots(&mut rig);
    rig.run_steps(20);
    assert_eq!(rig.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay, std::time::Duration::MAX);
}

#[test]
fn a_win_can_be_watched() {
    let mut rig = Rig::new(LIMITED);
    wait_for_bots(&mut rig);
    rig.click("Watch a win");
    assert!(rig.shows("Watching a bot win"));
    rig.wait_until(|rig| rig.shows("Won:"));
}

#[test]
fn tuning_reaches_the_win_rate_as_one_step() {
    let mut rig = Rig::new(&LIMITED.replace("moves = 9", "moves = 40"));
    rig.click("Tune…");
    rig.wait_until(|rig| rig.shows("fresh games"));
    rig.click("Apply");
    assert!((win_rate(&rig) - 0.6).abs() < 0.08 && rig.text().contains("stars") && rig.text().contains("# Mine."));
    rig.ctrl(Key::Z);
    assert!(!rig.is_unsaved());
}

#[test]
fn stars_are_suggested() {
    let mut rig = Rig::new(LIMITED);
    rig.click("Suggest stars");
    rig.wait_until(|rig| rig.text().contains("stars = { moves = ["));
}

#[test]
fn a_level_starts_from_any_template_or_from_the_generator() {
    let mut rig = Rig::with_files(&[], None);
    for template in ["Classic shooter", "Puzzle shooter", "Tall shooter", "Match-3 with jelly"] {
        let before = rig.text();
        rig.menu(&["File", "New level", template]);
        assert!(rig.text() != before && rig.shows("No problems"), "{template}");
    }
    rig.menu(&["File", "New level", "Generated…"]);
    rig.wait_until(|rig| rig.shows("the casual bot wins"));
    rig.click("Use this");
    assert!(rig.text().contains("stars") && rig.shows("No problems") && rig.is_unsaved());
}

#[test]
fn tuning_replaces_the_designers_stars_only_if_asked_and_says_so() {
    let starred = format!("stars.score = [111, 222]\n{}", LIMITED.replace("moves = 9", "moves = 40"));
    for is_asked in [false, true] {
        let mut rig = Rig::new(&starred);
        rig.click("Tune…");
        if is_asked {
            rig.click("Replace the stars too");
        }
        rig.wait_until(|rig| rig.shows(if is_asked { "The stars change from 111" } else { "The stars stay at 111" }));
        rig.click("Apply");
        let text = rig.text();
        assert!(text.contains("[111, 222]") != is_asked && text != starred, "{text}");
    }
}

#[test]
fn a_puzzles_verdict_and_findings_are_shown_beside_its_win_rate() {
    let mut rig = Rig::new(include_str!("../../../bubble-bot/tests/levels/puzzle.toml"));
    rig.wait_until(|rig| !rig.editor().is_busy());
    assert!(rig.shows("Proven: solvable, 3 moves at the least, 1 solution") && rig.shows("It takes a plan"));
    rig.stroke(&[(1, 7)]);
    rig.wait_until(|rig| rig.shows("Proven: impossible"));
}

#[test]
fn the_change_that_an_edit_made_is_shown() {
    let mut rig = Rig::new("board.rows = '. . R R . .'\nrules.moves = 1");
    rig.wait_until(|rig| !rig.editor().is_busy());
    assert!(!rig.shows("since the last edit"));
    rig.type_in("3");
    rig.stroke(&[(1, 1)]);
    rig.wait_until(|rig| !rig.editor().is_busy());
    assert!(rig.shows("−100 ±0 since the last edit"));
}
