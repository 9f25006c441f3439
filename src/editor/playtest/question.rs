//! The form that says what to find out, with how many games and which players.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::Ui;

use crate::ai::Level;
use crate::catalog::{Property, PropertyType};
use crate::editor::desk::Desk;
use crate::editor::dialogs::path::typed_path;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::{form, theme};
use crate::files::{Folder, Root};
use crate::game::{Game, Setup};
use crate::playtest::{Batch, Question, Study, Values};
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

/// The most games in one run.
const MOST_GAMES: u32 = 1_000_000;
/// The most games at each other level, which may be far slower.
const MOST_AT_OTHER_LEVELS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Balance,
    Against,
    Sweep,
    Tune,
}

const KINDS: [(Kind, &str); 4] = [
    (Kind::Balance, "Is it fair?"),
    (Kind::Against, "What did my change do?"),
    (Kind::Sweep, "What does a param do?"),
    (Kind::Tune, "Which value evens it?"),
];

/// What the scenario is compared with.
#[derive(Clone, Copy, PartialEq)]
enum Rival {
    Base,
    Stored,
    Other,
}

impl Rival {
    fn title(self) -> &'static str {
        match self {
            Rival::Base => "Its base",
            Rival::Stored => "The saved version",
            Rival::Other => "Another scenario",
        }
    }

    /// Those that there are, the likeliest first.
    fn all(document: &Document) -> Vec<Rival> {
        let stored = document.is_modified() && *document.root() != Root::Memory;
        let all = [document.base_name().map(|_| Rival::Base), stored.then_some(Rival::Stored)];
        all.into_iter().flatten().chain([Rival::Other]).collect()
    }

    /// Opens it, under a title that tells it from the `document`.
    fn open(self, document: &Document, path: PathBuf) -> Result<Document, Vec<Problem>> {
        let located = |folder: &Folder, problems: Vec<Problem>| -> Vec<Problem> {
            let locate = |it: Problem| {
                let message = format!("in the scenario to compare with, {}", it.message);
                Problem { file: folder.path_of(&it.file), message, spot: None, ..it }
            };
            problems.into_iter().filter(Problem::is_error).map(locate).collect()
        };
        let own = Folder::new(document.root().clone());
        let (opened, folder, aside) = match (self, document.base()) {
            (Rival::Base, Some(base)) => (base, own, "the base"),
            (Rival::Other, _) => {
                let (folder, main) = Document::locate(&path).map_err(|problem| vec![problem])?;
                (Document::read(folder.clone(), &main), folder, "the other")
            }
            _ => (document.as_stored(), own, "as saved"),
        };
        let mut other = opened.map_err(|problems| located(&folder, problems))?;
        Game::compile(&other, &Setup::default())
            .map_err(|problems| located(&Folder::new(other.root().clone()), problems))?;
        if other.scenario().title == document.scenario().title {
            other.apply(Edit::Title(format!("{} ({aside})", other.scenario().title)));
        }
        Ok(other)
    }
}

pub struct Form {
    kind: Kind,
    rival: Option<Rival>,
    path: String,
    param: String,
    values: String,
    games: u32,
    /// Whether to stop at a precision, and that in points.
    stops_early: bool,
    precision: u32,
    seed: u64,
    levels: BTreeMap<String, Level>,
    compares_levels: bool,
}

impl Default for Form {
    fn default() -> Form {
        Form {
            kind: Kind::Balance,
            rival: None,
            path: String::new(),
            param: String::new(),
            values: String::new(),
            games: 200,
            stops_early: false,
            precision: 5,
            seed: 1,
            levels: BTreeMap::new(),
            compares_levels: false,
        }
    }
}

/// The values that a param's declaration gives a sweep, in words.
fn declared(param: &Property) -> Option<String> {
    match (param.min, param.max) {
        _ if param.kind == PropertyType::Boolean => Some("false, true".into()),
        _ if !param.choices.is_empty() => Some("all its choices".into()),
        (Some(min), Some(max)) if param.kind != PropertyType::Integers => {
            Some(format!("{min}..{max}"))
        }
        _ => None,
    }
}

impl Form {
    fn rival(&self, document: &Document) -> Rival {
        let all = Rival::all(document);
        self.rival.filter(|rival| all.contains(rival)).unwrap_or(all[0])
    }

