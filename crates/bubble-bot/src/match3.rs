//! How bots play match-3.

use bubble_model::match3::{Board, Clearing, Match3, Seen, State, Swap};
use bubble_model::{Bits, Dice, Palette, Place, Power, Puzzle};

use crate::bot_puzzle::{BotPuzzle, Choice, Habits, Plan, shortfall};
use crate::skill::{Skill, happens, is_overlooked};

/// What things are worth, in cleared gems.
const STRIPED: f32 = 4.0;
const WRAPPED: f32 = 5.0;
const COLOUR_BOMB: f32 = 10.0;
const WANTED: f32 = 3.0;
const JELLY: f32 = 4.0;
const BLOCKER: f32 = 2.5;
const UNDER_CREATURE: f32 = 5.0;
const RESCUED: f32 = 30.0;
/// A match low down stirs more of the board.
const ROW_DOWN: f32 = 0.1;
/// Of a plain match, with what a goal usually adds to it.
const PLAIN: f32 = 6.0;
/// To a bot that plans: each special that is left on the board, and each that is left beside another.
const KEPT: f32 = 1.5;
const PAIRED: f32 = 4.0;

/// What a bot is after on this turn, besides gems.
#[derive(Clone, Copy, Default)]
struct Aims<const N: usize> {
    colours: Palette,
    jelly: bool,
    under_creatures: Bits<N>,
    taste_for_specials: f32,
}

impl<const N: usize> Aims<N> {
    #[inline(always)]
    fn of_goal(puzzle: &Match3<N>, seen: &Seen<N>) -> Self {
        let goal = &puzzle.rules().goal;
        let under_creatures = puzzle.grid().beneath(seen.board.creatures().only_if(goal.rescue));
        Self { colours: goal.wanted(&seen.progress), jelly: goal.jelly, under_creatures, taste_for_specials: 0.0 }
    }

    #[inline(always)]
    fn worth(&self, board: &Board<N>, clearing: &Clearing<N>) -> f32 {
        let count = |slots: Bits<N>| slots.count() as f32;
        let mut worth = count(clearing.gems);
        if clearing.made().any() {
            let wrapped = clearing.powers[Power::Wrapped as usize];
            let usual = STRIPED * count(clearing.made() - wrapped - clearing.colour_bombs)
                + WRAPPED * count(wrapped)
                + COLOUR_BOMB * count(clearing.colour_bombs);
            worth += usual * (1.0 + self.taste_for_specials);
        }
        for colour in self.colours.colours() {
            worth += WANTED * count(clearing.gems & board.of_colour(colour));
        }
        let blockers = clearing.crates | clearing.unlocked;
        if (blockers | clearing.jelly | self.under_creatures).any() {
            worth += BLOCKER * count(blockers)
                + JELLY * count(clearing.jelly.only_if(self.jelly))
                + UNDER_CREATURE * count((clearing.gems | blockers) & self.under_creatures)
                + RESCUED * count(clearing.rescued & self.under_creatures);
        }
        worth
    }
}

impl<const N: usize> BotPuzzle for Match3<N> {
    type Seen = Seen<N>;

    #[inline(always)]
    fn seen(state: &State<N>) -> &Seen<N> {
        state.seen()
    }

