//! A file's errors, as the game shows them.

use std::path::{Path, PathBuf};

use bubble_model::Problem;
use bubble_storage::Pack;
use bubble_view::{Rect, Scene, Text, ink};
use rust_i18n::t;

const SHOWN: usize = 3;

/// In design pixels.
const HEADING: f32 = 44.0;
const FAULT: f32 = 96.0;

pub struct Faults {
    file: PathBuf,
    /// Each problem with its fix, and the line that it is on.
    shown: Vec<(String, String)>,
    count: usize,
}

impl Faults {
    pub fn new(file: &Path, text: &str, problems: &[Problem]) -> Self {
        let errors = problems.iter().filter(|problem| problem.is_error());
        let describe = |problem: &Problem| {
            let (line, _) = problem.line_and_column(text);
            match text.lines().nth(line - 1).filter(|_| problem.span.is_some()) {
                Some(quoted) => {
                    (t!("broken.line", line = line, message = problem).into_owned(), quoted.trim().to_owned())
                }
                None => (problem.to_string(), String::new()),
            }
        };
        Self { file: file.to_owned(), shown: errors.clone().take(SHOWN).map(describe).collect(), count: errors.count() }
    }

    pub fn plain(file: &Path, message: &str) -> Self {
        Self::new(file, "", &[Problem::of_file(message)])
    }

    /// Those of a pack's folder or manifest, if it has any.
    pub fn of_pack(pack: &Pack) -> Option<Self> {
        Some(Self::new(pack.path(), pack.manifest().unwrap_or_default(), &pack.problems))
            .filter(|faults| faults.count > 0)
    }

    /// The first, on one line.
    pub fn summary(&self) -> String {
        let name = self.file.file_name().unwrap_or_default().display();
        format!("{name}: {}", self.shown.first().map_or("", |(message, _)| message))
    }

    /// In design pixels, with up to `most` of them on show.
    pub fn height(&self, most: usize) -> f32 {
        HEADING + FAULT * self.shown.len().min(most) as f32 + if self.count > most.min(SHOWN) { 28.0 } else { 0.0 }
    }

    pub fn draw(&self, scene: &mut Scene, area: Rect, unit: f32, most: usize) {
        let (line, shown) =
            (|down: f32, height: f32| area.strip(down * unit, height * unit), self.shown.len().min(most));
        scene.add(Text::new(self.file.display().to_string(), 15.0 * unit).inked(ink::AQUA), line(0.0, 40.0));
        for (index, (message, quoted)) in self.shown[..shown].iter().enumerate() {
            let down = HEADING + FAULT * index as f32;
            scene.add(
                Text::new(message, 17.0 * unit).on_left(),
                line(down, if quoted.is_empty() { 90.0 } else { 64.0 }),
            );
            scene.add(
                Text::new(quoted, 17.0 * unit).inked(ink::GOLD).on_left(),
                line(down + 64.0, 24.0).shrunk(18.0 * unit, 0.0),
            );
        }
        if self.count > shown {
            let more = Text::new(t!("broken.more", count = self.count - shown), 15.0 * unit).inked(ink::AQUA);
            scene.add(more, line(HEADING + FAULT * shown as f32, 24.0));
        }
    }
}
