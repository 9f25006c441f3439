//! What a rule set declares: its terrain, hexsides, routes, units, results and params.
//!
//! Invariant: palettes, forms, counters and checks are made from a [`Catalog`] alone, so whatever
//! a mod declares appears in them with no Rust.

mod look;
mod off_map;
mod property;

use serde::Deserialize;

pub use look::*;
pub use off_map::{OffMapBox, Track, TrackValue};
pub use property::{Property, PropertyType};

/// All the declarations of a rule set, its mods and a scenario's script, in the order made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub terrain: Vec<Kind<TerrainLook>>,
    pub hexsides: Vec<Kind<HexsideLook>>,
    pub routes: Vec<Kind<RouteLook>>,
    /// Areas that every map has, though it may list no hexes for them.
    pub areas: Vec<Kind<AreaLook>>,
    /// The kinds of unit.
    pub kinds: Vec<Kind<UnitLook>>,
    /// Titles and colours for sides of these names. A scenario may have any others.
    pub sides: Vec<Kind<SideLook>>,
    /// The fields of a unit.
    pub fields: Vec<Property>,
    /// The fields of a hex, such as its height.
    pub hex_fields: Vec<Property>,
    pub params: Vec<Property>,
    /// What an attack can come to.
    pub results: Vec<AttackResult>,
    pub notes: Vec<Note>,
    pub boxes: Vec<OffMapBox>,
    pub tracks: Vec<Track>,
    pub markers: Vec<Kind<MarkerLook>>,
    /// The scripts that wrap or replace the standard `verdict`, by their files.
    pub judges: Vec<String>,
    /// Where the pictures that it and the scenario name are found.
    pub(crate) gallery: crate::art::Gallery,
}

impl Catalog {
    /// A sentence that says which scripts decide the result, if the scores alone do not.
    #[cfg(feature = "editor")]
    pub(crate) fn who_judges(&self) -> Option<String> {
        let subject = if self.judges.len() == 1 { "A script decides" } else { "Scripts decide" };
        let files = self.judges.join(", ");
        (!files.is_empty()).then(|| format!("{subject} the result: {files}."))
    }

    /// The sides of a new scenario: the first two that are declared, if there are two.
    pub(crate) fn usual_sides(&self) -> [&str; 2] {
        match &self.sides[..] {
            [first, second, ..] => [&first.name, &second.name],
            _ => ["blue", "red"],
        }
    }

    /// What people call a box.
    pub fn box_title<'a>(&'a self, name: &'a str) -> &'a str {
        self.boxes.iter().find(|each| each.name == name).map_or(name, |each| &each.title)
    }

    /// The fields that a kind of unit has.
    pub fn fields_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Property> {
        self.fields.iter().filter(move |field| field.is_for(kind))
    }
}

/// A rule in words, which the editor shows where a designer meets it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Note {
    pub name: String,
    pub title: String,
    pub text: String,
}

/// One kind of terrain, hexside, route, area or unit.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Kind<Look> {
    /// What scenarios and scripts call it.
    pub name: String,
    /// What people call it.
    pub title: String,
    /// Its effect on play, in a sentence.
    pub help: String,
    pub look: Look,
}

/// One result of an attack, and roughly what it does. The computer weighs attacks by this;
/// the rules apply the result themselves.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct AttackResult {
    pub name: String,
    pub title: String,
    pub attacker: Harm,
    pub defender: Harm,
}

/// What a result does to one side of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    /// The share of its own worth that the side loses, from 0 to 1.
    pub loss: f64,
    /// A further loss, as a share of the other side's worth.
    pub matching_loss: f64,
    /// The share of its worth that it keeps but can no longer use.
    pub disruption: f64,
    /// Whether it must give up its ground.
    pub retreats: bool,
}
