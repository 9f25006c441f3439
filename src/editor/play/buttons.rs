//! The buttons of a decision, and the keys that press them.

use egui::{Button, Key, Role, Ui, WidgetInfo, vec2};

use super::chronicle::Chronicle;
use super::draft::{Choice, Draft};
use super::shown::{Notice, Shown};
use super::table::Table;
use super::umpire::Umpire;
use super::{battle, why};
use crate::editor::command::plain_key;
use crate::editor::theme;
use crate::game::Answer;

/// The opacity of a choice that would be refused.
pub const CLOSED: f32 = 0.45;

impl Choice {
    /// The rule and the reason, if it would be refused.
    pub fn reason(&self) -> Option<String> {
        match self.refusal.as_ref()? {
            Notice::Refused(refusal) => Some(why::sentence(refusal)),
            Notice::Note(text) => Some(text.clone()),
            Notice::Barred(_) | Notice::Failed(_) => None,
        }
    }
}

impl Draft {
    /// The last label of a decision that is mainly answered on the map: the way to be done with it.
    pub fn main_choice(&self) -> Option<&Choice> {
        let decision = &self.decision;
        let is_on_map = |choice: &Answer| !matches!(choice, Answer::Label(_) | Answer::Number(_));
        let is_label = |choice: &&Choice| {
            matches!(choice.answer, Answer::Label(_)) && decision.options.contains(&choice.answer)
        };
        let has_more =
            decision.attacks || !decision.movers.is_empty() || self.choices().any(is_on_map);
        self.buttons.iter().rfind(is_label).filter(|_| has_more)
    }

    /// Whether there is nothing that the person has picked, and could let go of.
    fn is_blank(&self) -> bool {
        let has_unit = self.unit.is_some() && self.decision.movers.len() > 1;
        let has_attack = !(self.attack.units.is_empty() && self.attack.hexes.is_empty());
        !has_unit && !has_attack && self.menu.is_none() && self.set.is_empty()
    }

    /// Whether the attack or the set would be taken as it stands.
    fn is_complete(&self) -> bool {
        matches!(self.ruling, Some(Ok(())))
    }
}

impl Shown {
    /// Whether Esc has nothing to let go of, and would take back nothing that the log has told.
    fn escapes_back(&self) -> bool {
        let Chronicle { moments, lines, .. } = &self.now.chronicle;
        let last = self.now.orders.checked_sub(1).and_then(|order| moments.get(order));
        let is_untold = last.is_some_and(|moment| moment.lines == lines.len());
        self.now.is_follow_up && is_untold && self.draft.is_blank() && self.notice.is_none()
    }
}

/// A choice's button. One that would be refused is greyed, and a click on it says why.
pub fn offer(ui: &mut Ui, table: &mut Table, choice: &Choice, button: Button) {
    let is_open = choice.refusal.is_none() && table.draft.is_open(&choice.answer);
    let opacity = ui.opacity();
    ui.multiply_opacity(if is_open { 1.0 } else { CLOSED });
    let mut response = ui.add(button.selected(table.draft.set.contains(&choice.answer)));
    ui.set_opacity(opacity);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_open, &choice.text));
    if let Some(reason) = choice.reason() {
        response = response.on_hover_text(reason);
    }
    if response.clicked() {
        pick(table, choice.answer.clone());
    }
}

fn pick(table: &mut Table, answer: Answer) {
    table.input(|umpire| umpire.pick(answer));
}

/// The choices that are words or numbers. The main one comes first, as wide as the panel.
pub fn words(ui: &mut Ui, table: &mut Table) {
    let main = table.draft.main_choice().cloned();
    if let Some(main) = &main {
        let button = Button::new(&main.text).shortcut_text("Space");
        offer(ui, table, main, button.min_size(vec2(ui.available_width(), 32.0)));
    }
    let mut rest = table.draft.buttons.clone();
    rest.retain(|choice| main.as_ref().is_none_or(|main| main.answer != choice.answer));
    // An attack in hand needs the room.
    if !rest.is_empty() && table.draft.attack.hexes.is_empty() {
        ui.horizontal_wrapped(|ui| {
            rest.iter().for_each(|choice| offer(ui, table, choice, Button::new(&choice.text)));
        });
    }
}

/// The way back from a question that only follows up the last order.
pub fn back(ui: &mut Ui, table: &mut Table) {
    if !table.now.is_follow_up {
        return;
    }
    let order = table.now.last_order.as_deref().unwrap_or_default();
    let key = if table.escapes_back() { " (Esc)" } else { "" };
    let help = format!("Takes back \"{order}\"{key}.");
    if ui.small_button("‹ Back").on_hover_text(help).clicked() {
        table.input(Umpire::undo);
    }
}

/// Esc goes [`back`] where that is safe, and otherwise lets go of what is picked or told.
pub fn escape(ui: &Ui, table: &mut Table) {
    let may_go_back = !is_held(ui) && !table.card.is_browsing();
    table.input(move |umpire| match may_go_back && umpire.escapes_back() {
        true => umpire.undo(),
        false => umpire.let_go(),
    });
}

/// Whether a key is held down. It must not answer one decision after another.
fn is_held(ui: &Ui) -> bool {
    let is_repeat = |event: &egui::Event| matches!(event, egui::Event::Key { repeat: true, .. });
    ui.input(|input| input.events.iter().any(is_repeat))
}

/// What ends the picking of a set.
pub fn set(ui: &mut Ui, table: &mut Table) {
    let Some(offer) = &table.draft.decision.set else { return };
    let (picked, empty_will_do) = (table.draft.set.len(), offer.min == 0);
    let may_add = |item| table.draft.is_open(item) && !table.draft.set.contains(item);
    let (has_more, is_many) = (offer.items.iter().any(may_add), offer.max > 1);
    let is_legal = table.draft.is_complete() || (empty_will_do && picked == 0);
    ui.horizontal(|ui| {
        let all = Button::new("All").min_size(vec2(64.0, 32.0));
        let help = "Picks as many as the rules allow (A).";
        if is_many && ui.add_enabled(has_more, all).on_hover_text(help).clicked() {
            table.input(Umpire::pick_all);
        }
        let confirm = theme::main_button(ui, "Confirm").min_size(vec2(ui.available_width(), 32.0));
        if ui.add_enabled(is_legal, confirm).on_hover_text("Enter").clicked() {
            table.input(Umpire::confirm);
        }
    });
    battle::ruling(ui, table);
}

/// Space gives the main choice, A picks all of a set, and Enter gives the attack or the set.
pub fn keys(ui: &Ui, table: &mut Table) {
    if is_held(ui) {
        return;
    }
    if let Some(main) = table.draft.main_choice().filter(|_| plain_key(ui, Key::Space)) {
        pick(table, main.answer.clone());
    }
    if table.draft.decision.set.is_some() && plain_key(ui, Key::A) {
        table.input(Umpire::pick_all);
    }
    if plain_key(ui, Key::Enter) {
        table.input(Umpire::confirm);
    }
}