    #[inline(always)]
    fn choose(&self, seen: &Seen<N>, skill: Option<&Skill>, dice: &mut Dice) -> Plan<Swap> {
        let (grid, mut best) = (self.grid(), None);
        if let Some(skill) = skill.filter(|skill| !happens(skill.careless_swaps, dice)) {
            let aims = if happens(skill.focus, dice) { Aims::of_goal(self, seen) } else { Aims::default() };
            let aims = Aims { taste_for_specials: skill.taste_for_specials, ..aims };
            let is_planning = happens(skill.planning, dice);
            for swap in seen.swaps.iter(grid) {
                if happens(skill.unseen_swaps, dice) {
                    continue;
                }
                let mut worth = 0.0;
                // One more round, which adds no worth, shows where everything comes to rest.
                let (rounds, mut round) = (skill.foresight + u32::from(is_planning), 0);
                let after = self.foresee(&seen.board, swap, rounds, |board, clearing| {
                    round += 1;
                    if round <= skill.foresight {
                        worth += aims.worth(board, clearing);
                    }
                });
                if is_overlooked(skill.overlooked_swaps, worth / PLAIN, dice) {
                    continue;
                }
                let mut worth =
                    skill.judged(worth, dice) + (ROW_DOWN + skill.taste_for_low_swaps) * swap.from.row as f32;
                if is_planning {
                    let specials = after.specials() - after.locked();
                    let paired = specials
                        .slots()
                        .filter(|&slot| (grid.around(Bits::single(slot)) - Bits::single(slot)).meets(specials));
                    worth += KEPT * specials.count() as f32 + PAIRED * paired.count() as f32;
                }
                best = best.filter(|&(most, _)| most >= worth).or(Some((worth, swap)));
            }
        }
        // Someone who has overlooked every swap goes on looking until one turns up.
        Plan::only(match best {
            Some((_, swap)) => swap,
            None => seen.swaps.nth(grid, dice.below(seen.swaps.count())).expect("a game that is not over has a swap"),
        })
    }

    #[inline(always)]
    fn take_turn(&self, state: &mut State<N>, plan: Plan<Swap>) {
        self.play(state, plan.play, &mut ()).expect("a plan holds only legal moves");
    }

    fn plans(&self, state: &State<N>) -> Vec<Plan<Swap>> {
        self.moves(state).into_iter().map(Plan::only).collect()
    }

    fn choices(&self, state: &State<N>) -> Vec<Choice<Swap>> {
        let (specials, mut choices) = (state.seen().board.specials(), Vec::new());
        for swap in self.moves(state) {
            let [from, to] = [swap.from, swap.to].map(|place| self.grid().slot(place));
            let choice =
                |swap| Choice { plan: Plan::only(swap), deed: (from.min(to) << 16 | from.max(to)) as u32, aims: 0 };
            choices.push(choice(swap));
            // Two specials go off where the one is moved to.
            if specials.contains(from) || specials.contains(to) {
                choices.push(choice(Swap { from: swap.to, to: swap.from }));
            }
        }
        choices.sort_by_key(|choice| choice.deed);
        choices
    }

    fn distance(&self, state: &State<N>) -> f32 {
        let (board, goal) = (&state.seen().board, &self.rules().goal);
        let creatures = board.creatures().only_if(goal.rescue);
        shortfall(self, state)
            + if goal.jelly { JELLY * self.left(state).jelly as f32 } else { 0.0 }
            + UNDER_CREATURE * (self.grid().beneath(creatures) & self.grid().cells()).count() as f32
            + BLOCKER * (board.crates() | board.locked()).count() as f32
            - STRIPED * board.specials().count() as f32
    }

    fn habits(&self, state: &State<N>, plan: Plan<Swap>) -> Habits {
        let (seen, aims) = (state.seen(), Aims::of_goal(self, state.seen()));
        let (mut first, mut in_all) = (None, 0.0);
        let after = self.foresee(&seen.board, plan.play, 2, |board, clearing| {
            first.get_or_insert((aims.worth(board, clearing), Aims::default().worth(board, clearing), clearing.made()));
            in_all += aims.worth(board, clearing);
        });
        let (worth, plain, made) = first.unwrap_or_default();
        let specials = after.specials().count() as f32 - seen.board.specials().count() as f32;
        let row = plan.play.from.row.min(plan.play.to.row) as f32;
        let is_made = f32::from(made.any());
        [
            worth.sqrt(),
            worth.ln_1p(),
            plain.sqrt(),
            (worth - plain).sqrt(),
            in_all.sqrt(),
            is_made,
            specials,
            row,
            in_all - worth,
            worth,
            0.0,
            0.0,
            0.0,
        ]
    }

    fn survivors(&self, seen: &Seen<N>) -> impl Iterator<Item = Place> {
        (seen.untouched | seen.board.jellied()).slots().map(|slot| self.grid().place(slot))
    }
}
