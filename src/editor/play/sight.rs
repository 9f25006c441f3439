//! Whose view of the game is on the screen.
//!
//! Invariant: between one person's view and another's, the screen shows neither.

use egui::{CentralPanel, Ui};

use super::chronicle::Chronicle;
use super::table::Table;
use super::umpire::Umpire;
use crate::editor::{form, theme};
use crate::problem::Problem;

#[derive(Clone, Default, PartialEq)]
pub enum Sight {
    /// That of the person who must decide, or who last did. With no people, all is shown.
    #[default]
    Players,
    Side(String),
    All,
}

impl Umpire {
    /// Has the game show the view that is now due.
    pub fn choose_viewer(&mut self) -> Result<(), Problem> {
        let sides = &self.scenario.sides;
        let people = self.seats.people(sides);
        let person =
            |side: Option<&str>| people.iter().copied().find(|it| Some(it.as_str()) == side);
        let (last, asked) = (self.game.viewer(), self.game.decision().map(|it| &*it.side));
        // Looking back through the other's orders must not show their view.
        let due =
            person(asked).filter(|_| !self.looks_back).or(person(last)).or(people.first().copied());
        let due = match &self.sight {
            Sight::Players => due.cloned(),
            Sight::Side(side) => Some(side.clone()).filter(|side| sides.contains(side)),
            Sight::All => None,
        };
        if due.as_deref() == last {
            return Ok(());
        }
        let is_handed_over = self.sight == Sight::Players && people.len() > 1 && asked.is_some();
        let lines = self.game.log_len();
        self.game.view_as(due.as_deref())?;
        if self.game.has_secrets() || self.game.log_len() != lines {
            (self.chronicle, self.unread) = (Chronicle::default(), None);
            self.traces.clear();
            self.cover = due.filter(|_| is_handed_over);
        }
        Ok(())
    }
}

/// Fills the window until the next player is there.
pub fn cover(ui: &mut Ui, table: &mut Table, side: &str) {
    let title = table.side_title(side).to_owned();
    CentralPanel::default().show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.35);
            ui.heading(format!("{title} is to decide"));
            theme::note(ui, "The other player looks away.");
            ui.add_space(8.0);
            if ui.add(theme::main_button(ui, &format!("Show what {title} sees"))).clicked() {
                table.order("Showing the game", |umpire| umpire.cover = None);
            }
        })
    });
}

/// A list of the views, for a designer. A match has none.
pub fn switch(ui: &mut Ui, table: &mut Table) {
    if !table.has_secrets || table.is_match {
        return;
    }
    let sides = table
        .scenario
        .sides
        .iter()
        .map(|side| (Sight::Side(side.clone()), table.side_title(side).to_owned()));
    let all: Vec<_> = [(Sight::Players, "The player".into())]
        .into_iter()
        .chain(sides)
        .chain([(Sight::All, "Everything".into())])
        .collect();
    let chosen = all.iter().find(|it| it.0 == table.sight).map_or("", |it| &*it.1);
    let list = |ui: &mut Ui| form::choice(ui, chosen, all.iter().map(|it| (&*it.1, &*it.1)));
    let picked = form::row(ui, "Seen by", "Whose view the map, the odds and the log give.", list);
    if let Some((sight, _)) = all.iter().find(|it| Some(&it.1) == picked.as_ref()).cloned() {
        table.order("Showing the game", |umpire| {
            umpire.sight = sight;
            umpire.refresh(Ok(()));
        });
    }
}
