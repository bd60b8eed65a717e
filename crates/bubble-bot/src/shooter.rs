//! How bots play the shooter.
//!
//! A bot weighs every cell that a shot could stick in, but cells that would do the same thing are
//! weighed together, and whether any of the 641 aims reaches a cell is asked only when it matters.

use bubble_model::shooter::{Aim, Board, Field, Guide, Impact, Known, Move, Seen, Shooter, Sight, State, Window};
use bubble_model::{Bits, Dice, Piece, Place, Puzzle};

use crate::bot::{Bot, Skill, happens};
use crate::bot_puzzle::{BotPuzzle, Plan, shortfall};

/// What things are worth, in popped bubbles.
const DROPPED: f32 = 1.5;
const CRACKED: f32 = 0.7;
const WANTED: f32 = 3.0;
const RESCUED: f32 = 15.0;
const NEAR_CREATURE: f32 = 1.5;
const NEAR_THE_LINE: f32 = 2.0;
/// Any pop beats any miss, since it also holds the pressure off.
const POP: f32 = 2.0;

/// A shot that a bot has in mind.
#[derive(Clone, Copy, Debug)]
struct Idea {
    worth: f32,
    window: Window,
}

/// One bot thinking about one turn.
struct Thinker<'a, const N: usize> {
    puzzle: Known<'a, N>,
    field: &'a Field<N>,
    board: &'a Board<N>,
    skill: &'a Skill,
    dice: &'a mut Dice,
    sight: Sight<'a, N>,
    landing_cells: Bits<N>,
    /// The bubbles whose removal the goal asks for.
    wanted: Bits<N>,
    creatures: Bits<N>,
}

impl<'a, const N: usize> Thinker<'a, N> {
    #[inline]
    fn new(puzzle: Known<'a, N>, seen: &'a Seen<N>, skill: &'a Skill, dice: &'a mut Dice) -> Self {
        let (board, field, goal) = (&seen.board, puzzle.field(), &puzzle.rules().goal);
        let is_focused = happens(skill.focus, dice);
        let wanted = goal
            .wanted(&seen.progress)
            .colours()
            .fold(Bits::EMPTY, |all, colour| all | board.all(Piece::Colour(colour)));
        let (wanted, creatures) =
            (wanted.only_if(is_focused), board.all(Piece::Creature).only_if(is_focused && goal.rescue));
        Self {
            puzzle,
            field,
            board,
            skill,
            dice,
            sight: puzzle.sight(board),
            landing_cells: field.landing_cells(board),
            wanted,
            creatures,
        }
    }

    /// The best shot that it notices which is no miss.
    #[inline]
    fn best_hit(&mut self, piece: Piece) -> Option<Idea> {
        let mut best = None;
        self.field.group_hits(self.board, self.landing_cells, piece, |cells, cluster| {
            self.consider(cells, piece, cluster, &mut best);
        });
        best
    }

    /// Weighs some cells in which `piece` would have the same impact, and would join `cluster`.
    #[inline]
    fn consider(&mut self, cells: Bits<N>, piece: Piece, cluster: Bits<N>, best: &mut Option<Idea>) {
        if happens(self.skill.overlooked_shots, self.dice) {
            return;
        }
        let Some((slot, window)) = self.easiest(cells) else { return };
        let impact = self.field.impact_beside(self.board, slot, piece, cluster);
        let worth = self.worth(&impact, window.bounces) * (1.0 - self.skill.caution * self.risk(window));
        if !impact.is_miss() && best.is_none_or(|best| worth > best.worth) {
            *best = Some(Idea { worth, window });
        }
    }

    #[inline]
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

    /// The least bad miss: beside its own colour if it can be, and as high as it can be.
    #[inline]
    fn best_miss(&mut self, piece: Piece) -> Window {
        let layout = self.board.layout();
        let safe = self.landing_cells - self.field.rows_from(layout, layout.losing_row().saturating_sub(1));
        let pairing = self.landing_cells & self.field.around(self.board.all(piece));
        let losing = self.field.rows_from(layout, layout.losing_row());
        let mut narrow = None;
        for cells in [pairing & safe, safe - pairing, self.landing_cells - safe - losing, self.landing_cells & losing] {
            for slot in cells.slots() {
                match self.window_into(slot) {
                    Some(window) if self.risk(window) < 0.5 => return window,
                    window => narrow = narrow.or(window),
                }
            }
        }
        narrow.expect("a straight shot lands somewhere")
    }

    /// The cell that is easiest to hit, or the first that is easy enough.
    #[inline]
    fn easiest(&mut self, cells: Bits<N>) -> Option<(usize, Window)> {
        let mut easiest: Option<(usize, Window)> = None;
        for slot in cells.slots() {
            let Some(window) = self.window_into(slot) else { continue };
            if self.risk(window) < 0.15 {
                return Some((slot, window));
            }
            easiest = easiest.filter(|&(_, other)| self.risk(other) <= self.risk(window)).or(Some((slot, window)));
        }
        easiest
    }

    #[inline]
    fn window_into(&mut self, slot: usize) -> Option<Window> {
        if self.skill.aim_error == 0.0 {
            self.sight.aim_at(slot)
        } else {
            self.sight.window_into(slot, self.skill.bounces)
        }
    }

    /// The standard deviation of a shot, in quarter degrees. It is worse with less of a guide.
    #[inline]
    fn error(&self, window: Window) -> f32 {
        let unguided = match self.puzzle.guide() {
            Guide::Full => 1.0,
            Guide::Short => 1.25,
            Guide::None => 1.5,
        };
        4.0 * unguided * (self.skill.aim_error + self.skill.bounce_error * f32::from(window.bounces))
    }

