//! A day's play, as a list of orders with `;` between them. Each is one of `table`'s, or:
//!
//! | Order | Means |
//! | --- | --- |
//! | `march U5 [3]` | with the dice that follow it. If the enemy has the initiative, he passes |
//! | `march U5 !GC-6` | this rule must refuse it, and nothing change |
//! | `U5 v 0505 =+3` | with the dice that make this the modified combat result |
//! | `to 0509` | the retreat on offer that ends there |
//! | `?advance` | no order: this is what must be asked |

use sandtable::internals::game::{Answer, Move, Odds, Reply, Roll};
use sandtable::internals::scenario::Unit;

use crate::position::{Notation, Position};
use crate::table::{Table, rule, table};

/// `Ul` is a corps leader, `Ug` an army leader, `Ud` a depot, `Us` the siege train, `Ub` a gunboat
/// and `Cv` the Virginia. All are of one corps, unless a `formation` is given.
pub const NOTATION: Notation = Notation {
    rules: "gcacw",
    size: [9, 12],
    figure: "manpower",
    kinds: &[
        ("a", "artillery"),
        ("c", "cavalry"),
        ("l", "corps-leader"),
        ("g", "army-leader"),
        ("d", "depot"),
        ("s", "siege-artillery"),
        ("b", "gunboat"),
        ("v", "ironclad"),
    ],
    fields: &["formation=I"],
    short: &[("rain", "$rain_turns=[1]"), ("river", "minor-river")],
};

/// A position at its first action. Each side gets an idle unit in a far corner, so that the day
/// ends only when both pass.
pub fn day(position: impl Into<Position>) -> Table {
    let mut position = position.into();
    position.add("Uz@0112+formation=Idle");
    position.add("Cz@0912+formation=Idle");
    let mut table = table(position);
    table.until("action");
    table
}

/// The net modifier of an attack from 0504 by the position's first unit, or the rule against it.
pub fn net(words: &str) -> String {
    day(words).net(&format!("{} v 0505", first_id(words)))
}

pub fn first_id(words: &str) -> &str {
    words.split('@').next().unwrap()
}

/// A script that lists the phases of turn 1 in `g.vars.phases`.
pub const NOTE_PHASES: &str = r#"
rules:on("phase_start", function(g, name, side)
  if g.turn == 1 and name ~= "initiative" and name ~= "activation" then
    g.vars.phases = (g.vars.phases or "") .. name .. (side and ":" .. side or "") .. " "
  end
end)"#;

/// Giving orders.
impl Table {
    #[track_caller]
    pub fn run(&mut self, orders: &str) -> &mut Table {
        for order in orders.split(';').map(str::trim) {
            if let Some(kind) = order.strip_prefix('?') {
                assert_eq!(self.kind(), kind, "in \"{orders}\"\n{}", self.log());
            } else if let Some(hex) = order.strip_prefix("to ") {
                let way = self.ways().into_iter().find(|way| self.end_of(way) == hex);
                let way = way.unwrap_or_else(|| panic!("no way to {hex}\n{}", self.log()));
                self.game().answer(Answer::Move(way)).unwrap();
            } else if let Some((order, rule)) = order.split_once(" !") {
                self.await_turn(order).refuses(order, rule);
            } else if let Some((order, result)) = order.split_once(" =") {
                let lead = result.parse::<i64>().unwrap() - self.net(order).parse::<i64>().unwrap();
                self.roll(order, &[lead, -lead].map(|lead| 1 + lead.max(0) as u32));
            } else if let Some((order, dice)) = order.split_once(" [") {
                let dice = dice.trim_end_matches(']').split(',');
                self.roll(order, &Vec::from_iter(dice.map(|die| die.parse().unwrap())));
            } else {
                self.await_turn(order).play(order);
            }
        }
        self
    }

    #[track_caller]
    fn roll(&mut self, order: &str, dice: &[u32]) {
        self.await_turn(order).game().fix_next_dice(dice);
        self.play(order);
    }

    #[track_caller]
    fn await_turn(&mut self, order: &str) -> &mut Table {
        if let Answer::Action(action) = self.read(order)
            && self.kind() == "action"
            && !self.asked().contains(&self.view().units[action.unit.index()].side)
        {
            self.play("pass");
        }
        self
    }

    /// Goes back to the first action, which is far quicker than loading the rules again.
    pub fn afresh(&mut self) -> &mut Table {
        self.game().restart(0).unwrap();
        self.until("action")
    }

    /// Declines everything until a decision of this kind.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> &mut Table {
        while self.kind() != kind {
            self.decline();
        }
        self
    }

    /// Declines everything until the first action of the next turn.
    #[track_caller]
    pub fn next_day(&mut self) -> &mut Table {
        let today = self.seen().turn();
        while self.seen().turn() == today {
            self.decline();
        }
        self.until("action")
    }
}

