//! Scenario files: loading, checking, editing and saving.

mod shipped;
