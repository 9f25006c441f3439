//! Variants: what each key does, what is wrong with one, and writing only the difference.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::check;
use sandtable::internals::hex::{Hexside, Margins, Regrid};
use sandtable::internals::problem::Problem;
use sandtable::internals::scenario::{Document, Edit, Scenario};

use crate::random_edits::{documents, random_edit};
use crate::{SAMPLE, change_unit, hex, hexside, move_unit, paint, read, road, text_of};

const HEAD: &str = "format: 1\nbase: scenario.yaml\n";

fn open(files: &[(&str, &str)]) -> Result<Document, Vec<Problem>> {
    let held = files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
    Document::read(Folder { root: Root::Memory, held }, files[0].0)
}

/// A variant of the sample, whose changes start on line 3.
fn variant(changes: &str) -> Document {
    open(&[("v.yaml", &format!("{HEAD}{changes}")), ("scenario.yaml", SAMPLE)]).unwrap()
}

/// A scenario apart from the order of its hexsides, and from how its routes are cut into chains.
pub fn meaning(document: &Document) -> Scenario {
    let mut scenario = document.scenario().clone();
    scenario.map.hexsides.values_mut().for_each(|sides| sides.sort());
    for chains in scenario.map.routes.values_mut() {
        let steps = chains.iter().flat_map(|chain| chain.windows(2));
        let steps = steps.map(|step| Hexside::new(step[0], step[1]).unwrap().undirected());
        *chains = steps.map(|step| step.hexes().into()).collect();
        chains.sort();
        chains.dedup();
    }
    // The script is only the last that runs.
    scenario.mods.extend(scenario.script.take());
    scenario
}

#[test]
fn each_change_reads_as_the_same_edit_of_the_base() {
    #[rustfmt::skip]
    let cases = [
        ("turns: 9", "turns: 6", "turns: 9"),
        ("params: {attack_effectiveness: true}", "turns: 6", "turns: 6\nparams: {attack_effectiveness: true}"),
        ("units: {change: {gregg: {arrives: {turn: 4}}}}", "turn: 3", "turn: 4"),
        ("units: {change: {iron: {strength: 7, name: null}}}", "name: Iron Brigade, side: union, kind: infantry, strength: 5", "side: union, kind: infantry, strength: 7"),
        ("units: {change: {gregg: {at: 0505}}}", "arrives: {turn: 3, at: [\"0806\"]}", "at: 0505"),
        ("units: {change: {iron: {id: steel}}}", "id: iron", "id: steel"),
        ("units: {remove: gregg}", "  - {id: gregg", "  # {id: gregg"),
        ("units: {add: [{id: new, side: union, kind: cavalry, at: 0101}]}", "objectives:", "  - {id: new, side: union, kind: cavalry, at: 0101}\nobjectives:"),
        ("objectives: {change: {Mill Town: {points: 9}}}", "points: 5", "points: 9"),
        ("objectives: {replace: [{at: 0101, points: 5, held_by: confederate}]}", "place: Mill Town,", "at: 0101,"),
        ("map: {terrain: {clear: 0306, town: [0302]}}", "\"0302\", \"0304-0308\"]   # the woods\n    town: [", "0304, 0305, 0307, 0308]\n    town: [0302, "),
        ("map: {hexsides: {creek: {remove: 0502/0402}}}", ", \"0402/0502\"", ""),
        ("map: {hexsides: {bridge: {add: [0402/0502]}}}", "  routes:", "    bridge: [0402/0502]\n  routes:"),
        ("map: {routes: {road: {remove: [0402, 0303]}}}", "\"0303\", \"0402\"", "0303], [0402"),
        ("map: {routes: {road: {add: [[0402, 0502, 0503]]}}}", "\"0502\"]]", "0502, 0503]]"),
        ("map: {places: {Mill Town: {add: [1009]}}}", "Mill Town: [\"1010\"]", "Mill Town: [1010, 1009]"),
        ("map: {places: {Mill Town: [1009]}}", "Mill Town: [\"1010\"]", "Mill Town: [1009]"),
        ("map: {grid: {columns: 14}}", "columns: 12", "columns: 14"),
        ("units:\nmap:", "turns", "turns"),
    ];
    for (change, old, new) in cases {
        assert!(SAMPLE.contains(old), "{old}");
        let (variant, whole) = (variant(change), read(&SAMPLE.replacen(old, new, 1)).unwrap());
        assert_eq!(meaning(&variant), meaning(&whole), "{change}");
        assert_eq!(variant.problems(None), [], "{change}");
    }
}

