//! The dark band at the top of the window: menus, tabs and the Play button.

use egui::{
    Align, Align2, Button, Frame, Layout, Margin, MenuBar, Panel, RichText, Role, Sense, Ui,
    WidgetInfo, vec2,
};

use super::command::{Command, Mode};
use super::preferences::Preferences;
use super::theme;
use super::workspace::Workspace;

const HEIGHT: f32 = 40.0;
const TAB_WIDTH: f32 = 92.0;

/// Each menu's groups of commands.
const MENUS: [(&str, &[&[Command]]); 4] = {
    use super::dialogs::export::Format;
    use super::preferences::Theme::{Dark, Light, System};
    use crate::draw::layers::Layer::{Areas, Counters};
    use Command::*;
    [
        (
            "File",
            &[
                &[New, NewMod, Open, Reload],
                &[Save, SaveAs, SaveAsVariant],
                &[Import, Export(Format::Picture), Export(Format::Print), Export(Format::Pack)],
                &[Close, Quit],
            ],
        ),
        ("Edit", &[&[Undo, Redo]]),
        (
            "View",
            &[
                &[ZoomIn, ZoomOut, FitMap, GoToHex],
                &[Layer(Counters), Layer(Areas), Minimap, Meter, Problems, Charts, Sheets],
                &[Console, Reference],
                &[Theme(System), Theme(Light), Theme(Dark), ColorBlind],
                &[Palette],
            ],
        ),
        (
            "Game",
            &[
                &[Play, NewGame],
                &[LoadGame, SaveGame, SaveGameAs],
                &[SavePosition, Report],
                &[EndGame],
            ],
        ),
    ]
};

/// What decides how the commands are listed.
pub(super) struct Menus<'a> {
    pub workspace: Option<&'a Workspace>,
    pub preferences: &'a Preferences,
}

impl Menus<'_> {
    fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        matches!(
            command,
            New | NewMod | Open | Import | Quit | Palette | Theme(_) | ColorBlind | Meter
        ) || self.workspace.is_some_and(|workspace| workspace.can(command))
    }

    fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Theme(theme) => theme == self.preferences.theme,
            Command::ColorBlind => self.preferences.color_blind,
            Command::Meter => !self.preferences.hides_meter,
            _ => self.workspace.is_some_and(|workspace| workspace.is_on(command)),
        }
    }

    /// The commands of the tabs and menus that can be run now, apart from the palette's own.
    pub fn possible(&self) -> impl Iterator<Item = Command> {
        let listed = MENUS.into_iter().flat_map(|(_, groups)| groups.concat());
        (Mode::ALL.map(Command::Show).into_iter().chain(listed))
            .filter(|command| *command != Command::Palette && self.is_enabled(*command))
    }

    /// A command's shortcut. That for saving goes with whatever it would save now.
    pub fn keys(&self, ui: &Ui, command: Command) -> String {
        match self.workspace.map_or(Command::Save, |open| open.meaning_of_keys(Command::Save)) {
            saving if command == saving => Command::Save.keys(ui),
            _ if command == Command::Save => String::new(),
            _ => command.keys(ui),
        }
    }
}

/// The room between the tabs and the buttons, unless the window is too narrow to have any.
pub(super) fn spare_room(ui: &Ui) -> Option<egui::Rect> {
    const BUTTONS: f32 = 232.0;
    let window = ui.content_rect();
    let left = window.center().x + TAB_WIDTH * Mode::ALL.len() as f32 / 2.0 + 6.0;
    let room =
        egui::Rect::from_min_size(egui::pos2(left, window.top() + 3.0), vec2(160.0, HEIGHT - 6.0));
    (room.right() + BUTTONS <= window.right()).then_some(room)
}

