//! What the project's own tests and benchmarks reach for. Any of it may change in any release.

pub mod hex {
    pub use crate::hex::{
        Grid, Hex, Hexside, Margins, Numbering, Order, Regrid, Sheet, Shifted, Top,
    };
}
pub mod files {
    pub use crate::files::{Folder, Root, shipped_scenarios};
}
pub mod problem {
    pub use crate::problem::{Problem, Severity, Spot};
}
pub mod catalog {
    pub use crate::catalog::{Catalog, Kind, Property, TrackValue, VeilPattern};
}
pub mod scenario {
    pub use crate::scenario::{
        Arrival, Bounds, Calendar, Document, Edit, Effect, Event, Exit, Fit, Label, LabelStyle,
        Landscape, Losses, Map, MapHome, Moment, Objective, PushedStep, Recipe, Scan, Scenario,
        Stage, Start, TurnLength, Unit, VictoryLevel,
    };
}
pub mod game {
    pub use crate::game::{
        Action, Answer, Attack, Chart, CostPart, Decision, Game, Heading, Move, MoveExplanation,
        Odds, Pick, Picking, Reading, Refusal, Rejection, Replayed, Reply, Roll, Setup, SheetCell,
        Tone, Trial, TurnPhase, UnitId, UnitStatus, View, check, rule_sets,
    };
}
pub mod ai {
    pub use crate::ai::{Level, Player};
}
pub mod draw {
    pub use crate::draw::Scene;
}
pub mod playtest {
    pub use crate::playtest::{Batch, Question, Study};
}
pub mod exchange {
    pub use crate::exchange::Incoming;
}
#[cfg(feature = "editor")]
pub mod editor {
    pub use crate::editor::{App, FilePicker};
}
