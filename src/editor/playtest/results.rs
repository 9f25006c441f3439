//! The pages of a playtest's results, and the bar above them.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{
    Button, CentralPanel, ComboBox, Context, Label, Margin, Panel, RichText, ScrollArea, Sides, Ui,
};

use super::digest::Digest;
use super::export::{Export, Format};
use super::map::MapPage;
use super::trial::Rows;
use super::{games, records, summary};
use crate::editor::desk::Desk;
use crate::editor::dialogs::Reply;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::editor::play::Play;
use crate::editor::theme;
use crate::playtest::{Results, Run, words};
use crate::scenario::Document;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Summary,
    Map,
    Records,
    Games,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Summary, "Summary"),
    (Page::Map, "On the map"),
    (Page::Records, "Units and events"),
    (Page::Games, "Replays"),
];

#[derive(Default)]
pub struct Pages {
    page: Page,
    pub map: MapPage,
    pub export: Option<Export>,
    /// The newest results, until a digest of them is begun.
    waiting: Option<(Arc<Results>, u64)>,
    digesting: Option<Job<(Digest, u64)>>,
    /// With the revision that was played.
    digest: Option<(Digest, u64)>,
    rows: Option<Rows>,
    /// The run that is to be shown.
    run: usize,
    /// Whether a playtest has begun of which nothing is in yet.
    are_earlier: bool,
    /// Whether the scenario differs from the one that was played, and the two revisions compared.
    is_edited: Option<([u64; 2], bool)>,
    seed: Option<u64>,
    exported: Option<PathBuf>,
}

/// Whether a scenario and its scripts are those that a run played, as they are after an undo.
fn is_same(document: &Document, run: &Run) -> bool {
    let mut scripts = run.subject.files.held.iter().filter(|(name, _)| name.ends_with(".lua"));
    document.scenario() == run.scenario()
        && scripts.all(|(name, text)| document.text(name).is_ok_and(|now| now == *text))
}

impl Pages {
    /// Notes that a new playtest has begun.
    pub fn expect_more(&mut self) {
        self.are_earlier = true;
    }

    pub fn take(&mut self, results: Results, rows: Option<Rows>, revision: u64) {
        if std::mem::take(&mut self.are_earlier) {
            (self.run, self.seed, self.exported) = (0, None, None);
        }
        (self.waiting, self.rows) = (Some((results.into(), revision)), rows);
    }

    /// Works up the newest results, while they `are_wanted`.
    pub fn follow(&mut self, ctx: &Context, are_wanted: bool) {
        self.digest = Job::take(&mut self.digesting).or(self.digest.take());
        if are_wanted
            && self.digesting.is_none()
            && let Some((results, revision)) = self.waiting.take()
        {
            let run = self.run;
            self.digesting = Some(Job::spawn(ctx, move || (Digest::new(results, run), revision)));
        }
    }

