//! From a scenario to its first state, and from a later state back to the scenario's terms.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Board, opposite};
use crate::hex::{Hex, Hexside};
use crate::scenario::{Arrival, Map, Unit, set_feature, set_route};
use crate::state::{
    Ground, HexId, Identity, Schedule, State, UnitId, UnitState, UnitStatus, Value,
};

impl Board {
    /// The state at the set-up. The error is the cause of a fault that `check` also reports.
    pub fn set_up(&self) -> Result<State, String> {
        let units = self.scenario.units.iter().map(|unit| self.unit_state(unit));
        Ok(State::new(units.collect::<Result<_, _>>()?, self.first_ground()?, self.first_chits()?))
    }

    pub(super) fn on_map(&self, hex: Hex) -> Result<HexId, String> {
        self.id(hex).ok_or_else(|| format!("hex {} is off the map", self.grid().label(hex)))
    }

    pub fn unit_state(&self, unit: &Unit) -> Result<UnitState, String> {
        let fields = self.catalog.fields.iter().map(|field| {
            let value = field.accept(unit.fields.get(&field.name).unwrap_or(&field.default))?;
            Ok(Value::from_scalar(&value))
        });
        let schedule = |arrival: &Arrival| -> Result<Schedule, String> {
            let at = arrival.at.iter().map(|hex| self.on_map(*hex));
            Ok(Schedule {
                turn: arrival.turn,
                at: at.collect::<Result<_, _>>()?,
                in_box: arrival.in_box.as_deref().map(|name| self.find_box(name)).transpose()?,
                via: arrival.via.as_deref().map(Into::into),
            })
        };
        let status = match unit {
            Unit { at: Some(_), .. } => UnitStatus::OnMap,
            Unit { in_box: Some(_), .. } => UnitStatus::InBox,
            Unit { arrives: Some(Arrival { in_transit: true, .. }), .. } => UnitStatus::InTransit,
            _ => UnitStatus::Waiting,
        };
        let Unit { id, name, kind, formation, .. } = unit.clone();
        Ok(UnitState {
            identity: Identity { id, name, kind, formation, former: Vec::new() }.into(),
            side: self.find_side(&unit.side)?,
            at: unit.at.map(|hex| self.on_map(hex)).transpose()?,
            in_box: unit.in_box.as_deref().map(|name| self.find_box(name)).transpose()?,
            status,
            arrives: unit.arrives.as_ref().map(schedule).transpose()?,
            fields: fields.collect::<Result<_, String>>()?,
        })
    }

    fn first_ground(&self) -> Result<Vec<Ground>, String> {
        let map = &self.scenario.map;
        let terrain = self.find_terrain(&map.default_terrain)?;
        let declared = &self.catalog.hex_fields;
        let fields = Rc::new(declared.iter().map(|it| Value::from_scalar(&it.default)).collect());
        let plain = Ground { terrain, edges: [0; 6], firsts: [0; 6], fields };
        let mut ground = vec![plain; self.hex_count()];
        for (hex, terrain) in map.terrain.iter().filter(|(hex, _)| map.in_play(**hex)) {
            ground[self.on_map(*hex)?.index()].terrain = self.find_terrain(terrain)?;
        }
        for (index, field) in declared.iter().enumerate() {
            for (hex, text) in map.fields.get(&field.name).into_iter().flatten() {
                if let Some(hex) = self.id(*hex) {
                    let fields = Rc::make_mut(&mut ground[hex.index()].fields);
                    fields[index] = Value::from_scalar(&field.read(text)?);
                }
            }
        }
        let features = map
            .hexsides
            .iter()
            .flat_map(|(name, all)| all.iter().map(move |side| (name, side.hexes())));
        let routes = map.routes.iter().flat_map(|(name, chains)| {
            chains
                .iter()
                .flat_map(|chain| chain.windows(2))
                .map(move |pair| (name, [pair[0], pair[1]]))
        });
        for (name, [a, b]) in features.chain(routes) {
            let bit = self.find_edge(name)?;
            if let (Some(a), Some(b)) = (self.id(a), self.id(b))
                && let Some(direction) = self.direction(a, b)
            {
                ground[a.index()].edges[direction] |= bit;
                ground[a.index()].firsts[direction] |= bit & self.feature_bits();
                ground[b.index()].edges[opposite(direction)] |= bit;
            }
        }
        Ok(ground)
    }

    /// The bits of the hexside features, without those of the routes.
    pub fn feature_bits(&self) -> u32 {
        ((1u64 << self.catalog.hexsides.len()) - 1) as u32
    }

    /// A unit as it stands now, with every field.
    pub fn unit_now(&self, state: &State, id: UnitId) -> Unit {
        let (first, now) = (self.scenario.units.get(id.index()), state.unit(id));
        let Identity { id, name, kind, formation, .. } = (*now.identity).clone();
        let fields = self.catalog.fields.iter().zip(&now.fields);
        Unit {
            id,
            name,
            kind,
            formation,
            side: self.scenario.sides[now.side].clone(),
            at: now.at.map(|hex| self.hex(hex)),
            arrives: now.arrives.as_ref().map(|schedule| Arrival {
                turn: schedule.turn,
                at: schedule.at.iter().map(|hex| self.hex(*hex)).collect(),
                in_box: schedule.in_box.map(|index| self.box_name(index).into()),
                in_transit: now.status == UnitStatus::InTransit,
                via: schedule.via.as_deref().map(Into::into),
            }),
            in_box: now.in_box.map(|index| self.box_name(index).into()),
            deploys: (first.and_then(|first| first.deploys.clone()))
                .filter(|_| now.status == UnitStatus::Waiting && now.arrives.is_none()),
            fields: fields.map(|(field, value)| (field.name.clone(), value.to_scalar())).collect(),
        }
    }

    /// The scenario's map with the changes made in play.
    pub fn map_now(&self, state: &State) -> Cow<'_, Map> {
        let mut map = Cow::Borrowed(&self.scenario.map);
        for (id, first, now) in state.changed_ground() {
            let (map, hex) = (map.to_mut(), self.hex(id));
            let terrain = &self.catalog.terrain[usize::from(now.terrain)].name;
            if *terrain == map.default_terrain {
                map.terrain.remove(&hex);
            } else {
                map.terrain.insert(hex, terrain.clone());
            }
            let values = first.fields.iter().zip(now.fields.iter());
            for (field, (_, value)) in
                (self.catalog.hex_fields.iter().zip(values)).filter(|(_, (a, b))| a != b)
            {
                map.set_field(&field.name, hex, field.write(&value.to_scalar()));
            }
            for (direction, neighbor) in self.around(id).filter(|(_, neighbor)| *neighbor > id) {
                let [ours, theirs] = [[hex, self.hex(neighbor)], [self.hex(neighbor), hex]]
                    .map(|[a, b]| Hexside::new(a, b).expect("neighbours touch"));
                let changed = (first.edges[direction] ^ now.edges[direction])
                    | (first.firsts[direction] ^ now.firsts[direction]);
                for (bit, name) in
                    self.edge_names().enumerate().filter(|(bit, _)| changed >> bit & 1 == 1)
                {
                    let present = now.edges[direction] >> bit & 1 == 1;
                    if bit < self.catalog.hexsides.len() {
                        let all = map.hexsides.entry(name.into()).or_default();
                        let is_first = now.firsts[direction] >> bit & 1 == 1;
                        set_feature(all, ours, false);
                        set_feature(all, if is_first { ours } else { theirs }, present);
                    } else {
                        set_route(map.routes.entry(name.into()).or_default(), ours, present);
                    }
                }
            }
        }
        map
    }
}
