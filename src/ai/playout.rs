//! Plays a game on in a rehearsal, with `quick` for every side, and says what it came to.

use super::chance::Chance;
use super::quick::{Quick, Style};
use crate::board::Fallible;
use crate::game::{Answer, Decision, Game, UnitStatus};

/// What worth that is still in play counts for beside the score, with the whole game to come.
const MATERIAL: f64 = 0.7;

/// The share of that which a unit lacks while it cannot attack.
const IDLE: f64 = 0.5;

/// How much of `quick`'s own opinion of where its units stand is believed.
const PLACING: f64 = 0.5;

/// The share that is counted of what our next assaults promise. A playout that ends with the
/// enemy's reply would otherwise favour plans that keep out of its way and set nothing up.
const PROSPECTS: f64 = 0.7;

/// How many more orders a script's advice counts as, in a playout of whole turns. It plans in Lua,
/// and with no notes.
const ADVICE: usize = 30;

/// How far to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Horizon {
    /// For as many orders as are allowed.
    Orders,
    /// Until this turn starts.
    Turn(u32),
    /// Until our side comes to move its units, in this turn or later.
    OurMove(u32),
}

/// Where a playout ended, from our side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ending {
    /// The lead in points, with what the forces left may yet bring, and less the luck of battle.
    pub value: f64,
    /// 1, 0 or -1, as we win, draw or lose if the game is scored there.
    pub verdict: f64,
    /// Whether the game had ended of itself.
    pub is_over: bool,
    pub turn: u32,
    pub has_rolled: bool,
}

/// The players that stand in for each side in rehearsals. They keep what they learn of the rules.
pub(super) struct Understudies {
    side: usize,
    players: Vec<Quick>,
    /// How many orders they have given: the measure of work.
    pub work: usize,
    /// Sums for the points that a unit of worth scores when it is destroyed, by least squares.
    scoring: [f64; 2],
    /// How many orders the game must have had before another look past the end of the turn.
    pub next_look: usize,
}

/// The battle whose outcome is awaited: the lead and the material before it, and the expected gain.
struct Awaited {
    lead: f64,
    material: f64,
    expected: f64,
}

impl Understudies {
    pub fn new(side: usize) -> Understudies {
        Understudies { side, players: Vec::new(), work: 0, scoring: [0.0; 2], next_look: 0 }
    }

    /// Our side's stand-in, with no plan, and in this style.
    pub fn ours(&mut self, game: &Game, style: Style) -> &mut Quick {
        let sides = game.scenario().sides.len();
        self.players.extend((self.players.len()..sides).map(Quick::new));
        self.players.iter_mut().for_each(Quick::forget);
        self.players[self.side].set_style(style);
        &mut self.players[self.side]
    }

    /// Gives `first`, plays on to the horizon but for at most `most` orders, and takes it all back.
    /// There is nothing to tell if a script failed: it will be told when it fails in the game.
    pub fn play_out(
        &mut self,
        game: &mut Game,
        first: &Answer,
        (horizon, most): (Horizon, usize),
        seed: u64,
    ) -> Fallible<Option<Ending>> {
        self.ours(game, Style::default());
        let play = |game: &mut Game| self.play(game, first.clone(), (horizon, most), seed);
        Ok(game.rehearse(seed, play)?.ok().flatten())
    }

    fn play(
        &mut self,
        game: &mut Game,
        first: Answer,
        (horizon, most): (Horizon, usize),
        seed: u64,
    ) -> Fallible<Option<Ending>> {
        let (sides, mut first) = (0..game.scenario().sides.len(), Some(first));
        let mut chances: Vec<_> = sides.map(|side| Chance::new(seed, side)).collect();
        let (start, rolled) = (self.work, game.runtime().state().clock.dice_used);
        let (weighs_battles, mut luck, mut awaited) =
            (game.runtime().defines("outlook"), 0.0, None);
        while let Some((decision, side)) = game.shared_decision().zip(game.deciding_side()) {
            let given = self.work - start;
            if first.is_none() && (given >= most || self.is_at(horizon, game, &decision, side)) {
                break;
            }
            if matches!(horizon, Horizon::Turn(_)) && game.runtime().has_advice() {
                self.work += ADVICE;
            }
            let answer = match first.take() {
                None => self.players[side].choose(game, &decision, &mut chances[side])?,
                first => first,
            };
            if let Some(Answer::Attack(attack)) = answer.as_ref().filter(|_| weighs_battles) {
                luck += self.luck_of(game, awaited.take())?;
                let expected = self.players[side].expected_losses(game.runtime(), attack)?;
                let material = self.players[self.side].material(game.runtime())?[0];
                let expected = if side == self.side { expected } else { -expected };
                awaited = Some(Awaited { lead: self.lead(game), material, expected });
            } else if decision.attacks || !decision.movers.is_empty() {
                luck += self.luck_of(game, awaited.take())?;
            }
            self.work += 1;
            if answer.is_none() || !game.try_out(answer) {
                return Ok(None);
            }
        }
        luck += self.luck_of(game, awaited)?;
        self.ending(game, (luck, rolled), matches!(horizon, Horizon::OurMove(_)))
    }

