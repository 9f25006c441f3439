//! Serves a map's files to the `tiled` crate, in the forms that it can read.
//!
//! It takes no JSON and no `<tile>` lists, and checks a layer's length only in chunks. So each map is
//! handed over as an infinite one, in XML.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;

use super::xml;
use crate::exchange::parse_xml;
use crate::files::{MAX_BYTES, extension, is_missing, read_bytes};
use crate::hex::Grid;

/// The most tiles in one set.
const MAX_TILES: u32 = 100_000;

/// How often one file may be asked for, by different paths.
const MOST_READS: u32 = 8;

/// The farthest that a chunk may lie from the origin.
const FARTHEST: i64 = 1_000_000;

/// The most cells in all of a map's layers, and the least that the crate makes room for at once.
const MAX_CELLS: i64 = 12_000_000;
const CHUNK: i64 = 256;

#[derive(Default)]
pub struct Files {
    /// The map's size, unless it is infinite.
    pub size: Option<[u32; 2]>,
    /// The id in the map of each tile set's first tile.
    pub first_ids: Vec<u32>,
    /// The tile sets and templates that could not be found.
    pub missing: Vec<String>,
    has_map: bool,
    cells: i64,
    reads: HashMap<PathBuf, u32>,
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

/// Refuses compressed cells that hold more than their number. The crate would unpack them all.
fn check_packed(text: &str, compression: Option<&str>, count: i64) -> io::Result<()> {
    let Ok(packed) = BASE64_STANDARD.decode(text.trim()) else { return Ok(()) };
    let cells: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::new(&packed[..])?),
        _ => return Ok(()),
    };
    let most = 4 * count.max(CHUNK) as u64;
    match io::copy(&mut cells.take(most + 1), &mut io::sink()) {
        Ok(length) if length > most => refuse("unpacked, a layer has more cells than its size"),
        _ => Ok(()),
    }
}

/// `total` counts the cells so far.
fn in_chunks(data: Node, is_infinite: bool, total: &mut i64) -> io::Result<String> {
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
        if [x, y].iter().any(|it| !(-FARTHEST..=FARTHEST).contains(it)) {
            return refuse(format!(
                "a chunk is past the limit of {FARTHEST} cells from the origin"
            ));
        } else if width.max(height) > Grid::MAX_SIDE.into() {
            return refuse(format!(
                "a layer is over the limit of {} columns and rows",
                Grid::MAX_SIDE
            ));
        }
        let (cells, count) = (cells(node, encoding.is_none()), width.max(0) * height.max(0));
        *total += count.max(CHUNK);
        if *total > MAX_CELLS {
            return refuse(format!("its layers are over the limit of {MAX_CELLS} cells in all"));
        }
        check_packed(&cells, data.attribute("compression"), count)?;
        out += &format!(
            "<chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{cells}</chunk>"
        );
    }
    Ok(out + "</data>")
}

impl Files {
    /// What to put in the place of which bytes of a map.
    fn changes(&mut self, map: Node) -> io::Result<Vec<(Range<usize>, String)>> {
        match map.attribute("orientation").filter(|_| map.has_tag_name("map")) {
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
        let start = map.attribute_node("orientation").map_or(0, |it| it.range().start);
        let flag = map.attribute_node("infinite").map_or(start..start, |it| it.range());
        let mut changes = vec![(flag, " infinite=\"1\" ".into())];
        let is_of_layer = |it: &Node| {
            it.parent().is_some_and(|parent| parent.has_tag_name("layer"))
                && !it.ancestors().skip(1).any(|above| above.has_tag_name("data"))
        };
        for data in map.descendants().filter(|it| it.has_tag_name("data")).filter(is_of_layer) {
            changes.push((data.range(), in_chunks(data, is_infinite, &mut self.cells)?));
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
        let tree = parse_xml(&text).map_err(io::Error::other)?;
        // The crate keeps each file that it has finished, so one that it asks for again names itself.
        let times = self.reads.entry(path.canonicalize()?).or_default();
        *times += 1;
        if *times > MOST_READS {
            return refuse("a template or a tile set names itself");
        }
        if tree.descendants().any(|it| number::<u64>(it, "tilecount") > Some(MAX_TILES.into())) {
            return refuse(format!("a tile set is over the limit of {MAX_TILES} tiles"));
        }
        let changes = if is_map { self.changes(tree.root_element())? } else { Vec::new() };
        let (mut out, mut copied) = (String::new(), 0);
        for (range, new) in changes {
            // An entity's text lies elsewhere in the file.
            let between = text.get(copied..range.start);
            out.extend([between.ok_or(io::Error::other("its layers are XML entities"))?, &new]);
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
