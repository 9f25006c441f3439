//! The Formations page: each side's units as a tree.
//!
//! Invariant: a formation is no more than the `formation` text of its units, so the tree has no
//! empty branch and nothing of its own to save.

use std::collections::HashSet;

use egui::{
    Align2, Button, FontId, Id, Key, Rect, Response, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};
use indexmap::IndexMap;

use super::carry::Target;
use super::column::Column;
use super::{Forces, whereabouts};
use crate::editor::canvas::{Swatch, side_color};
use crate::editor::desk::Desk;
use crate::editor::tool::{Subject, title_of};
use crate::editor::{form, theme};
use crate::scenario::{Edit, Scenario, Unit};
use crate::words;

const ROW_HEIGHT: f32 = 24.0;
const INDENT: f32 = 18.0;

/// The names in a unit's `formation`, from the largest down.
pub(super) fn parts(formation: &str) -> impl Iterator<Item = &str> {
    formation.split('/').map(str::trim).filter(|part| !part.is_empty())
}

pub(super) fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    Some(Vec::from_iter(parts).join(" / ")).filter(|text| !text.is_empty())
}

fn path_of(unit: &Unit) -> impl Iterator<Item = &str> {
    parts(unit.formation.as_deref().unwrap_or_default())
}

/// A branch of the tree. With an empty path, a whole side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Formation {
    side: String,
    path: Vec<String>,
}

impl Formation {
    fn within(&self, name: &str) -> Formation {
        Formation { side: self.side.clone(), path: [&self.path[..], &[name.into()]].concat() }
    }

    fn holds(&self, other: &Formation) -> bool {
        self.side == other.side && other.path.starts_with(&self.path)
    }

    /// Puts a unit here, under what is left of its own path once `skipped` parts are dropped.
    fn take_in(&self, unit: &mut Unit, skipped: usize) {
        unit.formation =
            joined(self.path.iter().map(String::as_str).chain(path_of(unit).skip(skipped)));
        unit.side.clone_from(&self.side);
    }
}

#[derive(Clone)]
struct Row {
    /// The row's own formation or, for a unit, the one that it is directly in.
    formation: Formation,
    unit: Option<usize>,
    /// Every unit that the row stands for, in order.
    units: std::rc::Rc<[usize]>,
}

#[derive(Default)]
pub(super) struct Tree {
    /// The branches that are not as they start: sides open, and formations folded.
    turned: HashSet<Formation>,
    rows: Vec<Row>,
    /// The version that `rows` was made for.
    listed: Option<u64>,
    /// The formation last clicked, and the selection's stamp just after.
    chosen: Option<(Formation, u64)>,
    /// The formation being renamed, the text so far, and whether its box has the keyboard yet.
    naming: Option<(Formation, String, bool)>,
    seeks_naming: bool,
}

impl Tree {
    fn is_open(&self, formation: &Formation) -> bool {
        formation.path.is_empty() != self.turned.contains(formation)
    }

    fn set_open(&mut self, formation: &Formation, open: bool) {
        if self.is_open(formation) != open && !self.turned.remove(formation) {
            self.turned.insert(formation.clone());
        }
        self.listed = None;
    }

    fn list(&mut self, scenario: &Scenario, version: u64) {
        if self.listed.replace(version) == Some(version) {
            return;
        }
        let mut sides: IndexMap<&str, Vec<usize>> =
            scenario.sides.iter().map(|side| (&**side, Vec::new())).collect();
        for (index, unit) in scenario.units.iter().enumerate() {
            sides.entry(&unit.side).or_default().push(index);
        }
        self.rows.clear();
        for (side, units) in sides {
            self.branch(scenario, Formation { side: side.into(), path: Vec::new() }, units);
        }
    }

    fn branch(&mut self, scenario: &Scenario, formation: Formation, units: Vec<usize>) {
        self.rows.push(Row { formation: formation.clone(), unit: None, units: units[..].into() });
        if !self.is_open(&formation) {
            return;
        }
        let (mut branches, mut own) = (IndexMap::<&str, Vec<usize>>::new(), Vec::new());
        for index in units {
            match path_of(&scenario.units[index]).nth(formation.path.len()) {
                Some(name) => branches.entry(name).or_default().push(index),
                None => own.push(index),
            }
        }
        for (name, units) in branches {
            self.branch(scenario, formation.within(name), units);
        }
        let leaf =
            |index| Row { formation: formation.clone(), unit: Some(index), units: [index].into() };
        self.rows.extend(own.into_iter().map(leaf));
    }

    /// Leaves a renamed formation and its branches as open as they were.
    fn keep_folds(&mut self, old: &Formation, new: &Formation) {
        let within: Vec<Formation> = self.turned.extract_if(|turned| old.holds(turned)).collect();
        self.turned.extend(within.into_iter().map(|Formation { side, path }| Formation {
            side,
            path: [&new.path[..], &path[old.path.len()..]].concat(),
        }));
        self.listed = None;
    }

