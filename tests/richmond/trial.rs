//! One phase on the Peninsula map. The game starts in that phase and, unless `$phases` lists more,
//! plays no other but the Action Cycle. It pauses `before` and `after` the phase, in every turn.
//!
//! The words are those of `position`, and:
//!
//! | Word | Means |
//! | --- | --- |
//! | `U5@fort-monroe`, `U5>6:fort-monroe` | in a box; due in one |
//! | `union:York,norfolk`, `confederate:New_Kent` | who owns counties and boxes |
//! | `battery:S5310`, `captured:S4308` | markers |
//! | `track:valley=2`, `score:110`, `gone:Cv` | a track, the Union's VP, an eliminated unit |
//! | `road:N1929/N1930`, `broken-ferry:S3409/S3509` | a change to a hexside |

use sandtable::internals::game::Answer;
use serde_json::json;

use crate::position::{Position, position, push};
use crate::table::{Table, table};

const PAUSES: &str = r#"
rules:on("phase_start", function(g, name, side)
  if name == "PHASE" and side ~= "confederate" then g:choose("union", "before", { "end" }) end
end)
rules:on("phase_end", function(g, name, side)
  if name == "PHASE" and side ~= "union" then g:choose("union", "after", { "end" }) end
end)
"#;

const CAMPAIGN: &str = "
map: peninsula
turns: 112
calendar: {start: 1862-04-05, turn: 1 day}";

fn is_box(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

pub fn case(phase: &str, turn: u32, words: &str) -> Position {
    let mut case = position(&format!("$phases={phase}")).with(CAMPAIGN);
    case.scenario["start"] = json!({ "turn": turn, "phase": phase });
    if phase != "action_cycle" {
        case.script = PAUSES.replace("PHASE", phase);
    }
    for word in words.split_whitespace() {
        let (head, items) = word.split_once(':').unwrap_or((word, ""));
        if !items.split(',').all(|item| add(&mut case, head, item)) {
            case.add(word);
        }
    }
    for unit in case.scenario["units"].as_array_mut().unwrap() {
        for pointer in ["", "/arrives"] {
            let Some(keys) = unit.pointer_mut(pointer) else { continue };
            let name = keys["at"].as_str().or(keys["at"][0].as_str()).map(String::from);
            if let Some(name) = name.filter(|name| is_box(name)) {
                keys.as_object_mut().unwrap().remove("at");
                keys["box"] = name.into();
            }
        }
    }
    case
}

/// Reads one item of a word of this file's, or says that the word is not one.
fn add(case: &mut Position, head: &str, item: &str) -> bool {
    let scenario = &mut case.scenario;
    match head {
        "union" | "confederate" if is_box(item) => push(&mut scenario["owners"][head], item),
        "union" | "confederate" => {
            push(&mut scenario["owners"][head], item.replace('_', " ") + " County");
        }
        "battery" | "captured" => push(&mut scenario["markers"][head], item),
        "gone" => push(&mut scenario["start"]["eliminated"], item),
        "score" => scenario["start"]["scores"]["union"]["Earlier"] = number(item).into(),
        "track" => {
            let (name, value) = item.split_once('=').unwrap();
            scenario["tracks"][name] = number(value).into();
        }
        _ => {
            let Some((a, b)) = item.split_once('/') else {
                return false;
            };
            let whole = head.trim_start_matches("broken-");
            case.script += &format!(
                "rules:on('game_start', function(g)
                   g:set_hexside('{a}', '{b}', '{whole}', false)
                   g:set_hexside('{a}', '{b}', '{head}', true)
                 end)\n"
            );
        }
    }
    true
}

fn number(text: &str) -> i64 {
    text.parse().unwrap()
}

/// A case at the first decision within its phase, or else after it.
#[track_caller]
pub fn begin(case: Position) -> Table {
    let mut table = table(case);
    if table.kind() == "before" {
        table.play("end");
    }
    table
}

#[track_caller]
pub fn trial(phase: &str, turn: u32, words: &str) -> Table {
    begin(case(phase, turn, words))
}

/// The same with a script.
#[track_caller]
pub fn scripted(phase: &str, turn: u32, words: &str, lua: &str) -> Table {
    let mut case = case(phase, turn, words);
    case.script += lua;
    begin(case)
}

/// Off-map Movement, at the departures of the first unit's side. Each side has a spare unit, `Uz`
/// or `Cz`, so that it is asked even when the others may not go.
#[track_caller]
pub fn departures(turn: u32, words: &str) -> Table {
    let spares = "Uz@fort-monroe+manpower=1 Cz@valley+manpower=1";
    let mut table = trial("off_map_movement", turn, &format!("{words} {spares}"));
    if words.starts_with('C') {
        table.play("end");
    }
    table
}

