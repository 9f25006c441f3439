//! What play draws on the map, and says of the hex under the pointer.

use std::collections::HashSet;

use egui::{Color32, Pos2};

use super::draft::Spot;
use super::prompt;
use super::shown::Zone;
use super::table::Table;
use crate::catalog::CounterSlot;
use crate::draw::marker;
use crate::editor::canvas::{View, side_color};
use crate::editor::tool::title_of;
use crate::editor::{status, theme};
use crate::game::{Answer, UnitId};
use crate::hex::Hex;
use crate::state::number_text;

/// What has been picked.
pub const PICKED: Color32 = Color32::from_rgb(0xff, 0xd2, 0x1f);

pub fn spot(view: &View, table: &Table, at: Pos2) -> Spot {
    let (hex, units) = (view.hex_at(at), &table.now.view.units);
    let top = || units.iter().rposition(|unit| unit.at.is_some() && unit.at == hex);
    let unit = view.unit_at(at).or_else(top);
    let hex = unit.and_then(|unit| units[unit].at).or(hex);
    // A click on the chosen counter itself is not for turning it.
    let is_own = table.draft.unit.is_some_and(|unit| table.unit(unit).at == hex);
    let middle = view.radius() * if is_own { 0.6 } else { 0.35 };
    let toward = hex.filter(|hex| view.center(*hex).distance(at) > middle).and_then(|hex| {
        let gap =
            |way: &u8| view.center(hex.neighbors()[usize::from(*way) - 1]).distance(at) as u32;
        (1..=6).min_by_key(gap)
    });
    Spot { hex, hexside: view.hexside_at(at), unit: unit.map(|unit| table.ids[unit]), toward }
}

/// Draws the overlays, and gives the status bar's two texts: the hex pointed at, and a hint.
pub fn show(view: &View, table: &mut Table, in_hand: bool) -> (String, String) {
    let pointed = view.pointer().map(|at| spot(view, table, at));
    let hex = pointed.and_then(|spot| spot.hex);
    let is_drafting = table.draft.ways.iter().any(|way| way.cost.is_some())
        || !table.draft.attack.hexes.is_empty();
    for trace in table.traces.iter().filter(|_| !is_drafting) {
        let is_latest = table.traces.last().is_some_and(|last| last.order == trace.order);
        let side = side_color(&view.response.ctx, &table.scene(), &trace.side)
            .lerp_to_gamma(theme::LIGHT.ink, 0.35);
        match is_latest {
            true => {
                view.arrow(&trace.path, if trace.is_attack { view.colors.hostile } else { PICKED })
            }
            false => view.trail(
                &trace.path,
                if trace.is_attack { view.colors.hostile } else { side }.gamma_multiply(0.6),
            ),
        }
    }
    for Zone { name, side, units, hexes } in &table.now.zones {
        let color = side_color(&view.response.ctx, &table.scene(), side);
        view.zone(hexes, &format!("{name}: {units} to set up"), color, None);
    }
    for exit in &table.scenario.exits {
        let color = side_color(&view.response.ctx, &table.scene(), &exit.side);
        exit.at.iter().for_each(|hex| view.tag(*hex, "Exit", color));
    }
    if in_hand {
        choices(view, table);
        moves(view, table, pointed);
        attack(view, table);
    }
    // The rules explain the cheapest way, which one that is chosen or turned need not be.
    let chosen = pointed.and_then(|spot| table.draft.way_at(spot)).map(|way| &way.order);
    let is_cheapest = chosen == hex.and_then(|hex| table.draft.way_to(hex)).map(|way| &way.order);
    let explained = hex.filter(|_| is_cheapest && table.draft.begun.is_empty());
    let way = in_hand.then(|| super::why::point(view, table, explained)).flatten();
    let Some(hex) = hex else { return (String::new(), hint(table, in_hand).into()) };
    view.outline(hex, theme::LIGHT.ink.gamma_multiply(0.6));
    let is_here = |id: &&UnitId| table.unit(**id).at == Some(hex);
    let stack: Vec<UnitId> = table.ids.iter().rev().filter(is_here).copied().collect();
    let has_menu = table.draft.menu.as_ref().is_some_and(|menu| stack.contains(&menu.unit));
    let markers = marker::named_at(&table.scene(), hex);
    if way.is_some() || !(stack.is_empty() && markers.is_empty() || has_menu) {
        view.tooltip_beside(table.card.rect(), |ui| {
            stack.iter().for_each(|unit| prompt::unit_card(ui, table, *unit, &facts(table, *unit)));
            for (name, help) in &markers {
                ui.label(name);
                if !help.is_empty() {
                    theme::note(ui, help);
                }
            }
            way.iter().for_each(|way| way.tooltip(ui));
        });
    }
    (
        status::describe(&table.scene(), &table.now.view.owners, hex),
        way.map_or_else(|| hint(table, in_hand).into(), |way| way.summary()),
    )
}

