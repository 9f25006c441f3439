//! The overlays that the rules declare: their switches, their legends and their marks on the map.
//!
//! Invariant: colour never stands alone. Overlays take turns at rings, hatching and washes, and
//! the layers of one differ in dash, slope or pattern. Regions have borders, which differ in dash.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::table::{Asked, Table};
use crate::editor::canvas::{View, side_color};
use crate::editor::{problems, theme};
use crate::game::{Layer, Overlay, Tone, UnitId};
use crate::hex::Hex;
use crate::problem::Problem;

/// Below this radius a hex has room only for a wash.
const SMALLEST: f32 = 7.0;

/// What is pointed at.
pub type Subject = Option<(Hex, Option<UnitId>)>;

#[derive(Default)]
pub struct Overlays {
    /// Those that are switched on, by name. They stay on from one game to the next.
    on: BTreeMap<String, Asked<Subject, Result<Vec<Layer>, Problem>>>,
    /// It stays when the pointer leaves the map, so that the legend can be read beside it.
    subject: Subject,
}

impl Overlays {
    fn layers(&mut self, table: &Table, overlay: &Overlay) -> Option<&Result<Vec<Layer>, Problem>> {
        let is_known = |unit: &UnitId| unit.index() < table.ids.len();
        let subject = self.subject.filter(|_| overlay.pointed);
        let (hex, unit) = (subject.map(|at| at.0), subject.and_then(|at| at.1).filter(is_known));
        let name = overlay.name.clone();
        let asked = self.on.get_mut(&name)?;
        asked.get(table, subject, move |game| game.overlay(&name, hex, unit))
    }

    /// A switch for each overlay. The legends go above, so that no switch moves when clicked.
    pub fn switches(&mut self, ui: &mut Ui, table: &Table) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for (index, overlay) in table.now.overlays.iter().enumerate() {
            if !self.on.contains_key(&overlay.name) {
                continue;
            }
            let caption = match self.subject {
                Some((hex, _)) if overlay.pointed => format!(" from {}", table.label(hex)),
                None if overlay.pointed => ": point at a hex".into(),
                _ => String::new(),
            };
            theme::note(ui, &(overlay.title.clone() + &caption));
            let layers = self.layers(table, overlay);
            ui.horizontal_wrapped(|ui| match layers {
                Some(Ok(layers)) => legend(ui, layers, &marks(ui, table, index, layers)),
                Some(Err(problem)) => problems::link(ui, problem),
                None => {}
            });
            ui.add_space(3.0);
        }
        ui.label(theme::title(ui, "Show on the map"));
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for overlay in table.now.overlays.iter() {
                let mut switch =
                    ui.checkbox(&mut self.on.contains_key(&overlay.name), &overlay.title);
                if !overlay.help.is_empty() {
                    switch = switch.on_hover_text(&overlay.help);
                }
                if switch.changed() && self.on.remove(&overlay.name).is_none() {
                    self.on.insert(overlay.name.clone(), Asked::default());
                }
            }
        });
    }

    pub fn draw(&mut self, view: &View, table: &Table, pointed: Subject) {
        if pointed.is_some() && pointed != self.subject {
            self.subject = pointed;
            view.response.ctx.request_repaint();
        }
        let subject = self.subject;
        for (index, overlay) in table.now.overlays.iter().enumerate().rev() {
            let Some(Ok(layers)) = self.layers(table, overlay) else { continue };
            let marks = marks(&view.response.ctx, table, index, layers);
            for (layer, mark) in layers.iter().zip(&marks) {
                layer.hexes.iter().for_each(|hex| view.beneath(*hex, |at| mark.shapes(at)));
            }
            // Borders lie over every wash, and the first layer's over the others.
            for (layer, mark) in layers.iter().zip(&marks).rev() {
                let regions = layer.regions.iter().flatten();
                let sides =
                    regions.flat_map(|region| view.edge(region, |hex| region.contains(hex)));
                view.add_under(mark.border(&sides.collect::<Vec<_>>(), view.radius()));
            }
            if let Some((hex, _)) = subject.filter(|_| overlay.pointed) {
                view.outline(hex, theme::LIGHT.ink);
            }
        }
    }
}

fn legend(ui: &mut Ui, layers: &[Layer], marks: &[Mark]) {
    for (layer, mark) in layers.iter().zip(marks) {
        let font = egui::FontId::proportional(12.0);
        let text = ui.painter().layout_no_wrap(layer.title.clone(), font, theme::of(ui).ink);
        let (rect, response) =
            ui.allocate_exact_size(vec2(text.size().x + 25.0, 20.0), Sense::hover());
        let name = format!("{}: {}", layer.title, crate::words::count(layer.hexes.len(), "hex"));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &name));
        response.on_hover_text(name);
        let center = rect.left_center() + vec2(11.0, 0.0);
        let turn = |n: usize| center + 11.0 * Vec2::angled(n as f32 * std::f32::consts::FRAC_PI_3);
        let corners: Vec<Pos2> = (0..6).map(turn).collect();
        let paper =
            Shape::convex_polygon(corners.clone(), theme::LIGHT.paper, (1.0, theme::of(ui).rule));
        ui.painter().extend([paper].into_iter().chain(mark.shapes(&corners)));
        if layer.regions.is_some() {
            let sides: Vec<_> = (0..6).map(|n| [turn(n), turn(n + 1)]).collect();
            ui.painter().extend(mark.border(&sides, 11.0));
        }
        let at = rect.right_center() - vec2(text.size().x, text.size().y / 2.0);
        ui.painter().galley(at, text, theme::of(ui).ink);
    }
}

