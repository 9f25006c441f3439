//! `sandtable play`: each pick is a line out, and its answer a line in.
//!
//! Invariant: however play stops, `--save` gets the last good position.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::input::{self, Seat};
use super::output::{Failure, Result, note, print, send};
use super::words;
use crate::ai::Player;
use crate::files::{Root, Staged};
use crate::game::{Answer, Decision, Game, Pick, Picking, Setup};
use crate::playtest::give;
use crate::problem::{Problem, suggest};

/// The most bytes of one answer that are read.
const MAX_LINE: u64 = 1 << 16;

/// How wide a person's list of options is.
const WIDTH: usize = 78;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    /// Seeds the dice and the computer players. A save keeps its own dice [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The faces of the next dice to be rolled
    #[arg(long, value_name = "3,5,...", value_delimiter = ',', value_parser = face)]
    dice: Vec<u32>,
    /// Let the computer play a side, at the level `quick` (the default) or `random`
    #[arg(long, value_name = "SIDE=LEVEL")]
    ai: Vec<Seat>,
    /// Write the game here when it or the input ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn face(text: &str) -> std::result::Result<u32, &'static str> {
    text.trim().parse().ok().filter(|face| *face > 0).ok_or("a face is a whole number from 1 up")
}

pub fn run(args: Args, json: bool) -> Result {
    let (game, seed) = open(&args)?;
    let levels = input::levels(&game.scenario().sides, &args.ai)?;
    args.save.iter().try_for_each(|path| check_save_path(path, &game))?;
    if !json && levels.contains(&None) && io::stdin().is_terminal() {
        let saves = if args.save.is_some() { "saves and stops" } else { "stops without saving" };
        note(format!("Type one of the options offered. Ending the input (Ctrl-D) {saves}."));
    }
    let players = (levels.into_iter().enumerate())
        .map(|(side, level)| Some(Player::new(level?, seed, side)))
        .collect();

    let mut table = Table { game, players, json, told: 0 };
    let played = table.play();
    // The save is there by the time that a client reads the result.
    let saved = args.save.iter().try_for_each(|path| table.game.save(path)).map_err(Failure::from);
    let played = played.and_then(|()| table.tell_result());
    if let (Err(failure), Err(_)) = (&played, &saved) {
        note(failure);
    }
    saved.and(played)
}

/// The game, and the seed for its computer players.
fn open(args: &Args) -> Result<(Game, u64)> {
    if Game::is_save(&args.game) {
        let mut game = input::saved_game(&args.game)?;
        if !args.dice.is_empty() {
            game.fix_next_dice(&args.dice);
        }
        let seed = args.seed.unwrap_or(game.setup().seed);
        return Ok((game, seed));
    }
    let (document, folder) = input::scenario(&args.game)?;
    let seed = args.seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>();
        note(format!("Seed: {seed}"));
        seed.into()
    });
    let setup = Setup { dice: args.dice.clone(), ..Setup::with_seed(seed) };
    let game =
        Game::start(&document, &setup).map_err(|problems| Failure::of(&problems, &folder))?;
    Ok((game, seed))
}

/// Finds out before play, and not after it, that the game could not be saved.
fn check_save_path(path: &Path, game: &Game) -> Result {
    let cannot = |cause: &dyn std::fmt::Display, mend: &str| {
        let problem = Problem::error(path.to_string_lossy(), format!("cannot save here: {cause}"));
        Failure::from(problem.with_help(mend))
    };
    if let (Root::Disk(folder), Ok(target)) = (&game.files().root, path.canonicalize()) {
        let mut own = game.files().held.keys().flat_map(|name| folder.join(name).canonicalize());
        if own.any(|file| file == target) {
            return Err(cannot(&"it is one of the scenario's own files", "Choose another name."));
        }
    }
    let mend = "Choose a file in a folder that exists and can be written.";
    Staged::write(path, &[]).map(drop).map_err(|error| cannot(&error, mend))
}

type Picks = Vec<(String, Pick)>;

struct Table {
    game: Game,
    /// In the order of the sides. A side with no player answers on standard input.
    players: Vec<Option<Player>>,
    json: bool,
    /// How many entries of the log a person has been shown.
    told: usize,
}

impl Table {
    /// Plays until the game, the input or the output ends.
    fn play(&mut self) -> Result {
        let played = self.decide_all();
        played.and(self.tell_log())
    }

    fn decide_all(&mut self) -> Result {
        while let Some(decision) = self.game.decision().cloned() {
            let side = input::find_side(&self.game.scenario().sides, &decision.side)?;
            let answer = if let Some(player) = &mut self.players[side] {
                player.choose(&mut self.game).map_err(Failure::in_game(&self.game))?
            } else {
                self.tell_log()?;
                let Some(answer) = self.ask(&decision)? else { break };
                answer
            };
            let given = give(&mut self.game, answer);
            given.map_err(Failure::in_game(&self.game))?;
        }
        Ok(())
    }

