//! Rosters, in from spreadsheets and out as CSV.

use std::io::Write;

use serde_json::{Value, json};

use crate::{Desk, has};

const ROSTER: &str = "\
id,name,side,kind,strength,at
oak,Oak Brigade,union,infantry,7,0202
lee,\"Légion, étrangère\",confederate,cavalry,3,0203
fig,Fig’s Guns,union,artillery,2,0105
";

fn unit(desk: &Desk, scenario: &str, id: &str) -> Value {
    let shown = desk.run(0, &format!("show {scenario} --json")).json();
    let found = shown["units"].as_array().unwrap().iter().find(|unit| unit["id"] == id).cloned();
    found.unwrap_or_else(|| panic!("{scenario} has no unit {id}"))
}

/// Imports a file that says what [`ROSTER`] does.
#[track_caller]
fn assert_as_clean(name: &str, bytes: impl AsRef<[u8]>) {
    let desk = Desk::new();
    desk.write(name, bytes);
    desk.run(0, &format!("import {name} --into stony")).prints(&["3 units: 2 new, 1 changed"]);
    has(&unit(&desk, "stony", "oak"), json!({ "strength": 7, "at": "0202" }));
    let lee = json!({ "name": "Légion, étrangère", "side": "confederate", "kind": "cavalry", "at": "0203" });
    has(&unit(&desk, "stony", "lee"), lee);
    has(&unit(&desk, "stony", "fig"), json!({ "name": "Fig’s Guns", "strength": 2, "at": "0105" }));
}

fn separated_by(separator: &str) -> String {
    ROSTER.replace(", ", "#").replace(',', separator).replace('#', ", ").replace('"', "")
}

#[test]
fn a_roster_as_people_save_it_gives_what_the_clean_one_does() {
    assert_as_clean("clean.csv", ROSTER);
    assert_as_clean("semicolons.csv", separated_by(";"));
    assert_as_clean("tabs.TSV", separated_by("\t"));
    assert_as_clean("mark.csv", format!("\u{feff}{}", ROSTER.replace('\n', "\r\n")));
    assert_as_clean("western.csv", encoding_rs::WINDOWS_1252.encode(&separated_by(";")).0);
    let wide = format!("\u{feff}{}", separated_by("\t"));
    assert_as_clean("wide.txt", Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)));
    let loud =
        ROSTER.replace("id,name,side,kind,strength,at", " ID ,Name,SIDE, Type,Strength ,Hex");
    assert_as_clean(
        "capitals.csv",
        loud.replace(",union,", ", Union ,").replace("cavalry", "CAVALRY"),
    );
    assert_as_clean(
        "titled.csv",
        format!("Order of battle\n\n{}", ROSTER.replace("\nfig", "\n,,,,,\n\nfig")),
    );
    assert_as_clean(
        "titled-semicolons.csv",
        format!("Forces, second draft\n{}", separated_by(";")),
    );
    assert_as_clean("no-zeros.csv", ROSTER.replace(",0", ","));
}

/// The cells of [`ROSTER`].
fn cells() -> Vec<Vec<String>> {
    separated_by("\t").lines().map(|line| line.split('\t').map(String::from).collect()).collect()
}

