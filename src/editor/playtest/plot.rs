//! Paints one of the library's plots, and reads it out under the pointer.

use egui::epaint::TextShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Tooltip, Ui, pos2,
    vec2,
};

use super::inks::Inks;
use super::parts;
use crate::draw::plot::{Axis, Mark, Plot};
use crate::editor::theme;

const LETTERS: f32 = 11.5;

/// A plot as wide as there is room for, under its title and a note, and over its legend.
pub fn figure(ui: &mut Ui, inks: &Inks, plot: &Plot, height: f32, title: &str, note: &str) {
    ui.label(theme::title(ui, title));
    theme::note(ui, note);
    let size = vec2(ui.available_width(), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    if ui.is_rect_visible(rect) {
        let paper = Paper::new(ui, plot, rect);
        plot.marks.iter().for_each(|mark| paper.mark(inks, mark));
        paper.read_out(inks, &response);
    }
    response.accessible_name(format!("Plot: {title}"));
    ui.horizontal_wrapped(|ui| {
        plot.legend.iter().for_each(|(name, ink)| parts::keyed(ui, inks.color(*ink), name));
    });
}

struct Paper<'a> {
    plot: &'a Plot,
    painter: Painter,
    /// Between the axes.
    frame: Rect,
    colors: theme::Colors,
}

fn share(axis: &Axis, value: f64) -> f32 {
    ((value - axis.range[0]) / (axis.range[1] - axis.range[0])).clamp(0.0, 1.0) as f32
}

/// A value as the axis would label it.
fn reading(axis: &Axis, value: f64) -> String {
    match axis.ticks.iter().find(|(at, _)| (at - value).abs() < 1e-9) {
        Some((_, label)) => label.clone(),
        None if axis.ticks.iter().any(|(_, label)| label.ends_with('%')) => {
            crate::playtest::words::percent(value)
        }
        None => crate::state::number_text((value * 100.0).round() / 100.0),
    }
}