/// Shows the band, and gives the command that was picked.
pub(super) fn show(ui: &mut Ui, menus: &Menus) -> Option<Command> {
    let workspace = menus.workspace;
    let mut picked = None;
    let frame = Frame::new().fill(theme::of(ui).band).inner_margin(Margin::symmetric(8, 0));
    let panel = Panel::top("band").exact_size(HEIGHT).show_separator_line(false).frame(frame);
    panel.show(ui, |ui| {
        theme::on_band(ui);
        let band = ui.max_rect();
        ui.add_space((HEIGHT - ui.spacing().interact_size.y) / 2.0);
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for (title, groups) in MENUS {
                ui.menu_button(title, |ui| picked = menu(ui, groups, menus).or(picked));
            }
            if workspace.is_some() {
                let row = Layout::right_to_left(Align::Center);
                ui.with_layout(row, |ui| picked = buttons(ui, menus).or(picked));
            }
        });
        let Some(workspace) = workspace else { return };
        let left = band.center().x - TAB_WIDTH * Mode::ALL.len() as f32 / 2.0;
        for (index, mode) in Mode::ALL.into_iter().enumerate() {
            let x = left + TAB_WIDTH * index as f32;
            let rect = band.with_min_x(x).with_max_x(x + TAB_WIDTH);
            if tab(ui, rect, Command::Show(mode), mode == workspace.mode) {
                picked = Some(Command::Show(mode));
            }
        }
    });
    picked
}

fn menu(ui: &mut Ui, groups: &[&[Command]], menus: &Menus) -> Option<Command> {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let mut picked = None;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let ticked = menus.is_on(command);
            let text = format!("{}{}", command.title(), if ticked { "  ✔" } else { "" });
            let button = Button::new(text).shortcut_text(menus.keys(ui, command));
            let response = ui.add_enabled(menus.is_enabled(command), button);
            if response.accessible_name(command.title()).clicked() {
                picked = Some(command);
            }
            if command == Command::Open {
                picked = recent(ui, menus.preferences).or(picked);
            }
        }
    }
    picked
}

fn recent(ui: &mut Ui, preferences: &Preferences) -> Option<Command> {
    let mut picked = None;
    let list = |ui: &mut Ui| {
        for (index, recent) in preferences.recent.iter().enumerate() {
            let button = Button::new(&recent.title).shortcut_text(recent.place());
            if ui.add(button).accessible_name(&recent.title).clicked() {
                picked = Some(Command::OpenRecent(index));
            }
        }
    };
    let title = Command::OpenRecent(0).title();
    ui.add_enabled_ui(!preferences.recent.is_empty(), |ui| {
        ui.menu_button(title, list).response.accessible_name(title)
    });
    picked
}

/// The everyday commands, from right to left.
fn buttons(ui: &mut Ui, menus: &Menus) -> Option<Command> {
    let play = Button::new(RichText::new("▶ New game").color(theme::LIGHT.ink)).fill(theme::BRASS);
    let buttons = [
        (Command::NewGame, play.min_size(vec2(76.0, 0.0))),
        (Command::Redo, Button::new("↷ Redo")),
        (Command::Undo, Button::new("↶ Undo")),
    ];
    let mut picked = None;
    for (command, button) in buttons {
        let response = ui.add_enabled(menus.is_enabled(command), button);
        let help = format!("{} ({})", command.title(), command.keys(ui));
        if response.on_hover_text(help).clicked() {
            picked = Some(command);
        }
        ui.add_space(4.0);
    }
    picked
}

fn tab(ui: &Ui, rect: egui::Rect, command: Command, selected: bool) -> bool {
    let title = command.title();
    let response = ui.interact(rect, ui.make_persistent_id(title), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, title));
    let lit = selected || response.hovered() || response.has_focus();
    let color = if lit { theme::LIGHT.sheet } else { theme::LIGHT.rule };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, title, theme::serif(14.5), color);
    if selected {
        let line = rect.with_min_y(rect.bottom() - 3.0).shrink2(vec2(12.0, 0.0));
        ui.painter().rect_filled(line, 0, theme::BRASS);
    }
    response.on_hover_text(command.keys(ui)).clicked()
}
