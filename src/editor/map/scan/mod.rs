//! Lays a scanned map under the grid.
//!
//! Invariant: pictures are decoded on another thread, and one that is chosen here enters the
//! scenario only once it has been read.

mod fitting;
mod matching;
mod picture;
mod printed;
mod underlay;

use std::path::{Path, PathBuf};

use egui::{Context, CursorIcon, Key, Slider, Ui};

use crate::editor::canvas::View;
use crate::editor::dialogs::path::typed_path;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::editor::pointer::Drag;
use crate::editor::tool::{Subject, Tool};
use crate::editor::{form, theme};
use crate::files::Root;
use crate::scenario::{Document, Edit, Fit, Map, Scan};
use fitting::Fitting;
use matching::Matching;
use picture::Picture;
use underlay::Underlay;

type Reading = Job<(PathBuf, Result<Picture, String>)>;

#[derive(Default)]
pub(super) struct ScanTool {
    typed: String,
    /// Browse has been clicked.
    browses: bool,
    /// The picture that the designer has chosen, while it is read.
    chosen: Option<Reading>,
    /// The scenario's picture: where it is, its reading, and its pixels.
    path: Option<PathBuf>,
    reading: Option<Reading>,
    underlay: Option<Underlay>,
    failure: Option<String>,
    browsed_in_vain: bool,
    fitting: Fitting,
    matching: Matching,
}

fn read(ctx: &Context, path: PathBuf) -> Reading {
    Job::spawn(ctx, move || {
        let picture = Picture::read(&path);
        (path, picture)
    })
}

/// What a scenario calls a file: its name within the folder, or else its whole path.
fn name_of(document: &Document, path: &Path) -> String {
    let inside = |folder: &Path| {
        let path = path.canonicalize().ok()?;
        let parts = path.strip_prefix(folder.canonicalize().ok()?).ok()?.iter();
        Some(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    };
    let name = if let Root::Disk(folder) = document.root() { inside(folder) } else { None };
    name.unwrap_or_else(|| std::path::absolute(path).unwrap_or(path.into()).display().to_string())
}

fn refit(scan: &Scan, fit: Option<Fit>) -> Vec<Edit> {
    Vec::from_iter(fit.map(|fit| Edit::Scan(Some(Scan { fit: Some(fit), ..scan.clone() }))))
}

impl ScanTool {
    pub fn choose(&mut self, ctx: &Context, path: PathBuf) {
        self.typed = path.display().to_string();
        (self.chosen, self.failure, self.browsed_in_vain) = (Some(read(ctx, path)), None, false);
    }

    /// Takes up the pictures that have been read, and reads the scenario's if it has changed.
    pub fn follow(&mut self, ctx: &Context, document: &mut Document, picker: &dyn FilePicker) {
        if std::mem::take(&mut self.browses) {
            match picker.pick("Choose a scanned map", &typed_path(&self.typed)) {
                Some(path) => self.choose(ctx, path),
                None => self.browsed_in_vain = true,
            }
        }
        match Job::take(&mut self.chosen) {
            Some((path, Ok(picture))) => {
                let mut scan = Scan::new(&name_of(document, &path));
                // A lost picture that is found again, or one retouched, needs no new fit.
                let is_alike =
                    self.underlay.as_ref().is_none_or(|old| old.size() == picture.size(0));
                scan.fit = document
                    .scenario()
                    .map
                    .scan
                    .as_ref()
                    .and_then(|old| old.fit)
                    .filter(|_| is_alike);
                let old = document.scenario().map.scan.as_ref();
                scan.is_board = scan.fit.is_some() && old.is_some_and(|old| old.is_board);
                document.begin_stroke();
                document.apply(Edit::Scan(Some(scan)));
                let underlay = Some(Underlay::new(picture));
                *self = ScanTool { path: document.scan_path(), underlay, ..ScanTool::default() };
            }
            Some((_, Err(cause))) => self.failure = Some(cause),
            None => {}
        }
        let path = document.scan_path();
        if path != self.path {
            self.reading = path.clone().map(|path| read(ctx, path));
            // The old one shows meanwhile: it is most often the same, copied by a save.
            self.underlay.take_if(|_| path.is_none());
            (self.path, self.failure, self.fitting) = (path, None, Fitting::default());
        }
        if let Some((_, picture)) = Job::take(&mut self.reading) {
            self.failure = picture.as_ref().err().cloned();
            self.underlay = picture.ok().map(Underlay::new);
        }
    }

    /// Paints the scan, whichever tool is in use.
    pub fn paint(&self, subject: Subject, view: &View) {
        if let (Some(underlay), Some(scan)) = (&self.underlay, &subject.scenario.map.scan) {
            underlay.paint(subject, view, scan);
        }
    }

    /// The slider for the scan's opacity, whichever tool is in use.
    pub fn slider(&self, ui: &mut Ui, map: &Map) -> Option<Edit> {
        let scan = map.scan.as_ref()?;
        let row = |ui: &mut Ui| {
            if self.underlay.is_none() {
                let is_read = self.reading.is_some();
                ui.weak(if is_read { "Reading the scan…" } else { "The scan can't be read." });
                return None;
            }
            ui.label("Scan");
            ui.spacing_mut().slider_width = ui.available_width() - 62.0;
            let mut percent = (scan.opacity * 100.0).round() as u32;
            let slider = |ui: &mut Ui| ui.add(Slider::new(&mut percent, 0..=100).suffix("%"));
            let slider = ui.name_inputs("Scan opacity", slider);
            let is_moved = slider.on_hover_text("How strongly the scan shows.").changed();
            let opacity = f64::from(percent) / 100.0;
            is_moved.then(|| Edit::Scan(Some(Scan { opacity, ..scan.clone() })))
        };
        ui.horizontal(row).inner
    }

    fn file_box(&mut self, ui: &mut Ui) {
        let path = ui.name_inputs("Picture", |ui| ui.add(form::text_box(&mut self.typed)));
        let is_entered = path.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            let is_typed = !self.typed.trim().is_empty();
            if ui.add_enabled(is_typed, egui::Button::new("Load")).clicked()
                || is_entered && is_typed
            {
                self.choose(ui, typed_path(&self.typed));
            }
            if ui.button("Browse…").clicked() {
                self.browses = true;
                ui.request_repaint();
            }
            if self.chosen.is_some() {
                ui.weak("Reading…");
            }
        });
        if self.browsed_in_vain {
            theme::note(ui, "If no file chooser opens, type the path.");
        }
        if let Some(failure) = &self.failure {
            ui.colored_label(theme::of(ui).error, failure);
        }
    }

    /// How the scan lies now.
    fn lie<'a>(&self, map: &'a Map) -> Option<(&'a Scan, Fit)> {
        let scan = map.scan.as_ref()?;
        Some((scan, self.underlay.as_ref()?.fit(scan, &map.grid)?))
    }
}

