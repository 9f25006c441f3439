//! Sheets of counters and markers, each followed by its backs.
//!
//! Invariant: a back lies where its front does, when the sheet is turned about its long edge.

use super::flow::{Flow, body, wrapped};
use super::tiles::DETAIL;
use crate::catalog::{CounterSlot, Property, PropertyType};
use crate::draw::Scene;
use crate::draw::counter::{Face, HALF};
use crate::draw::font::Font;
use crate::draw::marker::Chit;
use crate::draw::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use crate::scenario::Unit;

/// How far a counter's colour runs past its edge, so that a cut or a back may be a little out.
const BLEED: f32 = 1.0;

/// How many of each marker are printed, at least.
const SPARE: usize = 6;

/// One side of a piece, as wide as 1.
struct Side {
    ink: Ink,
    picture: Picture,
}

/// Words on a colour, with a figure or a few letters above them.
fn lettered(ink: Ink, large: &str, words: &str) -> Side {
    let (mut picture, mut lines) = (Picture::default(), wrapped(words, Font::Bold, 0.16, 0.88));
    lines.truncate(if large.is_empty() { 4 } else { 2 });
    let height = lines.len() as f32 * 0.19 + if large.is_empty() { 0.0 } else { 0.4 };
    let mut y = -height / 2.0;
    let all = Some((large, 0.36, 0.4)).filter(|it| !it.0.is_empty()).into_iter();
    for (text, size, step) in all.chain(lines.iter().map(|line| (&**line, 0.16, 0.19))) {
        y += step;
        picture.text(
            Text::new(text, point(0.0, y - step * 0.2), Font::Bold, size, ink.contrast())
                .fit(0.88, 0.1),
        );
    }
    Side { ink, picture }
}

fn face(scene: &Scene, unit: &Unit) -> Side {
    let mut picture = Picture::default();
    picture.place(Face::new(scene, unit).card(DETAIL), Point::default(), 0.5 / HALF);
    Side { ink: scene.side_color(&unit.side).into(), picture }
}

/// The field that turning a counter over stands for.
fn turned_over<'a>(scene: &Scene<'a>, kind: &'a str) -> Option<&'a Property> {
    let is_state =
        |it: &&Property| !it.internal && it.kind == PropertyType::Boolean && it.default == false;
    let fields = || scene.catalog.fields_of(kind);
    (fields().find(|it| it.counter == Some(CounterSlot::Back)))
        .or_else(|| fields().filter(is_state).find(|it| it.counter == Some(CounterSlot::Stripe)))
}

/// A unit's counter has its figures. What changes in play is shown by its back, or by markers.
fn counter(scene: &Scene, unit: &Unit) -> [Side; 2] {
    let mut unit = unit.clone();
    unit.fields.retain(|name, _| {
        let printed = scene.catalog.fields.iter().filter(|it| it.is_printed() || it.is_picture());
        printed.flat_map(|it| it.back.iter().chain([&it.name])).any(|it| it == name)
    });
    let front = face(scene, &unit);
    let back = match turned_over(scene, &unit.kind.clone()) {
        Some(field) => {
            unit.fields.insert(field.name.clone(), true.into());
            face(scene, &unit)
        }
        None => lettered(front.ink, "", unit.title()),
    };
    [front, back]
}

