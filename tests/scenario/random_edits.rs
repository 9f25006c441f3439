//! Seeded random edits of files in many styles.

use std::path::Path;
use std::sync::LazyLock;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::catalog::Catalog;
use sandtable::internals::hex::{
    Grid, Hex, Hexside, Margins, Numbering, Order, Regrid, Sheet, Shifted, Top,
};
use sandtable::internals::scenario::{
    Arrival, Bounds, Document, Edit, Effect, Event, Exit, Fit, Label, LabelStyle, Landscape,
    Objective, PushedStep, Recipe, Scan, Scenario, Stage, Start, VictoryLevel,
};
use serde_json::json;

use crate::{SAMPLE, read, text_of};

static CATALOG: LazyLock<Catalog> = LazyLock::new(crate::generate::catalog);

const ODD: &str = include_str!("odd.yaml");

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "Plain", "Mill Town", "Gate", "no", "0101", "1e3", "", " a: b, [c] #d ", "it's \"so\"\\", "null",
    "one\ntwo\n", "one\n\n  # two", "\ttab\r\n\u{7f}\u{85}\u{2028}", "高地", "<<", "- *a &b !c",
];

struct Editor<'a> {
    rng: &'a mut ChaCha8Rng,
    scenario: &'a Scenario,
}

impl Editor<'_> {
    fn word(&mut self, words: &[&str]) -> String {
        words.choose(self.rng).unwrap().to_string()
    }

    fn maybe(&mut self) -> Option<String> {
        self.rng.random_bool(0.7).then(|| self.word(TEXTS))
    }

    /// Often a hex that the file names, and now and then one off the map.
    fn hex(&mut self) -> Hex {
        let map = &self.scenario.map;
        let named: Vec<_> =
            map.terrain.keys().chain(map.routes.values().flatten().flatten()).collect();
        let [column, row] =
            [map.grid.columns, map.grid.rows].map(|n| self.rng.random_range(0..=n as i32));
        let named = named.choose(self.rng).filter(|_| self.rng.random_bool(0.7));
        named.map_or(map.grid.hex(column, row), |hex| **hex)
    }

    fn hexes(&mut self) -> Vec<Hex> {
        let radius = self.rng.random_range(0..4);
        if radius == 3 { Vec::new() } else { self.hex().within(radius).collect() }
    }

    fn hexside(&mut self) -> Hexside {
        let map = &self.scenario.map;
        let steps = map.routes.values().flatten().flat_map(|chain| chain.windows(2));
        let mut named: Vec<_> = steps.filter_map(|step| Hexside::new(step[0], step[1])).collect();
        named.extend(map.hexsides.values().flatten());
        let hex = self.hex();
        let any = Hexside::new(hex, *hex.neighbors().choose(self.rng).unwrap()).unwrap();
        named.choose(self.rng).copied().filter(|_| self.rng.random()).unwrap_or(any)
    }

    fn value(&mut self) -> serde_json::Value {
        let values =
            [json!(3), json!(2.0), json!(true), json!([]), json!([1, {"a": "2"}]), json!(null)];
        if self.rng.random() {
            values.choose(self.rng).unwrap().clone()
        } else {
            self.word(TEXTS).into()
        }
    }

    /// A list with an item added, changed or removed, or in another order.
    fn list<T: Clone>(&mut self, list: &[T], new: T, change: impl Fn(&mut Self, &mut T)) -> Vec<T> {
        let mut list = list.to_vec();
        let index = self.rng.random_range(0..=list.len());
        match self.rng.random_range(0..4) {
            0 if index < list.len() => drop(list.remove(index)),
            1 => list.shuffle(self.rng),
            _ => {
                if index == list.len() || self.rng.random_bool(0.3) {
                    list.insert(index, new);
                }
                change(self, &mut list[index]);
            }
        }
        list
    }

    fn effect(&mut self) -> Effect {
        let text = self.word(TEXTS);
        match self.rng.random_range(0..8) {
            0 => Effect::Message(text),
            1 => Effect::BringIn { units: vec![text], at: self.hexes() },
            2 => Effect::Release(self.maybe().into_iter().collect()),
            3 => Effect::Terrain { terrain: text, at: self.hexes() },
            4 => Effect::Hexside {
                feature: text,
                present: self.rng.random(),
                at: vec![self.hexside()],
            },
            5 => Effect::Score { side: text, points: -1.5 },
            6 => Effect::SetFlag(text),
            _ => Effect::Finish { level: text, winner: self.maybe() },
        }
    }

    fn unit_edit(&mut self) -> Edit {
        let mut unit = self.scenario.units.choose(self.rng).cloned().unwrap_or_default();
        let id = unit.id.clone();
        match self.rng.random_range(0..11) {
            0 => return Edit::RemoveUnits(vec![self.rng.random_range(0..3)]),
            1 => unit.id = self.word(TEXTS),
            2 => (unit.name, unit.formation) = (self.maybe(), self.maybe()),
            3 => (unit.at, unit.arrives) = (Some(self.hex()), None),
            4 => (unit.at, unit.arrives) = (None, Some(Arrival::new(2, self.hexes()))),
            5 => drop(unit.fields.insert(self.word(&["strength", "held", "at"]), self.value())),
            6 => (unit.at, unit.arrives, unit.deploys) = (None, None, self.maybe()),
            7 => return Edit::RemoveUnits((0..2).map(|_| self.rng.random_range(0..12)).collect()),
            8 => {
                let units = self.scenario.units.iter().cloned().enumerate().step_by(2);
                let moved = units.map(|(index, mut unit)| {
                    unit.at = Some(self.hex());
                    (index, unit)
                });
                return Edit::ReplaceUnits(moved.collect());
            }
            9 => {
                let map = &self.scenario.map;
                let names = Vec::from_iter(map.places.keys().chain(map.areas.keys()).cloned());
                let from = names.choose(self.rng).cloned().unwrap_or_default();
                return Edit::RenamePlace { from, to: self.word(TEXTS) };
            }
            _ => return Edit::AddUnit(unit),
        }
        Edit::ReplaceUnit { id, unit }
    }

    fn start(&mut self) -> Start {
        let mut start = self.scenario.start.as_deref().cloned().unwrap_or_default();
        let hex = json!({ "hex": self.scenario.map.grid.label(self.hex()) });
        let value = if self.rng.random() { self.value() } else { hex };
        match self.rng.random_range(0..6) {
            0 => (start.turn, start.phase) = (self.rng.random_range(0..9), self.maybe()),
            1 => (start.sides, start.stage) = (vec![self.word(TEXTS)], Stage::Repeat),
            2 => (start.underway, start.eliminated) = (true, Vec::from_iter(self.maybe())),
            3 => drop(start.scores.insert(self.word(TEXTS), [(self.word(TEXTS), 1.5)].into())),
            4 => start.steps.push(PushedStep { rule: self.word(TEXTS), args: vec![value] }),
            _ => drop(start.vars.insert(self.word(TEXTS), value)),
        }
        start
    }

    fn regrid(&mut self) -> Regrid {
        let (grid, rng) = (&self.scenario.map.grid, &mut *self.rng);
        let [left, top, right, bottom] = [(); 4].map(|()| rng.random_range(-2..=3));
        if let Some(resize) = Regrid::resize(grid, Margins { left, top, right, bottom })
            && rng.random_bool(0.7)
        {
            return resize.keeping_labels().filter(|_| rng.random()).unwrap_or(resize);
        }
        let numbering = Numbering {
            order: *[Order::ColumnRow, Order::RowColumn].choose(rng).unwrap(),
            first_column: *[0, 1, 1, 150].choose(rng).unwrap(),
            first_row: rng.random_range(0..3),
            reverse_columns: rng.random(),
            reverse_rows: rng.random(),
        };
        let top = *[Top::Flat, Top::Pointy].choose(rng).unwrap();
        Regrid::layout(grid, top, *[Shifted::Even, Shifted::Odd].choose(rng).unwrap(), numbering)
    }

    fn edit(&mut self) -> Edit {
        let (now, present) = (self.scenario, self.rng.random());
        match self.rng.random_range(0..52) {
            0..4 => Edit::Paint {
                hexes: self.hexes(),
                terrain: self.word(&["clear", "forest", "town", "on"]),
            },
            4..6 => Edit::Hexside {
                hexside: self.hexside(),
                feature: self.word(&["creek", "ford"]),
                present,
            },
            6..10 => Edit::Route {
                hexside: self.hexside(),
                route: self.word(&["road", "trail"]),
                present,
            },
            10..15 => self.unit_edit(),
            15 => Edit::Place { name: self.word(TEXTS), hexes: self.hexes() },
            16 => Edit::Area { name: self.word(&["East Bank", "1"]), hexes: self.hexes() },
            17 => {
                Edit::Objectives(self.list(&now.objectives, Objective::default(), |editor, it| {
                    (it.place, it.at, it.points) = (editor.maybe(), editor.hexes(), 2.5);
                }))
            }
            18 => Edit::Exits(
                self.list(&now.exits, Exit::default(), |editor, it| it.at = editor.hexes()),
            ),
            19 => {
                let new = VictoryLevel { name: self.word(TEXTS), lead: 3.0 };
                Edit::VictoryLevels(self.list(&now.victory_levels, new, |_, it| it.lead += 1.0))
            }
            20..22 => Edit::Events(self.list(&now.events, Event::default(), |editor, it| {
                let new = editor.effect();
                it.then = editor.list(&it.then, new, |editor, it| *it = editor.effect());
                (it.name, it.when.flag, it.repeats) = (editor.maybe(), editor.maybe(), present);
                it.when.turn = present.then_some(4);
            })),
            22 => Edit::Param {
                name: self.word(&["attack_effectiveness", "fog"]),
                value: Some(self.value()),
            },
            23 => Edit::Mods(
                self.list(&now.mods, String::new(), |editor, it| *it = editor.word(TEXTS)),
            ),
            24 => [
                Edit::Author,
                Edit::Version,
                Edit::Licence,
                Edit::Briefing,
                Edit::Notes,
                Edit::Script,
            ]
            .choose(self.rng)
            .unwrap()(self.maybe()),
            25 => Edit::Title(self.word(TEXTS)),
            26..28 => Edit::OffMap { hexes: self.hexes(), off: present },
            28..30 => {
                let new = Label::new("New", self.hex());
                Edit::Labels(self.list(&now.map.labels, new, |editor, it| {
                    let mut number = || *[0.0, 1.0, -0.25, 45.5].choose(editor.rng).unwrap();
                    (it.offset, it.size, it.angle) = ([number(), number()], number(), number());
                    let styles = [LabelStyle::Plain, LabelStyle::Water, LabelStyle::Title];
                    (it.text, it.style) = (editor.word(TEXTS), *styles.choose(editor.rng).unwrap());
                }))
            }
            30..33 => Edit::Regrid(Box::new(self.regrid())),
            33..35 => Edit::Scan(self.maybe().map(|file| {
                let mut scan = Scan::new(&file);
                scan.opacity = *[0.0, 0.35, 7.0].choose(self.rng).unwrap();
                scan.fit = Fit::new([61.5, -8.0], [40.1, 0.7], [-0.7, 40.0]).filter(|_| present);
                scan.is_board = present && self.rng.random();
                scan
            })),
            35 => Edit::Hexsides([("ford".into(), vec![self.hexside(), self.hexside()])].into()),
            36 => Edit::Routes([("road".into(), vec![self.hexes(), self.hexes()])].into()),
            37 => [Edit::Places, Edit::Areas][usize::from(present)](
                [(self.word(TEXTS), self.hexes()), ("x-own".into(), self.hexes())].into(),
            ),
            38 => {
                let recipe = Recipe::new(self.rng.random());
                Edit::Landscape(Box::new(Landscape::generate(now, &CATALOG, recipe)))
            }
            39..41 => Edit::Start(present.then(|| Box::new(self.start()))),
            41 => Edit::Rules(self.word(TEXTS)),
            42 => Edit::Sides(
                self.list(&now.sides, String::new(), |editor, it| *it = editor.word(TEXTS)),
            ),
            43 => Edit::ScriptText { name: "own.lua".into(), text: self.word(TEXTS) },
            44..48 => Edit::Bounds(present.then(|| Bounds { from: self.hex(), to: self.hex() })),
            48..51 => Edit::PaintField {
                hexes: self.hexes(),
                field: self.word(&["height", "smoke"]),
                value: present.then(|| self.word(&["1", "2", "true", "-0.5", "a: b", "default"])),
            },
            _ => Edit::Turns(self.rng.random_range(0..2000)),
        }
    }
}

