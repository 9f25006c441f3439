//! The first screen: the shipped scenarios, New and Open.

use egui::{
    Button, CentralPanel, Color32, Context, CursorIcon, Frame, Image, Label, RichText, Role,
    ScrollArea, Sense, StrokeKind, TextureHandle, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::command::Command;
use super::preferences::Recent;
use super::{palette, survey, theme};
use crate::draw::picture::Area;
use crate::draw::{Scene, map};
use crate::files::{Folder, Root, shipped_scenarios};
use crate::game::declared;
use crate::scenario::Document;

const THUMBNAIL: Vec2 = vec2(340.0, 220.0);
const GAP: f32 = 24.0;

pub(super) enum Choice {
    Shipped(Box<Document>),
    Command(Command),
}

#[derive(Default)]
pub(super) struct StartScreen {
    /// Made when the screen is first shown.
    cards: Option<Vec<Card>>,
}

struct Card {
    document: Document,
    thumbnail: TextureHandle,
}

impl StartScreen {
    pub fn show(&mut self, ui: &mut Ui, recent: &[Recent]) -> Option<Choice> {
        let load =
            || shipped_scenarios().into_iter().filter_map(|name| Card::new(ui, name)).collect();
        let cards = self.cards.get_or_insert_with(load);
        let mut choice = None;
        let page = |ui: &mut Ui| {
            let across = ((ui.available_width() - GAP) / (THUMBNAIL.x + GAP)) as usize;
            let beside = usize::from(!recent.is_empty());
            let across = across.min(cards.len() + beside).max(2);
            let width = across as f32 * (THUMBNAIL.x + GAP) - GAP;
            let spare = (ui.available_size() - vec2(width, 560.0)).max(Vec2::splat(GAP)) / 2.0;
            let column = egui::Rect::from_min_size(ui.cursor().min + spare, vec2(width, 0.0));
            ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                choice = heading(ui).map(Choice::Command);
                ui.spacing_mut().item_spacing.x = GAP;
                ui.horizontal_top(|ui| {
                    if !recent.is_empty() {
                        let index = ui.vertical(|ui| recent_list(ui, recent)).inner;
                        choice = index
                            .map(|at| Choice::Command(Command::OpenRecent(at)))
                            .or(choice.take());
                    }
                    let card = ui.vertical(|ui| card_grid(ui, cards, across - beside)).inner;
                    choice = card
                        .map(|card| Choice::Shipped(Box::new(card.document.clone())))
                        .or(choice.take());
                });
            });
        };
        let paper = CentralPanel::default().frame(Frame::new().fill(theme::of(ui).paper));
        paper.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, page));
        choice
    }
}

fn heading(ui: &mut Ui) -> Option<Command> {
    ui.label(RichText::new("Sandtable").font(theme::serif(40.0)));
    let line = "Draw a map, set up the forces, write the rules and play the battle.";
    ui.label(RichText::new(line).size(15.0).weak());
    ui.add_space(10.0);
    let mut picked = None;
    ui.horizontal(|ui| {
        for (command, button) in [
            (Command::New, theme::main_button(ui, "New scenario…")),
            (Command::Open, Button::new("Open a scenario…")),
        ] {
            if ui.add_sized([150.0, 32.0], button).on_hover_text(command.keys(ui)).clicked() {
                picked = Some(command);
            }
        }
    });
    ui.add_space(14.0);
    picked
}

/// Gives the index of the one that was clicked.
fn recent_list(ui: &mut Ui, recent: &[Recent]) -> Option<usize> {
    ui.set_width(THUMBNAIL.x);
    theme::section(ui, "Go on with your own");
    let mut clicked = None;
    for (index, recent) in recent.iter().enumerate() {
        let place = recent.place();
        let name = place.rsplit(std::path::is_separator).next().unwrap_or_default();
        let row =
            palette::row(ui, &recent.title, &format!("{name:.24}"), false, palette::symbol("🗀"));
        if row.on_hover_text(place).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

/// Gives the card that was clicked.
fn card_grid<'a>(ui: &mut Ui, cards: &'a [Card], across: usize) -> Option<&'a Card> {
    theme::section(ui, "Or start from a finished battle");
    ui.add_space(2.0);
    let mut clicked = None;
    for row in cards.chunks(across) {
        ui.horizontal_top(|ui| {
            row.iter().filter(|card| card.show(ui)).for_each(|card| clicked = Some(card))
        });
        ui.add_space(GAP);
    }
    clicked
}

impl Card {
    fn new(ctx: &Context, name: &str) -> Option<Card> {
        let folder = Folder::new(Root::Shipped(name.into()));
        let document = Document::read(folder, "scenario.yaml").ok()?;
        let catalog = declared(&document).unwrap_or_default();
        let thumbnail = thumbnail(ctx, &Scene::new(document.scenario(), &catalog));
        Some(Card { document, thumbnail })
    }

    /// Says whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let scenario = self.document.scenario();
        let (rect, response) = ui.allocate_exact_size(THUMBNAIL + vec2(0.0, 124.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &scenario.title));
        ui.painter().rect_filled(rect, 0, theme::of(ui).sheet);
        let picture = rect.with_max_y(rect.top() + THUMBNAIL.y);
        Image::new(&self.thumbnail).paint_at(ui, picture);
        let lit = response.hovered() || response.has_focus();
        let edge: (f32, Color32) =
            if lit { (2.0, theme::of(ui).accent) } else { (1.0, theme::of(ui).rule) };
        ui.painter().rect_stroke(rect, 2, edge, StrokeKind::Outside);

        let text = rect.with_min_y(picture.bottom()).shrink2(vec2(14.0, 10.0));
        let layout = egui::Layout::top_down(egui::Align::Min);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(text).layout(layout));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.heading(&scenario.title);
        let (grid, units) = (&scenario.map.grid, scenario.units.len());
        let bounded = scenario.map.bounds.map(|bounds| bounds.lines(grid).map(Iterator::count));
        let [columns, rows] = bounded.unwrap_or([grid.columns as usize, grid.rows as usize]);
        let size = format!("{columns} × {rows} hexes");
        theme::note(&mut ui, &format!("{size} · {units} units · {} turns", scenario.turns));
        let opening = scenario.briefing.iter().flat_map(|text| text.lines()).next();
        let font = egui::TextStyle::Body.resolve(ui.style());
        let opening = opening.unwrap_or_default().into();
        let mut job =
            egui::text::LayoutJob::simple(opening, font, theme::of(&ui).ink, text.width());
        job.wrap.max_rows = 3;
        ui.add(Label::new(job).wrap());
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

/// As much of the middle of the map as fills a card.
fn thumbnail(ctx: &Context, scene: &Scene) -> TextureHandle {
    let (pixels, frame) = (THUMBNAIL * ctx.pixels_per_point(), map::frame(scene));
    let scale = (pixels / vec2(frame.size().x, frame.size().y)).max_elem() * 1.15;
    let half = pixels * (0.5 / scale);
    survey::picture(ctx, scene, Area::around(frame.middle(), half.x, half.y), scale)
}
