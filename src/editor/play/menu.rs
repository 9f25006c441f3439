//! Choices beside a counter on the map: a unit's actions, or the answers to a question about it.

use egui::{
    Align2, Area, Button, CollapsingHeader, Frame, Id, Order, Rect, RichText, Ui, Vec2, vec2,
};

use super::draft::{Choice, Draft};
use super::table::Table;
use super::umpire::Umpire;
use super::{buttons, prompt};
use crate::editor::canvas::{Swatch, View};
use crate::editor::theme;
use crate::game::{Answer, UnitId};

const WIDTH: f32 = 208.0;
const COUNTER: f32 = 32.0;
/// The most counters of a stack that a menu shows, and the most units that the panel lists unasked.
const MOST_UNITS: usize = 10;
/// A question with more answers than this is left to the panel.
const MOST_WORDS: usize = 6;

#[derive(Clone)]
pub struct Menu {
    pub unit: UnitId,
    choices: Vec<Choice>,
    /// The units of its hex that have actions, the topmost first.
    stack: Vec<UnitId>,
}

impl Draft {
    fn actions_of(&self, unit: UnitId) -> impl Iterator<Item = &Answer> {
        self.choices().filter(move |it| matches!(it, Answer::Action(action) if action.unit == unit))
    }

    pub fn has_actions(&self) -> bool {
        self.choices().any(|choice| matches!(choice, Answer::Action(_)))
    }
}

impl Umpire {
    /// Those that have actions, of a unit and the others in its hex.
    fn actors_with(&self, unit: UnitId) -> Vec<UnitId> {
        let hex = self.unit(unit).at;
        let acts = |id: &UnitId| {
            (*id == unit || hex.is_some() && self.unit(*id).at == hex)
                && self.draft.actions_of(*id).next().is_some()
        };
        self.ids.iter().rev().copied().filter(acts).collect()
    }

    pub(super) fn open_menu(&mut self, unit: UnitId) {
        let mut choices: Vec<Choice> =
            self.draft.actions_of(unit).map(|action| self.choice(action)).collect();
        if self.draft.offers(&Answer::Unit(unit)) {
            choices.push(Choice { text: "Choose".into(), ..self.choice(&Answer::Unit(unit)) });
        }
        self.draft.menu = Some(Menu { unit, choices, stack: self.actors_with(unit) });
    }

    /// Opens the menu that a click on a counter means, and gives its unit. That is the counter's
    /// own, or else one from its stack. A second click closes it.
    pub(super) fn click_for_menu(&mut self, clicked: Option<UnitId>) -> Option<UnitId> {
        let (open, clicked) = (self.draft.menu.take().map(|menu| menu.unit), clicked?);
        let stack = self.actors_with(clicked);
        let is_idle = !self.draft.offers(&Answer::Unit(clicked)) && !self.may_move(clicked);
        let unit = match stack.contains(&clicked) {
            true => clicked,
            false => *stack.first().filter(|_| is_idle)?,
        };
        if open != Some(unit) {
            self.open_menu(unit);
        }
        Some(unit)
    }
}

/// Shows the open menu or, beside the unit that it is about, a question that only words answer.
/// `off_map` is where the menu's counter lies, if that is under the map.
pub fn on_map(ui: &Ui, view: &View, table: &mut Table, off_map: Option<Rect>) {
    let Draft { menu, decision, .. } = &table.draft;
    let is_word = |option: &Answer| matches!(option, Answer::Label(_) | Answer::Number(_));
    let has_family = decision.attacks || !decision.movers.is_empty() || decision.set.is_some();
    let are_words =
        !has_family && decision.options.len() <= MOST_WORDS && decision.options.iter().all(is_word);
    if let Some(menu) = menu.clone() {
        beside(ui, view, table, menu.unit, off_map, |ui, table| {
            ui.label(theme::title(ui, table.unit(menu.unit).title()));
            choices(ui, table, &menu.choices);
            others(ui, table, &menu);
        });
    } else if let Some(&unit) = decision.about.first().filter(|_| are_words) {
        beside(ui, view, table, unit, None, |ui, table| {
            table.draft.decision.prompt.iter().for_each(|prompt| drop(ui.label(prompt)));
            choices(ui, table, &table.draft.buttons.clone());
        });
    }
}

