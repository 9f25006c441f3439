//! What a person is told before the first question.

use std::path::Path;

use crate::ai::Level;
use crate::cli::output::{Result, print};
use crate::cli::words;
use crate::game::Game;

/// The most entries of the log that are shown again when a game is resumed.
const RECALLED: usize = 40;

/// Prints the briefing or, for a game that is `resumed` from a save, its latest events, and then
/// how to go on. It gives the number of the log's entries that need no more telling.
pub fn welcome(
    game: &Game,
    levels: &[Option<Level>],
    resumed: Option<&Path>,
    saves: bool,
) -> Result<usize> {
    let scenario = game.scenario();
    let mut lines = vec![scenario.title.clone()];
    match resumed {
        Some(save) => lines.extend(latest_events(game, save)?),
        None => {
            // With several at the keyboard, each asks for theirs.
            let people =
                Vec::from_iter(scenario.sides.iter().zip(levels).filter(|(_, it)| it.is_none()));
            let reader = if let [(only, _)] = people[..] { Some(only.as_str()) } else { None };
            lines.extend(scenario.credits().into_iter().chain(scenario.briefing_for(reader)));
        }
    }
    let sides = |by_computer: bool| {
        let seats = scenario.sides.iter().zip(levels).filter(|(_, it)| it.is_some() == by_computer);
        crate::words::list(seats.map(|(side, _)| game.side_title(side)))
    };
    let computer = match sides(true).as_str() {
        "" => "To give a side to the computer, start with --ai SIDE.".into(),
        sides => format!("The computer plays {sides}."),
    };
    let saving =
        if saves { "The game is saved as you go." } else { "Without --save, nothing is kept." };
    lines.push(format!("\nYou are asked for {}. {computer}", sides(false)));
    lines.push(format!("Type an option, or help, back, undo, show, sheet or quit. {saving}"));
    if !scenario.briefings.is_empty() && levels.iter().filter(|it| it.is_none()).count() > 1 {
        lines.push("Each side has a briefing of its own: type briefing.".into());
    }
    print(lines.join("\n"))?;
    Ok(if resumed.is_some() { game.log_len() } else { 0 })
}

/// All that others have done since this side's last order. If that is nothing, the end of the log,
/// from the turn before this one at the earliest.
fn latest_events(game: &Game, save: &Path) -> Result<Vec<String>> {
    let unseen = game.unseen_lines().filter(|lines| !lines.is_empty()).map(|lines| lines.start);
    let mut entries = game.log_from(unseen.unwrap_or(game.log_len().saturating_sub(RECALLED)));
    entries.retain(|entry| unseen.is_some() || entry.turn + 1 >= game.turn());
    let mut lines = words::log_lines(game, &entries, 0)?;
    lines.splice(..0, unseen.map(|_| "Since your last order:".into()));
    if entries.len() < game.log_len() {
        lines.insert(0, format!("For the whole log: sandtable replay {}\n", words::argument(save)));
    }
    Ok(lines)
}
