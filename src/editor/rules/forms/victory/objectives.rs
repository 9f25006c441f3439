//! The hexes that score.

use egui::{Button, Ui, vec2};

use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::rules::forms::picker::{self, Entry};
use crate::editor::rules::forms::widgets::{self, ICON, changed};
use crate::editor::tool::{SELECTED, Subject};
use crate::editor::{form, theme};
use crate::hex::Hex;
use crate::problem::{Problem, Spot};
use crate::scenario::{Edit, Objective, Scenario};
use crate::state::number_text;

/// What a scenario's first objective is worth.
const FIRST_POINTS: f64 = 5.0;
const POINTS: f32 = 64.0;
const HOLDER: f32 = 116.0;

#[derive(Default)]
pub struct Objectives {
    pub selected: Option<usize>,
    pub reveal: Option<Hex>,
    /// The selected objective is to be brought into sight.
    sought: bool,
}

impl Objectives {
    pub fn select(&mut self, index: usize) {
        (self.selected, self.sought) = (Some(index), true);
    }

    pub fn table(&mut self, ui: &mut Ui, subject: Subject, problems: &[Problem]) -> Option<Edit> {
        let (all, map) = (&subject.scenario.objectives, &subject.scenario.map);
        self.selected.take_if(|index| *index >= all.len());
        let sought = self.selected.filter(|_| std::mem::take(&mut self.sought));
        if let Some(index) = sought {
            self.reveal = all[index].hexes(map).first().copied();
        }
        theme::section(ui, "Objectives");
        if all.is_empty() {
            theme::note(
                ui,
                "Click a hex to make it an objective. It scores for the side that holds it.",
            );
            return None;
        }
        let place = widgets::rest(ui, &[ICON, POINTS, HOLDER, ICON]);
        let columns = [
            ("", "", ICON),
            ("Place", "A named place or area, or hexes of its own", place),
            ("Per hex", "What each hex scores for the side that holds it", POINTS),
            ("Held by", "Who holds it at the start, unless a unit stands there", HOLDER),
        ];
        widgets::head(ui, &columns);
        let mut edit = None;
        for (index, objective) in all.iter().enumerate() {
            widgets::item(ui, index, sought == Some(index), |ui| {
                let mut new = objective.clone();
                if widgets::line(ui, |ui| self.row(ui, subject, index, &mut new, place)) {
                    edit = Some(changed(all, |all| all.remove(index)));
                    self.selected = None;
                } else if new != *objective {
                    edit = Some(changed(all, |all| all[index] = new));
                    self.selected = Some(index);
                }
                widgets::problems(ui, problems, Spot::Objective(index));
            });
        }
        theme::note(ui, &in_play(subject));
        edit.map(Edit::Objectives)
    }

