//! A game's position as one picture.

use std::borrow::Cow;
use std::path::Path;

use crate::catalog::Catalog;
use crate::draw::Scene;
use crate::files::write_atomically;
use crate::game::{Game, HeldHex, View};
use crate::problem::Problem;
use crate::scenario::{Map, Markers, Objective, Scenario};

/// What the scenes of a game's position are made from.
pub(super) struct Position<'a> {
    game: &'a Game,
    pub view: View,
    map: Cow<'a, Map>,
    held: Vec<Objective>,
    free: Vec<Objective>,
    no_markers: Markers,
}

impl<'a> Position<'a> {
    pub fn of(game: &'a Game) -> Result<Position<'a>, Problem> {
        let view = game.view(None)?;
        let held = Vec::from_iter(view.objectives.iter().map(HeldHex::objective));
        let free = held.iter().map(|it| Objective { held_by: None, ..it.clone() }).collect();
        Ok(Position { game, view, map: game.map(), held, free, no_markers: Markers::default() })
    }

    /// Only what no play changes.
    pub fn bare(&self) -> Scene<'_> {
        Scene {
            map: &self.map,
            objectives: &self.free,
            units: &[],
            markers: &self.no_markers,
            ..Scene::new(self.game.scenario(), self.game.catalog())
        }
    }

    /// With its units, its markers and the holders of its objectives.
    pub fn full(&self) -> Scene<'_> {
        let View { units, markers, .. } = &self.view;
        Scene { units, markers, objectives: &self.held, ..self.bare() }
    }
}

/// The bytes of an SVG file, or else of a PNG.
pub fn picture(game: &Game, as_svg: bool) -> Result<Vec<u8>, Problem> {
    let position = Position::of(game)?;
    let scene = Scene { veil: position.view.veil, ..position.full() };
    let drawn = if as_svg { Ok(scene.to_svg().into_bytes()) } else { scene.to_png() };
    drawn.map_err(|error| Problem::error(game.main_file(), format!("cannot draw it: {error}")))
}

/// Fails if a file that is to be written is a picture that the scenario uses.
pub(super) fn check_not_own(
    scenario: &Scenario,
    catalog: &Catalog,
    path: &Path,
) -> Result<(), Problem> {
    let gallery = &catalog.gallery;
    let scan = scenario.map.scan.as_ref().and_then(|scan| gallery.path(&scan.file));
    let mut own = gallery.all_counters().into_values().chain(scan).flat_map(|it| it.canonicalize());
    if path.canonicalize().is_ok_and(|target| own.any(|picture| picture == target)) {
        let cause = "cannot write it: it is one of the scenario's own pictures";
        return Err(Problem::error(path.to_string_lossy(), cause).with_help("Choose another name."));
    }
    Ok(())
}

/// Writes a drawing of a game, whole or not at all.
pub fn write_drawing(game: &Game, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    check_not_own(game.scenario(), game.catalog(), path)?;
    write_atomically(path, bytes).map_err(|error| Problem::unwritable(path, "write it", error))
}
