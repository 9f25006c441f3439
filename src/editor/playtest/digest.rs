//! A study's results, worked up for the window on another thread.
//!
//! Invariant: a frame only paints. Whatever takes a pass over a report's sums is done here.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::draw::heat::Scale;
use crate::draw::plot::Plot;
use crate::hex::Hex;
use crate::playtest::{Estimate, Finding, Heat, Results, Run};
use crate::state::number_text;

pub struct Digest {
    pub results: Arc<Results>,
    pub findings: Vec<Finding>,
    /// The win rates of two scenarios, and their difference.
    pub comparison: Option<[Plot; 2]>,
    pub sweep: Option<Plot>,
    pub levels: Option<Plot>,
    /// The run that the rest is about.
    pub run: usize,
    /// The plot, and a sentence about it.
    pub margins: Option<(Plot, String)>,
    /// The score, and who is ahead.
    pub turns: Option<[Plot; 2]>,
    pub heats: Vec<HeatLayer>,
    pub objectives: Vec<Objective>,
    /// Each event, with the games in which it happened.
    pub events: Vec<(String, u64)>,
    /// From the least used.
    pub units: Vec<Unit>,
}

pub struct HeatLayer {
    pub heat: Heat,
    pub side: Option<usize>,
    pub figures: BTreeMap<Hex, f64>,
    pub scale: Scale,
}

pub struct Objective {
    pub hex: Hex,
    pub title: String,
    pub fell: Estimate,
    /// For each side, the share of games at whose end it held it.
    pub held: Vec<f64>,
}

pub struct Unit {
    pub id: String,
    pub title: String,
    pub side: Option<usize>,
    pub remark: &'static str,
    /// The shares of games in which it moved, fought and was lost.
    pub shares: [f64; 3],
}

impl Digest {
    pub fn new(results: Arc<Results>, run: usize) -> Digest {
        let index = if run < results.runs().len() { run } else { 0 };
        let run = &results.runs()[index];
        let rates = |other| results.rate_plot(&[other], |run| run.name.clone());
        let rates = results.comparison().map(|comparison| rates(comparison.other));
        let others = Some(results.other_levels()).filter(|others| !others.is_empty());
        let sides = || [None].into_iter().chain((0..run.report.wins.len()).map(Some));
        let layers = Heat::ALL.iter().flat_map(|heat| sides().map(|side| (*heat, side)));
        let layers = layers.filter(|(heat, side)| *heat != Heat::Battles || side.is_none());
        let layer = |(heat, side)| {
            let (figures, scale) = run.heat(heat, side);
            HeatLayer { heat, side, figures, scale }
        };
        let objectives = run.objectives().into_iter().map(|it| Objective {
            hex: it.hex,
            title: run.hex_title(it.hex),
            fell: it.fell,
            held: it.held,
        });
        Digest {
            findings: results.findings(),
            comparison: rates.zip(results.difference_plot()).map(<[Plot; 2]>::from),
            sweep: results.sweep_plot(),
            levels: others.map(|others| results.rate_plot(&others, Run::who_played)),
            run: index,
            margins: run.margin_plot().zip(spread(run)),
            turns: run.score_plot().zip(run.lead_plot()).map(<[Plot; 2]>::from),
            heats: layers.map(layer).collect(),
            objectives: objectives.collect(),
            events: run.events().into_iter().map(|(name, games)| (name.into(), games)).collect(),
            units: units(run),
            results: results.clone(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.results.runs()[self.run]
    }
}

fn spread(run: &Run) -> Option<String> {
    let margin = run.report.margin()?;
    let [_, lower, _, upper, _] = margin.quartiles.map(number_text);
    let within = margin.interval.map(|it| format!(" ({:.1} to {:.1})", it.low, it.high));
    let (mean, within) = (margin.mean, within.unwrap_or_default());
    Some(format!("The mean is {mean:.1}{within}. Half the games lie from {lower} to {upper}."))
}

fn units(run: &Run) -> Vec<Unit> {
    let share = |games: u64| games as f64 / run.report.finished().max(1) as f64;
    let units = run.judged_units().into_iter().map(|record| Unit {
        id: record.unit.id.clone(),
        title: record.unit.title().into(),
        side: run.scenario().side_index(&record.unit.side),
        remark: record.remark().unwrap_or_default(),
        shares: [record.moved, record.fought, record.lost].map(share),
    });
    units.collect()
}
