//! Decisions as short lists of text, for clients with no map to click on.
//!
//! Invariant: a pick is offered only if it can be completed, so a client that takes any of them
//! never meets a dead end or a refusal.

use std::collections::BTreeMap;

use super::{Answer, Attack, Game, Move, Rejection, UnitId};
use crate::hex::Hex;
use crate::problem::Problem;

/// What has been picked so far towards one answer. It starts empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picking(Stage);

#[derive(Clone, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Start,
    /// With the path that its move begins with.
    Moving(UnitId, Vec<Hex>),
    /// Moves that end in one hex, each with another facing.
    Turning(Vec<Move>),
    Attacking(Attack),
    Gathering(Vec<Answer>),
}

/// What a pick leads to.
#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Complete(Answer),
    /// More picks are needed: ask [`Game::picks`] again with this.
    Partial(Picking),
}

type Picks = Vec<(String, Pick)>;

fn partial(text: String, stage: Stage) -> (String, Pick) {
    (text, Pick::Partial(Picking(stage)))
}

impl Game {
    /// The next picks towards an answer to the pending decision, each with its own text.
    ///
    /// A move is `move UNIT` and then a hex or `exit HEX`, and under rules with facing `face N`.
    /// An attack is `attack HEX` and `with UNIT` for each of its hexes and units, and then `roll`
    /// or `roll as TYPE`. A set is its items and then `done`.
    pub fn picks(&self, so_far: &Picking) -> Result<Vec<(String, Pick)>, Problem> {
        let mut picks = match &so_far.0 {
            Stage::Start => self.first_picks(),
            Stage::Moving(unit, begun) => self.move_picks(*unit, begun),
            Stage::Turning(moves) => {
                let pick = |facing| {
                    let order = moves.iter().find(|order| order.facing == Some(facing))?;
                    Some((format!("face {facing}"), Pick::Complete(Answer::Move(order.clone()))))
                };
                Ok((1..=6).filter_map(pick).collect())
            }
            Stage::Attacking(attack) => self.attack_picks(attack),
            Stage::Gathering(set) => self.set_picks(set),
        }?;
        let mut seen = std::collections::HashSet::new();
        for (text, _) in &mut picks {
            let spellings =
                (1..).map(|n| if n == 1 { text.clone() } else { format!("{text} ({n})") });
            *text = spellings
                .into_iter()
                .find(|spelling| seen.insert(spelling.clone()))
                .unwrap_or_default();
        }
        Ok(picks)
    }

    /// The picks that turn a moving unit where its move has got to, with no hex named.
    pub(crate) fn turns_on_the_spot(&self, so_far: &Picking) -> Result<Picks, Problem> {
        let Stage::Moving(unit, begun) = &so_far.0 else { return Ok(Vec::new()) };
        let mut moves =
            self.runtime.legal_moves_after(*unit, begun, usize::MAX).map_err(|it| *it)?;
        moves.retain(|order| order.path == *begun && !order.exit);
        self.picks(&Picking(Stage::Turning(moves)))
    }

    /// Has the move that is being picked go by the cheapest way to a hex, and on from there. There is
    /// nothing unless a move is being picked, and could end in that hex.
    pub(crate) fn pick_by_way_of(
        &self,
        so_far: &Picking,
        hex: Hex,
    ) -> Result<Option<Picking>, Problem> {
        let Stage::Moving(unit, begun) = &so_far.0 else { return Ok(None) };
        let moves = self.runtime.legal_moves_after(*unit, begun, usize::MAX).map_err(|it| *it)?;
        let way = moves.into_iter().find(|order| order.path.last() == Some(&hex));
        Ok(way.map(|order| Picking(Stage::Moving(*unit, order.path))))
    }

