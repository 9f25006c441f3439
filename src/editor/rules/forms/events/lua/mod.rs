//! An event as a script.
//!
//! Invariant: the script plays just as the event does when it is the last of the list. It is laid
//! out as StyLua would, and the designer's text stays text.

use super::words::Names;
use crate::editor::form;
use crate::hex::{Grid, Hex};
use crate::scenario::{Effect, Event, Trigger};
use crate::script::source::lexer;

const WIDTH: usize = 100;
/// The most units or hexsides that each get a line, in place of a loop.
const SPELLED_OUT: usize = 3;
/// The most characters of an event's name that `rules.once` knows it by.
const KEY: usize = 40;

/// The Lua for an event. It takes no name for `rules.once` that `script` has already.
pub fn write(event: &Event, names: Names, script: &str) -> String {
    let mut out = Writer { text: String::new(), depth: 0, lists: 0 };
    let title = event.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    out.comment(&(title + &names.sentence(event)));
    out.open("rules:on(\"event_check\", function(g)");
    out.condition(&conditions(event, &key(event, script)));
    for effect in &event.then {
        out.effect(effect, event.name.as_deref(), &names.subject.scenario.map.grid);
    }
    out.close("end");
    out.close("end)");
    out.text
}

/// The quoted name by which the game remembers that an event has happened.
fn key(event: &Event, script: &str) -> String {
    let stem = format!("{:.KEY$}", event.name.as_deref().unwrap_or("event"));
    let is_taken = |name: &str| script.contains(&quote(name));
    quote(&if is_taken(&stem) { form::unused(&format!("{stem} "), is_taken) } else { stem })
}

/// One term of a condition. That of a rule is kept in parts, since it may take several lines.
enum Term {
    Plain(String),
    /// The rule, its arguments, and what its answer is compared with.
    Rule(&'static str, Vec<String>, String),
}

impl Term {
    fn text(&self) -> String {
        match self {
            Term::Plain(text) => text.clone(),
            Term::Rule(rule, args, after) => format!("rules.{rule}({}){after}", args.join(", ")),
        }
    }
}

fn conditions(event: &Event, key: &str) -> Vec<Term> {
    let Trigger { turn, before_turn, entered, taken, losses, side, flag, roll, at_most } =
        &event.when;
    let rule = |name, args: &[Option<String>], after: String| {
        let args = args.iter().flatten().cloned();
        Term::Rule(name, ["g".into()].into_iter().chain(args).collect(), after)
    };
    let ask = |name, args: &[Option<String>]| rule(name, args, String::new());
    let [side, entered, taken, dice, name] =
        [side, entered, taken, roll, &event.name].map(|text| text.as_deref().map(quote));
    let is_side = side.as_ref().map(|side| format!(" == {side}")).unwrap_or_default();
    let (key, most) = ([Some(key.to_owned())], at_most.map(|most| most.to_string()));
    let all = [
        turn.map(|turn| Term::Plain(format!("g.turn >= {turn}"))),
        before_turn.map(|turn| Term::Plain(format!("g.turn < {turn}"))),
        flag.as_deref().map(variable).map(Term::Plain),
        entered.is_some().then(|| ask("entered", &[entered, side.clone()])),
        taken.is_some().then(|| rule("taken_by", &[taken], is_side)),
        losses.map(|losses| rule("losses", &[side], format!(" >= {losses}"))),
        (event.repeats || dice.is_some()).then(|| ask("once_a_turn", &key)),
        dice.is_some().then(|| ask("rolls_at_most", &[dice, most, name])),
        (!event.repeats).then(|| ask("once", &key)),
    ];
    all.into_iter().flatten().collect()
}

/// A Lua string, between whichever quotes need fewer escapes.
fn quote(text: &str) -> String {
    let quoted = lexer::quote(text);
    if text.matches('"').count() <= text.matches('\'').count() {
        return quoted;
    }
    format!("'{}'", quoted[1..quoted.len() - 1].replace("\\\"", "\"").replace('\'', "\\'"))
}

fn variable(name: &str) -> String {
    if lexer::is_name(name) { format!("g.vars.{name}") } else { format!("g.vars[{}]", quote(name)) }
}

fn table(items: &[String]) -> String {
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) }
}

struct Writer {
    text: String,
    depth: usize,
    /// How many lists have been given a name.
    lists: usize,
}

impl Writer {
    fn fits(&self, line: &str) -> bool {
        2 * self.depth + line.len() <= WIDTH
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    fn open(&mut self, line: &str) {
        self.line(line);
        self.depth += 1;
    }

    fn close(&mut self, line: &str) {
        self.depth -= 1;
        self.line(line);
    }

    fn comment(&mut self, text: &str) {
        let mut line = String::from("--");
        for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
            if line.len() > 2 && !self.fits(&format!("{line} {word}")) {
                self.line(&std::mem::replace(&mut line, "--".into()));
            }
            if !word.is_empty() {
                line += &format!(" {word}");
            }
        }
        self.line(&line);
    }