/// A card beside a unit's hex while that is in view, or over its counter under the map.
fn beside(
    ui: &Ui,
    view: &View,
    table: &mut Table,
    unit: UnitId,
    off_map: Option<Rect>,
    add: impl FnOnce(&mut Ui, &mut Table),
) {
    let (room, hex) = (view.response.rect, table.unit(unit).at);
    let gap = 1.2 * view.radius() + 4.0;
    let (pivot, at, room) = match (off_map, hex.map(|hex| view.center(hex))) {
        (Some(card), _) => (Align2::LEFT_BOTTOM, card.min - vec2(0.0, 4.0), room.union(card)),
        (_, Some(at)) if room.contains(at) => match at.x + gap + WIDTH + 16.0 < room.right() {
            true => (Align2::LEFT_TOP, at + vec2(gap, -40.0), room),
            false => (Align2::RIGHT_TOP, at + vec2(-gap, -40.0), room),
        },
        _ => return,
    };
    let area = Area::new(Id::unique(("beside", unit.index()))).order(Order::Middle);
    let area = area.pivot(pivot).fixed_pos(at).constrain_to(room);
    area.fade_in(false).show(ui, |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 4.0;
            add(ui, table);
        });
    });
}

fn choices(ui: &mut Ui, table: &mut Table, choices: &[Choice]) {
    let mut last_reason = None;
    for choice in choices {
        let button = Button::new(&choice.text).min_size(vec2(ui.available_width(), 26.0));
        buttons::offer(ui, table, choice, button);
        let reason = choice.reason();
        if let Some(reason) = reason.as_ref().filter(|_| reason != last_reason) {
            ui.label(RichText::new(reason).size(11.5).weak());
        }
        last_reason = reason;
    }
}

/// The rest of the stack, each of which opens its own menu.
fn others(ui: &mut Ui, table: &mut Table, menu: &Menu) {
    if menu.stack.len() < 2 {
        return;
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &id in menu.stack.iter().filter(|id| **id != menu.unit).take(MOST_UNITS) {
            let unit = table.unit(id);
            let button = ui.add(Button::selectable(false, "").min_size(Vec2::splat(COUNTER + 6.0)));
            let card = Rect::from_center_size(button.rect.center(), Vec2::splat(COUNTER));
            Swatch::Counter(unit).paint(ui.painter(), &table.scene(), card);
            let name = format!("Actions of {}", unit.title());
            if button.accessible_name(&name).on_hover_text(name).clicked() {
                table.input(move |umpire| umpire.open_menu(id));
            }
        }
    });
}

/// The open menu again, and the units that have a legal action.
pub fn in_panel(ui: &mut Ui, table: &mut Table) {
    if !table.draft.has_actions() {
        return;
    }
    match table.draft.menu.clone() {
        Some(menu) => prompt::card(ui, theme::of(ui).sheet, |ui| {
            prompt::unit_card(ui, table, menu.unit, &super::overlay::facts(table, menu.unit));
            choices(ui, table, &menu.choices);
        }),
        None => theme::note(ui, "Click a marked counter to see what it can do."),
    }
    let acts = |id: &UnitId| table.draft.actions_of(*id).next().is_some();
    let ready: Vec<UnitId> = table.draft.ready.iter().copied().filter(acts).collect();
    let header = CollapsingHeader::new(theme::title(ui, &format!("Can act ({})", ready.len())));
    let are_few = ready.len() <= MOST_UNITS;
    header.id_salt(("ready", are_few)).default_open(are_few).show_unindented(ui, |ui| {
        for id in ready {
            let is_open = table.draft.menu.as_ref().is_some_and(|menu| menu.unit == id);
            if prompt::unit_button(ui, table, id, is_open) {
                table.input(move |umpire| {
                    (umpire.notice, umpire.reveal) = (None, umpire.unit(id).at);
                    umpire.open_menu(id);
                });
            }
        }
    });
}
