//! Sends the designer to a spot, from whichever panel points at it.

use egui::{Context, Id};

use super::command::Mode;
use super::rules::Page;
use super::workspace::Workspace;
use crate::hex::Hex;
use crate::problem::{Problem, Spot};

/// Somewhere in the editor, in whichever mode shows it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Jump {
    /// A Lua file, shipped or the scenario's own, and a line of it.
    Script(String, Option<u32>),
    /// Adds this Lua at the end of the scenario's script, starting one if need be, and shows it.
    AddLua(String),
    Hex(Hex),
    /// The unit with this id.
    Unit(String),
    /// The event at this index.
    Event(usize),
    /// The objective at this index.
    Objective(usize),
    Page(Page),
}

impl Jump {
    /// Where a problem can be seen and mended.
    pub fn to_problem(problem: &Problem) -> Option<Jump> {
        let Some(spot) = &problem.spot else {
            let script = || Jump::Script(problem.file.clone(), problem.line);
            return problem.file.to_lowercase().ends_with(".lua").then(script);
        };
        Some(match spot {
            Spot::Hex(hex) => Jump::Hex(*hex),
            Spot::Hexside(hexside) => Jump::Hex(hexside.hexes()[0]),
            Spot::Unit(id) => Jump::Unit(id.clone()),
            Spot::Event(index) => Jump::Event(*index),
            Spot::Objective(index) => Jump::Objective(*index),
            Spot::Scoring => Jump::Page(Page::Victory),
            Spot::Settings => Jump::Page(Page::Scenario),
            Spot::Campaign => Jump::Page(Page::Campaign),
        })
    }

    /// Goes there at the end of this frame.
    pub fn go(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("jump"), Some(self)));
        ctx.request_repaint();
    }

    pub fn take(ctx: &Context) -> Option<Jump> {
        ctx.data_mut(|data| data.remove_temp::<Option<Jump>>(Id::unique("jump"))).flatten()
    }
}

impl Workspace {
    pub fn jump(&mut self, jump: Jump) {
        let (mode, page) = match jump {
            Jump::Script(file, line) => {
                self.rules.script.go_to(file, line);
                (Mode::Rules, Page::Lua)
            }
            Jump::AddLua(lua) => {
                let edits = self.rules.script.add(&self.desk.document, &lua);
                self.desk.apply(edits);
                (Mode::Rules, Page::Lua)
            }
            Jump::Hex(hex) => {
                self.desk.canvas.point_out(hex);
                (Mode::Map, self.rules.page)
            }
            Jump::Unit(id) => {
                self.forces.go_to(self.desk.document.scenario(), id);
                (Mode::Forces, self.rules.page)
            }
            Jump::Page(page) => (Mode::Rules, page),
            Jump::Event(index) => {
                self.rules.forms.select_event(index);
                (Mode::Rules, Page::Events)
            }
            Jump::Objective(index) => {
                self.rules.forms.select_objective(index);
                (Mode::Rules, Page::Victory)
            }
        };
        (self.mode, self.rules.page) = (mode, page);
    }
}
