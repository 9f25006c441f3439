//! The box in which a hex's label or a name is typed, to go there.

use egui::{Button, Key, Popup, PopupCloseBehavior, Response, TextEdit, Ui};

use crate::draw::Scene;
use crate::editor::theme;
use crate::hex::Hex;
use crate::problem::suggest;
use crate::scenario::Map;

/// The most names that are offered.
const OFFERED: usize = 6;

#[derive(Default)]
pub struct GoTo {
    typed: String,
    /// Why what was entered leads nowhere.
    fault: Option<String>,
    is_opening: bool,
}

/// Each place, area and label, with its hexes.
fn names(map: &Map) -> impl Iterator<Item = (&str, &[Hex])> {
    let named = map.places.iter().chain(&map.areas).map(|(name, hexes)| (&**name, &**hexes));
    let labels = map.labels.iter().map(|label| (&*label.text, std::slice::from_ref(&label.at)));
    named.chain(labels).filter(|(_, hexes)| !hexes.is_empty())
}

/// The hex of a group that is nearest its middle.
fn heart(hexes: &[Hex]) -> Option<Hex> {
    let mean = |axis: fn(&Hex) -> i32| {
        (hexes.iter().map(|hex| f64::from(axis(hex))).sum::<f64>() / hexes.len() as f64).round()
    };
    let middle = Hex { q: mean(|hex| hex.q) as i32, r: mean(|hex| hex.r) as i32 };
    hexes.iter().copied().min_by_key(|hex| hex.distance(middle))
}

fn is_shown(scene: &Scene, hex: Hex) -> bool {
    scene.uncropped || scene.map.in_bounds(hex)
}

/// The names on show that hold what was typed, in any letter case. The closest come first.
fn matches<'a>(scene: &Scene<'a>, typed: &str) -> Vec<(&'a str, Hex)> {
    let (map, typed) = (scene.map, typed.trim().to_lowercase());
    let rank = |name: &str| Some((name.to_lowercase().find(&typed)?, name.len()));
    let mut found: Vec<_> = names(map).filter_map(|it| Some((rank(it.0)?, it))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    let shown = found.into_iter().filter_map(|(_, (name, hexes))| {
        let hexes: Vec<Hex> = hexes.iter().copied().filter(|hex| is_shown(scene, *hex)).collect();
        Some((name, heart(&hexes)?))
    });
    shown.take(OFFERED).collect()
}

fn find(scene: &Scene, typed: &str) -> Result<Hex, String> {
    let map = scene.map;
    let outside = || format!("{} is outside the scenario's bounds.", typed.trim());
    let error = match map.grid.parse(typed) {
        Ok(hex) => return is_shown(scene, hex).then_some(hex).ok_or_else(outside),
        Err(error) => error,
    };
    match matches(scene, typed).first() {
        Some((_, hex)) => Ok(*hex),
        None if !matches(&Scene { uncropped: true, ..*scene }, typed).is_empty() => Err(outside()),
        None if typed.contains(|c: char| c.is_ascii_digit()) || names(map).next().is_none() => {
            Err(format!("Can't go there: {}. {}", error.cause, error.help))
        }
        None => {
            let help = suggest(typed.trim(), names(map).map(|(name, _)| name));
            Err(format!("No place is named \"{}\". {help}", typed.trim()))
        }
    }
}

impl GoTo {
    pub fn open(&mut self) {
        *self = GoTo { is_opening: true, ..GoTo::default() };
    }

    /// Shows the box under its button while it is open, and gives the hex that is asked for.
    pub fn show(&mut self, button: &Response, scene: &Scene) -> Option<Hex> {
        let (ctx, id) = (&button.ctx, Popup::default_response_id(button));
        if button.clicked() && !Popup::is_id_open(ctx, id) {
            self.open();
        }
        let opens = std::mem::take(&mut self.is_opening).then_some(true.into());
        let popup = Popup::from_response(button).open_memory(opens).gap(4.0);
        let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let hex = popup.show(|ui| self.form(ui, scene))?.inner?;
        Popup::close_id(ctx, id);
        Some(hex)
    }

    fn form(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Hex> {
        let map = scene.map;
        ui.set_width(230.0);
        let label = ui.label("Hex or place");
        let corner = map.bounds.map_or(map.grid.hex(0, 0), |bounds| bounds.from);
        let hint = format!("{} or a name, then Enter", map.grid.label(corner));
        let field = TextEdit::singleline(&mut self.typed).hint_text(hint).return_key(None);
        let field =
            ui.add(field.char_limit(200).desired_width(f32::INFINITY)).labelled_by(label.id);
        if !field.has_focus() {
            field.request_focus();
        }
        self.fault.take_if(|_| field.changed());
        if self.typed.trim().is_empty() {
            return None;
        }
        let mut hex = None;
        if ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter)) {
            let found = find(scene, &self.typed);
            (hex, self.fault) = (found.clone().ok(), found.err());
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::of(ui).error, fault);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, at) in matches(scene, &self.typed) {
            let name = name.replace('\n', " ");
            let row = Button::new(&name).right_text(map.grid.label(at)).frame_when_inactive(false);
            let row = ui.add(row.truncate().min_size([ui.available_width(), 0.0].into()));
            hex = row.accessible_name(name).clicked().then_some(at).or(hex);
        }
        hex
    }
}
