//! Each part of a scenario as the keys and values that stand for it, in their usual order.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::emit::{Of, Out};
use crate::catalog::TrackValue;
use crate::hex::{Grid, Hex, Hexside, Numbering};
use crate::scenario::source::FORMAT;
use crate::scenario::{
    Effect, Event, Label, Map, PLAIN_MARKERS, Painted, Scan, Scenario, Trigger, Unit,
};

type Entries = Vec<(String, Out)>;

fn track_value(value: &TrackValue) -> Out {
    match value {
        TrackValue::Number(n) => Out::Raw(n.to_string()),
        TrackValue::Step(name) => Out::Text(name.clone()),
    }
}

/// The entries that have a value.
fn entries<const N: usize>(all: [(&str, Option<Out>); N]) -> Entries {
    all.into_iter().filter_map(|(key, out)| Some((key.to_owned(), out?))).collect()
}

fn text(text: &str) -> Option<Out> {
    Some(Out::Text(text.into()))
}

fn maybe(text: &Option<String>) -> Option<Out> {
    text.clone().map(Out::Text)
}

fn raw(value: impl ToString) -> Option<Out> {
    Some(Out::Raw(value.to_string()))
}

fn word(value: impl serde::Serialize) -> Option<Out> {
    serde_json::to_value(value).ok().as_ref().map(Out::from)
}

fn list<T>(of: Of, items: &[T], write: impl Fn(&T) -> Out) -> Out {
    Out::List(of, items.iter().map(write).collect())
}

pub(super) fn names(names: &[String]) -> Out {
    list(Of::Names, names, |name| Out::Text(name.clone()))
}

fn table<T>(map: &IndexMap<String, T>, write: impl Fn(&T) -> Out) -> Option<Out> {
    Some(Out::Table(map.iter().map(|(key, value)| (key.clone(), write(value))).collect()))
}

/// Labels are always quoted. They hold only letters, digits and signs that need no escape.
pub(super) fn quoted(label: String) -> Out {
    Out::Raw(format!("\"{label}\""))
}

pub(super) fn hex(grid: &Grid, hex: Hex) -> Out {
    quoted(grid.label(hex))
}

pub(super) fn hexside(grid: &Grid, hexside: Hexside) -> Out {
    quoted(grid.hexside_label(hexside))
}

pub(super) fn hexes(grid: &Grid, of: Of, hexes: &[Hex]) -> Out {
    list(of, hexes, |at| hex(grid, *at))
}

/// A value ready to be written: without its empty parts, and with runs of three hexes or more.
pub(super) fn finish(grid: &Grid, out: &Out) -> Out {
    let finish_all = |entries: &Entries| {
        let kept = entries.iter().filter(|(_, out)| !out.is_empty());
        kept.map(|(key, out)| (key.clone(), finish(grid, out))).collect()
    };
    match out {
        Out::List(of, items) => Out::List(*of, finish_items(grid, *of, items)),
        Out::Record(entries) => Out::Record(finish_all(entries)),
        Out::Table(entries) => Out::Table(finish_all(entries)),
        _ => out.clone(),
    }
}

pub(super) fn finish_items(grid: &Grid, of: Of, items: &[Out]) -> Vec<Out> {
    if of != Of::Hexes {
        return items.iter().map(|item| finish(grid, item)).collect();
    }
    let label = |item: &Out| item.line().replace('"', "");
    let place = |item: &Out| grid.parse(&label(item)).ok().map(|hex| grid.offset(hex));
    let runs = items.chunk_by(|a, b| place(a).map(|(column, row)| (column, row + 1)) == place(b));
    runs.flat_map(|run| match run {
        [first, _, .., last] => vec![quoted(format!("{}-{}", label(first), label(last)))],
        _ => run.to_vec(),
    })
    .collect()
}

/// A new scenario's file.
pub(super) fn whole(scenario: &Scenario) -> Out {
    let mut whole = self::scenario(scenario);
    set(&mut whole, "map", painted_map(&scenario.map));
    finish(&scenario.map.grid, &whole)
}

/// Gives another value to a key that a table has.
pub(super) fn set(table: &mut Out, key: &str, value: Out) {
    if let Out::Table(entries) = table
        && let Some((_, old)) = entries.iter_mut().find(|(name, _)| name == key)
    {
        *old = value;
    }
}

