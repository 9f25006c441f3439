//! Refusals, filters, areas and reach as scripts see them.

use std::rc::Rc;

use mlua::{
    BorrowedStr, Error, FromLua, IntoLuaMulti, Lua, MetaMethod, Result, Table, UserData,
    UserDataFields, UserDataMethods, Value as LuaValue, Variadic,
};

use super::convert::{
    Finite, List, Side, charge, check_keys, contents, expected, list_at, needed, phrase, plain,
};
use super::shortcut::caller;
use super::world::{Context, Mode, with_context};
use crate::board::{
    Arc, Area, Attribute, CostPart, EdgeRule, Fallible, Filter, Join, Limit, MapRules, Objection,
    Ruling, Terms, Toll, Turning,
};
use crate::catalog::PropertyType;
use crate::problem::suggest;
use crate::state::{HexId, UnitId, UnitStatus, Value};

/// About what a search costs, in instructions.
pub(super) const SEARCH: usize = 1000;

/// Wraps one of the board's types as a Lua object.
macro_rules! object {
    ($name:ident, $inner:ty, $wanted:literal) => {
        pub(super) struct $name(pub Rc<$inner>);

        impl FromLua for $name {
            fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
                let shared = value
                    .as_userdata()
                    .and_then(|object| object.borrow_scoped(|this: &Self| this.0.clone()).ok());
                shared.map(Self).ok_or_else(|| expected($wanted, &value))
            }
        }
    };
}

object!(RefusalObject, Objection, "a refusal, made by refuse(rule, reason),");
object!(AreaObject, Area, "an area");
object!(FilterObject, Filter, "a filter such as { side = \"red\" }");
object!(ReachObject, Terms, "a reach, made by g:reach, or a refusal");

pub(super) fn refuse(
    lua: &Lua,
    (rule, reason, args): (BorrowedStr, LuaValue, Variadic<LuaValue>),
) -> Result<RefusalObject> {
    let reason = phrase(lua, &reason, args)?;
    Ok(RefusalObject(Rc::new(Objection { rule: Rc::from(&*rule), reason, source: caller(lua) })))
}

/// What a rule returned: a refusal, or else what `read` makes of it.
pub(super) fn ruling<T>(
    value: LuaValue,
    read: impl FnOnce(LuaValue) -> Result<T>,
) -> Result<Ruling<T>> {
    match value
        .as_userdata()
        .and_then(|object| object.borrow_scoped(|refusal: &RefusalObject| refusal.0.clone()).ok())
    {
        Some(objection) => Ok(Err(objection)),
        None => read(value).map(Ok),
    }
}

/// What a check returned: a refusal, or nothing.
pub(super) fn consent(value: LuaValue) -> Result<Ruling<()>> {
    ruling(value, |other| match other {
        LuaValue::Nil | LuaValue::Boolean(false) => Ok(()),
        _ => Err(expected("nil or a refusal, made by refuse(rule, reason),", &other)),
    })
}

impl UserData for RefusalObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "refusal");
        fields.add_field_method_get("rule", |lua, refusal| lua.create_string(&*refusal.0.rule));
        fields.add_field_method_get("reason", |lua, refusal| {
            with_context(lua, |c| Ok(c.say(&refusal.0.reason)))
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_plain_ways(methods, "refusal");
        // As on objects that have only methods, so that any field tells a refusal from the rest.
        methods.add_meta_function(MetaMethod::Index, |_, ()| Ok(LuaValue::Nil));
    }
}

/// Lets an object print without its address.
pub(super) fn add_plain_ways<T: 'static>(
    methods: &mut impl UserDataMethods<T>,
    name: &'static str,
) {
    methods.add_meta_function(MetaMethod::ToString, move |_, ()| Ok(name));
}

impl UserData for FilterObject {}

impl UserData for AreaObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "set of hexes");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_plain_ways(methods, "area");
        methods.add_method("has", |lua, area, hex: HexId| {
            with_context(lua, |c| c.survey_for_script(|p| p.has(&area.0, hex)))
        });
        methods.add_method("near", |lua, area, (hex, farthest): (HexId, Option<i64>)| {
            with_context(lua, |c| {
                let around = match farthest.unwrap_or(1) {
                    1 => c.board().around(hex).map(|(_, hex)| hex).collect(),
                    farthest => c.world.within(hex, farthest, 1)?,
                };
                c.hex_list(&c.survey_for_script(|p| p.those_in(&area.0, around))?)
            })
        });
        methods.add_method("hexes", |lua, area, ()| {
            with_context(lua, |context| {
                let looked_at = match area.0.is_wide() {
                    true => context.board().hex_count(),
                    false => 30 * context.unit_count(),
                };
                charge(lua, looked_at * area.0.parts() as usize)?;
                context.hex_list(&context.survey_for_script(|p| p.hexes_of(&area.0))?)
            })
        });
        for (name, how) in
            [("plus", Join::Either), ("intersect", Join::Both), ("minus", Join::FirstAlone)]
        {
            methods.add_method(name, move |_, area, other: AreaObject| {
                let joined = Area::join(how, [area.0.clone(), other.0]).map_err(Error::runtime)?;
                Ok(AreaObject(Rc::new(joined)))
            });
        }
    }
}

