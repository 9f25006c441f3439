//! A question about a scenario, and the runs that answer it.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::results::{Pairs, Series};
use super::running::Lab;
use super::subject::Subject;
use super::tune::Search;
use super::{Batch, Results, Run, Values, words};
use crate::ai::Level;
use crate::problem::Problem;
use crate::scenario::Document;
use crate::script::worded;

/// What to play, and what to find out.
#[derive(Clone)]
pub struct Study {
    pub document: Document,
    /// The scenario as it stands is always played first, with these games, params and players.
    pub batch: Batch,
    pub question: Question,
    /// Stops each run once half the width of every win rate's interval, or of every difference's,
    /// is no more than this. The batch's `games` is then the most that it plays.
    pub until: Option<f64>,
    /// Also plays this many games with every side at each other level.
    pub(crate) compare_levels: Option<u64>,
    /// Plays only this part of each run, counted from 1, of so many parts.
    pub(crate) shard: Option<(u64, u64)>,
}

#[derive(Clone, Default)]
pub enum Question {
    /// Who wins how often?
    #[default]
    Balance,
    /// How does it differ from this scenario? That gets the batch's players, those of its params
    /// that it declares, and then `params`.
    Against { document: Box<Document>, params: IndexMap<String, Json> },
    /// How do the win rates change with a param?
    Sweep { param: String, values: Values },
    /// Which value of a param is nearest to an even game?
    Tune { param: String, values: Values },
}

impl Study {
    pub fn new(document: Document, batch: Batch) -> Study {
        let question = Question::Balance;
        Study { document, batch, question, until: None, compare_levels: None, shard: None }
    }

    /// Plays on up to `jobs` threads, and waits for the end. It fails only if a scenario has errors
    /// or the question makes no sense. A game that fails is counted, and stops no other.
    pub fn run(&self, jobs: usize) -> Result<Results, Vec<Problem>> {
        Lab::default().conduct(self, jobs, &mut |_, _| {})
    }

    /// The numbers of the games that this process plays, of a run of so many.
    pub(super) fn share(&self, games: u64) -> Range<u64> {
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let edge = |part: u64| (u128::from(games) * u128::from(part) / u128::from(parts)) as u64;
        edge(part - 1)..edge(part)
    }

    /// The runs that are known before any game is played, and the search that adds to them.
    pub(super) fn plan(&self) -> Result<(Results, Option<Search>), Vec<Problem>> {
        let subject = Subject::load(&self.document)?;
        subject.check(&self.batch.setup).map_err(|problem| vec![problem])?;
        let main = Run::new(subject.scenario().title.clone(), &subject, self.batch.clone());
        let mut results = Results {
            runs: vec![main],
            pairs: None,
            series: None,
            levels: Vec::new(),
            until: self.until,
            was_cancelled: false,
        };
        let mut search = None;
        match &self.question {
            Question::Balance => {}
            Question::Against { document, params } => {
                results.plan_pair(&Subject::load(document)?, params).map_err(|it| vec![it])?;
            }
            Question::Sweep { param, values } | Question::Tune { param, values } => {
                let param = subject.param(param).map_err(|problem| vec![problem])?;
                let refuse = |text: String| vec![worded(subject.document.main_file(), &text)];
                let present = subject.value(param, &self.batch.setup);
                results.runs[0].name = words::setting(&param.name, &present);
                let first = if let Question::Tune { .. } = self.question {
                    let sides = subject.sides.len();
                    search
                        .insert(Search::new(param, values, &present, sides).map_err(refuse)?)
                        .first()
                } else {
                    values.list(param).map_err(refuse)?
                };
                let param = param.name.clone();
                results.series = Some(Series { param, present, points: Vec::new(), chosen: None });
                first.into_iter().for_each(|value| results.plan_value(value));
            }
        }
        self.compare_levels.into_iter().for_each(|games| results.plan_levels(games));
        Ok((results, search))
    }
}

impl Results {
    fn plan_pair(
        &mut self,
        other: &Arc<Subject>,
        params: &IndexMap<String, Json>,
    ) -> Result<(), Problem> {
        let main = &mut self.runs[0];
        let (own, theirs) = (&main.subject.scenario().sides, &other.scenario().sides);
        let places: Vec<usize> =
            own.iter().filter_map(|side| other.scenario().side_index(side)).collect();
        if places.len() != own.len() || own.len() != theirs.len() {
            let (own, theirs) = (own.join(", "), theirs.join(", "));
            let cause = format!("its sides are {own}, and the other scenario's are {theirs}");
            return Err(main
                .subject
                .error(cause)
                .with_help("Compare scenarios with the same sides."));
        }
        let mut batch = main.batch.clone();
        let seats = theirs.iter().filter_map(|side| main.scenario().side_index(side));
        batch.levels = seats.map(|side| main.batch.level(side)).collect();
        batch.setup.params.retain(|name, _| other.param(name).is_ok());
        batch.setup.params.extend(params.clone());
        other.check(&batch.setup)?;
        let are_same = main.subject.essence(&main.batch.setup) == other.essence(&batch.setup);

        let mut second = Run::new(other.scenario().title.clone(), other, batch);
        let has_one_title = main.name == second.name;
        for run in [&mut *main, &mut second].into_iter().filter(|_| !params.is_empty()) {
            let declared = params.keys().filter_map(|name| run.subject.param(name).ok());
            let values = declared
                .map(|it| words::setting(&it.name, &run.subject.value(it, &run.batch.setup)));
            let values = values.collect::<Vec<_>>().join(", ");
            if !values.is_empty() {
                run.name = if has_one_title { values } else { format!("{}, {values}", run.name) };
            }
        }
        if main.name == second.name {
            let names = main.subject.source_name().zip(other.source_name());
            let (own, theirs) = names.filter(|(a, b)| a != b).unwrap_or(("A".into(), "B".into()));
            main.name += &format!(" ({own})");
            second.name += &format!(" ({theirs})");
        }
        self.pairs = Some(Pairs {
            games: 0,
            margins: Default::default(),
            only: vec![[0; 2]; places.len()],
            places,
            are_same,
        });
        self.runs.push(second);
        Ok(())
    }

    /// A run like the first, with another value of the param.
    pub(super) fn run_with(&self, value: &Json) -> Run {
        let (main, param) = (self.main(), self.param().unwrap_or_default());
        let mut batch = main.batch.clone();
        batch.setup.params.insert(param.into(), value.clone());
        Run::new(words::setting(param, value), &main.subject, batch)
    }

    /// Adds a point to the series. The first run serves for the value that the scenario has.
    pub(super) fn plan_value(&mut self, value: Json) {
        let run = self.run_with(&value);
        let Some(series) = &mut self.series else { return };
        let index = if value == series.present { 0 } else { self.runs.len() };
        let is_greater =
            |(old, _): &(Json, _)| old.as_f64().zip(value.as_f64()).is_some_and(|(a, b)| a > b);
        let at = series.points.iter().position(is_greater).unwrap_or(series.points.len());
        series.points.insert(at, (value, index));
        self.runs.extend((index > 0).then_some(run));
    }

    fn plan_levels(&mut self, games: u64) {
        for level in Level::ALL {
            let main = self.main();
            let levels = vec![*level; main.batch.levels.len()];
            if levels != main.batch.levels {
                let batch = Batch { games, levels, setup: main.batch.setup.clone() };
                let run = Run::new(format!("{level} players"), &main.subject, batch);
                self.levels.push(self.runs.len());
                self.runs.push(run);
            }
        }
    }
}
