//! The cells of a workbook that are merged down a column.

use std::io::{Cursor, Read};

use calamine::Sheets;

use crate::exchange::MAX_BYTES;

/// The row and column of a cell, from 0, and the last row that it covers.
pub type Merge = [u32; 3];

pub fn of(book: &mut Sheets<Cursor<&[u8]>>, bytes: &[u8], sheet: &str) -> Vec<Merge> {
    let regions = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet).ok(),
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet).ok(),
        _ => return in_open_document(bytes, sheet).unwrap_or_default(),
    };
    regions.into_iter().flatten().map(|it| [it.start.0, it.start.1, it.end.0]).collect()
}

/// calamine gives none for this format.
fn in_open_document(bytes: &[u8], sheet: &str) -> Option<Vec<Merge>> {
    let (mut zip, mut text) = (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, String::new());
    zip.by_name("content.xml").ok()?.take(4 * MAX_BYTES).read_to_string(&mut text).ok()?;
    let tree = roxmltree::Document::parse(&text).ok()?;
    fn value<'a>(node: roxmltree::Node<'a, '_>, key: &str) -> Option<&'a str> {
        Some(node.attributes().find(|it| it.name() == key)?.value())
    }
    let count = |node, key| value(node, key).and_then(|it| it.parse().ok()).unwrap_or(1_u32);
    let table = tree
        .descendants()
        .find(|it| it.has_tag_name("table") && value(*it, "name") == Some(sheet))?;
    let (mut merges, mut top) = (Vec::new(), 0_u32);
    for row in table.descendants().filter(|it| it.has_tag_name("table-row")) {
        let mut left = 0_u32;
        for cell in row.children().filter(|it| it.is_element()) {
            let height = count(cell, "number-rows-spanned");
            merges.extend((height > 1).then(|| [top, left, top.saturating_add(height - 1)]));
            left = left.saturating_add(count(cell, "number-columns-repeated"));
        }
        top = top.saturating_add(count(row, "number-rows-repeated"));
    }
    Some(merges)
}
