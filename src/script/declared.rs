//! Reads what the scripts have declared: the catalog, and their overlays, aids and sheets.

use std::collections::{BTreeMap, HashMap};

use mlua::{Function, Table};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::aids::{self, Aid};
use super::budget::is_over_limit;
use super::convert::{check_keys, list_at, plain, to_json};
use super::error::worded;
use super::objects::{HEX_FIELDS, HEX_METHODS, UNIT_KEYS};
use super::sandbox::{Sandbox, defined_at};
use super::sheets::{self, Headings};
use crate::catalog::{Catalog, CounterSlot, Kind, Property, PropertyType, UnitLook};
use crate::files::SHIPPED;
use crate::problem::{Problem, suggest};

/// `rough-forest` as `Rough forest`.
pub(super) fn titled(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The scripts that wrap `verdict` or, if none does, the one that has put another in its place.
fn judges(sandbox: &Sandbox, named: &HashMap<String, Function>) -> Vec<String> {
    let mut files = sandbox.scripts.verdict_wraps.take();
    if files.is_empty() {
        let file = named.get("verdict").and_then(defined_at).map(|(file, _)| file);
        files.extend(file.filter(|file| !file.starts_with(&format!("{SHIPPED}std/"))));
    }
    files.dedup();
    files
}

pub(super) fn catalog(
    sandbox: &Sandbox,
    named: &HashMap<String, Function>,
) -> Result<Catalog, Vec<Problem>> {
    let mut reader = Reader { sandbox, problems: Vec::new(), edge_names: Vec::new() };
    // Each kind of unit, with the earlier one whose fields it has.
    let mut kin: Vec<(String, Option<String>)> = Vec::new();
    let catalog = Catalog {
        terrain: reader.rows("terrain", kind),
        hexsides: reader.rows("hexsides", kind),
        routes: reader.rows("routes", kind),
        areas: reader.rows("areas", kind),
        kinds: reader.rows("kinds", |row| unit_kind(row, &mut kin)),
        sides: reader.rows("sides", kind),
        results: reader
            .rows("results", |row| picked(row, &["name", "title", "attacker", "defender"])),
        fields: reader.rows("fields", |row| for_kinds(field(sandbox, row)?, &kin)),
        hex_fields: reader.rows("hex_fields", hex_field),
        params: reader.rows("params", property),
        notes: reader.rows("notes", |row| picked(row, &["name", "title", "text"])),
        boxes: reader.rows("boxes", |row| picked(row, &["name", "title", "help", "group"])),
        tracks: reader.rows("tracks", |row| {
            const KEYS: [&str; 7] = ["name", "title", "help", "min", "max", "default", "steps"];
            check_keys(&sandbox.lua, row, "it", &KEYS).map_err(cause_of)?;
            picked(row, &KEYS)
        }),
        markers: reader.rows("markers", kind),
        judges: judges(sandbox, named),
        ..Catalog::default()
    };
    if reader.problems.is_empty() {
        reader.rows("templates", |row| check_template(row, &catalog));
    }
    if reader.problems.is_empty() { Ok(catalog) } else { Err(reader.problems) }
}

/// What `g:create` would refuse in any unit that is made from a template.
fn check_template(row: &Table, catalog: &Catalog) -> Result<(), String> {
    const KEYS: [&str; 7] = ["name", "title", "help", "id", "side", "kind", "formation"];
    let pairs = row.pairs::<String, mlua::Value>().collect::<mlua::Result<BTreeMap<_, _>>>();
    for (key, value) in pairs.map_err(cause_of)? {
        let value = plain(&value).map_err(cause_of)?.to_scalar();
        let kinds = || catalog.kinds.iter().map(|kind| &*kind.name);
        if let Some(field) = catalog.fields.iter().find(|field| field.name == key) {
            field.accept(&value)?;
        } else if !KEYS.contains(&&*key) {
            let known = catalog.fields.iter().map(|field| &*field.name).chain(KEYS);
            return Err(format!("units have no field \"{key}\". {}", suggest(&key, known)));
        } else if key == "kind" && !kinds().any(|kind| value == kind) {
            let mend = suggest(value.as_str().unwrap_or_default(), kinds());
            return Err(format!("there is no kind of unit {value}. {mend}"));
        }
    }
    Ok(())
}

/// Each overlay, with its function or the rule that it names as that finally stands.
pub(super) fn overlays(
    sandbox: &Sandbox,
    named: &HashMap<String, Function>,
) -> Result<Vec<super::overlays::Declared>, Vec<Problem>> {
    const KEYS: [&str; 6] = ["name", "title", "help", "pointed", "show", "when"];
    let mut reader = Reader { sandbox, problems: Vec::new(), edge_names: Vec::new() };
    let overlays = reader.rows("overlays", |row| {
        check_keys(&sandbox.lua, row, "it", &KEYS).map_err(cause_of)?;
        let show = rule_at(sandbox, named, row, "show")?
            .ok_or("it has nothing to show. Give show, a rule's name or a function.")?;
        let when = rule_at(sandbox, named, row, "when")?;
        Ok((picked(row, &KEYS[..4])?, show, when))
    });
    if reader.problems.is_empty() { Ok(overlays) } else { Err(reader.problems) }
}

/// Each aid, with its functions or the rules that it names as those finally stand.
pub(super) fn aids(
    sandbox: &Sandbox,
    named: &HashMap<String, Function>,
) -> Result<Vec<aids::Declared>, Vec<Problem>> {
    const KEYS: [&str; 7] = ["name", "title", "help", "inputs", "layout", "assess", "roll"];
    let mut reader = Reader { sandbox, problems: Vec::new(), edge_names: Vec::new() };
    let aids = reader.rows("aids", |row| {
        check_keys(&sandbox.lua, row, "it", &KEYS).map_err(cause_of)?;
        let inputs = list_at::<Table>(row, "inputs").map_err(
            |_| "inputs must be a list. Write it like { { name = \"bonus\", default = 0 } }.",
        )?;
        let input = |input: &Table| {
            let name = input.get::<String>("name").map_err(|_| "each input needs a name")?;
            property(input).map_err(|cause| format!("input \"{name}\": {cause}"))
        };
        let inputs = inputs.iter().map(input).collect::<Result<_, _>>()?;
        Ok(aids::Declared {
            aid: Aid { inputs, ..picked(row, &KEYS[..3])? },
            layout: rule_at(sandbox, named, row, "layout")?
                .ok_or("it has no layout. Give layout, a rule's name or a function.")?,
            assess: rule_at(sandbox, named, row, "assess")?,
            roll: rule_at(sandbox, named, row, "roll")?,
        })
    });
    if reader.problems.is_empty() { Ok(aids) } else { Err(reader.problems) }
}

/// Each record sheet, with its headings or the functions that give them.
pub(super) fn sheets(
    sandbox: &Sandbox,
    named: &HashMap<String, Function>,
) -> Result<Vec<sheets::Declared>, Vec<Problem>> {
    const KEYS: [&str; 6] = ["name", "title", "help", "notes", "columns", "rows"];
    let mut reader = Reader { sandbox, problems: Vec::new(), edge_names: Vec::new() };
    let sheets = reader.rows("sheets", |row| {
        check_keys(&sandbox.lua, row, "it", &KEYS).map_err(cause_of)?;
        let headings = |key: &str| match row.get(key) {
            Ok(list @ mlua::Value::Table(_)) => sheets::headings(&sandbox.lua, list)
                .map(Headings::Listed)
                .map_err(|error| format!("{key}: {}", cause_of(error))),
            _ => rule_at(sandbox, named, row, key)?.map(Headings::Asked).ok_or_else(|| {
                format!("it has no {key}. Give {key}: a list, a rule's name or a function.")
            }),
        };
        Ok(sheets::Declared {
            info: picked(row, &KEYS[..4])?,
            columns: headings("columns")?,
            rows: headings("rows")?,
            is_asked: false.into(),
        })
    });
    if reader.problems.is_empty() { Ok(sheets) } else { Err(reader.problems) }
}

fn cause_of(error: mlua::Error) -> String {
    match error {
        mlua::Error::RuntimeError(cause) => cause,
        other => other.to_string(),
    }
}

/// The function that a row gives or names under a key, if it has that key.
fn rule_at(
    sandbox: &Sandbox,
    named: &HashMap<String, Function>,
    row: &Table,
    key: &str,
) -> Result<Option<Function>, String> {
    match row.get(key) {
        Ok(mlua::Value::Nil) => Ok(None),
        Ok(mlua::Value::Function(function)) => Ok(Some(function)),
        Ok(mlua::Value::String(name)) => {
            let (name, known) = (name.to_string_lossy(), sandbox.scripts.rule_names.borrow());
            let mend = || suggest(&name, known.iter().map(String::as_str));
            let rule = named.get(&name).cloned().map(Some);
            rule.ok_or_else(|| format!("there is no rule \"{name}\". {}", mend()))
        }
        _ => Err(format!("{key} must be a rule's name or a function")),
    }
}

struct Reader<'a> {
    sandbox: &'a Sandbox,
    problems: Vec<Problem>,
    /// The hexsides and routes so far, which share one set of names and bits.
    edge_names: Vec<String>,
}

