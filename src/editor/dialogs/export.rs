//! Asks what to make of the open scenario for paper or another program, and writes it.
//!
//! Invariant: what is written has the unsaved edits, and the name of its file ends as its format's do.

use std::path::{Path, PathBuf};

use egui::{DragValue, RichText, Ui};

use super::path::PathDialog;
use super::picker::FilePicker;
use super::{Reply, modal};
use crate::editor::job::Job;
use crate::editor::{form, survey, theme};
use crate::exchange::{self, Board, Paper, Print};
use crate::files::{Root, extension};
use crate::game::{Game, Setup, errors};
use crate::problem::Problem;
use crate::scenario::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::editor) enum Format {
    Print,
    Picture,
    Board,
    Tiled,
    Roster,
    Pack,
    Kit,
}

impl Format {
    const ALL: [Format; 7] = {
        use Format::*;
        [Print, Picture, Board, Tiled, Roster, Pack, Kit]
    };

    /// Its title, what it is for, and the ends of its files' names.
    fn words(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Format::Print => (
                "Print and play",
                "The map and the counters at true size, with the set-up, tracks and charts.",
                &["pdf"],
            ),
            Format::Picture => {
                ("Picture", "The map with its counters, as .png or .svg.", &["png", "svg"])
            }
            Format::Board => {
                ("Board for VASSAL", "The bare map, and the figures for its grid.", &["png"])
            }
            Format::Tiled => (
                "Map for Tiled",
                "As .tmx or .tmj, with a picture of its tiles beside it.",
                &["tmx", "tmj"],
            ),
            Format::Roster => (
                "Roster",
                "A row for each unit, for any spreadsheet. It imports again as it was.",
                &["csv"],
            ),
            Format::Pack => (
                "Pack",
                "One file with all that the scenario needs, to give to others.",
                &["sandtable"],
            ),
            Format::Kit => (
                "Files for Lua editors",
                "Completion and checks for the scripts and the YAML. Name the scenario's folder.",
                &[],
            ),
        }
    }
}

#[derive(Clone, Copy)]
struct Order {
    format: Format,
    print: Print,
    pixels: u32,
    with_scan: bool,
}

pub(in crate::editor) struct ExportDialog {
    order: Order,
    path: PathDialog,
    writing: Option<Job<Result<String, Vec<Problem>>>>,
    /// What was written, in words.
    done: Option<String>,
}

fn proposal(format: Format, document: &Document) -> PathDialog {
    match (format.words().2.first(), document.root()) {
        (Some(end), _) => PathDialog::for_export(&document.scenario().title, end),
        (None, Root::Disk(folder)) => PathDialog::at(folder),
        (None, _) => PathDialog::default(),
    }
}

impl ExportDialog {
    pub fn new(format: Format, document: &Document) -> ExportDialog {
        let order =
            Order { format, print: Print::default(), pixels: Board::USUAL_PIXELS, with_scan: true };
        ExportDialog { order, path: proposal(format, document), writing: None, done: None }
    }

    pub fn show(&mut self, ui: &Ui, picker: &dyn FilePicker, document: &Document) -> Reply<()> {
        match Job::take(&mut self.writing) {
            Some(Err(problems)) => self.path.fail(problems),
            written => self.done = written.and_then(Result::ok).or(self.done.take()),
        }
        if let Some(done) = &self.done {
            return modal(ui, "Exported", |ui| {
                ui.add(egui::Label::new(done).selectable(true));
                ui.add_space(10.0);
                let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
                (ui.add(theme::main_button(ui, "Done")).clicked() || is_entered).then_some(())
            });
        }
        let title = "Export";
        modal(ui, title, |ui| {
            ui.set_width(if matches!(document.root(), Root::Disk(_)) { 720.0 } else { 560.0 });
            self.options(ui, document);
            ui.add_space(4.0);
            let verb = if self.writing.is_some() { "Writing…" } else { "Export" };
            let ends = self.order.format.words().2;
            let path =
                self.path.ask_for_file(ui, verb, ends, |start| picker.pick_new(title, start))?;
            let (order, document) = (self.order, document.clone());
            self.writing
                .get_or_insert_with(|| Job::spawn(ui, move || order.write(&document, path)));
            None
        })
    }

