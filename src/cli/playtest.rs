//! `sandtable playtest`.

use std::path::PathBuf;
use std::time::Instant;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value as Json, json};

use super::input::{self, Seat};
use super::output::{Failure, Result, note, print};
use super::{check, words};
use crate::files::Folder;
use crate::game::{Game, Setup};
use crate::playtest::{Batch, Report};
use crate::problem::Problem;
use crate::scenario::{Document, Scenario};
use crate::state::json_number;

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a YAML file or a shipped name
    scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// The first game's seed. Each later game has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// A side's level: `quick` (the default) or `random`
    #[arg(long, value_name = "SIDE=LEVEL")]
    ai: Vec<Seat>,
    /// A param's value, in YAML, in place of the scenario's
    #[arg(long, value_name = "PARAM=VALUE", value_parser = setting)]
    set: Vec<(String, Json)>,
}

fn setting(text: &str) -> std::result::Result<(String, Json), String> {
    let named = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = named.ok_or("write a param's name, \"=\" and its value")?;
    Ok((name.trim().into(), serde_yaml::from_str(value).map_err(|error| error.to_string())?))
}

pub fn run(args: Args, json: bool) -> Result {
    let (document, folder) = input::scenario(&args.scenario)?;
    let scenario = document.scenario();
    let mut batch = Batch::new(args.games, args.seed);
    batch.setup.params.extend(args.set);
    let levels = input::levels(&scenario.sides, &args.ai)?;
    batch.levels = levels.into_iter().map(Option::unwrap_or_default).collect();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(batch.games).with_style(style.expect("the template is valid"));
    let started = Instant::now();
    let report =
        batch.run(&document, args.jobs.map_or_else(cores, usize::from), |seed, failure| {
            if let Some(problem) = failure {
                let located = Problem { file: folder.path_of(&problem.file), ..problem.clone() };
                bar.suspend(|| note(format!("seed {seed} failed: {located}")));
            }
            bar.inc(1);
        });
    bar.finish_and_clear();
    let report = report.map_err(|problems| {
        bad_setting(&document, &batch.setup).unwrap_or_else(|| Failure::of(&problems, &folder))
    })?;
    let (games, seconds) = (report.games, started.elapsed().as_secs_f64());
    let rate = games as f64 / seconds;
    note(format!("Played {} in {seconds:.1} s, {rate:.1} a second.", words::count(games, "game")));

    if json {
        print(to_json(scenario, &batch, &report, &folder))?;
    } else {
        print(to_text(scenario, &batch, &report).join("\n"))?;
    }
    let Some((seed, problem)) = report.failures.first_key_value() else { return Ok(()) };
    let seats = scenario.sides.iter().zip(&batch.levels);
    let seats: String = seats.map(|(side, level)| format!(" --ai {side}={level}")).collect();
    let params = if batch.setup.params.is_empty() { "" } else { ", with those params set in it" };
    Err(Failure(format!(
        "\n{}\n\n{} of {games} failed. To see that game again{params}:\n  \
         sandtable play {} --seed {seed}{seats}",
        problem.render(&folder),
        report.errors,
        words::argument(&args.scenario),
    )))
}

/// The first `--set` that the rules refuse, if the scenario is sound without any.
fn bad_setting(document: &Document, setup: &Setup) -> Option<Failure> {
    Game::compile(document, &Setup::default()).ok()?;
    setup.params.iter().find_map(|(name, value)| {
        let alone = Setup { params: [(name.clone(), value.clone())].into(), ..Setup::default() };
        let problem = Game::compile(document, &alone).err()?.into_iter().next()?;
        Some(Problem { file: format!("--set {name}={value}"), line: None, ..problem }.into())
    })
}

/// Each winner and victory level with its games. A side's greatest victory comes first, and any
/// level that the scenario doesn't list comes last.
fn levels_won<'a>(scenario: &Scenario, report: &'a Report) -> Vec<(Option<usize>, &'a str, u64)> {
    let lead = |name: &str| {
        let listed = scenario.victory_levels.iter().find(|level| level.name == name);
        listed.map_or(f64::NEG_INFINITY, |level| level.lead)
    };
    let mut levels: Vec<_> = (report.levels.iter())
        .map(|((winner, level), games)| (*winner, level.as_str(), *games))
        .collect();
    levels.sort_by(|a, b| a.0.cmp(&b.0).then(lead(b.1).total_cmp(&lead(a.1))));
    levels
}

fn to_json(scenario: &Scenario, batch: &Batch, report: &Report, folder: &Folder) -> Json {
    let sides = &scenario.sides;
    let scores =
        sides.iter().zip(0..).map(|(name, side)| (name, report.mean_score(side).map(json_number)));
    let levels = levels_won(scenario, report).into_iter().map(|(winner, level, games)| {
        json!({ "winner": winner.map(|side| &sides[side]), "level": level, "games": games })
    });
    let failures = report.failures.iter().map(|(seed, problem)| {
        let mut failure = check::to_json(problem, folder);
        failure["seed"] = json!(seed);
        failure
    });
    json!({
        "games": report.games,
        "wins": sides.iter().zip(report.wins.iter().copied()).collect::<Json>(),
        "draws": report.draws,
        "errors": report.errors,
        "moves": report.moves,
        "battles": report.battles,
        "seed": batch.setup.seed,
        "scores": scores.collect::<Json>(),
        "levels": levels.collect::<Json>(),
        "failures": failures.collect::<Json>(),
    })
}

fn to_text(scenario: &Scenario, batch: &Batch, report: &Report) -> Vec<String> {
    let games = words::count(report.games, "game");
    let mut lines = vec![format!("{}: {games} from seed {}", scenario.title, batch.setup.seed)];
    lines.extend(batch.setup.params.iter().map(|(name, value)| format!("with {name} = {value}")));
    let each_game = |total: u64| total as f64 / report.finished() as f64;
    if report.finished() > 0 {
        let mut rows = vec![["", "Games", " Share", "Mean score"].map(String::from).to_vec()];
        let row = |name: String, games: u64, score: Option<f64>| {
            let score = score.map(|score| format!("{score:>10.1}")).unwrap_or_default();
            vec![
                name,
                format!("{games:>5}"),
                format!("{:>6}", words::percent(each_game(games))),
                score,
            ]
        };
        for (side, name) in scenario.sides.iter().enumerate() {
            let name = format!("{name} ({}) wins", batch.levels[side]);
            rows.push(row(name, report.wins[side], report.mean_score(side)));
            let levels = levels_won(scenario, report)
                .into_iter()
                .filter(|(winner, ..)| *winner == Some(side));
            rows.extend(levels.map(|(_, level, games)| row(format!("  {level}"), games, None)));
        }
        rows.push(row("Draws".into(), report.draws, None));
        lines.push(String::new());
        lines.extend(words::table(&rows));
        let (moves, battles) = (each_game(report.moves), each_game(report.battles));
        lines.push(format!("\nA game has {moves:.1} moves and {battles:.1} battles on average."));
    }
    lines.push(format!("Errors: {}", report.errors));
    lines
}
