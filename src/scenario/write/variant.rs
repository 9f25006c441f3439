//! From an edited variant back to its file.
//!
//! Invariant: only the variant's own file changes. A key that can't be changed in place is written
//! afresh, and its old text is kept as a comment if it had anything of the designer's own.

use std::collections::BTreeMap;

use super::diff;
use super::difference::{Difference, KEYS, Manner, steps};
use super::emit::Out;
use super::layout;
use super::patch::Patch;
use super::splice::{self, Care};
use crate::problem::Problem;
use crate::scenario::Scenario;
use crate::scenario::source::{File, Parsed};
use crate::scenario::variant::base::Base;

/// The text of a variant that has no changes yet.
pub(in crate::scenario) fn fresh(base: &str) -> String {
    let format = Out::Raw(crate::scenario::source::FORMAT.to_string());
    Out::Table(vec![("format".into(), format), ("base".into(), Out::Text(base.into()))]).document()
}

/// The variant `original`, changed so that it makes its base into `target`.
pub(super) fn revise(original: &Parsed, base: &Base, target: &Scenario) -> Result<Parsed, Problem> {
    let mut target = target.clone();
    // With no script of the variant's own, the base's is no longer among the mods.
    if target.script.is_none() && target.mods.last() == base.scenario().script.as_ref() {
        target.script = target.mods.pop();
    }
    let (file, grid, wanted) = (original.source.main(), &target.map.grid, meaning(&target));
    let difference = Difference::new(base, &target);
    let old = Difference::new(base, &original.scenario).like(&file.root);
    let in_place = diff::keys(grid, &file.root, &old, &difference.like(&file.root));
    // The keys that are written afresh.
    let mut afresh: BTreeMap<&str, Manner> = BTreeMap::new();
    let read = |afresh: &BTreeMap<&str, Manner>, care| {
        let patch = |(key, patch): &(String, Patch)| match afresh.get(&**key) {
            None => (key.clone(), patch.clone()),
            Some(how) => match difference.key(key, *how) {
                out if out.is_empty() => (key.clone(), Patch::Remove),
                out => (key.clone(), Patch::Set(layout::finish(grid, &out))),
            },
        };
        let text = splice::file(file, &Patch::keys(in_place.iter().map(patch).collect()), care);
        let replaced = afresh.keys().filter(|_| care != Care::Afresh);
        let text = replaced.fold(text, |text, key| with_old_text(text, file, key));
        let parsed = original.variant_with(text)?;
        let wrong = differing(&meaning(&parsed.scenario), &wanted);
        Some((parsed, wrong))
    };
    loop {
        let mut wrong = Vec::new();
        for care in [Care::Usual, Care::Cautious] {
            match read(&afresh, care) {
                Some((parsed, keys)) if keys.is_empty() => return Ok(parsed),
                Some((_, keys)) => wrong = keys,
                None => {}
            }
        }
        // Only a map that is wrong keeps a scenario from being read at all.
        let Some(key) = wrong.into_iter().chain(["map"]).next() else { break };
        let how = match afresh.get(key) {
            None => Manner::Like(None),
            Some(Manner::Like(_)) => Manner::InFull,
            Some(Manner::InFull) => break,
        };
        afresh.insert(key, how);
        afresh.extend((key == "mods").then_some(("script", how)));
    }
    for key in &KEYS[2..] {
        afresh.entry(key).or_insert(Manner::Like(None));
    }
    let last = read(&afresh, Care::Afresh).filter(|(_, wrong)| wrong.is_empty());
    last.map(|(parsed, _)| parsed).ok_or_else(|| super::unwritable(&file.name))
}

/// Adds what the file had under a key as a comment, if more than its meaning would be lost.
fn with_old_text(mut text: String, file: &File, key: &str) -> String {
    let Some(entry) = file.root.entry(key) else { return text };
    let old = file.text.get(entry.key.span.start..entry.value.span.end).unwrap_or_default();
    if old.contains('#') || old.contains("x-") {
        let end = if file.text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines = old.split(['\n', '\u{85}', '\u{2028}', '\u{2029}']);
        text += &format!("{end}# This key was written again from:{end}");
        text.extend(lines.map(|line| format!("# {}{end}", line.replace('\r', ""))));
    }
    text
}

/// A scenario without what no game depends on: the order of hexsides, and how a route is cut into
/// chains.
fn meaning(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.map.hexsides.values_mut().for_each(|sides| sides.sort_unstable());
    for chains in scenario.map.routes.values_mut() {
        *chains = steps(chains).into_iter().map(|step| step.hexes().into()).collect();
        chains.sort_unstable();
        chains.dedup();
    }
    scenario
}

/// The keys under which two scenarios differ. Those that others depend on come first.
fn differing(read: &Scenario, wanted: &Scenario) -> Vec<&'static str> {
    let mut read = read.clone();
    let mut keys = Vec::new();
    let bounds = std::mem::replace(&mut read.map.bounds, wanted.map.bounds);
    keys.extend((read.map != wanted.map).then_some("map"));
    keys.extend((bounds != wanted.map.bounds).then_some("bounds"));
    macro_rules! compare {
        ($($field:ident $key:literal)+) => {
            // A new field doesn't compile until it is dealt with here.
            let Scenario { map: _, $($field),+ } = &read;
            $(keys.extend((*$field != wanted.$field).then_some($key));)+
        };
    }
    compare! {
        title "title" author "author" version "version" licence "licence" briefing "briefing"
        briefings "briefings" notes "notes" rules "rules" mods "mods" script "mods" sides "sides" turns "turns"
        calendar "calendar" params "params" units "units" tracks "tracks" markers "markers"
        owners "owners" objectives "objectives" exits "exits" victory_levels "victory"
        events "events" start "start"
    }
    keys
}
