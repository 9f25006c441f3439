//! What each shortcut answers. `None` leaves the call to the ordinary function.

use std::rc::Rc;
use std::str::from_utf8;

use super::kept::{Object, Shelf};
use super::raw::{Call, Reply};
use super::slot::{Seen, Slot};
use crate::board::{Area, CostPart, EdgeRule, Fallible, MapRules, Position, Ruling};
use crate::problem::Problem;
use crate::script::habits::Facet;
use crate::script::vars;
use crate::script::world::World;
use crate::state::{HexId, Key, TableId, UnitId, Value};

pub(super) type Answer<'a> = Option<Reply<'a>>;

/// Stands for the rules where no script may run: whatever they have yet to be asked, it gives up on.
struct Unasked<'a>(&'a World);

fn unasked<T>() -> Fallible<T> {
    Err(Problem::error("", "").into())
}

impl MapRules for Unasked<'_> {
    fn step_cost(&self, _: &str, _: HexId, _: HexId) -> Fallible<Ruling<f64>> {
        unasked()
    }

    fn step_parts(&self, _: &str, _: HexId, _: HexId) -> Fallible<Vec<CostPart>> {
        unasked()
    }

    fn zone_reaches(&self, _: &str, _: HexId, _: HexId) -> Fallible<bool> {
        unasked()
    }

    fn looks_afar(&self) -> bool {
        self.0.looks_afar.get()
    }
}

impl<'a> Call<'a> {
    #[inline]
    pub fn hex(self, slot: Slot) -> Option<HexId> {
        self.world.kept.hex(slot.address())
    }

    #[inline]
    fn area(self, slot: Slot) -> Option<Rc<Area>> {
        let area =
            |it: &Object| if let Object::Area(area) = it { Some(area.clone()) } else { None };
        self.world.kept.read(slot.address(), area)
    }

    /// Gives up unless the first argument is `g`.
    #[inline]
    pub fn on_game(self) -> Option<()> {
        let is_game = |object: &Object| matches!(object, Object::Game).then_some(());
        self.world.kept.read(self.arg::<1>().address(), is_game)
    }

    #[inline]
    fn survey<T>(self, ask: impl FnOnce(Position) -> Fallible<T>) -> Option<T> {
        let world = self.world;
        ask(Position { board: &world.board, state: &*world.read().ok()?, rules: &Unasked(world) })
            .ok()
    }

    fn list(self, shelf: Shelf, places: impl Iterator<Item = usize>) -> Reply<'a> {
        let mut list = self.world.kept.places.borrow_mut();
        list.clear();
        list.extend(places);
        Reply::List(shelf)
    }

    fn spelt(self, text: &str) -> Reply<'a> {
        text.clone_into(&mut self.world.kept.text.borrow_mut());
        Reply::Spelt
    }

    fn value(self, value: &Value) -> Answer<'a> {
        Some(match value {
            Value::Nil => Reply::Nil,
            Value::Bool(flag) => Reply::Bool(*flag),
            Value::Int(n) => Reply::Int(*n),
            Value::Float(n) => Reply::Float(*n),
            Value::Text(text) => self.spelt(text),
            Value::Unit(unit) => Reply::On(Shelf::Units, unit.index()),
            Value::Hex(hex) => Reply::On(Shelf::Hexes, hex.index()),
            Value::Table(id) => Reply::On(Shelf::Proxies, id.index()),
            Value::List(_) => return None,
        })
    }

    /// The table of variables that the first argument stands for, and the key in the second.
    pub fn entry(self) -> Option<(TableId, Key)> {
        let table = TableId::new(self.arg::<1>().number_under(vars::ID)? as usize);
        let key = match self.world.kept.plain(self.arg::<2>())? {
            Value::Int(n) => Key::Int(n),
            Value::Text(text) => Key::Text(text),
            Value::Unit(unit) => Key::Unit(unit),
            Value::Hex(hex) => Key::Hex(hex),
            _ => return None,
        };
        Some((table, key))
    }

    /// What a cached rule says of the step in the third and fourth arguments.
    fn edge(self, rule: EdgeRule) -> Option<Option<f64>> {
        self.on_game()?;
        let table = self.world.board.known_edge_table(rule, self.arg::<2>().text()?)?;
        let (from, to) = (self.hex(self.arg::<3>())?, self.hex(self.arg::<4>())?);
        match self.world.board.direction(from, to) {
            Some(way) => self.world.of_the_map(|| self.survey(|at| at.edge(&table, from, way, to))),
            None => (rule == EdgeRule::ZoneReaches).then_some(None),
        }
    }

    /// An empty list, if the hexside between the two arguments has none of these bits.
    fn bare_hexside(self, bits: u32) -> Answer<'a> {
        let (hex, neighbor) = (self.hex(self.arg::<1>())?, self.hex(self.arg::<2>())?);
        (self.world.edge_bits(hex, neighbor) & bits == 0)
            .then(|| self.list(Shelf::Hexes, std::iter::empty()))
    }
}

pub(super) fn units(call: Call) -> Answer {
    call.on_game()?;
    let within = match call.arg::<3>().see() {
        Seen::Nil => None,
        _ => Some(call.area(call.arg::<3>())?),
    };
    call.world.kept.read(call.arg::<2>().address(), |object| {
        let Object::Filter(filter) = object else { return None };
        call.world.charge_scan().ok()?;
        let found = call.survey(|position| position.units(filter, within.as_deref()))?;
        Some(call.list(Shelf::Units, found.into_iter().map(UnitId::index)))
    })
}

