//! One bot thinking about one shot.
//!
//! It weighs every cell that a shot could stick in, but cells that would do the same thing are
//! weighed together, and whether any of the 641 aims reaches a cell is asked only when it matters.

mod habits;

use bubble_model::shooter::{Board, Field, Guide, Impact, Known, Landing, Move, Seen, Sight, Window};
use bubble_model::{Bits, Dice, Piece, Progress};

pub(super) use self::habits::habits;
use crate::bot_puzzle::Plan;
use crate::processor::at_full_speed;
use crate::skill::{Skill, happens, is_overlooked, normal};

/// What things are worth, in popped bubbles.
const DROPPED: f32 = 1.5;
const CRACKED: f32 = 0.7;
const WANTED: f32 = 3.0;
pub(super) const RESCUED: f32 = 15.0;
pub(super) const NEAR_CREATURE: f32 = 1.5;
const NEAR_THE_LINE: f32 = 2.0;
/// Any pop beats any miss, since it also holds the pressure off.
const POP: f32 = 2.0;
/// Of the smallest pop.
const PLAIN: f32 = POP + 3.0;
/// A shot that is still to be made counts for this share of one that is made now.
const LATER: f32 = 0.8;
/// Leaving no colour on the board, which wins most levels.
const SWEPT: f32 = 30.0;

/// A shot that a bot has in mind.
#[derive(Clone, Copy, Debug)]
struct Idea {
    worth: f32,
    window: Window,
}

struct Thinker<'a, const N: usize> {
    puzzle: Known<'a, N>,
    field: &'a Field<N>,
    board: &'a Board<N>,
    skill: &'a Skill,
    dice: &'a mut Dice,
    sight: Sight<'a, N>,
    sticky_cells: Bits<N>,
    /// The bubbles whose removal the goal asks for.
    wanted: Bits<N>,
    creatures: Bits<N>,
    /// The totals, on a turn when it thinks of the goal.
    focus: Option<&'a Progress>,
    has_overlooked: bool,
    /// It would rather bounce a pop in than shoot it straight.
    seeks_banks: bool,
}

impl<'a, const N: usize> Thinker<'a, N> {
    #[inline(always)]
    fn new(
        puzzle: Known<'a, N>,
        board: &'a Board<N>,
        focus: Option<&'a Progress>,
        skill: &'a Skill,
        dice: &'a mut Dice,
    ) -> Self {
        let (field, goal) = (puzzle.field(), &puzzle.rules().goal);
        let colours = focus.map_or_default(|progress| goal.wanted(progress)).colours();
        let wanted = colours.fold(Bits::EMPTY, |all, colour| all | board.all(Piece::Colour(colour)));
        let creatures = board.all(Piece::Creature).only_if(focus.is_some() && goal.rescue);
        Self {
            puzzle,
            field,
            board,
            skill,
            dice,
            sight: puzzle.sight(board),
            sticky_cells: field.sticky_cells(board),
            wanted,
            creatures,
            focus,
            has_overlooked: false,
            seeks_banks: false,
        }
    }

    /// The best shot that it notices which is no miss.
    fn best_hit(&mut self, piece: Piece) -> Option<Idea> {
        at_full_speed(
            #[inline(always)]
            || {
                let mut best: Option<Idea> = None;
                for (cells, cluster) in self.field.hits(self.board, self.sticky_cells, piece) {
                    if let Some((_, idea)) = self.notice(cells, piece, cluster)
                        && best.is_none_or(|best| idea.worth > best.worth)
                    {
                        best = Some(idea);
                    }
                }
                best
            },
        )
    }

    /// The best shot, hit or miss, counting what it leaves for the bubble that is fired `then`.
    fn best_plan(&mut self, piece: Piece, then: Piece) -> Option<Idea> {
        let mut best: Option<Idea> = None;
        let mut weigh = |thinker: &mut Self, impact: &Impact<N>, idea: Idea| {
            let after = thinker.board.after(idea.window.landing.slot(), piece, impact);
            let worth = idea.worth + LATER * thinker.prospect(&after, then);
            if best.is_none_or(|best| worth > best.worth) {
                best = Some(Idea { worth, ..idea });
            }
        };
        let mut hits = Bits::EMPTY;
        for (cells, cluster) in self.field.hits(self.board, self.sticky_cells, piece) {
            hits |= cells;
            if let Some((impact, idea)) = self.notice(cells, piece, cluster) {
                weigh(self, &impact, idea);
            }
        }
        // A miss can set up only a bubble of its own colour.
        let setups = (self.pairing_cells(piece) - hits).only_if(piece == then);
        for slot in setups.slots() {
            if let Some(window) = self.window_into(slot).filter(|&window| self.risk(window) < 0.5) {
                weigh(self, &Impact::default(), Idea { worth: 0.0, window });
            }
        }
        let window = self.best_miss(piece);
        weigh(self, &self.field.impact(self.board, window.landing.slot(), piece), Idea { worth: 0.0, window });
        best
    }

