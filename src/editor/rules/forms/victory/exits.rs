//! The hexes by which a side's units may leave the map.

use egui::{Button, Ui};

use crate::editor::canvas::{View, side_color};
use crate::editor::pointer::Drag;
use crate::editor::rules::forms::widgets::{self, ICON, MAP_SWITCH, changed};
use crate::editor::tool::{SELECTED, Subject};
use crate::editor::{form, theme};
use crate::scenario::{Edit, Exit, Scenario};

const SIDE: f32 = 116.0;
const POINTS: f32 = 64.0;

/// `aim` is the exit that takes the map's clicks.
pub fn table(ui: &mut Ui, subject: Subject, aim: &mut Option<usize>) -> Option<Edit> {
    let (all, grid) = (&subject.scenario.exits, &subject.scenario.map.grid);
    let toggle =
        |aim: &mut Option<usize>, index| *aim = Some(index).filter(|_| *aim != Some(index));
    theme::section(ui, "Exits");
    let hexes = widgets::rest(ui, &[SIDE, MAP_SWITCH, POINTS, ICON]);
    if !all.is_empty() {
        let columns = [
            ("Side", "Whose units may leave", SIDE),
            ("May leave from", "The hexes that they may leave the map from", hexes),
            ("", "", MAP_SWITCH),
            ("Points", "Scored for each point of worth that leaves", POINTS),
        ];
        widgets::head(ui, &columns);
    }
    let mut edit = None;
    let mut row = |ui: &mut Ui, index: usize| {
        let (mut exit, name) = (all[index].clone(), format!("exit {}", index + 1));
        widgets::cell(ui, &format!("Side of {name}"), SIDE, |ui| {
            form::choice(ui, &exit.side, subject.sides()).map(|side| exit.side = side)
        });
        widgets::cell(ui, &format!("Hexes of {name}"), hexes, |ui| {
            form::hexes(ui, grid, &exit.at).map(|at| exit.at = at)
        });
        if widgets::map_switch(ui, &format!("Click the hexes of {name}"), *aim == Some(index)) {
            toggle(aim, index);
        }
        widgets::cell(ui, &format!("Points for {name}"), POINTS, |ui| {
            widgets::number(ui, exit.points, f64::MIN).map(|points| exit.points = points)
        });
        if widgets::remove(ui, &name) {
            (edit, *aim) = (Some(changed(all, |all| all.remove(index))), None);
        } else if exit != all[index] {
            edit = Some(changed(all, |all| all[index] = exit));
        }
    };
    ui.push_id("exits", |ui| {
        for index in 0..all.len() {
            widgets::item(ui, index, false, |ui| widgets::line(ui, |ui| row(ui, index)));
        }
    });
    ui.horizontal(|ui| {
        let adding = *aim == Some(all.len());
        if ui.add(Button::new("Add an exit").selected(adding)).clicked() {
            toggle(aim, all.len());
        }
        if adding {
            theme::note(ui, "Click its hexes on the map.");
        } else if all.is_empty() {
            theme::note(ui, "It lets a side's units leave the map, and score.");
        }
    });
    edit.map(Edit::Exits)
}

pub fn drag(scenario: &Scenario, aim: &mut usize, drag: &Drag) -> Option<Edit> {
    let mut all = scenario.exits.clone();
    if *aim == all.len() {
        all.push(Exit { side: scenario.sides.first()?.clone(), at: Vec::new(), points: 1.0 });
    }
    let exit = all.get_mut(*aim)?;
    widgets::paint(&mut exit.at, drag.hexes(&scenario.map.grid), drag.erasing);
    if exit.at.is_empty() {
        all.remove(*aim);
        *aim = all.len();
    }
    Some(Edit::Exits(all))
}

pub fn overlay(subject: Subject, view: &View, aim: Option<usize>) {
    for (index, exit) in subject.scenario.exits.iter().enumerate() {
        let color = side_color(view.painter.ctx(), &subject.scene(), &exit.side);
        for hex in &exit.at {
            view.tint(*hex, color.gamma_multiply(0.4));
            view.tag(*hex, "Exit", color);
            if aim == Some(index) {
                view.outline(*hex, SELECTED);
            }
        }
    }
}
