//! A position in one line: Blue & Gray on a clear 8 × 8 map, for four turns, Union first.
//!
//! | Word | Means |
//! | --- | --- |
//! | `U5@0303` | Union infantry of strength 5, whose id is `U5`. `C` is Confederate |
//! | `Ua4@0303`, `Uc2@0303` | artillery, cavalry |
//! | `U5b@0303` | letters after the strength only tell twins apart |
//! | `U5@0303+held` | with a field set |
//! | `U5>2:0301,0401`, `U5>` | due on turn 2 at either hex; off the map and not due |
//! | `U5~West` | deploys in the area West |
//! | `forest:0302,0303` | terrain |
//! | `creek:0303/0304` | a hexside. A bridge or ford gets a creek too |
//! | `road:0302-0303-0304` | a route |
//! | `East_Bank=0801,0802` | a named area |
//! | `dice:5,1` | the rolls to come |

use serde_json::{Value, json};

pub struct Position {
    pub scenario: Value,
    pub dice: Vec<u32>,
    pub script: String,
}

impl From<&str> for Position {
    fn from(words: &str) -> Position {
        let scenario = json!({
            "format": 1, "title": "A case", "rules": "blue-and-gray", "script": "case.lua",
            "sides": ["union", "confederate"], "turns": 4, "units": [],
            "map": {
                "grid": {"top": "flat", "shifted": "even", "columns": 8, "rows": 8},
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

    fn add(&mut self, word: &str) {
        if word.contains(['@', '>', '~']) {
            return push(&mut self.scenario["units"], unit(word));
        }
        let map = &mut self.scenario["map"];
        let (name, items) = word.split_once([':', '=']).unwrap();
        for item in items.split(',') {
            match name {
                _ if word.contains('=') => push(&mut map["areas"][name.replace('_', " ")], item),
                "dice" => self.dice.push(item.parse().unwrap()),
                "road" | "trail" => push(&mut map["routes"][name], Vec::from_iter(item.split('-'))),
                "bridge" | "ford" => {
                    push(&mut map["hexsides"]["creek"], item);
                    push(&mut map["hexsides"][name], item);
                }
                _ if item.contains('/') => push(&mut map["hexsides"][name], item),
                _ => push(&mut map["terrain"][name], item),
            }
        }
    }
}

pub fn position(words: &str) -> Position {
    words.into()
}

fn push(list: &mut Value, item: impl Into<Value>) {
    match list.as_array_mut() {
        Some(list) => list.push(item.into()),
        None => *list = json!([item.into()]),
    }
}

fn unit(word: &str) -> Value {
    let mut parts = word.split('+');
    let (id, place) = parts.next().unwrap().split_once(['@', '>', '~']).unwrap();
    let side = if id.starts_with('U') { "union" } else { "confederate" };
    let kind = match &id[1..2] {
        "a" => "artillery",
        "c" => "cavalry",
        _ => "infantry",
    };
    let strength: u32 = id.trim_matches(char::is_alphabetic).parse().unwrap();
    let mut unit = json!({"id": id, "side": side, "kind": kind, "strength": strength});
    if let Some((turn, hexes)) = place.split_once(':') {
        let turn: u32 = turn.parse().unwrap();
        unit["arrives"] = json!({"turn": turn, "at": Vec::from_iter(hexes.split(','))});
    } else if word.contains('~') {
        unit["deploys"] = place.into();
    } else if !place.is_empty() {
        unit["at"] = place.into();
    }
    parts.for_each(|field| unit[field] = true.into());
    unit
}