impl<'a> Paper<'a> {
    /// Paints the sheet and the axes.
    fn new(ui: &Ui, plot: &'a Plot, rect: Rect) -> Paper<'a> {
        let (colors, painter) = (theme::of(ui), ui.painter_at(rect));
        let label = |text: &str, width: f32| {
            let font = FontId::proportional(LETTERS);
            let mut job = LayoutJob::simple_singleline(text.into(), font, colors.faded_ink);
            job.wrap = TextWrapping { max_width: width, max_rows: 2, ..Default::default() };
            ui.painter().layout_job(job)
        };
        let names = plot.y.ticks.iter().map(|(_, text)| label(text, rect.width() * 0.33));
        let names: Vec<_> = names.collect();
        let widest = names.iter().map(|name| name.size().x).fold(0.0, f32::max);
        let left = widest + if plot.y.title.is_empty() { 18.0 } else { 36.0 };
        let frame = Rect::from_min_max(rect.min + vec2(left, 22.0), rect.max - vec2(20.0, 42.0));
        let paper = Paper { plot, painter, frame, colors };
        let painter = &paper.painter;
        painter.rect_filled(rect, 4, colors.sheet);
        for ((y, _), name) in plot.y.ticks.iter().zip(names) {
            let at = paper.place([plot.x.range[0], *y]);
            painter.hline(frame.x_range(), at.y, (1.0, colors.card));
            painter.galley(at - vec2(name.size().x + 7.0, name.size().y / 2.0), name, colors.ink);
        }
        painter.hline(frame.x_range(), frame.bottom(), (1.0, colors.faded_ink));
        let mut taken = f32::NEG_INFINITY;
        for (x, text) in &plot.x.ticks {
            let at = paper.place([*x, plot.y.range[0]]);
            painter.vline(at.x, at.y..=at.y + 4.0, (1.0, colors.faded_ink));
            let name = label(text, (frame.width() / plot.x.ticks.len() as f32).max(48.0));
            let half = name.size().x / 2.0;
            if at.x - half > taken + 4.0 {
                taken = at.x + half;
                painter.galley(at + vec2(-half, 6.0), name, colors.ink);
            }
        }
        let title = label(&plot.x.title, rect.width() - 16.0);
        let at = pos2(frame.center().x - title.size().x / 2.0, rect.bottom() - 19.0);
        painter.galley(at, title, colors.ink);
        let title = label(&plot.y.title, frame.height());
        let at = pos2(rect.left() + 7.0, frame.center().y + title.size().x / 2.0);
        painter.add(TextShape::new(at, title, colors.ink).with_angle(-std::f32::consts::FRAC_PI_2));
        paper
    }

    fn place(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.frame.lerp_inside(vec2(share(&self.plot.x, x), 1.0 - share(&self.plot.y, y)))
    }

    fn dashed(&self, ends: [Pos2; 2]) {
        self.painter.extend(Shape::dashed_line(&ends, (1.0, self.colors.faded_ink), 4.0, 3.0));
    }

    fn mark(&self, inks: &Inks, mark: &Mark) {
        let (painter, frame) = (&self.painter, self.frame);
        match mark {
            Mark::Line(points, ink) => {
                let points: Vec<Pos2> = points.iter().map(|point| self.place(*point)).collect();
                match points[..] {
                    [only] => painter.circle_filled(only, 3.0, inks.color(*ink)),
                    _ => painter.line(points, (2.0, inks.color(*ink))),
                };
            }
            Mark::Band(points, ink) => {
                let mut mesh = Mesh::default();
                for ([x, low, high], step) in points.iter().zip(0..) {
                    mesh.colored_vertex(self.place([*x, *low]), inks.color(*ink));
                    mesh.colored_vertex(self.place([*x, *high]), inks.color(*ink));
                    if step > 0 {
                        mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
                        mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
                    }
                }
                painter.add(mesh);
            }
            Mark::Bar([one, other], ink) => {
                let bar = Rect::from_two_pos(self.place(*one), self.place(*other));
                painter.rect_filled(bar, 0, inks.color(*ink));
            }
            Mark::Interval(points, ink) => {
                let ([low, at, high], color) = (points.map(|it| self.place(it)), inks.color(*ink));
                let cap = (high - low).normalized().rot90() * 4.0;
                for ends in [[low, high], [low - cap, low + cap], [high - cap, high + cap]] {
                    painter.line_segment(ends, (1.6, color));
                }
                painter.circle(at, 4.5, color, (1.0, self.colors.sheet));
            }
            Mark::Upright(x, caption) => {
                let x = self.place([*x, 0.0]).x;
                self.dashed([pos2(x, frame.top()), pos2(x, frame.bottom())]);
                let font = FontId::proportional(LETTERS);
                let text = painter.layout_no_wrap(caption.clone(), font, Color32::PLACEHOLDER);
                let spot =
                    Align2::CENTER_BOTTOM.anchor_size(pos2(x, frame.top() - 3.0), text.size());
                let left =
                    spot.left().min(frame.right() + 16.0 - spot.width()).max(frame.left() - 16.0);
                painter.galley(pos2(left, spot.top()), text, self.colors.faded_ink);
            }
            Mark::Level(y) => {
                let y = self.place([0.0, *y]).y;
                self.dashed([pos2(frame.left(), y), pos2(frame.right(), y)]);
            }
        }
    }

    /// Gives the value of each line where the pointer is.
    fn read_out(&self, inks: &Inks, response: &Response) {
        let Some(pointer) = response.hover_pos().filter(|at| self.frame.expand(8.0).contains(*at))
        else {
            return;
        };
        let gap = |point: &&[f64; 2]| (self.place(**point).x - pointer.x).abs() as u32;
        let nearest = self.plot.marks.iter().filter_map(|mark| match mark {
            Mark::Line(points, ink) => Some((*points.iter().min_by_key(gap)?, *ink)),
            _ => None,
        });
        let nearest: Vec<_> = nearest.collect();
        let Some(([x, _], _)) = nearest.first() else { return };
        for (point, ink) in &nearest {
            self.painter.circle(
                self.place(*point),
                4.0,
                inks.color(*ink),
                (1.5, self.colors.sheet),
            );
        }
        Tooltip::for_widget(response).at_pointer().show(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.weak(format!("{} {}", self.plot.x.title, reading(&self.plot.x, *x)));
            for ([_, y], ink) in &nearest {
                let name = self.plot.legend.iter().find(|(_, other)| other == ink);
                let text = format!("{} {}", name.map_or("", |it| &it.0), reading(&self.plot.y, *y));
                ui.horizontal(|ui| parts::keyed(ui, inks.color(*ink), &text));
            }
        });
    }
}
