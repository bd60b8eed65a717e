//! How bots play the shooter, and how the solver and the prover see it.

mod thinker;

use std::cmp::Reverse;

use bubble_model::shooter::{Aim, Known, Move, Seen, Shooter, State, Window};
use bubble_model::{Dice, Piece, Place, Puzzle};

use self::thinker::{NEAR_CREATURE, RESCUED};
use crate::bot_puzzle::{BotPuzzle, Choice, Habits, Plan, shortfall};
use crate::skill::{Skill, happens};

impl<const N: usize> BotPuzzle for Shooter<N> {
    type Seen = Seen<N>;

    #[inline(always)]
    fn seen(state: &State<N>) -> &Seen<N> {
        state.seen()
    }

    #[inline(always)]
    fn choose(&self, seen: &Seen<N>, skill: Option<&Skill>, dice: &mut Dice) -> Plan<Move> {
        match skill.filter(|skill| !happens(skill.wild_shots, dice)) {
            Some(skill) => thinker::choose(Known::of(self), seen, skill, dice),
            None => Plan::only(Move::Shoot(Aim::from_index(dice.below(Aim::COUNT as u32) as usize))),
        }
    }

    #[inline(always)]
    fn take_turn(&self, state: &mut State<N>, plan: Plan<Move>) {
        let Move::Shoot(aim) = plan.play else { unreachable!("a turn ends in a shot") };
        if plan.prepare.is_some() {
            self.play(state, Move::Swap, &mut ()).expect("a plan holds only legal moves");
        }
        let landing = match plan.landing {
            Some(landing) => landing,
            None => self.sight(&state.seen().board).landing(aim),
        };
        self.shoot(state, aim, landing, &mut ());
    }

    fn plans(&self, state: &State<N>) -> Vec<Plan<Move>> {
        let (swap, shots): (Vec<Move>, Vec<Move>) =
            self.moves(state).into_iter().partition(|&played| played == Move::Swap);
        let preparations = [None].into_iter().chain(swap.into_iter().map(Some));
        preparations.flat_map(|prepare| shots.iter().map(move |&play| Plan { prepare, ..Plan::only(play) })).collect()
    }

    fn choices(&self, state: &State<N>) -> Vec<Choice<Move>> {
        let (Seen { board, launcher, .. }, mut choices) = (state.seen(), Vec::new());
        let counts_bounces = thinker::banks_pay(Known::of(self));
        let effect = |window: &Window| (window.landing.slot(), window.landing.bounces * u8::from(counts_bounces));
        let mut windows = self.sight(board).windows();
        windows.sort_by_key(|window| (effect(window), Reverse(window.width), window.landing.bounces));
        windows.dedup_by_key(|window| effect(window));

        let mut swapped = state.clone();
        let can_swap = self.play(&mut swapped, Move::Swap, &mut ()).is_ok() && swapped != *state;
        let bubbles = [(None, launcher.loaded()), (Some(Move::Swap), launcher.next())];
        for (prepare, piece) in bubbles.into_iter().take(1 + usize::from(can_swap)) {
            choices.extend(windows.iter().map(|window| Choice {
                plan: Plan { prepare, play: Move::Shoot(window.middle()), landing: Some(window.landing) },
                deed: u32::from(piece.symbol()) << 16 | window.landing.slot() as u32,
                aims: window.width,
            }));
        }
        choices.sort_by_key(|choice| choice.deed);
        choices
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

    fn habits(&self, state: &State<N>, plan: Plan<Move>) -> Habits {
        let (Move::Shoot(aim), seen) = (plan.play, state.seen()) else { unreachable!("a turn ends in a shot") };
        let landing = plan.landing.unwrap_or_else(|| self.sight(&seen.board).landing(aim));
        thinker::habits(Known::of(self), seen, plan.prepare.is_some(), landing)
    }

    fn survivors(&self, seen: &Seen<N>) -> impl Iterator<Item = Place> {
        seen.board.survivors()
    }
}
