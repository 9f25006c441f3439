//! A map's scan: its fit, its file and what a save does with it.

use std::fs;
use std::path::Path;

use sandtable::internals::hex::{Grid, Margins, Regrid};
use sandtable::internals::scenario::{Document, Edit, Fit, Scan};

fn blank() -> Document {
    Document::blank("New", "blue-and-gray", &["a".into(), "b".into()], Grid::new(8, 6), "clear")
}

fn give_scan(document: &mut Document, path: &Path) {
    document.apply(Edit::Scan(Some(Scan::new(path.to_str().unwrap()))));
}

fn file(document: &Document) -> &str {
    &document.scenario().map.scan.as_ref().unwrap().file
}

fn is_near(a: [f64; 2], b: [f64; 2]) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < 0.05
}

#[test]
fn two_points_fit_a_tilt_and_three_a_stretch_and_points_in_line_fit_nothing() {
    let (sin, cos) = 2_f64.to_radians().sin_cos();
    for (stretch, count) in [(1.0, 2), (1.04, 3)] {
        let scanned = |[x, y]: [f32; 2]| {
            let (x, y) = (f64::from(x) * 37.0, f64::from(y) * 37.0 * stretch);
            [80.0 + x * cos - y * sin, 55.0 + x * sin + y * cos]
        };
        let pairs = [[3.0, 2.0], [40.0, 31.0], [42.0, 1.0]].map(|point| (point, scanned(point)));
        let (fit, far) = (Fit::through(&pairs[..count]).unwrap(), [0.0, 45.0]);
        assert!(is_near(fit.pixel(far), scanned(far)));
        assert!(is_near(fit.paper(scanned(far)).map(f64::from), [0.0, 45.0]));
    }
    let pair = |at: f32| ([at, at], [f64::from(at) * 9.0; 2]);
    assert_eq!(Fit::through(&[pair(1.0), pair(1.0)]), None);
    assert_eq!(Fit::through(&[pair(1.0), pair(5.0), pair(9.0)]), None);
}

#[test]
fn a_resize_leaves_each_hex_on_its_pixel() {
    let mut document = blank();
    let mut scan = Scan::new("scan.png");
    scan.fit = Fit::new([50.0, 40.0], [30.0, 1.0], [-1.0, 30.0]);
    document.apply(Edit::Scan(Some(scan)));
    let pixel = |document: &Document, label| {
        let map = &document.scenario().map;
        map.scan
            .as_ref()
            .unwrap()
            .fit
            .unwrap()
            .pixel(map.grid.center(map.grid.parse(label).unwrap()))
    };
    let before = pixel(&document, "0403");
    let margins = Margins { left: 3, top: -1, ..Margins::default() };
    document.apply(Edit::Regrid(Regrid::resize(&Grid::new(8, 6), margins).unwrap().into()));
    assert!(is_near(pixel(&document, "0702"), before));
}

#[test]
fn saving_brings_the_picture_in_and_overwrites_no_other() {
    let temp = tempfile::tempdir().unwrap();
    let [outside, first, second] =
        ["old.png", "first", "second"].map(|name| temp.path().join(name));
    let mut document = blank();
    fs::write(&outside, "one").unwrap();
    give_scan(&mut document, &outside);
    document.save_as(&first).unwrap();
    assert_eq!(file(&Document::open(&first).unwrap()), "old.png");

    fs::write(&outside, "two").unwrap();
    give_scan(&mut document, &outside);
    document.save().unwrap();
    assert_eq!((file(&document), document.is_modified()), ("old-2.png", false));
    document.undo();
    assert_eq!(fs::read(document.scan_path().unwrap()).unwrap(), b"one");
    document.redo();
    document.save_as(&second).unwrap();
    assert_eq!(fs::read(second.join("old-2.png")).unwrap(), b"two");

    fs::write(&outside, "three").unwrap();
    give_scan(&mut document, &outside);
    assert!(document.save_as(&first).is_err(), "it holds a scenario");
    assert_eq!((Path::new(file(&document)), fs::read_dir(&first).unwrap().count()), (&*outside, 3));
}

#[test]
fn whatever_is_wrong_with_a_scan_is_a_warning_at_its_line() {
    let temp = tempfile::tempdir().unwrap();
    fs::write(temp.path().join("here.png"), "").unwrap();
    let text = blank().text("scenario.yaml").unwrap();
    for (scan, said) in [
        ("{file: gone.png}", "\"gone.png\" is missing"),
        ("here.png", "has no file"),
        ("{file: here.png, opacity: 80%}", "opacity is unusable"),
        (
            "{file: here.png, fit: {origin: [1, 1], across: [2, 0], down: [4, 0]}}",
            "fit is unusable",
        ),
    ] {
        fs::write(temp.path().join("scenario.yaml"), format!("{text}  scan: {scan}\n")).unwrap();
        let problems = Document::open(temp.path()).unwrap().problems(None);
        let [problem] = &problems[..] else { panic!("{problems:?}") };
        assert!(!problem.is_error() && problem.message.contains(said), "{problem:?}");
        assert_eq!(problem.line, Some(text.lines().count() as u32 + 1));
    }
}