pub(super) fn hex(call: Call) -> Answer {
    call.on_game()?;
    call.hex(call.arg::<2>()).map(|_| Reply::Arg(2))
}

pub(super) fn variable(call: Call) -> Answer {
    let (table, key) = call.entry()?;
    call.value(call.world.read().ok()?.table(table).get(&key).unwrap_or(&Value::Nil))
}

/// Its arguments are those of `engine.recall`: `g`, the unit and the rule's number.
pub(super) fn recall(call: Call) -> Answer {
    let Seen::Int(rule) = call.arg::<3>().see() else { return None };
    let unit = call.on_game().and(call.world.kept.unit(call.arg::<2>().address()))?;
    call.world.recall(call.world.habits.rules.get(rule as usize - 1)?, unit)
}

pub(super) fn zone_reaches(call: Call) -> Answer {
    Some(Reply::Bool(call.edge(EdgeRule::ZoneReaches)?.is_some()))
}

pub(super) fn step_cost(call: Call) -> Answer {
    Some(match call.edge(EdgeRule::StepCost)? {
        Some(cost) if cost == (cost as i64) as f64 => Reply::Int(cost as i64),
        cost => cost.map_or(Reply::Nil, Reply::Float),
    })
}

/// Its arguments are a unit's mirror and the key.
pub(super) fn unit_field(call: Call) -> Answer {
    let id = call.world.kept.mirrored(call.arg::<1>().address())?;
    let (board, state) = (&call.world.board, call.world.read().ok()?);
    let unit = state.unit(id);
    let (facet, reply) = match call.arg::<2>().text()? {
        b"at" => (Facet::At, call.value(&unit.at.map_or(Value::Nil, Value::Hex))?),
        b"side" => (Facet::Side, Reply::Text(&board.scenario.sides[unit.side])),
        b"kind" => (Facet::Kind, call.spelt(&unit.identity.kind)),
        b"status" => (Facet::Status, Reply::Text(unit.status.name())),
        name => {
            let field = board.catalog.fields.iter().position(|it| it.name.as_bytes() == name)?;
            (Facet::Field(field), call.value(&unit.fields[field])?)
        }
    };
    call.world.habits.account_for_look(Some(id), &[facet]);
    Some(reply)
}

pub(super) fn hex_field(call: Call) -> Answer {
    let (world, hex) = (call.world, call.hex(call.arg::<1>())?);
    Some(match call.arg::<2>().text()? {
        b"label" => Reply::On(Shelf::Labels, hex.index()),
        b"terrain" => Reply::On(Shelf::Terrain, world.ground(hex).terrain.into()),
        b"units" => {
            call.list(Shelf::Units, world.read().ok()?.stack(hex).iter().map(|unit| unit.index()))
        }
        b"neighbors" => Reply::On(Shelf::Neighbors, hex.index()),
        name => {
            let mut fields = world.board.catalog.hex_fields.iter();
            let field = fields.position(|field| field.name.as_bytes() == name)?;
            call.value(&world.ground(hex).fields[field])?
        }
    })
}

pub(super) fn distance(call: Call) -> Answer {
    let (from, to) = (call.hex(call.arg::<1>())?, call.hex(call.arg::<2>())?);
    Some(Reply::Int(call.world.board.distance(from, to).into()))
}

pub(super) fn has_hexside(call: Call) -> Answer {
    let (hex, neighbor) = (call.hex(call.arg::<1>())?, call.hex(call.arg::<3>())?);
    let name = call.arg::<2>().text()?;
    let bit = call.world.board.edge_names().position(|known| known.as_bytes() == name)?;
    Some(Reply::Bool(call.world.edge_bits(hex, neighbor) >> bit & 1 == 1))
}

pub(super) fn no_hexsides(call: Call) -> Answer {
    call.bare_hexside(call.world.board.feature_bits())
}

pub(super) fn no_routes(call: Call) -> Answer {
    call.bare_hexside(!call.world.board.feature_bits())
}

pub(super) fn is_in(call: Call) -> Answer {
    let hex = call.hex(call.arg::<1>())?;
    let place = call.world.board.find_place(from_utf8(call.arg::<2>().text()?).ok()?).ok()?;
    Some(Reply::Bool(place.binary_search(&hex).is_ok()))
}

pub(super) fn area_has(call: Call) -> Answer {
    let (area, hex) = (call.area(call.arg::<1>())?, call.hex(call.arg::<2>())?);
    call.survey(|position| position.has(&area, hex)).map(Reply::Bool)
}

pub(super) fn area_near(call: Call) -> Answer {
    let (area, hex) = (call.area(call.arg::<1>())?, call.hex(call.arg::<2>())?);
    let farthest = match call.arg::<3>().see() {
        Seen::Nil => 1,
        Seen::Int(farthest) => farthest,
        _ => return None,
    };
    let hexes = match farthest {
        1 => call.survey(|at| at.those_in(&area, at.board.around(hex).map(|(_, hex)| hex)))?,
        _ => {
            let around = call.world.within(hex, farthest, 1).ok()?;
            call.survey(|position| position.those_in(&area, around))?
        }
    };
    Some(call.list(Shelf::Hexes, hexes.into_iter().map(HexId::index)))
}
