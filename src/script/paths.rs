//! `g:trace`, and the paths that it gives.

use std::rc::Rc;

use mlua::{
    BorrowedStr, Error, MetaMethod, Result, Table, UserData, UserDataFields, UserDataMethods,
    Value as LuaValue,
};

use super::convert::{Finite, List, charge, check_keys, needed};
use super::movement::{AreaObject, add_plain_ways};
use super::world::{Context, with_context};
use crate::board::{EdgeRule, Paths, Spread};
use crate::state::HexId;

/// About what each hex of a trace costs, in instructions.
const HEX: usize = 20;

pub(super) struct PathsObject {
    paths: Rc<Paths>,
    inward: bool,
}

impl Context<'_> {
    pub fn paths(self, table: &Table) -> Result<PathsObject> {
        const KEYS: [&str; 6] = ["from", "to", "class", "points", "closed", "stop"];
        check_keys(self.lua, table, "the terms of a trace", &KEYS)?;
        let (key, inward) = match (table.contains_key("from")?, table.contains_key("to")?) {
            (true, false) => ("from", false),
            (false, true) => ("to", true),
            _ => return Err(Error::runtime("a trace needs either \"from\" or \"to\". Give one.")),
        };
        let from = match table.get(key)? {
            LuaValue::Table(_) => table.get::<List<HexId>>(key)?.0,
            _ => vec![table.get(key)?],
        };
        let area = |key| Ok::<_, Error>(table.get::<Option<AreaObject>>(key)?.map(|area| area.0));
        let class = needed::<BorrowedStr>(table, "class")?;
        let terms = Spread {
            from,
            costs: self.board().edge_table(EdgeRule::StepCost, &class).map_err(Error::runtime)?,
            points: table.get::<Option<Finite>>("points")?.map_or(f64::INFINITY, |points| points.0),
            inward,
            closed: area("closed")?,
            stop: area("stop")?,
        };
        let paths = self.survey_for_script(|position| position.spread(terms))?;
        charge(self.lua, HEX * paths.count())?;
        Ok(PathsObject { paths, inward })
    }
}

impl UserData for PathsObject {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "trace");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        add_plain_ways(methods, "trace");
        methods.add_method("cost", |_, it, hex: HexId| Ok(it.paths.cost(hex).map(Context::number)));
        methods.add_method("path", |lua, it, hex: HexId| {
            let mut path = it.paths.back_from(hex);
            charge(lua, HEX * path.len())?;
            if !it.inward {
                path.reverse();
            }
            Ok(path.split_first().map(|(_, entered)| entered.to_vec()))
        });
        methods.add_method("hexes", |lua, it, ()| {
            with_context(lua, |context| context.hex_list(&it.paths.hexes()))
        });
    }
}
