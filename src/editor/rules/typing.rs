//! What the script and the console share: keys of their own, and the list of completions.
//!
//! Invariant: keys act in the order pressed. One that needs the text as the keys before it left it
//! waits for the next frame, with all that follow it.

use std::mem::take;
use std::ops::Range;

use egui::{
    Align2, Area, Atom, Button, Event, EventFilter, Frame, Id, Key, Modifiers, Order, Rect,
    RichText, Ui, vec2,
};

use super::draft::{self, Draft};
use super::files;
use super::help::{self, Help, Offer};
use crate::script::source::lexer::quote;
use crate::script::source::{Sort, Source};

pub(super) type Chord = (Modifiers, Key);

const ASK: Chord = (Modifiers::CTRL, Key::Space);
const LIST_KEYS: [Key; 5] = [Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::Tab, Key::Escape];
const ROWS: usize = 9;
const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub(super) struct Typing {
    list: Option<List>,
    /// Whether the last frame typed a character, or took one from a word that is being completed.
    typed: bool,
    held: Vec<Event>,
}

struct List {
    offer: Offer,
    /// The selection that the offer was made for.
    selection: Range<usize>,
    asked: bool,
    chosen: usize,
    /// The first entry in sight.
    top: f32,
    clicked: bool,
    rect: Rect,
}

/// What came of a frame's keys.
pub(super) enum Pressed {
    Nothing,
    Completed(Draft),
    /// One of the box's own keys.
    Own(Chord),
}

fn is_keystroke(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut
    )
}

impl Typing {
    /// The keys that a box keeps, where others would move the focus.
    pub fn filter(&self, keeps_tab: bool) -> EventFilter {
        let is_open = self.list.is_some();
        EventFilter {
            tab: keeps_tab || is_open,
            escape: is_open,
            horizontal_arrows: true,
            vertical_arrows: true,
        }
    }

    pub fn has_typed(&self) -> bool {
        self.typed
    }

    /// Puts this frame's keys off, in place of [`Typing::read_keys`].
    pub fn wait_a_frame(&mut self, ui: &Ui) {
        self.typed = false;
        ui.input_mut(|input| {
            self.held.extend(input.events.extract_if(.., |event| is_keystroke(event)))
        });
        ui.request_repaint();
    }

    /// Call this before the box with this id is shown. `source` is its text.
    pub fn read_keys(
        &mut self,
        ui: &Ui,
        id: Id,
        source: &Source,
        help: Help,
        own: &[Chord],
    ) -> Pressed {
        let selection = draft::selection(ui, id, &source.text);
        let list_for = |asked| {
            let offer = help.offer(source, selection.end, asked)?;
            let (selection, rect) = (selection.clone(), Rect::NOTHING);
            Some(List { offer, selection, asked, chosen: 0, top: 0.0, clicked: false, rect })
        };
        if take(&mut self.typed) {
            let is_in_word = source.text[..selection.end].ends_with(char::is_alphanumeric);
            self.list = list_for(is_in_word && self.list.as_ref().is_some_and(|list| list.asked));
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        self.list.take_if(|list| {
            let is_left = !has_focus
                && !list.clicked
                && !ui.pointer_latest_pos().is_some_and(|at| list.rect.contains(at));
            is_left
                || list.selection != selection
                || source.text.get(list.offer.replaces.clone()).is_none()
        });
        let chord = if has_focus { self.take_key(ui, own) } else { None };
        let key = chord.filter(|chord| chord.0.is_none()).map(|chord| chord.1);
        match (&mut self.list, key) {
            _ if chord == Some(ASK) => self.list = list_for(true),
            (Some(list), _) if list.clicked || matches!(key, Some(Key::Enter | Key::Tab)) => {
                let draft = list.complete(source);
                self.list = None;
                ui.memory_mut(|memory| memory.request_focus(id));
                return Pressed::Completed(draft);
            }
            (Some(list), Some(Key::ArrowDown)) => list.step(1),
            (Some(list), Some(Key::ArrowUp)) => list.step(list.offer.entries.len() - 1),
            (Some(_), Some(Key::Escape)) => self.list = None,
            _ => return chord.map_or(Pressed::Nothing, Pressed::Own),
        }
        Pressed::Nothing
    }

    /// Takes out of the input the first key that is not for the text box itself.
    fn take_key(&mut self, ui: &Ui, own: &[Chord]) -> Option<Chord> {
        let (mut taken, mut has_passed) = (None, false);
        let list_keys = LIST_KEYS.map(|key| (Modifiers::NONE, key));
        let mut events = take(&mut self.held);
        events.extend(ui.input_mut(|input| take(&mut input.events)));
        events.retain(|event| {
            let among = |chords: &[Chord]| {
                let Event::Key { key, modifiers, .. } = event else { return None };
                // A sign such as `/` needs Shift on some keyboards.
                let fits = |chord: &&Chord| match chord.1 {
                    Key::Slash => modifiers.matches_logically(chord.0),
                    _ => modifiers.matches_exact(chord.0),
                };
                chords.iter().filter(|chord| chord.1 == *key).find(fits).copied()
            };
            let is_listed = among(&list_keys).filter(|_| self.list.is_some() || self.typed);
            let claimed = is_listed.or(among(own)).or(among(&[ASK]));
            if !is_keystroke(event) {
                return true;
            } else if taken.is_some() || !self.held.is_empty() || claimed.is_some() && has_passed {
                self.held.push(event.clone());
                return false;
            }
            taken = claimed;
            has_passed = true;
            let erases = among(&[(Modifiers::NONE, Key::Backspace)]).is_some();
            self.typed |= matches!(event, Event::Text(_)) || erases && self.list.is_some();
            claimed.is_none()
        });
        ui.input_mut(|input| input.events = events);
        if self.typed || taken.is_some() || !self.held.is_empty() {
            ui.request_repaint();
        }
        taken
    }

    /// Shows the completions, if there are any, by the place on the screen of a byte of the text.
    pub fn show_list(&mut self, ui: &Ui, id: Id, place_of: impl FnOnce(usize) -> Rect) {
        let Some(list) = &mut self.list else { return };
        let (word, screen) = (place_of(list.offer.replaces.start), ui.content_rect());
        let is_below = word.bottom() + ROWS as f32 * ROW_HEIGHT + 24.0 < screen.bottom();
        let (pivot, at) = match is_below {
            true => (Align2::LEFT_TOP, word.left_bottom()),
            false => (Align2::LEFT_BOTTOM, word.left_top()),
        };
        let area = Area::new(id.with("completions")).order(Order::Foreground).fade_in(false);
        let shown = area.pivot(pivot).fixed_pos(at - vec2(13.0, 0.0)).show(ui, |ui| {
            Frame::popup(ui.style())
                .inner_margin(4)
                .show(ui, |ui| ui.horizontal_top(|ui| list.show(ui)))
        });
        list.rect = shown.response.rect;
    }
}

impl List {
    fn step(&mut self, by: usize) {
        self.chosen = (self.chosen + by) % self.offer.entries.len();
        self.top = self.top.clamp(self.chosen.saturating_sub(ROWS - 1) as f32, self.chosen as f32);
    }

