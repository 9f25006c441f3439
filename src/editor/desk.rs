//! What the design modes share: the open scenario, its checks and the view of its map.

use egui::{CentralPanel, Ui};

use super::canvas::{Canvas, Source, View};
use super::checker::Checker;
use super::pointer::Pointer;
use super::tool::{Subject, Tool};
use crate::draw::Scene;
use crate::hex::Hex;
use crate::scenario::{Document, Edit};

pub(super) struct Desk {
    pub document: Document,
    pub checker: Checker,
    pub canvas: Canvas,
    pub pointer: Pointer,
    /// The hex under the pointer in the last frame.
    pub hovered: Option<Hex>,
}

impl Desk {
    pub fn new(document: Document) -> Desk {
        let (checker, canvas, pointer) = Default::default();
        Desk { checker, document, canvas, pointer, hovered: None }
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { scenario: self.document.scenario(), catalog: &self.checker.catalog }
    }

    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.document.apply(edit));
    }

    /// Fills the rest of `ui` with the map, and hands the pointer's drags on it to `tool`. If
    /// the tool handles counters, stacks fan out under the pointer.
    pub fn map(&mut self, ui: &mut Ui, tool: &mut dyn Tool, handles_counters: bool) -> View {
        self.canvas.handle_counters(handles_counters);
        if let Some(hex) = tool.take_reveal() {
            self.canvas.reveal(hex);
        }
        let subject =
            Subject { scenario: self.document.scenario(), catalog: &self.checker.catalog };
        self.canvas.room = tool.room(subject);
        let scene = Scene { uncropped: tool.needs_whole_map(), ..subject.scene() };
        let show = |ui: &mut Ui| self.canvas.show(ui, &scene, Source::Document(&self.document));
        let view = CentralPanel::no_frame().show(ui, show).inner;
        tool.overlay(subject, &view);
        super::problems::mark(&view, &self.checker.problems);
        for drag in self.pointer.drags(ui, &view) {
            if drag.began {
                // The tools' keys work again, as they do after a click.
                ui.memory_mut(|memory| memory.stop_text_input());
                self.document.begin_stroke();
            }
            let edits = tool.drag(self.subject(), &view, &drag);
            self.apply(edits);
            ui.request_repaint();
        }
        self.hovered = view.pointer().and_then(|at| view.hex_at(at));
        view
    }

    /// Shows a tool's panel on the left.
    pub fn tool_panel(&mut self, ui: &mut Ui, tool: &mut dyn Tool) {
        tool.read(&self.document);
        let panel = |ui: &mut Ui| {
            ui.take_available_space();
            tool.panel(ui, self.subject())
        };
        let edits = super::theme::side_panel(ui, egui::Panel::left("tools"), 252.0).show(ui, panel);
        self.apply(edits.inner);
    }
}
