//! Holds the LuaCATS declarations to the API that scripts really get.

use std::collections::BTreeSet;
use std::rc::Rc;

use mlua::{Table, Value as LuaValue};

use super::load::{Rules, Scripts};
use super::objects::{HEX_FIELDS, HEX_METHODS, UNIT_KEYS};
use super::source::{Sort, Source};
use super::{Runtime, cases};
use crate::files::{Folder, SHIPPED};
use crate::scenario::Document;
use crate::state::DiceBag;

type Names = BTreeSet<String>;

fn declared(file: &str, owner: &str, sorts: &[Sort]) -> Names {
    let source =
        Source::new(file, &Folder::default().read(&format!("{SHIPPED}types/{file}")).unwrap());
    let own =
        source.outline.entries.iter().filter(|it| it.owner == owner && sorts.contains(&it.sort));
    own.map(|entry| entry.name.clone()).collect()
}

fn members(owner: &str) -> Names {
    declared("sandtable.lua", owner, &[Sort::Field, Sort::Function, Sort::Method])
}

fn keys(table: &Table) -> Names {
    table.pairs::<String, LuaValue>().map(|pair| pair.unwrap().0).collect()
}

fn names(names: impl IntoIterator<Item = &'static str>) -> Names {
    names.into_iter().map(String::from).collect()
}

#[test]
fn the_declarations_have_just_the_members_that_the_objects_have() {
    let document = Document::open("mill-creek".as_ref()).unwrap();
    let rules = Rules::load(&document, document.folder().unwrap()).unwrap();
    let params =
        rules.catalog.params.iter().map(|it| (it.name.clone(), it.default.clone())).collect();
    let dice = DiceBag::new(1, Vec::new());
    let runtime = Runtime::new(rules, document.scenario().clone(), &params, dice).unwrap();
    assert_eq!(members("Game"), runtime.world.api_names.get().unwrap().iter().cloned().collect());
    assert_eq!(members("Unit"), names(UNIT_KEYS));
    assert_eq!(members("Hex"), names(HEX_FIELDS.into_iter().chain(HEX_METHODS)));

    // These keep their methods in a table, which only the engine can see.
    let methods = runtime.sandbox.lua.load(
        "local g, make = ...
         return getmetatable(make) or debug.getmetatable(make(g)).__index",
    );
    let methods = methods.into_function().unwrap();
    for (class, making) in [
        ("Area", "g:everywhere()"),
        ("Family", "g:attacks()"),
        ("Reach", "g:reach({ unit = g:units()[1], points = 1, class = 'land', rule = '1' })"),
        ("Trace", "g:trace({ from = { '0101' }, class = 'land' })"),
    ] {
        let make = runtime.sandbox.lua.load(format!("local g = ... return {making}"));
        let table: Table = methods.call((&runtime.world.g, make.into_function().unwrap())).unwrap();
        // `rule` is declared as always nil, to tell a reach from a refusal.
        assert_eq!(&members(class) - &names(["rule"]), keys(&table), "{class}");
    }
}

#[test]
fn the_declarations_have_just_the_globals_and_the_methods_of_rules() {
    const OF_LUA: &str = "_refuel assert error ipairs math next pairs print select string table tonumber tostring type";
    let scripts = Scripts::new(Folder::default(), "");
    let sandbox = cases::sandbox(&scripts, Rc::new(|_, _| Ok(Vec::new()))).unwrap();
    let of = |name: &str| keys(&sandbox.engine.get(name).unwrap());
    let mut methods = declared("sandtable.lua", "Rules", &[Sort::Method]);
    methods.insert("charts".into());
    assert_eq!(methods, of("rules"));
    assert_eq!(declared("testing.lua", "TestGame", &[Sort::Method]), of("table_methods"));
    let mut globals = names(OF_LUA.split(' ').chain(["rules"]));
    globals.extend(
        ["sandtable.lua", "testing.lua"].iter().flat_map(|it| declared(it, "", &[Sort::Function])),
    );
    assert_eq!(globals, of("globals"));
}