#[test]
fn a_workbook_keeps_labels_that_it_has_made_numbers() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Read me first").unwrap();
    let sheet = book.add_worksheet();
    sheet.write(0, 1, "Order of battle").unwrap();
    for (cells, row) in cells().iter().zip(2..) {
        for (cell, column) in cells.iter().zip(1..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    assert_as_clean("forces.xlsx", book.save_to_buffer().unwrap());

    let cell = |text: &String| match text.parse::<u32>() {
        Ok(n) => format!(r#"<table:table-cell office:value-type="float" office:value="{n}"/>"#),
        Err(_) => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |cells: &Vec<String>| {
        format!("<table:table-row>{}</table:table-row>", String::from_iter(cells.iter().map(cell)))
    };
    let table = format!(
        r#"<table:table table:name="Forces">{}</table:table>"#,
        String::from_iter(cells().iter().map(row))
    );
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(
                r#"<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x">{table}</office:document-content>"#
            ),
        ),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    assert_as_clean("forces.ods", zip.finish().unwrap().into_inner());
}

#[test]
fn importing_again_changes_only_what_differs_and_keeps_places_and_comments() {
    let desk = Desk::new();
    desk.change("  - {id: elm", "  # The veterans.\n  - {id: elm");
    let before = desk.read("stony/scenario.yaml");
    desk.write("again.csv", "id,strength,at\nyew,4,0101\nelm,9,\nOAK,5,0202\n");
    let told = desk.run(0, "import again.csv --into stony --dry-run --json").json();
    has(
        &told,
        json!({ "new": [], "changed": { "elm": ["strength 6 → 9"] }, "missing": ["ash", "fir"] }),
    );
    assert_eq!(desk.read("stony/scenario.yaml"), before);

    desk.run(0, "import again.csv --into stony").prints(&["Missing: ash, fir", "elsewhere: yew"]);
    let after = before.replace("strength: 6, at: \"0706\"", "strength: 9, at: \"0706\"");
    assert_eq!(desk.read("stony/scenario.yaml"), after);

    desk.run(0, "import again.csv --into stony --move-units --remove-missing");
    assert_eq!(unit(&desk, "stony", "yew")["at"], "0101");
    assert_eq!(desk.run(0, "show stony --json").json()["units"].as_array().unwrap().len(), 3);
}

#[test]
fn a_mapping_is_remembered() {
    let desk = Desk::new();
    desk.write("first.csv", "id,Flag,Punch,Morale\nnew,USA,8,3\n");
    desk.run(
        0,
        "import first.csv --into stony --mapping Flag=side --mapping Punch=strength --mapping USA=union",
    )
    .prints(&["Columns left out: Morale"]);
    desk.write("second.csv", "punch,id,flag\n2,new,usa\n4,newer,USA\n");
    desk.run(0, "import second.csv --into stony").prints(&["new: strength 8 → 2", "New: newer"]);
    has(&unit(&desk, "stony", "newer"), json!({ "side": "union", "strength": 4 }));

    desk.run(1, "import second.csv --into stony --mapping Punch=strenght").tells(&["\"strength\""]);
    desk.run(1, "import second.csv --into stony --mapping Pnuch=strength").tells(&["\"punch\""]);
}

#[test]
fn each_bad_cell_is_named_by_row_and_column_and_nothing_changes() {
    let desk = Desk::new();
    let before = desk.read("stony/scenario.yaml");
    let rows = "good,union,1,0101\n\na,onion,2,0102\nb,union,four,0103\nc,union,2,0999\ngood,union,1,\nd,union,\"1,234\",\n";
    desk.write("bad.csv", format!("Forces\nid,side,strength,hex\n{rows}"));
    desk.run(1, "import bad.csv --into stony").only_tells(&[
        "row 5, column B (side): there is no side \"onion\"",
        "Did you mean \"union\"",
        "row 6, column C (strength): \"four\" is not a whole number",
        "row 7, column D (hex)",
        "row 8, column A (id): row 3 has the id \"good\" too",
        "row 9, column C (strength): \"1,234\" could be 1234 or 1.234",
        "Nothing was changed",
    ]);
    assert_eq!(desk.read("stony/scenario.yaml"), before);
    desk.run(1, "import bad.csv --into fresh");
    assert!(!desk.path("fresh").exists());

    for (name, text, cause) in [
        ("empty.csv", "", "it is empty"),
        ("head.csv", "id,side\n", "no unit below"),
        ("nameless.csv", "side,strength\nunion,3\n", "ids or names"),
        ("twice.csv", "id,side,Side\na,union,union\n", "columns B and C both give side"),
        ("broken.xlsx", "id,side\n", "no workbook"),
        ("roster.doc", "id,side\n", "format is unknown"),
    ] {
        desk.write(name, text);
        desk.run(1, &format!("import {name} --into stony")).only_tells(&[name, cause]);
    }
}

#[test]
fn a_new_scenario_takes_the_rosters_own_sides_kinds_and_columns() {
    let desk = Desk::new();
    desk.write("legions.csv", "Unit,Army,Type,Strength,Morale,Turn,Hex\nI,Rome,Legion,6,3,,0203\nII,Carthage,Elephants,8,1,2,2530\n");
    desk.run(0, "import legions.csv --into cannae");
    desk.run(0, "check cannae").prints(&["no problems"]);
    has(
        &unit(&desk, "cannae", "i"),
        json!({ "side": "rome", "kind": "legion", "morale": 3, "at": "0203" }),
    );
    has(
        &unit(&desk, "cannae", "ii"),
        json!({ "side": "carthage", "arrives": { "turn": 2, "at": ["2530"] } }),
    );
    desk.run(0, "test cannae");
}

#[test]
fn an_exported_roster_imports_as_it_was() {
    let desk = Desk::new();
    for name in ["antietam", "gaines-mill", "peninsula"] {
        desk.run(0, &format!("export {name} -o {name}.csv"));
        desk.run(0, &format!("new {name}-copy --from {name}"));
        let open = || {
            sandtable::internals::scenario::Document::open(&desk.path(&format!("{name}-copy")))
                .unwrap()
        };
        let (mut document, units) = (open(), open().scenario().units.clone());
        document
            .apply(sandtable::internals::scenario::Edit::RemoveUnits((0..units.len()).collect()));
        document.save().unwrap();
        desk.run(0, &format!("import {name}.csv --into {name}-copy"));
        assert_eq!(open().scenario().units, units, "{name}");
    }
}

#[test]
fn a_name_like_a_formula_stays_text_and_comes_back() {
    let desk = Desk::new();
    desk.change("Oak Brigade", "\"=SUM(A1)\"");
    desk.change("{id: elm,", "{id: elm, name: \"'@home\",");
    desk.run(0, "export stony -o out.csv");
    crate::holds(&desk.read("out.csv"), &["oak,'=SUM(A1),", "elm,''@home,"]);
    desk.run(0, "import out.csv --into stony").prints(&["0 new, 0 changed, 5 the same"]);
}

#[test]
fn a_working_sheet_is_read_as_its_owner_sees_it() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let headings = ["Name", "Side", "Formation", "Strength", "Elite"];
    book.add_worksheet()
        .set_hidden(true)
        .write_row(0, 0, headings)
        .unwrap()
        .write(1, 0, "Old")
        .unwrap();
    let (sheet, plain) = (book.add_worksheet().set_active(true), rust_xlsxwriter::Format::new());
    sheet.write_row(0, 0, headings).unwrap().write(1, 0, "The army").unwrap();
    sheet
        .merge_range(2, 1, 4, 1, "Union", &plain)
        .unwrap()
        .merge_range(2, 2, 3, 2, "I Corps", &plain)
        .unwrap();
    sheet
        .write_column(2, 0, ["1st Brigade", "2nd\nBrigade", "1st Brigade", "Total"])
        .unwrap()
        .write(4, 2, "II Corps")
        .unwrap();
    sheet
        .write_column(2, 3, [0.1 * 3.0 * 10.0, 4.0, 5.0, 12.0])
        .unwrap()
        .write_column(2, 4, [true, false, false])
        .unwrap();
    let desk = Desk::new();
    desk.write("army.xlsx", book.save_to_buffer().unwrap());
    desk.run(0, "import army.xlsx --into army").prints(&["3 new", "headings or totals: 2, 6"]);
    has(&unit(&desk, "army", "1st-brigade"), json!({ "strength": 3, "elite": true }));
    has(
        &unit(&desk, "army", "2nd-brigade"),
        json!({ "name": "2nd Brigade", "side": "union", "formation": "I Corps", "elite": false }),
    );
    desk.run(0, "import army.xlsx --into army").prints(&["3 the same"]);
}

#[test]
fn a_reinforcements_turn_changes_alone_and_other_worksheets_keep_their_units() {
    let desk = Desk::new();
    desk.write("late.csv", "id,turn\nfir,4\n");
    desk.run(0, "import late.csv --into stony").prints(&["fir: arrives 3 → 4"]);
    assert_eq!(unit(&desk, "stony", "fir")["arrives"], json!({ "turn": 4, "at": ["0801"] }));
    desk.write("lost.csv", "id,turn\nnew,4\n");
    desk.run(1, "import lost.csv --into stony").tells(&["arrives, but nowhere"]);

    let mut book = rust_xlsxwriter::Workbook::new();
    for ids in [["id", "oak", "elm"], ["id", "ash", "yew"]] {
        book.add_worksheet().write_column(0, 0, ids).unwrap();
    }
    desk.write("both.xlsx", book.save_to_buffer().unwrap());
    desk.run(1, "import both.xlsx --into stony --remove-missing")
        .tells(&["on the worksheet Sheet2"]);
    desk.run(1, "import late.csv --into antietam").tells(&["--from antietam"]);
}

#[test]
fn a_name_that_several_units_have_matches_none_of_them() {
    let desk = Desk::new();
    desk.change("id: elm,", "id: elm, name: Oak Brigade,");
    let before = desk.read("stony/scenario.yaml");
    desk.write("forces.csv", "name,strength\nOak Brigade,1\n");
    desk.run(1, "import forces.csv --into stony").tells(&["several units are called"]);
    assert_eq!(desk.read("stony/scenario.yaml"), before);
}
