//! The half of an event's form that says what it waits for.

use egui::{Popup, Ui};

use super::starts::{self, Condition};
use super::{Aim, Form, caution};
use crate::editor::rules::forms::picker;
use crate::editor::rules::forms::widgets::{self, ICON};
use crate::editor::{form, theme};
use crate::scenario::{Event, Scenario, Trigger};
use crate::state::Dice;

/// The width of the labels.
const LABEL: f32 = 76.0;
/// The most faces, on all the dice together, whose chances are worked out as the window is drawn.
const MOST_FACES: u32 = 400;

impl Form<'_> {
    pub(super) fn when(&mut self, ui: &mut Ui, event: &mut Event) {
        let (subject, when) = (self.names.subject, &mut event.when);
        theme::section(ui, "When all of this holds");
        if *when == Trigger::default() {
            theme::note(ui, "With no condition, it happens as the game starts.");
        }
        if starts::speaks_of_a_side(when) || when.side.is_some() {
            widgets::line(ui, |ui| {
                widgets::words(ui, "Side", LABEL).on_hover_text("Who enters, takes or has lost.");
                widgets::cell(ui, "Side", widgets::rest(ui, &[ICON]), |ui| {
                    widgets::side_or(ui, subject, "Any side", &mut when.side);
                });
            });
        }
        for condition in Condition::ALL {
            if condition.is_in(when) {
                ui.push_id(condition, |ui| widgets::line(ui, |ui| self.row(ui, condition, when)));
            }
        }
        ui.horizontal(|ui| {
            let can_add = Condition::ALL.iter().any(|condition| !condition.is_in(&event.when));
            let add = ui.add_enabled(can_add, egui::Button::new("Add a condition"));
            let mut added = None;
            Popup::menu(&add).show(|ui| {
                for condition in Condition::ALL.into_iter().filter(|c| !c.is_in(&event.when)) {
                    let [title, _, help] = condition.words();
                    if ui.button(title).on_hover_text(help).clicked() {
                        added = Some(condition);
                    }
                }
            });
            if let Some(condition) = added {
                condition.add(subject.scenario, &mut event.when);
                *self.aim = starts::unfinished(subject.scenario, event);
            }
            ui.checkbox(&mut event.repeats, "Repeats")
                .on_hover_text("It may happen once in every turn, and not just once in the game.");
        });
    }

    fn row(&mut self, ui: &mut Ui, condition: Condition, when: &mut Trigger) {
        let [_, label, help] = condition.words();
        widgets::words(ui, label, LABEL).on_hover_text(help);
        widgets::cell(ui, label, widgets::rest(ui, &[ICON]), |ui| match condition {
            Condition::Turn => turn(ui, &mut when.turn, 1),
            Condition::Before => turn(ui, &mut when.before_turn, 2),
            Condition::Entered => self.place(ui, Aim::Entered, label, &mut when.entered),
            Condition::Taken => self.place(ui, Aim::Taken, label, &mut when.taken),
            Condition::Losses => {
                when.losses = widgets::number(ui, when.losses.unwrap_or(0.0), 0.0).or(when.losses);
            }
            Condition::Flag => self.flag(ui, label, when.flag.get_or_insert_default()),
            Condition::Roll => roll(ui, when),
        });
        if widgets::remove(ui, &format!("the condition “{label}”")) {
            condition.remove(when);
            *self.aim = None;
        }
    }

    fn place(&mut self, ui: &mut Ui, aim: Aim, label: &str, place: &mut Option<String>) {
        let (map, name) = (&self.names.subject.scenario.map, place.get_or_insert_default());
        let mut picked = None;
        self.with_map(ui, aim, label, |ui| {
            let button = picker::button(ui, label, name);
            picked = picker::one(&button, |search| picker::matching(search, picker::places(map)));
        });
        if let Some(picked) = picked {
            *name = picked;
            self.aim.take_if(|on| *on == aim);
        } else if map.named(name).is_none() && *self.aim == Some(aim) {
            caution(ui, "Click its hexes on the map.");
        }
    }
}

fn turn(ui: &mut Ui, turn: &mut Option<u32>, least: u32) {
    let range = least..=Scenario::MAX_TURNS + least - 1;
    *turn = form::whole_number(ui, turn.unwrap_or(least), range).or(*turn);
}

fn roll(ui: &mut Ui, when: &mut Trigger) {
    let dice = when.roll.clone().unwrap_or_default();
    widgets::line(ui, |ui| {
        let width = ((widgets::rest(ui, &[50.0]) - widgets::GAP) / 2.0).floor();
        let read_dice = |text: &str| match text.parse::<Dice>() {
            Ok(_) => Ok(text.to_owned()),
            Err(_) => Err("Write it like 1d6 or 2d6+1.".into()),
        };
        widgets::cell(ui, "Dice", width, |ui| {
            form::parsed(ui, &dice, "", read_dice).map(|dice| when.roll = Some(dice))
        });
        widgets::words(ui, "at most", 50.0);
        let most = when.at_most.map(|most| most.to_string()).unwrap_or_default();
        widgets::cell(ui, "At most", width, |ui| {
            let read = |text: &str| text.parse().map_err(|_| "Give a whole number.".into());
            when.at_most = form::parsed(ui, &most, "", read).or(when.at_most);
        });
    });
    let dice = dice.parse::<Dice>().ok().filter(|dice| dice.count * dice.sides <= MOST_FACES);
    if let Some((dice, most)) = dice.zip(when.at_most) {
        let chances = dice.chances();
        let totals = most.saturating_sub(dice.lowest()).saturating_add(1).max(0) as usize;
        let percent = 100.0 * chances.iter().take(totals).sum::<f64>();
        match totals {
            0 => caution(ui, "The dice never show so little."),
            _ if totals >= chances.len() => theme::note(ui, "It always succeeds."),
            _ if percent < 1.0 => theme::note(ui, "Chance each turn: under 1%"),
            _ => theme::note(ui, &format!("Chance each turn: {:.0}%", percent.min(99.0))),
        }
    }
}
