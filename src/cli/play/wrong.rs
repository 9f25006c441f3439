//! What to say of a line that is no option.

use indexmap::IndexSet;

use super::lines::{Progress, not_an_option};
use crate::cli::output::{Failure, Result};
use crate::cli::{show, words};
use crate::game::{Action, Answer, Game, Pick, Rejection, UnitStatus};

/// Why some text is no pick: for an order, the rule that forbids it.
pub fn why_not(game: &Game, progress: &Progress, typed: &str) -> Result<String> {
    if let Some(answer) = game.spelled(&progress.picking, typed)
        && let Err(rejection) = game.check(&answer)
    {
        return tell(game, rejection);
    }
    if let Some(why) = wrong_order(game, progress, typed)? {
        return Ok(why);
    }
    let is_moving = progress.picked.first().is_some_and(|pick| pick.starts_with("move "));
    let map = &game.scenario().map;
    if let Some(rest) = typed.strip_prefix("via ").filter(|_| is_moving) {
        return why_not(game, progress, rest.split([' ', ',']).next().unwrap_or(rest));
    } else if is_moving && progress.options().all(|option| option.starts_with("face ")) {
        let named = |option: &str| {
            let way = option.strip_prefix("face ")?.parse::<usize>().ok()?.checked_sub(1)?;
            Some(format!("{option} ({})", map.grid.top.compass().get(way)?))
        };
        let options = progress.options().filter_map(named).collect::<Vec<_>>().join(", ");
        return Ok(format!("{} There it can afford to {options}.", not_an_option(typed)));
    } else if let ([first, .., last], Ok(hex)) = (&progress.picked[..], map.find_hex(typed))
        && let Some(Ok(unit)) = first.strip_prefix("move ").map(|id| game.find_unit(id))
        && last.starts_with("via ")
    {
        return match game.route(unit, hex) {
            Ok(_) => Ok(format!("Not taken: it can reach {typed}, but not {last}.")),
            Err(rejection) => tell(game, rejection),
        };
    }
    let (start, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let hex = map.find_hex(last).or_else(|cause| map.grid.parse(last).map_err(|_| cause));
    let may_move = game.decision().is_some_and(|decision| !decision.movers.is_empty());
    let named = |text: &str| game.find_unit(text.strip_prefix("move ")?.trim()).ok();
    let unit = match &progress.picked[..] {
        _ if !may_move => None,
        [] => named(start).or_else(|| named(typed)),
        [pick] if start.is_empty() => named(pick),
        _ => None,
    };
    let ruling = match (unit, hex) {
        (None, Ok(_)) => return Ok(not_an_option(typed)),
        (None, Err(error)) if map.grid.readings(last).len() > 1 => {
            return Ok(format!("Not taken: {error}"));
        }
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
        Ok(()) => Ok(not_an_option(typed) + &progress.slip(typed).unwrap_or_default()),
        Err(rejection) => tell(game, rejection),
    }
}

/// For a line that starts `ACTION UNIT`: what keeps that from being offered, if the core can tell.
fn wrong_order(game: &Game, progress: &Progress, typed: &str) -> Result<Option<String>> {
    let decision = game.decision().filter(|_| progress.picked.is_empty());
    let Some((decision, (verb, rest))) = decision.zip(typed.split_once(' ')) else {
        return Ok(None);
    };
    let (verb, rest) = (verb.to_lowercase(), rest.trim());
    let named =
        game.find_unit(rest).or_else(|_| game.find_unit(rest.split(' ').next().unwrap_or(rest)));
    let Ok(id) = named else { return Ok(None) };
    let actions = decision.options.iter().filter_map(|option| match option {
        Answer::Action(action) => Some(action).filter(|it| it.name.to_lowercase() == verb),
        _ => None,
    });
    let actions: Vec<&Action> = actions.collect();
    if let Some(action) = actions.iter().find(|action| action.unit == id) {
        let ruling = game.check(&Answer::Action((*action).clone()));
        return ruling.err().map(|rejection| tell(game, rejection)).transpose();
    }
    let view = game.view(Some(&decision.side)).map_err(Failure::in_game(game))?;
    let (unit, status) = (&view.units[id.index()], view.statuses[id.index()]);
    let (title, is_move) = (unit.title(), verb == "move" && !decision.movers.is_empty());
    let why = if verb == "attack" && decision.attacks {
        "An attack names the hex, as in attack HEX with UNIT.".into()
    } else if actions.is_empty() && !is_move {
        let slip = progress.slip(typed).unwrap_or_default();
        format!(
            "This decision has no \"{verb:.40}\", only: {}.{slip}",
            first_words(progress, |_| true)
        )
    } else if unit.side != decision.side {
        format!("{title} belongs to another side, {}.", game.side_title(&unit.side))
    } else if is_move {
        return Ok(None);
    } else if status != UnitStatus::OnMap {
        format!("{title} is not on the map ({}).", show::whereabouts(game, unit, status))
    } else {
        let is_its =
            |pick: &Pick| matches!(pick, Pick::Complete(Answer::Action(it)) if it.unit == id);
        match first_words(progress, is_its).as_str() {
            "" => format!("This decision has no action for {title}."),
            open => format!("For {title} there is only: {open}."),
        }
    };
    Ok(Some(format!("{} {why}", not_an_option(typed))))
}

/// The words that some of the options begin with, each once.
fn first_words(progress: &Progress, is_wanted: impl Fn(&Pick) -> bool) -> String {
    const LISTED: usize = 12;
    let picks = progress.picks.iter().filter(|(_, pick)| is_wanted(pick));
    let words: IndexSet<&str> = picks.filter_map(|(text, _)| text.split(' ').next()).collect();
    let more = (words.len() > LISTED).then_some("others");
    words.into_iter().take(LISTED).chain(more).collect::<Vec<_>>().join(", ")
}

fn tell(game: &Game, rejection: Rejection) -> Result<String> {
    match rejection {
        Rejection::Refused(refusal) => Ok(words::refusal(&refusal)),
        Rejection::Failed(problem) => Err(Failure::in_game(game)(problem)),
    }
}
