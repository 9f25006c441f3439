//! `g.vars` and `g:store`: tables that behave like Lua's own but live in the state.

use mlua::{Error, LightUserData, Lua, Result, Table, Value as LuaValue};
use rustc_hash::FxHashSet;

use super::convert::{MAX_DEPTH, contents, key, ordered_keys, plain};
use super::shortcut::Shelf;
use super::world::{Context, Mode, with_context};
use crate::state::{Change, Key, TableId, Value};

/// The key under which a proxy holds its table's id. No script can make it.
pub(super) const ID: LightUserData = LightUserData(std::ptr::null_mut());

const CHANGE: &str = "change a variable";

/// The empty Lua tables that stand for the state's, one for each id.
pub(super) struct Proxies {
    pub metatable: Table,
}

/// The state's table that a Lua table stands for, if it is a proxy.
pub(super) fn id_of(table: &Table) -> Result<Option<TableId>> {
    Ok(table.raw_get::<Option<usize>>(ID)?.map(TableId::new))
}

fn target(proxy: &Table) -> Result<TableId> {
    id_of(proxy)?.ok_or_else(|| Error::runtime("this is not a table of variables"))
}

impl Proxies {
    pub fn new(lua: &Lua) -> Result<Proxies> {
        let get = |lua: &Lua, (proxy, name): (Table, LuaValue)| {
            with_context(lua, |context| {
                let Ok(name) = key(&name) else { return Ok(LuaValue::Nil) };
                let value = context.read()?.table(target(&proxy)?).get(&name).cloned();
                context.lua_value(&value.unwrap_or(Value::Nil))
            })
        };
        let set = |lua: &Lua, (proxy, name, value): (Table, LuaValue, LuaValue)| {
            with_context(lua, |context| {
                let (holder, name) = (target(&proxy)?, key(&name)?);
                // A table that stays where it is, as in `t.list = t.list or {}`, needs no search for a cycle.
                let held = value.as_table().map(id_of).transpose()?.flatten().map(Value::Table);
                let stays =
                    held.is_some() && context.read()?.table(holder).get(&name) == held.as_ref();
                let mut holders = if stays { Vec::new() } else { vec![holder] };
                let change = Change::Entry(holder, name, context.keep_within(value, &mut holders)?);
                context.write(CHANGE).map(|mut state| state.change(change))
            })
        };
        // Any index that is followed by a gap is a length that Lua allows. Halving finds one.
        let length = |lua: &Lua, proxy: Table| {
            with_context(lua, |context| {
                let state = context.read()?;
                let table = state.table(target(&proxy)?);
                let (mut present, mut absent) = (0, table.len() as i64 + 1);
                while absent - present > 1 {
                    let middle = (present + absent) / 2;
                    *(if table.contains_key(&Key::Int(middle)) {
                        &mut present
                    } else {
                        &mut absent
                    }) = middle;
                }
                Ok(present)
            })
        };
        let metatable = lua.create_table()?;
        metatable.set("__index", lua.create_function(get)?)?;
        metatable.set("__newindex", lua.create_function(set)?)?;
        metatable.set("__len", lua.create_function(length)?)?;
        Ok(Proxies { metatable })
    }
}

impl Context<'_> {
    /// Makes an empty Lua table stand for one of the state's.
    fn bind(self, proxy: &Table, id: TableId) -> Result<()> {
        proxy.raw_set(ID, id.index())?;
        proxy.set_metatable(Some(self.world.proxies.metatable.clone()))?;
        self.world.kept.put(Shelf::Proxies, id.index(), proxy)
    }

    pub fn proxy(self, id: TableId) -> Result<Table> {
        if let Some(proxy) = self.world.kept.get(Shelf::Proxies, id.index())? {
            return Ok(proxy);
        }
        let proxy = self.lua.create_table()?;
        self.bind(&proxy, id)?;
        Ok(proxy)
    }

    /// A plain Lua table with the entries of one of the state's.
    pub fn copy_of(self, id: TableId) -> Result<Table> {
        let copy = self.lua.create_table()?;
        for (name, value) in self.read()?.table(id) {
            copy.raw_set(self.lua_value(&name.clone().into())?, self.lua_value(value)?)?;
        }
        Ok(copy)
    }

    /// The table of `g:store`. A function that may only read gets an empty one if there is none yet.
    pub fn store(self, text: &str) -> Result<Table> {
        let name = Key::Text(text.into());
        let found = self.read()?.table(TableId::STORES).get(&name).cloned();
        if let Some(Value::Table(id)) = found {
            let store = self.proxy(id)?;
            return self.world.memory.stores.raw_set(text, &store).map(|()| store);
        } else if self.world.mode.get() != Mode::Act {
            return self.frozen_list::<LuaValue>([]);
        }
        let id = self.write(CHANGE)?.new_table();
        self.write(CHANGE)?.change(Change::Entry(TableId::STORES, name, Value::Table(id)));
        self.proxy(id)
    }

    /// Takes a value into the state. A new table moves in and leaves a proxy where it was, so
    /// the script's other references to it stay true. A frozen table is copied.
    pub fn keep(self, value: LuaValue) -> Result<Value> {
        self.keep_within(value, &mut Vec::new())
    }

    /// Fails if a table leads to any of those that are to hold it.
    fn refuse_cycle(self, id: TableId, holders: &[TableId]) -> Result<()> {
        let (state, mut open, mut seen) = (self.read()?, vec![id], FxHashSet::default());
        while let Some(id) = open.pop().filter(|_| !holders.is_empty()) {
            if holders.contains(&id) {
                return Err(Error::runtime(
                    "this would make a table hold itself, which a variable may not. Keep a name or \
                     a number by which to find the outer table.",
                ));
            }
            self.world.budget.charge(state.table(id).len() as f64)?;
            let inner = state.table(id).values().filter_map(|value| match value {
                Value::Table(inner) => seen.insert(*inner).then_some(*inner),
                _ => None,
            });
            open.extend(inner);
        }
        Ok(())
    }

    /// `holders` are the tables that the value is going into, the outermost first.
    fn keep_within(self, value: LuaValue, holders: &mut Vec<TableId>) -> Result<Value> {
        let LuaValue::Table(table) = value else {
            return plain(&value).map_err(|error| {
                if super::budget::is_over_limit(&error) {
                    return error;
                }
                Error::runtime(format!(
                    "this {} cannot be saved with the game. Variables hold booleans, finite numbers, \
                     text, units, hexes and tables of them.",
                    value.type_name()
                ))
            });
        };
        if let Some(id) = id_of(&table)? {
            return self.refuse_cycle(id, holders).map(|()| Value::Table(id));
        } else if holders.len() > MAX_DEPTH {
            return Err(Error::runtime(format!(
                "these tables lie more than {MAX_DEPTH} deep, which is the limit"
            )));
        }
        let source = contents(self.lua, table.clone())?;
        let names = ordered_keys(self.lua, (LuaValue::Table(source.clone()), LuaValue::Nil))?;
        let entries = names.iter().map(|name| Ok((key(name)?, source.raw_get(name)?)));
        let entries: Vec<(Key, LuaValue)> = entries.collect::<Result<_>>()?;
        let id = self.write(CHANGE)?.new_table();
        if table.metatable().is_none() {
            table.clear()?;
            self.bind(&table, id)?;
        }
        holders.push(id);
        for (name, item) in entries {
            let change = Change::Entry(id, name, self.keep_within(item, holders)?);
            self.write(CHANGE)?.change(change);
        }
        holders.pop();
        Ok(Value::Table(id))
    }
}
