//! Fits a record sheet to the room that there is.
//!
//! Invariant: no word is cut to make it fit. Text gets smaller and wraps, and then the sheet scrolls.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Rangef, Ui, Vec2};

use crate::editor::theme;
use crate::game::{Heading, Sheet, SheetCell};

/// The sizes of text to try, in order.
const SIZES: [f32; 4] = [14.0, 13.0, 12.0, 11.5];
/// The room on each side of a cell's text.
pub const PAD: f32 = 4.0;
/// The most that text takes before it wraps, in the row titles and in the cells.
const WIDEST: [f32; 2] = [320.0, 220.0];
/// The most that a column is stretched to, and that a row is stretched by.
const ROOMY: u8 = 120;
const SLACK: f32 = 6.0;

pub struct Fit {
    pub sheet: Arc<Sheet>,
    room: Vec2,
    pub font: FontId,
    /// That of the headings.
    pub bold: FontId,
    /// The width of the row titles, and the heights of the groups' and the columns' titles.
    pub margin: f32,
    pub head: [f32; 2],
    /// Where each column and row lies, from the sheet's corner.
    pub columns: Vec<Rangef>,
    pub rows: Vec<Rangef>,
    /// The band above each group of rows, with the first of those.
    pub bands: Vec<(Rangef, usize)>,
    /// For each column, how far to the right of its middle its numbers have their point.
    pub points: Vec<f32>,
    pub size: Vec2,
}

