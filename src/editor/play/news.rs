//! Keeps the game in step with the open scenario, and tells what came of each change.

use std::ops::Range;

use egui::{Button, Color32, RichText, ScrollArea, Ui};

use super::lines::News;
use super::prompt::card;
use super::table::Table;
use crate::editor::desk::Desk;
use crate::editor::{problems, theme};
use crate::problem::Problem;

const REPLAYING: &str = "Replaying the game";

/// Replays the game once a change has been checked, if the game is one that follows changes.
pub fn follow(table: &mut Table, desk: &Desk) {
    if table.line.version.is_some_and(|version| version != desk.document.revision())
        && desk.checker.is_current(&desk.document)
        && !desk.pointer.is_held()
        && !table.is_doing(REPLAYING)
    {
        let (error, version) = (desk.checker.problems.first().cloned(), desk.document.revision());
        match error.filter(Problem::is_error) {
            Some(error) => table.order(REPLAYING, move |umpire| umpire.refuse(error, version)),
            None => replay(table, desk),
        }
    }
}

fn replay(table: &mut Table, desk: &Desk) {
    let (document, version) = (desk.document.clone(), desk.document.revision());
    table.order(REPLAYING, move |umpire| umpire.replay(&document, version));
}

/// The news in a few words.
fn headline(ui: &Ui, table: &Table) -> Option<(String, Color32)> {
    let colors = theme::of(ui);
    Some(match table.news.as_ref()? {
        News::Replayed(_) if table.line.is_over => {
            ("Game replayed to its end".into(), colors.accent)
        }
        News::Stopped(stop, _) if stop.moment.turn == 0 => {
            ("Replay stopped in the set-up".into(), colors.warning)
        }
        News::Replayed(_) => (format!("Game replayed to turn {}", table.line.turn), colors.accent),
        News::Stopped(stop, _) => {
            (format!("Replay stopped in turn {}", stop.moment.turn), colors.warning)
        }
        News::Broken(_) => ("Game keeps its last good rules".into(), colors.error),
        News::Unseen { .. } => ("Since your last order".into(), colors.accent),
    })
}

/// The news for the status bar of another mode. Says whether it was clicked.
pub fn status(ui: &mut Ui, table: &Table) -> bool {
    let slow = table.slow_work().map(|doing| (format!("{doing}…"), theme::of(ui).faded_ink));
    slow.or(headline(ui, table)).is_some_and(|(text, color)| {
        let button = Button::new(RichText::new(text).color(color)).frame_when_inactive(false);
        let cause = match &table.news {
            Some(News::Broken(problem)) => format!("{problem}\n"),
            _ => String::new(),
        };
        ui.add(button).on_hover_text(cause + "Show the game (F4)").clicked()
    })
}

/// The news in full, and the way to the open scenario's rules for a game that doesn't take them up.
pub fn show(ui: &mut Ui, table: &mut Table, desk: &Desk, follows: bool) {
    let sheet = theme::of(ui).sheet;
    if let (Some(news), Some((headline, color))) = (table.news.clone(), headline(ui, table)) {
        card(ui, sheet.lerp_to_gamma(color, 0.08), |ui| {
            ui.label(RichText::new(headline).font(theme::serif(14.0)).color(color));
            details(ui, table, news);
        });
    }
    let text = match table.line.version {
        _ if table.is_match => return,
        None => "This game keeps the scenario and rules that it was played under.",
        Some(version) if !follows && version != desk.document.revision() => {
            "The scenario has changed."
        }
        Some(_) => return,
    };
    card(ui, sheet, |ui| {
        theme::note(ui, text);
        let help = "Gives the same orders again, with the same dice. If one is no longer legal, this game is kept as well.";
        if ui.button("Replay under the open scenario").on_hover_text(help).clicked() {
            replay(table, desk);
        }
    });
}

fn details(ui: &mut Ui, table: &mut Table, news: News) {
    match news {
        News::Replayed(0) => theme::note(ui, "With your change, and the same orders and dice."),
        News::Replayed(1) => theme::note(ui, "One move took another path to the same hex."),
        News::Replayed(moves) => {
            theme::note(ui, &format!("{moves} moves took another path to the same hex."));
        }
        News::Broken(problem) => {
            problems::link(ui, &problem);
        }
        News::Unseen { orders, lines } => unseen(ui, table, orders, lines),
        News::Stopped(stop, old) => {
            let side = stop.side.as_ref().map_or("A player", |side| table.side_title(side));
            ui.label(format!("{side} can no longer give the order “{}”.", stop.order));
            super::why::refusal(ui, &stop.refusal);
            let help = format!("It is kept whole, with its own rules, as line {old}.");
            if ui.button("Return to the old game").on_hover_text(help).clicked() {
                table.switch(old);
            }
        }
    }
}

fn unseen(ui: &mut Ui, table: &mut Table, orders: Range<usize>, lines: Range<usize>) {
    const MOST: usize = 300;
    let is_back = table.aim() < orders.end;
    // The buttons come first, so that they stay under the pointer as the lines grow.
    ui.horizontal(|ui| {
        if !is_back
            && ui.button("Step through it").on_hover_text("Goes back to your last order.").clicked()
        {
            table.seek(orders.start);
        } else if is_back && ui.button("Next order").clicked() {
            table.seek(table.aim() + 1);
        } else if is_back && ui.button("To the end").clicked() {
            table.seek(orders.end);
        } else if !is_back && ui.button("Hide").clicked() {
            table.order("Hiding the news", |umpire| umpire.news = None);
        }
    });
    let (log, more) = (&table.now.chronicle.lines, lines.len().saturating_sub(MOST));
    ScrollArea::vertical().id_salt("unseen").max_height(170.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in lines.take(MOST).filter_map(|line| log.get(line)) {
            ui.label(RichText::new(&line.text).size(12.0));
        }
        if more > 0 && !is_back {
            theme::note(ui, &format!("The log has {more} more lines."));
        }
    });
}
