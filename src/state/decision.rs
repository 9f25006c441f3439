//! What a side is asked, and what it may answer.

use std::collections::BTreeMap;

use super::UnitId;
use crate::hex::{Hex, Hexside};

/// A question that the rules put to a side.
///
/// It may be answered with one of `options`, or from a family that is too large to list: a move
/// by one of `movers`, an attack, or a set. The rules may still refuse any of these, with a reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub side: String,
    /// The rules' short name for this sort of decision.
    pub kind: String,
    pub prompt: Option<String>,
    /// Units to point out on the map.
    pub about: Vec<UnitId>,
    pub options: Vec<Answer>,
    /// What a button should say, for some of the labels and actions among the options.
    pub labels: BTreeMap<String, String>,
    /// Units that may be moved to any hex in their reach. Some may have none.
    pub movers: Vec<UnitId>,
    /// Whether an attack may be declared.
    pub(crate) attacks: bool,
    pub set: Option<SetOffer>,
}

/// Items from which to pick several.
#[derive(Clone, Debug, PartialEq)]
pub struct SetOffer {
    pub items: Vec<Answer>,
    pub min: usize,
    pub max: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Label(String),
    Number(i64),
    Unit(UnitId),
    Hex(Hex),
    Hexside(Hexside),
    Action(Action),
    Move(Move),
    Attack(Attack),
    Set(Vec<Answer>),
}

/// Something for one unit to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub unit: UnitId,
    /// The rules' word for it.
    pub name: String,
}

impl Action {
    pub fn new(unit: UnitId, name: &str) -> Action {
        Action { unit, name: name.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub unit: UnitId,
    /// The hexes entered, without the one that the unit starts in.
    pub path: Vec<Hex>,
    /// It then leaves the map.
    pub exit: bool,
    /// Under rules with facing, the direction that it turns to at the end: from 1 to 6, as in
    /// [`Hex::neighbors`]. With none, it faces the way that it came. With no path, it only turns.
    pub facing: Option<u8>,
}

impl Move {
    pub fn new(unit: UnitId, path: Vec<Hex>) -> Move {
        Move { unit, path, exit: false, facing: None }
    }

    /// The same move, going on off the map.
    pub fn and_exit(self) -> Move {
        Move { exit: true, ..self }
    }

    /// The same move, with a turn at its end.
    pub fn and_face(self, direction: u8) -> Move {
        Move { facing: Some(direction), ..self }
    }
}

/// Some units against some hexes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attack {
    pub units: Vec<UnitId>,
    pub hexes: Vec<Hex>,
    /// Its type, for rules that have several.
    pub kind: Option<String>,
}

impl Attack {
    /// Order and repeats in either list don't matter.
    pub fn new(mut units: Vec<UnitId>, mut hexes: Vec<Hex>, kind: Option<String>) -> Attack {
        units.sort_unstable();
        units.dedup();
        hexes.sort_unstable();
        hexes.dedup();
        Attack { units, hexes, kind }
    }
}
