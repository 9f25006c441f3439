//! Variants: files that name a base scenario and state only how they differ from it.
//!
//! Invariant: a variant is its base's YAML tree with the changes made in it, and is then read like
//! any scenario. Every node keeps its file and line, so a problem is told where it was written.
//!
//! [`base`] finds the base, and [`merge`] makes the changes, with [`lists`] and [`map`].
//! `docs/variants.md` describes the keys, and `write::difference` writes them.

pub(super) mod base;
mod lists;
mod map;
mod merge;

pub(super) use merge::merge;

/// The key that makes a file a variant.
pub(super) const BASE: &str = "base";

/// What can be done to a list of the base's, in the order in which it is done.
pub(super) const REPLACE: &str = "replace";
pub(super) const REMOVE: &str = "remove";
pub(super) const CHANGE: &str = "change";
pub(super) const ADD: &str = "add";

/// A kind of record, of which a variant can change or remove one by name.
pub(super) struct Records {
    noun: &'static str,
    /// The key whose value names a record. With `or_hex`, one without it goes by its first hex.
    pub named_by: &'static str,
    pub or_hex: bool,
    pub shape: Shape,
}

/// How a change to a record is made.
pub(super) struct Shape {
    /// Keys of which a record has only one, so that to give one takes the others away.
    pub rivals: &'static [&'static str],
    /// The key whose own keys are changed one by one. Any other value is replaced whole.
    pub inner: Option<(&'static str, &'static Shape)>,
}

pub(super) const PLAIN: Shape = Shape { rivals: &[], inner: None };

pub(super) const UNITS: Records = Records {
    noun: "unit",
    named_by: "id",
    or_hex: false,
    shape: Shape {
        rivals: &["at", "box", "arrives", "deploys"],
        inner: Some(("arrives", &Shape { rivals: &["at", "box"], inner: None })),
    },
};
pub(super) const OBJECTIVES: Records = Records {
    noun: "objective",
    named_by: "place",
    or_hex: true,
    shape: Shape { rivals: &["place", "at"], inner: None },
};
pub(super) const EXITS: Records =
    Records { noun: "exit", named_by: "place", or_hex: true, shape: PLAIN };
pub(super) const LEVELS: Records =
    Records { noun: "victory level", named_by: "name", or_hex: false, shape: PLAIN };
pub(super) const LABELS: Records =
    Records { noun: "label", named_by: "text", or_hex: false, shape: PLAIN };
pub(super) const EVENTS: Records = Records {
    noun: "event",
    named_by: "name",
    or_hex: false,
    shape: Shape { rivals: &[], inner: Some(("when", &PLAIN)) },
};
