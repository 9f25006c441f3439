//! Orders as a test writes them.

use crate::game::{Action, Answer, Attack, Game, Move, Rejection, UnitId};
use crate::hex::Hex;

/// An order that could be read may still be refused, as when no way leads to its hex.
type Read = Result<Result<Answer, Rejection>, String>;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

fn hexes(game: &Game, text: &str) -> Result<Vec<Hex>, String> {
    words(text).map(|label| game.scenario().map.find_hex(label)).collect()
}

/// Ids may hold spaces, if commas part them.
fn units(game: &Game, text: &str) -> Result<Vec<UnitId>, String> {
    let by_commas: Result<_, _> = text.split(',').map(|id| game.find_unit(id.trim())).collect();
    by_commas.or_else(|_| words(text).map(|id| game.find_unit(id)).collect())
}

/// An order as [`read`] takes it.
pub fn write(game: &Game, answer: &Answer) -> String {
    let text = game.describe(answer);
    match answer {
        Answer::Move(_) => format!("move {text}"),
        Answer::Set(_) => format!("pick {text}").trim_end().into(),
        Answer::Attack(Attack { kind: Some(kind), .. }) => format!("{text} as {kind}"),
        _ => text,
    }
}

pub fn attack(game: &Game, text: &str) -> Result<Attack, String> {
    let parts = text.strip_prefix("attack ").and_then(|rest| rest.split_once(" with "));
    let (targets, rest) = parts.ok_or_else(|| {
        format!("\"{text}\" is no attack. Write it like \"attack 0304 with R4,R2\".")
    })?;
    let (ids, kind) = rest.split_once(" as ").map_or((rest, None), |(ids, kind)| (ids, Some(kind)));
    Ok(Attack::new(units(game, ids)?, hexes(game, targets)?, kind.map(String::from)))
}

pub fn read(game: &Game, text: &str) -> Read {
    let decision = game.decision().ok_or("the game is over, so it takes no order")?;
    let text = text.trim();
    if let Some(option) = decision.options.iter().find(|option| write(game, option) == text) {
        return Ok(Ok(option.clone()));
    }
    Ok(Ok(match text.split_once(' ').unwrap_or((text, "")) {
        ("move", rest) if game.find_unit(rest).is_err() && !rest.is_empty() => {
            return a_move(game, rest);
        }
        ("attack", rest) if rest.contains(" with ") => Answer::Attack(attack(game, text)?),
        ("pick", rest) => Answer::Set(words(rest).map(|word| plain(game, word)).collect()),
        (name, id) => match game.find_unit(id) {
            Ok(unit) => Answer::Action(Action::new(unit, name)),
            Err(_) => plain(game, text),
        },
    }))
}

/// A unit, a hex, a hexside, a number, or else a word.
fn plain(game: &Game, text: &str) -> Answer {
    let mut items = game.decision().into_iter().flat_map(|it| &it.set).flat_map(|it| &it.items);
    let offered = items.find(|item| game.describe(item) == text).cloned();
    let grid = &game.scenario().map.grid;
    (offered.or_else(|| game.find_unit(text).ok().map(Answer::Unit)))
        .or_else(|| grid.parse(text).ok().map(Answer::Hex))
        .or_else(|| grid.parse_hexside(text).ok().map(Answer::Hexside))
        .or_else(|| text.parse().ok().map(Answer::Number))
        .unwrap_or_else(|| Answer::Label(text.into()))
}

/// `UNIT HEX...`, with `exit` last if it leaves the map, or `UNIT to HEX` for the cheapest way.
/// Either may end with `face N`.
fn a_move(game: &Game, text: &str) -> Read {
    if let Some((way, Ok(direction))) = text.rsplit_once(" face ").map(|(way, n)| (way, n.parse()))
    {
        return Ok(a_move(game, way)?.map(|answer| match answer {
            Answer::Move(order) => Answer::Move(order.and_face(direction)),
            other => other,
        }));
    }
    if let Some((id, label)) = text.rsplit_once(" to ") {
        let (unit, to) = (game.find_unit(id)?, game.scenario().map.find_hex(label)?);
        let ends_there = |option: &&Answer| matches!(option, Answer::Move(it) if it.unit == unit && it.path.last() == Some(&to));
        return Ok(match game.decision().and_then(|it| it.options.iter().find(ends_there)) {
            Some(listed) => Ok(listed.clone()),
            None => game.route(unit, to).map(|way| Answer::Move(way.order)),
        });
    }
    let (text, exit) = text.strip_suffix(" exit").map_or((text, false), |rest| (rest, true));
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    let end = ends.clone().rfind(|end| game.find_unit(&text[..*end]).is_ok()).or(ends.min());
    let (id, path) = text.split_at(end.unwrap_or(0));
    let order = Move::new(game.find_unit(id)?, hexes(game, path)?);
    Ok(Ok(Answer::Move(if exit { order.and_exit() } else { order })))
}
