//! What calamine does not tell of an .ods file: where its cells lie, and how far they reach.

use std::io::{Cursor, Read};

use roxmltree::Node;

use super::bulk::MAX_UNPACKED;
use crate::exchange::parse_xml;

pub struct Cell {
    /// Its row and column, from 0.
    pub at: [u32; 2],
    /// How many rows and columns have the same.
    pub repeats: [u32; 2],
    /// How many rows it is merged over.
    pub height: u32,
    /// The bytes that it holds.
    pub text: u64,
}

fn value<'a>(node: Node<'a, '_>, key: &str) -> Option<&'a str> {
    Some(node.attributes().find(|it| it.name() == key)?.value())
}

fn count(node: Node, key: &str) -> u32 {
    value(node, key).and_then(|it| it.parse().ok()).unwrap_or(1)
}

fn cells(table: Node) -> Vec<Cell> {
    let (mut cells, mut top) = (Vec::new(), 0_u32);
    for row in table.descendants().filter(|it| it.has_tag_name("table-row")) {
        let (rows, mut left) = (count(row, "number-rows-repeated"), 0_u32);
        for cell in row.children().filter(|it| it.is_element()) {
            let columns = count(cell, "number-columns-repeated");
            let is_filled = cell.has_children()
                || cell
                    .attributes()
                    .any(|it| it.name().contains("value") || it.name() == "formula");
            let text = if is_filled { cell.range().len() as u64 } else { 0 };
            let height = count(cell, "number-rows-spanned");
            cells.push(Cell { at: [top, left], repeats: [rows, columns], height, text });
            left = left.saturating_add(columns);
        }
        top = top.saturating_add(rows);
    }
    cells
}

/// A sheet's name and cells.
pub type Sheet = (String, Vec<Cell>);

/// A file of another format has none. The error is a cause.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let content = || {
        let (mut zip, mut text) = (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, String::new());
        zip.by_name("content.xml").ok()?.take(MAX_UNPACKED).read_to_string(&mut text).ok()?;
        Some(text)
    };
    let Some(text) = content() else { return Ok(Vec::new()) };
    let tree = parse_xml(&text)?;
    let tables = tree.descendants().filter(|it| it.has_tag_name("table"));
    Ok(tables.map(|it| (value(it, "name").unwrap_or_default().into(), cells(it))).collect())
}
