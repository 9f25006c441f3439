//! `cargo bench --bench frames`: the CPU time of the editor's frames while panning and painting,
//! on Antietam and on a made map of 300 by 300 hexes with 3,000 units. `docs/speed.md` has the method.

#[path = "../src/allocator.rs"]
mod allocator;

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sandtable::internals::editor::App;
use sandtable::internals::hex::{Grid, Hex, Hexside};
use sandtable::internals::scenario::{Document, Edit};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);
/// A point near the middle of the map view.
const MIDDLE: Pos2 = pos2(1050.0, 520.0);
const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 200;
/// Points to a hex radius. With none, the whole map is in view.
const ZOOMS: [(&str, Option<f32>); 3] =
    [("in", Some(48.0)), ("out", Some(18.0)), ("whole map", None)];
/// Each mode with its key, and what is done there.
const WORK: [(&str, Key, Gesture); 5] = [
    ("Map", Key::F1, Gesture::Pan),
    ("Map", Key::F1, Gesture::Paint),
    ("Map", Key::F1, Gesture::Road),
    ("Forces", Key::F2, Gesture::Pan),
    ("Play", Key::F4, Gesture::Pan),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Pan,
    Paint,
    Road,
}

/// Milliseconds. Each pair is a median and a 95th percentile.
struct Figures {
    window: [f64; 2],
    process: [f64; 2],
    /// The slowest frame of the window's thread, in the gesture or the second after it.
    worst: f64,
}

fn main() {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let antietam = Document::open("antietam".as_ref()).expect("a shipped scenario opens");
    large(&antietam).save_as(folder.path()).expect("the made scenario saves");
    let large = Document::open(folder.path()).expect("the made scenario opens");
    let mut windows = [antietam, large].map(Window::new);

    println!("CPU time of a frame in ms: median / 95th percentile\n");
    println!(
        "| Mode | Gesture | Zoom | Antietam | 300×300 | Ratio | Worst: 300×300 | All threads: Antietam | All threads: 300×300 |"
    );
    println!("|{}", " --- |".repeat(9));
    for (mode, key, gesture) in WORK {
        for (zoom, radius) in ZOOMS {
            let [small, large] = windows.each_mut().map(|it| it.measure(key, radius, gesture));
            let cell = |[median, high]: [f64; 2]| format!("{median:.2} / {high:.2}");
            let cells = [
                cell(small.window),
                cell(large.window),
                format!("{:.1}", large.window[0] / small.window[0]),
                format!("{:.1}", large.worst),
                cell(small.process),
                cell(large.process),
            ];
            println!("| {mode} | {gesture:?} | {zoom} | {} |", cells.join(" | "));
        }
    }
}

/// The editor with no display.
struct Window {
    app: App,
    ctx: Context,
    opened: Instant,
}

impl Window {
    fn new(document: Document) -> Window {
        let (app, ctx) = (App::new(Some(document)), Context::default());
        let mut window = Window { app, ctx, opened: Instant::now() };
        window.settle();
        window.key(Modifiers::NONE, Key::CloseBracket);
        window.key(Modifiers::NONE, Key::F5);
        assert!(window.app.ask_game(|_| ()).is_some(), "a game has started");
        window
    }

