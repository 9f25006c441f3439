//! What a change of grid would do, in words, and the button that does it.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use egui::{Button, Label, RichText, Ui};

use crate::editor::theme;
use crate::editor::tool::Subject;
use crate::hex::{Grid, Hexside, Regrid};
use crate::scenario::{Document, Edit, Losses, Scenario};

#[derive(Default)]
pub struct Forecast {
    /// The scenario's own scripts, by name, once they have been read.
    scripts: Option<BTreeMap<String, String>>,
    outcome: Option<Outcome>,
    mends_scripts: bool,
}

struct Outcome {
    regrid: Regrid,
    /// What is harmless, and what the designer must know.
    notes: Vec<String>,
    warnings: Vec<String>,
    /// The hexsides with a feature or a route whose hexes would no longer touch.
    broken: Vec<Hexside>,
    /// The scripts with the new numbers in them.
    mended: Vec<Edit>,
}

impl Forecast {
    pub fn read(&mut self, document: &Document) {
        self.scripts.get_or_insert_with(|| document.own_scripts());
    }

    pub fn broken(&self) -> &[Hexside] {
        self.outcome.as_ref().map_or(&[], |outcome| &outcome.broken)
    }

    /// Gives the edits if the change is made, and an empty list if it is given up.
    pub fn panel(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        regrid: Option<Regrid>,
        verb: &str,
    ) -> Option<Vec<Edit>> {
        if self.outcome.as_ref().map(|outcome| &outcome.regrid) != regrid.as_ref() {
            let scripts = self.scripts.iter().flatten();
            self.outcome = regrid.map(|regrid| Outcome::new(subject.scenario, scripts, regrid));
        }
        ui.add_space(2.0);
        let buttons = |ui: &mut Ui| {
            let button = ui.add_enabled(self.outcome.is_some(), theme::main_button(ui, verb));
            let reset = ui.add(Button::new("Reset")).on_hover_text("Go back to the map as it is.");
            (button.clicked(), reset.clicked())
        };
        let (is_made, is_reset) = ui.horizontal(buttons).inner;
        if let Some(Outcome { notes, warnings, mended, .. }) = &self.outcome {
            for warning in warnings {
                ui.add(
                    Label::new(RichText::new(warning).size(12.5).color(theme::of(ui).warning))
                        .wrap(),
                );
            }
            if !mended.is_empty() {
                let help = "Changes each hex number that stands alone between quotes.";
                ui.checkbox(&mut self.mends_scripts, "Renumber the scripts too")
                    .on_hover_text(help);
            }
            notes.iter().for_each(|note| theme::note(ui, note));
        }
        let Some(Outcome { regrid, mended, .. }) = self.outcome.take_if(|_| is_made) else {
            return is_reset.then(Vec::new);
        };
        let mended = mended.into_iter().filter(|_| self.mends_scripts);
        Some(mended.chain([Edit::Regrid(Box::new(regrid))]).collect())
    }
}

impl Outcome {
    fn new<'a>(
        scenario: &Scenario,
        scripts: impl Iterator<Item = (&'a String, &'a String)>,
        regrid: Regrid,
    ) -> Outcome {
        let (map, losses) = (&scenario.map, scenario.regridded(&regrid).1);
        let (mut notes, mut warnings, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        if regrid.keeps_neighbors() {
            notes.push("Hexes that touch now will still touch.".into());
        } else {
            warnings.push(
                "This changes which hexes touch. Each keeps its column and row, so distances change too."
                    .into(),
            );
            let steps = map.routes.values().flatten().flat_map(|chain| chain.array_windows());
            broken.extend(steps.filter_map(|[a, b]| Hexside::new(*a, *b)));
            broken.extend(map.hexsides.values().flatten());
            broken.retain(|side| regrid.hexside(*side).is_none());
        }
        if losses == Losses::default() {
            notes.push("Nothing is removed.".into());
        }
        warnings.extend(sentences(scenario, &losses));
        notes.push(match regrid.relabelled() {
            Some([old, new]) => format!("Numbers change: {old} becomes {new}."),
            None => "Every hex keeps its number.".into(),
        });
        let mut mended = Vec::new();
        for (name, text) in scripts {
            let (warning, new) = renumber(name, text, &map.grid, &regrid);
            warnings.extend(warning);
            mended
                .extend((new != *text).then(|| Edit::ScriptText { name: name.clone(), text: new }));
        }
        Outcome { regrid, notes, warnings, broken, mended }
    }
}

fn sentences(scenario: &Scenario, losses: &Losses) -> impl Iterator<Item = String> {
    let titles: HashMap<_, _> =
        scenario.units.iter().map(|unit| (&unit.id, unit.title())).collect();
    let counts =
        losses.counts.iter().map(|(names, n)| format!("{n} {}", names[usize::from(*n > 1)]));
    let lists = [
        ("Removes", counts.collect::<Vec<_>>(), usize::MAX),
        ("Removes all of", losses.places.clone(), 4),
        ("Leaves unplaced:", losses.unplaced.iter().map(|id| titles[id].into()).collect(), 4),
    ];
    lists
        .into_iter()
        .filter(|(_, list, _)| !list.is_empty())
        .map(|(start, list, most)| format!("{start} {}.", crate::words::short_list(list, most)))
}

/// Where a script has letters and digits, and nothing else, between quotes.
fn quoted_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices(['"', '\'']).filter_map(|(at, quote)| {
        let length = text[at + 1..].find(|c: char| !c.is_ascii_alphanumeric())?;
        text[at + 1 + length..].starts_with(quote).then_some(at + 1..at + 1 + length)
    })
}

/// A warning if a script names hexes that get other numbers or are cut off, and the script with
/// the new numbers.
fn renumber(name: &str, text: &str, grid: &Grid, regrid: &Regrid) -> (Option<String>, String) {
    let (mut new, mut copied) = (String::new(), 0);
    let (mut first, mut changed, mut cut) = (None, 0, 0);
    for span in quoted_words(text) {
        let Ok(hex) = grid.parse(&text[span.clone()]) else { continue };
        match regrid.hex(hex).map(|hex| regrid.grid().label(hex)) {
            Some(label) if label == grid.label(hex) => continue,
            Some(label) => {
                new.extend([&text[copied..span.start], &label]);
                (copied, changed) = (span.end, changed + 1);
            }
            None => cut += 1,
        }
        first.get_or_insert(span);
    }
    let warning = first.map(|span| {
        let line = text[..span.start].matches('\n').count() + 1;
        let fates = [(changed, "renumbered"), (cut, "cut off")].into_iter().filter(|(n, _)| *n > 0);
        let fates: Vec<_> = fates.map(|(count, fate)| format!("{count} will be {fate}")).collect();
        format!(
            "{name} names hexes, such as {} on line {line}: {}.",
            &text[span],
            fates.join(" and ")
        )
    });
    (warning, new + &text[copied..])
}
