//! The panel that asks the pending decision, or tells the result.

use egui::{Button, Color32, Frame, Label, Margin, Rect, RichText, Ui, Vec2, vec2};

use super::shown::Notice;
use super::table::Table;
use super::{Seats, battle, buttons, menu, record, why};
use crate::editor::canvas::Swatch;
use crate::editor::{form, problems, theme};
use crate::game::{Answer, GameResult, UnitId, UnitStatus};
use crate::state::number_text;

/// A box as wide as the panel.
pub fn card<R>(ui: &mut Ui, fill: Color32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(fill).stroke((1.0, theme::of(ui).rule)).corner_radius(4);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        add(ui)
    };
    frame.inner_margin(Margin::symmetric(10, 8)).show(ui, filled).inner
}

pub fn show(ui: &mut Ui, table: &mut Table, seats: &mut Seats) {
    for line in table.now.view.status.iter().filter(|_| !table.is_over()) {
        theme::note(ui, line);
    }
    ui.separator();
    let in_hand = table.awaits_person(seats);
    if table.looks_back {
        card(ui, theme::of(ui).chosen, |ui| {
            ui.label(match table.is_match {
                true => "This is an earlier position. A match goes on only from its last.",
                false => "This is an earlier position. An order given here starts a new line of play, and the old one is kept.",
            })
        });
    }
    if let Some(result) = &table.now.result {
        verdict(ui, table, result);
    } else if in_hand {
        question(ui, table);
    } else {
        let side = table.side_title(&table.draft.decision.side);
        let state = if table.pause.is_on() { "is paused" } else { "is playing" };
        ui.label(RichText::new(format!("{side}: the computer {state}.")).size(14.5));
        seats.choose_speed(ui);
        if ui.button(if table.pause.is_on() { "Go on" } else { "Pause" }).clicked() {
            table.pause.set(!table.pause.is_on());
            table.order("The computer is thinking", |umpire| umpire.notice = None);
        }
    }
    table.notice.iter().for_each(|told| notice(ui, table, told));
    if in_hand {
        answer(ui, table);
    }
    reinforcements(ui, table, in_hand);
    let reader = Some(&*table.draft.decision.side).filter(|_| in_hand);
    if let Some(briefing) = table.scenario.briefing_for(reader) {
        ui.collapsing(theme::title(ui, "Briefing"), |ui| theme::note(ui, &briefing));
    }
    if let Some(notes) = &table.scenario.notes {
        ui.collapsing(theme::title(ui, "Designer's notes"), |ui| theme::note(ui, notes.trim()));
    }
}

pub fn notice(ui: &mut Ui, table: &Table, notice: &Notice) {
    let alarm = theme::of(ui).sheet.lerp_to_gamma(theme::of(ui).error, 0.08);
    match notice {
        Notice::Note(text) => drop(card(ui, theme::of(ui).sheet, |ui| ui.label(text))),
        Notice::Refused(refusal) => card(ui, alarm, |ui| why::refusal(ui, refusal)),
        Notice::Barred(way) => card(ui, alarm, |ui| way.pinned(ui, table)),
        Notice::Failed(fault) => card(ui, alarm, |ui| {
            problems::link(ui, fault);
            let then = match table.line.version {
                None if !table.is_match => "replay under the open scenario",
                _ => "play on from here",
            };
            theme::note(
                ui,
                &format!("A script failed, so the game stands as it was. Mend it, and {then}."),
            );
        }),
    }
}

/// Who won and why: the rules' reason, what the lead was worth, and where the points came from.
fn verdict(ui: &mut Ui, table: &Table, result: &GameResult) {
    card(ui, theme::of(ui).sheet.lerp_to_gamma(theme::BRASS, 0.3), |ui| {
        let winner = result.winner.as_ref().map(|side| table.side_title(side));
        ui.heading(winner.map_or(result.level.clone(), |side| format!("{side} wins")));
        if winner.is_some() {
            ui.label(theme::title(ui, &result.level));
        }
        result.reason.iter().for_each(|reason| drop(ui.label(reason)));
        for score in result.scores.iter().filter(|score| !score.parts.is_empty()) {
            let (side, parts) = (table.side_title(&score.side), record::listed(&score.parts));
            ui.label(format!("{side} points: {parts}."));
        }
        for level in &table.scenario.victory_levels {
            theme::note(ui, &format!("{}: a lead of {}", level.name, number_text(level.lead)));
        }
    });
}

