//! Draws features along hexsides.

use egui::Ui;

use super::hand::{Act, Hand, next_of};
use super::trail::Trail;
use crate::catalog::HexsideStyle;
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::palette;
use crate::editor::pointer::{Drag, Point, distance};
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::hex::{Grid, Hex, Hexside};
use crate::scenario::Edit;

/// The three hexes that meet at a corner.
type Corner = [Hex; 3];

/// How far, in hexsides, the pointer may stray and still count as being at a point.
const SLACK: f32 = 0.3;

#[derive(Default)]
pub(super) struct HexsidePen {
    feature: Option<String>,
    hand: Hand,
    /// `None` while the press may yet be a click.
    trail: Option<Trail<Corner>>,
}

/// The three steps from a corner. Each hexside's first hex is on the right of the step, so that
/// a feature with a direction keeps it along a stroke.
fn steps([a, b, c]: Corner) -> impl Iterator<Item = (Corner, Hexside)> {
    [(a, b), (b, a), (b, c), (c, b), (a, c), (c, a)].into_iter().filter_map(
        move |(first, second)| {
            let hexside = Hexside::new(first, second)?;
            let [from, to] = hexside.corners();
            (from == [a, b, c]).then_some((to, hexside))
        },
    )
}

/// Where a stroke from `origin` towards `point` starts: at the corner pressed or, from the middle
/// of a hexside, at the end that it is leaving.
fn first_corner(grid: &Grid, origin: Point, point: Point) -> (Corner, Option<(Corner, Hexside)>) {
    let gap = |corner: Corner, point| distance(grid.corner(corner), point);
    let [a, b] = grid.hexside_at(origin).corners();
    if let Some(corner) = [a, b].into_iter().find(|corner| gap(*corner, origin) < SLACK) {
        return (corner, None);
    }
    let nearing = |corner| gap(corner, origin) - gap(corner, point);
    let (behind, ahead) = if nearing(a) > nearing(b) { (b, a) } else { (a, b) };
    (behind, steps(behind).find(|step| step.0 == ahead))
}

impl Tool for HexsidePen {
    fn take_up(&mut self) {
        self.hand = Hand::default();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        self.hand.panel(ui, true);
        palette::choose(ui, &subject.catalog.hexsides, &mut self.feature, |painter, rect, name| {
            Swatch::Map(Sample::Hexside(name)).paint(painter, &subject.scene(), rect);
        });
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let (map, grid) = (&subject.scenario.map, &subject.scenario.map.grid);
        let (act, pressed) = (self.hand.act(drag), grid.hexside_at(drag.origin));
        if act == Act::Pick {
            let is_pressed = |side: &Hexside| side.undirected() == pressed.undirected();
            let here = map.hexsides.iter().filter(|(_, sides)| sides.iter().any(is_pressed));
            if drag.began
                && let Some(name) = next_of(here, self.feature.as_deref())
            {
                self.feature = Some(name);
            }
            return Vec::new();
        }
        let Some(feature) = &self.feature else { return Vec::new() };
        let present = act == Act::Draw;
        self.trail.take_if(|_| drag.began);
        let mut marks = Vec::new();
        for point in drag.points() {
            if self.trail.is_none() && distance(point, drag.origin) > 1.5 * SLACK {
                let (corner, step) = first_corner(grid, drag.origin, point);
                let before = map.hexsides.get(feature).into_iter().flatten().copied();
                let trail = self.trail.insert(Trail::new(corner, before, present));
                marks.extend(step.map(|(corner, hexside)| trail.step(corner, hexside)));
            }
            let Some(trail) = &mut self.trail else { continue };
            let gap = |corner: Corner| distance(grid.corner(corner), point);
            let nearest = steps(trail.end()).min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
            if let Some((corner, hexside)) = nearest
                && gap(corner) + SLACK < gap(trail.end())
            {
                marks.push(trail.step(corner, hexside));
            }
        }
        if drag.ended && self.trail.is_none() {
            // A click on the low side of a slope turns it round.
            let kind = subject.catalog.hexsides.iter().find(|kind| kind.name == *feature);
            let mut sides = map.hexsides.get(feature).into_iter().flatten();
            if kind.is_some_and(|kind| kind.look.style == HexsideStyle::Ridge)
                && sides.any(|side| *side != pressed && side.undirected() == pressed.undirected())
            {
                marks.push((pressed, false));
            }
            marks.push((pressed, present));
        }
        let edit =
            |(hexside, present)| Edit::Hexside { hexside, feature: feature.clone(), present };
        marks.into_iter().map(edit).collect()
    }

    fn overlay(&self, _: Subject, view: &View) {
        if let Some(hexside) = view.pointer().and_then(|at| view.hexside_at(at))
            && !view.response.dragged()
        {
            view.mark_hexside(hexside, PREVIEW.gamma_multiply(0.8));
        }
        self.hand.show_cursor(view);
    }

    fn hint(&self) -> &'static str {
        self.hand.hint(
            "Click a hexside, or drag along several. Shift erases this feature, and Alt picks one.",
        )
    }
}
