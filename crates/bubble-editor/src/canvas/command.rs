//! The commands that need nothing but the canvas and its level.

/// What the canvas does by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardCommand {
    Cut,
    Copy,
    /// With no text, it asks the system for the clipboard's.
    Paste(Option<String>),
    SelectAll,
    /// Lets go of what is being pasted, selected or played.
    Cancel,
    Erase,
    Flip {
        is_vertical: bool,
    },
    InsertRow,
    DeleteRows,
    Reroll,
    FixColours,
    TakeBack,
    Zoom(f32),
    Fit,
}
