//! Boxes, transit, tracks, markers, owners and the calendar.

use sandtable::internals::game::{Game, Setup, UnitStatus, check};
use sandtable::internals::scenario::Document;
use serde_json::{Value, json};

use crate::driver::*;

const DECLARED: &str = r#"
rules:declare("boxes", { { name = "port", title = "The Port" }, { name = "far-camp" } })
rules:declare("tracks", { { name = "stores", min = -1, max = 9, default = 4 }, { name = "mood", steps = { "Calm", "Angry" } } })
rules:declare("markers", { { name = "mine" }, { name = "cache" } })
"#;

/// The usual scenario with more lines at its end, which is within `units`.
fn campaign(more: &str, script: &str) -> Document {
    let (scenario, rules) = (format!("{SCENARIO}{more}"), format!("{RULES}{DECLARED}"));
    files(&[("scenario.yaml", &scenario), ("rules.lua", &rules), ("script.lua", script)])
}

fn begin(more: &str, script: &str) -> Game {
    Game::start(&campaign(more, script), &Setup::default()).unwrap()
}

fn statuses(game: &Game) -> Vec<UnitStatus> {
    game.view(None).unwrap().statuses
}

#[test]
fn a_unit_goes_between_the_map_a_box_and_transit() {
    let script = "
      rules:on('departed', function(g, unit, from) g:log('{} left {}: {}', unit, from, unit.status) end)
      rules:on('enter', function(g, unit, hex, from) g:log('{} came from {}', unit, from) end)
      rules:on('game_start', function(g)
        local a, b = g:unit('a'), g:unit('b')
        g:put_in_box(a, 'port')
        g:put_in_box(b, 'far-camp')
        assert(a.box == 'port' and a.at == nil and #g:units() == 1 and #g:hex('0101').units == 0)
        assert(#g:units({ box = 'port' }) == 1 and #g:units({ box = { 'port', 'far-camp' } }) == 2)
        g:send(a, { turn = 2, at = { '0202' }, via = 'by barge' })
        assert(a.box == nil and a.arrives.via == 'by barge' and a.arrives.at[1].label == '0202')
        g:move(a, '0303')
        g:move(b, '0304')
        assert(a.arrives == nil and b.box == nil and #g:units() == 3)
        g:send(b, { turn = 2, box = 'port' })
        g:eliminate(b)
        assert(b.arrives == nil)
      end)";
    let expected = [
        "Alfa left 0101: in_box",
        "b left 0601: in_box",
        "Alfa left nothing: in_transit",
        "Alfa came from nothing",
        "b came from nothing",
        "b left 0304: in_transit",
    ];
    assert_eq!(log(&begin("", script)), expected);
}

#[test]
fn units_arrive_in_boxes_and_from_transit_when_their_turn_comes() {
    use UnitStatus::*;
    let more = "  - {id: c, side: red, kind: foot, box: port}
  - {id: d, side: red, kind: foot, arrives: {turn: 2, box: far-camp}}
  - {id: e, side: red, kind: foot, arrives: {turn: 2, at: ['0303'], in_transit: true}}
  - {id: f, side: red, kind: foot, arrives: {turn: 2, box: port, in_transit: true}}
  - {id: g, side: red, kind: foot, held: true}\n";
    let delay = at_start("g:unit('f').arrives = { turn = 3, box = 'port' }");
    assert_eq!(check(&campaign(more, "")).problems, []);
    let mut game = begin(more, &delay);
    assert_eq!(statuses(&game)[3..], [InBox, Waiting, InTransit, InTransit, Waiting]);
    play_out(&mut game).unwrap();
    assert_eq!(statuses(&game)[3..], [InBox, InBox, OnMap, InTransit, Waiting]);
    assert_eq!(log(&game)[2..4], ["d arrives in Far camp.", "e arrives at 0303."]);
}

#[test]
fn tracks_markers_and_owners_start_as_the_scenario_says_and_can_be_set() {
    let more = "tracks: {mood: 1}
markers: {mine: ['0201-0203'], cache: {2: ['0505'], plain: ['0506']}}
owners: {red: [port, Mill]}";
    let body = "
      g.vars.first = { g:track('stores'), g:track('mood'), g:marker('0202', 'mine'),
        g:marker('0505', 'cache'), g:marker('0506', 'cache'), g:owner('Mill'), g:owned('red') }
      g:set_track('stores', 99) g:set_track('mood', -5)
      g:set_marker('0202', 'mine', false) g:set_marker('0101', 'mine', 0)
      g:set_owner('Mill', nil) g:set_owner('far-camp', 'blue')
      assert(g:marker('0202', 'mine') == nil and g:owner('Mill') == nil)
      g.vars.last = { g:track('stores'), g:track('mood'), g:marked('mine'), g:marker('0101', 'mine'),
        g:owned(), g:owned('blue') }";
    let vars = vars(&begin(more, &at_start(body)));
    assert_eq!(vars["first"], json!([4, 1, true, 2, true, "red", ["Mill", "port"]]));
    let mined = ["0101", "0201", "0203"];
    assert_eq!(vars["last"], json!([9, 0, mined, 0, ["far-camp", "port"], ["far-camp"]]));
}

#[test]
fn the_overlay_of_owners_is_offered_only_while_something_is_owned() {
    let offers = |game: &Game| game.overlays().iter().any(|overlay| overlay.name == "owners");
    assert!(!offers(&begin("", "")));
    let game = begin("owners: {blue: [Mill, port]}", "");
    assert!(offers(&game));
    let layers = game.overlay("owners", None, None).unwrap();
    assert_eq!((layers[0].hexes.len(), &layers[1].hexes), (0, &[hex(&game, "0404")].into()));
}

#[test]
fn the_manuals_barge_sails_on_monday_and_lands_on_wednesday() {
    let example = include_str!("../../docs/campaigns.md").split("```").nth(1).unwrap();
    let scenario = SCENARIO.replace("red", "union").replace("turns: 2", "turns: 5")
        + "  - {id: c, side: union, kind: foot, box: port}
calendar: {start: 1862-04-05, turn: 1 day}
owners: {union: [port]}";
    let held = [("scenario.yaml", &*scenario), ("rules.lua", RULES), ("script.lua", &example[3..])];
    let mut game = Game::start(&files(&held), &Setup::default()).unwrap();
    play_out(&mut game).unwrap();
    let landing = game.log().into_iter().find(|line| line.text == "c arrives at 0202.").unwrap();
    assert_eq!((landing.turn, game.view(None).unwrap().tracks["barges"]), (5, 1));
}

#[test]
fn a_calendar_dates_each_turn() {
    for (calendar, turn, title) in [
        ("1862-04-05, turn: 1 day", 1, "Saturday 5 April 1862"),
        ("1862-04-05, turn: 1 day", 88, "Tuesday 1 July 1862"),
        ("1862-09-17 06:00, turn: 90 minutes", 4, "Wednesday 17 September 1862, 10:30"),
        ("1815-06-17 18:00, turn: 6 hours", 2, "Sunday 18 June 1815, 00:00"),
        ("1944-06-06, turn: 2 weeks", 3, "Tuesday 4 July 1944"),
        ("2000-01-31, turn: 1 month", 2, "Tuesday 29 February 2000"),
        ("2000-01-31, turn: 1 month", 3, "Friday 31 March 2000"),
    ] {
        let game = begin(&format!("calendar: {{start: {calendar}}}"), "");
        assert_eq!(game.turn_title(turn).unwrap().as_deref(), Some(title));
    }
    let script = at_start("g.vars.date = g:date()");
    let date = json!({
        "year": 1862, "month": 9, "day": 17, "hour": 6, "minute": 5, "weekday": "Wednesday",
        "month_name": "September", "text": "Wednesday 17 September 1862, 06:05",
    });
    let game = begin("calendar: {start: 1862-09-17 06:05, turn: 1 hour}", &script);
    assert_eq!((&vars(&game)["date"], vars(&begin("", &script))), (&date, json!({})));
}

const BUSY: &str = "rules:wrap('act', function(inner, g, side)
    inner(g, side)
    g:set_track('stores', g:track('stores') + 1)
    g:set_marker('0101', 'mine', side == 'red')
    g:set_marker('0202', 'cache', g.turn)
    g:set_owner('port', side)
    g:set_owner('Mill', nil)
    g:put_in_box('a', 'port')
    g:send('b', { turn = 2, at = { '0303' }, via = 'by barge' })
  end)";

const SET_UP: &str = "markers: {cache: ['0202', '0505']}\nowners: {blue: [Mill]}\n";

#[test]
fn undo_saves_and_positions_keep_all_of_it() {
    let mut game = begin(SET_UP, BUSY);
    let first = game.view(None).unwrap();
    game.answer(label("go")).unwrap();
    let view = game.view(None).unwrap();
    assert_eq!((view.tracks["stores"], view.owners["port"].as_str()), (5, "red"));

    let reopened = Game::from_save(&game.to_save(), "save").unwrap();
    assert_eq!((reopened.mismatch.is_none(), &reopened.game.view(None).unwrap()), (true, &view));
    let other_rules = game.to_save().replace("'stores') + 1", "'stores') + 2");
    let mut reopened = Game::from_save(&other_rules, "save").unwrap();
    assert_eq!((reopened.mismatch.is_some(), &reopened.game.view(None).unwrap()), (true, &view));
    reopened.game.restart(0).unwrap();
    assert_eq!(reopened.game.view(None).unwrap(), first);

    let folder = tempfile::tempdir().unwrap();
    game.to_scenario().unwrap().document.save_as(folder.path()).unwrap();
    let sequel = Document::open(folder.path()).unwrap();
    assert_eq!(check(&sequel).problems, []);
    assert_eq!(Game::start(&sequel, &Setup::default()).unwrap().view(None).unwrap(), view);

    assert!(game.undo().unwrap());
    assert_eq!(game.view(None).unwrap(), first);
}

#[test]
fn a_save_that_names_what_the_game_lacks_is_refused() {
    let mut game = begin(SET_UP, BUSY);
    game.answer(label("go")).unwrap();
    for pointer in ["/units/0/box", "/chits/tracks/0", "/chits/owners/port"] {
        let mut save: Value = serde_json::from_str(&game.to_save()).unwrap();
        *save["snapshot"].pointer_mut(pointer).unwrap() = 999.into();
        let problems = Game::from_save(&save.to_string(), "save").err().expect("a refusal");
        assert!(problems[0].message.contains("does not fit"), "{pointer}");
    }
}

#[test]
fn a_slip_in_a_script_is_named() {
    let declared = DECLARED.replace('\n', " ");
    for (body, words) in [
        ("g:put_in_box('a', 'prot')", "no box \"prot\". Did you mean \"port\"?"),
        ("g:units({ box = 'prot' })", "no box \"prot\""),
        ("g:unit('a').box = 'port'", "g:put_in_box"),
        ("g:send('a', { turn = 2 })", "needs somewhere to arrive"),
        ("g:send('a', { box = 'port' })", "\"turn\" is missing"),
        ("g:send('a', { turn = 2, box = 'port', at = { '0101' } })", "both at and box"),
        ("g:send('a', { turn = 2, box = 'port' }) g:unit('a').arrives = nil", "needs somewhere"),
        ("g:track('store')", "Did you mean \"stores\"?"),
        ("g:set_track('stores', 1.5)", "a whole number is needed"),
        ("g:set_marker('0101', 'mine', 'yes')", "true, false or a whole number"),
        ("g:marked('mines')", "no marker \"mines\""),
        ("g:owner('Mil')", "no place, area or box \"Mil\". Did you mean \"Mill\"?"),
        ("g:set_owner('Mill', 'green')", "no side \"green\""),
    ] {
        assert_faults(&[(&format!("{declared} {}", at_start(body)), words)]);
    }
    let track = |keys: &str| format!("rules:declare('tracks', {{ {{ name = 't', {keys} }} }})");
    assert_faults(&[
        (&track("min = 1"), "it has no max"),
        (&track("min = 3, max = 2"), "is below its min"),
        (&track("max = 2, default = 3"), "its default, 3, is not from 0 to 2"),
        (&track("max = 0, steps = { 'a', 'b' }"), "too many"),
    ]);
}

#[test]
fn a_slip_in_the_scenario_is_named_at_its_line() {
    let unit = |keys: &str| format!("  - {{id: c, side: red, kind: foot, {keys}}}");
    for (line, words) in [
        (unit("box: prot"), "unknown box \"prot\". Did you mean \"port\"?"),
        (unit("box: port, at: '0202'"), "has both at and box"),
        (unit("box: port, arrives: {turn: 2, box: port}"), "has both arrives and box"),
        (unit("box: port, deploys: Mill"), "has both box and deploys"),
        (unit("arrives: {turn: 2, box: prot}"), "unknown box \"prot\""),
        (unit("arrives: {turn: 2, box: port, at: ['0202']}"), "both at a hex and in a box"),
        ("tracks: {stores: 10}".into(), "a whole number from -1 to 9, not \"10\""),
        ("tracks: {store: 1}".into(), "unknown track \"store\""),
        ("markers: {mines: ['0101']}".into(), "unknown marker \"mines\""),
        ("markers: {mine: ['0909']}".into(), "0909"),
        ("markers: {mine: {two: ['0101']}}".into(), "\"two\" is no number"),
        ("markers: {mine: {1: ['0101'], 2: ['0101']}}".into(), "on hex 0101 twice"),
        ("owners: {green: [Mill]}".into(), "unknown side \"green\""),
        ("owners: {red: [Mil]}".into(), "unknown place, area or box \"Mil\""),
        ("owners: {red: [Mill], blue: [Mill]}".into(), "already owned by red"),
        ("calendar: {start: 1862-02-30, turn: 1 day}".into(), "start must be a real date"),
        ("calendar: {start: 1862-02-03, turn: 0 days}".into(), "turn must be 1 to 1000 minutes"),
        ("calendar: {start: 1862-02-03}".into(), "the calendar has no turn"),
        ("calendar: {start: 9999-12-31, turn: 1 day}".into(), "after the year 9999"),
    ] {
        let problems = check(&campaign(&line, "")).problems;
        let found: Vec<_> = problems.iter().map(|p| (p.is_error(), p.line)).collect();
        assert_eq!(found, [(true, Some(SCENARIO.lines().count() as u32 + 1))], "{problems:?}");
        assert!(problems[0].to_string().contains(words), "{line} gave {}", problems[0]);
    }
}