    /// The answer that some text would come to, had it been on offer as the next pick. The rules
    /// can then say why it was not. A move from a unit's reach is left to [`Game::route`].
    pub(crate) fn spelled(&self, so_far: &Picking, text: &str) -> Option<Answer> {
        let (decision, grid) = (self.decision()?, &self.scenario().map.grid);
        let named = |answers: &[Answer]| {
            answers.iter().find(|it| self.describe(it).eq_ignore_ascii_case(text)).cloned()
        };
        let item = || named(&decision.set.as_ref()?.items);
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let attack = |mut attack: Attack| {
            // More picks may follow on the line.
            let first = rest.split(' ').next()?;
            match word {
                "attack" => attack.hexes.push(grid.parse(first).ok()?),
                "with" => attack.units.push(self.find_unit(rest).or(self.find_unit(first)).ok()?),
                "roll" => attack.kind = rest.strip_prefix("as ").map(String::from),
                _ => return None,
            }
            if let ([], [only]) = (&attack.units[..], &decision.movers[..]) {
                attack.units.push(*only);
            }
            (decision.attacks && !attack.units.is_empty()).then_some(Answer::Attack(attack))
        };
        let listed_move = || {
            let path =
                rest.split(' ').map(|label| grid.parse(label).ok()).collect::<Option<_>>()?;
            let is_move = |option: &Answer| matches!(option, Answer::Move(_));
            let order = Move::new(self.find_unit(word).ok()?, path);
            decision.options.iter().any(is_move).then_some(Answer::Move(order))
        };
        match &so_far.0 {
            Stage::Start => named(&decision.options)
                .or_else(|| Some(Answer::Set(vec![item()?])))
                .or_else(|| attack(Attack::default()))
                .or_else(listed_move),
            Stage::Moving(..) | Stage::Turning(_) => None,
            Stage::Attacking(so_far) => attack(so_far.clone()),
            Stage::Gathering(set) => Some(Answer::Set([set, &[item()?][..]].concat())),
        }
    }

    fn label(&self, hex: Hex) -> String {
        self.scenario().map.grid.label(hex)
    }

    fn id(&self, unit: UnitId) -> String {
        self.identity(unit).id.clone()
    }

    /// An answer in a few words: ids for units, and labels for hexes.
    pub(crate) fn describe(&self, answer: &Answer) -> String {
        let listed = |words: Vec<String>| words.join(",");
        match answer {
            Answer::Label(label) => label.clone(),
            Answer::Number(n) => n.to_string(),
            Answer::Unit(unit) => self.id(*unit),
            Answer::Action(action) => format!("{} {}", action.name, self.id(action.unit)),
            Answer::Hex(hex) => self.label(*hex),
            Answer::Hexside(side) => self.scenario().map.grid.hexside_label(*side),
            Answer::Move(Move { unit, path, exit, facing }) => {
                let steps =
                    path.iter().map(|hex| self.label(*hex)).chain(exit.then(|| "exit".into()));
                let steps = steps.chain(facing.map(|direction| format!("face {direction}")));
                [self.id(*unit)].into_iter().chain(steps).collect::<Vec<String>>().join(" ")
            }
            Answer::Attack(Attack { units, hexes, .. }) => format!(
                "attack {} with {}",
                listed(hexes.iter().map(|hex| self.label(*hex)).collect()),
                listed(units.iter().map(|unit| self.id(*unit)).collect())
            ),
            Answer::Set(items) => listed(items.iter().map(|item| self.describe(item)).collect()),
        }
    }

    fn first_picks(&self) -> Result<Picks, Problem> {
        let Some(decision) = self.decision() else { return Ok(Vec::new()) };
        let mut picks = Vec::new();
        for unit in &decision.movers {
            if !self.runtime.legal_moves(*unit, 1).map_err(|problem| *problem)?.is_empty() {
                picks.push(partial(
                    format!("move {}", self.id(*unit)),
                    Stage::Moving(*unit, Vec::new()),
                ));
            }
        }
        picks.extend(self.attack_picks(&Attack::default())?);
        picks.extend(self.set_picks(&[])?);
        for option in &decision.options {
            if self.allows(option)? {
                picks.push((self.describe(option), Pick::Complete(option.clone())));
            }
        }
        Ok(picks)
    }

