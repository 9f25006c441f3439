//! What every tool that works on the map has in common.
//!
//! Invariant: a tool sees the scenario read-only and returns edits, so none can bypass undo or
//! the unsaved mark.

use egui::{Color32, Ui};

use super::canvas::View;
use super::pointer::Drag;
use crate::catalog::{Catalog, Kind};
use crate::draw::Scene;
use crate::draw::picture::Area;
use crate::hex::Hex;
use crate::scenario::{Document, Edit, Scenario};

/// Marks on the map what a click would change.
pub(super) const PREVIEW: Color32 = Color32::from_rgb(0xd9, 0x5f, 0x02);
/// Marks on the map what is selected.
pub(super) const SELECTED: Color32 = Color32::from_rgb(0xff, 0xc8, 0x1e);

/// What a tool works on.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub scenario: &'a Scenario,
    pub catalog: &'a Catalog,
}

impl<'a> Subject<'a> {
    pub fn scene(self) -> Scene<'a> {
        Scene::new(self.scenario, self.catalog)
    }

    /// The scenario's sides, each with its title.
    pub fn sides(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let titled = |side: &'a String| (side.as_str(), title_of(&self.catalog.sides, side));
        self.scenario.sides.iter().map(titled)
    }
}

/// What people call a declared thing, or its name if nothing declares it.
pub(super) fn title_of<'a, Look>(kinds: &'a [Kind<Look>], name: &'a str) -> &'a str {
    kinds.iter().find(|kind| kind.name == name).map_or(name, |kind| &kind.title)
}

pub(super) trait Tool {
    /// The designer has just picked this tool.
    fn take_up(&mut self) {}

    /// The scenario has changed, so what the tool has worked out from it no longer holds.
    fn outdate(&mut self) {}

    /// Comes before each [`Tool::panel`], for a tool that needs more than its [`Subject`].
    fn read(&mut self, _: &Document) {}

    /// Paper beyond the map's edge that the tool works on, for the view to take in.
    fn room(&self, _: Subject) -> Option<Area> {
        None
    }

    /// Whether it works on the map itself, and so outside the scenario's bounds too.
    fn needs_whole_map(&self) -> bool {
        false
    }

    /// Shows the tool's palette or form, if it has one of its own.
    fn panel(&mut self, _ui: &mut Ui, _subject: Subject) -> Vec<Edit> {
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit>;

    /// Draws what is selected, and what a click would do.
    fn overlay(&self, subject: Subject, view: &View);

    /// A hex to bring into view, because something there was picked in the panel.
    fn take_reveal(&mut self) -> Option<Hex> {
        None
    }

    /// How to use the tool, for the status bar.
    fn hint(&self) -> &'static str;
}
