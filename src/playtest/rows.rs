//! A line of CSV for each game.
//!
//! Invariant: no name from a scenario is ever a formula to a spreadsheet.

use super::Results;
use super::pool::Played;
use super::sums::{PARTS, parts};
use crate::files::csv::{inert, line};
use crate::state::json_number;

impl Results {
    pub(crate) fn csv_heading(&self) -> String {
        let scores = self.main().scenario().sides.iter().map(|side| format!("score_{side}"));
        let before = ["seed", "run", "result", "winner", "level"].map(String::from);
        let after =
            ["margin", "turn", "decided_by_turn", "moves", "battles", "error"].map(String::from);
        line(before.into_iter().chain(scores).chain(after))
    }

    /// The line for a game of the run at this index.
    pub(crate) fn csv_row(&self, index: usize, Played { seed, end }: &Played) -> String {
        let (run, sides) = (&self.runs[index], &self.main().scenario().sides);
        let mut cells = vec![seed.to_string(), inert(&run.name)];
        match end {
            Ok(game) => {
                let own = &run.scenario().sides;
                let winner = game.winner.map(|side| inert(&own[side]));
                cells.push(if winner.is_some() { "win" } else { "draw" }.into());
                cells.extend([winner.unwrap_or_default(), inert(&game.level)]);
                // The other scenario of a pair may list its sides in another order.
                let places = sides.iter().filter_map(|side| run.scenario().side_index(side));
                let mut points: Vec<i64> = places.map(|side| parts(game.scores[side])).collect();
                points.push(points[0] - points[1..].iter().max().unwrap_or(&0));
                cells.extend(points.iter().map(|it| json_number(*it as f64 / PARTS).to_string()));
                let first = run.scenario().start.as_ref().map_or(1, |start| start.turn);
                let counts = [
                    game.turn.into(),
                    (first + game.turns_in_doubt()).into(),
                    game.moves,
                    game.battles,
                ];
                cells.extend(counts.map(|count| count.to_string()));
                cells.push(String::new());
            }
            Err(problem) => {
                cells.push(if problem.is_limit { "stopped" } else { "failed" }.into());
                cells.resize(sides.len() + 10, String::new());
                cells.push(inert(&problem.to_string()));
            }
        }
        line(cells)
    }

    /// The runs of a pair are played together, so their rows take turns. This is the index of the
    /// first run among whose rows this one's come.
    pub(crate) fn stage(&self, run: usize) -> usize {
        if self.pairs.is_some() && run == 1 { 0 } else { run }
    }
}
