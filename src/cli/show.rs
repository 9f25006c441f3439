//! `sandtable show`.

use std::path::PathBuf;

use serde_json::Value as Json;

use super::output::{Failure, Result, print};
use super::{input, words};
use crate::catalog::Property;
use crate::game::{Game, HeldHex, UnitStatus, View};
use crate::scenario::Unit;
use crate::state::number_text;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    /// Leave out what this side can't see
    #[arg(long)]
    side: Option<String>,
}

pub fn run(args: Args, json: bool) -> Result {
    let game = input::position(&args.game)?;
    if let Some(side) = &args.side {
        game.scenario().find_side(side).map_err(Failure::new)?;
    }
    let view = game.view(args.side.as_deref()).map_err(Failure::in_game(&game))?;
    if json { print(game.view_json(&view)) } else { print(to_text(&game, &view)?.join("\n")) }
}

pub fn to_text(game: &Game, view: &View) -> Result<Vec<String>> {
    let scenario = game.scenario();
    let grid = &scenario.map.grid;
    let phase = view.phase.as_ref().map(|phase| format!(", {phase}")).unwrap_or_default();
    let mut lines = vec![
        format!("{} ({}, {} by {} hexes)", scenario.title, scenario.rules, grid.columns, grid.rows),
        format!("{}{phase}", words::turn(game, view.turn)?),
    ];
    lines.extend(view.status.iter().cloned());
    let mut section = |title: &str, rows: Vec<Vec<String>>| {
        if !rows.is_empty() {
            lines.extend([String::new(), title.into()].into_iter().chain(words::table(&rows)));
        }
    };
    for side in &scenario.sides {
        let units = view.units.iter().zip(&view.statuses).filter(|(unit, _)| unit.side == *side);
        let rows = units.map(|(unit, status)| unit_row(game, unit, *status));
        section(game.side_title(side), rows.collect());
    }
    let objective = |held: &HeldHex| {
        let holder = held.held_by.as_deref().map_or("nobody", |side| game.side_title(side));
        let points = format!("worth {}", number_text(held.points));
        vec![grid.label(held.hex), points, format!("held by {holder}")]
    };
    section("Objectives", view.objectives.iter().map(objective).collect());
    let catalog = game.catalog();
    let tracks = catalog.tracks.iter().zip(view.tracks.values());
    section("Tracks", tracks.map(|(track, n)| vec![track.title.clone(), track.step(*n)]).collect());
    let markers = catalog.markers.iter().filter_map(|kind| {
        let at = view.markers.get(&kind.name)?.iter().map(|(hex, number)| {
            grid.label(*hex) + &number.map(|n| format!(" ({n})")).unwrap_or_default()
        });
        Some(vec![kind.title.clone(), at.collect::<Vec<_>>().join(", ")])
    });
    section("Markers", markers.collect());
    let owners = scenario.sides.iter().filter_map(|side| {
        let own = view.owners.iter().filter(|(_, owner)| *owner == side);
        let names: Vec<&str> = own.map(|(name, _)| catalog.box_title(name)).collect();
        (!names.is_empty()).then(|| vec![game.side_title(side).into(), names.join(", ")])
    });
    section("Owners", owners.collect());
    let vars = view.vars.as_object().into_iter().flatten();
    section("Variables", vars.map(|(name, value)| vec![name.clone(), value.to_string()]).collect());

    lines.push(String::new());
    lines.push(match game.result() {
        Some(result) => words::result(game, &result),
        None => words::score(game, &view.scores),
    });
    Ok(lines)
}

/// Where a unit is, on the map or off it.
pub fn whereabouts(game: &Game, unit: &Unit, status: UnitStatus) -> String {
    match (unit.at, &unit.arrives) {
        (Some(hex), _) => game.scenario().map.grid.label(hex),
        (None, Some(due)) if due.in_transit => {
            let journey = due.journey(&game.scenario().map, game.catalog());
            format!("to {journey}, turn {}", due.turn)
        }
        (None, Some(due)) if status == UnitStatus::Waiting => match &due.in_box {
            Some(name) => format!("due turn {} in {}", due.turn, game.catalog().box_title(name)),
            None => format!("due turn {}", due.turn),
        },
        (None, _) => match (&unit.in_box, &unit.deploys) {
            (Some(name), _) => format!("in {}", game.catalog().box_title(name)),
            (None, Some(zone)) => format!("deploys in {zone}"),
            (None, None) => status.name().into(),
        },
    }
}

/// A unit with the figures on its counter, and any other field that is not at its default. The
/// rules' internal fields are left out.
fn unit_row(game: &Game, unit: &Unit, status: UnitStatus) -> Vec<String> {
    let place = whereabouts(game, unit, status);
    let shown = |field: &Property| {
        let value = unit.fields.get(&field.name).filter(|_| !field.internal)?;
        let matters = field.is_printed() || *value != field.default && status != UnitStatus::Unseen;
        matters.then(|| match value {
            Json::Bool(true) => field.name.clone(),
            Json::Null => format!("{} ?", field.name),
            _ => format!("{} {value}", field.name),
        })
    };
    let fields: Vec<String> = game.catalog().fields_of(&unit.kind).filter_map(shown).collect();
    let name = unit.name.clone().unwrap_or_default();
    vec![unit.id.clone(), name, unit.kind.clone(), place, fields.join(", ")]
}
