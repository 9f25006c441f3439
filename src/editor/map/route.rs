//! Draws routes through the centres of hexes.

use egui::Ui;

use super::hand::{Act, Hand, next_of};
use super::trail::Trail;
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::palette;
use crate::editor::pointer::{Drag, distance};
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::hex::{Hex, Hexside};
use crate::scenario::{Edit, Map};

/// How near a hex's centre the pointer must come, in radii. Clipping a corner doesn't count.
const NEAR: f32 = 0.75;

#[derive(Default)]
pub(super) struct RoutePen {
    route: Option<String>,
    hand: Hand,
    /// `None` until the pointer leaves the hex pressed.
    trail: Option<Trail<Hex>>,
}

/// The hexsides that a kind of route crosses.
fn crossings<'a>(map: &'a Map, route: &str) -> impl Iterator<Item = Hexside> + use<'a> {
    let chains = map.routes.get(route).into_iter().flatten();
    chains.flat_map(|chain| chain.windows(2)).filter_map(|pair| Hexside::new(pair[0], pair[1]))
}

impl Tool for RoutePen {
    fn take_up(&mut self) {
        self.hand = Hand::default();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        self.hand.panel(ui, true);
        palette::choose(ui, &subject.catalog.routes, &mut self.route, |painter, rect, name| {
            Swatch::Map(Sample::Route(name)).paint(painter, &subject.scene(), rect);
        });
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let (map, grid) = (&subject.scenario.map, &subject.scenario.map.grid);
        let (act, pressed) = (self.hand.act(drag), grid.hex_at(drag.origin));
        if act == Act::Pick {
            let here =
                map.routes.iter().filter(|(_, all)| all.iter().any(|c| c.contains(&pressed)));
            if drag.began
                && let Some(name) = next_of(here, self.route.as_deref())
            {
                self.route = Some(name);
            }
            return Vec::new();
        }
        let Some(route) = &self.route else { return Vec::new() };
        self.trail.take_if(|_| drag.began);
        let near = drag.points().map(|point| (grid.hex_at(point), point));
        let near = near.filter(|(hex, point)| distance(grid.center(*hex), *point) < NEAR);
        let mut marks = Vec::new();
        for (hex, _) in near {
            if self.trail.is_none() && hex != pressed {
                self.trail = Some(Trail::new(pressed, crossings(map, route), act == Act::Draw));
            }
            let Some(trail) = &mut self.trail else { continue };
            for next in trail.end().line_to(hex) {
                marks.extend(Hexside::new(trail.end(), next).map(|side| trail.step(next, side)));
            }
        }
        if drag.ended && act == Act::Erase && self.trail.is_none() {
            let gap = |side: &Hexside| {
                side.hexes().map(|hex| distance(grid.center(hex), drag.origin)).iter().sum::<f32>()
            };
            let here = crossings(map, route).filter(|side| side.hexes().contains(&pressed));
            marks.extend(here.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|side| (side, false)));
        }
        let edit = |(hexside, present)| Edit::Route { hexside, route: route.clone(), present };
        marks.into_iter().map(edit).collect()
    }

    fn overlay(&self, _: Subject, view: &View) {
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.painter.circle_filled(view.center(hex), (view.radius() * 0.16).max(3.0), PREVIEW);
        }
        self.hand.show_cursor(view);
    }

    fn hint(&self) -> &'static str {
        self.hand.hint("Drag from hex to hex. Shift erases this kind of route, and Alt picks one.")
    }
}
