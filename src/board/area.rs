//! Sets of units and of hexes, described once and tested against the position one at a time.

use std::rc::Rc;

use super::{Arc, EdgeTable, Fallible, Position, directions_where, opposite};
use crate::scenario::Unit;
use crate::state::{Brief, HexId, UnitId, UnitState, UnitStatus, Value};

/// Something about a unit that a [`Filter`] can test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attribute {
    Identity,
    Kind,
    Formation,
    Box,
    Field(usize),
}

impl Attribute {
    fn has(self, id: UnitId, unit: &UnitState, value: &Value) -> bool {
        match (self, value) {
            (Attribute::Field(field), _) => unit.fields[field].same(value),
            (Attribute::Identity, Value::Unit(other)) => *other == id,
            (Attribute::Box, Value::Int(index)) => unit.in_box.map(i64::from) == Some(*index),
            (Attribute::Kind, Value::Text(kind)) => unit.identity.kind == **kind,
            (Attribute::Formation, Value::Text(name)) => {
                unit.identity.formation.as_ref().is_some_and(|own| Unit::is_within(own, name))
            }
            _ => false,
        }
    }
}

/// Picks out units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Filter {
    /// A bit for each side allowed.
    pub sides: u64,
    /// A bit for each [`UnitStatus`] allowed.
    pub statuses: u8,
    pub except: Vec<UnitId>,
    /// The [`Brief::flag`]s that a unit must have.
    flags: u64,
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
            flags: 0,
            tests: Vec::new(),
        }
    }

    /// Has it pass only units whose attribute has one of these values.
    pub fn require(&mut self, attribute: Attribute, values: Vec<Value>) {
        match (attribute, &values[..]) {
            (Attribute::Field(field), [value]) if Brief::flag(field, value) != 0 => {
                self.flags |= Brief::flag(field, value);
            }
            _ => self.tests.push((attribute, values)),
        }
    }

    #[inline(always)]
    fn admits(&self, unit: &Brief) -> bool {
        (self.sides >> unit.side & u64::from(self.statuses >> unit.status) & 1 == 1)
            & (unit.flags & self.flags == self.flags)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Area {
    /// These hexes, sorted.
    Hexes(Rc<[HexId]>),
    Terrain(Vec<u16>),
    /// Hexes with at least this many of the units.
    Occupied(Filter, usize),
    /// Hexes that the zone of one of the units reaches, all round or in an arc.
    Zone(Filter, Rc<EdgeTable>, Option<Arc>),
    Everywhere,
    /// Two areas joined, and how many simple areas they are made of.
    Joined(Join, [Rc<Area>; 2], u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Join {
    Either,
    Both,
    FirstAlone,
}

impl Area {
    /// The most simple areas that one may be made of.
    const MAX_PARTS: u32 = 256;

    pub fn parts(&self) -> u32 {
        if let Area::Joined(_, _, parts) = self { *parts } else { 1 }
    }

    pub fn join(how: Join, areas: [Rc<Area>; 2]) -> Result<Area, String> {
        let parts = areas[0].parts() + areas[1].parts();
        if parts > Self::MAX_PARTS {
            return Err(format!(
                "this area is over the limit of {} parts. Gather its hexes in one list, for g:area.",
                Self::MAX_PARTS
            ));
        }
        Ok(Area::Joined(how, areas, parts))
    }

    /// Whether listing its hexes takes a look at the whole map.
    pub fn is_wide(&self) -> bool {
        match self {
            Area::Terrain(_) | Area::Everywhere => true,
            Area::Joined(Join::Either, [a, b], _) => a.is_wide() || b.is_wide(),
            Area::Joined(_, [first, _], _) => first.is_wide(),
            _ => false,
        }
    }
}

impl Position<'_> {
    #[inline(always)]
    pub fn matches(&self, filter: &Filter, id: UnitId) -> bool {
        let passes = |(attribute, values): &(Attribute, Vec<Value>)| {
            values.iter().any(|value| attribute.has(id, self.state.unit(id), value))
        };
        filter.admits(&self.state.briefs()[id.index()])
            && filter.except.iter().all(|other| *other != id)
            && filter.tests.iter().all(passes)
    }

    /// The units that a filter picks out, of those in an area if one is given.
    pub fn units(&self, filter: &Filter, within: Option<&Area>) -> Fallible<Vec<UnitId>> {
        // Written with no branch, since which units pass cannot be foreseen.
        let (mut found, mut count) = (vec![UnitId::new(0); self.state.briefs().len()], 0);
        for (index, brief) in self.state.briefs().iter().enumerate() {
            found[count] = UnitId::new(index);
            count += usize::from(filter.admits(brief));
        }
        found.truncate(count);
        if !filter.except.is_empty() || !filter.tests.is_empty() {
            found.retain(|id| self.matches(filter, *id));
        }
        let Some(area) = within else { return Ok(found) };
        let mut inside = Vec::with_capacity(found.len());
        for id in found {
            if let Some(hex) = self.state.unit(id).at
                && self.has(area, hex)?
            {
                inside.push(id);
            }
        }
        Ok(inside)
    }

    /// Those of some hexes that are in an area.
    pub fn those_in(
        &self,
        area: &Area,
        hexes: impl IntoIterator<Item = HexId>,
    ) -> Fallible<Vec<HexId>> {
        let mut inside = Vec::new();
        for hex in hexes {
            inside.extend(self.has(area, hex)?.then_some(hex));
        }
        Ok(inside)
    }

    /// A bit for each side that has a unit next to a hex or, at the edge of the map, in it.
    #[inline]
    pub fn sides_around(&self, hex: HexId) -> u64 {
        self.board.ring(hex).iter().fold(0, |sides, next| sides | self.state.sides_in(*next))
    }

    #[inline(always)]
    pub fn has(&self, area: &Area, hex: HexId) -> Fallible<bool> {
        match area {
            Area::Occupied(filter, _) if self.state.sides_in(hex) & filter.sides == 0 => Ok(false),
            Area::Zone(filter, ..) if self.sides_around(hex) & filter.sides == 0 => Ok(false),
            Area::Terrain(kinds) if kinds.len() == 1 => {
                Ok(kinds[0] == self.state.ground(hex).terrain)
            }
            _ => self.looks_into(area, hex),
        }
    }

    fn looks_into(&self, area: &Area, hex: HexId) -> Fallible<bool> {
        let count = |filter, hex| {
            self.state.stack(hex).iter().filter(|unit| self.matches(filter, **unit)).count()
        };
        Ok(match area {
            Area::Hexes(hexes) => hexes.binary_search(&hex).is_ok(),
            Area::Terrain(kinds) => kinds.contains(&self.state.ground(hex).terrain),
            Area::Occupied(filter, least) => count(filter, hex) >= *least,
            Area::Zone(filter, table, arc) => {
                let ring = self.board.ring(hex);
                let is_held = |way: usize| self.state.sides_in(ring[way]) & filter.sides != 0;
                for direction in directions_where(is_held) {
                    let from = ring[direction];
                    let exerts = |unit: &UnitId| {
                        self.matches(filter, *unit)
                            && arc.is_none_or(|arc| {
                                arc.covers(self.state, *unit, opposite(direction))
                            })
                    };
                    if from != hex
                        && self.state.stack(from).iter().any(exerts)
                        && self.edge(table, from, opposite(direction), hex)?.is_some()
                    {
                        return Ok(true);
                    }
                }
                false
            }
            Area::Everywhere => true,
            Area::Joined(how, [a, b], _) => match how {
                Join::Either => self.has(a, hex)? || self.has(b, hex)?,
                Join::Both => self.has(a, hex)? && self.has(b, hex)?,
                Join::FirstAlone => self.has(a, hex)? && !self.has(b, hex)?,
            },
        })
    }

    /// All the hexes of an area, in order.
    pub fn hexes_of(&self, area: &Area) -> Fallible<Vec<HexId>> {
        let held = |filter| {
            let units = self.state.units().filter(move |(id, _)| self.matches(filter, *id));
            units.filter_map(|(_, unit)| unit.at)
        };
        let mut candidates: Vec<HexId> = match area {
            Area::Hexes(hexes) => return Ok(hexes.to_vec()),
            Area::Terrain(_) | Area::Everywhere => {
                self.board.hexes.iter().filter_map(|hex| self.board.id(*hex)).collect()
            }
            Area::Joined(Join::Either, [a, b], _) => {
                [self.hexes_of(a)?, self.hexes_of(b)?].concat()
            }
            Area::Joined(_, [first, _], _) => self.hexes_of(first)?,
            Area::Occupied(filter, _) => held(filter).collect(),
            Area::Zone(filter, table, _) => {
                let mut reached = Vec::new();
                for from in held(filter) {
                    for (direction, to) in self.board.around(from) {
                        reached.extend(self.edge(table, from, direction, to)?.map(|_| to));
                    }
                }
                reached
            }
        };
        candidates.sort_unstable();
        candidates.dedup();
        if let Area::Zone(.., None) | Area::Everywhere | Area::Joined(Join::Either, ..) = area {
            return Ok(candidates);
        }
        self.those_in(area, candidates)
    }
}