    /// Fills `ui`, and says whether there was anything to fill it with.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        play: &mut Play,
        picker: &dyn FilePicker,
        is_running: bool,
    ) -> bool {
        match self.export.as_mut().map(|export| export.show(ui, picker)) {
            None | Some(Reply::Waiting) => {}
            Some(reply) => {
                reply.map(|path| self.exported = Some(path));
                self.export = None;
                ui.request_repaint();
            }
        }
        let Some((digest, revision)) = self.digest.take() else { return false };
        Panel::top("result pages").frame(theme::panel(ui)).show(ui, |ui| {
            self.bar(ui, &digest, revision, is_running);
            self.caption(ui, &digest, is_running, play.is_opening());
        });
        self.warn_if_edited(ui, &desk.document, &digest, revision);
        if self.page == Page::Map {
            self.map.show(ui, &digest);
        } else {
            let frame =
                theme::panel(ui).inner_margin(Margin { right: 4, ..Margin::symmetric(20, 0) });
            let area = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
            CentralPanel::default().frame(frame).show(ui, |ui| {
                area.show(ui, |ui| {
                    ui.set_max_width((ui.available_width() - 12.0).min(1200.0));
                    ui.add_space(12.0);
                    if is_running && !self.are_earlier && self.page == Page::Summary {
                        theme::note(ui, "So far, and it may yet change:");
                    }
                    self.scrolled_page(ui, &digest, desk, play);
                    ui.add_space(16.0);
                });
            });
        }
        self.digest = Some((digest, revision));
        true
    }

    fn scrolled_page(&mut self, ui: &mut Ui, digest: &Digest, desk: &mut Desk, play: &mut Play) {
        match self.page {
            Page::Summary => {
                let edit = summary::show(ui, digest, desk.document.scenario());
                desk.apply(edit);
            }
            Page::Games => {
                let wanted = games::show(ui, &digest.results, digest.run(), &mut self.seed);
                if let Some((run, seed)) = wanted {
                    play.watch(run.clone(), seed);
                    ui.request_repaint();
                }
            }
            _ => records::show(ui, digest),
        }
    }

    fn bar(&mut self, ui: &mut Ui, digest: &Digest, revision: u64, is_running: bool) {
        let (runs, mut page, mut run) = (digest.results.runs(), self.page, self.run);
        let room = ui.available_width();
        let tabs = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            PAGES
                .iter()
                .for_each(|(each, title)| drop(ui.selectable_value(&mut page, *each, *title)));
        };
        let tools = |ui: &mut Ui| {
            let is_whole = !is_running && self.waiting.is_none() && self.digesting.is_none();
            let menu = |ui: &mut Ui| {
                for format in Format::ALL {
                    let [title, _, help] = format.words();
                    if ui.add(Button::new(title)).on_hover_text(help).clicked() {
                        self.export =
                            Some(Export::new(format, digest.results.clone(), self.rows.clone()));
                    }
                }
            };
            ui.add_enabled_ui(is_whole, |ui| ui.menu_button("Export", menu));
            if runs.len() > 1 {
                let width = (room - 520.0).clamp(120.0, 280.0);
                let list = ComboBox::from_id_salt("run").width(width).truncate();
                let list = ui.allocate_ui(egui::vec2(width, 24.0), |ui| {
                    list.selected_text(&digest.run().name).show_ui(ui, |ui| {
                        for (index, each) in
                            runs.iter().enumerate().filter(|it| it.1.report.games > 0)
                        {
                            ui.selectable_value(&mut run, index, &each.name);
                        }
                    })
                });
                list.inner
                    .response
                    .accessible_name("Games shown")
                    .on_hover_text("Whose games the details are of");
            }
        };
        Sides::new().show(ui, tabs, tools);
        self.page = page;
        if std::mem::replace(&mut self.run, run) != run {
            self.waiting.get_or_insert((digest.results.clone(), revision));
            ui.request_repaint();
        }
    }

    /// Which games these are, and who played them.
    fn caption(&self, ui: &mut Ui, digest: &Digest, is_running: bool, is_opening: bool) {
        let run = digest.run();
        let (games, seed) = (words::count(run.report.games, "game"), run.batch.setup.seed);
        let (which, so_far) = match (is_running, self.are_earlier) {
            (true, true) => ("The last playtest: ", ""),
            (true, false) => ("", " so far"),
            _ => ("", ""),
        };
        let mut text =
            format!("{which}{games}{so_far} from seed {seed}, with {}.", run.who_played());
        let all: u64 = digest.results.runs().iter().map(|run| run.report.games).sum();
        if all > run.report.games {
            text += &format!(" {} in all.", words::number(all));
        }
        let news = match &self.exported {
            _ if is_opening => "Playing that game again…".into(),
            Some(path) => format!("Wrote {}", path.display()),
            None => String::new(),
        };
        ui.horizontal(|ui| {
            ui.add(Label::new(RichText::new(text).size(12.5).weak()).truncate());
            ui.add(
                Label::new(RichText::new(news).size(12.5).color(theme::of(ui).accent)).truncate(),
            );
        });
    }

    fn warn_if_edited(&mut self, ui: &mut Ui, document: &Document, digest: &Digest, played: u64) {
        let revisions = [played, document.revision()];
        self.is_edited.take_if(|(compared, _)| *compared != revisions);
        let compare =
            || (revisions, played != revisions[1] && !is_same(document, digest.results.main()));
        if self.is_edited.get_or_insert_with(compare).1 {
            let fill = theme::of(ui).sheet.lerp_to_gamma(theme::BRASS, 0.3);
            Panel::top("edited since").frame(theme::panel(ui).fill(fill)).show(ui, |ui| {
                ui.label("The scenario has been edited since these games were played.");
            });
        }
    }
}
