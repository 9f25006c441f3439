//! Print and play, and boards for VASSAL.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{Desk, has, holds};

struct Pages(lopdf::Document);

impl Pages {
    fn of(desk: &Desk, arguments: &str) -> Pages {
        desk.run(0, &format!("render {arguments} -o out.pdf"));
        Pages(lopdf::Document::load(desk.path("out.pdf")).unwrap())
    }

    /// Each page's words, with one space between.
    fn texts(&self) -> Vec<String> {
        let words = |page| {
            Vec::from_iter(self.0.extract_text(&[page]).unwrap().split_whitespace()).join(" ")
        };
        self.0.get_pages().into_keys().map(words).collect()
    }

    /// The number, from 1, of the first page with these words.
    fn find(&self, words: &str) -> u32 {
        self.texts().iter().position(|text| text.contains(words)).expect(words) as u32 + 1
    }

    /// In millimetres.
    fn size(&self, page: u32) -> [f32; 2] {
        let page = self.0.get_dictionary(self.0.get_pages()[&page]).unwrap();
        let sides = page.get(b"MediaBox").unwrap().as_array().unwrap();
        [2, 3].map(|side| (sides[side].as_float().unwrap() * 254.0 / 72.0).round() / 10.0)
    }

    /// The corners of each figure of straight lines, in millimetres from the page's left and foot.
    fn figures(&self, page: u32) -> Vec<Vec<[f32; 2]>> {
        let (mut figures, mut matrices) = (Vec::<Vec<[f32; 2]>>::new(), vec![[1.0, 1.0, 0.0, 0.0]]);
        for step in
            self.0.get_and_decode_page_content(self.0.get_pages()[&page]).unwrap().operations
        {
            let (n, [sx, sy, x, y]) =
                (|at: usize| step.operands[at].as_float().unwrap(), *matrices.last().unwrap());
            let point = || [x + n(0) * sx, y + n(1) * sy].map(|it| it * 25.4 / 72.0);
            match &*step.operator {
                "q" => matrices.push([sx, sy, x, y]),
                "Q" => drop(matrices.pop()),
                "cm" => {
                    *matrices.last_mut().unwrap() =
                        [sx * n(0), sy * n(3), x + n(4) * sx, y + n(5) * sy]
                }
                "m" => figures.push(vec![point()]),
                "l" => figures.last_mut().unwrap().push(point()),
                _ => {}
            }
        }
        figures
    }

    /// The middles of the squares of one width, in tenths of a millimetre.
    fn squares(&self, page: u32, width: f32) -> BTreeSet<[i32; 2]> {
        let is_wide = |a: [f32; 2], b: [f32; 2]| {
            (0..2).all(|axis| ((a[axis] - b[axis]).abs() - width).abs() < 0.05)
        };
        let squares =
            self.figures(page).into_iter().filter(|it| it.len() == 4 && is_wide(it[0], it[2]));
        squares
            .map(|it| [0, 1].map(|axis| ((it[0][axis] + it[2][axis]) * 5.0).round() as i32))
            .collect()
    }
}

#[test]
fn hexes_and_counters_are_at_true_size_and_backs_lie_on_their_fronts() {
    let desk = Desk::new();
    for (flags, paper, hex, counter) in [
        ("", [210.0, 297.0], 19.0, 15.0),
        ("--paper Letter --hex 40 --counter 22", [215.9, 279.4], 40.0_f32, 22.0),
    ] {
        let pages = Pages::of(&desk, &format!("stony {flags}"));
        let (map, fronts) = (pages.find("Map 1 of"), pages.find("fronts"));
        assert_eq!((pages.size(1), fronts % 2, pages.find("backs")), (paper, 1, fronts + 1));

        let figures = pages.figures(map);
        let lines = figures.iter().flat_map(|figure| figure.windows(2));
        let is_hexside = |line: &&[[f32; 2]]| {
            ((line[0][0] - line[1][0]).hypot(line[0][1] - line[1][1]) - hex / 3_f32.sqrt()).abs()
                < 0.05
        };
        assert!(lines.filter(is_hexside).count() > 60, "{flags}");

        assert!(pages.squares(fronts, counter).len() > 5, "{flags}");
        // The colour runs a millimetre past each edge.
        let [fronts, backs] = [fronts, fronts + 1].map(|page| pages.squares(page, counter + 2.0));
        assert!(fronts.len() > 5 && fronts.len() == backs.len());
        for [x, y] in fronts {
            let turned = (paper[0] * 10.0).round() as i32 - x;
            assert!((-1..=1).any(|slip| backs.contains(&[turned + slip, y])), "{flags}: {x}, {y}");
        }
    }
}