    fn complete(&self, source: &Source) -> Draft {
        let (entry, mut bytes) = (&self.offer.entries[self.chosen], self.offer.replaces.clone());
        let name = match self.offer.quote {
            Some(mark) => {
                bytes = bytes.start - 1
                    ..bytes.end + usize::from(source.text[bytes.end..].starts_with(mark));
                let needs_escapes = entry.name.contains([mark, '\\', '\n']);
                if needs_escapes {
                    quote(&entry.name)
                } else {
                    format!("{mark}{}{mark}", entry.name)
                }
            }
            None => entry.name.clone(),
        };
        let mut draft = Draft { text: source.text.clone(), selection: 0..0 };
        draft.replace(bytes, &name);
        draft
    }

    fn show(&mut self, ui: &mut Ui) {
        let count = self.offer.entries.len();
        if ui.pointer_latest_pos().is_some_and(|at| self.rect.contains(at)) {
            self.top -= ui.input(|input| input.smooth_scroll_delta().y) / ROW_HEIGHT;
        }
        self.top = self.top.clamp(0.0, count.saturating_sub(ROWS) as f32);
        ui.vertical(|ui| {
            ui.set_width(230.0);
            files::close_rows(ui);
            for (index, entry) in
                self.offer.entries.iter().enumerate().skip(self.top as usize).take(ROWS)
            {
                let is_called = self.offer.quote.is_none()
                    && matches!(entry.sort, Sort::Function | Sort::Method);
                let name = RichText::new(&entry.name).monospace();
                let mark = RichText::new(if is_called { "()" } else { "" }).monospace().weak();
                let button =
                    Button::selectable(index == self.chosen, (name, mark, Atom::grow())).gap(0.0);
                let row = ui.add(button.truncate().min_size(vec2(230.0, ROW_HEIGHT)));
                if row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                    self.chosen = index;
                }
                if row.accessible_name(format!("Complete {}", entry.name)).clicked() {
                    (self.chosen, self.clicked) = (index, true);
                    ui.request_repaint();
                }
            }
            if count > ROWS {
                ui.label(RichText::new(format!("  {} of {count}", self.chosen + 1)).small().weak());
            }
        });
        let entry = &self.offer.entries[self.chosen];
        if !entry.help.is_empty() || !entry.shape().is_empty() {
            ui.vertical(|ui| {
                ui.set_width(320.0);
                help::card(ui, entry);
            });
        }
    }
}