/// The prompt, and the options that are words or numbers.
fn question(ui: &mut Ui, table: &mut Table) {
    buttons::back(ui, table);
    let decision = &table.draft.decision;
    let prompt = decision.prompt.clone().unwrap_or_else(|| format!("Choose: {}.", decision.kind));
    ui.label(RichText::new(format!("{}: {prompt}", table.side_title(&decision.side))).size(14.5));
    buttons::words(ui, table);
    buttons::set(ui, table);
}

/// The answer so far: units to pick, the move, the attack or the set.
fn answer(ui: &mut Ui, table: &mut Table) {
    menu::in_panel(ui, table);
    if table.draft.attack.hexes.is_empty() {
        mover(ui, table);
    }
    let unit = |choice: &Answer| if let Answer::Unit(unit) = choice { Some(*unit) } else { None };
    let mut units: Vec<UnitId> = table.draft.choices().filter_map(unit).collect();
    // A set's rows stay where they are while it is picked.
    if table.draft.decision.set.is_none() {
        units.sort_by_key(|id| !table.draft.is_open(&Answer::Unit(*id)));
    }
    if !units.is_empty() && !table.draft.listed.is_empty() {
        theme::note(ui, "Click a marked hex for it, or pick another unit:");
    }
    for id in units {
        let (choice, opacity) = (Answer::Unit(id), ui.opacity());
        ui.multiply_opacity(if table.draft.is_open(&choice) { 1.0 } else { buttons::CLOSED });
        if unit_button(ui, table, id, table.draft.set.contains(&choice)) {
            table.input(move |umpire| umpire.pick(choice));
        }
        ui.set_opacity(opacity);
    }
    // A mover with nothing to attack is told nothing of attacks, unless it tries one.
    let is_begun = !table.draft.attack.hexes.is_empty();
    let is_out_of_reach = table.draft.sole_mover().is_some() && table.draft.proposals.is_empty();
    if table.draft.decision.attacks && (is_begun || !is_out_of_reach) {
        battle::show(ui, table);
    }
}

/// The units from which the one to move is chosen, its turns and its ways off the map.
fn mover(ui: &mut Ui, table: &mut Table) {
    let Some(chosen) = table.draft.unit else {
        if !table.draft.decision.movers.is_empty() {
            theme::note(ui, "Click or drag a unit to see where it can go.");
        }
        return;
    };
    let (at, listed) = (table.unit(chosen).at, &table.draft.listed);
    if table.draft.sole_mover().is_some() && at.is_some() {
        unit_card(ui, table, chosen, &super::overlay::facts(table, chosen));
    }
    let is_free = listed.is_empty() && table.draft.sole_mover().is_none();
    let in_stack = |id: &UnitId| is_free && at.is_some() && table.unit(*id).at == at;
    let shown: Vec<UnitId> =
        table.ids.iter().copied().filter(|id| listed.contains(id) || in_stack(id)).collect();
    for id in shown {
        if unit_button(ui, table, id, id == chosen) {
            table.input(move |umpire| umpire.take_up(id));
        }
    }
    let mut exit = None;
    let turns = table.draft.ways.iter().filter(|way| way.order.path.is_empty());
    let mut turns: Vec<_> = turns.filter_map(|way| Some((way.order.facing?, way))).collect();
    turns.sort_by_key(|turn| turn.0);
    if !turns.is_empty() {
        theme::note(ui, "Or only turn, to face:");
        ui.horizontal_wrapped(|ui| {
            for (direction, way) in turns {
                let name = table.now.map.grid.top.compass()[usize::from(direction) - 1];
                let cost =
                    way.cost.map(|cost| format!(" ({})", number_text(cost))).unwrap_or_default();
                if ui
                    .button(format!("{name}{cost}"))
                    .accessible_name(format!("Face {name}"))
                    .clicked()
                {
                    exit = Some(Answer::Move(way.order.clone()));
                }
            }
        });
    }
    for way in table.draft.ways.iter().filter(|way| way.order.exit) {
        let cost =
            way.cost.map(|cost| format!(" (cost {})", number_text(cost))).unwrap_or_default();
        if ui.button(format!("Leave the map from {}{cost}", table.label(way.hex))).clicked() {
            exit = Some(Answer::Move(way.order.clone()));
        }
    }
    exit.into_iter().for_each(|order| table.input(|umpire| umpire.give(order)));
}

