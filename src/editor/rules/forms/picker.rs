//! A list of names that drops from a button, with a box to search it.
//!
//! Invariant: the names are gathered when it opens and when the search changes, and a frame lays
//! out only those in sight.

use std::sync::Arc;

use egui::{Button, Key, Modifiers, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui};

use crate::editor::{form, theme};
use crate::scenario::Map;

const ROW: f32 = 24.0;
const ROWS: usize = 10;

pub struct Entry {
    pub name: String,
    pub title: String,
    /// A faint word on the right, which is searched too.
    pub aside: String,
}

impl Entry {
    pub fn new(name: &str, aside: &str) -> Entry {
        Entry { name: name.into(), title: name.into(), aside: aside.into() }
    }
}

/// The entries that hold every word of a search, in any letter case.
pub fn matching(search: &str, entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    let search = search.to_lowercase();
    let matches = |entry: &Entry| {
        let text = format!("{} {} {}", entry.title, entry.name, entry.aside).to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    };
    entries.into_iter().filter(matches).collect()
}

pub fn places(map: &Map) -> impl Iterator<Item = Entry> {
    let places = map.places.keys().map(|name| Entry::new(name, "place"));
    places.chain(map.areas.keys().map(|name| Entry::new(name, "area")))
}

/// A button as wide as there is room for, which shows what is chosen.
pub fn button(ui: &mut Ui, name: &str, text: &str) -> Response {
    let button = Button::new(text).right_text("⏷").truncate();
    ui.add(button.min_size(egui::vec2(ui.available_width(), ROW))).accessible_name(name)
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    found: Option<Arc<Vec<Entry>>>,
    /// The entry that Enter picks.
    cursor: usize,
}

/// Shows the list under `button`, and gives the name picked. `find` is given the search.
pub fn one(button: &Response, find: impl Fn(&str) -> Vec<Entry>) -> Option<String> {
    show(button, None, &find).pop()
}

/// As [`one`], but it stays open, and a click adds a name to `chosen` or takes it out.
pub fn many(button: &Response, chosen: &mut Vec<String>, find: impl Fn(&str) -> Vec<Entry>) {
    let picked = show(button, Some(chosen), &find);
    match &picked[..] {
        [] => {}
        [name] if chosen.contains(name) => chosen.retain(|other| other != name),
        _ => {
            let all: indexmap::IndexSet<String> = chosen.drain(..).chain(picked).collect();
            chosen.extend(all);
        }
    }
}

fn show(
    button: &Response,
    chosen: Option<&[String]>,
    find: &dyn Fn(&str) -> Vec<Entry>,
) -> Vec<String> {
    let id = button.id.with("search");
    let contents = |ui: &mut Ui| {
        ui.set_width(button.rect.width().max(300.0));
        let kept = ui.data(|data| data.get_temp::<Search>(id)).filter(|_| !button.clicked());
        let mut search = kept.unwrap_or_default();
        let picked = list(ui, &mut search, chosen, find);
        ui.data_mut(|data| data.insert_temp(id, search));
        if chosen.is_none() && !picked.is_empty() {
            ui.close();
        }
        picked
    };
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let popup = popup.style(egui::style::StyleModifier::default());
    popup.show(contents).map(|shown| shown.inner).unwrap_or_default()
}

fn list(
    ui: &mut Ui,
    search: &mut Search,
    chosen: Option<&[String]>,
    find: &dyn Fn(&str) -> Vec<Entry>,
) -> Vec<String> {
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let input = ui.add(form::text_box(&mut search.text).hint_text("Search"));
    if !input.has_focus() && !ui.is_sizing_pass() {
        input.request_focus();
    }
    if input.changed() {
        (search.found, search.cursor) = (None, 0);
    }
    let found = search.found.get_or_insert_with(|| Arc::new(find(search.text.trim()))).clone();
    let moved = (search.cursor + usize::from(down)).saturating_sub(usize::from(up));
    search.cursor = moved.min(found.len().saturating_sub(1));
    let mut picked = Vec::from_iter(found.get(search.cursor).filter(|_| enter));
    if found.is_empty() {
        theme::note(ui, "There is none.");
    }

    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
    let height = ROW * found.len().min(ROWS) as f32;
    let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    if up || down || input.changed() {
        area = area.vertical_scroll_offset(ROW * search.cursor.saturating_sub(ROWS - 1) as f32);
    }
    area.show_rows(ui, ROW, found.len(), |ui, rows| {
        for (index, entry) in rows.clone().zip(&found[rows]) {
            let on = chosen.is_some_and(|chosen| chosen.contains(&entry.name));
            let tick = chosen.map_or("", |_| if on { "☑  " } else { "☐  " });
            let row = Button::selectable(on, format!("{tick}{}", entry.title))
                .frame_when_inactive(on || index == search.cursor)
                .right_text(RichText::new(format!("{:.28}", entry.aside)).small().weak())
                .truncate();
            if ui.add(row).accessible_name(&entry.title).clicked() {
                picked.push(entry);
            }
        }
    });
    if chosen.is_some() && found.len() > 1 {
        ui.add_space(gap);
        if ui.button(format!("Add all {}", found.len())).clicked() {
            picked = found.iter().collect();
        }
    }
    picked.into_iter().map(|entry| entry.name.clone()).collect()
}
