//! Playing a game, by hand or against the computer.
//!
//! Invariant: this knows no rule. It shows the pending decision by the types of its options, and
//! whatever is clicked goes to the [`Game`], which takes it or says why not. A game has its own
//! copy of the scenario, so play never changes the design; a change to the design replays the game.

mod aim;
mod battle;
mod berth;
mod buttons;
mod card;
mod chronicle;
mod commands;
mod diary;
mod draft;
mod ending;
mod gaze;
mod layers;
mod lines;
mod log;
mod menu;
mod news;
mod off_map;
mod offer;
mod overlay;
mod phases;
mod preview;
mod prompt;
mod record;
mod recovery;
mod seat;
mod sequel;
mod sheets;
mod shelves;
mod shown;
mod sight;
mod table;
mod timeline;
mod tracks;
mod umpire;
mod watch;
mod why;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use egui::{Align2, Area, CentralPanel, Context, Frame, Id, Key, Panel, PointerButton, Ui};

pub(super) use seat::Seats;

use super::canvas::{Canvas, Source, View};
use super::command::{Command, plain_key};
use super::desk::Desk;
use super::job::Job;
use super::{pointer, problems, status, theme};
use crate::game::Game;
use crate::problem::Problem;
use crate::scenario::Document;
use commands::{Dialog, Wish};
use table::{Opening, Table};
use umpire::Umpire;

#[derive(Default)]
pub(super) struct Play {
    pub canvas: Canvas,
    table: Option<Table>,
    seats: Seats,
    /// The seats for the next game, while a playtest's players have them.
    own_seats: Option<Seats>,
    overlays: layers::Overlays,
    off_map: off_map::Strip,
    /// Whether the game is left as it is when the scenario changes.
    ignores_changes: bool,
    dialog: Option<Dialog>,
    wish: Option<Wish>,
    opening: Option<Opening>,
    /// The saves that a crash left, until a game opens.
    recovered: Option<Vec<String>>,
    /// Why a game that no dialog asked for did not open.
    failure: Vec<Problem>,
    saving: Option<Job<Result<(), Problem>>>,
    /// What the status bar says of the hex under the pointer.
    pointed: (String, String),
    /// Whether a box or a list was open in the last frame, for Esc to close.
    was_engaged: bool,
}

impl Play {
    /// The scenario that a save carries, and play that will load the game once there is a window.
    pub fn from_save(path: &Path) -> Result<(Play, Document), Vec<Problem>> {
        let document = Game::scenario_of_save(path)?;
        Ok((Play { wish: Some(Wish::Load(path.into())), ..Play::default() }, document))
    }

    pub fn has_game(&self) -> bool {
        self.table.is_some()
    }

