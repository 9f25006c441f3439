//! The mod in which an import declares what the rules lack, for the designer to edit.

use super::{Preview, Target};
use crate::scenario::Edit;

const FILE: &str = "imported.lua";

const HEAD: &str = "\
-- What imported files had and the rules lacked. A row takes whatever it leaves out from the one that
-- it is `like`, so give each its own figures and look.
";

/// Adds the edits that declare some rows, each written in Lua, as `what`.
pub fn add(preview: &mut Preview, target: &Target, declarations: &[(&str, Vec<String>)]) {
    let (document, mut mods) = (target.document, target.document.scenario().mods.clone());
    // A file of that name that the scenario doesn't load is somebody else's.
    let is_free = |name: &String| mods.contains(name) || document.text(name).is_err();
    let numbered = (2..).map(|n| FILE.replace('.', &format!("-{n}.")));
    let name = [FILE.into()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
    let mut text = document.text(&name).unwrap_or(HEAD.into());
    let before = text.len();
    for (what, rows) in declarations.iter().filter(|(_, rows)| !rows.is_empty()) {
        let rows: String = rows.iter().map(|row| format!("  {{ {row} }},\n")).collect();
        text += &format!("\nrules:declare(\"{what}\", {{\n{rows}}})\n");
    }
    if text.len() == before {
        return;
    }
    preview.notes.push(format!("What is new is declared in {name}, for you to edit."));
    preview.edits.push(Edit::ScriptText { name: name.clone(), text });
    if !mods.contains(&name) {
        let is_base = mods.last().is_some_and(|last| Some(&**last) == document.base_script());
        mods.insert(mods.len() - usize::from(is_base), name);
        preview.edits.push(Edit::Mods(mods));
    }
}
