//! `bubble check`

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bubble_model::Problem;
use bubble_storage::{Pack, names};
use serde::Serialize;

use crate::load::files;
use crate::output::{self, Reported, count};

/// Report every problem in some levels and packs.
#[derive(clap::Args)]
pub struct Check {
    /// Level files, or folders or zips of them.
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Exit with status 1 for warnings too.
    #[arg(long)]
    deny_warnings: bool,
    /// Print the problems as JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checked {
    file: String,
    problems: Vec<Found>,
}

#[derive(Serialize)]
struct Found {
    severity: String,
    line: usize,
    column: usize,
    message: String,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (mut checked, mut errors, mut warnings) = (Vec::new(), 0, 0);
        let mut report = |path: &Path, text: &str, problems: &[Problem]| {
            errors += problems.iter().filter(|problem| problem.is_error()).count();
            warnings += problems.iter().filter(|problem| !problem.is_error()).count();
            match self.json {
                true => checked.push(Checked::new(path, text, problems)),
                false => output::print_problems(path, text, problems),
            }
        };
        let packs: Vec<Pack> = self.paths.iter().flat_map(|path| Pack::open_all(files(), path)).collect();
        let levels = packs.iter().map(|pack| pack.levels.len()).sum();
        let count_levels = output::show_bar(levels as u64, "levels");
        for pack in packs {
            if !pack.problems.is_empty() {
                report(pack.path(), pack.manifest().unwrap_or_default(), &pack.problems);
            }
            let mut ids = HashMap::new();
            for path in &pack.levels {
                let draft = files().draft(path);
                let twin = draft.level().and_then(|level| ids.insert(level.id.clone(), path));
                let shared = twin.map(|twin| draft.shares_id_with(&names::file_name(twin)));
                report(path, draft.text(), &[draft.problems(), shared.as_slice()].concat());
                count_levels(1);
            }
        }

        match (self.json, count(levels, "level")) {
            (true, _) => output::print_json(&checked)?,
            (_, levels) if errors + warnings == 0 => output::print(format!("{levels} checked: no problems"))?,
            (_, levels) => {
                output::print(format!("{levels} checked: {}, {}", count(errors, "error"), count(warnings, "warning")))?
            }
        }
        if errors > 0 || self.deny_warnings && warnings > 0 { Err(Reported.into()) } else { Ok(()) }
    }
}

impl Checked {
    fn new(path: &Path, text: &str, problems: &[Problem]) -> Self {
        let found = |problem: &Problem| {
            let (line, column) = problem.line_and_column(text);
            Found { severity: problem.severity.to_string(), line, column, message: problem.to_string() }
        };
        Self { file: path.display().to_string(), problems: problems.iter().map(found).collect() }
    }
}
