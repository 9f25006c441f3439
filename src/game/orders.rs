//! Asking the rules about an order before giving it. Nothing here changes the game.

use serde_json::{Map, Value as Json};

use super::{Answer, Attack, Game, Move, Proposal, Rejection, UnitId};
use crate::board::{Ending, Objection};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::state::{HexId, Phrase};

/// Somewhere that a unit can go, and the cheapest way there.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    /// Where the move ends or, if it is an exit, where it leaves the map.
    pub hex: Hex,
    pub cost: f64,
    pub order: Move,
}

/// An attack before the roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// One line for the player.
    pub summary: String,
    /// The working, a line for each term.
    pub details: Vec<String>,
    /// What is added to the roll or the column, by name.
    pub modifiers: Vec<(String, i64)>,
    /// The types that the attack may be given, if the rules have several.
    pub types: Vec<String>,
    /// Whatever else the rules say of it, such as its column.
    pub terms: Map<String, Json>,
    /// Each result that can happen, in the order declared.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The result's name.
    pub name: String,
    pub title: String,
    /// From 0 to 1.
    pub chance: f64,
    /// The chance of this result or one that comes before it.
    pub at_least: f64,
}

impl Outcome {
    /// From names, titles and chances, with the best first.
    pub(super) fn ranked<'a>(each: impl Iterator<Item = (&'a str, &'a str, f64)>) -> Vec<Outcome> {
        let outcomes = each.scan(0.0, |at_least, (name, title, chance)| {
            *at_least = f64::min(*at_least + chance, 1.0);
            Some(Outcome { name: name.into(), title: title.into(), chance, at_least: *at_least })
        });
        outcomes.collect()
    }
}

/// The named modifiers that an assessment lists.
fn modifiers(terms: &Map<String, Json>) -> Vec<(String, i64)> {
    let rows = terms.get("modifiers").and_then(Json::as_array).into_iter().flatten();
    rows.filter_map(|row| Some((row["name"].as_str()?.into(), row["value"].as_f64()? as i64)))
        .collect()
}

impl Game {
    /// Whether [`Game::answer`] would take this answer.
    pub fn check(&self, answer: &Answer) -> Result<(), Rejection> {
        let mut ruling = self.explained(|| self.runtime.check(answer));
        if let Err(Rejection::Refused(refusal)) = &mut ruling {
            // An answer that was never on offer is refused by the line that made the offer.
            refusal.source = refusal.source.take().or_else(|| self.runtime.asked_at());
        }
        ruling
    }

    /// Everywhere that a unit could go if it were to move now, or why it could not move at all.
    /// Under rules with facing, a hex comes once for each that it could take there, cheapest first.
    pub fn reach(&self, unit: UnitId) -> Result<Vec<Destination>, Rejection> {
        self.reach_after(unit, &[])
    }

    /// The same for a move that begins by entering these hexes, so that a player may choose the way.
    pub(crate) fn reach_after(
        &self,
        unit: UnitId,
        begun: &[Hex],
    ) -> Result<Vec<Destination>, Rejection> {
        let board = self.board();
        let begun = begun.iter().map(|hex| self.on_map(*hex)).collect::<Result<Vec<_>, _>>()?;
        let terms = self.explained(|| self.runtime.reach(unit))?;
        let search = self.ruled(self.runtime.survey(|it| it.search_after(&terms, &begun)))?;
        let destinations = search.ends(&terms).map(|(stop, ending, cost)| {
            let order = ending.order(board, unit, &search.path(stop));
            Destination { hex: board.hex(stop.hex), cost, order }
        });
        Ok(destinations.collect())
    }

    fn on_map(&self, hex: Hex) -> Result<HexId, Rejection> {
        let off_map = || Objection::of_core(Phrase::new("That hex is off the map.", []));
        self.ruled(Ok(self.board().id(hex).ok_or_else(off_map)))
    }

    /// The cheapest way to a hex if a unit were to move now, or why there is none.
    pub fn route(&self, unit: UnitId, to: Hex) -> Result<Destination, Rejection> {
        let (hex, to) = (to, self.on_map(to)?);
        let terms = self.ruled(self.runtime.reach(unit))?;
        let (cost, path) =
            self.ruled(self.runtime.survey(|position| position.route(&terms, to)))?;
        Ok(Destination { hex, cost, order: Ending::default().order(self.board(), unit, &path) })
    }

    /// The odds of an attack if it were made now, or why it could not be.
    pub fn odds(&self, attack: &Attack) -> Result<Odds, Rejection> {
        self.explained(|| self.runtime.check_attack(attack))?;
        self.preview(attack)
    }

    /// [`Game::odds`] as if the attack were the first of its side's combat.
    pub fn opening_odds(&self, attack: &Attack) -> Result<Odds, Rejection> {
        let _fresh = self.runtime.suppose_no_attacks()?;
        self.odds(attack)
    }

    /// The odds of an attack that is still being put together, and may not be legal yet.
    pub(crate) fn preview(&self, attack: &Attack) -> Result<Odds, Rejection> {
        let assessed = self.ruled(self.runtime.assess(attack))?;
        let mut terms = assessed.terms;
        let mut lines = |key: &str| -> Vec<String> {
            let text = |item: Json| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
            match terms.shift_remove(key) {
                Some(Json::Array(items)) => items.into_iter().map(text).collect(),
                one => one.into_iter().map(text).collect(),
            }
        };
        let results = self.catalog().results.iter().zip(assessed.chances.iter());
        let mut outcomes = Outcome::ranked(
            results.map(|(result, chance)| (&*result.name, &*result.title, *chance)),
        );
        outcomes.retain(|outcome| outcome.chance > 0.0);
        Ok(Odds {
            summary: lines("summary").join(" "),
            details: lines("details"),
            types: lines("types"),
            modifiers: modifiers(&terms),
            outcomes,
            terms,
        })
    }

    /// The attacks that the pending decision allows. Every legal attack is one of these, with
    /// some of its optional units.
    pub fn proposals(&self) -> Result<Vec<Proposal>, Problem> {
        let side = self
            .decision()
            .filter(|decision| decision.attacks)
            .and_then(|decision| self.board().find_side(&decision.side).ok());
        let mut legal = Vec::new();
        for proposal in side
            .map_or(Ok(Vec::new()), |side| self.runtime.proposals(side))
            .map_err(|problem| *problem)?
        {
            if self.allows(&Answer::Attack(proposal.attack.clone()))? {
                legal.push(proposal);
            }
        }
        Ok(legal)
    }

    /// [`Game::check`], for a caller that has no use for the reason.
    pub(crate) fn allows(&self, answer: &Answer) -> Result<bool, Problem> {
        Ok(self.runtime.check(answer).map_err(|problem| *problem)?.is_ok())
    }
}
