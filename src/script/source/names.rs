//! The scenario's own names, by the types that stand for them in the API.

use std::collections::BTreeSet;

use super::annotation::alternatives;
use crate::catalog::{Catalog, Kind};
use crate::scenario::{Scenario, Unit};

/// A sort of thing that a script names in quotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    Unit,
    Hex,
    Place,
    Side,
    Terrain,
    Hexside,
    Kind,
    Formation,
    Param,
    Box,
    Track,
    Marker,
    Owned,
}

impl Named {
    /// What text means where a value of this type is wanted.
    pub fn of(ty: &str) -> Option<Named> {
        alternatives(ty).find_map(|one| {
            Some(match one {
                "UnitRef" | "UnitId" => Named::Unit,
                "HexRef" | "HexLabel" => Named::Hex,
                "PlaceName" => Named::Place,
                "Side" => Named::Side,
                "TerrainName" => Named::Terrain,
                "HexsideName" => Named::Hexside,
                "KindName" => Named::Kind,
                "FormationName" => Named::Formation,
                "ParamName" => Named::Param,
                "BoxName" => Named::Box,
                "TrackName" => Named::Track,
                "MarkerName" => Named::Marker,
                "OwnedName" => Named::Owned,
                _ => return None,
            })
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Named::Unit => "unit",
            Named::Hex => "hex",
            Named::Place => "place or area",
            Named::Side => "side",
            Named::Terrain => "terrain",
            Named::Hexside => "kind of hexside or route",
            Named::Kind => "kind of unit",
            Named::Formation => "formation",
            Named::Param => "param",
            Named::Box => "box",
            Named::Track => "track",
            Named::Marker => "marker",
            Named::Owned => "place, area or box",
        }
    }

    /// Each name, with a few words about it. Of the hexes, only those of the places and areas are
    /// listed.
    pub fn all(self, scenario: &Scenario, catalog: &Catalog) -> Vec<(String, String)> {
        fn kinds<Look>(kinds: &[Kind<Look>]) -> Vec<(String, String)> {
            kinds.iter().map(|kind| (kind.name.clone(), kind.help.clone())).collect()
        }
        let map = &scenario.map;
        let places = || map.places.iter().chain(&map.areas);
        let bare = |name: &String| (name.clone(), String::new());
        match self {
            Named::Unit => {
                let about = |unit: &Unit| format!("{}: {} {}", unit.title(), unit.side, unit.kind);
                scenario.units.iter().map(|unit| (unit.id.clone(), about(unit))).collect()
            }
            Named::Hex => places()
                .flat_map(|(name, hexes)| {
                    hexes.iter().map(|hex| (map.grid.label(*hex), name.clone()))
                })
                .collect(),
            Named::Place => {
                let about = |hexes: &[_]| match hexes {
                    [hex] => format!("Hex {}", map.grid.label(*hex)),
                    _ => format!("{} hexes", hexes.len()),
                };
                let mut unlisted = kinds(&catalog.areas);
                unlisted.retain(|(name, _)| map.named(name).is_none());
                places().map(|(name, hexes)| (name.clone(), about(hexes))).chain(unlisted).collect()
            }
            Named::Side => scenario.sides.iter().map(bare).collect(),
            Named::Terrain => kinds(&catalog.terrain),
            Named::Hexside => [kinds(&catalog.hexsides), kinds(&catalog.routes)].concat(),
            Named::Kind => kinds(&catalog.kinds),
            Named::Box => catalog.boxes.iter().map(|b| (b.name.clone(), b.help.clone())).collect(),
            Named::Track => {
                catalog.tracks.iter().map(|t| (t.name.clone(), t.help.clone())).collect()
            }
            Named::Marker => kinds(&catalog.markers),
            Named::Owned => [Named::Place, Named::Box].map(|n| n.all(scenario, catalog)).concat(),
            Named::Formation => {
                let named = scenario.units.iter().filter_map(|unit| unit.formation.as_ref());
                named.collect::<BTreeSet<_>>().into_iter().map(bare).collect()
            }
            Named::Param => {
                catalog.params.iter().map(|p| (p.name.clone(), p.help.clone())).collect()
            }
        }
    }
}
