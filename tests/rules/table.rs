//! A game on the table, played in a few words.
//!
//! | Order | Means |
//! | --- | --- |
//! | `U4 0302 0303`, `U4 0308 off` | a move, retreat or advance along these hexes; off the map |
//! | `U4 Ua2 v 0304 0403`, `U4 v 0304 at 2-1`, `U4 v 0304 as hasty` | a battle; of a type |
//! | `lose U3 U4`, `with U3 U4` | a set of units |
//! | `march U4` | a unit's action |
//! | `end`, `pick U4`, `pick 0304`, `pick 3`, `say two words` | that option |

use std::collections::BTreeSet;

use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::{
    Action, Answer, Attack, Game, Move, Odds, Rejection, Setup, UnitId, UnitStatus, View, check,
};
use sandtable::internals::hex::Hex;
use sandtable::internals::scenario::{Document, Unit};
use serde_json::Value;

use crate::position::{Position, push};

pub struct Table {
    document: Document,
    game: Game,
}

pub fn table(position: impl Into<Position>) -> Table {
    Table::start(Root::Memory, position.into())
}

pub fn antietam(position: impl Into<Position>) -> Table {
    shipped("antietam", position)
}

/// A shipped scenario. If the position has units, they take the place of its armies.
pub fn shipped(name: &str, position: impl Into<Position>) -> Table {
    let Position { scenario: changes, dice, script } = position.into();
    let root = Root::Shipped(name.into());
    let text = Folder::new(root.clone()).read("scenario.yaml").unwrap();
    let mut scenario: Value = serde_yaml::from_str(&text).unwrap();
    push(&mut scenario["mods"], "case.lua");
    for key in ["sides", "units", "params"] {
        if changes[key] != Position::from("").scenario[key] {
            scenario[key] = changes[key].clone();
        }
    }
    Table::start(root, Position { scenario, dice, script })
}

/// What `check` has to say about a position.
pub fn warnings(position: impl Into<Position>) -> String {
    let problems = check(&document(Root::Memory, &position.into())).problems;
    problems.into_iter().map(|problem| problem.message + "\n").collect()
}

fn document(root: Root, position: &Position) -> Document {
    let mut folder = Folder::new(root);
    folder.held.insert("case.yaml".into(), serde_yaml::to_string(&position.scenario).unwrap());
    folder.held.insert("case.lua".into(), position.script.clone());
    Document::read(folder, "case.yaml").unwrap()
}

/// The number of the rule that refused.
#[track_caller]
pub fn rule(rejection: Rejection) -> String {
    match rejection {
        Rejection::Refused(refusal) => refusal.rule,
        Rejection::Failed(problem) => panic!("{problem}"),
    }
}

fn subsets<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let pick = |bits: u32| (0..items.len()).filter(move |i| bits >> i & 1 == 1);
    (1..1 << items.len()).map(move |bits| pick(bits).map(|i| items[i].clone()).collect())
}

/// Giving orders.
impl Table {
    fn start(root: Root, position: Position) -> Table {
        let document = document(root, &position);
        let mut setup = Setup::default();
        setup.dice = position.dice;
        Table { game: Game::start(&document, &setup).unwrap(), document }
    }

    pub fn try_play(&mut self, order: &str) -> Result<(), String> {
        self.game.answer(self.read(order)).map_err(|rejection| rejection.to_string())
    }

    #[track_caller]
    pub fn play(&mut self, order: &str) -> &mut Table {
        if let Err(why) = self.try_play(order) {
            panic!("\"{order}\" at \"{}\": {why}\n{}", self.asked(), self.log());
        }
        self
    }

    /// Checks that this rule refuses an order and that nothing changes. Gives the reason.
    #[track_caller]
    pub fn refuses(&mut self, order: &str, rule: &str) -> String {
        let before = (self.view(), self.log(), self.asked());
        let why = self.try_play(order).err().unwrap_or_else(|| "allowed".into());
        assert!(why.starts_with(&format!("{rule}: ")), "\"{order}\" at \"{}\": {why}", before.2);
        assert_eq!((self.view(), self.log(), self.asked()), before);
        why
    }

