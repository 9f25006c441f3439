//! A hex as scripts see it.

use std::rc::Rc;

use mlua::{
    BorrowedStr, Error, FromLua, Lua, MetaMethod, Result, Table, UserData, UserDataFields,
    UserDataMethods, Value as LuaValue,
};

use super::{accepted, add_text_methods};
use crate::hex::Crossing;
use crate::problem::{did_you_mean, suggest};
use crate::script::convert::{charge, expected};
use crate::script::shortcut::Shelf;
use crate::script::world::{Context, World, with_context};
use crate::state::HexId;

pub(in crate::script) const HEX_FIELDS: [&str; 6] =
    ["label", "column", "row", "terrain", "neighbors", "units"];

pub(in crate::script) const HEX_METHODS: [&str; 10] = [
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

pub(in crate::script) struct HexObject(pub HexId);

/// A place in a hex's ring, which a script counts from 1.
pub(in crate::script) struct Direction(pub usize);

impl FromLua for Direction {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        let number = value.as_f64().or(value.as_i64().map(|n| n as f64));
        let way = (0..6).find(|way| number == Some(*way as f64 + 1.0));
        way.map(Direction).ok_or_else(|| expected("a direction from 1 to 6", &value))
    }
}

impl Context<'_> {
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