impl Tool for ScanTool {
    fn outdate(&mut self) {
        self.matching = Matching::default();
    }

    fn read(&mut self, document: &Document) {
        self.matching.read(document);
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let (map, mut edits) = (&subject.scenario.map, Vec::new());
        let Some(scan) = &map.scan else {
            ui.label(
                "Trace your map from a PNG or JPEG. Drop one on the window, or type its path:",
            );
            self.file_box(ui);
            theme::note(
                ui,
                "The grid can then take the scan's numbers and size. Saving copies the picture into the scenario's folder.",
            );
            return edits;
        };
        if let Some(size) = self.underlay.as_ref().map(Underlay::size) {
            ui.label(theme::title(ui, "Fit it to the grid"));
            edits = refit(scan, self.fitting.panel(ui, &map.grid, size, scan.fit));
            let proposed = self.fitting.proposal(&map.grid, size);
            if let Some((changes, grid)) = self.matching.panel(ui, subject, proposed) {
                edits = changes.into_iter().chain(refit(scan, self.fitting.fit(&grid))).collect();
            }
        }
        theme::section(ui, "Picture");
        let name = Path::new(&scan.file).file_name().unwrap_or_default().to_string_lossy();
        let size = self.underlay.as_ref().map(Underlay::size);
        let size = size.map(|[width, height]| format!(", {width} × {height}")).unwrap_or_default();
        ui.label(format!("{name}{size}"));
        let mut is_board = scan.is_board;
        let tick = egui::Checkbox::new(&mut is_board, "Play on this picture");
        let help = "It is the board in play, in pictures and in print. The rules still go by what \
                    you trace.";
        let tick = ui.add_enabled(scan.fit.is_some(), tick).on_hover_text(help);
        if tick.on_disabled_hover_text("Fit it to the grid first.").changed() {
            edits.push(Edit::Scan(Some(Scan { is_board, ..scan.clone() })));
        }
        if ui.button("Remove").on_hover_text("The picture's file is not deleted.").clicked() {
            edits.push(Edit::Scan(None));
        }
        theme::note(ui, "To use another, drop it on the window or type its path:");
        self.file_box(ui);
        edits
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let Some((scan, now)) = self.lie(map) else { return Vec::new() };
        refit(scan, self.fitting.drag(view, drag, &map.grid, now))
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let Some((_, now)) = self.lie(&subject.scenario.map) else { return };
        self.fitting.paint(view, now);
        if view.response.hovered() {
            view.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    fn hint(&self) -> &'static str {
        match self.underlay {
            Some(_) => {
                "Click the centres of two far-apart hexes of the scan, and type their numbers."
            }
            None => "Drop a PNG or JPEG on the window, or type its path.",
        }
    }
}
