//! Sets of units and of hexes, described once and tested against the position one at a time.

use std::rc::Rc;

use super::{EdgeTable, Fallible, Position, opposite};
use crate::state::{HexId, UnitId, UnitStatus, Value};

/// Something about a unit that a [`Filter`] can test.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attribute {
    Identity,
    Kind,
    Formation,
    Field(usize),
}

/// Picks out units.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    /// A bit for each side allowed.
    pub sides: u64,
    /// A bit for each [`UnitStatus`] allowed.
    pub statuses: u8,
    pub except: Vec<UnitId>,
    /// Each attribute must have one of its values.
    pub tests: Vec<(Attribute, Vec<Value>)>,
}

impl Filter {
    /// Every unit on the map.
    pub fn on_map() -> Filter {
        Filter {
            sides: !0,
            statuses: 1 << UnitStatus::OnMap as u8,
            except: Vec::new(),
            tests: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Area {
    /// These hexes, sorted.
    Hexes(Rc<[HexId]>),
    Terrain(Vec<u16>),
    /// Hexes with at least this many of the units.
    Occupied(Filter, usize),
    /// Hexes that the zone of one of the units reaches.
    Zone(Filter, Rc<EdgeTable>),
}

impl Position<'_> {
    #[inline]
    pub fn matches(&self, filter: &Filter, id: UnitId) -> bool {
        let unit = self.state.unit(id);
        let passes = |(attribute, values): &(Attribute, Vec<Value>)| {
            let listed = &self.board.scenario.units[id.index()];
            values.iter().any(|value| match (attribute, value) {
                (Attribute::Field(field), _) => unit.fields[*field].same(value),
                (Attribute::Identity, Value::Unit(other)) => *other == id,
                (Attribute::Kind, Value::Text(kind)) => listed.kind == **kind,
                (Attribute::Formation, Value::Text(name)) => {
                    listed.formation.as_deref() == Some(name)
                }
                _ => false,
            })
        };
        filter.sides >> unit.side & 1 == 1
            && filter.statuses >> unit.status as u8 & 1 == 1
            && !filter.except.contains(&id)
            && filter.tests.iter().all(passes)
    }

    pub fn has(&self, area: &Area, hex: HexId) -> Fallible<bool> {
        let count = |filter, hex| {
            self.state.stack(hex).iter().filter(|unit| self.matches(filter, **unit)).count()
        };
        Ok(match area {
            Area::Hexes(hexes) => hexes.binary_search(&hex).is_ok(),
            Area::Terrain(kinds) => kinds.contains(&self.state.ground(hex).terrain),
            Area::Occupied(filter, least) => count(filter, hex) >= *least,
            Area::Zone(filter, table) => {
                for (direction, from) in self.board.around(hex) {
                    if count(filter, from) > 0
                        && self.edge(table, from, opposite(direction), hex)?.is_some()
                    {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }

    /// All the hexes of an area, in order.
    pub fn hexes_of(&self, area: &Area) -> Fallible<Vec<HexId>> {
        let held = self.state.units().filter_map(|(_, unit)| unit.at);
        let mut candidates: Vec<HexId> = match area {
            Area::Hexes(hexes) => return Ok(hexes.to_vec()),
            Area::Terrain(_) => self.board.hexes.iter().filter_map(|h| self.board.id(*h)).collect(),
            Area::Occupied(..) => held.collect(),
            Area::Zone(..) => {
                held.flat_map(|hex| self.board.around(hex)).map(|(_, hex)| hex).collect()
            }
        };
        candidates.sort_unstable();
        candidates.dedup();
        let mut hexes = Vec::new();
        for hex in candidates {
            hexes.extend(self.has(area, hex)?.then_some(hex));
        }
        Ok(hexes)
    }
}
