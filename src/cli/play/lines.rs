//! Lines of input, and the picks that they name.

use std::io::{self, BufRead, Read};

use crate::cli::output::{Failure, Result, send};
use crate::files::unmarked;
use crate::game::{Game, Pick, Picking};

/// The most bytes of one answer that are read.
const MAX_LINE: u64 = 1 << 16;

/// How like an option a wrong answer must be to pass for a slip of the fingers. At this figure
/// or below, `send` would pass for `end`.
const LIKENESS: f64 = 0.75;

/// An answer in the making.
#[derive(Clone)]
pub struct Progress {
    pub picking: Picking,
    pub picked: Vec<String>,
    /// What may be picked next. It is never empty.
    pub picks: Vec<(String, Pick)>,
}

impl Progress {
    /// The pending decision, with nothing picked yet.
    pub fn start(game: &Game) -> Result<Progress> {
        Progress::at(game, &Picking::default(), Vec::new())
    }

    /// Goes on by the pick `text`, which leads to `further`.
    pub fn then(&self, game: &Game, text: &str, further: &Picking) -> Result<Progress> {
        Progress::at(game, further, [&self.picked[..], &[text.into()]].concat())
    }

    /// Goes on by `via HEX`, if a line starts so, and gives the rest of the line.
    pub fn by_way_of<'a>(&self, game: &Game, line: &'a str) -> Result<Option<(Progress, &'a str)>> {
        let Some(rest) = line.strip_prefix("via ").map(str::trim_start) else { return Ok(None) };
        let (label, rest) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
        let Ok(hex) = game.scenario().map.find_hex(label) else { return Ok(None) };
        let further = game.pick_by_way_of(&self.picking, hex).map_err(Failure::in_game(game))?;
        let then = |further| Ok((self.then(game, &format!("via {label}"), &further)?, rest.trim()));
        further.map(then).transpose()
    }

    fn at(game: &Game, picking: &Picking, picked: Vec<String>) -> Result<Progress> {
        let picks = game.picks(picking).map_err(Failure::in_game(game))?;
        if picks.is_empty() {
            let kind = game.decision().map_or("", |decision| &decision.kind);
            return Err(Failure::new(format!("the rules allow no answer to \"{kind}\"")));
        }
        Ok(Progress { picking: picking.clone(), picked, picks })
    }

    pub fn options(&self) -> impl Iterator<Item = &str> {
        self.picks.iter().map(|(text, _)| text.as_str())
    }

    /// The pick that a line names, as it stands or as a JSON string: exactly, or else in any case.
    pub fn find(&self, typed: &str) -> Option<&(String, Pick)> {
        let loosely = |text: &str| text.trim().to_lowercase();
        let find = |answer: &str| {
            let loose = loosely(answer);
            let exact = self.picks.iter().find(|(text, _)| text == answer);
            exact.or_else(|| self.picks.iter().find(|(text, _)| loosely(text) == loose))
        };
        find(typed).or_else(|| find(&serde_json::from_str::<String>(typed).ok()?))
    }

    /// The option that a wrong answer is a slip for, if there is one, as a sentence to append.
    pub fn slip(&self, typed: &str) -> Option<String> {
        let lower = shortened(typed).to_lowercase();
        let likeness =
            |text: &str| strsim::normalized_damerau_levenshtein(&lower, &text.to_lowercase());
        let nearest = (self.options().map(|text| (likeness(text), text)))
            .filter(|(likeness, _)| *likeness > LIKENESS)
            .min_by(|a, b| b.0.total_cmp(&a.0));
        nearest.map(|(_, text)| format!(" Did you mean \"{text}\"?"))
    }
}

pub fn not_an_option(typed: &str) -> String {
    format!("\"{}\" is not one of the options.", shortened(typed))
}

pub fn shortened(typed: &str) -> String {
    typed.chars().take(80).collect()
}

/// Puts a question and reads its answer. There is none if the input or the output has ended.
pub fn ask(question: &str) -> Result<Option<String>> {
    if !send(question)? {
        return Ok(None);
    }
    read_line().map_err(|error| Failure::new(format!("cannot read standard input: {error}")))
}

fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // Its start alone might pass for an answer.
        return Ok(Some(format!("(a line over the limit of {} KiB)", MAX_LINE >> 10)));
    }
    let line = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| unmarked(&line).trim().into()))
}
