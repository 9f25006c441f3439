//! Where the view goes: after the computer's orders, and back to where the person was looking.
//!
//! Invariant: the view does not go back once the person has begun to answer.

use egui::Ui;

use super::Seats;
use super::table::Table;
use crate::editor::canvas::Canvas;

pub fn follow(ui: &Ui, table: &mut Table, seats: &Seats, canvas: &mut Canvas) {
    if table.looks_back || table.pause.is_on() {
        canvas.forget_place();
    } else if table.computer(seats).is_some() {
        canvas.keep_place();
    }
    let is_asked = table.awaits_person(seats);
    if let Some(hex) = table.take_reveal() {
        canvas.reveal_among(hex, if is_asked { table.hexes_in_question() } else { Vec::new() });
    }
    if !is_asked || !canvas.keeps_place() {
        return;
    }
    let (hexes, decision) = (table.hexes_in_question(), &table.draft.decision);
    // A question about certain hexes is an answer to the computer's order, and is put there.
    if !hexes.is_empty() && !decision.attacks && decision.movers.is_empty() {
        return;
    }
    if ui.input(|input| input.pointer.any_down()) {
        canvas.forget_place();
    } else if table.has_stayed() {
        canvas.return_to_place();
        if let Some(&hex) = hexes.first() {
            canvas.reveal_among(hex, hexes);
        }
    }
}