    fn condition(&mut self, terms: &[Term]) {
        let whole = Vec::from_iter(terms.iter().map(Term::text)).join(" and ");
        if self.fits(&format!("if {whole} then")) {
            return self.open(&format!("if {whole} then"));
        }
        self.open("if");
        if terms.len() == 2 && self.fits(&whole) {
            self.line(&whole);
        } else {
            for (index, term) in terms.iter().enumerate() {
                let and = if index == 0 { "" } else { "and " };
                match term {
                    Term::Rule(rule, args, after) if after.is_empty() => {
                        let args = Vec::from_iter(args.iter().map(String::as_str));
                        self.call(&format!("{and}rules.{rule}"), &args);
                    }
                    _ => self.line(&format!("{and}{}", term.text())),
                }
            }
        }
        self.close("then");
        self.depth += 1;
    }

    fn call(&mut self, name: &str, args: &[&str]) {
        let whole = format!("{name}({})", args.join(", "));
        if self.fits(&whole) {
            return self.line(&whole);
        }
        self.open(&format!("{name}("));
        for (index, arg) in args.iter().enumerate() {
            self.line(&format!("{arg}{}", if index + 1 < args.len() { "," } else { "" }));
        }
        self.close(")");
    }

    /// A statement that has a table between `before` and `after`.
    fn with_table(&mut self, before: &str, items: &[String], after: &str) {
        let whole = format!("{before}{}{after}", table(items));
        if self.fits(&whole) {
            return self.line(&whole);
        }
        self.open(&format!("{before}{{"));
        items.iter().for_each(|item| self.line(&format!("{item},")));
        self.close(&format!("}}{after}"));
    }

    /// A short list as it is, or the name of a local that this sets to a long one.
    fn list(&mut self, name: &str, items: &[String]) -> String {
        if table(items).len() <= 44 {
            return table(items);
        }
        self.lists += 1;
        let name = if self.lists == 1 { name.into() } else { format!("{name}{}", self.lists) };
        self.with_table(&format!("local {name} = "), items, "");
        name
    }

    fn hexes(&mut self, grid: &Grid, at: &[Hex]) -> String {
        self.list("hexes", &Vec::from_iter(at.iter().map(|hex| quote(&grid.label(*hex)))))
    }

    /// Calls a rule for each unit.
    fn for_units(&mut self, rule: &str, ids: &[String], last: Option<&str>) {
        let ids: Vec<String> = ids.iter().map(|id| quote(id)).collect();
        let call = |out: &mut Writer, id: &str| {
            let unit = format!("g:unit({id})");
            out.call(rule, &Vec::from_iter(["g", &unit].into_iter().chain(last)));
        };
        if ids.len() <= SPELLED_OUT {
            return ids.iter().for_each(|id| call(self, id));
        }
        let ids = self.list("ids", &ids);
        self.open(&format!("for _, id in ipairs({ids}) do"));
        call(self, "id");
        self.close("end");
    }

    fn effect(&mut self, effect: &Effect, name: Option<&str>, grid: &Grid) {
        match effect {
            Effect::Message(text) => self.call("g:log", &[&quote(text)]),
            Effect::BringIn { units, at } => {
                let at = (!at.is_empty() && !units.is_empty()).then(|| self.hexes(grid, at));
                self.for_units("rules.bring_in", units, at.as_deref());
            }
            Effect::Release(units) => self.for_units("rules.release", units, None),
            Effect::Terrain { terrain, at } => {
                let at = self.hexes(grid, at);
                self.call("rules.change_terrain", &["g", &at, &quote(terrain)]);
            }
            Effect::Hexside { feature, present, at } => {
                let rule = if *present { "rules.add_hexside" } else { "rules.remove_hexside" };
                let pairs = at.iter().map(|side| side.hexes().map(|hex| quote(&grid.label(hex))));
                if at.len() <= SPELLED_OUT {
                    return pairs
                        .for_each(|[a, b]| self.call(rule, &["g", &a, &b, &quote(feature)]));
                }
                let pairs = self.list("hexsides", &Vec::from_iter(pairs.map(|pair| table(&pair))));
                self.open(&format!("for _, pair in ipairs({pairs}) do"));
                self.call(rule, &["g", "pair[1]", "pair[2]", &quote(feature)]);
                self.close("end");
            }
            Effect::Score { side, points } => {
                let (side, points, part) = (quote(side), points.to_string(), name.map(quote));
                let args = ["g", &side, &points].into_iter().chain(part.as_deref());
                self.call("rules.award", &Vec::from_iter(args));
            }
            Effect::SetFlag(flag) => self.line(&format!("{} = true", variable(flag))),
            Effect::Finish { level, winner } => {
                let reason = format!("{}: the game ends at once.", name.unwrap_or("An event"));
                let keys = [
                    ("winner", winner.as_ref()),
                    ("level", Some(level)),
                    ("reason", Some(&reason)),
                ];
                let keys = keys.map(|(key, text)| Some(format!("{key} = {}", quote(text?))));
                self.with_table("g:finish(", &Vec::from_iter(keys.into_iter().flatten()), ")");
            }
        }
    }
}

#[cfg(test)]
mod tests;