/// All of a map, even its painted terrain and fields, and the places that have no hexes.
pub(super) fn painted_map(map: &Map) -> Out {
    let (grid, mut whole) = (&map.grid, self::map(map));
    let lists = |painted: &Painted| -> Entries {
        let mut lists: BTreeMap<&String, Vec<&Hex>> = BTreeMap::new();
        painted.iter().for_each(|(hex, name)| lists.entry(name).or_default().push(hex));
        let list = |at| hexes(grid, Of::Hexes, &in_columns(grid, at));
        lists.into_iter().map(|(name, at)| (name.clone(), list(at))).collect()
    };
    let default = entries([("default", text(&map.default_terrain))]);
    set(&mut whole, "terrain", Out::Table([default, lists(&map.terrain)].concat()));
    let fields = table(&map.fields, |painted| Out::Table(lists(painted)));
    fields.into_iter().for_each(|fields| set(&mut whole, "fields", fields));
    let group = |at: &Vec<Hex>| match at.is_empty() {
        true => Out::Raw("[]".into()),
        false => hexes(grid, Of::Hexes, at),
    };
    for (key, groups) in [("places", &map.places), ("areas", &map.areas)] {
        table(groups, group).into_iter().for_each(|groups| set(&mut whole, key, groups));
    }
    whole
}

/// All of a scenario but its painted terrain and fields, which are compared hex by hex.
pub(super) fn scenario(scenario: &Scenario) -> Out {
    let grid = &scenario.map.grid;
    let at = |at: &[Hex]| Some(hexes(grid, Of::Hexes, at));
    let objectives = list(Of::Records, &scenario.objectives, |objective| {
        Out::Record(entries([
            ("place", maybe(&objective.place)),
            ("at", at(&objective.at)),
            ("points", raw(objective.points)),
            ("held_by", maybe(&objective.held_by)),
        ]))
    });
    let exits = list(Of::Records, &scenario.exits, |exit| {
        let points = raw(exit.points);
        Out::Record(entries([("side", text(&exit.side)), ("at", at(&exit.at)), ("points", points)]))
    });
    let levels = list(Of::Records, &scenario.victory_levels, |level| {
        Out::Record(entries([("name", text(&level.name)), ("lead", raw(level.lead))]))
    });
    let bounds = scenario.map.bounds.map(|bounds| {
        let [from, to] = [bounds.from, bounds.to].map(|corner| Some(hex(grid, corner)));
        Out::Record(entries([("from", from), ("to", to)]))
    });
    let calendar = scenario.calendar.map(|calendar| {
        Out::Record(entries([("start", raw(calendar.start)), ("turn", raw(calendar.turn))]))
    });
    let mut owned: IndexMap<String, Vec<String>> = IndexMap::new();
    for (name, side) in &scenario.owners {
        owned.entry(side.clone()).or_default().push(name.clone());
    }
    Out::Table(entries([
        ("format", raw(FORMAT)),
        ("title", text(&scenario.title)),
        ("author", maybe(&scenario.author)),
        ("version", maybe(&scenario.version)),
        ("licence", maybe(&scenario.licence)),
        ("rules", text(&scenario.rules)),
        ("mods", Some(names(&scenario.mods))),
        ("script", maybe(&scenario.script)),
        ("sides", Some(names(&scenario.sides))),
        ("turns", raw(scenario.turns)),
        ("calendar", calendar),
        ("params", table(&scenario.params, |value| value.into())),
        ("briefing", maybe(&scenario.briefing)),
        ("briefings", table(&scenario.briefings, |it| text(it).expect("it is given"))),
        ("notes", maybe(&scenario.notes)),
        ("map", Some(map(&scenario.map))),
        ("bounds", bounds),
        ("units", Some(list(Of::Records, &scenario.units, |each| unit(grid, each)))),
        ("tracks", table(&scenario.tracks, track_value)),
        ("markers", table(&scenario.markers, |placed| markers(grid, placed))),
        ("owners", table(&owned, |owned| names(owned))),
        ("objectives", Some(objectives)),
        ("exits", Some(exits)),
        ("victory", Some(Out::Table(entries([("levels", Some(levels))])))),
        ("events", Some(list(Of::Records, &scenario.events, |each| event(grid, each)))),
        ("start", scenario.start.as_deref().map(start)),
    ]))
}

