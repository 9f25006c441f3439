//! The bar at the foot of the window: what is under the pointer, a hint and the problem count.

use egui::{Button, Frame, Margin, Panel, RichText, Sides, Ui};

use super::tool::title_of;
use super::{problems, theme};
use crate::draw::{Scene, marker};
use crate::files::Root;
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Document, MapHome};

/// "0604 · Town · Mill Town".
pub(super) fn describe(scene: &Scene, hex: Hex) -> String {
    let Scene { map, catalog, .. } = scene;
    let (label, markers) = (map.grid.label(hex), marker::named_at(scene, hex));
    let terrain = title_of(&catalog.terrain, map.terrain_at(hex));
    let mut parts = vec![&*label, if map.off_map.contains(&hex) { "Off-map" } else { terrain }];
    parts.extend((!map.in_bounds(hex)).then_some("Out of bounds"));
    parts.extend(map.places.iter().filter(|(_, at)| at.contains(&hex)).map(|(name, _)| &**name));
    let is_here = |name: &str| map.areas.get(name).is_some_and(|at| at.contains(&hex));
    parts.extend(catalog.areas.iter().filter(|area| is_here(&area.name)).map(|area| &*area.title));
    parts.extend(markers.iter().map(|(name, _)| &**name));
    parts.join(" · ")
}

/// Shows the bar, with whatever `news` adds, and says whether the problem count was clicked.
pub(super) fn show(
    ui: &mut Ui,
    document: &Document,
    under_pointer: &str,
    hint: &str,
    problems: &[Problem],
    news: impl FnOnce(&mut Ui),
) -> bool {
    let right = |ui: &mut Ui| {
        let color =
            problems.first().map_or(theme::of(ui).accent, |first| problems::color(ui, first));
        let count = Button::new(RichText::new(problems::summary(problems)).color(color));
        let clicked = ui.add(count.frame_when_inactive(false)).clicked();
        let (state, help) = match document.root() {
            Root::Disk(folder) => ("Saved", format!("Its folder is {}", folder.display())),
            Root::Shipped(_) => ("Shipped scenario", "Saving asks where to put a copy.".into()),
            Root::Memory => ("Not saved yet", "Saving asks where to put it.".into()),
        };
        let state = match document.map_home() {
            MapHome::Copied(_) => "Saved, with its own copy of the map",
            _ => state,
        };
        ui.weak(if document.is_modified() { "Unsaved changes" } else { state }).on_hover_text(help);
        news(ui);
        clicked
    };
    bar(ui, under_pointer, hint, right)
}

/// The bar, with whatever `right` adds at its end.
pub(super) fn bar<R>(
    ui: &mut Ui,
    under_pointer: &str,
    hint: &str,
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let left = |ui: &mut Ui| {
        ui.scope(|ui| {
            ui.set_min_width(240.0);
            ui.label(under_pointer);
        });
        ui.weak(hint);
    };
    let frame = Frame::new().fill(theme::of(ui).card).inner_margin(Margin::symmetric(12, 2));
    let bar = |ui: &mut Ui| Sides::new().shrink_left().truncate().show(ui, left, right).1;
    Panel::bottom("status").frame(frame).show(ui, bar).inner
}