    /// What a board offers a bubble.
    fn prospect(&mut self, board: &Board<N>, piece: Piece) -> f32 {
        if board.coloured().is_empty() {
            SWEPT
        } else if self.field.overflows(board) {
            -SWEPT
        } else {
            Thinker::new(self.puzzle, board, self.focus, self.skill, self.dice)
                .best_hit(piece)
                .map_or(0.0, |hit| hit.worth)
        }
    }

    /// Weighs some cells in which `piece` would have the same impact, and would join `cluster`, unless that is a miss
    /// or is overlooked.
    #[inline(always)]
    fn notice(&mut self, cells: Bits<N>, piece: Piece, cluster: Bits<N>) -> Option<(Impact<N>, Idea)> {
        let bank = if self.seeks_banks { self.easy_bank(cells) } else { None };
        let window = if let Some(bank) = bank { bank } else { self.easiest(cells)? };
        let impact = self.field.impact_beside(self.board, window.landing.slot(), piece, cluster);
        if impact.is_miss() || happens(self.skill.unseen_shots, self.dice) {
            return None;
        }
        let worth = self.worth(&impact, window.landing.bounces);
        let seen = (0..window.landing.bounces)
            .fold(1.0 - self.skill.overlooked_shots, |seen, _| seen * (1.0 - self.skill.overlooked_banks));
        if is_overlooked(1.0 - seen, worth / PLAIN, self.dice) {
            self.has_overlooked = true;
            return None;
        }
        let worth = self.skill.judged(worth, self.dice) + self.taste(window.landing, &impact);
        let worth = worth * (1.0 - self.skill.caution * self.risk(window));
        Some((impact, Idea { worth, window }))
    }

    #[inline(always)]
    fn worth(&self, impact: &Impact<N>, bounces: u8) -> f32 {
        let (layout, removed) = (self.board.layout(), impact.removed());
        let count = |slots: Bits<N>| if N > 2 && slots.is_empty() { 0.0 } else { slots.count() as f32 };
        let near_the_line = self.field.rows_from(layout, layout.losing_row().saturating_sub(2)) & self.board.occupied();
        let bonus = f32::from(bounces) * self.puzzle.bank_bonus() as f32 / self.puzzle.rules().points.max(1) as f32;
        let mut worth = POP + bonus + count(impact.popped) + DROPPED * count(impact.dropped);
        if (impact.cracked | near_the_line | self.wanted | self.creatures).any() {
            let near_creatures = self.field.around(self.field.around(self.creatures)) & self.board.occupied();
            worth += CRACKED * count(impact.cracked)
                + NEAR_THE_LINE * count(removed & near_the_line)
                + WANTED * count(removed & self.wanted)
                + RESCUED * count(removed & self.creatures)
                + NEAR_CREATURE * count(removed & near_creatures);
        }
        worth
    }

    #[inline(always)]
    fn taste(&self, landing: Landing, impact: &Impact<N>) -> f32 {
        let Skill { taste_for_low_shots, taste_for_banks, taste_for_cracks, .. } = *self.skill;
        let row = if taste_for_low_shots == 0.0 { 0 } else { self.board.layout().place(landing.slot()).row };
        taste_for_low_shots * row as f32
            + taste_for_banks * f32::from(landing.bounces)
            + taste_for_cracks * impact.cracked.count() as f32
    }

    #[inline(always)]
    fn safe_cells(&self) -> Bits<N> {
        let layout = self.board.layout();
        self.sticky_cells - self.field.rows_from(layout, layout.losing_row().saturating_sub(1))
    }

    #[inline(always)]
    fn pairing_cells(&self, piece: Piece) -> Bits<N> {
        self.safe_cells() & self.field.around(self.board.all(piece))
    }

