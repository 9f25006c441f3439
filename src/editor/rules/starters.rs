//! The wraps and patches that can be started from the lines of a shipped script.
//!
//! Invariant: what is written changes nothing until it is edited. So a patch holds the values that
//! are in force, after any other patch, and not those on the line.

use std::ops::Range;

use crate::problem::Problem;
use crate::scenario::Document;
use crate::script::source::lexer::{Kind, quote, tokens};
use crate::script::source::{Api, Entry, Source, before};
use crate::script::{Row, Rules};

#[derive(Clone)]
pub(super) struct Starter {
    pub line: u32,
    pub change: Change,
}

#[derive(Clone)]
pub(super) enum Change {
    Wrap(Entry),
    Patch(Patch),
}

#[derive(Clone)]
pub(super) struct Patch {
    chart: String,
    rows: Vec<Row>,
    part: Part,
}

#[derive(Clone, PartialEq)]
enum Part {
    Chart,
    Row,
    Value(String),
}

/// Lua for the end of the scenario's script.
pub(super) struct Addition {
    pub lua: String,
    /// The bytes that are likeliest to be typed over.
    pub selected: Range<usize>,
}

impl Starter {
    pub fn verb(&self) -> &'static str {
        if matches!(self.change, Change::Wrap(_)) { "Wrap" } else { "Patch" }
    }

    pub fn title(&self) -> String {
        let what = match &self.change {
            Change::Wrap(rule) => rule.name.clone(),
            Change::Patch(Patch { chart, rows, part }) => match (part, rows.first()) {
                (Part::Row, Some(row)) => format!("{chart} {row}"),
                (Part::Value(key), Some(row)) => format!("{chart} {row} {key}"),
                _ => chart.clone(),
            },
        };
        format!("{} {what}", self.verb())
    }

    pub fn help(&self) -> &'static str {
        match self.change {
            Change::Wrap(_) => {
                "Adds a function round this rule to the scenario's script, for you to change."
            }
            Change::Patch(_) => {
                "Copies the present values to the scenario's script, for you to change."
            }
        }
    }

    /// Whether its button shows only while its line is pointed at.
    pub fn is_minor(&self) -> bool {
        matches!(self.change, Change::Patch(Patch { part: Part::Value(_), .. }))
    }
}

/// One at most for each line, in order.
pub(super) fn of(source: &Source, api: &Api) -> Vec<Starter> {
    let wrap = |line, rule: &Entry| Starter { line, change: Change::Wrap(rule.clone()) };
    let defined = api.rules().filter(|rule| rule.file == source.name);
    let mut starters: Vec<Starter> = defined.map(|rule| wrap(rule.line, rule)).collect();
    let calls =
        |name| source.calls_with_text(name).filter(|(at, _)| source.word(before(*at)) == ":");
    for (at, name) in calls("wrap") {
        starters.extend(api.member("Rules", name).map(|rule| wrap(source.line_of(at), rule)));
    }
    for (at, chart) in
        calls("chart").chain(calls("declare")).filter(|(at, _)| source.word(at + 4) == "{")
    {
        let patch = |at, rows, part| {
            let change = Change::Patch(Patch { chart: chart.into(), rows, part });
            Starter { line: source.line_of(at), change }
        };
        let rows = rows(source, at + 4, source.word(at) == "declare");
        starters.push(patch(at, rows.iter().map(|row| row.1.clone()).collect(), Part::Chart));
        for (start, row) in rows {
            // A declared row is known by its name, so its button stands there.
            let named = value_of(source, start, "name").filter(|_| source.word(start) == "{");
            starters.push(patch(named.unwrap_or(start), vec![row.clone()], Part::Row));
            let keys = source
                .items(start)
                .filter(|key| source.word(start) == "{" && source.word(key + 1) == "=");
            for key in keys.filter(|key| {
                source.is(key + 2, Kind::Number) || matches!(source.word(key + 2), "true" | "false")
            }) {
                starters.push(patch(key, vec![row.clone()], Part::Value(source.word(key).into())));
            }
        }
    }
    starters.sort_by_key(|starter| starter.line);
    starters.dedup_by_key(|starter| starter.line);
    starters
}

/// The token of the value that a key has in the table which opens at a token.
fn value_of(source: &Source, table: usize, key: &str) -> Option<usize> {
    source
        .items(table)
        .find(|at| source.word(*at) == key && source.word(at + 1) == "=")
        .map(|at| at + 2)
}

/// The first token of each row of a table, and what the row is called.
fn rows(source: &Source, table: usize, are_declared: bool) -> Vec<(usize, Row)> {
    let mut listed = 0;
    let mut row = |at: usize| {
        Some(match source.word(at) {
            _ if are_declared => Row::Named(source.literal(value_of(source, at, "name")?)?.into()),
            "[" => match source.literal(at + 1) {
                Some(name) => Row::Named(name.into()),
                None => Row::Numbered(source.word(at + 1).parse().ok()?),
            },
            name if source.word(at + 1) == "=" => Row::Named(name.into()),
            _ => {
                listed += 1;
                Row::Numbered(listed)
            }
        })
    };
    source.items(table).filter_map(|at| Some((at, row(at)?))).collect()
}

