//! A game in play: the sequence of play, decisions, the log, undo and saves.
//!
//! Invariant: a position is its set-up, a seed and the answers given. [`Game::answer`] is the one
//! door for change, and an answer that is refused or whose script fails changes nothing. The
//! editor, the command line and the computer players all drive this same [`Game`].

mod agenda;
mod aids;
mod check;
mod console;
mod ending;
mod facts;
mod history;
mod idle;
mod json;
mod orders;
mod picks;
mod position;
mod rehearsal;
mod replay;
mod save;
mod sequence;
mod sheets;
mod shift;
mod sight;
mod start;
mod story;
mod survey;
mod timeline;
mod view;
mod why;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;
use serde_json::Value as Json;

pub use agenda::{PhaseStatus, TurnPhase};
pub use aids::{Reading, RowChance};
pub use check::{Checked, check, rule_sets};
pub(crate) use check::{declared, errors};
pub use console::{Reply, Trial};
pub(crate) use facts::{EventName, Facts, Standing};
pub(crate) use json::result_json;
pub use orders::{Destination, Odds, Outcome};
pub use picks::{Pick, Picking};
pub use position::Sequel;
pub(crate) use rehearsal::Allowed;
pub use replay::{Replayed, Stop};
pub use save::Loaded;
pub(crate) use story::Chapter;
pub use timeline::Moment;
pub use view::{GameResult, HeldHex, LogLine, Roll, Score, View};
pub use why::{CostPart, MoveExplanation, RuleChange, Step};

pub use crate::script::{Aid, Chart, Column, End, Layer, Overlay, Proposal, Tone};
pub use crate::script::{Heading, Sheet, SheetCell, SheetInfo};
pub use crate::state::{Action, Answer, Attack, Decision, MarkedCell, Move, UnitId, UnitStatus};

use crate::board::{Board, Fallible, Objection, Ruling};
use crate::catalog::Catalog;
use crate::files::Folder;
use crate::problem::{Problem, suggest};
use crate::scenario::{Document, Scenario};
use crate::script::{Rules, Runtime};
use crate::state::{DiceBag, Happening, Identity, Mark, Phrase};
use history::History;

/// What makes one game of a scenario differ from another.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub seed: u64,
    /// The faces of the first dice, one for each die. The seed gives the rest.
    pub dice: Vec<u32>,
    /// Values that take the place of the scenario's.
    pub params: IndexMap<String, Json>,
    /// A match has no console, no branching and no undo past a roll.
    #[serde(default, rename = "match", skip_serializing_if = "std::ops::Not::not")]
    pub is_match: bool,
    /// Pairs of a die's number and a place in the seed's stream, from which the dice then go on.
    /// They keep each roll's dice when [`Game::replay_under`] adds or drops a roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) dice_jumps: Vec<(u64, u64)>,
}

impl Setup {
    pub fn with_seed(seed: u64) -> Setup {
        Setup { seed, ..Setup::default() }
    }

    fn bag(&self) -> DiceBag {
        DiceBag::new(self.seed, self.dice.clone()).with_jumps(self.dice_jumps.clone())
    }
}

/// Why an order is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The rule's number, or `order` for an order that makes no sense under any rules.
    pub rule: String,
    pub reason: String,
    /// The script and line that refused.
    pub source: Option<(String, u32)>,
    /// The mods' wraps and patches that had a say. [`Game::answer`] and [`Game::route`] list none.
    pub changes: Vec<RuleChange>,
}

/// Why a game did not do what was asked. Either way it is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    Refused(Refusal),
    /// A script went wrong.
    Failed(Problem),
}

impl From<Box<Problem>> for Rejection {
    fn from(problem: Box<Problem>) -> Rejection {
        Rejection::Failed(*problem)
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rejection::Refused(refusal) => write!(f, "{}: {}", refusal.rule, refusal.reason),
            Rejection::Failed(problem) => problem.fmt(f),
        }
    }
}

impl std::error::Error for Rejection {}

/// One game. It owns a Lua state, so it stays on the thread that made it.
pub struct Game {
    runtime: Runtime,
    /// The scenario's files and every script that was loaded.
    files: Folder,
    main_file: String,
    setup: Setup,
    /// The position before anything has run.
    origin: Mark,
    decision: Option<Rc<Decision>>,
    history: History,
    /// What the players have written on each sheet.
    notes: BTreeMap<String, String>,
    /// What they have written about each turn.
    diary: BTreeMap<u32, String>,
    /// The side that is looking at the game.
    viewer: Option<usize>,
    mask: std::cell::RefCell<Option<sight::Mask>>,
    /// In a rehearsal under a mask, how many orders were really given.
    believed_after: Option<usize>,
    /// Whether to look for faults in the scripts after every answer. See [`Game::hurry`].
    watchful: bool,
    /// Here only while an order is given through [`Facts`].
    facts: Option<std::cell::RefCell<Box<Facts>>>,
}

impl Game {
    /// Starts a game, and plays up to its first decision.
    pub fn start(document: &Document, setup: &Setup) -> Result<Game, Vec<Problem>> {
        let mut game = Game::compile(document, setup)?;
        game.restart(setup.seed).map_err(|problem| vec![problem])?;
        Ok(game)
    }

    /// The position at the set-up, for looking at: `game_start` has run and the first turn has not
    /// begun. [`Game::restart`] plays it.
    pub fn at_set_up(document: &Document, setup: &Setup) -> Result<Game, Vec<Problem>> {
        let mut game = Game::compile(document, setup)?;
        game.run_set_up().map_err(|problem| vec![*problem])?;
        Ok(game)
    }

