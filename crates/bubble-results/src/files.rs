//! Reading results files, recordings, and folders of them.

use std::path::{Path, PathBuf};

use bubble_model::Recording;
use bubble_model::attempt::Attempt;
use bubble_model::format::Limit;
use bubble_storage::{FileKind, Storage, names};
use rayon::prelude::*;

use crate::replayed::Replayed;
use crate::results::Results;

pub const LIMIT: Limit = Limit { mebibytes: 512, of: "a results file" };

/// The attempts that are replayed at a time, so that memory does not grow with a copy of the level for each.
const BATCH: usize = 512;

/// A file, or one line of it, that was left out.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", .file.display(), .line.map_or_default(|line| format!(", line {line}")))]
pub struct ReadFailure {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl Results {
    /// Adds all that can be read, and says what could not. Of a folder, that is its recordings and results files, at any depth.
    pub fn read(&mut self, storage: &dyn Storage, path: &Path) -> Vec<ReadFailure> {
        let failure = |line, cause: String| ReadFailure { file: path.to_owned(), line, cause };
        if storage.is_folder(path) {
            return self.read_folder(storage, path).unwrap_or_else(|error| vec![failure(None, error.to_string())]);
        }
        let text = match storage.read_text(path, LIMIT) {
            Ok(text) => text,
            Err(error) => return vec![failure(None, error.to_string())],
        };
        let text = text.trim_start_matches('\u{feff}');
        // A file that has been sent round may have lost its name.
        if names::has_extension(path, Attempt::EXTENSION) || text.trim_start().starts_with('{') {
            return self.add_lines(text).into_iter().map(|(line, cause)| failure(Some(line), cause)).collect();
        }
        let id = storage.resolve(path).display().to_string();
        let recording = storage.read_recording(path).map_err(|error| error.to_string());
        let game = recording.and_then(|read| Replayed::of_recording(&read, id, || true).map_err(|why| why.to_string()));
        game.map(|game| self.add(game)).err().map(|cause| failure(None, cause)).into_iter().collect()
    }

    /// Adds attempts, one to a line. It gives the number of each line that is left out, and why.
    pub fn add_lines(&mut self, text: &str) -> Vec<(usize, String)> {
        let lines = (1..).zip(text.lines()).flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
        let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.trim().is_empty()).collect();
        let mut left_out = Vec::new();
        for batch in lines.chunks(BATCH) {
            let replay = |&(number, line): &(usize, &str)| {
                (number, Replayed::of_line(line.trim_start_matches('\u{feff}').as_bytes()))
            };
            for (number, game) in batch.par_iter().map(replay).collect::<Vec<_>>() {
                match game {
                    Ok(game) => self.add(game),
                    Err(refusal) => left_out.push((number, refusal.to_string())),
                }
            }
        }
        left_out
    }

    fn read_folder(&mut self, storage: &dyn Storage, folder: &Path) -> std::io::Result<Vec<ReadFailure>> {
        let mut paths = Vec::new();
        for entry in storage.list(folder)? {
            let holds_games = [Attempt::EXTENSION, Recording::EXTENSION]
                .iter()
                .any(|ending| names::has_extension(&entry.path, ending));
            let is_wanted = if entry.kind == FileKind::Folder { !entry.is_link } else { holds_games };
            if is_wanted && !names::is_hidden(&entry.path) {
                paths.push(entry.path);
            }
        }
        names::sort_naturally(&mut paths);
        Ok(paths.iter().flat_map(|path| self.read(storage, path)).collect())
    }
}
