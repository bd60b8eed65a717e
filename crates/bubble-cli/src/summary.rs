//! What a turn came to, for printing as text or as JSON.

use bubble_model::{Place, Rows, Turn, match3, shooter};

pub enum Summary<'a> {
    Shot { landed: Place, bounces: u8, popped: usize, dropped: usize },
    Cascade { steps: Vec<Step<'a>>, is_shuffled: bool },
}

/// One clearing of a cascade, and the board once it had filled again.
pub struct Step<'a> {
    pub cleared: Vec<Place>,
    pub points: u64,
    pub rows: &'a Rows,
}

impl<'a> Summary<'a> {
    /// `None` for a shooter's `swap`, which is no turn.
    pub fn of(turn: &'a Turn) -> Option<Self> {
        match turn {
            Turn::Shooter(events) => Self::of_shot(events),
            Turn::Match3(events) => Some(Self::of_cascade(events)),
        }
    }

    fn of_shot(events: &[shooter::Event]) -> Option<Self> {
        let &shooter::Event::Landed { place: landed, bounces, .. } = events.first()? else { return None };
        let (mut popped, mut dropped) = (0, 0);
        for event in events {
            match event {
                shooter::Event::Popped { bubbles, .. } => popped = bubbles.len(),
                shooter::Event::Dropped { bubbles, .. } => dropped = bubbles.len(),
                _ => {}
            }
        }
        Some(Self::Shot { landed, bounces, popped, dropped })
    }

    fn of_cascade(events: &'a [match3::Event]) -> Self {
        let clearings =
            events.iter().filter_map(|event| if let match3::Event::Cleared(step) = event { Some(step) } else { None });
        let refills =
            events.iter().filter_map(|event| if let match3::Event::Refilled(rows) = event { Some(rows) } else { None });
        let steps = clearings.zip(refills).map(|(step, rows)| Step {
            cleared: step.cleared.iter().map(|&(place, _)| place).collect(),
            points: step.points,
            rows,
        });
        let is_shuffled = events.iter().any(|event| matches!(event, match3::Event::Shuffled(_)));
        Self::Cascade { steps: steps.collect(), is_shuffled }
    }
}
