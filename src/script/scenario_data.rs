//! The parts of `g` that never change: the sides, the params and the scenario's own data.

use mlua::{IntoLua, Result, Table, Value as LuaValue};
use serde_json::Value as Json;

use super::world::Context;
use crate::hex::{Hex, Hexside};
use crate::scenario::{Effect, Event, Objective};
use crate::state::{TableId, Value};

/// A read-only table with these keys.
macro_rules! record {
    ($context:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $context.lua.create_table()?;
        $(table.raw_set(stringify!($key), $value)?;)*
        $context.world.freeze.call::<Table>(table)
    }};
}

pub(super) fn add_constants(c: Context, g: &Table, params: &Json) -> Result<()> {
    let scenario = &c.board().scenario;
    let mut levels: Vec<_> = scenario.victory_levels.iter().collect();
    levels.sort_by(|a, b| a.lead.total_cmp(&b.lead));
    let data = record!(c, {
        title: scenario.title.as_str(),
        objectives: c.each(&scenario.objectives, |objective| c.objective(objective))?,
        exits: c.each(&scenario.exits, |exit| {
            record!(c, { side: exit.side.as_str(), hexes: c.hexes(&exit.at)?, points: Context::number(exit.points) })
        })?,
        victory_levels: c.each(levels, |level| record!(c, { name: level.name.as_str(), lead: Context::number(level.lead) }))?,
        events: c.each(&scenario.events, |event| c.event(event))?,
    })?;
    g.raw_set("scenario", data)?;
    g.raw_set("turns", scenario.turns)?;
    g.raw_set("sides", c.frozen_list(&c.world.sides)?)?;
    g.raw_set("params", c.json(params)?)?;
    g.raw_set("vars", c.proxy(TableId::VARS)?)
}

impl Context<'_> {
    fn each<T, R: IntoLua>(
        self,
        items: impl IntoIterator<Item = T>,
        convert: impl FnMut(T) -> Result<R>,
    ) -> Result<Table> {
        self.frozen_list(items.into_iter().map(convert).collect::<Result<Vec<R>>>()?)
    }

    fn hexes(self, hexes: &[Hex]) -> Result<Table> {
        self.frozen_list(hexes.iter().filter_map(|hex| self.board().id(*hex)))
    }

    fn units(self, ids: &[String]) -> Result<Table> {
        self.each(ids, |id| self.find_unit(id))
    }

    fn json(self, json: &Json) -> Result<LuaValue> {
        match json {
            Json::Array(items) => self.each(items, |item| self.json(item)).map(LuaValue::Table),
            Json::Object(entries) => {
                let table = self.lua.create_table()?;
                entries
                    .iter()
                    .try_for_each(|(key, item)| table.raw_set(key.as_str(), self.json(item)?))?;
                self.world.freeze.call(table)
            }
            scalar => self.lua_value(&Value::from_scalar(scalar)),
        }
    }

    fn objective(self, objective: &Objective) -> Result<Table> {
        let labels = || {
            objective
                .at
                .iter()
                .map(|hex| self.board().grid().label(*hex))
                .collect::<Vec<_>>()
                .join(", ")
        };
        record!(self, {
            name: objective.place.clone().unwrap_or_else(labels),
            hexes: self.hexes(objective.hexes(&self.board().scenario.map))?,
            points: Context::number(objective.points),
            held_by: objective.held_by.as_deref(),
        })
    }

    fn event(self, event: &Event) -> Result<Table> {
        let when = &event.when;
        record!(self, {
            name: event.name.as_deref(),
            repeats: event.repeats,
            when: record!(self, {
                turn: when.turn,
                before_turn: when.before_turn,
                entered: when.entered.as_deref(),
                taken: when.taken.as_deref(),
                losses: when.losses.map(Context::number),
                side: when.side.as_deref(),
                flag: when.flag.as_deref(),
                roll: when.roll.as_deref(),
                at_most: when.at_most,
            })?,
            effects: self.each(&event.then, |effect| self.effect(effect))?,
        })
    }

    fn effect(self, effect: &Effect) -> Result<Table> {
        let in_play = |side: &&Hexside| side.hexes().iter().all(|h| self.board().id(*h).is_some());
        match effect {
            Effect::Message(text) => record!(self, { type: "message", text: text.as_str() }),
            Effect::BringIn { units, at } => {
                record!(self, { type: "bring_in", units: self.units(units)?, hexes: self.hexes(at)? })
            }
            Effect::Release(units) => record!(self, { type: "release", units: self.units(units)? }),
            Effect::Terrain { terrain, at } => {
                record!(self, { type: "terrain", name: terrain.as_str(), hexes: self.hexes(at)? })
            }
            Effect::Hexside { feature, present, at } => record!(self, {
                type: "hexside",
                name: feature.as_str(),
                present: *present,
                hexsides: self.each(at.iter().filter(in_play), |side| self.hexes(&side.hexes()))?,
            }),
            Effect::Score { side, points } => {
                record!(self, { type: "score", side: side.as_str(), points: Context::number(*points) })
            }
            Effect::SetFlag(name) => record!(self, { type: "set_flag", name: name.as_str() }),
            Effect::Finish { level, winner } => {
                record!(self, { type: "finish", name: level.as_str(), side: winner.as_deref() })
            }
        }
    }
}
