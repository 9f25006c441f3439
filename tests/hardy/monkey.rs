//! Random pointer and key input through the real app.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Role, TouchPhase, pos2, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::editor::{App, FilePicker};
use sandtable::internals::files::shipped_scenarios;
use sandtable::internals::scenario::Document;

use crate::{amount, apart, is_apart};

/// How many events a window gets before the next is opened.
const STINT: u64 = 1000;

/// None has a slash or a tilde, so that no typed path leaves the working folder.
const TEXTS: [&str; 16] = [
    "0",
    "1",
    "3",
    "99",
    "-1",
    "1e9",
    "0303",
    "a",
    "union",
    "é戦",
    " ",
    "\"",
    "g:",
    "end",
    "{",
    "\t1\t2\n3",
];

struct NoPicker;

impl FilePicker for NoPicker {
    fn pick(&self, _: &str, _: &Path) -> Option<PathBuf> {
        None
    }

    fn pick_new(&self, _: &str, _: &Path) -> Option<PathBuf> {
        None
    }
}

fn modifiers(rng: &mut impl Rng) -> Modifiers {
    let held = [
        Modifiers::COMMAND,
        Modifiers::SHIFT,
        Modifiers::ALT,
        Modifiers::COMMAND | Modifiers::SHIFT,
    ];
    *held.choose(rng).filter(|_| rng.random_bool(0.3)).unwrap_or(&Modifiers::NONE)
}

/// A point anywhere, on some control, or on a unit.
fn point(harness: &Harness<App>, rng: &mut impl Rng) -> Pos2 {
    let screen = harness.ctx.content_rect();
    let anywhere = pos2(
        rng.random_range(-9.0..screen.right() + 9.0),
        rng.random_range(-9.0..screen.bottom() + 9.0),
    );
    let aimed = match rng.random_range(0..10) {
        0..5 => {
            let controls = By::new().predicate(|node| {
                !matches!(
                    node.role(),
                    Role::Label | Role::TextRun | Role::Unknown | Role::GenericContainer
                ) && node.bounding_box().is_some_and(|it| it.area().is_finite())
            });
            let all = Vec::from_iter(harness.query_all(controls).map(|node| node.rect().center()));
            // What is on top comes last.
            let first = if rng.random_bool(0.3) { all.len().saturating_sub(8) } else { 0 };
            all[first..].choose(rng).copied()
        }
        5..8 => harness.state().document().and_then(|document| {
            let at = document.scenario().units.choose(rng)?.at?;
            harness.state().hex_center(if rng.random() {
                at
            } else {
                *at.neighbors().choose(rng)?
            })
        }),
        _ => None,
    };
    aimed.unwrap_or(anywhere)
}

fn gesture(harness: &Harness<App>, rng: &mut impl Rng) -> Vec<Event> {
    let (modifiers, from) = (modifiers(rng), point(harness, rng));
    let others = [PointerButton::Secondary, PointerButton::Middle];
    let button =
        *others.choose(rng).filter(|_| rng.random_bool(0.15)).unwrap_or(&PointerButton::Primary);
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let key =
        |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let text = TEXTS.choose(rng).unwrap().to_string();
    let usual = [
        Key::Enter,
        Key::Escape,
        Key::Tab,
        Key::Delete,
        Key::Backspace,
        Key::Z,
        Key::Space,
        Key::F5,
        Key::ArrowDown,
    ];
    match rng.random_range(0..40) {
        0..16 => vec![Event::PointerMoved(from), press(from, true), press(from, false)],
        16 => vec![press(from, true), press(from, false), press(from, true), press(from, false)],
        17..22 => {
            let to = point(harness, rng);
            let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
            let mut drag = [Event::PointerMoved(from), press(from, true)]
                .into_iter()
                .chain(moves)
                .collect::<Vec<_>>();
            // Some drags have a key pressed in the middle, and some are never let go.
            drag.extend(
                usual.choose(rng).filter(|_| rng.random_bool(0.2)).map(|it| key(*it, true)),
            );
            drag.extend(rng.random_bool(0.9).then(|| press(to, false)));
            drag
        }
        22..32 => {
            let pressed =
                *if rng.random() { usual.choose(rng) } else { Key::ALL.choose(rng) }.unwrap();
            vec![key(pressed, true), key(pressed, false)]
        }
        32..36 => vec![Event::Text(text)],
        36 => vec![[Event::Copy, Event::Cut, Event::Paste(text)].choose(rng).unwrap().clone()],
        37 => vec![Event::PointerGone, Event::WindowFocused(rng.random())],
        _ => {
            let delta = vec2(rng.random_range(-99.0..99.0), rng.random_range(-900.0..900.0));
            let wheel = Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                modifiers,
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
            };
            vec![Event::PointerMoved(from), wheel]
        }
    }
}

/// Whether a box holds a path that has been cut down to lead out of the working folder.
fn has_stray_path(harness: &Harness<App>, here: &Path) -> bool {
    let mut texts =
        harness.query_all_by_role(Role::TextInput).filter_map(|node| node.accesskit_node().value());
    texts.any(|text| Path::new(text.trim()).has_root() && !Path::new(text.trim()).starts_with(here))
}

fn stint(seed: u64, has_panicked: &AtomicBool) {
    let (rng, here) = (&mut ChaCha8Rng::seed_from_u64(seed), std::env::current_dir().unwrap());
    let names = shipped_scenarios();
    let mut document = Document::open(names[seed as usize % names.len()].as_ref()).unwrap();
    document.save_as(&here.join(format!("scenario-{seed}"))).unwrap();
    let app = App::new(Some(document)).with_picker(NoPicker).with_home(&here.join("home"));
    let size = *[[1280.0, 720.0], [960.0, 560.0], [1920.0, 1080.0]].choose(rng).unwrap();
    let builder = Harness::builder()
        .with_size(size)
        .with_step_dt(0.05)
        .with_max_steps(u64::MAX)
        .allow_missing_glyphs();
    let mut harness = builder.build_ui_state(|ui, app: &mut App| app.show(ui), app);
    // Each stint starts in another mode, and Play has two turns of every six.
    let mode = ["Play", "Map", "Forces", "Play", "Rules", "Playtest"][seed as usize % 6];
    harness.get_by_role_and_label(Role::Tab, mode).click();
    let mut sent = 0;
    while sent < STINT {
        for event in gesture(&harness, rng) {
            harness.event(event);
            harness.step();
            sent += 1;
            assert!(!has_panicked.load(Ordering::SeqCst), "a thread panicked, with seed {seed}");
            while has_stray_path(&harness, &here) {
                harness.key_press(Key::Escape);
                harness.step();
            }
        }
    }
}

#[test]
fn random_input_brings_no_panic() {
    if !is_apart() {
        let folder = tempfile::tempdir().unwrap();
        let ended = apart("monkey::random_input_brings_no_panic", folder.path()).status();
        return assert!(ended.unwrap().success());
    }
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.store(true, Ordering::SeqCst);
        report(panic);
    }));
    let first = amount("SANDTABLE_SEED", 0);
    let seeds = first..first + amount("SANDTABLE_EVENTS", 6 * STINT) / STINT;
    let fails = |seed: &u64| {
        HAS_PANICKED.store(false, Ordering::SeqCst);
        std::panic::catch_unwind(|| stint(*seed, &HAS_PANICKED)).is_err()
    };
    assert_eq!(Vec::from_iter(seeds.filter(fails)), [0; 0], "these seeds panicked");
}
