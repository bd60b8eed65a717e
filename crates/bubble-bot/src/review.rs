//! Saying in plain words why a playtest's figure should not be taken at face value.

use std::cell::LazyCell;
use std::sync::Arc;

use bubble_model::{Kind, Level, Place};

use crate::bot::Bot;
use crate::deals::{DealSpread, Deals};
use crate::playtest::{MAX_MOVES, Playtest, Shared};
use crate::prove::{Proof, Verdict};
use crate::solve::solve;
use crate::tally::Tally;

/// For each other bot that a finding rests on.
const GAMES: u32 = 400;
/// A difference between win rates that is worth speaking of, and that chance seldom makes in that many games.
const CLEAR_GAP: f64 = 0.08;
/// Below this, a level is hardly won.
const HARDLY: f64 = 0.1;
/// Above this, it is not often lost.
const SELDOM_LOST: f64 = 0.75;
/// The least gap between the win rates of a hard starting board and an easy one that is worth speaking of.
const WIDE_SPREAD: f64 = 0.2;
/// Fewer wins than this say nothing of stars or endings.
const ENOUGH_WINS: u32 = 20;

/// Scripts know these by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    Unreachable,
    Impossible,
    CutOff,
    OneGame,
    NeedsPlanning,
    Luck,
    Deal,
    Timer,
    SlowEnding,
    StarsTooHard,
    StarsTooEasy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    pub message: String,
    /// Of the starting board.
    pub cells: Vec<Place>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub findings: Vec<Finding>,
    pub deals: Option<DealSpread>,
}

fn finding(code: Code, message: String) -> Finding {
    Finding { code, message, cells: Vec::new() }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Playtest {
    /// Looks into this playtest's `tally`, with more games where those are needed. `random` and `greedy` are only
    /// yardsticks, so no more are played for them.
    pub fn review(self, level: &Arc<Level>, tally: &Tally, go_on: &(dyn Fn(u32) -> bool + Sync)) -> Review {
        if level.rules.goal.is_endless() {
            return Review::default();
        } else if let Some(unreachable) = level.unreachable() {
            let message = format!("No number of moves would do: {}.", unreachable.cause);
            return Review {
                findings: vec![Finding { code: Code::Unreachable, message, cells: unreachable.cells }],
                deals: None,
            };
        }
        let mut findings = Vec::from_iter([cut_off(tally), one_game(tally), slow_ending(tally)].into_iter().flatten());
        if matches!(self.bot, Bot::Random | Bot::Greedy) || tally.finished() <= tally.cut_off() {
            return Review { findings, deals: None };
        }

        let play = |bot| Self { bot, games: GAMES, ..self }.run_part(level, 0..GAMES, go_on);
        let casual = || if self.bot == Bot::Casual && tally.games >= GAMES { tally.clone() } else { play(Bot::Casual) };
        let (novice, expert) = (LazyCell::new(|| play(Bot::Novice)), LazyCell::new(|| play(Bot::Expert)));
        let bots = Bots { novice: &|| &*novice, casual: &casual(), expert: &|| &*expert };
        let of_skill = bots.hardly_won(level, self, go_on).or_else(|| bots.skill_is_no_help());
        let deals = Deals { playtest: self, level, shared: Shared::Deal, go_on };
        findings.extend(of_skill);
        findings.extend(deal(Deals { shared: Shared::Board, ..deals }));
        if let Some(seconds) = level.rules.hurry {
            findings.extend(timer(tally, &play(self.bot.unhurried()), seconds.get()));
        }
        findings.extend(level.rules.stars.and_then(|_| bots.stars()));
        Review { findings, deals: deals.spread() }
    }
}

/// The expert is slow, so it and the novice play only if they are asked for.
struct Bots<'a> {
    novice: &'a dyn Fn() -> &'a Tally,
    casual: &'a Tally,
    expert: &'a dyn Fn() -> &'a Tally,
}