impl UserData for ReachObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "reach");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_plain_ways(methods, "reach");
        methods.add_method("any", |lua, reach, ()| {
            with_context(lua, |c| c.survey_for_script(|p| p.can_move(&reach.0)))
        });
        methods.add_method("to", |lua, reach, hex: HexId| {
            charge(lua, SEARCH)?;
            match with_context(lua, |c| c.survey_for_script(|p| p.route(&reach.0, hex)))? {
                Ok((cost, path)) => (Context::number(cost), path).into_lua_multi(lua),
                Err(objection) => (LuaValue::Nil, RefusalObject(objection)).into_lua_multi(lua),
            }
        });
        methods.add_method("hexes", |lua, reach, ()| {
            charge(lua, SEARCH)?;
            let search = with_context(lua, |c| c.search(&reach.0))?;
            let mut ends: Vec<_> = search.stops().filter(|stop| stop.can_end).collect();
            ends.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.hex.cmp(&b.hex)));
            let hexes: Vec<HexId> = ends.iter().map(|stop| stop.hex).collect();
            with_context(lua, |c| c.hex_list(&hexes))
        });
        methods.add_method("cost", |lua, reach, hex: HexId| {
            let search = with_context(lua, |c| c.search(&reach.0))?;
            Ok(search.stop(hex).filter(|stop| stop.can_end).map(|stop| Context::number(stop.cost)))
        });
    }
}

/// A cost in movement points.
struct Cost(f64);

impl FromLua for Cost {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let cost = Finite::from_lua(value.clone(), lua).ok().filter(|cost| cost.0 >= 0.0);
        cost.map(|cost| Cost(cost.0)).ok_or_else(|| expected("a cost of 0 or more", &value))
    }
}

impl FromLua for Limit {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let table = Table::from_lua(value, lua)?;
        Ok(Limit {
            area: needed::<AreaObject>(&table, "area")?.0,
            objection: needed::<RefusalObject>(&table, "refusal")?.0,
        })
    }
}

impl FromLua for Toll {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let table = Table::from_lua(value, lua)?;
        Ok(Toll {
            area: needed::<AreaObject>(&table, "area")?.0,
            cost: needed::<Cost>(&table, "cost")?.0,
            name: table.get::<Option<BorrowedStr>>("name")?.map(|name| Rc::from(&*name)),
            source: with_context(lua, |context| context.origin(&table))?,
        })
    }
}

impl FromLua for Filter {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let mut filter = Filter::on_map();
        let table = match value {
            LuaValue::Nil => return Ok(filter),
            LuaValue::Table(table) => contents(lua, table)?,
            _ => return FilterObject::from_lua(value, lua).map(|read| (*read.0).clone()),
        };
        with_context(lua, |context| {
            table.for_each(|key: BorrowedStr, value: LuaValue| {
                context.narrow(&mut filter, &key, value)
            })
        })?;
        let has_box = filter.tests.iter().any(|(attribute, _)| *attribute == Attribute::Box);
        if has_box && !table.contains_key("status")? {
            filter.statuses = 1 << UnitStatus::InBox as u8;
        }
        Ok(filter)
    }
}

