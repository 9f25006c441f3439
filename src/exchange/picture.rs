//! A game's position as one picture.

use crate::draw::Scene;
use crate::game::{Game, HeldHex};
use crate::problem::Problem;
use crate::scenario::Objective;

/// Gives `draw` a game's position. A bare one has only what no play changes.
pub(super) fn with_scene<T>(
    game: &Game,
    is_bare: bool,
    draw: impl FnOnce(&Scene) -> T,
) -> Result<T, Problem> {
    let (view, map) = (game.view(None)?, game.map());
    let objective = |held: &HeldHex| Objective {
        held_by: held.held_by.clone().filter(|_| !is_bare),
        ..held.objective()
    };
    let objectives: Vec<Objective> = view.objectives.iter().map(objective).collect();
    let scene =
        Scene { map: &map, objectives: &objectives, ..Scene::new(game.scenario(), game.catalog()) };
    Ok(match is_bare {
        true => draw(&Scene { units: &[], markers: &Default::default(), ..scene }),
        false => {
            draw(&Scene { units: &view.units, markers: &view.markers, veil: view.veil, ..scene })
        }
    })
}

/// The bytes of an SVG file, or else of a PNG.
pub fn picture(game: &Game, as_svg: bool) -> Result<Vec<u8>, Problem> {
    let draw =
        |scene: &Scene| if as_svg { Ok(scene.to_svg().into_bytes()) } else { scene.to_png() };
    with_scene(game, false, draw)?
        .map_err(|error| Problem::error(game.main_file(), format!("cannot draw it: {error}")))
}
