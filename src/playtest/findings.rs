//! What a study found, in plain words.
//!
//! Invariant: nothing is called a difference that chance would explain, and the findings always
//! say who played.

use super::report::USUALLY;
use super::words::{self, count, list, percent, rate};
use super::{Comparison, Estimate, Results, Run};
use crate::ai::Level;

/// Half the width of a win rate's interval, beyond which it is too rough to show an even game.
const ROUGH: f64 = 0.15;

const CHANGES: &str = "The verdict changes with the players' level";

/// One thing that a study found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub topic: Topic,
    /// One or more sentences.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// The study was cancelled, or did not reach the precision that was asked.
    Incomplete,
    /// A scenario has warnings, and so may not be the game that was meant.
    Warnings,
    Difference,
    Tuning,
    Sweep,
    Balance,
    Failures,
    Decided,
    Objectives,
    Events,
    Units,
    Levels,
    Players,
}

impl Finding {
    /// Its first sentence, and the rest.
    pub(crate) fn parts(&self) -> (&str, &str) {
        const OPENINGS: [&str; 3] = [". Of ", ". On the same ", ". In "];
        let text = self.text.as_str();
        let at = OPENINGS.iter().filter_map(|opening| text.rfind(opening)).max();
        at.map_or((text, ""), |at| (&text[..=at], &text[at + 2..]))
    }
}

impl Topic {
    /// Whether it casts doubt on the answer, and so comes before it.
    pub(crate) fn is_caution(self) -> bool {
        matches!(self, Topic::Incomplete | Topic::Warnings)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Topic::Incomplete => "Incomplete",
            Topic::Warnings => "Warnings",
            Topic::Difference => "Difference",
            Topic::Tuning => "Tuning",
            Topic::Sweep => "Sweep",
            Topic::Balance => "Balance",
            Topic::Failures => "Failures",
            Topic::Decided => "Suspense",
            Topic::Objectives => "Objectives",
            Topic::Events => "Events",
            Topic::Units => "Units",
            Topic::Levels => "Skill",
            Topic::Players => "Players",
        }
    }
}

impl Results {
    /// The answer to the study's question comes first, after any word that casts doubt on it.
    pub(crate) fn findings(&self) -> Vec<Finding> {
        let main = self.main();
        let other = self.comparison().map(|it| it.other);
        let other = other.filter(|run| run.subject.warnings() != main.subject.warnings());
        let mut all = vec![
            (Topic::Incomplete, self.incomplete()),
            (Topic::Warnings, warnings(main, &main.scenario().title)),
            (Topic::Warnings, other.and_then(|run| warnings(run, "The scenario to compare with"))),
            (Topic::Difference, self.comparison().map(|it| difference(main, &it))),
            (Topic::Tuning, self.tuned()),
            (Topic::Sweep, self.swept()),
            (Topic::Balance, Some(self.balance())),
            (Topic::Failures, self.failures()),
        ];
        if main.report.finished() > 0 {
            all.extend([
                (Topic::Decided, decided(main)),
                (Topic::Objectives, objectives(main)),
                (Topic::Events, events(main)),
                (Topic::Units, idle_units(main)),
                (Topic::Units, seldom_units(main)),
                (Topic::Units, absent_units(main)),
                (Topic::Levels, Some(self.by_level())),
            ]);
        }
        let players = format!(
            "The computer played, at the level {}. Its results are evidence of the balance between \
             people, not proof.",
            main.who_played()
        );
        all.push((Topic::Players, Some(players)));
        all.into_iter().filter_map(|(topic, text)| Some(Finding { topic, text: text? })).collect()
    }

    fn incomplete(&self) -> Option<String> {
        if self.was_cancelled {
            let games = count(self.runs.iter().map(|run| run.report.games).sum::<u64>(), "game");
            return Some(format!(
                "The playtest was cancelled before it had its answer. This is the result of its {games}."
            ));
        }
        let (wanted, (reached, _)) = (self.until?, self.precision(0));
        (reached > wanted && self.main().report.finished() > 0).then(|| {
            format!(
                "The precision of ±{}% was not reached: after {} it is ±{:.1}%.",
                crate::state::number_text(wanted * 100.0),
                count(self.main().report.games, "game"),
                reached * 100.0
            )
        })
    }

