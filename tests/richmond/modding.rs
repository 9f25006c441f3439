//! A designer's changes to the campaign, and what `check` says of an odd set-up.

use sandtable::internals::game::{Game, Setup};

use crate::table::warnings;
use crate::trial::{case, departures, scripted, trial};

#[test]
fn a_patch_of_a_stand_in_changes_play() {
    let patch = "rules:patch('shipping', { hexes_a_turn = 10 })";
    let mut t = scripted("off_map_movement", 10, "U5@fort-monroe", patch);
    t.send("sail U5", "N5119").has("U5", "N5119 on 13");

    let patch = "rules:patch('random_events', { [4] = { title = 'Drizzle', rain = 1 } })";
    assert_eq!(scripted("random_events", 2, "dice:3,4", patch).weather(), "rain");

    let patch = "rules:patch('strategic_events', { [4] = { points = 3 } })";
    scripted("strategic", 7, "dice:5", patch).tracks("command_points", 5);

    let patch = "rules:patch('victory_levels', { [3] = { from = 100 } })";
    assert_eq!(scripted("end_game", 112, "score:100", patch).result(), "union Marginal");

    let patch = "rules:patch('supply', { hexes = 13 })";
    scripted("supply_status", 7, "U5@S4509", patch).reads("U5", "unsupplied", "false");
}

#[test]
fn a_mod_can_insert_a_segment() {
    let segment = "
      rules:insert_phase({ before = 'victory_points' }, { name = 'press', step = 'press' })
      function rules.press(g) rules.award(g, 'union', 3, 'Good press') end";
    let mut t = scripted("victory_points", 7, "", segment);
    assert_eq!(t.on_turn(21, &[]).scores(6).column("summary", "3")[15], "3");
}

#[test]
fn the_tables_and_tracks_that_are_stand_ins_say_so_and_the_printed_ones_do_not() {
    let t = trial("recovery", 1, "");
    let aids = t.seen().aids();
    let rows_of = |aid| t.seen().what_if(aid, &Default::default()).unwrap().chart.rows;
    for (name, is_stand_in, rolls) in [
        ("random_events", true, "2|3|4|5 to 9|10|11|12"),
        ("strategic_events", true, "1|2|3 to 4|5|6"),
        ("bombardment", false, "3 or less|4 to 5|6 or more"),
        ("offensive", false, "1 or less|2|3|4 to 5|6 or more"),
        ("release", false, "-1 or less|0|1|2|3|4 or more"),
    ] {
        let aid = aids.iter().find(|aid| aid.name == name).unwrap();
        assert_eq!(aid.title.contains("stand-in"), is_stand_in, "{name}");
        let rows = rows_of(name);
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row.cells[0].as_str())).join("|"), rolls);
    }
    let events = rows_of("random_events");
    assert!(events[4].cells.join(" ").contains("Heat"), "{:?}", events[4].cells);
}

#[test]
fn check_warns_of_units_that_could_never_do_anything() {
    for (words, warning) in [
        ("Ub@S5815", "not in a gunboat zone"),
        ("U5@chesapeake", "which it can never leave"),
        ("C5>+pool=richmond", "has no turn or place to arrive"),
    ] {
        let warnings = warnings(case("recovery", 1, words));
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn check_finds_slips_in_a_mods_charts() {
    let row = |keys| {
        format!(
            "table.insert(rules.charts.weekly_points, {{ name = 'x', title = 'X', points = 3, {keys} }})"
        )
    };
    for (script, said) in [
        (row("county = 'York County'"), "would score every week"),
        (row("holds = 'is_nothing'"), "would score every week"),
        (row("counties = { 'york' }"), "there is no county \"york\""),
        (
            "rules:patch('victory_levels', { [3] = { winner = 'Union' } })".into(),
            "has the winner Union",
        ),
        ("rules:patch('victory_levels', { [3] = { from = -50 } })".into(), "is never reached"),
        ("rules:patch('shipping', { hexes_a_turn = 0 })".into(), "must be a whole number"),
        ("rules:patch('transfers', { [1] = { to = 'east' } })".into(), "which is no box or edge"),
        (
            "rules:patch('random_events', { [4] = { to = 12 } })".into(),
            "line 5 of rules.charts.random_events",
        ),
    ] {
        let mut case = case("recovery", 1, "union:York");
        case.script = script;
        let warnings = warnings(case);
        assert!(warnings.contains(said), "{said}: {warnings}");
    }
}

#[test]
fn a_game_that_ends_in_mid_week_has_that_week_on_its_sheet() {
    let script = "rules:on('turn_end', function(g) if g.turn == 9 then g:add_score('union', 4) g:finish() end end)";
    let mut t = scripted("victory_points", 7, "", script);
    while t.seen().result().is_none() {
        t.decline();
    }
    assert_eq!([1, 2].map(|week| t.column("summary", &week.to_string())[19].clone()), ["0", "4"]);
}

#[test]
fn a_position_saved_as_a_scenario_goes_on_with_its_journeys_and_its_records() {
    let words =
        "U21@fort-monroe Ul@fort-monroe union:Hanover $phases=off_map_movement,victory_points";
    let mut t = departures(6, words);
    t.on_turn(7, &[]).send("sail U21", "N2726").play("go").skip_to("8 union before");
    let sequel = t.seen().to_scenario().unwrap();
    *t.game() = Game::start(&sequel.document, &Setup::default()).unwrap();
    t.on_turn(9, &[]).shows("U21", "21@N2726 F2").has("Ul", "N2726").skip_to("15 union before");
    assert_eq!(["1", "2"].map(|week| t.column("summary", week).swap_remove(15)), ["5", "5"]);
    t.scores(10);
}
