//! `sandtable playtest`.

mod args;
pub(super) mod interrupt;
pub(super) mod outputs;
mod text;

use std::io::{self, BufReader, BufWriter};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use serde_json::Value as Json;

pub use args::Args;

use super::input;
use super::output::{Failure, Result, note};
use crate::files::Folder;
use crate::game::{Game, Setup, check};
use crate::playtest::words::count;
use crate::playtest::{Batch, Lab, Played, Question, Results, Study, shard};
use crate::problem::Problem;
use crate::scenario::Document;
use outputs::Spool;

/// The most failures that are told as they happen.
const TOLD: u64 = 100;

/// How often progress is told where there is no terminal to show a bar.
const QUIET_SPELL: Duration = Duration::from_secs(30);

pub fn run(args: Args, json: bool) -> Result {
    let study = study(&args)?;
    args.outputs.check()?;
    let mut spool = match args.shard {
        Some(_) => Some(Spool::for_shard()?),
        None => args.outputs.spool()?,
    };
    let lab = Lab::default();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let results =
        play(&lab, &study, args.jobs.map_or_else(cores, usize::from), |results, run, game| {
            let Some(spool) = &mut spool else { return };
            let row = results.csv_row(run, game);
            let is_written = match args.shard {
                Some(_) => {
                    spool.add(&format!("{}\n", serde_json::json!([results.stage(run), row])))
                }
                None => spool.add(&row),
            };
            if !is_written {
                lab.cancel();
            }
        })
        .map_err(|problems| explain(&args, &study, &problems))?;

    match (args.shard, spool) {
        (Some(part), Some(spool)) => {
            let written = spool.finish().and_then(|rows| {
                let out = &mut BufWriter::new(io::stdout().lock());
                shard::write(out, &results, part, BufReader::new(rows))
            });
            if let Some(error) = written.err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe) {
                return Err(Failure::new(format!("cannot write the shard: {error}")));
            }
            outputs::failed_games(&results)
        }
        (_, spool) => args.outputs.deliver(&results, spool, json),
    }
}

/// A scenario, whose warnings are told at once: a slip there would waste every game.
fn open(path: &Path) -> Result<Document> {
    let (document, folder) = input::scenario(path)?;
    let problems = check(&document).problems;
    if !problems.is_empty() && !problems.iter().any(Problem::is_error) {
        note(Failure::of(&problems, &folder));
    }
    Ok(document)
}

fn study(args: &Args) -> Result<Study> {
    let document = open(&args.scenario)?;
    let games = args.games.unwrap_or(if args.until.is_some() { args::MOST_GAMES } else { 100 });
    let mut batch = Batch::new(games, args.seed);
    batch.setup.params.extend(args.set.clone());
    let levels = input::levels(document.scenario(), &args.ai)?;
    batch.levels = levels.into_iter().map(Option::unwrap_or_default).collect();
    let params = args.against_set.iter().cloned().collect();
    let question = match (&args.against, args.sweep.clone(), args.tune.clone()) {
        (Some(other), ..) => Question::Against { document: open(other)?.into(), params },
        (_, Some((param, values)), _) => Question::Sweep { param, values },
        (.., Some((param, values))) => Question::Tune { param, values },
        _ if args.against_set.is_empty() => Question::Balance,
        _ => Question::Against { document: document.clone().into(), params },
    };
    let compare_levels = args.compare_levels.map(|given| given.unwrap_or(games.min(100)));
    Ok(Study { document, batch, question, until: args.until, compare_levels, shard: args.shard })
}