    fn balance(&self) -> String {
        let (main, report) = (self.main(), &self.main().report);
        let rates: Vec<_> =
            (0..report.wins.len()).filter_map(|side| report.win_rate(side)).collect();
        if rates.is_empty() {
            return "No game was finished, so there is no verdict.".into();
        }
        let sides = &main.subject.sides;
        let verdict = match report.favoured() {
            Some(side) if rates[side].low > 0.9 => format!("{} nearly always wins", sides[side]),
            Some(side) => format!("{} is favoured", sides[side]),
            None if sides.len() == 1 => "There is only one side".into(),
            None if report.draws == report.finished() => "No side ever wins".into(),
            None if rates.iter().any(|rate| rate.precision() > ROUGH) => {
                "It takes more games to tell whether a side is favoured".into()
            }
            None => "No side is clearly favoured".into(),
        };
        let wins = sides.iter().zip(rates).map(|(side, won)| format!("{side} wins {}", rate(won)));
        let draws = report.rate(report.draws).filter(|_| report.draws > 0);
        let draws = draws.map(|draws| format!("; {} are drawn", percent(draws.estimate)));
        let which = match self.pairs.is_some() || self.series.is_some() {
            true => format!(" with {}", main.name),
            false => String::new(),
        };
        let games = count(report.finished(), "game");
        format!("{verdict}{which}. Of {games}, {}{}.", list(wins), draws.unwrap_or_default())
    }

    fn failures(&self) -> Option<String> {
        let failed = self.runs.iter().filter(|run| run.report.errors > 0).map(|run| {
            let report = &run.report;
            let kinds = [
                (report.errors - report.stopped, "failed"),
                (report.stopped, "stopped at a limit"),
            ];
            let kinds = kinds.iter().filter(|(games, _)| *games > 0);
            let kinds = list(kinds.map(|(games, how)| format!("{} {how}", count(*games, "game"))));
            let which = if self.runs.len() > 1 { format!(" with {}", run.name) } else { "".into() };
            let seed = report.failures.keys().next().copied().unwrap_or_default();
            format!("{kinds}{which} (the first has seed {seed})")
        });
        let failed = Some(list(failed)).filter(|text| !text.is_empty())?;
        Some(format!("{failed}. Such games are left out of every rate, which may bias it."))
    }

    fn swept(&self) -> Option<String> {
        let (param, index) =
            (self.param()?, self.most_affected(self.sweep().iter().map(|it| it.1)));
        let side = &self.main().subject.sides[index];
        let points = self.sweep().into_iter();
        let rates: Vec<_> = points
            .filter_map(|(value, run)| Some((words::value(value), run.report.win_rate(index)?)))
            .collect();
        let by_rate =
            |a: &&(_, Estimate), b: &&(_, Estimate)| a.1.estimate.total_cmp(&b.1.estimate);
        let ((at_least, least), (at_most, most)) =
            rates.iter().min_by(by_rate).zip(rates.iter().max_by(by_rate))?;
        let (from, to) = (percent(least.estimate), percent(most.estimate));
        let clearly = |rises: bool| {
            let mut steps = rates.windows(2).map(|pair| [pair[0].1, pair[1].1]);
            steps.any(|[a, b]| if rises { a.high < b.low } else { b.high < a.low })
        };
        let is_ordered = self.sweep().iter().all(|(value, _)| value.is_number());
        let quirk = match is_ordered && clearly(true) && clearly(false) {
            true => {
                " They both rise and fall, which may be a quirk of these players: try another level."
            }
            false => "",
        };
        (rates.len() > 1).then(|| match least.high < most.low {
            true => format!("{param} matters: {side}'s wins go from {from} at {at_least} to {to} at {at_most}.{quirk}"),
            false if from == to => format!("{side} wins {from} at every value of {param} that was tried."),
            false => format!(
                "{param} makes no clear difference: {side} wins from {from} to {to}, and the intervals all overlap."
            ),
        })
    }

    fn tuned(&self) -> Option<String> {
        let (param, tuning) = (self.param()?, self.tuning()?);
        let (chosen, check) = (words::setting(param, tuning.value), &tuning.check.report);
        let Some(lead) = tuning.lead else {
            return Some(format!(
                "{chosen} came nearest to an even game, but that was not checked."
            ));
        };
        let sides = &self.main().subject.sides;
        let wins = sides.iter().zip(0..).filter_map(|(name, side)| {
            Some(format!("{name} wins {}", percent(check.win_rate(side)?.estimate)))
        });
        let fresh = format!(
            "In {} on fresh seeds, {}: {}'s lead is {}.",
            count(check.finished(), "game"),
            list(wins),
            sides[0],
            words::difference(lead)
        );
        let others = tuning.plausible.iter().filter(|value| **value != tuning.value);
        let others = match list(others.map(|value| words::value(value))) {
            none if none.is_empty() => "Every other value tried clearly favours a side.".into(),
            some => {
                format!("These games cannot rule out {some} either; more would narrow the choice.")
            }
        };
        let tried = self.sweep();
        let is_at_end =
            [tried.first(), tried.last()].into_iter().flatten().any(|it| it.0 == tuning.value);
        let limits = self.main().subject.param(param).map_or([None; 2], |it| [it.min, it.max]);
        let could_go_on = tuning.value.as_f64().is_some_and(|it| !limits.contains(&Some(it)));
        let beyond = match is_at_end && could_go_on {
            true => " It is at one end of the values tried, so one beyond may be nearer.",
            false => "",
        };
        let verdict = match check.favoured() {
            None if lead.precision() > 2.0 * ROUGH => format!(
                "{chosen} came nearest to an even game, but it takes more games to tell. {fresh} {others}"
            ),
            None => format!("{chosen} is nearest to an even game. {fresh} {others}"),
            Some(side) if tuning.plausible.is_empty() => format!(
                "No value tried gives an even game. The nearest is {chosen}, which still favours {}. {fresh}",
                sides[side]
            ),
            Some(side) => format!(
                "{chosen} came nearest to an even game, but on a second look it favours {}. {fresh} {others}",
                sides[side]
            ),
        };
        Some(verdict + beyond)
    }