    fn is_at(&self, horizon: Horizon, game: &Game, decision: &Decision, side: usize) -> bool {
        match horizon {
            Horizon::Orders => false,
            Horizon::Turn(turn) => game.turn() >= turn,
            Horizon::OurMove(turn) => {
                game.turn() > turn
                    || game.turn() == turn && side == self.side && !decision.movers.is_empty()
            }
        }
    }

    /// Our score less the best of the others'.
    fn lead(&self, game: &Game) -> f64 {
        let (state, sides) = (game.runtime().state(), 0..game.scenario().sides.len());
        let others = sides.filter(|side| *side != self.side).map(|side| state.clock.score_of(side));
        state.clock.score_of(self.side) - others.reduce(f64::max).unwrap_or(0.0)
    }

    /// How much more worth a battle has gained us than it might have been expected to.
    fn luck_of(&mut self, game: &Game, awaited: Option<Awaited>) -> Fallible<f64> {
        let Some(before) = awaited else { return Ok(0.0) };
        let gained = self.players[self.side].material(game.runtime())?[0] - before.material;
        self.scoring[0] += gained * (self.lead(game) - before.lead);
        self.scoring[1] += gained * gained;
        Ok(gained - before.expected)
    }

    fn ending(
        &mut self,
        game: &mut Game,
        (luck, rolled): (f64, u64),
        looks_on: bool,
    ) -> Fallible<Option<Ending>> {
        let (turn, turns, is_over) =
            (game.turn(), game.scenario().turns, game.decision().is_none());
        let future = if is_over {
            0.0
        } else {
            (f64::from(turns + 1 - turn.min(turns)) / f64::from(turns)).sqrt()
        };
        let [material, idle, placing] = match is_over {
            true => [0.0; 3],
            false => self.standing(game)?,
        };
        let prospects =
            match game.decision().filter(|it| it.side == game.scenario().sides[self.side]) {
                Some(next) if looks_on && game.runtime().defines("outlook") => {
                    self.players[self.side].prospects(game.runtime(), &next.movers)?
                }
                _ => 0.0,
            };
        // Some points are given only as the game ends.
        if !is_over && !game.try_out(None) {
            return Ok(None);
        }
        let settled = game.runtime().state().clock.verdict.clone();
        let winner = settled.map_or_else(|| game.runtime().verdict(), Ok)?.winner;
        let points = (self.scoring[0] / self.scoring[1].max(f64::MIN_POSITIVE)).max(0.0);
        Ok(Some(Ending {
            value: self.lead(game) + MATERIAL * future * (material - IDLE * idle)
                - luck * (points + MATERIAL * future)
                + PLACING * placing
                + PROSPECTS * prospects,
            verdict: winner.map_or(0.0, |side| if side == self.side { 1.0 } else { -1.0 }),
            is_over,
            turn,
            has_rolled: game.runtime().state().clock.dice_used != rolled,
        }))
    }

    /// [`Quick::standing`], or under rules that give no outlook, the worth alone.
    fn standing(&mut self, game: &Game) -> Fallible<[f64; 3]> {
        let runtime = game.runtime();
        if runtime.defines("outlook") {
            return self.players[self.side].standing(runtime);
        }
        let mut material = 0.0;
        for (id, unit) in runtime.state().units() {
            if !matches!(unit.status, UnitStatus::Eliminated | UnitStatus::Exited) {
                material += runtime.worth(id)? * if unit.side == self.side { 1.0 } else { -1.0 };
            }
        }
        Ok([material, 0.0, 0.0])
    }
}
