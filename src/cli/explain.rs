//! `sandtable explain`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::output::{Failure, Result, print};
use super::{input, words};
use crate::game::{
    Attack, CostPart, Game, MoveExplanation, Odds, Reading, Refusal, Rejection, RuleChange, Step,
    UnitId,
};
use crate::hex::Hex;
use crate::state::{json_number, number_text};

#[derive(clap::Args)]
#[command(subcommand_value_name = "ORDER", subcommand_help_heading = "Orders")]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    #[command(subcommand)]
    order: Order,
}

#[derive(clap::Subcommand)]
enum Order {
    /// The cheapest way to a hex, if the unit were to move now
    Move {
        /// The unit's id
        unit: String,
        /// The hex's label
        hex: String,
    },
    /// The chance of each result, if the units were to attack now
    Attack {
        /// The attackers' ids
        #[arg(value_name = "UNIT[,UNIT...]")]
        units: String,
        /// The labels of the hexes attacked
        #[arg(value_name = "HEX[,HEX...]")]
        hexes: String,
        /// The type of attack, where the rules have several
        #[arg(long = "as", value_name = "TYPE")]
        kind: Option<String>,
    },
}

/// One answer, for programs and for people.
type Told = (Json, String);

pub fn run(args: Args, json: bool) -> Result {
    let mut game = input::position(&args.game)?;
    // The answer is the one that the unit's own side would get.
    let (Order::Move { unit: ids, .. } | Order::Attack { units: ids, .. }) = &args.order;
    let first = game.find_unit(ids.split(',').next().unwrap_or_default().trim()).ok();
    let side =
        first.map(|unit| game.scenario().sides[game.runtime().state().unit(unit).side].clone());
    game.view_as(side.as_deref()).map_err(Failure::in_game(&game))?;
    let unit = |id: &str| game.find_unit(id.trim()).map_err(Failure::new);
    let hex = |label: &str| game.scenario().map.find_hex(label).map_err(Failure::new);
    let ruling = match args.order {
        Order::Move { unit: id, hex: label } => {
            let unit = unit(&id)?;
            let way = game.explain_move(unit, hex(&label)?).map_err(Failure::in_game(&game))?;
            Ok(tell_move(&game, unit, way))
        }
        Order::Attack { units, hexes, kind } => {
            let units: Vec<UnitId> = units.split(',').map(unit).collect::<Result<_>>()?;
            let hexes: Vec<Hex> = hexes.split(',').map(hex).collect::<Result<_>>()?;
            let attack = Attack::new(units, hexes, kind);
            let tell = |odds| Ok(tell_odds(odds, game.read_opening_attack(&attack)?));
            game.opening_odds(&attack).and_then(tell)
        }
    };
    let (data, text) = match ruling {
        Ok(told) => told,
        Err(Rejection::Refused(refusal)) => tell_refusal(&game, refusal),
        Err(Rejection::Failed(problem)) => return Err(Failure::in_game(&game)(problem)),
    };
    if json { print(data) } else { print(text) }
}

fn tell_move(game: &Game, unit: UnitId, way: MoveExplanation) -> Told {
    let label = |step: &Step| game.scenario().map.grid.label(step.hex);
    let path: Vec<String> = way.steps.iter().map(label).collect();
    let (mut data, mut text) = match way.refusal {
        Some(refusal) => tell_refusal(game, refusal),
        None => {
            let cost = way.steps.last().map_or(0.0, |step| step.total);
            let text = format!(
                "Legal: {} reaches {} at a cost of {}.\nPath: {}",
                game.identity(unit).title(),
                path.last().map_or("", String::as_str),
                number_text(cost),
                path.join(" "),
            );
            let mut told =
                (json!({ "legal": true, "cost": json_number(cost), "path": path }), text);
            tell_changes(game, &way.changes, &mut told);
            told
        }
    };
    let mut rows = Vec::new();
    let steps = way.steps.iter().enumerate().map(|(index, step)| {
        let fails = if way.fails_at == Some(index) { "fails here" } else { "" };
        let total = number_text(step.total);
        rows.push(vec![label(step), total, CostPart::list(&step.parts), fails.into()]);
        let part = |part: &CostPart| json!({ "name": part.name, "cost": json_number(part.cost) });
        let parts: Json = step.parts.iter().map(part).collect();
        json!({ "hex": label(step), "total": json_number(step.total), "parts": parts })
    });
    data["steps"] = steps.collect();
    if let Some(index) = way.fails_at {
        data["fails_at"] = path[index].as_str().into();
    }
    text.extend(words::table(&rows).iter().map(|row| format!("\n{row}")));
    (data, text)
}

fn tell_changes(game: &Game, changes: &[RuleChange], (data, text): &mut Told) {
    let told = changes.iter().map(|RuleChange { what, source: (file, line) }| {
        let file = game.files().path_of(file);
        *text += &format!("\nThe {what} at {file}:{line} has a say.");
        json!({ "what": what, "file": file, "line": line })
    });
    if !changes.is_empty() {
        data["changes"] = told.collect();
    }
}

fn tell_odds(odds: Odds, reading: Option<Reading>) -> Told {
    let mut lines = vec![format!("Legal: {}", odds.summary)];
    lines.extend(odds.details.iter().map(|detail| format!("  {detail}")));
    if !odds.modifiers.is_empty() {
        lines.push("Modifiers:".into());
        lines.extend(odds.modifiers.iter().map(|(name, value)| format!("  {value:+3} {name}")));
    }
    lines.push("Outcomes:".into());
    lines.extend(words::outcomes(&odds));

    let chances = odds.outcomes.iter().map(|outcome| (&outcome.name, json_number(outcome.chance)));
    let mut data = json!({
        "legal": true,
        "outcomes": chances.collect::<Json>(),
        "summary": odds.summary,
        "details": odds.details,
        "types": odds.types,
    });
    for (key, value) in odds.terms {
        // The chart viewer's own keys are left out.
        if data.get(&key).is_none() && !["aid", "what_if"].contains(&&*key) {
            data[key] = value;
        }
    }
    let mut told = (data, lines.join("\n"));
    reading.iter().for_each(|reading| tell_reading(reading, &mut told));
    told
}

/// The chance of at least each result, and the numbers to expect.
fn tell_reading(Reading { chart, outcomes, expected, .. }: &Reading, (data, text): &mut Told) {
    if let (Some(_), [better @ .., _]) = (chart.best, &outcomes[..]) {
        let each = better.iter().map(|it| format!("{} {}", it.name, words::percent(it.at_least)));
        *text += &format!("\nAt least: {}", each.collect::<Vec<_>>().join(", "));
        data["at_least"] = outcomes.iter().map(|it| (&it.name, json_number(it.at_least))).collect();
    }
    if !expected.is_empty() {
        let each = expected.iter().map(|(name, mean)| format!("{name} {}", number_text(*mean)));
        *text += &format!("\nExpected: {}", each.collect::<Vec<_>>().join(", "));
        data["expected"] = expected.iter().map(|(name, mean)| (name, json_number(*mean))).collect();
    }
}

fn tell_refusal(game: &Game, refusal: Refusal) -> Told {
    let mut text = words::refusal(&refusal);
    let Refusal { rule, reason, source, changes } = refusal;
    let mut data = json!({ "legal": false, "rule": rule, "reason": reason });
    if let Some((file, line)) = source {
        let file = game.files().path_of(&file);
        text += &format!("\nThe rule is at {file}:{line}.");
        (data["file"], data["line"]) = (file.into(), line.into());
    }
    let mut told = (data, text);
    tell_changes(game, &changes, &mut told);
    told
}
