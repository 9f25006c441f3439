//! What a person's line of picks comes to.
//!
//! Invariant: a line is taken whole or not at all, and reading it tells nothing of the dice.

use super::lines::{Progress, not_an_option, shortened};
use super::names::Names;
use super::wrong::why_not;
use crate::cli::output::{Failure, Result};
use crate::game::{Answer, Game, Pick, Rejection};

/// The most decisions that one line may answer.
const MAX_ANSWERS: usize = 8;

pub enum Typed {
    /// The answers to this decision and to any that follow it.
    Complete(Vec<Answer>),
    Partial(Progress),
    /// Why it is not taken.
    Wrong(String),
}

/// Takes each pick on a line in turn. The game is left as it was.
pub fn follow(game: &mut Game, progress: Progress, line: &str) -> Result<Typed> {
    follow_within(game, progress, line, MAX_ANSWERS)
}

fn follow_within(
    game: &mut Game,
    mut progress: Progress,
    mut line: &str,
    most: usize,
) -> Result<Typed> {
    loop {
        if let Some((direction, rest)) = facing(game, line) {
            let turns =
                game.turns_on_the_spot(&progress.picking).map_err(Failure::in_game(game))?;
            let mut picks = progress.picks.iter().chain(&turns);
            let wanted = format!("face {direction}");
            if let Some((text, Pick::Complete(answer))) = picks.find(|pick| pick.0 == wanted) {
                return match rest {
                    "" => Ok(Typed::Complete(vec![answer.clone()])),
                    _ => go_on(game, text, answer, rest, most),
                };
            }
        }
        let names = Names::of(game, &progress);
        let rest;
        (progress, rest) = match first_pick(&progress, &names, line) {
            Some(((_, Pick::Complete(answer)), "")) => {
                return Ok(Typed::Complete(vec![answer.clone()]));
            }
            Some(((text, Pick::Complete(answer)), rest)) => {
                return go_on(game, text, answer, rest, most);
            }
            Some(((text, Pick::Partial(further)), rest)) => {
                (progress.then(game, text, further)?, rest)
            }
            None => match progress.by_way_of(game, line)? {
                Some(further) => further,
                None => return wrong(game, &progress, &names, line).map(Typed::Wrong),
            },
        };
        if rest.is_empty() {
            return Ok(Typed::Partial(progress));
        }
        // As people say it: move oak to 0502.
        line = rest.strip_prefix("to ").filter(|_| progress.find("to").is_none()).unwrap_or(rest);
    }
}

/// The direction, if a line starts like `face 2` or `face NE`, and the rest of the line.
fn facing<'a>(game: &Game, line: &'a str) -> Option<(usize, &'a str)> {
    let rest = line.strip_prefix("face ")?.trim_start();
    let (word, rest) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
    let points = game.scenario().map.grid.top.compass();
    let named = points.iter().position(|point| point.eq_ignore_ascii_case(word));
    Some((named.map(|way| way + 1).or(word.parse().ok())?, rest.trim()))
}

/// Takes the words that are left over after a whole answer as the answer to the next decision.
fn go_on(game: &mut Game, text: &str, answer: &Answer, rest: &str, most: usize) -> Result<Typed> {
    let left_over = format!("Not taken: \"{}\" is left over after \"{text}\"", shortened(rest));
    if most == 1 {
        return Ok(Typed::Wrong(format!("{left_over}. Give fewer orders on a line.")));
    }
    let next = |game: &mut Game| follow_within(game, Progress::start(game)?, rest, most - 1);
    let next = game.look_past(answer, next).map_err(|rejection| match rejection {
        Rejection::Failed(problem) => Failure::in_game(game)(problem),
        refused => Failure::new(refused),
    })?;
    let alone = "Give the order alone, and the next question will ask for whatever it needs.";
    Ok(match next.transpose()? {
        Some(Typed::Complete(more)) => Typed::Complete([vec![answer.clone()], more].concat()),
        Some(Typed::Wrong(why)) => Typed::Wrong(format!(
            "{left_over}, and is no answer to the next question. {why}\n{alone}"
        )),
        Some(Typed::Partial(_)) | None => Typed::Wrong(format!("{left_over}. {alone}")),
    })
}

/// The longest pick that a line starts with, and the rest of the line.
fn first_pick<'a, 'b>(
    progress: &'a Progress,
    names: &Names,
    line: &'b str,
) -> Option<(&'a (String, Pick), &'b str)> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let longest = progress.options().map(str::len).max().unwrap_or(0).max(names.longest());
    let gaps = line.rmatch_indices(is_gap).map(|(at, _)| at).filter(|at| *at <= longest);
    [line.len()].into_iter().chain(gaps).find_map(|end| {
        let named = || match names.find(&line[..end]) {
            [only] => progress.find(only),
            _ => None,
        };
        let pick = progress.find(&line[..end]).or_else(named)?;
        Some((pick, line[end..].trim_start_matches(is_gap)))
    })
}

/// Why some text is neither a pick nor the name of one.
fn wrong(game: &Game, progress: &Progress, names: &Names, typed: &str) -> Result<String> {
    let (map, lower) = (&game.scenario().map, typed.to_lowercase());
    let place = map.places.iter().find(|(name, _)| name.to_lowercase() == lower);
    Ok(match (names.find(typed), place.map(|(name, hexes)| (name, &hexes[..]))) {
        (several @ [_, _, ..], _) => {
            format!("\"{typed}\" fits more than one option. Type {}.", several.join(" or "))
        }
        (_, Some((name, [hex]))) => {
            let label = map.grid.label(*hex);
            format!("{name} is {label}. {}", why_not(game, progress, &label)?)
        }
        (_, Some(_)) => not_an_option(typed),
        (_, None) => why_not(game, progress, typed)?,
    })
}