    /// Builds an answer pick by pick. There is none if the input or the output ends.
    fn ask(&self, decision: &Decision) -> Result<Option<Answer>> {
        let (mut picking, mut picked) = (Picking::default(), Vec::new());
        loop {
            let mut picks = self.game.picks(&picking).map_err(Failure::in_game(&self.game))?;
            if picks.is_empty() {
                let cause = format!("the rules allow no answer to \"{}\"", decision.kind);
                return Err(Failure::new(cause));
            }
            let question = match self.json {
                true => self.question_json(decision, &picked, &picks),
                false => self.question_text(decision, &picked, &picks)?,
            };
            let Some(index) = self.read_pick(&question, &picks)? else { return Ok(None) };
            match picks.swap_remove(index) {
                (_, Pick::Complete(answer)) => return Ok(Some(answer)),
                (text, Pick::Partial(further)) => {
                    picked.push(text);
                    picking = further;
                }
            }
        }
    }

    /// Puts a question until a line names one of its picks.
    fn read_pick(&self, question: &str, picks: &Picks) -> Result<Option<usize>> {
        while send(question)? {
            let line = read_line()
                .map_err(|error| Failure::new(format!("cannot read standard input: {error}")))?;
            let Some(line) = line else { break };
            match find_pick(&line, picks) {
                Ok(index) => return Ok(Some(index)),
                Err(error) if self.json => print(json!({ "error": error }))?,
                Err(error) => print(error)?,
            }
        }
        Ok(None)
    }

    fn question_json(&self, decision: &Decision, picked: &[String], picks: &Picks) -> String {
        let line = json!({
            "turn": self.game.turn(),
            "phase": self.game.phase().unwrap_or_default(),
            "side": decision.side,
            "kind": decision.kind,
            "options": picks.iter().map(|(text, _)| text).collect::<Vec<_>>(),
            "prompt": decision.prompt,
            "picked": picked,
        });
        line.to_string()
    }

    fn question_text(
        &self,
        decision: &Decision,
        picked: &[String],
        picks: &Picks,
    ) -> Result<String> {
        let game = &self.game;
        let side = game.side_title(&decision.side);
        let prompt = decision.prompt.as_ref().unwrap_or(&decision.kind);
        let mut lines = vec![match picked {
            [] => format!("\nTurn {}, {side}: {prompt}", game.turn()),
            _ => format!("{} ...", picked.join(", ")),
        }];
        let attack = picks.iter().find_map(|(_, pick)| match pick {
            Pick::Complete(Answer::Attack(attack)) => Some(attack),
            _ => None,
        });
        if let Some(odds) = attack.and_then(|attack| game.preview(attack).ok()) {
            lines.push(format!("  {}", odds.summary));
            lines.extend(words::outcomes(&odds));
        }
        if picked.is_empty() {
            lines.extend(game.view(Some(&decision.side)).map_err(Failure::in_game(game))?.status);
        }
        let options: Vec<String> = picks.iter().map(|(text, _)| format!("[{text}]")).collect();
        let widest = options.iter().map(|option| option.chars().count() + 2).max().unwrap_or(1);
        let rows: Vec<Vec<String>> =
            options.chunks((WIDTH / widest).max(1)).map(Vec::from).collect();
        lines.extend(words::table(&rows));
        Ok(lines.join("\n"))
    }

    /// Shows a person what has happened since the last time.
    fn tell_log(&mut self) -> Result {
        if self.json {
            return Ok(());
        }
        let (lines, told) = words::log(&self.game, self.told)?;
        self.told = told;
        if lines.is_empty() { Ok(()) } else { print(lines.join("\n")) }
    }

    fn tell_result(&self) -> Result {
        match self.game.result() {
            Some(result) if self.json => print(json!({ "result": words::result_json(&result) })),
            Some(result) => print(format!("\n{}", words::result(&self.game, &result))),
            None => Ok(()),
        }
    }
}

/// The next line of standard input, if there is one.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into()))
}

/// The pick that a line names, as it stands or as a JSON string: exactly, or else in any case.
fn find_pick(line: &str, picks: &Picks) -> std::result::Result<usize, String> {
    let typed = line.trim_start_matches('\u{feff}').trim();
    let unquoted: Option<String> = serde_json::from_str(typed).ok();
    let texts = || picks.iter().map(|(text, _)| text.as_str());
    let loosely = |text: &str| text.trim().to_lowercase();
    let find = |answer: &str| {
        let loose = loosely(answer);
        let exact = texts().position(|text| text == answer);
        exact.or_else(|| texts().position(|text| loosely(text) == loose))
    };
    find(typed).or_else(|| find(&unquoted?)).ok_or_else(|| {
        let shown: String = typed.chars().take(80).collect();
        format!("\"{shown}\" is not one of the options. {}", suggest(typed, texts()))
    })
}