    /// Declines all that can be declined, until this is asked.
    #[track_caller]
    pub fn skip_to(&mut self, asked: &str) -> &mut Table {
        while self.asked() != asked {
            self.decline();
        }
        self
    }

    #[track_caller]
    pub fn decline(&mut self) {
        let options = &self.game.decision().expect("the game is not over").options;
        let is_offered = |label: &&str| options.contains(&Answer::Label((*label).into()));
        let labels = ["stay", "pass", "end", "decline", "keep", "none", "passive", "peninsula"];
        let label = labels.into_iter().find(is_offered);
        self.play(label.unwrap_or("end"));
    }

    /// Ends the game by agreement.
    pub fn stop(&mut self) -> &mut Table {
        self.game.stop_early().unwrap();
        self
    }

    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn saved_and_loaded(&mut self) -> &mut Table {
        let loaded = Game::from_save(&self.game.to_save(), "case.json").unwrap();
        assert_eq!(loaded.mismatch, None);
        self.game = loaded.game;
        self
    }

    pub fn id(&self, id: &str) -> UnitId {
        self.game.find_unit(id).unwrap()
    }

    fn hex(&self, label: &str) -> Hex {
        self.game.scenario().map.grid.parse(label).unwrap()
    }

    pub fn read(&self, order: &str) -> Answer {
        let hexes = |labels: &[&str]| labels.iter().map(|label| self.hex(label)).collect();
        match Vec::from_iter(order.split(' '))[..] {
            _ if order.contains(" v ") => Answer::Attack(self.read_attack(order)),
            ["lose" | "with", ref ids @ ..] => {
                Answer::Set(ids.iter().map(|id| Answer::Unit(self.id(id))).collect())
            }
            [label] => Answer::Label(label.into()),
            ["say", ref words @ ..] => Answer::Label(words.join(" ")),
            ["pick", word] => match self.game.find_unit(word) {
                Ok(unit) => Answer::Unit(unit),
                Err(_) if word.len() < 4 => Answer::Number(word.parse().unwrap()),
                Err(_) => Answer::Hex(self.hex(word)),
            },
            [name, id] if self.game.find_unit(id).is_ok() => {
                Answer::Action(Action::new(self.id(id), name))
            }
            [id, ref path @ .., "off"] => {
                Answer::Move(Move::new(self.id(id), hexes(path)).and_exit())
            }
            [id, ref path @ ..] => Answer::Move(Move::new(self.id(id), hexes(path))),
            [] => unreachable!(),
        }
    }

    pub fn read_attack(&self, order: &str) -> Attack {
        let (units, rest) = order.split_once(" v ").unwrap();
        let mut rest = rest.split(" at ").flat_map(|part| part.split(" as "));
        let hexes = rest.next().unwrap().split(' ').map(|label| self.hex(label)).collect();
        let units = units.split(' ').map(|id| self.id(id)).collect();
        Attack::new(units, hexes, rest.next().map(String::from))
    }

    fn write(&self, answer: &Answer) -> String {
        let id = |unit: &UnitId| self.game.scenario().units[unit.index()].id.clone();
        match answer {
            Answer::Label(label) => label.clone(),
            Answer::Unit(unit) => id(unit),
            Answer::Action(action) => format!("{} {}", action.name, id(&action.unit)),
            Answer::Move(order) => format!("{} {}", id(&order.unit), self.labels(&order.path)),
            Answer::Attack(attack) => {
                let units = Vec::from_iter(attack.units.iter().map(id)).join(" ");
                format!("{units} v {}", self.labels(&attack.hexes))
            }
            Answer::Set(items) => {
                format!("lose {}", Vec::from_iter(items.iter().map(|i| self.write(i))).join(" "))
            }
            other => panic!("no case has the answer {other:?}"),
        }
    }

