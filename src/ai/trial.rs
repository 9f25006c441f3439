//! Answers a decision of which the player knows nothing, by trying its options.

use super::chance::Chance;
use super::playout::{Ending, Horizon, Understudies};
use super::race::{Winner, race};
use crate::board::Fallible;
use crate::game::{Answer, Game};

/// The most options that are tried at all, and the most that are played on from.
pub(super) const TRIED: usize = 64;
const PLAYED: usize = 8;

/// How often each option is tried, where dice decide what it does, and how often played on from.
const ROLLS: usize = 48;
const PLAYOUTS: usize = 6;

/// How many standard errors it takes for playouts to overrule what is better at first sight.
pub(super) const SURE: f64 = 2.0;

/// The end of the game outweighs any score, and who would win now breaks ties.
pub(super) fn merit(ending: Ending) -> f64 {
    ending.value + ending.verdict * if ending.is_over { 1e6 } else { 0.01 }
}

impl Understudies {
    /// Races some answers to a horizon.
    pub fn compare(
        &mut self,
        game: &mut Game,
        answers: &[Answer],
        (limits, total): ((Horizon, usize), usize),
        chance: &mut Chance,
    ) -> Fallible<Option<Winner>> {
        race(answers.len(), total, chance, |index, seeds| {
            let mut values = Vec::new();
            for seed in seeds {
                let ending = self.play_out(game, &answers[index], limits, *seed)?;
                values.push(ending.map(merit));
            }
            Ok(values.into_iter().collect())
        })
    }

    /// The best of some legal answers, in about `work` orders, or the first if none can be told.
    pub fn try_each(
        &mut self,
        game: &mut Game,
        mut answers: Vec<Answer>,
        work: usize,
        chance: &mut Chance,
    ) -> Fallible<Answer> {
        let (at_once, spent) = ((Horizon::Orders, 1), self.work);
        let (mut merits, mut has_rolled, seed) = (Vec::new(), false, chance.seed());
        for answer in &answers {
            let Some(ending) = self.play_out(game, answer, at_once, seed)? else {
                return Ok(answers.swap_remove(0));
            };
            merits.push(merit(ending));
            has_rolled |= ending.has_rolled;
        }
        let is_level = !has_rolled && merits.iter().all(|merit| *merit == merits[0]);
        let mut ranked: Vec<_> = answers.into_iter().zip(merits).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        answers = ranked.into_iter().map(|(answer, _)| answer).collect();
        if has_rolled {
            let total = (ROLLS * answers.len()).min(work / 2);
            let winner = self.compare(game, &answers, (at_once, total), chance)?;
            answers.swap(0, winner.map_or(0, |winner| winner.index));
        }
        if game.orders_given() < self.next_look {
            return Ok(answers.swap_remove(0));
        }
        // What an answer does later shows only in play, as far ahead as the work left will reach.
        answers.truncate(PLAYED);
        let total = PLAYOUTS * answers.len();
        let most = work.saturating_sub(self.work - spent) / (total + 1);
        let to_the_end = (Horizon::Turn(u32::MAX), most);
        let reached = self.play_out(game, &answers[0], to_the_end, seed)?;
        let horizon = match reached {
            Some(ending) if ending.is_over => Horizon::Turn(u32::MAX),
            Some(ending) if ending.turn > game.turn() => Horizon::Turn(ending.turn),
            _ => {
                // The turn's end is out of reach, and will be for some while.
                self.next_look = game.orders_given() + most / 2;
                return Ok(answers.swap_remove(0));
            }
        };
        let winner = self.compare(game, &answers, ((horizon, 2 * most), total), chance)?;
        // One game that is turned from lost to won swamps the error, so the samples are counted too.
        let is_steady = |[better, worse]: [f64; 2]| better - worse > SURE * (better + worse).sqrt();
        let winner = winner.filter(|it| {
            is_level || it.margin > SURE * it.error || is_steady(it.score.map(|count| count as f64))
        });
        Ok(answers.swap_remove(winner.map_or(0, |winner| winner.index)))
    }
}
