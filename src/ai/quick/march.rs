//! Plans a side's moves: assaults first, and then each other unit by how much its move gains.

use std::collections::VecDeque;
use std::rc::Rc;

use super::assault;
use super::field::Field;
use super::ground::{Ground, Pull};
use super::odds::Odds;
use crate::ai::chance::Chance;
use crate::board::{Ending, Fallible, Search, Stop, Terms};
use crate::script::{Runtime, Stance};
use crate::state::{Answer, HexId, UnitId};

/// How many of a unit's likeliest hexes are judged in full, once one of them is worth moving to.
const JUDGED: usize = 6;

pub(super) enum Errand {
    /// Moves that are worth making only together.
    Assault(Vec<Answer>),
    /// A unit to move to whatever hex is best when its time comes, with its ways if they are known.
    March(UnitId, Option<Mover>),
    /// The same, once that hex is known.
    Ready(Answer),
}

impl Errand {
    /// The first unit that it moves.
    pub fn unit(&self) -> Option<UnitId> {
        match self {
            Errand::Assault(orders) => orders.first().and_then(unit_of),
            Errand::March(unit, _) => Some(*unit),
            Errand::Ready(order) => unit_of(order),
        }
    }
}

pub(super) fn unit_of(order: &Answer) -> Option<UnitId> {
    if let Answer::Move(order) = order { Some(order.unit) } else { None }
}

/// A unit that can move, and where to.
pub(super) struct Mover {
    pub unit: UnitId,
    pub terms: Rc<Terms>,
    pub search: Rc<Search>,
}

impl Mover {
    /// `stacked` is another from the same hex, whose search may serve.
    pub fn new(
        runtime: &Runtime,
        unit: UnitId,
        terms: Rc<Terms>,
        stacked: Option<&Mover>,
    ) -> Fallible<Mover> {
        let search = match stacked.filter(|other| other.terms.passes_like(&terms)) {
            Some(other) => other.search.clone(),
            None => runtime.survey(|position| position.search_ways(&terms))?.into(),
        };
        Ok(Mover { unit, terms, search })
    }

    /// Whether a move could end in a hex now, which friends' moves since the search may have changed.
    #[inline]
    pub fn has_room(&self, runtime: &Runtime, hex: HexId) -> Fallible<bool> {
        runtime.survey(|position| Ok(position.limit(&self.terms.no_end, hex)?.is_none()))
    }

    /// Whether the way to a stop leads where the unit has been told not to go, unless it is there.
    pub fn trespasses(&self, runtime: &Runtime, field: &Field, stop: &Stop) -> bool {
        field.force(self.unit).filter(|force| force.order.is_some()).is_some_and(|force| {
            !runtime.state().unit(self.unit).at.is_some_and(|hex| force.avoids(hex))
                && self.search.back_from(stop).any(|hex| force.avoids(hex))
        })
    }

    /// Under rules with facing, it then turns as far as it can towards a hex, or the nearest enemy.
    pub fn order(
        &self,
        runtime: &Runtime,
        path: &[HexId],
        toward: Option<HexId>,
    ) -> Fallible<Answer> {
        let facing = self.facing(runtime, path, toward)?;
        Ok(Answer::Move(Ending { exit: false, facing }.order(runtime.board(), self.unit, path)))
    }

    fn exit(&self, runtime: &Runtime, stop: &Stop) -> Answer {
        let ending = Ending { exit: true, facing: None };
        Answer::Move(ending.order(runtime.board(), self.unit, &self.search.path(stop)))
    }

    fn facing(
        &self,
        runtime: &Runtime,
        path: &[HexId],
        toward: Option<HexId>,
    ) -> Fallible<Option<u8>> {
        if self.terms.turning.is_none() {
            return Ok(None);
        }
        runtime.survey(|position| {
            let own = position.state.unit(self.unit);
            let Some(end) = path.last().copied().or(own.at) else { return Ok(None) };
            let enemies = position.state.units().filter(|(_, unit)| unit.side != own.side);
            let nearest =
                enemies.filter_map(|it| it.1.at).min_by_key(|at| position.board.distance(end, *at));
            toward.or(nearest).map_or(Ok(None), |to| position.facing_toward(&self.terms, path, to))
        })
    }
}