    /// The least bad miss: beside its own colour if it can be, and as high as it can be.
    #[inline(always)]
    fn best_miss(&mut self, piece: Piece) -> Window {
        let (layout, safe, pairing) = (self.board.layout(), self.safe_cells(), self.pairing_cells(piece));
        let losing = self.field.rows_from(layout, layout.losing_row());
        let mut narrow = None;
        let landing_cells = self.field.landing_cells(self.board);
        if self.skill.stray_misses + self.skill.low_misses > 0.0
            && let Some(window) = self.poor_miss(piece, landing_cells - losing)
        {
            return window;
        }
        for cells in [pairing, safe - pairing, landing_cells - safe - losing, losing] {
            let mut passed_over = None;
            for slot in (cells & landing_cells).slots() {
                match self.window_into(slot) {
                    // People do not all agree on where a useless bubble is least in the way.
                    Some(window) if self.risk(window) < 0.5 && happens(self.skill.misjudgement, self.dice) => {
                        passed_over = passed_over.or(Some(window));
                    }
                    Some(window) if self.risk(window) < 0.5 => return window,
                    window => narrow = narrow.or(window),
                }
            }
            if let Some(miss) = passed_over {
                return miss;
            }
        }
        narrow.expect("a straight shot lands somewhere")
    }

    /// Now and then, one of some cells at random, or the lowest that is beside its own colour if any is.
    fn poor_miss(&mut self, piece: Piece, cells: Bits<N>) -> Option<Window> {
        if happens(self.skill.stray_misses, self.dice) {
            self.any_window(cells)
        } else if happens(self.skill.low_misses, self.dice) {
            let lowest =
                |cells: Bits<N>| (0..cells.count()).rev().find_map(|index| self.window_into(cells.nth(index)?));
            lowest(cells & self.field.around(self.board.all(piece))).or_else(|| lowest(cells))
        } else {
            None
        }
    }

    /// Into one of some cells at random, unless few can be reached.
    fn any_window(&mut self, cells: Bits<N>) -> Option<Window> {
        (0..cells.count())
            .find_map(|_| cells.nth(self.dice.below(cells.count())).and_then(|slot| self.window_into(slot)))
    }

    /// The cell that is easiest to hit, or the first that is easy enough.
    #[inline(always)]
    fn easiest(&self, cells: Bits<N>) -> Option<Window> {
        let mut easiest: Option<Window> = None;
        for slot in cells.slots() {
            let Some(window) = self.window_into(slot) else { continue };
            if self.risk(window) < 0.15 {
                return Some(window);
            }
            easiest = easiest.filter(|&other| self.risk(other) <= self.risk(window)).or(Some(window));
        }
        easiest
    }

    #[cold]
    fn easy_bank(&self, cells: Bits<N>) -> Option<Window> {
        let banks = cells.slots().filter_map(|slot| self.sight.bank_into(slot, self.skill.bounces.min(1)));
        banks.max_by_key(|window| window.width).filter(|&window| self.risk(window) < 0.5)
    }

    #[inline(always)]
    fn window_into(&self, slot: usize) -> Option<Window> {
        if self.skill.aim_error + self.skill.guided_error == 0.0 && self.skill.bounces == u8::MAX {
            self.sight.aim_at(slot)
        } else {
            self.sight.window_into(slot, self.skill.bounces)
        }
    }

    /// The standard deviation of a shot, in quarter degrees. A short guide helps only as far as the first wall.
    #[inline(always)]
    fn error(&self, window: Window) -> f32 {
        let Skill { guided_error, aim_error, bounce_error, .. } = self.skill;
        let of_bounces = bounce_error * f32::from(window.landing.bounces);
        4.0 * match self.puzzle.guide() {
            Guide::Full => *guided_error,
            Guide::Short => guided_error.midpoint(*aim_error) + of_bounces,
            Guide::None => aim_error + 1.5 * of_bounces,
        }
    }

    /// Roughly the chance of missing a window.
    #[inline(always)]
    fn risk(&self, window: Window) -> f32 {
        let (error, half) = (self.error(window), window.width as f32 / 2.0);
        error * error / (error * error + 2.0 * half * half)
    }

    #[inline(always)]
    fn idle_swap(&mut self) -> Option<Move> {
        (happens(self.skill.idle_swaps, self.dice) && self.puzzle.allows_swap()).then_some(Move::Swap)
    }