/// Plays a study with a progress bar, until it ends or Ctrl-C is pressed. `take` gets each game,
/// after the index of its run.
fn play(
    lab: &Lab,
    study: &Study,
    jobs: usize,
    mut take: impl FnMut(&Results, usize, &Played) + Send,
) -> std::result::Result<Results, Vec<Problem>> {
    interrupt::listen();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games{msg}");
    let bar = &ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let (started, (playing, ended), mut failed) = (Instant::now(), channel::<()>(), 0);
    let outcome = std::thread::scope(|scope| {
        let _playing = playing;
        let watch = move || {
            let (mut told, mut waited) = (started, 0);
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                if interrupt::has_come() {
                    lab.cancel();
                    waited += 1;
                    (waited == 10).then(interrupt::stop_listening);
                }
                show_progress(lab, bar, &mut told);
            }
        };
        std::thread::Builder::new().spawn_scoped(scope, watch).ok();
        lab.conduct(study, jobs, &mut |results, (index, game)| {
            if let Err(problem) = &game.end {
                failed += 1;
                (failed <= TOLD).then(|| bar.suspend(|| tell(results, index, game.seed, problem)));
            }
            take(results, index, game);
        })
    });
    interrupt::stop_listening();
    bar.finish_and_clear();
    let results = outcome?;
    let games: u64 = results.runs().iter().map(|run| run.report.games).sum();
    let seconds = started.elapsed().as_secs_f64();
    let (rate, games) = (games as f64 / seconds, count(games, "game"));
    let decimals = if rate < 1.0 { 2 } else { 1 };
    let how = if results.was_cancelled() { "Cancelled, and kept" } else { "Played" };
    note(format!("{how} {games} in {seconds:.1} s, {rate:.decimals$} a second."));
    Ok(results)
}

fn show_progress(lab: &Lab, bar: &ProgressBar, told: &mut Instant) {
    let progress = lab.progress();
    let left = progress.time_left.map(|left| format!(", about {} left", HumanDuration(left)));
    let left = left.unwrap_or_default();
    if bar.is_hidden() && told.elapsed() >= QUIET_SPELL {
        *told = Instant::now();
        note(format!("{}/{} games{left}", progress.played, progress.total));
    }
    bar.set_length(progress.total.max(1));
    bar.set_position(progress.played);
    bar.set_message(left);
}

fn tell(results: &Results, run: usize, seed: u64, problem: &Problem) {
    let (runs, run) = (results.runs().len(), &results.runs()[run]);
    let located = Problem { file: run.subject.files.path_of(&problem.file), ..problem.clone() };
    let which = if runs > 1 { format!(" with {}", run.name) } else { String::new() };
    let how = if problem.is_limit { "was stopped" } else { "failed" };
    note(text::printable(&format!("seed {seed}{which} {how}: {located}")));
}

/// Why a study could not be played, laid at the scenario or the flag that is at fault.
fn explain(args: &Args, study: &Study, problems: &[Problem]) -> Failure {
    let own = (&study.document, &args.scenario, "--set", &args.set);
    let other = match &study.question {
        Question::Against { document, .. } => {
            let path = args.against.as_ref().unwrap_or(&args.scenario);
            Some((&**document, path, "--against-set", &args.against_set))
        }
        _ => None,
    };
    let mut scenarios = [own].into_iter().chain(other);
    let found = scenarios.find_map(|(document, path, flag, set)| fault(document, path, flag, set));
    found.unwrap_or_else(|| {
        let flag = match (&study.question, &args.against) {
            (Question::Sweep { param, .. }, _) => format!("--sweep {param}"),
            (Question::Tune { param, .. }, _) => format!("--tune {param}"),
            (_, Some(other)) => format!("--against {}", other.display()),
            _ => return Failure::of(problems, &input::try_open(&args.scenario).0),
        };
        let at_flag = |it: &Problem| Problem { file: flag.clone(), line: None, ..it.clone() };
        Failure::of(&problems.iter().map(at_flag).collect::<Vec<_>>(), &Folder::default())
    })
}

/// A scenario's own errors, or else the first value that its rules refuse.
fn fault(document: &Document, path: &Path, flag: &str, set: &[(String, Json)]) -> Option<Failure> {
    if let Err(problems) = Game::compile(document, &Setup::default()) {
        return Some(Failure::of(&problems, &input::try_open(path).0));
    }
    set.iter().find_map(|(name, value)| {
        let alone = Setup { params: [(name.clone(), value.clone())].into(), ..Setup::default() };
        let problem = Game::compile(document, &alone).err()?.into_iter().next()?;
        Some(Problem { file: format!("{flag} {name}={value}"), line: None, ..problem }.into())
    })
}
