//! The designer's documents: their model, loading, saving and undoable edits.
//!
//! Invariant: every hex in a [`Scenario`] is on its map. Names that a rule set declares are kept
//! as text, so a scenario opens even when its rules don't.

mod bounds;
mod calendar;
mod carry;
mod document;
mod edit;
mod generate;
mod history;
mod journal;
mod model;
mod read;
mod routes;
mod scan;
mod source;
mod store;
mod unit_edits;
mod variant;
mod write;
mod yaml;

pub use bounds::Bounds;
pub use calendar::{Calendar, Date, Moment, TimeUnit, TurnLength};
pub use carry::Losses;
pub use document::Document;
pub use document::sharing::MapHome;
#[cfg(feature = "editor")]
pub(crate) use document::unsaved::Unsaved;
pub use edit::Edit;
pub(crate) use edit::set_feature;
pub use generate::{Landscape, Recipe};
#[cfg(feature = "editor")]
pub(crate) use journal::Since;
pub use model::*;
pub(crate) use routes::set_route;
pub use scan::{Fit, Scan};
