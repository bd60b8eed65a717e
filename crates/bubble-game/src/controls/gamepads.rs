//! Reading the gamepads, on the desktop and in the browser.

use gilrs::{EventType, Gilrs};

use super::event::Event;

pub struct Gamepads {
    /// A system may have no way to reach them.
    system: Option<Gilrs>,
    numbers: Numbers,
}

impl Gamepads {
    pub fn open() -> Self {
        let system = Gilrs::new().ok();
        let present = system.iter().flat_map(Gilrs::gamepads).map(|(id, _)| Some(id.into()));
        Self { numbers: Numbers(present.collect()), system }
    }

    /// What they have done since they were last asked.
    pub fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(gilrs::Event { id, event, .. }) = self.system.as_mut().and_then(Gilrs::next_event) {
            let pad = self.numbers.of(id.into());
            match event {
                EventType::ButtonPressed(button, _) => events.push(Event::Button { pad, button, is_down: true }),
                EventType::ButtonReleased(button, _) => events.push(Event::Button { pad, button, is_down: false }),
                EventType::AxisChanged(axis, value, _) => events.push(Event::Stick { pad, axis, value }),
                EventType::Disconnected => {
                    self.numbers.free(pad);
                    events.push(Event::Unplugged);
                }
                _ => {}
            }
        }
        events
    }
}

/// The system's id of each numbered pad. A pad keeps its number, and so its side, while it is plugged in,
/// and one that replaces another takes its number.
struct Numbers(Vec<Option<usize>>);

impl Numbers {
    fn of(&mut self, id: usize) -> usize {
        let position = |wanted| self.0.iter().position(|&held| held == wanted);
        let number = position(Some(id)).or(position(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(number + 1), None);
        self.0[number] = Some(id);
        number
    }

    fn free(&mut self, number: usize) {
        self.0[number] = None;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_replacement_takes_the_side_of_the_pad_that_went() {
        let mut numbers = super::Numbers(vec![Some(0), Some(1)]);
        numbers.free(1);
        assert_eq!([2, 0, 3].map(|id| numbers.of(id)), [1, 0, 2]);
    }
}