/// Giving orders.
impl Table {
    /// Plays into the phase from the pause before it, with these dice.
    #[track_caller]
    pub fn go(&mut self, dice: &[u32]) -> &mut Table {
        self.run("?before").game().fix_next_dice(dice);
        self.play("end")
    }

    /// The same case again with other dice, which is far quicker than loading the rules again.
    #[track_caller]
    pub fn again(&mut self, dice: &[u32]) -> &mut Table {
        self.game().restart(0).unwrap();
        self.go(dice)
    }

    /// Declines everything until the phase of a later turn, and plays into it with these dice.
    #[track_caller]
    pub fn on_turn(&mut self, turn: u32, dice: &[u32]) -> &mut Table {
        self.skip_to(&format!("{turn} union before")).go(dice)
    }

    /// Gives an order, and then a second answer, unless it is the only one and is not asked for.
    #[track_caller]
    pub fn order(&mut self, order: &str, kind: &str, answer: &str) -> &mut Table {
        if self.run(order).kind() == kind {
            self.play(answer);
        }
        self
    }

    /// Sends a unit to a box, an edge or a landing, by `transfer U5` or `sail U5`.
    #[track_caller]
    pub fn send(&mut self, order: &str, to: &str) -> &mut Table {
        let answer = if is_box(to) { to.into() } else { format!("pick {to}") };
        self.order(order, "destination", &answer)
    }
}

/// Looking at the game.
impl Table {
    /// Each unit's hex, box or status, or for one in transit such as `valley on 17`. Of several
    /// hexes that it may arrive in, this gives the first and the last.
    pub fn place(&self, ids: &str) -> String {
        let place = |id: &str| {
            let (unit, status) = (self.unit(id), self.at(id));
            let Some(arrives) = unit.arrives.filter(|_| status == "intransit") else {
                return unit.in_box.unwrap_or(status);
            };
            let hexes = match arrives.at[..] {
                [first, .., last] => format!("{}-{}", self.label(first), self.label(last)),
                _ => self.labels(&arrives.at),
            };
            format!("{} on {}", arrives.in_box.unwrap_or(hexes), arrives.turn)
        };
        Vec::from_iter(ids.split(' ').map(place)).join(", ")
    }

    #[track_caller]
    pub fn has(&mut self, ids: &str, places: &str) -> &mut Table {
        assert_eq!(self.place(ids), places, "{ids}\n{}", self.log());
        self
    }

    /// Checks a field of each of these units.
    #[track_caller]
    pub fn reads(&mut self, ids: &str, field: &str, expected: &str) -> &mut Table {
        let values = ids.split(' ').map(|id| self.unit(id).fields[field].to_string());
        assert_eq!(Vec::from_iter(values).join(" "), expected, "{field} of {ids}\n{}", self.log());
        self
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Table {
        assert!(self.log().contains(words), "no \"{words}\" in\n{}", self.log());
        self
    }

    #[track_caller]
    pub fn tracks(&mut self, name: &str, expected: i64) -> &mut Table {
        assert_eq!(self.view().tracks[name], expected, "{name}\n{}", self.log());
        self
    }

    /// Checks the Overall VP.
    #[track_caller]
    pub fn scores(&mut self, expected: i32) -> &mut Table {
        assert_eq!(self.score(), format!("{expected}-0"), "{}", self.log());
        self
    }

    pub fn owner(&self, name: &str) -> String {
        self.view().owners.get(name).cloned().unwrap_or_default()
    }

    pub fn marked(&self, marker: &str) -> String {
        let hexes = self.view().markers.swap_remove(marker).unwrap_or_default();
        self.labels(&Vec::from_iter(hexes.into_keys()))
    }

    pub fn prompt(&self) -> String {
        self.seen().decision().unwrap().prompt.clone().unwrap_or_default()
    }

    /// The hexes among the options.
    pub fn hexes_offered(&self) -> String {
        let options = self.seen().decision().unwrap().options.iter();
        self.labels(&Vec::from_iter(options.filter_map(|option| match option {
            Answer::Hex(hex) => Some(*hex),
            _ => None,
        })))
    }

    pub fn weather(&mut self) -> String {
        self.prints("print(rules.weather(g))")
    }

    pub fn has_hexside(&mut self, feature: &str, hexside: &str) -> bool {
        let (a, b) = hexside.split_once('/').unwrap();
        self.prints(&format!("print(g:hex('{a}'):has('{feature}', g:hex('{b}')))")) == "true"
    }

    /// A sheet's cells under the column of this name, from the top. An empty one is `-`.
    pub fn column(&self, sheet: &str, name: &str) -> Vec<String> {
        let sheet = self.seen().sheet(sheet).unwrap();
        let column = sheet.columns.iter().position(|column| column.name == name).unwrap();
        let cells = sheet.cells.iter().map(|row| row[column].as_ref());
        cells.map(|cell| cell.map_or("-".into(), ToString::to_string)).collect()
    }
}
