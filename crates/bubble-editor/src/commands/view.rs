//! Commands that change what is shown, or the tool in use, and never a level.

use bubble_model::{Problem, Seed};
use egui::Context;

use super::{Command, PeopleCommand};
use crate::canvas::{Overlay, Swatch, Tool};
use crate::dialogs::Question;
use crate::editor::Editor;
use crate::style;

#[derive(Clone, Debug, PartialEq)]
pub enum ViewCommand {
    Tool(Tool),
    Swatch(Swatch),
    AddLife(i8),
    Mirror,
    /// Of the move preview.
    TakeBack,
    Toggle(Overlay),
    Seed(Seed),
    ZoomIn,
    ZoomOut,
    Fit,
    Source,
    History,
    LightTheme,
    JumpTo(Problem),
    Help,
    /// Puts a few words in the status bar.
    Tell(String),
}

const ZOOM_STEP: f32 = 1.25;

const HELP: &str = "\
Left button: use the tool. Right button: erase. Alt+click: pick a piece up.
Wheel, middle button or Space+drag: pan. Ctrl+wheel: zoom.
Click a row's number to select the row.

1 to 8: the colours.
? random     # stone or crate     * bomb     @ rainbow
! lightning     $ creature     . empty
[ and ]: less and more life.
Match-3: J and K are jelly, and =  |  +  % switch marks on and off.

Every tool and menu item shows its key. In test play, the arrows aim or move, Space fires or picks, and X swaps.";

impl Editor {
    pub(super) fn run_view(&mut self, context: &Context, command: ViewCommand) {
        match command {
            ViewCommand::Tool(tool) => self.take_tool(context, tool),
            ViewCommand::Swatch(swatch) => self.canvas.toolbox.choose(&swatch),
            ViewCommand::AddLife(more) => self.canvas.toolbox.add_life(more),
            ViewCommand::Mirror => self.canvas.toolbox.is_mirrored.toggle(),
            // This is the key that a Mac calls delete.
            ViewCommand::TakeBack
                if self.canvas.toolbox.tool != Tool::Preview && !self.canvas.selection().is_empty() =>
            {
                self.run(context, super::EditCommand::Erase);
            }
            ViewCommand::TakeBack => self.canvas.take_back(),
            ViewCommand::Toggle(overlay) => self.toggle(context, overlay),
            ViewCommand::Seed(seed) => self.canvas.seed = seed,
            ViewCommand::ZoomIn => self.canvas.zoom(ZOOM_STEP),
            ViewCommand::ZoomOut => self.canvas.zoom(1.0 / ZOOM_STEP),
            ViewCommand::Fit => self.canvas.fit(),
            ViewCommand::Source => {
                self.canvas.stop_playing();
                self.source.is_shown.toggle();
            }
            ViewCommand::History => self.shows_history.toggle(),
            ViewCommand::LightTheme => {
                let is_light = !self.preferences.light_theme;
                self.preferences.change(&self.options.home, |preferences| preferences.light_theme = is_light);
                style::set_theme(context, is_light);
            }
            ViewCommand::JumpTo(problem) if problem.cells.is_empty() || self.source.is_shown => {
                self.source.is_shown = true;
                self.source.jump = problem.span;
            }
            ViewCommand::JumpTo(problem) => self.canvas.show_cells(&problem.cells, self.workspace.active().draft()),
            ViewCommand::Help => self.ask(Question::new("Mouse and keys", HELP).or("OK")),
            ViewCommand::Tell(words) => self.status_bar.tell(words),
        }
    }

    /// Whether a command that switches something has it on.
    pub(crate) fn is_on(&self, command: &Command) -> bool {
        match command {
            Command::View(ViewCommand::Tool(tool)) => self.canvas.toolbox.tool == *tool && !self.source.is_shown,
            Command::View(ViewCommand::Mirror) => self.canvas.toolbox.is_mirrored,
            Command::View(ViewCommand::Toggle(overlay)) => self.canvas.overlays.contains(overlay),
            Command::View(ViewCommand::Source) => self.source.is_shown,
            Command::View(ViewCommand::History) => self.shows_history,
            Command::People(PeopleCommand::Toggle) => self.people.is_shown,
            Command::View(ViewCommand::LightTheme) => self.preferences.light_theme,
            _ => false,
        }
    }

    /// An overlay that is switched on brings a tool that shows it.
    fn toggle(&mut self, context: &Context, overlay: Overlay) {
        if self.canvas.overlays.remove(&overlay) {
            return;
        }
        self.canvas.overlays.insert(overlay);
        let tool = match (overlay, self.canvas.toolbox.tool) {
            (Overlay::Reachable, _) => Tool::Preview,
            (_, Tool::Preview) => Tool::Brush,
            (_, tool) => tool,
        };
        self.take_tool(context, tool);
    }

    fn take_tool(&mut self, context: &Context, tool: Tool) {
        context.memory_mut(|memory| memory.stop_text_input());
        self.canvas.stop_playing();
        self.canvas.toolbox.tool = tool;
        self.source.is_shown = false;
    }
}
