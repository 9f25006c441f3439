//! The chart viewer in play: a card that lies over the map, clear of the battle that it is about.

use std::sync::Arc;

use egui::{ComboBox, Frame, Key, Label, Rect, RichText, Sides, Ui, Vec2, vec2};

use super::berth::{Berth, Sight};
use super::preview::Foreseen;
use super::record;
use super::table::{Asked, Table};
use crate::editor::canvas::{Canvas, View};
use crate::editor::charts::{self, Found, Grid, Query};
use crate::editor::command::plain_key;
use crate::editor::{problems, theme};
use crate::game::{Answer, Attack, MarkedCell, Reading, UnitId};
use crate::hex::Hex;
use crate::problem::Problem;

/// The least width of the card's contents, and the most.
const WIDTH: [f32; 2] = [400.0, 600.0];
/// About the height of all but the chart, without a form and with one.
const TRIMMINGS: [f32; 2] = [190.0, 255.0];

#[derive(Default)]
pub struct Card {
    /// Whether the player has put the card away, so that attacks and rolls don't bring it out.
    pub is_put_away: bool,
    /// The roll on show, by its place in the log.
    roll: Option<usize>,
    what_if: Option<Query>,
    rolled: Asked<usize, (usize, Arc<Result<Reading, Problem>>)>,
    found: Asked<Query, Arc<Result<Found, Problem>>>,
    seen: Option<Seen>,
    /// The hexes of the battle that the roll was for, if it has just been fought.
    battle: Vec<Hex>,
    /// The last frame that Play mode was on show in.
    frame: u64,
    shown: Option<Subject>,
    berth: Berth,
}

/// The position that was on show in the last frame.
#[derive(Clone, Copy)]
struct Seen {
    number: u64,
    edition: u64,
    /// The length of its log.
    lines: usize,
    /// Whether a person had the move.
    in_hand: bool,
}

fn cell_at(table: &Table, place: usize) -> Option<&Arc<MarkedCell>> {
    table.now.chronicle.lines.get(place)?.roll.as_ref()?.cell.as_ref()
}

impl Card {
    /// Shows the roll at this place in the log.
    pub fn recall(&mut self, place: usize) {
        (self.roll, self.what_if) = (Some(place), None);
        self.battle.clear();
    }

    /// Takes a roll off the map, once the player has gone on to something else.
    pub fn move_on(&mut self, ui: &Ui) {
        let frame = ui.cumulative_frame_nr();
        if frame > std::mem::replace(&mut self.frame, frame) + 1 {
            // What was replayed while another mode showed is no news.
            (self.seen, self.roll) = (None, None);
        }
        let is_pressed = ui.input(|input| input.pointer.primary_pressed());
        if is_pressed && !self.berth.has_pointer(ui) || plain_key(ui, Key::Escape) {
            self.roll = None;
        }
    }

    pub fn is_browsing(&self) -> bool {
        self.what_if.is_some()
    }

    /// Where it was in the last frame, if it was on show.
    pub fn rect(&self) -> Option<Rect> {
        self.shown.as_ref().and(self.berth.rect)
    }

    /// Opens the list of charts, or closes it.
    pub fn browse(&mut self) {
        self.is_put_away = false;
        self.what_if = self.what_if.is_none().then(Query::default);
    }

    /// Brings out a new roll that a person made, or has to answer. After a jump along the timeline,
    /// only the last order's roll belongs to the position.
    fn follow(&mut self, table: &Table, in_hand: bool) {
        let (chronicle, edition) = (&table.now.chronicle, table.edition);
        let (number, lines) = (table.position(), chronicle.lines.len());
        let old = self.seen.replace(Seen { number, edition, lines, in_hand });
        let Some(old) = old.filter(|old| old.number != number) else { return };
        let is_jump = old.edition == edition;
        let last_order = table.now.orders.checked_sub(1).and_then(|it| chronicle.moments.get(it));
        let from = last_order.filter(|_| is_jump).map_or(0, |order| order.lines).max(old.lines);
        let new = (from..lines).rfind(|place| cell_at(table, *place).is_some());
        let new = new.filter(|_| (old.in_hand || in_hand) && !self.is_put_away);
        if new.is_some() {
            self.battle = if is_jump { Vec::new() } else { table.last_attack.clone() };
        }
        self.roll = new.or(self.roll.filter(|place| !is_jump && !old.in_hand && *place < lines));
    }
}

