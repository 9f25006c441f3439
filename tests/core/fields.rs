//! Fields that only some kinds have, and what the rules show on counters and over the map.

use sandtable::internals::catalog::VeilPattern;
use sandtable::internals::draw::Scene;
use sandtable::internals::game::check;
use sandtable::internals::problem::Severity;

use crate::driver::*;

const OATS: &str = "rules:declare('fields', { { name = 'oats', default = 77, kinds = { 'horse' }, counter = 'factor' } })";

#[test]
fn a_field_for_one_kind_is_on_its_counters_alone_and_scripts_see_the_default() {
    let game = start(&format!("{OATS}\n{}", at_start("g.vars.oats = g:unit('a').oats")));
    assert_eq!(vars(&game)["oats"], 77);
    let svg = Scene::new(game.scenario(), game.catalog()).to_svg();
    assert_eq!(svg.matches(">77<").count(), 1, "one of the three units is a horse");
}

#[test]
fn a_kind_may_have_the_fields_of_another() {
    let kinds = "rules:declare('kinds', { { name = 'mule', fields_of = 'horse' }, { name = 'ass', fields_of = 'mule' }, { name = 'cart' } })";
    let game = start(&format!("{OATS}\n{kinds}"));
    let has_oats = |kind| game.catalog().fields_of(kind).any(|field| field.name == "oats");
    assert_eq!(
        ["horse", "mule", "ass", "cart", "foot"].map(has_oats),
        [true, true, true, false, false]
    );
}

#[test]
fn a_value_for_a_kind_that_lacks_the_field_is_warned_of() {
    let script = "rules:patch('fields', { might = { kinds = { 'horse' } } })";
    let problems = check(&document(script)).problems;
    let found: Vec<_> = problems.iter().filter(|it| it.message.contains("given might")).collect();
    assert_eq!(found.len(), 2, "{problems:#?}");
    assert_eq!((found[0].severity, found[0].line), (Severity::Warning, Some(14)));
    assert!(found[0].to_string().contains("make the unit one of: horse"), "{}", found[0]);
}

#[test]
fn a_slip_in_a_fields_kinds_or_look_fails_at_its_line() {
    let field =
        |keys| format!("rules:declare('fields', {{ {{ name = 'f', default = 0, {keys} }} }})");
    assert_faults(&[
        (&field("kinds = { 'hose' }"), "Did you mean \"horse\"?"),
        (&field("kinds = 'horse'"), "kinds"),
        (&field("counter = 'pip'"), "pips"),
        (&field("look = { color = 'red' }"), "not a colour"),
        ("rules:declare('kinds', { { name = 'mule', fields_of = 'hose' } })", "\"horse\"?"),
        ("rules:declare('kinds', { { name = 'mule', fields_of = {} } })", "name of a kind"),
    ]);
}

#[test]
fn a_veil_follows_the_game_and_is_printed() {
    let mut game = start(
        "rules:wrap('veil', function(inner, g)
           return g.turn == 2 and { color = '#123456', opacity = 0.4, pattern = 'flakes' } or inner(g)
         end)",
    );
    assert_eq!(game.view(None).unwrap().veil, None);
    (0..2).for_each(|_| game.answer(label("go")).unwrap());
    let veil = game.view(None).unwrap().veil;
    assert_eq!(veil.unwrap().pattern, Some(VeilPattern::Flakes));
    let svg = Scene { veil, ..Scene::new(game.scenario(), game.catalog()) }.to_svg();
    let wash = svg.find(r##"fill="#123456" fill-opacity="0.40""##).unwrap();
    assert!(wash < svg.find(">Alfa<").unwrap(), "it lies under the counters");
}

#[test]
fn a_bad_veil_is_a_problem_at_its_rule() {
    for (veil, words) in [
        ("true", "a table like"),
        ("{ color = 'grey' }", "not a colour"),
        ("{ color = '#808080', opacity = 2 }", "from 0 to 1"),
        ("{ color = '#808080', pattern = 'hail' }", "streaks"),
    ] {
        let game = start(&format!("rules:wrap('veil', function() return {veil} end)"));
        let problem = game.view(None).unwrap_err().to_string();
        assert!(problem.contains(words) && problem.contains("rules.veil"), "{problem}");
    }
}
