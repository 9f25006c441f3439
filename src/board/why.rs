//! Checks one path against a move's terms, and explains why a hex is out of reach.
//!
//! Invariant: [`Position::tread`] alone judges a path. All else here only puts that into words.

use std::rc::Rc;

use super::reach::SLACK;
use super::{Area, Ending, Fallible, Limit, Line, Objection, Position, Ruling, Terms, Toll};
use crate::state::{HexId, Phrase, Value};

/// A way round an obstacle is looked for up to this many times a unit's points.
const DETOUR: f64 = 4.0;

/// One named part of what a step costs.
#[derive(Clone, Debug)]
pub(crate) struct CostPart {
    pub name: Rc<str>,
    pub cost: f64,
    pub source: Option<Line>,
}

/// What is wrong with a path, and at which of its steps.
pub(crate) struct Fault {
    step: usize,
    /// `None` if it only costs too much.
    objection: Option<Rc<Objection>>,
}

/// The best way to a hex, legal or not.
pub(crate) struct Way {
    /// The hexes entered. There are none if no way leads there at any price.
    pub path: Vec<HexId>,
    pub ruling: Ruling<f64>,
    /// The first step of the path that the unit cannot take.
    pub fails_at: Option<usize>,
    /// The step that the ground forbids on the straight way.
    pub barrier: Option<[HexId; 2]>,
}

/// An objection with a further sentence.
fn adding(objection: &Objection, more: &Phrase) -> Rc<Objection> {
    let reason = objection.reason.followed_by(more);
    Rc::new(Objection { reason, ..objection.clone() })
}

/// A limit's objection, with the hex short of the move's end where it was met.
fn on_the_way(limit: &Limit, hex: HexId) -> Rc<Objection> {
    adding(&limit.objection, &Phrase::new("The way is barred at {}.", [Value::Hex(hex)]))
}

