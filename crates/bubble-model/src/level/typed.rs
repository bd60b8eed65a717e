//! Cells as keyboards and spreadsheets write them.

/// The plain character for one that a Chinese keyboard types in its place.
pub(crate) fn plain_form(symbol: char) -> char {
    /// How far the full-width forms are from ASCII, whose order they keep.
    const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - FULL_WIDTH).unwrap_or(symbol),
        '。' => '.',
        '￥' => '$',
        _ => symbol,
    }
}

/// The fields of a line that is divided as a spreadsheet's is: by commas, or else semicolons, or else tabs.
pub fn fields(line: &str) -> Option<Vec<&str>> {
    let divider =
        [',', ';', '\t'].into_iter().find(|&divider| line.contains(|symbol| plain_form(symbol) == divider))?;
    Some(line.split(|symbol| plain_form(symbol) == divider).map(str::trim).collect())
}
