//! The bar at the foot of the window: what is under the pointer, a hint and the problem count.

use egui::{Button, Frame, Margin, Panel, RichText, Sides, Ui};
use indexmap::IndexMap;

use super::tool::title_of;
use super::{problems, theme};
use crate::draw::{Scene, marker};
use crate::files::Root;
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Document, MapHome};

/// "0604 · Mill County (Union) · Town · Mill Town". What has one of the `owners` comes first.
pub(super) fn describe(scene: &Scene, owners: &IndexMap<String, String>, hex: Hex) -> String {
    let Scene { map, catalog, .. } = scene;
    let (label, markers) = (map.grid.label(hex), marker::named_at(scene, hex));
    let terrain = title_of(&catalog.terrain, map.terrain_at(hex));
    let owned: Vec<String> = (owners.iter())
        .filter(|(name, _)| map.named(name).is_some_and(|at| at.contains(&hex)))
        .map(|(name, side)| {
            format!("{} ({})", title_of(&catalog.areas, name), title_of(&catalog.sides, side))
        })
        .collect();
    let fields = catalog.hex_fields.iter().filter(|field| !field.internal).filter_map(|field| {
        let value = field.read(map.field_at(&field.name, hex)?).ok()?;
        let text = field.write(&value)?;
        Some(if value == true { field.title.clone() } else { format!("{} {text}", field.title) })
    });
    let fields: Vec<String> = fields.collect();
    let mut parts = vec![&*label];
    parts.extend(owned.iter().map(String::as_str));
    parts.push(if map.off_map.contains(&hex) { "Off-map" } else { terrain });
    parts.extend(fields.iter().map(String::as_str));
    parts.extend((!map.in_bounds(hex)).then_some("Out of bounds"));
    let is_left = |name: &str, at: &[Hex]| at.contains(&hex) && !owners.contains_key(name);
    parts.extend(map.places.iter().filter(|(name, at)| is_left(name, at)).map(|(name, _)| &**name));
    let is_here = |name: &str| map.areas.get(name).is_some_and(|at| is_left(name, at));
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
            Root::Pack(_) => ("Pack", "Saving asks where to unpack it.".into()),
            Root::Memory => ("Not saved yet", "Saving asks where to put it.".into()),
        };
        let state = match document.map_home() {
            MapHome::Copied(_) => "Saved, with its own copy of the map",
            _ => state,
        };
        ui.weak(if document.is_modified() { "Unsaved changes" } else { state }).on_hover_text(help);
        if let Some(base) = document.base_name() {
            let help =
                "Only the difference from that scenario is saved, and its files never change.";
            ui.label(format!("Variant of {base:.40}")).on_hover_text(help);
        }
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