    fn by_level(&self) -> String {
        if self.levels.is_empty() {
            return "Whether the verdict changes with the players' level was not tried. To find \
                    out, compare levels (--compare-levels)."
                .into();
        }
        let (main, sides) = (self.main(), &self.main().subject.sides);
        let runs = [main].into_iter().chain(self.other_levels());
        let shown = self.most_affected(runs.clone());
        let runs: Vec<(&Run, Estimate)> =
            runs.filter_map(|run| Some((run, run.report.win_rate(shown)?))).collect();
        let mut thinking = runs.clone();
        thinking.retain(|(run, _)| !run.batch.levels.contains(&Level::Random));
        let verdict = match across_levels(&runs) {
            _ if runs.len() < 2 => return "No game was finished at another level.".into(),
            CHANGES if thinking.len() > 1 && across_levels(&thinking) != CHANGES => {
                "The verdict changes clearly only with random play"
            }
            verdict => verdict,
        };
        let each = runs.iter().map(|(run, won)| {
            let (who, is_rough, won) = (run.who_played(), won.precision() > ROUGH, rate(*won));
            let wins = format!("{} wins {won}", sides[shown]);
            match run.report.favoured() {
                Some(side) if side == shown => format!("With {who}, {wins} and is favoured."),
                Some(side) => format!("With {who}, {} is favoured, and {wins}.", sides[side]),
                None if is_rough => format!("With {who}, {wins}, in too few games to tell."),
                None => format!("With {who}, no side is clearly favoured, and {wins}."),
            }
        });
        format!("{verdict}. {}", each.collect::<Vec<_>>().join(" "))
    }
}

/// How the verdict differs among runs, each with one side's win rate.
fn across_levels(runs: &[(&Run, Estimate)]) -> &'static str {
    let mut favoured: Vec<_> = runs.iter().map(|(run, _)| run.report.favoured()).collect();
    favoured.sort_unstable();
    favoured.dedup();
    let are_apart = runs.iter().any(|(_, a)| runs.iter().any(|(_, b)| a.high < b.low));
    match (&favoured[..], are_apart) {
        ([.., Some(_), Some(_)], _) | ([_, _], true) => CHANGES,
        ([Some(_)], true) => "The same side is favoured at every level, but by different amounts",
        ([Some(_)], false) => "The verdict is the same at every level",
        _ => "The verdict does not clearly change with the players' level",
    }
}

fn warnings(run: &Run, name: &str) -> Option<String> {
    let all = run.subject.warnings();
    let (first, warnings) = (all.first()?, count(all.len() as u64, "warning"));
    let which = if all.len() > 1 { "The first is at" } else { "It is at" };
    let first = first.to_string();
    Some(format!(
        "{name} has {warnings}, so it may not be the game that you meant. {which} {first}{}",
        if first.ends_with(['.', '?']) { "" } else { "." }
    ))
}