    /// Runs `work` on the thread of the game in play, if there is one: see [`Table::with_game`].
    pub fn with_game<T: Send + 'static>(
        &self,
        ctx: &Context,
        work: impl FnOnce(&mut Game) -> T + Send + 'static,
    ) -> Option<Job<T>> {
        self.table.as_ref().map(|table| table.with_game(ctx, work))
    }

    /// Lays the charts over the map, or takes them off.
    pub fn browse_charts(&mut self) {
        self.table.iter_mut().for_each(|table| table.card.browse());
    }

    /// Whether the record sheets are open, in place of the map.
    pub fn shows_sheets(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.viewer.is_open)
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether a person has given orders that no save holds, in a line that is not over.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved().is_some()
    }

    /// A sentence that says which lines those are.
    pub fn unsaved(&self) -> Option<String> {
        if self.recovered.is_some() {
            return Some("The recovered game has not opened, and is not saved.".into());
        }
        let table = self.table.as_ref()?;
        let lines = table.others.iter().chain([&table.line]);
        let at_risk = lines.filter(|line| line.is_at_risk()).map(|line| line.number);
        let numbers: Vec<String> =
            BTreeSet::from_iter(at_risk).iter().map(usize::to_string).collect();
        match numbers.split_last()? {
            _ if table.others.is_empty() => Some("The game in play is not saved.".into()),
            (only, []) => Some(format!("Line {only} of the game in play is not saved.")),
            _ => Some(format!(
                "Lines {} of the game in play are not saved.",
                crate::words::list(&numbers)
            )),
        }
    }

    /// How to keep those lines.
    pub fn how_to_save(&self) -> &'static str {
        match self.table.as_ref().is_some_and(|table| table.others.iter().any(|it| it.is_at_risk()))
        {
            true => "To keep a line, cancel, choose it in the list under the map, and save it.",
            false => "To keep it, cancel and save from the Game menu.",
        }
    }

    /// The problems that the check found, after any other that the game has met.
    pub fn problems<'a>(&self, checked: &'a [Problem]) -> Cow<'a, [Problem]> {
        match self.fault().filter(|fault| !checked.contains(fault)) {
            Some(fault) => std::iter::once(fault).chain(checked).cloned().collect(),
            None => checked.into(),
        }
    }

    /// The error that a script of the open scenario has met in the game, or in its replay.
    fn fault(&self) -> Option<&Problem> {
        let table = self.table.as_ref().filter(|table| table.line.version.is_some())?;
        match (&table.news, &table.notice) {
            (Some(lines::News::Broken(problem)), _) => Some(problem),
            (_, Some(shown::Notice::Failed(problem))) => Some(problem),
            _ => None,
        }
    }

    /// Takes up what the game's thread has done and what has changed in the scenario, in whichever
    /// mode. Says whether to show Play mode.
    pub fn follow(&mut self, ctx: &Context, desk: &Desk) -> bool {
        let has_opened = self.finish_commands(ctx, desk);
        if let Some(table) = &mut self.table {
            table.catch_up(&self.seats);
            if !self.ignores_changes {
                news::follow(table, desk);
            }
        }
        has_opened
    }

    /// Tells in another mode's status bar how the game took the last change. Says whether that was
    /// clicked.
    pub fn news(&self, ui: &mut Ui) -> bool {
        self.table.as_ref().is_some_and(|table| news::status(ui, table))
    }

    pub fn status_bar(&self, ui: &mut Ui) {
        let seed = self.table.as_ref().map(|table| {
            if table.is_match { "Match".into() } else { format!("Seed {}", table.seed) }
        });
        status::bar(ui, &self.pointed.0, &self.pointed.1, |ui| ui.weak(seed.unwrap_or_default()));
    }

    /// Fills the window with the game.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(table) = &mut self.table else {
            let empty = |ui: &mut Ui| no_game(ui, self.opening.is_some(), &self.failure);
            let command = CentralPanel::default().show(ui, empty).inner;
            command.into_iter().for_each(|command| self.run(command));
            return;
        };
        if let Some(side) = table.cover.clone() {
            self.pointed = Default::default();
            return sight::cover(ui, table, &side);
        }
        if self.dialog.is_none() && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            table.let_computer_play();
        }
        if table.viewer.is_open {
            self.dialog = sheets::show(ui, table).map(Dialog::Export).or(self.dialog.take());
            self.pointed = Default::default();
            return;
        }
        // A box gives up the keyboard as it takes Enter, so this is asked before any is shown.
        let focus = ui.memory(|memory| memory.focused());
        gaze::follow(ui, table, &self.seats, &mut self.canvas);
        table.card.move_on(ui);
        let before = self.pointed.clone();

        let mut follows = !self.ignores_changes;
        theme::side_panel(ui, Panel::left("orders"), 284.0).show(ui, |ui| {
            tracks::turns(ui, table);
            let switches = Panel::bottom("overlays")
                .frame(Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }));
            switches.resizable(false).show(ui, |ui| {
                sight::switch(ui, table);
                self.overlays.switches(ui, table);
            });
            theme::scrolling(ui, |ui| {
                news::show(ui, table, desk, follows);
                ending::show_offer(ui, table, &self.seats);
                prompt::show(ui, table, &mut self.seats);
                diary::show(ui, table);
            });
        });
        let in_hand = table.awaits_person(&self.seats);
        self.off_map.show(ui, table, in_hand);
        let beside_orders = ui.available_rect_before_wrap();
        let record = |ui: &mut Ui| record::show(ui, table, &mut self.seats, &mut follows);
        let command = theme::side_panel(ui, Panel::right("record"), 264.0).show(ui, record).inner;
        if std::mem::replace(&mut self.ignores_changes, !follows) == follows {
            ui.request_repaint();
        }
        let strip = Panel::bottom("timeline").frame(theme::panel(ui));
        if let Some(line) = strip.show(ui, |ui| timeline::show(ui, table)).inner {
            self.dialog = Some(Dialog::DeleteLine(line));
        }

        let source = Source::Numbered(table.now.number);
        let map = |ui: &mut Ui| self.canvas.show(ui, &table.scene(), source);
        let view = CentralPanel::no_frame().show(ui, map).inner;
        let in_hand = table.awaits_person(&self.seats);
        let spot = view.pointer().map(|at| overlay::spot(&view, table, at));
        self.overlays.draw(&view, table, spot.and_then(|spot| Some((spot.hex?, spot.unit))));
        self.pointed = overlay::show(&view, table, in_hand);
        preview::follow(ui, table, spot.and_then(|spot| spot.hex), in_hand);
        preview::draw(&view, table);
        let room = beside_orders.with_max_y(view.response.rect.bottom());
        card::show(ui, table, &view, &mut self.canvas, room, in_hand);
        let is_engaged = ui.text_edit_focused() || egui::Popup::is_any_open(ui);
        let was_engaged = std::mem::replace(&mut self.was_engaged, is_engaged);
        if in_hand && view.response.secondary_clicked() {
            table.input(Umpire::let_go);
        } else if in_hand && !was_engaged && plain_key(ui, Key::Escape) {
            buttons::escape(ui, table);
        }
        let is_clicked = view.response.clicked() && !pointer::was_menu_open(ui);
        if let Some(at) = view.pointer().filter(|_| in_hand && is_clicked) {
            let spot = overlay::spot(&view, table, at);
            let is_waypoint = pointer::is_shift_click(ui);
            table.input(move |it| if is_waypoint { it.go_by(spot) } else { it.click(spot) });
        }
        if in_hand {
            drag(ui, &view, table);
            menu::on_map(ui, &view, table, self.off_map.menu_at);
            // These keys are a focused box's or button's own.
            if focus.is_none_or(|id| id == view.response.id) && !table.card.is_browsing() {
                buttons::keys(ui, table);
            }
        }
        if table.slow_work().is_some_and(|doing| at_work(ui, &view, doing)) {
            match self.is_unsaved() {
                true => self.dialog = Some(Dialog::Leave),
                false => self.table = None,
            }
            ui.request_repaint();
        }
        if before != self.pointed {
            ui.request_repaint();
        }
        if let Some(command) = command {
            self.run(command);
            ui.request_repaint();
        }
    }
}

