//! The list of what is wrong with the scenario.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Label, Response, ScrollArea, Sense, Shape, TextFormat, Tooltip, Ui,
    vec2,
};

use super::canvas::View;
use super::jump::Jump;
use super::theme;
use crate::problem::{Problem, Spot};

/// The most that are listed at once.
const LISTED: usize = 200;

pub(super) fn color(ui: &Ui, problem: &Problem) -> Color32 {
    if problem.is_error() { theme::of(ui).error } else { theme::of(ui).warning }
}

/// "2 errors, 1 warning", or "No problems".
pub(super) fn summary(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (problems.len() - errors, "warning")];
    let parts: Vec<String> = (counts.into_iter().filter(|(count, _)| *count > 0))
        .map(|(count, noun)| crate::words::count(count, noun))
        .collect();
    if parts.is_empty() { "No problems".into() } else { parts.join(", ") }
}

/// One problem: its place, its cause and its mend.
pub(crate) fn line(ui: &mut Ui, problem: &Problem) -> Response {
    let format = |color| TextFormat::simple(FontId::proportional(13.0), color);
    let mark = if problem.is_error() { "✖" } else { "⚠" };
    let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    let mut job = LayoutJob::default();
    job.append(&format!("{mark} {}{line}: ", problem.file), 0.0, format(color(ui, problem)));
    job.append(&format!("{}.", problem.message), 0.0, format(theme::of(ui).ink));
    if let Some(help) = &problem.help {
        job.append(&format!(" {help}"), 0.0, format(theme::of(ui).faded_ink));
    }
    ui.add(Label::new(job).wrap().sense(Sense::click()))
}

/// Lists problems. With `links`, a click on one goes to its spot in the open scenario.
pub(super) fn list(ui: &mut Ui, problems: &[Problem], links: bool) {
    ScrollArea::vertical().id_salt("problems").auto_shrink([false, true]).show(ui, |ui| {
        for problem in problems.iter().take(LISTED) {
            let response = line(ui, problem);
            if let Some(jump) = Jump::to_problem(problem).filter(|_| links)
                && response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
            {
                jump.go(ui);
            }
        }
        if problems.len() > LISTED {
            theme::note(ui, &format!("And {} more.", problems.len() - LISTED));
        }
    });
}

/// Puts a sign on each hex and hexside that has a problem, which it tells when pointed at.
pub(super) fn mark(view: &View, problems: &[Problem]) {
    const HALF: f32 = 9.0;
    for problem in problems {
        let at = match problem.spot {
            Some(Spot::Hex(hex)) => view.center(hex) - vec2(0.0, view.radius() * 0.5),
            Some(Spot::Hexside(side)) => {
                let [first, second] = side.hexes().map(|hex| view.center(hex));
                first.lerp(second, 0.5)
            }
            _ => continue,
        };
        if !view.response.rect.expand(2.0 * HALF).contains(at) {
            continue;
        }
        let corners = [vec2(0.0, -1.1), vec2(1.1, 0.8), vec2(-1.1, 0.8)].map(|to| at + to * HALF);
        let (fill, ink) = match problem.is_error() {
            true => (theme::LIGHT.error, theme::LIGHT.sheet),
            false => (theme::BRASS, theme::LIGHT.ink),
        };
        view.painter.add(Shape::convex_polygon(corners.into(), fill, (1.2, theme::LIGHT.ink)));
        view.painter.text(at + vec2(0.0, 1.0), Align2::CENTER_CENTER, "!", theme::serif(11.0), ink);
        let is_idle = !view.response.is_pointer_button_down_on();
        if is_idle && view.response.hover_pos().is_some_and(|pos| pos.distance(at) < HALF) {
            Tooltip::for_widget(&view.response).at_pointer().show(|ui| line(ui, problem));
        }
    }
}

/// A problem, which a click goes to.
pub(super) fn link(ui: &mut Ui, problem: &Problem) {
    let line = line(ui, problem);
    if let Some(jump) = Jump::to_problem(problem)
        && line.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        jump.go(ui);
    }
}
