//! A test's position, made into a scenario: a small one of its own, or a variant of another.

use std::collections::HashMap;

use serde_json::{Map, Value as Json, json};

use super::Subject;
use crate::catalog::{Catalog, CounterSlot, Property};
use crate::files::Folder;
use crate::game::{Setup, declared};
use crate::problem::Problem;
use crate::scenario::Document;

const FILE: &str = "position.yaml";
const SCRIPT: &str = "position.lua";

/// The keys whose lists take the place of a base scenario's.
const LISTS: [&str; 4] = ["units", "objectives", "exits", "events"];

type Keys = Map<String, Json>;

pub struct Positions {
    folder: Folder,
    subject: Subject,
    /// What each set of scripts declares.
    catalogs: HashMap<String, Catalog>,
}

pub fn told(problems: &[Problem]) -> String {
    let each = problems.iter().map(|problem| match &*problem.file {
        FILE => Problem { file: "the position".into(), line: None, ..problem.clone() }.to_string(),
        _ => problem.to_string(),
    });
    each.collect::<Vec<_>>().join("\n")
}

/// Fails on a key that a scenario would only be warned of: a test with one tests something else.
pub fn check_keys(document: &Document, catalog: &Catalog) -> Result<(), String> {
    let mut unknown = document.problems(Some(catalog));
    unknown.retain(|problem| problem.file == FILE && problem.is_stray_key);
    if unknown.is_empty() { Ok(()) } else { Err(told(&unknown)) }
}

/// One item, or a list of them, as a list.
fn listed(value: Option<Json>) -> Vec<Json> {
    match value {
        Some(Json::Array(items)) => items,
        other => other.into_iter().collect(),
    }
}

/// Lua writes an empty table of keys as it does an empty list, so both are left out.
fn drop_empty(keys: &mut Keys) {
    keys.values_mut().filter_map(Json::as_object_mut).for_each(drop_empty);
    keys.retain(|_, value| *value != json!([]) && *value != json!({}));
}

fn inner<'a>(keys: &'a mut Keys, key: &str) -> Option<&'a mut Keys> {
    keys.entry(key).or_insert(json!({})).as_object_mut()
}

impl Positions {
    pub fn new(folder: Folder, subject: Subject) -> Positions {
        Positions { folder, subject, catalogs: HashMap::new() }
    }

    pub fn read(&mut self, position: &Json) -> Result<(Document, Setup), String> {
        let mut keys = position.as_object().cloned().unwrap_or_default();
        let lacks_units = keys.get("units") == Some(&json!([]));
        drop_empty(&mut keys);
        let mut setup =
            Setup::with_seed(keys.remove("seed").and_then(|it| it.as_u64()).unwrap_or(1));
        setup.dice = super::bench::faces(&listed(keys.remove("dice")))?;
        let mut folder = self.folder.clone();
        let lua = keys.remove("lua").and_then(|lua| lua.as_str().map(String::from));
        folder.held.insert(SCRIPT.into(), lua.clone().unwrap_or_default());

        let mut mods = listed(keys.remove("mods"));
        let names_rules = keys.contains_key("rules") || keys.contains_key("scenario");
        let has_map = keys.get("map").is_some_and(|map| map.is_string() || map["grid"].is_object());
        match &self.subject {
            Subject::Script(name) if names_rules => mods.push(json!(name)),
            Subject::Script(name) => drop(keys.insert("rules".into(), json!(name))),
            Subject::Scenario(main) if !names_rules => {
                keys.insert("scenario".into(), json!(main));
            }
            _ if names_rules => {}
            _ => {
                return Err(
                    "the position names no rules. Add rules = \"blue-and-gray\", say.".into()
                );
            }
        }
        keys.insert("format".into(), json!(1));
        match keys.remove("scenario") {
            Some(base) if !has_map => {
                if lacks_units {
                    keys.insert("units".into(), json!([]));
                }
                for key in LISTS {
                    keys.entry(key).and_modify(|list| {
                        *list =
                            if list.is_array() { json!({ "replace": list }) } else { list.take() };
                    });
                }
                keys.insert("base".into(), base);
                keys.extend((!mods.is_empty()).then(|| ("mods".into(), json!({ "add": mods }))));
                keys.extend(lua.as_ref().map(|_| ("script".into(), json!(SCRIPT))));
            }
            base => {
                if let Some(base) = base {
                    borrow_rules(&folder, base, &mut keys, &mut mods)?;
                }
                mods.extend(keys.remove("script").filter(Json::is_string));
                keys.extend([("mods".into(), mods.into()), ("script".into(), json!(SCRIPT))]);
            }
        }
        self.fill_in(&folder, &mut keys, lua)?;
        Ok((document(&folder, &keys)?, setup))
    }

