//! The battle being declared: who is in it, and its chances before the roll.

use egui::{
    Align2, Button, Color32, ComboBox, FontId, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::preview::Foreseen;
use super::prompt;
use super::table::Table;
use super::umpire::Umpire;
use crate::catalog::Harm;
use crate::editor::{charts, form, theme};
use crate::game::{Attack, Odds, Outcome};

/// Above this many, the types of an attack go in a list.
const MOST_TYPES: usize = 12;

/// Shows why the attack or set in hand would be refused, and says whether it would be taken.
pub fn ruling(ui: &mut Ui, table: &Table) -> bool {
    if let Some(Err(why)) = &table.draft.ruling {
        prompt::notice(ui, table, why);
    }
    matches!(table.draft.ruling, Some(Ok(())))
}

pub fn show(ui: &mut Ui, table: &mut Table) {
    let Attack { units, hexes, .. } = table.draft.attack.clone();
    let foreseen = table.preview.shown.clone();
    if let Some(foreseen) = foreseen.as_ref().filter(|_| hexes.is_empty()) {
        return likeliest(ui, table, foreseen);
    } else if units.is_empty() && hexes.is_empty() {
        return theme::note(
            ui,
            "Click a red hex to attack it. You can pick the attackers before or after.",
        );
    }
    match &hexes[..] {
        [] => theme::note(ui, "Now click a red hex to attack."),
        _ => {
            theme::section(ui, &format!("Attack on {}", form::labels(&table.now.map.grid, &hexes)))
        }
    }
    let odds = table.draft.odds.clone();
    if let Some(odds) = odds.as_ref().filter(|odds| odds.types.len() > 1) {
        types(ui, table, &odds.types);
    }
    let is_legal = ruling(ui, table);
    let roll = theme::main_button(ui, "Roll the attack").min_size(vec2(0.0, 30.0));
    if ui.vertical_centered_justified(|ui| ui.add_enabled(is_legal, roll)).inner.clicked() {
        return table.input(Umpire::confirm);
    }
    // The preview is of this attack, as whichever type is pointed at, unless it has more in it.
    let is_this = |it: &&Foreseen| it.attack.units == units && it.attack.hexes == hexes;
    if let Some(odds) = foreseen.as_deref().filter(is_this).map(|it| &it.odds).or(odds.as_ref()) {
        chances(ui, table, odds);
    }
    let has_chart = foreseen.is_some_and(|foreseen| !matches!(foreseen.reading, Ok(None)));
    if has_chart && table.card.is_put_away && ui.button("Show the chart").clicked() {
        table.card.is_put_away = false;
    }
    let others = table.draft.candidates().units.into_iter().filter(|_| !hexes.is_empty());
    for id in Attack::new(others.chain(units.clone()).collect(), Vec::new(), None).units {
        if prompt::unit_button(ui, table, id, units.contains(&id)) {
            table.input(move |umpire| umpire.toggle_attacker(id));
        }
    }
}

/// The types that the attack may have. Pointing at one previews it.
fn types(ui: &mut Ui, table: &mut Table, types: &[String]) {
    let chosen = table.draft.attack.kind.clone().unwrap_or_else(|| types[0].clone());
    let mut picked = None;
    let mut buttons = |ui: &mut Ui| {
        for name in types {
            let button = ui.add(Button::new(name).selected(*name == chosen));
            if button.hovered() {
                table.preview.pointed_type = Some(name.clone());
            }
            picked = button.clicked().then(|| name.clone()).or(picked.take());
        }
    };
    if types.len() <= MOST_TYPES {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 6.0;
            buttons(ui);
        });
    } else {
        let list = ComboBox::from_id_salt("type").selected_text(format!("As {chosen}"));
        list.show_ui(ui, buttons).response.accessible_name("Type of attack");
    }
    if picked.is_some() {
        table.input(|umpire| umpire.assess(picked));
    }
}

fn chances(ui: &mut Ui, table: &Table, odds: &Odds) {
    prompt::card(ui, theme::of(ui).sheet, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(&odds.summary).font(theme::serif(17.0)));
        odds.details.iter().for_each(|line| theme::note(ui, line));
        if !odds.modifiers.is_empty() {
            charts::modifiers(ui, &odds.modifiers);
        }
        odds.outcomes.iter().for_each(|outcome| bar(ui, outcome, tone(ui, table, outcome)));
    });
}

/// The chances of an attack that has not been picked in full, and who would make it.
fn likeliest(ui: &mut Ui, table: &Table, foreseen: &Foreseen) {
    let names: Vec<&str> = foreseen.attack.units.iter().map(|id| table.unit(*id).title()).collect();
    let hexes = form::labels(&table.now.map.grid, &foreseen.attack.hexes);
    theme::note(ui, &format!("If {} attacked {hexes}:", names.join(", ")));
    chances(ui, table, &foreseen.odds);
}

/// Green for a result that favours the attacker, and red for one that favours the defender. For
/// the colour-blind, they are blue and orange.
fn tone(ctx: &egui::Context, table: &Table, outcome: &Outcome) -> Color32 {
    let weigh = |harm: Harm| {
        harm.loss + harm.matching_loss + harm.disruption / 2.0 + f64::from(harm.retreats) / 2.0
    };
    let result = table.catalog.results.iter().find(|result| result.name == outcome.name);
    let gain = result.map_or(0.0, |result| weigh(result.defender) - weigh(result.attacker)) as f32;
    let [good, even, bad] = match theme::is_color_blind(ctx) {
        true => [[0x56, 0xb4, 0xe9], [0xdd, 0xd8, 0xcc], [0xe6, 0x9f, 0x00]],
        false => [[0x7f, 0xb8, 0x7a], [0xe0, 0xb8, 0x5c], [0xe2, 0x86, 0x74]],
    }
    .map(|[r, g, b]| Color32::from_rgb(r, g, b));
    let end = if gain > 0.0 { good } else { bad };
    even.lerp_to_gamma(end, (gain.abs() * 1.6).min(1.0))
}

fn bar(ui: &mut Ui, outcome: &Outcome, color: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let percent = charts::percent(outcome.chance);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{}: {percent}", outcome.title))
    });
    let (painter, font) = (ui.painter_at(rect), FontId::proportional(12.5));
    painter.rect_filled(rect, 2, theme::of(ui).paper);
    painter.rect_filled(
        rect.with_max_x(rect.left() + rect.width() * outcome.chance as f32),
        2,
        color,
    );
    painter.text(
        rect.left_center() + vec2(5.0, 0.0),
        Align2::LEFT_CENTER,
        &outcome.title,
        font.clone(),
        theme::of(ui).ink,
    );
    painter.text(
        rect.right_center() - vec2(5.0, 0.0),
        Align2::RIGHT_CENTER,
        percent,
        font,
        theme::of(ui).ink,
    );
}
