//! The `random` player: each unit that can move, each attack and each other option is as likely.

use super::chance::Chance;
use crate::board::Fallible;
use crate::game::{Answer, Attack, Decision, Game, Proposal, UnitId};

/// How many legal sets to choose among.
pub(super) const SETS: usize = 256;

enum Candidate {
    Listed(Answer),
    Mover(UnitId),
    Attack(Proposal),
}

pub(super) fn choose(
    game: &Game,
    decision: &Decision,
    chance: &mut Chance,
) -> Fallible<Option<Answer>> {
    let listed = decision.options.iter().cloned().chain(game.runtime().legal_sets(SETS)?);
    let mut candidates: Vec<Candidate> = (listed.map(Candidate::Listed))
        .chain(decision.movers.iter().copied().map(Candidate::Mover))
        .chain(game.proposals()?.into_iter().map(Candidate::Attack))
        .collect();
    while let Some(candidate) = chance.draw(&mut candidates) {
        let answer = match candidate {
            Candidate::Listed(answer) => Some(answer),
            Candidate::Mover(unit) => {
                chance.draw(&mut game.runtime().legal_moves(unit, usize::MAX)?).map(Answer::Move)
            }
            Candidate::Attack(Proposal { attack, optional }) => {
                let units = attack
                    .units
                    .into_iter()
                    .chain(optional.into_iter().filter(|_| chance.fraction() < 0.5));
                Some(Answer::Attack(Attack::new(units.collect(), attack.hexes, attack.kind)))
            }
        };
        if let Some(answer) = answer
            && game.allows(&answer)?
        {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}
