//! Print and play: all that a game needs on a table, as one PDF file.
//!
//! Invariant: the map and the counters are at true size, and all can be read without colour.

mod charts;
mod counters;
mod flow;
mod grey;
mod set_up;
mod tiles;
mod tracks;

use std::ops::RangeInclusive;

use super::picture::Position;
use crate::draw::Scene;
use crate::draw::font::Font;
use crate::draw::picture::point;
use crate::game::Game;
use crate::problem::Problem;
use flow::Flow;
use grey::Codes;
use tiles::{OVERLAP, Tiles};

/// The most pages that a map may take.
const MAX_TILES: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// How a game is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Print {
    pub paper: Paper,
    /// From one side of a hex to the other, in millimetres.
    pub hex: f32,
    /// A counter's width in millimetres. Without it, that suits the hexes.
    pub counter: Option<f32>,
}

impl Default for Print {
    fn default() -> Print {
        Print { paper: Paper::A4, hex: 19.0, counter: None }
    }
}

impl Print {
    /// The sizes that a hex or a counter may have.
    pub const SIZES: RangeInclusive<f32> = 5.0..=60.0;

    /// The width of a counter.
    pub fn counter_size(&self) -> f32 {
        self.counter.unwrap_or((self.hex * 1.6).round() / 2.0).max(*Print::SIZES.start())
    }

    /// A game's position as the bytes of a PDF file.
    pub fn pdf(&self, game: &Game) -> Result<Vec<u8>, Problem> {
        let refuse =
            |cause: String, help: &str| Problem::error(game.main_file(), cause).with_help(help);
        if ![self.hex, self.counter_size()].iter().all(|size| Print::SIZES.contains(size)) {
            let (least, most) = Print::SIZES.into_inner();
            return Err(refuse(
                format!("a hex or a counter is from {least} to {most} mm"),
                "Choose another size.",
            ));
        }
        let position = Position::of(game)?;
        let catalog = &grey::with_sides_apart(&position.full());
        let [scene, bare] = [position.full(), position.bare()].map(|it| Scene { catalog, ..it });
        let (view, map) = (&position.view, scene.map);
        let paper = if self.paper == Paper::A4 { point(210.0, 297.0) } else { point(215.9, 279.4) };
        let tiles = Tiles::new(&scene, paper, self.hex / 3_f32.sqrt());
        if tiles.len() > MAX_TILES {
            let cause =
                format!("the map would take {} pages, and the limit is {MAX_TILES}", tiles.len());
            return Err(refuse(cause, "Choose smaller hexes, or give the scenario bounds."));
        }
        let used = map.terrain.iter().filter(|it| map.in_play(*it.0)).map(|it| it.1);
        let used = indexmap::IndexSet::<&String>::from_iter(
            [&map.default_terrain].into_iter().chain(used),
        );
        let mut terrains: Vec<&str> = used.into_iter().map(String::as_str).collect();
        terrains[1..]
            .sort_by_key(|name| scene.catalog.terrain.iter().position(|kind| kind.name == *name));
        let codes = Codes::new(&scene, &terrains);

        let flow = &mut Flow::new(scene.title, paper);
        self.cover(flow, game, &tiles, &bare);
        tiles.print(flow, &bare, &codes);
        counters::print(flow, &scene, self.counter_size());
        flow.start_part("Set-up");
        tiles.overview(flow, &scene, 180.0, false);
        set_up::forces(flow, game, view, &scene);
        flow.start_part("Tracks");
        tracks::print(flow, game, view, self.counter_size())?;
        flow.start_part("Terrain key and charts");
        charts::key(flow, game, &scene, &terrains, &codes);
        charts::charts(flow, game)?;
        charts::sheets(flow, game)?;
        // Each has a page of its own, to be handed to one player.
        for (side, briefing) in &game.scenario().briefings {
            flow.start_part(&format!("For {} only", game.side_title(side)));
            flow.heading("Briefing", 0.0);
            flow.paragraphs(briefing);
        }
        flow.end_page();
        let pdf = std::mem::replace(&mut flow.pdf, crate::draw::pdf::Pdf::new(""));
        pdf.finish()
            .map_err(|error| refuse(format!("cannot make the PDF: {error}"), "Try another size."))
    }

    fn cover(&self, flow: &mut Flow, game: &Game, tiles: &Tiles, scene: &Scene) {
        let scenario = game.scenario();
        flow.start_part("Print and play");
        flow.lines(&scenario.title, Font::Title, 10.0);
        let rules = [&scenario.rules].into_iter().chain(&scenario.mods).map(String::as_str);
        let rules = format!("Rules: {}.", Vec::from_iter(rules).join(", "));
        flow.paragraphs(&Vec::from_iter(scenario.credits().into_iter().chain([rules])).join(" "));
        flow.paragraphs(scenario.briefing.as_deref().unwrap_or_default());
        flow.heading("Putting it together", 90.0);
        flow.paragraphs(&format!(
            "Print at actual size, not to fit the page. Hexes are then {} mm from side to side, and \
             counters {} mm.\nThe map's pages overlap by {OVERLAP} mm. Cut off each one's top and left \
             margins, and lay it on its neighbours between their marks.\nPrint the counters on both \
             sides, turning on the long edge. Print the rest on one side.",
            self.hex,
            self.counter_size()
        ));
        tiles.overview(flow, scene, (flow.body().max.y - flow.y).clamp(60.0, 130.0), true);
        if let Some(notes) = &scenario.notes {
            flow.heading("Notes", 10.0);
            flow.paragraphs(notes);
        }
    }
}