pub fn random_edit(rng: &mut ChaCha8Rng, scenario: &Scenario) -> Edit {
    Editor { rng, scenario }.edit()
}

pub fn documents() -> Vec<Document> {
    let mut grid = Grid { top: Top::Pointy, ..Grid::new(8, 8) };
    grid.numbering.reverse_rows = true;
    grid.sheets.push(Sheet { prefix: "N".into(), column: 1, row: 1, columns: 8, rows: 4 });
    let json: serde_json::Value = serde_yaml::from_str(SAMPLE).unwrap();
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let texts = [
        SAMPLE.into(),
        ODD.into(),
        windows(SAMPLE),
        windows(ODD),
        format!("{json:#}"),
        json.to_string(),
        SAMPLE.replace("units:", "bounds:\n  from: 1102\n  to: 0110\nunits:"),
    ];
    let mut documents: Vec<_> = texts.iter().map(|text| read(text).unwrap()).collect();
    documents.extend(
        ["antietam", "mill-creek", "hill-farm"]
            .map(|name| Document::open(Path::new(name)).unwrap()),
    );
    documents.push(Document::blank(
        "New",
        "blue-and-gray",
        &["a".into(), "b".into()],
        grid,
        "clear",
    ));
    documents
}

#[test]
fn edits_read_back_from_their_files_and_undo_to_the_same_bytes() {
    let seeds = crate::seeds();
    for (number, original) in documents().iter().enumerate() {
        let bytes = original.folder().unwrap();
        for seed in 0..seeds {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed * 100 + number as u64);
            let (mut document, mut reopened) = (original.clone(), original.clone());
            for step in 0..30 {
                let edit = Editor { rng, scenario: document.scenario() }.edit();
                let case = format!("document {number}, seed {seed}, step {step}: {edit:?}");
                // One stays open throughout. The other is saved and opened again after each edit.
                for open in [&mut document, &mut reopened] {
                    open.apply(edit.clone());
                    check_files(open, &text_of(original), &case);
                }
                reopened = Document::read(reopened.folder().expect(&case), crate::MAIN).unwrap();
                assert_eq!(reopened.scenario(), document.scenario(), "{case}");
            }
            let last = document.folder().unwrap();
            while document.undo() {}
            assert!(!document.is_modified());
            assert_eq!(document.folder().unwrap(), bytes);
            while document.redo() {}
            assert_eq!(document.folder().unwrap(), last);
        }
    }
}