    fn rename(&mut self, formation: Formation) {
        self.naming = formation.path.last().cloned().map(|name| (formation, name, false));
        self.seeks_naming = true;
    }
}

impl Forces {
    /// Moves the selected units into a formation. If they are the whole of `from`, that goes in
    /// with its branches.
    pub(super) fn attach(&mut self, scenario: &Scenario, from: Option<&Formation>, to: &Formation) {
        if from.is_some_and(|from| from.holds(to)) {
            return;
        }
        let skipped = from.map_or(usize::MAX, |from| from.path.len().saturating_sub(1));
        self.change(scenario, |unit| to.take_in(unit, skipped));
        self.tree.set_open(to, true);
    }

    /// Gathers the selected units in a new formation, within the smallest that holds them all.
    fn gather(&mut self, scenario: &Scenario) {
        let Some((_, first)) = self.selection.units(scenario).next() else { return };
        let shared = |(_, unit): (usize, &Unit)| {
            path_of(first).zip(path_of(unit)).take_while(|(a, b)| a == b).count()
        };
        let depth = self.selection.units(scenario).map(shared).min().unwrap_or_default();
        let mut outer = Formation { side: first.side.clone(), path: Vec::new() };
        self.tree.set_open(&outer, true);
        for name in path_of(first).take(depth) {
            outer = outer.within(name);
            self.tree.set_open(&outer, true);
        }
        let taken: HashSet<&str> = scenario.units.iter().flat_map(path_of).collect();
        let new = outer.within(&form::unused("Formation ", |name| taken.contains(name)));
        self.change(scenario, |unit| {
            Formation { side: unit.side.clone(), ..new.clone() }.take_in(unit, depth)
        });
        self.tree.set_open(&new, true);
        self.tree.rename(new);
    }

    pub(super) fn formations(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let chosen = self.tree.chosen.clone().filter(|(formation, stamp)| {
            *stamp == self.selection.stamp && !formation.path.is_empty()
        });
        ui.horizontal(|ui| {
            let gather = ui.add_enabled(self.selection.len() > 0, Button::new("New formation"));
            let help = "Puts the selected units in a formation of their own.";
            if gather
                .on_hover_text(help)
                .on_disabled_hover_text("Select its units first.")
                .clicked()
            {
                self.gather(desk.document.scenario());
            }
            let rename = ui.add_enabled(chosen.is_some(), Button::new("Rename"));
            if let Some((formation, _)) = chosen
                .filter(|_| rename.on_disabled_hover_text("Click a formation first.").clicked())
            {
                self.tree.rename(formation);
            }
            ui.add(
                egui::Label::new(
                    egui::RichText::new("Drag units and formations to another.").size(12.5).weak(),
                )
                .truncate(),
            );
        });
        self.flush(desk);
        let subject = desk.subject();
        self.tree.list(subject.scenario, desk.document.revision());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("formations").auto_shrink(false);
        if let Some((formation, ..)) =
            self.tree.naming.as_ref().filter(|_| std::mem::take(&mut self.tree.seeks_naming))
        {
            let place =
                self.tree.rows.iter().position(|row| row.formation == *formation).unwrap_or(0);
            let is_on_first_screen = (place + 1) as f32 * ROW_HEIGHT < ui.available_height();
            area = area.vertical_scroll_offset(if is_on_first_screen {
                0.0
            } else {
                (place - place.min(3)) as f32 * ROW_HEIGHT
            });
        }
        area.show_rows(ui, ROW_HEIGHT, self.tree.rows.len(), |ui, places| {
            for place in places {
                self.tree_row(ui, subject, &self.tree.rows[place].clone());
            }
        });
        if self.tree.listed.is_none() {
            ui.request_repaint();
        }
    }

