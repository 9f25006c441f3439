//! Carrying a scenario over to another grid.
//!
//! Invariant: everything moves with its hex. Each part is taken apart field by field, so a new
//! field doesn't compile until it is dealt with here. No unit is ever removed.

use std::collections::HashSet;
use std::mem::take;

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Arrival, Effect, Event, Exit, Label, Map, Objective, PushedStep, Scenario, Start, Trigger,
    Unit, routes,
};
use crate::hex::{Hex, Hexside, Regrid};

/// What a change of grid removes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Losses {
    /// The ids of the units that are left with no hex to start or enter in.
    pub unplaced: Vec<String>,
    /// The places and areas that go altogether.
    pub places: Vec<String>,
    /// How many go of each other thing, by its name for one and for many.
    pub counts: IndexMap<[&'static str; 2], usize>,
}

impl Losses {
    fn count(&mut self, names: [&'static str; 2], count: usize) {
        if count > 0 {
            *self.counts.entry(names).or_default() += count;
        }
    }
}

impl Scenario {
    /// The scenario as [`super::Edit::Regrid`] would leave it, and what it would lose.
    pub fn regridded(&self, regrid: &Regrid) -> (Scenario, Losses) {
        let mut carrier = Carrier { regrid, losses: Losses::default() };
        let mut scenario = self.clone();
        carrier.scenario(&mut scenario);
        (scenario, carrier.losses)
    }
}

const ENTRY_HEXES: [&str; 2] = ["entry hex", "entry hexes"];

struct Carrier<'a> {
    regrid: &'a Regrid,
    losses: Losses,
}

