//! Working examples to insert, with this scenario's names in them.

use egui::{Button, Label, RectAlign, Tooltip, Ui};

use super::colors;
use crate::editor::tool::Subject;
use crate::script::source::lexer::{quote, tokens};

/// Each has its title, and Lua in which a text such as `"$place"` stands for a name.
const EXAMPLES: [(&str, &str); 5] = [
    ("Release the reserve if a place falls", include_str!("release.lua")),
    ("Roll for the weather", include_str!("weather.lua")),
    ("Score for the loss of a unit", include_str!("loss.lua")),
    ("Change the terrain", include_str!("terrain.lua")),
    ("Win at once by taking a place", include_str!("sudden_death.lua")),
];

/// The name for a gap, or else what the scenario lacks.
fn name(gap: &str, Subject { scenario, catalog }: Subject) -> Result<String, &'static str> {
    let (map, side, enemy) = (&scenario.map, scenario.sides.first(), scenario.sides.last());
    let hex = || map.grid.hexes().find(|hex| map.in_play(*hex));
    let (name, lack) = match gap {
        "$side" => (side.cloned(), "It needs a side."),
        "$enemy" => (enemy.cloned(), "It needs a side."),
        "$place" => {
            let objective =
                scenario.objectives.iter().find_map(|objective| objective.place.as_ref());
            let place = objective.or(map.places.keys().chain(map.areas.keys()).next());
            (place.cloned(), "Name a place or an area in Map mode first.")
        }
        "$unit" => {
            let unit = scenario.units.iter().find(|unit| Some(&unit.side) == enemy);
            (
                unit.or(scenario.units.first()).map(|unit| unit.id.clone()),
                "Add a unit in Forces mode first.",
            )
        }
        "$hex" => (hex().map(|hex| map.grid.label(hex)), "It needs a hex."),
        _ => {
            let other = catalog
                .terrain
                .iter()
                .find(|kind| hex().is_some_and(|hex| map.terrain_at(hex) != kind.name));
            (other.map(|kind| kind.name.clone()), "It needs two kinds of terrain.")
        }
    };
    name.ok_or(lack)
}

fn fill(template: &str, subject: Subject) -> Result<String, &'static str> {
    let (mut lua, mut copied) = (String::new(), 0);
    for token in tokens(template).filter(|token| template[token.start..].starts_with("\"$")) {
        lua += &template[copied..token.start];
        lua += &quote(&name(&template[token.start + 1..token.end - 1], subject)?);
        copied = token.end;
    }
    Ok(lua + &template[copied..])
}

/// Gives the Lua of the example that is clicked.
pub(super) fn menu(ui: &mut Ui, subject: Subject) -> Option<String> {
    let mut clicked = None;
    for (title, template) in EXAMPLES {
        let lua = fill(template, subject);
        let response = ui.add_enabled(lua.is_ok(), Button::new(title));
        match lua {
            Err(lack) => drop(response.on_disabled_hover_text(lack)),
            Ok(lua) if response.clicked() => clicked = Some(lua),
            Ok(lua) => {
                // Beside the menu, so that it hides no other example.
                let mut preview = Tooltip::for_enabled(&response);
                preview.popup = preview.popup.align(RectAlign::LEFT_START);
                preview.show(|ui| ui.add(Label::new(colors::short(ui, lua.trim_end())).extend()));
            }
        }
    }
    clicked
}
