//! A study's results for a terminal.
//!
//! Invariant: no control character from a scenario is printed.

use crate::cli::words::table;
use crate::playtest::words::{self, count, interval, number, percent};
use crate::playtest::{Comparison, Estimate, Heat, Notable, Results, Run, Topic};
use crate::state::number_text;

/// The columns of a paragraph, and of a plot from 0 to 100%.
const WIDTH: usize = 96;
const PLOT: usize = 41;

/// The most turns in the table of scores.
const TURNS: usize = 12;

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn summary(results: &Results) -> String {
    let (main, findings) = (results.main(), results.findings());
    let (title, report, setup) = (&main.scenario().title, &main.report, &main.batch.setup);
    let games = count(report.games, "game");
    let mut head =
        vec![format!("{title}: {games} from seed {}, {}", setup.seed, main.who_played())];
    head.extend(setup.params.iter().map(|(name, value)| format!("with {name} = {value}")));
    let mut blocks = vec![head];
    if report.finished() > 0 {
        blocks.extend([outcomes(main), turns(main), notes(main)]);
    }
    blocks.extend(results.comparison().map(|comparison| difference(main, &comparison)));
    if let Some(param) = results.param() {
        let points = results.sweep().into_iter().map(|(value, run)| (words::value(value), run));
        let check = results
            .tuning()
            .map(|it| (format!("{}, fresh seeds", words::value(it.value)), it.check));
        blocks.push(plot(results, param, points.chain(check)));
    }
    if !results.other_levels().is_empty() {
        let runs = [main].into_iter().chain(results.other_levels());
        blocks.push(plot(results, "Players", runs.map(|run| (run.who_played(), run))));
    }
    // The answer to the question comes last, where the eye falls.
    let is_answer = |topic: Topic| {
        topic.is_caution()
            || matches!(topic, Topic::Difference | Topic::Tuning | Topic::Sweep | Topic::Balance)
    };
    let (answers, others): (Vec<_>, Vec<_>) = findings.iter().partition(|it| is_answer(it.topic));
    blocks.push(others.iter().flat_map(|it| wrapped(&it.text, "- ")).collect());
    blocks.extend(answers.iter().rev().map(|it| wrapped(&it.text, "")));
    let total = |count: fn(&Run) -> u64| results.runs().iter().map(count).sum::<u64>();
    blocks.push(vec![match (total(|run| run.report.errors), total(|run| run.report.stopped)) {
        (errors, 0) => format!("Errors: {errors}"),
        (errors, stopped) => format!("Errors: {errors}, of which {stopped} stopped at a limit"),
    }]);
    let block =
        |lines: Vec<String>| lines.iter().map(|it| printable(it)).collect::<Vec<_>>().join("\n");
    blocks.into_iter().filter(|lines| !lines.is_empty()).map(block).collect::<Vec<_>>().join("\n\n")
}

/// Lines for a terminal. The first starts with `mark`, and the rest stand clear of it.
fn wrapped(text: &str, mark: &str) -> Vec<String> {
    let width = (WIDTH - mark.len()) as f32;
    let lines = crate::words::wrapped(text, width, |word| word.chars().count() as f32);
    let marks = [mark].into_iter().chain(std::iter::repeat(""));
    marks
        .zip(lines)
        .map(|(start, line)| format!("{start:indent$}{line}", indent = mark.len()))
        .collect()
}

/// A table whose first column is set to the left, and the next `figures` to the right.
fn aligned(mut rows: Vec<Vec<String>>, figures: usize) -> Vec<String> {
    for column in 1..=figures {
        let widths = rows.iter().filter_map(|row| Some(row.get(column)?.chars().count()));
        let width = widths.max().unwrap_or(0).min(40);
        let cells = rows.iter_mut().filter_map(|row| row.get_mut(column));
        cells.for_each(|cell| *cell = format!("{cell:>width$}"));
    }
    table(&rows)
}

fn outcomes(run: &Run) -> Vec<String> {
    let (report, levels) = (&run.report, run.levels());
    let mut rows =
        vec![["", "Games", "Share", "95% interval", "Mean score"].map(String::from).to_vec()];
    let row = |name: String, games: u64, score: Option<f64>| {
        let rate = report.rate(games).map(|rate| [percent(rate.estimate), interval(rate)]);
        let score = score.map(|score| format!("{score:.1}"));
        [name, number(games)].into_iter().chain(rate.into_iter().flatten()).chain(score).collect()
    };
    for side in (0..report.wins.len()).map(Some).chain([None]) {
        rows.push(match side {
            Some(side) => row(
                format!("{} wins", run.subject.sides[side]),
                report.wins[side],
                report.mean_score(side),
            ),
            None => row("Draws".into(), report.draws, None),
        });
        let own: Vec<_> = levels.iter().filter(|(winner, ..)| *winner == side).collect();
        if !matches!(own[..], [(_, "Draw" | "Victory", _)]) {
            rows.extend(
                own.iter().map(|(_, level, games)| row(format!("  {level}"), *games, None)),
            );
        }
    }
    aligned(rows, 4)
}