#[derive(Clone, Copy)]
enum Form {
    Ring,
    Hatch,
    Wash,
    /// So light that the map can be read through it.
    Region,
}

/// How a layer's hexes are marked.
struct Mark {
    form: Form,
    /// It differs for each layer of an overlay.
    variant: usize,
    color: Color32,
}

/// A mark for each layer of the overlay at this index.
fn marks(ctx: &egui::Context, table: &Table, overlay: usize, layers: &[Layer]) -> Vec<Mark> {
    let form = [Form::Ring, Form::Hatch, Form::Wash][overlay % 3];
    let (colors, mut marks) = (theme::of(ctx), Vec::<Mark>::new());
    for layer in layers {
        let side = layer.side.as_ref().and_then(|side| table.scenario.side_index(side));
        let (usual, color) = match (side, layer.tone) {
            (Some(side), _) => {
                let color = side_color(ctx, &table.scene(), &table.scenario.sides[side]);
                // A pale side must still show on a pale map.
                (side, color.lerp_to_gamma(Color32::BLACK, (color.intensity() - 0.3).max(0.0)))
            }
            (_, Tone::Good) => (0, colors.open),
            (_, Tone::Neutral) => (1, theme::LIGHT.faded_ink),
            (_, Tone::Bad) => (2, colors.hostile),
        };
        let is_free = |variant: &usize| marks.iter().all(|mark| mark.variant != *variant);
        let variant = (usual..).find(is_free).unwrap_or(usual);
        let form = if layer.regions.is_some() { Form::Region } else { form };
        marks.push(Mark { form, variant, color });
    }
    marks
}

impl Mark {
    /// A line along these sides of hexes of this radius.
    fn border(&self, sides: &[[Pos2; 2]], radius: f32) -> Vec<Shape> {
        let width = (radius * 0.16).clamp(1.5, 4.0);
        let gap = [0.0, 0.16, 0.34][self.variant % 3];
        let casing = Stroke::new(width + 2.5, Color32::WHITE);
        let line = |&[a, b]: &[Pos2; 2]| {
            Shape::line_segment([a.lerp(b, gap), b.lerp(a, gap)], (width, self.color))
        };
        let casings = sides.iter().map(|ends| Shape::line_segment(*ends, casing));
        casings.chain(sides.iter().map(line)).collect()
    }

    /// The mark in a hex with these corners.
    fn shapes(&self, corners: &[Pos2]) -> Vec<Shape> {
        let center = corners[0].lerp(corners[3], 0.5);
        let radius = corners[0].distance(center);
        let fill = |share| {
            Shape::convex_polygon(corners.into(), self.color.gamma_multiply(share), Stroke::NONE)
        };
        if radius < SMALLEST && !matches!(self.form, Form::Region) {
            return vec![fill([0.7, 0.4, 0.55][self.variant % 3])];
        }
        let pen = |share: f32| Stroke::new((radius * share).clamp(1.2, 4.0), self.color);
        let mut shapes = Vec::new();
        match (self.form, self.variant % 4) {
            (Form::Ring, variant) => {
                let mut ring: Vec<Pos2> = corners.iter().map(|at| center.lerp(*at, 0.88)).collect();
                let casing = Stroke::new(pen(0.16).width + 3.0, Color32::WHITE);
                shapes.extend([fill(0.3), Shape::closed_line(ring.clone(), casing)]);
                match [None, Some(0.5), Some(0.12), Some(0.25)][variant] {
                    None => shapes.push(Shape::closed_line(ring, pen(0.16))),
                    Some(dash) => {
                        ring.push(ring[0]);
                        let (dash, gap) = (dash * radius, 0.25 * radius);
                        shapes.extend(Shape::dashed_line(&ring, pen(0.16), dash, gap));
                    }
                }
            }
            (Form::Hatch, variant) => {
                let along = Vec2::angled([-45.0_f32, 45.0, 0.0, 90.0][variant].to_radians());
                shapes.push(fill(0.14));
                for across in [-0.6_f32, -0.2, 0.2, 0.6] {
                    let middle = center + along.rot90() * across * radius;
                    let half = along * (0.78 - across * across).sqrt() * radius;
                    shapes.push(Shape::line_segment([middle - half, middle + half], pen(0.05)));
                }
            }
            (Form::Region, variant) => shapes.push(fill([0.3, 0.1, 0.2][variant % 3])),
            (Form::Wash, 3) => shapes.push(fill(0.34)),
            (Form::Wash, 2) => {
                shapes.push(fill(0.26));
                for arm in [vec2(0.22, 0.22) * radius, vec2(0.22, -0.22) * radius] {
                    shapes.push(Shape::line_segment([center - arm, center + arm], pen(0.07)));
                }
            }
            (Form::Wash, 1) => {
                shapes
                    .extend([fill(0.12), Shape::circle_filled(center, 0.13 * radius, self.color)]);
            }
            (Form::Wash, _) => {
                shapes.extend([fill(0.28), Shape::circle_stroke(center, 0.26 * radius, pen(0.07))]);
            }
        }
        shapes
    }
}
