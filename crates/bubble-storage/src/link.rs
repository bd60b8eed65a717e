//! One level in the fragment of a URL, which a browser sends to no server.
//!
//! The fragment is `level=1.` and then, in URL-safe Base64, a zlib stream of the file's stem, a line end and its text.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use bubble_model::format::{Limit, TooLarge};
use bubble_model::level::Value;
use bubble_model::{Draft, Key, Theme};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

const MARK: &str = "#level";
const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is cut off or has been changed; ask for it again, and copy all of it")]
    CutOff,
    #[error("the link was made by a newer version of Bubbleworks")]
    Newer,
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("the level has errors")]
    Unplayable,
    #[error("the site's address must start with `https://` or `http://`, and have no spaces")]
    Site,
}

/// A link to a level in the game at `site`. It carries the region of the level's pack, and none of its comments.
pub fn make(site: &str, draft: &Draft, pack_theme: Option<Theme>) -> Result<String, LinkError> {
    let site = site.trim().split('#').next().unwrap_or_default();
    let is_web = site
        .split_once("://")
        .is_some_and(|(scheme, rest)| ["http", "https"].contains(&scheme.to_lowercase().as_str()) && !rest.is_empty());
    (is_web && !site.contains(char::is_whitespace)).ok_or(LinkError::Site)?;

    let theme = draft.level().ok_or(LinkError::Unplayable)?.theme_in(pack_theme);
    let themed = draft.with(Key::Theme, Some(Value::Choice(theme.into()))).map_err(|_| LinkError::Unplayable)?;
    let text = themed.level().ok_or(LinkError::Unplayable)?.text_without_comments();
    let contents = format!("{}\n{text}", draft.stem().replace('\n', " "));
    Limit::LEVEL.check(contents.len())?;

    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(contents.as_bytes()).and_then(|()| encoder.finish()).expect("a Vec takes any write");
    Ok(format!("{site}{MARK}={FORMAT}.{}", BASE64.encode(packed)))
}

/// Whether some text is meant as a link, whole or not.
pub fn is_link(text: &str) -> bool {
    text.contains(MARK)
}

pub fn read(link: &str) -> Result<Draft, LinkError> {
    let fragment = link.split_once(MARK).and_then(|(_, rest)| rest.strip_prefix('='));
    let (format, data) = fragment.and_then(|fragment| fragment.split_once('.')).ok_or(LinkError::CutOff)?;
    (format.parse::<u32>().map_err(|_| LinkError::CutOff)? <= FORMAT).ok_or(LinkError::Newer)?;
    // A message may run on from a link, with a full stop or a bracket.
    let data = data.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next();
    let packed = BASE64.decode(data.unwrap_or_default()).map_err(|_| LinkError::CutOff)?;

    let mut contents = Vec::new();
    let mut decoder = ZlibDecoder::new(packed.as_slice()).take(Limit::LEVEL.bytes() as u64 + 1);
    decoder.read_to_end(&mut contents).map_err(|_| LinkError::CutOff)?;
    Limit::LEVEL.check(contents.len())?;
    let (stem, text) = str::from_utf8(&contents).ok().and_then(|all| all.split_once('\n')).ok_or(LinkError::CutOff)?;
    Ok(Draft::read(stem, text))
}
