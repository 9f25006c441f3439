//! The terrain key, the charts and the record sheets.

use super::flow::{BODY, Flow, GREY, Headings, MARGIN, wrapped};
use super::grey::Codes;
use crate::catalog::Kind;
use crate::draw::font::Font;
use crate::draw::picture::{Area, Picture, Point, point};
use crate::draw::sample::Sample;
use crate::draw::{Scene, map};
use crate::game::{Chart, Game, SheetCell};
use crate::problem::Problem;
use crate::state::number_text;

/// The title and the effect of a declared thing: its help, or else the figures of its row.
fn words<Look>(game: &Game, chart: &str, kinds: &[Kind<Look>], name: &str) -> [String; 2] {
    let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
        return [name.into(), String::new()];
    };
    let figures = || {
        let chart = game.chart(chart).ok()?;
        let row = chart
            .rows
            .iter()
            .find(|row| row.name == name || row.cells.first().is_some_and(|it| it == name))?;
        let is_figure = |it: &(&crate::game::Column, &String)| {
            !it.1.is_empty() && !["name", "title", "help", "look", ""].contains(&&*it.0.name)
        };
        let each = chart.columns.iter().zip(&row.cells).skip(1).filter(is_figure);
        Some(
            Vec::from_iter(each.map(|(column, cell)| format!("{} {cell}", column.title)))
                .join(", "),
        )
    };
    let help = Some(kind.help.clone()).filter(|help| !help.is_empty());
    [kind.title.clone(), help.or_else(figures).unwrap_or_default()]
}

pub fn key(flow: &mut Flow, game: &Game, scene: &Scene, terrains: &[&str], codes: &Codes) {
    const SWATCH: f32 = 13.0;
    let (catalog, mut all) = (scene.catalog, Vec::new());
    for name in terrains {
        let [title, help] = words(game, "terrain", &catalog.terrain, name);
        let code = codes.of(name).map(|code| format!(" ({code})")).unwrap_or_default();
        all.push((Sample::Terrain(name), [title + &code, help]));
    }
    for field in &catalog.hex_fields {
        let values = scene.map.fields.get(&field.name).into_iter().flat_map(|it| it.values());
        let words = [field.title.clone(), field.help.clone()];
        all.extend(values.min().map(|value| (Sample::Field(&field.name, value), words)));
    }
    let hexsides = catalog.hexsides.iter().map(|it| {
        (Sample::Hexside(&it.name), words(game, "hexsides", &catalog.hexsides, &it.name))
    });
    let routes = catalog
        .routes
        .iter()
        .map(|it| (Sample::Route(&it.name), words(game, "routes", &catalog.routes, &it.name)));
    let areas = catalog.areas.iter().filter(|it| it.look.symbol.is_some());
    all.extend(
        hexsides
            .chain(routes)
            .chain(areas.map(|it| (Sample::Area(&it.name), [it.title.clone(), it.help.clone()]))),
    );
    flow.heading("Terrain", SWATCH);
    let width = flow.body().size().x / 2.0;
    let lines = |help: &str| wrapped(help, Font::Plain, 2.7, width - SWATCH - 6.0);
    for pair in all.chunks(2) {
        let most = pair.iter().map(|(_, [_, help])| lines(help).len()).max().unwrap_or(0);
        let top = flow.take(SWATCH.max(4.5 + 3.3 * most as f32) + 2.0);
        for ((sample, [title, help]), left) in pair.iter().zip([MARGIN, MARGIN + width]) {
            let ((atlas, area), corner) = (sample.atlas(scene), point(left, top));
            let (mut swatch, mut placed, scale) =
                (Picture::default(), Picture::default(), SWATCH / area.size().x);
            map::draw(&mut swatch, &atlas, area, map::SAMPLE);
            placed.place(swatch, corner - area.min * scale, scale);
            let window = Area { min: corner, max: corner + point(SWATCH, SWATCH) };
            flow.page.windows.push((placed, window));
            flow.frame(window, GREY, 0.15);
            let (start, room) = (corner + point(SWATCH + 2.0, 3.0), width - SWATCH - 6.0);
            flow.cell(title, start, (Font::Bold, BODY), room, false);
            for (line, n) in lines(help).iter().zip(1_u8..) {
                flow.cell(
                    line,
                    start + point(0.0, 0.4 + 3.3 * f32::from(n)),
                    (Font::Plain, 2.7),
                    room,
                    false,
                );
            }
        }
    }
}

fn chart(flow: &mut Flow, title: &str, help: &str, chart: &Chart) {
    flow.heading(title, 16.0 + 5.3 * chart.rows.len().min(30) as f32);
    flow.paragraphs(help);
    let headings: Headings =
        chart.columns.iter().map(|it| (it.title.clone(), it.group.clone())).collect();
    flow.table(
        &headings,
        &Vec::from_iter(chart.rows.iter().map(|row| row.cells.clone())),
        point(7.0, 0.0),
    );
    flow.paragraphs(chart.note.as_deref().unwrap_or_default());
}

/// The charts that the rules lay out for players or, if there are none, all that they hold.
pub fn charts(flow: &mut Flow, game: &Game) -> Result<(), Problem> {
    for aid in game.aids() {
        chart(flow, &aid.title, &aid.help, &game.what_if(&aid.name, &Default::default())?.chart);
    }
    // The key and the set-up stand for the charts that declarations make.
    let is_own = |name: &String| game.aids().is_empty() && !game.runtime().is_declaration(name);
    for name in game.chart_names()?.into_iter().filter(is_own) {
        chart(flow, &name.replace('_', " "), "", &game.chart(&name)?);
    }
    let results =
        game.catalog().results.iter().filter(|it| !it.title.eq_ignore_ascii_case(&it.name));
    let results: Vec<Vec<String>> =
        results.map(|it| vec![it.name.clone(), it.title.clone()]).collect();
    if !results.is_empty() {
        flow.heading("Results", 30.0);
        flow.table(&super::flow::headings(&["Result", "Means"]), &results, Point::default());
    }
    Ok(())
}

pub fn sheets(flow: &mut Flow, game: &Game) -> Result<(), Problem> {
    for (index, info) in game.sheets().iter().enumerate() {
        let sheet = game.sheet(&info.name)?;
        if index == 0 {
            flow.start_part("Record sheets");
        }
        flow.heading(&info.title, 20.0 + 6.0 * sheet.rows.len().min(20) as f32);
        flow.paragraphs(&info.help);
        let columns = sheet.columns.iter().map(|it| (it.title.clone(), it.group.clone()));
        let headings: Headings = [(String::new(), None)].into_iter().chain(columns).collect();
        let text = |cell: &Option<SheetCell>| match cell {
            Some(SheetCell::Text(text)) => text.clone(),
            Some(SheetCell::Number(n)) => number_text(*n),
            None => String::new(),
        };
        let rows = sheet.rows.iter().zip(&sheet.cells).map(|(row, cells)| {
            let title = row
                .group
                .as_ref()
                .map_or(row.title.clone(), |group| format!("{group}: {}", row.title));
            [title].into_iter().chain(cells.iter().map(text)).collect()
        });
        // There must be room to write.
        flow.table(&headings, &Vec::from_iter(rows), point(8.0, 6.0));
        flow.paragraphs(&sheet.notes);
    }
    Ok(())
}
