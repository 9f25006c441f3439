//! Units and hexes as scripts see them.

use std::rc::Rc;

use mlua::{
    BorrowedStr, Error, FromLua, IntoLua, Lua, MetaMethod, Result, Table, UserData, UserDataFields,
    UserDataMethods, Value as LuaValue,
};

use super::convert::{Side, charge, check_keys, expected, list_at, needed, plain};
use super::create::optional_text;
use super::shortcut::Shelf;
use super::world::{Context, World, with_context};
use crate::catalog::{Property, PropertyType};
use crate::hex::Crossing;
use crate::problem::{did_you_mean, suggest};
use crate::state::{Change, HexId, Phrase, Schedule, UnitId, UnitStatus, Value};

/// What every unit has, whatever the rules declare.
pub(super) const UNIT_KEYS: [&str; 10] =
    ["id", "name", "side", "kind", "formation", "at", "box", "status", "arrives", "deploys"];

pub(super) const HEX_FIELDS: [&str; 6] =
    ["label", "column", "row", "terrain", "neighbors", "units"];

pub(super) const HEX_METHODS: [&str; 10] = [
    "distance",
    "direction_to",
    "neighbor",
    "has",
    "is_above",
    "hexsides",
    "routes",
    "within",
    "line_to",
    "is_in",
];

/// `memory` says which unit one stands for, and how its fields are read.
pub(super) struct UnitObject;

pub(super) struct HexObject(pub HexId);

/// Lets an object be printed and joined to text.
fn add_text_methods<T: 'static>(methods: &mut impl UserDataMethods<T>) {
    fn spell(lua: &Lua, values: &[LuaValue]) -> Result<String> {
        let args = values.iter().map(|value| match value {
            LuaValue::Nil => Err(expected("text", value)),
            _ => plain(value),
        });
        let phrase = Phrase::new(&"{}".repeat(values.len()), args.collect::<Result<Vec<_>>>()?);
        with_context(lua, |context| Ok(context.say(&phrase)))
    }
    methods.add_meta_function(MetaMethod::ToString, |lua, this: LuaValue| spell(lua, &[this]));
    methods.add_meta_function(MetaMethod::Concat, |lua, (a, b): (LuaValue, LuaValue)| {
        spell(lua, &[a, b])
    });
}

/// A script's value as a field holds it.
fn accepted(field: &Property, value: &LuaValue) -> Result<Value> {
    Ok(match (field.kind, plain(value)?) {
        (PropertyType::Boolean, flag @ Value::Bool(_)) => flag,
        (_, other) => {
            Value::from_scalar(&field.accept(&other.to_scalar()).map_err(Error::runtime)?)
        }
    })
}

/// A place in a hex's ring, which a script counts from 1.
pub(super) struct Direction(pub usize);

impl FromLua for Direction {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        let number = value.as_f64().or(value.as_i64().map(|n| n as f64));
        let way = (0..6).find(|way| number == Some(*way as f64 + 1.0));
        way.map(Direction).ok_or_else(|| expected("a direction from 1 to 6", &value))
    }
}

impl UserData for UnitObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "unit");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_text_methods(methods);
        methods.add_meta_function(
            MetaMethod::NewIndex,
            |lua, (unit, key, value): (UnitId, BorrowedStr, LuaValue)| {
                with_context(lua, |context| context.set_unit_value(unit, &key, value))
            },
        );
    }
}

