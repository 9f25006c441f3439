//! The form for the selected units.
//!
//! Invariant: a value that differs among them is shown as mixed, and stays so unless it is set.

use egui::text::LayoutJob;
use egui::{Button, Checkbox, Id, Label, RichText, TextStyle, Ui};

use super::column::Column;
use super::{Click, Forces};
use crate::editor::canvas::Swatch;
use crate::editor::desk::Desk;
use crate::editor::tool::Subject;
use crate::editor::{form, theme};
use crate::scenario::{Edit, Unit};
use crate::words;

const MIXED: &str = "Mixed";
const NONE: &str = "None";

#[derive(Default)]
pub(super) struct Form {
    /// Each row that a selected unit has, with its text if all that have it agree on it.
    rows: Vec<(Column, Option<String>)>,
    /// The selection's stamp and the rules' columns when `rows` was made.
    made_for: (u64, Vec<Column>),
    typing: Option<Typing>,
}

/// What a box held, and the units, when typing in it began.
struct Typing {
    focus: Option<Id>,
    text: String,
    before: Vec<(usize, Unit)>,
}

impl Forces {
    fn list_rows(&mut self, subject: Subject) {
        use Column::*;
        let (typed, ticked) = Column::fields(subject.catalog);
        let first = vec![Name, Id, Side, Kind, Formation];
        let mut start = vec![Hex, Zone, Turn, Entry];
        if !subject.catalog.boxes.is_empty() {
            start.extend([InBox, EntryBox, Via, InTransit]);
        }
        let columns = [first, typed, start, ticked].concat();
        let (form, key) = (&mut self.form, (self.selection.stamp, columns));
        if form.made_for == key {
            return;
        }
        let shared = |column: &Column| {
            let units = self.selection.units(subject.scenario).map(|(_, unit)| unit);
            let mut texts =
                units.filter(|unit| column.is_for(unit)).map(|unit| column.text(subject, unit));
            let first = texts.next()?;
            Some((column.clone(), texts.all(|text| text == first).then_some(first)))
        };
        form.rows = key.1.iter().filter_map(shared).collect();
        form.made_for = key;
    }

