//! What menus and shortcuts can ask for.

use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::dialogs::export::Format;
use super::preferences::Theme;
use crate::draw::layers::Layer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    New,
    NewMod,
    Open,
    /// What was dropped on the window.
    OpenDropped,
    /// The recent scenario at this index.
    OpenRecent(usize),
    Reload,
    /// Saves over what another program has written.
    Overwrite,
    /// Opens the work that a crash left.
    Recover,
    DiscardLost,
    Save,
    SaveAs,
    SaveAsVariant,
    Import,
    Export(Format),
    Close,
    Quit,
    Undo,
    Redo,
    ZoomIn,
    ZoomOut,
    FitMap,
    GoToHex,
    /// Hides or shows it.
    Layer(Layer),
    Minimap,
    Problems,
    Console,
    Reference,
    Charts,
    Sheets,
    Palette,
    Theme(Theme),
    ColorBlind,
    /// Switches the balance meter off or on.
    Meter,
    /// Starts a game at once, with the last seats, unless one that is not saved would be lost.
    Play,
    /// Asks for the seats and the seed, and starts a game.
    NewGame,
    LoadGame,
    SaveGame,
    SaveGameAs,
    SavePosition,
    Report,
    EndGame,
    Show(Mode),
}

/// One of the window's tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Map,
    Forces,
    Rules,
    Play,
    Playtest,
}

impl Mode {
    pub(super) const ALL: [Mode; 5] =
        [Mode::Map, Mode::Forces, Mode::Rules, Mode::Play, Mode::Playtest];
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A shortcut with Shift comes before the same one without, which egui lets match it too.
const SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (COMMAND_SHIFT, Key::S, Command::SaveAs),
    (COMMAND_SHIFT, Key::Z, Command::Redo),
    (Modifiers::COMMAND, Key::K, Command::Palette),
    (Modifiers::COMMAND, Key::N, Command::New),
    (COMMAND_SHIFT, Key::P, Command::Palette),
    (Modifiers::COMMAND, Key::O, Command::Open),
    (Modifiers::COMMAND, Key::S, Command::Save),
    (Modifiers::COMMAND, Key::I, Command::Import),
    (Modifiers::COMMAND, Key::P, Command::Export(Format::Print)),
    (Modifiers::COMMAND, Key::W, Command::Close),
    (Modifiers::COMMAND, Key::Q, Command::Quit),
    (Modifiers::COMMAND, Key::Z, Command::Undo),
    (Modifiers::COMMAND, Key::Y, Command::Redo),
    (Modifiers::COMMAND, Key::Plus, Command::ZoomIn),
    (Modifiers::COMMAND, Key::Equals, Command::ZoomIn),
    (Modifiers::COMMAND, Key::Minus, Command::ZoomOut),
    (Modifiers::COMMAND, Key::Num0, Command::FitMap),
    (Modifiers::COMMAND, Key::G, Command::GoToHex),
    (Modifiers::COMMAND, Key::T, Command::Layer(Layer::Counters)),
    (Modifiers::NONE, Key::F1, Command::Show(Mode::Map)),
    (Modifiers::NONE, Key::F2, Command::Show(Mode::Forces)),
    (Modifiers::NONE, Key::F3, Command::Show(Mode::Rules)),
    (Modifiers::NONE, Key::F4, Command::Show(Mode::Play)),
    (Modifiers::SHIFT, Key::F5, Command::NewGame),
    (Modifiers::NONE, Key::F5, Command::Play),
    (Modifiers::NONE, Key::F6, Command::Show(Mode::Playtest)),
    (Modifiers::NONE, Key::F7, Command::Console),
    (Modifiers::NONE, Key::F8, Command::Problems),
    (Modifiers::NONE, Key::F9, Command::Charts),
    (Modifiers::NONE, Key::F10, Command::Sheets),
];

