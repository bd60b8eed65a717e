//! `bubble export`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bubble_storage::export::{self, ExportError};
use bubble_storage::{Disk, archive};
use clap::error::ErrorKind;

use crate::load::files;
use crate::output::{self, count};

/// Write a pack as one zip, or as a site that plays it in a browser.
#[derive(clap::Args)]
pub struct Export {
    /// A pack's folder or zip, or one level.
    pack: PathBuf,
    /// The `.zip` file to write; with `--web`, that or a folder.
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Write a static site that opens on the pack.
    #[arg(long)]
    web: bool,
    /// Print what was written as JSON.
    #[arg(long)]
    json: bool,
}

impl Export {
    pub fn run(self) -> Result<()> {
        if !self.web && !archive::is_zip(&self.out) {
            clap::Error::raw(ErrorKind::ValueValidation, "--out must end in `.zip`, unless --web asks for a site\n")
                .exit();
        }
        let web = self.web.then(export::web_folder).transpose()?;
        output::show_spinner("exporting");
        let export = match export::Export::of(files(), &self.pack) {
            Err(ExportError::Broken { file, problem }) => {
                output::print_problems(&file, &files().read_level(&file).unwrap_or_default(), &[*problem]);
                bail!("the pack has errors, so nothing was written; `bubble check` lists them all");
            }
            export => export?,
        };
        export.check_room(&Disk, &self.out)?;
        match web {
            Some(web) => export.write_site(&Disk, &web, &self.out)?,
            None => export.write_zip(&Disk, &self.out)?,
        }
        let out = self.out.display().to_string();
        if self.json {
            output::print_json(&serde_json::json!({ "file": out, "levels": export.levels.len() }))
        } else {
            output::print(format!("{} written to {}", count(export.levels.len(), "level"), output::plain(out)))
        }
    }
}