    pub fn label(&self, hex: Hex) -> String {
        self.game.scenario().map.grid.label(hex)
    }

    pub fn labels(&self, hexes: &[Hex]) -> String {
        let sorted: BTreeSet<String> = hexes.iter().map(|hex| self.label(*hex)).collect();
        Vec::from_iter(sorted).join(" ")
    }
}

/// Asking the rules.
impl Table {
    /// The cost of the cheapest way to a hex, or the rule against going there.
    pub fn cost(&self, id: &str, to: &str) -> String {
        let route = self.game.route(self.id(id), self.hex(to));
        route.map_or_else(rule, |route| route.cost.to_string())
    }

    pub fn seen(&self) -> &Game {
        &self.game
    }

    pub fn why(&self, id: &str, to: &str) -> sandtable::internals::game::MoveExplanation {
        self.game.explain_move(self.id(id), self.hex(to)).unwrap()
    }

    pub fn refusal(&self, order: &str) -> sandtable::internals::game::Refusal {
        match self.game.check(&self.read(order)) {
            Err(Rejection::Refused(refusal)) => refusal,
            other => panic!("\"{order}\" gave {other:?}"),
        }
    }

    /// Each layer's title and hexes, with the pointer on a hex and any unit there.
    pub fn overlay(&self, name: &str, pointed: Option<&str>) -> Vec<String> {
        let hex = pointed.map(|label| self.hex(label));
        let unit = self.ids(|unit, _| unit.at == hex).first().map(|id| self.id(id));
        let layers = self.game.overlay(name, hex, unit).unwrap().into_iter();
        layers.map(|l| format!("{}: {}", l.title, self.labels(&Vec::from_iter(l.hexes)))).collect()
    }

    /// The price of one particular path: the fewest movement points with which it is legal.
    pub fn price(&self, order: &str) -> u32 {
        let is_enough = |points: &u32| {
            let mut setup = self.game.setup().clone();
            setup.params.insert("movement_points".into(), (*points).into());
            let mut game = Game::start(&self.document, &setup).unwrap();
            let mut orders = self.game.answers().cloned().chain([self.read(order)]);
            orders.all(|answer| game.answer(answer).is_ok())
        };
        (1..20).find(is_enough).expect("the path is open")
    }

    /// Such as `9 to 3: 3-1`, or the rule against the attack.
    pub fn odds(&self, attack: &str) -> String {
        let summary = |odds: Odds| {
            assert!(odds.summary.ends_with(odds.terms["column"].as_str().unwrap()));
            odds.summary
        };
        self.game.odds(&self.read_attack(attack)).map_or_else(rule, summary)
    }

    pub fn chance(&self, attack: &str, result: &str) -> f64 {
        let outcomes = self.game.odds(&self.read_attack(attack)).unwrap().outcomes;
        outcomes.iter().filter(|outcome| outcome.name == result).map(|o| o.chance).sum()
    }

    fn legal(&self, answers: impl Iterator<Item = Answer>) -> Vec<String> {
        let legal = answers.filter(|answer| self.game.check(answer).map_err(rule).is_ok());
        Vec::from_iter(BTreeSet::from_iter(legal.map(|answer| self.write(&answer))))
    }

    /// Every legal answer that is not a free move or a battle.
    pub fn choices(&self) -> Vec<String> {
        let decision = self.game.decision().unwrap();
        let sets = decision.set.iter().flat_map(|offer| subsets(&offer.items)).map(Answer::Set);
        self.legal(decision.options.iter().cloned().chain(sets))
    }

