//! What to say of a line that is no option.

use super::lines::{Progress, not_an_option};
use crate::cli::output::{Failure, Result};
use crate::cli::words;
use crate::game::{Answer, Game, Rejection};

/// Why some text is no pick: for an order, the rule that forbids it.
pub fn why_not(game: &Game, progress: &Progress, typed: &str) -> Result<String> {
    if let Some(answer) = game.spelled(&progress.picking, typed)
        && let Err(rejection) = game.check(&answer)
    {
        return tell(game, rejection);
    }
    let grid = &game.scenario().map.grid;
    let (start, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let may_move = game.decision().is_some_and(|decision| !decision.movers.is_empty());
    let named = |text: &str| game.find_unit(text.strip_prefix("move ")?.trim()).ok();
    let unit = match &progress.picked[..] {
        _ if !may_move => None,
        [] => named(start).or_else(|| named(typed)),
        [pick] if start.is_empty() => named(pick),
        _ => None,
    };
    let ruling = match (unit, grid.parse(last)) {
        (None, Ok(_)) => return Ok(not_an_option(typed)),
        (None, Err(_)) => Ok(()),
        (Some(unit), Ok(hex)) => {
            game.route(unit, hex).and_then(|route| game.check(&Answer::Move(route.order)))
        }
        (Some(unit), Err(_)) if progress.picked.is_empty() => game.reach(unit).map(drop),
        (Some(_), Err(error))
            if last.ends_with(|c: char| c.is_ascii_digit()) && last.len() < 80 =>
        {
            return Ok(format!("Not taken: {error}"));
        }
        (Some(_), Err(_)) => Ok(()),
    };
    match ruling {
        Ok(()) => Ok(progress.complaint(typed)),
        Err(rejection) => tell(game, rejection),
    }
}

fn tell(game: &Game, rejection: Rejection) -> Result<String> {
    match rejection {
        Rejection::Refused(refusal) => Ok(words::refusal(&refusal)),
        Rejection::Failed(problem) => Err(Failure::in_game(game)(problem)),
    }
}
