//! Warnings about scripts that load, but will not do what their author meant.

mod members;
mod names;

use std::collections::HashSet;

use super::load::Rules;
use super::sandbox::defined_at;
use super::source::Source;
use crate::files::SHIPPED;
use crate::problem::{Problem, Spot};
use crate::scenario::Document;

/// For each rule that the core calls, another that it needs beside it, and what goes wrong without.
const COMPANIONS: [(&str, &str, &str); 6] = [
    ("reach", "step_cost", "no move can be priced"),
    ("reach", "outlook", "the computer moves and fights at random"),
    ("check_attack", "outlook", "the computer moves and fights at random"),
    ("check_attack", "propose_attacks", "no attack is ever offered"),
    ("check_attack", "assess_attack", "an attack has no odds"),
    ("check_attack", "resolve_attack", "an attack has no odds"),
];

/// The rules that the core calls and `scripts/std` does not define.
const CALLED_BY_THE_CORE: [&str; 10] = [
    "reach",
    "step_cost",
    "zone_reaches",
    "check_attack",
    "propose_attacks",
    "assess_attack",
    "resolve_attack",
    "forget_attacks",
    "outlook",
    "check_setup",
];

/// Whether one name is a slip of the fingers away from another.
fn is_slip(name: &str, other: &str) -> bool {
    other != name && strsim::osa_distance(name, other) <= 1 + name.len() / 10
}

impl Rules {
    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        if self.phases.len() == 1 {
            let problem = Problem::warning(
                &self.rule_set_file,
                "the rules have no phases, so nobody gets to play",
            );
            warnings.push(problem.at_line(1).with_help("Set out a turn with rules:sequence."));
        }
        let mut missing: Vec<_> = COMPANIONS
            .iter()
            .filter(|(rule, other, _)| {
                self.named.contains_key(*rule) && !self.named.contains_key(*other)
            })
            .collect();
        missing.dedup_by_key(|(_, other, _)| *other);
        for (rule, other, harm) in missing {
            let cause = format!("there is a rules.{rule} but no rules.{other}, so {harm}");
            warnings.push(
                self.warning_at(rule, cause).with_help("Define it as the Lua API describes."),
            );
        }
        warnings.extend(self.misspelt_rules());
        warnings.extend(self.replaced_rules());
        warnings
    }

    /// A warning if `scenario.lua` lies beside `scenario.yaml`, and nothing loads it.
    pub fn unused_script(&self, document: &Document) -> Option<Problem> {
        const SCRIPT: &str = "scenario.lua";
        let loaded = self.sandbox.scripts.loaded.borrow();
        let is_unused = document.main_file() == "scenario.yaml"
            && document.scenario().script.is_none()
            && !loaded.keys().any(|file| file.eq_ignore_ascii_case(SCRIPT))
            && document.text(SCRIPT).is_ok_and(|text| !text.trim().is_empty());
        is_unused.then(|| {
            let cause = format!("{SCRIPT} is never run, as the scenario names no script");
            Problem::warning(document.main_file(), cause)
                .at_line(document.line_of_key("script").or(document.line_of_key("rules")))
                .with_help(format!("Add the line script: {SCRIPT}, or remove the file."))
                .about(Spot::Settings)
        })
    }

    /// Whether the designer's scripts wrap or define a rule.
    pub fn is_changed(&self, rule: &str) -> bool {
        let changes = self.sandbox.scripts.changes.borrow();
        let place = self.named.get(rule).and_then(defined_at);
        changes.iter().any(|change| change.name == rule)
            || place.is_some_and(|(file, _)| !file.starts_with(SHIPPED))
    }

    /// Every name and quoted text in the designer's scripts, outside their comments.
    pub fn own_words(&self) -> HashSet<String> {
        let mut words = HashSet::new();
        let texts = self.sandbox.scripts.loaded.borrow();
        for (file, text) in texts.iter().filter(|(file, _)| !file.starts_with(SHIPPED)) {
            let source = Source::new(file, text);
            let word = |at| source.literal(at).unwrap_or(source.word(at)).to_owned();
            words.extend((0..source.tokens.len()).map(word));
        }
        words
    }

    fn warning_at(&self, rule: &str, cause: String) -> Problem {
        let (file, line) =
            self.named.get(rule).and_then(defined_at).unwrap_or((self.rule_set_file.clone(), 1));
        Problem::warning(file, cause).at_line(line)
    }

    /// The shipped rules that a mod or a scenario's script defines again, as if they were new.
    fn replaced_rules(&self) -> Vec<Problem> {
        let scripts = &self.sandbox.scripts;
        let (names, texts) = (scripts.rule_names.borrow(), scripts.loaded.borrow());
        let warning = |name: &String| {
            let (file, _) = defined_at(&self.named[name])?;
            let heading = format!("function rules.{name}(");
            let is_own = !file.starts_with(SHIPPED) && self.rule_set_file.starts_with(SHIPPED);
            texts.get(&file).filter(|text| is_own && text.contains(&heading))?;
            texts
                .iter()
                .find(|(file, text)| file.starts_with(SHIPPED) && text.contains(&heading))?;
            let cause = format!("this replaces the rule \"{name}\", and every wrap of it so far");
            let help = "To change that rule, use rules:wrap. Otherwise give yours another name.";
            Some(self.warning_at(name, cause).with_help(help))
        };
        names.iter().filter_map(warning).collect()
    }

    /// The designer's rules that no script names again, and that are a slip away from another.
    fn misspelt_rules(&self) -> Vec<Problem> {
        let scripts = &self.sandbox.scripts;
        let (names, texts) = (scripts.rule_names.borrow(), scripts.loaded.borrow());
        let is_designers = |name: &&String| {
            defined_at(&self.named[*name]).is_some_and(|(file, _)| !file.starts_with(SHIPPED))
        };
        let is_unused = |name: &str| {
            let words = texts
                .values()
                .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
            !CALLED_BY_THE_CORE.contains(&name)
                && words.filter(|word| *word == name).nth(1).is_none()
        };
        let warning = |name: &String| {
            let mut others = names.iter().map(String::as_str).chain(CALLED_BY_THE_CORE);
            let meant = others.find(|other| is_slip(name, other)).filter(|_| is_unused(name))?;
            Some(
                self.warning_at(name, format!("nothing calls rules.{name}"))
                    .with_help(format!("Did you mean \"{meant}\"?")),
            )
        };
        names.iter().filter(is_designers).filter_map(warning).collect()
    }
}
