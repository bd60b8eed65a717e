//! Playing the music and effects. All of it is on another thread, so that a sound device that is
//! slow, missing or unplugged costs the game nothing but its sound.

mod files;
mod mixer;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use bubble_game::Mix;
use bubble_view::Cue;
use mixer::Mixer;

/// How often the device is looked at when there is nothing new to play.
const PATIENCE: Duration = Duration::from_secs(1);
/// A missing device is sought less and less often, up to this, since each try makes ALSA complain.
const LONGEST_WAIT: Duration = Duration::from_secs(16);

pub struct Speaker {
    messages: Sender<(Mix, Vec<Cue>)>,
    last: Mix,
}

impl Speaker {
    pub fn start(mix: Mix) -> Self {
        let (messages, queue) = channel();
        std::thread::spawn(move || listen(mix, &queue));
        Self { messages, last: mix }
    }

    pub fn play(&mut self, mix: Mix, cues: Vec<Cue>) {
        if std::mem::replace(&mut self.last, mix) != mix || !cues.is_empty() {
            _ = self.messages.send((mix, cues));
        }
    }
}

/// Plays what it is sent until the game ends.
///
/// An open device costs processor time even in silence, so a resting game lets go of it.
fn listen(mut mix: Mix, queue: &Receiver<(Mix, Vec<Cue>)>) {
    let (mut mixer, mut bookmark, mut cues) = (None, None, Vec::new());
    let (mut next_try, mut wait) = (Instant::now(), PATIENCE);
    loop {
        if mixer.is_none() && !(mix.is_resting && cues.is_empty()) && Instant::now() >= next_try {
            mixer = Mixer::open().ok();
            if mixer.is_some() {
                wait = PATIENCE;
            } else {
                next_try = Instant::now() + wait;
                wait = LONGEST_WAIT.min(2 * wait);
            }
        }
        if let Some(mixer) = &mut mixer {
            // A sound that there is no room for is only left out.
            cues.iter().for_each(|&cue| _ = mixer.play(cue, mix.effects_gain));
            _ = mixer.follow(mix, &mut bookmark);
        }
        (mix, cues) = match queue.recv_timeout(PATIENCE) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => {
                mixer.take_if(|mixer| mix.is_resting && mixer.is_silent());
                (mix, Vec::new())
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        mixer.take_if(Mixer::has_failed);
    }
}