    /// The question that is chosen.
    pub fn title(&self) -> &'static str {
        KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, title)| title)
    }

    fn param<'a>(&self, desk: &'a Desk) -> Option<&'a Property> {
        let params = form::listed(&desk.checker.catalog.params);
        let chosen = params.iter().find(|param| param.name == self.param);
        chosen.or(params.iter().find(|it| declared(it).is_some())).or(params.first()).copied()
    }

    fn values(&self) -> Result<Values, String> {
        if self.values.trim().is_empty() { Ok(Values::Declared) } else { self.values.parse() }
    }

    /// What has to be filled in before any game can be played.
    pub fn lack(&self, desk: &Desk) -> Option<&'static str> {
        let is_other = self.rival(&desk.document) == Rival::Other;
        match (self.kind, self.param(desk), self.values()) {
            (Kind::Against, ..) if is_other && self.path.trim().is_empty() => {
                Some("Name the scenario to compare with.")
            }
            (Kind::Balance | Kind::Against, ..) => None,
            (_, None, _) => Some("The scripts declare no param."),
            (.., Err(_)) => Some("Mend the values to try."),
            (Kind::Sweep, Some(param), Ok(Values::Declared)) if declared(param).is_none() => {
                Some("Give the values to try.")
            }
            _ => None,
        }
    }

    /// The making of the study, which may read files and run scripts.
    pub fn plan(&self, desk: &Desk) -> impl FnOnce() -> Result<Study, Vec<Problem>> + use<> {
        let games = if self.stops_early { MOST_GAMES } else { self.games };
        let mut study = Study::new(desk.document.clone(), Batch::new(games.into(), self.seed));
        let level = |side| self.levels.get(side).copied().unwrap_or_default();
        study.batch.levels = desk.document.scenario().sides.iter().map(level).collect();
        study.until = self.stops_early.then(|| f64::from(self.precision) / 100.0);
        study.compare_levels = self.compares_levels.then(|| games.min(MOST_AT_OTHER_LEVELS).into());
        let param = self.param(desk).map(|param| param.name.clone()).unwrap_or_default();
        let (kind, values) = (self.kind, self.values().unwrap_or_default());
        let (rival, path) = (self.rival(&desk.document), typed_path(&self.path));
        move || {
            study.question = match kind {
                Kind::Balance => Question::Balance,
                Kind::Against => {
                    let document = rival.open(&study.document, path)?.into();
                    Question::Against { document, params: Default::default() }
                }
                Kind::Sweep => Question::Sweep { param, values },
                Kind::Tune => Question::Tune { param, values },
            };
            Ok(study)
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, picker: &dyn FilePicker) {
        ui.label(theme::title(ui, "Question"));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            KINDS
                .iter()
                .for_each(|(kind, title)| drop(ui.radio_value(&mut self.kind, *kind, *title)));
        });
        match self.kind {
            Kind::Balance => {}
            Kind::Against => self.rival_rows(ui, &desk.document, picker),
            Kind::Sweep | Kind::Tune => self.param_rows(ui, desk),
        }
        self.game_rows(ui);
        theme::section(ui, "Players");
        for (side, title) in desk.subject().sides() {
            let level = self.levels.get(side).copied().unwrap_or_default();
            let options = Level::ALL.iter().map(|level| (level.name(), level.name()));
            let row = |ui: &mut Ui| form::choice(ui, level.name(), options);
            let picked = ui.push_id(side, |ui| form::row(ui, title, "The computer's level.", row));
            self.levels.extend(picked.inner.and_then(|it| Some((side.into(), it.parse().ok()?))));
        }
        let help = format!(
            "Also plays up to {MOST_AT_OTHER_LEVELS} games at each other level, to see whether the \
             verdict depends on skill."
        );
        ui.checkbox(&mut self.compares_levels, "Try the other levels too").on_hover_text(help);
    }

    fn rival_rows(&mut self, ui: &mut Ui, document: &Document, picker: &dyn FilePicker) {
        let (all, rival) = (Rival::all(document), self.rival(document));
        let options = all.iter().map(|rival| (rival.title(), rival.title()));
        let help = "Both are played on the same seeds.";
        if let Some(title) =
            form::row(ui, "Against", help, |ui| form::choice(ui, rival.title(), options))
        {
            self.rival = all.iter().copied().find(|rival| rival.title() == title);
        }
        if rival == Rival::Other {
            let help = "A scenario's folder or YAML file, or a shipped name.";
            form::row(ui, "Scenario", help, |ui| {
                ui.add(form::text_box(&mut self.path));
                if ui.button("Browse…").clicked()
                    && let Some(path) = picker.pick("Compare with", &typed_path(&self.path))
                {
                    self.path = path.display().to_string();
                }
            });
        }
        if all.len() == 1 {
            theme::note(
                ui,
                "Once you change the scenario, you can compare it with its saved version.",
            );
        }
    }

    fn param_rows(&mut self, ui: &mut Ui, desk: &Desk) {
        let Some(param) = self.param(desk) else {
            return theme::note(ui, "A script declares a param with rules:declare(\"params\", …).");
        };
        let params = form::listed(&desk.checker.catalog.params);
        let options = params.iter().map(|param| (&*param.name, &*param.title));
        if let Some(name) =
            form::row(ui, "Param", &param.help, |ui| form::choice(ui, &param.name, options))
        {
            (self.param, self.values) = (name, String::new());
        }
        let help = "A list such as 1,2,5, or a range such as 2..10 or 0..1:0.25.";
        let usual = if self.kind == Kind::Tune { "a wide search" } else { "such as 1..9" };
        let hint = declared(param).unwrap_or(usual.into());
        let typed = |ui: &mut Ui| form::optional(ui, Some(&self.values), &hint);
        if let Some(values) = form::row(ui, "Values", help, typed) {
            self.values = values.unwrap_or_default();
        }
        if let Err(cause) = self.values() {
            ui.label(egui::RichText::new(cause).small().color(theme::of(ui).error));
        }
    }

    fn game_rows(&mut self, ui: &mut Ui) {
        theme::section(ui, "Games");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.stops_early, false, "So many");
            ui.selectable_value(&mut self.stops_early, true, "To a precision");
        });
        let (label, help, value, range) = match self.stops_early {
            true => (
                "± points",
                "Stops once each win rate, or each difference, is known this closely. \
                 ±5 takes about 400 games, and ±2 about 2,400.",
                &mut self.precision,
                1..=25,
            ),
            false => ("Games", "For each scenario or value.", &mut self.games, 1..=MOST_GAMES),
        };
        let typed = form::row(ui, label, help, |ui| form::whole_number(ui, *value, range));
        *value = typed.unwrap_or(*value);
        let parse = |text: &str| text.parse().map_err(|_| "Type a whole number, 0 or more.".into());
        let help = "The first game's. The same seed gives the same games.";
        let typed =
            form::row(ui, "Seed", help, |ui| form::parsed(ui, &self.seed.to_string(), "", parse));
        self.seed = typed.unwrap_or(self.seed);
    }
}
