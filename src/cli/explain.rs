//! `sandtable explain`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::output::{Failure, Result, print};
use super::{input, words};
use crate::game::{Attack, Destination, Game, Odds, Refusal, Rejection, UnitId};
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
    let game = input::position(&args.game)?;
    let unit = |id: &str| game.find_unit(id.trim()).map_err(Failure::new);
    let hex = |label: &str| game.scenario().map.grid.parse(label).map_err(Failure::new);
    let ruling = match args.order {
        Order::Move { unit: id, hex: label } => {
            game.route(unit(&id)?, hex(&label)?).map(|route| tell_move(&game, &route))
        }
        Order::Attack { units, hexes, kind } => {
            let units: Vec<UnitId> = units.split(',').map(unit).collect::<Result<_>>()?;
            let hexes: Vec<Hex> = hexes.split(',').map(hex).collect::<Result<_>>()?;
            game.opening_odds(&Attack::new(units, hexes, kind)).map(tell_odds)
        }
    };
    let (data, text) = match ruling {
        Ok(told) => told,
        Err(Rejection::Refused(refusal)) => tell_refusal(&game, refusal),
        Err(Rejection::Failed(problem)) => return Err(Failure::in_game(&game)(problem)),
    };
    if json { print(data) } else { print(text) }
}

fn tell_move(game: &Game, route: &Destination) -> Told {
    let scenario = game.scenario();
    let path: Vec<String> =
        route.order.path.iter().map(|hex| scenario.map.grid.label(*hex)).collect();
    let text = format!(
        "Legal: {} reaches {} at a cost of {}.\nPath: {}",
        scenario.units[route.order.unit.index()].title(),
        scenario.map.grid.label(route.hex),
        number_text(route.cost),
        path.join(" "),
    );
    (json!({ "legal": true, "cost": json_number(route.cost), "path": path }), text)
}

fn tell_odds(odds: Odds) -> Told {
    let mut lines = vec![format!("Legal: {}", odds.summary)];
    lines.extend(odds.details.iter().map(|detail| format!("  {detail}")));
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
        if data.get(&key).is_none() {
            data[key] = value;
        }
    }
    (data, lines.join("\n"))
}

fn tell_refusal(game: &Game, refusal: Refusal) -> Told {
    let mut text = words::refusal(&refusal);
    let Refusal { rule, reason, source } = refusal;
    let mut data = json!({ "legal": false, "rule": rule, "reason": reason });
    if let Some((file, line)) = source {
        let file = game.files().path_of(&file);
        text += &format!("\nThe rule is at {file}:{line}.");
        (data["file"], data["line"]) = (file.into(), line.into());
    }
    (data, text)
}
