//! A unit as scripts see it.

use mlua::{
    BorrowedStr, Error, FromLua, IntoLua, Lua, MetaMethod, Result, Table, UserData, UserDataFields,
    UserDataMethods, Value as LuaValue,
};

use super::{accepted, add_text_methods};
use crate::catalog::PropertyType;
use crate::problem::suggest;
use crate::script::convert::{Side, check_keys, expected, list_at, needed};
use crate::script::create::optional_text;
use crate::script::world::{Context, with_context};
use crate::state::{Change, Schedule, UnitId, UnitStatus, Value};

/// What every unit has, whatever the rules declare.
pub(in crate::script) const UNIT_KEYS: [&str; 10] =
    ["id", "name", "side", "kind", "formation", "at", "box", "status", "arrives", "deploys"];

/// `memory` says which unit one stands for, and how its fields are read.
pub(in crate::script) struct UnitObject;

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
pub(in crate::script) fn bound_somewhere(arrival: Option<Schedule>) -> Result<Option<Schedule>> {
    match &arrival {
        Some(Schedule { at, in_box, .. }) if in_box.is_some() || !at.is_empty() => Ok(arrival),
        _ => Err(Error::runtime(
            "a unit in transit needs somewhere to arrive. Give a box, or a list of hexes as at.",
        )),
    }
}
