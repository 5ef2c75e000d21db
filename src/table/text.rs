//! Bytes to text, and pieces of that text for messages.

use unicode_normalization::UnicodeNormalization;

use crate::Error;

/// The largest table, in bytes.
pub const MAX_TABLE_BYTES: usize = 100 << 20;

const FROM_A_WORKBOOK: &str = "Open it in a spreadsheet and save the sheet as \"CSV UTF-8\".";
const SAVE_AS_UTF8: &str = "Save it again as UTF-8 (in a spreadsheet, \"CSV UTF-8\").";

/// The first bytes of files that get mistaken for tables, what they are, and the way out.
const SIGNATURES: [(&[u8], &str, &str); 4] = [
    (b"PK\x03\x04", "a workbook (.xlsx, .ods) or a zip archive", FROM_A_WORKBOOK),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook (.xls)", FROM_A_WORKBOOK),
    (b"\x1F\x8B", "a gzip archive", "Unpack it first."),
    (b"%PDF-", "a PDF", "Copy the table out of it and paste that."),
];

/// Refuses a table of over [`MAX_TABLE_BYTES`], so that a caller need not load it first.
pub fn admit_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_TABLE_BYTES {
        return Err(Error::Table("The table is over the limit of 100 MB. Keep fewer rows or columns.".into()));
    }
    Ok(())
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    admit_size(bytes.len())?;
    if let Some((_, kind, way_out)) = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(Error::Table(format!("The file is {kind}, not a text table. {way_out}")));
    }
    // UTF-16 without a BOM can pass for UTF-8.
    if bytes.iter().take(2).any(|&byte| byte == 0) {
        return Err(Error::Table(format!("The file is not UTF-8 text: it has zero bytes. {SAVE_AS_UTF8}")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = 1 + line_ends(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        Error::Table(format!("The file is not UTF-8 text (see line {line}). {SAVE_AS_UTF8}"))
    })
}

/// Counts LF, CRLF and CR alike.
#[inline(never)]
pub(super) fn line_ends(bytes: &[u8]) -> usize {
    (0..bytes.len()).filter(|&at| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')).count()
}

/// `cell` without the invisible characters around it.
#[inline(never)]
pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{FEFF}' | '\u{200B}'))
}

/// A label without what only its typing shows: full-width forms, combining accents, extra blanks, a final full stop.
pub(super) fn folded(label: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    let text: String = trimmed(label).nfc().map(narrow).collect();
    text.strip_suffix(['.', '。']).unwrap_or(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `length` characters, ending in an ellipsis if some were cut.
#[inline(never)]
pub(super) fn shortened(text: &str, length: usize) -> String {
    if text.chars().nth(length).is_none() {
        text.into()
    } else {
        text.chars().take(length - 1).chain(['…']).collect()
    }
}

/// A cell or a name as a message cites it. The cut is in bytes because a million reasons may be held at once.
#[inline(never)]
pub(super) fn cited(text: &str) -> String {
    let end = text.floor_char_boundary(40);
    format!("\"{}{}\"", &text[..end], if end < text.len() { "…" } else { "" })
}

/// The first few of `names`, cited.
pub(super) fn listed(names: &mut dyn Iterator<Item = &str>) -> String {
    let shown: Vec<String> = names.take(15).map(cited).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

/// Whether two names agree apart from ASCII case, spaces and punctuation, as `Very_High` and `very high` do.
#[inline(never)]
pub(super) fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b" _-.".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Where `word` comes in a space-separated `list`.
#[inline(never)]
pub(super) fn place_in(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|entry| same_word(entry, word))
}