/// The errands in order, and what the assaults' battles promise. Those take at `most` so many moves.
pub(super) fn plan(
    runtime: &Runtime,
    (ground, odds): (&mut Ground, &mut Odds),
    units: &[UnitId],
    most: Option<usize>,
) -> Fallible<(VecDeque<Errand>, f64)> {
    // Only a unit that could reach the enemy needs its ways found now. The rest may never move.
    let (mut movers, mut marches) = (Vec::<Mover>::new(), Vec::new());
    let mut by_hex: Vec<_> =
        units.iter().map(|unit| (runtime.state().unit(*unit).at, *unit)).collect();
    by_hex.sort_unstable();
    let (mut trust, mut has_tried_pinned) = (None, false);
    for (at, unit) in by_hex {
        let Some(force) = ground.field.force(unit).filter(|it| it.stance() != Some(Stance::Wait))
        else {
            continue;
        };
        let (worth, assaults, rest) = (force.worth, force.assaults(), force.rest);
        if is_pinned(runtime, ground, unit, &mut has_tried_pinned)? {
            continue;
        }
        let Some(pull) = ground.pull(runtime, unit)? else { continue };
        if assaults && at.is_none_or(|hex| pull.could_engage(hex)) {
            let stacked =
                movers.last().filter(|it| at.is_some() && runtime.state().unit(it.unit).at == at);
            let Some(terms) = terms_of(runtime, ground, unit, &mut trust)? else { continue };
            movers.push(Mover::new(runtime, unit, terms, stacked)?);
        }
        let found = movers.last().filter(|mover| mover.unit == unit);
        let promise = match at {
            Some(from) => match ground.appeal(runtime, &pull, from)? {
                // Nothing has changed for it since it chose to stay. It looks again next time.
                appeal if rest == Some((from, appeal)) => {
                    ground.field.note_rest(unit, None);
                    continue;
                }
                appeal => promise(ground, &pull, (from, appeal), found),
            },
            None => worth,
        };
        marches.push((promise, unit, found.is_some().then(|| movers.len() - 1)));
    }
    let (assaults, spoils) =
        assault::plan(runtime, ground, odds, &movers, most.unwrap_or(usize::MAX))?;
    // A unit that has gone into an assault by then has its march dropped.
    marches.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut movers: Vec<_> = movers.into_iter().map(Some).collect();
    let marches = marches
        .into_iter()
        .map(|(_, unit, index)| Errand::March(unit, index.and_then(|index| movers[index].take())));
    Ok((assaults.into_iter().map(Errand::Assault).chain(marches).collect(), spoils))
}

/// Whether a unit is in an enemy's zone and may not leave it. Once the rules have always said so,
/// they are asked about only the first such unit of a plan.
fn is_pinned(
    runtime: &Runtime,
    ground: &mut Ground,
    unit: UnitId,
    has_tried: &mut bool,
) -> Fallible<bool> {
    let at = runtime.state().unit(unit).at.filter(|hex| ground.is_beside_enemy(*hex));
    let Some(hex) = at.filter(|_| !ground.zones_pin.is_belied()) else { return Ok(false) };
    if runtime.survey(|position| ground.field.zones_on(position, hex, false))?.is_empty() {
        return Ok(false);
    } else if std::mem::replace(has_tried, true) && ground.zones_pin.stands() {
        return Ok(true);
    }
    ground.zones_pin.note(runtime.reach(unit)?.is_err());
    Ok(!ground.zones_pin.is_belied())
}

/// The terms on which a unit could move. Its last will do if it stands clear of the enemy, and if
/// `trust` says that the first such unit's have proved to be as they were.
fn terms_of(
    runtime: &Runtime,
    ground: &mut Ground,
    unit: UnitId,
    trust: &mut Option<bool>,
) -> Fallible<Option<Rc<Terms>>> {
    let is_clear = runtime.state().unit(unit).at.is_some_and(|hex| !ground.is_beside_enemy(hex));
    let last = ground.field.force(unit).and_then(|force| force.terms.clone()).filter(|_| is_clear);
    if last.is_some() && *trust == Some(true) {
        return Ok(last);
    }
    let terms = runtime.reach(unit)?.ok();
    if let Some(last) = last {
        trust.get_or_insert(terms.as_ref().is_some_and(|terms| terms.passes_like(&last)));
    }
    if is_clear {
        ground.field.note_terms(unit, terms.clone());
    }
    Ok(terms)
}