    fn options(&mut self, ui: &mut Ui, document: &Document) {
        let Order { format, print, pixels, with_scan } = &mut self.order;
        let is_on_disk = matches!(document.root(), Root::Disk(_));
        let offered = Format::ALL.into_iter().filter(|it| *it != Format::Kit || is_on_disk);
        ui.horizontal_wrapped(|ui| {
            for each in offered {
                if ui.selectable_value(format, each, each.words().0).changed() {
                    self.path = proposal(each, document);
                }
            }
        });
        ui.separator();
        ui.label(RichText::new(format.words().1));
        let size = |ui: &mut Ui, value: &mut f32| {
            ui.add(
                DragValue::new(value).range(Print::SIZES).speed(0.1).max_decimals(1).suffix(" mm"),
            )
            .changed()
        };
        match format {
            Format::Print => {
                survey::either(
                    ui,
                    ["Paper", ""],
                    &mut print.paper,
                    [(Paper::A4, "A4"), (Paper::Letter, "Letter")],
                );
                form::row(ui, "Hex", "From side to side.", |ui| size(ui, &mut print.hex));
                let mut counter = print.counter_size();
                if form::row(ui, "Counter", "It follows the hex until you set it.", |ui| {
                    size(ui, &mut counter)
                }) {
                    print.counter = Some(counter);
                }
            }
            Format::Board => {
                let help = "From one hex's centre to the next.";
                form::row(ui, "Pixels to a hex", help, |ui| {
                    ui.add(DragValue::new(pixels).range(Board::HEX_PIXELS))
                });
            }
            Format::Pack if document.scenario().map.scan.is_some() => {
                ui.checkbox(with_scan, "With the map's scan")
                    .on_hover_text("Leave out a scan that is not yours to give.");
            }
            _ => {}
        }
    }
}

impl Order {
    /// Says what was written.
    fn write(self, document: &Document, mut path: PathBuf) -> Result<String, Vec<Problem>> {
        let ends = self.format.words().2;
        if let Some(end) = ends.first().filter(|_| path.extension().is_none() && !path.is_dir()) {
            path.set_extension(end);
        }
        let refuse = |cause: String| vec![Problem::error(path.to_string_lossy(), cause)];
        let end = extension(&path);
        if !ends.is_empty() && !ends.contains(&&*end) {
            return Err(refuse(format!("the file's name must end in .{}", ends.join(" or ."))));
        }
        let wrote = |path: &Path| format!("Wrote {}.", path.display());
        let game = || Game::at_set_up(document, &Setup::default());
        let put = |game: &Game, drawn: Result<Vec<u8>, Problem>| {
            drawn
                .and_then(|bytes| exchange::write_drawing(game, &path, &bytes))
                .map_err(|it| vec![it])
        };
        match self.format {
            Format::Print => game().and_then(|game| put(&game, self.print.pdf(&game)))?,
            Format::Picture => {
                game().and_then(|game| put(&game, exchange::picture(&game, end == "svg")))?
            }
            Format::Board => {
                let game = game()?;
                let mut board = Board::draw(&game, self.pixels).map_err(|it| vec![it])?;
                put(&game, Ok(std::mem::take(&mut board.png)))?;
                return Ok(format!("{}\n\n{board}", wrote(&path)));
            }
            Format::Tiled | Format::Roster => {
                let files = exchange::export(document, &path)?;
                return Ok(Vec::from_iter(files.iter().map(|file| wrote(file))).join("\n"));
            }
            Format::Pack => {
                let errors = errors(document);
                if !errors.is_empty() {
                    return Err(errors);
                }
                document.pack(&path, self.with_scan).map_err(|it| vec![it])?
            }
            Format::Kit => {
                crate::kit::write(document, &path).map_err(|it| vec![it])?;
                return Ok(wrote(&path.join(crate::kit::FOLDER)));
            }
        }
        Ok(wrote(&path))
    }
}
