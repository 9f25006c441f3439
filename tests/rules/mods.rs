//! The charts, params and named rules that `docs/blue-and-gray.md` offers to modders.

use crate::position::position;
use crate::table::table;

#[test]
fn a_patch_changes_a_terrains_cost_or_defence() {
    let lua =
        r#"rules:patch("terrain", { forest = { cost = 2, defence = 3 }, river = { cost = 5 } })"#;
    let t = table(position("U6@0303 forest:0304 river:0302").script(lua));
    assert_eq!([t.price("U6 0304"), t.price("U6 0302")], [2, 5]);
    let t = table(position("U6@0303 C2@0304 forest:0304").script(lua));
    assert_eq!(t.odds("U6 v 0304"), "6 to 6: 1-1");
}

#[test]
fn a_patch_changes_one_cell_of_the_table() {
    let lua = r#"rules:patch("crt", { ["3-1"] = { [6] = "De" } })"#;
    let mut t = table(position("U6@0303 C2@0304 dice:6").script(lua));
    assert!((t.chance("U6 v 0304", "Dr") - 4.0 / 6.0).abs() < 1e-9);
    assert_eq!(t.play("U6 v 0304").at("U6 C2"), "0303 eliminated");
}

#[test]
fn new_terrain_and_hexsides_need_only_a_declaration() {
    let lua = r#"
        rules:declare("terrain", { { name = "swamp", cost = 4 }, { name = "lawn" } })
        rules:declare("hexsides", { { name = "wall", cost = 2, defence = 2 } })"#;
    let t = table(position("U6@0303 swamp:0304 lawn:0302 wall:0303/0302").script(lua));
    assert_eq!([t.price("U6 0304"), t.price("U6 0302")], [4, 3]);
    let t = table(position("U6@0303 C3@0302 lawn:0302 wall:0303/0302").script(lua));
    assert_eq!(t.odds("U6 v 0302"), "6 to 6: 1-1");
}

#[test]
fn the_stacking_limit_is_a_param() {
    table(position("U1@0301 U2@0302").with("params: {stacking: 1}")).refuses("U1 0302", "BG-13");
    let mut t = table(position("U1@0301 U2@0302 U3@0302").with("params: {stacking: 3}"));
    assert_eq!(t.play("U1 0302").at("U1"), "0302");
}

#[test]
fn a_wrap_gives_cavalry_more_points() {
    let lua = r#"rules:wrap("movement_points", function(inner, g, unit)
      return inner(g, unit) + (unit.kind == "cavalry" and 1 or 0)
    end)"#;
    let t = table(position("Uc1@0101 U1@0101").script(lua));
    assert_eq!([t.cost("Uc1", "0108"), t.cost("U1", "0108")], ["7", "BG-7"]);
}

#[test]
fn a_unit_barred_from_attacking_owes_no_battle() {
    let lua = r#"rules:wrap("check_attacker", function(inner, g, unit)
      return unit.side == "union" and refuse("X-1", "A truce holds.") or inner(g, unit)
    end)"#;
    assert_eq!(table(position("U1@0303 C1@0304").script(lua)).asked(), "1 confederate attack");
}

#[test]
fn bg28_a_mod_that_leaves_no_legal_battle_is_a_fault() {
    let lua =
        r#"rules:wrap("check_attack", function() return refuse("X-1", "A truce holds.") end)"#;
    let fault = table(position("U1@0303 C1@0304 U2@0808").script(lua)).try_play("end").unwrap_err();
    assert!(fault.contains("BG-28") && fault.contains("A truce holds."), "{fault}");
}

#[test]
fn every_example_in_the_manual_runs() {
    let pages = [
        include_str!("../../docs/lua-api.md"),
        include_str!("../../docs/blue-and-gray.md"),
        include_str!("../../docs/computer.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```lua").skip(1));
    let lua: String = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let units =
        "U2@0303+veteran C3@0304 Ua1@0606 U1@0101+ineffective forest:0607 Pry's_Ford=0808 dice:3";
    let mut t = table(position(units).script(&lua));
    assert_eq!(t.asked(), "1 union rally");
    t.play("pick U1").refuses("Ua1 0607", "H-1");
    assert!(!t.is("U1", "ineffective"));
    assert_eq!(t.odds("U2 v 0304"), "3 to 3: 1-1");
}

#[test]
fn the_manuals_event_brings_gregg_in_early() {
    let mut blocks = include_str!("../../docs/lua-api.md").split("```lua");
    let example = blocks.find(|block| block.contains("-- At Antietam")).unwrap();
    let take_the_ford = r#"rules:on("turn_start", function(g)
      if g.turn == 2 then
        g:move(g:units({ side = "union", kind = "cavalry" })[1], g:place("Pry's Ford")[1])
      end
    end)"#;
    let lua = format!("{}{take_the_ford}", example.split("```").next().unwrap());
    let mut t = crate::table::antietam(position("").script(&lua));
    assert_eq!(t.skip_to("1 confederate move").cost("c-gregg", "0822"), "BG-62");
    assert_eq!(t.skip_to("2 confederate move").cost("c-gregg", "0822"), "1");
}
