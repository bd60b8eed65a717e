//! The session itself: a game or a match, its seats and its clock.

use bubble_model::versus::{Match, Player, Stamp, TICK_RATE};
use bubble_model::{Game, GameOrMatch, Move};
use bubble_view::{Caption, Input, Playfield};

use crate::driver::{Driver, Moment, RecordedMove};
use crate::seat::Seat;

/// The seconds between the rounds of a match.
const INTERVAL: f32 = 2.2;

/// A game that is played alone has the left seat, which the methods that take no `Player` speak of.
pub struct Session {
    /// Whether a level's hurry timer runs.
    pub has_timers: bool,
    /// A recording waits once this many moves have been made.
    pub replay_until: usize,
    played: GameOrMatch,
    seats: Vec<Seat>,
    /// The seconds since the first round began.
    clock: f32,
    over_for: f32,
}

impl Session {
    /// With no caption, the board is shown without its panels.
    pub fn alone(game: Game, driver: Driver, caption: Option<Caption>) -> Self {
        let mut session = Self::new(game.into(), [driver]);
        session.playfield_mut().caption = caption;
        session
    }

    pub fn versus(contest: Match, drivers: [Driver; 2]) -> Self {
        Self::new(contest.into(), drivers)
    }

    /// Shows a game or a match again, from just after its first `moves`.
    pub fn replay(recorded: &GameOrMatch, moves: usize) -> Self {
        let history = recorded.history();
        let drivers = recorded.players().iter().map(|&player| {
            let to_come = history.iter().enumerate().skip(moves);
            let own = to_come.filter(|(_, (stamp, _))| stamp.is_none_or(|stamp| stamp.player == player));
            let cue = |(number, &(stamp, played)): (usize, &(Option<Stamp>, Move))| RecordedMove {
                number,
                tick: stamp.map(|stamp| stamp.tick),
                played,
            };
            Driver::recording(own.map(cue).collect())
        });
        Self { replay_until: history.len(), ..Self::new(recorded.rewound(moves), drivers) }
    }

    fn new(played: GameOrMatch, drivers: impl IntoIterator<Item = Driver>) -> Self {
        let seats = played.players().iter().zip(drivers);
        let seats = seats.map(|(&player, driver)| Seat::new(driver, played.game_of(player))).collect();
        let last_stamp = played.contest().and_then(|contest| contest.history().last()).map(|(stamp, _)| stamp);
        let clock = last_stamp.map_or(0.0, |stamp| stamp.tick as f32 / TICK_RATE as f32);
        Self { has_timers: true, replay_until: usize::MAX, played, seats, clock, over_for: 0.0 }
    }

    /// As the last move left it, which the screen may still be showing.
    pub fn played(&self) -> &GameOrMatch {
        &self.played
    }

    pub fn game(&self) -> &Game {
        self.played.game_of(Player::Left)
    }

    pub fn playfield(&self) -> &Playfield {
        self.playfield_of(Player::Left)
    }

    pub fn playfield_mut(&mut self) -> &mut Playfield {
        &mut self.seats[Player::Left as usize].playfield
    }

    pub fn playfield_of(&self, player: Player) -> &Playfield {
        &self.seats[player as usize].playfield
    }

    /// From left to right.
    pub fn playfields_mut(&mut self) -> impl Iterator<Item = &mut Playfield> {
        self.seats.iter_mut().map(|seat| &mut seat.playfield)
    }

    pub fn driver(&self, player: Player) -> &Driver {
        &self.seats[player as usize].driver
    }

    /// The seconds for which the player has been free to move.
    pub fn thinking(&self) -> f32 {
        self.seats[Player::Left as usize].thinking
    }

    /// The moves that have been made, and those that are being lined up.
    pub fn moves_begun(&self) -> usize {
        self.played.move_count() + self.seats.iter().map(|seat| seat.plan.moves.len()).sum::<usize>()
    }

    /// Whether a board on the screen that a person plays is close to being lost.
    pub fn is_in_danger(&self) -> bool {
        self.is_in_play() && self.seats.iter().any(|seat| seat.driver.is_person() && seat.playfield.is_in_danger())
    }

    /// It is not between the rounds of a match, nor after its last.
    pub fn is_in_play(&self) -> bool {
        self.played.contest().is_none_or(|contest| contest.round_winner().is_none())
    }

    /// The seconds for which a round of a match has been seen to be over.
    pub fn over_for(&self) -> f32 {
        self.over_for
    }

    /// A seat that no person plays takes none.
    pub fn input(&mut self, player: Player, input: Input) {
        if let Some(seat) = self.seats.get_mut(player as usize).filter(|seat| seat.driver.is_person()) {
            seat.playfield.input(input);
        }
    }

    /// Lets go of held keys and buttons, whose release will not be heard, and of moves not yet made.
    pub fn release(&mut self) {
        self.seats.iter_mut().for_each(Seat::release);
    }

    /// Moves time on by some seconds, and makes the moves that come due.
    pub fn update(&mut self, elapsed: f32) {
        self.clock += elapsed;
        for &player in self.played.players() {
            if self.is_in_play() {
                self.make_due_move(player, elapsed);
            }
            let seat = &mut self.seats[player as usize];
            seat.playfield.seconds_left = seat.seconds_left(self.played.game_of(player)).filter(|_| self.has_timers);
            seat.playfield.update(elapsed);
        }
        if !self.is_in_play() {
            self.wait_for_next_round(elapsed);
        }
    }

    fn make_due_move(&mut self, player: Player, elapsed: f32) {
        let tick = (self.clock * TICK_RATE as f32) as u32;
        let now = Moment { tick, moves_made: self.played.move_count(), replay_until: self.replay_until };
        let seat = &mut self.seats[player as usize];
        if let Some(due) = seat.due_move(self.played.game_of(player), now, elapsed, self.has_timers) {
            let outcome = self.played.play(Some(Stamp { tick, player }), due);
            seat.show(due, outcome, self.played.game_of(player));
        }
    }

    fn wait_for_next_round(&mut self, elapsed: f32) {
        self.release();
        if self.seats.iter().all(|seat| seat.playfield.is_still()) {
            self.over_for += elapsed;
        }
        if let GameOrMatch::Versus(contest) = &mut self.played
            && self.over_for > INTERVAL
            && contest.winner().is_none()
        {
            contest.start_next_round();
            self.over_for = 0.0;
            for (seat, player) in self.seats.iter_mut().zip(Player::BOTH) {
                seat.playfield.start_again(contest.game(player));
                seat.thinking = 0.0;
            }
        }
    }
}
