//! The game, played with no window.

mod controls;
mod custom;
mod modes;
mod packs;
mod phone;
mod pointing;
mod progress;
mod rig;
mod screens;
mod slips;
mod testing;
mod tools;
mod touch;
