//! The turn track, the rules' other tracks and their boxes, each with room for a counter.

use super::flow::{Flow, MARGIN, wrapped};
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, point};
use crate::game::{Game, View};
use crate::problem::Problem;

/// A track with more values than this is kept as a written figure.
const MOST_STEPS: i64 = 150;

/// Boxes in rows, each with a heading and a few lines. `width` and `height` are the least.
fn boxes(flow: &mut Flow, all: &[(String, Vec<String>)], [width, height]: [f32; 2]) {
    let room = flow.body().size().x;
    let columns = ((room / width) as usize).max(1);
    let width = room / columns as f32;
    for row in all.chunks(columns) {
        let top = flow.take(height);
        for ((title, lines), place) in row.iter().zip(0_u8..) {
            let min = point(MARGIN + width * f32::from(place), top);
            flow.frame(Area { min, max: min + point(width, height) }, Ink::BLACK, 0.25);
            flow.cell(title, min + point(1.0, 5.0), (Font::Bold, 4.0), width - 2.0, true);
            let lines = lines.iter().flat_map(|line| wrapped(line, Font::Plain, 2.3, width - 2.0));
            for (line, n) in lines.take(((height - 6.5) / 2.8) as usize).zip(0_u8..) {
                flow.cell(
                    &line,
                    min + point(1.0, 8.4 + 2.8 * f32::from(n)),
                    (Font::Plain, 2.3),
                    width - 2.0,
                    true,
                );
            }
        }
    }
    flow.y += 2.0;
}

/// `counter` is the width of one.
pub fn print(flow: &mut Flow, game: &Game, view: &View, counter: f32) -> Result<(), Problem> {
    let (scenario, catalog, size) = (game.scenario(), game.catalog(), [counter.max(15.0) + 3.5; 2]);
    let mut turns = Vec::new();
    for turn in view.turn..=scenario.turns {
        let date = scenario.calendar.and_then(|it| it.date(turn.into())).map(|it| it.brief);
        let mut lines = Vec::from_iter(game.turn_title(turn)?.or(date));
        for side in &scenario.sides {
            let own = view.units.iter().filter(|unit| unit.side == *side && unit.at.is_none());
            let due =
                own.filter(|unit| unit.arrives.as_ref().is_some_and(|it| it.turn == turn)).count();
            lines.extend((due > 0).then(|| format!("{} +{due}", game.side_title(side))));
        }
        turns.push((turn.to_string(), lines));
    }
    flow.heading("Turns", size[1]);
    boxes(flow, &turns, size);
    for (track, now) in catalog.tracks.iter().zip(view.tracks.values()) {
        flow.heading(&track.title, size[1] + 8.0);
        flow.paragraphs(format!("{} It starts at {}.", track.help, track.step(*now)).trim());
        let step = |value: i64| match track.steps.is_empty() {
            true => (value.to_string(), Vec::new()),
            false => (value.to_string(), vec![track.step(value)]),
        };
        match track.max.saturating_sub(track.min) < MOST_STEPS {
            true => boxes(flow, &Vec::from_iter((track.min..=track.max).map(step)), size),
            false => boxes(
                flow,
                &[(String::new(), vec!["Write each new figure here.".into()])],
                [1e3, size[1]],
            ),
        }
    }
    if !catalog.boxes.is_empty() {
        flow.heading("Boxes", 3.0 * size[1]);
        let each = catalog.boxes.iter().map(|it| (it.title.clone(), vec![it.help.clone()]));
        boxes(flow, &Vec::from_iter(each), [60.0, 2.0 * size[1] + 8.0]);
    }
    Ok(())
}
