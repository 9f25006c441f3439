//! The flags of `playtest`.

use std::path::PathBuf;

use clap::value_parser;
use serde_json::Value as Json;

use super::outputs::Outputs;
use crate::cli::input::Seat;
use crate::playtest::Values;

pub const MOST_GAMES: u64 = 10_000_000;
const MOST_SHARDS: u64 = 100_000;

const QUESTIONS: &str = "Questions";

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a YAML file or a shipped name
    pub scenario: PathBuf,
    /// How many games to play [default: 100]. With --until, the most to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    pub games: Option<u64>,
    /// Stop once every win rate, or every difference, is known to within this, such as 2%
    #[arg(long, value_name = "PRECISION", value_parser = precision)]
    pub until: Option<f64>,
    /// The first game's seed. Each later game has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(crate::playtest::MAX_JOBS)))]
    pub jobs: Option<u16>,
    #[arg(long, value_name = "SIDE=LEVEL", help = levels_help())]
    pub ai: Vec<Seat>,
    /// A param's value, in YAML, in place of the scenario's
    #[arg(long, value_name = "PARAM=VALUE", value_parser = setting)]
    pub set: Vec<(String, Json)>,
    /// Play only part K of N, and print it as JSON for `merge`
    #[arg(long, value_name = "K/N", value_parser = shard)]
    #[arg(conflicts_with_all = ["until", "tune", "report", "csv", "save"])]
    pub shard: Option<(u64, u64)>,
    /// Play this scenario too, on the same seeds, and give the difference
    #[arg(long, value_name = "SCENARIO", help_heading = QUESTIONS)]
    pub against: Option<PathBuf>,
    /// The same against another value of a param, in this scenario or that of --against
    #[arg(long, value_name = "PARAM=VALUE", value_parser = setting, help_heading = QUESTIONS)]
    pub against_set: Vec<(String, Json)>,
    /// Plot the win rates against a param's values: 1,2,5 or 1..9 or 0..1:0.25
    #[arg(long, value_name = "PARAM[=VALUES]", value_parser = values, help_heading = QUESTIONS)]
    #[arg(conflicts_with_all = ["against", "against_set", "tune"])]
    pub sweep: Option<(String, Values)>,
    /// Find the value of a param that is nearest to an even game
    #[arg(long, value_name = "PARAM[=VALUES]", value_parser = values, help_heading = QUESTIONS)]
    #[arg(conflicts_with_all = ["against", "against_set"])]
    pub tune: Option<(String, Values)>,
    /// Also play at each other level. With =N, that many games each [default: --games, up to 100]
    #[arg(long, value_name = "N", require_equals = true, help_heading = QUESTIONS)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    pub compare_levels: Option<Option<u64>>,
    #[command(flatten)]
    pub outputs: Outputs,
}

fn levels_help() -> String {
    let names: Vec<_> = crate::ai::Level::ALL.iter().map(|level| level.name()).collect();
    format!("A side's level: {} [default: {}]", names.join(", "), crate::ai::Level::default())
}

fn setting(text: &str) -> Result<(String, Json), String> {
    let named = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = named.ok_or("write a param's name, \"=\" and its value")?;
    Ok((name.trim().into(), serde_yaml::from_str(value).map_err(|error| error.to_string())?))
}

fn values(text: &str) -> Result<(String, Values), String> {
    let (name, values) = match text.split_once('=') {
        Some((name, values)) => (name.trim(), values.parse()?),
        None => (text.trim(), Values::Declared),
    };
    if name.is_empty() { Err("name a param".into()) } else { Ok((name.into(), values)) }
}

/// `2%`, `2` and `0.02` are the same.
fn precision(text: &str) -> Result<f64, String> {
    let text = text.trim().trim_start_matches('±');
    let number = text.trim_end_matches('%').trim().parse::<f64>().unwrap_or(f64::NAN);
    let share = if text.ends_with('%') || number >= 1.0 { number / 100.0 } else { number };
    let wanted = "give half the interval's width, from 0.05% to 49%, such as 2%. With no % sign, \
                  a number below 1 is a share: 0.02 is 2%";
    (0.0005..0.5).contains(&share).then_some(share).ok_or(wanted.into())
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(part, parts)| {
        part.trim().parse::<u64>().ok().zip(parts.trim().parse::<u64>().ok())
    });
    let sound =
        numbers.filter(|(part, parts)| (1..=*parts).contains(part) && *parts <= MOST_SHARDS);
    sound.ok_or(format!("write K/N, such as 2/8, with K from 1 to N, and N at most {MOST_SHARDS}"))
}