fn turns(run: &Run) -> Vec<String> {
    let all = run.report.turns();
    let mut turns: Vec<_> = all.iter().rev().step_by(all.len().div_ceil(TURNS).max(1)).collect();
    turns.reverse();
    let row = |name: &str, cell: &dyn Fn(usize) -> String| {
        [name.to_owned()].into_iter().chain((0..turns.len()).map(cell)).collect()
    };
    let mut rows = vec![row("Mean score after turn", &|at| turns[at].turn.to_string())];
    for (side, name) in run.subject.sides.iter().enumerate() {
        rows.push(row(&format!("  {name}"), &|at| format!("{:.1}", turns[at].scores[side].0)));
    }
    rows.push(row("Games decided", &|at| percent(turns[at].decided)));
    if turns.len() > 1 { aligned(rows, TURNS) } else { Vec::new() }
}

fn notes(run: &Run) -> Vec<String> {
    let (report, mut notes) = (&run.report, Vec::new());
    if let Some(margin) = report.margin() {
        let [least, _, median, _, most] = margin.quartiles.map(number_text);
        let within = margin.interval.map(|it| format!(" ({:.1} to {:.1})", it.low, it.high));
        notes.push(format!(
            "The margin, {}, has a mean of {:.1}{} and a standard deviation of {:.1}. It runs from \
             {least} to {most}, with a median of {median}.",
            run.margin_title(),
            margin.mean,
            within.unwrap_or_default(),
            margin.deviation,
        ));
    }
    let [moves, battles] =
        [report.moves, report.battles].map(|it| it as f64 / report.finished() as f64);
    let busiest = [Heat::Battles, Heat::Losses].into_iter().filter_map(|heat| {
        let (hex, _) = report.heat(heat, None).into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(format!(" The most {} are at {}.", heat.name(), run.hex_title(hex)))
    });
    let busiest: String = busiest.collect();
    notes
        .push(format!("A game has {moves:.1} moves and {battles:.1} battles on average.{busiest}"));
    let seeds = Notable::ALL
        .iter()
        .filter_map(|it| Some(format!("{} {}", it.name(), report.notable(*it)?)));
    notes.push(format!("Seeds to watch, with --save: {}.", seeds.collect::<Vec<_>>().join(", ")));
    notes.iter().flat_map(|note| wrapped(note, "")).collect()
}

fn difference(main: &Run, comparison: &Comparison) -> Vec<String> {
    let other = comparison.other;
    let mut rows = vec![["Wins", &main.name, &other.name, "Difference"].map(String::from).to_vec()];
    let rate = |rate: Option<Estimate>| rate.map(words::rate).unwrap_or_default();
    for (side, by) in comparison.difference.iter().enumerate() {
        let rates = [main.report.win_rate(side), other.report.win_rate(comparison.places[side])];
        let [own, theirs] = rates.map(rate);
        rows.push(vec![main.subject.sides[side].clone(), own, theirs, words::difference(*by)]);
    }
    if rows.len() > 1 { table(&rows) } else { Vec::new() }
}

/// A row for each run, with one side's win rate and its interval drawn to scale.
fn plot<'a>(
    results: &Results,
    heading: &str,
    runs: impl Iterator<Item = (String, &'a Run)> + Clone,
) -> Vec<String> {
    let (main, shown) = (results.main(), results.most_affected(runs.clone().map(|it| it.1)));
    let titles = main.outcomes().map(|side| main.outcome_title(side));
    let mut head: Vec<String> =
        [heading, "Games"].into_iter().chain(titles).map(String::from).collect();
    let figures = head.len() - 1;
    head.push(format!("{:<19}{:<18}100%", "0%", "50%"));
    let mut rows = vec![head];
    for (caption, Run { report, .. }) in runs {
        let games = main.outcomes().map(|side| side.map_or(report.draws, |side| report.wins[side]));
        let shares = games.map(|games| report.rate(games).map(|it| percent(it.estimate)));
        let mut row = vec![caption, number(report.finished())];
        row.extend(shares.map(Option::unwrap_or_default).chain(report.win_rate(shown).map(gauge)));
        rows.push(row);
    }
    let mut lines = aligned(rows, figures);
    lines.push(format!("  ● is {}'s win rate, and ─ its 95% interval.", main.subject.sides[shown]));
    lines
}

fn gauge(rate: Estimate) -> String {
    let column = |share: f64| (share * (PLOT - 1) as f64).round() as usize;
    let mark = |at: usize| match at {
        _ if at == column(rate.estimate) => '●',
        _ if (column(rate.low)..=column(rate.high)).contains(&at) => '─',
        _ if at.is_multiple_of(PLOT / 2) => '┊',
        _ => ' ',
    };
    (0..PLOT).map(mark).collect()
}