    fn move_picks(&self, unit: UnitId, begun: &[Hex]) -> Result<Picks, Problem> {
        let from = self.runtime.state().unit(unit).at.map(|hex| self.board().hex(hex));
        let mut ends = BTreeMap::<String, Vec<Move>>::new();
        for order in self.runtime.legal_moves_after(unit, begun, usize::MAX).map_err(|it| *it)? {
            let Some(end) = order.path.last().copied().or(from) else { continue };
            let way = if order.exit { "exit " } else { "" };
            ends.entry(format!("{way}{}", self.label(end))).or_default().push(order);
        }
        let pick = |(text, mut moves): (String, Vec<Move>)| match moves[0].facing {
            None => (text, Pick::Complete(Answer::Move(moves.remove(0)))),
            Some(_) => partial(text, Stage::Turning(moves)),
        };
        Ok(ends.into_iter().map(pick).collect())
    }

    fn attack_picks(&self, so_far: &Attack) -> Result<Picks, Problem> {
        let mut open = self.proposals()?;
        open.retain(|proposal| {
            let may_join =
                |unit| proposal.attack.units.contains(unit) || proposal.optional.contains(unit);
            so_far.hexes.iter().all(|hex| proposal.attack.hexes.contains(hex))
                && so_far.units.iter().all(may_join)
        });
        let units =
            open.iter().flat_map(|proposal| proposal.attack.units.iter().chain(&proposal.optional));
        let hexes = open.iter().flat_map(|proposal| &proposal.attack.hexes);
        let all = Attack::new(units.copied().collect(), hexes.copied().collect(), None);
        let grown = |units: &[UnitId], hexes: &[Hex]| {
            Stage::Attacking(Attack::new(
                [&so_far.units, units].concat(),
                [&so_far.hexes, hexes].concat(),
                None,
            ))
        };

        let mut picks = Vec::new();
        for hex in all.hexes.into_iter().filter(|hex| !so_far.hexes.contains(hex)) {
            picks.push(partial(format!("attack {}", self.label(hex)), grown(&[], &[hex])));
        }
        for unit in all
            .units
            .into_iter()
            .filter(|unit| !so_far.hexes.is_empty() && !so_far.units.contains(unit))
        {
            picks.push(partial(format!("with {}", self.id(unit)), grown(&[unit], &[])));
        }
        let mut kinds: Vec<Option<String>> = Vec::new();
        for proposal in open.iter().filter(|proposal| proposal.attack.hexes == so_far.hexes) {
            if proposal.attack.units.iter().all(|unit| so_far.units.contains(unit)) {
                kinds.push(proposal.attack.kind.clone());
            }
        }
        if let Some(kind) = kinds.first() {
            match self.preview(&Attack { kind: kind.clone(), ..so_far.clone() }) {
                Err(Rejection::Failed(problem)) => return Err(problem),
                odds => kinds.extend(odds.into_iter().flat_map(|odds| odds.types).map(Some)),
            }
        }
        for kind in indexmap::IndexSet::<_>::from_iter(kinds) {
            let text = kind.as_ref().map_or("roll".into(), |kind| format!("roll as {kind}"));
            let answer = Answer::Attack(Attack { kind, ..so_far.clone() });
            picks.extend(self.allows(&answer)?.then_some((text, Pick::Complete(answer))));
        }
        Ok(picks)
    }

    fn set_picks(&self, so_far: &[Answer]) -> Result<Picks, Problem> {
        let Some(offer) = self.decision().and_then(|decision| decision.set.as_ref()) else {
            return Ok(Vec::new());
        };
        let mut picks = Vec::new();
        for item in offer.items.iter().filter(|item| !so_far.contains(item)) {
            let grown = [so_far, std::slice::from_ref(item)].concat();
            if self.runtime.complete_set(&grown).map_err(|problem| *problem)?.is_some() {
                picks.push(partial(self.describe(item), Stage::Gathering(grown)));
            }
        }
        let answer = Answer::Set(so_far.to_vec());
        picks.extend(self.allows(&answer)?.then(|| ("done".into(), Pick::Complete(answer))));
        Ok(picks)
    }
}
