//! Explanations, the working of rolls, and overlays. Costs and odds are the worked cases' own.

use sandtable::internals::game::{CostPart, MoveExplanation};

use crate::position::position;
use crate::table::{Table, table};

fn reason(way: &MoveExplanation) -> String {
    let refusal = way.refusal.as_ref().expect("it is refused");
    format!("{}: {}", refusal.rule, refusal.reason)
}

/// The text of a line of a script.
fn line(t: &Table, source: &Option<(String, u32)>) -> String {
    let (file, line) = source.as_ref().expect("it has a line");
    let text = t.seen().files().read(file).unwrap();
    let name = file.rsplit('/').next().unwrap();
    format!("{name}: {}", text.lines().nth(*line as usize - 1).unwrap().trim())
}

/// Each step with the cost so far, and a `!` on the one that fails.
fn steps(t: &Table, way: &MoveExplanation) -> String {
    let each = way.steps.iter().enumerate().map(|(index, step)| {
        let mark = if way.fails_at == Some(index) { "!" } else { "" };
        format!("{}={}{mark}", t.label(step.hex), step.total)
    });
    Vec::from_iter(each).join(" ")
}

#[test]
fn w2_a_hex_too_far_gives_the_need_the_parts_and_the_step_that_fails() {
    let t = table("U4@0301 forest:0302,0303 river:0201,0202,0203,0401,0402,0403");
    let way = t.why("U4", "0304");
    assert_eq!(reason(&way), "BG-7: U4 needs 7 movement points and has 6: forest 6, clear 1.");
    assert_eq!(steps(&t, &way), "0302=3 0303=6 0304=7!");
    assert_eq!(line(&t, &way.refusal.unwrap().source), r#"movement.lua: rule = "BG-7","#);
    assert_eq!(line(&t, &way.parts[0].source), r#"terrain.lua: name = "forest","#);
    assert_eq!(way.changes, []);
}

#[test]
fn w4_a_legal_step_is_broken_into_its_parts() {
    for (ground, parts) in [
        ("bridge:0303/0304", "clear 1"),
        ("ford:0303/0304", "clear 1, ford 1"),
        ("ford:0303/0304 forest:0304", "forest 3, ford 1"),
        ("ford:0303/0304 forest:0304 road:0303-0304", "road 1, ford 1"),
        ("forest:0304 trail:0303-0304", "trail 2"),
    ] {
        let way = table(format!("U4@0303 river:0203,0403 {ground}")).why("U4", "0304");
        assert_eq!((way.refusal, CostPart::list(&way.parts)), (None, parts.into()), "{ground}");
    }
}

#[test]
fn w4_a_creek_is_marked_and_the_way_round_is_priced() {
    let t = table(position("U4@0303 creek:0303/0304").with("params: {movement_points: 1}"));
    let way = t.why("U4", "0304");
    assert_eq!(
        reason(&way),
        "BG-8: There is no bridge or ford between 0303 and 0304. \
         To go round, U4 needs 2 movement points and has 1: clear 2."
    );
    assert_eq!(way.barrier.unwrap().map(|hex| t.label(hex)), ["0303", "0304"]);
    assert_eq!(way.fails_at, Some(1));
    assert!(line(&t, &way.refusal.unwrap().source).contains("no bridge or ford"));
    assert!(reason(&table("U4@0303 river:0305").why("U4", "0305")).ends_with("may enter."));
}

#[test]
fn w6_to_w8_stacking_zones_and_a_pinned_unit_are_explained() {
    let t = table("U2@0302 U3@0302 U4@0301");
    let way = t.why("U4", "0302");
    assert_eq!(reason(&way), "BG-13: U4 may not stop in a full hex: the limit is 2.");
    assert_eq!(steps(&t, &way), "0302=1!");

    let t = table("C3@0404 U4@0302 river:0201,0202,0203,0402,0403");
    let way = t.why("U4", "0204");
    assert!(
        reason(&way).starts_with("BG-17") && reason(&way).contains("barred at 0304. To go round")
    );
    assert_eq!(steps(&t, &way), "0303=1 0304=2 0204=3!");
    assert!(
        reason(&t.why("U4", "0404")).starts_with("BG-8: No unit may enter a hex that an enemy")
    );

    let t = table("C3@0404 U4@0304 U1@0101");
    let way = t.why("U4", "0204");
    assert!(reason(&way).starts_with("BG-18") && way.steps.is_empty() && way.points.is_none());
    assert!(line(&t, &way.refusal.unwrap().source).starts_with("zones.lua: return refuse(\"BG-18"));
}

#[test]
fn a_mods_part_in_a_cost_is_named_and_leads_to_its_own_line() {
    let lua = r#"
rules:patch("terrain", {
  clear = { defence = 2 },
  forest = {
    defence = 2,
    cost = 2,
  },
})
rules:wrap("step_cost", function(inner, class, from, to)
  local cost = inner(class, from, to)
  return type(cost) == "number" and cost + itemize("mud", 1) + 0.5 or cost
end)
rules:wrap("movement_points", function(inner, g, unit) return inner(g, unit) - 2 end)
rules:wrap("stacking_limit", function(inner, g, side) return inner(g, side) end)
rules:wrap("move_terms", function(inner, g, unit)
  local terms = inner(g, unit)
  terms.leaving = { { area = g:area({ unit.at }), cost = 2, name = "leaving camp" } }
  return terms
end)"#;
    let t = table(position("U4@0301 forest:0302").script(lua));
    let way = t.why("U4", "0302");
    assert_eq!(
        reason(&way),
        "BG-7: U4 needs 5.5 movement points and has 4: forest 2, mud 1, case.lua 0.5, leaving camp 2."
    );
    let lines = Vec::from_iter(way.parts.iter().map(|part| part.source.clone().unwrap()));
    assert_eq!(lines, [6, 11, 9, 15].map(|line| ("case.lua".to_owned(), line)));
    let changes = Vec::from_iter(way.changes.iter().map(|c| (c.what.as_str(), c.source.1)));
    assert_eq!(
        changes,
        [
            ("wrap of movement_points", 13),
            ("wrap of move_terms", 15),
            ("patch of terrain.forest.cost", 6),
            ("wrap of step_cost", 9)
        ]
    );
    assert_eq!(t.why("U4", "0302"), way, "asking changes nothing");
}

#[test]
fn a_refused_attack_leads_to_the_mod_that_refused_or_changed_it() {
    let lua = "rules:patch('kinds', { artillery = { range = 2 } })
rules:wrap('check_attacker', function(inner, g, unit)
  return unit.id == 'Ua2' and refuse('X-1', 'No powder.') or inner(g, unit)
end)";
    let mut t = table(position("Ua4@0301 Ua2@0302 C1@0304 C2@0501").script(lua));
    t.skip_to("1 union attack");
    let far = t.refusal("Ua4 v 0304");
    assert!(line(&t, &far.source).starts_with("artillery.lua: return refuse(\"BG-47\""));
    let changes = Vec::from_iter(far.changes.iter().map(|c| (c.what.as_str(), c.source.1)));
    assert_eq!(changes, [("patch of kinds.artillery.range", 1)]);
    let dry = t.refusal("Ua2 v 0304");
    assert_eq!(dry.source, Some(("case.lua".into(), 3)));
    assert!(dry.changes.iter().all(|change| change.what != "wrap of check_attacker"));
}

#[test]
fn a_battles_roll_keeps_its_strengths_odds_shifts_and_column() {
    let lua = r#"rules:wrap("column_shifts", function(inner, g, attack)
      local shifts = inner(g, attack)
      table.insert(shifts, { name = "flank", value = 1 })
      return shifts
    end)"#;
    let mut t = table(position("U5@0303 U4@0203 C2@0304 town:0304 dice:2").script(lua));
    assert_eq!(t.odds("U5 U4 v 0304"), "9 to 4: 3-1");
    assert!((t.chance("U5 U4 v 0304", "De") - 1.0 / 6.0).abs() < 1e-9);
    t.play("U5 U4 v 0304");
    let roll = t.seen().log().into_iter().find_map(|line| line.roll).unwrap();
    assert_eq!((roll.dice.as_str(), &roll.faces[..], roll.total), ("1d6", &[2][..], 2));
    assert_eq!(
        roll.details,
        [
            "U5 attacks with 5",
            "U4 attacks with 4",
            "C2 defends with 2",
            "Defence of 2 × 2 for town",
            "Odds of 2-1 before shifts",
            "Shift of +1 for flank",
            "9 to 4: 3-1",
            "On 1 to 6, column 3-1 gives De, Dr, Dr, Dr, Dr and Ex"
        ]
    );
    assert!(line(&t, &roll.source).contains("g:roll(\"1d6\""));
}

#[test]
fn an_events_roll_says_what_it_needs() {
    let event = "events: [{name: Rain, when: {roll: 2d6, at_most: 5}, then: [{set_flag: wet}]}]";
    let t = table(position("U1@0101 dice:3,4").with(event));
    let line = t.seen().log().remove(0);
    assert_eq!(line.text, "Roll 2d6 (Rain): 7 [3, 4], needing 5 or less");
    assert!(line.roll.unwrap().details.is_empty());
}

#[test]
fn w1_w9_zones_show_by_side_and_follow_a_wrap() {
    let t = table("U4@0303 C3@0404");
    assert_eq!(
        t.overlay("zones", None),
        ["Union: 0202 0203 0302 0304 0402 0403", "Confederate: 0304 0305 0403 0405 0504 0505"]
    );
    let lua = r#"rules:wrap("zone_reaches", function(inner, class, from, to)
      return to.terrain ~= "forest" and inner(class, from, to)
    end)"#;
    let t = table(position("U4@0303 creek:0303/0304 forest:0202").script(lua));
    assert_eq!(t.overlay("zones", None), ["Union: 0203 0302 0402 0403", "Confederate: "]);
}

