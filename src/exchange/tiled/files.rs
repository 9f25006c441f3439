//! Serves a map's files to the `tiled` crate, in the forms that it can read.
//!
//! It takes no JSON and no `<tile>` lists, and checks a layer's length only in chunks. So each map is
//! handed over as an infinite one, in XML.

use std::io::{self, Cursor};
use std::ops::Range;
use std::path::Path;

use roxmltree::Node;

use super::xml;
use crate::exchange::MAX_BYTES;
use crate::files::{extension, is_missing, read_bytes};
use crate::hex::Grid;

/// The most tiles in one set.
const MAX_TILES: u32 = 100_000;

/// The farthest that a chunk may lie from the origin.
const FARTHEST: i64 = 1_000_000;

#[derive(Default)]
pub struct Files {
    /// The map's size, unless it is infinite.
    pub size: Option<[u32; 2]>,
    /// The id in the map of each tile set's first tile.
    pub first_ids: Vec<u32>,
    /// The tile sets and templates that could not be found.
    pub missing: Vec<String>,
    has_map: bool,
}

fn refuse<T>(cause: impl ToString) -> io::Result<T> {
    Err(io::Error::other(cause.to_string()))
}

fn number<T: std::str::FromStr>(node: Node, key: &str) -> Option<T> {
    node.attribute(key)?.parse().ok()
}

/// The tiles of a layer or a chunk, as text.
fn cells(node: Node, is_listed: bool) -> String {
    let ids =
        node.children().filter(Node::is_element).map(|tile| tile.attribute("gid").unwrap_or("0"));
    let text = if is_listed {
        Vec::from_iter(ids).join(",")
    } else {
        node.text().unwrap_or_default().into()
    };
    quick_xml::escape::escape(text).into()
}

fn in_chunks(data: Node, is_infinite: bool) -> io::Result<String> {
    let encoding = data.attribute("encoding");
    let mut out = format!("<data encoding=\"{}\"", xml::escaped(encoding.unwrap_or("csv")));
    out.extend(
        data.attribute("compression").map(|it| format!(" compression=\"{}\"", xml::escaped(it))),
    );
    out.push('>');
    let chunks = data.children().filter(|it| it.has_tag_name("chunk")).map(|chunk| (chunk, chunk));
    let whole = data.parent().filter(|_| !is_infinite).map(|layer| (layer, data));
    for (frame, node) in chunks.chain(whole) {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| number::<i64>(frame, key).unwrap_or(0));
        if [x, y].iter().any(|it| it.abs() > FARTHEST) || width.max(height) > Grid::MAX_SIDE.into()
        {
            return refuse(format!(
                "a layer is over the limit of {} columns and rows",
                Grid::MAX_SIDE
            ));
        }
        let cells = cells(node, encoding.is_none());
        out += &format!(
            "<chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{cells}</chunk>"
        );
    }
    Ok(out + "</data>")
}

impl Files {
    /// What to put in the place of which bytes of a map.
    fn changes(&mut self, map: Node) -> io::Result<Vec<(Range<usize>, String)>> {
        match map.attribute("orientation") {
            Some("hexagonal") => {}
            Some(other) => {
                let mend = "Only a hexagonal map can be imported: see Orientation, in Tiled's Map Properties.";
                return refuse(format!("this map is {other}, not hexagonal. {mend}"));
            }
            None => return refuse("this is no Tiled map. Name the map, and not its tile set."),
        }
        let is_infinite = map.attribute("infinite") == Some("1");
        self.size =
            (!is_infinite).then(|| ["width", "height"].map(|key| number(map, key).unwrap_or(0)));
        let tilesets = map.children().filter(|it| it.has_tag_name("tileset"));
        self.first_ids = tilesets.map(|it| number(it, "firstgid").unwrap_or(1)).collect();
        let start = map.range().start + "<map".len();
        let flag = map.attribute_node("infinite").map_or(start..start, |it| it.range());
        let mut changes = vec![(flag, " infinite=\"1\" ".into())];
        let is_of_layer =
            |it: &Node| it.parent().is_some_and(|parent| parent.has_tag_name("layer"));
        for data in map.descendants().filter(|it| it.has_tag_name("data")).filter(is_of_layer) {
            changes.push((data.range(), in_chunks(data, is_infinite)?));
        }
        Ok(changes)
    }

    fn text_of(&mut self, path: &Path) -> io::Result<String> {
        let is_map = !std::mem::replace(&mut self.has_map, true);
        let bytes = match read_bytes(path, MAX_BYTES) {
            Err(error) if !is_map && is_missing(&error) => {
                self.missing.push(path.file_name().unwrap_or_default().to_string_lossy().into());
                let name = xml::escaped(&path.file_stem().unwrap_or_default().to_string_lossy());
                return Ok(match &*extension(path) {
                    "tx" | "tj" => "<template><object/></template>".into(),
                    _ => format!(
                        "<tileset name=\"{name}\" tilewidth=\"1\" tileheight=\"1\" tilecount=\"0\" columns=\"0\"></tileset>"
                    ),
                });
            }
            bytes => bytes?,
        };
        let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        if text.trim_start().starts_with('{') {
            text = xml::of(
                &serde_json::from_str(&text)
                    .or_else(|it| refuse(format!("its JSON is broken: {it}")))?,
            );
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let tree = roxmltree::Document::parse_with_options(&text, options);
        let tree = tree.or_else(|error| refuse(format!("its XML is broken: {error}")))?;
        if tree.descendants().any(|it| number::<u64>(it, "tilecount") > Some(MAX_TILES.into())) {
            return refuse(format!("a tile set is over the limit of {MAX_TILES} tiles"));
        }
        let changes = if is_map { self.changes(tree.root_element())? } else { Vec::new() };
        let (mut out, mut copied) = (String::new(), 0);
        for (range, new) in changes {
            out.extend([&text[copied..range.start], &new]);
            copied = range.end;
        }
        Ok(out + &text[copied..])
    }
}

impl tiled::ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        self.text_of(path).map(Cursor::new)
    }
}
