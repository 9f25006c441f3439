//! The games of one test, and all that it may do to them or ask of them.

use serde_json::{Map, Value as Json, json};

use super::position::{Positions, check_keys, told};
use super::{Subject, orders};
use crate::ai::{Level, Player};
use crate::files::Folder;
use crate::game::{Answer, Game, Odds, Rejection, check};
use crate::problem::suggest;
use crate::state::json_number;

/// How many of a test's latest games can still be played.
const KEPT: usize = 64;

/// The most orders that `skip_to` gives.
const SKIPPED: usize = 10_000;

type Values = Result<Vec<Json>, String>;

pub struct Bench {
    positions: Positions,
    /// By number, from the start of the suite.
    games: Vec<Option<Game>>,
}

pub fn faces(given: &[Json]) -> Result<Vec<u32>, String> {
    let face = |face: &Json| face.as_u64().and_then(|face| face.try_into().ok());
    let faces: Option<_> = given.iter().map(face).collect();
    faces.ok_or_else(|| "dice are whole numbers, one for each die: 6, 1".into())
}

fn text(args: &[Json], index: usize) -> Result<&str, String> {
    let text = args.get(index).and_then(Json::as_str);
    text.ok_or_else(|| format!("argument {} must be text, in quotes", index + 1))
}

fn say(error: impl ToString) -> String {
    error.to_string()
}

/// The values of an answer, or else nil, the rule and the reason.
fn ruled(ruling: Result<Json, Rejection>) -> Values {
    match ruling {
        Ok(value) => Ok(vec![value]),
        Err(Rejection::Refused(it)) => Ok(vec![Json::Null, it.rule.into(), it.reason.into()]),
        Err(Rejection::Failed(problem)) => Err(say(problem)),
    }
}