/// Says over the map what is taking so long, and whether the user chose to leave the game.
fn at_work(ui: &Ui, view: &View, doing: &str) -> bool {
    let top = view.response.rect.center_top() + egui::vec2(0.0, 44.0);
    let row = |ui: &mut Ui| {
        ui.label(format!("{doing}…"));
        let help = "Gives the game up without waiting. A script that never ends is stopped in a few seconds.";
        ui.button("Leave the game").on_hover_text(help).clicked()
    };
    let area = Area::new(Id::unique("at work")).pivot(Align2::CENTER_TOP).fixed_pos(top);
    area.show(ui, |ui| Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(row).inner).inner).inner
}

/// Dragging a counter chooses its unit, and letting go moves it.
fn drag(ui: &Ui, view: &View, table: &mut Table) {
    let response = &view.response;
    if response.drag_started_by(PointerButton::Primary)
        && let Some(at) = ui.input(|input| input.pointer.press_origin())
        && let Some(unit) = overlay::spot(view, table, at).unit
    {
        table.input(move |umpire| umpire.lift(unit));
    }
    if response.drag_stopped_by(PointerButton::Primary) {
        let at = view.pointer().filter(|at| response.rect.contains(*at));
        let spot = at.map(|at| overlay::spot(view, table, at));
        table.input(move |umpire| umpire.put_down(spot));
    }
}

fn no_game(ui: &mut Ui, is_opening: bool, failure: &[Problem]) -> Option<Command> {
    let column = |ui: &mut Ui| {
        ui.add_space(ui.available_height() * 0.35);
        if is_opening {
            ui.heading("Opening the game…");
            return None;
        }
        ui.heading("No game is in play");
        failure.iter().take(5).for_each(|problem| drop(problems::line(ui, problem)));
        theme::note(ui, "A game starts from the set-up as it is now, saved or not.");
        let start = ui.add(theme::main_button(ui, Command::Play.title())).clicked();
        let others = [Command::NewGame, Command::LoadGame];
        let clicked = others.map(|command| ui.button(command.title()).clicked().then_some(command));
        start.then_some(Command::Play).or(clicked[0]).or(clicked[1])
    };
    ui.vertical_centered(column).inner
}