impl Position<'_> {
    /// The cost of a path, which starts with the first hex entered, or what is wrong with it.
    pub fn tread(
        &self,
        terms: &Terms,
        path: &[HexId],
        ending: Ending,
    ) -> Fallible<Result<f64, Fault>> {
        let (unit, exit) = (Value::Unit(terms.unit), ending.exit);
        let refused = |step, objection| Ok(Err(Fault { step, objection: Some(objection) }));
        let senseless = |step, text: &str, args: &[Value]| {
            refused(step, Objection::of_core(Phrase::new(text, args)))
        };
        let mut at = self.state.unit(terms.unit).at;
        let (mut stopped, mut cost, mut short_at) = (None, 0.0, None);
        let mut turn = self.turner(terms);
        for (n, to) in path.iter().copied().map(Some).chain(exit.then_some(None)).enumerate() {
            if let (Some(limit), Some(hex)) = (stopped, at) {
                return refused(n, on_the_way(limit, hex));
            }
            cost += match (at, to) {
                (Some(from), Some(to)) => {
                    let Some(direction) = self.board.direction(from, to) else {
                        let hexes = [to, from].map(Value::Hex);
                        return senseless(n, "{} is not next to {}.", &hexes);
                    };
                    let Some(step) = self.edge(&terms.costs, from, direction, to)? else {
                        let ruling = self.rules.step_cost(&terms.costs.class, from, to)?;
                        return Ok(ruling.map_err(|why| Fault { step: n, objection: Some(why) }));
                    };
                    turn(direction as u8) + step + self.toll(&terms.entering, to)?.unwrap_or(0.0)
                }
                (None, Some(to)) => match terms.entries.iter().find(|(hex, _)| *hex == to) {
                    Some((_, cost)) => *cost,
                    None => {
                        let args = [unit, Value::Hex(to)];
                        return senseless(n, "{} cannot enter the map at {}.", &args);
                    }
                },
                (Some(from), None) => match self.toll(&terms.exits, from)? {
                    Some(cost) => cost,
                    None => {
                        let args = [unit, Value::Hex(from)];
                        return senseless(n, "{} cannot leave the map at {}.", &args);
                    }
                },
                (None, None) => return senseless(n, "{} is not on the map.", &[unit]),
            };
            let leaving = at.map(|from| self.toll(&terms.leaving, from)).transpose()?.flatten();
            cost += leaving.unwrap_or(0.0);
            short_at = short_at.or((cost > terms.points + SLACK).then_some(n));
            if let Some(to) = to {
                match self.limit(&terms.closed, to)? {
                    Some(limit) if path.last() == Some(&to) => {
                        return refused(n, limit.objection.clone());
                    }
                    Some(limit) => return refused(n, on_the_way(limit, to)),
                    None => stopped = self.limit(&terms.stop, to)?,
                }
            }
            at = to;
        }
        let last = path.len().saturating_sub(1);
        if ending.facing.is_some() && (terms.turning.is_none() || exit) {
            return senseless(last, "{} has no facing to choose at the end of this move.", &[unit]);
        } else if path.is_empty() && !exit && (at.is_none() || terms.turning.is_none()) {
            return senseless(0, "A move by {} must enter at least one hex.", &[unit]);
        } else if path.is_empty()
            && !exit
            && ending.facing.is_none_or(|it| Some(it) == self.first_facing(terms))
        {
            return senseless(0, "A move by {} must enter a hex, or turn it.", &[unit]);
        }
        let last_turn = ending.facing.map_or(0.0, turn);
        cost += last_turn;
        short_at = short_at.or((cost > terms.points + SLACK).then_some(last));
        let is_owed = terms.minimum_move && path.len() == 1 && !exit && last_turn == 0.0;
        if let Some(step) = short_at.filter(|_| !is_owed) {
            return Ok(Err(Fault { step, objection: None }));
        }
        let end = at.filter(|_| !path.is_empty());
        match end.map(|end| self.limit(&terms.no_end, end)).transpose()?.flatten() {
            Some(limit) => refused(last, limit.objection.clone()),
            None => Ok(Ok(cost)),
        }
    }

    /// Gives the price of each turn of a move, in order.
    fn turner(&self, terms: &Terms) -> impl FnMut(u8) -> f64 + use<> {
        let (turning, mut facing) = (terms.turning, self.first_facing(terms));
        move |to| turning.map_or(0.0, |turning| turning.price(facing.replace(to), to))
    }

    /// The cost of a path, or why it is illegal. To itemize one that costs too much asks the rules
    /// about each step again.
    pub fn walk(
        &self,
        terms: &Terms,
        path: &[HexId],
        ending: Ending,
        itemizes: bool,
    ) -> Fallible<Ruling<f64>> {
        Ok(match self.tread(terms, path, ending)? {
            Ok(cost) => Ok(cost),
            Err(Fault { objection: Some(objection), .. }) => Err(objection),
            Err(_) if itemizes => Err(terms.objection(self.bill(terms, path, ending, true)?)),
            Err(_) => Err(terms.objection(Phrase::new("That way costs too much.", []))),
        })
    }

    /// What each step of a path costs, part by part, and then its last turn or its exit.
    pub fn parts(
        &self,
        terms: &Terms,
        path: &[HexId],
        ending: Ending,
    ) -> Fallible<Vec<Vec<CostPart>>> {
        let part = |name: &str, cost| CostPart { name: name.into(), cost, source: None };
        let tolls = |tolls: &[Toll], hex: Option<HexId>, plain: &str| {
            let mut parts = Vec::new();
            for (toll, hex) in tolls.iter().filter_map(|toll| Some((toll, hex?))) {
                if self.has(&toll.area, hex)? {
                    let name = toll.name.as_deref().unwrap_or(plain);
                    parts.push(CostPart { source: toll.source.clone(), ..part(name, toll.cost) });
                }
            }
            Fallible::Ok(parts)
        };
        let (mut at, mut steps) = (self.state.unit(terms.unit).at, Vec::new());
        let mut turner = self.turner(terms);
        let mut turn = |way: u8| part("turning", turner(way));
        for to in path.iter().copied().map(Some).chain(ending.exit.then_some(None)) {
            let mut parts = match (at, to) {
                (Some(from), Some(to)) => {
                    let turn = self.board.direction(from, to).map(|way| turn(way as u8));
                    let mut parts = Vec::from_iter(turn);
                    parts.extend(self.rules.step_parts(&terms.costs.class, from, to)?);
                    parts.extend(tolls(&terms.entering, Some(to), "entering the hex")?);
                    parts
                }
                (None, Some(to)) => (terms.entries.iter().find(|(hex, _)| *hex == to).iter())
                    .map(|(_, cost)| part("entering the map", *cost))
                    .collect(),
                (_, None) => tolls(&terms.exits, at, "leaving the map")?,
            };
            parts.extend(tolls(&terms.leaving, at, "leaving the hex")?);
            parts.retain(|part| part.cost != 0.0);
            steps.push(parts);
            at = to;
        }
        steps.extend(ending.facing.map(turn).filter(|it| it.cost != 0.0).map(|turn| vec![turn]));
        Ok(steps)
    }

    /// What a path needs and the unit has, with the parts of like name added up.
    fn bill(
        &self,
        terms: &Terms,
        path: &[HexId],
        ending: Ending,
        direct: bool,
    ) -> Fallible<Phrase> {
        let sums = CostPart::sums(self.parts(terms, path, ending)?.iter().flatten());
        let cost = Value::Float(sums.iter().map(|part| part.cost).sum());
        let mut args = vec![Value::Unit(terms.unit), cost, Value::Float(terms.points)];
        let mut text = String::from(if direct { "" } else { "To go round, " });
        text += "{} needs {} movement points and has {}";
        for (n, part) in sums.into_iter().enumerate() {
            text += if n == 0 { ": {} {}" } else { ", {} {}" };
            args.extend([Value::Text(part.name), Value::Float(part.cost)]);
        }
        Ok(Phrase::new(&(text + "."), args))
    }

    /// The cheapest way to end a move in a hex, or the likeliest reason that there is none.
    pub fn route(&self, terms: &Terms, to: HexId) -> Fallible<Ruling<(f64, Vec<HexId>)>> {
        let Way { path, ruling, .. } = self.way(terms, to)?;
        Ok(ruling.map(|cost| (cost, path)))
    }

    /// [`Position::route`], with the path that fails and where it does.
    pub fn way(&self, terms: &Terms, to: HexId) -> Fallible<Way> {
        let from = self.state.unit(terms.unit).at;
        let (unit, hex) = (Value::Unit(terms.unit), Value::Hex(to));
        let none =
            |why, barrier| Way { path: Vec::new(), ruling: Err(why), fails_at: None, barrier };
        if from == Some(to) {
            let reason = Phrase::new("{} is already in {}.", [unit, hex]);
            return Ok(none(Objection::of_core(reason), None));
        }
        let path_on = |terms: &Terms, points: f64| -> Fallible<Option<Vec<HexId>>> {
            let search =
                self.search_until(&Terms { points, ..terms.clone() }, |stop| stop.hex == to)?;
            Ok(search.stop(to).map(|stop| search.path(stop)))
        };
        if let Some(path) = path_on(terms, terms.points)? {
            return self.judge(terms, path);
        }
        // Loosen the terms until there is a path, and then see what the true terms say to it:
        // first with no stops, then with no unit in the way, then as the crow flies if that is
        // near enough and the ground itself forbids it, and last with points to spare.
        let unhindered = Terms { closed: Vec::new(), stop: Vec::new(), ..terms.clone() };
        let near = match path_on(&Terms { stop: Vec::new(), ..terms.clone() }, terms.points)? {
            None => path_on(&unhindered, terms.points)?,
            found => found,
        };
        if let Some(limit) = self.limit(&terms.closed, to)? {
            let path = near.unwrap_or_default();
            let fails_at = path.len().checked_sub(1);
            return Ok(Way { path, fails_at, ..none(limit.objection.clone(), None) });
        }
        let is_open = self.can_be_entered(terms, to)?;
        let far = |terms, points| if is_open { path_on(terms, points) } else { Ok(None) };
        let round = |why: &Rc<Objection>, path: &[HexId]| {
            Fallible::Ok(adding(why, &self.bill(terms, path, Ending::default(), false)?))
        };
        if let Some(path) = near {
            let mut way = self.judge(terms, path)?;
            if let (Err(why), Some(path)) = (&way.ruling, far(terms, terms.points * DETOUR)?) {
                way.ruling = Err(round(why, &path)?);
            }
            return Ok(way);
        }
        let line = from.map(|from| self.board.hex(from).line_to(self.board.hex(to)));
        let line: Vec<HexId> = line.iter().flatten().flat_map(|hex| self.board.id(*hex)).collect();
        let barrier = self.barrier(terms, &line)?;
        if let Some((step, why)) =
            barrier.as_ref().filter(|_| line.len() as f64 <= terms.points + 1.0)
        {
            let Some(path) = far(terms, terms.points * DETOUR)? else {
                return Ok(none(why.clone(), Some(*step)));
            };
            let ruling = Err(round(why, &path)?);
            return Ok(Way { ruling, barrier: Some(*step), ..self.judge(terms, path)? });
        }
        for dear in [terms, &unhindered] {
            if let Some(path) = far(dear, f64::INFINITY)? {
                return self.judge(dear, path);
            }
        }
        Ok(match barrier {
            Some((step, why)) => none(why, Some(step)),
            None => none(terms.objection(Phrase::new("{} has no way to {}.", [unit, hex])), None),
        })
    }

    fn judge(&self, terms: &Terms, path: Vec<HexId>) -> Fallible<Way> {
        let ending = Ending::default();
        let fails_at = self.tread(terms, &path, ending)?.err().map(|fault| fault.step);
        Ok(Way { ruling: self.walk(terms, &path, ending, true)?, path, fails_at, barrier: None })
    }

    /// Whether any step leads into a hex. Asking spares a search of the whole map.
    fn can_be_entered(&self, terms: &Terms, to: HexId) -> Fallible<bool> {
        for (direction, from) in self.board.around(to) {
            if self.edge(&terms.costs, from, super::opposite(direction), to)?.is_some() {
                return Ok(true);
            }
        }
        Ok(terms.entries.iter().any(|(hex, _)| *hex == to))
    }

    /// The last step of a line that the ground forbids.
    fn barrier(
        &self,
        terms: &Terms,
        line: &[HexId],
    ) -> Fallible<Option<([HexId; 2], Rc<Objection>)>> {
        for pair in line.windows(2).rev() {
            let (from, to) = (pair[0], pair[1]);
            if let Some(direction) = self.board.direction(from, to)
                && self.edge(&terms.costs, from, direction, to)?.is_none()
                && let Err(objection) = self.rules.step_cost(&terms.costs.class, from, to)?
            {
                return Ok(Some(([from, to], objection)));
            }
        }
        Ok(None)
    }

    /// Asks the rules afresh about the zones that limit a move in a hex, for a trace to see.
    pub fn ask_about_zones(&self, terms: &Terms, hex: HexId) -> Fallible<()> {
        for limit in terms.closed.iter().chain(&terms.stop).chain(&terms.no_end) {
            let Area::Zone(filter, table, _) = &*limit.area else { continue };
            for (_, from) in self.board.around(hex) {
                if self.state.stack(from).iter().any(|unit| self.matches(filter, *unit)) {
                    self.rules.zone_reaches(&table.class, from, hex)?;
                }
            }
        }
        Ok(())
    }
}

impl CostPart {
    /// Parts with those of like name added up, in the order first met.
    pub fn sums<'a>(parts: impl IntoIterator<Item = &'a CostPart>) -> Vec<CostPart> {
        let mut sums: Vec<CostPart> = Vec::new();
        for part in parts {
            match sums.iter_mut().find(|sum| sum.name == part.name) {
                Some(sum) => sum.cost += part.cost,
                None => sums.push(part.clone()),
            }
        }
        sums
    }
}

impl Terms {
    /// An objection by the rule that limits a move's points.
    fn objection(&self, reason: Phrase) -> Rc<Objection> {
        Rc::new(Objection { rule: self.rule.clone(), reason, source: self.source.clone() })
    }
}
