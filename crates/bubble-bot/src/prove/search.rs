//! Trying every line of play, one move deeper at a time.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use bubble_model::Status;

use crate::bot_puzzle::{BotPuzzle, Plan};

/// Of the games that are kept from one move to the next.
const MOST_BYTES: usize = 200 << 20;

/// All that a search has established.
pub(crate) struct Searched<M> {
    /// Every line has been followed for this many moves.
    pub depth: u32,
    /// Whether every line has ended by then.
    pub is_complete: bool,
    /// The distinct wins within that depth, unless there are too many to count.
    pub wins: Option<u64>,
    /// Of the shortest, the easiest to aim.
    pub best: Option<Vec<Plan<M>>>,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    /// A move deeper is not begun if it would be likely to pass this many turns in all.
    pub turns: usize,
    /// Whether it goes on after the shortest wins.
    pub counts_wins: bool,
    pub go_on: &'a dyn Fn() -> bool,
}

/// One game in progress, and the easiest way to it.
struct Line<S> {
    state: S,
    /// The fewest aims that any turn on the way allowed.
    aims: u32,
    trail: Option<usize>,
}

/// The games that one series of deeds can lead to. There is nearly always one, but a bank shot scores more than a
/// straight one into the same cell. Wins are counted by deeds, so such games go on together.
struct Node<S> {
    lines: Vec<Line<S>>,
    /// How many series of deeds lead to just these games.
    ways: u128,
}

/// The nodes at one depth, each once.
struct Layer<P: BotPuzzle> {
    nodes: Vec<Node<P::State>>,
    by_hash: HashMap<u64, usize>,
}

impl<P: BotPuzzle> Layer<P> {
    fn new() -> Self {
        Self { nodes: Vec::new(), by_hash: HashMap::new() }
    }

    fn add(&mut self, node: Node<P::State>) {
        let mut hasher = RandomState::build_hasher(self.by_hash.hasher());
        node.lines.iter().for_each(|line| P::seen(&line.state).hash(&mut hasher));
        let index = *self.by_hash.entry(hasher.finish()).or_insert(self.nodes.len());
        let is_same = |known: &&mut Node<P::State>| {
            known.lines.iter().map(|line| &line.state).eq(node.lines.iter().map(|line| &line.state))
        };
        let Some(known) = self.nodes.get_mut(index).filter(is_same) else { return self.nodes.push(node) };
        known.ways = known.ways.saturating_add(node.ways);
        for (known, line) in known.lines.iter_mut().zip(node.lines).filter(|(known, line)| line.aims > known.aims) {
            *known = line;
        }
    }
}

struct Search<'a, P: BotPuzzle> {
    puzzle: &'a P,
    /// Each turn on the way to a line, and the turn before it.
    trails: Vec<(Option<usize>, Plan<P::Move>)>,
    turns: usize,
    wins: u128,
    /// Its depth, its fewest aims, and its last turn.
    best: Option<(u32, u32, usize)>,
}

pub(crate) fn search<P: BotPuzzle>(puzzle: &P, start: P::State, effort: Effort) -> Searched<P::Move> {
    let most_nodes = MOST_BYTES / (size_of::<Line<P::State>>() + 128);
    let mut search = Search { puzzle, trails: Vec::new(), turns: 0, wins: 0, best: None };
    let mut nodes = vec![Node { lines: vec![Line { state: start, aims: u32::MAX, trail: None }], ways: 1 }];
    let (mut depth, mut wins, mut turns_a_node) = (0, 0, 0);
    'deeper: while !nodes.is_empty() && (effort.counts_wins || search.best.is_none()) {
        let (mut layer, before) = (Layer::new(), search.turns);
        if before + nodes.len() * turns_a_node > effort.turns {
            break;
        }
        for node in &nodes {
            search.expand(node, depth + 1, &mut layer);
            if layer.nodes.len() > most_nodes || !(effort.go_on)() {
                break 'deeper;
            }
        }
        turns_a_node = (search.turns - before) / nodes.len();
        nodes = layer.nodes;
        depth += 1;
        wins = search.wins;
    }
    let best = search.best.map(|(_, _, last)| search.trace_back(last));
    Searched { depth, is_complete: nodes.is_empty(), wins: wins.try_into().ok(), best }
}

impl<P: BotPuzzle> Search<'_, P> {
    fn expand(&mut self, node: &Node<P::State>, depth: u32, layer: &mut Layer<P>) {
        let mut turns = Vec::new();
        for line in &node.lines {
            turns.extend(self.puzzle.choices(&line.state).into_iter().map(|choice| (line, choice)));
        }
        turns.sort_by_key(|(_, choice)| choice.deed);
        self.turns += turns.len();
        for deed in turns.chunk_by(|a, b| a.1.deed == b.1.deed) {
            let (mut lines, mut wins) = (Vec::<Line<P::State>>::new(), false);
            for (from, choice) in deed {
                let (mut state, aims) = (from.state.clone(), from.aims.min(choice.aims));
                self.puzzle.follow(&mut state, choice.plan);
                match self.puzzle.progress(&state).status {
                    Status::Won => {
                        wins = true;
                        if self.best.is_none_or(|(least, most_aims, _)| depth == least && aims > most_aims) {
                            self.best = Some((depth, aims, self.note(from.trail, choice.plan)));
                        }
                    }
                    Status::Playing => {
                        let line = Line { state, aims, trail: Some(self.note(from.trail, choice.plan)) };
                        match lines.iter_mut().find(|known| known.state == line.state) {
                            Some(known) if line.aims > known.aims => *known = line,
                            Some(_) => {}
                            None => lines.push(line),
                        }
                    }
                    Status::Lost(_) => {}
                }
            }
            if wins {
                self.wins = self.wins.saturating_add(node.ways);
            }
            if !lines.is_empty() {
                lines.shrink_to_fit();
                layer.add(Node { lines, ways: node.ways });
            }
        }
    }

    fn note(&mut self, before: Option<usize>, plan: Plan<P::Move>) -> usize {
        self.trails.push((before, plan));
        self.trails.len() - 1
    }

    fn trace_back(&self, last: usize) -> Vec<Plan<P::Move>> {
        let mut plans: Vec<_> =
            std::iter::successors(Some(last), |&turn| self.trails[turn].0).map(|turn| self.trails[turn].1).collect();
        plans.reverse();
        plans
    }
}