impl Bench {
    pub fn new(folder: Folder, subject: Subject) -> Bench {
        Bench { positions: Positions::new(folder, subject), games: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.games.fill_with(|| None);
    }

    pub fn serve(&mut self, name: &str, args: &[Json]) -> Values {
        let (first, args) = args.split_first().ok_or("the game is missing")?;
        if name == "problems" {
            let problems = check(&self.positions.read(first)?.0).problems;
            return Ok(vec![problems.into_iter().map(|problem| problem.message).collect()]);
        } else if name == "setup" {
            let (document, setup) = self.positions.read(first)?;
            let game = Game::start(&document, &setup).map_err(|it| told(&it))?;
            check_keys(&document, game.catalog())?;
            self.games.push(Some(game));
            self.games.iter_mut().rev().skip(KEPT).take(1).for_each(|old| *old = None);
            return Ok(vec![json!(self.games.len() - 1)]);
        }
        let game = first.as_u64().and_then(|number| self.games.get_mut(number as usize)?.as_mut());
        let game = game.ok_or_else(|| {
            format!("this game is gone. Set it up within the test, which keeps its last {KEPT}.")
        })?;
        let is_asked_by_player =
            ["refusal", "decision", "attacks", "odds", "reach", "cost"].contains(&name);
        if act(game, name, args)? {
            Ok(Vec::new())
        } else if is_asked_by_player {
            game.as_decider(|game| answer(game, name, args)).map_err(say)?
        } else {
            let side =
                args.first().and_then(Json::as_str).filter(|_| ["position", "log"].contains(&name));
            game.view_as(side).map_err(say)?;
            let values = answer(game, name, args);
            game.view_as(None).map_err(say).and(values)
        }
    }
}

/// Says whether `name` is something to do.
fn act(game: &mut Game, name: &str, args: &[Json]) -> Result<bool, String> {
    match name {
        "give" => (0..args.len().max(1)).try_for_each(|at| give(game, text(args, at)?))?,
        "dice" => game.fix_next_dice(&faces(args)?),
        "stop" => game.stop_early().map_err(say)?,
        "skip_to" => skip_to(game, args)?,
        "play_out" => {
            let level: Level = text(args, 0).map_or(Ok(Level::Quick), str::parse)?;
            let (sides, seed) = (0..game.scenario().sides.len(), game.setup().seed);
            let mut players: Vec<_> = sides.map(|it| Player::new(level, seed, it)).collect();
            while let Some(side) = game.deciding_side()
                && !args.get(1).map_or(Ok(false), |until| is_reached(game, until))?
            {
                let answer = players[side].choose(game).map_err(say)?;
                game.answer(answer).map_err(say)?;
            }
        }
        "reload" => {
            let loaded = Game::from_save(&game.to_save(), "the save").map_err(|it| told(&it))?;
            loaded
                .mismatch
                .map_or(Ok(()), |cause| Err(format!("the save does not replay: {cause}")))?;
            *game = loaded.game;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Who is asked what, and what is listed for it.
fn asked(game: &Game) -> String {
    let Some(decision) = game.decision() else { return "The game is over.".into() };
    let options = decision.options.iter().take(12).map(|option| orders::write(game, option));
    let families = [
        (!decision.movers.is_empty()).then_some("a move"),
        decision.attacks.then_some("an attack"),
        decision.set.as_ref().map(|_| "a pick"),
    ];
    let all: Vec<String> =
        families.into_iter().flatten().map(String::from).chain(options).collect();
    let (turn, side, kind) = (game.turn(), &decision.side, &decision.kind);
    format!("On turn {turn}, {side} is deciding \"{kind}\": {}.", all.join(", "))
}

fn give(game: &mut Game, order: &str) -> Result<(), String> {
    let read = game.as_decider(|game| orders::read(game, order)).map_err(say)??;
    match read.and_then(|answer| game.answer(answer)) {
        Ok(()) => Ok(()),
        Err(Rejection::Failed(problem)) => Err(say(problem)),
        Err(Rejection::Refused(it)) => Err(format!(
            "\"{order}\" is refused by rule {}. {} {}",
            it.rule,
            it.reason,
            asked(game)
        )),
    }
}

/// Gives an order that the rules have refused, which must change nothing.
fn give_in_vain(game: &mut Game, order: Answer) -> Result<(), String> {
    let state = |game: &Game| {
        Ok::<_, String>((game.view_json(&game.view(None).map_err(say)?), game.log().len()))
    };
    let before = state(game)?;
    match game.answer(order) {
        Err(Rejection::Refused(_)) if state(game)? == before => Ok(()),
        _ => {
            Err("the rules refuse this order when asked, and yet giving it changes the game".into())
        }
    }
}

fn moment(game: &Game) -> Option<Json> {
    let decision = game.decision()?;
    Some(
        json!({ "turn": game.turn(), "phase": game.phase(), "side": decision.side, "kind": decision.kind }),
    )
}

/// Whether the pending decision is the one wanted: by its kind, or by a table of such keys.
fn is_reached(game: &Game, wanted: &Json) -> Result<bool, String> {
    const KEYS: [&str; 4] = ["turn", "phase", "side", "kind"];
    let now = moment(game).unwrap_or_default();
    let Some(wanted) = wanted.as_object() else {
        return Ok(now["kind"] == *wanted || now.is_null() && wanted == "end of game");
    };
    match wanted.keys().find(|key| !KEYS.contains(&key.as_str())) {
        Some(key) => Err(format!("a moment has no key \"{key}\". {}", suggest(key, KEYS))),
        None => Ok(wanted.iter().all(|(key, value)| now[key] == *value)),
    }
}

fn skip_to(game: &mut Game, args: &[Json]) -> Result<(), String> {
    let wanted = args.first().unwrap_or(&Json::Null);
    let liked = args.get(1).and_then(Json::as_array).into_iter().flatten().filter_map(Json::as_str);
    let liked: Vec<Answer> = liked.map(|word| Answer::Label(word.into())).collect();
    for _ in 0..SKIPPED {
        if is_reached(game, wanted)? {
            return Ok(());
        }
        let options = game.decision().map_or(&[][..], |decision| &decision.options);
        let words = options.iter().rev().filter(|option| matches!(option, Answer::Label(_)));
        let is_legal = |word: &&Answer| game.allows(word).unwrap_or(true);
        let Some(word) = liked.iter().chain(words).find(is_legal).cloned() else { break };
        game.answer(word).map_err(say)?;
    }
    Err(format!("play cannot be skipped to {wanted}. {}", asked(game)))
}

fn answer(game: &mut Game, name: &str, args: &[Json]) -> Values {
    let unit = |game: &Game| game.find_unit(text(args, 0)?);
    let legal = |game: &Game, answers: Vec<Answer>| -> Result<Json, String> {
        let mut legal = Vec::new();
        for answer in answers {
            legal.extend(game.allows(&answer).map_err(say)?.then(|| orders::write(game, &answer)));
        }
        legal.sort();
        Ok(legal.into())
    };
    Ok(vec![match name {
        "refusal" => {
            let order = orders::read(game, text(args, 0)?)?;
            let ruling = order.clone().and_then(|order| game.check(&order));
            if let (Ok(order), Err(Rejection::Refused(_))) = (order, &ruling) {
                give_in_vain(game, order)?;
            }
            let mut values = ruled(ruling.map(|()| Json::Null))?;
            // With no refusal there is still one value, nil.
            values.rotate_left(1);
            values.truncate(2);
            return Ok(values);
        }
        "decision" => {
            let (Some(mut now), Some(decision)) = (moment(game), game.decision()) else {
                return Ok(vec![Json::Null]);
            };
            let sets = game.runtime().legal_sets(1000).map_err(say)?;
            now["prompt"] = json!(decision.prompt);
            now["options"] = legal(game, [&decision.options[..], &sets].concat())?;
            now["movers"] =
                decision.movers.iter().map(|it| game.identity(*it).id.clone()).collect();
            now
        }
        "attacks" => {
            let proposals = game.proposals().map_err(say)?;
            legal(game, proposals.into_iter().map(|it| Answer::Attack(it.attack)).collect())?
        }
        "odds" => return ruled(game.odds(&orders::attack(game, text(args, 0)?)?).map(odds)),
        "reach" => {
            let grid = &game.scenario().map.grid;
            return ruled(game.reach(unit(game)?).map(|ends| {
                let ends = ends.iter().filter(|end| !end.order.exit && !end.order.path.is_empty());
                let mut labels: Vec<String> = ends.map(|end| grid.label(end.hex)).collect();
                labels.sort();
                labels.dedup();
                labels.into()
            }));
        }
        "cost" => {
            let to = game.scenario().map.find_hex(text(args, 1)?)?;
            return ruled(game.route(unit(game)?, to).map(|way| json_number(way.cost)));
        }
        "at" | "unit" => {
            let (index, view) = (unit(game)?.index(), game.view(None).map_err(say)?);
            let unit = game.unit_json(&view.units[index], view.statuses[index]);
            let place =
                ["at", "box", "status"].map(|key| &unit[key]).into_iter().find(|it| !it.is_null());
            if name == "at" { place.cloned().unwrap_or_default() } else { unit }
        }
        "position" => game.view_json(&game.view(None).map_err(say)?),
        "score" => {
            let (side, scores) = (text(args, 0)?, game.view(None).map_err(say)?.scores);
            let score = scores.iter().find(|score| score.side == side).ok_or_else(|| {
                let mend = suggest(side, scores.iter().map(|score| &*score.side));
                format!("there is no side \"{side}\". {mend}")
            })?;
            let parts = score.parts.iter().map(|(part, n)| (part.clone(), json_number(*n)));
            return Ok(vec![json_number(score.total), Map::from_iter(parts).into()]);
        }
        "result" => json!(
            game.result()
                .map(|it| json!({ "winner": it.winner, "level": it.level, "reason": it.reason }))
        ),
        "log" => game.log().into_iter().map(|line| line.text + "\n").collect::<String>().into(),
        _ => return game.runtime().evaluate(text(args, 0)?).map_err(say),
    }])
}

fn odds(odds: Odds) -> Json {
    let mut terms = odds.terms;
    let outcomes = odds.outcomes.into_iter().map(|it| (it.name, json!(it.chance)));
    let modifiers = odds.modifiers.into_iter().map(|(name, value)| (name, json!(value)));
    terms.insert("outcomes".into(), Map::from_iter(outcomes).into());
    terms.insert("modifiers".into(), Map::from_iter(modifiers).into());
    terms.insert("summary".into(), odds.summary.into());
    terms.insert("details".into(), odds.details.into());
    terms.insert("types".into(), odds.types.into());
    terms.into()
}