/// A number's whole part, with a true minus sign, and the rest.
pub fn number_parts(cell: &SheetCell) -> [String; 2] {
    let text = cell.to_string().replace('-', "−");
    let (whole, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
    [whole.into(), rest.into()]
}

/// Text wrapped to a width, in the painter's colour.
pub fn wrapped(ui: &Ui, text: &str, font: &FontId, width: f32, halign: Align) -> Arc<Galley> {
    let job = LayoutJob::simple(text.into(), font.clone(), Color32::PLACEHOLDER, width + 0.5);
    ui.painter().layout_job(LayoutJob { halign, ..job })
}

fn most(sizes: impl Iterator<Item = f32>) -> f32 {
    sizes.fold(0.0, f32::max)
}

/// The width of some text's longest word, and of all of it.
fn extent(ui: &Ui, text: &str, font: &FontId, widest: f32) -> Rangef {
    let width = |text| wrapped(ui, text, font, widest, Align::Min).size().x.ceil() + 2.0 * PAD;
    Rangef::new(most(text.split_whitespace().map(width)), width(text))
}

fn widest(extents: impl Iterator<Item = Rangef>) -> Rangef {
    extents.fold(Rangef::point(26.0), |a, b| Rangef::new(a.min.max(b.min), a.max.max(b.max)))
}

/// Widths for the row titles and the columns that come as near to `room` as they can. The
/// narrowest columns grow first, so that they come out as even as they can.
fn share(extents: &[Rangef], room: f32) -> Vec<f32> {
    let fits = |widths: &Vec<f32>| widths.iter().sum::<f32>() <= room;
    let is_unwrapped = fits(&extents.iter().map(|extent| extent.max).collect());
    let at = |level: f32| -> Vec<f32> {
        let least = extents.iter().map(|extent| if is_unwrapped { extent.max } else { extent.min });
        least.zip(0..).map(|(least, at)| if at == 0 { least } else { least.max(level) }).collect()
    };
    let mut levels = (0..=ROOMY).rev().map(|level| at(f32::from(level)));
    levels.find(fits).unwrap_or_else(|| at(0.0))
}

impl Fit {
    pub fn is_for(&self, sheet: &Arc<Sheet>, room: Vec2) -> bool {
        let (a, b) = (&self.sheet, sheet);
        let is_same = Arc::ptr_eq(a, b)
            || (&a.columns, &a.rows, &a.cells, a.latest)
                == (&b.columns, &b.rows, &b.cells, b.latest);
        is_same && self.room == room
    }

    /// At the largest size of text with which all of it is in view, or else the smallest.
    pub fn new(ui: &Ui, sheet: Arc<Sheet>, room: Vec2) -> Fit {
        let at = |size, width, slack| Fit { room, ..Fit::at_size(ui, &sheet, width, size, slack) };
        let stretched = |size| {
            let tight = at(size, room.x, 0.0);
            let spare = (room.y - tight.size.y) / (tight.rows.len() + tight.bands.len() + 2) as f32;
            let is_whole = tight.size.x <= room.x && spare >= 0.0;
            is_whole.then(|| at(size, room.x, spare.floor().min(SLACK)))
        };
        let [.., least] = SIZES;
        let beside_bar = room.x - ui.spacing().scroll.allocated_width();
        SIZES.into_iter().find_map(stretched).unwrap_or_else(|| at(least, beside_bar, 0.0))
    }

    /// `slack` is added to the height of each row.
    fn at_size(ui: &Ui, sheet: &Arc<Sheet>, width: f32, size: f32, slack: f32) -> Fit {
        let (font, bold) = (FontId::proportional(size), theme::serif(size - 0.5));
        let height = |text: &str, font: &FontId, width: f32| {
            wrapped(ui, text, font, width - 2.0 * PAD, Align::Min).size().y.ceil()
        };
        let titles = sheet.rows.iter().map(|row| extent(ui, &row.title, &font, WIDEST[0]));
        let groups = sheet.rows.iter().filter_map(|row| row.group.as_ref());
        let titles = widest(titles.chain(groups.map(|group| extent(ui, group, &bold, WIDEST[0]))));
        let (mut extents, mut points) = (vec![Rangef::point(titles.max + 2.0 * PAD)], Vec::new());
        for (index, column) in sheet.columns.iter().enumerate() {
            let (mut texts, mut digits) =
                (vec![extent(ui, &column.title, &bold, WIDEST[1])], [0.0; 2]);
            for cell in sheet.cells.iter().filter_map(|row| row[index].as_ref()) {
                if let SheetCell::Text(text) = cell {
                    texts.push(extent(ui, text, &font, WIDEST[1]));
                    continue;
                }
                for (most, part) in digits.iter_mut().zip(number_parts(cell)) {
                    *most =
                        wrapped(ui, &part, &font, f32::INFINITY, Align::Min).size().x.max(*most);
                }
            }
            texts.push(Rangef::point((digits[0] + digits[1]).ceil() + 2.0 * PAD));
            extents.push(widest(texts.into_iter()));
            points.push((digits[0] - digits[1]) / 2.0);
        }
        let widths = share(&extents, width);
        let (margin, mut x) = (widths[0], widths[0]);
        let next = |width: &f32| {
            Rangef::new(x, {
                x += width;
                x
            })
        };
        let columns: Vec<Rangef> = widths[1..].iter().map(next).collect();

        let (line, gap) = (height("X", &font, WIDEST[1]), (size - 8.0).round() + slack);
        let has_groups = sheet.columns.iter().any(|column| column.group.is_some());
        let titles = sheet.columns.iter().zip(&columns);
        let titles = most(titles.map(|(column, span)| height(&column.title, &bold, span.span())));
        let head = [if has_groups { line + gap } else { 0.0 }, titles.max(line) + gap];
        let (mut y, mut rows, mut bands) = (head[0] + head[1], Vec::new(), Vec::new());
        let mut take = |height: f32| {
            Rangef::new(y, {
                y += height;
                y
            })
        };
        for (index, (row, cells)) in sheet.rows.iter().zip(&sheet.cells).enumerate() {
            if index == 0 && row.group.is_some()
                || index > 0 && !same_group(&sheet.rows[index - 1], row)
            {
                bands.push((take(if row.group.is_some() { line + gap } else { 3.0 }), index));
            }
            let texts = cells.iter().zip(&columns).filter_map(|(cell, span)| match cell {
                Some(SheetCell::Text(text)) => Some(height(text, &font, span.span())),
                _ => None,
            });
            rows.push(take(
                most(texts.chain([line, height(&row.title, &font, margin - 2.0 * PAD)])) + gap,
            ));
        }
        let (sheet, size) = (sheet.clone(), Vec2::new(x, y));
        Fit { sheet, room: size, font, bold, margin, head, columns, rows, bands, points, size }
    }
}

pub fn same_group(a: &Heading, b: &Heading) -> bool {
    a.group == b.group
}
