//! The real `bubble` program, as testers and scripts use it.

mod bots;
mod checking;
mod manual;
mod messages;
mod people;
mod playing;
mod sending;
mod shell;