#[test]
fn a_fault_is_told_where_it_is_written_with_its_mend() {
    #[rustfmt::skip]
    let cases = [
        ("units:\n  change:\n    greg: {strength: 2}", "v.yaml:5: the base has no unit \"greg\". Did you mean \"gregg\"?"),
        ("units:\n  remove: [irn]", "v.yaml:4: the base has no unit \"irn\". Did you mean \"iron\"?"),
        ("units:\n  - {id: gregg, strength: 2}", "v.yaml:4: a variant must say what it does to the base's list under units. Under units, write change: {ID: {KEY: VALUE}}, add:"),
        ("units:\n  gregg: {strength: 2}", "v.yaml:4: \"gregg\" is not something that a variant can do to units"),
        ("units:\n  change: [{id: gregg}]", "v.yaml:4: change must give each unit that it changes as a key"),
        ("units:\n  change:\n    gregg: 4", "v.yaml:5: in a variant, the change to unit \"gregg\" must be keys and values"),
        ("units:\n  change:\n    iron:\n      at: 9999", "v.yaml:6: "),
        ("units:\n  change:\n    iron:\n      strength: many", "v.yaml:6: "),
        ("units:\n  add: [{id: iron, side: union, kind: infantry, at: 0101}]", "v.yaml:4: duplicate unit id \"iron\". The other is on line 20 of scenario.yaml"),
        ("map:\n  terrain:\n    forrest: [0101]", "v.yaml:5: unknown terrain \"forrest\". Did you mean \"forest\"?"),
        ("map:\n  hexsides:\n    creek: {remove: [0101/0102]}", "v.yaml:5: the base has no \"0101/0102\" under creek to remove"),
        ("map:\n  places:\n    Mill Town: null", "scenario.yaml:24: unknown place \"Mill Town\""),
        ("map:\n  places:\n    Mill Twon: null", "v.yaml:5: the base has no \"Mill Twon\" under places to take away. Did you mean \"Mill Town\"?"),
        ("map: other.yaml", "v.yaml:3: in a variant, map must be keys and values"),
        ("turns: 2", "scenario.yaml:22: turn 3 never comes"),
        ("tunrs: 2", "v.yaml:3: unknown key \"tunrs\" in the scenario. Did you mean \"turns\"?"),
        ("script: none.lua", "v.yaml:3: there is no script \"none.lua\""),
    ];
    for (change, expected) in cases {
        let told: Vec<_> = check(&variant(change)).problems.iter().map(|p| p.to_string()).collect();
        assert!(told.iter().any(|told| told.starts_with(expected)), "{change}: {told:#?}");
    }
}

#[test]
fn a_base_that_is_missing_broken_or_circular_is_refused() {
    let refusal = |files: &[(&str, &str)]| open(files).err().unwrap()[0].to_string();
    assert_eq!(
        refusal(&[("v.yaml", "format: 1\nbase: antietem")]),
        "v.yaml:2: there is no scenario \"antietem\" to be the base. Did you mean \"antietam\"?"
    );
    assert!(refusal(&[("v.yaml", "base: [a, b]")]).starts_with("v.yaml:1: base must name one"));
    assert!(refusal(&[("v.yaml", "base: ./v.yaml")]).contains("names itself as its base"));
    assert!(refusal(&[("a.yaml", "base: b"), ("b/scenario.yaml", "\nbase: ../a.yaml")]).starts_with(
        "b/scenario.yaml:2: the bases go round in a circle: a.yaml is based on b/scenario.yaml, \
         which is based on a.yaml"
    ));
    let broken = refusal(&[("v.yaml", "base: b"), ("b/scenario.yaml", "format: 1\ntitle: [")]);
    assert!(broken.starts_with("b/scenario.yaml:2: this is not valid YAML"), "{broken}");
}

#[test]
fn a_variant_with_no_changes_is_its_shipped_base() {
    for name in sandtable::internals::files::shipped_scenarios() {
        let variant = open(&[("v.yaml", &format!("base: {name}"))]).unwrap();
        let base = Document::open(name.as_ref()).unwrap();
        assert_eq!(variant.scenario().units, base.scenario().units);
        assert_eq!(variant.base().unwrap().unwrap().scenario(), base.scenario());
        assert_eq!(check(&variant).problems, [], "{name}");
    }
}

#[test]
fn scripts_run_after_the_bases_unless_they_replace_them() {
    let base = format!("{SAMPLE}mods: [fog, depots]\nscript: own.lua\n");
    let scripts = |changes: &str| {
        let files = [("v.yaml", &*format!("base: b\n{changes}")), ("b/scenario.yaml", &base)];
        meaning(&open(&files).unwrap()).mods.join(" ")
    };
    assert_eq!(scripts(""), "b/fog depots b/own.lua");
    assert_eq!(scripts("script: v.lua"), "b/fog depots b/own.lua v.lua");
    assert_eq!(scripts("script: {replace: v.lua}"), "b/fog depots v.lua");
    assert_eq!(scripts("script: null\nmods: {remove: fog, add: rain}"), "depots rain");
}

