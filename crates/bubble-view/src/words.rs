//! Numbers and names as players read them.

use bubble_model::Words;

/// With its thousands separated: `1,280`.
pub fn number(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// A level's or pack's text in the language in use.
pub fn localised(words: &Words) -> &str {
    words.in_language(&rust_i18n::locale())
}

/// About how many Latin letters wide some words are. Chinese letters are two each.
pub fn width(words: &str) -> usize {
    words.chars().map(|letter| if letter.len_utf8() > 2 { 2 } else { 1 }).sum()
}

/// Messages quote with backticks, which the built-in font takes for accents.
pub fn with_quotes(words: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    words.chars().filter_map(|letter| if letter == '`' { marks.next() } else { Some(letter) }).collect()
}