    pub(super) fn unit_form(&mut self, ui: &mut Ui, desk: &Desk) {
        let subject = desk.subject();
        let Some((index, first)) = self.selection.units(subject.scenario).next() else {
            return self.muster(ui, desk);
        };
        self.list_rows(subject);
        self.heading(ui, subject, index, first);
        let rows = self.form.rows.clone();
        let place = |wanted: fn(&Column) -> bool| rows.iter().position(|row| wanted(&row.0));
        let (typed, ticked) = rows.split_at(place(Column::is_tick).unwrap_or(rows.len()));
        let (what, start) = typed.split_at(place(|column| *column == Column::Hex).unwrap_or(0));
        ui.spacing_mut().item_spacing.y = 4.0;
        for (line, pair) in what.chunks(2).chain(start.chunks(2)).enumerate() {
            ui.columns(2, |halves| {
                for (ui, (column, text)) in halves.iter_mut().zip(pair) {
                    let mut units = self.selection.units(subject.scenario);
                    let sample = units.find(|(_, unit)| column.is_for(unit));
                    drop(units);
                    let sample = sample.unwrap_or((index, first));
                    ui.push_id((index, line), |ui| {
                        form::row(ui, column.title(), column.help(), |ui| {
                            self.input(ui, subject, column, text.as_deref(), sample);
                        });
                    });
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            for (column, text) in ticked {
                self.tick_box(ui, subject, column, text.as_deref());
            }
        });
        let focus = ui.memory(|memory| memory.focused());
        self.form.typing.take_if(|typing| typing.focus != focus);
    }

    fn heading(&self, ui: &mut Ui, subject: Subject, index: usize, first: &Unit) {
        let count = self.selection.len();
        let title = if count == 1 {
            first.title().into()
        } else {
            words::count(count, "unit") + " selected"
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (_, unit) in self.selection.units(subject.scenario).take(4) {
                Swatch::Counter(unit).show(ui, &subject.scene(), 32.0);
            }
            ui.add_space(4.0);
            ui.add(Label::new(RichText::new(title).font(theme::serif(15.0))).truncate());
            if let Some(fault) = self.census.faults.get(&index).filter(|_| count == 1) {
                let (font, color) = (TextStyle::Small.resolve(ui.style()), theme::of(ui).error);
                let mut text =
                    LayoutJob::simple(format!("⚠ {fault}"), font, color, ui.available_width());
                // A third line would move the boxes while one is typed in. The rest shows on hover.
                text.wrap.max_rows = 2;
                ui.add(Label::new(text).wrap());
            }
        });
    }

    fn set(&mut self, subject: Subject, column: &Column, text: &str) {
        let written = column.write(subject, text, &self.selection.copies(subject.scenario));
        self.edits.extend(written.map(Edit::ReplaceUnits));
    }

    fn tick_box(&mut self, ui: &mut Ui, subject: Subject, column: &Column, text: Option<&str>) {
        let mut is_on = text == Some("true");
        let mut response =
            ui.add(Checkbox::new(&mut is_on, column.title()).indeterminate(text.is_none()));
        if !column.help().is_empty() {
            response = response.on_hover_text(column.help());
        }
        if response.changed() {
            self.set(subject, column, &is_on.to_string());
        }
    }

    fn input(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        column: &Column,
        text: Option<&str>,
        first: (usize, &Unit),
    ) {
        let mut choices = column.choices(subject);
        if matches!(column, Column::Zone | Column::InBox | Column::EntryBox) {
            choices.insert(0, ("", NONE));
        }
        if !choices.is_empty() {
            let shown = text.map_or(MIXED.into(), |_| column.shown(subject, first.1));
            let name = choices.iter().find(|choice| choice.1 == shown).map_or(&*shown, |it| it.0);
            let picked = form::choice(ui, name, choices.iter().copied());
            return picked.into_iter().for_each(|name| self.set(subject, column, &name));
        }
        match column {
            Column::Id if self.selection.len() > 1 => ui.disable(),
            Column::Entry if first.1.arrives.is_none() => ui.disable(),
            _ => {}
        }
        if *column != Column::Entry {
            return self.text_input(ui, subject, column, text, first);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            let is_picking = matches!(self.click, Click::SetsEntry { .. });
            let button = ui.add(Button::new("Pick").selected(is_picking));
            if button
                .accessible_name("Pick entry hexes")
                .on_hover_text("Click them on the map.")
                .clicked()
            {
                self.click =
                    if is_picking { Click::Selects } else { Click::SetsEntry { replaces: false } };
            }
            ui.vertical(|ui| self.text_input(ui, subject, column, text, first));
        });
    }

    fn text_input(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        column: &Column,
        text: Option<&str>,
        first: (usize, &Unit),
    ) {
        let hint = text.map_or(MIXED.into(), |_| column.default_text(first.1));
        let shown = text.unwrap_or_default();
        let at_first = self.form.typing.as_ref().map_or(shown, |typing| &typing.text);
        let typed = form::parsed(ui, shown, &hint, |typed| match typed == at_first {
            true => Ok(typed.to_owned()),
            false => column.read(subject, typed, Some(first.0)).map(|_| typed.to_owned()),
        });
        let Some(typed) = typed else { return };
        let typing = self.form.typing.get_or_insert_with(|| Typing {
            focus: ui.memory(|memory| memory.focused()),
            text: shown.into(),
            before: self.selection.copies(subject.scenario),
        });
        let written =
            column.write(subject, &typed, &typing.before).ok().filter(|_| typed != typing.text);
        let units = written.unwrap_or_else(|| typing.before.clone());
        if let Some((_, unit)) =
            units.first().filter(|_| matches!(column, Column::Hex | Column::Turn))
        {
            (self.reveal, self.reveal_turn) = (unit.at, unit.arrives.as_ref().map(|due| due.turn));
        }
        self.edits.push(Edit::ReplaceUnits(units));
    }
}