/// Asking the rules.
impl Table {
    /// `legal`, or the rule against an order.
    pub fn verdict(&self, order: &str) -> String {
        self.seen().check(&self.read(order)).map_or_else(rule, |()| "legal".into())
    }

    pub fn assess(&self, attack: &str) -> Result<Odds, String> {
        self.seen().odds(&self.read_attack(attack)).map_err(rule)
    }

    /// The net modifier, less any that needs a die, or the rule against the attack.
    pub fn net(&self, attack: &str) -> String {
        self.assess(attack).map_or_else(|rule| rule, |odds| odds.terms["modifier"].to_string())
    }

    /// What some Lua prints, which changes nothing.
    #[track_caller]
    pub fn prints(&mut self, lua: &str) -> String {
        let trial = self.game().try_lua(lua);
        assert_eq!(trial.failure, None);
        let printed = trial.replies.into_iter().filter_map(|reply| match reply {
            Reply::Printed(text) => Some(text),
            _ => None,
        });
        Vec::from_iter(printed).join("\n")
    }

    pub fn combat_value(&mut self, id: &str) -> f64 {
        self.prints(&format!("print(rules.combat_value(g, g:unit('{id}')))")).parse().unwrap()
    }

    fn ways(&self) -> Vec<Move> {
        let options = self.seen().decision().unwrap().options.iter();
        Vec::from_iter(options.filter_map(|option| match option {
            Answer::Move(way) => Some(way.clone()),
            _ => None,
        }))
    }

    fn end_of(&self, way: &Move) -> String {
        self.label(*way.path.last().unwrap())
    }

    /// The hexes that a retreat may enter next.
    pub fn steps(&self) -> String {
        self.labels(&Vec::from_iter(self.ways().iter().map(|way| way.path[0])))
    }

    /// The hexes where a retreat may end, but for its next step.
    pub fn ends(&self) -> String {
        let whole = self.ways().into_iter().filter(|way| way.path.len() > 1);
        self.labels(&Vec::from_iter(whole.map(|way| *way.path.last().unwrap())))
    }
}

/// Looking at the game.
impl Table {
    pub fn kind(&self) -> String {
        self.seen().decision().map_or("over".into(), |decision| decision.kind.clone())
    }

    pub fn unit(&self, id: &str) -> Unit {
        self.view().units.swap_remove(self.id(id).index())
    }

    /// Checks a unit against its manpower, its hex and all its marks: `5@0505 F2 disorganized`.
    #[track_caller]
    pub fn shows(&mut self, id: &str, expected: &str) -> &mut Table {
        let Unit { fields, at, .. } = self.unit(id);
        let mut state = self.at(id);
        if at.is_some() {
            state = format!("{}@{state} F{}", fields["manpower"], fields["fatigue"]);
            let marks = ["disorganized", "exhausted", "flanks_refused"].into_iter();
            state.extend(marks.filter(|mark| fields[*mark] == true).map(|mark| format!(" {mark}")));
            if fields["demoralized"] != 0 {
                state += &format!(" demoralized-{}", fields["demoralized"]);
            }
            if fields["entrenchment"] != "none" {
                state += &format!(" {}", fields["entrenchment"].as_str().unwrap());
            }
        }
        assert_eq!(state, expected, "{id}\n{}", self.log());
        self
    }

    /// What the marching unit has left to spend.
    #[track_caller]
    pub fn points(&mut self) -> u32 {
        let points: f64 = self.prints("print(rules.doing(g).march.points)").parse().unwrap();
        points as u32
    }

    #[track_caller]
    pub fn has_points(&mut self, expected: u32) -> &mut Table {
        assert_eq!(self.points(), expected, "{}", self.log());
        self
    }

    /// The rolls so far whose label starts with this.
    pub fn rolls(&self, label: &str) -> Vec<Roll> {
        let rolls = self.seen().log().into_iter().filter_map(|line| line.roll);
        rolls.filter(|roll| roll.label.starts_with(label)).collect()
    }

    /// All that was added to the last such roll, if there was one.
    pub fn added_to(&self, label: &str) -> Option<i64> {
        self.rolls(label).pop().map(|roll| roll.modifiers.iter().map(|modifier| modifier.1).sum())
    }

    /// Checks the row that a combat was read on, and each side's letters and loss.
    #[track_caller]
    pub fn was_read(
        &mut self,
        row: i32,
        defender: (&str, u32),
        attacker: (&str, u32),
    ) -> &mut Table {
        let [defender, attacker] = [defender, attacker]
            .map(|(letters, loss)| format!("{}, loses {loss}", letters.replace('-', "no effect")));
        let line = format!("Result {row:+}. Defender: {defender}. Attacker: {attacker}.");
        assert!(self.log().contains(&line), "no \"{line}\" in\n{}", self.log());
        self
    }
}