    /// Loads the rules and sets the scenario up, running no step. Fails with every error found.
    pub(crate) fn compile(document: &Document, setup: &Setup) -> Result<Game, Vec<Problem>> {
        let (rules, mut problems) = check::load(document);
        problems.retain(Problem::is_error);
        match rules {
            Some((rules, files)) if problems.is_empty() => {
                Game::assemble(document, rules, files, setup)
            }
            _ => Err(problems),
        }
    }

    fn assemble(
        document: &Document,
        rules: Rules,
        mut files: Folder,
        setup: &Setup,
    ) -> Result<Game, Vec<Problem>> {
        let params = param_values(document, &rules.catalog, setup)?;
        files.held.extend(rules.scripts());
        let dice = setup.bag();
        let runtime = Runtime::new(rules, document.scenario().clone(), &params, dice)
            .map_err(|problem| vec![*problem])?;
        let origin = runtime.state().mark();
        let mut game = Game {
            runtime,
            files,
            main_file: document.main_file().into(),
            setup: setup.clone(),
            origin,
            decision: None,
            history: History::default(),
            notes: BTreeMap::new(),
            diary: BTreeMap::new(),
            viewer: None,
            mask: None.into(),
            believed_after: None,
            watchful: true,
            facts: None,
        };
        game.go_to_start(document).map_err(|problem| vec![problem])?;
        Ok(game)
    }

    /// Starts again from the set-up with another seed, and plays up to the first decision. This is
    /// far quicker than a new game, as the rules stay loaded and their caches warm.
    pub fn restart(&mut self, seed: u64) -> Result<(), Problem> {
        self.setup.seed = seed;
        self.runtime.set_dice(self.setup.bag());
        self.play_from_origin().map_err(|problem| *problem)
    }

    fn play_from_origin(&mut self) -> Fallible<()> {
        self.history = History::default();
        self.forget_hidden_state();
        self.go_back_to(&self.origin.clone());
        self.play_on(None)
    }

    /// Sets the faces of the next dice to be rolled. The set-up then lists every die so far as well,
    /// so a save still replays.
    pub fn fix_next_dice(&mut self, faces: &[u32]) {
        let mut rolled = Vec::new();
        for entry in self.runtime.state().log() {
            if let Happening::Roll { faces, .. } = &entry.what {
                rolled.extend(faces);
            }
        }
        self.setup.dice = [&rolled, faces].concat();
        self.setup.dice_jumps.clear();
        self.runtime.set_dice(self.setup.bag());
    }

    /// Spares a batch two checks after every answer. Hidden state is looked for as a game ends, and a
    /// decision with no legal option is left for the computer player to find.
    pub(crate) fn hurry(&mut self) {
        self.watchful = false;
        self.runtime.set_seen(false);
    }

    /// The scenario as it was set up. [`Game::view`] has the units created since, too.
    pub fn scenario(&self) -> &Scenario {
        &self.board().scenario
    }

    pub fn catalog(&self) -> &Catalog {
        &self.board().catalog
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The files that the game runs on, for [`Problem::render`].
    pub fn files(&self) -> &Folder {
        &self.files
    }

    /// What a side must decide now. There is nothing once the game is over.
    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_deref()
    }

    /// The place in the order of play of the side that must decide now.
    pub(crate) fn deciding_side(&self) -> Option<usize> {
        self.scenario().side_index(&self.decision()?.side)
    }

    /// [`Game::decision`], to be kept while orders are tried.
    pub(crate) fn shared_decision(&self) -> Option<Rc<Decision>> {
        self.decision.clone()
    }

    /// The unit with this id, or a sentence that suggests the nearest.
    pub fn find_unit(&self, id: &str) -> Result<UnitId, String> {
        self.board().find_unit(&self.runtime.state(), id)
    }

    /// Who a unit is now.
    pub(crate) fn identity(&self, unit: UnitId) -> Rc<Identity> {
        self.runtime.state().unit(unit).identity.clone()
    }

    fn say(&self, phrase: &Phrase) -> String {
        self.board().say(&self.runtime.state(), phrase)
    }

    pub(crate) fn main_file(&self) -> &str {
        &self.main_file
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    fn board(&self) -> &Board {
        self.runtime.board()
    }

    fn refusal(&self, objection: &Objection) -> Refusal {
        Refusal {
            rule: objection.rule.to_string(),
            reason: self.say(&objection.reason),
            source: objection.source.as_ref().map(why::owned),
            changes: Vec::new(),
        }
    }

    /// What the rules said, with a refusal put into words.
    fn ruled<T>(&self, ruling: Fallible<Ruling<T>>) -> Result<T, Rejection> {
        ruling?.map_err(|objection: Rc<Objection>| Rejection::Refused(self.refusal(&objection)))
    }
}

/// A value for each declared param: the set-up's, the scenario's or else its default.
fn param_values(
    document: &Document,
    catalog: &Catalog,
    setup: &Setup,
) -> Result<Json, Vec<Problem>> {
    let names = || catalog.params.iter().map(|param| param.name.as_str());
    let error = |cause: String| Problem::error(document.main_file(), cause);
    let unknown = setup.params.keys().filter(|name| !names().any(|known| known == *name));
    let mut problems: Vec<Problem> = unknown
        .map(|name| {
            error(format!("the rules declare no param \"{name}\""))
                .with_help(suggest(name, names()))
        })
        .collect();
    let mut values = serde_json::Map::new();
    for param in &catalog.params {
        let given = setup.params.get(&param.name).or(document.scenario().params.get(&param.name));
        match param.accept(given.unwrap_or(&param.default)) {
            Ok(value) => drop(values.insert(param.name.clone(), value)),
            Err(cause) => problems.push(error(cause)),
        }
    }
    if problems.is_empty() { Ok(values.into()) } else { Err(problems) }
}
