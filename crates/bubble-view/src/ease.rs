//! Curves for animation. Each takes a share of the way through, from 0 to 1.

use std::f32::consts::{PI, TAU};

/// How far through something that began at `start` and lasts `duration`.
pub fn progress(now: f32, start: f32, duration: f32) -> f32 {
    ((now - start) / duration).clamp(0.0, 1.0)
}

pub(crate) fn smooth(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Quick at first.
pub fn out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(3)
}

/// Goes a little past 1 and comes back.
pub fn overshoot(share: f32) -> f32 {
    let left = share - 1.0;
    1.0 + left * left * (2.7 * left + 1.7)
}

/// Out to 1 and back to 0.
pub fn there_and_back(share: f32) -> f32 {
    if share < 1.0 { (share * PI).sin() } else { 0.0 }
}

/// A push that springs back and dies away.
pub(crate) fn spring(share: f32) -> f32 {
    (share * TAU).sin() * (1.0 - share)
}

/// Swings between 0 and 1, so many times a second.
pub fn pulse(now: f32, rate: f32) -> f32 {
    0.5 + 0.5 * (now * rate * TAU).sin()
}
