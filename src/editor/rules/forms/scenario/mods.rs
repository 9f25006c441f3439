//! The Lua that a scenario runs: its rule set, its mods and its own script.

use egui::{Button, Ui, vec2};

use crate::editor::jump::Jump;
use crate::editor::rules::forms::picker::{self, Entry};
use crate::editor::rules::forms::widgets::{self, ICON, changed};
use crate::editor::{form, theme};
use crate::files::{Root, SHIPPED, script_files, shipped_scripts};
use crate::scenario::{Document, Edit};

const EXAMPLE: &str = include_str!("mod.lua");
const OPEN: f32 = 52.0;

pub fn show(ui: &mut Ui, document: &Document, edits: &mut Vec<Edit>) {
    rule_set(ui, document, edits);
    mods(ui, document, edits);
    script(ui, document, edits);
}

fn rule_set(ui: &mut Ui, document: &Document, edits: &mut Vec<Edit>) {
    let scenario = document.scenario();
    theme::section(ui, "Rule set");
    widgets::line(ui, |ui| {
        widgets::cell(ui, "Rule set", widgets::rest(ui, &[OPEN]), |ui| {
            let button = picker::button(ui, "Rule set", &scenario.rules);
            let rules = picker::one(&button, |search| offered(document, "rules", search));
            edits.extend(rules.map(Edit::Rules));
        });
        open_button(ui, document, "rules", &scenario.rules);
    });
}

fn mods(ui: &mut Ui, document: &Document, edits: &mut Vec<Edit>) {
    theme::section(ui, "Mods");
    theme::note(ui, "They change the rule set, in this order.");
    let mods = &document.scenario().mods;
    // A new mod runs before the script of a variant's base, as it would in the base itself.
    let end = mods.len()
        - usize::from(mods.last().is_some_and(|it| Some(&**it) == document.base_script()));
    for (index, name) in mods.iter().enumerate() {
        widgets::line(ui, |ui| {
            widgets::words(ui, name, widgets::rest(ui, &[OPEN, ICON, ICON, ICON]));
            open_button(ui, document, "mods", name);
            if let Some(other) = widgets::reorder(ui, name, index, mods.len()) {
                edits.push(Edit::Mods(changed(mods, |mods| mods.swap(index, other))));
            }
            if widgets::remove(ui, name) {
                edits.push(Edit::Mods(changed(mods, |mods| mods.remove(index))));
            }
        });
    }
    ui.horizontal(|ui| {
        let add = ui.button("Add a mod").on_hover_text("A shipped one, or a file of your own");
        if let Some(name) = picker::one(&add, |search| offered(document, "mods", search)) {
            edits.push(Edit::Mods(changed(mods, |mods| mods.insert(end, name))));
        }
        if ui.button("Start a new mod").on_hover_text("From a small example").clicked() {
            let is_taken =
                |name: &str| own_file(document, name).is_some() || is_used(document, name);
            let name = form::unused("mod-", is_taken) + ".lua";
            edits.push(Edit::ScriptText { name: name.clone(), text: EXAMPLE.into() });
            edits.push(Edit::Mods(changed(mods, |mods| mods.insert(end, name.clone()))));
            Jump::Script(name, None).go(ui);
        }
    });
}

fn script(ui: &mut Ui, document: &Document, edits: &mut Vec<Edit>) {
    theme::section(ui, "Script");
    let Some(script) = &document.scenario().script else {
        ui.horizontal(|ui| {
            let button = ui.button("Use a file").on_hover_text("One in the scenario's folder");
            let find = |search: &str| offered(document, "scripts", search);
            let file = picker::one(&button, find).and_then(|name| own_file(document, &name));
            edits.extend(file.map(|file| Edit::Script(Some(file))));
            theme::note(ui, "Or start one on the Lua page. It runs last.");
        });
        return;
    };
    widgets::line(ui, |ui| {
        widgets::words(ui, script, widgets::rest(ui, &[OPEN, ICON]));
        open_button(ui, document, "scripts", script);
        if widgets::icon(ui, "✕", "Stop using the script, and keep its file", true).clicked() {
            edits.push(Edit::Script(None));
        }
    });
}

/// `shelf` is the folder of shipped scripts to look in, such as `rules`.
fn open_button(ui: &mut Ui, document: &Document, shelf: &str, name: &str) {
    let button = ui.add(Button::new("Open").min_size(vec2(OPEN, ICON)));
    if button.accessible_name(format!("Open {name}")).on_hover_text("Show its Lua").clicked() {
        let shipped = || own_file(document, &format!("{SHIPPED}{shelf}/{name}"));
        let [_, missing] = script_files(name);
        Jump::Script(own_file(document, name).or_else(shipped).unwrap_or(missing), None).go(ui);
    }
}

fn own_file(document: &Document, name: &str) -> Option<String> {
    script_files(name).into_iter().find(|file| document.text(file).is_ok())
}

fn is_used(document: &Document, name: &str) -> bool {
    let scenario = document.scenario();
    let mut used = scenario.mods.iter().chain(&scenario.script).chain([&scenario.rules]);
    used.any(|used| script_files(used)[1] == script_files(name)[1])
}

/// What lies in the scenario's folder or in its folder named like the shelf, what is shipped, and
/// the search itself if it is the path of a script.
fn offered(document: &Document, shelf: &str, search: &str) -> Vec<Entry> {
    let mut names = Vec::new();
    if let Root::Disk(root) = document.root() {
        for folder in [String::new(), format!("{shelf}/")] {
            let files = root.join(&folder).read_dir().into_iter().flatten().flatten();
            let files = files.filter_map(|file| file.file_name().into_string().ok());
            names.extend(files.map(|file| format!("{folder}{file}")));
        }
    }
    names.sort();
    let is_script = |name: &String| own_file(document, name).is_some();
    let own = names.into_iter().filter(is_script).map(|name| Entry::new(&name, "your own"));
    let shipped = shipped_scripts(shelf).into_iter().map(|name| Entry::new(name, "shipped"));
    let mut found = picker::matching(search, own.chain(shipped));
    if found.is_empty() && !search.is_empty() && is_script(&search.into()) {
        found.push(Entry::new(search, "your own"));
    }
    found.retain(|entry| !is_used(document, &entry.name));
    found
}