fn hint(table: &Table, in_hand: bool) -> &'static str {
    match &table.draft {
        _ if in_hand && table.card.is_browsing() => {
            "A what-if changes nothing. Close it to give orders with the keys."
        }
        draft if in_hand && draft.rolls_at().is_some() => {
            "Click the target again, or press Enter, to roll. Esc starts again."
        }
        draft if in_hand && draft.has_facing() => {
            "Click a green hex near the side that the unit is to face. Shift+click goes by way of a hex."
        }
        draft if in_hand && draft.decision.attacks && draft.is_one_attack() => {
            match draft.ways.is_empty() {
                true => "Click a red hex to attack it.",
                false => "Click a green hex to move there, or a red one to attack it.",
            }
        }
        draft if in_hand && draft.decision.set.is_some() => {
            "Click to add or take out. A picks all, and Enter confirms."
        }
        draft if in_hand && draft.has_actions() => "Click a marked counter to see what it can do.",
        draft
            if in_hand
                && (draft.sole_mover().is_some()
                    || draft.listed.len() == 1
                        && draft.choices().all(|it| !matches!(it, Answer::Unit(_)))) =>
        {
            "Click a marked hex to move there."
        }
        draft if in_hand && !draft.listed.is_empty() => {
            "Click a marked hex to put the chosen unit there, or click another unit."
        }
        draft if in_hand && draft.unit.is_some() => {
            "Click a marked hex to move there, or Shift+click to go by way of it. Click the stack again for its next unit."
        }
        draft if in_hand && draft.choices().any(|choice| matches!(choice, Answer::Unit(_))) => {
            "Click a marked counter, or its line in the panel."
        }
        draft if in_hand && draft.decision.attacks => {
            "Click attackers and hexes to add them or take them out. Esc starts again."
        }
        _ => "Drag with the right button to pan. Hold Ctrl and scroll to zoom.",
    }
}

/// A unit's kind and formation, with the fields that say something about it.
pub fn facts(table: &Table, id: UnitId) -> String {
    let (unit, catalog) = (table.unit(id), &table.catalog);
    let mut facts = vec![title_of(&catalog.kinds, &unit.kind).to_owned()];
    facts.extend(unit.formation.clone());
    for field in
        catalog.fields_of(&unit.kind).filter(|field| !field.internal || field.counter.is_some())
    {
        match unit.fields.get(&field.name).unwrap_or(&field.default) {
            serde_json::Value::Null => facts.push(format!("{} unknown", field.title)),
            serde_json::Value::Bool(set) => facts.extend(set.then(|| field.title.clone())),
            _ if field.is_picture() || field.counter == Some(CounterSlot::Facing) => {}
            value if *value == field.default && !field.is_printed() => {}
            value => facts.push(format!("{} {}", field.title, crate::editor::form::written(value))),
        }
    }
    facts.join(" · ")
}

/// The options and set items that are things on the map.
fn choices(view: &View, table: &Table) {
    let draft = &table.draft;
    draft
        .decision
        .about
        .iter()
        .for_each(|unit| view.outline_unit(unit.index(), view.colors.hostile));
    draft.ready.iter().for_each(|unit| view.outline_unit(unit.index(), view.colors.open));
    for choice in draft.choices().filter(|choice| draft.is_open(choice)) {
        let color = if draft.set.contains(choice) { PICKED } else { view.colors.open };
        match choice {
            Answer::Unit(unit) => view.outline_unit(unit.index(), color),
            Answer::Action(action) if color == PICKED => {
                view.outline_unit(action.unit.index(), color)
            }
            Answer::Hexside(hexside) => view.mark_hexside(*hexside, color),
            Answer::Hex(hex) => {
                view.tint(*hex, color.gamma_multiply(0.3));
                view.outline(*hex, color);
            }
            _ => {}
        }
    }
    draft.listed.iter().for_each(|unit| view.outline_unit(unit.index(), view.colors.open));
    draft.menu.iter().for_each(|menu| view.outline_unit(menu.unit.index(), PICKED));
}

