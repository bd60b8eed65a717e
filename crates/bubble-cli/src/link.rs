//! `bubble link`

use std::path::PathBuf;

use anyhow::Result;
use bubble_storage::link;

use crate::{load, output};

/// Print a link that holds one level, and plays it in a browser.
#[derive(clap::Args)]
pub struct Link {
    level: PathBuf,
    /// The address of the browser game, or of any exported site.
    #[arg(long, value_name = "URL")]
    site: String,
    /// Print the link as JSON.
    #[arg(long)]
    json: bool,
}

impl Link {
    pub fn run(self) -> Result<()> {
        let (draft, _) = load::draft(&self.level)?;
        let link = link::make(&self.site, &draft, load::pack_theme(&self.level))?;
        if self.json { output::print_json(&serde_json::json!({ "link": link })) } else { output::print(link) }
    }
}