/// The hexes of one kind of marker: a list or, if any has a number, a list for each number.
fn markers(grid: &Grid, placed: &IndexMap<Hex, Option<i64>>) -> Out {
    let mut groups: IndexMap<Option<i64>, Vec<Hex>> = IndexMap::new();
    placed.iter().for_each(|(hex, number)| groups.entry(*number).or_default().push(*hex));
    if let (1, Some(plain)) = (groups.len(), groups.get(&None)) {
        return hexes(grid, Of::Hexes, plain);
    }
    let key = |number: &Option<i64>| number.map_or(PLAIN_MARKERS.into(), |n| n.to_string());
    Out::Record(groups.iter().map(|(n, at)| (key(n), hexes(grid, Of::Hexes, at))).collect())
}

fn start(start: &crate::scenario::Start) -> Out {
    let values = |values: &serde_json::Map<String, serde_json::Value>| {
        Some(Out::Table(values.iter().map(|(key, value)| (key.clone(), value.into())).collect()))
    };
    let parts = |parts: &IndexMap<String, f64>| {
        Out::Record(parts.iter().filter_map(|(part, n)| Some((part.clone(), raw(n)?))).collect())
    };
    let steps = list(Of::Records, &start.steps, |step| {
        let args = Out::from(&serde_json::Value::from(step.args.clone()));
        let args = Some(args).filter(|_| !step.args.is_empty());
        Out::Record(entries([("rule", text(&step.rule)), ("args", args)]))
    });
    Out::Table(entries([
        ("turn", raw(start.turn)),
        ("phase", maybe(&start.phase)),
        (
            "side",
            if let [side] = &start.sides[..] { text(side) } else { Some(names(&start.sides)) },
        ),
        ("stage", text(start.stage.name()).filter(|_| start.stage != Default::default())),
        ("underway", raw(true).filter(|_| start.underway)),
        ("scores", table(&start.scores, parts)),
        ("eliminated", Some(names(&start.eliminated))),
        ("exited", Some(names(&start.exited))),
        ("vars", values(&start.vars)),
        ("stores", values(&start.stores)),
        ("steps", Some(steps)),
    ]))
}

fn map(map: &Map) -> Out {
    let grid = &map.grid;
    let chains = |chains: &Vec<Vec<Hex>>| list(Of::Chains, chains, |c| hexes(grid, Of::Steps, c));
    Out::Table(entries([
        ("grid", Some(self::grid(grid, false))),
        ("terrain", Some(Out::Table(entries([("default", text(&map.default_terrain))])))),
        ("fields", Some(Out::Table(Vec::new()))),
        (
            "hexsides",
            table(&map.hexsides, |sides| list(Of::Hexsides, sides, |s| hexside(grid, *s))),
        ),
        ("routes", table(&map.routes, chains)),
        ("places", table(&map.places, |place| hexes(grid, Of::Hexes, place))),
        ("areas", table(&map.areas, |area| hexes(grid, Of::Hexes, area))),
        ("off_map", Some(hexes(grid, Of::Hexes, &in_columns(grid, &map.off_map)))),
        ("labels", Some(list(Of::Records, &map.labels, |each| label(grid, each)))),
        ("scan", map.scan.as_ref().map(scan)),
    ]))
}

fn scan(scan: &Scan) -> Out {
    let fit = scan.fit.map(|fit| {
        let [origin, across, down] = fit.parts().map(|[x, y]| raw(format!("[{x}, {y}]")));
        Out::Record(entries([("origin", origin), ("across", across), ("down", down)]))
    });
    Out::Table(entries([
        ("file", text(&scan.file)),
        ("opacity", raw(scan.opacity)),
        ("fit", fit),
        ("board", raw(true).filter(|_| scan.is_board)),
    ]))
}

/// Hexes in the order that makes the longest runs.
pub(super) fn in_columns<'a>(grid: &Grid, hexes: impl IntoIterator<Item = &'a Hex>) -> Vec<Hex> {
    let mut hexes: Vec<Hex> = hexes.into_iter().copied().collect();
    hexes.sort_by_key(|hex| grid.offset(*hex));
    hexes
}

fn label(grid: &Grid, label: &Label) -> Out {
    let (plain, [x, y]) = (Label::new("", label.at), label.offset);
    Out::Record(entries([
        ("text", text(&label.text)),
        ("at", Some(hex(grid, label.at))),
        ("offset", raw(format!("[{x}, {y}]")).filter(|_| label.offset != plain.offset)),
        ("size", raw(label.size).filter(|_| label.size != plain.size)),
        ("angle", raw(label.angle).filter(|_| label.angle != plain.angle)),
        ("style", word(label.style).filter(|_| label.style != plain.style)),
    ]))
}

