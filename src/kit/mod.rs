//! What a designer or a modder starts from, and the files that help any editor with their work.
//!
//! Invariant: no file is replaced but those in [`FOLDER`], which are the program's own.

mod reference;
mod schema;
mod starter;

use std::path::Path;

use serde_json::json;

pub use reference::reference;
pub(crate) use starter::title;
pub use starter::{Template, start};

use crate::files::{Folder, SHIPPED, write_atomically};
use crate::problem::Problem;
use crate::scenario::Document;
use crate::script::Rules;

/// The folder, within a scenario's, that holds the API's declarations and the schema.
pub const FOLDER: &str = ".sandtable";

/// The files of LuaCATS declarations, among the shipped scripts.
const TYPES: [&str; 2] = ["types/sandtable.lua", "types/testing.lua"];

const SETTINGS: &str = ".luarc.json";

/// Writes the API, the shipped scripts that a scenario loads and its schema to [`FOLDER`] in
/// `folder`, and a `.luarc.json` unless there is one.
pub fn write(document: &Document, folder: &Path) -> Result<(), Problem> {
    let sources = document.folder()?;
    let rules = Rules::load(document, sources.clone());
    let rules = rules.or_else(|_| Rules::load_rule_set(document, sources)).ok();
    let loaded = rules.iter().flat_map(Rules::scripts);
    let shipped = |name: &str| Folder::default().read(&format!("{SHIPPED}{name}"));
    let mut files: Vec<(String, String)> = loaded
        .filter_map(|(name, text)| Some((name.strip_prefix(SHIPPED)?.into(), text)))
        .chain(TYPES.map(|name| (name.into(), shipped(name).expect("it is embedded"))))
        .collect();
    let catalog = rules.map(|rules| rules.catalog).unwrap_or_default();
    files.push((schema::FILE.into(), format!("{:#}\n", schema::of(&catalog))));
    files.push((".gitignore".into(), "*\n".into()));

    let own = folder.join(FOLDER);
    let put = |path: &Path, text: &str| {
        let made = std::fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| write_atomically(path, text.as_bytes())).map_err(|error| {
            Problem::error(path.to_string_lossy(), format!("cannot write it: {error}"))
        })
    };
    // The scripts of a rule set that is no longer used would be offered still.
    for shelf in ["rules", "mods"] {
        std::fs::remove_dir_all(own.join(shelf)).ok();
    }
    files.iter().try_for_each(|(name, text)| put(&own.join(name), text))?;
    if folder.join(SETTINGS).exists() {
        return Ok(());
    }
    let withheld = ["coroutine", "debug", "io", "os", "utf8"].map(|name| (name, "disable"));
    let settings = json!({
        "runtime.version": "Lua 5.4",
        "runtime.builtin": serde_json::Value::from_iter(withheld),
        "workspace.library": [FOLDER],
        "workspace.checkThirdParty": false,
        "diagnostics.libraryFiles": "Disable",
        "diagnostics.unusedLocalExclude": ["_*"],
    });
    put(&folder.join(SETTINGS), &format!("{settings:#}\n"))
}
