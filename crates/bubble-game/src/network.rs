//! The desktop game's two uses of a network: fetching a pack from its link, and sending attempts.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use bubble_desktop::HttpError;
use bubble_storage::export::{Export, PACK};
use bubble_storage::{Home, archive, names};

/// Puts the latest version of a published pack among the user's levels.
pub fn fetch_pack(link: &str, home: &Home) -> Result<PathBuf> {
    let link = link.split(['?', '#']).next().unwrap_or_default().trim_suffix("index.html").trim_end_matches('/');
    let zip = bubble_desktop::get(&format!("{link}/{PACK}"), None, archive::LIMIT.bytes());
    let zip = zip.with_context(|| format!("cannot fetch a pack from {link}"))?.body;
    let export = Export::collecting(&zip, Some(format!("{link}/")))?;
    // The link is in the name, so that a pack replaces only an earlier version of itself.
    let code = names::slug(link.rsplit('/').next().unwrap_or_default());
    let path = home.levels().join("fetched").join(format!("{}-{code:.8}.zip", names::slug(&export.id)));
    export.write_zip(home.storage.as_ref(), &path)?;
    Ok(path)
}

/// It delivers the status of the answer, if there is one.
pub fn send(url: String, body: String) -> Receiver<Option<u16>> {
    let (deliver, delivery) = channel();
    std::thread::spawn(move || {
        deliver.send(match bubble_desktop::post(&url, None, body.as_bytes()) {
            Ok(answer) => Some(answer.status),
            Err(HttpError::Refused { status, .. }) => Some(status),
            Err(HttpError::Unreached(_)) => None,
        })
    });
    delivery
}
