//! CSV for spreadsheets.
//!
//! Invariant: text that has been made [`inert`] is never a formula.

/// Whether text is a formula to a spreadsheet, once any apostrophes before it are gone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Text that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> String {
    format!("{}{text}", if needs_guard(text) { "'" } else { "" })
}

/// The reverse of [`inert`].
pub(crate) fn revived(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// One record, with the end of its line.
pub(crate) fn line(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written");
    String::from_utf8(writer.into_inner().expect("memory can be written"))
        .expect("the cells are text")
}

/// A whole file. It has a byte order mark, by which spreadsheets know UTF-8.
pub(crate) fn file(records: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    ["\u{feff}".to_owned()]
        .into_iter()
        .chain(records.into_iter().map(line))
        .collect::<String>()
        .into()
}