impl Context<'_> {
    pub fn find_field(self, name: &str) -> Result<usize> {
        let fields = &self.board().catalog.fields;
        fields.iter().position(|field| field.name == name).ok_or_else(|| {
            let nearest = suggest(name, fields.iter().map(|field| field.name.as_str()).chain(UNIT_KEYS));
            Error::runtime(format!(
                "units have no field \"{name}\". {nearest} A new one is declared with rules:declare(\"fields\", ...)."
            ))
        })
    }

    /// A field that holds a direction.
    pub fn find_facing(self, name: &str) -> Result<usize> {
        let field = self.find_field(name)?;
        match self.board().catalog.fields[field].kind {
            PropertyType::Direction => Ok(field),
            _ => Err(Error::runtime(format!(
                "the field \"{name}\" is no direction. Declare it with type = \"direction\"."
            ))),
        }
    }

    fn find_hex_field(self, name: &str) -> Option<usize> {
        self.board().catalog.hex_fields.iter().position(|field| field.name == name)
    }

    fn hex_value(self, hex: HexId, key: &str) -> Result<LuaValue> {
        let field = self.find_hex_field(key).ok_or_else(|| {
            let declared = self.board().catalog.hex_fields.iter().map(|field| &*field.name);
            let known = declared.chain(HEX_FIELDS).chain(HEX_METHODS);
            Error::runtime(format!("hexes have no \"{key}\". {}", suggest(key, known)))
        })?;
        let value = self.world.ground(hex).fields[field].clone();
        self.lua_value(&value)
    }

    fn set_hex_value(self, hex: HexId, key: &str, value: &LuaValue) -> Result<()> {
        let field = self.find_hex_field(key).ok_or_else(|| {
            let declared = self.board().catalog.hex_fields.iter().map(|field| &*field.name);
            let mend = did_you_mean(key, &Vec::from_iter(declared)).unwrap_or_else(|| {
                "Use g:set_terrain, or declare a field with rules:declare(\"hex_fields\", ...)."
                    .into()
            });
            Error::runtime(format!("cannot set a hex's \"{key}\". {mend}"))
        })?;
        let value = accepted(&self.board().catalog.hex_fields[field], value)?;
        self.change_ground(hex, |ground| Rc::make_mut(&mut ground.fields)[field] = value)
    }

    pub fn unit_value(self, id: UnitId, key: &str) -> Result<LuaValue> {
        let state = self.read()?;
        let (lua, unit) = (self.lua, state.unit(id));
        let listed = &unit.identity;
        match key {
            "at" => unit.at.map_or(Ok(LuaValue::Nil), |hex| self.hex_object(hex)),
            "side" => Ok(LuaValue::String(self.world.sides[unit.side].clone())),
            "kind" => listed.kind.as_str().into_lua(lua),
            "id" => listed.id.as_str().into_lua(lua),
            "name" => listed.title().into_lua(lua),
            "formation" => listed.formation.as_deref().into_lua(lua),
            "deploys" => (self.board().scenario.units.get(id.index()))
                .and_then(|listed| listed.deploys.as_deref())
                .into_lua(lua),
            "status" => unit.status.name().into_lua(lua),
            "box" => unit.in_box.map(|index| self.board().box_name(index)).into_lua(lua),
            "arrives" => unit
                .arrives
                .as_ref()
                .map(|schedule| self.arrival(schedule))
                .transpose()?
                .into_lua(lua),
            _ => self.lua_value(&unit.fields[self.find_field(key)?]),
        }
    }

    /// A schedule as a read-only table. Units that share a schedule share its table.
    fn arrival(self, schedule: &Schedule) -> Result<Table> {
        if let Some(table) = self.world.arrivals.borrow().get(schedule) {
            return Ok(table.clone());
        }
        let table = self.lua.create_table()?;
        table.raw_set("turn", schedule.turn)?;
        table.raw_set("at", self.frozen_list(schedule.at.iter().copied())?)?;
        table.raw_set("box", schedule.in_box.map(|index| self.board().box_name(index)))?;
        table.raw_set("via", schedule.via.as_deref())?;
        self.world.arrivals.borrow_mut().insert(schedule.clone(), table.clone());
        self.world.freeze.call(table)
    }

    fn set_unit_value(self, unit: UnitId, key: &str, value: LuaValue) -> Result<()> {
        let change = match key {
            "arrives" => {
                let arrival = Option::from_lua(value, self.lua)?;
                let is_sent = self.read()?.unit(unit).status == UnitStatus::InTransit;
                Change::Schedule(unit, if is_sent { bound_somewhere(arrival)? } else { arrival })
            }
            "name" | "formation" => {
                let mut identity = (*self.read()?.unit(unit).identity).clone();
                match optional_text(value)? {
                    name if key == "name" => identity.rename(name, self.read()?.log().len()),
                    formation => identity.formation = formation,
                }
                Change::Identity(unit, identity.into())
            }
            "side" => Change::Side(unit, Side::from_lua(value, self.lua)?.0),
            "at" | "box" | "status" => {
                return Err(Error::runtime(format!(
                    "cannot set a unit's \"{key}\". Use g:move, g:eliminate, g:exit, g:put_in_box or g:send."
                )));
            }
            _ if UNIT_KEYS.contains(&key) => {
                return Err(Error::runtime(format!("a unit's \"{key}\" cannot change")));
            }
            _ => {
                let index = self.find_field(key)?;
                let field = &self.board().catalog.fields[index];
                Change::Field(unit, index, accepted(field, &value)?)
            }
        };
        self.write("change a unit").map(|mut state| state.change(change))
    }

    /// Puts a field back to its default in every unit.
    pub fn reset_field(self, field: usize) -> Result<()> {
        self.world.charge_scan()?;
        let default = Value::from_scalar(&self.board().catalog.fields[field].default);
        let mut state = self.write("change a unit")?;
        for unit in (0..state.briefs().len()).map(UnitId::new) {
            if state.unit(unit).fields[field] != default {
                state.change(Change::Field(unit, field, default.clone()));
            }
        }
        Ok(())
    }

    /// The names of the hexside features, or of the routes, between two hexes.
    fn edge_list(self, hex: HexId, neighbor: HexId, routes: bool) -> Result<Table> {
        let (bits, features) =
            (self.world.edge_bits(hex, neighbor), self.board().catalog.hexsides.len());
        let names =
            self.board().edge_names().enumerate().take((32 - bits.leading_zeros()) as usize);
        let present = names.filter(|(bit, _)| bits >> bit & 1 == 1 && (*bit >= features) == routes);
        self.lua.create_sequence_from(present.map(|(_, name)| name))
    }

    fn line(self, from: HexId, to: HexId) -> Result<Table> {
        let board = self.board();
        charge(self.lua, 100 * board.distance(from, to) as usize)?;
        let line = self.lua.create_table()?;
        for crossing in board.hex(from).crossings(board.hex(to)) {
            let (along, hexes) = match crossing {
                Crossing::Through(hex) => (false, [board.id(hex), None]),
                Crossing::Along(a, b) => (true, [board.id(a), board.id(b)]),
            };
            let mut on_map = hexes.into_iter().flatten();
            let Some(hex) = on_map.next() else { continue };
            let stretch = self.lua.create_table()?;
            stretch.raw_set("hex", hex)?;
            stretch.raw_set("along", along)?;
            stretch.raw_set("other", on_map.next())?;
            line.raw_push(stretch)?;
        }
        Ok(line)
    }
}

