//! A study's results as JSON. `docs/playtest.md` describes each key.

use serde_json::{Value as Json, json};

use super::{Heat, Notable, Results, Run};
use crate::state::json_number;

impl Results {
    /// What `playtest --json` prints.
    pub fn to_json(&self) -> Json {
        let main = self.main();
        let mut all = main.summary();
        join(&mut all, main.details());
        all["cancelled"] = self.was_cancelled.into();
        all["findings"] = self
            .findings()
            .iter()
            .map(|it| json!({ "topic": it.topic, "text": it.text }))
            .collect();
        if let Some(comparison) = self.comparison() {
            let difference = |side: usize| comparison.difference.get(side);
            let keys = json!({
                "difference": main.by_side(difference),
                "margin_difference": comparison.margin,
                "pairs": comparison.pairs,
                "too_close": !comparison.is_clear(),
                "games_needed": comparison.games_needed,
                "against": comparison.other.summary(),
            });
            join(&mut all, keys);
        }
        if let Some(param) = self.param() {
            let point = |(value, run): (&Json, &Run)| {
                let mut point = json!({ "value": value });
                join(&mut point, run.summary());
                point
            };
            let points: Json = self.sweep().into_iter().map(point).collect();
            all["sweep"] = json!({ "param": param, "points": points });
        }
        if let Some(tuning) = self.tuning() {
            all["tune"] = json!({
                "param": self.param(),
                "value": tuning.value,
                "even": tuning.is_even(),
                "lead": tuning.lead,
                "plausible": tuning.plausible,
                "check": tuning.check.summary(),
            });
        }
        if !self.levels.is_empty() {
            all["other_players"] = self.other_levels().into_iter().map(Run::summary).collect();
        }
        plain(&mut all);
        all
    }
}

fn join(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// Takes the decimal point off every whole number.
fn plain(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(plain),
        Json::Object(entries) => entries.values_mut().for_each(plain),
        Json::Number(number) if number.is_f64() => {
            *json = json_number(number.as_f64().unwrap_or(0.0))
        }
        _ => {}
    }
}

impl Run {
    fn by_side<T: serde::Serialize>(&self, value: impl Fn(usize) -> T) -> Json {
        let sides = self.scenario().sides.iter().enumerate();
        sides.map(|(side, name)| (name, json!(value(side)))).collect()
    }

    fn side_name(&self, side: Option<usize>) -> Option<&String> {
        side.map(|side| &self.scenario().sides[side])
    }

    /// What is given for every run.
    fn summary(&self) -> Json {
        let report = &self.report;
        let levels = self.levels().into_iter().map(|(winner, level, games)| {
            let (winner, rate) = (self.side_name(winner), report.rate(games));
            json!({ "winner": winner, "level": level, "games": games, "rate": rate })
        });
        let failures = report.failures.iter().map(|(seed, problem)| {
            let mend = problem.help.as_ref().map(|help| format!(". {help}")).unwrap_or_default();
            json!({
                "seed": seed,
                "stopped": problem.is_limit,
                "severity": problem.severity,
                "file": self.subject.files.path_of(&problem.file),
                "line": problem.line,
                "message": format!("{}{mend}", problem.message),
            })
        });
        let margin = report.margin().map(|margin| {
            let [least, lower, median, upper, most] = margin.quartiles;
            json!({
                "estimate": margin.mean,
                "low": margin.interval.map(|it| it.low),
                "high": margin.interval.map(|it| it.high),
                "deviation": margin.deviation,
                "min": least,
                "quartiles": [lower, median, upper],
                "max": most,
            })
        });
        let notable = Notable::ALL.iter().map(|which| (which.name(), report.notable(*which)));
        json!({
            "games": report.games,
            "wins": self.by_side(|side| report.wins[side]),
            "draws": report.draws,
            "errors": report.errors,
            "stopped": report.stopped,
            "moves": report.moves,
            "battles": report.battles,
            "title": self.scenario().title,
            "seed": self.batch.setup.seed,
            "players": self.by_side(|side| self.batch.level(side).name()),
            "params": self.batch.setup.params,
            "win_rates": self.by_side(|side| report.win_rate(side)),
            "draw_rate": report.rate(report.draws),
            "favoured": self.side_name(report.favoured()),
            "scores": self.by_side(|side| report.mean_score(side)),
            "margin": margin,
            "victory_levels": levels.collect::<Json>(),
            "decided_by_turn": report.decided_by(),
            "notable": notable.collect::<Json>(),
            "failures": failures.collect::<Json>(),
        })
    }

    /// What is given only for the scenario as it stands.
    fn details(&self) -> Json {
        let grid = &self.scenario().map.grid;
        let turns = self.report.turns().into_iter().map(|turn| {
            json!({
                "turn": turn.turn,
                "scores": self.by_side(|side| turn.scores[side].0),
                "deviations": self.by_side(|side| turn.scores[side].1),
                "ahead": self.by_side(|side| turn.ahead[side]),
                "decided": turn.decided,
            })
        });
        let hexes = Heat::ALL.iter().map(|heat| {
            let figures = self.report.heat(*heat, None).into_iter();
            (heat.name(), figures.map(|(hex, mean)| (grid.label(hex), mean)).collect::<Json>())
        });
        let objectives = self.objectives().into_iter().map(|objective| {
            json!({
                "at": grid.label(objective.hex),
                "place": objective.place,
                "held_by": self.side_name(objective.first),
                "fell": objective.fell,
                "held_at_end": self.by_side(|side| objective.held[side]),
            })
        });
        let events = self.events().into_iter();
        let units = self.units().into_iter().map(|record| {
            json!({
                "id": record.unit.id,
                "on_map": record.on_map,
                "moved": record.moved,
                "fought": record.fought,
                "lost": record.lost,
                "mattered": record.mattered,
            })
        });
        json!({
            "by_turn": turns.collect::<Json>(),
            "hexes": hexes.collect::<Json>(),
            "objectives": objectives.collect::<Json>(),
            "events": events.map(|(name, games)| json!({ "name": name, "games": games })).collect::<Json>(),
            "units": units.collect::<Json>(),
        })
    }
}
