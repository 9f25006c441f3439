//! The command palette: any command, recent file, unit, place or event, by a few of its letters.

use egui::{Align2, Area, Button, Frame, Id, Key, Modal, Modifiers, ScrollArea, Ui, vec2};
use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;

use super::band::Menus;
use super::command::Command;
use super::dialogs::Reply;
use super::jump::Jump;
use super::{form, theme};

/// The most matches that are listed.
const LISTED: usize = 60;

#[derive(Clone)]
pub(super) enum Action {
    Run(Command),
    Go(Jump),
}

struct Entry {
    title: String,
    /// Its shortcut, or what sort of thing it is.
    aside: String,
    action: Action,
}

pub(super) struct Launcher {
    entries: Vec<Entry>,
    typed: String,
    /// The entries that match, the best first.
    matches: Vec<usize>,
    chosen: usize,
}

impl Launcher {
    pub fn new(ui: &Ui, menus: &Menus) -> Launcher {
        let mut entries = Vec::new();
        let mut add = |title: &str, aside: String, action| {
            entries.push(Entry { title: title.into(), aside, action });
        };
        for command in menus.possible() {
            let title = match command {
                Command::Show(_) => format!("{} mode", command.title()),
                _ => command.title().into(),
            };
            add(&title, menus.keys(ui, command), Action::Run(command));
        }
        for (index, recent) in menus.preferences.recent.iter().enumerate() {
            let title = format!("Open {}", recent.title);
            add(&title, "recent".into(), Action::Run(Command::OpenRecent(index)));
        }
        if let Some(scenario) = menus.workspace.map(|workspace| workspace.desk.document.scenario())
        {
            let mut go = |title: &str, sort: &str, jump| add(title, sort.into(), Action::Go(jump));
            if let Some(file) = &scenario.script {
                go(file, "script", Jump::Script(file.clone(), None));
            }
            for (groups, sort) in [(&scenario.map.places, "place"), (&scenario.map.areas, "area")] {
                let firsts = groups.iter().filter_map(|(name, hexes)| Some((name, hexes.first()?)));
                firsts.for_each(|(name, hex)| go(name, sort, Jump::Hex(*hex)));
            }
            for (index, event) in scenario.events.iter().enumerate() {
                event.name.iter().for_each(|name| go(name, "event", Jump::Event(index)));
            }
            for unit in &scenario.units {
                go(unit.title(), "unit", Jump::Unit(unit.id.clone()));
            }
        }
        let matches = (0..entries.len().min(LISTED)).collect();
        Launcher { entries, typed: String::new(), matches, chosen: 0 }
    }

    fn search(&mut self) {
        let (matcher, typed) = (SkimMatcherV2::default().ignore_case(), self.typed.trim());
        let scores = self.entries.iter().map(|entry| matcher.fuzzy_match(&entry.title, typed));
        let mut scored: Vec<_> =
            scores.enumerate().filter_map(|(index, score)| Some((-score?, index))).collect();
        scored.sort_unstable();
        self.matches = scored.into_iter().take(LISTED).map(|(_, index)| index).collect();
        self.chosen = 0;
    }

    pub fn show(&mut self, ui: &Ui) -> Reply<Action> {
        let id = Id::unique("command palette");
        let area: Area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 64.0));
        let frame = Frame::popup(ui.style()).inner_margin(12).corner_radius(6);
        let shown = Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| self.body(ui));
        match (shown.should_close(), shown.inner) {
            (_, Some(entry)) => Reply::Given(self.entries[entry].action.clone()),
            (true, None) => Reply::Cancelled,
            (false, None) => Reply::Waiting,
        }
    }

    /// Gives the entry that was picked.
    fn body(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(460.0);
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let hint = "Type a command, unit, place or event";
        let input = ui.add(form::text_box(&mut self.typed).hint_text(hint));
        input.request_focus();
        if input.changed() {
            self.search();
        }
        let count = self.matches.len().max(1);
        self.chosen = (self.chosen + count + usize::from(down) - usize::from(up)) % count;
        let mut picked = self.matches.get(self.chosen).copied().filter(|_| enter);
        if self.matches.is_empty() {
            theme::note(ui, "Nothing has that name.");
        }
        ScrollArea::vertical().min_scrolled_height(360.0).max_height(360.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (place, &index) in self.matches.iter().enumerate() {
                let (entry, is_chosen) = (&self.entries[index], place == self.chosen);
                let button = Button::selectable(is_chosen, &entry.title).truncate();
                let size = vec2(ui.available_width(), 26.0);
                let row = ui.add(button.shortcut_text(&entry.aside).min_size(size));
                if is_chosen && (up || down || input.changed()) {
                    row.scroll_to_me(None);
                }
                if row.accessible_name(&entry.title).clicked() {
                    picked = Some(index);
                }
            }
        });
        picked
    }
}
