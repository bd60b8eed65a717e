//! The whole product. The tests that need a display or Frozen Bubble's levels run on Linux alone.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod frozen_bubble;
mod headless;
#[cfg(unix)]
mod interruptions;
mod levels;
mod pictures;
#[cfg(target_os = "linux")]
#[path = "../../crates/bubble-game/tests/game/pointing.rs"]
mod pointing;
#[cfg(target_os = "linux")]
mod programs;
#[cfg(target_os = "linux")]
mod windows;