fn moves(view: &View, table: &Table, pointed: Option<Spot>) {
    let (draft, Some(id)) = (&table.draft, table.draft.unit) else { return };
    let unit = table.unit(id);
    unit.at.iter().for_each(|hex| view.tint(*hex, PICKED.gamma_multiply(0.7)));
    view.outline_unit(id.index(), PICKED);
    let (pointed, mut ghost) = (pointed.and_then(|spot| draft.way_at(spot)), unit.clone());
    let fields = table.catalog.fields.iter().filter(|it| it.counter == Some(CounterSlot::Facing));
    let facing = pointed.and_then(|way| way.order.facing);
    ghost.fields.extend(fields.filter_map(|field| Some((field.name.clone(), facing?.into()))));
    let lifted = view.pointer().filter(|_| draft.is_lifted);
    if let Some(at) = pointed.map(|way| view.center(way.hex)).or(lifted) {
        view.ghost(&table.scene(), &ghost, at);
    }
    let path = pointed.map_or(&draft.begun, |way| &way.order.path);
    view.arrow(&unit.at.iter().chain(path).copied().collect::<Vec<_>>(), PICKED);
    let has_long = draft.ways.iter().any(|way| way.cost.is_none() && way.order.path.len() > 1);
    let priced = draft.ways.iter().filter(|way| way.cost.is_some() && !way.order.exit);
    let mut region: HashSet<Hex> = priced.map(|way| way.hex).collect();
    region.extend(unit.at.filter(|_| !region.is_empty()));
    view.border(&region, view.colors.open);
    let mut marked = HashSet::new();
    let ways = draft.ways.iter().filter(|way| way.order.exit || !way.order.path.is_empty());
    for way in
        pointed.into_iter().chain(ways).filter(|way| marked.insert((way.hex, way.order.exit)))
    {
        match way.cost {
            _ if way.order.exit => view.outline(way.hex, theme::LIGHT.warning),
            Some(cost) => {
                view.tint(way.hex, view.colors.open.gamma_multiply(0.24));
                view.tag(way.hex, &number_text(cost), theme::LIGHT.accent);
            }
            None => {
                view.tint(way.hex, view.colors.open.gamma_multiply(0.4));
                view.outline(way.hex, view.colors.open);
                if has_long {
                    view.tag(way.hex, &way.order.path.len().to_string(), theme::LIGHT.accent);
                }
            }
        }
    }
}

fn attack(view: &View, table: &Table) {
    let (picked, open) = (&table.draft.attack, table.draft.candidates());
    let targets = table.draft.targets();
    // In a crowd, counters hide most of their hex.
    if table.draft.is_one_attack() {
        let units = table.now.view.units.iter().enumerate();
        let under_threat =
            units.filter(|(_, unit)| unit.at.is_some_and(|at| targets.contains(&at)));
        under_threat.for_each(|(unit, _)| view.outline_unit(unit, view.colors.hostile));
    }
    for hex in &targets {
        view.tint(*hex, view.colors.hostile.gamma_multiply(0.3));
        view.outline(*hex, view.colors.hostile.gamma_multiply(0.55));
    }
    let is_begun = !(picked.units.is_empty() && picked.hexes.is_empty());
    let is_marked = |unit: &UnitId| {
        table.draft.unit == Some(*unit) || !is_begun && table.draft.decision.about.contains(unit)
    };
    for unit in open.units.iter().chain(&table.draft.rivals()).filter(|unit| !is_marked(unit)) {
        view.outline_unit(unit.index(), view.colors.open);
    }
    for hex in &picked.hexes {
        view.tint(*hex, view.colors.hostile.gamma_multiply(0.7));
        view.outline(*hex, view.colors.hostile);
    }
    picked.units.iter().for_each(|unit| view.outline_unit(unit.index(), PICKED));
    for from in picked.units.iter().filter_map(|unit| table.unit(*unit).at) {
        picked.hexes.iter().for_each(|hex| view.arrow(&[from, *hex], view.colors.hostile));
    }
    let from = picked.units.iter().find_map(|unit| table.unit(*unit).at);
    if let Some((hex, from)) = table.draft.rolls_at().zip(from) {
        view.caption(hex, from, "Click to roll", PICKED);
    }
}
