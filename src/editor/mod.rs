//! The editor: the only module that names egui.

pub mod canvas;
