//! Forces mode: the roster's table and the tree of formations.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Editor;
use crate::forces::forces;

impl Editor {
    /// Types with `\t` for Tab and `\n` for Enter, so fast that it all comes in one frame.
    pub fn rattle(&mut self, text: &str) {
        let press = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.harness.input_mut().events.extend(text.chars().map(|c| match c {
            '\t' => press(Key::Tab),
            '\n' => press(Key::Enter),
            _ => Event::Text(c.into()),
        }));
        self.settle();
    }

    /// These units' names, in the order of their rows.
    fn top_down<'a>(&self, mut names: Vec<&'a str>) -> Vec<&'a str> {
        names.sort_by_key(|name| self.position_of(&format!("Name of {name}")).y as i32);
        names
    }

    fn formation_of(&self, id: &str) -> &str {
        self.unit(id).formation.as_deref().unwrap_or_default()
    }
}

#[test]
fn twelve_units_are_named_rated_and_placed_from_the_keyboard() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Name of a new unit");
    let lines = (1..=12).map(|n| format!("Brigade {n}\t{n}\t{n:02}03\n"));
    editor.rattle(&String::from_iter(lines));
    assert_eq!(editor.scenario().units.len(), 12);
    for (unit, n) in editor.scenario().units.iter().zip(1..) {
        assert_eq!((&unit.id, unit.title()), (&format!("brigade-{n}"), &*format!("Brigade {n}")));
        assert_eq!(
            (&unit.fields["strength"], unit.at),
            (&n.into(), Some(editor.hex(&format!("{n:02}03"))))
        );
    }
    editor.command(Key::Z);
    assert_eq!(
        (editor.hexes_of("brigade-12"), &editor.unit("brigade-12").fields["strength"]),
        ("-".into(), &12.into())
    );
}

#[test]
fn a_cell_takes_first_letters_and_turns_and_refuses_what_is_wrong() {
    let mut editor = forces("mill-creek");
    editor.click("Starts of Adams");
    editor.rattle("turn 2\tc\tco\n");
    let adams = editor.unit("adams");
    assert_eq!((adams.at, adams.arrives.as_ref().unwrap().turn), (None, 2));
    assert_eq!([&adams.kind, &adams.side], ["cavalry", "confederate"]);

    editor.rattle("1904\n");
    assert!(editor.shows("1904") && editor.text_in("Cell") == "1904");
    assert_eq!(editor.hexes_of("baker"), "0203");
    editor.key(Key::Escape);
    editor.rattle("0508");
    assert_eq!(editor.hexes_of("baker"), "0508");
    editor.key(Key::Escape);
    assert_eq!(editor.hexes_of("baker"), "0203");
}

#[test]
fn sorting_and_searching_change_the_rows_and_never_the_file() {
    let mut editor = forces("mill-creek");
    let names = || vec!["Adams", "Clark", "Tate"];
    editor.click("Sort by Strength");
    assert_eq!(editor.top_down(names()), ["Tate", "Clark", "Adams"]);
    editor.click("Sort by Strength");
    assert_eq!(editor.top_down(names()), ["Adams", "Clark", "Tate"]);
    assert!(!editor.document().is_modified());
    editor.click("Strength of Adams");
    editor.rattle("1\n");
    assert_eq!(editor.top_down(names())[0], "Adams", "typing moves no row");
    assert_eq!(editor.scenario().units[0].id, "adams");

    editor.fill("Search the roster", "TURN 3");
    assert!(editor.shows("Name of Vance") && !editor.shows("Name of Baker"));
    editor.fill("Search the roster", "union inf");
    editor.click("Name of Adams");
    editor.command(Key::A);
    assert!(editor.shows("3 units selected"));
}

#[test]
fn rows_picked_with_ctrl_and_shift_are_typed_in_copied_and_deleted_together() {
    let mut editor = forces("mill-creek");
    editor.click("Strength of Baker");
    editor.click_holding(Modifiers::SHIFT, editor.position_of("Strength of Ellis"));
    editor.click_holding(Modifiers::COMMAND, editor.position_of("Strength of Dunn"));
    editor.click_holding(Modifiers::COMMAND, editor.position_of("Strength of Reed"));
    editor.rattle("11\n");
    let ids = |editor: &Editor, strength: i32| {
        let units = editor.scenario().units.iter();
        Vec::from_iter(
            units.filter(|unit| unit.fields["strength"] == strength).map(|unit| unit.id.clone()),
        )
    };
    assert_eq!(ids(&editor, 11), ["baker", "clark", "ellis", "reed"]);

    editor.click("Duplicate");
    assert_eq!(ids(&editor, 11)[4..], ["baker-1", "clark-1", "ellis-1", "reed-1"]);
    assert!(editor.shows("Unplaced (4)"));
    editor.click("Delete");
    assert_eq!(ids(&editor, 11), ["baker", "clark", "ellis", "reed"]);
    for _deleting_copying_and_typing in 0..3 {
        editor.command(Key::Z);
    }
    assert!(!editor.document().is_modified());
}

