//! The API reference: the core's, and that of the rules which the scenario loads.

use std::collections::HashSet;

use egui::{Atom, Button, Panel, RichText, ScrollArea, Ui, vec2};

use super::files;
use super::help::{self, Help};
use crate::editor::jump::Jump;
use crate::editor::{form, theme};
use crate::script::source::{Entry, Sort};

#[derive(Default)]
pub(super) struct Reference {
    pub is_open: bool,
    pub takes_keyboard: bool,
    query: String,
    /// The rows for the query, and the edition of the library that they came from.
    rows: Option<(u64, Vec<Row>)>,
    chosen: Option<Entry>,
}

/// The place in the list of what the core asks of any rule set.
const HOOKS: usize = 7;

enum Row {
    Heading(String),
    Entry(Box<Entry>),
}

/// The heading that an entry stands under, and that heading's place in the list.
fn heading(entry: &Entry, help: Help) -> Option<(usize, String)> {
    let class = if entry.sort == Sort::Type { &entry.name } else { &entry.owner };
    let is_core = entry.file == help.api.core().name;
    Some(match (&**class, entry.sort) {
        ("Game", _) => (0, "The game".into()),
        ("Unit", _) => (1, "Units".into()),
        ("Hex", _) => (2, "Hexes".into()),
        ("Rules", Sort::Method | Sort::Field | Sort::Type) => (3, "Changing the rules".into()),
        ("", Sort::Function) if is_core => (3, "Changing the rules".into()),
        (_, Sort::Event) => (4, "Events".into()),
        (_, Sort::Chart) => (5, "Charts and declarations".into()),
        ("Rules", _) if is_core => (HOOKS, "Rules that the core calls".into()),
        ("Rules", _) => (6, files::title(&entry.file).into()),
        _ => (8, help.api.find(Sort::Type, class).map(|_| "Other types".into())?),
    })
}

fn rows(help: Help, query: &str) -> Vec<Row> {
    let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
    let holds = |text: String| words.iter().all(|word| text.to_lowercase().contains(word));
    let units = help
        .members("Unit")
        .into_iter()
        .filter(|entry| help.subject.catalog.fields.iter().any(|f| f.name == entry.name));
    let mut seen = HashSet::new();
    let mut entries: Vec<_> = (units.collect::<Vec<_>>().iter().chain(help.api.entries()))
        .filter_map(|entry| {
            let (place, heading) = heading(entry, help)?;
            seen.insert((place, entry.title())).then_some(())?;
            let place = match () {
                _ if words.is_empty() => (place, heading),
                _ if holds(entry.title()) => (0, "In the name".into()),
                _ if holds(format!("{} {}", entry.title(), entry.help)) => {
                    (1, "In the help".into())
                }
                _ => return None,
            };
            Some((place, entry.clone()))
        })
        .collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    let (mut rows, mut last) = (Vec::new(), String::new());
    for ((_, heading), entry) in entries {
        if heading != last {
            rows.push(Row::Heading(heading.clone()));
        }
        last = heading;
        rows.push(Row::Entry(entry.into()));
    }
    rows
}

impl Reference {
    /// Gives a rule that is to be wrapped.
    pub fn show(&mut self, ui: &mut Ui, help: Help, edition: u64) -> Option<Entry> {
        let edit = form::text_box(&mut self.query).hint_text("Search the API and the rules");
        let response = ui.add(edit).accessible_name("Search the reference");
        if std::mem::take(&mut self.takes_keyboard) {
            response.request_focus();
        }
        self.rows.take_if(|(old, _)| *old != edition || response.changed());
        let rows = &self.rows.get_or_insert_with(|| (edition, rows(help, &self.query))).1;
        if response.changed() {
            let first = rows
                .iter()
                .find_map(|row| if let Row::Entry(entry) = row { Some(entry) } else { None });
            self.chosen = first.map(|entry| (**entry).clone());
        }

        let mut wrapped = None;
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
        let height = (ui.available_height() * 0.42).min(260.0);
        Panel::bottom("reference entry").frame(frame).exact_size(height).show(ui, |ui| {
            let Some(entry) = &self.chosen else {
                return theme::note(
                    ui,
                    "Click a name to read about it. In a script, point at one.",
                );
            };
            theme::scrolling(ui, |ui| {
                help::card(ui, entry);
                ui.horizontal(|ui| {
                    if !entry.file.is_empty() && ui.button("Show the source").clicked() {
                        Jump::Script(entry.file.clone(), Some(entry.line)).go(ui);
                    }
                    let is_rule = help
                        .api
                        .rules()
                        .any(|rule| rule.name == entry.name && entry.owner == rule.owner);
                    if is_rule
                        && ui
                            .button("Wrap it")
                            .on_hover_text("Adds a wrap to the scenario's script.")
                            .clicked()
                    {
                        wrapped = Some(entry.clone());
                    }
                });
            });
        });

        if rows.is_empty() {
            theme::note(ui, "Nothing has all those words in its name or its help.");
        }
        files::close_rows(ui);
        let area = ScrollArea::vertical().id_salt(("reference", &self.query)).auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                match row {
                    Row::Heading(text) => {
                        ui.horizontal(|ui| {
                            ui.add(egui::Label::new(theme::title(ui, text)).truncate())
                        });
                    }
                    Row::Entry(entry) => {
                        let name = RichText::new(entry.title()).monospace();
                        // The rule set's own function of this name is listed too.
                        let is_hook = heading(entry, help).is_some_and(|(place, _)| place == HOOKS);
                        let note = if is_hook {
                            RichText::new("core").small().weak().into()
                        } else {
                            Atom::default()
                        };
                        let button = Button::selectable(
                            self.chosen.as_ref() == Some(entry),
                            (name, Atom::grow(), note),
                        );
                        if ui
                            .add(button.truncate().min_size(vec2(ui.available_width(), 0.0)))
                            .clicked()
                        {
                            self.chosen = Some((**entry).clone());
                        }
                    }
                }
            }
        });
        wrapped
    }
}