    #[inline(always)]
    fn fire(&mut self, window: Window) -> Plan<Move> {
        let deviation = self.error(window);
        let error = if deviation > 0.0 { normal(self.dice) * deviation } else { 0.0 };
        let aim = window.middle().turned((error + 0.5f32.copysign(error)) as i32);
        Plan { landing: window.contains(aim).then_some(window.landing), ..Plan::only(Move::Shoot(aim)) }
    }
}

/// Whether a bounce helps with the goal. It changes nothing but the score.
#[inline(always)]
pub(super) fn banks_pay<const N: usize>(puzzle: Known<N>) -> bool {
    puzzle.bank_bonus() > 0 && puzzle.rules().goal.score.is_some()
}

#[inline(always)]
pub(super) fn choose<const N: usize>(puzzle: Known<N>, seen: &Seen<N>, skill: &Skill, dice: &mut Dice) -> Plan<Move> {
    let (loaded, next) = (seen.launcher.loaded(), seen.launcher.next());
    let may_swap = puzzle.allows_swap() && loaded != next && happens(skill.swapping, dice);
    let (is_planning, is_focused) = (happens(skill.planning, dice), happens(skill.focus, dice));
    let mut thinker = Thinker::new(puzzle, &seen.board, is_focused.then_some(&seen.progress), skill, dice);
    thinker.seeks_banks = banks_pay(puzzle) && is_planning && is_focused || happens(skill.needless_banks, thinker.dice);
    if happens(skill.careless_shots, thinker.dice)
        && let Some(window) = thinker.any_window(puzzle.field().landing_cells(&seen.board))
    {
        return Plan { prepare: thinker.idle_swap(), ..thinker.fire(window) };
    }
    let mut best = |piece, then| if is_planning { thinker.best_plan(piece, then) } else { thinker.best_hit(piece) };
    let own = best(loaded, next);
    match may_swap.then(|| best(next, loaded)).flatten() {
        Some(other) if own.is_none_or(|own| other.worth > own.worth) => {
            Plan { prepare: Some(Move::Swap), ..thinker.fire(other.window) }
        }
        _ => {
            // Someone who has seen nothing looks again before wasting a shot.
            let found = own.or_else(|| thinker.has_overlooked.then(|| thinker.best_hit(loaded)).flatten());
            let (prepare, window) = match found {
                Some(idea) => (None, idea.window),
                None => {
                    let prepare = thinker.idle_swap();
                    (prepare, thinker.best_miss(if prepare.is_some() { next } else { loaded }))
                }
            };
            Plan { prepare, ..thinker.fire(window) }
        }
    }
}

#[cfg(test)]
mod tests {
    use bubble_model::shooter::{Aim, Shooter};
    use bubble_model::{Draft, Puzzle, Setup, Stream};

    use super::*;
    use crate::bot::Bot;
    use crate::bot_puzzle::BotPuzzle;

    /// Weighing cells together and lazily must come to the same as trying all 641 aims.
    #[test]
    fn greedy_takes_the_best_of_all_the_aims() {
        let text =
            "board.rows = ['? ? ? * ? ? ? ? ?', ' ? @ ?2 ? ? # ? ! ?']\nboard.random_rows = 4\nrules.queue = '? @ * !'";
        let draft = Draft::read("test", text);
        let (level, skill) = (draft.level().unwrap(), Bot::Greedy.skill().unwrap());
        let Setup::Shooter(setup) = &level.setup else { panic!() };
        let puzzle = Shooter::<1>::new(level.rules, setup);
        for seed in 0..40 {
            let (mut state, mut dice) = (puzzle.start(seed), Dice::new(0, Stream::Other));
            while !state.seen().progress.is_over() {
                let seen = *state.seen();
                let plan = puzzle.choose(&seen, Some(skill), &mut dice);
                let Plan { prepare: None, play: Move::Shoot(chosen), .. } = plan else { panic!("greedy never swaps") };
                let thinker = Thinker::new(Known::of(&puzzle), &seen.board, Some(&seen.progress), skill, &mut dice);
                let worth = |aim| {
                    let impact =
                        puzzle.field().impact(&seen.board, thinker.sight.landing(aim).slot(), seen.launcher.loaded());
                    if impact.is_miss() { 0.0 } else { thinker.worth(&impact, 0) }
                };
                assert_eq!(worth(chosen), Aim::all().map(worth).fold(0.0, f32::max));
                puzzle.follow(&mut state, plan);
            }
        }
    }
}