#[test]
fn add_opens_a_new_units_name_and_escape_takes_it_back() {
    let mut editor = forces("mill-creek");
    editor.click("Add");
    editor.rattle("Adams\n");
    assert_eq!(editor.unit("adams-1").title(), "Adams");
    editor.rattle("Oops");
    assert_eq!(editor.scenario().units.len(), 12);
    editor.key(Key::Escape);
    assert_eq!(editor.scenario().units.len(), 11);
}

#[test]
fn a_problem_leads_to_its_unit_in_the_table() {
    let mut editor = forces("antietam");
    editor.fill("Search the roster", "Gregg");
    editor.click("Starts of Gregg");
    editor.key(Key::Backspace);
    editor.fill("Search the roster", "Phelps");
    editor.click("Name of Phelps");
    editor.tab("Map");
    editor.key(Key::F8);
    editor.harness.get_by_label_contains("never arrives").click();
    editor.settle();
    assert_eq!(editor.text_in("Name"), "Gregg");
    assert!(editor.shows("Name of Gregg") && !editor.shows("Name of Phelps"), "it has scrolled");
}

#[test]
fn formations_fold_select_take_units_and_are_renamed() {
    let mut editor = forces("antietam");
    editor.click("Formations");
    assert!(!editor.shows("Meade"));
    editor.click("Unfold I Corps");
    editor.click("Unfold Meade");
    editor.click("I Corps, 11 units");
    assert!(editor.shows("11 units selected"));
    editor.click("Rename");
    editor.rattle("Hooker");
    editor.key(Key::Enter);
    assert_eq!(editor.formation_of("u-gibbon"), "Hooker / Doubleday");
    assert_eq!(editor.formation_of("u-i-corps-artillery"), "Hooker");

    editor.click("Doubleday, 4 units");
    editor.carry_to("Doubleday, 4 units", "XII Corps, 6 units");
    assert_eq!(editor.formation_of("u-gibbon"), "XII Corps / Doubleday");
    editor.carry_to("Seymour", "Ricketts, 3 units");
    assert_eq!(editor.formation_of("u-seymour"), "Hooker / Ricketts");

    editor.click("New formation");
    editor.rattle("Reserve");
    editor.key(Key::Enter);
    assert_eq!(editor.formation_of("u-seymour"), "Hooker / Ricketts / Reserve");
    editor.click("Fold Hooker");
    assert!(!editor.shows("Ricketts, "));
}

#[test]
fn three_thousand_units_change_in_one_undo_and_only_rows_in_view_are_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut text = "format: 1\ntitle: Big\nrules: blue-and-gray\nsides: [a, b]\nturns: 3\n\
        map: {grid: {columns: 60, rows: 50}, terrain: {default: clear}}\nunits:\n"
        .to_owned();
    for n in 0..3000 {
        let (column, row) = (n / 50 + 1, n % 50 + 1);
        text += &format!("- {{id: u{n}, side: a, kind: infantry, at: '{column:02}{row:02}'}}\n");
    }
    std::fs::write(folder.path().join("scenario.yaml"), text).unwrap();
    let mut editor = forces(folder.path().to_str().unwrap());
    assert!(editor.shows("Name of u5") && !editor.shows("Name of u40"));
    editor.click("Strength of u5");
    editor.command(Key::A);
    editor.rattle("7\n");
    assert!(editor.scenario().units.iter().all(|unit| unit.fields["strength"] == 7));
    editor.command(Key::Z);
    assert!(!editor.document().is_modified());
}

#[test]
fn a_new_row_keeps_the_last_side_and_a_search_deselects_what_it_hides() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Name of a new unit");
    editor.rattle("Hood\t4\t\ti\tc\nLaw\t3\n");
    assert_eq!(editor.unit("law").side, "confederate");

    // So quick a tap that Ctrl is up again by the end of the frame.
    let (key, modifiers) = (Key::A, Modifiers::COMMAND);
    let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    editor.harness.input_mut().events.push(event);
    editor.settle();
    assert!(editor.shows("2 units selected"));
    editor.fill("Search the roster", "hood");
    assert!(editor.shows("1 of 2 units"));
    editor.click("Delete");
    assert!(editor.scenario().units.iter().map(|unit| &unit.id).eq(["law"]));
}