#[test]
fn the_tiles_show_every_hex_and_overlap() {
    let texts = Pages::of(&Desk::new(), "stony --hex 60").texts();
    let tiles: Vec<&String> = texts.iter().filter(|text| text.contains(": row ")).collect();
    assert!(
        tiles.len() >= 4
            && tiles[1].contains(&format!("Map 2 of {}: row 1, column 2", tiles.len()))
    );
    let showing = |label: String| tiles.iter().filter(|text| text.contains(&label)).count();
    let counts: Vec<usize> =
        (1..=8).flat_map(|x| (1..=6).map(move |y| format!("{x:02}{y:02}"))).map(showing).collect();
    assert!(!counts.contains(&0) && counts.iter().any(|count| *count > 1));
}

#[test]
fn the_pages_come_from_the_live_data() {
    let desk = Desk::with_script(r#"rules:patch("crt", { ["3-1"] = { [6] = "Ae" } })"#);
    desk.change("Oak Brigade", "\"Oak (1st) \\\\ <Brigade>\"");
    let all = Pages::of(&desk, "stony").texts().join("\n");
    holds(
        &all,
        &[
            "0202 Oak (1st) \\ <Brigade> Infantry 5",
            "3 Confederate 0801 fir",
            "0604 Stony Town 5 Confederate",
            "Forest",
            "Combat Results Table",
        ],
    );
    let plain = Pages::of(&Desk::new(), "stony").texts().join("\n");
    assert_eq!(all.matches(" Ae").count(), plain.matches(" Ae").count() + 1);

    let campaign = Pages::of(&desk, "peninsula --hex 5").texts().join("\n");
    holds(&campaign, &["Record sheets", "Boxes", "Reinforcements", "112"]);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let desk = Desk::new();
    desk.run(1, "render stony -o a.pdf --hex 400").only_tells(&["from 5 to 60 mm"]);
    desk.run(1, "render stony -o a.png --paper a4").only_tells(&["for a PDF"]);
    desk.run(1, "render peninsula -o a.png --board 1000").only_tells(&["past the limits"]);
    assert!(!desk.path("a.pdf").exists() && !desk.path("a.png").exists());
}

#[test]
fn vassals_figures_find_each_hex_of_a_board() {
    for (top, is_sideways) in [("flat", false), ("pointy", true)] {
        let desk = Desk::with_script(
            r##"rules:declare("terrain", { { name = "red", like = "clear", look = { color = "#ff0000" } } })"##,
        );
        let grid = format!("grid: {{top: {top}, shifted: even, columns: 9, rows: 9}}");
        let yaml = format!(
            "format: 1\ntitle: T\nrules: blue-and-gray\nscript: scenario.lua\nsides: [union, confederate]\nturns: 1\nmap:\n  {grid}\n  terrain: {{default: clear, red: ['0101', '0808']}}\n"
        );
        desk.write("stony/scenario.yaml", yaml);
        let told = desk.run(0, "render stony -o board.png --board 60 --json").json();
        has(&told["vassal"], json!({ "sideways": is_sideways, "hex_height": 60 }));
        let board = resvg::tiny_skia::Pixmap::load_png(desk.path("board.png")).unwrap();
        assert_eq!([&told["width"], &told["height"]], [board.width(), board.height()]);
        let figure = |key: &str| told["vassal"][key].as_f64().unwrap();
        // As VASSAL finds a centre: every other line of hexes is half a hex along.
        let is_red = |line: u8, place: u8| {
            let across = figure("x_offset") + f64::from(line) * figure("hex_width");
            let along = figure("y_offset")
                + (f64::from(place) + f64::from(line % 2) / 2.0) * figure("hex_height");
            let [x, y] = if is_sideways { [along, across] } else { [across, along] };
            board.pixel(x as u32, y as u32).unwrap().green() < 100
        };
        let red = Vec::from_iter(
            (0..9).flat_map(|a| (0..9).map(move |b| (a, b))).filter(|(a, b)| is_red(*a, *b)),
        );
        assert_eq!(red, [(0, 0), (7, 7)], "{top}");
    }
}