/// What the card shows.
#[derive(Clone)]
enum Subject {
    WhatIf(Arc<Result<Found, Problem>>),
    Attack(Arc<Foreseen>),
    Roll(usize, Arc<Result<Reading, Problem>>),
}

/// While the rules are being asked again, what was on show stands in.
fn subject(card: &mut Card, table: &Table) -> Option<Subject> {
    let last = card.shown.take();
    if let Some(query) = card.what_if.clone() {
        let found = card.found.get(table, query.clone(), move |game| query.ask(game).into());
        return found.cloned().map(Subject::WhatIf).or(last);
    }
    let foreseen = table.preview.shown.clone().filter(|it| !matches!(it.reading, Ok(None)));
    if let Some(foreseen) = foreseen.filter(|_| !card.is_put_away) {
        return Some(Subject::Attack(foreseen));
    }
    let place = card.roll?;
    let cell = cell_at(table, place)?.clone();
    let read = card.rolled.get(table, place, move |game| (place, game.read_roll(&cell).into()));
    let read = read.filter(|read| read.0 == place);
    let last = last.filter(|last| matches!(last, Subject::Roll(old, _) if *old == place));
    read.map(|read| Subject::Roll(place, read.1.clone())).or(last)
}

/// The hexes of the battle, and those that the player has to choose among for it.
fn in_question(card: &Card, table: &Table, subject: &Subject) -> Sight {
    let at = |unit: &UnitId| table.unit(*unit).at;
    let is_passing = table.preview.is_passing;
    let foreseen = table.preview.shown.as_ref();
    if let Some(foreseen) = foreseen.filter(|_| !is_passing || !card.is_browsing()) {
        let others = table.draft.candidates().units;
        let wanted = others.iter().filter(|_| !is_passing).filter_map(at).collect();
        let Attack { units, hexes, .. } = &foreseen.attack;
        return Sight {
            needed: units.iter().filter_map(at).chain(hexes.clone()).collect(),
            wanted,
        };
    }
    let is_aftermath = matches!(subject, Subject::Roll(..)) && !card.battle.is_empty();
    let choices =
        table.draft.choices().filter(|_| is_aftermath).filter_map(|choice| match choice {
            Answer::Hex(hex) => Some(*hex),
            Answer::Unit(unit) => at(unit),
            Answer::Move(order) => order.path.last().copied(),
            _ => None,
        });
    let needed = card.battle.iter().copied().filter(|_| card.roll.is_some()).collect();
    Sight { needed, wanted: choices.collect() }
}

/// Lays the card somewhere in `room`, which is the map and the panel on its right.
pub fn show(
    ui: &Ui,
    table: &mut Table,
    view: &View,
    canvas: &mut Canvas,
    room: Rect,
    in_hand: bool,
) {
    let mut card = std::mem::take(&mut table.card);
    card.follow(table, in_hand);
    let subject = subject(&mut card, table);
    match &subject {
        Some(subject) => {
            let is_aiming = matches!(subject, Subject::Attack(_));
            let sight = in_question(&card, table, subject);
            let area = card.berth.area(ui, view, canvas, room, sight, is_aiming);
            let frame = Frame::popup(ui.style()).inner_margin(8);
            let contents = |ui: &mut Ui| contents(ui, &mut card, table, subject, room.size());
            let rect = area.show(ui, |ui| frame.show(ui, contents)).response.rect;
            card.berth.took(ui, rect);
        }
        None if card.roll.is_none() => card.berth.leave(),
        None => {}
    }
    table.card = Card { shown: subject, ..card };
}