impl World {
    /// The bits for the hexside to a neighbour: none for a hex that is not one.
    pub fn edge_bits(&self, hex: HexId, neighbor: HexId) -> u32 {
        self.board.direction(hex, neighbor).map_or(0, |direction| self.ground(hex).edges[direction])
    }

    pub fn within(&self, hex: HexId, farthest: i64, nearest: i64) -> Result<Vec<HexId>> {
        let (board, grid) = (&self.board, self.board.grid());
        let (center, reach) =
            (board.hex(hex), farthest.clamp(-1, 2 * i64::from(crate::hex::Grid::MAX_SIDE)) as i32);
        let (column, row) = grid.offset(center);
        let span = |middle: i32, count: u32| {
            (middle - reach).max(0)..=(middle + reach).min(count as i32 - 1)
        };
        let square = span(column, grid.columns)
            .flat_map(|c| span(row, grid.rows).map(move |r| grid.hex(c, r)));
        let looked_at = span(column, grid.columns).count() * span(row, grid.rows).count();
        self.budget.charge(5.0 * looked_at as f64)?;
        let ring =
            square.filter(|other| (nearest..=farthest).contains(&center.distance(*other).into()));
        Ok(ring.filter_map(|other| board.id(other)).collect())
    }
}

impl FromLua for Schedule {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::Table(table) = value else {
            return Err(expected("a table with a turn and hexes", &value));
        };
        check_keys(lua, &table, "an arrival", &["turn", "at", "box", "via"])?;
        let find =
            |name: String| with_context(lua, |c| c.board().find_box(&name).map_err(Error::runtime));
        let in_box = optional_text(table.get("box")?)?.map(find).transpose()?;
        let (at, via) = (list_at(&table, "at")?, optional_text(table.get("via")?)?);
        if in_box.is_some() && !at.is_empty() {
            return Err(Error::runtime("an arrival has both at and box. Give one of them."));
        }
        Ok(Schedule { turn: needed(&table, "turn")?, at, in_box, via: via.map(Into::into) })
    }
}

/// The arrival of a unit in transit, which must have somewhere to go.
pub(super) fn bound_somewhere(arrival: Option<Schedule>) -> Result<Option<Schedule>> {
    match &arrival {
        Some(Schedule { at, in_box, .. }) if in_box.is_some() || !at.is_empty() => Ok(arrival),
        _ => Err(Error::runtime(
            "a unit in transit needs somewhere to arrive. Give a box, or a list of hexes as at.",
        )),
    }
}