fn reinforcements(ui: &mut Ui, table: &mut Table, in_hand: bool) {
    // A unit with a zone is no reinforcement: the map shows where it is to be set up.
    let is_waiting = |id: &UnitId| {
        table.now.view.statuses[id.index()] == UnitStatus::Waiting
            && (table.unit(*id).deploys.is_none() || table.draft.decision.movers.contains(id))
    };
    let (due, later): (Vec<UnitId>, Vec<UnitId>) = (table.ids.iter().copied().filter(is_waiting))
        .partition(|id| in_hand && table.draft.decision.movers.contains(id));
    if !due.is_empty() {
        theme::section(ui, "Ready to enter");
        theme::note(ui, "Click one, and then a marked hex.");
    }
    for id in due {
        if unit_button(ui, table, id, table.draft.unit == Some(id)) {
            table.input(move |umpire| umpire.take_up(id));
        }
    }
    if !later.is_empty() {
        ui.add_space(6.0);
        let header = egui::CollapsingHeader::new(theme::title(
            ui,
            &format!("Yet to arrive ({})", later.len()),
        ));
        header.id_salt("later").show(ui, |ui| {
            for id in later {
                let when = table.unit(id).arrives.as_ref().map(|arrival| {
                    let place = match &arrival.in_box {
                        Some(name) => format!("in {}", table.catalog.box_title(name)),
                        None => format!("at {}", form::labels(&table.now.map.grid, &arrival.at)),
                    };
                    format!("Turn {} {place}", arrival.turn)
                });
                unit_card(ui, table, id, when.as_deref().unwrap_or("Not scheduled"));
            }
        });
    }
}

/// A row with a unit's counter and name. Says whether it was clicked.
pub fn unit_button(ui: &mut Ui, table: &Table, id: UnitId, selected: bool) -> bool {
    let unit = table.unit(id);
    let button = Button::selectable(
        selected,
        (egui::Atom::custom(egui::IdSalt::new("counter"), vec2(30.0, 30.0)), unit.title()),
    );
    let place = match (unit.at, &unit.in_box, &unit.arrives) {
        (Some(hex), ..) => table.label(hex),
        (_, Some(name), _) => table.catalog.box_title(name).into(),
        (.., Some(due)) if due.in_transit => "In transit".into(),
        _ => String::new(),
    };
    let button = button.shortcut_text(place).truncate().min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add(button).accessible_name(unit.title());
    if ui.is_rect_visible(response.rect) {
        let center = response.rect.left_center() + vec2(22.0, 0.0);
        Swatch::Counter(unit).paint(
            ui.painter(),
            &table.scene(),
            Rect::from_center_size(center, Vec2::splat(30.0)),
        );
    }
    response.clicked()
}

/// A unit's counter and name, over a line about it.
pub fn unit_card(ui: &mut Ui, table: &Table, id: UnitId, about: &str) {
    ui.horizontal(|ui| {
        Swatch::Counter(table.unit(id)).show(ui, &table.scene(), 40.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(table.unit(id).title()).wrap());
            theme::note(ui, about);
        });
    });
}
