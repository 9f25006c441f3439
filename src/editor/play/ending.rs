//! Ending a game early: by agreement, by an offer to the other player, or by giving up.

use egui::Ui;

use super::Seats;
use super::prompt::card;
use super::table::Table;
use super::umpire::Umpire;
use crate::editor::dialogs::{Reply, buttons, modal};
use crate::editor::theme;
use crate::game::{Game, Rejection};

impl Umpire {
    fn end(&mut self, how: impl FnOnce(&mut Game) -> Result<(), Rejection>) {
        let outcome = self.play(how);
        self.line.unsaved |= outcome.is_ok();
        self.refresh(outcome);
    }
}

fn offer(table: &mut Table, seats: &Seats) {
    // The computer never refuses.
    let (sides, own) = (&table.scenario.sides, &table.draft.decision.side);
    let willing = sides.iter().filter(|side| *side == own || seats.level(sides, side).is_some());
    let willing: Vec<String> = willing.cloned().collect();
    let offer = move |game: &mut Game| game.offer_for_all(&willing);
    table.order("Scoring the game", |umpire| umpire.end(offer));
}

pub fn dialog(ui: &Ui, table: &mut Table, seats: &Seats) -> Reply<()> {
    let scenario = table.scenario.clone();
    let people = seats.people(&scenario.sides);
    modal(ui, "End the game here?", |ui| {
        ui.label("If all agree, the position is scored as it stands. A side that concedes loses.");
        if !table.is_match {
            theme::note(ui, "Undo takes this back.");
        }
        let mut is_done = false;
        ui.horizontal_wrapped(|ui| {
            for side in &people {
                if ui.button(format!("{} concedes", table.side_title(side))).clicked() {
                    let side = side.to_string();
                    table.order("Ending the game", move |umpire| {
                        umpire.end(|game| game.concede(&side))
                    });
                    is_done = true;
                }
            }
            let help = "For a game by mail. The other side can agree, until it gives an order.";
            if people.len() > 1 && ui.button("Offer to stop").on_hover_text(help).clicked() {
                offer(table, seats);
                is_done = true;
            }
        });
        let is_agreed = buttons(ui, "End and score", true, |_| {});
        if is_agreed {
            table.order("Scoring the game", |umpire| umpire.end(Game::stop_early));
        }
        (is_done || is_agreed).then_some(())
    })
}

/// Tells of an offer to stop, which the side to decide may take up.
pub fn show_offer(ui: &mut Ui, table: &mut Table, seats: &Seats) {
    let offers = &table.now.offers;
    if offers.is_empty() {
        return;
    }
    let sides = crate::words::list(offers.iter().map(|side| table.side_title(side)));
    let may_agree = !offers.contains(&table.draft.decision.side) && table.awaits_person(seats);
    card(ui, theme::of(ui).chosen, |ui| {
        ui.label(format!("{sides} would stop here, and score the position."));
        if may_agree && ui.button("Agree to stop").on_hover_text("To decline, play on.").clicked() {
            offer(table, seats);
        }
    });
}
