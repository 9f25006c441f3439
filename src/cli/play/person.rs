//! Asking a person, who may also type a command or several picks at once.
//!
//! Invariant: a line is taken whole or not at all, and an option comes before a command that is
//! spelt the same.

use super::Reply;
use super::lines::{self, Progress, shortened};
use super::wrong::why_not;
use crate::cli::output::{Failure, Result, print};
use crate::cli::{show, words};
use crate::game::{Answer, Decision, Game, Pick};

/// How wide a list of options is.
const WIDTH: usize = 78;

const HELP: &str = "\
Type an option without its brackets. The picks of one order may share a line: move UNIT HEX.
  back  Drop the picks so far
  undo  Go back to your previous decision
  show  Print the position
  help  Print this
  quit  Stop playing";

/// The title, the briefing and how to go on.
pub fn welcome(game: &Game, saves: bool) -> Result {
    let scenario = game.scenario();
    let briefing = scenario.briefing.as_ref().map(|text| format!("{}\n", text.trim()));
    let saving =
        if saves { "The game is saved as you go." } else { "Without --save, nothing is kept." };
    print(format!(
        "{}\n{}\nType an option, or help, back, undo, show or quit. {saving}",
        scenario.title,
        briefing.unwrap_or_default(),
    ))
}

/// What a line comes to.
enum Typed {
    Complete(Answer),
    Partial(Progress),
    /// Why it is not taken.
    Wrong(String),
}

pub fn ask(game: &Game, decision: &Decision) -> Result<Reply> {
    let mut progress = Progress::start(game)?;
    while let Some(line) = lines::ask(&question(game, decision, &progress)?)? {
        let command = progress.find(&line).is_none().then(|| line.to_lowercase());
        match command.as_deref() {
            Some("quit") => break,
            Some("undo") => return Ok(Reply::Undo),
            Some("help") => print(HELP)?,
            Some("back") if progress.picked.is_empty() => {
                print("Nothing is picked yet. To take back a decision, type undo.")?;
            }
            Some("back") => progress = Progress::start(game)?,
            Some("show") => {
                let view = game.view(Some(&decision.side)).map_err(Failure::in_game(game))?;
                print(show::to_text(game, &view)?.join("\n"))?;
            }
            _ => match follow(game, progress.clone(), &line)? {
                Typed::Complete(answer) => return Ok(Reply::Answer(answer)),
                Typed::Partial(further) => progress = further,
                Typed::Wrong(why) => print(why)?,
            },
        }
    }
    Ok(Reply::Stop)
}

/// Takes each pick on a line in turn.
fn follow(game: &Game, mut progress: Progress, mut line: &str) -> Result<Typed> {
    loop {
        let Some(((text, pick), rest)) = first_pick(&progress, line) else {
            return why_not(game, &progress, line).map(Typed::Wrong);
        };
        match pick {
            Pick::Complete(answer) if rest.is_empty() => {
                return Ok(Typed::Complete(answer.clone()));
            }
            Pick::Complete(_) => {
                return Ok(Typed::Wrong(format!(
                    "\"{}\" is left over after \"{text}\". Give one order on a line.",
                    shortened(rest)
                )));
            }
            Pick::Partial(further) => progress = progress.then(game, text, further)?,
        }
        if rest.is_empty() {
            return Ok(Typed::Partial(progress));
        }
        line = rest;
    }
}

/// The longest pick that a line starts with, and the rest of the line.
fn first_pick<'a, 'b>(
    progress: &'a Progress,
    line: &'b str,
) -> Option<(&'a (String, Pick), &'b str)> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let longest = progress.options().map(str::len).max().unwrap_or(0);
    let gaps = line.rmatch_indices(is_gap).map(|(at, _)| at).filter(|at| *at <= longest);
    [line.len()].into_iter().chain(gaps).find_map(|end| {
        Some((progress.find(&line[..end])?, line[end..].trim_start_matches(is_gap)))
    })
}

fn question(game: &Game, decision: &Decision, progress: &Progress) -> Result<String> {
    let side = game.side_title(&decision.side);
    let prompt = decision.prompt.as_ref().unwrap_or(&decision.kind);
    let mut lines = vec![match &progress.picked[..] {
        [] => format!("\nTurn {}, {side}: {prompt}", game.turn()),
        picked => format!("{} ...", picked.join(", ")),
    }];
    let attack = progress.picks.iter().find_map(|(_, pick)| match pick {
        Pick::Complete(Answer::Attack(attack)) => Some(attack),
        _ => None,
    });
    if let Some(odds) = attack.and_then(|attack| game.preview(attack).ok()) {
        lines.push(format!("  {}", odds.summary));
        lines.extend(words::outcomes(&odds));
    }
    if progress.picked.is_empty() {
        lines.extend(game.view(Some(&decision.side)).map_err(Failure::in_game(game))?.status);
    }
    let options: Vec<String> = progress.options().map(|text| format!("[{text}]")).collect();
    let widest = options.iter().map(|option| option.chars().count() + 2).max().unwrap_or(1);
    let rows: Vec<Vec<String>> = options.chunks((WIDTH / widest).max(1)).map(Vec::from).collect();
    lines.extend(words::table(&rows));
    Ok(lines.join("\n"))
}
