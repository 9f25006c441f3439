//! A position and a result as JSON, for programs and for rule tests.

use serde_json::{Map, Value as Json, json};

use super::{Game, GameResult, HeldHex, Score, UnitStatus, View};
use crate::catalog::Property;
use crate::problem::Problem;
use crate::scenario::Unit;
use crate::state::json_number;

impl Game {
    /// The position, as `show --json` prints it. It fails if a script does.
    pub fn to_json(&self) -> Result<Json, Problem> {
        Ok(self.view_json(&self.view(None)?))
    }

    /// [`Game::to_json`], for a view that is already made.
    pub(crate) fn view_json(&self, view: &View) -> Json {
        let (scenario, map) = (self.scenario(), self.map());
        let grid = &map.grid;
        let hexes = grid.hexes().filter(|hex| map.in_play(*hex));
        let units = view.units.iter().zip(&view.statuses);
        let objective = |held: &HeldHex| {
            let (at, points) = (grid.label(held.hex), json_number(held.points));
            json!({ "at": at, "points": points, "held_by": held.held_by })
        };
        let markers = view.markers.iter().map(|(name, placed)| {
            let value = |number: &Option<i64>| number.map_or(json!(true), Json::from);
            (name, placed.iter().map(|(hex, n)| (grid.label(*hex), value(n))).collect::<Json>())
        });
        let hex_field = |field: &Property| {
            let painted = map.fields.get(&field.name).into_iter().flatten();
            let given = painted.filter(|(hex, _)| map.in_play(**hex));
            let values = given.map(|(hex, text)| (grid.label(*hex), field.read(text).ok()));
            (field.name.clone(), values.collect::<Json>())
        };
        json!({
            "title": scenario.title,
            "turn": view.turn,
            "turns": scenario.turns,
            "phase": self.phase(),
            "sides": scenario.sides,
            "grid": {
                "top": grid.top,
                "shifted": grid.shifted,
                "columns": grid.columns,
                "rows": grid.rows,
            },
            "hexes": hexes.map(|hex| (grid.label(hex), map.terrain_at(hex))).collect::<Json>(),
            "hex_fields": self.catalog().hex_fields.iter().map(hex_field).collect::<Json>(),
            "units": units.map(|(unit, status)| self.unit_json(unit, *status)).collect::<Json>(),
            "objectives": view.objectives.iter().map(objective).collect::<Json>(),
            "date": view.date,
            "tracks": view.tracks,
            "markers": markers.collect::<Json>(),
            "owners": view.owners,
            "vars": view.vars,
            "score": score_json(&view.scores),
            "result": self.result().as_ref().map(result_json),
        })
    }

    pub(crate) fn unit_json(&self, unit: &Unit, status: UnitStatus) -> Json {
        let grid = &self.scenario().map.grid;
        let arrives = unit.arrives.as_ref().map(|arrival| {
            let at: Json = arrival.at.iter().map(|hex| grid.label(*hex)).collect();
            let mut arrives = json!({ "turn": arrival.turn, "at": at });
            for (key, text) in [("box", &arrival.in_box), ("via", &arrival.via)] {
                text.iter().for_each(|text| arrives[key] = json!(text));
            }
            arrives
        });
        let own = [
            ("id", json!(unit.id)),
            ("side", json!(unit.side)),
            ("at", json!(unit.at.map(|hex| grid.label(hex)))),
            ("name", json!(unit.title())),
            ("kind", json!(unit.kind)),
            ("status", json!(status)),
            ("formation", json!(unit.formation)),
            ("box", json!(unit.in_box)),
            ("arrives", json!(arrives)),
            ("deploys", json!(unit.deploys)),
        ];
        let mut keys: Map<String, Json> =
            own.into_iter().map(|(key, value)| (key.into(), value)).collect();
        for (name, value) in &unit.fields {
            keys.entry(name).or_insert_with(|| value.clone());
        }
        keys.into()
    }
}

pub(crate) fn score_json(scores: &[Score]) -> Json {
    scores.iter().map(|score| (&score.side, json_number(score.total))).collect()
}

pub(crate) fn result_json(result: &GameResult) -> Json {
    json!({
        "winner": result.winner,
        "level": result.level,
        "score": score_json(&result.scores),
        "reason": result.reason,
    })
}
