//! What the rules say that a side cannot see.

use mlua::{BorrowedStr, Error, FromLua, Lua, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{List, Side, check_keys, list_at, needed, plain};
use super::sandbox::defined_at;
use super::world::{Context, Mode};
use crate::board::Fallible;
use crate::files::SHIPPED;
use crate::state::{Audience, UnitId, Value};

/// `Secrets` in the Lua API describes each field.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Secrets {
    pub units: Vec<UnitId>,
    /// A field, what is assumed of it, and the units of which it is not known.
    pub fields: Vec<(usize, Value, Vec<UnitId>)>,
    pub vars: Vec<String>,
    pub stores: Vec<String>,
}

impl Secrets {
    /// Whether any unit, field or variable that these hide is not among the others.
    pub fn hides_more_than(&self, other: &Secrets) -> bool {
        let is_hidden = |field: &usize, unit: &UnitId| {
            other.fields.iter().any(|it| it.0 == *field && it.2.contains(unit))
        };
        self.units.iter().any(|unit| !other.units.contains(unit))
            || self
                .fields
                .iter()
                .any(|(field, _, units)| units.iter().any(|it| !is_hidden(field, it)))
            || self.vars.iter().any(|name| !other.vars.contains(name))
            || self.stores.iter().any(|name| !other.stores.contains(name))
    }
}

/// A side, or a list of them.
impl FromLua for Audience {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let sides = match value {
            LuaValue::Table(_) => List::<Side>::from_lua(value, lua)?.0,
            one => vec![Side::from_lua(one, lua)?],
        };
        Ok(Audience::of(sides.into_iter().map(|side| side.0)))
    }
}

impl Context<'_> {
    fn secret_field(self, row: Table) -> Result<(usize, Value, Vec<UnitId>)> {
        check_keys(self.lua, &row, "a secret field", &["name", "units", "assume"])?;
        let index = self.find_field(&needed::<BorrowedStr>(&row, "name")?)?;
        let field = &self.board().catalog.fields[index];
        let assumed = match row.get::<LuaValue>("assume")? {
            LuaValue::Nil => field.default.clone(),
            given => field.accept(&plain(&given)?.to_scalar()).map_err(Error::runtime)?,
        };
        Ok((index, Value::from_scalar(&assumed), list_at(&row, "units")?))
    }
}

/// Whether any script has changed the standard `secrets`, which hides nothing.
pub(super) fn are_kept(rule: Option<&mlua::Function>) -> bool {
    let is_standard = |(file, _): (String, u32)| file.starts_with(&format!("{SHIPPED}std/"));
    rule.is_some_and(|rule| !defined_at(rule).is_some_and(is_standard))
}

impl Runtime {
    pub fn secrets(&self, side: usize) -> Fallible<Secrets> {
        let context = self.context();
        let args = (&self.world.g, context.side_name(Some(side)));
        context.ask_rule(Mode::Read, "secrets", args, |value| {
            let table = Table::from_lua(value, context.lua)?;
            check_keys(context.lua, &table, "it", &["units", "fields", "vars", "stores"])?;
            let fields =
                list_at(&table, "fields")?.into_iter().map(|row| context.secret_field(row));
            Ok(Secrets {
                units: list_at(&table, "units")?,
                fields: fields.collect::<Result<_>>()?,
                vars: list_at(&table, "vars")?,
                stores: list_at(&table, "stores")?,
            })
        })
    }
}
