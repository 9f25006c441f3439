//! Where the view goes: after the computer's orders, and back to where the person was looking.
//!
//! Invariant: the view does not go back once the person has begun to answer.

use egui::Ui;

use super::Seats;
use super::table::Table;
use crate::editor::canvas::Canvas;
use crate::game::Answer;

pub fn follow(ui: &Ui, table: &mut Table, seats: &Seats, canvas: &mut Canvas) {
    let is_asked = table.awaits_person(seats);
    // Only a choice among hexes is worth the person's zoom, and only while it lasts.
    let asks_where = is_asked && table.draft.choices().any(|it| matches!(it, Answer::Hex(_)));
    if !asks_where {
        canvas.narrow();
    }
    if table.looks_back || table.pause.is_on() {
        canvas.forget_place();
    } else if table.computer(seats).is_some() {
        canvas.keep_place();
    }
    match table.take_reveal() {
        Some(hex) if asks_where => canvas.reveal_all(hex, table.hexes_in_question()),
        Some(hex) if is_asked => canvas.reveal_among(hex, table.hexes_in_question()),
        Some(hex) => canvas.reveal(hex),
        None => {}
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