    fn tree_row(&mut self, ui: &mut Ui, subject: Subject, row: &Row) {
        let (scenario, colors) = (subject.scenario, theme::of(ui));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response =
            ui.interact(rect, Id::unique((&row.formation, row.unit)), Sense::CLICK | Sense::DRAG);
        let is_selected =
            !row.units.is_empty() && row.units.iter().all(|index| self.selection.has(*index));
        if is_selected || response.hovered() {
            ui.painter().rect_filled(
                rect,
                0,
                if is_selected { colors.chosen } else { colors.card },
            );
        }
        let depth = row.formation.path.len() + usize::from(row.unit.is_some());
        let square = Rect::from_min_size(
            rect.min + Vec2::X * depth as f32 * INDENT,
            Vec2::splat(ROW_HEIGHT),
        );
        let side = title_of(&subject.catalog.sides, &row.formation.side);
        let (title, aside, font) = match row.unit.map(|index| &scenario.units[index]) {
            Some(unit) => {
                Swatch::Counter(unit).paint(ui.painter(), &subject.scene(), square.shrink(1.0));
                (unit.title(), Column::Start.shown(subject, unit), FontId::proportional(13.5))
            }
            None => {
                let title = row.formation.path.last().map_or(side, String::as_str);
                self.fold_button(ui, subject, &row.formation, title, square);
                (title, words::count(row.units.len(), "unit"), theme::serif(13.0))
            }
        };
        let name = if row.unit.is_some() { title.into() } else { format!("{title}, {aside}") };
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
        let right = rect.right_center() - Vec2::X * 8.0;
        let aside = ui.painter().text(
            right,
            Align2::RIGHT_CENTER,
            aside,
            FontId::proportional(11.5),
            colors.faded_ink,
        );
        let room = rect.with_min_x(square.max.x + 5.0).with_max_x(aside.min.x - 8.0);
        if row.unit.is_some() || !self.name_box(ui, scenario, row, room) {
            ui.painter_at(room).text(
                room.left_center(),
                Align2::LEFT_CENTER,
                title,
                font,
                colors.ink,
            );
        }
        self.offer(ui, rect, || Target::Formation(row.formation.clone()));
        self.touch_branch(ui, scenario, row, &response);
    }

    fn fold_button(
        &mut self,
        ui: &Ui,
        subject: Subject,
        formation: &Formation,
        title: &str,
        rect: Rect,
    ) {
        let is_open = self.tree.is_open(formation);
        let color = match formation.path.is_empty() {
            true => side_color(ui, &subject.scene(), &formation.side),
            false => theme::of(ui).faded_ink,
        };
        let corners = [vec2(-3.0, -5.0), vec2(5.0, 0.0), vec2(-3.0, 5.0)];
        let corners = corners.map(|at| rect.center() + if is_open { -at.rot90() } else { at });
        ui.painter().add(egui::Shape::convex_polygon(
            corners.into(),
            color,
            (1.0, theme::of(ui).faded_ink),
        ));
        let name = format!("{} {title}", if is_open { "Fold" } else { "Unfold" });
        let response = ui.interact(rect, Id::unique(("fold", formation)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.clicked() {
            self.tree.set_open(formation, !is_open);
        }
    }

    fn touch_branch(&mut self, ui: &Ui, scenario: &Scenario, row: &Row, response: &Response) {
        let (Some(&first), keys) = (row.units.first(), ui.input(|input| input.modifiers)) else {
            return;
        };
        if response.drag_started() {
            if row.unit.is_none() {
                self.select(scenario, row.units.iter().copied());
            }
            self.lift(scenario, first);
            let whole = row.unit.is_none().then(|| row.formation.clone());
            self.carried.iter_mut().for_each(|carried| carried.formation.clone_from(&whole));
        } else if response.clicked() && row.unit.is_some() {
            let leaves: Vec<usize> = self.tree.rows.iter().filter_map(|row| row.unit).collect();
            self.pick_in(scenario, &leaves, first, keys);
            self.reveal = whereabouts(scenario, &scenario.units[first]);
        } else if response.clicked() {
            if response.double_clicked()
                && self.tree.chosen.as_ref().is_some_and(|it| it.0 == row.formation)
            {
                self.tree.rename(row.formation.clone());
                self.tree.seeks_naming = false;
            }
            self.pick(scenario, &row.units, keys);
            self.tree.chosen = Some((row.formation.clone(), self.selection.stamp));
            self.reveal = whereabouts(scenario, &scenario.units[first]);
        }
    }

    /// Shows the box for a new name, if this is the formation being renamed. The name is taken when
    /// the box is left, since a half-typed one could merge it with another.
    fn name_box(&mut self, ui: &mut Ui, scenario: &Scenario, row: &Row, rect: Rect) -> bool {
        let Some((_, text, has_focus)) =
            self.tree.naming.as_mut().filter(|it| it.0 == row.formation)
        else {
            return false;
        };
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(rect).id_salt(("name", &row.formation)));
        let input = form::text_box(text).id(ui.make_persistent_id("input"));
        let response = ui.add(input).accessible_name("Formation's name");
        if !*has_focus {
            *has_focus = form::select_parsed(&ui, text);
        } else if !response.has_focus() {
            let mut renamed = row.formation.clone();
            renamed.path.pop();
            renamed.path.extend(parts(text).map(String::from));
            if !text.trim().is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                let moved = row.units.iter().map(|&index| {
                    let mut unit = scenario.units[index].clone();
                    renamed.take_in(&mut unit, row.formation.path.len());
                    (index, unit)
                });
                self.edits.push(Edit::ReplaceUnits(moved.collect()));
                self.tree.keep_folds(&row.formation, &renamed);
            }
            self.tree.naming = None;
            ui.request_repaint();
        }
        true
    }
}