/// Unless it is wanted `in_full`, the usual numbering is left out.
pub(super) fn grid(grid: &Grid, in_full: bool) -> Out {
    let numbering = Some(&grid.numbering).filter(|n| in_full || **n != Numbering::default());
    let numbering = numbering.map(|numbering| {
        Out::Record(entries([
            ("order", word(numbering.order)),
            ("first_column", raw(numbering.first_column)),
            ("first_row", raw(numbering.first_row)),
            ("reverse_columns", raw(numbering.reverse_columns)),
            ("reverse_rows", raw(numbering.reverse_rows)),
        ]))
    });
    let sheets = list(Of::Records, &grid.sheets, |sheet| {
        Out::Record(entries([
            ("prefix", text(&sheet.prefix)),
            ("column", raw(sheet.column)),
            ("row", raw(sheet.row)),
            ("columns", raw(sheet.columns)),
            ("rows", raw(sheet.rows)),
        ]))
    });
    let form = if numbering.is_none() && sheets.is_empty() { Out::Record } else { Out::Table };
    form(entries([
        ("top", word(grid.top)),
        ("shifted", word(grid.shifted)),
        ("columns", raw(grid.columns)),
        ("rows", raw(grid.rows)),
        ("numbering", numbering),
        ("sheets", Some(sheets)),
    ]))
}

fn unit(grid: &Grid, unit: &Unit) -> Out {
    let mut all = entries([
        ("id", text(&unit.id)),
        ("name", maybe(&unit.name)),
        ("side", text(&unit.side)),
        ("formation", maybe(&unit.formation)),
        ("kind", text(&unit.kind)),
    ]);
    all.extend(unit.fields.iter().map(|(key, value)| (key.clone(), value.into())));
    let arrives = unit.arrives.as_ref().map(|arrival| {
        let at = hexes(grid, Of::Hexes, &arrival.at);
        Out::Record(entries([
            ("turn", raw(arrival.turn)),
            ("at", Some(at)),
            ("box", maybe(&arrival.in_box)),
            ("in_transit", raw(true).filter(|_| arrival.in_transit)),
            ("via", maybe(&arrival.via)),
        ]))
    });
    let at = unit.at.map(|at| hex(grid, at));
    all.extend(entries([
        ("at", at),
        ("box", maybe(&unit.in_box)),
        ("arrives", arrives),
        ("deploys", maybe(&unit.deploys)),
    ]));
    Out::Record(all)
}

fn event(grid: &Grid, event: &Event) -> Out {
    Out::Table(entries([
        ("name", maybe(&event.name)),
        ("repeats", raw(true).filter(|_| event.repeats)),
        ("when", Some(trigger(&event.when))),
        ("then", Some(list(Of::Effects, &event.then, |each| effect(grid, each)))),
    ]))
}

fn trigger(when: &Trigger) -> Out {
    Out::Record(entries([
        ("turn", when.turn.and_then(raw)),
        ("before_turn", when.before_turn.and_then(raw)),
        ("entered", maybe(&when.entered)),
        ("taken", maybe(&when.taken)),
        ("losses", when.losses.and_then(raw)),
        ("side", maybe(&when.side)),
        ("flag", maybe(&when.flag)),
        ("roll", maybe(&when.roll)),
        ("at_most", when.at_most.and_then(raw)),
    ]))
}

fn effect(grid: &Grid, effect: &Effect) -> Out {
    let at = |at: &[Hex]| ("at", Some(hexes(grid, Of::Hexes, at)));
    // The first key names the effect, so it is written even when its list is empty.
    let ids = |ids: &[String]| if ids.is_empty() { raw("[]") } else { Some(names(ids)) };
    Out::Record(match effect {
        Effect::Message(message) => entries([("message", text(message))]),
        Effect::BringIn { units, at: hexes } => entries([("bring_in", ids(units)), at(hexes)]),
        Effect::Release(units) => entries([("release", ids(units))]),
        Effect::Terrain { terrain, at: hexes } => entries([("terrain", text(terrain)), at(hexes)]),
        Effect::Hexside { feature, present, at } => entries([
            (if *present { "add_hexside" } else { "remove_hexside" }, text(feature)),
            ("at", Some(list(Of::Hexsides, at, |side| hexside(grid, *side)))),
        ]),
        Effect::Score { side, points } => entries([("score", raw(points)), ("side", text(side))]),
        Effect::SetFlag(flag) => entries([("set_flag", text(flag))]),
        Effect::Finish { level, winner } => {
            entries([("finish", text(level)), ("winner", maybe(winner))])
        }
    })
}