/// Each marker's colour, figure and words, and how many to print.
fn markers(scene: &Scene) -> Vec<(Ink, String, String, usize)> {
    let (catalog, mut all) =
        (scene.catalog, vec![(Ink::WHITE, String::new(), "Turn".to_owned(), 1)]);
    all.extend(
        catalog.tracks.iter().map(|track| (Ink::WHITE, String::new(), track.title.clone(), 1)),
    );
    for kind in &catalog.markers {
        let (chit, placed) = (Chit::new(catalog, &kind.name, None), scene.markers.get(&kind.name));
        all.push((
            chit.ink,
            chit.text,
            kind.title.clone(),
            SPARE + placed.map_or(0, |it| it.len()),
        ));
    }
    let is_back = |field: &Property| {
        catalog.kinds.iter().any(|it| turned_over(scene, &it.name) == Some(field))
    };
    for field in catalog
        .fields
        .iter()
        .filter(|it| it.counter.is_some_and(|slot| slot != CounterSlot::Facing) && !it.is_picture())
        .filter(|it| !(it.internal || it.is_printed() || is_back(it)))
    {
        let ink = field.look.color.map_or(Ink::rgb(0xf2e3b3), Ink::from);
        let levels = (1..=field.max.unwrap_or(4.0).min(6.0) as u8)
            .map(|level| (level.to_string(), field.title.clone()));
        let choices = field
            .choices
            .iter()
            .filter(|it| field.default != **it)
            .map(|it| (String::new(), format!("{} {it}", field.title)));
        let sorts: Vec<(String, String)> = match field.kind {
            PropertyType::Boolean => vec![(String::new(), field.title.clone())],
            PropertyType::Text => choices.collect(),
            _ => levels.collect(),
        };
        let has_it =
            |unit: &&Unit| unit.fields.get(&field.name).is_some_and(|it| *it != field.default);
        let count = (SPARE + scene.units.len() / 20)
            .max(scene.units.iter().filter(has_it).count() / sorts.len().max(1));
        // The standard scripts declare this for every game, and few use it.
        let count =
            if field.name == "held" { scene.units.iter().filter(has_it).count() } else { count };
        all.extend(sorts.into_iter().map(|(figure, words)| (ink, figure, words, count)));
    }
    all
}

/// The centres of the pieces on a sheet of fronts, in rows. They lie evenly about the page's middle.
pub fn places(paper: Point, size: f32) -> Vec<Point> {
    let (room, step) = (body(paper).grow(-3.0), size + 2.0 * BLEED);
    let [columns, rows] = [room.size().x, room.size().y].map(|length| (length / step) as u16);
    let first = point((paper.x - step * f32::from(columns - 1)) / 2.0, room.min.y + step / 2.0);
    let place = |n: u16| first + point(f32::from(n % columns), f32::from(n / columns)) * step;
    (0..columns * rows).map(place).collect()
}

pub fn print(flow: &mut Flow, scene: &Scene, size: f32) {
    let of_side =
        |side: &String| Vec::from_iter(scene.units.iter().filter(|unit| unit.side == *side));
    let mut pieces: Vec<[Side; 2]> =
        scene.sides.iter().flat_map(of_side).map(|it| counter(scene, it)).collect();
    for (ink, figure, words, count) in markers(scene) {
        pieces.extend((0..count).map(|_| [(); 2].map(|()| lettered(ink, &figure, &words))));
    }
    let places = places(flow.paper, size);
    let sheets = pieces.len().div_ceil(places.len());
    // A printer puts each even page on the back of the one before.
    flow.end_page();
    if flow.pdf.pages() % 2 == 1 {
        flow.start_page("Left empty, so that the counters print back to back", flow.paper);
    }
    for (sheet, pieces) in pieces.chunks_mut(places.len()).enumerate() {
        for (back, name) in ["fronts", "backs"].into_iter().enumerate() {
            flow.start_page(&format!("Counters {} of {sheets}: {name}", sheet + 1), flow.paper);
            flow.page.bookmark = (sheet + back == 0).then(|| "Counters".into());
            let (mut cuts, mut whole) = (Vec::new(), None::<Area>);
            for (piece, place) in pieces.iter_mut().zip(&places) {
                let center =
                    point(if back == 1 { flow.paper.x - place.x } else { place.x }, place.y);
                let Side { ink, picture } = &mut piece[back];
                let edge = Area::around(center, size / 2.0, size / 2.0);
                flow.page.picture.fill(Pen::default().polygon(&edge.grow(BLEED).corners()), *ink);
                flow.page.picture.place(std::mem::take(picture), center, size);
                if back == 0 {
                    flow.frame(edge, ink.contrast().alpha(0.5), 0.1);
                }
                cuts.extend([edge.min, edge.max]);
                whole = Some(whole.map_or(edge, |it| it.union(edge)));
            }
            let (Some(Area { min, max }), mut marks) =
                (whole.map(|it| it.grow(BLEED + 0.5)), Pen::default())
            else {
                continue;
            };
            for Point { x, y } in cuts {
                marks
                    .lines(&[point(x, min.y - 2.0), point(x, min.y)])
                    .lines(&[point(x, max.y), point(x, max.y + 2.0)]);
                marks
                    .lines(&[point(min.x - 2.0, y), point(min.x, y)])
                    .lines(&[point(max.x, y), point(max.x + 2.0, y)]);
            }
            flow.page.picture.stroke(&marks, Ink::BLACK, 0.1);
        }
    }
}
