//! What `rules.standing_orders` tells the computer.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use mlua::{BorrowedStr, Error, FromLua, Result, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::Runtime;
use super::convert::{List, contents, fields, is_filter};
use super::movement::AreaObject;
use super::world::Context;
use crate::board::{Area, Fallible, Filter};
use crate::problem::suggest;
use crate::state::{HexId, UnitId, UnitStatus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// Press on, even when winning.
    Attack,
    /// Go into no battle by choice, though guns may fire.
    Defend,
    /// The same, without moving.
    Wait,
}

const STANCES: [(&str, Stance); 3] =
    [("attack", Stance::Attack), ("defend", Stance::Defend), ("wait", Stance::Wait)];

/// What a unit has been told. `StandingOrder` in the Lua API describes how.
#[derive(Clone, Debug)]
pub(crate) struct StandingOrder {
    /// Where it is sent, if anywhere.
    pub hexes: Vec<HexId>,
    /// The hexes to keep out of, sorted.
    pub avoid: Vec<HexId>,
    /// The same, as a bit for each hex.
    avoided: Vec<u64>,
    pub stance: Option<Stance>,
}

/// Each unit's order, if any has one. Units that have been told the same share one.
pub(crate) type StandingOrders = Vec<Option<Rc<StandingOrder>>>;

impl StandingOrder {
    fn new(hexes: Vec<HexId>, mut avoid: Vec<HexId>, stance: Option<Stance>) -> StandingOrder {
        avoid.sort_unstable();
        let mut avoided = vec![0; avoid.last().map_or(0, |last| last.index() / 64 + 1)];
        avoid.iter().for_each(|hex| avoided[hex.index() / 64] |= 1 << (hex.index() % 64));
        StandingOrder { hexes, avoid, avoided, stance }
    }

    #[inline]
    pub fn avoids(&self, hex: HexId) -> bool {
        self.avoided.get(hex.index() / 64).is_some_and(|bits| bits >> (hex.index() % 64) & 1 == 1)
    }

    /// This order, with what it leaves unsaid taken from an earlier one.
    fn after(&self, earlier: &StandingOrder) -> StandingOrder {
        let avoid = [&self.avoid[..], &earlier.avoid].concat();
        let hexes = if self.hexes.is_empty() { &earlier.hexes } else { &self.hexes }.clone();
        StandingOrder::new(hexes, avoid, self.stance.or(earlier.stance))
    }
}

impl Context<'_> {
    fn standing_orders(self, side: usize) -> Fallible<StandingOrders> {
        let read = |row: Table| self.standing_order(&row);
        let mut orders = StandingOrders::new();
        for (units, order) in self.ask_rows("standing_orders", self.side_name(Some(side)), read)? {
            let (state, order) = (self.world.state.borrow(), Rc::new(order));
            let mut merged: Vec<[Rc<StandingOrder>; 2]> = Vec::new();
            orders.resize(state.units().len(), None);
            let units = units.unwrap_or_else(|| state.units().map(|(unit, _)| unit).collect());
            for unit in units.into_iter().filter(|unit| state.unit(*unit).side == side) {
                let slot = &mut orders[unit.index()];
                *slot = Some(slot.take().map_or_else(
                    || order.clone(),
                    |earlier| {
                        let known = merged.iter().position(|pair| Rc::ptr_eq(&pair[0], &earlier));
                        if known.is_none() {
                            merged.push([earlier.clone(), order.after(&earlier).into()]);
                        }
                        merged[known.unwrap_or(merged.len() - 1)][1].clone()
                    },
                ));
            }
        }
        Ok(orders)
    }

    /// `g:orders_by_unit`.
    pub fn orders_by_unit(self, side: usize) -> Result<Table> {
        drop(self.read()?);
        let orders = self.standing_orders(side).map_err(|problem| Error::external(*problem))?;
        let (by_unit, mut made) = (self.lua.create_table()?, FxHashMap::default());
        for (index, order) in orders.iter().enumerate() {
            let Some(order) = order else { continue };
            if let Entry::Vacant(entry) = made.entry(Rc::as_ptr(order)) {
                let table = entry.insert(self.lua.create_table()?);
                let stance = STANCES.iter().find(|known| Some(known.1) == order.stance);
                table.raw_set("hexes", self.hex_list(&order.hexes)?)?;
                table.raw_set("avoid", AreaObject(Area::Hexes(order.avoid[..].into()).into()))?;
                table.raw_set("stance", stance.map(|known| known.0))?;
            }
            by_unit.raw_set(UnitId::new(index), &made[&Rc::as_ptr(order)])?;
        }
        Ok(by_unit)
    }

    /// A row of `rules.standing_orders`, with its units unless it is for the whole side.
    fn standing_order(self, row: &Table) -> Result<(Option<Vec<UnitId>>, StandingOrder)> {
        let lua = self.lua;
        let [units, hold, take, avoid, stance] =
            fields(lua, row, "a standing order", &["units", "hold", "take", "avoid", "stance"])?;
        let (hexes, implied) = match (hold, take) {
            (LuaValue::Nil, LuaValue::Nil) => (Vec::new(), None),
            (place, LuaValue::Nil) => (self.hexes_named(place)?, Some(Stance::Defend)),
            (LuaValue::Nil, place) => (self.hexes_named(place)?, Some(Stance::Attack)),
            _ => return Err(Error::runtime("a standing order has both hold and take. Give one.")),
        };
        let named = |name: BorrowedStr| {
            STANCES.iter().find(|known| known.0 == &*name).map(|known| known.1).ok_or_else(|| {
                let mend = suggest(&name, STANCES.map(|known| known.0));
                Error::runtime(format!("there is no stance \"{name}\". {mend}"))
            })
        };
        let stance = Option::from_lua(stance, lua)?.map(named).transpose()?.or(implied);
        let units = match units {
            LuaValue::Nil => None,
            LuaValue::Table(table) if is_filter(&contents(lua, table.clone())?) => {
                let mut filter = Filter::from_lua(LuaValue::Table(table), lua)?;
                filter.statuses |= 1 << UnitStatus::Waiting as u8;
                Some(self.survey_for_script(|position| position.units(&filter, None))?)
            }
            list => Some(List::from_lua(list, lua)?.0),
        };
        let avoid = if avoid.is_nil() { Vec::new() } else { self.hexes_named(avoid)? };
        Ok((units, StandingOrder::new(hexes, avoid, stance)))
    }

    /// The hexes of a place, of a list, or just one.
    fn hexes_named(self, value: LuaValue) -> Result<Vec<HexId>> {
        match &value {
            LuaValue::Table(_) => Ok(List::from_lua(value, self.lua)?.0),
            LuaValue::String(name) if self.board().find_hex(&name.to_str()?).is_err() => {
                Ok(self.board().find_place(&name.to_str()?).map_err(Error::runtime)?.to_vec())
            }
            _ => Ok(vec![HexId::from_lua(value, self.lua)?]),
        }
    }
}

impl Runtime {
    pub fn standing_orders(&self, side: usize) -> Fallible<StandingOrders> {
        self.context().standing_orders(side)
    }
}