impl Carrier<'_> {
    /// Moves a list's items and counts those that go. False if it had some and has none left.
    fn list<T: Copy>(
        &mut self,
        list: &mut Vec<T>,
        names: [&'static str; 2],
        carry: fn(&Regrid, T) -> Option<T>,
    ) -> bool {
        let count = list.len();
        *list = list.iter().filter_map(|item| carry(self.regrid, *item)).collect();
        self.losses.count(names, count - list.len());
        count == 0 || !list.is_empty()
    }

    fn hexes(&mut self, hexes: &mut Vec<Hex>, names: [&'static str; 2]) -> bool {
        self.list(hexes, names, Regrid::hex)
    }

    fn hexsides(&mut self, hexsides: &mut Vec<Hexside>, names: [&'static str; 2]) -> bool {
        self.list(hexsides, names, Regrid::hexside)
    }

    fn scenario(&mut self, scenario: &mut Scenario) {
        let Scenario {
            map,
            units,
            objectives,
            exits,
            events,
            start,
            markers,
            owners,
            calendar: _,
            tracks: _,
            title: _,
            author: _,
            version: _,
            licence: _,
            briefing: _,
            briefings: _,
            notes: _,
            rules: _,
            mods: _,
            script: _,
            sides: _,
            turns: _,
            params: _,
            victory_levels: _,
        } = scenario;
        self.map(map);
        let gone: HashSet<String> = self.losses.places.iter().cloned().collect();
        units.iter_mut().for_each(|unit| self.unit(unit, &gone));
        owners.retain(|name, _| !gone.contains(name));
        markers.retain(|_, placed| {
            let count = placed.len();
            let moved = take(placed).into_iter();
            *placed = moved.filter_map(|(hex, n)| Some((self.regrid.hex(hex)?, n))).collect();
            self.losses.count(["marker", "markers"], count - placed.len());
            !placed.is_empty()
        });
        let count = objectives.len();
        objectives.retain_mut(|Objective { place, at, points: _, held_by: _ }| {
            let stays = self.hexes(at, ["objective hex", "objective hexes"]);
            stays && place.as_ref().is_none_or(|place| !gone.contains(place))
        });
        self.losses.count(["whole objective", "whole objectives"], count - objectives.len());
        exits.retain_mut(|Exit { at, side: _, points: _ }| {
            self.hexes(at, ["exit hex", "exit hexes"])
        });
        events.iter_mut().for_each(|event| self.event(event, &gone));
        start.iter_mut().for_each(|start| self.start(start));
    }

    fn start(&mut self, start: &mut Start) {
        let Start {
            vars,
            stores,
            steps,
            turn: _,
            phase: _,
            sides: _,
            stage: _,
            underway: _,
            scores: _,
            eliminated: _,
            exited: _,
        } = start;
        for table in [vars, stores] {
            table.retain(|_, value| self.variable(value));
        }
        steps.retain_mut(|PushedStep { args, rule: _ }| {
            args.iter_mut().all(|arg| self.variable(arg))
        });
    }

    /// Relabels each `{hex: LABEL}` in a script's variable. False if it is one, and is cut off.
    fn variable(&mut self, value: &mut Value) -> bool {
        let Regrid { from, to, .. } = self.regrid;
        match value {
            Value::Object(table)
                if table.len() == 1 && table.get("hex").is_some_and(Value::is_string) =>
            {
                let Some(Ok(hex)) = table["hex"].as_str().map(|label| from.parse(label)) else {
                    return true;
                };
                let mut hexes = vec![hex];
                let stays = self.hexes(&mut hexes, ["hex in a variable", "hexes in variables"]);
                table.extend(hexes.first().map(|hex| ("hex".into(), to.label(*hex).into())));
                return stays;
            }
            Value::Object(table) => {
                table.retain(|_, value| self.variable(value));
                if let (1, Some(Value::Array(pairs))) = (table.len(), table.get_mut("pairs")) {
                    pairs.retain(|pair| pair.as_array().is_none_or(|pair| pair.len() == 2));
                }
            }
            Value::Array(items) => items.retain_mut(|item| self.variable(item)),
            _ => {}
        }
        true
    }

    fn map(&mut self, map: &mut Map) {
        let Map {
            grid,
            terrain,
            fields,
            hexsides,
            routes,
            places,
            areas,
            off_map,
            bounds,
            labels,
            scan,
            default_terrain: _,
        } = map;
        let regrid = self.regrid;
        grid.clone_from(regrid.grid());
        let values = fields.values_mut().map(|it| (it, ["value of a hex", "values of hexes"]));
        for (painted, names) in
            [(terrain, ["painted hex", "painted hexes"])].into_iter().chain(values)
        {
            let count = painted.len();
            let moved = take(painted).into_iter();
            *painted = moved.filter_map(|(at, kind)| Some((regrid.hex(at)?, kind))).collect();
            self.losses.count(names, count - painted.len());
        }
        fields.retain(|_, painted| !painted.is_empty());
        hexsides.retain(|_, list| self.hexsides(list, ["hexside feature", "hexside features"]));
        routes.retain(|_, chains| self.chains(chains));
        for groups in [places, areas] {
            groups.retain(|name, hexes| {
                let stays =
                    self.hexes(hexes, ["hex of a place or area", "hexes of places and areas"]);
                self.losses.places.extend((!stays).then(|| name.clone()));
                stays
            });
        }
        *off_map = off_map.iter().filter_map(|hex| regrid.hex(*hex)).collect();
        let was_bounded = bounds.is_some();
        *bounds = bounds.and_then(|bounds| bounds.regridded(regrid));
        self.losses.count(["set of bounds"; 2], usize::from(was_bounded && bounds.is_none()));
        let count = labels.len();
        labels.retain_mut(|Label { at, text: _, offset: _, size: _, angle: _, style: _ }| {
            regrid.hex(*at).map(|moved| *at = moved).is_some()
        });
        self.losses.count(["label", "labels"], count - labels.len());
        if let Some(scan) = scan.as_mut().filter(|_| regrid.shift != [0, 0]) {
            let [x, y] = grid.center(grid.hex(regrid.shift[0], regrid.shift[1]));
            scan.fit = scan.fit.and_then(|fit| fit.moved([-x, -y]));
        }
    }

    /// Cuts chains where a hex goes, or two no longer touch. False if none is left.
    fn chains(&mut self, chains: &mut Vec<Vec<Hex>>) -> bool {
        let steps = |chains: &[Vec<Hex>]| chains.iter().map(|chain| chain.len() - 1).sum::<usize>();
        let count = steps(chains);
        for chain in take(chains) {
            for piece in chain.split(|hex| self.regrid.hex(*hex).is_none()) {
                let moved: Vec<Hex> =
                    piece.iter().filter_map(|hex| self.regrid.hex(*hex)).collect();
                chains.extend(routes::stretches(&moved));
            }
        }
        self.losses.count(["step of a route", "steps of routes"], count - steps(chains));
        !chains.is_empty()
    }

    fn unit(&mut self, unit: &mut Unit, gone: &HashSet<String>) {
        let Unit {
            id,
            at,
            arrives,
            deploys,
            in_box: _,
            name: _,
            side: _,
            kind: _,
            formation: _,
            fields: _,
        } = unit;
        let stood = at.is_some();
        *at = at.and_then(|hex| self.regrid.hex(hex));
        let entry = arrives.take_if(|Arrival { at, turn: _, in_box: _, in_transit: _, via: _ }| {
            !self.hexes(at, ENTRY_HEXES)
        });
        let zone = deploys.take_if(|zone| gone.contains(zone));
        if stood && at.is_none() || entry.is_some() || zone.is_some() {
            self.losses.unplaced.push(id.clone());
        }
    }

    fn event(&mut self, event: &mut Event, gone: &HashSet<String>) {
        let Event { when, then, name: _, repeats: _ } = event;
        let Trigger {
            entered,
            taken,
            turn: _,
            before_turn: _,
            losses: _,
            side: _,
            flag: _,
            roll: _,
            at_most: _,
        } = when;
        // The name stays for the designer to mend: without it, the event would happen at once.
        let orphans = entered.iter().chain(&*taken).filter(|place| gone.contains(*place));
        let names = ["place that an event waits for", "places that events wait for"];
        self.losses.count(names, orphans.count());
        then.retain_mut(|effect| match effect {
            Effect::BringIn { at, units: _ } => {
                self.hexes(at, ENTRY_HEXES);
                true
            }
            Effect::Terrain { at, terrain: _ } => {
                self.hexes(at, ["hex that an event changes", "hexes that events change"])
            }
            Effect::Hexside { at, feature: _, present: _ } => {
                self.hexsides(at, ["hexside that an event changes", "hexsides that events change"])
            }
            Effect::Message(_)
            | Effect::Release(_)
            | Effect::Score { side: _, points: _ }
            | Effect::SetFlag(_)
            | Effect::Finish { level: _, winner: _ } => true,
        });
    }
}