fn contents(ui: &mut Ui, card: &mut Card, table: &Table, subject: &Subject, outer: Vec2) {
    let trimmings = TRIMMINGS[usize::from(card.is_browsing())];
    let room = vec2(WIDTH[1].min(outer.x - 20.0), (outer.y - trimmings).max(120.0));
    // The card hides less with smaller text, so the text is large only on a small chart.
    let snug = vec2(WIDTH[0] + 60.0, room.y.min(260.0));
    let found =
        if let Subject::WhatIf(found) = subject { found.as_ref().as_ref().ok() } else { None };
    let reading = match subject {
        Subject::WhatIf(found) => found.as_ref().as_ref().map(|_| None),
        Subject::Attack(foreseen) => foreseen.reading.as_ref().map(Option::as_ref),
        Subject::Roll(_, reading) => reading.as_ref().as_ref().map(Some),
    };
    let grid = reading.and_then(|reading| match (found, reading) {
        (Some(found), _) => found.grid(ui, snug).map(Some),
        (None, reading) => Ok(reading.map(|it| Grid::new(ui, &it.chart, Some(it), snug))),
    });
    let width = grid.as_ref().ok().and_then(Option::as_ref).map_or(0.0, |grid| {
        let size = grid.size();
        size.x + if size.y > room.y { ui.spacing().scroll.allocated_width() } else { 0.0 }
    });
    ui.set_width(width.max(WIDTH[0] + if found.is_some() { 60.0 } else { 0.0 }).min(room.x));
    ui.set_max_height(outer.y);
    let reading = reading.ok().flatten();
    heading(ui, card, table, subject, found, reading);
    if let (Some(query), Some(found)) = (&mut card.what_if, found) {
        query.form(ui, found, 2);
    }
    match (grid, found, reading) {
        (Err(problem), ..) => problems::link(ui, problem),
        (Ok(Some(grid)), Some(found), _) => found.show(ui, &grid, room),
        (Ok(Some(grid)), None, Some(reading)) => charts::reading(ui, reading, &grid, room),
        _ => {}
    }
}

fn heading(
    ui: &mut Ui,
    card: &mut Card,
    table: &Table,
    subject: &Subject,
    found: Option<&Found>,
    reading: Option<&Reading>,
) {
    let title = |ui: &mut Ui| {
        if let (Some(query), Some(found)) = (&mut card.what_if, found) {
            let list = ComboBox::from_id_salt("chart").selected_text(found.title());
            list.show_ui(ui, |ui| query.list(ui, found)).response.accessible_name("Chart");
            ui.label(theme::title(ui, "What if"));
        }
        if let Subject::Roll(place, _) = subject {
            // The rolls just before it were made for the same result.
            let rolls =
                (0..=*place).rev().map_while(|at| table.now.chronicle.lines.get(at)?.roll.as_ref());
            let mut faces: Vec<u32> =
                rolls.flat_map(|it| it.faces.iter().rev()).take(4).copied().collect();
            faces.reverse();
            ui.spacing_mut().item_spacing.x = 4.0;
            faces.into_iter().for_each(|face| record::die(ui, face));
        }
        if let Some(Reading { aid, summary, .. }) = reading {
            let text = if summary.is_empty() { &aid.title } else { summary };
            ui.add(Label::new(RichText::new(text).font(theme::serif(15.0))).truncate());
        }
    };
    let buttons = |ui: &mut Ui| {
        // The card would be gone before the pointer reached them.
        if matches!(subject, Subject::Attack(_)) && table.preview.is_passing {
            return (false, false);
        }
        let closes = ui.button("✖").accessible_name("Close the chart").clicked();
        let help = "Try other values on this chart, or look at another.";
        (closes, reading.is_some() && ui.button("What if…").on_hover_text(help).clicked())
    };
    let height = if matches!(subject, Subject::Roll(..)) { 30.0 } else { 24.0 };
    match (Sides::new().height(height).shrink_left().truncate().show(ui, title, buttons).1, subject)
    {
        ((true, _), Subject::WhatIf(_)) => card.what_if = None,
        ((true, _), Subject::Attack(_)) => (card.is_put_away, card.roll) = (true, None),
        ((true, _), Subject::Roll(..)) => card.roll = None,
        ((_, true), _) => card.what_if = reading.map(Query::from_reading),
        _ => return,
    }
    ui.request_repaint();
}
