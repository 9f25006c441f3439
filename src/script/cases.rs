//! Runs a file of rule tests, in a sandbox of its own.
//!
//! Invariant: a test shares no Lua with the games that it plays. Only plain data passes between.

use std::rc::Rc;

use mlua::{Error, Function, IntoLua, Lua, MultiValue, Table, Value as LuaValue};
use serde_json::Value as Json;

use super::convert::to_json;
use super::load::Scripts;
use super::rewrite;
use super::sandbox::Sandbox;
use crate::files::Folder;
use crate::problem::Problem;

/// Does what a test asks by name, and gives its values. The error is written as "cause. Mend."
pub(crate) type Host = dyn Fn(&str, &[Json]) -> Result<Vec<Json>, String>;

pub(crate) struct Case {
    pub name: String,
    pub line: u32,
    body: Function,
}

pub(crate) struct CaseFile {
    pub cases: Vec<Case>,
    sandbox: Sandbox,
}

fn from_json(lua: &Lua, json: &Json) -> mlua::Result<LuaValue> {
    let table = match json {
        Json::Null => return Ok(LuaValue::Nil),
        Json::Bool(flag) => return flag.into_lua(lua),
        Json::String(text) => return text.as_str().into_lua(lua),
        Json::Number(n) => return n.as_i64().map_or(n.as_f64().into_lua(lua), |n| n.into_lua(lua)),
        Json::Array(_) | Json::Object(_) => lua.create_table()?,
    };
    for (item, place) in json.as_array().into_iter().flatten().zip(1..) {
        table.raw_set(place, from_json(lua, item)?)?;
    }
    for (key, item) in json.as_object().into_iter().flatten() {
        table.raw_set(key.as_str(), from_json(lua, item)?)?;
    }
    Ok(LuaValue::Table(table))
}

/// A sandbox with the globals of a test.
pub(super) fn sandbox(scripts: &Rc<Scripts>, host: Rc<Host>) -> mlua::Result<Sandbox> {
    let sandbox = Sandbox::new(scripts.clone())?;
    let budget = sandbox.budget.clone();
    let call = move |lua: &Lua, (name, args): (String, MultiValue)| {
        // Each of these loads the rules again.
        let is_dear = ["setup", "problems", "reload"].contains(&&*name);
        budget.charge(if is_dear { 200_000.0 } else { 1000.0 })?;
        let args: Vec<Json> = args.iter().map(to_json).collect::<mlua::Result<_>>()?;
        let values = budget.apart(|| host(&name, &args)).map_err(Error::runtime)?;
        values.iter().map(|value| from_json(lua, value)).collect::<mlua::Result<MultiValue>>()
    };
    sandbox.engine.set("host", sandbox.lua.create_function(call)?)?;
    rewrite::compile_own(&sandbox.lua, include_str!("lua/cases.lua"))?
        .call::<()>(&sandbox.engine)?;
    Ok(sandbox)
}

impl CaseFile {
    /// Runs the file, which only names its tests.
    pub fn load(folder: &Folder, file: &str, host: Rc<Host>) -> Result<CaseFile, Problem> {
        let scripts = Scripts::new(folder.clone(), file);
        let sandbox = sandbox(&scripts, host).map_err(|error| scripts.problem(&error))?;
        sandbox.budget.run(|| sandbox.run_file(file)).map_err(|problem| *problem)?;
        let case = |row: Table| {
            Ok(Case { name: row.get("name")?, line: row.get("line")?, body: row.get("body")? })
        };
        let rows = sandbox.engine.get::<Vec<Table>>("cases");
        let cases = rows.and_then(|rows| rows.into_iter().map(case).collect());
        Ok(CaseFile { cases: cases.map_err(|error| scripts.problem(&error))?, sandbox })
    }

    pub fn run(&self, case: &Case) -> Result<(), Problem> {
        let Sandbox { budget, scripts, .. } = &self.sandbox;
        let outcome = budget.run(|| case.body.call(()));
        outcome.map_err(|error| {
            let mut problem = *scripts.placed(scripts.problem(&error).into(), &case.body);
            let is_elsewhere =
                |(file, line): &(String, u32)| *file != problem.file || Some(*line) != problem.line;
            if let Some((file, line)) = scripts.first_caller(&error).filter(is_elsewhere) {
                problem.message += &format!(" (reached from {file}:{line})");
            }
            problem
        })
    }
}
