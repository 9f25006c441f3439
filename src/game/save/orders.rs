//! Orders as a save holds them: by units' ids and hexes' labels, never by their places in a list.

use serde::{Deserialize, Serialize};

use crate::game::history::Order;
use crate::game::{Action, Answer, Attack, Game, Move, UnitId};
use crate::hex::Hex;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedOrder {
    Label(String),
    Number(i64),
    Unit(String),
    Hex(String),
    Hexside(String),
    Action {
        unit: String,
        name: String,
    },
    Move {
        unit: String,
        path: Vec<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        exit: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<u8>,
    },
    Attack {
        units: Vec<String>,
        hexes: Vec<String>,
        #[serde(rename = "type", default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
    },
    Set(Vec<SavedOrder>),
    Stop,
    Concede(String),
}

impl Game {
    pub(super) fn spell_out(&self, answer: &Answer) -> SavedOrder {
        let labels =
            |hexes: &[Hex]| hexes.iter().map(|hex| self.describe(&Answer::Hex(*hex))).collect();
        let id = |unit: &UnitId| self.describe(&Answer::Unit(*unit));
        match answer {
            Answer::Label(label) => SavedOrder::Label(label.clone()),
            Answer::Number(n) => SavedOrder::Number(*n),
            Answer::Unit(unit) => SavedOrder::Unit(id(unit)),
            Answer::Action(Action { unit, name }) => {
                SavedOrder::Action { unit: id(unit), name: name.clone() }
            }
            Answer::Hex(_) => SavedOrder::Hex(self.describe(answer)),
            Answer::Hexside(_) => SavedOrder::Hexside(self.describe(answer)),
            Answer::Move(Move { unit, path, exit, facing }) => SavedOrder::Move {
                unit: id(unit),
                path: labels(path),
                exit: *exit,
                facing: *facing,
            },
            Answer::Attack(Attack { units, hexes, kind }) => SavedOrder::Attack {
                units: units.iter().map(id).collect(),
                hexes: labels(hexes),
                kind: kind.clone(),
            },
            Answer::Set(items) => {
                SavedOrder::Set(items.iter().map(|item| self.spell_out(item)).collect())
            }
        }
    }

    pub(super) fn read_order(&self, order: &SavedOrder) -> Result<Order, String> {
        match order {
            SavedOrder::Stop => Ok(Order::Stop),
            SavedOrder::Concede(side) => {
                self.board().find_side(side).map(|_| Order::Concede(side.clone()))
            }
            answer => self.read_answer(answer).map(Order::Answer),
        }
    }

    fn read_answer(&self, order: &SavedOrder) -> Result<Answer, String> {
        let board = self.board();
        let hex = |label: &String| board.find_hex(label).map(|hex| board.hex(hex));
        let hexes =
            |labels: &[String]| labels.iter().map(hex).collect::<Result<Vec<Hex>, String>>();
        Ok(match order {
            SavedOrder::Label(label) => Answer::Label(label.clone()),
            SavedOrder::Number(n) => Answer::Number(*n),
            SavedOrder::Unit(id) => Answer::Unit(self.find_unit(id)?),
            SavedOrder::Action { unit, name } => {
                Answer::Action(Action::new(self.find_unit(unit)?, name))
            }
            SavedOrder::Hex(label) => Answer::Hex(hex(label)?),
            SavedOrder::Hexside(text) => {
                Answer::Hexside(board.grid().parse_hexside(text).map_err(|error| error.cause)?)
            }
            SavedOrder::Move { unit, path, exit, facing } => Answer::Move(Move {
                unit: self.find_unit(unit)?,
                path: hexes(path)?,
                exit: *exit,
                facing: *facing,
            }),
            SavedOrder::Attack { units, hexes: targets, kind } => {
                let units = units.iter().map(|id| self.find_unit(id)).collect::<Result<_, _>>()?;
                Answer::Attack(Attack { units, hexes: hexes(targets)?, kind: kind.clone() })
            }
            SavedOrder::Set(items) => Answer::Set(
                items.iter().map(|item| self.read_answer(item)).collect::<Result<_, _>>()?,
            ),
            SavedOrder::Stop | SavedOrder::Concede(_) => {
                return Err("a set holds an order to stop".into());
            }
        })
    }
}