impl Bots<'_> {
    fn hardly_won(
        &self,
        level: &Arc<Level>,
        playtest: Playtest,
        go_on: &(dyn Fn(u32) -> bool + Sync),
    ) -> Option<Finding> {
        if self.casual.win_rate() >= HARDLY || (self.expert)().win_rate() >= 2.0 * HARDLY {
            return None;
        }
        let seed = level.seed_for(None, playtest.seed);
        let proof = Proof::quick(level, seed, &|| go_on(0));
        if proof.verdict == Verdict::Impossible && level.is_fixed() {
            let message = "Every line of play was tried, and none wins within the move limit.".to_owned();
            return Some(finding(Code::Impossible, message));
        }
        let is_open = proof.verdict == Verdict::Unknown && go_on(0);
        let win = proof.win.or_else(|| is_open.then(|| solve(level, seed)).flatten())?;
        let (moves, expert) = (win.progress().moves, percent((self.expert)().win_rate()));
        let message = format!(
            "It can be won, in {moves} moves with seed {seed}, but even the expert bot wins only {expert}. \
             The bots plan one move ahead at most, so a person may do far better."
        );
        Some(finding(Code::NeedsPlanning, message))
    }

    fn skill_is_no_help(&self) -> Option<Finding> {
        let (novice, casual) = ((self.novice)().win_rate(), self.casual.win_rate());
        if casual > novice + CLEAR_GAP || casual.min(novice) > SELDOM_LOST {
            return None;
        }
        let expert = (self.expert)().win_rate();
        let rates = format!(
            "the novice bot wins {}, the casual {} and the expert {}",
            percent(novice),
            percent(casual),
            percent(expert)
        );
        if novice > casual.min(expert) + CLEAR_GAP || casual > expert + CLEAR_GAP {
            Some(finding(Code::NeedsPlanning, format!("The move that looks best is a trap: {rates}.")))
        } else if expert < novice + CLEAR_GAP && casual >= HARDLY / 2.0 {
            Some(finding(Code::Luck, format!("Skill makes next to no difference: {rates}.")))
        } else if casual < 2.0 * HARDLY && expert > 0.9 {
            Some(finding(Code::NeedsPlanning, format!("It takes a plan, which only the expert always makes: {rates}.")))
        } else {
            None
        }
    }

    fn stars(&self) -> Option<Finding> {
        let three_stars =
            |tally: &Tally| (tally.wins() >= ENOUGH_WINS).then(|| f64::from(tally.stars[2]) / f64::from(tally.wins()));
        let casual = three_stars(self.casual);
        if casual == Some(1.0) && three_stars((self.novice)()).is_none_or(|share| share == 1.0) {
            return Some(finding(Code::StarsTooEasy, "Every win earns three stars.".to_owned()));
        }
        if casual.is_some_and(|share| share >= 0.02) || three_stars((self.expert)())? >= 0.02 {
            return None;
        }
        let [one, two, three] = (self.expert)().stars;
        let message = format!(
            "The third star is out of reach: of the expert bot's wins, {one} earn one star, {two} two and {three} three."
        );
        Some(finding(Code::StarsTooHard, message))
    }
}

fn cut_off(tally: &Tally) -> Option<Finding> {
    let message = format!(
        "{} of {} games were cut off at {MAX_MOVES} moves. They count as neither won nor lost.",
        tally.cut_off(),
        tally.games
    );
    (tally.cut_off() > 0).then(|| finding(Code::CutOff, message))
}

fn one_game(tally: &Tally) -> Option<Finding> {
    let message = "Neither the level nor this bot leaves anything to chance, so every game was the same game.";
    (tally.is_one_game && tally.games > 1).then(|| finding(Code::OneGame, message.to_owned()))
}

fn slow_ending(tally: &Tally) -> Option<Finding> {
    let wins = tally.endgames.total();
    let share = tally.endgames.quantile(0.5, wins).filter(|&share| wins >= ENOUGH_WINS && share > 33)?;
    let message = format!("A typical win spends {share}% of its moves on the last tenth of the goal.");
    let cells = tally.survival().into_iter().take(3).map(|(place, _)| place).collect();
    Some(Finding { code: Code::SlowEnding, message, cells })
}

fn deal(boards: Deals) -> Option<Finding> {
    // Nearly every match-3 board is random, and decides up to a twentieth of the result.
    let usual_share = match boards.level.kind() {
        Kind::Shooter => 0.035,
        Kind::Match3 => 0.1,
    };
    let DealSpread { hard, easy, .. } = boards.spread_over(usual_share)?;
    let message = format!(
        "The starting board decides much: the bot wins about {} of a hard one, and {} of an easy one.",
        percent(hard),
        percent(easy)
    );
    (easy - hard >= WIDE_SPREAD).then(|| finding(Code::Deal, message))
}

fn timer(timed: &Tally, untimed: &Tally, seconds: u32) -> Option<Finding> {
    let message = format!(
        "The timer of {seconds} s is shorter than the bot needs: it would win {} without it. The figure rests on a guess at how fast people think.",
        percent(untimed.win_rate())
    );
    (untimed.win_rate() > timed.interval().1 + CLEAR_GAP).then(|| finding(Code::Timer, message))
}