impl UserData for HexObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "hex");
        fields.add_field_method_get("label", |lua, hex| {
            with_context(lua, |context| {
                let label = context.board().label_of(hex.0);
                context.world.kept.put(Shelf::Labels, hex.0.index(), label)?;
                lua.create_string(label)
            })
        });
        let offset = |lua: &Lua, hex: &HexObject| {
            with_context(lua, |c| Ok(c.board().grid().offset(c.board().hex(hex.0))))
        };
        fields.add_field_method_get("column", move |lua, hex| Ok(offset(lua, hex)?.0 + 1));
        fields.add_field_method_get("row", move |lua, hex| Ok(offset(lua, hex)?.1 + 1));
        fields.add_field_method_get("terrain", |lua, hex| {
            with_context(lua, |context| {
                let terrain = usize::from(context.world.ground(hex.0).terrain);
                lua.create_string(&context.board().catalog.terrain[terrain].name)
            })
        });
        fields.add_field_method_get("units", |lua, hex| {
            with_context(lua, |context| {
                context.unit_list(context.read()?.stack(hex.0).iter().copied())
            })
        });
        fields.add_field_method_get("neighbors", |lua, hex| {
            with_context(lua, |context| {
                let (kept, place) = (&context.world.kept, hex.0.index());
                if let Some(neighbors) = kept.get(Shelf::Neighbors, place)? {
                    return Ok(neighbors);
                }
                let list = context.frozen_list(context.board().around(hex.0).map(|it| it.1))?;
                kept.put(Shelf::Neighbors, place, &list).map(|()| list)
            })
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_text_methods(methods);
        methods.add_method("distance", |lua, hex, other: HexId| {
            with_context(lua, |c| Ok(c.board().distance(hex.0, other)))
        });
        methods.add_method("direction_to", |lua, hex, other: HexId| {
            with_context(lua, |c| {
                let [one, two] = c.board().hex(hex.0).directions_to(c.board().hex(other));
                Ok((one.map(|way| way + 1), two.map(|way| way + 1)))
            })
        });
        methods.add_method("neighbor", |lua, hex, Direction(way)| {
            with_context(lua, |c| Ok(Some(c.board().ring(hex.0)[way]).filter(|it| *it != hex.0)))
        });
        methods.add_method("has", |lua, hex, (name, neighbor): (BorrowedStr, HexId)| {
            with_context(lua, |c| {
                Ok(c.board().find_edge(&name).map_err(Error::runtime)?
                    & c.world.edge_bits(hex.0, neighbor)
                    != 0)
            })
        });
        methods.add_method("is_above", |lua, hex, (name, neighbor): (BorrowedStr, HexId)| {
            with_context(lua, |c| {
                let bit = c.board().find_edge(&name).map_err(Error::runtime)?;
                let direction = c.board().direction(hex.0, neighbor);
                Ok(direction.is_some_and(|way| c.world.ground(hex.0).firsts[way] & bit != 0))
            })
        });
        methods.add_method("hexsides", |lua, hex, neighbor: HexId| {
            with_context(lua, |c| c.edge_list(hex.0, neighbor, false))
        });
        methods.add_method("routes", |lua, hex, neighbor: HexId| {
            with_context(lua, |c| c.edge_list(hex.0, neighbor, true))
        });
        methods.add_method("within", |lua, hex, (farthest, nearest): (i64, Option<i64>)| {
            with_context(lua, |c| {
                c.hex_list(&c.world.within(hex.0, farthest, nearest.unwrap_or(0))?)
            })
        });
        methods.add_method("line_to", |lua, hex, other: HexId| {
            with_context(lua, |c| c.line(hex.0, other))
        });
        methods.add_method("is_in", |lua, hex, name: BorrowedStr| {
            with_context(lua, |c| {
                Ok(c.board()
                    .find_place(&name)
                    .map_err(Error::runtime)?
                    .binary_search(&hex.0)
                    .is_ok())
            })
        });
        methods.add_meta_method(MetaMethod::Index, |lua, hex, key: String| {
            with_context(lua, |c| c.hex_value(hex.0, &key))
        });
        methods.add_meta_method(MetaMethod::NewIndex, |lua, hex, (key, value): (String, _)| {
            with_context(lua, |c| c.set_hex_value(hex.0, &key, &value))
        });
    }
}
