//! Games as CSV, one to a row.

use crate::replayed::Replayed;

/// The byte-order mark tells Excel that it is UTF-8.
pub const HEADER: &str = "\u{feff}level,version,tester,nickname,attempt,result,moves,score,seconds,hints,rating,note\n";

pub fn rows<'a>(games: impl IntoIterator<Item = &'a Replayed>) -> Vec<u8> {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for game in games {
        let (level, thinking) = (&game.observed.level, &game.observed.thinking);
        let row = (
            as_text(level.name.in_language("en")),
            // A spreadsheet would take some hexadecimal digits for a number.
            format!("v{}", level.fingerprint()),
            game.tester.map(|tester| format!("t{tester}")),
            as_text(&game.nickname),
            game.number,
            game.ending().to_string(),
            game.progress.moves,
            game.progress.score,
            thinking.iter().map(|&time| f64::from(time)).sum::<f64>() / 1000.0 + 0.0,
            game.observed.hints.len(),
            game.rating,
            as_text(&game.note),
        );
        sheet.serialize(row).expect("a Vec takes any write");
    }
    sheet.into_inner().expect("a Vec takes any write")
}

/// Users' text, with an apostrophe wherever a spreadsheet might take it for the start of a formula. Some split cells at
/// semicolons and tabs.
fn as_text(text: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part.trim_start_matches(['"', ' ']).trim_start().starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(defused).collect()
}