#[test]
fn edits_are_written_as_the_difference_alone() {
    let mut document = variant("");
    change_unit(&mut document, "gregg", |unit| unit.arrives.as_mut().unwrap().turn = 4);
    crate::remove_unit(&mut document, "lawton");
    paint(&mut document, "0305", "clear");
    road(&mut document, "0502/0503", true);
    let (hexside, feature) = (hexside(&document, "0402/0502"), "bridge".into());
    document.apply(Edit::Hexside { hexside, feature, present: true });
    document.apply(Edit::Turns(7));
    let margins = Margins { right: 2, ..Margins::default() };
    document.apply(Edit::Regrid(
        Regrid::resize(&document.scenario().map.grid, margins).unwrap().into(),
    ));
    let expected = r#"turns: 7
map:
  grid: {columns: 14}
  terrain:
    clear: ["0305"]
  hexsides:
    bridge:
      add: ["0402/0502"]
  routes:
    road:
      add:
        - ["0502", "0503"]
units:
  change:
    gregg: {arrives: {turn: 4}}
  remove: [lawton]
"#;
    assert_eq!(text_of(&document), format!("{HEAD}{expected}"));
    assert_eq!(document.folder().unwrap().held["scenario.yaml"], SAMPLE);
}

const TYPED: &str = "# KEEP the heading
base: scenario.yaml   # KEEP
x-why: KEEP
turns: 6  # KEEP
units:
  change:
    # KEEP above
    gregg: {arrives: {turn: 4}}   # a turn late
    gone: {strength: 1}  # KEEP
  add:
    - {id: new, side: union, kind: cavalry, at: 0101}  # fresh
map:
  terrain:
    town: [0302, 9999]  # KEEP
";

#[test]
fn comments_and_bad_items_stay_and_an_edit_back_to_the_base_leaves_nothing() {
    let mut document = open(&[("v.yaml", TYPED), ("scenario.yaml", SAMPLE)]).unwrap();
    change_unit(&mut document, "gregg", |unit| unit.arrives.as_mut().unwrap().turn = 5);
    move_unit(&mut document, "new", "0102");
    let edited = TYPED.replace("turn: 4", "turn: 5").replace("at: 0101", "at: \"0102\"");
    assert_eq!(text_of(&document), edited);

    let mut document =
        variant("units:\n  change:\n    iron: {name: null}\nmap:\n  terrain: {town: [0302]}\n");
    change_unit(&mut document, "iron", |unit| unit.name = Some("Iron Brigade".into()));
    document.apply(Edit::Paint { hexes: vec![hex(&document, "0302")], terrain: "forest".into() });
    assert_eq!(text_of(&document), HEAD);
}

#[test]
fn random_edits_of_a_variant_survive_saving_and_leave_the_base_alone() {
    for (number, base) in documents().iter().enumerate() {
        let mut folder = base.folder().unwrap();
        let text = if number == 0 { TYPED } else { "base: scenario.yaml  # KEEP\n" };
        folder.held.insert("v.yaml".into(), text.into());
        let original = Document::read(folder.clone(), "v.yaml").unwrap();
        for seed in 0..crate::seeds() {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed * 100 + number as u64);
            let (mut document, mut reopened) = (original.clone(), original.clone());
            for step in 0..30 {
                // One stays open throughout. The other is saved and opened again after each edit.
                for open in [&mut document, &mut reopened] {
                    let edit = random_edit(rng, open.scenario());
                    let case = format!("document {number}, seed {seed}, step {step}: {edit:?}");
                    let case = format!("{case}\n{}", text_of(open));
                    open.apply(edit);
                    let saved = open.folder().expect(&case);
                    let now = &saved.held["v.yaml"];
                    assert!(!now.contains("laid out again"), "{case}\n{now}");
                    assert!(number == 0 || now.contains("KEEP"), "{case}\n{now}");
                    assert_eq!(saved.held["scenario.yaml"], folder.held["scenario.yaml"]);
                    let read = Document::read(saved, "v.yaml").expect(&case);
                    assert_eq!(meaning(&read), meaning(open), "{case}");
                }
                reopened = Document::read(reopened.folder().unwrap(), "v.yaml").unwrap();
            }
            while document.undo() {}
            assert_eq!(text_of(&document), text);
        }
    }
}
