//! A position in one line, on a clear map, for four turns, Union first. The test target's
//! `NOTATION` gives the rules and the map's size.
//!
//! | Word | Means |
//! | --- | --- |
//! | `U5@0303` | Union infantry of strength 5, whose id is `U5`. `C` is Confederate |
//! | `Ua4@0303`, `Uc2@0303` | artillery, cavalry |
//! | `U5b@0303` | letters after the strength only tell twins apart |
//! | `U5@0303+held`, `U5@0303+fatigue=2` | with a field set |
//! | `U5>2:0301,0401`, `U5>` | due on turn 2 at either hex; off the map and not due |
//! | `U5~West` | deploys in the area West |
//! | `forest:0302,0303`, `default:forest` | terrain |
//! | `creek:0303/0304`, `creek+dam:0303/0304` | a hexside, with one feature or several |
//! | `road:0302-0303-0304` | a route |
//! | `East_Bank=0801,0802` | a named area |
//! | `$turns_of_fog=2`, `mod:depots` | a param, a mod |
//! | `dice:5,1` | the rolls to come |

use serde_json::{Value, json};

use crate::NOTATION;

/// What the words mean under one rule set.
pub struct Notation {
    pub rules: &'static str,
    /// Columns and rows.
    pub size: [u32; 2],
    /// The field that the number in a unit's id gives.
    pub figure: &'static str,
    /// The kind that each letter after the side's stands for.
    pub kinds: &'static [(&'static str, &'static str)],
    /// Fields that every unit gets, unless its word sets them.
    pub fields: &'static [&'static str],
    /// A word, or its part before the colon, and what it is short for.
    pub short: &'static [(&'static str, &'static str)],
}

pub struct Position {
    pub scenario: Value,
    pub dice: Vec<u32>,
    pub script: String,
}

impl From<&str> for Position {
    fn from(words: &str) -> Position {
        let [columns, rows] = NOTATION.size;
        let scenario = json!({
            "format": 1, "title": "A case", "rules": NOTATION.rules, "script": "case.lua",
            "sides": ["union", "confederate"], "turns": 4, "units": [],
            "map": {
                "grid": {"top": "flat", "shifted": "even", "columns": columns, "rows": rows},
                "terrain": {"default": "clear"},
            },
        });
        let mut position = Position { scenario, dice: Vec::new(), script: String::new() };
        words.split_whitespace().for_each(|word| position.add(word));
        position
    }
}

impl From<String> for Position {
    fn from(words: String) -> Position {
        words.as_str().into()
    }
}

impl Position {
    /// Sets top-level keys of the scenario.
    pub fn with(mut self, yaml: &str) -> Position {
        let keys: serde_json::Map<String, Value> = serde_yaml::from_str(yaml).unwrap();
        self.scenario.as_object_mut().unwrap().extend(keys);
        self
    }

    pub fn script(self, lua: &str) -> Position {
        Position { script: lua.into(), ..self }
    }

    pub fn add(&mut self, word: &str) {
        let head = word.split(':').next().unwrap();
        let word = &word.replacen(head, look_up(NOTATION.short, head).unwrap_or(head), 1);
        if word.contains(['@', '>', '~']) {
            return push(&mut self.scenario["units"], unit(word));
        } else if let Some(param) = word.strip_prefix('$') {
            return set(&mut self.scenario["params"], param);
        } else if let Some(name) = word.strip_prefix("mod:") {
            return push(&mut self.scenario["mods"], name);
        }
        let map = &mut self.scenario["map"];
        let (name, items) = word.split_once([':', '=']).unwrap();
        for item in items.split(',') {
            match name {
                _ if word.contains('=') => push(&mut map["areas"][name.replace('_', " ")], item),
                "dice" => self.dice.push(item.parse().unwrap()),
                "default" => map["terrain"][name] = item.into(),
                "road" | "trail" | "pike" | "railway" => {
                    push(&mut map["routes"][name], Vec::from_iter(item.split('-')));
                }
                _ if item.contains('/') => {
                    name.split('+').for_each(|name| push(&mut map["hexsides"][name], item));
                }
                _ => push(&mut map["terrain"][name], item),
            }
        }
    }
}

pub fn position(words: &str) -> Position {
    words.into()
}

fn look_up<'a>(pairs: &[(&str, &'a str)], key: &str) -> Option<&'a str> {
    pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
}

/// Sets `name=value`, or makes a bare name true.
fn set(table: &mut Value, setting: &str) {
    let (name, value) = setting.split_once('=').unwrap_or((setting, "true"));
    table[name] = serde_yaml::from_str(value).unwrap();
}

pub fn push(list: &mut Value, item: impl Into<Value>) {
    match list.as_array_mut() {
        Some(list) => list.push(item.into()),
        None => *list = json!([item.into()]),
    }
}

fn unit(word: &str) -> Value {
    let mut parts = word.split('+');
    let (id, place) = parts.next().unwrap().split_once(['@', '>', '~']).unwrap();
    let side = if id.starts_with('U') { "union" } else { "confederate" };
    let kind = look_up(NOTATION.kinds, &id[1..2]).unwrap_or("infantry");
    let mut unit = json!({"id": id, "side": side, "kind": kind});
    if let Ok(figure) = id.trim_matches(char::is_alphabetic).parse::<u32>() {
        unit[NOTATION.figure] = figure.into();
    }
    if let Some((turn, hexes)) = place.split_once(':') {
        let turn: u32 = turn.parse().unwrap();
        unit["arrives"] = json!({"turn": turn, "at": Vec::from_iter(hexes.split(','))});
    } else if word.contains('~') {
        unit["deploys"] = place.into();
    } else if !place.is_empty() {
        unit["at"] = place.into();
    }
    NOTATION.fields.iter().copied().chain(parts).for_each(|field| set(&mut unit, field));
    unit
}
