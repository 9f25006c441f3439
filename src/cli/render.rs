//! `sandtable render`.

use std::path::PathBuf;

use super::input;
use super::output::{Failure, Result};
use crate::draw::Scene;
use crate::files::write_atomically;
use crate::game::HeldHex;
use crate::scenario::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    /// The picture to write, whose name ends in .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { game, output }: Args) -> Result {
    let cannot = |cause: &dyn std::fmt::Display| {
        Failure::new(format!("cannot write {}: {cause}", output.display()))
    };
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    let draw: fn(&Scene) -> std::io::Result<Vec<u8>> = match extension.to_str() {
        Some("png") => |scene| scene.to_png(),
        Some("svg") => |scene| Ok(scene.to_svg().into_bytes()),
        _ => return Err(cannot(&"its format is unknown. End its name in .png or .svg.")),
    };

    let game = input::position(&game)?;
    let (view, map) = (game.view(None).map_err(Failure::in_game(&game))?, game.map());
    let objectives: Vec<Objective> = view.objectives.iter().map(HeldHex::objective).collect();
    let scene = Scene {
        map: &map,
        units: &view.units,
        objectives: &objectives,
        markers: &view.markers,
        veil: view.veil,
        ..Scene::new(game.scenario(), game.catalog())
    };
    draw(&scene).and_then(|bytes| write_atomically(&output, &bytes)).map_err(|error| cannot(&error))
}
