//! The lists that a game is set up from: where each unit starts or arrives, and what scores.

use serde_json::Value;

use super::flow::{Flow, headings};
use crate::draw::Scene;
use crate::draw::picture::Point;
use crate::game::{Game, UnitStatus, View};
use crate::hex::Hex;
use crate::scenario::Unit;
use crate::state::number_text;

fn table(flow: &mut Flow, title: &str, titles: &[&str], mut rows: Vec<Vec<String>>) {
    if rows.is_empty() {
        return;
    }
    let is_used: Vec<bool> =
        (0..titles.len()).map(|it| rows.iter().any(|row| !row[it].is_empty())).collect();
    for row in &mut rows {
        *row = row.drain(..).zip(&is_used).filter(|it| *it.1).map(|it| it.0).collect();
    }
    let titles: Vec<&str> =
        titles.iter().zip(&is_used).filter(|it| *it.1).map(|it| *it.0).collect();
    flow.heading(title, 20.0);
    flow.table(&headings(&titles), &rows, Point::default());
}

/// A unit's name, kind, figures, formation, and whatever else is not at its default.
fn describe(scene: &Scene, unit: &Unit) -> Vec<String> {
    let (mut figures, mut others) = (Vec::new(), Vec::new());
    for field in scene.catalog.fields_of(&unit.kind).filter(|field| !field.internal) {
        let value = unit.fields.get(&field.name).unwrap_or(&field.default);
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        match value {
            _ if field.is_printed() => figures.push(text),
            _ if *value == field.default => {}
            Value::Bool(true) => others.push(field.title.clone()),
            _ => others.push(format!("{} {text}", field.title)),
        }
    }
    let kind = scene.catalog.kinds.iter().find(|kind| kind.name == unit.kind);
    let (kind, formation) = (kind.map_or(&unit.kind, |kind| &kind.title), unit.formation.clone());
    vec![
        unit.title().into(),
        kind.clone(),
        figures.join("-"),
        formation.unwrap_or_default(),
        others.join(", "),
    ]
}

pub fn forces(flow: &mut Flow, game: &Game, view: &View, scene: &Scene) {
    const UNIT: [&str; 5] = ["Unit", "Kind", "Figures", "Formation", "Notes"];
    let (map, catalog) = (scene.map, scene.catalog);
    let is_due = |it: &(&Unit, &UnitStatus)| {
        it.0.arrives.is_some() && matches!(it.1, UnitStatus::Waiting | UnitStatus::InTransit)
    };
    let (mut due, there): (Vec<_>, Vec<_>) =
        view.units.iter().zip(&view.statuses).partition(is_due);
    for side in scene.sides {
        let row = |(unit, status): &(&Unit, &UnitStatus)| {
            let place = unit.at.map(|hex| map.grid.label(hex));
            let place = place.or(unit.in_box.as_ref().map(|name| catalog.box_title(name).into()));
            let place = place.or(unit.deploys.as_ref().map(|zone| format!("in {zone}")));
            [vec![place.unwrap_or(status.name().into())], describe(scene, unit)].concat()
        };
        let rows = there.iter().filter(|it| it.0.side == *side).map(row).collect();
        table(flow, game.side_title(side), &[&["Place"], &UNIT[..]].concat(), rows);
    }
    due.sort_by_key(|(unit, _)| unit.arrives.as_ref().map(|it| it.turn));
    let row = |(unit, _): &(&Unit, _)| {
        let arrival = unit.arrives.as_ref()?;
        let when = vec![
            arrival.turn.to_string(),
            game.side_title(&unit.side).into(),
            arrival.journey(map, catalog),
        ];
        Some([when, describe(scene, unit)].concat())
    };
    table(
        flow,
        "Reinforcements",
        &[&["Turn", "Side", "Entry"], &UNIT[..]].concat(),
        due.iter().filter_map(row).collect(),
    );

    let labels = |hexes: &[Hex]| {
        Vec::from_iter(hexes.iter().filter(|it| map.in_play(**it)).map(|it| map.grid.label(*it)))
            .join(" ")
    };
    let zones = indexmap::IndexSet::<&String>::from_iter(
        view.units.iter().filter_map(|it| it.deploys.as_ref()),
    );
    let zones = zones
        .into_iter()
        .map(|zone| vec![zone.clone(), labels(map.named(zone).unwrap_or_default())]);
    table(flow, "Set-up zones", &["Zone", "Hexes"], zones.collect());
    let markers = catalog.markers.iter().filter_map(|kind| {
        let each = view.markers.get(&kind.name)?.iter().map(|(hex, number)| {
            map.grid.label(*hex) + &number.map(|n| format!(" ({n})")).unwrap_or_default()
        });
        Some(vec![kind.title.clone(), Vec::from_iter(each).join(", ")])
    });
    table(flow, "Markers", &["Marker", "Hexes"], markers.collect());
    let owners = scene.sides.iter().filter_map(|side| {
        let own = view.owners.iter().filter(|it| it.1 == side).map(|it| catalog.box_title(it.0));
        Some(vec![game.side_title(side).into(), Vec::from_iter(own).join(", ")])
            .filter(|row: &Vec<String>| !row[1].is_empty())
    });
    table(flow, "Owners", &["Side", "Owns"], owners.collect());

    let scenario = game.scenario();
    let place = |hex: Hex| map.places.iter().find(|it| it.1.contains(&hex)).map(|it| it.0.clone());
    let objectives = view.objectives.iter().map(|it| {
        let holder = it.held_by.as_deref().map_or("", |side| game.side_title(side));
        vec![
            map.grid.label(it.hex),
            place(it.hex).unwrap_or_default(),
            number_text(it.points),
            holder.into(),
        ]
    });
    table(flow, "Objectives", &["Hex", "Place", "Points", "Held by"], objectives.collect());
    let exits = scenario
        .exits
        .iter()
        .map(|it| vec![game.side_title(&it.side).into(), labels(&it.at), number_text(it.points)]);
    table(flow, "Exits", &["Side", "Hexes", "Points for each of worth"], exits.collect());
    let levels =
        scenario.victory_levels.iter().map(|it| vec![it.name.clone(), number_text(it.lead)]);
    table(flow, "Victory", &["Level", "Lead in points"], levels.collect());
    let scores = view.scores.iter().filter(|it| it.total != 0.0);
    let scores = scores.map(|it| vec![game.side_title(&it.side).into(), number_text(it.total)]);
    table(flow, "Score so far", &["Side", "Points"], scores.collect());
}
