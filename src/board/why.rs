//! Checks one path against a move's terms, and explains why a hex is out of reach.

use std::rc::Rc;

use super::reach::SLACK;
use super::{Fallible, Limit, Objection, Position, Ruling, Terms};
use crate::state::{HexId, Phrase, Value};

/// A limit's objection, with the hex short of the move's end where it was met.
fn on_the_way(limit: &Limit, hex: HexId) -> Rc<Objection> {
    let Phrase { text, args } = &limit.objection.reason;
    let reason = Phrase::new(
        &format!("{text} The way is barred at {{}}."),
        [&args[..], &[Value::Hex(hex)]].concat(),
    );
    Rc::new(Objection { reason, ..(*limit.objection).clone() })
}

impl Position<'_> {
    /// The cost of a path, which starts with the first hex entered, or why it is illegal.
    pub fn walk(&self, terms: &Terms, path: &[HexId], exit: bool) -> Fallible<Ruling<f64>> {
        let unit = Value::Unit(terms.unit);
        let senseless =
            |text: &str, args: &[Value]| Ok(Err(Objection::of_core(Phrase::new(text, args))));
        let mut at = self.state.unit(terms.unit).at;
        let mut stopped = None;
        let mut steps: Vec<(Option<HexId>, f64)> = Vec::with_capacity(path.len() + 1);
        for to in path.iter().copied().map(Some).chain(exit.then_some(None)) {
            if let (Some(limit), Some(hex)) = (stopped, at) {
                return Ok(Err(on_the_way(limit, hex)));
            }
            let price = match (at, to) {
                (Some(from), Some(to)) => {
                    let Some(direction) = self.board.direction(from, to) else {
                        return senseless(
                            "{} is not next to {}.",
                            &[Value::Hex(to), Value::Hex(from)],
                        );
                    };
                    let step = match self.edge(&terms.costs, from, direction, to)? {
                        Some(step) => step,
                        None => return self.rules.step_cost(&terms.costs.class, from, to),
                    };
                    step + self.toll(&terms.entering, to)?.unwrap_or(0.0)
                }
                (None, Some(to)) => match terms.entries.iter().find(|(hex, _)| *hex == to) {
                    Some((_, cost)) => *cost,
                    None => {
                        return senseless(
                            "{} cannot enter the map at {}.",
                            &[unit, Value::Hex(to)],
                        );
                    }
                },
                (Some(from), None) => match self.toll(&terms.exits, from)? {
                    Some(cost) => cost,
                    None => {
                        return senseless(
                            "{} cannot leave the map at {}.",
                            &[unit, Value::Hex(from)],
                        );
                    }
                },
                (None, None) => return senseless("{} is not on the map.", &[unit]),
            };
            let leaving = at.map(|from| self.toll(&terms.leaving, from)).transpose()?.flatten();
            steps.push((to, price + leaving.unwrap_or(0.0)));
            if let Some(to) = to {
                if let Some(limit) = self.limit(&terms.closed, to)? {
                    let is_end = path.last() == Some(&to);
                    return Ok(Err(if is_end {
                        limit.objection.clone()
                    } else {
                        on_the_way(limit, to)
                    }));
                }
                stopped = self.limit(&terms.stop, to)?;
            }
            at = to;
        }
        if steps.is_empty() {
            return senseless("A move by {} must enter at least one hex.", &[unit]);
        }
        let cost = steps.iter().map(|(_, price)| price).sum();
        if cost > terms.points + SLACK {
            return Ok(Err(self.too_dear(terms, &steps, cost)));
        }
        match at.map(|end| self.limit(&terms.no_end, end)).transpose()?.flatten() {
            Some(limit) => Ok(Err(limit.objection.clone())),
            None => Ok(Ok(cost)),
        }
    }

    fn too_dear(&self, terms: &Terms, steps: &[(Option<HexId>, f64)], cost: f64) -> Rc<Objection> {
        const ITEMISED: usize = 8;
        let mut text = String::from("{} needs {} movement points and has {}");
        let mut args =
            vec![Value::Unit(terms.unit), Value::Float(cost), Value::Float(terms.points)];
        for (n, (hex, price)) in steps.iter().enumerate().filter(|_| steps.len() <= ITEMISED) {
            text += if n == 0 { ": {} for {}" } else { ", {} for {}" };
            args.extend([
                Value::Float(*price),
                hex.map_or(Value::Text("leaving the map".into()), Value::Hex),
            ]);
        }
        let reason = Phrase::new(&(text + "."), args);
        Rc::new(Objection { rule: terms.rule.clone(), reason, source: terms.source.clone() })
    }

    /// The cheapest way to end a move in a hex, or the likeliest reason that there is none.
    pub fn route(&self, terms: &Terms, to: HexId) -> Fallible<Ruling<(f64, Vec<HexId>)>> {
        let from = self.state.unit(terms.unit).at;
        let (unit, hex) = (Value::Unit(terms.unit), Value::Hex(to));
        if from == Some(to) {
            return Ok(Err(Objection::of_core(Phrase::new("{} is already in {}.", [unit, hex]))));
        }
        let path_on = |terms: &Terms| -> Fallible<Option<Vec<HexId>>> {
            let search = self.search_until(terms, |stop| stop.hex == to)?;
            Ok(search.stop(to).map(|stop| search.path(stop)))
        };
        let judge = |path: Vec<HexId>| Ok(self.walk(terms, &path, false)?.map(|cost| (cost, path)));
        if let Some(path) = path_on(terms)? {
            return judge(path);
        }
        if let Some(limit) = self.limit(&terms.closed, to)? {
            return Ok(Err(limit.objection.clone()));
        }
        // Loosen the terms until there is a path, and then see what the true terms say to it:
        // first as if no unit were in the way, then as the crow flies if that is near enough and
        // the ground itself forbids it, and last with points to spare.
        let unhindered = Terms { closed: Vec::new(), stop: Vec::new(), ..terms.clone() };
        if let Some(path) = path_on(&unhindered)? {
            return judge(path);
        }
        let line =
            from.map(|from| self.board.hex(from).line_to(self.board.hex(to))).unwrap_or_default();
        let line: Vec<HexId> = line.into_iter().filter_map(|hex| self.board.id(hex)).collect();
        let barrier = self.barrier(terms, &line)?;
        if let Some(objection) = barrier.clone().filter(|_| (line.len() - 1) as f64 <= terms.points)
        {
            return Ok(Err(objection));
        }
        for dear in [terms, &unhindered] {
            if let Some(path) = path_on(&Terms { points: f64::INFINITY, ..dear.clone() })? {
                return Ok(self.walk(dear, &path, false)?.map(|cost| (cost, path)));
            }
        }
        let reason = Phrase::new("{} has no way to {}.", [unit, hex]);
        let no_way = Objection { rule: terms.rule.clone(), reason, source: terms.source.clone() };
        Ok(Err(barrier.unwrap_or(Rc::new(no_way))))
    }

    /// The last step of a line that the ground forbids.
    fn barrier(&self, terms: &Terms, line: &[HexId]) -> Fallible<Option<Rc<Objection>>> {
        for pair in line.windows(2).rev().filter(|pair| self.board.distance(pair[0], pair[1]) == 1)
        {
            if let Err(objection) = self.rules.step_cost(&terms.costs.class, pair[0], pair[1])? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }
}