fn difference(main: &Run, comparison: &Comparison) -> String {
    let (own, other) = (&main.name, &comparison.other.name);
    if comparison.pairs == 0 {
        return format!("No seed gave a finished game with both {own} and {other}.");
    } else if comparison.are_same && !comparison.is_clear() {
        return format!("{own} and {other} are the same game, so they differ by exactly 0.");
    }
    let sides = main.subject.sides.iter().zip(&comparison.difference);
    let each = list(sides.map(|(side, by)| format!("{side}'s by {}", words::difference(*by))));
    let seeds = count(comparison.pairs, "seed");
    let mut figures =
        format!("On the same {seeds}, going from {other} to {own} changes the win rates: {each}.");
    if let Some(Estimate { estimate, low, high }) = comparison.margin {
        let margin = main.margin_title();
        figures += &match low == 0.0 && high == 0.0 {
            true => format!(" The mean of {margin} does not change."),
            false => format!(
                " The mean of {margin} changes by {estimate:+.1} ({low:+.1} to {high:+.1})."
            ),
        };
    }
    let clear =
        main.subject.sides.iter().zip(&comparison.difference).filter(|it| it.1.excludes(0.0));
    match (clear.max_by(|a, b| a.1.estimate.total_cmp(&b.1.estimate)), comparison.games_needed) {
        (Some((side, by)), _) => {
            let how = if by.estimate > 0.0 { "more" } else { "less" };
            format!("{side} wins {how} often with {own} than with {other}. {figures}")
        }
        (None, games) => format!(
            "The difference in wins is too close to tell. {figures} To tell a {}-point difference would \
             take about {} of each.",
            words::points(comparison.size),
            count(games.unwrap_or_default(), "game")
        ),
    }
}

fn decided(run: &Run) -> Option<String> {
    let turns = run.report.turns();
    let (by, last) = (turns.iter().position(|turn| turn.decided >= USUALLY)?, turns.last()?.turn);
    let (turn, share) = (turns[by].turn, percent(turns[by].decided));
    Some(match by.checked_sub(1) {
        _ if turns.len() == 1 => return None,
        Some(before) if turn == last => format!(
            "The game often stays open to the end: the last turn, {last}, changes the result in {} of games.",
            percent(1.0 - turns[before].decided)
        ),
        _ => format!(
            "The game is usually decided by turn {turn} of {last}: in {share} of games, the result \
             as it stands then never changes."
        ),
    })
}

fn objectives(run: &Run) -> Option<String> {
    let (all, mut fell, mut safe) = (run.objectives(), Vec::new(), Vec::new());
    for hexes in all.chunk_by(|a, b| a.place.is_some() && a.place == b.place) {
        let shares = || hexes.iter().map(|objective| objective.fell.estimate);
        let (least, most) = (percent(shares().fold(1.0, f64::min)), shares().fold(0.0, f64::max));
        let name = hexes[0].place.clone().unwrap_or_else(|| run.hex_title(hexes[0].hex));
        match percent(most) {
            _ if most == 0.0 => safe.push(name),
            most if most == least => fell.push(format!("{name} in {most} of games")),
            most => fell.push(format!("the hexes of {name} in {least} to {most} of games")),
        }
    }
    let verb = if safe.len() == 1 { "changes" } else { "change" };
    let fell = (!fell.is_empty()).then(|| format!("Objectives change hands: {}.", list(fell)));
    let safe = (!safe.is_empty()).then(|| format!("{} never {verb} hands.", list(safe)));
    fell.into_iter().chain(safe).reduce(|fell, safe| format!("{fell} {safe}"))
}

fn events(run: &Run) -> Option<String> {
    let events = run.events();
    let never: Vec<_> = events.iter().filter(|(_, games)| *games == 0).collect();
    let names = list(never.iter().map(|(name, _)| format!("\"{name}\"")));
    match never.len() as u64 {
        _ if events.is_empty() => None,
        0 => Some("Every event fired in at least one game.".into()),
        idle => Some(format!("{} never fired: {names}.", count(idle, "event"))),
    }
}

fn idle_units(run: &Run) -> Option<String> {
    let on_map: Vec<_> = run.units().into_iter().filter(|record| record.on_map > 0).collect();
    let idle: Vec<_> = on_map.iter().filter(|record| record.mattered == 0).collect();
    match idle.len() as u64 {
        _ if on_map.is_empty() => None,
        0 => Some("Every unit on the map mattered in at least one game.".into()),
        units => Some(format!(
            "{} never mattered, by fighting, being lost, reaching an objective or leaving the map: {}.",
            count(units, "unit"),
            list(idle.iter().map(|record| record.unit.title()))
        )),
    }
}

fn seldom_units(run: &Run) -> Option<String> {
    let mut seldom = run.units();
    seldom.retain(|record| record.mattered > 0 && record.mattered * 20 < run.report.finished());
    let names = list(seldom.iter().map(|record| record.unit.title()));
    let units = count(seldom.len() as u64, "unit");
    (!seldom.is_empty()).then(|| format!("{units} mattered in under 5% of games: {names}."))
}

fn absent_units(run: &Run) -> Option<String> {
    let mut absent = run.units();
    absent.retain(|record| record.on_map + record.off_map + record.mattered == 0);
    let names = list(absent.iter().map(|record| record.unit.title()));
    let units = count(absent.len() as u64, "unit");
    (!absent.is_empty()).then(|| format!("{units} never came into play: {names}."))
}
