//! Asking a person, who may also type a command or several picks at once.
//!
//! Invariant: an option comes before a command that is spelt the same.

use super::Reply;
use super::lines::{self, Progress};
use super::typed::{self, Typed};
use crate::cli::output::{Failure, Result, print};
use crate::cli::{sheet, show, words};
use crate::game::{Answer, Decision, Game, Pick};

/// How wide a list of options is.
const WIDTH: usize = 78;

const HELP: &str = "\
Type an option without its brackets, or a place's name for its hex. The picks of one order may
share a line: move UNIT HEX. Add via HEX before the hex to choose the way and, if units have a
facing, face NE or the like after it. With no hex, the unit only turns.
  back          Drop the picks so far
  undo          Go back to your previous decision
  show          Print the position
  sheet [NAME]  List the record sheets, or print one
  briefing      Print the briefing, with your side's own
  note TEXT     Add to your notes on this turn, for the report
  stop          Offer or agree to stop, and score the position
  concede       Give the game up
  help          Print this
  quit          Stop playing";

pub fn ask(game: &mut Game, decision: &Decision) -> Result<Reply> {
    let mut progress = Progress::start(game)?;
    while let Some(line) = lines::ask(&question(game, decision, &progress)?)? {
        let command = progress.find(&line).is_none().then(|| line.to_lowercase());
        match command.as_deref() {
            Some("quit") => break,
            Some("undo") => return Ok(Reply::Undo),
            Some("concede") => return Ok(Reply::Concede),
            Some("stop") => return Ok(Reply::Offer),
            Some(text)
                if text.starts_with("note ")
                    && progress.find("note").is_none()
                    && !progress.options().any(|it| it.starts_with("note ")) =>
            {
                let turn = game.turn_of_record();
                let note = format!(
                    "{}\n{}",
                    game.turn_note(turn),
                    line.split_once(' ').unwrap_or_default().1
                );
                game.set_turn_note(turn, note.trim());
                return print("Noted.").map(|()| Reply::Noted);
            }
            Some("help") => print(HELP)?,
            Some("back") if progress.picked.is_empty() => print(
                "This is a new question, with no picks to drop. \
                 Type undo to take back the order that led here.",
            )?,
            Some("back") => progress = Progress::start(game)?,
            Some("briefing") => {
                print(
                    game.scenario()
                        .briefing_for(Some(&decision.side))
                        .unwrap_or("There is none.".into()),
                )?;
            }
            Some("show") => {
                let view = game.view(Some(&decision.side)).map_err(Failure::in_game(game))?;
                print(show::to_text(game, &view)?.join("\n"))?;
            }
            Some("sheet") => sheet::list(&game.sheets(), false)?,
            _ => match typed::follow(game, progress.clone(), &line)? {
                Typed::Complete(answers) => return Ok(Reply::Answers(answers)),
                Typed::Partial(further) => progress = further,
                Typed::Wrong(why) => print(sheet_asked(game, &line).unwrap_or(why))?,
            },
        }
    }
    Ok(Reply::Stop)
}

/// For the line `sheet NAME`, that sheet or why it can't be had.
fn sheet_asked(game: &Game, line: &str) -> Option<String> {
    let (_, name) = line.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("sheet"))?;
    Some(match sheet::find(game, name.trim()) {
        Ok(found) => sheet::sheet_text(&found).join("\n"),
        Err(failure) => failure.to_string(),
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
    let offers = game.offers_to_stop();
    if !offers.is_empty() && !offers.contains(&decision.side) && progress.picked.is_empty() {
        let sides = crate::words::list(offers.iter().map(|side| game.side_title(side)));
        lines.push(format!(
            "{sides} would stop here, and score the position. Type stop to agree, or play on."
        ));
    }
    let (mut options, mut captioned) = (Vec::new(), Vec::new());
    let says_more =
        |text: &str| decision.labels.get(text).is_some_and(|it| !it.eq_ignore_ascii_case(text));
    let has_captions = progress.options().any(says_more);
    for text in progress.options() {
        match decision.labels.get(text).filter(|_| has_captions) {
            Some(caption) => captioned.push(vec![format!("[{text}]"), caption.into()]),
            None => options.push(format!("[{text}]")),
        }
    }
    let widest = options.iter().map(|option| option.chars().count() + 2).max().unwrap_or(1);
    let rows: Vec<Vec<String>> = options.chunks((WIDTH / widest).max(1)).map(Vec::from).collect();
    lines.extend(words::table(&rows).into_iter().chain(words::table(&captioned)));
    Ok(lines.join("\n"))
}
