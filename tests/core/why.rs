//! Modifiers of rolls, and overlays, as any rule set declares them.

use sandtable::internals::game::{Game, Setup, Tone};

use crate::driver::{assert_faults, assert_faults_in_play, at_start, document, hex, log, start};

#[test]
fn a_roll_adds_its_modifiers_and_keeps_them_through_a_save() {
    let script = at_start(
        "g.vars.total = g:roll('2d6+1', 'march', {
           modifiers = { { name = 'rain', value = -2 }, { name = 'lane', value = 1 } },
           details = { 'Tired', { '{} leads from {}', g:unit('a'), g:hex('0101') } } })",
    );
    let mut setup = Setup::default();
    setup.dice = vec![3, 5];
    let game = Game::start(&document(&script), &setup).unwrap();
    let loaded = Game::from_save(&game.to_save(), "save").ok().unwrap();
    assert_eq!(loaded.mismatch, None);
    for game in [game, loaded.game] {
        assert_eq!(game.view(None).unwrap().vars["total"], 8);
        assert_eq!(log(&game), ["Roll 2d6+1 (march): 8 [3, 5]"]);
        let roll = game.log().remove(0).roll.unwrap();
        assert_eq!(roll.modifiers, [("rain".to_owned(), -2), ("lane".to_owned(), 1)]);
        assert_eq!(roll.details, ["Tired", "Alfa leads from 0101"]);
        assert_eq!(roll.source, Some(("script.lua".into(), 1)));
    }
}

#[test]
fn slips_in_a_roll_or_an_overlay_are_told_at_their_line() {
    assert_faults_in_play(&[
        ("g:roll('1d6', 'x', { modifier = {} })", "\"modifiers\""),
        ("g:roll('1d6', 'x', { modifiers = { 2 } })", "a modifier such as"),
        ("g:roll('1d6', 'x', { modifiers = { { name = 'a', value = 0.5 } } })", "whole number"),
        ("g:roll('1d6', 'x', { modifiers = { { value = 1 } } })", "\"name\" is missing"),
        ("itemize(1, 'mud')", "a name and a number"),
    ]);
    assert_faults(&[
        ("rules:declare('overlays', { { name = 'x' } })", "nothing to show"),
        ("rules:declare('overlays', { { name = 'x', show = 'acts' } })", "\"act\""),
    ]);
}

#[test]
fn a_script_adds_an_overlay_that_may_only_read() {
    let game = start(
        "rules:declare('overlays', {
           { name = 'near', pointed = true, show = function(g, hex, unit)
               return { { title = unit.name, tone = 'bad', hexes = hex.neighbors },
                        { title = 'Bog', side = 'blue', hexes = g:terrain('bog') } } end },
           { name = 'cheat', show = function(g) g.vars.seen = true end } })",
    );
    let titles = Vec::from_iter(game.overlays().into_iter().map(|overlay| overlay.title));
    assert_eq!(titles, ["Who holds what", "Near", "Cheat"]);
    let layers = game.overlay("near", Some(hex(&game, "0101")), game.find_unit("a").ok()).unwrap();
    assert_eq!((layers[0].title.as_str(), layers[0].tone), ("Alfa", Tone::Bad));
    assert_eq!(layers[0].hexes, ["0102", "0201"].map(|label| hex(&game, label)).into());
    assert_eq!(layers[1].hexes, [hex(&game, "0103")].into());
    let problem = game.overlay("cheat", None, None).unwrap_err();
    assert!(problem.line == Some(5) && problem.message.contains("cannot change"), "{problem}");
}

#[test]
fn a_layer_may_have_regions_in_place_of_hexes() {
    let game = start(
        "local function showing(name, layer)
           return { name = name, show = function(g) return { layer(g) } end }
         end
         rules:declare('overlays', {
           showing('parts', function(g) return { title = '', regions = { { '0101' }, g:terrain('bog') } } end),
           showing('both', function() return { title = '', regions = {}, hexes = {} } end),
           showing('neither', function() return { title = '' } end) })",
    );
    let [first, bog] = ["0101", "0103"].map(|label| hex(&game, label));
    let layer = game.overlay("parts", None, None).unwrap().remove(0);
    assert_eq!(layer.regions, Some(vec![[first].into(), [bog].into()]));
    assert_eq!(layer.hexes, [first, bog].into());
    for name in ["both", "neither"] {
        assert!(game.overlay(name, None, None).unwrap_err().message.contains("hexes or regions"));
    }
}