fn check_files(document: &Document, original: &str, case: &str) {
    for (name, text) in document.folder().expect(case).held {
        if name.ends_with(".lua") {
            continue;
        }
        assert!(!text.contains("laid out again"), "{case}\n{text}");
        let body = text.trim_start_matches('\u{feff}');
        serde_yaml::from_str::<serde_yaml::Value>(body).expect(case);
        if original.contains('\r') {
            assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{case}\n{text}");
        }
        for kept in ["KEEP", "9999", "0101/0909", "wether: fine", "just a word", "\u{feff}"] {
            let counts = [original, &text].map(|text| text.matches(kept).count());
            assert!(name != crate::MAIN || counts[0] == counts[1], "{kept}: {case}\n{text}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_stays_editable() {
    let rng = &mut ChaCha8Rng::seed_from_u64(7);
    let signs = [
        "[", "]", "{", "}", ",", ": ", "? ", "- ", "\"", "'", "#", "\n", "  ", "\t", "|", "\\",
        "&a ", "é",
    ];
    let seeds = crate::seeds();
    for _ in 0..seeds * 200 {
        let mut text = [SAMPLE, ODD].choose(rng).unwrap().to_string();
        let start = text.floor_char_boundary(rng.random_range(0..text.len()));
        let end = text.floor_char_boundary(start + [0, 1, 8, 9999].choose(rng).unwrap());
        text.replace_range(start..end, signs.choose(rng).unwrap());
        match read(&text) {
            Err(problems) => {
                assert!(problems.iter().any(|p| p.is_error() && p.line.is_some()), "{text}")
            }
            Ok(mut document) => {
                for _ in 0..10 {
                    let edit = Editor { rng, scenario: document.scenario() }.edit();
                    text += &format!("\n# {edit:?}");
                    document.apply(edit);
                }
                let saved = read(&document.folder().expect(&text).held[crate::MAIN]).unwrap();
                assert_eq!(saved.scenario(), document.scenario(), "{text}");
            }
        }
    }
}
