//! The workspace, with no widgets and no disk.

mod faulty;
mod properties;
mod sequence;
mod steps;
