//! Reads the sequence of play that the scripts have set out.

use mlua::{Function, ObjectLike, Table};

use super::declared::titled;
use super::sandbox::{Sandbox, defined_at};

/// A function of a phase, if it has one.
#[derive(Clone, Default)]
pub(crate) struct Condition(pub(super) Option<Function>);

#[derive(Clone, Default)]
pub(crate) struct Phase {
    pub name: String,
    pub title: String,
    /// Indexes of the phases within it.
    pub inner: Vec<usize>,
    pub each_side: bool,
    pub when: Condition,
    pub repeat_until: Condition,
    pub(super) step: Condition,
    declared_at: Option<(String, u32)>,
}

impl Phase {
    pub fn has_step(&self) -> bool {
        self.step.0.is_some()
    }

    /// The file and line of its step or, failing that, of the phase itself.
    pub(super) fn place(&self) -> Option<(String, u32)> {
        self.step.0.as_ref().and_then(defined_at).or_else(|| self.declared_at.clone())
    }
}

/// Every phase, each before those within it. The first is the turn itself.
pub(super) fn read(sandbox: &Sandbox) -> mlua::Result<Vec<Phase>> {
    let mut all = vec![Phase { name: "turn".into(), ..Phase::default() }];
    add_phases(sandbox.engine.call_function("final_phases", ())?, 0, &mut all)?;
    Ok(all)
}

fn add_phases(list: Vec<Table>, outer: usize, all: &mut Vec<Phase>) -> mlua::Result<()> {
    for table in list {
        let (index, name) = (all.len(), table.get::<String>("name")?);
        all[outer].inner.push(index);
        all.push(Phase {
            title: table.get::<Option<String>>("title")?.unwrap_or_else(|| titled(&name)),
            name,
            inner: Vec::new(),
            each_side: table.get("each_side")?,
            when: Condition(table.get("when")?),
            repeat_until: Condition(table.get("repeat_until")?),
            step: Condition(table.get("step")?),
            declared_at: Some((table.get("file")?, table.get("line")?)),
        });
        add_phases(table.get("phases")?, index, all)?;
    }
    Ok(())
}