    /// Every legal battle, found by trying them all. The rules must propose just the same ones.
    #[track_caller]
    pub fn battles(&self) -> Vec<String> {
        let side = &self.game.decision().unwrap().side;
        let own = self.ids(|unit, _| unit.side == *side && unit.at.is_some());
        let own = Vec::from_iter(own.iter().map(|id| self.id(id)));
        let targets = Vec::from_iter(self.enemy_hexes(side).iter().map(|label| self.hex(label)));
        let attack = |units, hexes| Answer::Attack(Attack::new(units, hexes, None));
        let all = subsets(&own)
            .flat_map(|units| subsets(&targets).map(move |hexes| attack(units.clone(), hexes)));
        let legal = self.legal(all);

        let mut proposed = Vec::new();
        for proposal in self.game.proposals().unwrap() {
            for joining in subsets(&proposal.optional).chain([Vec::new()]) {
                let units = [proposal.attack.units.clone(), joining].concat();
                proposed.push(self.write(&attack(units, proposal.attack.hexes.clone())));
            }
        }
        proposed.sort();
        assert_eq!(proposed, legal);
        legal
    }
}

/// Looking at the game.
impl Table {
    pub fn view(&self) -> View {
        self.game.view(None).unwrap()
    }

    /// The turn, the side and the kind of decision, or `over`.
    pub fn asked(&self) -> String {
        let turn = self.game.turn();
        let asked = self.game.decision().map(|d| format!("{turn} {} {}", d.side, d.kind));
        asked.unwrap_or("over".into())
    }

    /// Such as `Union: Combat`.
    pub fn phase(&self) -> String {
        self.view().phase.unwrap_or_default()
    }

    /// The hex of each of these units, or what has become of it.
    pub fn at(&self, ids: &str) -> String {
        let view = self.view();
        let place = |index: usize| match view.units[index].at {
            Some(hex) => self.label(hex),
            None => format!("{:?}", view.statuses[index]).to_lowercase(),
        };
        Vec::from_iter(ids.split(' ').map(|id| place(self.id(id).index()))).join(" ")
    }

    fn ids(&self, test: impl Fn(&Unit, UnitStatus) -> bool) -> Vec<String> {
        let view = self.view();
        let units = view.units.into_iter().zip(view.statuses);
        units.filter(|(unit, status)| test(unit, *status)).map(|(unit, _)| unit.id).collect()
    }

    pub fn units_with(&self, field: &str) -> Vec<String> {
        self.ids(|unit, _| unit.fields[field] == true)
    }

    pub fn is(&self, id: &str, field: &str) -> bool {
        self.units_with(field).contains(&id.into())
    }

    pub fn enemy_hexes(&self, side: &str) -> Vec<String> {
        let enemies = self.ids(|unit, _| unit.side != side && unit.at.is_some());
        Vec::from_iter(BTreeSet::from_iter(enemies.iter().map(|id| self.at(id))))
    }

    /// The Union's points, then the Confederates'.
    pub fn score(&self) -> String {
        let scores = self.view().scores;
        let of = |side| scores.iter().find(|score| score.side == side).unwrap().total + 0.0;
        format!("{}-{}", of("union"), of("confederate"))
    }

    /// The winner, if there is one, and the level.
    pub fn result(&self) -> String {
        let result = self.game.result().expect("the game is over");
        Vec::from_iter(result.winner.into_iter().chain([result.level])).join(" ")
    }

    pub fn reason(&self) -> String {
        self.game.result().and_then(|result| result.reason).unwrap_or_default()
    }

    /// What a side's points are for.
    pub fn score_parts(&self, side: usize) -> String {
        let parts = self.view().scores.swap_remove(side).parts;
        Vec::from_iter(parts.iter().map(|(part, points)| format!("{part} {points}"))).join(", ")
    }

    pub fn flag(&self, name: &str) -> bool {
        self.view().vars[name] == true
    }

    pub fn status(&self) -> Vec<String> {
        self.view().status
    }

    pub fn turn_title(&self) -> String {
        self.view().turn_title.unwrap_or_default()
    }

    pub fn log(&self) -> String {
        self.game.log().into_iter().map(|line| line.text + "\n").collect()
    }
}
