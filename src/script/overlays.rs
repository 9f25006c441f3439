//! The overlays that scripts declare, and their veil. What they show is wholly the scripts' affair.

use std::collections::BTreeSet;

use mlua::{Error, FromLua, Function, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{List, Side, check_keys, expected, needed, to_json};
use super::movement::AreaObject;
use super::world::{Context, Mode};
use crate::board::Fallible;
use crate::catalog::Veil;
use crate::hex::Hex;
use crate::problem::suggest;
use crate::state::{HexId, UnitId};

/// Something that the rules can show on the map.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Overlay {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub help: String,
    /// Whether it depends on the hex or unit pointed at.
    #[serde(default)]
    pub pointed: bool,
}

/// Some hexes of an overlay, and one line of its legend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub title: String,
    /// The side whose colour it takes. With none, it takes its tone's.
    pub side: Option<String>,
    pub tone: Tone,
    pub hexes: BTreeSet<Hex>,
    /// The same hexes in parts that each have a border, if the script gave them so.
    pub regions: Option<Vec<BTreeSet<Hex>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Neutral,
}

/// An overlay with the function that gives its layers, and any that says when it is offered.
pub(super) type Declared = (Overlay, Function, Option<Function>);

impl Context<'_> {
    /// The hexes of an area or a list.
    fn region(self, value: LuaValue) -> Result<BTreeSet<Hex>> {
        let hexes = match value {
            LuaValue::UserData(_) => {
                let area = AreaObject::from_lua(value, self.lua)?.0;
                self.survey_for_script(|position| position.hexes_of(&area))?
            }
            _ => List::<HexId>::from_lua(value, self.lua)?.0,
        };
        Ok(hexes.into_iter().map(|hex| self.board().hex(hex)).collect())
    }

    fn layer(self, table: Table) -> Result<Layer> {
        check_keys(self.lua, &table, "a layer", &["title", "hexes", "regions", "side", "tone"])?;
        let regions: Option<Vec<_>> = (table.get::<Option<List<LuaValue>>>("regions")?)
            .map(|list| list.0.into_iter().map(|value| self.region(value)).collect())
            .transpose()?;
        let hexes = match (&regions, table.get("hexes")?) {
            (Some(regions), LuaValue::Nil) => regions.iter().flatten().copied().collect(),
            (Some(_), _) => return Err(Error::runtime("a layer has hexes or regions, not both")),
            (None, LuaValue::Nil) => return Err(Error::runtime("a layer needs hexes or regions")),
            (None, hexes) => self.region(hexes)?,
        };
        let tone = match table.get::<Option<String>>("tone")?.as_deref() {
            Some("good") => Tone::Good,
            Some("bad") => Tone::Bad,
            Some("neutral") | None => Tone::Neutral,
            Some(other) => {
                let mend = suggest(other, ["good", "bad", "neutral"]);
                return Err(Error::runtime(format!("there is no tone \"{other}\". {mend}")));
            }
        };
        let (board, side) = (self.board(), table.get::<Option<Side>>("side")?);
        Ok(Layer {
            title: needed(&table, "title")?,
            side: side.map(|side| board.scenario.sides[side.0].clone()),
            tone,
            hexes,
            regions,
        })
    }
}

impl Runtime {
    pub fn veil(&self) -> Fallible<Option<Veil>> {
        self.context().ask_rule(Mode::Read, "veil", &self.world.g, |value| {
            if value.is_nil() {
                return Ok(None);
            }
            let serde_json::Value::Object(keys) = to_json(&value)? else {
                return Err(expected("nil or a table like { color = \"#203050\" }", &value));
            };
            let veil: Veil = super::declared::typed(keys).map_err(Error::runtime)?;
            match (0.0..=1.0).contains(&veil.opacity) {
                true => Ok(Some(veil)),
                false => Err(Error::runtime("its opacity must be from 0 to 1")),
            }
        })
    }

    pub fn overlays(&self) -> impl Iterator<Item = &Overlay> {
        self.overlays.iter().map(|(overlay, ..)| overlay)
    }

    /// Whether the overlay at this index is of use now. Failing to say so counts as yes, and
    /// [`Runtime::layers`] then reports the failure.
    pub fn offers_overlay(&self, index: usize) -> bool {
        self.overlay_applies(index).unwrap_or(true)
    }

    fn overlay_applies(&self, index: usize) -> Fallible<bool> {
        let when = self.overlays[index].2.as_ref();
        when.map_or(Ok(true), |when| self.context().call(Mode::Read, when, &self.world.g))
    }

    /// The layers of the overlay at this index. One that is `pointed` has none without a hex.
    pub fn layers(
        &self,
        index: usize,
        hex: Option<HexId>,
        unit: Option<UnitId>,
    ) -> Fallible<Vec<Layer>> {
        let (context, (overlay, show, _)) = (self.context(), &self.overlays[index]);
        if overlay.pointed && hex.is_none() || !self.overlay_applies(index)? {
            return Ok(Vec::new());
        }
        let (hex, unit) = (hex.filter(|_| overlay.pointed), unit.filter(|_| overlay.pointed));
        let layers = context.in_mode(Mode::Read, || {
            let tables: List<Table> = show.call((&self.world.g, hex, unit))?;
            tables.0.into_iter().map(|table| context.layer(table)).collect()
        });
        layers.map_err(|problem| self.world.scripts.placed(problem, show))
    }
}
