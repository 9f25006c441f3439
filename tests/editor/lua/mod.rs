//! The Lua page of Rules mode.

mod changing;
mod completion;
mod console;
mod pane;

use egui::{Key, Modifiers, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use sandtable::internals::editor::App;
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::Editor;

fn on_lua_page(mut editor: Editor) -> Editor {
    editor.tab("Rules");
    editor.click("Lua");
    editor
}

/// Mill Creek with this script, and the cursor at its end.
fn with_script(text: &str) -> Editor {
    let mut document = Document::open("mill-creek".as_ref()).unwrap();
    document.apply(Edit::Script(Some("scenario.lua".into())));
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text: text.into() });
    let mut editor = on_lua_page(Editor::new(App::new(Some(document))));
    editor.click("Lua script");
    press(&mut editor, Modifiers::CTRL, Key::End);
    editor
}

fn script(editor: &Editor) -> String {
    editor.document().text("scenario.lua").unwrap()
}

fn press(editor: &mut Editor, modifiers: Modifiers, key: Key) {
    editor.harness.key_press_modifiers(modifiers, key);
    editor.settle();
}

/// Where the first line that holds some text has the middle of it.
fn place_of(editor: &Editor, text: &str) -> Pos2 {
    let script = editor.harness.get_by_label("Lua script");
    let found = script.query_all_by_role(Role::TextRun).find_map(|row| {
        let node = row.accesskit_node();
        let column = node.data().value()?.find(text)? + text.len() / 2;
        let x = node.data().character_positions()?[column];
        Some(row.rect().left_center() + egui::vec2(x + 2.0, 0.0))
    });
    found.unwrap_or_else(|| panic!("no line holds {text}"))
}

fn point_at(editor: &mut Editor, at: Pos2) {
    editor.harness.hover_at(at);
    editor.harness.run_steps(30);
}

/// Finds some text with the keys, and leaves it selected.
fn find(editor: &mut Editor, text: &str) {
    editor.command(Key::F);
    editor.type_text(text);
    editor.key(Key::Escape);
}
