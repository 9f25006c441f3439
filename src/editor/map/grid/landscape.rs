//! A generated map in place of the one that is there.

use egui::{Color32, Rect, Shape, TextureHandle, Ui, pos2};

use crate::draw::{Scene, map};
use crate::editor::canvas::View;
use crate::editor::survey::{self, Latest};
use crate::editor::theme;
use crate::editor::tool::{PREVIEW, Subject};
use crate::hex::Grid;
use crate::scenario::{Edit, Landscape, Recipe};

/// The longer side of the preview, in pixels.
const PIXELS: f32 = 1400.0;

pub(super) struct LandscapePage {
    recipe: Recipe,
    /// `None` for a landscape that the map has already.
    made: Latest<Recipe, Option<(Landscape, TextureHandle)>>,
}

impl Default for LandscapePage {
    fn default() -> LandscapePage {
        LandscapePage { recipe: Recipe::new(survey::random_seed()), made: Latest::default() }
    }
}

impl LandscapePage {
    pub fn outdate(&mut self) {
        self.made = Latest::default();
    }

    pub fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Option<Edit> {
        survey::recipe(ui, &mut self.recipe);
        let recipe = self.recipe;
        self.made.ask(ui, recipe, || {
            let (ctx, scenario, catalog) =
                (ui.ctx().clone(), subject.scenario.clone(), subject.catalog.clone());
            move || {
                let landscape = Landscape::generate(&scenario, &catalog, recipe);
                let map = Some(landscape.map()).filter(|map| **map != scenario.map)?;
                let (frame, scene) = (
                    map::whole_frame(&map.grid),
                    Scene { map, units: &[], ..Scene::new(&scenario, &catalog) },
                );
                let scale = (PIXELS / frame.size().x.max(frame.size().y)).min(64.0);
                let picture = survey::picture(&ctx, &scene, frame, scale);
                Some((landscape, picture))
            }
        });
        let made = self.made.current();
        ui.add_space(4.0);
        let pressed = ui.horizontal(|ui| {
            let is_new = matches!(made, Some(Some(_)));
            let button = ui.add_enabled(is_new, theme::main_button(ui, "Use this map"));
            ui.weak(made.map_or("Generating…", |_| if is_new { "" } else { "It is in use." }));
            button.clicked()
        });
        theme::note(
            ui,
            "It replaces the terrain, hexsides, routes, labels and places. Units and areas stay, \
             and so do places that an objective, event or set-up zone names.",
        );
        let (landscape, _) = made?.as_ref().filter(|_| pressed.inner)?;
        Some(Edit::Landscape(Box::new(landscape.clone())))
    }

    pub fn overlay(&self, grid: &Grid, view: &View) {
        let Some(Some((_, picture))) = self.made.last() else { return };
        let frame = map::whole_frame(grid);
        let [min, max] = [frame.min, frame.max].map(|at| view.to_screen([at.x, at.y]));
        let (rect, whole) = (Rect { min, max }, Rect { min: pos2(0.0, 0.0), max: pos2(1.0, 1.0) });
        view.add_under(Shape::image(picture.id(), rect, whole, Color32::WHITE));
        view.add_under(Shape::rect_stroke(rect, 0, (3.0, PREVIEW), egui::StrokeKind::Inside));
        let font = egui::FontId::proportional(14.0);
        let words = view.painter.layout_no_wrap("Preview".into(), font, Color32::WHITE);
        let at = rect.intersect(view.response.rect).left_bottom()
            + egui::vec2(9.0, -4.0 - words.size().y);
        view.painter.rect_filled(
            Rect::from_min_size(at, words.size()).expand2(egui::vec2(9.0, 4.0)),
            0,
            PREVIEW,
        );
        view.painter.galley(at, words, Color32::WHITE);
    }
}
