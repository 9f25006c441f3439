//! A game of pure chance, whose true rates are known and in which no player has a say.

use serde_json::Value;

use crate::Desk;

const SCENARIO: &str = r#"format: 1
title: Coin
rules: rules.lua
script: scenario.lua
sides: [red, blue]
turns: 4
params: {}
map:
  grid: {top: flat, shifted: even, columns: 4, rows: 4}
  terrain: {default: grass}
  places:
    Well: ["0103"]
units:
  - {id: ant, side: red, kind: bug, size: 3, at: "0101"}
  - {id: bee, side: blue, kind: bug, size: 5, at: "0404"}
  - {id: fly, side: blue, kind: bug, size: 2, at: "0401"}
"#;

/// On the last turn Red scores if 1d100 is no more than `chance`, and otherwise Blue does.
const RULES: &str = r#"
rules:declare("terrain", { { name = "grass" } })
rules:declare("kinds", { { name = "bug" } })
rules:declare("fields", { { name = "size", default = 1 } })
rules:declare("params", {
  { name = "chance", default = 30, min = 0, max = 100 },
  { name = "bonus", default = 0 },
  { name = "tilt", type = "number", default = 0 },
  { name = "fair", default = false },
  { name = "gifts", type = "integers", default = {} },
})
rules:sequence({ { name = "toss", step = "toss" } })
rules:wrap("worth", function(_, g, unit) return g:unit(unit).size end)
function rules.toss(g)
  if g.turn == 4 then
    local p = g.params
    local chance = p.fair and 50 or p.chance + p.bonus + 100 * p.tilt
    g:add_score(g:roll("1d100", "toss") <= chance and "red" or "blue", 1, "Toss")
  end
end
"#;

/// A desk with the game in `coin`, and this as its scenario's script.
pub fn coin(script: &str) -> Desk {
    let desk = Desk::new();
    desk.add_coin("coin", script);
    desk
}

impl Desk {
    pub fn add_coin(&self, folder: &str, script: &str) {
        std::fs::create_dir(self.path(folder)).unwrap();
        self.write(&format!("{folder}/scenario.yaml"), SCENARIO);
        self.write(&format!("{folder}/rules.lua"), RULES);
        self.write(&format!("{folder}/scenario.lua"), script);
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no {old:?} in {file}");
        self.write(file, self.read(file).replace(old, new));
    }

    /// Adds keys to the coin's scenario.
    pub fn extend(&self, yaml: &str) {
        self.write("coin/scenario.yaml", self.read("coin/scenario.yaml") + yaml);
    }

    /// The JSON of a playtest of the coin.
    #[track_caller]
    pub fn toss(&self, flags: &str) -> Value {
        self.run(0, &format!("playtest coin --json {flags}")).json()
    }

    /// The rows of a CSV file, each as an object of text.
    pub fn rows(&self, file: &str) -> Vec<Value> {
        let mut reader = csv::Reader::from_path(self.path(file)).unwrap();
        let names = reader.headers().unwrap().clone();
        reader.records().map(|row| names.iter().zip(&row.unwrap()).collect()).collect()
    }
}

/// A script that runs `body` as each turn starts.
pub fn each_turn(body: &str) -> String {
    format!("rules:on('turn_start', function(g)\n{body}\nend)\n")
}

/// The text of the findings on a topic.
pub fn finding(report: &Value, topic: &str) -> String {
    let all = report["findings"].as_array().unwrap().iter().filter(|it| it["topic"] == topic);
    all.map(|it| it["text"].as_str().unwrap()).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

pub fn covers(interval: &Value, truth: f64) -> bool {
    (number(&interval["low"])..=number(&interval["high"])).contains(&truth)
}
