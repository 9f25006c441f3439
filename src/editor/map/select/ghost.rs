//! A clip that is in the air, and follows the pointer until it is put down.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Color32;

use super::clip::Clip;
use super::pose::Pose;
use crate::draw::layers::Layers;
use crate::editor::canvas::View;
use crate::editor::map::patch::{Paint, Patch};
use crate::editor::map::sketch;
use crate::editor::tool::{PREVIEW, Subject};
use crate::hex::{Grid, Hex};
use crate::scenario::{Edit, Map};

pub struct Ghost {
    clip: Arc<Clip>,
    /// The clip leaves its old hexes.
    pub is_move: bool,
    pose: Pose,
    /// The clip in that pose, but held at hex 0, 0, so that following the pointer costs nothing.
    shown: Map,
    outline: Patch,
    terrain: Vec<(String, Patch)>,
    /// The units that go with it, by their places in the roster.
    units: Vec<usize>,
}

impl Ghost {
    pub fn new(clip: Arc<Clip>, is_move: bool, pose: Pose, units: Vec<usize>) -> Ghost {
        let mut at_origin = pose;
        at_origin.to = Hex { q: 0, r: 0 };
        let Clip { hexes, map: shown, .. } = clip.posed(at_origin);
        let mut terrain: BTreeMap<&String, Vec<Hex>> = BTreeMap::new();
        shown.terrain.iter().for_each(|(hex, name)| terrain.entry(name).or_default().push(*hex));
        let patch = |(name, hexes): (&String, _)| (name.clone(), Patch::from_iter(hexes));
        let terrain = terrain.into_iter().map(patch).collect();
        Ghost { clip, is_move, pose, shown, outline: hexes.into_iter().collect(), terrain, units }
    }

    pub fn reposed(self, change: fn(Pose) -> Pose) -> Ghost {
        Ghost::new(self.clip, self.is_move, change(self.pose), self.units)
    }

    pub fn hold_at(&mut self, hex: Hex) {
        self.pose.to = hex;
    }

    /// How many of its hexes would fall off the grid.
    pub fn overhang(&self, grid: &Grid) -> usize {
        self.outline.count_off(grid, self.pose.to)
    }

    /// The edits that put it down, and the hexes that it then covers.
    pub fn put_down(&self, Subject { scenario, catalog }: Subject) -> (Vec<Edit>, Patch) {
        let hexes = self.clip.hexes.iter().map(|hex| self.pose.hex(*hex));
        let edits = match self.is_move {
            true => self.clip.move_to(scenario, catalog, self.pose),
            false => self.clip.posed(self.pose).paste(&scenario.map),
        };
        (edits, hexes.filter(|hex| scenario.map.grid.contains(*hex)).collect())
    }

    pub fn paint(&self, subject: Subject, view: &View) {
        let (grid, shift) = (&subject.scenario.map.grid, self.pose.to);
        for (name, patch) in &self.terrain {
            let texture = Some(sketch::texture(view, subject, name));
            let paint = Paint { texture, wash: Color32::from_white_alpha(225), edge: None };
            patch.paint_at(view, grid, shift, paint);
        }
        let paint = Paint { wash: PREVIEW.gamma_multiply(0.08), ..Paint::marked(PREVIEW) };
        self.outline.paint_at(view, grid, shift, paint);
        sketch::lines(view, subject, &self.shown, shift, 1.0, Layers::default());
        sketch::names(view, subject, &self.shown, shift, 1.0, Layers::default());
        let is_seen = |at| view.radius() >= 10.0 && view.response.rect.contains(at);
        for unit in self.units.iter().filter_map(|index| subject.scenario.units.get(*index)) {
            if let Some(at) =
                unit.at.map(|hex| view.center(self.pose.hex(hex))).filter(|at| is_seen(*at))
            {
                view.ghost(&subject.scene(), unit, at);
            }
        }
    }
}
