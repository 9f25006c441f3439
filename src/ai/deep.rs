//! The `deep` player's look ahead. It has `quick` plan a side's moves in several tempers, plays each
//! plan out through the real rules and the enemy's reply, and takes the one that comes out best.

use std::collections::VecDeque;

use super::chance::Chance;
use super::playout::{Horizon, Understudies};
use super::quick::{Style, Temper};
use super::race::race;
use super::trial::{SURE, merit};
use crate::board::Fallible;
use crate::game::{Answer, Game};

/// The most plans that are weighed, and the most playouts among them.
const PLANS: usize = 32;
const PLAYOUTS: usize = 400;

/// The most orders in one playout, should its horizon never come.
const LONGEST: usize = 5000;

/// How far each answer to an advised decision is played, how many are, and how often.
const ADVISED: (Horizon, usize) = (Horizon::Orders, 41);
const RIVALS: usize = 3;
const TRIES: usize = 8;

/// The points by which advice must be beaten. It may look further ahead than a playout does.
const LEAST_GAIN: f64 = 1.0;

/// The work that a second opinion on advice takes.
pub(super) const SECOND_OPINION: usize = ADVISED.1 * RIVALS * TRIES;

/// The answers with which a side would make its moves, up to any roll or another sort of decision.
fn moves_in(
    game: &mut Game,
    understudies: &mut Understudies,
    (side, style): (usize, Style),
    seed: u64,
) -> Fallible<Vec<Answer>> {
    let moment = |game: &Game| {
        let (clock, decision) = (&game.runtime().state().clock, game.decision()?);
        let asked = (!decision.movers.is_empty()).then(|| decision.side.clone());
        Some((asked?, clock.turn, clock.phase(), clock.dice_used))
    };
    let (start, mut chance, mut answers) = (moment(game), Chance::new(seed, side), Vec::new());
    let player = understudies.ours(game, style);
    game.rehearse(seed, |game| {
        while let Some(decision) = game.shared_decision().filter(|_| moment(game) == start)
            && let Ok(Some(answer)) = player.choose(game, &decision, &mut chance)
            && answers.len() < LONGEST
        {
            answers.push(answer.clone());
            if !game.try_out(Some(answer)) {
                break;
            }
        }
    })?;
    understudies.work += answers.len();
    Ok(answers)
}

/// The first plan is the usual one, and the second picks no fight. The rest are left to chance.
fn temper(number: usize, chance: &mut Chance) -> Temper {
    let mut any = || 2.0 * chance.fraction() - 1.0;
    match number {
        0 => Temper::default(),
        1 => Temper { daring: -100.0, caution: 0.5, ..Temper::default() },
        _ => Temper {
            daring: any() - 0.2,
            haste: 0.7 * any(),
            caution: 0.7 * any() + 0.3,
            greed: any(),
            whim: 0.7,
        },
    }
}

/// The best moves for the side that is to move, found in about `work` orders.
pub(super) fn plan(
    game: &mut Game,
    understudies: &mut Understudies,
    (side, work): (usize, usize),
    chance: &mut Chance,
) -> Fallible<VecDeque<Answer>> {
    let (spent, limits) = (understudies.work, (Horizon::OurMove(game.turn() + 1), LONGEST));
    let (mut plans, mut playouts) = (Vec::<Vec<Answer>>::new(), PLAYOUTS);
    let sample =
        |understudies: &mut Understudies, game: &mut Game, plan: &[Answer], seeds: &[u64]| {
            understudies.work += plan.len();
            // A plan rolls no die until its last move, so all but that need be given only once.
            let Some((last, before)) = plan.split_last() else { return Ok(None) };
            game.rehearse(seeds[0], |game| {
                if !before.iter().all(|answer| game.try_out(Some(answer.clone()))) {
                    return Ok(None);
                }
                let endings =
                    seeds.iter().map(|seed| understudies.play_out(game, last, limits, *seed));
                endings.map(|ending| Ok(ending?.map(merit))).collect()
            })?
        };
    for number in 0..PLANS {
        let style = Style::default().tempered(temper(number, chance), chance);
        let moves = moves_in(game, understudies, (side, style), chance.seed())?;
        if number == 0 {
            // One playout shows how many the work will pay for.
            let found: Option<Vec<f64>> = sample(understudies, game, &moves, &[chance.seed()])?;
            playouts = found
                .map_or(0, |_| playouts.min(work / (understudies.work - spent).max(1) * 3 / 2));
        }
        if !plans.contains(&moves) {
            plans.push(moves);
        }
        if 6 * (plans.len() + 1) > playouts {
            break;
        }
    }
    let best = match plans.len() {
        1 => None,
        count => race(count, playouts, chance, |index, seeds| {
            sample(understudies, game, &plans[index], seeds)
        })?,
    };
    Ok(plans.swap_remove(best.map_or(0, |winner| winner.index)).into())
}

/// The answer that a script advises, unless another of the decision's does clearly better in play.
/// Only the first few of `answers` are tried.
pub(super) fn second_opinion(
    game: &mut Game,
    understudies: &mut Understudies,
    advised: Answer,
    mut answers: Vec<Answer>,
    chance: &mut Chance,
) -> Fallible<Answer> {
    answers.retain(|other| *other != advised);
    answers.insert(0, advised);
    answers.truncate(RIVALS);
    // Among so many decisions some rival is bound to be lucky, so it must win again on other dice.
    for _ in 0..2 {
        let winner = match answers.len() {
            1 => None,
            count => understudies.compare(game, &answers, (ADVISED, count * TRIES), chance)?,
        };
        match winner.filter(|winner| winner.margin > LEAST_GAIN + SURE * winner.error) {
            Some(winner) => answers = vec![answers[0].clone(), answers.swap_remove(winner.index)],
            None => return Ok(answers.swap_remove(0)),
        }
    }
    Ok(answers.swap_remove(1))
}