impl Reader<'_> {
    const MAX_ROWS: usize = 1000;

    fn rows<T>(&mut self, what: &str, mut read: impl FnMut(&Table) -> Result<T, String>) -> Vec<T> {
        let mut rows = Vec::new();
        let mut read_all = || -> mlua::Result<()> {
            let entries: Vec<Table> = self.sandbox.engine.get::<Table>("declared")?.get(what)?;
            for (index, entry) in entries.iter().enumerate().take(Self::MAX_ROWS + 1) {
                if self.sandbox.budget.left() == 0 && !self.problems.is_empty() {
                    break;
                }
                let row: Table = entry.get("row")?;
                let name: String = row.get("name")?;
                match self.make_room(what, &name, index).and_then(|()| read(&row)) {
                    Ok(read) => rows.push(read),
                    Err(cause) => {
                        let problem = worded(
                            &entry.get::<String>("file")?,
                            &format!("{what} \"{name}\": {cause}"),
                        );
                        self.problems.push(problem.at_line(entry.get::<u32>("line")?));
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = read_all() {
            self.problems.push(self.sandbox.scripts.problem(&error));
        }
        rows
    }

    fn make_room(&mut self, what: &str, name: &str, index: usize) -> Result<(), String> {
        if what == "hexsides" || what == "routes" {
            if self.edge_names.iter().any(|other| other == name) {
                return Err("a hexside has this name too. Give the route another.".into());
            } else if self.edge_names.len() == u32::BITS as usize {
                return Err(format!(
                    "it is over the limit of {} kinds of hexside and route",
                    u32::BITS
                ));
            }
            self.edge_names.push(name.into());
        }
        if index == Self::MAX_ROWS {
            Err(format!("it is over the limit of {index} rows"))
        } else {
            Ok(())
        }
    }
}

/// Some keys of a row as JSON, with a title if it lacks one.
fn json_of(row: &Table, keys: &[&str]) -> Result<Map<String, Json>, String> {
    let mut json = Map::new();
    for key in keys {
        let value =
            row.get(*key).and_then(|value| to_json(&value)).map_err(
                |error| match is_over_limit(&error) {
                    true => format!("{key} is so large that {error}"),
                    false => format!("{key} must be text, numbers and tables of them"),
                },
            )?;
        json.extend((!value.is_null()).then(|| (key.to_string(), value)));
    }
    let title = titled(json.get("name").and_then(Json::as_str).unwrap_or_default());
    json.entry("title").or_insert(title.into());
    Ok(json)
}

pub(super) fn typed<T: DeserializeOwned>(json: Map<String, Json>) -> Result<T, String> {
    serde_path_to_error::deserialize(Json::Object(json))
        .map_err(|error| error.to_string().trim_start_matches(".: ").into())
}

fn picked<T: DeserializeOwned>(row: &Table, keys: &[&str]) -> Result<T, String> {
    typed(json_of(row, keys)?)
}

fn kind<T: DeserializeOwned>(row: &Table) -> Result<T, String> {
    picked(row, &["name", "title", "help", "look"])
}

fn check_kind(key: &str, name: &str, kin: &[(String, Option<String>)]) -> Result<(), String> {
    let names = || kin.iter().map(|(name, _)| name.as_str());
    match names().any(|known| known == name) {
        true => Ok(()),
        false => {
            Err(format!("{key}: there is no unit kind \"{name}\". {}", suggest(name, names())))
        }
    }
}

fn unit_kind(
    row: &Table,
    kin: &mut Vec<(String, Option<String>)>,
) -> Result<Kind<UnitLook>, String> {
    let model = row.get::<Option<String>>("fields_of");
    let checked = match &model {
        Ok(model) => model.iter().try_for_each(|model| check_kind("fields_of", model, kin)),
        Err(_) => Err("fields_of must be the name of a kind that is declared before it".into()),
    };
    kin.push((row.get("name").unwrap_or_default(), model.unwrap_or_default()));
    checked.and_then(|()| kind(row))
}

/// A field that is for some kinds only is also for those that have the fields of one of them.
fn for_kinds(mut field: Property, kin: &[(String, Option<String>)]) -> Result<Property, String> {
    if let Some(kinds) = &mut field.kinds {
        kinds.iter().try_for_each(|name| check_kind("kinds", name, kin))?;
        for (name, model) in kin {
            if model.as_ref().is_some_and(|model| kinds.contains(model)) && !kinds.contains(name) {
                kinds.push(name.clone());
            }
        }
    }
    Ok(field)
}

fn property(row: &Table) -> Result<Property, String> {
    let mut keys: Vec<String> =
        row.pairs::<String, mlua::Value>().flatten().map(|(key, _)| key).collect();
    keys.sort();
    let mut json = json_of(row, &keys.iter().map(String::as_str).collect::<Vec<_>>())?;
    let kind = match json.get("default") {
        None => {
            return Err(
                "it has no default. Give the value that it has where a scenario sets none.".into(),
            );
        }
        Some(Json::Bool(_)) => "boolean",
        Some(Json::Number(n)) if n.is_i64() => "integer",
        Some(Json::Number(_)) => "number",
        Some(Json::Array(_)) => "integers",
        Some(_) => "text",
    };
    json.entry("type").or_insert(kind.into());
    let mut property: Property = typed(json)?;
    property.default = property.accept(&property.default)?;
    Ok(property)
}

fn field(sandbox: &Sandbox, row: &Table) -> Result<Property, String> {
    let field = property(row)?;
    let needs = match field.counter {
        Some(CounterSlot::Facing) => Some((PropertyType::Direction, "type = \"direction\"")),
        Some(CounterSlot::Back) => Some((PropertyType::Boolean, "default = false")),
        _ => field.is_picture().then_some((PropertyType::Text, "default = \"\"")),
    };
    let declared = || -> mlua::Result<Table> {
        sandbox.engine.get::<Table>("rules")?.get::<Table>("charts")?.get("fields")
    };
    let is_declared = |name: &&String| declared().and_then(|it| it.get::<Table>(&***name)).is_ok();
    if let Some((_, mend)) = needs.filter(|(kind, _)| *kind != field.kind) {
        Err(format!("its type does not suit its place on the counter. Give it {mend}."))
    } else if let Some(back) = field.back.as_ref().filter(|name| !is_declared(name)) {
        Err(format!("back: there is no field \"{back}\". Declare the field that its back shows."))
    } else if field.kind == PropertyType::Integers {
        Err("a unit's field cannot be a list. Keep lists in g.vars.".into())
    } else if UNIT_KEYS.iter().chain(&["enemy_of", "except"]).any(|key| *key == field.name) {
        Err("the core uses that name. Give the field another.".into())
    } else {
        Ok(field)
    }
}

fn hex_field(row: &Table) -> Result<Property, String> {
    let field = property(row)?;
    if matches!(field.kind, PropertyType::Integers | PropertyType::Direction) {
        Err("a hex's field must be a boolean, a number or text. Give it another type.".into())
    } else if HEX_FIELDS.iter().chain(&HEX_METHODS).any(|key| *key == field.name) {
        Err("the core uses that name. Give the field another.".into())
    } else if field.look.interval.is_some_and(|interval| interval <= 0.0) {
        Err("look.interval must be more than 0".into())
    } else {
        Ok(field)
    }
}