    /// Runs a frame, and waits for the next. Gives the milliseconds of CPU time that this thread
    /// took, and that all threads took until then.
    fn frame(&mut self, events: Vec<Event>) -> [f64; 2] {
        let (began, process, thread) = (Instant::now(), ProcessTime::now(), ThreadTime::now());
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SCREEN));
        let time = Some(self.opened.elapsed().as_secs_f64());
        let input = RawInput { events, screen_rect, time, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        let thread = thread.elapsed();
        std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
        [thread, process.elapsed()].map(|time| time.as_secs_f64() * 1e3)
    }

    /// Runs frames until no other thread has worked for half a second.
    fn settle(&mut self) {
        let mut quiet = 0;
        while quiet < 30 {
            self.frame(Vec::new());
            quiet = if self.app.is_busy(&self.ctx) { 0 } else { quiet + 1 };
        }
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }

    fn document(&self) -> &Document {
        self.app.document().expect("a scenario is open")
    }

    /// Where the first hex is on the screen, and its radius.
    fn first_hex(&self) -> (Pos2, f32) {
        let grid = &self.document().scenario().map.grid;
        let [a, b] =
            [0, 1].map(|row| self.app.hex_center(grid.hex(0, row)).expect("a map is on show"));
        (a, a.distance(b) / 3_f32.sqrt())
    }

    fn measure(&mut self, mode: Key, radius: Option<f32>, gesture: Gesture) -> Figures {
        self.key(Modifiers::NONE, mode);
        match gesture {
            Gesture::Pan => {}
            Gesture::Paint => self.key(Modifiers::NONE, Key::T),
            Gesture::Road => self.key(Modifiers::NONE, Key::R),
        }
        self.frame(vec![Event::PointerMoved(MIDDLE)]);
        self.key(Modifiers::COMMAND, Key::Num0);
        if let Some(radius) = radius {
            self.frame(vec![Event::Zoom(radius / self.first_hex().1)]);
            self.settle();
            assert!((self.first_hex().1 - radius).abs() < 0.01, "both maps have the same zoom");
        }
        let (button, path): (_, fn(f32) -> Vec2) = match gesture {
            Gesture::Pan => {
                (PointerButton::Middle, |t| vec2((t * TAU).sin(), (2.0 * t * TAU).sin()))
            }
            Gesture::Paint | Gesture::Road => {
                (PointerButton::Primary, |t| vec2((3.0 * t * TAU).sin(), 2.0 * t - 1.0))
            }
        };
        let reach = if gesture == Gesture::Pan && radius.is_none() { 40.0 } else { 380.0 };
        let at = |frame: usize| MIDDLE + path(frame as f32 / FRAMES as f32) * reach;
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(at(0))]);
        self.frame(vec![press(at(0), true)]);
        let (mut times, mut effective) = (Vec::new(), 0);
        for frame in 1..=FRAMES {
            let before = (self.first_hex(), self.document().revision());
            times.push(self.frame(vec![Event::PointerMoved(at(frame))]));
            effective += usize::from(before != (self.first_hex(), self.document().revision()));
        }
        assert!(effective > FRAMES / 8, "only {effective} frames of the {gesture:?} did anything");
        self.frame(vec![press(at(FRAMES), false)]);
        // A pause after an edit sets off the checks.
        let pause: Vec<_> = (0..60).map(|_| self.frame(Vec::new())).collect();
        let worst = times.iter().chain(&pause).map(|time| time[0]).fold(0.0, f64::max);
        if gesture != Gesture::Pan {
            self.key(Modifiers::COMMAND, Key::Z);
        }
        let [window, process] = [0, 1].map(|clock| {
            times.sort_by(|a, b| a[clock].total_cmp(&b[clock]));
            [FRAMES / 2, FRAMES * 95 / 100].map(|rank| times[rank][clock])
        });
        Figures { window, process, worst }
    }
}

/// A map with patches of every terrain, streams, roads, places, and copies of Antietam's units.
fn large(antietam: &Document) -> Document {
    const SIDE: i32 = 300;
    let (model, grid) = (antietam.scenario(), Grid::new(SIDE as u32, SIDE as u32));
    let mut document = Document::blank("Large", &model.rules, &model.sides, grid.clone(), "clear");
    document.begin_stroke();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |count: i32| (random.next_u32() % count as u32) as i32;
    let patches = [
        ("forest", 900, 4),
        ("rough", 700, 4),
        ("rough-forest", 300, 3),
        ("river", 40, 3),
        ("town", 200, 2),
    ];
    for (terrain, count, radii) in patches {
        for number in 0..count {
            let center = grid.hex(below(SIDE), below(SIDE));
            let hexes: Vec<Hex> = center.within(below(radii) as u32).collect();
            if terrain == "town" {
                document
                    .apply(Edit::Place { name: format!("Town {number}"), hexes: hexes.clone() });
            }
            document.apply(Edit::Paint { hexes, terrain: terrain.into() });
        }
    }
    let is_dry = |document: &Document, hex| document.scenario().map.terrain_at(hex) != "river";
    for line in (10..SIDE).step_by(20) {
        for hex in (0..SIDE).map(|row| grid.hex(line, row)) {
            for hexside in [1, 2].into_iter().filter_map(|i| Hexside::new(hex, hex.neighbors()[i]))
            {
                document.apply(Edit::Hexside { hexside, feature: "creek".into(), present: true });
            }
        }
        let across = grid.hex(0, line).line_to(grid.hex(SIDE - 1, below(SIDE)));
        let down = grid.hex(line + 5, 0).line_to(grid.hex(below(SIDE), SIDE - 1));
        for hexside in
            across.windows(2).chain(down.windows(2)).filter_map(|it| Hexside::new(it[0], it[1]))
        {
            let present = hexside.hexes().into_iter().all(|hex| is_dry(&document, hex));
            document.apply(Edit::Route { hexside, route: "road".into(), present });
        }
    }
    // Each side has its half of the map, and every fifth unit joins the one before it.
    let mut taken = std::collections::HashSet::new();
    for (half, side) in model.sides.iter().enumerate() {
        let models = model.units.iter().filter(|unit| unit.side == *side && unit.at.is_some());
        let mut at = None;
        for (number, mut unit) in models.cycle().take(1500).cloned().enumerate() {
            let mut spots = std::iter::repeat_with(|| {
                grid.hex(half as i32 * SIDE / 2 + below(SIDE / 2), below(SIDE))
            });
            if number % 5 != 4 {
                at = spots.find(|hex| is_dry(&document, *hex) && taken.insert(*hex));
            }
            (unit.id, unit.at) = (format!("{side}-{number}"), at);
            unit.name = Some(format!("{number} Bde"));
            unit.fields.retain(|name, _| name == "strength");
            document.apply(Edit::AddUnit(unit));
        }
    }
    document
}