    /// Adds what a position may leave out, from what its scripts declare.
    fn fill_in(
        &mut self,
        folder: &Folder,
        keys: &mut Keys,
        lua: Option<String>,
    ) -> Result<(), String> {
        let mut bare = keys.clone();
        bare.retain(|key, _| ["format", "base", "rules", "mods", "script"].contains(&&**key));
        let is_variant = bare.contains_key("base");
        if !is_variant {
            bare.insert("map".into(), json!({ "grid": { "columns": 1, "rows": 1 } }));
        }
        let scripts = json!([bare, lua]).to_string();
        if !self.catalogs.contains_key(&scripts) {
            let catalog = declared(&document(folder, &bare)?).unwrap_or_default();
            self.catalogs.insert(scripts.clone(), catalog);
        }
        let catalog = &self.catalogs[&scripts];
        let mut sides = catalog.usual_sides().map(String::from).to_vec();
        if is_variant {
            sides.clone_from(&document(folder, &bare)?.scenario().sides);
        } else {
            keys.entry("title").or_insert(json!("A test"));
            keys.entry("turns").or_insert(json!(10));
            keys.entry("sides").or_insert(json!(sides));
            if let Some(map) = inner(keys, "map") {
                map.entry("grid").or_insert(json!({ "columns": 8, "rows": 8 }));
                let plain = catalog.terrain.first().map_or("clear", |kind| &kind.name);
                inner(map, "terrain").map(|it| it.entry("default").or_insert(json!(plain)));
            }
        }
        let given = keys.get("sides").and_then(|it| serde_json::from_value(it.clone()).ok());
        let sides: Vec<String> = given.unwrap_or(sides);
        let units = keys.get_mut("units").and_then(|units| match units {
            Json::Object(changes) => changes.get_mut("replace")?.as_array_mut(),
            list => list.as_array_mut(),
        });
        for unit in units.into_iter().flatten().filter_map(Json::as_object_mut) {
            complete(unit, &sides, catalog);
        }
        Ok(())
    }
}

fn document(folder: &Folder, keys: &Keys) -> Result<Document, String> {
    let mut folder = folder.clone();
    folder.held.insert(FILE.into(), serde_yaml::to_string(keys).map_err(|it| it.to_string())?);
    Document::read(folder, FILE).map_err(|problems| told(&problems))
}

/// Gives a position with a map of its own the scripts, sides and params of a scenario.
fn borrow_rules(
    folder: &Folder,
    base: Json,
    keys: &mut Keys,
    mods: &mut Vec<Json>,
) -> Result<(), String> {
    let base =
        document(folder, &Keys::from_iter([("format".into(), json!(1)), ("base".into(), base)]))?;
    let base = base.scenario();
    keys.entry("rules").or_insert(json!(base.rules));
    keys.entry("sides").or_insert(json!(base.sides));
    keys.entry("script").or_insert(json!(base.script));
    mods.splice(..0, base.mods.iter().map(|name| json!(name)));
    for (name, value) in &base.params {
        inner(keys, "params").map(|params| params.entry(name).or_insert(value.clone()));
    }
    Ok(())
}

/// Gives a unit what its id stands for: `R4` is of the side that starts with R, with a factor of 4.
fn complete(unit: &mut Keys, sides: &[String], catalog: &Catalog) {
    let id = unit.get("id").and_then(Json::as_str).unwrap_or_default().to_lowercase();
    let is_meant = |side: &&String| side.to_lowercase().chars().next() == id.chars().next();
    if let [side] = sides.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        unit.entry("side").or_insert(json!(side));
    }
    let Some(first) = catalog.kinds.first() else { return };
    let kind =
        unit.entry("kind").or_insert(json!(first.name)).as_str().unwrap_or_default().to_owned();
    let is_factor = |field: &&Property| field.counter == Some(CounterSlot::Factor);
    let figure = id.trim_matches(char::is_alphabetic).parse::<u32>().ok();
    if let Some((field, figure)) = catalog.fields_of(&kind).find(is_factor).zip(figure) {
        unit.entry(&field.name).or_insert(json!(figure));
    }
}