    /// Roughly the chance of missing a window.
    #[inline]
    fn risk(&self, window: Window) -> f32 {
        let (error, half) = (self.error(window), window.width as f32 / 2.0);
        error * error / (error * error + 2.0 * half * half)
    }

    #[inline]
    fn fire(&mut self, window: Window) -> Move {
        // The sum of four random bytes is close to normal, and exact on every machine.
        let normal = (self.dice.bits().to_le_bytes().map(f32::from).iter().sum::<f32>() - 510.0) / 147.8;
        let error = normal * self.error(window);
        Move::Shoot(window.middle().turned((error + 0.5f32.copysign(error)) as i32))
    }
}

#[inline]
fn choose<const N: usize>(puzzle: Known<N>, seen: &Seen<N>, bot: Bot, dice: &mut Dice) -> Plan<Move> {
    let Some(skill) = bot.skill() else {
        return Plan::only(Move::Shoot(Aim::from_index(dice.below(Aim::COUNT as u32) as usize)));
    };
    let (loaded, next) = (seen.launcher.loaded(), seen.launcher.next());
    let may_swap = puzzle.allows_swap() && loaded != next && happens(skill.swapping, dice);
    let mut thinker = Thinker::new(puzzle, seen, skill, dice);
    let hit = thinker.best_hit(loaded);
    match may_swap.then(|| thinker.best_hit(next)).flatten() {
        Some(other) if hit.is_none_or(|hit| other.worth > hit.worth) => {
            Plan { prepare: Some(Move::Swap), play: thinker.fire(other.window) }
        }
        _ => {
            let window = hit.map_or_else(|| thinker.best_miss(loaded), |hit| hit.window);
            Plan::only(thinker.fire(window))
        }
    }
}

impl<const N: usize> BotPuzzle for Shooter<N> {
    type Seen = Seen<N>;

    #[inline]
    fn seen(state: &State<N>) -> &Seen<N> {
        state.seen()
    }

    #[inline]
    fn choose(&self, seen: &Seen<N>, bot: Bot, dice: &mut Dice) -> Plan<Move> {
        choose(Known::of(self), seen, bot, dice)
    }

    fn plans(&self, state: &State<N>) -> Vec<Plan<Move>> {
        let (swap, shots): (Vec<Move>, Vec<Move>) =
            self.moves(state).into_iter().partition(|&played| played == Move::Swap);
        let preparations = [None].into_iter().chain(swap.into_iter().map(Some));
        preparations.flat_map(|prepare| shots.iter().map(move |&play| Plan { prepare, play })).collect()
    }

    fn distance(&self, state: &State<N>) -> f32 {
        let (Seen { board, .. }, field, goal, left) =
            (state.seen(), self.field(), &self.rules().goal, self.left(state));
        let colours = board.palette().colours().map(|colour| board.all(Piece::Colour(colour)));
        let lonely: u32 = colours.map(|bubbles| (bubbles - field.touching(bubbles).0).count()).sum();
        let layout = board.layout();
        let low: u32 = (1..4)
            .map(|up| (board.occupied() & field.rows_from(layout, layout.losing_row().saturating_sub(up))).count())
            .sum();
        let beside = field.around(board.all(Piece::Creature)) & board.occupied();
        let holding = beside.count() + (field.around(beside) & board.occupied()).count();
        let anchors = (board.coloured() & field.row(layout, 0)).count();
        let mess = (left.bubbles + 2 * lonely + board.tough().count() + anchors + 3 * board.palette().count()) as f32;
        shortfall(self, state)
            + mess * if goal.clear { 1.0 } else { 0.3 }
            + 1.5 * low as f32
            + if goal.rescue { RESCUED * left.creatures as f32 + NEAR_CREATURE * holding as f32 } else { 0.0 }
    }

    fn survivors(&self, seen: &Seen<N>) -> impl Iterator<Item = Place> {
        seen.board.survivors()
    }
}

#[cfg(test)]
mod tests {
    use bubble_model::{Draft, Setup, Stream};

    use super::*;

    /// Weighing cells together and lazily must come to the same as trying all 641 aims.
    #[test]
    fn greedy_takes_the_best_of_all_the_aims() {
        let text =
            "board.rows = ['? ? ? * ? ? ? ? ?', ' ? @ ?2 ? ? # ? ! ?']\nboard.random_rows = 4\nrules.queue = '? @ * !'";
        let draft = Draft::read("test", text);
        let (level, skill) = (draft.level().unwrap(), Bot::Greedy.skill().unwrap());
        let Setup::Shooter(setup) = &level.setup else { panic!() };
        let puzzle = Shooter::<2>::new(level.rules, setup);
        for seed in 0..40 {
            let (mut state, mut dice) = (puzzle.start(seed), Dice::new(0, Stream::Other));
            while !state.seen().progress.is_over() {
                let seen = *state.seen();
                let plan = puzzle.choose(&seen, Bot::Greedy, &mut dice);
                let Plan { prepare: None, play: Move::Shoot(chosen) } = plan else { panic!("greedy never swaps") };
                let mut thinker = Thinker::new(Known::of(&puzzle), &seen, skill, &mut dice);
                let mut worth = |aim| {
                    let impact =
                        puzzle.field().impact(&seen.board, thinker.sight.landing(aim).slot(), seen.launcher.loaded());
                    if impact.is_miss() { 0.0 } else { thinker.worth(&impact, 0) }
                };
                assert_eq!(worth(chosen), Aim::all().map(&mut worth).fold(0.0, f32::max));
                puzzle.follow(&mut state, plan);
            }
        }
    }
}