    /// Says whether the objective is to be removed.
    fn row(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        index: usize,
        objective: &mut Objective,
        width: f32,
    ) -> bool {
        let map = &subject.scenario.map;
        let title = objective
            .place
            .clone()
            .unwrap_or_else(|| form::labels(&map.grid, &objective.at[..objective.at.len().min(8)]));
        let star = Button::selectable(self.selected == Some(index), "★").min_size(vec2(ICON, ICON));
        let star = widgets::cell(ui, "star", ICON, |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.add(star).accessible_name(format!("Show {title}"))
        });
        if star.on_hover_text("Show it on the map").clicked() {
            self.select(index);
        }
        widgets::cell(ui, "place", width, |ui| {
            let button = picker::button(ui, &format!("Place of {title}"), &title);
            let find = |search: &str| {
                let own = Entry { title: "Hexes of its own".into(), ..Entry::new("", "") };
                picker::matching(search, picker::places(map).chain([own]))
            };
            match picker::one(&button, find) {
                Some(name) if name.is_empty() => let_go_of_place(subject.scenario, objective),
                Some(name) => (objective.place, objective.at) = (Some(name), Vec::new()),
                None => {}
            }
        });
        widgets::cell(ui, &format!("Points for {title}"), POINTS, |ui| {
            objective.points =
                widgets::number(ui, objective.points, f64::MIN).unwrap_or(objective.points);
        });
        widgets::cell(ui, &format!("Holder of {title}"), HOLDER, |ui| {
            widgets::side_or(ui, subject, "Nobody", &mut objective.held_by);
        });
        widgets::remove(ui, &title)
    }

    pub fn drag(&mut self, scenario: &Scenario, drag: &Drag) -> Option<Edit> {
        let (map, mut all) = (&scenario.map, scenario.objectives.clone());
        let owner = |all: &[Objective], hex: &Hex| {
            all.iter().position(|objective| objective.hexes(map).contains(hex))
        };
        let mut crossed = drag.hexes(&map.grid);
        crossed.retain(|hex| drag.erasing || map.in_play(*hex));
        if drag.erasing {
            all.retain_mut(|objective| {
                if !objective.hexes(map).iter().any(|hex| crossed.contains(hex)) {
                    return true;
                }
                let_go_of_place(scenario, objective);
                widgets::paint(&mut objective.at, crossed.clone(), true);
                !objective.at.is_empty()
            });
            self.selected = None;
            return Some(Edit::Objectives(all));
        }
        if drag.began {
            self.selected = None;
            let hex = *crossed.first()?;
            if owner(&all, &hex).is_none() {
                let is_free = |hexes: &[Hex]| hexes.iter().all(|hex| owner(&all, hex).is_none());
                let place = map.places.iter().find(|(_, at)| at.contains(&hex) && is_free(at));
                all.push(Objective {
                    at: Vec::from_iter(place.is_none().then_some(hex)),
                    place: place.map(|(name, _)| name.clone()),
                    points: all.last().map_or(FIRST_POINTS, |last| last.points),
                    held_by: None,
                });
            }
            self.selected = owner(&all, &hex);
        }
        // Scrolling the table to it would pan the map too, so wait for the release.
        self.sought = drag.ended;
        crossed.retain(|hex| owner(&all, hex).is_none());
        let objective = all.get_mut(self.selected?)?;
        if !crossed.is_empty() {
            let_go_of_place(scenario, objective);
            objective.at.extend(crossed);
        }
        Some(Edit::Objectives(all))
    }

    pub fn overlay(&self, subject: Subject, view: &View, shows_selected: bool) {
        for (index, objective) in subject.scenario.objectives.iter().enumerate() {
            let points = format!("★ {}", number_text(objective.points));
            for hex in objective.hexes(&subject.scenario.map) {
                view.tint(*hex, SELECTED.gamma_multiply(0.35));
                view.tag(*hex, &points, SELECTED);
                if shows_selected && self.selected == Some(index) {
                    view.outline(*hex, SELECTED);
                }
            }
        }
    }
}

/// Gives an objective its place's hexes as its own, so that they can change and the place not.
fn let_go_of_place(scenario: &Scenario, objective: &mut Objective) {
    objective.at = objective.hexes(&scenario.map).to_vec();
    objective.place = None;
}

/// How many points the objectives come to, and who is given them at the start.
fn in_play(subject: Subject) -> String {
    let (all, map) = (&subject.scenario.objectives, &subject.scenario.map);
    let worth = |objective: &Objective| objective.points * objective.hexes(map).len() as f64;
    let hexes: usize = all.iter().map(|objective| objective.hexes(map).len()).sum();
    let (hexes, total) = (crate::words::count(hexes, "hex"), all.iter().map(worth).sum());
    let mut text = format!("Points in play: {}, in {hexes}.", number_text(total));
    for (side, title) in subject.sides() {
        let held = all.iter().filter(|objective| objective.held_by.as_deref() == Some(side));
        let points: f64 = held.map(worth).sum();
        if points != 0.0 {
            text += &format!(" {title} holds {}.", number_text(points));
        }
    }
    text + " A hex's points go with it when it changes hands."
}
