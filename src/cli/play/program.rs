//! Asking a program, with `--json`.
//!
//! Invariant: only a listed option is taken, or within a move `via HEX`. Any other line gets an error and the same question.

use serde_json::json;

use super::Reply;
use super::lines::{self, Progress};
use super::wrong::why_not;
use crate::cli::output::{Result, print};
use crate::game::{Decision, Game, Pick};

/// Builds an answer pick by pick.
pub fn ask(game: &Game, decision: &Decision) -> Result<Reply> {
    let mut progress = Progress::start(game)?;
    loop {
        let question = json!({
            "turn": game.turn(),
            "phase": game.phase().unwrap_or_default(),
            "side": decision.side,
            "kind": decision.kind,
            "options": progress.options().collect::<Vec<_>>(),
            "prompt": decision.prompt,
            "picked": progress.picked,
        });
        let Some(line) = lines::ask(&question.to_string())? else { return Ok(Reply::Stop) };
        match progress.find(&line) {
            Some((_, Pick::Complete(answer))) => return Ok(Reply::Answers(vec![answer.clone()])),
            Some((text, Pick::Partial(further))) => {
                progress = progress.then(game, text, further)?
            }
            None => match progress.by_way_of(game, &line)? {
                Some((further, "")) => progress = further,
                _ => print(json!({ "error": why_not(game, &progress, &line)? }))?,
            },
        }
    }
}
