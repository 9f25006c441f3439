//! The Campaign page: the calendar, where the tracks start, and who owns what.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use super::widgets::{self, Filler, ICON};
use crate::catalog::{Track, TrackValue};
use crate::editor::desk::Desk;
use crate::editor::tool::{Subject, title_of};
use crate::editor::{form, scale, theme};
use crate::problem::Spot;
use crate::scenario::{Calendar, Edit, Moment, Scenario, TimeUnit, TurnLength};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let subject = desk.subject();
    let Subject { scenario: Scenario { map, .. }, catalog } = subject;
    let boxes = catalog.boxes.iter().map(|each| (&*each.name, &*each.title));
    let unlisted = catalog.areas.iter().map(|area| &area.name).filter(|it| map.named(it).is_none());
    let areas =
        map.areas.keys().chain(unlisted).map(|name| (&**name, title_of(&catalog.areas, name)));
    let places = map.places.keys().map(|name| (&**name, &**name));
    let [boxes, mut areas, mut places]: [Vec<_>; 3] =
        [boxes.collect(), areas.collect(), places.collect()];
    [&mut areas, &mut places].into_iter().for_each(|list| list.sort_by_key(|(_, title)| *title));
    let is_known = |name: &str| boxes.iter().chain(&areas).chain(&places).any(|it| it.0 == name);
    let strays = subject.scenario.owners.keys().filter(|name| !is_known(name));
    let strays: Vec<_> = strays.map(|name| (&**name, &**name)).collect();

    let first: Filler = &|ui, edits| {
        calendar(ui, subject.scenario, edits);
        tracks(ui, subject, edits);
        widgets::problems(ui, &desk.checker.problems, Spot::Campaign);
    };
    let second: Filler = &|ui, edits| {
        owners(ui, subject, "Owned, but not in the scenario", &strays, edits);
        owners(ui, subject, "Owners of boxes", &boxes, edits);
        owners(ui, subject, "Owners of areas", &areas, edits);
    };
    let third: Filler = &|ui, edits| owners(ui, subject, "Owners of places", &places, edits);
    let edits = widgets::columns(ui, [("calendar", first), ("areas", second), ("places", third)]);
    desk.apply(edits);
}

fn calendar(ui: &mut Ui, scenario: &Scenario, edits: &mut Vec<Edit>) {
    theme::section(ui, "Calendar");
    let day = TurnLength { count: 1, unit: TimeUnit::Day };
    let length = scenario.calendar.map_or(day, |calendar| calendar.turn);
    form::row(ui, "First date", "When turn 1 begins. Without it, turns have no dates.", |ui| {
        let text = scenario.calendar.map(|it| it.start.to_string()).unwrap_or_default();
        let typed = form::parsed(ui, &text, "None", |text| match Moment::parse(text) {
            None if !text.is_empty() => {
                Err("Give a date like 1815-06-18 or 1815-06-18 11:30.".into())
            }
            start => Ok(start),
        });
        edits.extend(typed.map(|start| Edit::Calendar(start.map(|at| Calendar::new(at, length)))));
    });
    let Some(calendar) = scenario.calendar else { return };
    form::row(ui, "A turn lasts", "So many minutes, hours, days, weeks or months.", |ui| {
        let typed = form::parsed(ui, &length.to_string(), "", |text| {
            let help = "Give a number of minutes, hours, days, weeks or months, like 2 days.";
            TurnLength::parse(text).ok_or_else(|| help.into())
        });
        edits.extend(typed.map(|turn| Edit::Calendar(Some(Calendar { turn, ..calendar }))));
    });
    if let Some(last) = calendar.date(scenario.turns.into()) {
        theme::note(ui, &format!("The last turn, {}, is {}.", scenario.turns, last.text));
    }
}

fn tracks(ui: &mut Ui, subject: Subject, edits: &mut Vec<Edit>) {
    let (declared, given) = (&subject.catalog.tracks, &subject.scenario.tracks);
    let mut set = |name: &str, value: Option<i64>| {
        let mut tracks = given.clone();
        match value {
            Some(value) => tracks.insert(name.into(), TrackValue::Number(value)),
            None => tracks.shift_remove(name),
        };
        edits.push(Edit::Tracks(tracks));
    };
    theme::section(ui, "Tracks, as they start");
    if declared.is_empty() {
        theme::note(ui, "The rules declare none.");
    }
    for each in declared {
        let number = given.get(&each.name).and_then(|value| match value {
            TrackValue::Number(n) => Some(*n),
            step => each.number(step),
        });
        let picked = ui.push_id(&each.name, |ui| track(ui, each, number));
        picked.inner.into_iter().for_each(|value| set(&each.name, value));
    }
    for name in given.keys().filter(|name| declared.iter().all(|track| track.name != **name)) {
        widgets::line(ui, |ui| {
            widgets::words(ui, name, widgets::rest(ui, &[ICON]));
            if widgets::remove(ui, name) {
                set(name, None);
            }
        });
    }
}

/// A track to click, and a box to type its value in. An empty box is its default.
fn track(ui: &mut Ui, track: &Track, given: Option<i64>) -> Option<Option<i64>> {
    ui.add_space(4.0);
    let typed = form::row(ui, &track.title, &scale::help(track), |ui| {
        let text = given.map(|value| value.to_string()).unwrap_or_default();
        form::parsed(ui, &text, &track.default.to_string(), |text| match text.parse() {
            _ if text.is_empty() => Ok(None),
            Ok(value) if track.held(value) == value => Ok(Some(value)),
            _ => Err(format!("Give a whole number from {} to {}.", track.min, track.max)),
        })
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK);
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} track", track.title)));
    scale::paint(ui.painter(), rect, track, given.unwrap_or(track.default));
    if !track.help.is_empty() {
        theme::note(ui, &track.help);
    }
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| {
        let cells = (track.max - track.min + 1) as f32;
        Some(track.held(track.min + ((at.x - rect.left()) / rect.width() * cells) as i64))
    });
    typed.or(clicked)
}

/// A row for each of some names, each with its title.
fn owners(ui: &mut Ui, subject: Subject, title: &str, all: &[(&str, &str)], edits: &mut Vec<Edit>) {
    const LIST: f32 = 130.0;
    if all.is_empty() {
        return;
    }
    theme::section(ui, title);
    let owners = &subject.scenario.owners;
    let row = |ui: &mut Ui, name: &str, title: &str| {
        let mut side = owners.get(name).cloned();
        let text = egui::RichText::new(title);
        widgets::words(
            ui,
            if side.is_some() { text } else { text.weak() },
            widgets::rest(ui, &[LIST]),
        );
        widgets::cell(ui, &format!("Owner of {title}"), LIST, |ui| {
            widgets::side_or(ui, subject, "Nobody", &mut side);
        });
        (side.as_ref() != owners.get(name)).then(|| {
            let mut owners = owners.clone();
            match side {
                Some(side) => owners.insert(name.into(), side),
                None => owners.shift_remove(name),
            };
            Edit::Owners(owners)
        })
    };
    ui.push_id(title, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, (name, title)) in all.iter().enumerate() {
            widgets::item(ui, index, false, |ui| {
                edits.extend(widgets::line(ui, |ui| row(ui, name, title)))
            });
        }
    });
}