impl Context<'_> {
    /// Adds one key of a script's filter.
    fn narrow(self, filter: &mut Filter, key: &str, value: LuaValue) -> Result<()> {
        let lua = self.lua;
        let values = if value.is_table() { List::from_lua(value, lua)?.0 } else { vec![value] };
        let sides = || {
            values.iter().try_fold(0, |bits, side| {
                Side::from_lua(side.clone(), lua).map(|side| bits | 1 << side.0)
            })
        };
        let units = || values.iter().map(|unit| UnitId::from_lua(unit.clone(), lua));
        let names = || values.iter().map(|name| String::from_lua(name.clone(), lua));
        let attribute = match key {
            "side" => return sides().map(|bits| filter.sides &= bits),
            "enemy_of" => return sides().map(|bits| filter.sides &= !bits),
            "except" => {
                return units().try_for_each(|unit| unit.map(|unit| filter.except.push(unit)));
            }
            "status" => {
                filter.statuses = 0;
                return names().try_for_each(|name| {
                    status(&name?).map(|status| filter.statuses |= 1 << status as u8)
                });
            }
            "id" => {
                let units = units().map(|unit| unit.map(Value::Unit)).collect::<Result<_>>();
                return units.map(|units| filter.require(Attribute::Identity, units));
            }
            "kind" => {
                names().try_for_each(|name| {
                    self.board().find_kind(&name?).map(drop).map_err(Error::runtime)
                })?;
                Attribute::Kind
            }
            "box" => {
                let find = |name: Result<String>| {
                    let index = self.board().find_box(&name?).map_err(Error::runtime)?;
                    Ok(Value::Int(index.into()))
                };
                let boxes = names().map(find).collect::<Result<_>>();
                return boxes.map(|boxes| filter.require(Attribute::Box, boxes));
            }
            "formation" => Attribute::Formation,
            "at" => {
                return Err(Error::runtime(
                    "a filter has no key \"at\". Use hex.units, or give g:units an area as well.",
                ));
            }
            _ => Attribute::Field(self.find_field(key)?),
        };
        if let Attribute::Field(field) = attribute {
            let (wanted, fits): (_, fn(&LuaValue) -> bool) =
                match self.board().catalog.fields[field].kind {
                    PropertyType::Boolean => ("true or false", LuaValue::is_boolean),
                    PropertyType::Text => ("text", LuaValue::is_string),
                    _ => ("a number", |value| value.is_integer() || value.is_number()),
                };
            if let Some(value) = values.iter().find(|value| !fits(value)) {
                return Err(expected(&format!("for \"{key}\", {wanted}"), value));
            }
        }
        filter.require(attribute, values.iter().map(plain).collect::<Result<_>>()?);
        Ok(())
    }

    pub fn terms(self, table: &Table) -> Result<Terms> {
        const KEYS: [&str; 13] = [
            "unit",
            "points",
            "minimum_move",
            "class",
            "rule",
            "closed",
            "stop",
            "no_end",
            "entering",
            "leaving",
            "entries",
            "exits",
            "turning",
        ];
        check_keys(self.lua, table, "the terms of a move", &KEYS)?;
        let entry = |entry: Table| Ok((needed(&entry, "hex")?, needed::<Cost>(&entry, "cost")?.0));
        let costs =
            self.board().edge_table(EdgeRule::StepCost, &needed::<BorrowedStr>(table, "class")?);
        Ok(Terms {
            unit: needed(table, "unit")?,
            points: needed::<Finite>(table, "points")?.0,
            minimum_move: table.get("minimum_move")?,
            costs: costs.map_err(Error::runtime)?,
            rule: Rc::from(&*needed::<BorrowedStr>(table, "rule")?),
            source: caller(self.lua),
            closed: list_at(table, "closed")?,
            stop: list_at(table, "stop")?,
            no_end: list_at(table, "no_end")?,
            entering: list_at(table, "entering")?,
            leaving: list_at(table, "leaving")?,
            entries: list_at(table, "entries")?.into_iter().map(entry).collect::<Result<_>>()?,
            exits: list_at(table, "exits")?,
            turning: table
                .get::<Option<Table>>("turning")?
                .map(|it| self.turning(&it))
                .transpose()?,
        })
    }

    fn turning(self, table: &Table) -> Result<Turning> {
        check_keys(self.lua, table, "the terms of turning", &["field", "cost", "free"])?;
        Ok(Turning {
            field: self.find_facing(&needed::<BorrowedStr>(table, "field")?)?,
            cost: needed::<Cost>(table, "cost")?.0,
            free: table.get::<Option<u8>>("free")?.unwrap_or(0),
        })
    }

    /// The part of a zone that its units face.
    pub fn arc(self, table: &Table) -> Result<Arc> {
        check_keys(self.lua, table, "a zone's facing", &["field", "arc"])?;
        let turns = needed::<List<i64>>(table, "arc")?.0.into_iter();
        Ok(Arc {
            field: self.find_facing(&needed::<BorrowedStr>(table, "field")?)?,
            bits: turns.fold(0, |bits, turn| bits | 1 << turn.rem_euclid(6)),
        })
    }
}

pub(super) fn status(name: &str) -> Result<UnitStatus> {
    UnitStatus::ALL.into_iter().find(|status| status.name() == name).ok_or_else(|| {
        Error::runtime(format!(
            "there is no status \"{name}\". {}",
            suggest(name, UnitStatus::ALL.map(UnitStatus::name))
        ))
    })
}

impl Context<'_> {
    fn ask_about_step<T>(
        self,
        rule: &str,
        (class, from, to): (&str, HexId, HexId),
        read: impl FnOnce(LuaValue) -> Result<T>,
    ) -> Fallible<T> {
        let outer = self.world.step.replace(Some([from, to]));
        let answer = self.watched(|| self.ask_rule(Mode::Map, rule, (class, from, to), read));
        self.world.step.set(outer);
        answer
    }
}

impl MapRules for Context<'_> {
    fn looks_afar(&self) -> bool {
        self.world.looks_afar.get()
    }

    fn step_cost(&self, class: &str, from: HexId, to: HexId) -> Fallible<Ruling<f64>> {
        let cost = |value| Ok(Cost::from_lua(value, self.lua)?.0);
        self.ask_about_step("step_cost", (class, from, to), |value| ruling(value, cost))
    }

    fn step_parts(&self, class: &str, from: HexId, to: HexId) -> Fallible<Vec<CostPart>> {
        self.parts_of_step(class, from, to)
    }

    fn zone_reaches(&self, class: &str, from: HexId, to: HexId) -> Fallible<bool> {
        self.ask_about_step("zone_reaches", (class, from, to), |value| {
            Ok(ruling(value, |value| bool::from_lua(value, self.lua))?.unwrap_or(false))
        })
    }
}
