//! The server, through its port.

mod access;
mod attempts;
mod durability;
mod rig;
