//! Writes the `rules:patch` that sets some of a chart to the values that it has.

use std::fmt;

use mlua::{Table, Value as LuaValue};

use super::convert::{ordered_keys, to_json};
use super::load::Rules;
use super::source::lexer::quote;
use super::values::{Writer, braced, key_text};
use crate::board::Fallible;

/// The keys of a declared row that are for show, not for play.
const FOR_SHOW: [&str; 4] = ["title", "help", "look", "type"];

/// A row of a chart.
#[derive(Clone)]
pub(crate) enum Row {
    Named(String),
    Numbered(i64),
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Row::Named(name) => name.fmt(f),
            Row::Numbered(number) => number.fmt(f),
        }
    }
}

impl Rules {
    /// A patch of these rows, or with a `key` of just that value of each.
    pub fn patch_as_it_is(&self, chart: &str, rows: &[Row], key: Option<&str>) -> Fallible<String> {
        let write = || {
            let (lua, engine) = (&self.sandbox.lua, &self.sandbox.engine);
            let table: Table = engine.get::<Table>("rules")?.get::<Table>("charts")?.get(chart)?;
            let is_declared = engine.get::<Table>("declared")?.contains_key(chart)?;
            let mut writer = Writer::new(lua, usize::MAX);
            let mut lines = String::new();
            for row in rows {
                let (name, value): (_, LuaValue) = match row {
                    Row::Named(name) => (key_text(name), table.get(&**name)?),
                    Row::Numbered(number) => (format!("[{number}]"), table.get(*number)?),
                };
                let text = match value.as_table() {
                    Some(row) if chart == "params" && key.is_none_or(|key| key == "default") => {
                        writer.brief(&row.get("default")?)?
                    }
                    Some(row) if is_declared || key.is_some() => {
                        let mut fields = Vec::new();
                        for name in ordered_keys(lua, (value.clone(), LuaValue::Nil))? {
                            let (held, name) = (row.get(&name)?, name.to_string()?);
                            // A function can't be written out.
                            if name != "name"
                                && key.is_none_or(|key| key == name)
                                && to_json(&held).is_ok()
                            {
                                let text =
                                    format!("{} = {}", key_text(&name), writer.brief(&held)?);
                                fields.push((FOR_SHOW.contains(&&*name), text));
                            }
                        }
                        let are_all_for_show = fields.iter().all(|field| field.0);
                        fields.retain(|field| field.0 == are_all_for_show);
                        braced(&fields.into_iter().map(|field| field.1).collect::<Vec<_>>())
                    }
                    _ if to_json(&value).is_err() => continue,
                    _ => writer.brief(&value)?,
                };
                lines += &format!("  {name} = {},\n", text.replace('\n', "\n  "));
            }
            Ok(format!("rules:patch({}, {{\n{lines}}})\n", quote(chart)))
        };
        write().map_err(|error| self.sandbox.scripts.problem(&error).into())
    }
}