/// A rough guess at what a unit's best move gains, by which to move the most needed first.
fn promise(
    ground: &Ground,
    pull: &Pull,
    (from, appeal): (HexId, f64),
    mover: Option<&Mover>,
) -> f64 {
    /// How much of what is wrong with its hex a move is taken to mend.
    const MENDED: f64 = 0.5;
    let bearing = pull.bearing(from);
    let best = match mover {
        Some(mover) => {
            let ends = mover.search.stops().filter(|stop| !ground.is_beside_enemy(stop.hex));
            ends.map(|it| pull.bearing(it.hex) + ground.field.prize(it.hex)).fold(bearing, f64::max)
        }
        None => bearing + pull.stride(from),
    };
    best - bearing + MENDED * (bearing + pull.leeway - appeal)
}

/// The best move that keeps a unit out of battle, if it is better than staying.
pub(super) fn best_end(
    runtime: &Runtime,
    ground: &mut Ground,
    mover: &Mover,
    chance: &mut Chance,
) -> Fallible<Option<Answer>> {
    let (Some(pull), Some(force)) =
        (ground.pull(runtime, mover.unit)?, ground.field.force(mover.unit))
    else {
        return Ok(None);
    };
    let (worth, wary, style) = (force.worth, force.outlook.must_attack, ground.field.style);
    let from = runtime.state().unit(mover.unit).at;
    // A unit off the map is of no use there, so any way on to it is a gain.
    let staying = from.map(|hex| ground.appeal(runtime, &pull, hex)).transpose()?;
    let (mut best, mut bar) = (None, staying.map_or(f64::MIN, |it| it + style.inertia * worth));
    for stop in mover.search.stops().filter(|stop| stop.exit_cost.is_some()) {
        let points = runtime.hint(&mover.exit(runtime, stop))?.unwrap_or(0.0);
        if points > 0.0 && staying.unwrap_or(0.0) + points + worth > bar {
            (best, bar) = (Some((stop, true)), staying.unwrap_or(0.0) + points + worth);
        }
    }
    // The likeliest hexes are judged first, so that most of the rest need not be.
    let mut ends = Vec::with_capacity(32);
    runtime.survey(|position| -> Fallible<()> {
        for stop in mover.search.stops().filter(|stop| Some(stop.hex) != from) {
            let (hex, bearing) = (stop.hex, pull.bearing(stop.hex));
            let most = match pull.needs_guard(hex) || ground.field.prize(hex) > 0.0 {
                true => f64::MAX,
                false if bearing + pull.leeway <= bar => continue,
                false => bearing + ground.leeway(position, &pull, force, hex),
            };
            let is_engaged = || ground.field.zones_on(position, hex, false);
            if most > bar && !(wary && ground.is_beside_enemy(hex) && !is_engaged()?.is_empty()) {
                ends.push((most, stop));
            }
        }
        Ok(())
    })?;
    ends.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.hex.cmp(&b.1.hex)));
    for (judged, (most, stop)) in ends.into_iter().enumerate() {
        if most <= bar || judged >= JUDGED && best.is_some() {
            break;
        } else if mover.trespasses(runtime, &ground.field, stop)
            || !mover.has_room(runtime, stop.hex)?
        {
            continue;
        }
        let appeal =
            ground.appeal(runtime, &pull, stop.hex)? + style.whim * worth * chance.fraction();
        if appeal > bar {
            (best, bar) = (Some((stop, false)), appeal);
        }
    }
    let rests = best.is_none() && mover.terms.turning.is_none();
    ground.field.note_rest(mover.unit, from.zip(staying).filter(|_| rests));
    Ok(match best {
        Some((stop, true)) => Some(mover.exit(runtime, stop)),
        Some((stop, false)) => Some(mover.order(runtime, &mover.search.path(stop), None)?),
        None if mover.facing(runtime, &[], None)?.is_some() => {
            Some(mover.order(runtime, &[], None)?)
        }
        None => None,
    })
}
