//! Tiled's JSON as its XML, which is all that the `tiled` crate reads. Only what a map of hexes can
//! use is carried over.

use std::fmt::Write;

use serde_json::Value as Json;

/// The keys that are attributes of the same name, whichever element has them.
const ATTRIBUTES: &str = "version orientation renderorder width height tilewidth tileheight infinite \
    hexsidelength staggeraxis staggerindex firstgid source id name class x y visible color tilecount \
    columns rotation offsetx offsety nextlayerid nextobjectid";

pub fn escaped(text: &str) -> String {
    let text =
        text.replace(|c: char| c.is_control() && c != '\n' || "\u{fffe}\u{ffff}".contains(c), " ");
    quick_xml::escape::escape(text).replace('\n', "&#10;")
}

fn text(value: &Json) -> String {
    escaped(&value.as_str().map_or_else(|| value.to_string(), String::from))
}

fn list<'a>(json: &'a Json, key: &str) -> &'a [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

/// An element with the JSON's attributes and properties, and then what `inner` writes.
fn element(out: &mut String, tag: &str, json: &Json, inner: impl FnOnce(&mut String)) {
    write!(out, "<{tag}").ok();
    let typed = ["tile", "object"].contains(&tag).then_some("type");
    for key in ATTRIBUTES.split_whitespace().chain(typed) {
        match &json[key] {
            Json::Null => {}
            Json::Bool(flag) => drop(write!(out, " {key}=\"{}\"", u8::from(*flag))),
            value => drop(write!(out, " {key}=\"{}\"", text(value))),
        }
    }
    out.push('>');
    let start = out.len();
    let is_plain = |it: &&Json| it["value"].is_string() || it["value"].is_number();
    let properties = list(json, "properties").iter().filter(is_plain).map(|it| {
        let kind = if it["value"].is_number() { " type=\"float\"" } else { "" };
        format!("<property name=\"{}\"{kind} value=\"{}\"/>", text(&it["name"]), text(&it["value"]))
    });
    let properties: String = properties.collect();
    if !properties.is_empty() {
        write!(out, "<properties>{properties}</properties>").ok();
    }
    inner(out);
    // The crate misreads a reference to a tile set that has an end tag.
    match out.len() == start {
        true => out.replace_range(start - 1.., "/>\n"),
        false => drop(writeln!(out, "</{tag}>")),
    }
}

fn image(out: &mut String, json: &Json) {
    if json["image"].is_string() {
        let [width, height] =
            ["imagewidth", "imageheight"].map(|key| json[key].as_u64().unwrap_or(1));
        write!(
            out,
            "<image source=\"{}\" width=\"{width}\" height=\"{height}\"/>",
            text(&json["image"])
        )
        .ok();
    }
}

fn tileset(out: &mut String, json: &Json) {
    element(out, "tileset", json, |out| {
        image(out, json);
        list(json, "tiles")
            .iter()
            .for_each(|tile| element(out, "tile", tile, |out| image(out, tile)));
    });
}

fn cells(json: &Json) -> String {
    let width = json["width"].as_u64().unwrap_or(1).max(1) as usize;
    let line = |row: &[Json]| Vec::from_iter(row.iter().map(text)).join(",");
    match &json["data"] {
        Json::Array(cells) => {
            format!("\n{}\n", Vec::from_iter(cells.chunks(width).map(line)).join(",\n"))
        }
        other => escaped(other.as_str().unwrap_or_default()),
    }
}

fn object(out: &mut String, json: &Json) {
    element(out, "object", json, |out| {
        let point = |it: &Json| format!("{},{}", text(&it["x"]), text(&it["y"]));
        for shape in ["polyline", "polygon"].into_iter().filter(|it| json[it].is_array()) {
            let points = Vec::from_iter(list(json, shape).iter().map(point)).join(" ");
            write!(out, "<{shape} points=\"{points}\"/>").ok();
        }
        if json["text"]["text"].is_string() {
            write!(out, "<text>{}</text>", text(&json["text"]["text"])).ok();
        }
        out.push_str(if json["point"] == true { "<point/>" } else { "" });
    });
}

fn layer(out: &mut String, json: &Json) {
    let each = |key, write: fn(&mut String, &Json)| {
        move |out: &mut String| list(json, key).iter().for_each(|item| write(out, item))
    };
    match json["type"].as_str().unwrap_or_default() {
        "tilelayer" => element(out, "layer", json, |out| {
            write!(
                out,
                "<data encoding=\"{}\"",
                escaped(json["encoding"].as_str().unwrap_or("csv"))
            )
            .ok();
            if let Some(compression) = json["compression"].as_str().filter(|it| !it.is_empty()) {
                write!(out, " compression=\"{}\"", escaped(compression)).ok();
            }
            write!(out, ">{}", cells(json)).ok();
            for chunk in list(json, "chunks") {
                element(out, "chunk", chunk, |out| *out += &cells(chunk));
            }
            out.push_str("</data>");
        }),
        "objectgroup" => element(out, "objectgroup", json, each("objects", object)),
        "group" => element(out, "group", json, each("layers", layer)),
        _ => element(out, "imagelayer", json, |_| {}),
    }
}

/// A map or a tile set.
pub fn of(json: &Json) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    if json["layers"].is_null() {
        tileset(&mut out, json);
    } else {
        element(&mut out, "map", json, |out| {
            out.push('\n');
            list(json, "tilesets").iter().for_each(|it| tileset(out, it));
            list(json, "layers").iter().for_each(|it| layer(out, it));
        });
    }
    out
}