#[test]
fn bg55_sight_stops_beyond_a_forest_and_marks_a_guns_range() {
    let t = table("Ua4@0301 U1@0501 forest:0303,0503");
    let layer_of = |from, hex| {
        let layers = t.overlay("sight", Some(from));
        layers
            .iter()
            .find(|layer| layer.contains(hex))
            .unwrap()
            .split(':')
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(layer_of("0301", "0303"), "Seen and in range");
    assert_eq!(layer_of("0301", "0304"), "Hidden");
    assert_eq!(layer_of("0301", "0701"), "Seen");
    assert_eq!(layer_of("0501", "0503"), "Seen");
    assert_eq!(t.overlay("sight", None), [""; 0]);
}

#[test]
fn bg67_holders_change_as_hexes_are_taken() {
    let objectives = "objectives: [{at: ['0302', '0808'], points: 5, held_by: confederate}, \
                      {at: ['0101'], points: 1}]";
    let mut t = table(position("U4@0301 U1@0601").with(objectives));
    t.play("U4 0302 0303");
    assert_eq!(t.overlay("holders", None), ["Union: 0302", "Confederate: 0808", "Nobody: 0101"]);
}

#[test]
fn bg39_a_retreat_that_is_not_offered_says_why() {
    let mut t = table("U6@0303 C2@0304 creek:0304/0204 dice:2");
    t.play("U6 v 0304");
    assert!(t.refuses("C2 0203", "BG-39").contains("zone of control"));
    assert!(t.refuses("C2 0303", "BG-39").contains("an enemy holds"));
    assert!(t.refuses("C2 0204", "BG-39").contains("no bridge or ford"));
    t.refuses("C2 0306", "BG-38");
    t.play("C2 0305").refuses("U6 0302", "BG-44");
}

#[test]
fn an_objective_or_event_added_to_a_game_underway_knows_who_stands_there() {
    let later = "{start: {turn: 2, underway: true}, objectives: [{at: ['0301'], points: 5}], \
                 events: [{when: {taken: Hill, side: union}, then: [{set_flag: won}]}]}";
    let t = table(position("U4@0301 C1@0808 Hill=0808,0807").with(later));
    assert_eq!(t.score(), "5-0");
    assert_eq!(t.overlay("holders", None), ["Union: 0301", "Confederate: 0808", "Nobody: 0807"]);
}
