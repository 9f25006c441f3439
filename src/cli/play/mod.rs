//! `sandtable play`: each pick is a line out, and its answer a line in.
//!
//! Invariant: however play stops, `--save` gets the last good position. For a person it also has
//! the position on show whenever input is awaited, so an interrupt loses nothing.

mod lines;
mod names;
mod opening;
mod person;
mod program;
mod typed;
mod wrong;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::input::{self, Seat};
use super::output::{Failure, Result, note, print};
use super::words;
use crate::ai::{Level, Player};
use crate::files::{Root, Staged, write_atomically};
use crate::game::{Answer, Game, Setup};
use crate::problem::Problem;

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
    /// Let the computer play a side, at the level `quick` (the default), `deep` or `random`
    #[arg(long, value_name = "SIDE=LEVEL")]
    ai: Vec<Seat>,
    /// Start a match, in which no order is taken back once it has rolled a die or revealed anything
    #[arg(long = "match", conflicts_with_all = ["dice", "seed"])]
    is_match: bool,
    /// Write the game here when it or the input ends and, without --json, whenever a person is asked
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn face(text: &str) -> std::result::Result<u32, &'static str> {
    text.trim().parse().ok().filter(|face| *face > 0).ok_or("a face is a whole number from 1 up")
}

pub fn run(args: Args, json: bool) -> Result {
    let (mut game, seed) = open(&args)?;
    let levels = input::levels(game.scenario(), &args.ai)?;
    args.save.iter().try_for_each(|path| check_save_path(path, &game))?;
    let sides = game.scenario().sides.iter().zip(&levels).filter(|(_, level)| level.is_none());
    let people: Vec<String> = sides.map(|(side, _)| side.clone()).collect();
    let asked = game.decision().and_then(|asked| people.iter().find(|side| **side == asked.side));
    game.view_as(asked.or(people.first()).map(|side| &**side)).map_err(Failure::in_game(&game))?;
    let mut told = 0;
    if !json && levels.contains(&None) && game.decision().is_some() {
        args.save.iter().try_for_each(|path| keep_other_game(path, &args.game, &game))?;
        let reader = game.viewer().filter(|_| people.len() > 1 && game.has_secrets());
        if !reader.map_or(Ok(true), |side| awaits(&game, side))? {
            return args.save.iter().try_for_each(|path| game.save(path)).map_err(Failure::from);
        }
        let resumed = Game::is_save(&args.game).then_some(&*args.game);
        told = opening::welcome(&game, &levels, resumed, args.save.is_some())?;
    }

    let players = players(&levels, seed);
    let mut table = Table { game, levels, seed, players, json, save: args.save.clone(), told };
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
        if args.is_match && !game.setup().is_match {
            return Err(Failure::new(
                "this game is no match, and cannot become one. Leave out --match.",
            ));
        } else if !args.dice.is_empty() {
            game.check_casual("choosing the dice").map_err(Failure::in_game(&game))?;
            game.fix_next_dice(&args.dice);
        }
        let seed = args.seed.unwrap_or(game.setup().seed);
        return Ok((game, seed));
    }
    let (document, folder) = input::scenario(&args.game)?;
    // The seed would tell the dice of a match.
    let seed = input::seed(args.seed.or(args.is_match.then(rand::random)));
    let setup =
        Setup { dice: args.dice.clone(), is_match: args.is_match, ..Setup::with_seed(seed) };
    let game =
        Game::start(&document, &setup).map_err(|problems| Failure::of(&problems, &folder))?;
    input::tell_stray_keys(&document, &game);
    Ok((game, seed))
}

/// Finds out before play, and not after it, that the game could not be saved.
fn check_save_path(path: &Path, game: &Game) -> Result {
    if let (Root::Disk(folder), Ok(target)) = (&game.files().root, path.canonicalize()) {
        let mut own = game.files().held.keys().flat_map(|name| folder.join(name).canonicalize());
        if own.any(|file| file == target) {
            let cause = "cannot save here: it is one of the scenario's own files";
            return Err(Problem::error(path.to_string_lossy(), cause)
                .with_help("Choose another name.")
                .into());
        }
    }
    Game::check_replaceable(path)?;
    Staged::write(path, &[]).map_err(|error| Problem::unwritable(path, "save here", error))?;
    Ok(())
}

/// A person who repeats the command that began a game, or mixes two games up, would write over one.
/// So it is copied first.
fn keep_other_game(path: &Path, source: &Path, game: &Game) -> Result {
    let name = |game: &Game| (game.setup().seed, game.scenario().title.clone());
    let is_same =
        || path == source || Game::load(path).is_ok_and(|old| name(&old.game) == name(game));
    if !Game::is_save(path) || Game::is_save(source) && is_same() {
        return Ok(());
    }
    let names = (1..).map(|n| path.with_added_extension(n.to_string()));
    let copy = names.into_iter().find(|name| !name.exists()).expect("the numbers never end");
    let (from, to) = (path.display(), copy.display());
    let copied = std::fs::read(path).and_then(|bytes| write_atomically(&copy, &bytes));
    copied.map_err(|error| Failure::new(format!("cannot keep {from} as {to}: {error}")))?;
    note(format!("{from} held another game, kept as {to}. To go on with that one, play {to}."));
    Ok(())
}

