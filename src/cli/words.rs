//! Text and JSON that several commands print.

use std::path::Path;

use super::output::{Failure, Result};
use crate::game::{Game, GameResult, LogLine, Odds, Refusal, Score};
use crate::state::number_text;
pub use crate::words::count;

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A path as it must be typed in a shell.
pub fn argument(path: &Path) -> String {
    crate::words::argument(&path.to_string_lossy())
}

pub fn refusal(refusal: &Refusal) -> String {
    format!("Illegal ({}): {}", refusal.rule, refusal.reason)
}

/// Rows as indented lines, with their columns lined up.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        // One very long cell doesn't widen its whole column.
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0).min(40)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}"));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// `Turn 3 of 10 (08:00)`.
pub fn turn(game: &Game, turn: u32) -> Result<String> {
    if turn == 0 {
        return Ok("Set-up".into());
    }
    let title = game.turn_title(turn).map_err(Failure::in_game(game))?;
    let title = title.map(|title| format!(" ({title})")).unwrap_or_default();
    Ok(format!("Turn {turn} of {}{title}", game.scenario().turns))
}

/// The log from entry `from` on, with a heading wherever the turn or phase changes, and the number
/// of entries in the whole log.
pub fn log(game: &Game, from: usize) -> Result<(Vec<String>, usize)> {
    // The line before them says whether they need headings.
    let entries = game.log_from(from.saturating_sub(1));
    Ok((log_lines(game, &entries, from.min(1))?, game.log_len()))
}

/// Some entries of the log under their headings, less the first few, which have been `seen`.
pub fn log_lines(game: &Game, entries: &[LogLine], seen: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (index, LogLine { turn: now, phase, text, roll }) in entries.iter().enumerate().skip(seen) {
        let same_turn = entries[..index].last().filter(|last| last.turn == *now);
        if same_turn.is_none() {
            lines.extend((index > 0).then(String::new));
            lines.push(turn(game, *now)?);
        }
        if same_turn.is_none_or(|last| last.phase != *phase) {
            lines.extend(phase.iter().map(|phase| format!("  {phase}")));
        }
        let indent = if phase.is_some() { "    " } else { "  " };
        lines.push(format!("{indent}{text}"));
        if let Some(roll) = roll {
            let modifiers = roll.modifiers.iter().map(|(name, value)| format!("{value:+} {name}"));
            let working = modifiers.chain(roll.details.iter().cloned());
            lines.extend(working.map(|line| format!("{indent}  {line}")));
        }
    }
    Ok(lines)
}

/// Each result of an attack with its chance.
pub fn outcomes(odds: &Odds) -> Vec<String> {
    let rows = (odds.outcomes.iter())
        .map(|outcome| {
            let chance = format!("{:>6}", percent(outcome.chance));
            let title = Some(&outcome.title).filter(|it| !it.eq_ignore_ascii_case(&outcome.name));
            let title =
                title.map_or("", |it| it.trim_start_matches(&format!("{}: ", outcome.name)));
            vec![chance, outcome.name.clone(), title.into()]
        })
        .collect::<Vec<_>>();
    table(&rows)
}

/// `Score: Union 12, Confederate 7`.
pub fn score(game: &Game, scores: &[Score]) -> String {
    let each =
        |score: &Score| format!("{} {}", game.side_title(&score.side), number_text(score.total));
    format!("Score: {}", scores.iter().map(each).collect::<Vec<_>>().join(", "))
}

pub fn result(game: &Game, result: &GameResult) -> String {
    let verdict = match &result.winner {
        Some(side) => format!("{} wins ({})", game.side_title(side), result.level),
        None if result.level.eq_ignore_ascii_case("draw") => "a draw".into(),
        None => format!("a draw ({})", result.level),
    };
    let reason = result.reason.as_ref().map(|reason| format!(" {reason}")).unwrap_or_default();
    format!("Result: {verdict}.{reason}\n{}", score(game, &result.scores))
}
