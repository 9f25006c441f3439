//! The grid that the numbers printed on a scan call for.
//!
//! Invariant: a grid that is proposed holds every number that was typed, and cuts off no hex.

use egui::Vec2;

use crate::hex::{Grid, Margins, Numbering, Order, Regrid, Top};

/// The most degrees that a scan which was meant to be straight is tilted by.
pub const MOST_TILT: f32 = 5.0;

/// A hex's printed number, and the pixel at its centre.
pub type Sighting<'a> = (&'a str, Vec2);

/// The two numbers of a label that some grid of one sheet could have.
pub fn halves(label: &str) -> Option<[i32; 2]> {
    let is_sound = matches!(label.len(), 4 | 6) && label.bytes().all(|b| b.is_ascii_digit());
    let (a, b) = is_sound.then(|| label.split_at(label.len() / 2))?;
    Some([a.parse().ok()?, b.parse().ok()?])
}

/// The most that a line between two hexes is turned from the grid to the scan, in degrees.
/// `None` unless the grid holds them all.
fn tilt(grid: &Grid, seen: &[Sighting]) -> Option<f32> {
    let place = |(label, pixel): &Sighting| Some((grid.center(grid.parse(label).ok()?), *pixel));
    let places: Vec<_> = seen.iter().map(place).collect::<Option<_>>()?;
    let turns = places.iter().zip(places.iter().cycle().skip(1)).filter(|(a, b)| a.0 != b.0).map(
        |(a, b)| {
            let (paper, pixels) = (Vec2::from(b.0) - Vec2::from(a.0), b.1 - a.1);
            paper.rot90().dot(pixels).atan2(paper.dot(pixels)).to_degrees().abs()
        },
    );
    turns.reduce(f32::max)
}

/// The least change that makes a grid hold these hexes of a picture of this size, with the scan
/// upright if it can be. `None` if the grid needs none, or none will do.
pub fn proposal(grid: &Grid, seen: &[Sighting], size: Vec2) -> Option<Regrid> {
    let own = tilt(grid, seen);
    if !grid.sheets.is_empty() || own.is_some_and(|tilt| tilt <= MOST_TILT) {
        return None;
    }
    let candidates = (0..16_u8).filter_map(|flips| {
        let flipped = |bit: u8| flips >> bit & 1 == 1;
        let mut shape = grid.clone();
        let Numbering { order, reverse_columns, reverse_rows, .. } = &mut shape.numbering;
        (*reverse_columns, *reverse_rows) =
            (*reverse_columns != flipped(0), *reverse_rows != flipped(1));
        let rows_first = (*order == Order::RowColumn) != flipped(2);
        *order = if rows_first { Order::RowColumn } else { Order::ColumnRow };
        shape.top = if (grid.top == Top::Flat) != flipped(3) { Top::Flat } else { Top::Pointy };
        let regrid = holding(grid, shape, seen, size)?;
        let tilt = tilt(regrid.grid(), seen)?;
        // Of the upright ones, that with the fewest changes is the likeliest.
        let cost = match flips {
            0 if tilt <= MOST_TILT => 0.0,
            _ if tilt <= MOST_TILT => tilt + 1.5 * flips.count_ones() as f32,
            0 if own.is_none() => f32::MAX,
            _ => return None,
        };
        Some((regrid, cost))
    });
    candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(regrid, _)| regrid)
}

/// The change to a grid with the tops, order and directions of `shape` that holds the hexes seen.
fn holding(grid: &Grid, mut shape: Grid, seen: &[Sighting], size: Vec2) -> Option<Regrid> {
    let old = shape.numbering.clone();
    let numbers = |(label, _): &Sighting| {
        halves(label).map(|[a, b]| if old.order == Order::ColumnRow { [a, b] } else { [b, a] })
    };
    let numbers: Vec<[i32; 2]> = seen.iter().map(numbers).collect::<Option<_>>()?;
    let ([a, b, ..], [from, to, ..]) = (&numbers[..], seen) else { return None };
    let pitch = Vec2::from(shape.center(shape.hex(2, 2))) / 2.0;
    let apart = (pitch * Vec2::new((b[0] - a[0]) as f32, (b[1] - a[1]) as f32)).length();
    let scale = Some((to.1 - from.1).length() / apart).filter(|scale| scale.is_normal())?;
    let highest = if from.0.len() == 4 { 99 } else { 999 };
    let axes = [
        (old.first_column, grid.columns, old.reverse_columns),
        (old.first_row, grid.rows, old.reverse_rows),
    ];
    let [(first_column, left, right), (first_row, top, bottom)] = [0, 1].map(|axis| {
        let (first, count, reversed) = (axes[axis].0 as i32, axes[axis].1 as i32, axes[axis].2);
        let typed = numbers.iter().map(|number| number[axis]);
        let (low, high) = typed.fold((i32::MAX, 0), |(low, high), n| (low.min(n), high.max(n)));
        // The number at the middle of the picture, and how many whole hexes lie on either side.
        let step = pitch[axis] * scale * if reversed { -1.0 } else { 1.0 };
        let middle = (a[axis] + b[axis]) as f32 / 2.0 + (size - from.1 - to.1)[axis] / 2.0 / step;
        let is_pictured = |n: i32| (n as f32 - middle).abs() <= size[axis] / 2.0 / step.abs() - 0.5;
        let last = first + count - 1;
        let is_kept = |n: i32| (low..=high).contains(&n) || is_pictured(n);
        if shape == *grid && is_kept(first) && is_kept(last) {
            let (below, above) = ((first - low).max(0), (high - last).max(0));
            let (near, far) = if reversed { (above, below) } else { (below, above) };
            return (first - below, near, far);
        }
        let wanted = count.max(high - low + 1);
        let centred = (middle - (wanted - 1) as f32 / 2.0).round() as i32;
        let first = centred.min(low).min(highest + 1 - wanted).max(high + 1 - wanted).max(0);
        (first, 0, wanted - count)
    });
    let mut regrid = Regrid::resize(grid, Margins { left, top, right, bottom })?;
    (shape.numbering.first_column, shape.numbering.first_row) =
        (first_column as u32, first_row as u32);
    (regrid.to.top, regrid.to.numbering) = (shape.top, shape.numbering);
    Some(regrid)
}