impl Command {
    pub(super) fn title(self) -> &'static str {
        match self {
            Command::New => "New…",
            Command::NewMod => "New mod or rule set…",
            Command::Open | Command::OpenDropped => "Open…",
            Command::OpenRecent(_) => "Open recent",
            Command::Recover => "Recover",
            Command::DiscardLost => "Discard…",
            Command::Palette => "Find a command…",
            Command::Theme(Theme::System) => "Theme of the system",
            Command::Theme(Theme::Light) => "Light theme",
            Command::Theme(Theme::Dark) => "Dark theme",
            Command::ColorBlind => "Colour-blind-safe colours",
            Command::Meter => "Balance meter",
            Command::Reload => "Reload",
            Command::Overwrite => "Overwrite…",
            Command::Save => "Save",
            Command::SaveAs => "Save as…",
            Command::SaveAsVariant => "Save as variant…",
            Command::Import => "Import a roster or a Tiled map…",
            Command::Export(Format::Print) => "Print and play…",
            Command::Export(Format::Pack) => "Pack…",
            Command::Export(_) => "Export…",
            Command::Close => "Close scenario",
            Command::Quit => "Quit",
            Command::Undo => "Undo",
            Command::Redo => "Redo",
            Command::ZoomIn => "Zoom in",
            Command::ZoomOut => "Zoom out",
            Command::FitMap => "Whole map",
            Command::GoToHex => "Go to a hex or place…",
            Command::Layer(layer) => layer.title(),
            Command::Minimap => "Show the minimap",
            Command::Problems => "Problems",
            Command::Console => "Lua console",
            Command::Reference => "Lua reference",
            Command::Charts => "Charts and what-ifs",
            Command::Sheets => "Record sheets",
            Command::Play => "Start a game",
            Command::NewGame => "Start a game with other players or dice…",
            Command::LoadGame => "Load a game…",
            Command::SaveGame => "Save the game",
            Command::SaveGameAs => "Save the game as…",
            Command::SavePosition => "Save the position as a scenario…",
            Command::EndGame => "End the game here and score it…",
            Command::Report => "After-action report…",
            Command::Show(Mode::Play) => "Play",
            Command::Show(Mode::Playtest) => "Playtest",
            Command::Show(Mode::Map) => "Map",
            Command::Show(Mode::Forces) => "Forces",
            Command::Show(Mode::Rules) => "Rules",
        }
    }

    /// Its shortcut as this system writes it, or nothing.
    pub(super) fn keys(self, ui: &Ui) -> String {
        let found = SHORTCUTS.iter().find(|shortcut| shortcut.2 == self);
        let shortcut = found.map(|&(modifiers, key, _)| KeyboardShortcut::new(modifiers, key));
        shortcut.map(|shortcut| ui.format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// Takes the shortcuts out of this frame's input, so that no text box acts on them too.
    pub(super) fn take_pressed(ui: &Ui) -> Vec<Command> {
        let mut pressed = Vec::new();
        let box_undoes = ui.memory(|memory| memory.has_focus(box_with_own_undo()));
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let found = SHORTCUTS
                    .iter()
                    .find(|shortcut| shortcut.1 == *key && modifiers.matches_logically(shortcut.0));
                let found = found
                    .filter(|it| !(box_undoes && matches!(it.2, Command::Undo | Command::Redo)));
                pressed.extend(found.map(|shortcut| shortcut.2));
                found.is_none()
            });
        });
        pressed
    }
}

/// The id of a text box whose typing is no edit and no order, so that it keeps the keys for undo.
pub(crate) fn box_with_own_undo() -> egui::Id {
    egui::Id::unique("box with its own undo")
}

/// Whether a key was pressed alone while no text box or dialog has the keyboard.
pub(crate) fn plain_key(ui: &Ui, key: Key) -> bool {
    key_with(ui, Modifiers::NONE, key)
}

/// As [`plain_key`], with just these keys held at the press.
pub(crate) fn key_with(ui: &Ui, held: Modifiers, wanted: Key) -> bool {
    free_event(ui, |event| is_press(event, held, wanted))
}

/// Whether a key went down with just these held. They may be up by the frame's end.
pub(super) fn is_press(event: &Event, held: Modifiers, wanted: Key) -> bool {
    matches!(event, Event::Key { key, modifiers, pressed: true, .. }
        if *key == wanted && modifiers.matches_exact(held))
}

/// Whether this frame has such an event, and no text box or dialog has the keyboard.
pub(crate) fn free_event(ui: &Ui, is_it: impl Fn(&Event) -> bool) -> bool {
    !ui.text_edit_focused()
        && ui.memory(|memory| memory.top_modal_layer().is_none())
        && ui.input(|input| input.events.iter().any(is_it))
}
