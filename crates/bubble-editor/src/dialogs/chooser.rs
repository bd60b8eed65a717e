//! Choosing a file: with the system's dialog, or where that does not appear, with our own.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bubble_desktop::Window;
use bubble_model::attempt::Attempt;
use egui::{Context, Ui};
use rfd::{AsyncFileDialog, FileHandle};

use super::browser::Browser;
use super::{Dialog, Pressed, Reply, accept_or_cancel};
use crate::commands::{FileCommand, Purpose};
use crate::surface::Surface;
use crate::task::Task;

/// With no desktop portal, the system's dialog answers as if cancelled, sooner than a person could.
const TOO_QUICK: Duration = Duration::from_millis(700);

/// The path that was chosen, and how long that took.
type Answer = (Option<PathBuf>, Duration);

pub struct Chooser {
    purpose: Purpose,
    system: Option<Task<Option<Answer>>>,
    own: Browser,
}

impl Purpose {
    fn title(&self) -> &'static str {
        match self {
            Self::OpenLevel => "Open a level",
            Self::OpenPack => "Open a pack's folder",
            Self::OpenZip => "Open a zipped pack",
            Self::ExportZip => "Save the pack as a zip",
            Self::ExportSite => "Save the site as a zip",
            Self::SaveAs(_) => "Save the level as",
            Self::Import => "Import a Frozen Bubble level set",
            Self::AddResults => "Add a results file",
            Self::ExportPicture => "Export a picture",
        }
    }

    /// The extension of the files that it is for; none for any file, or for a folder.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::OpenLevel | Self::SaveAs(_) => Some("toml"),
            Self::AddResults => Some(Attempt::EXTENSION),
            Self::ExportPicture => Some("png"),
            Self::OpenZip | Self::ExportZip | Self::ExportSite => Some("zip"),
            Self::OpenPack | Self::Import => None,
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::SaveAs(_) | Self::ExportPicture | Self::ExportZip | Self::ExportSite)
    }
}

impl Chooser {
    /// `stem` is offered as the name of a file that is to be written.
    pub fn new(context: &Context, purpose: Purpose, folder: PathBuf, stem: &str, parent: Option<&Window>) -> Self {
        let name = purpose
            .extension()
            .filter(|_| purpose.writes())
            .map(|extension| format!("{stem}.{extension}"))
            .unwrap_or_default();
        let system = parent.map(|parent| {
            let mut dialog =
                AsyncFileDialog::new().set_parent(parent).set_title(purpose.title()).set_directory(&folder);
            if let Some(extension) = purpose.extension() {
                dialog = dialog.add_filter(extension.to_uppercase(), &[extension]);
            }
            // macOS opens dialogs only from the main thread, so only the waiting is done on another.
            match purpose {
                Purpose::OpenPack => wait_for(context, dialog.pick_folder()),
                _ if purpose.writes() => wait_for(context, dialog.set_file_name(&name).save_file()),
                _ => wait_for(context, dialog.pick_file()),
            }
        });
        Self { own: Browser::new(&purpose, folder, name), purpose, system }
    }
}

fn wait_for(
    context: &Context,
    answer: impl Future<Output = Option<FileHandle>> + Send + 'static,
) -> Task<Option<Answer>> {
    let start = Instant::now();
    Task::once(context, move || (pollster::block_on(answer).map(PathBuf::from), start.elapsed()))
}

impl Dialog for Chooser {
    fn title(&self) -> &str {
        self.purpose.title()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let Some(system) = &self.system else { return self.own.ui(ui, &self.purpose) };
        ui.label("Choose in the window that has opened.");
        match (system.take(), accept_or_cancel(ui, "Choose here instead", true)) {
            // The system has asked about overwriting that very name, but not one with an extension added.
            (Some((Some(path), _)), _)
                if self
                    .purpose
                    .extension()
                    .is_some_and(|wanted| bubble_storage::names::has_extension(&path, wanted)) =>
            {
                return Reply::Asked(FileCommand::Use(self.purpose.clone(), path).into());
            }
            (Some((Some(path), _)), _) => return Reply::Asked(FileCommand::Chosen(self.purpose.clone(), path).into()),
            (Some((None, took)), _) if took < TOO_QUICK => self.system = None,
            (_, Some(Pressed::Accept)) => self.system = None,
            (Some(_), _) | (_, Some(_)) => return Reply::Closed,
            (None, None) => return Reply::Waiting,
        }
        ui.request_repaint();
        Reply::Waiting
    }
}