pub(super) fn wrap(rule: &Entry) -> Addition {
    let names: Vec<&str> = rule.params.iter().map(|param| &*param.name).collect();
    let (all, passed) = ([&["inner"], &names[..]].concat().join(", "), names.join(", "));
    let head = format!("rules:wrap({}, function({all})\n  ", quote(&rule.name));
    let lua = format!("{head}return inner({passed})\nend)\n");
    Addition { lua, selected: head.len()..head.len() }
}

impl Patch {
    /// Loads the rules to find the present values, so it is not for the window's thread.
    pub fn write(&self, document: &Document) -> Result<Addition, Problem> {
        let rules = Rules::load(document, document.folder()?).map_err(|mut all| all.remove(0))?;
        let key = if let Part::Value(key) = &self.part { Some(&**key) } else { None };
        let lua = rules.patch_as_it_is(&self.chart, &self.rows, key).map_err(|problem| *problem)?;
        let values = || {
            let pairs = tokens(&lua).zip(tokens(&lua).skip(1)).skip(6);
            pairs
                .filter(|(last, _)| matches!(&lua[last.start..last.end], "=" | "{"))
                .map(|pair| pair.1)
        };
        let first = |kind| values().find(|token| token.kind == kind);
        let inside = || first(Kind::Text).map(|token| token.start + 1..token.end - 1);
        let value =
            first(Kind::Number).or(first(Kind::Keyword)).map(|token| token.start..token.end);
        Ok(Addition { selected: value.or_else(inside).unwrap_or_default(), lua })
    }
}

#[cfg(test)]
mod tests {
    use super::super::library::Library;
    use super::*;
    use crate::ai::{Level, Player};
    use crate::game::{Game, Setup, check};
    use crate::scenario::Edit;

    fn with_script(text: String) -> Document {
        let mut document = Document::open("mill-creek".as_ref()).unwrap();
        document.apply(Edit::Script(Some("own.lua".into())));
        document.apply(Edit::ScriptText { name: "own.lua".into(), text });
        document
    }

    fn all_changes(document: &Document) -> Vec<Change> {
        let mut library = Library::default();
        library.refresh(document);
        library.shipped().flat_map(|source| of(source, &library.api)).map(|s| s.change).collect()
    }

    /// The text of every chart, and the names of the charts and of the rules.
    fn loaded(document: &Document) -> [String; 3] {
        let mut game = Game::at_set_up(document, &Setup::default()).unwrap();
        let mut said = |lua| format!("{:?}", game.try_lua(lua));
        [
            said(
                "for _, chart in pairs(rules.charts) do for key, row in pairs(chart) do print(key, row) end end",
            ),
            said(
                "for name, chart in pairs(rules.charts) do if next(chart) then print('@' .. name .. '@') end end",
            ),
            said(
                "for name, rule in pairs(rules) do if type(rule) == 'function' then print(name, rule) end end",
            ),
        ]
    }

    #[test]
    fn a_wrap_of_every_shipped_rule_plays_the_same_game() {
        let plain = with_script(String::new());
        let wraps = all_changes(&plain).into_iter().filter_map(|change| match change {
            Change::Wrap(rule) => Some(wrap(&rule).lua),
            Change::Patch(_) => None,
        });
        let wrapped = with_script(wraps.collect());
        assert_eq!(check(&wrapped).problems, []);
        let text = wrapped.text("own.lua").unwrap();
        let rules = &loaded(&plain)[2];
        let shipped: Vec<&str> =
            rules.split("Printed(\"").filter(|rule| rule.contains("<shipped>")).collect();
        assert!(shipped.len() > 50);
        for name in shipped.iter().filter_map(|rule| rule.split(' ').next()) {
            assert!(text.contains(&format!("wrap(\"{name}\"")), "{name} has no button");
        }
        for seed in 0..2 {
            let [before, after] = [&plain, &wrapped].map(|document| {
                let mut game = Game::start(document, &Setup::with_seed(seed)).unwrap();
                let mut player = Player::new(Level::Quick, seed, 0);
                while game.decision().is_some() {
                    let answer = player.choose(&mut game).unwrap();
                    game.answer(answer).unwrap();
                }
                (game.log(), game.result())
            });
            assert_eq!(before, after);
        }
    }

    #[test]
    fn a_patch_of_any_shipped_chart_row_or_value_leaves_the_charts_as_they_were() {
        let earlier = r#"rules:patch("terrain", { forest = { cost = 2.5 } })
            rules:patch("crt", { ["3-1"] = { [6] = "Dr" } })
            rules:patch("params", { stacking = 3 })"#;
        let plain = with_script(earlier.into());
        let [charts, names, _] = loaded(&plain);
        let mut all = String::new();
        for change in all_changes(&plain) {
            let Change::Patch(patch) = change else { continue };
            let Addition { lua, selected } = patch.write(&plain).unwrap();
            assert!(lua.contains('='), "{lua} holds no value");
            assert!(!selected.is_empty() || lua.contains("= {}"), "{lua} has nothing selected");
            assert_eq!(loaded(&with_script(format!("{earlier}\n{lua}")))[0], charts, "{lua}");
            all += &lua;
        }
        assert_eq!(check(&with_script(all.clone())).catalog, check(&plain).catalog);
        for name in names.split('@').skip(1).step_by(2) {
            assert!(all.contains(&format!("patch(\"{name}\"")), "{name} has no button");
        }
    }
}