/// Waits until a side's player has the screen, and says whether that came about.
fn awaits(game: &Game, side: &str) -> Result<bool> {
    let title = game.side_title(side);
    let question =
        format!("\n{title} is to decide. Type ready once the other player looks away, or quit.");
    while let Some(line) = lines::ask(&question)?.filter(|it| !it.eq_ignore_ascii_case("quit")) {
        if line.eq_ignore_ascii_case("ready") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn players(levels: &[Option<Level>], seed: u64) -> Vec<Option<Player>> {
    levels.iter().zip(0..).map(|(level, side)| Some(Player::new((*level)?, seed, side))).collect()
}

/// What a side on standard input does with a decision.
enum Reply {
    /// Its answer, and any to the decisions that follow it.
    Answers(Vec<Answer>),
    Undo,
    Concede,
    /// It is willing to stop and score the position.
    Offer,
    /// It has written a note, and is to be asked again.
    Noted,
    Stop,
}

struct Table {
    game: Game,
    levels: Vec<Option<Level>>,
    seed: u64,
    /// In the order of the sides. A side with no player answers on standard input.
    players: Vec<Option<Player>>,
    save: Option<PathBuf>,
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
        let mut changed = false;
        while let Some((decision, side)) =
            self.game.decision().cloned().zip(self.game.deciding_side())
        {
            let reply = if let Some(player) = &mut self.players[side] {
                let answer = player.choose(&mut self.game).map_err(Failure::in_game(&self.game))?;
                Reply::Answers(vec![answer])
            } else if !self.hand_over(&decision.side)? {
                Reply::Stop
            } else if self.json {
                program::ask(&self.game, &decision)?
            } else {
                if std::mem::take(&mut changed) {
                    self.save_for_now();
                }
                self.tell_log()?;
                person::ask(&mut self.game, &decision)?
            };
            match reply {
                Reply::Answers(answers) => {
                    let given =
                        answers.into_iter().try_for_each(|it| self.game.answer_as_offered(it));
                    given.map_err(Failure::in_game(&self.game))?;
                    changed = true;
                }
                Reply::Undo => changed = self.undo(&decision.side)?,
                Reply::Concede => self.game.concede(&decision.side).map_err(Failure::new)?,
                Reply::Offer => changed = self.offer(side)?,
                Reply::Noted => changed = true,
                Reply::Stop => break,
            }
        }
        Ok(())
    }

    /// Takes up the view of the side that is asked. Says whether its player is there.
    fn hand_over(&mut self, side: &str) -> Result<bool> {
        if self.game.viewer() == Some(side) {
            return Ok(true);
        }
        let is_covered = !self.json && self.game.has_secrets();
        if is_covered {
            self.tell_log()?;
            self.save_for_now();
            if !awaits(&self.game, side)? {
                return Ok(false);
            }
        }
        let lines = self.game.log_len();
        self.game.view_as(Some(side)).map_err(Failure::in_game(&self.game))?;
        if is_covered || self.game.log_len() != lines {
            self.told = self.game.unseen_lines().map_or(self.game.log_len(), |lines| lines.start);
        }
        Ok(true)
    }

    /// Offers to stop, to which the computer always agrees. Says whether the game goes on.
    fn offer(&mut self, own: usize) -> Result<bool> {
        let sides = self.game.scenario().sides.iter().cloned().enumerate();
        let willing = sides.filter(|(index, _)| *index == own || self.levels[*index].is_some());
        let willing = Vec::from_iter(willing.map(|(_, side)| side));
        self.game.offer_for_all(&willing).map_err(Failure::new)?;
        let goes_on = self.game.decision().is_some();
        if goes_on {
            print("Play on. The other side can agree when it is next asked.")?;
        }
        Ok(goes_on)
    }

    /// A failure is told and play goes on, as stopping would lose the game for certain.
    fn save_for_now(&self) {
        if let Some(Err(problem)) = self.save.as_ref().map(|path| self.game.save(path)) {
            note(Failure::from(problem));
        }
    }

    /// Goes back to a side's previous decision, and says whether it had one.
    fn undo(&mut self, side: &str) -> Result<bool> {
        // Taking back a roll marks the log for good, so a copy finds out first.
        let copy = Game::from_save(&self.game.to_save(), "the game");
        let mut copy = copy.map_err(|problems| Failure::of(&problems, self.game.files()))?.game;
        if !go_back(&mut copy, side)? {
            let limit = if self.game.setup().is_match {
                ". In a match, a roll or a discovery stands"
            } else {
                ""
            };
            print(format!("You have no earlier decision to go back to{limit}."))?;
            return Ok(false);
        }
        go_back(&mut self.game, side)?;
        // The computer's plans were for the position that is gone.
        self.players = players(&self.levels, self.seed);
        self.told = self.game.log_len();
        print("Your previous decision is taken back, with all that followed it.")?;
        Ok(true)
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
            Some(result) if self.json => {
                print(json!({ "result": crate::game::result_json(&result) }))
            }
            Some(result) => print(format!("\n{}", words::result(&self.game, &result))),
            None => Ok(()),
        }
    }
}

/// Takes answers back until a side is to decide, and says whether that came about.
fn go_back(game: &mut Game, side: &str) -> Result<bool> {
    while game.undo().map_err(Failure::new)? {
        if game.decision().is_some_and(|decision| decision.side == side) {
            return Ok(true);
        }
    }
    Ok(false)
}
