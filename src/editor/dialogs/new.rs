//! Asks for a new scenario's title, rule set and map, and shows the map as it would be.

use egui::{
    Align2, Context, Image, Rect, RichText, Role, Sense, TextStyle, TextureHandle, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::{Reply, buttons, first_box, modal};
use crate::catalog::Catalog;
use crate::draw::picture::Area;
use crate::draw::{Scene, map};
use crate::editor::survey::{self, Latest};
use crate::editor::{form, theme};
use crate::files::{SHIPPED, shipped_maps};
use crate::game::{declared, rule_sets};
use crate::hex::{Grid, Shifted, Top};
use crate::scenario::{Document, Edit, Landscape, Recipe};

const FORM_WIDTH: f32 = 310.0;
const PICTURE: Vec2 = vec2(480.0, 424.0);
const GAP: f32 = 20.0;
/// The fewest points to a hex radius. Of a map that would need fewer, the middle is shown.
const SMALLEST: f32 = 2.0;

pub(in crate::editor) struct NewDialog {
    title: String,
    rules: String,
    columns: String,
    rows: String,
    top: Top,
    shifted: Shifted,
    origin: Origin,
    recipe: Recipe,
    /// What the rule set declares, and the shipped maps that use nothing else.
    catalog: Latest<String, (Catalog, Vec<&'static str>)>,
    sketch: Latest<(String, Origin, Grid, Option<Recipe>), Option<Sketch>>,
    /// Create has been pressed, and waits for the map.
    is_creating: bool,
    has_had_keyboard: bool,
}

/// What the map starts from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Blank,
    Generated,
    Shipped(&'static str),
}

impl Origin {
    /// A blank scenario, moved to the shipped map if this is one.
    fn house(self, blank: Document) -> Option<Document> {
        if let Origin::Shipped(map) = self { blank.on_shipped_map(map) } else { Some(blank) }
    }
}

struct Sketch {
    landscape: Option<Landscape>,
    picture: TextureHandle,
    is_whole: bool,
}

impl Default for NewDialog {
    fn default() -> NewDialog {
        NewDialog {
            title: "Untitled".into(),
            rules: rule_sets().first().copied().unwrap_or_default().into(),
            columns: "20".into(),
            rows: "15".into(),
            top: Top::default(),
            shifted: Shifted::default(),
            origin: Origin::Blank,
            recipe: Recipe::new(survey::random_seed()),
            catalog: Latest::default(),
            sketch: Latest::default(),
            is_creating: false,
            has_had_keyboard: false,
        }
    }
}

impl NewDialog {
    pub fn show(&mut self, ui: &Ui) -> Reply<Document> {
        modal(ui, "New scenario", |ui| {
            ui.set_width(FORM_WIDTH + GAP + PICTURE.x);
            let side_by_side = |ui: &mut Ui| {
                let grid = ui.vertical(|ui| self.form(ui)).inner;
                grid.iter().for_each(|grid| self.follow(ui, grid));
                ui.add_space(GAP - ui.spacing().item_spacing.x);
                self.picture(ui);
                grid
            };
            let grid =
                ui.horizontal_top(side_by_side).inner.filter(|_| !self.title.trim().is_empty());
            self.is_creating |= buttons(ui, "Create", grid.is_some(), |_| {});
            self.is_creating &= grid.is_some();
            self.create(grid.filter(|_| self.is_creating)?)
        })
    }

    /// The grid, unless its size is mistyped. A shipped map replaces it with its own.
    fn form(&mut self, ui: &mut Ui) -> Option<Grid> {
        ui.set_width(FORM_WIDTH);
        form::row(ui, "Title", "", |ui| first_box(ui, &mut self.title, &mut self.has_had_keyboard));
        form::row(ui, "Rule set", "It supplies the terrain, units and sides.", |ui| {
            let options = rule_sets().into_iter().map(|name| (name, name));
            if let Some(rules) = form::choice(ui, &self.rules, options) {
                if rules != self.rules && matches!(self.origin, Origin::Shipped(_)) {
                    self.origin = Origin::Blank;
                }
                self.rules = rules;
            }
        });
        let is_shipped = matches!(self.origin, Origin::Shipped(_));
        let grid = ui.add_enabled_ui(!is_shipped, |ui| self.grid(ui)).inner;
        ui.separator();
        form::row(ui, "Start from", "", |ui| ui.horizontal_wrapped(|ui| self.origins(ui)));
        ui.add_enabled_ui(self.origin == Origin::Generated, |ui| {
            survey::recipe(ui, &mut self.recipe)
        });
        if is_shipped { Some(Grid::new(1, 1)) } else { grid }
    }

    fn grid(&mut self, ui: &mut Ui) -> Option<Grid> {
        let [columns, rows] =
            [("Columns", &mut self.columns), ("Rows", &mut self.rows)].map(|(label, text)| {
                form::row(ui, label, "The Grid tool can change this later.", |ui| {
                    form::select_on_tab(&ui.add(form::text_box(text)), text);
                    let size = form::parse_whole_number(text.trim(), &(1..=Grid::MAX_SIDE));
                    let error = theme::of(ui).error;
                    size.map_err(|cause| ui.label(RichText::new(cause).small().color(error))).ok()
                })
            });
        survey::shape(ui, &mut self.top, &mut self.shifted);
        Some(Grid { top: self.top, shifted: self.shifted, ..Grid::new(columns?, rows?) })
    }

    fn origins(&mut self, ui: &mut Ui) {
        ui.radio_value(&mut self.origin, Origin::Blank, "Blank");
        ui.radio_value(&mut self.origin, Origin::Generated, "Generated")
            .on_hover_text("Woods, hills, streams, villages and roads, all yours to change.");
        for &map in self.catalog.current().into_iter().flat_map(|(_, maps)| maps) {
            let title = map[..1].to_uppercase() + &map[1..];
            ui.radio_value(&mut self.origin, Origin::Shipped(map), title)
                .on_hover_text("A shipped map. If you change it, the scenario gets its own copy.");
        }
    }

    /// Has the rules loaded, and then the map made.
    fn follow(&mut self, ctx: &Context, grid: &Grid) {
        self.catalog.ask(ctx, self.rules.clone(), || {
            let trial = blank("", &self.rules, &Catalog::default(), Grid::new(1, 1));
            move || {
                let (catalog, mut maps) = (declared(&trial).unwrap_or_default(), shipped_maps());
                maps.retain(|map| trial.on_shipped_map(map).is_some_and(|it| suits(&it, &catalog)));
                (catalog, maps)
            }
        });
        let Some((catalog, _)) = self.catalog.current() else { return };
        let (origin, recipe) =
            (self.origin, (self.origin == Origin::Generated).then_some(self.recipe));
        self.sketch.ask(ctx, (self.rules.clone(), origin, grid.clone(), recipe), || {
            let document = blank("", &self.rules, catalog, grid.clone());
            let (ctx, catalog) = (ctx.clone(), catalog.clone());
            move || Some(Sketch::new(&ctx, &origin.house(document)?, &catalog, recipe))
        });
    }

    fn picture(&self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(PICTURE, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The new map"));
        let colors = theme::of(ui);
        ui.painter().rect_filled(rect, 3, colors.card);
        let mut caption = "Drawing the map…";
        if let Some(Some(Sketch { picture, is_whole, .. })) = self.sketch.last() {
            let size = picture.resolution_vec2() / ui.pixels_per_point();
            let center = rect.center() - vec2(0.0, 8.0);
            Image::new(picture).paint_at(ui, Rect::from_center_size(center, size));
            if self.sketch.current().is_some() {
                caption = if *is_whole { "" } else { "The middle of the map" };
            }
        }
        let (at, font) =
            (rect.center_bottom() - vec2(0.0, 5.0), TextStyle::Small.resolve(ui.style()));
        ui.painter().text(at, Align2::CENTER_BOTTOM, caption, font, colors.faded_ink);
    }

    /// The scenario, once all that it needs is ready.
    fn create(&self, grid: Grid) -> Option<Document> {
        let mut document = blank(self.title.trim(), &self.rules, &self.catalog.current()?.0, grid);
        if self.origin == Origin::Generated {
            let landscape = self.sketch.current()?.as_ref()?.landscape.clone()?;
            document.apply(Edit::Landscape(Box::new(landscape)));
        }
        self.origin.house(document)
    }
}

impl Sketch {
    fn new(
        ctx: &Context,
        document: &Document,
        catalog: &Catalog,
        recipe: Option<Recipe>,
    ) -> Sketch {
        let scenario = document.scenario();
        let landscape = recipe.map(|recipe| Landscape::generate(scenario, catalog, recipe));
        let map = landscape.as_ref().map_or(&scenario.map, Landscape::map);
        let (frame, room) = (map::whole_frame(&map.grid), PICTURE - vec2(16.0, 32.0));
        let size = vec2(frame.size().x, frame.size().y);
        let fitting = (room / size).min_elem().min(48.0);
        let zoom = fitting.max(SMALLEST);
        let half = size.min(room / zoom) / 2.0;
        let area = Area::around(frame.middle(), half.x, half.y);
        let scene = Scene { map, ..Scene::new(scenario, catalog) };
        let picture = survey::picture(ctx, &scene, area, zoom * ctx.pixels_per_point());
        Sketch { landscape, picture, is_whole: fitting >= SMALLEST }
    }
}

/// Whether the rules declare all that a scenario's shipped map uses.
fn suits(document: &Document, catalog: &Catalog) -> bool {
    !document.problems(Some(catalog)).iter().any(|it| it.is_error() && it.file.starts_with(SHIPPED))
}

/// A scenario with the rule set's first terrain and its first two sides.
fn blank(title: &str, rules: &str, catalog: &Catalog, grid: Grid) -> Document {
    let sides = catalog.usual_sides().map(String::from);
    let terrain = catalog.terrain.first().map_or("clear", |kind| &kind.name);
    Document::blank(title, rules, &sides, grid, terrain)
}
