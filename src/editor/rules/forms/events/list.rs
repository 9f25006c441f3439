//! The list of events, each as a sentence.

use egui::{Label, Popup, RichText, Role, Sense, Ui, WidgetInfo};

use super::words::Names;
use super::{Selection, starts};
use crate::editor::rules::forms::widgets::{self, changed};
use crate::editor::{problems, theme};
use crate::problem::{Problem, Spot};
use crate::scenario::{Edit, Event};

pub fn show(
    ui: &mut Ui,
    names: Names,
    problems: &[Problem],
    selection: &mut Selection,
) -> Option<Edit> {
    let all = &names.subject.scenario.events;
    let sought = std::mem::take(&mut selection.sought).then_some(selection.index);
    ui.add_space(4.0);
    let edit = widgets::line(ui, |ui| buttons(ui, names, selection));
    ui.add_space(2.0);
    widgets::scrolling(ui, |ui| {
        if all.len() > 1
            && names.subject.scenario.start.as_ref().is_some_and(|start| start.underway)
        {
            let text = "This scenario starts underway. It knows which events have happened by \
                        their places in this list, so leave those where they are.";
            super::caution(ui, text);
        }
        if all.is_empty() {
            theme::note(
                ui,
                "An event waits for a turn, a place, losses, a roll or a flag. Then it shows a \
                 message, brings in or releases units, changes the map, scores or ends the game.",
            );
        }
        for (index, event) in all.iter().enumerate() {
            widgets::item(ui, index, sought == Some(index), |ui| {
                let worst = widgets::at_spot(problems, Spot::Event(index)).next();
                if card(ui, names, event, worst, index == selection.index) {
                    *selection = Selection::of(index);
                }
            });
        }
    });
    if selection.sought {
        ui.request_repaint();
    }
    edit.map(Edit::Events)
}

fn buttons(ui: &mut Ui, names: Names, selection: &mut Selection) -> Option<Vec<Event>> {
    let (scenario, index) = (names.subject.scenario, selection.index);
    let (all, mut edit) = (&scenario.events, None);
    Popup::menu(&ui.add(theme::main_button(ui, "Add an event"))).show(|ui| {
        for (title, event) in starts::events(names.subject) {
            if ui.button(title).clicked() {
                let aim = starts::unfinished(scenario, &event);
                *selection = Selection { aim, ..Selection::of(all.len()) };
                edit = Some(changed(all, |all| all.push(event)));
            }
        }
    });
    let Some(event) = all.get(index) else { return edit };
    if ui.button("Duplicate").clicked() {
        let name = event.name.as_ref().map(|name| format!("{name} (copy)"));
        edit = Some(changed(all, |all| all.insert(index + 1, Event { name, ..event.clone() })));
        *selection = Selection::of(index + 1);
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    if let Some(other) = widgets::reorder(ui, "the event", index, all.len()) {
        edit = Some(changed(all, |all| all.swap(index, other)));
        *selection = Selection::of(other);
    }
    if widgets::remove(ui, "the event") {
        edit = Some(changed(all, |all| all.remove(index)));
        *selection = Selection::of(index);
    }
    edit
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, names: Names, event: &Event, problem: Option<&Problem>, chosen: bool) -> bool {
    let sentence = names.sentence(event);
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Some(name) = &event.name {
            ui.add(Label::new(RichText::new(name).font(theme::serif(13.0))).truncate());
        }
        ui.add(Label::new(&sentence).wrap());
        if let Some(problem) = problem {
            let text = RichText::new(widgets::cause(problem)).size(12.0);
            ui.add(Label::new(text.color(problems::color(ui, problem))).truncate());
        }
    };
    let rect = widgets::card(ui, chosen).show(ui, contents).response.rect;
    let response = ui.interact(rect, ui.make_persistent_id("card"), Sense::click());
    let name = event.name.as_ref().unwrap_or(&sentence);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, 4, (1.0, theme::of(ui).accent), egui::StrokeKind::Inside);
    }
    response.clicked()
}
